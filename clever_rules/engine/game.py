# cython: binding=True, nonecheck=True
"""A game in progress: the public face of the engine."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..errors import IllegalMove, SetupError
from ..language.loading import Source, load_ruleset
from ..language.ruleset import Ruleset
from . import history as past
from .compiler.program import program_of
from .events import Event, Step
from .fields import quoted, whole
from .luck import Luck, checked_seed
from .machine.state import State, borrow, release
from .moves import Move
from .names import bits_of, dice_due, die_name
from .refusals.given import checked_player, checked_roll, option_for
from .scoring import Score
from .stepping import (
    after_luck,
    after_move,
    after_roll,
    events_between,
    first_waiting,
    identify_decision,
    listed,
    moves_of,
    opening,
    score_of,
    winners_of,
)
from .storage import saves
from .storage.positions import read_position
from .storage.views import view_of
from .view_types import View


class Game:
    """One game of a ruleset. Players count from 0, and player 0 starts.

    The game rolls for itself, from `seed` or else from a fresh one. With `manual_dice` it waits for `roll` instead.
    """

    __slots__ = ("__weakref__", "_luck", "_ruleset", "_state")
    _ruleset: Ruleset
    _state: State
    _luck: Luck | None

    def __init__(
        self, ruleset: Source, players: int = 1, *, seed: int | None = None, manual_dice: bool = False
    ) -> None:
        self._ruleset = ruleset if isinstance(ruleset, Ruleset) else load_ruleset(ruleset)
        program = program_of(self._ruleset)
        is_opened = type(players) is int and players in program.openings
        _start(
            self, opening(program, players if is_opened else checked_players(self._ruleset, players)), seed, manual_dice
        )

    @classmethod
    def from_position(
        cls,
        ruleset: Source,
        position: Mapping[str, Any],
        players: int | None = None,
        *,
        seed: int | None = None,
        manual_dice: bool = False,
    ) -> "Game":
        """Start from a `view()`, or from a hand-written part of one. Raises `SetupError` if it does not fit."""
        game = cls.__new__(cls)
        game._ruleset = load_ruleset(ruleset)
        count = None if players is None else checked_players(game._ruleset, players)
        _start(game, read_position(game._ruleset, position, count), seed, manual_dice)
        return game

    @classmethod
    def from_json(cls, text: str | bytes) -> "Game":
        """Open a save, checking each of its steps. Raises `SaveError`."""
        save = saves.read(text)
        game = cls.__new__(cls)
        game._ruleset = save.ruleset
        _start(game, save.state, save.seed, save.manual_dice)
        return game

    @property
    def ruleset(self) -> Ruleset:
        """The rules that it is played by."""
        return self._ruleset

    @property
    def players(self) -> int:
        """How many play."""
        return self._state.players

    @property
    def manual_dice(self) -> bool:
        """Whether it waits for `roll`."""
        return self._luck is None

    @property
    def is_over(self) -> bool:
        """Whether the last turn has ended."""
        return self._state.is_over

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The players who owe a decision now. They may answer in any order."""
        return tuple(bits_of(self._state.waiting))

    @property
    def dice_to_roll(self) -> tuple[str, ...]:
        """With `manual_dice`, the dice to roll now. Otherwise empty."""
        return tuple(self.faces_to_roll)

    @property
    def faces_to_roll(self) -> dict[str, tuple[int, ...]]:
        """For each of the `dice_to_roll`, the number on each of its faces. All faces are equally likely."""
        return {die_name(self._state.program, die): faces for die, faces in dice_due(self._state).items()}

    @property
    def winners(self) -> tuple[int, ...]:
        """The players who won, after tie-breaks. Empty before the end."""
        return winners_of(borrow(self._state)) if self.is_over else ()

    @property
    def history(self) -> tuple[Step, ...]:
        """Every roll and move so far."""
        return tuple(past.steps(self._state))

    def legal_moves(self, player: int | None = None) -> tuple[Move, ...]:
        """The distinct moves that a player can make now, in a stable order. None means `waiting_for[0]`."""
        return moves_of(self._state, _seat(self._state, player))

    def play(self, move: Move | str, player: int | None = None, *, expect: int | str | None = None) -> Sequence[Event]:
        """Make a move, and return the events that it caused. Raises `IllegalMove`, and then changes nothing.

        `expect` is the `decision_id` that the move was meant for, as a number or as text.
        """
        return _play(self, move, _seat(self._state, player), expect)

    def roll(self, faces: Mapping[str, int] | Iterable[tuple[str, int]]) -> Sequence[Event]:
        """Supply exactly the `dice_to_roll`. Among equal faces, the die listed first counts as lower."""
        return _move_on(self, after_roll(self._state, checked_roll(self._state, faces)))

    def decision_id(self, player: int) -> int:
        """A number that stands for the decision a player now faces, and is the same in a copy or a save."""
        m = borrow(self._state)
        number = identify_decision(m, checked_player(self._state, player))
        release(m)
        return number

    def score(self, player: int) -> Score:
        """A player's points so far."""
        m = borrow(self._state)
        score = score_of(m, checked_player(self._state, player))
        release(m)
        return score

    def view(self) -> View:
        """The position as JSON-ready data. It never holds the seed."""
        return view_of(self._state)

    def undo(self, player: int | None = None) -> None:
        """Take back the last `play` or `roll`, or else one player's last move while the dice still lie as they did."""
        if player is not None:
            self._state = past.without_move_of(self._state, checked_player(self._state, player))
        elif self._luck is None:
            self._state = past.without_last_step(self._state)
        else:
            self._state, self._luck = past.without_last_move(self._state, self._luck)

    def can_undo(self, player: int | None = None) -> bool:
        """Whether `undo` would be accepted now."""
        try:
            self.copy().undo(player)
        except IllegalMove as error:
            if error.code != "cannot_undo":
                raise
            return False
        return True

    def copy(self, *, seed: int | None = None, manual_dice: bool = False) -> "Game":
        """An independent game. With a `seed` its future dice are new ones; with `manual_dice` it stops at each roll."""
        return _copy(self, seed, manual_dice)

    def to_json(self, include_seed: bool = True) -> str:
        """A save that holds the ruleset and every step. Without the seed, future dice stay secret and will differ."""
        seed = self._luck.seed if self._luck is not None and include_seed else None
        return saves.write(saves.Save(self._ruleset, self._state, seed, self.manual_dice))

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_json, (self.to_json(),), (None, {"_luck": self._luck})

    def __repr__(self) -> str:
        when = "over" if self.is_over else f"round {past.round_of(self._state)}"
        return f"<Game of {self._ruleset.name} for {self.players}, {when}>"

    def _repr_svg_(self) -> str:
        from ..render.notebook import game_picture

        return game_picture(self)


def _start(game: Game, state: State, seed: object, manual_dice: object) -> None:
    game._luck = None if manual_dice else Luck(checked_seed(seed))
    game._state = after_luck(state, game._luck)


def _copy(game: Game, seed: object, manual_dice: object) -> Game:
    copy: Game = Game.__new__(Game) if type(game) is Game else Game.__new__(type(game))
    copy._ruleset, copy._state, copy._luck = game._ruleset, game._state, None if manual_dice else game._luck
    if seed is not None and not manual_dice:
        _start(copy, game._state, seed, False)
    return copy


def _seat(state: State, player: object) -> int:
    return first_waiting(state) if player is None else checked_player(state, player)


def _play(game: Game, move: Move | str, seat: int, expect: object) -> Sequence[Event]:
    if expect is not None and expect not in (current := game.decision_id(seat), str(current)):
        raise IllegalMove("stale", f"player {seat}'s decision has changed since this move was chosen", move=str(move))
    option = listed(game._state, seat, move)
    if option is None:
        option = option_for(game._state, seat, move if isinstance(move, Move) else Move.parse(move))
    return _move_on(game, after_move(game._state, seat, option, game._luck))


def _move_on(game: Game, state: State) -> Sequence[Event]:
    events: Sequence[Event] = events_between(game._state, state)
    game._state = state
    return events


def checked_players(ruleset: Ruleset, players: object) -> int:
    """A number of players that a ruleset allows. Raises `SetupError`."""
    most = len(program_of(ruleset).rounds)
    count = whole(players)
    if count is None or not 1 <= count <= most:
        raise SetupError(
            f"{ruleset.name} is for {f'1 to {most} players' if most > 1 else '1 player'}, not {quoted(players)}"
        )
    return count


def state_of(game: Game) -> State:
    """What lies behind a game, for the library's own parts. It does not hold the seed."""
    return game._state


def game_at(ruleset: Ruleset, state: State, luck: Luck | None) -> Game:
    """A game that stands at a state of a ruleset's program."""
    game: Game = Game.__new__(Game)
    game._ruleset, game._state, game._luck = ruleset, state, luck
    return game
