"""A game in progress: the public face of the engine."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from typing import Any

from ..errors import IllegalMove, SetupError
from ..language.loading import Source, load_ruleset
from ..language.ruleset import Ruleset
from . import history, refusals, saves
from .events import Event, Step
from .fields import quoted, whole
from .flow import after_move, land_roll, opening
from .history import events_of
from .luck import Luck, checked_seed
from .moves import Move
from .positions import read_position
from .scoring import Score
from .state import OPTIONS, State
from .tables import Tables, tables_of
from .views import view


class Game:
    """One game of a ruleset. Players count from 0, and player 0 starts.

    The game rolls for itself, from `seed` or else from a fresh one. With `manual_dice` it waits for `roll` instead.
    """

    __slots__ = ("__weakref__", "_luck", "_ruleset", "_state", "_tables")
    _ruleset: Ruleset
    _tables: Tables
    _state: State
    _luck: Luck | None

    def __init__(
        self, ruleset: Source, players: int = 1, *, seed: int | None = None, manual_dice: bool = False
    ) -> None:
        self._ruleset = load_ruleset(ruleset)
        self._tables = tables = tables_of(self._ruleset)
        self._start(opening(tables, checked_players(self._ruleset, players)), seed, manual_dice)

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
        game = object.__new__(cls)
        game._ruleset = load_ruleset(ruleset)
        game._tables = tables_of(game._ruleset)
        count = None if players is None else checked_players(game._ruleset, players)
        game._start(read_position(game._tables, position, count), seed, manual_dice)
        return game

    @classmethod
    def from_json(cls, text: str | bytes) -> "Game":
        """Open a save, checking each of its steps. Raises `SaveError`."""
        save = saves.read(text)
        game = object.__new__(cls)
        game._ruleset, game._tables = save.ruleset, tables_of(save.ruleset)
        game._start(save.state, save.seed, save.manual_dice)
        return game

    def _start(self, state: State, seed: int | None, manual_dice: bool) -> None:
        self._luck = None if manual_dice else Luck(checked_seed(seed), self._tables.faces)
        if state.due and self._luck:
            state = state.successor(0, None)
            land_roll(self._tables, state, *self._luck.roll(state))
        self._state = state

    @property
    def ruleset(self) -> Ruleset:
        """The rules that it is played by."""
        return self._ruleset

    @property
    def players(self) -> int:
        """How many play."""
        return len(self._state.seats)

    @property
    def manual_dice(self) -> bool:
        """Whether it waits for `roll`."""
        return self._luck is None

    @property
    def is_over(self) -> bool:
        """Whether the last turn has ended."""
        return self._state.phase == "over"

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The players who owe a decision now. They may answer in any order."""
        return self._state.waiting

    @property
    def dice_to_roll(self) -> tuple[str, ...]:
        """With `manual_dice`, the dice to roll now. Otherwise empty."""
        return tuple([self._tables.dice[die] for die in self._state.due])

    @property
    def winners(self) -> tuple[int, ...]:
        """The players who won, after tie-breaks. Empty before the end."""
        ranks = [self._tables.scoring.rank(seat[0]) for seat in self._state.seats] if self.is_over else []
        return tuple(player for player, rank in enumerate(ranks) if rank == max(ranks))

    @property
    def history(self) -> tuple[Step, ...]:
        """Every roll and move so far."""
        return tuple(history.steps(self._tables, self._state))

    def legal_moves(self, player: int | None = None) -> tuple[Move, ...]:
        """The distinct moves that a player can make now, in a stable order. None means `waiting_for[0]`."""
        state = self._state
        if player is None:
            return tuple(state.seats[state.waiting[0]][OPTIONS][::2]) if state.waiting else ()
        return tuple(state.seats[refusals.checked_player(state, player)][OPTIONS][::2])

    def play(self, move: Move | str, player: int | None = None, *, expect: int | str | None = None) -> Sequence[Event]:
        """Make a move, and return the events that it caused. Raises `IllegalMove`, and then changes nothing.

        `expect` is the `decision_id` that the move was meant for, as a number or as text.
        """
        tables, state = self._tables, self._state
        if player is None:
            player = state.waiting[0] if state.waiting else 0
        else:
            player = refusals.checked_player(state, player)
        if expect is not None and expect not in (current := self.decision_id(player), str(current)):
            raise IllegalMove(
                "stale", f"player {player}'s decision has changed since this move was chosen", move=str(move)
            )
        if not isinstance(move, Move):
            move = Move.parse(move)
        options = state.seats[player][OPTIONS]
        try:
            choice = options[options.index(move) + 1]
        except ValueError:
            raise refusals.refusal(tables, state, player, move) from None
        state = after_move(tables, state, player, choice)
        if state.due and self._luck:
            order, faces = self._luck.roll(state)
            land_roll(tables, state, order, faces)
        self._state = state
        return events_of(tables, state)

    def roll(self, faces: Mapping[str, int] | Iterable[tuple[str, int]]) -> Sequence[Event]:
        """Supply exactly the `dice_to_roll`. Among equal faces, the die listed first counts as lower."""
        order, shown = refusals.checked_roll(self._tables, self._state, faces)
        state = self._state.successor(0, None)
        land_roll(self._tables, state, order, shown)
        self._state = state
        return events_of(self._tables, state)

    def decision_id(self, player: int) -> int:
        """A number that stands for the decision a player now faces, and is the same in a copy or a save."""
        state = self._state
        player = refusals.checked_player(state, player)
        sheet, pending, task, used, options = state.seats[player]
        own = [player, hex(sheet), [(gift.name, gift.number) for gift in pending], task, used]
        table = [state.round, state.active, state.phase, state.roll, state.rerolls, *state.faces, *state.places]
        return int.from_bytes(blake2b(repr(own + table if options else own).encode(), digest_size=6).digest())

    def score(self, player: int) -> Score:
        """A player's points so far."""
        state = self._state
        return self._tables.scoring.score(state.seats[refusals.checked_player(state, player)][0], len(state.seats) == 1)

    def view(self) -> dict[str, Any]:
        """The position as JSON-ready data. It never holds the seed."""
        return view(self._tables, self._state)

    def undo(self, player: int | None = None) -> None:
        """Take back the last `play` or `roll`, or else one player's last move while the dice still lie as they did."""
        if player is not None:
            player = refusals.checked_player(self._state, player)
            self._state = history.without_move_of(self._tables, self._state, player)
        elif self._luck is None:
            self._state = history.without_last_step(self._tables, self._state)
        else:
            self._state, rolls = history.without_last_move(self._state)
            for rolled in rolls:
                self._luck = self._luck.keeping(rolled)

    def copy(self, *, seed: int | None = None, manual_dice: bool = False) -> "Game":
        """An independent game. With a `seed` its future dice are new ones; with `manual_dice` it stops at each roll."""
        game = object.__new__(type(self))
        game._ruleset, game._tables, game._state = self._ruleset, self._tables, self._state
        if manual_dice:
            game._luck = None
        elif seed is None:
            game._luck = self._luck
        else:
            game._start(self._state, seed, False)
        return game

    def to_json(self, include_seed: bool = True) -> str:
        """A save that holds the ruleset and every step. Without the seed, future dice stay secret and will differ."""
        seed = self._luck.seed if self._luck and include_seed else None
        return saves.write(saves.Save(self._ruleset, self._state, seed, self.manual_dice))

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_json, (self.to_json(),), (None, {"_luck": self._luck})

    def __repr__(self) -> str:
        when = "over" if self.is_over else f"round {self._state.round}"
        return f"<Game of {self._ruleset.name} for {self.players}, {when}>"

    def _repr_svg_(self) -> str:
        from ..render.notebook import game_picture

        return game_picture(self)


def checked_players(ruleset: Ruleset, players: object) -> int:
    """A number of players that a ruleset allows. Raises `SetupError`."""
    most = len(tables_of(ruleset).rounds)
    count = whole(players)
    if count is None or not 1 <= count <= most:
        raise SetupError(
            f"{ruleset.name} is for {f'1 to {most} players' if most > 1 else '1 player'}, not {quoted(players)}"
        )
    return count


def lowered(game: Game) -> tuple[Tables, State]:
    """What lies behind a game, for the library's own bots and environments. Neither holds the seed."""
    return game._tables, game._state


def play_listed(game: Game, player: int, index: int) -> State:
    """Make a player's legal move by its place in the list, for an environment, whose mask has checked it already."""
    tables, state = game._tables, game._state
    state = after_move(tables, state, player, state.seats[player][OPTIONS][2 * index + 1])
    if state.due and game._luck:
        order, faces = game._luck.roll(state)
        land_roll(tables, state, order, faces)
    game._state = state
    return state
