"""Qwixx."""

from itertools import product

import pytest
from support import after, dice_in, moves, pass_until, phase, refusal, roll, scene, sheet, totals, won

from clever_rules import Game, SetupError

DICE = ("white1", "white2", "red", "yellow", "green", "blue")
PRINTED = dict.fromkeys(("red", "yellow"), range(2, 13)) | dict.fromkeys(("green", "blue"), range(12, 1, -1))
FIVE, LOCKED = "c1..c5", "c1..c5 c11"


def table(shown, *sheets, **position):
    """A game after the roll. Dice that `shown` leaves out show 1."""
    dice = ", ".join(f"{die} {face}" for die, face in zip(DICE, [*shown, 1, 1, 1, 1], strict=False))
    return scene("qwixx", dice, *sheets, **position)


def cross(row, number, source="whites"):
    return f"{source} in {row} c{PRINTED[row].index(number) + 1}"


def crossed(row, *numbers):
    return {row: " ".join(cross(row, number).split()[-1] for number in numbers)}


def offers(game, player=None):
    return {(move.area, PRINTED[move.area][int(move.cell[1:]) - 1]) for move in game.legal_moves(player) if move.area}


# The turn


def test_up_to_five_play_and_the_active_role_passes_on():
    game = Game("qwixx", 5, manual_dice=True)
    events = pass_until(game, lambda game: sheet(game, 0)["bonuses"]["penalty"] == 2)
    assert [event.player for event in events if event.kind == "turn"] == [1, 2, 3, 4, 0, 1]
    assert game.view()["rounds"] is None
    with pytest.raises(SetupError, match="1 to 5 players"):
        Game("qwixx", 6)


def test_everyone_answers_the_white_step_and_only_the_active_player_the_color_step():
    game = table([4, 1], players=3, active=1)
    assert game.waiting_for == (0, 1, 2)
    assert after(game, ("pass", 2), ("pass", 1), ("pass", 0)).waiting_for == (1,)


def test_both_steps():
    game = table([4, 1, 3, 6, 5, 6])
    assert offers(game) == {(row, 5) for row in PRINTED}
    game.play(cross("red", 5))
    offered = {"red": [7], "yellow": [7, 10], "green": [6, 9], "blue": [7, 10]}
    assert offers(game) == {(row, number) for row, numbers in offered.items() for number in numbers}
    assert refusal(game, cross("red", 4, "red_sum")) == "out_of_order"


@pytest.mark.parametrize(
    ("white", "color", "penalties"),
    [("pass", "pass", 1), (cross("red", 5), "pass", 0), ("pass", cross("red", 2, "red_sum"), 0)],
)
def test_only_an_active_player_who_crosses_nothing_takes_a_penalty(white, color, penalties):
    game = after(table([4, 1], players=2), (white, 0), ("pass", 1), color)
    assert [sheet(game, player)["bonuses"]["penalty"] for player in (0, 1)] == [penalties, 0]


# Locking


def test_the_fifth_cross_and_the_lock_in_one_turn():
    game = table([5, 6, 6], crossed("red", 2, 4, 7, 9))
    assert ("red", 12) not in offers(after(game, "pass"))
    game = after(game, cross("red", 11), cross("red", 12, "red_sum"))
    assert (totals(game), sheet(game)["closed"]) == ([28], ["red"])
    assert "red" not in game.dice_to_roll


def test_a_die_that_has_gone():
    game = table([1, 1, 1, 1, 1, 6], crossed("blue", 12, 10), {"blue": FIVE})
    game = after(game, (cross("blue", 2), 1), ("pass", 0))
    assert dice_in(game, "out") == {"blue"}
    assert refusal(game, cross("blue", 7, "blue_sum")) == "die_unavailable"
    assert won(game.copy().play("pass")) == ["penalty"]
    assert won(game.play(cross("red", 2, "red_sum"))) == []


def test_a_closed_row_takes_no_white_sum_from_anybody():
    game = after(table([6, 6], {"red": FIVE}, {}), (cross("red", 12), 0), ("pass", 1), "pass")
    roll(game, 4)
    assert {refusal(game, cross("red", 8), player) for player in (0, 1)} == {"area_closed"}


def test_three_rows():
    sheets = {"red": FIVE}, {"red": "c1..c6"}, {"yellow": FIVE, "green": LOCKED}, {"red": "c1..c4"}
    game = table([6, 6], *sheets, active=3)
    assert sheet(game, 3)["closed"] == ["green"]
    game = after(game, (cross("red", 12), 0), (cross("red", 12), 1), (cross("yellow", 12), 2))
    assert refusal(game, cross("red", 12), 3) == "five_first"
    events = game.play("pass", 3)
    assert (game.is_over, events[-1].name, won(events)) == (True, "two_locks", [])
    assert [game.score(player).areas["red"] for player in range(4)] == [28, 36, 0, 10]


def test_two_players_who_lock_the_same_row_close_one_row():
    game = after(table([6, 6], {"red": FIVE}, {"red": FIVE}), (cross("red", 12), 0), (cross("red", 12), 1))
    assert (phase(game), totals(game)) == ("color", [28, 28])


def test_a_second_lock_in_the_color_step_ends_the_game():
    game = table([6, 1, 6], {"red": FIVE}, {"blue": LOCKED})
    assert after(game, ("pass", 0), ("pass", 1), cross("red", 12, "red_sum")).is_over


# The end and the score


def test_the_fourth_penalty_ends_the_game_and_counts():
    game = Game("qwixx", 2, manual_dice=True)
    events = pass_until(game, lambda game: game.is_over)
    assert (events[-1].name, totals(game), game.winners) == ("four_penalties", [-20, -15], (1,))


def test_a_tie_is_shared():
    assert table([1, 1], {"red": "c1 c2"}, {"blue": "c3 c4"}, phase="over").winners == (0, 1)


def test_the_scoring_example():
    score = table([1, 1], {"red": LOCKED, "yellow": FIVE, "blue": "c1..c9", "penalty": 1}).score(0)
    assert (list(score.areas.values()), score.extras, score.total) == ([28, 15, 0, 45], {"penalty": -5}, 83)


def test_the_highest_total_is_266():
    assert totals(table([1, 1], {"red": "c1..c11", "yellow": "c1..c11", "green": "c1..c10", "blue": "c1..c10"})) == [
        266
    ]


# Checksums


@pytest.mark.parametrize("row", ["red", "blue"])
def test_one_row_can_stand_in_1662_ways(row):
    scores, games = {True: [], False: []}, [Game("qwixx", manual_dice=True)]
    while games:
        game = games.pop()
        is_locked = row not in game.dice_to_roll
        scores[is_locked].append(game.score(0).total)
        for number in () if is_locked else PRINTED[row]:
            rolled = after(game, dict.fromkeys(DICE, number // 2) | {"white2": number - number // 2})
            games += [after(rolled, move, "pass") for move in moves(rolled, f"whites in {row}")]
    locked, others = scores[True], scores[False]
    assert (len(locked + others), len(locked), sum(locked + others)) == (1662, 638, 39_869)
    assert (min(locked), max(locked), max(others)) == (28, 78, 55)


@pytest.mark.slow
def test_the_choices_of_the_first_solo_turn_over_all_rolls():
    start, white, both = Game("qwixx", manual_dice=True), 0, 0
    for shown in product(range(1, 7), repeat=6):
        game = after(start, dict(zip(DICE, shown, strict=True)))
        white += len(game.legal_moves())
        both += sum(len(after(game, move).legal_moves()) for move in game.legal_moves())
    assert (white, both) == (228_096, 1_677_888)
