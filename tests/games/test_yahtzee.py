"""Yahtzee, with the forced and the free joker."""

from collections import Counter
from functools import cache
from itertools import combinations, product

import pytest
from support import after, marks, moves, played, refusal, scene, totals, won

from clever_rules import Game

DICE = ("d1", "d2", "d3", "d4", "d5")
UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")
LOWER = ("three_of_a_kind", "four_of_a_kind", "full_house", "small_straight", "large_straight", "yahtzee", "chance")
FORCED, FREE = "yahtzee", "yahtzee-free-joker"
# For each box: the rolls that score, the sum of their points, and the best mean of one turn with only that box empty.
CHECKSUMS = {
    "ones": (4651, 6480, 2.1065),
    "twos": (4651, 12_960, 4.2130),
    "threes": (4651, 19_440, 6.3194),
    "fours": (4651, 25_920, 8.4259),
    "fives": (4651, 32_400, 10.5324),
    "sixes": (4651, 38_880, 12.6389),
    "three_of_a_kind": (1656, 28_980, 15.1947),
    "four_of_a_kind": (156, 2730, 5.6113),
    "full_house": (300, 7500, 9.1536),
    "small_straight": (1200, 36_000, 18.4807),
    "large_straight": (240, 9600, 10.6127),
    "yahtzee": (6, 300, 2.3014),
    "chance": (7776, 136_080, 23.3333),
}


@cache
def hands(dice=5):
    """Each sorted roll, with the number of rolls that give it."""
    return Counter(tuple(sorted(shown)) for shown in product(range(1, 7), repeat=dice))


def rolled(hand):
    return dict(zip(DICE, map(int, hand), strict=True))


def before_the_roll(ruleset=FORCED, **boxes):
    upper, lower = ({box: boxes[box] for box in section if box in boxes} for section in (UPPER, LOWER))
    return scene(ruleset, "", {"upper": upper, "lower": lower})


def all_but(*empty):
    return {box: 0 for box in UPPER + LOWER if box not in empty}


def fill(box):
    return f"hand in {'upper' if box in UPPER else 'lower'} {box}"


def offers(game, hand):
    """What a hand would write in each box that it may fill."""
    game = after(game, rolled(hand))
    return {move.cell: game.copy().play(move)[0].mark for move in game.legal_moves() if move.cell}


def game_of(*turns):
    """A solo game. Each turn is a hand and its box."""
    steps = [step for turn in turns for step in (rolled(turn.split()[0]), fill(turn.split()[1]))]
    return after(Game(FORCED, manual_dice=True), *steps)


# The turn


def test_there_are_two_rerolls_a_turn_and_a_kept_die_may_be_rolled_later():
    game = after(before_the_roll(), rolled("12345"), "reroll d1 d2", {"d1": 6, "d2": 6}, "reroll d5", {"d5": 6})
    assert refusal(game, "reroll d3") == "action_unavailable"
    game = after(game, fill("sixes"), rolled("12345"))
    assert (marks(game, "upper"), len(moves(game, "reroll"))) == ({"sixes": 18}, 31)


def test_any_of_alike_dice_may_be_rolled_again_though_one_choice_is_listed():
    game = after(before_the_roll(), rolled("44444"))
    assert len(moves(game, "reroll")) == 5
    assert after(game, "reroll d5 d2").dice_to_roll == ("d2", "d5")


def test_a_box_must_be_filled_even_for_0_and_then_stays_filled():
    game = after(before_the_roll(), rolled("23456"))
    assert refusal(game, "pass") == "must_enter"
    assert refusal(after(game, fill("ones"), rolled("11111")), fill("ones")) == "cell_filled"


@pytest.mark.parametrize("players", [1, 3, 8])
def test_each_player_fills_one_box_in_each_of_13_rounds(players):
    game = played(Game(FORCED, players, seed=1))
    assert [step.player for step in game.history if step.move and step.move.cell] == [*range(players)] * 13


def test_a_tie_is_shared():
    assert scene(FORCED, "", {"upper": {"twos": 4}}, {"upper": {"fours": 4}}, phase="over").winners == (0, 1)


# The boxes


@pytest.mark.parametrize("ruleset", [FORCED, FREE])
@pytest.mark.parametrize(
    ("hand", "scoring"),
    [
        ("33355", {"threes": 9, "fives": 10, "three_of_a_kind": 19, "full_house": 25, "chance": 19}),
        ("23445", {"twos": 2, "threes": 3, "fours": 8, "fives": 5, "small_straight": 30, "chance": 18}),
        ("12356", {"ones": 1, "twos": 2, "threes": 3, "fives": 5, "sixes": 6, "chance": 17}),
        ("44444", {"fours": 20, "three_of_a_kind": 20, "four_of_a_kind": 20, "yahtzee": 50, "chance": 20}),
    ],
)
def test_what_a_hand_scores_in_each_box(ruleset, hand, scoring):
    assert offers(before_the_roll(ruleset), hand) == all_but() | scoring


@pytest.mark.parametrize(("ones", "bonus"), [(2, 0), (3, 35)])
def test_the_upper_bonus_takes_63(ones, bonus):
    game = before_the_roll(ones=ones, twos=6, threes=9, fours=12, fives=15, sixes=18)
    assert game.score(0).extras["upper_bonus"] == bonus


# Extra Yahtzees


@pytest.mark.parametrize(("yahtzee", "bonus"), [(50, ["yahtzee_bonus"]), (0, [])])
@pytest.mark.parametrize(
    ("forced", "free"),
    [
        ({"fours": 20}, {"ones": 0, "fours": 20, "large_straight": 0, "chance": 20}),
        ({"large_straight": 40, "chance": 20}, {"ones": 0, "large_straight": 40, "chance": 20}),
        ({"ones": 0, "twos": 0}, {"ones": 0, "twos": 0}),
    ],
)
def test_where_five_4s_go_as_an_extra_yahtzee(forced, free, yahtzee, bonus):
    for ruleset, expected in ((FORCED, forced), (FREE, free)):
        game = before_the_roll(ruleset, **all_but(*free) | {"yahtzee": yahtzee})
        assert offers(game, "44444") == expected
        assert all(won(after(game, rolled("44444")).play(fill(box))) == bonus for box in expected)


def test_five_alike_dice_that_are_rolled_again_count_for_nothing():
    game = after(before_the_roll(yahtzee=50), rolled("44444"), "reroll d1", {"d1": 3})
    assert won(game.play(fill("fours"))) == []


def test_the_first_yahtzee_earns_no_bonus_and_is_no_joker():
    game = before_the_roll(fours=8)
    assert offers(game, "44444")["full_house"] == 0
    assert won(after(game, rolled("44444")).play(fill("yahtzee"))) == []


# Whole games


def test_the_scoring_example():
    upper = [f"{str(number) * 3}{'23' if number == 1 else '11'} {box}" for number, box in enumerate(UPPER, 1)]
    lower = ["66622 three_of_a_kind", "12356 four_of_a_kind", "12344 small_straight", "12345 large_straight"]
    score = game_of(*upper, *lower, "55555 yahtzee", "55555 full_house", "66441 chance").score(0)
    assert (score.areas, score.total) == ({"upper": 63, "lower": 188}, 386)
    assert score.extras == {"upper_bonus": 35, "yahtzee_bonus": 100}


def test_totals_run_from_5_to_1575_and_without_yahtzee_bonuses_to_375():
    upper = [f"{str(number) * 5} {box}" for number, box in enumerate(UPPER, 1)]
    jokers = [f"66666 {box}" for box in LOWER if box != "yahtzee"]
    plain = [*jokers[:2], "22333 full_house", "12345 small_straight", "12345 large_straight", jokers[-1]]
    nothing = [f"{'11224' if box in ('threes', 'fives', 'sixes') else '33556'} {box}" for box in all_but("chance")]
    games = game_of("11111 chance", *nothing), game_of("11111 yahtzee", *upper, *jokers)
    assert [totals(game) for game in (*games, game_of(*upper, *plain, "11111 yahtzee"))] == [[5], [1575], [375]]


# Checksums


def test_the_252_hands_offer_4116_ways_to_keep_fewer_than_five_dice():
    start = before_the_roll()
    assert (len(hands()), sum(len(moves(after(start, rolled(hand)), "reroll")) for hand in hands())) == (252, 4116)


def test_the_rolls_that_score_in_each_box_and_the_sum_of_their_points():
    start, rolls, points = before_the_roll(), Counter(), Counter()
    for hand, count in hands().items():
        for box, number in offers(start, hand).items():
            rolls[box] += count * (number > 0)
            points[box] += count * number
    assert {box: (rolls[box], points[box]) for box in rolls} == {box: row[:2] for box, row in CHECKSUMS.items()}
    assert points.total() == 357_270


@pytest.mark.parametrize("box", CHECKSUMS)
def test_the_best_mean_of_one_turn_with_only_one_box_empty(box):
    start = before_the_roll(**all_but(box))
    worth = {hand: offers(start, hand)[box] for hand in hands()}
    for _ in range(3):
        mean = {
            kept: sum(count * worth[tuple(sorted(kept + rest))] for rest, count in hands(5 - size).items())
            / 6 ** (5 - size)
            for size in range(6)
            for kept in hands(size)
        }
        worth = {hand: max(mean[kept] for size in range(6) for kept in combinations(hand, size)) for hand in hands()}
    assert round(mean[()], 4) == CHECKSUMS[box][2]
