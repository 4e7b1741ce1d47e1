"""Rules as English sentences, in plain text. Refusals, the terminal game and the rulebook all use these."""

from weakref import WeakKeyDictionary

from ..definition import Definition
from .actions import action_chapter, action_condition
from .areas import area_chapter
from .ending import ending as end_chapter
from .requirements import requirement
from .statements import Chapter

__all__ = ["action_condition", "action_summary", "area_summary", "extra_summary", "requirement", "way_summary"]

_chapters: WeakKeyDictionary[Definition, dict[str, Chapter]] = WeakKeyDictionary()  # every layout asks for them


def _area_chapter(definition: Definition, area: str) -> Chapter:
    known = _chapters.setdefault(definition, {})
    if area not in known:
        known[area] = area_chapter(definition, area)
    return known[area]


def area_summary(definition: Definition, area: str) -> list[str]:
    """An area's rules for entries and points in short, without the rewards and tables that its picture shows."""
    return _area_chapter(definition, area).briefs()


def way_summary(definition: Definition, area: str, way: str) -> list[str]:
    """What a way writes, if that stands in a table of the area's cells and so not in the area's summary."""
    said = (statement for passage in _area_chapter(definition, area).passages for statement in passage.statements)
    return [each.row[-1] for each in said if each.row and each.rule[:1] == (("areas", area, "ways", way),)]


def action_summary(definition: Definition, action: str) -> list[str]:
    """What an action does, in short."""
    return action_chapter(definition, action).briefs()


def extra_summary(definition: Definition, extra: str) -> list[str]:
    """What scores the points of an extra, in short."""
    said = (statement for passage in end_chapter(definition).passages for statement in passage.statements)
    return [statement.brief for statement in said if statement.rule[:1] == (("extras", extra),)]
