"""All the rules of a ruleset, in the order in which a player learns them."""

from ..definition import Definition
from . import course
from .actions import action_chapter
from .areas import area_chapter
from .bonuses import bonus_chapters
from .ending import ending
from .statements import Chapter, Passage, remarks

_AREAS = (
    "To enter a die, you mark one cell of an area under that area's rules. Unless the area says otherwise, the "
    "number that you enter is the one that the die shows. Rows count from the top, and columns and cells from the left."
)
_REWARDS = (
    "Some cells win a bonus or an action, on their own or together with others. You win it once, with the entry that "
    "completes those cells. What each one does is explained after the areas."
)
_ACTIONS = (
    "Unlike a bonus, an action keeps until you need it. When you win one, circle the next space in its row; if the row "
    "is full, the action is lost. To spend one, cross out a circled space."
)


def chapters(definition: Definition) -> list[Chapter]:
    rules = definition.rules
    found = [course.overview(rules), course.set_up(rules), course.rounds(rules), course.active_turn(definition)]
    if len(rules.rounds.by_players) > 1:
        found.append(course.passive_turn(rules))
    general = remarks(_AREAS, _REWARDS * any(area.rewards for area in rules.areas.values()))
    found.append(Chapter("areas", "The areas", [Passage("prose", general)]))
    found += [area_chapter(definition, name) for name in rules.areas]
    found += bonus_chapters(definition)
    if rules.actions:
        found.append(Chapter("actions", "Actions", [Passage("prose", remarks(_ACTIONS))]))
    found += [action_chapter(definition, name) for name in rules.actions]
    return [*found, course.solo(rules), ending(definition)]
