"""A pad's sheet after each of its moves."""

from collections.abc import Sequence

from ...errors import IllegalMove
from ..events import Event
from ..machine.state import Machine, Pending, State
from ..moves import Move, action_move
from .by_die import ENTER
from .entries import Change, Wanted
from .moves import PadRules
from .refusals import refusal_of

FINISH = action_move("finish", (), None)

POSTPONE = action_move("postpone", (), None)
"""Sets the waiting bonuses aside. It is never listed, since only a correction plays it.

A correction plays the later marks again. If the corrected mark now wins a bonus, that would stand in their way.
"""

RESUME = action_move("resume", (), None)
"""Lets the bonuses that were set aside wait again."""


class Page:
    """The sheet after a move. It never changes, so copies of a pad share it."""

    __slots__ = ("_listed", "before", "change", "events", "move", "postponed", "rules", "state")

    def __init__(self, rules: PadRules, state: State) -> None:
        self.rules = rules
        self.state = state
        self.before: Page | None = None
        self.move: Move | None = None
        self.change: Change | None = None
        self.events: tuple[Event, ...] = ()
        self.postponed: tuple[Pending, ...] = ()
        self._listed: dict[bool, tuple[Move, ...]] = {}

    @property
    def entry(self) -> Event | None:
        """The event of the mark that its move made, if any."""
        return next((event for event in self.events if event.kind == "marked"), None)

    def legal_moves(self, *, by_die: bool) -> tuple[Move, ...]:
        if by_die not in self._listed:
            moves = self.rules.moves_by_die(self.state) if by_die else self.rules.moves(self.state)
            self._listed[by_die] = tuple(RESUME if move is FINISH and self.postponed else move for move in moves)
        return self._listed[by_die]

    def after(self, move: Move) -> "Page":
        """The page after a move. An `enter` is kept as the `mark` that it stands for. Raises `IllegalMove`."""
        page = self.after_if_legal(move)
        if page is not None:
            return page
        if move is FINISH and self.postponed and not self.state.pending:
            raise IllegalMove("pending_first", "a bonus was left for later; 'resume' brings it back", move=str(move))
        raise refusal_of(self.rules, self.state, move)

    def after_if_legal(self, move: Move) -> "Page | None":
        if move is POSTPONE and self.state.pending:
            return self._next_page(move, _set_aside, self.postponed + self.state.pending)
        if move is RESUME and self.postponed:
            return self._next_page(move, self._bring_back, ())
        if move is FINISH and self.postponed:
            return None
        if move.source == ENTER and move.area and not self.state.pending:
            mark_moves = self.rules.moves_by_die(self.state, Wanted.like(move))
            move = mark_moves.get(move, move)
        changes = self.rules.moves(self.state, Wanted.like(move))
        change = changes.get(move)
        return None if change is None else self._next_page(move, change, self.postponed)

    def after_all(self, moves: Sequence[str]) -> "Page":
        """The page after some moves in their notation. Raises `IllegalMove`, which says which one is refused."""
        page = self
        for count, notation in enumerate(moves, 1):
            try:
                page = page.after(Move.parse(notation))
            except IllegalMove as error:
                raise IllegalMove(error.code, f"move {count}: {error}", error.rule, error.move) from None
        return page

    def so_far(self) -> list["Page"]:
        """The blank page, and the page after each move up to this one."""
        pages = [self]
        while before := pages[-1].before:
            pages.append(before)
        return pages[::-1]

    def moves_so_far(self) -> list[Move]:
        return [page.move for page in self.so_far() if page.move]

    def _next_page(self, move: Move, change: Change, postponed: tuple[Pending, ...]) -> "Page":
        state, events = self.rules.after(self.state, change)
        page = Page(self.rules, state)
        page.before = self
        page.move = move
        page.change = change
        page.events = events
        page.postponed = postponed
        return page

    def _bring_back(self, machine: Machine) -> None:
        machine.pending = self.postponed + machine.pending


def _set_aside(machine: Machine) -> None:
    machine.pending = ()
