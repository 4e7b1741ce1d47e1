"""All the rules of a ruleset, in the order in which a player learns them."""

from weakref import WeakKeyDictionary

from ..language.analysis.gifts import givers
from ..language.definition import Definition
from ..language.model import is_ability, is_only_a_price
from .actions import action_chapter
from .areas import area_chapter
from .bonuses import bonus_chapters
from .counters import counters_chapter
from .ending import ending
from .opening_chapters import overview_chapter, rounds_chapter, set_up_chapter
from .own_words import terms_chapter
from .statements import Chapter, Passage, remarks
from .sums import what_the_number_is
from .turn import turn_chapters

_known: WeakKeyDictionary[Definition, list[Chapter]] = WeakKeyDictionary()  # a page and its differences both ask


def chapters(definition: Definition) -> list[Chapter]:
    """The chapters of a ruleset's rulebook."""
    if definition not in _known:
        _known[definition] = _chapters(definition)
    return list(_known[definition])


def _chapters(definition: Definition) -> list[Chapter]:
    rules = definition.rules
    turn = turn_chapters(definition)
    solo = turn.pop("solo")
    body = [overview_chapter(rules), set_up_chapter(definition), rounds_chapter(definition), *turn.values()]
    if terms := terms_chapter(definition):
        body.append(terms)
    body.append(_introduction_to_areas(definition))
    body += [area_chapter(definition, name) for name in rules.areas]
    body += bonus_chapters(definition)
    if rules.actions:
        body.append(_introduction_to_actions(definition))
    body += [action_chapter(definition, name) for name in rules.actions]
    last = [solo, ending(definition)]
    if rules.counters:
        body.append(counters_chapter(definition, body + last))
    return body + last


def _introduction_to_areas(definition: Definition) -> Chapter:
    rules = definition.rules
    grids = definition.grids.values()
    unit = "cell or region" if any(area.regions for area in rules.areas.values()) else "cell"
    is_one_cell = all(way.connected_cells is None for area in rules.areas.values() for way in area.ways.values())
    unit = f"one {unit}" if is_one_cell else "one or more cells"
    where = "an area, under that area's rules" if len(rules.areas) > 1 else "your sheet"
    texts = [f"To make an entry, you mark {unit} of {where}. An entry is never erased."]
    if any(die.enters for die in rules.dice.values()):
        texts.append("Unless the area says otherwise, the number that you enter is the one that the die shows.")
        texts.append("For several dice, it is their sum." if what_the_number_is(definition) else "")
    else:
        texts.append(what_the_number_is(definition))
    if any(grid.rows > 1 for grid in grids):
        texts.append("Rows count from the top, and columns and cells from the left.")
    elif not any(grid.names for grid in grids):
        texts.append("The cells of a row count from the left.")
    if any(area.rewards for area in rules.areas.values()):
        won = {name for giver in givers(definition) if giver.cause == "reward" for name in giver.names}
        prize = "a bonus" if won.isdisjoint(rules.actions) else "a bonus or an action"
        texts.append(
            f"Some cells win {prize}, on their own or together with others. You win it once, with the "
            "entry that completes those cells. What each one does is explained further below."
        )
    title = "The areas" if len(rules.areas) > 1 else "The score sheet"
    return Chapter("areas", title, [Passage("prose", remarks(*texts))])


def _are_only_given_at_setup(definition: Definition) -> bool:
    """Whether players get all their actions before the game starts."""
    actions = definition.rules.actions.keys()
    return all(
        giver.step and giver.step.part == "setup" for giver in givers(definition) if not actions.isdisjoint(giver.names)
    )


def _introduction_to_actions(definition: Definition) -> Chapter:
    rules = definition.rules
    has_abilities = any(is_ability(action) for action in rules.actions.values())
    has_rows = any(not is_ability(action) for action in rules.actions.values())
    if all(map(is_only_a_price, rules.actions.values())) and _are_only_given_at_setup(definition):
        return Chapter("actions", "What you can spend", [])
    texts = []
    if has_rows:
        texts.append(
            "Unlike a bonus, an action keeps until you need it. When you win one, circle the next space in its row; "
            "if the row is full, the action is lost. To spend one, cross out a circled space. "
            "You never have to spend one."
        )
    if has_rows and has_abilities:
        texts.append("An ability has no row: you have it from the start, and need not win it.")
    return Chapter("actions", "Actions" if has_rows else "Abilities", [Passage("prose", remarks(*texts))])
