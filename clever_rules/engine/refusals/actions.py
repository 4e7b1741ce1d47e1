"""Why an action or a choice is refused."""

from collections import Counter

from ...errors import IllegalMove
from ...language.faults import either
from ...language.model import is_ability
from ...language.sentences import action_condition
from ..machine import codes
from ..machine.options import action_dice, can_pay, is_in_time, offered_dice, unspent
from ..machine.program import Action, Dice
from ..machine.state import Machine, dice_of
from ..moves import Move
from ..names import bits_of, takeable

_WHEN = {
    "reroll": "by the active player, after a roll and before taking a die",
    "return_die": "by the active player, just before a later roll",
    "extra_die": "at the end of your part of a turn",
    "extra_roll": "by the active player, once, after the last roll and while dice are left in the pool",
}
_PLACES = {codes.IN_POOL: "the pool", codes.ON_PLATTER: "the platter", codes.ON_FIELDS: "the die fields"}
_LIES = {
    codes.POOL: "lies in the pool",
    codes.PLATTER: "lies on the platter",
    codes.ASIDE: "is set aside",
    codes.OUT: "has left the game",
}


def lies(m: Machine, die: int) -> str:
    place = m.slots[codes.PLACES + die]
    return f"{m.program.sources[die].name} {_LIES.get(place, f'lies on die field {place}')}"


def where(m: Machine, dice: Dice | None) -> str:
    """Some dice, by their places and names."""
    places = [name for bit, name in _PLACES.items() if dice and dice.places & bit]
    names = [m.program.sources[die].name for die in bits_of(dice.named if dice else 0)]
    return "anywhere" if len(places) == len(_PLACES) else either(places + names or ["nowhere"])


def holding(m: Machine, action: Action, count: int = 1) -> None:
    if (held := unspent(m, action.row)) >= count:
        if can_pay(m, action):
            return
        costs = Counter(m.program.gifts[gift].name for gift in action.costs)
        price = either([f"{number} {name}" for name, number in costs.items()], "and")
        raise IllegalMove("action_unavailable", f"{action.name} costs {price}, which you do not have")
    model = m.program.definition.rules.actions[action.name]
    if is_ability(model):
        limit = f"{model.per_turn} a turn" if model.per_turn else f"{model.per_round} a round"
        raise IllegalMove(
            "action_unavailable", f"you have {f'only {held}' if held else 'no'} {action.name} left of your {limit}"
        )
    raise IllegalMove("action_unavailable", f"you have {f'only {held}' if held else 'no'} {action.name} to spend")


def not_now(m: Machine, action: Action) -> IllegalMove:
    definition = m.program.definition
    model, steps = definition.rules.actions[action.name], definition.usage(action.name).when
    when = _WHEN.get(model.does or "") if not model.when and not definition.rules.turn.steps else None
    return IllegalMove("not_now", f"{action.name} can only be used {when or f'in the step {either(steps)}'}")


def not_allowed(m: Machine, action: Action, die: str | None) -> IllegalMove:
    reason = action_condition(m.program.definition, action.name) or "It would change nothing."
    return IllegalMove("action_unavailable", f"{action.name} cannot be used {f'on {die}' if die else 'now'}. {reason}")


def refuse_action(m: Machine, action: Action, move: Move) -> None:
    name, does = action.name, m.program.definition.rules.actions[action.name].does
    if does in ("extra_die", "change_number"):
        form = "DIE in AREA CELL" if does == "extra_die" else "DIE as N in AREA CELL"
        raise IllegalMove("bad_notation", f"{name} is part of an entry: {form} using {name}")
    if action.choose in (0, codes.ALL) and move.dice:
        raise IllegalMove("bad_notation", f"write '{name}' alone")
    is_named = len(move.dice) > 0 if action.choose == codes.ANY else len(move.dice) == max(action.choose, 0)
    if not is_named or len(set(move.dice)) < len(move.dice):
        form = "DIE ..." if action.choose == codes.ANY else " ".join(["DIE"] * action.choose)
        raise IllegalMove(
            "bad_notation", f"name {'the die' if action.choose == 1 else 'different dice'}: {name} {form}"
        )
    holding(m, action)
    is_first_task = m.slots[m.base + codes.TASK] == (codes.PICKING if m.step.has_pick else codes.WINDOW)
    if not (action in m.step.actions and is_first_task and is_in_time(m, action)):
        raise not_now(m, action)
    bits, within = takeable(m.program, m.step.index), dice_of(m, action.dice)
    for die in move.dice:
        if not within >> bits[die] & 1:
            raise IllegalMove(
                "die_unavailable", f"{lies(m, bits[die])}, and {name} works on dice from {where(m, action.dice)}"
            )
        if not action_dice(m, action) >> bits[die] & 1:
            raise not_allowed(m, action, die)
    if not move.dice:
        raise not_allowed(m, action, None)
    if action.does == codes.SWAP and move.number is None:
        raise IllegalMove(
            "action_unavailable", f"{name} takes two dice with different faces, each of which the other die has"
        )
    results = [
        str(option.move)
        for option in m.options[m.seat]
        if option.action == action.index and option.move.dice == move.dice
    ]
    raise IllegalMove(
        "wrong_number",
        f"{name} cannot do that to {either(move.dice, 'and')}" + (f"; write {either(results)}" if results else ""),
    )


def refuse_choice(m: Machine, move: Move) -> None:
    """A move that starts with `roll` or `choose`."""
    step, bits = m.step, takeable(m.program, m.step.index)
    is_asked = step.op == codes.ASK and (step.chooses_dice if move.action == "roll" else step.gifts)
    if not is_asked or m.slots[m.base + codes.TASK] != codes.PICKING:
        raise IllegalMove("not_now", f"there is nothing to {move.action} now")
    offered = either(
        dict.fromkeys(
            name for option in m.options[m.seat] if option.move.action == move.action for name in option.move.dice
        )
    )
    for name in move.dice:
        if name not in bits or (bits[name] < codes.NOT_A_DIE) != step.chooses_dice:
            raise IllegalMove("unknown_name", f"you cannot {move.action} {name}; {move.action} {offered}")
        if not step.chooses_dice and (m.slots[codes.TAKEN] | m.slots[m.base + codes.USED]) >> bits[name] & 1:
            raise IllegalMove("not_now", f"{name} is taken already; choose {offered}")
        if step.chooses_dice and not offered_dice(m, step.dice, step.only, codes.ACTION) >> bits[name] & 1:
            raise IllegalMove("die_unavailable", f"{lies(m, bits[name])}, and cannot be rolled now")
    form = "roll DIE ..., with different dice" if step.chooses_dice else "choose NAME"
    raise IllegalMove("bad_notation", f"write {form}, from {offered}")
