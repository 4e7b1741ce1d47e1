"""The number that a die or a bonus enters in an area."""

from ..language.definition import Definition
from ..language.expressions import Node
from ..language.model import Rules, areas_entered
from .conditions import Speaker
from .english import joined, listing, sentence
from .nouns import die_name
from .simplifying import expression_at, operation, word
from .statements import Statement
from .ways import written_amount

_DIES_NUMBER = word("die.number")
_PARTNERS_FACE = word("partner.face")


def _number_in(definition: Definition, area: str) -> Node:
    """The expression that makes an area's number from a die."""
    return expression_at(definition, ("areas", area, "number")) or _DIES_NUMBER


def adds_partner(definition: Definition, area: str) -> bool:
    """Whether the number for an area is the die's plus its partner's."""
    number = _number_in(definition, area)
    return number in (operation("+", _DIES_NUMBER, _PARTNERS_FACE), operation("+", _PARTNERS_FACE, _DIES_NUMBER))


def number_rule(definition: Definition, area: str) -> list[Statement]:
    """How an area's number comes from a die, unless it is just the die's."""
    rules = definition.rules
    partners = rules.areas[area].partners
    number = _number_in(definition, area)
    paths = (("areas", area, "number"), ("areas", area, "partners"))
    gone = "The number is the one that the die shows."
    entering_dice = [name for name, die in rules.dice.items() if area in areas_entered(rules, die)]
    all_have_partners = all(die in partners for die in entering_dice)

    if adds_partner(definition, area) and _is_one_pair(partners) and all_have_partners:
        first, second = partners
        clause = f"the number is always {die_name(rules, first)} plus {die_name(rules, second)}"
        text = sentence(f"{clause}, whichever of the two you take and wherever the other one lies")
        return [Statement(text, paths, brief=sentence(clause), without_it=gone)]
    if number == _DIES_NUMBER:
        return [Statement(_partners(rules, area), paths, without_it=gone)] if partners else []
    brief = joined(
        sentence(f"the number to enter is {Speaker(definition, area).amount(number)}"), _partners(rules, area)
    )
    text = brief
    if partners and not all_have_partners:
        text += " A die without a partner counts its partner as 0."
    return [Statement(text, paths, brief, without_it=gone)]


def _is_one_pair(partners: dict[str, str]) -> bool:
    """Whether just two dice have a partner, and each has the other."""
    if len(partners) != 2:
        return False
    first, second = partners
    return partners[first] == second and partners[second] == first


def _partners(rules: Rules, area: str) -> str:
    """The sentence that names each die's partner. Empty if none has one."""
    pairs = rules.areas[area].partners.items()
    clauses = [f"the partner of {die_name(rules, die)} is {die_name(rules, partner)}" for die, partner in pairs]
    return sentence(listing(clauses)) if clauses else ""


def free_numbers(definition: Definition, area: str) -> str:
    """The numbers among which a bonus chooses, as in "any number from 1 to 6"."""
    rules = definition.rules
    if any(area in areas_entered(rules, dice_sum) for dice_sum in rules.sums.values()):
        return "any number that the dice could give here"
    if adds_partner(definition, area):
        return f"any sum from 2 to {2 * rules.faces}"
    if _number_in(definition, area) == _DIES_NUMBER:
        return f"any number from 1 to {rules.faces}"
    return "any number that a die could give here"


def written_for(definition: Definition, area: str, number: str) -> str:
    """What an area's ways write for a number. Empty if that is just the number."""
    amounts = [written_amount(definition, area, way, number) for way in definition.rules.areas[area].ways]
    different = list(dict.fromkeys(filter(None, amounts)))
    return "" if different == [number] else listing(different, "or")


def chosen_number(definition: Definition, name: str) -> str:
    """How a bonus that leaves the number to the player is entered in an area."""
    rules = definition.rules
    area = rules.areas[name]
    numbers = free_numbers(definition, name)
    if area.bonus_partner:
        partner = die_name(rules, area.bonus_partner)
        if adds_partner(definition, name):
            with_partner = f"add the face that {partner} last showed"
        else:
            with_partner = f"take {partner} as its partner"
        return (
            f"With a bonus, choose a number from 1 to {rules.faces} and {with_partner}. "
            f"Until the round's first roll, choose {numbers}."
        )
    if written := written_for(definition, name, "that number"):
        return f"With a bonus, choose {numbers} as if you had rolled it, and write {written}."
    if area.require or any(way.require for way in area.ways.values()):
        return f"With a bonus, choose {numbers} that keeps to these rules."
    return f"With a bonus, choose {numbers}."
