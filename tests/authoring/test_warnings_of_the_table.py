"""Warnings about steps, sums, counters, ends and rules that read the table."""

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from clever_rules import load_ruleset
from clever_rules.authoring.trial_games import TrialGames
from clever_rules.authoring.warnings import warnings_of
from clever_rules.engine.analysis import Reach
from clever_rules.engine.door import codes, program_of
from clever_rules.language.ruleset import definition_of


def warnings(text, parent="clever-cubed"):
    found = warnings_of(load_ruleset({"extends": parent} | yaml.safe_load(text)))
    return [problem.message.split(": ", 1)[1] for problem in found]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("counters: {key: {}}\nextras: {door: {points: won(key)}}", "nothing gives the counter key"),
        ("counters: {key: {}}\nsetup: {hand_out: {give: key}}", "no rule reads the counter key"),
        ("words: {late: round > 4}", "no rule uses the word late"),
        ("sums: {pair: {dice: [white, pink], enters: [blue]}}", "no step offers the sum pair"),
        ("ends: {late: round == 7}", "the end 'late' never comes"),
        ("ends: {rich: unspent(reroll) > 7}", "the end 'rich' never comes"),
        ("setup: {fifth: {if: seat == 5, give: fox}}", "the step 'fifth' never happens"),
        ("extras: {long: {if: filled(pink) > 12, points: 1}}", "the extra 'long' never scores"),
        ("areas: {pink: {closes: filled == 13}}", "pink never closes"),
        ("dice: {pink: {leaves: is_closed(pink)}}", "the pink die never leaves"),
        ("areas: {pink: {effects: {late: {if: round > 6, give: fox}}}}", "the effect 'late' never happens"),
    ],
)
def test_a_part_that_never_comes_into_play_is_told(text, told):
    (message,) = warnings(text)
    assert message.startswith(told)


@pytest.mark.parametrize(
    "text",
    [
        "ends: {late: round == 6, rich: unspent(reroll) == 7, far: score > 900, foxy: won(fox) > 3}",
        "words: {late: round > 4, later: late and roll > 1}\nareas: {pink: {require: {wait: later}}}",
        "counters: {sun: {}, rain: {}}\nsetup: {sky: {draw: 1, from: [sun, rain]}}\nextras: {tan: {points: won(sun)}}",
        "bonuses: {fee: {scores: -1}}\nactions: {again: {does: reroll, per_turn: 1, give: fee}}",
        "actions: {reroll: {spaces: 9}}\nrounds: {start: {more: {give: reroll}}}",
        "areas: {pink: {require: {top: 'number >= max(pool) and filled <= others(filled)'}}}",
        "dice: {white: {faces: 8}}\nareas: {brown: {printed: [1, 5, 3, 4, 2, 6, 4, 5, 2, 1, 6, 8]}}",
    ],
)
def test_a_part_that_can_come_into_play_is_not_told(text):
    assert warnings(text) == []


def test_a_die_that_no_step_rolls_is_told():
    (message,) = warnings(
        "dice: {spare: {color: '#000'}}\nturn: {steps: {roll: {roll: [d1, d2, d3, d4, d5]}}}", "yahtzee"
    )
    assert message.startswith("no step rolls the spare die")


@pytest.mark.parametrize("number", [1, 13])
def test_a_number_that_two_dice_cannot_add_up_to_is_out_of_reach(number):
    (message,) = warnings(f"areas: {{red: {{printed: [{number}, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}}}}", "qwixx")
    assert message.startswith("no die or bonus can reach red c1:")


def test_nothing_is_said_of_an_area_whose_numbers_cannot_be_told():
    product = "sums: {red_sum: {number: min(hand) * max(hand)}}\n"
    assert warnings(product + "areas: {red: {printed: [1, 3, 4, 5, 6, 7, 8, 9, 10, 11, 36]}}", "qwixx") == []


VALUES = st.sampled_from(
    [
        "number", "previous", "round", "seat", "filled", "filled(side)", "won(token)", "max(hand)", "number_of(one)",
        "count(numbers_left)", "marks_in(side)", "left.written", "entries_this_turn", "areas_closed", "score",
        "max(everyone(filled))", "die.face", "cell.column", "0", "3", "8",
    ]
)  # fmt: skip
CONDITIONS = st.builds("{} {} {}".format, VALUES, st.sampled_from(["<", "==", ">"]), VALUES) | st.sampled_from(
    ["has(token)", "is_closed(side)", "is_full(side)", "source == pair", "number > numbers_left", "in_hand(two)"]
)


@settings(max_examples=25, deadline=None)
@given(st.lists(CONDITIONS, min_size=3, max_size=3), VALUES, st.booleans(), st.sampled_from(["sum(hand)", None]))
def test_no_game_of_steps_and_sums_marks_a_cell_that_was_found_out_of_reach(conditions, write, skipping, number):
    first, second, third = conditions
    way = {"along": "c1..c4", "skipping": skipping, "write": f"{write} % 9", "require": {"a": first, "b": second}}
    effects = {"count": {"if": third, "give": "token"}}
    ruleset = load_ruleset(
        {
            "name": "tiny",
            "players": 2,
            "dice": {"one": {"color": "#fff", "enters": "any", "faces": [2, 8], "wild": 2}, "two": {"color": "#fff"}},
            "sums": {"pair": {"dice": "all", "enters": "any"} | ({"number": number} if number else {})},
            "rounds": {"count": 4},
            "turn": {"steps": {"roll": {"roll": "all"}, "pick": {"ask": "everyone", "enter": ["one", "pair"]}}},
            "counters": {"token": {}},
            "areas": {
                "main": {"color": "#fff", "columns": 4, "ways": {"up": way}, "effects": effects},
                "side": {"color": "#fff", "columns": 2, "closes": "filled == 2"},
            },
        }
    )
    trial_games, main = TrialGames(ruleset), Reach(program_of(ruleset)).areas["main"]
    trial_games.play()
    grid = definition_of(ruleset).grids["main"]
    assert all(main.can_hold(grid.by_label[cell], codes.CIRCLE) for area, cell in trial_games.visits if area == "main")
