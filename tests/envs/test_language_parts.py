"""Every part of the language has action ids, and shows in the observation."""

import random
from pathlib import Path

import numpy as np
import pytest
from generated_rulesets import generated
from support import BUNDLED

from clever_rules import load_ruleset
from clever_rules.envs import aec_env

VARIANTS = sorted((Path(__file__).parents[2] / "examples" / "variants").glob("*.yaml"))


def chosen_sum(name, **added):
    """A sum with a choice of dice is written down, so its moves name a number."""
    return {
        "name": name,
        "dice": {"a": {"color": "#cc3333", "wild": 6}, "b": {"color": "#3333cc"}, "c": {"color": "#33cc33"}},
        "sums": {"pair": {"dice": "a", "plus_one_of": ["b", "c"], "enters": "any"} | added},
        "rounds": {"count": 6},
        "players": 2,
        "turn": {"steps": {"roll": {"roll": "all"}, "write": {"ask": "everyone", "enter": "pair"}}},
        "areas": {
            "row": {
                "color": "#cc3333",
                "columns": 12,
                "ways": {"write": {"along": "c1..c12", "write": "number"}},
                "score": {"sum": {"points": "total"}},
            }
        },
    }


SUMS = [
    chosen_sum("plain"),
    chosen_sum("own", number="max(hand) * 7 - 9"),
    chosen_sum("late", number="sum(hand) * round"),
]


def told(view):
    """What an observation has to tell apart. The order of pending entries and the count of rerolls do not matter."""
    sheets = [
        sheet | {"pending": sorted(item["source"] for item in sheet["pending"]), "seen": 0} for sheet in view["sheets"]
    ]
    return repr(view | {"sheets": sheets, "rerolls": 0})


@pytest.mark.parametrize("source", [*BUNDLED, *VARIANTS, *SUMS], ids=lambda source: load_ruleset(source).name)
def test_each_legal_move_has_its_own_id_and_each_position_its_own_observation(source):
    check_episodes(load_ruleset(source))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(30))
def test_so_it_is_in_a_generated_ruleset(seed):
    check_episodes(load_ruleset(generated(seed)), compares_positions=False)


def check_episodes(ruleset, compares_positions=True):
    rng, seen = random.Random(1), {}
    env = aec_env(ruleset)
    for seed in range(2):
        env.reset(seed=seed)
        totals = dict.fromkeys(env.agents, 0)
        for agent in env.agent_iter():
            observation, reward, is_over, _, _ = env.last()
            totals[agent] += reward
            assert observation in env.observation_space(agent)
            view, legal = told(env.game.view()), np.flatnonzero(observation["action_mask"]).tolist()
            assert seen.setdefault(observation["observation"].tobytes(), view) == view or not compares_positions
            assert sorted(map(env.move_to_action, env.game.legal_moves())) == legal
            env.step(None if is_over else rng.choice([action for action in legal if action] or legal))
        assert list(totals.values()) == [env.game.score(player).total for player in range(2)]


def test_an_observation_shows_a_locked_row_and_its_die_out_of_the_game():
    env = aec_env("qwixx")
    crosses = dict.fromkeys(["c1", "c2", "c3", "c4", "c5", "c11"], "cross")
    env.reset(seed=1, options={"position": {"sheets": [{}, {"areas": {"red": crosses}, "bonuses": {"penalty": 2}}]}})
    seen = dict(zip(env.observation_names, env.observe("player_0")["observation"].tolist(), strict=True))
    names = "red at out", "seat 0 red is closed", "seat 1 red c11 marked", "seat 1 penalty won", "seat 0 blue is closed"
    assert [seen[name] for name in names] == [1, 1, 1, 2, 0]


def test_yahtzee_has_an_id_for_each_choice_of_dice_and_each_box():
    names = aec_env("yahtzee").action_names
    assert sum(name.startswith("reroll") for name in names) == 2**5 - 1
    assert sum(name.startswith("hand in") for name in names) == 13


def test_what_a_race_reads_at_the_start_of_a_turn_is_a_flag():
    env = aec_env("noch-mal")
    space = env.observation_space("player_0")["observation"]
    readings = [index for index, name in enumerate(env.observation_names) if name.endswith("at the start of the turn")]
    assert len(readings) == 2 * (15 + 5)  # each seat's columns and colors
    assert set(space.low[readings]) == {0}
    assert set(space.high[readings]) == {1}
