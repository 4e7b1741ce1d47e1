"""`CleverVectorEnv` is a `SyncVectorEnv` of `Clever-v0`."""

import copy
import pickle

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers import vector as wrappers
from support import BUNDLED

from clever_rules import Game, IllegalMove, SetupError
from clever_rules.envs import CleverEnv, CleverVectorEnv

COUNT = 3


def pair(ruleset="pretty-clever", mode=AutoresetMode.NEXT_STEP, **options):
    slow = SyncVectorEnv([lambda: CleverEnv(ruleset, **options)] * COUNT, autoreset_mode=mode)
    return CleverVectorEnv(ruleset, COUNT, autoreset_mode=mode, **options), slow


def alike(one, other):
    assert data_equivalence(one, other, exact=True)
    return one


def actions(masks, rng, slips=0.0):
    """Legal ones, but for a share of slips."""
    return (rng.random(masks.shape) * (masks | (rng.random((len(masks), 1)) < slips))).argmax(axis=1)


def play_both(ours, theirs, steps, slips=0.0, resets=False):
    """Returns how many games ended."""
    (_, info), rng, ends = alike(ours.reset(seed=7), theirs.reset(seed=7)), np.random.default_rng(1), 0
    for _ in range(steps):
        chosen = actions(ours.unwrapped.action_masks(), rng, slips)
        _, _, is_over, is_cut, info = alike(ours.step(chosen), theirs.step(chosen))
        assert slips or not info["masked"].any()
        ends += (ended := is_over | is_cut).sum()
        if resets and ended.any():
            alike(*(env.reset(options={"reset_mask": ended}) for env in (ours, theirs)))
    return ends


@pytest.mark.parametrize("ruleset", BUNDLED)
def test_it_steps_like_single_environments_through_several_games(ruleset):
    ours, theirs = pair(ruleset)
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    assert play_both(ours, theirs, 150, slips=0.05) >= COUNT


@pytest.mark.parametrize("on_masked", ["ignore", "truncate"])
@pytest.mark.parametrize("mode", AutoresetMode)
def test_every_autoreset_mode_is_gymnasiums(mode, on_masked):
    ours, theirs = pair(mode=mode, on_masked=on_masked)
    assert play_both(ours, theirs, 90, slips=0.03, resets=mode == AutoresetMode.DISABLED) >= COUNT


def test_seeds_and_positions_are_given_as_to_single_environments():
    ours, theirs = pair()
    position = {"round": 6, "sheets": [{"areas": {"orange": {"c1": 6}}}]}
    for arguments in ({"seed": [5, 2**70, 1]}, {}, {"seed": [None, 4, None]}, {"options": {"position": position}}):
        _, info = alike(ours.reset(**arguments), theirs.reset(**arguments))
        chosen = info["action_mask"].argmax(axis=1)
        alike(ours.step(chosen), theirs.step(chosen))


@pytest.mark.parametrize(
    "wrap",
    [
        wrappers.NormalizeObservation,
        wrappers.NormalizeReward,
        wrappers.FlattenObservation,
        lambda env: wrappers.ClipReward(env, 0, 1),
        lambda env: wrappers.TransformReward(env, np.sign),
    ],
)
def test_vector_wrappers_work_alike(wrap):
    assert play_both(*map(wrap, pair()), 70)


def test_recorded_episodes_have_the_games_scores():
    ours, theirs = map(wrappers.RecordEpisodeStatistics, pair())
    ours.reset(seed=1), theirs.reset(seed=1)
    rng, scores = np.random.default_rng(1), []
    for _ in range(70):
        chosen = actions(ours.unwrapped.action_masks(), rng)
        theirs.step(chosen)
        info = ours.step(chosen)[-1]
        for index in np.flatnonzero(info.get("_episode", [])):
            scores.append((info["episode"]["r"][index], theirs.unwrapped.envs[index].game.score(0).total))
    assert len(scores) >= COUNT and all(recorded == total for recorded, total in scores)


def test_what_it_returned_is_never_changed_later():
    env = CleverVectorEnv("qwixx", COUNT)
    first = env.step(env.reset(seed=1)[1]["action_mask"].argmax(axis=1))
    kept = copy.deepcopy(first)
    env.step(first[-1]["action_mask"].argmax(axis=1))
    alike(first, kept)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_alike(duplicate):
    env, rng = CleverVectorEnv("twice-as-clever", 8), np.random.default_rng(2)
    env.reset(seed=2)
    for _ in range(30):
        env.step(actions(env.action_masks(), rng))
    twin = duplicate(env)
    for _ in range(60):
        chosen = actions(env.action_masks(), rng)
        alike(env.step(chosen), twin.step(chosen))


@pytest.mark.parametrize("bad", [[0, 0], [0, 0, -1], [0, 0, 10**6], [0.0, 0.0, 0.0], None, "masked"])
def test_bad_actions_move_no_game(bad):
    env = CleverVectorEnv("pretty-clever", COUNT, on_masked="raise")
    masks = env.reset(seed=1)[1]["action_mask"]
    with pytest.raises(IllegalMove):
        env.step([0, 0, masks[2].argmin()] if bad == "masked" else bad)
    assert (env.action_masks() == masks).all()


def test_bad_arguments_are_refused():
    for options in ({"num_envs": 0}, {"num_envs": 1.5}, {"autoreset_mode": "never"}, {"render_mode": "film"}):
        with pytest.raises(SetupError):
            CleverVectorEnv("qwixx", **options)
    for arguments in ({"seed": [1]}, {"seed": "x"}, {"options": {"reset_mask": [1, 0]}}):
        with pytest.raises(SetupError):
            CleverVectorEnv("qwixx", 2).reset(**arguments)


def test_it_renders_each_game():
    ours, theirs = pair(render_mode="ansi")
    ours.reset(seed=1), theirs.reset(seed=1)
    assert ours.render() == theirs.render()


def test_a_human_is_shown_the_games_that_single_environments_show(capsys):
    printed = []
    for env in pair(mode=AutoresetMode.SAME_STEP, render_mode="human", on_masked="truncate"):
        masks = env.reset(seed=1)[1]["action_mask"]
        env.step([masks[0].argmax(), masks[1].argmin(), masks[2].argmax()])
        env.reset(options={"reset_mask": np.array([False, False, True])})
        printed.append(sorted(capsys.readouterr().out.splitlines()))
    assert printed[0] == printed[1]


def test_each_game_reports_its_seed_and_has_the_generator_of_a_single_environment():
    ours, theirs = pair()
    assert play_both(ours, theirs, 70) >= COUNT
    assert ours.np_random_seed == theirs.np_random_seed == (7, 8, 9)
    assert [each.random() for each in ours.np_random] == [each.random() for each in theirs.np_random]
    alike(ours.reset(seed=[None, 1, None]), theirs.reset(seed=[None, 1, None]))
    assert ours.np_random_seed == theirs.np_random_seed == (7, 1, 9)


def test_the_seeds_of_unseeded_games_give_them_again():
    env, other = CleverVectorEnv("qwixx", COUNT), CleverVectorEnv("qwixx", COUNT)
    for _ in range(2):
        alike(env.reset(), other.reset(seed=list(env.np_random_seed)))


@pytest.mark.parametrize("slips", [0, 1])
def test_without_autoreset_a_game_that_has_ended_refuses_a_step(slips):
    ours, theirs = pair(mode=AutoresetMode.DISABLED, on_masked="truncate")
    alike(ours.reset(seed=1), theirs.reset(seed=1))
    rng, has_ended = np.random.default_rng(1), False
    while not has_ended:
        chosen = actions(ours.action_masks(), rng, slips)
        _, _, is_over, is_cut, info = alike(ours.step(chosen), theirs.step(chosen))
        has_ended = (is_over | is_cut).any()
    for env in (ours, theirs):
        with pytest.raises(AssertionError):
            env.step(chosen)
    assert (ours.action_masks() == info["action_mask"]).all()


def test_a_reset_mask_must_name_a_game():
    with pytest.raises(SetupError, match="at least one"):
        CleverVectorEnv("qwixx", 2).reset(options={"reset_mask": np.zeros(2, bool)})


def test_call_and_get_attr_answer_for_each_game():
    ours, theirs = pair()
    play_both(ours, theirs, 9)
    alike(ours.call("action_masks"), theirs.call("action_masks"))
    for name in ("action_names", "observation_space", "render_mode", "metadata", "spec"):
        assert ours.get_attr(name) == theirs.get_attr(name)
    assert ours.call("move_to_action", move="pass") == theirs.call("move_to_action", move="pass")
    assert [game.view() for game in ours.get_attr("game")] == [game.view() for game in theirs.get_attr("game")]
    with pytest.raises(AttributeError):
        ours.get_attr("nothing")


@pytest.mark.parametrize(
    "change",
    [
        lambda env: env.call("step", 0),
        lambda env: env.call("reset"),
        lambda env: env.call("reset", seed=3, options={"position": {"sheets": [{"areas": {"orange": {"c1": 6}}}]}}),
        lambda env: env.set_attr("np_random", [np.random.default_rng(index) for index in range(COUNT)]),
    ],
)
@pytest.mark.parametrize("duplicate", [lambda env: env, lambda env: pickle.loads(pickle.dumps(env))])
def test_what_call_and_set_attr_change_holds_in_later_steps(change, duplicate):
    ours, theirs = pair()
    play_both(ours, theirs, 9)
    ours.get_attr("game")
    ours = duplicate(ours)
    alike(change(ours), change(theirs))
    rng = np.random.default_rng(2)
    for _ in range(60):
        chosen = actions(ours.action_masks(), rng)
        alike(ours.step(chosen), theirs.step(chosen))
    assert ours.np_random_seed == theirs.np_random_seed


def test_set_attr_takes_one_value_or_one_for_each_game():
    env = CleverVectorEnv("qwixx", COUNT)
    env.set_attr("label", "all")
    assert env.get_attr("label") == ("all", "all", "all")
    env.set_attr("label", [1, 2, 3])
    env.reset()
    assert copy.deepcopy(env).get_attr("label") == (1, 2, 3)
    with pytest.raises(ValueError, match="list of 3"):
        env.set_attr("label", [1, 2])
    with pytest.raises(SetupError, match="own ruleset"):
        env.set_attr("game", Game("yahtzee"))
