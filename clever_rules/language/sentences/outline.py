"""All the rules of a ruleset, in the order in which a player learns them, and how a variant's differ."""

from typing import NamedTuple

from ..definition import Definition
from . import course
from .areas import area_chapter
from .bonuses import action_chapter, bonuses_chapter
from .statements import Chapter, Passage, Statement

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


class Difference(NamedTuple):
    """A rule as a variant has it and as its parent does. One of the two is empty for a new or a dropped rule."""

    now: str
    before: str


def chapters(definition: Definition) -> list[Chapter]:
    rules = definition.rules
    found = [course.overview(rules), course.set_up(rules), course.rounds(rules), course.active_turn(definition)]
    if len(rules.rounds.by_players) > 1:
        found.append(course.passive_turn(rules))
    general = [Statement("areas", _AREAS)]
    general += [Statement("rewards", _REWARDS)] * any(area.rewards for area in rules.areas.values())
    found.append(Chapter("areas", "The areas", [Passage("prose", general)]))
    found += [area_chapter(definition, name) for name in rules.areas]
    if rules.bonuses:
        found.append(bonuses_chapter(definition))
    if rules.actions:
        found.append(Chapter("actions", "Actions", [Passage("prose", [Statement("actions", _ACTIONS)])]))
    found += [action_chapter(definition, name) for name in rules.actions]
    return [*found, course.solo(rules), course.ending(definition)]


def differences(definition: Definition, parent: Definition) -> list[tuple[str, list[Difference]]]:
    """By the title of each chapter that differs: its changed, new and dropped rules."""
    old = {(chapter.kind, chapter.name): chapter for chapter in chapters(parent)}
    found = []
    for chapter in chapters(definition):
        before = old.pop((chapter.kind, chapter.name), None)
        if before is None:
            changes = [Difference(" ".join([f"The game has this {_noun(chapter)} too.", *chapter.briefs()]), "")]
        else:
            changes = _changes(chapter, before)
        if changes:
            found.append((chapter.title, changes))
    return found + [(gone.title, [Difference("", f"The game has this {_noun(gone)}.")]) for gone in old.values()]


def _noun(chapter: Chapter) -> str:
    return chapter.kind if chapter.name else "part of the game"


def _changes(chapter: Chapter, before: Chapter) -> list[Difference]:
    now, old = ({said.key: said.plain for said in each.statements()} for each in (chapter, before))
    kept = set(now.values()) & set(old.values())
    changes = [Difference(f"It is called {chapter.title}.", f"It is called {before.title}.")] * (
        chapter.title != before.title
    )
    for key in now | old:
        pair = [text if (text := side.get(key, "")) not in kept else "" for side in (now, old)]
        if all(pair) if key.startswith("color") else any(pair):  # a new die's color is not a rule to learn
            changes.append(_without_shared_end(*pair))
    return changes


def _without_shared_end(now: str, before: str) -> Difference:
    while True:
        (start, _, end), (old_start, _, old_end) = now.rpartition(". "), before.rpartition(". ")
        if not (start and old_start and end == old_end):
            return Difference(now, before)
        now, before = f"{start}.", f"{old_start}."
