"""Changes or removes one move of a pad, and makes the later ones again as far as the rules allow.

A later move stays as it is if it can. An entry on a track without gaps moves up or on, with the number that was rolled.
One that has no place yet, such as a bonus that is no longer won, is tried again after each further move. A bonus that
has no entry among the later moves waits at the end.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..events import Event
from ..moves import Move
from ..stepping import score_of
from .by_die import ENTER
from .entries import Wanted, open_spots
from .moves import machine_with
from .outcomes import MARK, Marking
from .pages import FINISH, POSTPONE, RESUME, Page


class Corrected(NamedTuple):
    """The last page after a correction.

    `new_pages` maps each old page after the corrected one to its new page, or to None if its move was dropped.
    """

    page: Page
    new_pages: dict[Page, Page | None]


def corrected(last: Page, wrong: Page, replacement: Move | None) -> Corrected:
    """Take out the move that led to the `wrong` page, and perhaps put in another. Raises `IllegalMove` for that one."""
    assert wrong.before is not None
    pages = last.so_far()
    start = wrong.before if replacement is None else wrong.before.after(replacement)
    replay = _Replay(start, gifts_won(wrong.events), gifts_won(start.events) if replacement else Counter())
    for page in pages[pages.index(wrong) + 1 :]:
        if page.move not in (POSTPONE, RESUME):
            replay.make_again(page)
    return Corrected(_resumed(replay.page), replay.new_pages)


def gifts_won(events: Iterable[Event]) -> Counter[str]:
    won: Counter[str] = Counter()
    for event in events:
        if event.kind == "won" and event.name:
            won[event.name] += event.number or 1
    return won


class _Replay:
    """Builds the corrected pad. Its `page` is the last so far."""

    def __init__(self, page: Page, won_before: Counter[str], won_now: Counter[str]) -> None:
        self.page = page
        self.new_pages: dict[Page, Page | None] = {}
        self._won_before = won_before
        self._won_now = won_now
        self._without_place: list[Page] = []

    def make_again(self, old: Page) -> None:
        self._won_before += gifts_won(old.events)
        self.new_pages[old] = None
        if self._place(old, may_move=True):
            self._place_those_that_fit_now()
        elif old.move is not FINISH:
            self._without_place.append(old)

    def _place_those_that_fit_now(self) -> None:
        """A mark that had no place when it was made can only come back to its own cell."""
        while True:
            for old in self._without_place:
                if self._place(old, may_move=_is_of_a_bonus(old)):
                    self._without_place.remove(old)
                    break
            else:
                return

    def _place(self, old: Page, *, may_move: bool) -> bool:
        assert old.move is not None
        ready = _ready_for(self.page, old)
        new = ready.after_if_legal(old.move) or self._most_alike(ready, old, may_move=may_move)
        if new is None:
            return False
        self.page = self.new_pages[old] = new
        self._won_now += gifts_won(new.events)
        return True

    def _most_alike(self, page: Page, old: Page, *, may_move: bool) -> Page | None:
        """The page after the entry that is most like an old one. Where a prize is in doubt, it takes no new one."""
        if not isinstance(old.change, Marking):
            return None
        old_way = old.change.outcome.way
        missing = self._won_before - self._won_now

        def likeness(new: Page) -> tuple[bool, int, int, int]:
            assert isinstance(new.change, Marking)
            won = gifts_won(new.events)
            total = score_of(machine_with(new.state), 0).total
            return new.change.outcome.way is old_way, -(won - missing).total(), (won & missing).total(), -total

        for cell in _cells_for(page, old.change, may_move=may_move):
            if moves := _with_the_same_number(page, old, cell):
                return max(map(page.after, moves), key=likeness)
        return None


def _is_of_a_bonus(page: Page) -> bool:
    """Whether the move that led to a page entered or skipped a bonus."""
    return page.before is not None and bool(page.before.state.pending)


def _resumed(page: Page) -> Page:
    return page.after(RESUME) if page.postponed else page


def _ready_for(page: Page, old: Page) -> Page:
    """The page with its bonuses set aside or brought back, whichever an old move needs."""
    assert old.move is not None
    if old.move is FINISH:
        return _resumed(page)
    if not _is_of_a_bonus(old):
        return page.after(POSTPONE) if page.state.pending else page
    sources = page.rules.program.sources
    is_waiting = any(sources[item.source].name == old.move.source for item in page.state.pending)
    return page if is_waiting else _resumed(page)


def _cells_for(page: Page, marking: Marking, *, may_move: bool) -> Iterator[str]:
    """An entry's own cell, and then the next one of its track, if that has no gaps."""
    way, spot = marking.outcome.way, marking.outcome.spot
    yield spot.label
    if may_move and way.track and not way.skipping:
        area = page.rules.program.areas[way.area]
        spots = open_spots(machine_with(page.state), area, None)
        yield from dict.fromkeys(other.label for its_way, other in spots if its_way.track == way.track)


def _with_the_same_number(page: Page, old: Page, cell: str) -> list[Move]:
    """The entries in a cell that come from the same source as an old one, and from the same rolled number."""
    move = old.move
    assert move is not None and old.before is not None
    if move.source != MARK or _is_of_a_bonus(old):
        moves = page.rules.moves(page.state, Wanted(move.area, cell, move.source))
        return [new for new in moves if (new.source, new.cell, new.number) == (move.source, cell, move.number)]
    then = page.rules.moves_by_die(old.before.state, Wanted(move.area, move.cell, ENTER))
    rolled = {entering.number for entering, mark in then.items() if mark is move}
    now = page.rules.moves_by_die(page.state, Wanted(move.area, cell, ENTER))
    return [mark for entering, mark in now.items() if entering.cell == cell and entering.number in rolled]
