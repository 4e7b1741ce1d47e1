"""Rulebooks and score sheets, drawn from a ruleset."""

from .rulebook.folder import RulebookError
from .rulebook.publishing import write_rulebooks
from .sheet import sheet_panels, sheet_svg
from .text import sheet_text

__all__ = ["RulebookError", "sheet_panels", "sheet_svg", "sheet_text", "write_rulebooks"]
