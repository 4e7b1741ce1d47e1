"""The sheet that is packed for a phone: what it holds, and how its tiles are arranged."""

import random
from xml.etree import ElementTree

import pytest
from sheet_cases import ODD, names, parts, ruleset, texts
from support import BUNDLED, VARIANTS, played

from clever_rules import Game
from clever_rules.render.sheet.drawing import Box
from clever_rules.render.sheet.phone.packing import TILE_GAP, Size, Tile, best_arrangement
from clever_rules.render.sheet.pictures import phone_sheet_svg

UPRIGHT, SIDEWAYS = (390, 508), (488, 390)
OTHERS = [*ODD, *(path.stem for path in VARIANTS)]


def packed(name, room=UPRIGHT):
    rules = ruleset(name)
    return phone_sheet_svg(Game(rules, min(2, rules.layout()["players"]), seed=1), 0, room)


@pytest.mark.parametrize("name", [*BUNDLED, *(pytest.param(name, marks=pytest.mark.slow) for name in OTHERS)])
def test_a_packed_sheet_fits_its_room_and_has_each_cell_once(name):
    root = ElementTree.fromstring(packed(name, SIDEWAYS))
    assert float(root.get("width")) <= SIDEWAYS[0] and float(root.get("height")) <= SIDEWAYS[1]
    drawn = [(cell.get("data-area"), cell.get("data-name")) for cell in parts(root, "cell")]
    areas = ruleset(name).layout()["areas"]
    assert sorted(drawn) == sorted((area["name"], cell["label"]) for area in areas for cell in area["cells"])


@pytest.mark.parametrize("name", ["clever-cubed", "clever-4ever", "pretty-clever", "twice-as-clever"])
def test_a_packed_sheet_shows_every_gift_that_can_be_won_and_every_space(name):
    svg, layout = packed(name), ruleset(name).layout()
    for area in layout["areas"]:
        (tile,) = parts(svg, "panel", area["name"])
        assert sorted(names(tile, "icon")) == sorted(gift for reward in area["rewards"] for gift in reward["gives"])
    assert len(parts(svg, "space")) == sum(len(action["spaces"]) for action in layout["actions"])
    assert names(svg, "round") == ["1", "2", "3", "4", "5", "6"]


@pytest.mark.parametrize("room", [UPRIGHT, SIDEWAYS])
@pytest.mark.parametrize("name", BUNDLED)
def test_no_title_is_cut_off(name, room):
    shown = {line.get("data-name"): texts(line)[0].lower() for line in parts(packed(name, room), "title")}
    assert shown == {area["name"]: area["title"].lower() for area in ruleset(name).layout()["areas"]}


def test_a_row_that_is_added_or_taken_away_has_its_sign_in_each_cell():
    (yellow,) = parts(packed("clever-4ever"), "panel", "yellow")
    signs = {cell.get("data-name"): texts(cell) for cell in parts(yellow, "cell")}
    assert [signs["r1c3"], signs["r2c3"], signs["r3c3"]] == [[], ["−"], ["+"]]


def test_what_all_prizes_of_an_area_take_is_said_once():
    (blue,) = parts(packed("clever-4ever"), "panel", "blue")
    assert texts(blue).count("2 of 6") == 1


def test_a_score_table_is_shown_only_where_there_is_room_to_spare():
    assert "notes" in names(packed("qwixx", UPRIGHT), "panel")
    assert "notes" not in names(packed("qwixx", SIDEWAYS), "panel")


def test_a_title_line_and_the_total_have_the_points_so_far():
    game = played(Game("clever-cubed", seed=3), 30)
    svg, score = phone_sheet_svg(game, 0, UPRIGHT), game.score(0)
    assert {title.get("data-name"): int(texts(title)[-1]) for title in parts(svg, "title")} == score.areas
    assert texts(parts(svg, "total", "total")[0]) == ["Total", str(score.total)]


def tile(width, height, sizes_drawn=None):
    def draw(given_width, given_height):
        sizes_drawn.append((given_width - width, given_height - height, given_width * given_height))
        return Box(given_width, given_height, "<g/>")

    return Tile([Size(width, height)], growth=height % 3, draw=draw)


def test_tiles_change_their_order_where_that_fills_the_room():
    square, bar = tile(100, 100), tile(200 + TILE_GAP, 50)
    room = Size(200 + TILE_GAP, 150 + TILE_GAP)
    assert best_arrangement([square, bar, square], room, least_scale=0).scale_in(room) == 1


@pytest.mark.parametrize("count", [1, 2, 5, 7, 9, 30])
def test_each_tile_is_drawn_once_in_at_least_its_size_and_all_stay_in_the_room(count):
    chooser, drawn = random.Random(count), []
    tiles = [tile(chooser.randrange(40, 400), chooser.randrange(40, 200), drawn) for _ in range(count)]
    room = Size(*UPRIGHT)
    arrangement = best_arrangement(tiles, room, least_scale=0)
    scale = arrangement.scale_in(room)
    picture = arrangement.draw(room.width / scale, room.height / scale)
    assert (picture.width * scale, picture.height * scale) == pytest.approx(UPRIGHT)
    assert len(drawn) == count
    assert min(min(spare_width, spare_height) for spare_width, spare_height, _ in drawn) > -1e-6
    assert sum(surface for _, _, surface in drawn) <= picture.width * picture.height + 1e-6
