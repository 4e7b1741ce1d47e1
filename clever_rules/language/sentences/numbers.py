"""The number that a die or a bonus enters in an area."""

from ..definition import Definition
from ..expressions import Node
from ..model import areas_entered
from .clauses import Speaker
from .english import joined, listing, sentence
from .names import die_name
from .statements import Statement
from .trees import tree, word
from .ways import written_amount

_SUMS = {Node("+", None, (word("die.number"), word("partner.face"))[::step]) for step in (1, -1)}


def number_of(definition: Definition, area: str) -> Node:
    return tree(definition, ("areas", area, "number")) or word("die.number")


def adds_partner(definition: Definition, area: str) -> bool:
    return number_of(definition, area) in _SUMS


def number_rule(definition: Definition, name: str) -> list[Statement]:
    """How an area's number comes from a die, unless it is just the die's."""
    rules, area, number = definition.rules, definition.rules.areas[name], number_of(definition, name)
    rule = (("areas", name, "number"), ("areas", name, "partners"))
    pairs = [(die_name(rules, die), die_name(rules, partner)) for die, partner in area.partners.items()]
    partners = sentence(listing(f"the partner of {die} is {partner}" for die, partner in pairs)) if pairs else ""
    alone = {die for die, model in rules.dice.items() if name in areas_entered(rules, model)} - set(area.partners)
    if number in _SUMS and len(pairs) == 2 and pairs[0] == pairs[1][::-1] and not alone:
        both = f"the number is always {pairs[0][0]} plus {pairs[0][1]}"
        text = sentence(f"{both}, whichever of the two you take and wherever the other one lies")
        return [Statement(text, rule, sentence(both))]
    if number != word("die.number"):
        text = joined(sentence(f"the number to enter is {Speaker(definition, name).amount(number)}"), partners)
        return [
            Statement(
                joined(text, "A die without a partner counts its partner as 0." * bool(pairs and alone)), rule, text
            )
        ]
    return [Statement(partners, rule)] if pairs else []


def free_numbers(definition: Definition, area: str) -> str:
    """The numbers among which a bonus chooses, as in "a number from 1 to 6"."""
    number, faces = number_of(definition, area), definition.rules.faces
    if any(area in areas_entered(definition.rules, added) for added in definition.rules.sums.values()):
        return "any number that the dice could give here"
    if number in _SUMS:
        return f"any sum from 2 to {2 * faces}"
    return f"any number from 1 to {faces}" if number == word("die.number") else "any number that a die could give here"


def worked_out(definition: Definition, area: str, number: str) -> str:
    """What is written for a number, if that is not just the number."""
    amounts = dict.fromkeys(written_amount(definition, area, key, number) for key in definition.rules.areas[area].ways)
    return "" if set(amounts) <= {"", number} else listing(filter(None, amounts), "or")


def chosen_number(definition: Definition, name: str) -> str:
    """How a bonus that leaves the number to the player is entered."""
    rules, area, free = definition.rules, definition.rules.areas[name], free_numbers(definition, name)
    if area.bonus_partner:
        partner = die_name(rules, area.bonus_partner)
        use = (
            f"add the face that {partner} last showed"
            if adds_partner(definition, name)
            else f"take {partner} as its partner"
        )
        later = f"With a bonus, choose a number from 1 to {rules.faces} and {use}."
        return f"{later} Until the round's first roll, choose {free}."
    if written := worked_out(definition, name, "that number"):
        return f"With a bonus, choose {free} and treat it like a die's: you write {written}."
    is_bound = area.require or any(way.require for way in area.ways.values())
    return f"With a bonus, choose {free}{' that keeps to these rules' * bool(is_bound)}."
