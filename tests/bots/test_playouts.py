"""Random games from a position."""

import runpy
from collections import Counter
from statistics import fmean, stdev

import pytest
from small_game import small
from support import BUNDLED, ROOT, after, played, snapshot, totals

from clever_rules import Game, RulesetError, SetupError
from clever_rules.bots import BotError, playouts
from clever_rules.lab import simulate
from clever_rules.table import Pad


def exact_chances(game):
    """For each result, its chance in random play, from the whole tree."""
    if game.is_over:
        return Counter({tuple(totals(game)): 1})
    moves = game.legal_moves()
    chances = Counter()
    for branch, chance in game.chance_outcomes() if game.dice_to_roll else [(move, 1 / len(moves)) for move in moves]:
        chances.update({result: chance * share for result, share in exact_chances(after(game, branch)).items()})
    return chances


TINY = """\
players: 2
faces: 3
rounds: {count: 1}
dice: {c: {color: "#fff", enters: any, faces: [1, 1, 3]}}
areas: {pad: {rows: 1, columns: 1}}
"""
GAMES = {
    "uneven dice": lambda: Game(small(TINY), manual_dice=True),
    "two seats": lambda: after(Game(small(TINY), 2, manual_dice=True), {"a": 1, "b": 2, "c": 3}),
    "a deal": lambda: Game(
        small(TINY, "roll: {roll: all, deal: {platter: 1}}, pick: {ask: active, enter: platter, only: source == a}"),
        manual_dice=True,
    ),
    "taken dice, a wild face and connected cells": lambda: Game(
        small(
            """
faces: 2
rounds: {count: 1}
named_faces: {joker: {wild: true}}
dice: {a: {faces: [1, 2, joker]}, b: {faces: [1, 2]}, c: null}
sums: {one: {one_of_each: [[a, b]], enters: [pad]}}
areas:
  pad: {rows: 1, columns: 3, ways: {write: null, cross: {connected_cells: number}}, score: {sum: {points: marks}}}
""",
            "roll: {roll: all}, pick: {ask: active, enter: one}",
        ),
        manual_dice=True,
    ),
    "a draw": lambda: Game(
        small(
            TINY + "bonuses: {five: {scores: 5}, nine: {scores: 9}}",
            "lots: {draw: 2, from: [point, five, nine]}, pick: {ask: active, enter: a}",
        ),
        manual_dice=True,
    ),
}


@pytest.mark.parametrize("make", GAMES.values(), ids=GAMES)
def test_each_result_comes_as_often_as_the_dice_and_random_moves_give_it(make):
    game, count = make(), 4000
    seen, chances = Counter(playouts(game, count, seed=1)), exact_chances(game)
    assert set(seen) == set(chances)
    for result, chance in chances.items():
        assert abs(seen[result] - count * chance) < 4 * (count * chance * (1 - chance)) ** 0.5


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_game_scores_as_with_the_random_bot(name):
    results = [result[0] for result in playouts(Game(name, manual_dice=True), 100)]
    assert abs(fmean(results) - simulate(name, "random", games=100).mean) < 4 * stdev(results) * (2 / 100) ** 0.5


def test_the_game_stays_as_it_is_and_its_own_dice_do_not_count():
    game = played(Game("clever-cubed", 3, seed=1), 20)
    before = snapshot(game), game.to_json()
    results = playouts(game, 5)
    assert (snapshot(game), game.to_json()) == before
    assert results == playouts(game.copy(seed=2), 5) == playouts(game.copy(manual_dice=True), 5)
    assert results != playouts(game, 5, seed=1)


def test_a_seed_gives_the_same_games_on_both_engines_and_for_any_count():
    game = Game(small(), manual_dice=True)
    assert playouts(game, 450, seed=2**70)[:201] == playouts(game, 201, seed=2**70)
    assert playouts(game, 450)[:200] != playouts(game, 450)[200:400]
    assert playouts(game, 6, seed=3) == [(11,), (10,), (12,), (9,), (5,), (7,)]
    assert playouts(game, 0) == []


def test_a_finished_game_gives_its_totals():
    game = played(Game("qwixx", 2, seed=1))
    assert playouts(game, 2) == [tuple(totals(game))] * 2


def test_a_fault_that_shows_in_play_is_raised_and_spoils_nothing():
    game = Game(small("areas: {pad: {ways: {write: {write: 6 // (number - 1)}}}}"), seed=1)
    before = snapshot(game)
    with pytest.raises(RulesetError, match="divides by zero"):
        playouts(game, 100)
    assert snapshot(game) == before


@pytest.mark.parametrize("wrong", [{"game": "qwixx"}, {"count": -1}, {"count": 1.5}, {"count": 2**64}, {"seed": "x"}])
def test_a_wrong_argument_is_named(wrong):
    with pytest.raises(SetupError, match=f"(?i){next(iter(wrong))}"):
        playouts(**{"game": Game("qwixx"), "count": 1} | wrong)


def test_a_pad_has_no_dice_to_play_on_with():
    with pytest.raises(BotError, match="score pad"):
        playouts(Pad("qwixx"), 1)


@pytest.mark.slow
@pytest.mark.parametrize("name", BUNDLED)
def test_the_search_bot_of_the_examples_beats_greedy(name):
    search_bot = runpy.run_path(ROOT / "examples" / "search_bot.py")["search_bot"]
    search_bot.__globals__.update(BUDGET=20, LEAST=5)
    assert simulate(name, search_bot, games=3, seed=1).mean > simulate(name, "greedy", games=3, seed=1).mean
