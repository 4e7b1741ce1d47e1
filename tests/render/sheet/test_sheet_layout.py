"""`ruleset.layout()`: the printed sheet as data."""

import json
import re
from typing import is_typeddict

import pytest
from sheet_cases import ODD, alone, ruleset, variant
from support import BUNDLED, SAMPLES, played

from clever_rules import Game, load_ruleset
from clever_rules.layout import data_types
from clever_rules.render import sheet_svg


def area(name, area_name):
    return next(area for area in ruleset(name).layout()["areas"] if area["name"] == area_name)


def rewards(name, area_name):
    return {(reward["place"], *reward["cells"]): reward["gives"] for reward in area(name, area_name)["rewards"]}


def icons(source):
    layout = load_ruleset(source).layout()
    return {part["name"]: part["icon"] for part in layout["actions"] + layout["bonuses"]}


def keys(data):
    if isinstance(data, dict):
        return set(data).union(*map(keys, data.values()))
    return set().union(*map(keys, data)) if isinstance(data, list) else set()


def cut_to(data, sample):
    """Data without the fields that a sample lacks."""
    if isinstance(sample, dict):
        return {key: cut_to(data[key], value) for key, value in sample.items()}
    return [cut_to(*pair) for pair in zip(data, sample, strict=True)] if isinstance(sample, list) else data


def test_the_fields_of_the_first_format_keep_their_values():
    sample = json.loads((SAMPLES / "layout-1.json").read_text(encoding="utf-8"))
    assert cut_to(load_ruleset(sample["ruleset"]).layout(), sample["layout"]) == sample["layout"]


def test_the_types_list_every_field_and_no_other():
    listed = {name for kind in vars(data_types).values() if is_typeddict(kind) for name in kind.__annotations__}
    assert listed == keys([ruleset(name).layout() for name in ("clever-cubed", "qwixx", "noch-mal")])


@pytest.mark.parametrize("name", [*BUNDLED, "crowded"])
def test_a_layout_is_plain_json(name):
    layout = ruleset(name).layout()
    assert json.loads(json.dumps(layout)) == layout


def test_changing_a_layout_changes_no_later_one():
    def spoil(data):
        if isinstance(data, dict | list):
            for part in data.values() if isinstance(data, dict) else data:
                spoil(part)
            data.clear()

    before = json.dumps(ruleset("pretty-clever").layout())
    spoil(ruleset("pretty-clever").layout())
    assert json.dumps(ruleset("pretty-clever").layout()) == before


@pytest.mark.parametrize("name", BUNDLED)
def test_labels_are_those_of_moves_and_of_the_view(name):
    game = played(Game(name, seed=1), 20)
    labels = {area["name"]: {cell["label"] for cell in area["cells"]} for area in game.ruleset.layout()["areas"]}
    marked = [(area, cell) for area, cells in game.view()["sheets"][0]["areas"].items() for cell in cells]
    moved = re.findall(r" in (\w+) (\w+)", " ".join(str(step.move) for step in game.history))
    assert moved and all(cell in labels[area] for area, cell in marked + moved)


def test_rounds_say_who_plays_them_and_what_they_give():
    assert [(entry["players"], entry["gives"]) for entry in ruleset("clever-cubed").layout()["rounds"][3:]] == [
        ([1, 2, 3, 4], ["black_bonus"]),
        ([1, 2, 3], []),
        ([1, 2], []),
    ]


def test_an_action_row_has_its_printed_spaces_and_end_bonus():
    action = ruleset("clever-cubed").layout()["actions"][1]
    assert (action["spaces"], action["gives"]) == ([3, 4, 5, 6, None, None, None], ["pink_bonus"])


def test_cells_carry_what_is_printed_on_them():
    gray = [cell["label"] for cell in area("clever-cubed", "yellow")["cells"] if cell["tint"]]
    assert gray == ["r1c5", "r1c6", "r2c3", "r2c4", "r3c1", "r3c2"]
    assert [cell["multiplier"] for cell in area("clever-cubed", "pink")["cells"][:4]] == [None, 1, 2, 2]
    assert [cell["start"] for cell in area("clever-cubed", "blue")["cells"][5:8]] == [None, 7, None]


def test_a_gap_is_no_cell():
    assert [cell["printed"] for cell in area("pretty-clever", "blue")["cells"]] == list(range(2, 13))


def test_a_region_goes_by_its_first_cell():
    gray = area("clever-4ever", "gray")
    assert [cell["label"] for cell in gray["cells"] if cell["region"] == "r2c1"] == ["r2c1", "r3c1", "r3c2", "r4c1"]
    assert [group["name"] for group in gray["groups"] if group["color"] is None] == ["starting"]


def test_rewards_know_where_they_belong():
    assert rewards("clever-cubed", "yellow")["between", "r1c6", "r2c6"] == ["fox"]
    assert rewards("clever-cubed", "brown")["between", "c11", "c12"] == ["fox"]
    assert rewards("clever-cubed", "blue")["cell", "c13"] == ["fox"]
    assert rewards("pretty-clever", "yellow")["diagonal", "r1c1", "r2c2", "r3c3", "r4c4"] == ["extra_die"]
    assert [key[0] for key, gives in rewards("clever-4ever", "gray").items() if gives == ["fox"]] == ["group"] * 3


def test_a_short_tinted_line_is_still_a_line():
    turquoise = rewards("clever-cubed", "turquoise")
    assert turquoise["column", "r1c6"] == ["reroll"]
    assert turquoise["row", "r4c1", "r4c2"] == ["turquoise_bonus"]


def test_a_line_that_is_listed_cell_by_cell_is_a_line():
    grid = {"color": "#123", "rows": 3, "columns": 3, "rewards": {"r3c2 r1c2 r2c2": "gem", "r1c1..r1c3": "gem"}}
    layout = load_ruleset(alone({"grid": grid}, bonuses={"gem": {"scores": 1}})).layout()
    assert [reward["place"] for reward in layout["areas"][0]["rewards"]] == ["column", "row"]


def test_a_reward_says_how_many_marks_it_takes():
    assert {reward["needs"] for reward in area("clever-4ever", "blue")["rewards"]} == {2}
    assert {reward["conditional"] for reward in area("clever-4ever", "pink")["rewards"]} == {True}


@pytest.mark.parametrize(
    ("name", "area_name", "expected"),
    [
        ("clever-cubed", "blue", [("left", None, -1), ("right", None, 1)]),
        ("pretty-clever", "purple", [("right", ">", None)]),
        ("twice-as-clever", "blue", [("right", "<=", None)]),
        ("clever-4ever", "yellow", [("right", ">", None), ("right", None, None), ("right", None, None)]),
        ("sixth area", "green", [("up", None, 2), ("down", None, None)]),
        ("long track", "road", [("left", "<=", None)]),
        ("crowded", "crowded", [("winding", ">=", None)]),
    ],
)
def test_tracks_have_a_direction_and_hints(name, area_name, expected):
    tracks = [way["track"] for way in area(name, area_name)["ways"]]
    assert [(track["direction"], track["order"], track["step"]) for track in tracks] == expected


def test_score_terms_hold_their_scales_and_points():
    scale = area("clever-cubed", "yellow")["score"][0]["scale"]
    assert [(step["at"], step["points"]) for step in scale] == list(enumerate([0, 2, 6, 12, 20, 30, 42]))
    columns, diagonal = area("clever-4ever", "blue")["score"]
    assert [(part["needs"], part["points"]) for part in columns["parts"]] == [(2, points) for points in range(7, 13)]
    assert [(part["place"], part["points"]) for part in diagonal["parts"]] == [("diagonal", 6)]
    assert [term["kind"] for term in area("clever-4ever", "yellow")["score"]] == ["sum", "negative_sum", "fixed"]
    assert area("twice-as-clever", "green")["score"][0]["kind"] == "difference"


def test_a_bonus_takes_the_color_and_letters_of_its_area():
    assert icons("clever-cubed")["brown_bonus"] == {"symbol": "?", "letters": "Br", "color": "#96602f"}
    assert icons("pretty-clever")["purple_6"] == {"symbol": "6", "letters": "P", "color": "#8348ad"}
    assert icons("clever-4ever")["polish"]["symbol"] == "±1"


TWINS = variant(
    bonuses={"owl": {"scores": 1}, "ox": {"scores": 2}, "rose": {"enters": ["pink"]}, "rosy": {"enters": ["pink"]}}
)


@pytest.mark.parametrize("source", [*BUNDLED, TWINS, ODD["sixth area"], ODD["long titles"], ODD["tenfold"]])
def test_icons_and_areas_differ_without_their_colors(source):
    looks = [(icon["symbol"], icon["letters"]) for icon in icons(source).values()]
    letters = [area["letters"] for area in load_ruleset(source).layout()["areas"]]
    assert len(set(looks)) == len(looks) and len(set(letters)) == len(letters)


def test_a_table_of_points_goes_on_where_another_term_counts_as_one_more_mark():
    def scales(lock):
        rules = {"name": "locks", "extends": "qwixx", "areas": {"red": {"score": {"lock": {"points": lock}}}}}
        term = load_ruleset(rules).layout()["areas"][0]["score"][0]
        return term["scale"][-1], term["further_scale"]

    assert scales("marks + 1") == ({"at": 11, "points": 66}, [{"at": 12, "points": 78}])
    assert scales("marks + 2") == scales("12") == ({"at": 11, "points": 66}, [])
    assert ">78<" in sheet_svg("qwixx")
