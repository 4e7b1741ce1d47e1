"""Why a move is refused. It asks the machine's own tests, once the move was found missing from the legal ones."""

from collections.abc import Iterable

from ...errors import IllegalMove
from ...language.faults import either, suggest
from ..fields import quoted
from ..machine import codes
from ..machine.entries import hold_die, hold_other, pending_numbers
from ..machine.expressions import evaluate
from ..machine.options import may_change_die, offered_dice, readings_of_die, unspent
from ..machine.program import Action, Source, Target
from ..machine.state import Entry, Pending, State, borrow, dice_of, sit
from ..machine.sums import hold_sum, sum_bit
from ..moves import Move
from ..names import bits_of, dice_due, die_name, waited_for
from .actions import holding, lies, not_allowed, not_now, refuse_action, refuse_choice, where
from .entries import approached, refuse_entry


class Referee:
    """Goes through what a move needs, and raises at the first thing that it lacks."""

    def __init__(self, state: State, seat: int, move: Move) -> None:
        self.state, self.move, self.options = state, move, state.options[seat]
        self.program, self.rules, self.step = state.program, state.program.definition.rules, state.step
        self.m = m = borrow(state)
        m.held = None
        sit(m, seat)
        self.task, self.used = m.slots[m.base + codes.TASK], m.slots[m.base + codes.USED]
        self.pending = [item for item in state.pending if item.seat == seat]
        self.sources = {source.name: source for source in self.program.sources}
        self.actions = {action.name: action for action in self.program.actions}

    def judge(self) -> None:
        state, move = self.state, self.move
        if state.is_over:
            raise IllegalMove("game_over", "the game is over")
        if state.due:
            raise IllegalMove(
                "roll_due", f"roll {', '.join(die_name(self.program, die) for die in dice_due(state))} first"
            )
        if not self.options:
            raise IllegalMove(
                "not_waiting", f"player {self.m.seat} owes no decision; the game waits for {waited_for(state)}"
            )
        is_choice = move.action in self.choices() and move.action not in self.actions
        if not is_choice:
            self.know_names()
        named = self.sources.get(move.source or "") if not move.action else None
        item = next((item for item in self.pending if named and item.source == named.index), None)
        if item:
            self.judge_pending(item)
        elif move.kind == "skip" or (named and named.name in self.rules.bonuses):
            raise IllegalMove("not_pending", f"you have no pending {move.source}")
        elif self.pending:
            raise self.pending_first()
        elif is_choice:
            refuse_choice(self.m, move)
        elif move.action:
            refuse_action(self.m, self.actions[move.action], move)
        elif self.task == codes.PICKING and (self.step.chooses_dice or self.step.gifts):
            raise IllegalMove("not_now", f"choose first: {either([str(option.move) for option in self.options[:16]])}")
        elif named is None:
            raise IllegalMove("must_enter", "you may only pass when nothing fits")
        elif named.dice:
            self.judge_sum(named)
        else:
            self.judge_die(named)

    def choices(self) -> set[str]:
        """The words that start the moves of this game's choices."""
        asking = [step for step in self.program.steps if step.op == codes.ASK]
        return {"roll" if step.chooses_dice else "choose" for step in asking if step.chooses_dice or step.gifts}

    def know_names(self) -> None:
        rules, move = self.rules, self.move
        if move.action in self.sources:
            raise IllegalMove("bad_notation", f"say where it goes: {move.action} in AREA CELL")
        named: list[tuple[str | None, str, Iterable[str]]] = [
            (move.action, "action", [*rules.actions, *self.choices(), "pass"])
        ]
        named += [(die, "die", rules.dice) for die in move.dice]
        named += (
            [] if move.action else [(move.source, "die, sum or bonus" if rules.sums else "die or bonus", self.sources)]
        )
        named += [(move.area, "area", rules.areas), *((action, "action", rules.actions) for action in move.using)]
        for name, kind, known in named:
            if name is not None and name not in known:
                raise IllegalMove("unknown_name", f"there is no {kind} named {quoted(name)}{suggest(name[:60], known)}")

    def pending_first(self) -> IllegalMove:
        names = dict.fromkeys(str(option.move.source) for option in self.options)
        return IllegalMove("pending_first", f"enter {' and '.join(names)} first")

    def target(self, what: str, targets: list[Target]) -> Target:
        """The one that the move names, approached."""
        areas = {target.area.name: target for target in sorted(targets, key=lambda target: target.area.index)}
        if self.move.area not in areas:
            raise IllegalMove(
                "wrong_area", f"{what} goes in {' or '.join(areas) or 'no area'}, not in {self.move.area}"
            )
        approached(self.m, areas[self.move.area])
        return areas[self.move.area]

    def judge_pending(self, item: Pending) -> None:
        move, source = self.move, self.program.sources[item.source]
        if move.kind == "skip" and not source.is_optional:
            raise IllegalMove("not_optional", f"{source.name} cannot be declined")
        if not source.is_first and any(self.program.sources[option.source].is_first for option in self.options):
            raise self.pending_first()
        if move.area is None:
            raise IllegalMove("not_now", f"{source.name} has no entry to decline")
        if move.using:
            raise IllegalMove("action_unavailable", f"actions cannot be spent on the pending {source.name}")
        hold_other(self.m, source.index, codes.BONUS, -1)
        target = self.target(source.name, [each for each in source.targets if item.area in (-1, each.area.index)])
        refuse_entry(self.m, target, move, pending_numbers(self.m, item, target), is_die=False)

    def picking(self) -> None:
        """See that the player has a pick to make."""
        if self.task == codes.PICKING:
            return
        if extras := " or ".join(action.name for action in self.step.extra_dice if unspent(self.m, action.row)):
            raise IllegalMove("not_now", f"your picks are over; a further die needs 'using {extras}'")
        if self.step.window == "return_die":
            raise IllegalMove("not_now", "the next roll is still to come; return a die, or pass")
        raise IllegalMove("not_now", f"nothing can be entered in the step {self.step.name}; use an action, or pass")

    def untaken(self, name: str, bit: int, kind: str) -> None:
        if self.used & bit:
            raise IllegalMove("die_unavailable", f"you have already picked {name}; each pick takes another {kind}")
        if self.m.slots[codes.TAKEN] & bit:
            raise IllegalMove("die_unavailable", f"an earlier player has taken {name}")

    def offered(self) -> str:
        """What this step lets a player enter."""
        dice = self.step.dice
        dice_too = [f"a die from {where(self.m, dice)}"] if dice and (dice.places or dice.named) else []
        return f"the step {self.step.name} takes {either([*(source.name for source in self.step.sums), *dice_too])}"

    def judge_sum(self, source: Source) -> None:
        m, move = self.m, self.move
        self.picking()
        if not (bit := sum_bit(m, source.index)):
            raise IllegalMove("not_now", f"{source.name} cannot be entered now; {self.offered()}")
        self.untaken(source.name, bit, "sum")
        if move.using:
            raise IllegalMove("action_unavailable", f"actions cannot be spent on the sum {source.name}")
        if not (numbers := hold_sum(m, source, codes.UNKNOWN if move.number is None else move.number)):
            named = bits_of((source.dice.named if source.dice else 0) | source.plus_one_of)
            gone = [lies(m, die) for die in named if m.slots[codes.PLACES + die] < codes.PLATTER]
            raise IllegalMove(
                "die_unavailable",
                f"{source.name} lacks its dice" + f": {gone[0]}" if gone else f"{source.name} lacks its dice",
            )
        refuse_entry(m, self.target(source.name, list(source.targets)), move, numbers, is_die=False)

    def judge_die(self, die: Source) -> None:
        move = self.move
        extra = next((name for name in move.using if self.rules.actions[name].does == "extra_die"), None)
        if extra:
            self.judge_extra(die, self.actions[extra])
        else:
            self.judge_pick(die)
        if not self.m.slots[codes.FACES + die.index]:
            raise IllegalMove("die_unavailable", f"{die.name} has not been rolled")
        hold_die(self.m, die.index, codes.EXTRA_DIE if extra else codes.PICK)
        number = self.judge_change(die, move.using[1:] if extra else move.using)
        target = self.target(f"the {die.name} die", [target for group in die.groups for target in group])
        refuse_entry(self.m, target, move, (number,), is_die=True)

    def judge_extra(self, die: Source, action: Action) -> None:
        m, bit = self.m, 1 << die.index
        if self.step.window == "return_die" and action not in self.step.extra_dice:
            self.picking()
        if self.move.using[0] != action.name:
            raise IllegalMove("bad_notation", f"name {action.name} first after 'using'")
        holding(m, action)
        if self.task != codes.WINDOW or action not in self.step.extra_dice:
            raise not_now(m, action)
        if self.used & bit:
            raise IllegalMove("die_unavailable", f"{die.name} has already been your extra die this turn")
        if not dice_of(m, action.dice) & bit:
            raise IllegalMove(
                "die_unavailable", f"{lies(m, die.index)}, and {action.name} takes a die from {where(m, action.dice)}"
            )
        if not offered_dice(m, action.dice, action.condition, codes.EXTRA_DIE) & bit:
            raise not_allowed(m, action, die.name)

    def judge_pick(self, die: Source) -> None:
        m, step, bit = self.m, self.step, 1 << die.index
        self.picking()
        self.untaken(die.name, bit, "die")
        usual, place = offered_dice(m, step.dice, None, codes.PICK), lies(m, die.index)
        if not usual & bit:
            if not offered_dice(m, step.otherwise if m.players > 1 else step.solo_otherwise, None, codes.PICK) & bit:
                whose = "passive picks" if step.who == codes.OTHER_PLAYERS else "picks"
                rule = self.offered() if step.sums else f"{whose} come from {where(m, step.dice)}"
                is_from_pool = step.dice and (step.dice.places, step.dice.named) == (codes.IN_POOL, 0) and not step.sums
                raise IllegalMove(
                    "die_unavailable", f"{place}, not in the pool" if is_from_pool else f"{place}, and {rule}"
                )
            entries = [option for option in self.options if isinstance(option, Entry)]
            if any(not entry.changes and (not entry.dice or entry.dice & usual) for entry in entries):
                raise IllegalMove(
                    "die_unavailable", f"{place}; you may take it only when no die from {where(m, step.dice)} fits"
                )
        hold_die(m, die.index, codes.PICK)
        if step.only and not evaluate(m, step.only):
            raise IllegalMove(
                "die_unavailable", f"{die.name} does not meet the 'only' of the step {step.name}", step.name
            )

    def judge_change(self, die: Source, using: tuple[str, ...]) -> int:
        """The number that the die in hand counts as."""
        m, name, number = self.m, die.name, self.move.number
        face = m.face
        if face == die.wild:
            if using or number == face or not 1 <= (number or face) <= die.highest or number == 0:
                message = (
                    f"{name} shows a star, which counts as 1 to {die.highest} for free; for {face}, leave out 'as'"
                )
                raise IllegalMove("wrong_number", message)
            return number or face
        if not using:
            if number is not None:
                hint = "leave out 'as'" if number == face else f"it takes an action to count as {number}"
                raise IllegalMove("wrong_number", f"{name} shows {face}; {hint}")
            return face
        action = self.actions[using[0]]
        if self.rules.actions[action.name].does != "change_number":
            raise IllegalMove("action_unavailable", f"{action.name} does not change a die's number")
        if set(using) != {action.name} or (len(using) > 1 and not action.stacks):
            raise IllegalMove(
                "action_unavailable", f"{action.name} cannot be combined with another change to the same die"
            )
        holding(m, action, len(using))
        if action not in self.step.changers:
            raise not_now(m, action)
        if not may_change_die(m, action):
            raise not_allowed(m, action, name)
        if number is None or number == face:
            raise IllegalMove("wrong_number", f"{name} shows {face}; say which other number it counts as: {name} as N")
        costs = {each.number: each.changes for each in readings_of_die(m) if each.changer == action.index}
        if number not in costs:
            within = ", ".join(map(str, costs)) or "no other number"
            raise IllegalMove(
                "wrong_number", f"your {action.name} can turn the {name} {face} into {within}, not {number}"
            )
        if costs[number] != len(using):
            raise IllegalMove(
                "wrong_number", f"turning {face} into {number} takes exactly {costs[number]} {action.name}"
            )
        return number
