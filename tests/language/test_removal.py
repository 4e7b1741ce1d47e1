"""What a variant removes takes with it the inherited rules that refer to nothing else."""

import pytest
from loading_support import CUBED, assert_one_fault, rules_of, write
from support import ROOT, played

from clever_rules import Game, load_ruleset

CHILDREN = ROOT / "examples" / "variants" / "children.yaml"
NO_BLUE = CUBED + "areas: {blue: null}\n"


def without(parent, **sections):
    return rules_of({"extends": parent} | {key: dict.fromkeys(names.split()) for key, names in sections.items()})


def test_the_childrens_game_plays_without_a_word_of_what_it_removes():
    ruleset = load_ruleset(CHILDREN)
    assert not [word for word in ("blue", "pink", "fox:", " fox") if word in ruleset.to_yaml().replace("no_fox", "")]
    game = played(Game(ruleset, 2, seed=1))
    assert game.winners
    assert (list(game.score(0).areas), game.score(0).extras) == (["yellow", "turquoise", "brown"], {})


def test_three_removals_mean_the_same_as_all_their_nulls(tmp_path):
    text = """\
dice: {blue: null, pink: null}
bonuses: {fox: null, blue_bonus: null, pink_bonus: null}
actions: {reroll: {last_space: null}, any_number: {last_space: null}}
areas:
  blue: null
  pink: null
  yellow: {rewards: {r1c3 r2c3: null, r1c6 r2c6: null, r2c3 r3c3: null}}
  turquoise: {rewards: {r1 in tinted: null, c2 in tinted: null, c5 in tinted: null}}
  brown: {rewards: {c2 c3: null, c8 c9: null, c11 c12: null}}
"""
    short = without("clever-cubed", areas="blue pink", dice="blue pink", bonuses="fox")
    assert rules_of(write(tmp_path, CUBED + text, "clever-cubed-variant.yaml")) == short


@pytest.mark.parametrize("game", ["pretty-clever", "twice-as-clever", "clever-cubed-strict", "clever-4ever"])
@pytest.mark.slow
def test_any_area_bonus_or_action_can_be_removed_alone(game):
    for section in ("areas", "bonuses", "actions"):
        for name in getattr(rules_of(game), section):
            assert played(Game({"extends": game, section: {name: None}}, 1, seed=1)).is_over


def test_a_list_loses_only_the_removed_names_and_a_choice_goes_with_its_last_option():
    assert without("pretty-clever", areas="blue orange").bonuses["black_bonus"].one_of == [
        "yellow_cross",
        "green_cross",
        "purple_6",
    ]
    rules = without("pretty-clever", bonuses="yellow_cross blue_cross green_cross orange_6 purple_6")
    assert rules.rounds.bonuses == ["reroll", "extra_die", "reroll", None]


def test_the_other_rounds_keep_their_bonuses():
    assert without("clever-cubed", actions="reroll").rounds.bonuses == [None, "extra_die", "any_number", "black_bonus"]


def test_a_whole_section_can_go():
    rules = rules_of({"extends": "clever-cubed", "bonuses": None, "actions": None})
    assert not any(area.rewards or area.effects for area in rules.areas.values())


def test_a_die_stays_when_its_area_goes():
    assert without("clever-cubed", areas="pink").dice["pink"].enters == []


def test_a_rule_for_one_die_goes_with_that_die():
    silver = without("twice-as-clever", dice="green").areas["silver"]
    assert [name for name in silver.require if name.endswith("_row")] == ["yellow_row", "blue_row", "pink_row"]


def test_an_amount_goes_only_if_it_reads_nothing_else(tmp_path):
    write(tmp_path, CUBED + "tie_breaks: {foxes: 2 * won(fox), both: score(blue) + score(pink)}", "parent.yaml")
    rules = rules_of(write(tmp_path, "extends: parent.yaml\nbonuses: {fox: null}"))
    assert list(rules.tie_breaks) == ["best_area", "both"]
    assert_one_fault(tmp_path, "extends: parent.yaml\nareas: {▶blue: null}", "this breaks tie_breaks.both")


def test_a_name_that_passes_to_another_kind_of_gift_is_not_gone():
    changes = {"bonuses": {"fox": None}, "actions": {"fox": {"does": "reroll", "spaces": 5}}}
    assert rules_of({"extends": "clever-cubed"} | changes).areas["brown"].rewards["c11 c12"] == "fox"


def test_a_ruling_goes_with_any_of_its_subjects():
    assert "negative_foxes" not in without("twice-as-clever", bonuses="fox").rulings
    assert "negative_foxes" not in without("twice-as-clever", areas="green").rulings
    assert "negative_foxes" in without("twice-as-clever", dice="green").rulings


def test_a_ruling_that_the_variant_edits_stays(tmp_path):
    ruleset = load_ruleset(write(tmp_path, NO_BLUE + "rulings: {seven_beside_seven: {answer: Blue is gone.}}"))
    assert rules_of(write(tmp_path, ruleset.to_yaml())).rulings["seven_beside_seven"].answer == "Blue is gone."


def test_a_further_variant_may_still_remove_the_rulings_and_examples_that_went(tmp_path):
    write(tmp_path, NO_BLUE, "parent.yaml")
    text = "extends: parent.yaml\nrulings: {seven_beside_seven: null}\nexamples: {blue_step: null}"
    rules = rules_of(write(tmp_path, text))
    assert "blue_bonus_number" not in rules.rulings
    assert [example.about for example in rules.examples.values()].count("blue") == 0
    assert "yellow_passive" in rules.examples


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("rounds: {bonuses: [▶blue_bonus]}", "no bonus or action named 'blue_bonus'"),
        ("dice: {pink: {enters: [pink, ▶blue]}}", "no area named 'blue'"),
        ("bonuses: {mine: {enters: [▶blue]}}", "no area named 'blue'"),
        ("extras: {mine: {points: score(▶blue)}}", "no area named 'blue'"),
        ("rulings: {mine: {question: Q, answer: A, about: [fox, ▶blue_bonus]}}", "named 'blue_bonus'"),
        ("rulings: {mine: {question: Q, answer: A, about: ▶foks}}", "named 'foks'"),
    ],
)
def test_a_variants_own_reference_to_a_removed_thing_is_a_fault(tmp_path, text, words):
    assert_one_fault(tmp_path, NO_BLUE + text, words)


def test_an_edit_of_a_rule_that_would_go_is_a_fault_of_the_null(tmp_path):
    text = CUBED + "areas:\n  ▶blue: null\n  brown: {rewards: {c8 c9: {at: 1}}}"
    assert_one_fault(tmp_path, text, "this breaks areas.brown.rewards.c8 c9.give")
