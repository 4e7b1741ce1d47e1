"""What the environments of one game share."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..engine.door import Game, Move, Option, borrow, first_waiting, release, sit, state_of, total
from ..language.loading import Source, load_ruleset
from .encoding import MASK, Encoded, started_game
from .filling import Writer
from .frames import Frame, frame


class Episodes(Encoded):
    """The part of an environment that needs no particular library. It pickles and copies with its game."""

    game: Game
    """The game being played. Change it only through `step`."""

    def _open(self, ruleset: Source, players: int, render_mode: str | None, on_masked: str) -> None:
        self._set_up(load_ruleset(ruleset), players, render_mode, on_masked)
        self.game, self._paid = Game(self._ruleset, self._players), [0] * self._players

    def _attach(self) -> None:
        super()._attach()
        self._writer = Writer(self._observations.sight, self._actions)

    def __setstate__(self, state: dict[str, Any]) -> None:
        game = state["game"]  # all that a pickle of the first release has of these
        super().__setstate__(state | {"_ruleset": game.ruleset, "_players": game.players})

    def action_to_move(self, action: int) -> Move:
        """The legal move that an action id means now. Raises `IllegalMove` for a masked one."""
        if (option := self._option(action)) is None:
            raise self._masked(action)
        return option.move

    def action_masks(self) -> NDArray[np.bool_]:
        """For each action id, whether it is legal now."""
        return self._mask().view(np.bool_)

    def _option(self, action: object) -> Option | None:
        state = state_of(self.game)
        return self._writer.option_of(state.options[first_waiting(state)], self._checked(action))

    def _mask(self) -> NDArray[np.int8]:
        state, mask = state_of(self.game), np.zeros(len(self._actions.names), MASK)
        self._writer.masks = mask.data
        self._writer.allow(state.options[first_waiting(state)], 0)
        return mask

    def _observe(self, player: int) -> NDArray[np.float32]:
        m, values = borrow(state_of(self.game)), np.zeros(len(self._observations.features), np.float32)
        self._writer.values = values.data  # type: ignore[assignment]
        self._writer.observe(m, player, 0)
        release(m)
        return values

    def _begin(self, seed: int, options: Mapping[str, Any] | None) -> None:
        self.game, self._paid = started_game(self._ruleset, self._players, seed, options)

    def _act(self, action: Any) -> bool:
        """Play an action for the player who is asked. Returns False if it was masked."""
        if (option := self._option(action)) is not None:
            self.game.play(option.move)
        elif self._on_masked == "raise":
            raise self._masked(action)
        return option is not None

    def _reward(self, player: int) -> float:
        """The points that a player has gained and not yet been paid."""
        m, paid = borrow(state_of(self.game)), self._paid[player]
        sit(m, player)
        self._paid[player] = total(m)
        release(m)
        return float(self._paid[player] - paid)

    def _frame(self, player: int) -> Frame:
        return frame(self.game, player, self.render_mode)
