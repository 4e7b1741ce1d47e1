"""Types for annotations, so that a type checker catches a misspelled field, event kind or error code."""

from .engine.events import EventKind
from .engine.view_types import SheetView, View
from .errors import ErrorCode
from .layout.data_types import AreaLayout, CellLayout, Layout

__all__ = ["AreaLayout", "CellLayout", "ErrorCode", "EventKind", "Layout", "SheetView", "View"]
