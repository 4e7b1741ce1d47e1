"""Builds a state from a `view()`, or from a hand-written part of one."""

from typing import Any

from ...errors import SetupError
from ...language import limits
from ...language.faults import Fault
from ...language.ruleset import Ruleset
from ...language.steps import ROUND_START
from .. import fields
from ..compiler.compile import program_of
from ..machine import codes
from ..machine.accessors import (
    active_seat,
    due_dice,
    picks_of_seat,
    reroll_count,
    seat_after_active,
    set_active_seat,
    set_round_number,
    set_seat_slot,
    set_solo_turn,
    set_taken_bits,
    set_task,
    used_bits,
)
from ..machine.expressions import evaluate
from ..machine.legal_moves import ask_seat
from ..machine.records import Expression, Program, Step
from ..machine.state import Machine, State, freeze, go_to, select_seat
from ..machine.steps import continue_game, set_order_of_round, set_up_table, takes_part, work_out_picks
from ..machine.watching import apply_closing_rules, note_seen_at_turn_start, note_seen_values
from .dice import DiceReader
from .open_entries import begin_entry, empty_cells_of, moves_of_open_entry
from .sheets import SHEET_KEYS, read_seen_cells, read_sheet, read_taken
from .views import is_usually_solo_turn, task_names

_USUAL_KEYS = ("players", "round", "active", "phase", "roll", "rerolls", "dice_to_roll", "dice", "sheets")
_RARE_KEYS = ("taken", "extra_rolls", "rolls", "order", "solo_turn", "ruleset", "rounds", "waiting_for")
_WAITING_STEPS = (codes.ASK, codes.GIVE, codes.ROLL, codes.DRAW, codes.OVER)

_Data = dict[str, Any]


def read_position(ruleset: Ruleset, position: object, players: int | None = None) -> State:
    """The state that a position describes. Raises `SetupError`."""
    try:
        data = fields.mapping(position, "the position", _USUAL_KEYS + _RARE_KEYS)
        return _read_state(program_of(ruleset), data, players)
    except Fault as fault:
        raise SetupError(f"this position does not fit {ruleset.name}: {fault.message}") from None


def phases_of(program: Program) -> dict[str, Step]:
    """The steps in which a game can stand, by their phase. A roll counts as a part of the step that it is for."""
    return {step.phase: step for step in program.steps if step.op in _WAITING_STEPS}


def _read_state(program: Program, data: _Data, players: int | None) -> State:
    sheets = _sheet_for_each_player(program, data, players)
    machine = Machine(program, len(sheets))
    set_up_table(machine)
    _read_turn(machine, data)
    dice = DiceReader(machine, data)
    step = go_to(machine, _read_phase(program, data, sheets, dice.are_rolled).index)
    for seat, sheet in enumerate(sheets):
        select_seat(machine, seat)
        read_sheet(machine, sheet)
    _read_order(machine, data)
    _read_solo_turn(machine, data.get("solo_turn"))
    if step.exclusive:
        set_taken_bits(machine, read_taken(machine, data.get("taken"), "taken"))
    active_sheet = sheets[active_seat(machine)]
    has_picked = "task" in active_sheet and active_sheet["task"] is None and not data.get("dice_to_roll")
    dice.read_roll_counts(has_picked)
    _read_seen_values(machine, sheets)
    dice.read_due_dice(has_picked)
    begun = {seat: moves_of_open_entry(sheet.get("open_entry")) for seat, sheet in enumerate(sheets)}
    for seat, moves in begun.items():
        select_seat(machine, seat)
        empty_cells_of(machine, moves)
    _hand_out_tasks(machine, step, sheets)
    for seat, moves in begun.items():
        begin_entry(machine, seat, moves)
    return freeze(machine, None)


def _sheet_for_each_player(program: Program, data: _Data, players: int | None) -> list[_Data]:
    """The sheets that a position lists, and empty ones for its other players."""
    most = len(program.rounds)
    listed = fields.items(data.get("sheets"), "sheets", most)
    count = fields.number(data.get("players", players or len(listed) or 1), "players", 1, most)
    if players not in (None, count) or len(listed) > count:
        raise Fault(f"it is for {max(count, len(listed))} players, not {players or count}")
    listed += [None] * (count - len(listed))
    return [fields.mapping(sheet, f"sheet {index}", SHEET_KEYS) for index, sheet in enumerate(listed)]


def _read_turn(machine: Machine, data: _Data) -> None:
    """Read the round and the active player."""
    program = machine.program
    round_number = fields.number(data.get("round", 1), "round", 1, program.rounds[machine.players - 1])
    set_round_number(machine, round_number)
    first_seat = (round_number - 1) % machine.players if program.has_one_turn else 0
    set_active_seat(machine, fields.number(data.get("active", first_seat), "active", 0, machine.players - 1))


def _read_order(machine: Machine, data: _Data) -> None:
    """Read the order of the seats in this round, where rules can change it. By default they are asked for it now."""
    program = machine.program
    if program.order_slot == codes.NONE:
        if "order" in data:
            raise Fault("its players always take turns by seat, so it has no order")
        return
    active = active_seat(machine)
    if "order" in data:
        last = machine.players - 1
        listed = fields.items(data["order"], "order", machine.players)
        order = [fields.number(seat, "each of order", 0, last) for seat in listed]
        if sorted(order) != list(range(machine.players)):
            raise Fault("order must list each player once")
        for place, seat in enumerate(order):
            select_seat(machine, seat)
            set_seat_slot(machine, program.order_slot, place)
        set_active_seat(machine, order[0])
    else:
        set_active_seat(machine, active if program.has_one_turn else 0)
        set_order_of_round(machine)
    if "active" in data:
        set_active_seat(machine, active)


def _read_solo_turn(machine: Machine, given: object) -> None:
    step = machine.step
    if given not in (None, True, False):
        raise Fault("solo_turn must be true or false")
    if given and (machine.players > 1 or not step.is_in_solo_turn):
        raise Fault(f"the phase {step.phase} is no part of a solo player's passive turn")
    is_usual = is_usually_solo_turn(machine.program, machine.players, step)
    set_solo_turn(machine, is_usual if given is None else bool(given))


def _read_phase(program: Program, data: _Data, sheets: list[_Data], are_rolled: bool) -> Step:
    has_pending = any(sheet.get("pending") for sheet in sheets)
    phase = data.get("phase", _usual_phase(program, are_rolled, has_pending))
    phases = phases_of(program)
    return phases[fields.word(phase, "phase", phases)]


def _usual_phase(program: Program, are_rolled: bool, has_pending: bool) -> str:
    """The first step of a turn that suits the dice."""
    if has_pending and not are_rolled:
        return ROUND_START
    start = program.turn_start
    steps = program.steps[start:] + program.steps[:start]
    if not are_rolled:
        return next(step.phase for step in steps if step.has_pick or step.op == codes.ROLL)
    picks = [step for step in steps if step.has_pick]
    picks_of_dice = [step for step in picks if step.dice and not step.chooses_dice]
    return (picks_of_dice or picks)[0].phase


def _read_seen_values(machine: Machine, sheets: list[_Data]) -> None:
    """Work out what players read on each other's sheets, unless the position says it."""
    is_at_start_of_step = not any("task" in sheet for sheet in sheets)
    note_seen_at_turn_start(machine)
    if is_at_start_of_step:
        apply_closing_rules(machine)
    else:
        note_seen_values(machine)
    all_seen = machine.program.seen
    for seat, sheet in enumerate(sheets):
        select_seat(machine, seat)
        read_seen_cells(machine, sheet.get("seen_cells"))
        values = fields.items(sheet.get("seen"), "seen", len(all_seen))
        for seen, value in zip(all_seen, values, strict=False):
            set_seat_slot(machine, seen.slot, fields.number(value, "each of seen", -limits.RESULT, limits.RESULT))


def _hand_out_tasks(machine: Machine, step: Step, sheets: list[_Data]) -> None:
    """Give each seat its task, from the active one on, and let the game go on if nobody owes anything."""
    is_roll_due = due_dice(machine) != 0
    awaits_first_roll = is_roll_due and reroll_count(machine) == 0
    last_asked: int | None = None
    for offset in range(machine.players):
        seat = seat_after_active(machine, offset)
        select_seat(machine, seat)
        is_asked = step.op == codes.ASK and takes_part(machine, step)
        must_wait = step.in_order and last_asked is not None
        task = _read_task(machine, step, sheets[seat], is_asked, must_wait)
        if step.op == codes.ASK and step.count:
            task = _read_picks(machine, step.count, sheets[seat], task)
        has_pending = any(item.seat == seat for item in machine.pending)
        can_have_pending = not is_roll_due and (is_asked or step.op == codes.GIVE)
        if has_pending and not can_have_pending:
            raise Fault(f"player {seat} cannot have pending entries at this moment")
        if task == codes.PICKING and used_bits(machine).bit_count() >= picks_of_seat(machine):
            raise Fault(f"player {seat} has used_dice for every pick already")
        if task != codes.DONE or has_pending:
            if must_wait:
                raise Fault(f"players {last_asked} and {seat} cannot both be asked in the phase {step.phase}")
            last_asked = seat
        set_task(machine, codes.DONE if awaits_first_roll else task)
        if not is_roll_due:
            ask_seat(machine)
    if not is_roll_due and step.op != codes.OVER:
        last_in_turn = seat_after_active(machine, machine.players - 1)
        select_seat(machine, last_in_turn if last_asked is None else last_asked)
        continue_game(machine)


def _read_task(machine: Machine, step: Step, sheet: _Data, is_asked: bool, must_wait: bool) -> int:
    """The selected seat's task. By default that is the step's first, if the step asks the seat now."""
    tasks = task_names(step) if is_asked else {}
    if "task" not in sheet:
        if not tasks or must_wait or (step.condition is not None and not evaluate(machine, step.condition)):
            return codes.DONE
        return next(iter(tasks))
    name = sheet["task"]
    if is_asked and name is not None and name == _task_name_until_1_1(step):
        name = step.window
    if name is None:
        return codes.DONE
    for task, known_name in tasks.items():
        if name == known_name:
            return task
    raise Fault(f"player {machine.seat} cannot have the task {fields.quoted(name)} in the phase {step.phase}")


def _read_picks(machine: Machine, count: Expression, sheet: _Data, task: int) -> int:
    """Read the selected seat's picks, where an expression gives them. Returns its task: none without a pick."""
    if "picks" in sheet:
        picks = fields.number(sheet["picks"], "picks", 0, machine.step.picks)
        set_seat_slot(machine, machine.program.picks_slot, picks)
    elif task == codes.PICKING and work_out_picks(machine, count) == 0:
        return codes.DONE
    return task


def _task_name_until_1_1(step: Step) -> str | None:
    """What positions of releases up to 1.1 call a step's chance to use actions. It went by the step's name."""
    if step.extra_dice or step.name in ("extra", "passive"):
        return "extra_die"
    if step.has_pick:
        return None
    return "return_die" if step.name == "return" else "action"
