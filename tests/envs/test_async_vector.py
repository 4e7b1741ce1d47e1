"""`CleverAsyncVectorEnv` is a `CleverVectorEnv` on several processes."""

import pickle
from contextlib import closing

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode

from clever_rules import IllegalMove, SetupError
from clever_rules.envs import CleverAsyncVectorEnv, CleverVectorEnv
from clever_rules.lab import WorkersLost

COUNT = 5


def alike(one, other):
    assert data_equivalence(one, other, exact=True)
    return one


@pytest.mark.slow
@pytest.mark.parametrize("mode", AutoresetMode)
def test_it_steps_like_a_batch_in_one_process(mode):
    options = {"autoreset_mode": mode, "on_masked": "truncate"}
    single, rng, ends = CleverVectorEnv("qwixx", COUNT, **options), np.random.default_rng(1), 0
    with closing(CleverAsyncVectorEnv("qwixx", COUNT, jobs=2, **options)) as shared:
        first, _ = alike(shared.reset(seed=7), single.reset(seed=7))
        kept = first.copy()
        for _ in range(80):
            masks = alike(shared.action_masks(), single.action_masks())
            actions = (rng.random(masks.shape) * (masks | (rng.random((COUNT, 1)) < 0.02))).argmax(axis=1)
            _, _, is_over, is_cut, _ = alike(shared.step(actions), single.step(actions))
            ends += (ended := is_over | is_cut).sum()
            if mode == AutoresetMode.DISABLED and ended.any():
                with pytest.raises(AssertionError, match="need a reset"):
                    shared.step(actions)
                alike(*(env.reset(options={"reset_mask": ended}) for env in (shared, single)))
    assert ends >= COUNT
    assert np.array_equal(first, kept)


@pytest.mark.slow
def test_each_game_can_be_reached_and_bad_input_changes_none():
    options = {"on_masked": "raise", "render_mode": "ansi"}
    single = CleverVectorEnv("qwixx", COUNT, **options)
    with closing(CleverAsyncVectorEnv("qwixx", COUNT, jobs=2, **options)) as shared:
        _, info = alike(shared.reset(seed=1), single.reset(seed=1))
        actions = info["action_mask"].argmax(axis=1)
        with pytest.raises(IllegalMove, match="not legal now"):
            shared.step([*actions[:-1], info["action_mask"][-1].argmin()])
        with pytest.raises(SetupError, match="round"):
            shared.reset(options={"position": {"round": -1}})
        with pytest.raises(SetupError, match="cannot be sent"):
            shared.set_attr("note", lambda: 0)
        with pytest.raises(AttributeError):
            shared.get_attr("nothing")
        with pytest.raises(TypeError, match="cannot be pickled"):
            pickle.dumps(shared)
        alike(shared.step(actions), single.step(actions))
        assert shared.render() == single.render()
        assert [game.view() for game in shared.get_attr("game")] == [game.view() for game in single.get_attr("game")]
        shared.set_attr("note", list(range(COUNT)))
        assert shared.get_attr("note") == tuple(range(COUNT))
    assert not any(worker.process.is_alive() for worker in shared._workers)
    with pytest.raises(SetupError, match="closed"):
        shared.reset()


@pytest.mark.slow
def test_a_lost_worker_is_an_error_and_no_wait():
    shared = CleverAsyncVectorEnv("qwixx", COUNT, jobs=2)
    [worker] = shared._workers
    worker.process.kill()
    with pytest.raises(WorkersLost):
        shared.reset()
    assert shared.closed


def test_no_more_processes_play_than_there_are_games():
    shared = CleverAsyncVectorEnv("qwixx", 1, jobs=8)
    assert not shared._workers
    alike(shared.reset(seed=1), CleverVectorEnv("qwixx", 1).reset(seed=1))


@pytest.mark.parametrize("wrong", [{"jobs": 0}, {"jobs": "all"}, {"render_mode": "human"}, {"num_envs": 0}])
def test_a_wrong_argument_is_named(wrong):
    with pytest.raises(SetupError, match=next(iter(wrong))):
        CleverAsyncVectorEnv("qwixx", **{"num_envs": 2} | wrong)
