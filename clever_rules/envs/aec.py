"""The PettingZoo environment."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils.seeding import np_random
from pettingzoo import AECEnv

from ..language.loading import Source
from .encoding import MASK_TYPE, drawn_seed
from .frames import RENDER_MODES, Frame, frame
from .one_game import OneGameEnv


class TurnBasedEnv(OneGameEnv, AECEnv[str, dict[str, Any], int | None]):  # type: ignore[misc]
    """Made by `aec_env`. Players who may answer at the same time are asked in seat order."""

    metadata = {"name": "clever_v0", "render_modes": RENDER_MODES, "render_fps": 2, "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, ruleset: Source, players: int, render_mode: str | None, on_masked: str) -> None:
        super().__init__()
        self._set_up_with_game(ruleset, players, render_mode, on_masked)
        self.possible_agents = [f"player_{player}" for player in range(self.game.players)]
        action_count = len(self.action_names)
        self.action_spaces = {}
        self.observation_spaces = {}
        for agent in self.possible_agents:
            masks = spaces.Box(0, 1, (action_count,), np.int8)
            self.action_spaces[agent] = spaces.Discrete(action_count)
            self.observation_spaces[agent] = spaces.Dict(observation=self._observation_box(), action_mask=masks)
        self._seeds, _ = np_random()  # the generator of the games' seeds
        self._start_episode(seed=None, options=None)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a game, from `options["position"]` if there is one. A `seed` settles all later games too."""
        self._start_episode(seed, options)
        if self.render_mode == "human":
            self.render()

    def _start_episode(self, seed: int | None, options: dict[str, Any] | None) -> None:
        if seed is None:
            seed = drawn_seed(self._seeds)
        else:
            self._seeds, _ = np_random(seed)
        self._start_game(seed, options)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, self.game.is_over)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {"masked": False} for agent in self.agents}
        self.agent_selection = self.agents[min(self.game.waiting_for, default=0)]

    def observe(self, agent: str) -> dict[str, Any]:
        is_asked = agent == self.agent_selection
        return {
            "observation": self._observation(self.possible_agents.index(agent)),
            "action_mask": self._mask() if is_asked else np.zeros(len(self.action_names), MASK_TYPE),
        }

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        is_legal = self._try_action(action)
        self.infos[agent] = {"masked": not is_legal}

        # Points from a round's bonus reach the other players with their own next move, or at the end.
        reward = self._pay_reward(self.possible_agents.index(agent)) if is_legal else 0.0
        self.rewards = dict.fromkeys(self.possible_agents, 0.0)
        self.rewards[agent] = reward
        self._cumulative_rewards[agent] = reward
        if self.render_mode == "human":
            self.render()

        waiting = self.game.waiting_for
        if not is_legal and self._on_masked == "truncate":
            self.truncations = dict.fromkeys(self.agents, True)
            self._pay_all_agents()
        elif not waiting:
            self.terminations = dict.fromkeys(self.agents, True)
            self._pay_all_agents()
        else:
            self.agent_selection = self.possible_agents[waiting[0]]

    def _pay_all_agents(self) -> None:
        """At the end of an episode, add the points that are still due to each agent's reward."""
        for player, agent in enumerate(self.agents):
            reward = self._pay_reward(player)
            self.rewards[agent] += reward
            self._cumulative_rewards[agent] += reward

    def render(self) -> Frame:
        return frame(self.game, self.possible_agents.index(self.agent_selection), self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""


def aec_env(
    ruleset: Source, players: int = 2, *, render_mode: str | None = None, on_masked: str = "ignore"
) -> TurnBasedEnv:
    """A game as a PettingZoo AEC environment, with agents `player_0` and so on. Each one's rewards add up to its score.

    A masked action changes nothing and sets `info["masked"]`. With `on_masked="truncate"` it also ends the episode,
    and with `on_masked="raise"` it raises `IllegalMove`.
    """
    return TurnBasedEnv(ruleset, players, render_mode, on_masked)
