"""The dice of a seed."""

import json
import random
from collections import Counter
from hashlib import blake2b

import pytest
from support import SAMPLES, played

from clever_rules import Game

DICE = ("white", "yellow", "turquoise", "blue", "brown", "pink")


def rolls_by_moment(game, choose):
    """Every roll of a game, by its round, turn, roll and reroll."""
    rolls = {}
    while not game.is_over:
        view, last = game.view(), game.history[-1]
        if last.roll:
            rolls[view["round"], view["active"], view["roll"], view["rerolls"]] = last.roll
        game.play(choose(game))
    return rolls


def reroll_or_pass(game):
    """Keeps all dice in the pool, so that each roll shows all of them."""
    by_notation = {str(move): move for move in game.legal_moves()}
    return by_notation.get("reroll") or by_notation.get("pass") or by_notation[min(by_notation)]


def recipe(seed, moment, faces=6):
    """The roll of all six dice, worked out as the docstring of engine/luck.py describes it."""
    digest = blake2b(" ".join(map(str, (seed, *moment))).encode("ascii")).digest()
    even = [byte for byte in digest if byte < 256 // faces * faces]
    roll = [(die, byte % faces + 1) for die, byte in zip(DICE, even, strict=False)]
    if moment[2] == 0:
        ranks = {die: int.from_bytes(digest[-24:][2 * index : 2 * index + 2], "big") for index, die in enumerate(DICE)}
        roll.sort(key=lambda pair: ranks[pair[0]])
    return tuple(roll)


def test_the_dice_of_a_seed_are_frozen():
    for sample in json.loads((SAMPLES / "dice-1.json").read_text(encoding="utf-8")):
        rolls = rolls_by_moment(Game("clever-cubed", sample["players"], seed=int(sample["seed"])), reroll_or_pass)
        told = {" ".join(map(str, moment)): " ".join(f"{d} {f}" for d, f in roll) for moment, roll in rolls.items()}
        assert told == sample["rolls"]


@pytest.mark.parametrize(("seed", "players", "faces"), [(0, 1, 6), (7, 3, 6), (-5, 1, 6), (2**200, 2, 6), (7, 1, 20)])
def test_the_dice_follow_the_documented_recipe(seed, players, faces):
    game = Game({"name": "faces", "extends": "clever-cubed", "faces": faces}, players, seed=seed)
    rolls = rolls_by_moment(game, reroll_or_pass)
    assert len(rolls) > 20
    assert rolls == {moment: recipe(seed, moment, faces) for moment in rolls}


@pytest.mark.parametrize("name", ["clever-cubed", "clever-cubed-strict"])
def test_a_die_depends_on_the_moment_and_not_on_what_was_played(name):
    chooser = random.Random(1)
    rolls = rolls_by_moment(Game(name, 2, seed=11), lambda game: chooser.choice(game.legal_moves()))
    assert any(len(roll) < 6 for roll in rolls.values())
    assert all(set(roll) <= set(recipe(11, moment)) for moment, roll in rolls.items())


def chi_square(counts, kinds):
    expected = sum(counts.values()) / kinds
    assert len(counts) == kinds
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_dice_are_fair_and_independent_of_their_neighbors_and_of_the_next_seed():
    rolls = [[face for _, face in Game("clever-cubed", seed=seed).history[0].roll] for seed in range(4000)]
    for die in range(6):
        assert chi_square(Counter(roll[die] for roll in rolls), 6) < 20.5  # passed by 999 in 1,000 fair dice
        assert chi_square(Counter((roll[die - 1], roll[die]) for roll in rolls), 36) < 66.6
    assert chi_square(Counter((a[0], b[0]) for a, b in zip(rolls[::2], rolls[1::2], strict=True)), 36) < 66.6


def test_no_die_is_favored_in_the_solo_passive_roll():
    start, served = Game.from_position("clever-cubed", {"phase": "passive"}, manual_dice=True), Counter()
    for seed in range(3000):
        served.update(name for name, die in start.copy(seed=seed).view()["dice"].items() if die["place"] == "platter")
    assert chi_square(served, 6) < 12


def test_games_without_a_seed_differ_whatever_the_global_generator_holds():
    state = random.getstate()
    first, second = played(Game("clever-cubed")), played(Game("clever-cubed"))
    assert random.getstate() == state
    assert first.history != second.history


def test_the_seed_shows_nowhere_but_in_a_save():
    game = played(Game("clever-cubed", seed=987654321), 10)
    assert "987654321" in game.to_json()
    assert "987654321" not in f"{game.view()} {game!r} {game.history} {game.to_json(include_seed=False)}"
