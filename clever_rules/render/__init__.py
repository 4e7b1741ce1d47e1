"""Rulebooks and score sheets, drawn from a ruleset."""

from .rulebook.folder import RulebookError
from .rulebook.publishing import write_rulebooks
from .sheet import sheet_panels, sheet_svg

__all__ = ["RulebookError", "sheet_panels", "sheet_svg", "write_rulebooks"]
