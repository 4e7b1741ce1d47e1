"""Examples are told and drawn as the engine plays them."""

from xml.etree import ElementTree

import pytest

from clever_rules import load_ruleset
from clever_rules.engine.examples import play_example
from clever_rules.language.ruleset import definition_of
from clever_rules.render.rulebook.diagram import bonus_flows
from clever_rules.render.rulebook.page import PAGE, rulebook_files
from clever_rules.render.rulebook.scenes import scene_pictures
from clever_rules.render.rulebook.stories import scene_story

DICE = {"white": 2, "yellow": 4, "turquoise": 6, "blue": 3, "brown": 5, "pink": 5}


def scene(about, *steps, areas=None, **fields):
    position = {"dice": DICE, "sheets": [{"areas": areas or {}}]}
    example = {"about": about, "title": "A test.", "position": position, "steps": list(steps), **fields}
    return play_example(load_ruleset({"name": "mine", "extends": "clever-cubed", "examples": {"new": example}}), "new")


def test_an_example_tells_its_moves_its_bonuses_and_its_points():
    steps = {"refused": "yellow in yellow r3c4"}, {"play": "yellow in yellow r1c4"}
    setting, moves, outcome = scene_story(scene("yellow", *steps, areas={"yellow": "r2c4"}, score={"yellow": 4}))
    assert setting == "You are the active player, on roll 1."
    assert moves[0].startswith("You may not use the yellow 4 for the 4 in row 3 of yellow. The active player's pick")
    assert moves[1] == "You use the yellow 4 to cross the 4 in row 1 of yellow. This wins an extra-die action."
    assert outcome == "Yellow now scores 4 points, up from 2."


def test_the_pictures_show_the_sheet_before_and_after():
    pictures = scene_pictures(scene("pink", {"play": "pink in pink c2 for points"}, areas={"pink": {"c1": 1}}))
    before, after = (list(ElementTree.fromstring(pictures[moment]).itertext()) for moment in ("before", "after"))
    assert {"Before", "1 point"} <= set(before)
    assert {"After", "6 points"} <= set(after) and after.count("5") == before.count("5") + 1


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("what?", "bad_notation"),
        ("green in pink c1", "unknown_name"),
        ("pink in pink c99", "no_such_cell"),
        ("pink_bonus in pink c99", None),
    ],
)
def test_a_refused_move_that_names_no_part_of_the_game_is_quoted(move, code):
    assert scene_story(scene("pink", {"refused": move, "by": code})).moves[0].startswith(f"“{move}” is not a move")


def test_the_diagram_counts_where_each_bonus_is_won():
    told = [flow.told() for flow in bonus_flows(definition_of(load_ruleset("clever-cubed")))]
    assert "Blue bonus: from Yellow, Turquoise, Brown and Pink ×2 to Blue." in told
    assert "Black bonus: from Pink and Round 4 to Any area." in told
    assert "Fox: from Yellow, Turquoise, Blue, Brown, Pink and Reroll row to Final score." in told


def test_a_counter_that_a_cell_or_a_round_gives_is_drawn_and_told():
    changes = {"counters": {"badge": {}}, "rounds": {"bonuses": ["badge"]}, "examples": None}
    changes |= {"areas": {"pink": {"rewards": {"c1": "badge"}}}, "extras": {"b": {"points": "won(badge)"}}}
    files = rulebook_files(load_ruleset({"name": "mine", "extends": "clever-cubed", **changes}))
    assert "badge" in "".join(ElementTree.fromstring(files["area-pink.svg"]).itertext())
    assert "the first cell: a badge token" in files[PAGE]
