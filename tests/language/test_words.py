"""What the words for lists, time, seats and other players mean in play."""

import pytest
from small_game import at_the_pick, rolled, small
from support import after, marks, roll, scene

# 3 1 . 4
# 1 . 5 .
# . 6 2 2
SHEET = {"pad": {"r1c1": 3, "r1c2": 1, "r1c4": 4, "r2c1": 1, "r3c2": 6, "r2c3": 5, "r3c3": 2, "r3c4": 2}, "point": 2}
PRINTED = {"printed": [10, 20, 30, 40], "groups": {"corner": "r1c1 r1c2 r2c1"}}


def probe(expression):
    """A ruleset in which an entry writes the value of an expression. A condition gives 1 or 0."""
    is_condition = expression.startswith("?")
    write = f"1 if ({expression[1:]}) else 0" if is_condition else expression
    pad = PRINTED | {"ways": {"write": {"write": f"({write}) + 0 * filled"}}}
    return small(str({"areas": {"pad": pad}, "words": {"twice": "2 * number"}}))


def value(expression):
    """For the second of three players, who enters a 2 in r2c2 in round 3, with the dice 2, 5 and 5."""
    game = at_the_pick(probe(expression), {"pad": [6]}, SHEET, {"point": 9}, round=3, active=1)
    return game.play("a in pad r2c2")[0].mark


VALUES = {
    "round": 3,
    "roll": 0,
    "seat": 2,
    "players": 3,
    "?player.is_active": 1,
    "twice + 1": 5,
    "score": 26,
    "?has(point) and not has(token)": 1,
    "areas_full + areas_closed": 0,
    "?is_closed(pad)": 0,
    "?is_full(corner) and is_full(pad.corner) and not is_full(r1)": 1,
    "marks_in(c2) * 10 + marks_in(pad.r3)": 23,
    # Lists
    "sum(hand) * 10 + count(pool)": 123,
    "count(platter) + count(fields) + max(fields) + min(platter) + alike(fields) + straight(fields)": 0,
    "count(hand, 5) * 100 + alike(hand) * 10 + different(hand)": 222,
    "?in_hand(b)": 1,
    "straight(numbers_in(pad)) * 10 + straight(numbers_in(r1))": 62,
    "lowest(numbers_in(pad), 3) * 10 + highest(numbers_in(pad), 2)": 25,
    "lowest(hand, 4) + highest(hand, 0)": 0,
    "sum(empty(r2))": 60,
    "sum(numbers_left) * 10 + sum(numbers_right)": 15,
    "sum(numbers_above) * 10 + sum(numbers_below)": 16,
    "sum(numbers_around)": 13,
    "count(true, number == 2, false)": 2,
    "?5 in hand and 3 not in hand": 1,
    "?6 > hand and 5 >= hand and hand > 1 and 2 <= hand and 3 != hand": 1,
    "?5 > hand or 2 < hand or 5 == hand or 5 != hand": 0,
    "?9 < fields and 9 > fields and 9 == fields": 1,
    # Other players
    "sum(others(score))": 15,
    "max(everyone(score)) * 10 + min(others(seat))": 261,
    "count(others(has(point))) * 10 + count(everyone(filled > 0))": 12,
    "?any(others(has(point))) and not all(others(has(point))) and not any(others(player.is_active))": 1,
    # Whole numbers round down
    "(number - 9) // 2": -4,
    "(number + 5) // -2": -4,
    "(number - 9) % 3": 2,
    "(number + 5) % -3": -2,
    "half(number - 9)": -3,
    "?is_odd(number - 9)": 1,
    "(number * 500000 * 1000 + number * 500000 * 1000 + number * 500000 * 1000) // 1000000 // 10": 300,
}


@pytest.mark.parametrize(("expression", "expected"), VALUES.items())
def test_an_expression_has_its_value(expression, expected):
    assert value(expression) == expected


@pytest.mark.parametrize(
    ("term", "points"),
    [
        ("points: 10 * max(patches) + count(patches)", 43),
        ("each: row, points: max(runs)", 2 + 1 + 3),
        ("each: column, points: count(runs)", 1 + 2 + 1 + 2),
        ("points: different(numbers)", 6),
        ("each: cell, points: count(numbers_around)", 10),
    ],
)
def test_a_score_term_reads_shapes(term, points):
    ruleset = small(f"areas: {{pad: {{score: {{sum: {{{term}}}}}}}}}")
    assert at_the_pick(ruleset, SHEET).score(0).areas["pad"] == points


def test_alone_there_are_no_others():
    game = rolled(probe("count(others(score)) + max(others(score)) + 10 * count(everyone(seat))"))
    assert marks(after(game, "a in pad r1c1"), "pad") == {"r1c1": 10}


def test_dice_are_read_where_they_lie():
    steps = "low: {move: a, to: platter}, high: {move: b, to: field}, pick: {ask: active, enter: pool}"
    rules = "areas: {pad: {ways: {write: {write: 100 * sum(platter) + 10 * sum(fields) + sum(pool)}}}}"
    assert rolled(small(rules, steps), [1, 2, 3]).play("c in pad r1c1")[0].mark == 123


def test_entries_and_passes_are_counted_by_turn_and_by_step():
    words = ("entries_this_turn", "passes_this_turn", "entries(one)", "passes(one)", "entries(two)", "passes(two)")
    extras = {f"count{index}": {"points": word} for index, word in enumerate(words)}
    steps = ", ".join(f"{name}: {{ask: active, enter: pool}}" for name in ("one", "two", "three"))
    game = after(rolled(small(str({"extras": extras}), steps)), "a in pad r1c1", "a in pad r1c2", "pass")
    roll(game)
    game = after(game, "a in pad r1c3", "pass")
    assert [game.score(0).extras[name] for name in extras] == [1, 1, 2, 0, 1, 1]


def test_full_and_closed_areas_are_counted():
    ruleset = small("{areas: {pad: {closes: is_full(pad)}}, extras: {both: {points: 10 * areas_full + areas_closed}}}")
    assert scene(ruleset, "", {"pad": [1] * 12}).score(0).extras["both"] == 11
