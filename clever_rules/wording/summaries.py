"""The rules of an area, a way, an action or an extra in short, for sheets and help pages."""

from weakref import WeakKeyDictionary

from ..language.definition import Definition
from .actions import action_chapter
from .areas import area_chapter
from .ending import ending as end_chapter
from .statements import Chapter

_area_chapters: WeakKeyDictionary[Definition, dict[str, Chapter]] = WeakKeyDictionary()  # every layout asks for them


def _cached_area_chapter(definition: Definition, area: str) -> Chapter:
    known = _area_chapters.setdefault(definition, {})
    if area not in known:
        known[area] = area_chapter(definition, area)
    return known[area]


def area_summary(definition: Definition, area: str) -> list[str]:
    """An area's rules for entries and points in short, without the rewards and tables that its picture shows."""
    return _cached_area_chapter(definition, area).briefs()


def way_summary(definition: Definition, area: str, way: str) -> list[str]:
    """What a way writes, if that stands in a table of the area's cells and so not in the area's summary."""
    statements = _cached_area_chapter(definition, area).statements()
    path = ("areas", area, "ways", way)
    return [statement.row[-1] for statement in statements if statement.row and statement.is_about(path)]


def action_summary(definition: Definition, action: str) -> list[str]:
    """What an action does, in short."""
    return action_chapter(definition, action).briefs()


def extra_summary(definition: Definition, extra: str) -> list[str]:
    """What scores the points of an extra, in short."""
    statements = end_chapter(definition).statements()
    return [statement.brief for statement in statements if statement.is_about(("extras", extra))]
