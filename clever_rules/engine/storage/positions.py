"""Builds a state from a `view()`, or from a hand-written part of one."""

from collections.abc import Mapping
from typing import Any

from ...errors import SetupError
from ...language import limits
from ...language.faults import Fault
from ...language.ruleset import Ruleset
from ...language.steps import ROUND_START
from .. import fields
from ..compiler.program import program_of
from ..machine import codes
from ..machine.expressions import evaluate
from ..machine.flow import go_on, lay_table, look_around, settle, takes_part
from ..machine.options import ask
from ..machine.program import Program, Step
from ..machine.state import Machine, State, freeze, go_to, sit
from .dice import DiceReader
from .sheets import SHEET_KEYS, read_sheet, read_taken
from .views import task_names

_TABLE_KEYS = ("players", "round", "active", "phase", "roll", "rerolls", "dice_to_roll", "dice", "sheets")
_RARE_KEYS = ("taken", "extra_rolls", "ruleset", "rounds", "waiting_for")
_WAITS = (codes.ASK, codes.GIVE, codes.ROLL, codes.DRAW, codes.OVER)


def read_position(ruleset: Ruleset, position: object, players: int | None = None) -> State:
    try:
        return _state(program_of(ruleset), fields.mapping(position, "the position", _TABLE_KEYS + _RARE_KEYS), players)
    except Fault as fault:
        raise SetupError(f"this position does not fit {ruleset.name}: {fault.message}") from None


def phases_of(program: Program) -> dict[str, Step]:
    """The steps in which a game can stand, by their phase. A roll counts as a part of the step that it is for."""
    return {step.phase: step for step in program.steps if step.op in _WAITS}


def _state(program: Program, data: dict[str, Any], players: int | None) -> State:
    most = len(program.rounds)
    listed = fields.items(data.get("sheets"), "sheets", most)
    count = fields.number(data.get("players", players or len(listed) or 1), "players", 1, most)
    if players not in (None, count) or len(listed) > count:
        raise Fault(f"it is for {max(count, len(listed))} players, not {players or count}")
    listed += [None] * (count - len(listed))
    sheets = [fields.mapping(sheet, f"sheet {index}", SHEET_KEYS) for index, sheet in enumerate(listed)]
    m = Machine(program, count)
    lay_table(m)
    m.slots[codes.ROUND_NUMBER] = fields.number(data.get("round", 1), "round", 1, program.rounds[count - 1])
    first = (m.slots[codes.ROUND_NUMBER] - 1) % count if program.has_one_turn else 0
    m.slots[codes.ACTIVE] = active = fields.number(data.get("active", first), "active", 0, count - 1)
    dice = DiceReader(m, data)
    phases = phases_of(program)
    phase = data.get("phase", _usual_phase(program, dice.are_rolled, any(sheet.get("pending") for sheet in sheets)))
    step = go_to(m, phases[fields.word(phase, "phase", phases)].index)
    for seat, sheet in enumerate(sheets):
        sit(m, seat)
        read_sheet(m, sheet)
    m.slots[codes.TAKEN] = read_taken(m, data.get("taken"), "taken") if step.exclusive else 0
    dice.count_rolls(has_picked=sheets[active].get("task", "pick") is None and not data.get("dice_to_roll"))
    _look_around(m, sheets)
    dice.find_due()
    _ask(m, step, sheets)
    return freeze(m, None)


def _usual_phase(program: Program, are_rolled: bool, has_pending: bool) -> str:
    """The first step of a turn that suits the dice."""
    if has_pending and not are_rolled:
        return ROUND_START
    turn = next(step.index for step in program.steps if step.op == codes.TURN)
    steps = (*program.steps[turn:], *program.steps[:turn])
    if not are_rolled:
        return next(step for step in steps if step.has_pick or step.op == codes.ROLL).phase
    picks = [step for step in steps if step.has_pick]
    return next((step for step in picks if step.dice and not step.chooses_dice), picks[0]).phase


def _look_around(m: Machine, sheets: list[dict[str, Any]]) -> None:
    """A position that gives no tasks stands at the start of its step."""
    if any("task" in sheet for sheet in sheets):
        look_around(m)
    else:
        settle(m)
    for seat, sheet in enumerate(sheets):
        sit(m, seat)
        for seen, value in zip(
            m.program.seen, fields.items(sheet.get("seen"), "seen", len(m.program.seen)), strict=False
        ):
            m.slots[m.base + seen.slot] = fields.number(value, "each of seen", -limits.RESULT, limits.RESULT)


def _ask(m: Machine, step: Step, sheets: list[Mapping[str, Any]] | list[dict[str, Any]]) -> None:
    """Give each seat its task, and go on if nobody owes anything."""
    is_due, last = m.slots[codes.DUE] != 0, -1
    for seat in [(m.slots[codes.ACTIVE] + offset) % m.players for offset in range(m.players)]:
        sit(m, seat)
        is_asked = step.op == codes.ASK and takes_part(m, step)
        tasks = {name: task for task, name in task_names(step).items()} if is_asked else {}
        is_usual = bool(tasks) and not (step.in_order and last >= 0) and "task" not in sheets[seat]
        is_usual = is_usual and (step.condition is None or evaluate(m, step.condition) != 0)
        task = sheets[seat].get("task", next(iter(tasks)) if is_usual else None)
        if task is not None and task not in list(tasks):
            raise Fault(f"player {seat} cannot have the task {fields.quoted(task)} in the phase {step.phase}")
        has_pending = any(item.seat == seat for item in m.pending)
        if has_pending and (is_due or not (is_asked or step.op == codes.GIVE)):
            raise Fault(f"player {seat} cannot have pending entries at this moment")
        if task == "pick" and m.slots[m.base + codes.USED].bit_count() >= step.picks:
            raise Fault(f"player {seat} has used_dice for every pick already")
        if (task or has_pending) and step.in_order and last >= 0:
            raise Fault(f"players {last} and {seat} cannot both be asked in the phase {step.phase}")
        last = seat if task or has_pending else last
        m.slots[m.base + codes.TASK] = tasks[task] if task and (m.slots[codes.REROLLS] or not is_due) else codes.DONE
        if not is_due:
            ask(m)
    if not (is_due or step.op == codes.OVER):
        sit(m, (m.slots[codes.ACTIVE] - 1) % m.players if last < 0 else last)
        go_on(m)
