"""A score pad: one player's sheet at a real table."""

from collections.abc import Mapping, Sequence
from hashlib import blake2b
from typing import Any

from ..engine.diceless import Deed, changed, counts_rounds, diceless_of, pad_moves, refuse
from ..engine.door import State, checked_player, pads, program_of
from ..engine.events import Event, Step
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.view_types import View
from ..errors import IllegalMove, SaveError, SetupError
from ..language.layout_index import index_of
from ..language.loading import Source, load_ruleset


class _Page:
    """The sheet after a move. It never changes, so copies of a pad share it."""

    __slots__ = ("before", "deeds", "move", "state")

    def __init__(self, state: State, before: "_Page | None" = None, move: Move | None = None) -> None:
        self.state, self.before, self.move = state, before, move
        self.deeds: dict[Move, Deed] | None = None


class Pad(Game):
    """One sheet with no dice and no other players. It is played like a solo `Game`, with moves of its own.

    `mark [as N] in AREA CELL [for OPTION]` makes any entry that the rules allow with some dice, where N is the number
    that stands on the sheet. Bonuses are entered as in a game. The rest are `spend ACTION [as N]`, `take NAME`,
    `lose NAME`, `next round` and `finish`.
    """

    __slots__ = ("_page",)
    _page: _Page

    def __init__(self, ruleset: Source) -> None:
        self._ruleset, self._luck = load_ruleset(ruleset), None
        diceless = diceless_of(program_of(self._ruleset))
        self._turn_to(_Page(changed(diceless.blank(), diceless.round_bonus)[0]))

    @classmethod
    def from_json(cls, text: str | bytes) -> "Pad":
        """Open a pad's file, checking each of its moves. Raises `SaveError`."""
        ruleset, moves = pads.read(text)
        pad = cls(ruleset)
        for count, move in enumerate(moves, 1):
            try:
                pad.play(move)
            except IllegalMove as error:
                raise SaveError(f"this pad cannot be opened: move {count}: {error}") from None
        return pad

    @classmethod
    def from_position(cls, ruleset: Source, position: Mapping[str, Any], *_: Any, **__: Any) -> "Pad":
        """Raises `SetupError`: a pad starts blank."""
        raise SetupError("a pad starts from a blank sheet")

    @property
    def manual_dice(self) -> bool:
        """False: it waits for no roll."""
        return False

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """Its one player, until `finish`."""
        return () if self.is_over else (0,)

    @property
    def history(self) -> tuple[Step, ...]:
        """Every move so far."""
        steps, page = [], self._page
        while page.before:
            steps.append(Step(player=0, move=page.move))
            page = page.before
        return tuple(reversed(steps))

    def legal_moves(self, player: int | None = None) -> tuple[Move, ...]:
        """All that can go on the sheet now, in a stable order."""
        checked_player(self._state, player or 0)
        if self._page.deeds is None:
            self._page.deeds = pad_moves(self._state)
        return tuple(self._page.deeds)

    def play(self, move: Move | str, player: int | None = None, *, expect: int | str | None = None) -> Sequence[Event]:
        """Make a move, and return the events that it caused. Raises `IllegalMove`, and then changes nothing."""
        checked_player(self._state, player or 0)
        if expect is not None and str(expect) != str(self.decision_id(0)):
            raise IllegalMove("stale", "the sheet has changed since this move was chosen", move=str(move))
        move = move if isinstance(move, Move) else Move.parse(move)
        deed = (self._page.deeds or pad_moves(self._state, move.area or "")).get(move)
        if deed is None:
            raise refuse(self._state, move)
        state, events = changed(self._state, deed)
        self._turn_to(_Page(state, self._page, move))
        return events

    def roll(self, faces: object) -> Sequence[Event]:
        """Raises `IllegalMove`: a pad has no dice."""
        raise IllegalMove("no_roll_due", "a pad has no dice")

    def decision_id(self, player: int) -> int:
        """A number that stands for the moves so far."""
        checked_player(self._state, player)
        moves = "\n".join(str(step.move) for step in self.history)
        return int.from_bytes(blake2b(moves.encode(), digest_size=6).digest())

    def view(self) -> View:
        """The sheet as JSON-ready data, in the phase `pad` or `over`. `rounds` is None where they do not matter."""
        view, program = super().view(), self._state.program
        sheet = view["sheets"][0]
        view["rounds"] = max(program.rounds) if program.has_fixed_rounds and counts_rounds(program) else None
        if not self.is_over:
            view["phase"], view["waiting_for"], sheet["decision"] = "pad", [0], sheet["decision"] or "pick"
        for name, action in index_of(self._ruleset).actions.items():
            if action["per"]:
                sheet["actions"][name]["won"] = 0
        return view

    def undo(self, player: int | None = None) -> None:
        """Take back the last move."""
        checked_player(self._state, player or 0)
        if self._page.before is None:
            raise IllegalMove("cannot_undo", "there is nothing to take back")
        self._turn_to(self._page.before)

    def copy(self, *, seed: int | None = None, manual_dice: bool = False) -> "Pad":
        """An independent pad."""
        pad = Pad.__new__(type(self))
        pad._ruleset, pad._luck = self._ruleset, None
        pad._turn_to(self._page)
        return pad

    def to_json(self, include_seed: bool = True) -> str:
        """A file that holds the ruleset and every move."""
        return pads.write(self._ruleset, [str(step.move) for step in self.history])

    def __repr__(self) -> str:
        return f"<Pad of {self._ruleset.name}>"

    def _turn_to(self, page: _Page) -> None:
        self._page, self._state = page, page.state
