"""Reads the dice of a position, and sees that they suit its step."""

from typing import Any

from ...language import limits
from ...language.faults import Fault, either
from .. import fields
from ..bits import bit, has_bit, with_bit, without_bits
from ..compiler.slots import PLACE_CODES
from ..machine import codes
from ..machine.accessors import (
    active_seat,
    due_dice,
    face_of,
    flag_die,
    keep_dice,
    place_of,
    reroll_count,
    set_due_dice,
    set_extra_rolls,
    set_face,
    set_fewer_rolls,
    set_reroll_count,
    set_roll_number,
)
from ..machine.dice import lying_in, put_die
from ..machine.entries import offered_dice
from ..machine.expressions import evaluate
from ..machine.records import Program, Source, Step
from ..machine.state import Machine, go_to, select_seat
from ..machine.steps import drawable
from ..names import bits_of, code_of_face, die_name, shown_face

_DIE_KEYS = ("face", "place", "field", "flagged", "kept")


class DiceReader:
    """Places the dice of a position at once. `read_roll_counts` and `read_due_dice` follow when the step is known.

    Only in a plain turn of picks and sweeps does the step say how the dice must lie. Elsewhere they may lie anyhow.
    """

    def __init__(self, machine: Machine, data: dict[str, Any]) -> None:
        self.machine = machine
        self.data = data
        self.program = machine.program
        self.dice = {source.name: source for source in self.program.sources[: self.program.dice]}
        self.is_plain = _has_plain_turn(self.program)
        self.placed = 0  # the dice whose place is given, as bits
        for name, value in fields.mapping(data.get("dice"), "dice", self.dice).items():
            self._read_die(self.dice[name], fields.mapping_or_value(value, name, _DIE_KEYS))
        self.are_rolled = self._showing() != 0

    def _showing(self) -> int:
        """The dice that show a face, as bits."""
        showing = 0
        for die in range(self.program.dice):
            if face_of(self.machine, die):
                showing = with_bit(showing, die)
        return showing

    def _names(self, dice: int) -> str:
        return ", ".join(die_name(self.program, die) for die in bits_of(dice))

    def _read_die(self, die: Source, given: dict[str, Any]) -> None:
        face = _read_face(self.program, die, given.get("face"))
        put_die(self.machine, die.index, self._read_place(die.name, given))
        set_face(self.machine, die.index, face)
        for state in ("flagged", "kept"):
            if given.get(state) not in (None, True, False):
                raise Fault(f"whether {die.name} is {state} must be true or false")
        if given.get("flagged"):
            flag_die(self.machine, die.index)
        if given.get("kept"):
            keep_dice(self.machine, bit(die.index))
        if "place" in given or given.get("field") is not None:
            self.placed = with_bit(self.placed, die.index)

    def _read_place(self, name: str, given: dict[str, Any]) -> int:
        has_field = given.get("field") is not None
        usual = "field" if has_field else "pool"
        place = fields.word(given.get("place", usual), f"the place of {name}", self._known_places())
        if place != "field" and has_field:
            raise Fault(f"{name} cannot lie both in the {place} and on a die field")
        if self.is_plain and place != "pool" and given.get("face") is None:
            raise Fault(f"{name} has left the pool, so it needs a face")
        if place == "field":
            return fields.number(given.get("field"), f"the die field of {name}", 1, self.program.die_fields)
        return PLACE_CODES[place]

    def _known_places(self) -> list[str]:
        if self.is_plain:
            return ["pool", "platter", "field"]
        places = list(PLACE_CODES)
        if self.program.die_fields:
            places.append("field")
        return places

    def read_roll_counts(self, has_picked: bool) -> None:
        """Read which pass of a repeat it is, and how often it was rerolled. `has_picked` is of the active player."""
        machine = self.machine
        step = machine.step
        places = [place_of(machine, die) for die in range(self.program.dice)]
        filled_fields = [place for place in places if place > 0]
        if step.passes:
            self._read_roll_number(max(filled_fields, default=0), has_picked)
        if step.passes or not self.is_plain:
            set_reroll_count(machine, fields.number(self.data.get("rerolls", 0), "rerolls", 0, limits.NUMBER))
        are_dealt = machine.players == 1 and step.solo
        may_share_fields = not self.is_plain or are_dealt or step.op == codes.OVER
        if not may_share_fields and len(set(filled_fields)) < len(filled_fields):
            raise Fault("two dice lie on one die field")

    def _read_roll_number(self, last_filled_field: int, has_picked: bool) -> None:
        """By default it follows from the die fields that are filled."""
        machine = self.machine
        is_picking = machine.step.to == codes.THIS_FIELD and not has_picked
        usual = last_filled_field + 1 if is_picking else max(last_filled_field, 1)
        most_extra_rolls = 1 if any(action.does == codes.EXTRA_ROLL for action in self.program.actions) else 0
        extra_rolls = fields.number(self.data.get("extra_rolls", 0), "extra_rolls", 0, most_extra_rolls)
        passes = self._read_passes() + extra_rolls
        has_nothing_to_pick = is_picking and not lying_in(machine, codes.IN_POOL)
        if self.is_plain and (usual > passes or has_nothing_to_pick):
            raise Fault("no die is left to pick; set the phase to extra or passive")
        lowest = usual if self.is_plain else 1
        set_roll_number(machine, fields.number(self.data.get("roll", min(usual, passes)), "roll", lowest, passes))
        set_extra_rolls(machine, extra_rolls)

    def _read_passes(self) -> int:
        """How many passes the repeat has. Where an expression says that, it is by default worked out now."""
        machine = self.machine
        most = machine.step.passes
        start = [step for step in self.program.steps[: machine.step.index] if step.op == codes.REPEAT][-1]
        if start.count is None:
            return most
        select_seat(machine, active_seat(machine))
        if "rolls" in self.data:
            passes = fields.number(self.data["rolls"], "rolls", 1, most)
        else:
            passes = max(min(evaluate(machine, start.count), most), 1)
        set_fewer_rolls(machine, most - passes)
        return passes

    def read_due_dice(self, has_picked: bool) -> None:
        """Read which dice are due: those named, or else those of the step's roll if none of them shows a face."""
        machine = self.machine
        step = machine.step
        select_seat(machine, active_seat(machine))
        if step.op == codes.DRAW:
            if drawable(machine) and reroll_count(machine) < step.picks:
                set_due_dice(machine, bit(codes.NOT_A_DIE))
            return
        named = self._named_dice()
        rolling_step = self._rolling_step()
        usual = self._dice_rolled_by(rolling_step, has_picked)
        can_reroll = any(action.does == codes.REROLL for action in step.actions)
        is_players_roll = step.chooses_dice or (can_reroll and reroll_count(machine) > 0)
        gone = lying_in(machine, codes.SET_ASIDE | codes.OUT_OF_THE_GAME)
        may_differ = is_players_roll and not named & gone
        if named and named != usual and not may_differ:
            raise Fault(f"dice_to_roll must be {self._names(usual) or 'empty'} in this phase")
        is_roll_made = usual & self._showing() or self.data.get("waiting_for")
        if named:
            set_due_dice(machine, named)
        elif step is rolling_step or not is_roll_made:
            set_due_dice(machine, usual)
        if step.op == codes.ASK:
            self._place_the_rest()
        if due_dice(machine) and not is_players_roll:
            go_to(machine, rolling_step.index)

    def _named_dice(self) -> int:
        named = 0
        for name in fields.items(self.data.get("dice_to_roll"), "dice_to_roll", limits.DICE):
            named = with_bit(named, self.dice[fields.word(name, "dice_to_roll", self.dice)].index)
        return named

    def _rolling_step(self) -> Step:
        """The step that may roll for the current one: that itself, or else the one before."""
        step = self.machine.step
        if step.op == codes.ROLL or step.index == 0:
            return step
        return self.program.steps[step.index - 1]

    def _dice_rolled_by(self, rolling_step: Step, has_picked: bool) -> int:
        """The dice that a step would roll now for the current one."""
        machine = self.machine
        if rolling_step.op != codes.ROLL or rolling_step.phase != machine.step.phase:
            return 0
        if has_picked and machine.step.has_active:
            return 0
        if rolling_step.condition is not None and not evaluate(machine, rolling_step.condition):
            return 0
        return offered_dice(machine, rolling_step.dice, rolling_step.only, codes.ACTION)

    def _place_the_rest(self) -> None:
        """Put the dice that have no given place where the earlier steps of the turn must have left them."""
        machine = self.machine
        earlier_steps = self.program.steps[self.program.turn_start : machine.step.index]
        unplaced = lying_in(machine, codes.IN_POOL)
        if not self.is_plain:
            unplaced = without_bits(unplaced, self.placed)
        blank = without_bits(unplaced, self._showing() | due_dice(machine))
        if any(step.chooses_dice and not step.keeps for step in earlier_steps):
            for die in bits_of(blank):
                put_die(machine, die, codes.ASIDE)
        elif blank and any(step.op == codes.ROLL for step in earlier_steps):
            raise Fault(f"give a face to {self._names(blank)} too")
        for step in filter(_surely_clears_pool, earlier_steps):
            for die in bits_of(self._showing()):
                if has_bit(unplaced, die):
                    put_die(machine, die, step.to)


def _has_plain_turn(program: Program) -> bool:
    """Whether only picks and sweeps move the dice."""
    rules = program.definition.rules
    has_own_steps = rules.turn.steps or rules.setup or rules.rounds.start or rules.rounds.end
    has_own_actions = any(action.does == "move" or action.when for action in rules.actions.values())
    can_leave = any(die.leaves for die in program.sources[: program.dice])
    return not (has_own_steps or has_own_actions or can_leave)


def _read_face(program: Program, die: Source, given: object) -> int:
    """The code of a die's face, or 0 for none."""
    if given is None:
        return 0
    what = f"the face of {die.name}"
    faces = [shown_face(program, die.index, code) for code in sorted(set(die.faces))]
    numbers = [face for face in faces if isinstance(face, int)]
    is_name = isinstance(given, str) and given.strip()[:1].isalpha()
    has_only_numbers = numbers == faces
    if has_only_numbers or (numbers and not is_name):
        given = fields.number(given, what, min(1, *numbers), max(numbers))
    code = code_of_face(program, die.index, given, die.faces)
    if code is None:
        raise Fault(f"{what} must be {either(map(str, faces))}, not {fields.quoted(given)}")
    return code


def _surely_clears_pool(step: Step) -> bool:
    """Whether a step always moves the whole pool to one fixed place."""
    if step.op != codes.MOVE or step.dice is None or step.to in (codes.THIS_FIELD, codes.STAY):
        return False
    is_certain = step.condition is None and step.only is None and not step.passes
    return is_certain and bool(step.dice.places & codes.IN_POOL)
