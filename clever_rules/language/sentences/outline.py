"""All the rules of a ruleset, in the order in which a player learns them."""

from ..definition import Definition
from ..model import Rules, is_ability
from . import course
from .actions import action_chapter
from .areas import area_chapter
from .bonuses import bonus_chapters
from .ending import ending
from .statements import Chapter, Passage, remarks
from .terms import counters_chapter, terms_chapter
from .turn import turn_chapters

_REWARDS = (
    "Some cells win a bonus or an action, on their own or together with others. You win it once, with the entry that "
    "completes those cells. What each one does is explained after the areas."
)
_ACTIONS = (
    "Unlike a bonus, an action keeps until you need it. When you win one, circle the next space in its row; if the row "
    "is full, the action is lost. To spend one, cross out a circled space. You never have to spend one."
)


def chapters(definition: Definition) -> list[Chapter]:
    rules, turn = definition.rules, turn_chapters(definition)
    solo = turn.pop("solo")
    found = [course.overview(rules), course.set_up(definition), course.rounds(definition), *turn.values()]
    found += [*terms_chapter(definition), _areas(definition)]
    found += [area_chapter(definition, name) for name in rules.areas]
    found += bonus_chapters(definition)
    found += [_actions(rules)] * bool(rules.actions)
    found += [action_chapter(definition, name) for name in rules.actions]
    last = [solo, ending(definition)]
    return [*found, *counters_chapter(definition, found + last), *last]


def _areas(definition: Definition) -> Chapter:
    rules, grids = definition.rules, definition.grids.values()
    has_rewards = any(area.rewards for area in rules.areas.values())
    is_by_die = any(die.enters for die in rules.dice.values())
    general = remarks(
        "To make an entry, you mark one cell of an area under that area's rules. An entry is never erased.",
        "Unless the area says otherwise, the number that you enter is the one that the die shows." * is_by_die,
        "Rows count from the top, and columns and cells from the left." * any(grid.rows > 1 for grid in grids),
        "The cells of a row count from the left." * all(grid.rows == 1 and not grid.names for grid in grids),
        _REWARDS * has_rewards,
    )
    return Chapter("areas", "The areas" if len(rules.areas) > 1 else "The score sheet", [Passage("prose", general)])


def _actions(rules: Rules) -> Chapter:
    abilities = [is_ability(action) for action in rules.actions.values()]
    free = "An ability has no row: you have it from the start, and it comes back." * (
        any(abilities) and not all(abilities)
    )
    said = remarks(_ACTIONS * (not all(abilities)), free)
    return Chapter("actions", "Abilities" if all(abilities) else "Actions", [Passage("prose", said)])
