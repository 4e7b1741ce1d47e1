"""What the two environments share: a game seen through a fixed action space and observation."""

from functools import lru_cache
from io import BytesIO
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..engine.fields import quoted, whole
from ..engine.game import Game, checked_players, lowered
from ..engine.moves import Move
from ..engine.tables import tables_of
from ..errors import IllegalMove, SetupError
from ..language.loading import Source, load_ruleset
from ..language.ruleset import Ruleset
from .actions import Actions
from .observations import Observations, Observer

RENDER_MODES = ["ansi", "rgb_array", "svg"]
Frame = str | NDArray[np.uint8] | None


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
        if on_masked not in ("ignore", "raise"):
            raise SetupError(f"on_masked is 'ignore' or 'raise', not {on_masked!r}")
        rules = load_ruleset(ruleset)
        self.game = Game(rules, checked_players(rules, players))
        self.render_mode, self._on_masked = render_mode, on_masked
        self._paid = [0] * self.game.players
        self._attach()

    def _attach(self) -> None:
        self._actions, self._observations = _encodings(self.game.ruleset, self.game.players)
        self._observer = Observer(self._observations)

    def __getstate__(self) -> dict[str, Any]:
        return {
            name: value for name, value in vars(self).items() if name not in ("_actions", "_observations", "_observer")
        }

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
        number, of_move = self._checked(action), self._actions.of_move
        for move in self.game.legal_moves():
            if of_move[move] == number:
                return move
        raise IllegalMove("masked", f"action {number} ({self.action_names[number]}) is not legal now")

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

    def _mask(self) -> bytearray:
        mask = bytearray(len(self._actions.names))
        for action in map(self._actions.of_move.__getitem__, self.game.legal_moves()):
            mask[action] = 1  # type: ignore[index]  # every legal move has an id
        return mask

    def _box(self) -> spaces.Space[Any]:
        _, low, high = zip(*self._observations.features, strict=True)
        return spaces.Box(np.array(low, np.float32), np.array(high, np.float32), dtype=np.float32)

    def _begin(self, seed: int) -> None:
        self.game = Game(self.game.ruleset, self.game.players, seed=seed)
        self._paid = [0] * self.game.players

    def _see(self, player: int) -> NDArray[np.float32]:
        return self._observer.observe(lowered(self.game)[1], player)

    def _act(self, action: Any) -> bool:
        """Play an action for the first player who owes a decision. Returns False if it was masked."""
        try:
            move = self.action_to_move(action)
        except IllegalMove:
            self._checked(action)
            if self._on_masked == "raise":
                raise
            return False
        self.game.play(move)
        return True

    def _reward(self, player: int) -> float:
        """The points that a player has gained and not yet been paid."""
        paid, self._paid[player] = self._paid[player], self.game.score(player).total
        return float(self._paid[player] - paid)

    def _frame(self, player: int) -> Frame:
        from ..render.notebook import game_picture
        from ..render.text import game_text

        if self.render_mode == "rgb_array":
            return _pixels(game_picture(self.game))
        if self.render_mode == "svg":
            return game_picture(self.game)
        return game_text(self.game, player) if self.render_mode else None


def _pixels(svg: str) -> NDArray[np.uint8]:
    from PIL import Image
    from resvg_py import svg_to_bytes

    return np.array(Image.open(BytesIO(svg_to_bytes(svg_string=svg, background="#ffffff"))).convert("RGB"))
