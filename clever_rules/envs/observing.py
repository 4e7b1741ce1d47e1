"""One game as an environment shows it to one player."""

import numpy as np
from numpy.typing import NDArray

from ..engine.door import Game, State, borrow_machine, checked_player, quoted, release_machine, state_of
from ..errors import SetupError
from ..language.ruleset import Ruleset
from .array_writer import ArrayWriter
from .encoding import MASK_TYPE, encoding_of


def observe(game: Game, player: int = 0) -> tuple[NDArray[np.float32], NDArray[np.int8]]:
    """The observation and the action mask that an environment would give when it asks this player.

    The mask is all zeros unless the player owes a decision. Raises `SetupError`, or `IllegalMove` for a wrong player.
    """
    if not isinstance(game, Game):
        raise SetupError(f"only a Game can be observed, not {quoted(game)}")
    if type(game) is not Game and game.view()["phase"] == "pad":
        raise SetupError("an observation needs a game with dice, and this is a score pad")
    state = state_of(game)
    seat = checked_player(state, player)
    observer = Observer(game.ruleset, state.players)
    return observer.observation(state, seat), observer.mask(state, seat)


class Observer:
    """Makes the arrays for the states of one ruleset and number of players. Only one thread may use it at once."""

    def __init__(self, ruleset: Ruleset, players: int) -> None:
        action_ids, observations = encoding_of(ruleset, players)
        self.writer = ArrayWriter(observations.layout, action_ids.id_of)
        self._action_count = len(action_ids.names)
        self._feature_count = len(observations.features)

    def observation(self, state: State, seat: int) -> NDArray[np.float32]:
        observation = np.zeros(self._feature_count, np.float32)
        self.writer.observations = observation.data  # type: ignore[assignment]
        machine = borrow_machine(state)
        self.writer.write_observation(machine, seat, 0)
        release_machine(machine)
        return observation

    def mask(self, state: State, seat: int) -> NDArray[np.int8]:
        mask = np.zeros(self._action_count, MASK_TYPE)
        self.writer.masks = mask.data
        self.writer.write_mask(state.legal_moves[seat], 0)
        return mask
