"""`observe` shows any game as the environments do."""

import random

import numpy as np
import pytest
from support import BUNDLED

from clever_rules import Game, IllegalMove, SetupError
from clever_rules.envs import CleverEnv, aec_env, observe
from clever_rules.table import Pad


def assert_same(given, expected):
    for array, other in zip(given, expected, strict=True):
        assert array.dtype == other.dtype
        assert np.array_equal(array, other)


@pytest.mark.parametrize("name", BUNDLED)
def test_a_game_of_ones_own_looks_as_in_the_environments(name):
    env, game, chooser = aec_env(name, 2), Game(name, 2, seed=1), random.Random(1)
    env.reset(seed=1)
    while not game.is_over:
        assert_same(observe(game, game.waiting_for[0]), env.observe(env.agent_selection).values())
        move = chooser.choice(game.legal_moves())
        game.play(move)
        env.step(env.move_to_action(move))
    observation, info = CleverEnv(name).reset(seed=1)
    assert_same(observe(Game(name, seed=1)), (observation, info["action_mask"]))


def test_each_player_who_owes_a_decision_gets_their_own_mask_and_others_none():
    env, game = aec_env("qwixx", 3), Game("qwixx", 3, seed=1)
    game.play("pass", 1)
    assert game.waiting_for == (0, 2)
    for player in range(3):
        _, mask = observe(game, player)
        assert set(np.flatnonzero(mask)) == {env.move_to_action(move) for move in game.legal_moves(player)}
    assert not observe(Game("qwixx", manual_dice=True))[1].any()


def test_bad_input_is_named():
    with pytest.raises(IllegalMove, match="there is no player 1"):
        observe(Game("qwixx"), 1)
    with pytest.raises(SetupError, match="only a Game"):
        observe("qwixx")
    with pytest.raises(SetupError, match="score pad"):
        observe(Pad("qwixx"))
