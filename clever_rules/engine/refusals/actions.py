"""Why an action or a choice is refused."""

from collections import Counter
from collections.abc import Iterable
from typing import NoReturn

from ...errors import IllegalMove
from ...language.faults import either
from ...language.model import is_ability, is_only_a_price
from ...wording.actions import action_condition
from ...wording.english import spelled
from ...wording.narration.refusals import Blank, Clause, GiftNoun, Several, SomeGifts, TheThing, clause, things
from ..bits import has_bit
from ..machine import codes
from ..machine.accessors import place_of, seat_slot, taken_bits, task_of, used_bits
from ..machine.actions import action_dice, is_in_time
from ..machine.dice import dice_of
from ..machine.entries import offered_dice
from ..machine.gifts import unspent, uses_left
from ..machine.records import Action, Dice
from ..machine.state import Machine
from ..moves import Move
from ..names import bits_of, dice_by_name, die_name, takeable
from ..reasons import in_notation, refusal

_USUAL_TIMES = {
    "reroll": "by the active player, after a roll and before taking a die",
    "return_die": "by the active player, just before a later roll",
    "extra_die": "at the end of your part of a turn",
    "extra_roll": "by the active player, once, after the last roll and while dice are left in the pool",
}
_ENTRY_FORMS = {"extra_die": "DIE in AREA CELL", "change_number": "DIE as N in AREA CELL"}
_PLACES = {codes.IN_POOL: "the pool", codes.ON_PLATTER: "the platter", codes.ON_FIELDS: "the die fields"}
_LIES = {
    codes.POOL: "lies in the pool",
    codes.PLATTER: "lies on the platter",
    codes.ASIDE: "is set aside",
    codes.OUT: "has left the game",
}


def where_die_lies(machine: Machine, die: int) -> Clause:
    """As in "white lies on the platter"."""
    place = place_of(machine, die)
    lies = _LIES.get(place, f"lies on die field {place}")
    return clause("{die} {lies}", die=TheThing(die_name(machine.program, die)), lies=lies)


def where_from(machine: Machine, dice: Dice | None) -> Blank:
    """Some dice by their places and names, to follow "a die from"."""
    if dice is None:
        return "nowhere"
    places = [name for place, name in _PLACES.items() if dice.places & place]
    if len(places) == len(_PLACES):
        return "anywhere"
    names = [TheThing(die_name(machine.program, die)) for die in bits_of(dice.named)]
    return Several([*places, *names]) if places or names else "nowhere"


def check_can_spend(machine: Machine, action: Action, count: int = 1) -> None:
    """See that the selected seat holds enough of an action, and can pay for it."""
    held = unspent(machine, action.row)
    if held < count and not action.is_only_bought:
        raise _too_few(machine, action, held)
    for limit in action.limits:
        if seat_slot(machine, limit.slot) + count > limit.most:
            sentence = "you may use {action} at most {times} in a {period}"
            times = "once" if limit.most == 1 else f"{spelled(limit.most)} times"
            raise refusal(
                "action_unavailable", sentence, action=TheThing(action.name), times=times, period=limit.period
            )
    if uses_left(machine, action) < count:
        raise too_dear(machine, TheThing(action.name), action.costs * count)


def too_dear(machine: Machine, what: Blank, price: Iterable[int]) -> IllegalMove:
    """The refusal of something that a player cannot pay for. The `price` lists gifts by their indexes."""
    names = [machine.program.gifts[gift].name for gift in price]
    amounts = either([f"{number} {name}" for name, number in Counter(names).items()], "and")
    sentence = "{what} costs {price}, which you do not have"
    message = sentence.format(what=in_notation(what), price=amounts)
    return refusal("action_unavailable", sentence, for_programs=message, what=what, price=SomeGifts(names))


def _too_few(machine: Machine, action: Action, held: int) -> IllegalMove:
    if held:
        how_many = f"only {held}"
        amount = clause("only {some}", some=SomeGifts([action.name] * held))
    else:
        how_many = "no"
        amount = clause("no {action}", action=GiftNoun(action.name))
    model = machine.program.definition.rules.actions[action.name]
    rest = "to spend"
    if is_ability(model):
        limit = f"{model.per_turn} a turn" if model.per_turn else f"{model.per_round} a round"
        rest = f"left of your {limit}"
    message = f"you have {how_many} {action.name} {rest}"
    return refusal("action_unavailable", "you have {amount} {rest}", for_programs=message, amount=amount, rest=rest)


def not_now(machine: Machine, action: Action) -> IllegalMove:
    """The refusal that says when an action can be used."""
    definition = machine.program.definition
    model = definition.rules.actions[action.name]
    has_usual_time = not model.when and not definition.rules.turn.steps
    if has_usual_time and model.does in _USUAL_TIMES:
        return refusal(
            "not_now", "{it} can only be used {when}", it=TheThing(action.name), when=_USUAL_TIMES[model.does]
        )
    message = f"{action.name} can only be used in the step {either(definition.usage(action.name).when)}"
    return refusal("not_now", "{it} cannot be used at this moment", for_programs=message, it=TheThing(action.name))


def not_allowed(machine: Machine, action: Action, die: str | None) -> IllegalMove:
    """The refusal that gives an action's own condition."""
    reason = action_condition(machine.program.definition, action.name) or "It would change nothing."
    how = clause("on {die}", die=TheThing(die)) if die else "now"
    sentence = "{action} cannot be used {how}. {reason}"
    return refusal("action_unavailable", sentence, action=TheThing(action.name), how=how, reason=reason)


def refuse_action(machine: Machine, action: Action, move: Move) -> NoReturn:
    """Raise the first reason against a move that is an action by itself."""
    if is_only_a_price(machine.program.definition.rules.actions[action.name]):
        sentence = "{action} does nothing by itself; it only pays for other things"
        raise refusal("action_unavailable", sentence, action=TheThing(action.name))
    _check_notation(machine, action, move)
    check_can_spend(machine, action)
    first_task = codes.PICKING if machine.step.has_pick else codes.USING_ACTIONS
    if action not in machine.step.actions or task_of(machine) != first_task or not is_in_time(machine, action):
        raise not_now(machine, action)
    if not move.dice:
        raise not_allowed(machine, action, None)
    for name in move.dice:
        _check_die(machine, action, name)
    if action.does == codes.SWAP and move.number is None:
        sentence = "{action} takes two dice with different faces, each of which the other die has"
        raise refusal("action_unavailable", sentence, action=TheThing(action.name))
    raise _wrong_number(machine, action, move)


def _check_notation(machine: Machine, action: Action, move: Move) -> None:
    name = action.name
    does = machine.program.definition.rules.actions[name].does
    if does in _ENTRY_FORMS:
        message = f"{name} is part of an entry: {_ENTRY_FORMS[does]} using {name}"
        sentence = "{action} is spent together with an entry; choose a die, and where it goes"
        raise refusal("bad_notation", sentence, for_programs=message, action=TheThing(name))
    if action.choose in (0, codes.ALL):
        if move.dice:
            sentence = "{action} leaves you no choice of dice"
            raise refusal("bad_notation", sentence, for_programs=f"write '{name}' alone", action=TheThing(name))
        return
    if action.choose == codes.ANY:
        has_right_count = len(move.dice) > 0
        form = "DIE ..."
    else:
        has_right_count = len(move.dice) == action.choose
        form = " ".join(["DIE"] * action.choose)
    if not has_right_count or len(set(move.dice)) < len(move.dice):
        what = "the die" if action.choose == 1 else "different dice"
        dice = "one or more dice" if action.choose == codes.ANY else spelled(action.choose, "die")
        message = f"name {what}: {name} {form}"
        raise refusal(
            "bad_notation", "choose {dice} for {action}", for_programs=message, dice=dice, action=TheThing(name)
        )


def _check_die(machine: Machine, action: Action, name: str) -> None:
    die = dice_by_name(machine.program)[name]
    if not has_bit(dice_of(machine, action.dice), die):
        raise refusal(
            "die_unavailable",
            "{lies}, and {action} works on dice from {where}",
            lies=where_die_lies(machine, die),
            action=TheThing(action.name),
            where=where_from(machine, action.dice),
        )
    if not has_bit(action_dice(machine, action), die):
        raise not_allowed(machine, action, name)


def _wrong_number(machine: Machine, action: Action, move: Move) -> IllegalMove:
    """The refusal that lists what the action can do to the same dice."""
    alternatives = []
    for legal_move in machine.legal_moves[machine.seat]:
        if legal_move.action == action.index and legal_move.move.dice == move.dice:
            alternatives.append(str(legal_move.move))
    cannot = clause("{action} cannot do that to {dice}", action=TheThing(action.name), dice=things(move.dice, "and"))
    message = in_notation(cannot)
    if alternatives:
        message += f"; write {either(alternatives)}"
    return refusal("wrong_number", "{cannot}", for_programs=message, cannot=cannot)


def refuse_choice(machine: Machine, move: Move) -> NoReturn:
    """Raise the first reason against a move that starts with `roll` or `choose`."""
    step = machine.step
    offers_this_choice = step.chooses_dice if move.action == "roll" else bool(step.gifts)
    if step.op != codes.ASK or not offers_this_choice or task_of(machine) != codes.PICKING:
        raise IllegalMove("not_now", f"there is nothing to {move.action} now")
    offered = things(_offered_names(machine, move))
    members = takeable(machine.program, step.index)
    taken = taken_bits(machine) | used_bits(machine)
    for name in move.dice:
        member = members.get(name)
        if member is None or (member < codes.NOT_A_DIE) != step.chooses_dice:
            message = f"you cannot {move.action} {name}; {move.action} {in_notation(offered)}"
            sentence = "you can {verb} only {offered}"
            raise refusal("unknown_name", sentence, for_programs=message, verb=str(move.action), offered=offered)
        if step.chooses_dice:
            if not has_bit(offered_dice(machine, step.dice, step.only, codes.ACTION), member):
                raise refusal(
                    "die_unavailable", "{lies}, and cannot be rolled now", lies=where_die_lies(machine, member)
                )
        elif has_bit(taken, member):
            raise refusal("not_now", "{it} is taken already; choose {offered}", it=TheThing(name), offered=offered)
    form = "roll DIE ..., with different dice" if step.chooses_dice else "choose NAME"
    message = f"write {form}, from {in_notation(offered)}"
    raise refusal("bad_notation", "choose from {offered}", for_programs=message, offered=offered)


def _offered_names(machine: Machine, move: Move) -> list[str]:
    """All that the legal moves with the same first word name, each once."""
    names: list[str] = []
    for legal_move in machine.legal_moves[machine.seat]:
        if legal_move.move.action == move.action:
            names += legal_move.move.dice
    return list(dict.fromkeys(names))
