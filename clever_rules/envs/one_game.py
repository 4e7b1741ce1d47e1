"""What the environments that play one game at a time share."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..engine.door import (
    Game,
    LegalMove,
    Move,
    borrow_machine,
    first_waiting,
    release_machine,
    select_seat,
    state_of,
    total,
)
from ..language.loading import Source, load_ruleset
from .encoding import EncodedRuleset, game_for_reset
from .observing import Observer


class OneGameEnv(EncodedRuleset):
    """The part of an environment that needs no particular library. It pickles and copies with its game."""

    game: Game
    """The game being played. Change it only through `step`."""

    _paid: list[int]  # for each player, the part of their total that is no longer due as a reward

    def _set_up_with_game(self, ruleset: Source, players: int, render_mode: str | None, on_masked: str) -> None:
        self._set_up(load_ruleset(ruleset), players, render_mode, on_masked)
        self.game = Game(self._ruleset, self._players)
        self._paid = [0] * self._players

    def _make_derived_attributes(self) -> None:
        super()._make_derived_attributes()
        self._observer = Observer(self._ruleset, self._players)

    def __setstate__(self, state: dict[str, Any]) -> None:
        game = state["game"]  # a pickle of release 1.0 has the ruleset and the players only there
        super().__setstate__(state | {"_ruleset": game.ruleset, "_players": game.players})

    def action_to_move(self, action: int) -> Move:
        """The legal move that an action id means now. Raises `IllegalMove` for a masked one."""
        legal = self._legal_move_with_id(action)
        if legal is None:
            raise self._masked_error(action)
        return legal.move

    def action_masks(self) -> NDArray[np.bool_]:
        """For each action id, whether it is legal now."""
        return self._mask().view(np.bool_)

    def _legal_move_with_id(self, action: object) -> LegalMove | None:
        state = state_of(self.game)
        return self._observer.writer.move_with_id(state.legal_moves[first_waiting(state)], self._checked_action(action))

    def _mask(self) -> NDArray[np.int8]:
        """That of the player who is asked."""
        state = state_of(self.game)
        return self._observer.mask(state, first_waiting(state))

    def _observation(self, player: int) -> NDArray[np.float32]:
        return self._observer.observation(state_of(self.game), player)

    def _start_game(self, seed: int, options: Mapping[str, Any] | None) -> None:
        self.game, self._paid = game_for_reset(self._ruleset, self._players, seed, options)

    def _try_action(self, action: Any) -> bool:
        """Play an action for the player who is asked. Returns False if it was masked."""
        legal = self._legal_move_with_id(action)
        if legal is not None:
            self.game.play(legal.move)
            return True
        if self._on_masked == "raise":
            raise self._masked_error(action)
        return False

    def _pay_reward(self, player: int) -> float:
        """The points that a player has gained since they were last paid."""
        machine = borrow_machine(state_of(self.game))
        select_seat(machine, player)
        points = total(machine)
        release_machine(machine)
        reward = points - self._paid[player]
        self._paid[player] = points
        return float(reward)
