"""Why a move is refused. It asks the machine's own tests, once the move was found missing from the legal ones."""

from collections.abc import Collection, Iterable

from ...errors import ErrorCode, IllegalMove
from ...language.faults import either, suggest
from ...wording.narration.refusals import (
    Blank,
    Clause,
    GiftNoun,
    Several,
    SomeGifts,
    TheArea,
    ThePlayer,
    TheThing,
    clause,
)
from ..bits import bit, has_bit
from ..fields import LONGEST_QUOTE, quoted
from ..machine import codes
from ..machine.accessors import face_of, place_of, taken_bits, task_of, used_bits
from ..machine.actions import may_change_die, numbers_of_die
from ..machine.dice import dice_of
from ..machine.entries import offered_dice, pending_numbers, select_die, select_sum_or_bonus
from ..machine.expressions import evaluate
from ..machine.gifts import unspent
from ..machine.open_entries import open_entry_of
from ..machine.readings import Offer
from ..machine.records import Action, Source, Target
from ..machine.state import Entry, Pending, State, borrow_machine, select_seat
from ..machine.sums import select_sum, sum_bit
from ..moves import Move
from ..names import bits_of, dice_due, die_name, waited_for
from ..reasons import in_notation, refusal
from .actions import check_can_spend, not_allowed, not_now, refuse_action, refuse_choice, where_die_lies, where_from
from .entries import approached, pending_first, refuse_entry
from .special import refusal_of_special_entry, refusal_of_taking, refusal_while_open

_MOST_LISTED = 16  # moves in one message


class Referee:
    """Goes through what a move needs, and raises `IllegalMove` at the first thing that it lacks."""

    def __init__(self, state: State, seat: int, move: Move) -> None:
        self.state = state
        self.move = move
        self.step = state.step
        self.program = state.program
        self.rules = state.program.definition.rules
        self.legal_moves = state.legal_moves[seat]
        self.pending = [item for item in state.pending if item.seat == seat]
        self.sources = {source.name: source for source in self.program.sources}
        self.actions = {action.name: action for action in self.program.actions}
        self.machine = borrow_machine(state)
        self.machine.held = None  # the checks change it
        select_seat(self.machine, seat)

    def raise_first_reason(self) -> None:
        """It returns only if it finds no reason against the move."""
        move = self.move
        self._check_is_asked()
        if begun := open_entry_of(self.machine):
            raise refusal_while_open(self.machine, begun, move)
        taken_for = self.sources.get(move.action or "")
        if taken_for and taken_for.one_of_each:
            self._check_taking(taken_for)
        is_choice = move.action in self._choice_words() and move.action not in self.actions
        if not is_choice:
            self._check_names()
        source = None if move.action else self.sources.get(move.source or "")
        pending = self._pending_of(source)
        if pending:
            self._check_pending(pending)
        elif move.kind == "skip" or (source and source.name in self.rules.bonuses):
            message = f"you have no pending {move.source}"
            raise refusal(
                "not_pending", "{it} is not waiting to be entered", for_programs=message, it=TheThing(str(move.source))
            )
        elif self.pending:
            raise self._pending_first()
        elif is_choice:
            refuse_choice(self.machine, move)
        elif move.action:
            refuse_action(self.machine, self.actions[move.action], move)
        elif task_of(self.machine) == codes.PICKING and (self.step.chooses_dice or self.step.gifts):
            raise self._choose_first()
        elif source is None:
            raise IllegalMove("must_enter", "you may only pass when nothing fits")
        elif source.dice:
            self._check_sum(source)
        else:
            self._check_die(source)

    # Any move

    def _check_is_asked(self) -> None:
        state = self.state
        if state.is_over:
            raise IllegalMove("game_over", "the game is over")
        if state.due:
            dice = ", ".join(die_name(self.program, die) for die in dice_due(state))
            raise refusal("roll_due", "the dice have to be rolled first", for_programs=f"roll {dice} first")
        if not self.legal_moves:
            message = f"player {self.machine.seat} owes no decision; the game waits for {waited_for(state)}"
            others = Several([ThePlayer(seat) for seat in bits_of(state.waiting)], "and")
            sentence = "the game waits for {others}, and not for {player}"
            raise refusal(
                "not_waiting", sentence, for_programs=message, others=others, player=ThePlayer(self.machine.seat)
            )

    def _choose_first(self) -> IllegalMove:
        moves = [legal_move.move for legal_move in self.legal_moves[:_MOST_LISTED]]
        message = f"choose first: {either(map(str, moves))}"
        if self.step.chooses_dice:
            return refusal("not_now", "first choose which dice to roll", for_programs=message)
        offered = Several([SomeGifts(move.dice) for move in moves if move.action == "choose"])
        return refusal("not_now", "first choose {offered}", for_programs=message, offered=offered)

    def _choice_words(self) -> set[str]:
        """The words that start the moves of this game's choices."""
        words = set()
        for step in self.program.steps:
            if step.op == codes.ASK and step.chooses_dice:
                words.add("roll")
            elif step.op == codes.ASK and step.gifts:
                words.add("choose")
        return words

    def _check_names(self) -> None:
        rules = self.rules
        move = self.move
        if move.action in self.sources:
            message = f"say where it goes: {move.action} in AREA CELL"
            raise refusal("bad_notation", "say where {it} goes", for_programs=message, it=TheThing(str(move.action)))
        _check_name(move.action, "action", [*rules.actions, *self._choice_words(), "pass"])
        for die in move.dice:
            _check_name(die, "die", rules.dice)
        if not move.action:
            self._check_source()
        _check_name(move.area, "area", rules.areas)
        for action in move.using:
            _check_name(action, "action", rules.actions)

    def _check_source(self) -> None:
        """To a player who puts an action or a pass in a cell, the name is not unknown."""
        source = self.move.source
        try:
            _check_name(source, "die, sum or bonus" if self.rules.sums else "die or bonus", self.sources)
        except IllegalMove as error:
            if source in self.rules.actions:
                it = TheThing(str(source))
                raise refusal(error.code, "{it} marks no cell by itself", for_programs=str(error), it=it) from None
            if source in ("pass", "skip"):
                raise refusal(error.code, f"a {source} marks no cell", for_programs=str(error)) from None
            raise

    def _select_target(self, what: str, targets: Iterable[Target]) -> Target:
        """Select the area that the move names, which has to be among the targets of `what` it enters."""
        in_sheet_order = sorted(targets, key=lambda target: target.area.index)
        by_area = {target.area.name: target for target in in_sheet_order}
        if self.move.area not in by_area:
            areas = " or ".join(by_area) or "no area"
            raise refusal(
                "wrong_area",
                "{it} goes in {areas}, not in {area}" if by_area else "{it} is not entered by itself",
                for_programs=f"{what} goes in {areas}, not in {self.move.area}",
                it=TheThing(str(self.move.source)),
                areas=Several([TheArea(name) for name in by_area]),
                area=TheArea(str(self.move.area)),
            )
        target = by_area[self.move.area]
        approached(self.machine, target)
        return target

    def _check_if_special(self, offer: Offer, target: Target) -> None:
        """A special source has reasons of its own, and one of them always holds."""
        if offer.source.is_special:
            raise refusal_of_special_entry(self.machine, offer, target, self.move)

    # Pending entries

    def _pending_of(self, source: Source | None) -> Pending | None:
        if source is None:
            return None
        return next((item for item in self.pending if item.source == source.index), None)

    def _pending_first(self) -> IllegalMove:
        return pending_first([legal_move.move for legal_move in self.legal_moves])

    def _check_pending(self, pending: Pending) -> None:
        move = self.move
        sources = self.program.sources
        source = sources[pending.source]
        if move.kind == "skip" and not source.is_optional:
            raise refusal("not_optional", "{it} cannot be declined", it=TheThing(source.name))
        if not source.is_first and any(sources[legal_move.source].is_first for legal_move in self.legal_moves):
            raise self._pending_first()
        if move.area is None:
            raise refusal("not_now", "{it} has no entry to decline", it=TheThing(source.name))
        if move.using:
            raise _takes_no_action(source, "pending")
        select_sum_or_bonus(self.machine, source.index, codes.BONUS, codes.NONE)
        targets = list(source.targets)
        if pending.area != codes.NONE:
            targets = [target for target in targets if target.area.index == pending.area]
        target = self._select_target(source.name, targets)
        self._check_if_special(Offer(source, codes.BONUS, codes.NONE, 0, pending.number), target)
        refuse_entry(self.machine, target, move, pending_numbers(self.machine, pending, target), is_die=False)

    # Picks of dice and sums

    def _check_has_pick(self) -> None:
        if task_of(self.machine) == codes.PICKING:
            return
        extra_dice = [action.name for action in self.step.extra_dice if unspent(self.machine, action.row)]
        if extra_dice:
            raise refusal(
                "not_now",
                "your picks are over; a further die costs {actions}",
                for_programs=f"your picks are over; a further die needs 'using {' or '.join(extra_dice)}'",
                actions=Several([SomeGifts([name]) for name in extra_dice]),
            )
        if self.step.window == "return_die":
            raise IllegalMove("not_now", "the next roll is still to come; return a die, or pass")
        message = f"nothing can be entered in the step {self.step.name}; use an action, or pass"
        raise refusal("not_now", "nothing can be entered now; use an action, or pass", for_programs=message)

    def _check_not_taken(self, name: str, its_bit: int, kind: str) -> None:
        if used_bits(self.machine) & its_bit:
            sentence = "you have already picked {it}; each pick takes another {kind}"
            raise refusal("die_unavailable", sentence, it=TheThing(name), kind=kind)
        if taken_bits(self.machine) & its_bit:
            raise refusal("die_unavailable", "an earlier player has taken {it}", it=TheThing(name))

    def _not_taken_in_step(self, code: ErrorCode, name: str, fault: Clause) -> IllegalMove:
        """The refusal that says what the step does take. The `fault` opens the message for programs."""
        offers: list[Blank] = [TheThing(source.name) for source in self.step.sums]
        dice = self.step.dice
        if dice and (dice.places or dice.named):
            offers.append(clause("a die from {where}", where=where_from(self.machine, dice)))
        message = clause(
            "{fault} the step {step} takes {offers}", fault=fault, step=self.step.name, offers=Several(offers)
        )
        sentence = "{it} cannot be entered now; take {offers}"
        return refusal(code, sentence, for_programs=in_notation(message), it=TheThing(name), offers=Several(offers))

    def _check_taking(self, source: Source) -> None:
        for die in self.move.dice:
            _check_name(die, "die", self.rules.dice)
        if self.pending:
            raise self._pending_first()
        self._check_is_offered(source)
        raise refusal_of_taking(self.machine, source, self.move)

    def _check_is_offered(self, source: Source) -> None:
        self._check_has_pick()
        its_bit = sum_bit(self.machine, source.index)
        if not its_bit:
            raise self._not_taken_in_step("not_now", source.name, clause("{it} cannot be entered now;", it=source.name))
        self._check_not_taken(source.name, its_bit, "sum")

    def _check_sum(self, source: Source) -> None:
        move = self.move
        self._check_is_offered(source)
        if move.using:
            raise _takes_no_action(source, "sum")
        if source.is_special:
            target = self._select_target(source.name, source.targets)
            self._check_if_special(Offer(source, codes.PICK, codes.NONE, 0, 0), target)
        numbers = select_sum(self.machine, source, codes.UNKNOWN if move.number is None else move.number)
        if not numbers:
            raise self._lacks_dice(source)
        target = self._select_target(source.name, source.targets)
        refuse_entry(self.machine, target, move, numbers, is_die=False)

    def _lacks_dice(self, source: Source) -> IllegalMove:
        """The refusal of a sum, with the first of its dice that is gone."""
        it = TheThing(source.name)
        dice = source.plus_one_of
        if source.dice:
            dice |= source.dice.named
        for die in bits_of(dice):
            if place_of(self.machine, die) in (codes.ASIDE, codes.OUT):
                lies = where_die_lies(self.machine, die)
                return refusal("die_unavailable", "{it} lacks its dice: {lies}", it=it, lies=lies)
        return refusal("die_unavailable", "{it} lacks its dice", it=it)

    def _check_die(self, die: Source) -> None:
        using = self.move.using
        extra_die = next((name for name in using if self.rules.actions[name].does == "extra_die"), None)
        if extra_die:
            self._check_extra_die(die, self.actions[extra_die])
        else:
            self._check_pick(die)
        if not face_of(self.machine, die.index):
            raise refusal("die_unavailable", "{die} has not been rolled", die=TheThing(die.name))
        kind = codes.EXTRA_DIE if extra_die else codes.PICK
        select_die(self.machine, die.index, kind)
        is_wild = face_of(self.machine, die.index) == die.wild_name
        number = 0 if is_wild else self._counts_as(die, using[1:] if extra_die else using)
        targets = [target for group in die.groups for target in group]
        target = self._select_target(f"the {die.name} die", targets)
        extra = self.actions[extra_die].index if extra_die else codes.NONE
        self._check_if_special(Offer(die, kind, extra, 0, 0), target)
        refuse_entry(self.machine, target, self.move, (number,), is_die=True)

    def _check_extra_die(self, die: Source, action: Action) -> None:
        machine = self.machine
        if self.step.window == "return_die" and action not in self.step.extra_dice:
            self._check_has_pick()
        if self.move.using[0] != action.name:
            message = f"name {action.name} first after 'using'"
            raise refusal("bad_notation", "name {action} first", for_programs=message, action=TheThing(action.name))
        check_can_spend(machine, action)
        if task_of(machine) != codes.USING_ACTIONS or action not in self.step.extra_dice:
            raise not_now(machine, action)
        if has_bit(used_bits(machine), die.index):
            raise refusal("die_unavailable", "{die} has already been your extra die this turn", die=TheThing(die.name))
        if not has_bit(dice_of(machine, action.dice), die.index):
            raise refusal(
                "die_unavailable",
                "{lies}, and {action} takes a die from {where}",
                lies=where_die_lies(machine, die.index),
                action=TheThing(action.name),
                where=where_from(machine, action.dice),
            )
        if not has_bit(offered_dice(machine, action.dice, action.condition, codes.EXTRA_DIE), die.index):
            raise not_allowed(machine, action, die.name)

    def _check_pick(self, die: Source) -> None:
        machine = self.machine
        step = self.step
        self._check_has_pick()
        self._check_not_taken(die.name, bit(die.index), "die")
        usual_dice = offered_dice(machine, step.dice, None, codes.PICK)
        if not has_bit(usual_dice, die.index):
            self._check_fallback(die, usual_dice)
        select_die(machine, die.index, codes.PICK)
        if step.only and not evaluate(machine, step.only):
            message = f"{die.name} does not meet the 'only' of the step {step.name}"
            sentence = "the rules do not let you take {die} now"
            raise refusal("die_unavailable", sentence, for_programs=message, rule=step.name, die=TheThing(die.name))

    def _check_fallback(self, die: Source, usual_dice: int) -> None:
        """A step may offer other dice to a player who can enter none of the usual ones."""
        machine = self.machine
        step = self.step
        lies = where_die_lies(machine, die.index)
        fallback = step.otherwise if machine.players > 1 else step.solo_otherwise
        if not has_bit(offered_dice(machine, fallback, None, codes.PICK), die.index):
            raise self._not_offered(die, lies)
        for entry in self.legal_moves:
            if not isinstance(entry, Entry) or entry.changes:
                continue
            is_sum = not entry.dice
            if is_sum or entry.dice & usual_dice:
                sentence = "{lies}; you may take it only when no die from {where} fits"
                raise refusal("die_unavailable", sentence, lies=lies, where=where_from(machine, step.dice))

    def _not_offered(self, die: Source, lies: Clause) -> IllegalMove:
        step = self.step
        if step.sums:
            return self._not_taken_in_step("die_unavailable", die.name, clause("{lies}, and", lies=lies))
        if step.dice and step.dice.places == codes.IN_POOL and not step.dice.named:
            return refusal("die_unavailable", "{lies}, not in the pool", lies=lies)
        picks = "passive picks" if step.who == codes.OTHER_PLAYERS else "picks"
        where = where_from(self.machine, step.dice)
        return refusal("die_unavailable", "{lies}, and {picks} come from {where}", lies=lies, picks=picks, where=where)

    # The number that a die counts as

    def _counts_as(self, die: Source, changers: tuple[str, ...]) -> int:
        """The number that the selected die counts as, with some actions spent on changing it."""
        number = self.move.number
        face = self.machine.face
        if face == die.wild:
            return self._star_counts_as(die, changers)
        if changers:
            return self._changed_number(die, changers)
        if number == face:
            message = f"{die.name} shows {face}; leave out 'as'"
            raise refusal(
                "wrong_number", "{die} shows {face} already", for_programs=message, die=TheThing(die.name), face=face
            )
        if number is not None:
            sentence = "{die} shows {face}; it takes an action to count as {number}"
            raise refusal("wrong_number", sentence, die=TheThing(die.name), face=face, number=number)
        return face

    def _star_counts_as(self, die: Source, changers: tuple[str, ...]) -> int:
        face = self.machine.face
        number = face if self.move.number is None else self.move.number
        if changers or self.move.number == face or not 1 <= number <= die.highest:
            star = clause(
                "{die} shows a star, which counts as 1 to {most} for free", die=TheThing(die.name), most=die.highest
            )
            message = f"{in_notation(star)}; for {face}, leave out 'as'"
            raise refusal("wrong_number", "{star}", for_programs=message, star=star)
        return number

    def _changed_number(self, die: Source, changers: tuple[str, ...]) -> int:
        action = self.actions[changers[0]]
        self._check_changer(die, action, changers)
        name = die.name
        number = self.move.number
        face = self.machine.face
        if number is None or number == face:
            ask = clause("{die} shows {face}; say which other number it counts as", die=TheThing(name), face=face)
            raise refusal("wrong_number", "{ask}", for_programs=f"{in_notation(ask)}: {name} as N", ask=ask)
        costs = {each.number: each.changes for each in numbers_of_die(self.machine) if each.changer == action.index}
        if number not in costs:
            reachable = ", ".join(map(str, costs)) or "no other number"
            raise refusal(
                "wrong_number",
                "your {action} can turn the {face} into {reachable}, not {number}",
                for_programs=f"your {action.name} can turn the {name} {face} into {reachable}, not {number}",
                action=GiftNoun(action.name),
                face=face,
                reachable=Several(list(costs) or [reachable]),
                number=number,
            )
        if costs[number] != len(changers):
            message = f"turning {face} into {number} takes exactly {costs[number]} {action.name}"
            sentence = "turning {face} into {number} takes exactly {price}"
            price = SomeGifts([action.name] * costs[number])
            raise refusal("wrong_number", sentence, for_programs=message, face=face, number=number, price=price)
        return number

    def _check_changer(self, die: Source, action: Action, changers: tuple[str, ...]) -> None:
        machine = self.machine
        if self.rules.actions[action.name].does != "change_number":
            raise refusal("action_unavailable", "{action} does not change a die's number", action=TheThing(action.name))
        if set(changers) != {action.name} or (len(changers) > 1 and not action.stacks):
            sentence = "{action} cannot be combined with another change to the same die"
            raise refusal("action_unavailable", sentence, action=TheThing(action.name))
        check_can_spend(machine, action, len(changers))
        if action not in self.step.changers:
            raise not_now(machine, action)
        if not may_change_die(machine, action):
            raise not_allowed(machine, action, die.name)


def _check_name(name: str | None, kind: str, known: Collection[str]) -> None:
    if name is not None and name not in known:
        hint = suggest(name[:LONGEST_QUOTE], known)
        missing = f"there is no {kind} named {quoted(name)}"
        raise refusal("unknown_name", "{missing}", for_programs=missing + hint, missing=missing)


def _takes_no_action(source: Source, kind: str) -> IllegalMove:
    message = f"actions cannot be spent on the {kind} {source.name}"
    return refusal(
        "action_unavailable", "actions cannot be spent on {it}", for_programs=message, it=TheThing(source.name)
    )
