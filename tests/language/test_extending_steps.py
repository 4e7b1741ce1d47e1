"""How a variant changes, places and removes steps, and what becomes of `says`."""

import pytest
import yaml
from loading_support import rules_of
from small_game import BASE
from support import played

from clever_rules import Game

PARENT = yaml.safe_load(BASE) | yaml.safe_load("""
sums: {both: {dice: [a, b], enters: any}}
setup: {start: {give: [again, token]}, lot: {draw: 2, from: [point, token]}}
turn:
  steps:
    roll: {roll: all}
    pick: {ask: active, enter: pool}
    add: {ask: active, enter: both}
    shop: {ask: active}
    gift: {give: point, says: Take a point.}
actions:
  again: {does: reroll, spaces: 2, when: [pick, add]}
  buy: {give: point, per_turn: 1, when: shop}
""")


@pytest.fixture
def variant(tmp_path):
    """The rules of a variant of `PARENT`, once a game of it has been played."""

    def load(text):
        (tmp_path / "parent.yaml").write_text(yaml.safe_dump(PARENT, sort_keys=False), encoding="utf-8")
        (path := tmp_path / "variant.yaml").write_text(f"extends: parent.yaml\n{text}", encoding="utf-8")
        assert played(Game(path, 2, seed=1)).winners
        return rules_of(path)

    return load


@pytest.mark.parametrize(
    ("steps", "order"),
    [
        ("new: {give: token}", "roll pick add shop gift new"),
        ("new: {give: token, before: roll}", "new roll pick add shop gift"),
        ("new: {give: token, after: pick}", "roll pick new add shop gift"),
        ("one: {give: token, after: roll}, two: {give: token, after: roll}", "roll one two pick add shop gift"),
        ("gift: {before: pick}", "roll gift pick add shop"),
        ("one: {give: token, after: two}, two: {give: token, after: roll}", "roll two one pick add shop gift"),
    ],
)
def test_before_and_after_place_a_step(variant, steps, order):
    assert list(variant(f"turn: {{steps: {{{steps}}}}}").turn.steps) == order.split()


@pytest.mark.parametrize(
    ("change", "says"), [("times: 2", None), ("title: Pay day", "Take a point."), ("times: 2, says: Two.", "Two.")]
)
def test_a_variant_that_changes_a_rule_drops_its_says(variant, change, says):
    assert variant(f"turn: {{steps: {{gift: {{{change}}}}}}}").turn.steps["gift"].says == says


def test_a_removed_step_leaves_the_when_of_inherited_actions(variant):
    assert variant("turn: {steps: {add: null}}").actions["again"].when == ["pick"]


def test_an_action_goes_with_its_only_step(variant):
    assert list(variant("turn: {steps: {shop: null}}").actions) == ["again"]


def test_a_window_goes_with_its_only_action(variant):
    assert "shop" not in variant("actions: {buy: null}").turn.steps


def test_a_step_goes_with_its_only_sum_and_then_leaves_the_actions(variant):
    rules = variant("sums: null")
    assert ("add" in rules.turn.steps, rules.actions["again"].when) == (False, ["pick"])


def test_a_removed_gift_leaves_the_steps_that_give_or_draw_it(variant):
    setup = variant("counters: null").setup
    assert (setup["start"].give, setup["lot"].drawn_from, setup["lot"].draw) == (["again"], ["point"], 1)


def test_a_step_and_an_action_that_only_give_a_removed_bonus_go_with_it(variant):
    rules = variant("bonuses: {point: null}")
    assert (list(rules.turn.steps), list(rules.actions)) == (["roll", "pick", "add"], ["again"])


def test_qwixx_without_blue_plays():
    variant = {"name": "three-rows", "extends": "qwixx", "areas": {"blue": None}, "dice": {"blue": None}}
    assert rules_of(variant).turn.steps["color"].enter == ["red_sum", "yellow_sum", "green_sum"]
    assert played(Game(variant, 2, seed=1)).winners


def test_a_step_of_the_short_form_can_be_removed_from_under_an_action(tmp_path):
    (tmp_path / "parent.yaml").write_text("extends: clever-cubed\nactions: {extra_die: {when: [extra, passive]}}")
    (tmp_path / "child.yaml").write_text("extends: parent.yaml\nturn: {steps: {extra: null}}")
    assert rules_of(tmp_path / "child.yaml").actions["extra_die"].when == ["passive"]


def test_qwixx_without_penalties_loses_their_step_their_end_and_their_ruling():
    rules = rules_of({"name": "kind", "extends": "qwixx", "bonuses": {"penalty": None}})
    assert ("miss" in rules.turn.steps, list(rules.ends), "last_penalty" in rules.rulings) == (
        False,
        ["two_locks"],
        False,
    )


def test_a_ruling_goes_with_the_step_or_action_that_it_is_about():
    assert "kept_dice" not in rules_of({"name": "one-roll", "extends": "yahtzee", "actions": None}).rulings
    assert (
        "locked_die" not in rules_of({"name": "white", "extends": "qwixx", "turn": {"steps": {"color": None}}}).rulings
    )
