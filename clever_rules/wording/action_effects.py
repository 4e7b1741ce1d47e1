"""What each kind of action does, and the answers to what players ask about it."""

from collections.abc import Iterator

from ..language.definition import Definition
from ..language.expressions import Node
from ..language.model import Rules, highest_face, is_only_bought, spaces_of
from .amounts import fixed_step
from .conditions import Speaker
from .dice import going_to, has_places, means_all_dice, some_dice, taken_from
from .english import a, listing, spelled
from .entered_numbers import adds_partner
from .nouns import area_name, gift_names, winning_verb
from .requirements import words_read
from .simplifying import FALSE, TRUE, assuming, expression_at, literal, operation, word


def action_command(definition: Definition, name: str) -> str:
    """What an action does, as a command."""
    rules = definition.rules
    action = rules.actions[name]
    dice = _dice_affected(definition, name)
    source = _from_where(definition, name)
    match action.does:
        case "reroll":
            return f"roll {dice} again"
        case "change_number":
            limit = f", if it is one{source}," if action.dice is not None and source else ""
            return f"count the die that you are entering{limit} as {_new_numbers(definition, name)}"
        case "extra_die":
            return f"enter one more die{source}"
        case "return_die":
            return f"move {dice} back to the pool"
        case "move":
            return f"move {dice} {going_to(action.into or 'pool')}"
        case "turn":
            return f"turn {dice} to {_new_numbers(definition, name)}"
        case "swap":
            return f"take {dice}, and turn each to the face that the other showed"
        case "flag":
            return f"mark {dice}"
        case "extra_roll":
            return "roll and pick once more"
    return f"{winning_verb(rules, action.give)} {gift_names(rules, action.give)}"


def _from_where(definition: Definition, name: str) -> str:
    """As in " from the platter". Empty if an action can take any die."""
    dice = definition.usage(name).dice
    if means_all_dice(dice) or (dice == ("pool",) and not has_places(definition)):
        return ""
    return f" from {taken_from(definition, dice)}"


def _dice_affected(definition: Definition, name: str) -> str:
    usage = definition.usage(name)
    if usage.choose == "any":
        return f"any dice of your choice{_from_where(definition, name)}"
    is_for_one_named_die = len(usage.dice) == 1 and usage.dice[0] in definition.rules.dice
    if isinstance(usage.choose, int) and not is_for_one_named_die:
        return f"{spelled(usage.choose, 'die')}{_from_where(definition, name)}"
    return some_dice(definition, usage.dice)


def _changes(definition: Definition, name: str) -> list[Node]:
    """The expressions of an action's `to`."""
    count = len(definition.rules.actions[name].to or ())
    changes = (expression_at(definition, ("actions", name, "to", index)) for index in range(count))
    return [change for change in changes if change]


def _opposite_face(definition: Definition) -> Node:
    return operation("-", literal(definition.rules.faces + 1), word("number"))


def _new_numbers(definition: Definition, name: str) -> str:
    """What a die's number can become."""
    changes = _changes(definition, name)
    if not changes:
        spaces_show_numbers = any(spaces_of(definition.rules.actions[name]))
        return "another number" if spaces_show_numbers else "any other number"
    steps = [fixed_step(change, "number") for change in changes]
    if all(steps):
        return f"{listing(steps, 'or')} than it shows"
    return listing((_new_number(definition, change) for change in changes), "or")


def _new_number(definition: Definition, change: Node) -> str:
    if change.kind == "number":
        return a(change.value)
    amount = Speaker(definition, nouns={"number": "its number"}).amount(change)
    return f"its opposite face ({amount})" if change == _opposite_face(definition) else amount


# What players ask


def action_details(definition: Definition, name: str) -> Iterator[str]:
    """Sentences that follow from an action's kind and from the rest of the rules."""
    action = definition.rules.actions[name]
    match action.does:
        case "reroll":
            yield from _reroll_details(definition, name)
        case "change_number":
            yield from _bounds_of_result(definition, name)
            yield from _change_details(definition, name)
        case "extra_die":
            yield from _extra_die_details(definition, name)
        case "return_die" if action.when is None:
            dice = "several dice," if _can_hold_several(definition, name) else "a die"
            yield f"You may return {dice} even to an empty pool, as long as you have a roll left."
        case "turn" | "swap":
            yield from _bounds_of_result(definition, name)
            yield "The new face counts for every player, and for every rule."
        case "flag":
            if _flag_keeps_off_the_platter(definition):
                yield "No pick sends a marked die to the platter."
            yield "The mark lasts until that die is rolled again or the turn ends."
        case "extra_roll":
            yield "You can use only one of these in a turn, and only while there are dice in the pool."


def _can_hold_several(definition: Definition, name: str) -> bool:
    """Whether a player can use an action more than once in a turn."""
    action = definition.rules.actions[name]
    is_limited_to_one = 1 in (action.most_per_turn, action.most_per_round)
    return (len(spaces_of(action)) > 1 or is_only_bought(action)) and not is_limited_to_one


def _reroll_details(definition: Definition, name: str) -> Iterator[str]:
    usage = definition.usage(name)
    if any(placed.repeat and placed.name in usage.when for placed in definition.steps):
        yield "This does not use up one of your rolls."
    if usage.choose == "all":
        yield "You cannot keep some of the dice back."
    condition = expression_at(definition, ("actions", name, "if"))
    if usage.choose == "any" and _can_hold_several(definition, name) and condition is None:
        yield "A die that you kept before may be rolled the next time."
    yield "You cannot go back to the old faces."
    lays_out_the_solo_turn = any(placed.step.deal and placed.is_in_solo_turn for placed in definition.steps)
    if lays_out_the_solo_turn and any(
        placed.is_in_solo_turn and placed.name in usage.when for placed in definition.steps
    ):
        yield "If you reroll all the dice in your solo passive turn, lay them out anew."


def _bounds_of_result(definition: Definition, name: str) -> Iterator[str]:
    rules = definition.rules
    changes = _changes(definition, name)
    if rules.actions[name].does == "swap" or changes == [_opposite_face(definition)]:
        return
    if not changes and any(spaces_of(rules.actions[name])):
        return  # its row says which numbers it gives
    yield f"The result must be {face_range(rules)}."


def face_range(rules: Rules) -> str:
    """The numbers to which a die can be changed, as in "from 1 to 6"."""
    beyond = "" if highest_face(rules) == rules.faces else ", or up to the highest face of a die that has more"
    return f"from 1 to {rules.faces}{beyond}"


def _change_details(definition: Definition, name: str) -> Iterator[str]:
    rules = definition.rules
    action = rules.actions[name]
    condition = expression_at(definition, ("actions", name, "if"))
    is_limited = action.when is not None or action.dice is not None or (condition and condition.words())
    if not is_limited:
        kinds = _kinds_of_pick(definition)
        alike = " alike" if len(kinds) > 1 else ""
        not_for_bonuses = ", but not for a bonus" if any(bonus.enters for bonus in rules.bonuses.values()) else ""
        if alike or not_for_bonuses:
            yield f"It works for {listing(kinds)}{alike}{not_for_bonuses}."
    yield "Do not turn the die: the new number is for this entry only."
    if _face_decides_the_platter(definition, name) and not _excludes_the_active_pick(condition):
        yield "Its real face still decides which dice go to the platter."
    if adding_areas := [area_name(rules, area) for area in rules.areas if adds_partner(definition, area)]:
        yield f"In {listing(adding_areas)}, it changes only the die that you take, before you add the other."


def _face_decides_the_platter(definition: Definition, action: str) -> bool:
    """Whether an action can be used on a pick whose face decides which dice go to the platter."""
    for placed in definition.steps:
        sweep = expression_at(definition, placed.at("to_platter")) if placed.step.to_platter is not None else None
        if sweep and "die.face" in sweep.words() and placed.name in definition.usage(action).when:
            return True
    return False


def _kinds_of_pick(definition: Definition) -> list[str]:
    kinds = ["your own pick"]
    if any(placed.step.ask == "others" for placed in definition.steps):
        kinds.append("a passive pick")
    if any(action.does == "extra_die" for action in definition.rules.actions.values()):
        kinds.append("an extra die")
    return kinds


def _excludes_the_active_pick(condition: Node | None) -> bool:
    return condition in (word("die.on_platter"), word("entry.is_passive"), word("entry.is_extra"))


def _extra_die_details(definition: Definition, name: str) -> Iterator[str]:
    rules = definition.rules
    if rules.actions[name].dice is None:
        yield "Choose any die, wherever it lies, even one that you have just used."
    yield "The die stays where it is."
    if _can_hold_several(definition, name):
        yield "You may spend several of these actions, but on each die only once a turn."
    if areas := [area_name(rules, area) for area in rules.areas if _tells_picks_apart(definition, area)]:
        yield (
            f"In {listing(areas)}, an extra die goes by where it lies, whoever uses it: one on a die field counts as "
            "the active player's pick on that field, and one on the platter as a passive player's pick."
        )


def _tells_picks_apart(definition: Definition, area: str) -> bool:
    """Whether a requirement of an area tells the active player's pick from a passive one."""
    for way in (None, *definition.rules.areas[area].ways):
        for rule in definition.requirements(area, way):
            if words_read(definition, rule) & {"entry.is_active", "entry.is_passive", "entry.field"}:
                return True
    return False


def _flag_keeps_off_the_platter(definition: Definition) -> bool:
    """Whether picks send dice to the platter, but never a flagged one."""
    is_flagged = {word("other.is_flagged"): TRUE}
    outcomes = set()
    for placed in definition.steps:
        if placed.step.to_platter is not None and (sweep := expression_at(definition, placed.at("to_platter"))):
            outcomes.add(assuming(sweep, is_flagged.get))
    return outcomes == {FALSE}
