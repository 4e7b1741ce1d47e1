"""Rules as English sentences, in plain text. Refusals, the terminal game and the rulebook all use these."""

from weakref import WeakKeyDictionary

from ..definition import Definition
from .actions import action_chapter, action_condition
from .areas import area_chapter
from .ending import ending as end_chapter
from .requirements import requirement

__all__ = ["action_condition", "action_summary", "area_summary", "extra_summary", "requirement"]

_summaries: WeakKeyDictionary[Definition, dict[str, list[str]]] = WeakKeyDictionary()  # every picture asks for them


def area_summary(definition: Definition, area: str) -> list[str]:
    """An area's rules for entries and points in short, without the rewards and tables that its picture shows."""
    known = _summaries.setdefault(definition, {})
    if area not in known:
        known[area] = area_chapter(definition, area).briefs()
    return list(known[area])


def action_summary(definition: Definition, action: str) -> list[str]:
    """What an action does, in short."""
    return action_chapter(definition, action).briefs()


def extra_summary(definition: Definition, extra: str) -> list[str]:
    """What scores the points of an extra, in short."""
    said = (statement for passage in end_chapter(definition).passages for statement in passage.statements)
    return [statement.brief for statement in said if statement.rule[:1] == (("extras", extra),)]
