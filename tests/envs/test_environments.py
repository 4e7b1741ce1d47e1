import copy
import hashlib
import pickle
import random
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

from clever_rules import Game, IllegalMove, SetupError
from clever_rules.envs import CleverEnv, aec_env
from clever_rules.envs.encoding import drawn_seed

GAMES = ["clever-cubed", "pretty-clever", "twice-as-clever", "clever-4ever"]
NEWER = ["qwixx", "qwinto", "yahtzee"]
MANY_ACTIONS = {
    "name": "many-actions",
    "extends": "clever-cubed",
    "actions": {
        "flip": {"does": "change_number", "spaces": 3, "to": ["7 - number"]},
        "leftover": {"does": "extra_die", "spaces": 3, "if": "die.on_platter"},
    },
    "bonuses": {
        "pink_2": {"enters": ["pink"], "number": 2},
        "pink_5": {"enters": ["pink"], "number": 5},
        "either": {"one_of": ["pink_2", "pink_5"]},
    },
    "rounds": {"bonuses": [["flip", "any_number", "leftover", "extra_die", "either"]] * 3},
}


def make(ruleset="clever-cubed", **options):
    return gymnasium.make("clever_rules.envs:Clever-v0", ruleset=ruleset, **options)


def eager(mask, rng):
    """A legal action, and `pass` (action 0) only if there is no other."""
    legal = np.flatnonzero(mask).tolist()
    return rng.choice([action for action in legal if action] or legal)


@pytest.mark.parametrize("ruleset", GAMES + NEWER)
def test_gymnasium_accepts_it(ruleset):
    check_env(make(ruleset).unwrapped)


@pytest.mark.filterwarnings("ignore::UserWarning")  # advice against dict observations, which masks need
@pytest.mark.parametrize("ruleset", GAMES + NEWER)
def test_pettingzoo_accepts_it(ruleset):
    api_test(aec_env(ruleset, players=3), num_cycles=150)
    seed_test(lambda: aec_env(ruleset, players=2), num_cycles=60)


@pytest.mark.parametrize("ruleset", [*GAMES, "clever-cubed-strict", MANY_ACTIONS], ids=lambda r: str(r)[-24:])
def test_the_mask_is_the_legal_moves_and_rewards_add_up_to_the_score(ruleset):
    env, rng = CleverEnv(ruleset), random.Random(1)
    for seed in range(6):
        (observation, info), total, is_over = env.reset(seed=seed), 0, False
        while not is_over:
            moves = env.game.legal_moves()
            assert sorted(map(env.move_to_action, moves)) == np.flatnonzero(info["action_mask"]).tolist()
            assert all(env.action_to_move(env.move_to_action(move)) is move for move in moves)
            assert info["action_mask"].dtype == np.int8
            assert env.action_masks().tolist() == info["action_mask"].astype(bool).tolist()
            observation, reward, is_over, _, info = env.step(eager(info["action_mask"], rng))
            assert observation in env.observation_space
            total += reward
        assert total == env.game.score(0).total
        assert not info["action_mask"].any()


@pytest.mark.parametrize("ruleset", GAMES)
def test_an_observation_holds_all_of_the_view(ruleset):
    env, rng = aec_env(ruleset, players=2), random.Random(2)
    faces = 6
    for seed in range(2):
        env.reset(seed=seed)
        while not env.game.is_over:
            view = env.game.view()
            values = zip(env.observation_names, env.observe("player_1")["observation"].tolist(), strict=True)
            seen = {name: value for name, value in values if value}
            expected = {f"round {view['round']}", f"phase {view['phase']}", "observer is player 1"}
            expected |= {f"seat {1 - view['active']} is active"} | {f"roll {view['roll']}"} - {"roll 0"}
            for name, die in view["dice"].items():
                expected.add(f"{name} at {die['place']}" + (f" {die['field']}" if die["field"] else ""))
                expected |= {f"{name} shows {die['face']}"} - {f"{name} shows None"}
            for seat, sheet in enumerate(reversed(view["sheets"])):
                own = {f"task {sheet['task']}"} - {"task None"} | {f"used {die}" for die in sheet["used_dice"]}
                own |= {f"pending {entry['source']}" for entry in sheet["pending"]}
                own |= {f"{name} won" for name, count in sheet["bonuses"].items() if count}
                for name, row in sheet["actions"].items():
                    own |= {f"{name} {space + 1} won" for space in range(row["won"])}
                    own |= {f"{name} {n} unspent" for n in range(1, row["won"] + 1) if n not in row["spent"]}
                for area, cells in sheet["areas"].items():
                    for cell, mark in cells.items():
                        where = f"seat {seat} {area} {cell}"
                        own |= {f"{area} {cell} marked"} if f"{where} marked" in env.observation_names else set()
                        if isinstance(mark, int):
                            assert seen.pop(f"{where} number") * faces == pytest.approx(mark)
                        elif f"{where} crossed" in env.observation_names:
                            assert (seen.pop(f"{where} crossed", 0) == 1) == (mark == "cross")
                expected |= {f"seat {seat} {name}" for name in own}
            assert {name for name in seen if "number of" not in name} == expected
            env.step(eager(env.action_masks(), rng))


def test_each_agents_rewards_add_up_to_its_score():
    env, rng = aec_env("clever-cubed", players=3), random.Random(3)
    env.reset(seed=3)
    totals = dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        observation, reward, is_over, _, _ = env.last()
        totals[agent] += reward
        assert not any(env.observe(other)["action_mask"].any() for other in env.agents if other != agent)
        env.step(None if is_over else eager(observation["action_mask"], rng))
    assert list(totals.values()) == [env.game.score(player).total for player in range(3)]


def test_a_seed_gives_the_games_own_dice():
    env = CleverEnv("pretty-clever")
    env.reset(seed=7)
    assert env.game.view() == Game("pretty-clever", seed=7).view()


def test_a_masked_action_changes_nothing_or_raises():
    env = CleverEnv("clever-cubed")
    before, info = env.reset(seed=1)
    masked = int(np.flatnonzero(info["action_mask"] == 0)[0])
    after, reward, is_over, _, info = env.step(masked)
    assert (after.tolist(), reward, is_over, info["masked"]) == (before.tolist(), 0, False, True)
    with pytest.raises(IllegalMove, match="from 0 to"):
        env.step(10**6)
    strict = CleverEnv("clever-cubed", on_masked="raise")
    strict.reset(seed=1)
    with pytest.raises(IllegalMove, match="not legal now"):
        strict.step(masked)


@pytest.mark.parametrize("options", [{"players": 5}, {"render_mode": "film"}, {"on_masked": "pass"}])
def test_bad_options_are_refused(options):
    with pytest.raises(SetupError):
        aec_env("clever-cubed", **options)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("build", [make, lambda: aec_env("twice-as-clever")])
def test_a_copy_in_mid_game_plays_on_alike(build, duplicate):
    env, rng = build(), random.Random(4)
    env.reset(seed=4)
    for _ in range(15):
        env.step(eager(env.unwrapped.action_masks(), rng))
    twin = duplicate(env)
    for _ in range(10):
        action = eager(env.unwrapped.action_masks(), rng)
        assert str(env.step(action)) == str(twin.step(action))
    assert env.unwrapped.game.view() == twin.unwrapped.game.view()
    env.reset(), twin.reset()
    assert env.unwrapped.game.view() == twin.unwrapped.game.view()


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_it_runs_in_vector_environments(mode):
    envs = gymnasium.make_vec("clever_rules.envs:Clever-v0", 2, vectorization_mode=mode, ruleset="clever-4ever")
    (_, info), rng, ends = envs.reset(seed=5), random.Random(5), 0
    for _ in range(120):
        actions = [eager(mask, rng) if mask.any() else 0 for mask in info["action_mask"]]
        _, _, terminated, _, info = envs.step(np.array(actions))
        ends += terminated.sum()
        assert not info["masked"].any()
    envs.close()
    assert ends >= 2


def test_it_renders_text_and_pictures():
    frames = {}
    for mode in ("ansi", "svg", "rgb_array"):
        env = make(render_mode=mode)
        env.reset(seed=1)
        frames[mode] = env.render()
    assert "turquoise" in frames["ansi"].lower()
    assert frames["svg"].startswith("<svg")
    assert frames["rgb_array"].shape[2] == 3
    assert frames["rgb_array"].std() > 10


def test_action_ids_and_observations_keep_their_meaning():
    """Trained agents rely on both."""
    lines = []
    for ruleset in GAMES:
        env = CleverEnv(ruleset)
        for kind, names in (("actions", env.action_names), ("observations", env.observation_names)):
            lines.append(f"{ruleset} {kind} {len(names)} {hashlib.sha256(repr(names).encode()).hexdigest()[:16]}\n")
    assert "".join(lines) == (Path(__file__).parents[1] / "samples" / "environments-v0.txt").read_text()


@pytest.mark.parametrize("kind", [np.random.PCG64, np.random.MT19937])
def test_the_seeds_of_later_games_are_whole_numbers_drawn_from_below_2_to_the_53(kind):
    ours, plain = np.random.Generator(kind(1)), np.random.Generator(kind(1))
    assert [drawn_seed(ours) for _ in range(1000)] == [plain.integers(2**53) for _ in range(1000)]
