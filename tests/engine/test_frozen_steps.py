"""The frozen samples of a ruleset with steps: its save, its position and its dice."""

import json
from hashlib import blake2b

import pytest
from invariants import play_under_invariants
from small_game import small
from support import SAMPLES, faces, moves, totals

from clever_rules import Game, load_ruleset

RULESET = SAMPLES / "ruleset-1-steps.yaml"
FACES = {"red": range(1, 9), "blue": (2, 3, 3, 4, 4, 5)} | dict.fromkeys(("star", "gray1", "gray2"), range(1, 7))


def sample(name):
    return json.loads((SAMPLES / f"{name}.json").read_text(encoding="utf-8"))


def saved():
    return Game.from_json((SAMPLES / "save-1-steps.json").read_bytes())


@pytest.mark.parametrize("players", [1, 2, 3])
def test_the_ruleset_still_plays(players):
    assert {"role", "take", "share", "dare", "last"} < play_under_invariants(
        load_ruleset(RULESET), players, False, 1, 20
    )


def test_the_save_and_the_position_still_open_as_they_were_written():
    position = sample("position-1-steps")
    for game in (saved(), Game.from_position(RULESET, position)):
        legal = [sorted(moves(game, player=player)) for player in range(3)]
        assert {"totals": totals(game), "legal_moves": legal} == sample("save-1-steps-outcomes")
        assert {key: game.view()[key] for key in position} == position


def test_the_saves_seed_still_gives_its_dice_and_draws():
    history, game = saved().history, Game(RULESET, 3, seed=int(sample("save-1-steps")["seed"]))
    for step in history:
        if step.move:
            game.play(step.move, step.player)
    assert game.history == history


def recipe(text, dice):
    """A roll, worked out as the docstring of engine/luck.py describes it."""
    digest = iter(blake2b(text.encode("ascii")).digest())
    return {
        die: sides[next(byte for byte in digest if byte < 256 - 256 % len(sides)) % len(sides)]
        for die, sides in dice.items()
    }


@pytest.mark.parametrize("seed", range(5))
def test_draws_uneven_dice_and_further_rolls_follow_the_documented_recipe(seed):
    game = Game(RULESET, seed=seed)
    first = recipe(f"{seed} 1 0 0 0 goals", {"goals": [1, 2, 3]})
    second = recipe(f"{seed} 1 0 0 1 goals", {"goals": sorted({1, 2, 3} - {first["goals"]})})
    assert [dict(step.roll) for step in game.history] == [first, second]
    for phase, moment in {"take": "1 0", "share": "0 0", "last": "0 0 dare"}.items():
        while game.view()["phase"] != phase:
            legal = game.legal_moves()
            game.play(next((move for move in legal if move.kind == "entry" and phase == "share"), legal[-1]))
        assert dict(game.history[-1].roll).items() <= recipe(f"{seed} 1 0 {moment}", FACES).items()


def test_the_recipe_holds_for_seeds_of_every_length_and_for_texts_past_one_block_of_the_hash():
    name = "x" * 40
    ruleset = small("rounds: {count: 10}", f"{name}: {{roll: all}}, pick: {{ask: active, enter: pool}}")
    for seed in [sign * size for size in (*(10**digits for digits in range(78)), 2**256 - 1) for sign in (1, -1)]:
        game = Game(ruleset, seed=seed)
        for round_number in range(1, 11):
            assert faces(game) == recipe(f"{seed} {round_number} 0 0 0 {name}", dict.fromkeys("abc", range(1, 7)))
            game.play("pass")
