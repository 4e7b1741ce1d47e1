"""A variant's differences: one entry for each real change, and none that is false."""

import pytest
from support import ROOT

from clever_rules import load_ruleset
from clever_rules.language.ruleset import definition_of
from clever_rules.render import write_rulebooks
from clever_rules.wording.differences import Difference, differences

GENEROUS = {
    "rounds": {"by_players": [7, 7, 6, 5]},
    "areas": {"yellow": {"require": {"gray_only": None}}},
    "bonuses": {"fox": {"scores": "max(areas)"}},
}


def variant(**changes):
    return {"name": "variant", "extends": "clever-cubed", **changes}


def changes_of(**changes):
    definition = definition_of(load_ruleset(variant(**changes)))
    return [change for _, found in differences(definition, definition.parent) for change in found]


def test_three_changes_make_three_entries():
    rounds, yellow, fox = changes_of(**GENEROUS)
    assert "7 rounds" in rounds.now and "6 rounds with 1 or 2" in rounds.before
    assert yellow == Difference(
        "A passive player's pick need not go in a gray cell.", "A passive player's pick must go in a gray cell."
    )
    assert "highest" in fox.now and "lowest" in fox.before


def test_a_new_rule_is_said_on_its_own():
    (change,) = changes_of(areas={"brown": {"require": {"high": "number >= 3"}}})
    assert change == Difference("The number must be 3 or higher.")


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"areas": {"yellow": {"require": {"match": "cell.printed == number"}}}},
        {"areas": {"blue": {"score": {"left": None, "west": {"of": "c6..c1", "points": "last.points"}}}}},
        {"bonuses": {"fox": {"note": "Sly."}}},
        {"turn": {"steps": {"rest": {"to": "platter"}}}},
    ],
    ids=["nothing", "spelling", "name", "note", "long form"],
)
def test_what_plays_the_same_makes_no_entry(changes):
    assert changes_of(**changes) == []


def test_a_removed_bonus_makes_one_entry_however_many_cells_won_it():
    cells = {"yellow": "r1c6 r2c6", "turquoise": "r1 in tinted", "blue": "c13", "brown": "c11 c12", "pink": "c9"}
    areas = {area: {"rewards": {key: None}} for area, key in cells.items()}
    found = changes_of(bonuses={"fox": None}, actions={"reroll": {"last_space": None}}, areas=areas)
    assert found == [Difference("The game has no fox. Wherever you would have won one, you go without it.")]


def test_a_new_step_makes_one_entry_that_says_where_it_comes():
    (change,) = changes_of(turn={"steps": {"second": {"ask": "others", "enter": "fields", "after": "passive"}}})
    assert change.now.startswith("There is one more step at the end of each turn. You may enter one die from the die")


def test_another_source_for_passive_picks_makes_one_entry():
    (change,) = changes_of(turn={"passive": {"from": "anywhere"}})
    assert change == Difference("You may enter one die from anywhere.", "You may enter one die from the platter.")


def test_steps_in_another_order_make_one_entry():
    (change,) = changes_of(turn={"steps": {"extra": {"before": "rest"}}})
    assert change.now.startswith("The steps come in this order")


def test_the_changed_words_are_marked():
    (change,) = changes_of(areas={"brown": {"rewards": {"c1 c2": "reroll"}}})
    now, before = change.marked()
    assert [[text for text, has_changed in side if has_changed] for side in (now, before)] == [
        ["a reroll"],
        ["an any-number"],
    ]
    assert "".join(text for text, _ in now) == change.now


def test_a_variant_links_to_the_rulebook_of_its_parent(tmp_path):
    (page,) = write_rulebooks(variant(**GENEROUS), tmp_path)
    assert "[Clever Cubed](../clever-cubed/index.md)" in page.read_text()
    assert "**highest-scoring**" in page.read_text()
    assert (page.parent / "../clever-cubed/index.md").is_file()


def entries_of(source):
    path = ROOT / "examples" / "variants" / f"{source}.yaml"
    definition = definition_of(load_ruleset(path if path.exists() else source))
    return [change for _, found in differences(definition, definition.parent) for change in found]


def all_that_is_said(source):
    return " ".join(told.now for entry in entries_of(source) for told in (entry, *entry.also))


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("four-rolls", "There are four die fields."),
        ("dice-tricks", "There are four die fields."),
        ("dice-tricks", "The pick on die field 4 cannot go in yellow"),
        ("orchard", "You need seven dice"),
        ("orchard", "The last field takes two dice."),
        ("borrowed-purple", "Roll all seven dice."),
        ("children", "Put the three lowest on the platter, and the other on die field 1."),
        ("yahtzee-free-joker", "An extra Yahtzee may go in an empty cell here."),
    ],
)
def test_an_entry_says_what_follows_from_its_change(source, words):
    assert words in all_that_is_said(source)


def test_areas_that_change_alike_share_one_entry():
    rule = {"require": {"five_first": {"then": "filled >= 4"}}}
    areas = dict.fromkeys(("red", "yellow", "green", "blue"), rule)
    definition = definition_of(load_ruleset({"name": "variant", "extends": "qwixx", "areas": areas}))
    ((title, (entry,)),) = differences(definition, definition.parent)
    assert title == "Red, Yellow, Green and Blue" and "at least four cells" in entry.now


def test_tie_breaks_in_another_order_make_one_entry():
    first, second = (
        definition_of(load_ruleset(variant(tie_breaks=dict(order))))
        for order in ([("a", "won(fox)"), ("b", "score(pink)")], [("b", "score(pink)"), ("a", "won(fox)")])
    )
    ((_, (entry,)),) = differences(second, first)
    assert entry.now.index("pink") < entry.now.index("foxes")


def test_a_scale_that_stays_has_no_figure_in_bold(tmp_path):
    (page,) = write_rulebooks(ROOT / "examples" / "variants" / "shapes.yaml", tmp_path)
    opening = page.read_text(encoding="utf-8").split("## Overview")[0]
    points = [line for line in opening.splitlines() if "| Points |" in line]
    assert points and not any("*" in line for line in points)
