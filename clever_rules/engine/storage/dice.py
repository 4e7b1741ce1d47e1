"""Reads the dice of a position, and sees that they suit its step."""

from collections.abc import Mapping
from typing import Any

from ...language import limits
from ...language.faults import Fault, either
from .. import fields
from ..compiler.layout import PLACE_CODES
from ..machine import codes
from ..machine.expressions import evaluate
from ..machine.flow import drawable
from ..machine.options import offered_dice
from ..machine.program import Source
from ..machine.state import Machine, go_to, lying_in, put_die, sit
from ..names import bits_of


class DiceReader:
    """Places the dice at once. The rest needs the step.

    Only in a plain turn of picks and sweeps does the step say how the dice must lie. Elsewhere they may lie anyhow.
    """

    def __init__(self, m: Machine, data: dict[str, Any]) -> None:
        self.m, self.data, rules = m, data, m.program.definition.rules
        self.dice = {source.name: source for source in m.program.sources[: m.program.dice]}
        is_moved = any(action.does == "move" or action.when for action in rules.actions.values())
        has_steps = rules.turn.steps or rules.setup or rules.rounds.start or rules.rounds.end
        self.is_plain = not (has_steps or is_moved or any(die.leaves for die in self.dice.values()))
        self.placed = 0  # the dice whose place is given
        for name, value in fields.mapping(data.get("dice"), "dice", self.dice).items():
            keys = ("face", "place", "field", "flagged")
            self._place(
                self.dice[name], fields.mapping(value, name, keys) if isinstance(value, Mapping) else {"face": value}
            )
        self.are_rolled = bool(self._showing())
        self.has_picked = False

    def _showing(self) -> int:
        return sum(1 << die.index for die in self.dice.values() if self.m.slots[codes.FACES + die.index])

    def _names(self, dice: int) -> list[str]:
        return [self.m.program.sources[die].name for die in bits_of(dice)]

    def _place(self, die: Source, given: dict[str, Any]) -> None:
        m, name, has_field = self.m, die.name, given.get("field") is not None
        face = 0
        if given.get("face") is not None:
            face = fields.number(given["face"], f"the face of {name}", 1, max(die.faces))
            if face not in die.faces:
                raise Fault(f"the face of {name} must be {either(map(str, sorted(set(die.faces))))}, not {face}")
        known = (
            ("pool", "platter", "field") if self.is_plain else (*PLACE_CODES, *["field"] * bool(m.program.die_fields))
        )
        place = fields.word(given.get("place", "field" if has_field else "pool"), f"the place of {name}", known)
        if place != "field" and has_field:
            raise Fault(f"{name} cannot lie both in the {place} and on a die field")
        if self.is_plain and place != "pool" and given.get("face") is None:
            raise Fault(f"{name} has left the pool, so it needs a face")
        if place == "field":
            put_die(
                m, die.index, fields.number(given.get("field"), f"the die field of {name}", 1, m.program.die_fields)
            )
        else:
            put_die(m, die.index, PLACE_CODES[place])
        m.slots[codes.FACES + die.index] = face
        if given.get("flagged") not in (None, True, False):
            raise Fault(f"whether {name} is flagged must be true or false")
        m.slots[codes.FLAGGED] |= bool(given.get("flagged")) << die.index
        self.placed |= ("place" in given or has_field) << die.index

    def count_rolls(self, has_picked: bool) -> None:
        """Settle which pass of a repeat it is. By default, that follows from the die fields that are taken."""
        m, data, step = self.m, self.data, self.m.step
        self.has_picked = has_picked
        taken = [place for die in self.dice.values() if (place := m.slots[codes.PLACES + die.index]) > 0]
        if step.passes:
            is_picking = step.to == codes.THIS_FIELD and not has_picked
            usual = max(max(taken, default=0) + is_picking, 1)
            most = any(action.does == codes.EXTRA_ROLL for action in m.program.actions)
            passes = step.passes + fields.number(data.get("extra_rolls", 0), "extra_rolls", 0, int(most))
            if self.is_plain and (usual > passes or (is_picking and not lying_in(m, codes.IN_POOL))):
                raise Fault("no die is left to pick; set the phase to extra or passive")
            given = data.get("roll", min(usual, passes))
            m.slots[codes.ROLL_NUMBER] = fields.number(given, "roll", usual if self.is_plain else 1, passes)
            m.slots[codes.EXTRA_ROLLS] = passes - step.passes
        if step.passes or not self.is_plain:
            m.slots[codes.REROLLS] = fields.number(data.get("rerolls", 0), "rerolls", 0, limits.NUMBER)
        is_dealt = m.players == 1 and step.solo
        if self.is_plain and not is_dealt and step.op != codes.OVER and len(set(taken)) < len(taken):
            raise Fault("two dice lie on one die field")

    def find_due(self) -> None:
        """Settle which dice are due: those named, or else those of the step's roll if none of them shows a face."""
        m, step = self.m, self.m.step
        sit(m, m.slots[codes.ACTIVE])
        if step.op == codes.DRAW:
            m.slots[codes.DUE] = (bool(drawable(m)) and m.slots[codes.REROLLS] < step.picks) << codes.NOT_A_DIE
            return
        listed = fields.items(self.data.get("dice_to_roll"), "dice_to_roll", limits.DICE)
        named = sum({1 << self.dice[fields.word(name, "dice_to_roll", self.dice)].index for name in listed})
        roll = step if step.op == codes.ROLL else m.program.steps[step.index - 1] if step.index else step
        is_rolled_for = roll.op == codes.ROLL and roll.phase == step.phase and not (self.has_picked and step.has_active)
        usual = 0
        if is_rolled_for and (roll.condition is None or evaluate(m, roll.condition)):
            usual = offered_dice(m, roll.dice, roll.only, codes.ACTION)
        can_reroll = any(action.does == codes.REROLL for action in step.actions)
        is_own_roll = step.chooses_dice or (m.slots[codes.REROLLS] > 0 and can_reroll)
        if named and named != usual and not (is_own_roll and not named & lying_in(m, codes.SET_ASIDE | codes.LEFT)):
            raise Fault(f"dice_to_roll must be {', '.join(self._names(usual)) or 'empty'} in this phase")
        is_waiting = bool(self.data.get("waiting_for"))
        m.slots[codes.DUE] = named or (usual if step is roll or not (usual & self._showing() or is_waiting) else 0)
        if step.op == codes.ASK:
            self._place_the_rest()
        if m.slots[codes.DUE] and not is_own_roll:
            go_to(m, roll.index)

    def _place_the_rest(self) -> None:
        m, steps = self.m, self.m.program.steps
        turn = next(step.index for step in steps if step.op == codes.TURN)
        earlier = steps[turn : m.step.index]
        unplaced = lying_in(m, codes.IN_POOL) & (-1 if self.is_plain else ~self.placed)
        blank = unplaced & ~self._showing() & ~m.slots[codes.DUE]
        if any(step.chooses_dice for step in earlier):
            for die in bits_of(blank):
                put_die(m, die, codes.ASIDE)
        elif blank and any(step.op == codes.ROLL for step in earlier):
            raise Fault(f"give a face to {', '.join(self._names(blank))} too")
        for step in earlier:  # once the pool has been cleared, dice with no other place lie where it went
            if step.op == codes.MOVE and step.dice and step.dice.places & codes.IN_POOL and step.to > codes.THIS_FIELD:
                is_certain = step.condition is None and step.only is None and not step.passes
                for die in bits_of(unplaced & self._showing()) if is_certain else ():
                    put_die(m, die, step.to)
