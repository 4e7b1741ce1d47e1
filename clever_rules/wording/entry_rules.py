"""How to make an entry in an area: its number, its requirements, what a bonus does there, and what follows."""

from ..language.analysis.places import die_fields
from ..language.definition import Definition, Rule
from ..language.expressions import Node
from ..language.model import Way, areas_entered, is_aimed, ways_of
from .conditions import Speaker
from .dice import die_field_rules
from .effects import effect_rule
from .english import joined, listing, runs, sentence
from .entered_numbers import chosen_number, number_rule
from .nouns import area_name, die_name, die_title, group_name, mark_words
from .player_conditions import AT_THE_SAME_TIME, is_personal
from .requirements import entries_meeting, is_for_dice, path_of, requirement_rules, waiver, words_read
from .simplifying import FALSE, TRUE, conjuncts, expression_at, for_die, operation, word
from .statements import Statement, authors_sentence, remarks
from .ways import WayWording

_NUMBER_MATCHES_CELL = operation("==", word("number"), word("cell.printed"))
_FIELD_WORDS = ("entry.field", "die.field")
_NUMBER_COVERS_REGION = operation(">=", word("number"), word("cell.size"))


def entry_rules(definition: Definition, name: str) -> list[Statement]:
    """The list "How to enter" of an area's chapter."""
    area = definition.rules.areas[name]
    ways = list(ways_of(area).values())
    wording = way_wording(definition, name)
    matching = _matching_rules(definition, name)
    by_color = _color_rules(definition, name)
    not_by_color = [rule for rule in definition.requirements(name) if rule not in by_color]
    general = [rule for rule in not_by_color if rule not in matching]

    statements = number_rule(definition, name)
    first_way, *other_ways = wording.statements()
    said_in_passing = requirement_rules(definition, name, matching, ways, is_for_area=True)
    statements.append(first_way._replace(parts=(*first_way.parts, *said_in_passing)))
    statements += other_ways
    opening = "whichever you choose, " if len(ways) > 1 and not wording.is_table else ""
    statements += requirement_rules(definition, name, general, ways, opening, is_for_area=True)
    statements += _fields_without_a_line(definition, name)
    statements += [effect_rule(definition, name, key) for key in area.effects]
    if by_color:
        statements.append(_dice_by_color(definition, name, by_color))
    statements += _bonus_entry(definition, name, not_by_color)
    return statements + _closing(definition, name)


def way_wording(definition: Definition, area: str) -> WayWording:
    return WayWording(definition, area, must_match=bool(_matching_rules(definition, area)))


def dice_taken(definition: Definition, area: str) -> list[str]:
    """The dice that go in an area and that none of its requirements bars, wild ones last."""
    rules = definition.rules
    taken = []
    for name, die in rules.dice.items():
        goes_there = area in areas_entered(rules, die)
        if goes_there and not any(_bars(definition, rule, name) for rule in definition.requirements(area)):
            taken.append(name)
    return sorted(taken, key=lambda name: rules.dice[name].enters == "any")


def _bars(definition: Definition, rule: Rule, die: str) -> bool:
    """Whether a die can never meet a requirement."""
    condition = expression_at(definition, rule.condition) or TRUE
    demanded = expression_at(definition, rule.then) or TRUE
    return for_die(condition, die) == TRUE and for_die(demanded, die) == FALSE


def _generated_rules(definition: Definition, area: str) -> list[Rule]:
    """The requirements of an area for which the author has no sentence."""
    return [rule for rule in definition.requirements(area) if not authors_sentence(definition, path_of(rule))]


def _matching_rules(definition: Definition, area: str) -> list[Rule]:
    """The requirements that the number match the cell, which the ways say in passing."""
    unconditional = [rule for rule in _generated_rules(definition, area) if not rule.condition]
    return [rule for rule in unconditional if expression_at(definition, rule.then) == _NUMBER_MATCHES_CELL]


def _fields_without_a_line(definition: Definition, area: str) -> list[Statement]:
    """Where a pick goes in the row or the column of its die field: the fields for which the area has none."""
    grid = definition.grids[area]
    demands = [expression_at(definition, rule.then) for rule in definition.requirements(area)]
    for line, count in (("row", grid.rows), ("column", grid.columns)):
        is_tied = any(operation("==", word(f"cell.{line}"), word(field)) in demands for field in _FIELD_WORDS)
        if is_tied and (beyond := range(count + 1, die_fields(definition) + 1)):
            fields = runs(beyond, "or")
            where = area_name(definition.rules, area)
            text = f"The pick on die field {fields} cannot go in {where}, which has no {line} {fields}."
            return [
                Statement(
                    text,
                    (("areas", area, "fields"),),
                    text,
                    follows_from=(("areas", area), *die_field_rules(definition)),
                )
            ]
    return []


def entries_set_free(definition: Definition, parent: Definition, area: str, dropped: str) -> str:
    """Where a variant drops a requirement and has no other left: that its entries may go anywhere. Otherwise empty."""
    requirements = [
        rule for way in (None, *definition.rules.areas[area].ways) for rule in definition.requirements(area, way)
    ]
    wording = way_wording(definition, area)
    (rule,) = (rule for rule in parent.requirements(area) if rule.name == dropped)
    condition = expression_at(parent, rule.condition)
    entries = entries_meeting(Speaker(parent, area), conjuncts(condition)[0]) if condition else ""
    if (
        not entries
        or requirements != _matching_rules(definition, area)
        or any(way.along for way in wording.ways.values())
    ):
        return ""
    targets = listing(dict.fromkeys(map(wording.target, wording.ways.values())), "or")
    return sentence(f"{entries} may go in {targets} here")


def _closing(definition: Definition, area: str) -> list[Statement]:
    path = ("areas", area, "closes")
    condition = expression_at(definition, path)
    if condition is None:
        return []
    whom = "you" if is_personal(definition, condition) else "everybody"
    brief = f"This area is closed for {whom} once {Speaker(definition, area, is_entry=False).clause(condition)}."
    text = joined(brief, "It then takes no more entries.", AT_THE_SAME_TIME)
    return [Statement(text, (path,), brief, without_it="This area never closes.")]


# Dice that must go in cells of their own color


def _color_rules(definition: Definition, area: str) -> list[Rule]:
    """The requirements that send a die to the cells of its color, if there are several to say as one."""
    rules = [rule for rule in _generated_rules(definition, area) if _die_sent_to_its_color(definition, area, rule)]
    return rules if len(rules) > 1 else []


def _die_sent_to_its_color(definition: Definition, area: str, rule: Rule) -> str:
    """The die that a requirement sends to the group of the same name and title, if that is all that it does."""
    rules = definition.rules
    match expression_at(definition, rule.condition), expression_at(definition, rule.then):
        case Node("is", "source", (Node(_, str(die)),)), Node("in_group", group) if die == group and die in rules.dice:
            is_group = die in rules.areas[area].groups
            if is_group and die_title(rules, die) == f"{group_name(rules.areas[area], die)} die":
                return die
    return ""


def _dice_by_color(definition: Definition, name: str, color_rules: list[Rule]) -> Statement:
    area = definition.rules.areas[name]
    taken = dice_taken(definition, name)
    bound_dice = [_die_sent_to_its_color(definition, name, rule) for rule in color_rules]
    free_dice = [die_name(definition.rules, die) for die in taken if die not in bound_dice]

    subject = f"A {listing((group_name(area, die) for die in bound_dice), 'or')} die"
    effect_brings_dice = any(effect.may_enter == name for effect in area.effects.values())
    if effect_brings_dice and set(bound_dice).isdisjoint(taken):
        subject += " that gets here this way"
    brief = f"{subject} must go in a cell of its own color."
    text = joined(brief, sentence(f"{listing([*free_dice, 'any bonus'])} may go in a cell of any color"))
    ways = list(ways_of(area).values())
    parts = tuple(requirement_rules(definition, name, [rule], ways, is_for_area=True)[0] for rule in color_rules)
    return Statement(text, brief=brief, parts=parts)


# Bonuses


def _bonus_entry(definition: Definition, area: str, requirements: list[Rule]) -> list[Statement]:
    """What a bonus may do in an area, where that does not go without saying."""
    rules = definition.rules
    bonuses = [bonus for bonus in rules.bonuses.values() if area in areas_entered(rules, bonus) and not is_aimed(bonus)]
    if not bonuses:
        return []
    leaves_the_number_free = [bonus.number == "any" for bonus in bonuses]
    for_dice = [rule for rule in requirements if is_for_dice(definition, rule)]
    binding = [rule for rule in requirements if rule not in for_dice]

    choice = _free_choice(definition, area, binding) if any(leaves_the_number_free) else ""
    if not for_dice:
        exemption = ""
    elif all(leaves_the_number_free) and _takes_any_matching_cell(definition, area, binding):
        verb = mark_words(rules.areas[area]).verb
        exemption = f"A bonus may {verb} any empty cell, whatever the dice show and wherever they lie."
    else:
        exemption = joined(*(waiver(definition, area, rule, entries="a bonus") for rule in for_dice))

    if not choice:
        return remarks(exemption)
    return [Statement(joined(choice, exemption), parts=(Statement(choice, (("areas", area, "bonus_partner"),)),))]


def _free_choice(definition: Definition, name: str, binding: list[Rule]) -> str:
    """What a bonus with any number may choose, under the requirements that bind it. Empty if that is obvious."""
    area = definition.rules.areas[name]
    if area.bonus_partner or any(way.write is not None for way in ways_of(area).values()):
        return chosen_number(definition, name)
    on_the_number = [rule for rule in binding if "number" in words_read(definition, rule)]
    if not _any_region_is_in_reach(definition, name, on_the_number):
        return ""
    proviso = ", but it must keep to the other rules here" if len(binding) > len(on_the_number) else ""
    return f"A bonus may {mark_words(area).verb} a region of any size{proviso}."


def _any_region_is_in_reach(definition: Definition, area: str, on_the_number: list[Rule]) -> bool:
    """Whether the number only has to be as high as the region is large, and a die can be that for every region."""
    if expression_at(definition, ("areas", area, "number")) != word("die.number"):
        return False
    if [expression_at(definition, rule.then) for rule in on_the_number] != [_NUMBER_COVERS_REGION]:
        return False
    return all(len(cells) <= definition.rules.faces for cells in definition.grids[area].regions.values())


def _takes_any_matching_cell(definition: Definition, area: str, binding: list[Rule]) -> bool:
    """Whether an area's ways and some requirements ask for no more than that the number match the cell."""
    has_plain_ways = all(way == Way() for way in ways_of(definition.rules.areas[area]).values())
    return has_plain_ways and all(expression_at(definition, rule.then) == _NUMBER_MATCHES_CELL for rule in binding)
