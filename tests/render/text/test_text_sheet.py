"""The sheet as text."""

import pytest
from rich.cells import cell_len
from support import BUNDLED, VARIANTS, Scenes, played

from clever_rules import CleverError, Game, load_ruleset
from clever_rules.render import sheet_text
from clever_rules.render.text.columns import packed
from clever_rules.render.text.game import text_panels
from clever_rules.render.text.look import look_of

CUBED = Scenes("clever-cubed")


def rows(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def shows(text, words):
    return any(words in row for row in rows(text))


@pytest.mark.parametrize("source", [*BUNDLED, *VARIANTS], ids=lambda source: getattr(source, "stem", source))
def test_every_sheet_fits_100_columns_and_names_its_areas_and_actions(source):
    game = played(Game(source, seed=1))
    text, layout = sheet_text(game, 0, 100), game.ruleset.layout()
    assert max(map(cell_len, text.splitlines())) <= 100
    for area in layout["areas"]:
        assert shows(text, f"{area['title']} {game.score(0).areas[area['name']]}")
    assert all(action["title"] in text for action in layout["actions"])


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_sheet_leaves_room_for_the_menu(name):
    assert len(sheet_text(Game(name, seed=1), 0, 100).splitlines()) <= 24


@pytest.mark.parametrize("name", BUNDLED)
def test_every_reward_is_on_the_blank_sheet(name):
    game = Game(name, seed=1)
    look, text = look_of(game.ruleset), sheet_text(game, 0, 100)
    given = [gift for area in look.areas.values() for reward in area["rewards"] for gift in reward["gives"]]
    for gift in given:
        assert text.count(look.icons([gift]).plain) >= given.count(gift)


def test_crosses_skipped_cells_and_numbers_show_without_color():
    text = sheet_text(CUBED.active(brown={"c3": "cross"}, pink={"c1": 3, "c2": 5}), 0, 100)
    assert shows(text, "- - X 4 2 6 4 5 2 1 6 3")
    assert shows(text, "3 5 ×2 ×2 ×1")
    assert shows(text, "2 5 9 14 20 27 35 44 54 65 77 90")


def test_gray_cells_show_without_color():
    assert shows(sheet_text(CUBED.active(), 0, 100), "1 2 3 4 ░5░ ░6░")


def test_circles_differ_from_crosses():
    game = Scenes("twice-as-clever").active(yellow={"r1c2": "circle", "r1c4": "cross"})
    assert shows(sheet_text(game, 0, 100), "(3) X")


def test_held_spent_and_open_spaces_differ():
    assert shows(sheet_text(CUBED.active(any_number={"won": 2, "spent": [1]}), 0, 100), "any number x (4) 5 6 · · ·")


def test_dice_show_where_they_lie():
    text = sheet_text(CUBED.active("yellow 5 on 1, blue 2 on platter", rest=6, roll=2), 0, 100)
    assert "Fields 1:[yellow 5] 2:[ ] 3:[ ]" in text and "Platter [blue 2]" in text and "Pool [white 6]" in text


def test_an_offered_cell_has_a_pointer():
    game = CUBED.active()
    panels = text_panels(game, 0, {"brown": ["c6"]})
    assert shows("\n".join(line.plain for line in packed(panels, 100)), "1 5 3 4 2 ▸ 6 4")


def test_an_area_wider_than_the_page_is_drawn_in_blocks():
    wide = {"color": "#123456", "printed": list(range(101, 161))}
    ruleset = load_ruleset({"name": "wide", "extends": "clever-cubed", "areas": {"long": wide}})
    text = sheet_text(Game(ruleset, seed=1), 0, 100)
    assert max(map(len, text.splitlines())) <= 100
    assert set(map(str, range(101, 161))) <= set(text.split())


def test_long_and_wide_titles_stay_within_the_page():
    areas = {"pink": {"title": "桃色" * 40}, "blue": {"title": "[bold]deep[/bold]\nsea"}}
    text = sheet_text(Game({"name": "odd", "extends": "clever-cubed", "areas": areas}, seed=1), 0, 100)
    assert max(map(cell_len, text.splitlines())) <= 100
    assert "[bold]deep[/bold] sea" in text


def scored(**terms):
    area = {"color": "#123456", "columns": 2, "ways": {"fill": {"write": "number"}}, "score": terms}
    game = {"name": "one", "dice": {"die": {"color": "#fff", "enters": "any"}}, "areas": {"tower": area}}
    return sheet_text(Game(game | {"rounds": {"by_players": [1]}, "turn": {"rolls": 1, "to_platter": "true"}}), 0, 100)


def test_an_area_scores_its_sum_only_if_that_is_all():
    assert "scores its sum" in scored(sum={"points": "total"}) and "rules" not in scored(sum={"points": "total"})
    text = scored(sum={"points": "total"}, empty={"points": "marks - 2"})
    assert "adds its sum" in text and "scoring: rules tower" in text and "scores its sum" not in text
    assert shows(sheet_text(CUBED.active(), 0, 100), "blue 0 scoring: rules blue")


@pytest.mark.parametrize(
    "term",
    [
        {"points": "total", "if": "is_full"},
        {"by_count": [0, 77, 78], "if": "total > 5"},
        {"by_count": [0, 77], "of": "c1"},
        {"each": "cell", "by_number": {2: 77}, "of": "c1"},
        {"each": "column", "points": [77, 78], "if": "total > 5"},
    ],
)
def test_a_term_is_not_shown_without_its_condition(term):
    text = scored(term=term)
    assert "scoring: rules tower" in text and "sum" not in text and "77" not in text


@pytest.mark.parametrize("name", BUNDLED)
@pytest.mark.parametrize("width", [30, 47, 80])
def test_no_line_is_wider_than_asked(name, width):
    assert max(map(len, sheet_text(Game(name, 2, seed=1), 1, width).splitlines())) <= width


def test_a_sheet_counts_players_from_1():
    assert "Player 2: 0 points" in sheet_text(Game("qwixx", 2, seed=1), player=1)


@pytest.mark.parametrize(
    ("given", "cause"), [({"player": 2}, "no player 2"), ({"width": 29}, "from 30"), ({"width": "80"}, "whole number")]
)
def test_a_wrong_player_or_width_is_refused(given, cause):
    with pytest.raises(CleverError, match=cause):
        sheet_text(Game("qwixx", 2), **given)


def test_a_map_of_colors_shows_their_initials_its_stars_and_the_titles_of_its_lines():
    text = sheet_text(Game("noch-mal", seed=1))
    assert shows(text, "A B C D E F G H I J K L M N O")
    assert shows(text, "1 g g g y y y y g* b b b o* y y y")
    assert shows(text, "5/3 3/2 3/2 3/2 2/1 2/1 2/1 1 2/1")


def test_a_race_shows_who_has_won_it_and_who_is_too_late():
    dice = dict.fromkeys(["color1", "color2", "color3"], "yellow") | dict.fromkeys(["number1", "number2", "number3"], 1)
    sheets = [{"areas": {"grid": "r1c1..r6c1"}}, {}]
    game = Game.from_position("noch-mal", {"round": 9, "active": 0, "dice": dice, "sheets": sheets}, seed=1)
    for move in ("pair color1 number1", "pair in grid r7c1", "pass"):
        game.play(move)
    assert shows(sheet_text(game, 0), "(5) 3/2") and shows(sheet_text(game, 0), "columns 5 pts")
    assert shows(sheet_text(game, 1), "-/3 3/2")


def test_kept_dice_and_the_price_of_an_action_are_shown():
    variants = {path.stem: path for path in VARIANTS}
    game = Game(variants["kept-for-good"], manual_dice=True)
    game.roll(zip(game.dice_to_roll, [3, 3, 3, 5, 5], strict=True))
    game.play("reroll d4 d5")
    game.roll({"d4": 1, "d5": 2})
    assert shows(sheet_text(game), "Dice [1] [2] Kept [3] [3] [3]")
    assert shows(sheet_text(Game(variants["trading"])), "trade costs ↻ ↻")
