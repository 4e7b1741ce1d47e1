"""How to make an entry in an area: its number, its ways, its requirements and what follows."""

import re

from ..definition import Definition, Rule
from ..expressions import Node
from ..model import Effect, Way, areas_entered, ways_of
from .bonuses import bonus_deed, bonus_use
from .cells import direction, named_cells, order, place
from .clauses import Speaker
from .english import a, capital, continued, joined, listing, sentence, spelled
from .names import area_name, die_name, gift_name, group_name
from .requirements import MATCH, is_for_dice, requirements
from .statements import Statement
from .trees import tree, word

_SUM = {Node("+", None, (word("die.number"), word("partner.face"))[::step]) for step in (1, -1)}
_ENDS = {"from left to right": "right", "from right to left": "left"}


def entry_rules(definition: Definition, name: str) -> list[Statement]:
    area = definition.rules.areas[name]
    ways, rules = ways_of(area), definition.requirements(name)
    matching = [rule for rule in rules if not rule.condition and tree(definition, rule.then) == MATCH]
    said = _number(definition, name)
    if len(ways) > 1:
        said.append(Statement("ways", f"Make each entry in one of {spelled(len(ways), 'way')}, as you choose."))
    said += _joined_rows(definition, name, [_way(definition, name, key, bool(matching)) for key in ways])
    sorting = [rule for rule in rules if _sorts_die(definition, name, rule)]
    sorting = sorting if sorting[1:] else []
    others = [rule for rule in rules if rule not in matching + sorting]
    for rule in _requirements(definition, name, others, list(ways.values())):
        if len(ways) > 1 and rule.brief:
            rule = rule._replace(
                text=continued("In every case,", rule.text), brief=continued("In every case,", rule.brief)
            )
        said.append(rule)
    said += [_effect(definition, name, key, effect) for key, effect in area.effects.items()]
    return said + ([_sorted_dice(definition, name, sorting)] if sorting else [])


def _joined_rows(definition: Definition, name: str, said: list[Statement]) -> list[Statement]:
    """Gives ways that differ only in their row and their requirements one short form."""
    grid, ways = definition.grids[name], definition.rules.areas[name].ways
    rows = [place(grid, grid.select(way.along)) for way in ways.values()]
    if len(said) < 2 or not all(re.fullmatch(r"row \d+", row) for row in rows):
        return said
    deeds = [each.brief.removeprefix("Or ").partition(". ") for each in said]
    if len({capital(deed[0].rstrip(".")).replace(row, "") for deed, row in zip(deeds, rows, strict=True)}) > 1:
        return said
    either = "row " + listing((row.removeprefix("row ") for row in rows), "or")
    limits = [continued(f"In {row},", deed[2]) for deed, row in zip(deeds, rows, strict=True) if deed[2]]
    brief = joined(sentence(deeds[0][0].rstrip(".").replace(rows[0], either)), *limits)
    return [each._replace(brief="" if index else brief) for index, each in enumerate(said)]


def _sorts_die(definition: Definition, area: str, rule: Rule) -> str | None:
    """The name of the die that a requirement sends to the group of the same name, if that is all that it does."""
    match tree(definition, rule.condition), tree(definition, rule.then):
        case Node("is", "source", (Node(_, str(die)),)), Node("in_group", group) if die == group:
            title = group_name(definition.rules.areas[area], die)
            if die in definition.rules.dice and die_name(definition.rules, die) == f"the {title} die":
                return title
    return None


def _sorted_dice(definition: Definition, area: str, rules: list[Rule]) -> Statement:
    dice = [str(_sorts_die(definition, area, rule)) for rule in rules]
    brief = f"The {listing(dice)} dice must each go in a cell of their own color."
    return Statement("sorted dice", f"{brief} Other dice and bonuses are free of this rule.", brief)


def _number(definition: Definition, name: str) -> list[Statement]:
    rules, area = definition.rules, definition.rules.areas[name]
    number, faces = tree(definition, ("areas", name, "number")) or word("die.number"), rules.faces
    pairs = [(die_name(rules, die), die_name(rules, partner)) for die, partner in area.partners.items()]
    partners = sentence(listing(f"the partner of {die} is {partner}" for die, partner in pairs)) if pairs else ""
    free = f"any sum from 2 to {2 * faces}" if number in _SUM else "any number that a die could give here"
    entering = {die for die, model in rules.dice.items() if name in areas_entered(rules, model)}
    said = []
    if number in _SUM and len(pairs) == 2 and pairs[0] == pairs[1][::-1] and entering <= set(area.partners):
        both = f"the number is {pairs[0][0]} plus {pairs[0][1]}"
        text = sentence(f"{both}, whichever of the two you take and wherever the other one lies")
        said.append(Statement("number", text, sentence(both)))
    elif number != word("die.number"):
        text = joined(sentence(f"the number to enter is {Speaker(definition, name).amount(number)}"), partners)
        alone = "A die without a partner counts its partner as 0." if pairs and entering - set(area.partners) else ""
        said.append(Statement("number", joined(text, alone), text))
    elif pairs:
        said.append(Statement("number", partners))
    opening = "When a bonus lets you choose the number,"
    if area.bonus_partner:
        partner = die_name(rules, area.bonus_partner)
        use = f"add the face that {partner} last showed" if number in _SUM else f"take {partner} as its partner"
        text = f"{opening} choose from 1 to {faces} and {use}. Until the round's first roll, choose {free}."
        said.append(Statement("bonus number", text))
    elif number != word("die.number") and any(way.write is not None for way in area.ways.values()):
        said.append(Statement("bonus number", f"{opening} choose {free}."))
    return said


def _way(definition: Definition, name: str, key: str, must_match: bool) -> Statement:
    area, grid = definition.rules.areas[name], definition.grids[name]
    ways = ways_of(area)
    way, written = ways[key], tree(definition, ("areas", name, "ways", key, "write"))
    target, course, loss = _target(definition, name, way, must_match)
    if written is None:
        deed = f"{way.mark} {target}{course}"
    else:
        amount = Speaker(definition, name).amount(written)
        is_partly_blank = any(grid.shown("multiplier", cell) is None for cell in grid.select(way.cells or way.along))
        if written == Node("*", None, (word("number"), word("cell.multiplier"))) and is_partly_blank:
            amount += ", if it has one"
        deed = f"write {amount}{',' * (',' in amount)} in {target}{course}"
    limits = [rule.text for rule in _requirements(definition, name, definition.requirements(name, key), [way])]
    only = ""
    if way.cells is not None:
        closed = [cell for cell in grid.select(way.along) if cell not in grid.select(way.cells)]
        only = f"This works only in {named_cells(grid, way.cells)}."
        if len(closed) == 1:
            only = f"This does not work in {place(grid, closed)}."
    prize = ""
    if not way.rewards:
        prize = "You give up any bonus that the entry would win."
    elif not all(other.rewards for other in ways.values()):
        prize = "You win any bonus that the entry completes."
    label = capital(key.replace("_", " ")) if len(ways) > 1 and not deed.startswith(f"{key} ") else ""
    brief = joined(sentence(deed + ("" if way.rewards else ", and give up the bonus")), *limits)
    is_first = key == next(iter(ways))
    text = joined(sentence(deed), loss, *limits, prize, only)
    return Statement(f"way {key}", text, brief if is_first else continued("Or", brief), label)


def _target(definition: Definition, name: str, way: Way, must_match: bool) -> tuple[str, str, str]:
    """The cell that a way marks, where along its track that lies, and what is lost by skipping."""
    grid = definition.grids[name]
    noun = f"{'circled' if way.over == 'circle' else 'empty'} {'region' if grid.area.regions else 'cell'}"
    if way.along is None:
        return a(noun) + " that shows the number" * must_match, "", ""
    track = grid.select(way.along)
    if len(track) == 1:
        return place(grid, track), "", "That cell must show the number." * must_match
    line, is_whole = direction(grid, track), set(track) == set(grid.cells)
    where = "" if is_whole else f" of {place(grid, track)}"
    if way.skipping:
        beyond = f"to the {_ENDS[line]} of" if line in _ENDS else "beyond"
        course = f", anywhere {beyond} your last entry{where.replace(' of ', ' in ', 1)}"
        course += "" if line in _ENDS else f", going {order(grid, track)}"
        return a(noun) + " that shows the number" * must_match, course, "The cells that you skip are lost."
    course = f"{where}, going {order(grid, track)}"
    if line in _ENDS and not is_whole and track[0] in grid.start and grid.rows == 1:
        is_to_the_end = track[-1] in (grid.cells[0], grid.cells[-1]) and abs(track[-1] - track[0]) == len(track) - 1
        course = f" to the {_ENDS[line]} of {place(grid, track[:1])}" if is_to_the_end else course
    return f"the next {noun}", course, "That cell must show the number." * must_match


def _requirements(definition: Definition, name: str, rules: list[Rule], ways: list[Way]) -> list[Statement]:
    grid = definition.grids[name]
    alike: dict[tuple[Node | str, bool], list[Rule]] = {}
    for rule in rules:
        read = [node for path in (rule.condition, rule.then) if (node := tree(definition, path))]
        looks_back = any("previous" in node.words() for node in read)
        alike.setdefault((rule.name, True) if looks_back else (read[0] if read[1:] else rule.name, False), []).append(
            rule
        )
    has_free_start = any(not isinstance(grid.start.get(grid.select(way.along)[0]), int) for way in ways)
    is_fed = any(name in areas_entered(definition.rules, bonus) for bonus in definition.rules.bonuses.values())
    is_all_for_dice = is_fed and len(alike) > 1 and all(is_for_dice(definition, rule) for rule in rules)
    said = []
    for (_, looks_back), together in alike.items():
        brief = requirements(definition, name, together)
        first = "This does not apply to the first number." * (looks_back and has_free_start)
        bonus = "A bonus is free of this rule." * (
            is_fed and not is_all_for_dice and is_for_dice(definition, together[0])
        )
        demands = [node for rule in together if (node := tree(definition, rule.then))]
        anywhere = "A die counts for this wherever it lies." * any(node.names("number_of") for node in demands)
        brief = joined(brief, anywhere)
        said.append(Statement(f"require {together[0].name}", joined(brief, first, bonus), brief))
    return said + [Statement("bonuses are free", "A bonus is free of these rules for dice.")] * is_all_for_dice


def _effect(definition: Definition, name: str, key: str, effect: Effect) -> Statement:
    rules, speaker = definition.rules, Speaker(definition, name)
    condition = tree(definition, ("areas", name, "effects", key, "if"))
    dice = tree(definition, ("areas", name, "effects", key, "for_each_die"))
    each = speaker.dice(dice, "each other die") if dice else ""
    is_once = False
    if effect.give and condition and condition.kind == "and" and len(condition.parts) == 2:
        is_once = condition.parts[1] == Node("not", None, (Node("is", "source", (Node("name", effect.give),)),))
        condition = condition.parts[0] if is_once else condition
    opening = _after(speaker, condition)
    if dice == word("other.is_swept") and condition is None:
        opening, each = "when you enter your pick here as the active player", "each die that it sends to the platter"
    if effect.give is None:
        where = "here" if effect.may_enter == name else f"in {area_name(rules, effect.may_enter or name)}"
        text = sentence(f"{opening}, you may also enter {where} {each}")
        return Statement(f"effect {key}", f"{text} Each counts as the number that it shows.", text)
    won = gift_name(rules, effect.give)
    each = each and f" for {each}"
    text = brief = sentence(f"{opening}, you win {a(won)}{each}")
    bonus = rules.bonuses.get(effect.give)
    if bonus and bonus.scores is None:
        text = joined(
            text, continued("For each one," if each else "For this bonus,", bonus_use(definition, effect.give))
        )
        deed = f"{'may' if bonus.optional else 'also'} {bonus_deed(definition, effect.give)}"
        brief = joined(sentence(f"{opening}, you {deed}{each}"), "That extra entry does not add another." * is_once)
    return Statement(f"effect {key}", joined(text, f"{capital(a(won))} does not win another." * is_once), brief)


def _after(speaker: Speaker, condition: Node | None) -> str:
    match condition:
        case None:
            return "after each entry here"
        case Node("==", _, (Node("word", "number"), Node("number", number))):
            return f"when you enter {a(number)} here"
        case Node("word", "entry.is_die" | "entry.is_bonus"):
            return f"{speaker.when(condition)} here"
    return f"after an entry here, {speaker.when(condition)}"
