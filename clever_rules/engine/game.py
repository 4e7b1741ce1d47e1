# cython: binding=True
"""A game in progress: the public face of the engine."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from ..errors import IllegalMove, SetupError
from ..language.loading import Source, load_ruleset
from ..language.model import Shown
from ..language.ruleset import Ruleset
from . import history as past  # `Game.history` has the module's own name
from .chances import outcomes_of
from .compiler.compile import program_of
from .events import Event, Step
from .fields import quoted, whole
from .guards import guard_methods
from .luck import Luck, checked_seed
from .machine.state import State, borrow_machine, release_machine
from .moves import Move
from .names import bits_of, faces_due
from .refusals.given import checked_player, checked_roll, option_for
from .scoring import Score
from .stepping import (
    after_luck,
    after_move,
    after_roll,
    events_between,
    first_waiting,
    identify_decision,
    key_of,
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
        loaded = ruleset if isinstance(ruleset, Ruleset) else load_ruleset(ruleset)
        program = program_of(loaded)
        was_checked_before = type(players) is int and players in program.openings
        if not was_checked_before:
            players = checked_players(loaded, players)
        _start(self, loaded, opening(program, players), seed, manual_dice)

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
        loaded = load_ruleset(ruleset)
        count = None if players is None else checked_players(loaded, players)
        game = cls.__new__(cls)
        _start(game, loaded, read_position(loaded, position, count), seed, manual_dice)
        return game

    @classmethod
    def from_json(cls, text: str | bytes) -> "Game":
        """Open a save, checking each of its steps. Raises `SaveError`."""
        save = saves.read(text)
        game = cls.__new__(cls)
        _start(game, save.ruleset, save.state, save.seed, save.manual_dice)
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
    def faces_to_roll(self) -> dict[str, tuple[Shown, ...]]:
        """For each of the `dice_to_roll`, the number or name on each of its faces. All faces are equally likely."""
        return faces_due(self._state)

    @property
    def winners(self) -> tuple[int, ...]:
        """The players who won, after tie-breaks. Empty before the end."""
        return winners_of(borrow_machine(self._state)) if self.is_over else ()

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

    def roll(self, faces: Mapping[str, Shown] | Iterable[tuple[str, Shown]]) -> Sequence[Event]:
        """Supply exactly the `dice_to_roll`. Among equal faces, the die listed first counts as lower."""
        return _move_on(self, after_roll(self._state, checked_roll(self._state, faces)))

    def chance_outcomes(self) -> Iterator[tuple[dict[str, Any], float]]:
        """With `manual_dice`, each roll that can come now, as `roll` takes it, with its probability. Otherwise none.

        They are made one by one. Rolls that differ only by alike dice are one. Where dice are dealt out, the same
        faces come once for each order that deals them differently.
        """
        return outcomes_of(self._state, self.faces_to_roll)

    def key(self) -> Hashable:
        """A value that games of one ruleset share exactly when their `view()` is the same, whatever led there.

        It is for sets and dictionaries. Its form may change with a release.
        """
        return key_of(self._state)

    def decision_id(self, player: int) -> int:
        """A number that stands for the decision a player now faces, and is the same in a copy or a save."""
        machine = borrow_machine(self._state)
        number = identify_decision(machine, checked_player(self._state, player))
        release_machine(machine)
        return number

    def score(self, player: int) -> Score:
        """A player's points so far."""
        machine = borrow_machine(self._state)
        score = score_of(machine, checked_player(self._state, player))
        release_machine(machine)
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
        slots = {"_luck": self._luck}  # a save lacks the rolls that were undone
        return type(self).from_json, (self.to_json(),), (None, slots)

    def __repr__(self) -> str:
        when = "over" if self.is_over else f"round {past.round_of(self._state)}"
        return f"<Game of {self._ruleset.name} for {self.players}, {when}>"

    def _repr_svg_(self) -> str:
        from ..render.notebook import game_picture

        return game_picture(self)


guard_methods(Game, "_state")


# Compiled, the methods of `Game` take any value, and so are slower than these functions, whose arguments have C types.


def _start(game: Game, ruleset: Ruleset, state: State, seed: object, manual_dice: object) -> None:
    """Put a game at a state, and let it roll what is due there. If that raises, the game stays as it was."""
    luck = None if manual_dice else Luck(checked_seed(seed))
    game._state = after_luck(state, luck)
    game._ruleset = ruleset
    game._luck = luck


def _copy(game: Game, seed: object, manual_dice: object) -> Game:
    # Compiled, `__new__` is much faster where the class is named.
    copy: Game = Game.__new__(Game) if type(game) is Game else Game.__new__(type(game))
    copy._ruleset = game._ruleset
    copy._state = game._state
    copy._luck = None if manual_dice else game._luck
    if seed is not None and not manual_dice:
        _start(copy, game._ruleset, game._state, seed, manual_dice)
    return copy


def _seat(state: State, player: object) -> int:
    """The seat of a given player, or for None the first that owes a decision."""
    return first_waiting(state) if player is None else checked_player(state, player)


def _play(game: Game, move: Move | str, seat: int, expect: object) -> Sequence[Event]:
    if expect is not None:
        _check_decision(game, move, seat, expect)
    legal_move = listed(game._state, seat, move)
    if legal_move is None:
        parsed = move if isinstance(move, Move) else Move.parse(move)
        legal_move = option_for(game._state, seat, parsed)
    return _move_on(game, after_move(game._state, seat, legal_move, game._luck))


def _check_decision(game: Game, move: Move | str, seat: int, expect: object) -> None:
    """See that a seat still faces the decision that a move was chosen for."""
    current = game.decision_id(seat)
    if expect not in (current, str(current)):
        raise IllegalMove("stale", f"player {seat}'s decision has changed since this move was chosen", move=str(move))


def _move_on(game: Game, state: State) -> Sequence[Event]:
    """Take a game to a later state, and return the events on the way."""
    events: Sequence[Event] = events_between(game._state, state)
    game._state = state
    return events


def checked_players(ruleset: Ruleset, players: object) -> int:
    """A number of players that a ruleset allows. Raises `SetupError`."""
    most = len(program_of(ruleset).rounds)
    count = whole(players)
    if count is None or not 1 <= count <= most:
        allowed = f"1 to {most} players" if most > 1 else "1 player"
        raise SetupError(f"{ruleset.name} is for {allowed}, not {quoted(players)}")
    return count


def state_of(game: Game) -> State:
    """What lies behind a game, for the library's own parts. It does not hold the seed."""
    return game._state


def luck_of(game: Game) -> Luck | None:
    """What rolls a game's dice, for the library's own parts. None with manual dice."""
    return game._luck


def game_at(ruleset: Ruleset, state: State, luck: Luck | None) -> Game:
    """A game that stands at a state of a ruleset's program."""
    game: Game = Game.__new__(Game)
    game._ruleset = ruleset
    game._state = state
    game._luck = luck
    return game
