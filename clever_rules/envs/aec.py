"""The PettingZoo environment."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils.seeding import np_random
from pettingzoo import AECEnv

from ..language.loading import Source
from .encoding import MASK, SEEDS
from .episodes import Episodes
from .frames import RENDER_MODES, Frame


class TurnBasedEnv(Episodes, AECEnv[str, dict[str, Any], int | None]):  # type: ignore[misc]
    """Made by `aec_env`. Players who may answer at the same time are asked in seat order."""

    metadata = {"name": "clever_v0", "render_modes": RENDER_MODES, "render_fps": 2, "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, ruleset: Source, players: int, render_mode: str | None, on_masked: str) -> None:
        super().__init__()
        self._open(ruleset, players, render_mode, on_masked)
        self.possible_agents = [f"player_{player}" for player in range(self.game.players)]
        size = len(self.action_names)
        self.action_spaces = {agent: spaces.Discrete(size) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(observation=self._box(), action_mask=spaces.Box(0, 1, (size,), np.int8))
            for agent in self.possible_agents
        }
        self._seeds, self._no_rewards = np_random()[0], dict.fromkeys(self.possible_agents, 0.0)
        self._start(None, None)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a game, from `options["position"]` if there is one. A `seed` settles all later games too."""
        self._start(seed, options)
        if self.render_mode == "human":
            self.render()

    def _start(self, seed: int | None, options: dict[str, Any] | None) -> None:
        if seed is not None:
            self._seeds = np_random(seed)[0]
        self._begin(int(self._seeds.integers(SEEDS)) if seed is None else seed, options)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, self.game.is_over)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {"masked": False} for agent in self.agents}
        self.agent_selection = self.agents[min(self.game.waiting_for, default=0)]

    def observe(self, agent: str) -> dict[str, Any]:
        mask = self._mask() if agent == self.agent_selection else np.zeros(len(self.action_names), MASK)
        return {
            "observation": self._observe(self.possible_agents.index(agent)),
            "action_mask": mask,
        }

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        player = self.possible_agents.index(agent)
        is_legal = self._act(action)
        self.infos[agent] = {"masked": not is_legal}
        # Points from a round's bonus reach the other players with their own next move, or at the end.
        self.rewards = self._no_rewards.copy()
        self.rewards[agent] = self._cumulative_rewards[agent] = self._reward(player) if is_legal else 0.0
        if self.render_mode == "human":
            self.render()
        if not is_legal and self._on_masked == "truncate":
            self.truncations = dict.fromkeys(self.agents, True)
        elif waiting := self.game.waiting_for:
            self.agent_selection = self.possible_agents[waiting[0]]
            return
        else:
            self.terminations = dict.fromkeys(self.agents, True)
        for player, name in enumerate(self.agents):
            rest = self._reward(player)
            self.rewards[name] += rest
            self._cumulative_rewards[name] += rest

    def render(self) -> Frame:
        return self._frame(self.possible_agents.index(self.agent_selection))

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
