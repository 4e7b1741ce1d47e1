"""How to make an entry in an area: its number, its requirements, what a bonus does there, and what follows."""

from ..definition import Definition, Rule
from ..expressions import Node
from ..model import Way, areas_entered, ways_of
from .clauses import Speaker
from .effects import effect_rule
from .english import joined, listing, sentence
from .names import die_name, group_name, marking
from .numbers import chosen_number, number_rule
from .players import is_personal
from .requirements import MATCH, demand, is_for_dice, path_of, reads, requirement_rules
from .statements import Statement, authored, remarks, says
from .trees import FALSE, as_entered, tree, word
from .ways import Ways

_BIG_ENOUGH = Node(">=", None, (word("number"), word("cell.size")))


def dice_taken(definition: Definition, area: str) -> list[str]:
    """The dice that go in an area and that none of its requirements bars, wild ones last."""
    rules = definition.rules

    def is_barred(die: str, rule: Rule) -> bool:
        condition, then = tree(definition, rule.condition), tree(definition, rule.then)
        applies = condition is None or as_entered(definition, condition, die) == Node("truth", True)
        return applies and then is not None and as_entered(definition, then, die) == FALSE

    dice = [die for die, model in rules.dice.items() if area in areas_entered(rules, model)]
    dice = [die for die in dice if not any(is_barred(die, rule) for rule in definition.requirements(area))]
    return sorted(dice, key=lambda die: rules.dice[die].enters == "any")


def _matching(definition: Definition, area: str) -> list[Rule]:
    """The requirements that the number match the cell, which the ways say in passing."""
    rules = [rule for rule in definition.requirements(area) if not says(definition, path_of(rule))]
    return [rule for rule in rules if not rule.condition and tree(definition, rule.then) == MATCH]


def ways_of_area(definition: Definition, area: str) -> Ways:
    return Ways(definition, area, bool(_matching(definition, area)))


def entry_rules(definition: Definition, name: str) -> list[Statement]:
    area, rules = definition.rules.areas[name], definition.requirements(name)
    ways = list(ways_of(area).values())
    matching, unsaid = _matching(definition, name), [rule for rule in rules if not says(definition, path_of(rule))]
    sorting = [rule for rule in unsaid if _sorts_die(definition, name, rule)]
    sorting = sorting if sorting[1:] else []
    others = [rule for rule in rules if rule not in matching + sorting]
    wording = ways_of_area(definition, name)
    first, *rest = wording.statements()
    first = first._replace(parts=(*first.parts, *requirement_rules(definition, name, matching, ways)))
    general = requirement_rules(
        definition, name, others, ways, "in every case, " * (len(ways) > 1 and not wording.is_table)
    )
    return [
        *number_rule(definition, name),
        first,
        *rest,
        *general,
        *(authored(definition, effect_rule(definition, name, key)) for key in area.effects),
        *([_sorted_dice(definition, name, sorting)] if sorting else []),
        *_bonus_entry(definition, name, [rule for rule in rules if rule not in sorting]),
        *_closing(definition, name),
    ]


def _closing(definition: Definition, name: str) -> list[Statement]:
    if not (node := tree(definition, path := ("areas", name, "closes"))):
        return []
    whom = "you" if is_personal(definition, node) else "everybody"
    brief = f"This area is closed for {whom} once {Speaker(definition, name, is_entry=False).clause(node)}."
    return [
        Statement(
            f"{brief} It closes when that step is over, and then takes no more entries.",
            (path,),
            brief,
        )
    ]


def _sorts_die(definition: Definition, area: str, rule: Rule) -> str | None:
    """The name of the die that a requirement sends to the group of the same name, if that is all that it does."""
    match tree(definition, rule.condition), tree(definition, rule.then):
        case Node("is", "source", (Node(_, str(die)),)), Node("in_group", group) if die == group:
            title = group_name(definition.rules.areas[area], die)
            if die in definition.rules.dice and die_name(definition.rules, die) == f"the {title} die":
                return die
    return None


def _sorted_dice(definition: Definition, area: str, rules: list[Rule]) -> Statement:
    model, taken = definition.rules.areas[area], dice_taken(definition, area)
    dice = [str(_sorts_die(definition, area, rule)) for rule in rules]
    colors = listing((group_name(model, die) for die in dice), "or")
    is_indirect = set(dice).isdisjoint(taken) and any(effect.may_enter == area for effect in model.effects.values())
    brief = f"A {colors} die{' that gets here this way' * is_indirect} must go in a cell of its own color."
    free = [die_name(definition.rules, die) for die in taken if die not in dice]
    text = joined(brief, sentence(f"{listing([*free, 'any bonus'])} may go in a cell of any color"))
    parts = tuple(Statement(sentence(demand(definition, area, [rule])), (path_of(rule),)) for rule in rules)
    return Statement(text, brief=brief, parts=parts)


def _bonus_entry(definition: Definition, name: str, rules: list[Rule]) -> list[Statement]:
    """What a bonus may do in an area, where that does not go without saying."""
    game, grid = definition.rules, definition.grids[name]
    bonuses = [bonus for bonus in game.bonuses.values() if name in areas_entered(game, bonus)]
    if not bonuses:
        return []
    is_free = any(bonus.number == "any" for bonus in bonuses)
    verb, ways = marking(grid.area).verb, ways_of(grid.area).values()
    binding = [rule for rule in rules if not is_for_dice(definition, rule)]
    on_number = [tree(definition, rule.then) for rule in binding if "number" in reads(definition, rule)]
    is_plain = tree(definition, ("areas", name, "number")) == word("die.number")
    choice = ""
    if any(way.write is not None for way in ways) or grid.area.bonus_partner:
        choice = chosen_number(definition, name) * is_free
    elif is_free and is_plain and on_number == [_BIG_ENOUGH] and max(map(len, grid.regions.values())) <= game.faces:
        still = [demand(definition, name, [rule]) for rule in binding if "number" not in reads(definition, rule)]
        choice = joined(
            f"A bonus may {verb} a region of any size.",
            f"The other rules bind it too: {', and '.join(still)}." if still else "",
        )
    exempt = ""
    if for_dice := [rule for rule in rules if rule not in binding]:
        exempt = (
            f"A bonus ignores the {'rules above that are' if for_dice[1:] else 'rule above that is'} only for dice."
        )
        is_open = all(way == Way() for way in ways) and all(tree(definition, rule.then) == MATCH for rule in binding)
        if is_open and all(bonus.number == "any" for bonus in bonuses):
            exempt = f"A bonus may {verb} any empty cell, whatever the dice show and wherever they lie."
    said = remarks(joined(choice, exempt))
    path = ("areas", name, "bonus_partner")
    return [said[0]._replace(parts=(Statement(choice, (path,)),))] if choice else said
