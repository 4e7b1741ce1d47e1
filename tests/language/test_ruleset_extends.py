"""A variant says only what differs."""

import json

import pytest
from loading_support import CUBED, assert_one_fault, problems_of, rules_of, write

from clever_rules import RulesetError, load_ruleset
from clever_rules.language.loading import ruleset_from_text
from clever_rules.language.model import Conditional, Group, Reward, Term
from clever_rules.language.ruleset import definition_of


def area(name, changes, parent="clever-cubed"):
    return rules_of({"extends": parent, "areas": {name: changes}}).areas[name]


def test_a_variant_changes_adds_and_removes_rules_by_name():
    yellow = area("yellow", {"require": {"gray_only": None, "low": "number < 6", "match": "number > 1"}})
    assert list(yellow.require) == ["match", "own_row", "low"]
    assert yellow.require["match"] == "number > 1"


def test_a_list_is_replaced_whole():
    assert rules_of({"extends": "clever-cubed", "rounds": {"by_players": [3]}}).rounds.by_players == [3]


def test_a_variant_has_its_own_name_and_title(tmp_path):
    ruleset = load_ruleset(write(tmp_path, CUBED, "Café Noir.yaml"))
    assert (ruleset.name, ruleset.title) == ("cafe-noir", "cafe-noir")
    assert load_ruleset({"extends": "clever-cubed", "title": None}).title == "clever-cubed-variant"
    assert load_ruleset({"extends": "clever-cubed"}).name == "clever-cubed-variant"
    assert definition_of(ruleset).parent is definition_of(load_ruleset("clever-cubed"))


@pytest.mark.parametrize("cells", ["r2c1 r1c1", "R1C1, R2C1", "r1c1..r2c1", "r2c1 .. r1c1"])
def test_a_set_of_cells_is_one_key_in_any_spelling(cells):
    before = area("yellow", {}).rewards
    assert area("yellow", {"rewards": {cells: "fox"}}).rewards == before | {"r1c1 r2c1": "fox"}
    assert set(before) - set(area("yellow", {"rewards": {cells: None}}).rewards) == {"r1c1 r2c1"}


def test_a_group_and_its_cells_are_one_key():
    assert area("turquoise", {"rewards": {"r4c1 r4c2": "fox"}}).rewards["r4 in tinted"] == "fox"
    assert area("blue", {"start": {"r1c7": 8}}).start == {"c7": 8}


def test_a_reward_can_be_removed_with_its_cells():
    changes = {"printed": [[1, 2], [3, 4]], "start": None, "score": None}
    gone = dict.fromkeys(["r3", "r4", "r4c4 r3c3 r2c2 r1c1"])
    assert list(area("yellow", changes | {"rewards": gone}, "pretty-clever").rewards) == ["r1", "r2"]


def test_a_short_reward_is_its_give():
    assert area("yellow", {"rewards": {"r1c1 r2c1": {"at": 1}}}).rewards["r1c1 r2c1"] == Reward(give="reroll", at=1)
    assert area("blue", {"rewards": {"r1": "fox"}}, "clever-4ever").rewards["r1"] == Reward(give="fox", at=2)


def test_a_short_group_is_its_cells():
    assert area("yellow", {"groups": {"gray": "r1"}}).groups["gray"] == Group(cells="r1", color="#c9c9c9")


def test_a_short_requirement_replaces_a_long_one_and_can_gain_a_condition():
    changes = {"match": {"if": "entry.is_die"}, "own_row": "number > 1", "gray_only": {"if": None}}
    assert area("yellow", {"require": changes}).require == {
        "match": Conditional.model_validate({"if": "entry.is_die", "then": "number == cell.printed"}),
        "own_row": "number > 1",
        "gray_only": "cell in gray",
    }


def test_one_of_several_exclusive_fields_displaces_the_inherited_one():
    table = list(range(13))
    assert area("pink", {"score": {"numbers": {"by_count": table}}}).score["numbers"] == Term(by_count=table)
    fox = rules_of({"extends": "clever-cubed", "bonuses": {"fox": {"enters": "any"}}}).bonuses["fox"]
    assert (fox.enters, fox.scores) == ("any", None)


def test_paths_are_relative_to_the_file_that_names_them(tmp_path):
    write(tmp_path, CUBED + "faces: 8", "base/grand.yml")
    write(tmp_path, "extends: grand.yml\nturn: {rolls: 4}", "base/parent.yaml")
    rules = rules_of(write(tmp_path, "extends: ..\\base\\parent.yaml", "mine/child.yaml"))
    assert (rules.faces, rules.turn.rolls, rules.extends) == (8, 4, None)


def test_a_borrowed_area_replaces_one_of_its_name_and_can_be_changed():
    pink = area("pink", {"from": "pretty-clever", "from_area": "purple", "rewards": None, "color": "#f0f"})
    assert (pink.columns, list(pink.require), pink.multiplier, pink.color) == (11, ["rising"], None, "#f0f")
    assert (pink.borrowed_from, pink.from_area) == (None, None)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("extends: ▶clever_cubed", "did you mean 'clever-cubed'?"),
        ("extends: ▶variant.yaml", "cycle"),
        (CUBED + "areas: {yellow: {require: {▶grey_only: null}}}", "to remove; did you mean 'gray_only'?"),
        (CUBED + "areas: {yellow: {rewards: {▶r1c1: null}}}", "no 'r1c1' here to remove"),
        (CUBED + "turn: {▶rolls: null}", "needs 'rolls'"),
        (CUBED + "areas: {new: {from: ▶nowhere.yaml}}", "neither a bundled ruleset nor a file"),
        (CUBED + "areas: {new: {from: pretty-clever, from_area: ▶purpel}}", "did you mean 'purple'?"),
        (CUBED + "areas: {new: {from_area: ▶purple}}", "give 'from'"),
        (
            "extends: clever-4ever\ndice: {▶blue: null}",
            "breaks areas.blue.require.",
        ),
        (CUBED + "areas: {turquoise: {▶printed: [1, 2, 3, 4, 5, 6, 7], rewards: null}}", "score table is too short"),
        (CUBED + "dice: {joker: {color: '#000', enters: ▶any}}", "reads a partner"),
    ],
)
def test_a_fault_points_to_the_line_of_the_variant_that_causes_it(tmp_path, text, words):
    assert_one_fault(tmp_path, text, words)


def test_what_a_borrowed_area_lacks_points_to_its_from(tmp_path):
    path = write(tmp_path, CUBED + "areas:\n  purple:\n    from: pretty-clever\n")
    assert {(problem.file, problem.line) for problem in problems_of(path)} == {(str(path), 4)}


def test_a_parents_fault_points_to_the_parent_and_hides_none_of_the_variant(tmp_path):
    parent = write(tmp_path, CUBED + "rounds: {bonuses: [rerol]}", "parent.yaml")
    child = write(tmp_path, "extends: parent.yaml\n\nextras: {e: {points: nothing}}")
    assert [(problem.file, problem.line) for problem in problems_of(child)] == [(str(parent), 2), (str(child), 3)]


def test_a_cycle_is_spelled_out(tmp_path):
    write(tmp_path, "extends: a.yaml", "b.yaml")
    (problem,) = problems_of(write(tmp_path, "extends: b.yaml", "a.yaml"))
    assert problem.message.endswith("a.yaml -> b.yaml -> a.yaml")


def test_a_parent_that_is_no_yaml_file_is_not_read(tmp_path):
    write(tmp_path, "private: text", "notes.txt")
    assert_one_fault(tmp_path, "extends: ▶notes.txt", "ends in .yaml")


def test_a_mapping_and_a_save_lead_to_no_file(tmp_path):
    path = str(write(tmp_path, CUBED))
    for data in ({"extends": path}, {"extends": "clever-cubed", "areas": {"blue": {"from": path}}}):
        assert "only on a bundled ruleset" in problems_of(data)[0].message
    for parent in (path, "clever-cubed"):
        with pytest.raises(RulesetError, match="cannot refer to another"):
            ruleset_from_text(json.dumps({"extends": parent}))


def test_a_change_that_breaks_many_inherited_rules_in_one_way_is_one_fault(tmp_path):
    text = "extends: twice-as-clever\nactions:\n  ▶reroll: {per_round: 2}"
    assert_one_fault(tmp_path, text, " other rules: 'reroll' costs nothing, so it cannot be won")


def test_a_borrowed_area_that_makes_a_cell_ambiguous_is_the_one_fault(tmp_path):
    text = "extends: yahtzee\nareas:\n  ▶again: {from: yahtzee, from_area: lower}"
    words = "2 areas have a group or cell named 'yahtzee'; write lower.yahtzee or again.yahtzee"
    assert_one_fault(tmp_path, text, words)


def test_a_faulty_word_is_not_reported_again_in_the_words_that_use_it(tmp_path):
    assert_one_fault(tmp_path, CUBED + "words:\n  a: ▶nonsense\n  b: a + 1\n  c: b + 1", "unknown word 'nonsense'")


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("entries(▶extra)", "the step 'extra' asks for no pick"),
        ("passes(▶rest)", "the step 'rest' asks for no pick"),
        ("entries(▶reroll)", "there is no step named 'reroll' ('reroll' is an action)"),
        ("unspent(▶fox)", "there is no action named 'fox' ('fox' is a scoring bonus)"),
        ("won(▶pink_bonus)", "('pink_bonus' is a bonus that makes an entry)"),
        ("marks_in(▶white)", "('white' is a die)"),
    ],
)
def test_a_name_of_the_wrong_kind_is_told_what_it_stands_for(tmp_path, expression, words):
    assert_one_fault(tmp_path, f"{CUBED}tie_breaks:\n  t: {expression}", words)
