# cython: language_level=3
"""Runs a program's steps, until somebody is asked or dice are due."""

from ..bits import bit, first_bits
from .accessors import (
    active_seat,
    gift_count,
    is_solo_turn,
    place_in_round,
    rolls_to_come,
    round_number,
    seat_after_active,
    set_active_seat,
    set_reroll_count,
    set_roll_number,
    set_round_number,
    set_seat_slot,
    set_task,
)
from .codes import (
    ACTION,
    ACTIVE,
    ACTIVE_PLAYER,
    AGAIN,
    ALL_PLAYERS,
    ASK,
    CHANGED,
    DRAW,
    DRAWS,
    DUE,
    EXTRA_ROLLS,
    FEWER_ROLLS,
    FLAGGED,
    GIVE,
    KEPT,
    LOSE,
    MOVE,
    NEXT_ROUND,
    NEXT_TURN,
    NONE,
    NOT_A_DIE,
    OVER,
    PICKING,
    POOL,
    REPEAT,
    REROLLS,
    ROLL,
    ROLL_NUMBER,
    ROUND,
    ROUND_NUMBER,
    SET_ASIDE,
    SOLO_TURN,
    STEP,
    TAKEN,
    TURN,
    USING_ACTIONS,
    WAITING,
)
from .dice import clear_faces, destination, lying_in, move_dice, return_dice_to_pool
from .entries import offered_dice
from .expressions import condition_holds, evaluate, holds_for_any_seat
from .gifts import give, give_times, holds_any, refill, take_away
from .legal_moves import ask_seat
from .marking import recompute_area
from .records import End, Expression, Step
from .state import Machine, go_to, select_seat
from .watching import apply_closing_rules, note_seen_at_turn_start, note_seen_values

_WAIT = -1  # in place of the next step: play stops at this one


def set_up_table(machine: Machine) -> None:
    """Set up a new machine with blank sheets, before the first step."""
    program = machine.program
    set_round_number(machine, 1)
    return_dice_to_pool(machine)
    for seat in range(machine.players):
        select_seat(machine, seat)
        for cell in range(len(program.blank)):
            machine.marks[machine.first_mark + cell] = program.blank[cell]
        if program.order_slot != NONE:
            set_seat_slot(machine, program.order_slot, seat)
        for area in program.areas:
            recompute_area(machine, area)
        for step in program.steps:
            for row in step.refills:
                refill(machine, row, len(row.spaces))


def start_game(machine: Machine) -> None:
    """Play a new game up to its first decision or roll."""
    set_up_table(machine)
    note_seen_at_turn_start(machine)
    apply_closing_rules(machine)
    _run_from(machine, 0)


def continue_game(machine: Machine) -> None:
    """The selected seat owes nothing more. Ask the next, or go on once nobody owes anything."""
    if machine.slots[WAITING]:
        return
    if machine.step.in_order:
        places_ahead = place_in_round(machine, machine.seat) - place_in_round(machine, active_seat(machine))
        seats_asked = places_ahead % machine.players + 1
        apply_closing_rules(machine)
        if _ask_players(machine, machine.step, seats_asked):
            return
    leave_step(machine)


def leave_step(machine: Machine) -> None:
    """Finish the current step, and run those that follow."""
    _run_from(machine, _finish(machine))


def _run_from(machine: Machine, index: int) -> None:
    while index != _WAIT:
        machine.slots[STEP] = index
        machine.step = machine.program.steps[index]
        index = _run(machine, machine.step)


def _run(machine: Machine, step: Step) -> int:
    """Carry out a step. Like each function that it calls for that, it returns the index of the next, or _WAIT."""
    if machine.players == 1 and step.index == machine.program.solo_turn and not is_solo_turn(machine):
        return step.jump if step.op == REPEAT else step.index + 1  # its time comes once the active turn is over
    if machine.log is not None:
        machine.log.reached(step)
        if step.serves and _has_other_players(machine, step):
            machine.log.noted("served", NONE, None, 0)

    op = step.op
    if op == ASK:
        return _ask(machine, step)
    if op == GIVE or op == LOSE:
        return _give_or_take(machine, step)
    if op == ROUND:
        return _start_round(machine, step)
    if op == TURN:
        return _start_turn(machine, step)
    if op == NEXT_TURN:
        return _end_turn(machine, step)
    if op == NEXT_ROUND:
        return _end_round(machine, step)
    if op == OVER:
        return _WAIT

    select_seat(machine, machine.slots[ACTIVE])  # the other steps have their conditions judged for this seat
    if op == AGAIN:
        return _end_pass(machine, step)
    if not condition_holds(machine, step.condition):
        return step.jump if op == REPEAT else step.index + 1
    if machine.log is not None:
        machine.log.applied(step)
    if op == ROLL:
        return _roll(machine, step)
    if op == DRAW:
        return _draw(machine, step)
    if op == MOVE:
        move_dice(machine, offered_dice(machine, step.dice, step.only, ACTION), destination(machine))
    elif op == REPEAT:
        if step.count is not None:
            passes = min(evaluate(machine, step.count), machine.program.steps[step.index + 1].passes)
            if passes < 1:
                return step.jump
            machine.slots[FEWER_ROLLS] = machine.program.steps[step.index + 1].passes - passes
        set_roll_number(machine, 1)
    return _finish(machine)


def _finish(machine: Machine) -> int:
    """Test the rules that watch the sheets, at the end of a step. Returns the index of the next."""
    program = machine.program
    machine.slots[TAKEN] = 0
    if machine.step.count is not None and machine.step.op == ASK:
        for seat in range(machine.players):
            select_seat(machine, seat)
            set_seat_slot(machine, program.picks_slot, 0)
    if program.watches_sheets and (machine.slots[CHANGED] or program.watches_table):
        apply_closing_rules(machine)
        machine.slots[CHANGED] = 0
        end = _end_that_holds(machine, program.ends)
        if end is not None:
            return _end_game(machine, end.name)
    return machine.step.index + 1


# Asking and giving


def takes_part(machine: Machine, step: Step) -> bool:
    """Whether a step is for the selected seat, leaving its condition aside."""
    if step.who == ALL_PLAYERS:
        return True
    if step.who == ACTIVE_PLAYER:
        return machine.seat == machine.slots[ACTIVE] and not is_solo_turn(machine)
    return machine.seat != machine.slots[ACTIVE] or (machine.players == 1 and _has_other_players(machine, step))


def _has_other_players(machine: Machine, step: Step) -> bool:
    """Whether anybody counts among the `others` in a step."""
    if machine.players > 1:
        return True
    return is_solo_turn(machine) if step.is_in_solo_turn else step.solo


def _ask(machine: Machine, step: Step) -> int:
    if step.chooses_dice:
        set_reroll_count(machine, 0)
        if not step.keeps:
            clear_faces(machine, offered_dice(machine, step.dice, None, ACTION))
    return _WAIT if _ask_players(machine, step, 0) else _finish(machine)


def _ask_players(machine: Machine, step: Step, seats_asked: int) -> bool:
    """Ask the players in turn from the active one, but for those asked before. Returns whether any owes a decision."""
    seats = 1 if step.who == ACTIVE_PLAYER else machine.players
    for offset in range(seats_asked, seats):
        select_seat(machine, seat_after_active(machine, offset))
        has_choice = step.has_pick or holds_any(machine, step.extra_dice) or holds_any(machine, step.actions)
        if has_choice and takes_part(machine, step) and condition_holds(machine, step.condition):
            if step.count is not None and work_out_picks(machine, step.count) == 0:
                continue
            set_task(machine, PICKING if step.has_pick else USING_ACTIONS)
            if not ask_seat(machine):
                continue
            if machine.log is not None:
                machine.log.applied(step)
            if step.in_order:
                break
    return machine.slots[WAITING] != 0


def work_out_picks(machine: Machine, count: Expression) -> int:
    """Note how many picks an expression gives the selected seat in the current step, and return that."""
    machine.hand = NONE
    picks = max(min(evaluate(machine, count), machine.step.picks), 0)
    set_seat_slot(machine, machine.program.picks_slot, picks)
    return picks


def _give_or_take(machine: Machine, step: Step) -> int:
    """Play waits here if anybody has won entries to make."""
    gifts = step.by_round[round_number(machine) - 1] if step.by_round else step.gifts
    if gifts:
        for seat in range(machine.players):
            select_seat(machine, seat)
            if takes_part(machine, step) and condition_holds(machine, step.condition):
                _give_to_seat_or_take(machine, step, gifts)
                if machine.pending:
                    ask_seat(machine)
    return _WAIT if machine.slots[WAITING] else _finish(machine)


def _give_to_seat_or_take(machine: Machine, step: Step, gifts: tuple[int, ...]) -> None:
    times = 1 if step.times is None else evaluate(machine, step.times)
    if machine.log is not None and times > 0:
        machine.log.applied(step)
    for index in gifts:
        gift = machine.program.gifts[index]
        if step.op == LOSE:
            take_away(machine, gift, times, "step", step.name)
        elif step.by_round:
            give(machine, gift, 0, "round", None, None)
        else:
            give_times(machine, gift, times, "step", step.name)


# Rolling and drawing


def repeat_after_reroll(machine: Machine) -> None:
    """Carry out once more the steps that follow each reroll in the current one, which then goes on."""
    asking = machine.step
    for step in asking.after_reroll:
        go_to(machine, step.index)
        for seat in range(machine.players):
            select_seat(machine, seat)
            if not takes_part(machine, step) or not condition_holds(machine, step.condition):
                continue
            if step.op == MOVE:
                move_dice(machine, offered_dice(machine, step.dice, step.only, ACTION), destination(machine))
            else:
                _give_to_seat_or_take(machine, step, step.gifts)
    go_to(machine, asking.index)


def _roll(machine: Machine, step: Step) -> int:
    machine.slots[REROLLS] = 0
    machine.slots[DUE] = offered_dice(machine, step.dice, step.only, ACTION)
    return _WAIT if machine.slots[DUE] else _finish(machine)


def _draw(machine: Machine, step: Step) -> int:
    machine.slots[DRAWS] = 0
    return _WAIT if call_for_draw(machine, step) else _finish(machine)


def call_for_draw(machine: Machine, step: Step) -> bool:
    """Make a further draw due, if the step has one. Returns whether it has."""
    if machine.slots[DRAWS] < step.picks and drawable(machine):
        machine.slots[DUE] = bit(NOT_A_DIE)
        return True
    machine.slots[DRAWS] = 0
    return False


def drawable(machine: Machine) -> tuple[int, ...]:
    """The lots that the current step can still draw: the places, from 1, of its gifts that are not yet held."""
    select_seat(machine, active_seat(machine))
    lots: list[int] = []
    for index in range(len(machine.step.gifts)):
        gift = machine.program.gifts[machine.step.gifts[index]]
        if gift_count(machine, gift) == 0:
            lots.append(index + 1)
    return tuple(lots)


# Passes, turns and rounds


def _end_pass(machine: Machine, step: Step) -> int:
    if rolls_to_come(machine) > 0:
        stops_early = step.condition is not None and condition_holds(machine, step.condition)
        if not stops_early:
            machine.slots[ROLL_NUMBER] += 1
            return step.jump
    _reset_roll_counts(machine)
    return _finish(machine)


def _reset_roll_counts(machine: Machine) -> None:
    machine.slots[ROLL_NUMBER] = 0
    machine.slots[REROLLS] = 0
    machine.slots[EXTRA_ROLLS] = 0
    machine.slots[FEWER_ROLLS] = 0


def _start_round(machine: Machine, step: Step) -> int:
    if machine.program.has_one_turn:
        set_active_seat(machine, (round_number(machine) - 1) % machine.players)
    else:
        set_active_seat(machine, 0)
    if machine.program.order_slot != NONE:
        set_order_of_round(machine)
    clear_faces(machine, first_bits(machine.program.dice))
    return_dice_to_pool(machine)
    _renew(machine, step)
    if machine.log is not None:
        machine.log.noted("round", NONE, None, round_number(machine))
    return _finish(machine)


def set_order_of_round(machine: Machine) -> None:
    """Give each seat its place in the round, and make the first one active. By default the active one starts."""
    program = machine.program
    note_seen_values(machine)
    first = active_seat(machine)
    select_seat(machine, first)
    direction = 1
    if program.backwards is not None and condition_holds(machine, program.backwards):
        direction = -1
        first = machine.players - 1
    for offset in range(machine.players):
        select_seat(machine, (first + direction * offset) % machine.players)
        if condition_holds(machine, program.first_player):
            first = machine.seat
            break
    for place in range(machine.players):
        select_seat(machine, (first + direction * place) % machine.players)
        set_seat_slot(machine, program.order_slot, place)
    set_active_seat(machine, first)


def _start_turn(machine: Machine, step: Step) -> int:
    return_dice_to_pool(machine)
    _renew(machine, step)
    if machine.log is not None:
        machine.log.noted("turn", active_seat(machine), None, 0)
    return _finish(machine)


def _start_solo_turn(machine: Machine) -> int:
    """The solo player's passive turn. The dice stay where they lie, but those that were set aside come back."""
    machine.slots[SOLO_TURN] = 1
    move_dice(machine, lying_in(machine, SET_ASIDE), POOL)
    _renew(machine, machine.program.steps[machine.program.turn_start])
    return machine.program.solo_turn


def _renew(machine: Machine, step: Step) -> None:
    """At the start of a round or a turn, dice lose their flags, counters reset and abilities refill."""
    machine.slots[FLAGGED] = 0
    machine.slots[KEPT] = 0
    machine.slots[REROLLS] = 0
    if step.resets or step.refills:
        machine.slots[CHANGED] = 1
        for seat in range(machine.players):
            select_seat(machine, seat)
            for slot in step.resets:
                set_seat_slot(machine, slot, 0)
            for row in step.refills:
                refill(machine, row, len(row.spaces))
    if machine.program.seen and step.renews_seen:
        note_seen_at_turn_start(machine)


def _end_turn(machine: Machine, step: Step) -> int:
    was_solo_turn = is_solo_turn(machine)
    machine.slots[SOLO_TURN] = 0
    end = _end_that_holds(machine, step.ends)
    if end is not None:
        return _end_game(machine, end.name)
    if machine.players == 1 and machine.program.solo_turn != NONE and not was_solo_turn:
        return _start_solo_turn(machine)
    if machine.program.has_one_turn or place_in_round(machine, active_seat(machine)) == machine.players - 1:
        return step.index + 1
    set_active_seat(machine, seat_after_active(machine, 1))
    return step.jump


def _end_round(machine: Machine, step: Step) -> int:
    end = _end_that_holds(machine, step.ends)
    if end is not None:
        return _end_game(machine, end.name)
    if round_number(machine) >= machine.program.rounds[machine.players - 1]:
        return _end_game(machine, None)
    machine.slots[ROUND_NUMBER] += 1
    return step.jump


def _end_that_holds(machine: Machine, ends: tuple[End, ...]) -> End | None:
    for end in ends:
        if holds_for_any_seat(machine, end.condition):
            return end
    return None


def _end_game(machine: Machine, end_name: str | None) -> int:
    """Go to the last step, which is OVER, and return its index."""
    _reset_roll_counts(machine)
    machine.slots[SOLO_TURN] = 0
    go_to(machine, len(machine.program.steps) - 1)
    note_seen_values(machine)
    if machine.log is not None:
        machine.log.noted("over", NONE, end_name, 0)
    return machine.step.index
