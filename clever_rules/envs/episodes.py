"""What the two environments share: a game seen through a fixed action space and observation."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..engine.game import Game, checked_players, lowered, play_listed
from ..engine.moves import Move
from ..engine.state import OPTIONS, State
from ..engine.storage.fields import quoted, whole
from ..engine.tables import tables_of
from ..errors import IllegalMove, SetupError
from ..language.loading import Source, load_ruleset
from ..language.ruleset import Ruleset
from .actions import Actions
from .frames import RENDER_MODES, Frame, frame
from .observations import Observations
from .watching import Watcher

MASK = np.dtype(np.int8)
_DERIVED = ("_actions", "_observations", "_watcher", "_state", "_ids")


@lru_cache(maxsize=8)
def _encodings(ruleset: Ruleset, players: int) -> tuple[Actions, Observations]:
    tables = tables_of(ruleset)
    return Actions(tables), Observations(tables, players)


class Episodes:
    """The part of an environment that needs no particular library. It pickles and copies with its game."""

    game: Game
    """The game being played. Change it only through `step`."""

    def _set_up(self, ruleset: Source, players: int, render_mode: str | None, on_masked: str) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise SetupError(f"render_mode is one of {', '.join(RENDER_MODES)} or None, not {render_mode!r}")
        if on_masked not in ("ignore", "raise", "truncate"):
            raise SetupError(f"on_masked is 'ignore', 'raise' or 'truncate', not {on_masked!r}")
        rules = load_ruleset(ruleset)
        self.game = Game(rules, checked_players(rules, players))
        self.render_mode, self._on_masked = render_mode, on_masked
        self._paid = [0] * self.game.players
        self._attach()

    def _attach(self) -> None:
        self._actions, self._observations = _encodings(self.game.ruleset, self.game.players)
        self._watcher = Watcher(self._observations)
        self._look(lowered(self.game)[1])

    def _look(self, state: State) -> None:
        """Take in the game's position, and the ids of the legal moves."""
        self._state = state
        moves = state.seats[state.waiting[0]][OPTIONS][::2] if state.waiting else ()
        try:
            self._ids = [*map(self._actions.of_move.known.__getitem__, moves)]
        except KeyError:
            self._ids = [self._actions.of_move[move] for move in moves]

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in _DERIVED}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._attach()

    @property
    def action_names(self) -> tuple[str, ...]:
        """What each action id stands for."""
        return self._actions.names

    @property
    def observation_names(self) -> tuple[str, ...]:
        """What each number of an observation stands for."""
        return tuple(feature.name for feature in self._observations.features)

    def action_to_move(self, action: int) -> Move:
        """The legal move that an action id means now. Raises `IllegalMove` for a masked one."""
        number = self._checked(action)
        if number in self._ids:
            return self.game.legal_moves()[self._ids.index(number)]
        raise self._masked(number)

    def move_to_action(self, move: Move | str) -> int:
        """The action id of a move, which is the same in every position."""
        parsed = move if isinstance(move, Move) else Move.parse(move)
        if (action := self._actions.of_move[parsed]) is None:
            raise IllegalMove("masked", f"'{parsed}' is never legal in {self.game.ruleset.name}", move=str(parsed))
        return action

    def action_masks(self) -> NDArray[np.bool_]:
        """For each action id, whether it is legal now."""
        return np.frombuffer(self._mask(), np.bool_)

    def _checked(self, action: object) -> int:
        number = whole(action)
        if number is None or not 0 <= number < len(self._actions.names):
            raise IllegalMove(
                "masked", f"an action is a whole number from 0 to {len(self.action_names) - 1}, not {quoted(action)}"
            )
        return number

    def _masked(self, action: int) -> IllegalMove:
        return IllegalMove("masked", f"action {action} ({self.action_names[action]}) is not legal now")

    def _mask(self) -> bytearray:
        mask = bytearray(len(self._actions.names))
        for action in self._ids:
            mask[action] = 1  # type: ignore[index]  # every legal move has an id
        return mask

    def _box(self) -> spaces.Space[Any]:
        _, low, high = zip(*self._observations.features, strict=True)
        return spaces.Box(np.array(low, np.float32), np.array(high, np.float32), dtype=np.float32)

    def _begin(self, seed: int, options: Mapping[str, Any] | None) -> None:
        ruleset, players = self.game.ruleset, self.game.players
        if (position := (options or {}).get("position")) is None:
            self.game, self._paid = Game(ruleset, players, seed=seed), [0] * players
        else:
            game = Game.from_position(ruleset, position, players, seed=seed)
            if game.is_over:
                raise SetupError("an episode cannot start from a position in which the game is over")
            self.game, self._paid = game, [game.score(player).total for player in range(players)]
        self._watcher = Watcher(self._observations)
        self._look(lowered(self.game)[1])

    def _act(self, action: Any, player: int) -> bool:
        """Play an action for the player who is asked. Returns False if it was masked."""
        try:
            index = self._ids.index(action if type(action) is int else self._checked(action))
        except ValueError:
            self._checked(action)
            if self._on_masked != "raise":
                return False
            raise self._masked(action) from None
        self._look(play_listed(self.game, player, index))
        return True

    def _reward(self, player: int) -> float:
        """The points that a player has gained and not yet been paid."""
        watch, paid = self._watcher.seats[player], self._paid[player]
        watch.update(self._state.seats[player])
        self._paid[player] = watch.total
        return float(watch.total - paid)

    def _frame(self, player: int) -> Frame:
        return frame(self.game, player, self.render_mode)
