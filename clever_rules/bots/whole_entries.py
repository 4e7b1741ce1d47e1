# cython: language_level=3
"""Follows an entry that takes several moves to each of its ends. Half an entry tells a bot nothing."""

from dataclasses import dataclass

from ..engine.door import LegalMove, Machine, OpenEntry, State, freeze, load_state, play_move, select_seat, total

_MOST_POSITIONS = 3000  # of one walk; beyond these, each entry is finished in just one way


@dataclass(slots=True, eq=False)
class Finish:
    """The move that makes an entry whole, and the states around it."""

    before: State
    move: LegalMove
    after: State


class EntryWalk:
    """Remembers where a seat's moves have led, so that the same cells in another order are not followed again."""

    seat: int
    positions: int  # that it has reached
    known: dict[object, list[Finish]]  # by the set of a state and the moves made since

    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.positions = 0
        self.known = {}


def has_open_entry(machine: Machine, seat: int) -> bool:
    for pending in machine.pending:  # noqa: SIM110 (a compiled module has no generators)
        if pending.seat == seat and isinstance(pending, OpenEntry):
            return True
    return False


def ways_to_finish(walk: EntryWalk, machine: Machine, state: State, move: LegalMove) -> list[Finish]:
    """The machine holds an open entry, to which a move in some state has led. It is left in any position."""
    return _finishes_from(walk, machine, frozenset([state, move]))


def _finishes_from(walk: EntryWalk, machine: Machine, made: frozenset[object]) -> list[Finish]:
    state = freeze(machine, None)
    found: list[Finish] = []
    seen: set[Finish] = set()
    for move in state.legal_moves[walk.seat]:
        for finish in _finishes_after(walk, machine, state, move, made | {move}):
            if finish not in seen:
                seen.add(finish)
                found.append(finish)
        if walk.positions >= _MOST_POSITIONS:
            break
    return found


def _finishes_after(
    walk: EntryWalk, machine: Machine, state: State, move: LegalMove, made: frozenset[object]
) -> list[Finish]:
    known: list[Finish] | None = walk.known.get(made)
    if known is not None:
        return known
    load_state(machine, state)
    play_move(machine, walk.seat, move)
    walk.positions += 1
    found: list[Finish] = []
    if has_open_entry(machine, walk.seat):
        found = _finishes_from(walk, machine, made)
    else:
        found.append(Finish(state, move, freeze(machine, None)))
    walk.known[made] = found
    return found


def best_total_once_whole(walk: EntryWalk, machine: Machine, state: State, move: LegalMove) -> int:
    """The highest total that the seat can have right after the entry which a move begins or goes on with."""
    load_state(machine, state)
    play_move(machine, walk.seat, move)
    totals: list[int] = []
    for finish in ways_to_finish(walk, machine, state, move):
        load_state(machine, finish.after)
        select_seat(machine, walk.seat)
        totals.append(total(machine))
    highest: int = max(totals)
    return highest
