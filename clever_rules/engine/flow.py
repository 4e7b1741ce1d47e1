"""The course of a game: what a move or a roll does, and who is asked next.

Each function fills in a fresh state. Given a `log`, it also tells what happens; play itself passes none, and a step
is run again when someone reads its events. The functions on the path of every move hold no comprehension, since one
that reads their variables slows the whole function.
"""

from collections.abc import Sequence
from itertools import compress
from operator import contains
from typing import Any

from .choices import Choice, Gift
from .decisions import active_options, extra_options, passive_options, pending_options, return_options
from .events import Event
from .state import NO_OPTIONS, PLATTER, POOL, Phase, State, Task, first_state
from .tables import Tables

Log = list[Event] | None
Pending = tuple[Gift, ...]


def opening(tables: Tables, players: int) -> State:
    """A new game, up to its first decision or roll."""
    if players not in tables.openings:
        state = first_state(len(tables.dice), players, tables.bits.blank)
        _start_round(tables, state, None)
        tables.openings[players] = state
    return tables.openings[players]


def after_move(tables: Tables, before: State, player: int, choice: Choice, log: Log = None) -> State:
    """The state after a legal move, up to the next decision or roll."""
    state = before.successor(player, choice)
    sheet, pending, task, used, _ = before.seats[player]
    if choice.spends:
        sheet = _spend(choice, sheet, player, log)

    kind = choice.kind
    if kind == "pick":
        if state.phase == "active":
            _take(tables, state, choice.die, log)
            task = None
        else:
            used |= 1 << choice.die
            if used.bit_count() == tables.picks:
                task, used = "extra_die", 0
    elif kind == "pass":
        task, used = "extra_die" if task == "pick" and state.phase == "passive" else None, 0
    elif choice.settles:
        index = pending.index(choice.settles)
        pending = pending[:index] + pending[index + 1 :]
        if log is not None and kind == "skip":
            log.append(Event(kind="lost", player=player, name=choice.settles.name, reason="skipped"))
    elif kind == "extra_die":
        used |= 1 << choice.die
    elif kind == "return_die":
        _move_dice(tables, state, [choice.die], POOL, log)
    else:
        state.rerolls += 1
        state.due, state.waiting = state.pool, ()
        state.seats[player] = (sheet, pending, task, used, NO_OPTIONS)
        return state

    if choice.put:
        sheet, pending = _enter(tables, before, state, choice, sheet, pending, log)
    if not pending and (task is None or (task == "extra_die" and not sheet & tables.extra_mask)):
        state.seats[player] = (sheet, (), None, 0, NO_OPTIONS)
    elif ask(tables, state, player, sheet, pending, task, used, log):
        return state
    waiting = state.waiting
    if len(waiting) == 1:
        state.waiting = ()
        advance(tables, state, log)
    else:
        index = waiting.index(player)
        state.waiting = waiting[:index] + waiting[index + 1 :]
    return state


def _spend(choice: Choice, sheet: int, player: int, log: Log) -> int:
    for spaces in choice.spends:
        held = sheet & spaces
        sheet ^= held & -held  # the leftmost space that can pay
    if log is not None:
        spent = (choice.move.action,) if choice.move.action else choice.move.using
        log += [Event(kind="spent", player=player, name=action) for action in spent]
    return sheet


def land_roll(tables: Tables, state: State, order: Sequence[int], faces: Sequence[int], log: Log = None) -> None:
    """Give the dice that are due their `faces`, which are indexed by die. `order` ranks those with equal faces."""
    if state.due is tables.all_dice:
        state.faces = shown = [*faces[: len(order)]]
    else:
        state.faces = shown = [*state.faces]
        for die in order:
            shown[die] = faces[die]
    state.due, state.rolled = (), order
    if log is not None:
        log.append(Event(kind="rolled", roll=roll_of(tables, state)))
    player = state.active
    sheet = state.seats[player][0]
    if state.roll:
        options = active_options(tables, state, sheet)
    else:
        _lay_out(tables, state, log)
        options = passive_options(tables, state, sheet, 0)
    state.seats[player], state.waiting = (sheet, (), "pick", 0, options), (player,)


def roll_of(tables: Tables, state: State) -> tuple[tuple[str, int], ...]:
    """The roll that led to a state, as pairs of die and face."""
    return tuple((tables.dice[die], state.faces[die]) for die in state.rolled)


def _lay_out(tables: Tables, state: State, log: Log) -> None:
    """Place the dice of a solo passive roll."""
    rising = sorted(state.rolled, key=state.faces.__getitem__)
    state.places = places = [POOL] * len(rising)
    for rank, die in enumerate(rising):
        places[die] = tables.solo_places[rank]
    if log is not None:
        log += _moved(tables, state, rising)


def ask(
    tables: Tables, state: State, player: int, sheet: int, pending: Pending, task: Task, used: int, log: Log
) -> bool:
    """Seat a player with their next decision. Returns whether they owe one."""
    options = NO_OPTIONS
    if pending:
        options = pending_options(state, state.is_active(player), sheet, pending)
        if options:
            state.seats[player] = (sheet, pending, task, used, options)
            return True
        if log is not None:
            for gift in pending:
                log.append(Event(kind="lost", player=player, name=gift.name, reason="no_entry"))
    if task == "pick":
        is_active = state.phase == "active"
        options = active_options(tables, state, sheet) if is_active else passive_options(tables, state, sheet, used)
    elif task == "extra_die" and sheet & tables.extra_mask:
        options = extra_options(tables, state, state.phase == "extra", sheet, used)
    elif task == "return_die":
        options = return_options(tables, state, sheet)
    if options:
        state.seats[player] = (sheet, (), task, used, options)
        return True
    state.seats[player] = (sheet, (), None, 0, NO_OPTIONS)
    return False


def advance(tables: Tables, state: State, log: Log) -> None:
    """Go on from a phase in which nobody owes anything, until a player is asked, dice are due or the game is over."""
    phase = state.phase
    if phase == "active" or phase == "return":
        sheet = state.seats[state.active][0]
        if state.roll < tables.rolls:
            if phase == "active" and sheet & tables.return_mask and _asks_active(tables, state, "return", "return_die"):
                return
            if state.pool:
                state.phase, state.due, state.rerolls = "active", state.pool, 0
                state.roll += 1
                return
        elif state.pool:
            _move_dice(tables, state, state.pool, PLATTER, log)
        state.roll = state.rerolls = 0
        if not (sheet & tables.extra_mask and _asks_active(tables, state, "extra", "extra_die")):
            _serve(tables, state, log)
    elif phase == "passive":
        if state.active + 1 < len(state.seats):
            state.active += 1
            _start_turn(tables, state, log)
        elif state.round < tables.rounds[state.active]:
            _start_round(tables, state, log)
        else:
            state.phase = "over"
            if log is not None:
                log.append(Event(kind="over"))
    elif phase == "extra":
        _serve(tables, state, log)
    elif phase == "round_start":
        _start_turn(tables, state, log)


def _asks_active(tables: Tables, state: State, phase: Phase, task: Task) -> bool:
    """Enter a phase that is a window for the active player. Returns whether it opens."""
    state.phase = phase
    if ask(tables, state, state.active, state.seats[state.active][0], (), task, 0, None):
        state.waiting = (state.active,)
    return bool(state.waiting)


def _start_round(tables: Tables, state: State, log: Log) -> None:
    state.round += 1
    state.phase, state.active, state.pool = "round_start", 0, tables.all_dice
    state.faces, state.places = tables.unrolled, tables.in_pool
    if log is not None:
        log.append(Event(kind="round", number=state.round))
    if gifts := tables.round_gifts[state.round - 1]:
        for player, (sheet, pending, _, _, _) in enumerate(state.seats):
            for gift in gifts:
                sheet, pending = _win(gift, sheet, pending, log, player, "round")
            if ask(tables, state, player, sheet, pending, None, 0, log):
                state.waiting += (player,)
    if not state.waiting:
        _start_turn(tables, state, log)


def _start_turn(tables: Tables, state: State, log: Log) -> None:
    state.phase, state.roll, state.places = "active", 1, tables.in_pool
    state.pool = state.due = tables.all_dice
    if log is not None:
        log.append(Event(kind="turn", player=state.active))


def _serve(tables: Tables, state: State, log: Log) -> None:
    state.phase = "passive"
    if log is not None:
        log.append(Event(kind="served"))
    if len(state.seats) == 1:
        state.due = tables.all_dice
        return
    for player, seat in enumerate(state.seats):
        if player != state.active:
            state.seats[player] = (seat[0], (), "pick", 0, passive_options(tables, state, seat[0], 0))
            state.waiting += (player,)


def _take(tables: Tables, state: State, die: int, log: Log) -> None:
    """Put the active player's die on its field, and sweep the pool."""
    faces, places, pool = state.faces, [*state.places], []
    swept = tables.sweeps[die][faces[die]]
    for other in state.pool:
        if other == die:
            places[die] = state.roll
        elif swept[other][faces[other]]:
            places[other] = PLATTER
        else:
            pool.append(other)
    before = state.pool
    state.places, state.pool = places, pool
    if log is not None:
        log += _moved(tables, state, (die, *sorted({*before} - {die, *pool})))


def _move_dice(tables: Tables, state: State, dice: Sequence[int], place: int, log: Log) -> None:
    """Move the whole pool to the platter, or some dice back to the pool."""
    places = [*state.places]
    for die in dice:
        places[die] = place
    state.places, state.pool = places, sorted([*state.pool, *dice]) if place == POOL else ()
    if log is not None:
        log += _moved(tables, state, dice)


def place_name(place: int) -> str:
    return "pool" if place == POOL else "platter" if place == PLATTER else "field"


def _moved(tables: Tables, state: State, dice: Sequence[int]) -> list[Event]:
    moves = [(tables.dice[die], state.places[die]) for die in dice]
    return [Event(kind="moved", name=die, place=place_name(to), number=to if to > 0 else None) for die, to in moves]


def _enter(
    tables: Tables, before: State, state: State, choice: Choice, sheet: int, pending: Pending, log: Log
) -> tuple[int, Pending]:
    """Mark the sheet, and hand out what that wins."""
    unmarked, sheet = sheet, sheet | choice.put
    if log is not None:
        log.append(_marked(tables, state.player, choice))
    for by, mask, needed, given, may_win in choice.rewards:
        if (sheet & mask).bit_count() >= needed > (unmarked & mask).bit_count():
            player, area = state.player, choice.move.area
            for gift in given:
                if may_win:
                    sheet, pending = _win(gift, sheet, pending, log, player, "reward", area, by)
                elif log is not None:
                    how: dict[str, Any] = {"cause": "reward", "area": area, "by": by, "reason": "forfeited"}
                    log.append(Event(kind="lost", player=player, name=gift.name, **how))
    if choice.gives or choice.for_each_die:
        return _follow(tables, before, state, choice, sheet, pending, log)
    return sheet, pending


def _marked(tables: Tables, player: int, choice: Choice) -> Event:
    source, area = choice.move.source, choice.move.area or ""
    cells = tuple(map(tables.definition.grids[area].label, choice.cells))
    return Event(kind="marked", player=player, name=source, area=area, cells=cells, mark=choice.mark)


def _follow(
    tables: Tables, before: State, state: State, choice: Choice, sheet: int, pending: Pending, log: Log
) -> tuple[int, Pending]:
    """Hand out what an entry's effects give."""
    player, area = state.player, choice.move.area
    for gift in choice.gives:
        sheet, pending = _win(gift, sheet, pending, log, player, "effect", area)
    for effect in choice.for_each_die:
        for die in compress(tables.all_dice, map(contains, effect.faces, state.faces)):
            if die != choice.die:
                place = state.places[die]
                if found := effect.gives[die, state.faces[die], place, place != before.places[die]]:
                    sheet, pending = _win(found, sheet, pending, log, player, "effect", area)
    return sheet, pending


def _win(
    gift: Gift,
    sheet: int,
    pending: Pending,
    log: Log,
    player: int,
    cause: str,
    area: str | None = None,
    by: str | None = None,
) -> tuple[int, Pending]:
    row = gift.row
    circled = (sheet & row.won).bit_count() if row else 0
    is_lost = row is not None and circled == row.size
    if log is not None:
        kind, reason = ("lost", "row_full") if is_lost else ("won", None)
        log.append(Event(kind=kind, player=player, name=gift.name, cause=cause, area=area, by=by, reason=reason))
    if row is None:
        return (sheet + gift.one, pending) if gift.one else (sheet, (*pending, gift))
    if not is_lost:
        sheet |= row.first_space << circled
        for last in gift.last_space if circled + 1 == row.size else ():
            sheet, pending = _win(last, sheet, pending, log, player, "last_space", None, gift.name)
    return sheet, pending
