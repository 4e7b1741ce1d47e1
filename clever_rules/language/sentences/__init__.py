"""Rules as English sentences, in plain text. Refusals, the terminal game and the rulebook all use these."""

from ..definition import Definition
from .areas import area_chapter
from .bonuses import action_chapter, action_condition
from .requirements import requirement

__all__ = ["action_condition", "action_summary", "area_summary", "requirement"]


def area_summary(definition: Definition, area: str) -> list[str]:
    """An area's rules for entries and points in short, without the rewards and tables that its picture shows."""
    statements = area_chapter(definition, area).statements()
    return [f"{said.scale.opening}." if said.scale else said.brief for said in statements if said.brief]


def action_summary(definition: Definition, action: str) -> list[str]:
    """What an action does, in short."""
    return action_chapter(definition, action).briefs()
