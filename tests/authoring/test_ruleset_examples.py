"""The examples inside a ruleset."""

import pytest
from support import BUNDLED, marks

from clever_rules import RulesetError, load_ruleset
from clever_rules.engine.examples import applicable_examples, play_example
from clever_rules.language.ruleset import definition_of

TRIAL = """\
name: trial
extends: clever-cubed
examples:
  trial:
    about: brown
    title: A trial.
    position:
      dice: {white: 5, brown: 2}
      sheets:
        - areas:
            yellow: r1c1
            brown: c1 c4
    steps:
      - refused: white in brown c2
        by: out_of_order
      - play: brown in brown c5
        wins: [reroll]
      - roll: {white: 3}
    score:
      brown: 9
      total: 11
"""


def trial(tmp_path, old="", new=""):
    assert old in TRIAL
    path = tmp_path / "trial.yaml"
    path.write_text(TRIAL.replace(old, new))
    return load_ruleset(path)


def test_a_scene_holds_the_games_before_and_after_and_each_outcome(tmp_path):
    scene = play_example(trial(tmp_path), "trial")
    assert (list(marks(scene.before, "brown")), list(marks(scene.after, "brown"))) == (["c1", "c4"], ["c1", "c4", "c5"])
    refused, played, rolled = scene.outcomes
    assert (refused.refusal.code, refused.events) == ("out_of_order", ())
    assert played.game.dice_to_roll == ("white",)
    assert rolled.events[0].roll == (("white", 3),)


def example_of(position, *steps, **rules):
    example = {"about": "brown", "title": "A trial.", "position": position, "steps": list(steps)}
    return load_ruleset({"name": "trial", "extends": "clever-cubed", "examples": {"trial": example}} | rules)


def test_an_example_after_the_rolls_may_name_no_die_at_all():
    scene = play_example(example_of({"phase": "passive", "players": 2}, {"play": "white in brown c1"}), "trial")
    assert marks(scene.after, "brown", 1) == {"c1": "cross"}


@pytest.mark.parametrize(("listed", "holds"), [(1, True), (2, True), (3, False)])
def test_what_a_step_gives_twice_is_listed_twice_or_once(listed, holds):
    gift = {"steps": {"gift": {"after": "passive", "give": "fox", "times": 2}}}
    step = {"play": "pass", "wins": ["fox"] * listed}
    ruleset = example_of({"phase": "passive", "players": 2}, step, turn=gift)
    if holds:
        assert play_example(ruleset, "trial").after.view()["sheets"][0]["bonuses"]["fox"] == 2
    else:
        with pytest.raises(RulesetError, match="wins fox and fox, but should win fox and fox and fox"):
            play_example(ruleset, "trial")


def test_dice_that_an_example_leaves_out_show_one(tmp_path):
    dice = play_example(trial(tmp_path), "trial").before.view()["dice"]
    assert [die["face"] for die in dice.values()] == [5, 1, 1, 1, 2, 1]


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("about: brown", "about: brwn", 5, "did you mean 'brown'"),
        ("brown: 2}", "brown: 9}", 8, "from 1 to 6"),
        ("c1 c4", "c1 c44", 12, "outside brown"),
        ("white in brown c2", "white in brown c8", 14, "should be refused, but the rules allow it"),
        ("white in brown c2", "whte in brown c2", 14, "tests no rule"),
        ("by: out_of_order", "by: match", 15, "refused by out_of_order, not by match"),
        ("brown in brown c5", "brown in brown c6", 16, "is refused: brown c6 does not take the 2"),
        ("[reroll]", "[fox]", 17, "wins reroll, but should win fox"),
        ("[reroll]", "[]", 17, "wins reroll, but should win nothing"),
        ("roll: {white: 3}", "roll: {pink: 3}", 18, "not among the dice to roll"),
        ("brown: 9", "brown: 10", 20, "brown scores 9, not 10"),
        ("total: 11", "totl: 11", 21, "did you mean 'total'"),
    ],
)
def test_a_fault_points_to_the_part_that_does_not_hold(tmp_path, old, new, line, message):
    with pytest.raises(RulesetError, match=message) as caught:
        play_example(trial(tmp_path, old, new), "trial")
    assert [problem.line for problem in caught.value.problems] == [line]


def test_a_wrong_score_shows_the_points_of_each_term(tmp_path):
    position = "brown: c1 c4\n            blue: {c6: 6, c5: 5, c4: 4, c8: 8}"
    path = tmp_path / "blue.yaml"
    path.write_text(TRIAL.replace("brown: c1 c4", position).replace("total: 11", "blue: 12"))
    with pytest.raises(RulesetError, match=r"blue scores 16, not 12 \(left: 9, right: 3, rare_numbers: 4\)"):
        play_example(load_ruleset(path), "trial")


def test_a_wrong_total_shows_the_points_of_each_area(tmp_path):
    with pytest.raises(RulesetError, match=r"is 11, not 12 \(yellow: 2, turquoise: 0, blue: 0, brown: 9, pink: 0, fox"):
        play_example(trial(tmp_path, "total: 11", "total: 12"), "trial")


def test_a_variant_drops_only_the_inherited_examples_that_it_overturns():
    areas = {"yellow": {"require": {"gray_only": None}}}
    variant = load_ruleset({"name": "open", "extends": "clever-cubed", "areas": areas})
    assert set(applicable_examples(load_ruleset("clever-cubed"))) - set(applicable_examples(variant)) == {
        "yellow_passive"
    }


def test_an_inherited_example_that_a_variant_edits_is_its_own():
    edit = {"brown_skip": {"score": {"brown": 99}}}
    assert "brown_skip" in applicable_examples(load_ruleset({"name": "x", "extends": "clever-cubed", "examples": edit}))


@pytest.mark.parametrize("name", BUNDLED)
def test_each_area_and_action_of_a_bundled_ruleset_has_an_example(name):
    ruleset = load_ruleset(name)
    rules = definition_of(ruleset).rules
    shown = {play_example(ruleset, example).example.about for example in applicable_examples(ruleset)}
    assert shown >= {*rules.areas, *rules.actions}
