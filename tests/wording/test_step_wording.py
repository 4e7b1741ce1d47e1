"""What a designer's own steps, actions, counters and words become in the rulebook."""

import pytest

from clever_rules import load_ruleset
from clever_rules.language.ruleset import definition_of
from clever_rules.wording.outline import chapters

LAST = "round == (6 if players <= 2 else 5 if players == 3 else 4)"
PASSIVE = "On another player's turn"


def book(game="clever-cubed", **changes):
    """The items of each chapter, by its title."""
    definition = definition_of(load_ruleset({"name": "variant", "extends": game, **changes}))
    return {chapter.title: [said.plain for said in chapter.statements()] for chapter in chapters(definition)}


def at_round_start(step, **changes):
    return book(rounds={"start": {"new": step}}, **changes)["Rounds and round bonuses"][-1]


def test_a_step_at_the_turns_end_leaves_the_passive_and_the_solo_turn_in_their_chapters():
    plain, changed = book(), book(turn={"steps": {"pay": {"give": "fox"}}})
    assert changed[PASSIVE] == plain[PASSIVE]
    assert changed["Playing solo"] == [*plain["Playing solo"][:-1], changed["Playing solo"][-1]]
    assert changed["Playing solo"][-1].endswith("It begins only when all of your own turn is over.")
    assert changed["Your turn"][:-3] == plain["Your turn"]
    assert PASSIVE in changed["Your turn"][-3] and changed["Your turn"][-1] == "You win a fox."


@pytest.mark.parametrize("title", [PASSIVE, "Playing solo"])
def test_a_condition_governs_the_actions_of_its_step(title):
    (item,) = (text for text in book(turn={"steps": {"passive": {"if": "round > 1"}}})[title] if "extra-die" in text)
    assert item.startswith("Take this step only from round 2 on. You may enter one die from the platter.")


def test_a_condition_governs_the_deal_of_its_roll():
    again = {"after": "rest", "if": "round == 2", "roll": "all", "deal": {"platter": 2}}
    (item,) = (text for text in book(turn={"steps": {"again": again}})["Your turn"] if "two lowest" in text)
    assert item.startswith("Take this step only in round 2. Roll all six dice.")


def test_an_early_end_that_reads_the_roll_comes_after_that_roll():
    turn = book(turn={"steps": {"rolls": {"until": "count(pool) == 0 or (round == 6 and roll == 2)"}}})["Your turn"]
    assert (
        "At the end of each roll, stop early if the pool is empty, or if this is round 6 and the second roll." in turn
    )


def test_an_action_says_after_which_step_its_time_comes():
    trade = {"per_turn": 1, "when": ["return", "extra"], "costs": ["reroll", "reroll"], "give": "fox"}
    assert book(actions={"trade": trade})["Trade"] == [
        "As the active player, between two rolls or after the rolls, give up two reroll actions to win a fox.",
        "You may use it once in each turn.",
    ]


@pytest.mark.parametrize("does", ["return_die", "extra_die"])
@pytest.mark.parametrize("spaces", [1, 2])
def test_only_an_action_with_several_spaces_can_be_used_several_times(does, spaces):
    said = " ".join(book(actions={"rescue": {"does": does, "spaces": spaces}})["Rescue"])
    assert ("several" in said) == (spaces > 1)


@pytest.mark.parametrize(
    ("way", "is_final"), [({}, False), ({"along": "c11..c1"}, False), ({"along": "c1..c11"}, True)]
)
def test_a_skipped_cell_is_lost_only_if_no_other_way_reaches_it(way, is_final):
    said = " ".join(book("qwixx", areas={"red": {"ways": {"other": way}}})["Red"])
    assert "You may skip cells" in said and ("never come back" in said) == is_final


@pytest.mark.parametrize(
    ("counter", "words"), [({}, "each owed token that"), ({"title": "debt"}, "each debt that")], ids=["bare", "titled"]
)
def test_a_counter_is_counted_by_a_noun(counter, words):
    said = at_round_start({"lose": "reroll", "times": "2 * won(owed)"}, counters={"owed": counter})
    assert f"loses two reroll actions for {words}" in said


@pytest.mark.parametrize(
    ("name", "word", "clause"),
    [
        ("finale", {"title": "last round", "means": LAST}, "this is not the last round"),
        ("finale", {"title": "lead", "means": "score > others(score)"}, "you do not have a lead"),
        ("is_rich", {"note": "Well done.", "means": "score > 99"}, "the condition “is rich” is not met"),
        ("last_round", LAST, "the condition “last round” is not met"),
        ("late", "round == rounds", "this is not the last round"),
    ],
)
def test_an_own_word_reads_as_a_clause(name, word, clause):
    assert at_round_start({"if": f"not {name}", "give": "fox"}, words={name: word}) == f"If {clause}, you win a fox."


def test_a_long_word_is_explained_once():
    said = book(words={"last_round": LAST}, turn={"steps": {"passive": {"if": "not last_round"}}})
    assert [title for title, items in said.items() if "exactly three players" in " ".join(items)] == ["Special terms"]


@pytest.mark.parametrize(
    ("condition", "clause"),
    [
        ("round == rounds", "this is the last round"),
        ("rounds > round", "this is not the last round"),
        ("round >= rounds - 1", "this is one of the last two rounds"),
        ("round > rounds - 3", "this is one of the last three rounds"),
        ("score <= next_player(score)", "your total score is no higher than the next player's total score"),
        (
            "sum(previous_player(won(fox))) > 1",
            "the number of foxes that the previous player has received is higher than 1",
        ),
    ],
)
def test_the_last_round_and_the_neighbors_read_plainly(condition, clause):
    assert at_round_start({"if": condition, "give": "fox"}) == f"If {clause}, you win a fox."


@pytest.mark.parametrize(("means", "is_said"), [("filled(pink) > 2", True), ("number > 2", False)])
def test_a_term_in_an_effect_reads_the_sheet_before_the_entry(means, is_said):
    words, effects = {"run": {"title": "run", "means": means}}, {"new": {"if": "run", "give": "fox"}}
    terms = book(words=words, areas={"pink": {"effects": effects}})["Special terms"]
    assert ("before you make your entry" in terms[-1]) == is_said
