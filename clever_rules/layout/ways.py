"""The layout of one way to mark an area, with the track along which it fills the cells."""

from collections.abc import Sequence

from ..language.definition import Definition
from ..language.expressions import Node
from ..language.grid import Grid
from ..language.model import Way
from ..wording.summaries import way_summary
from .data_types import Data
from .patterns import only_number, order_sign, step_from_previous
from .prize_places import DIRECTIONS, cell_labels, offsets_along


def way_layout(definition: Definition, grid: Grid, name: str, way: Way) -> Data:
    """A `WayLayout`."""
    written = definition.expressions.get(("areas", grid.name, "ways", name, "write"))
    return {
        "name": name,
        "mark": way.mark if way.write is None else "number",
        "over": way.over,
        "track": _track_layout(definition, grid, name, way),
        "connected": way.connected_cells is not None,
        "cells": cell_labels(grid, grid.select(way.cells)) if way.cells else [],
        "number": only_number(written) if written else None,
        "summary": way_summary(definition, grid.name, name),
    }


def _track_layout(definition: Definition, grid: Grid, name: str, way: Way) -> Data | None:
    if way.along is None:
        return None
    cells = grid.select(way.along)
    conditions = _conditions_of(definition, grid.name, name) if way.write is not None else []
    return {
        "cells": cell_labels(grid, cells),
        "direction": _direction(grid, cells),
        "skipping": way.skipping,
        "order": next(filter(None, map(order_sign, conditions)), None),
        "step": next(filter(None, map(step_from_previous, conditions)), None),
    }


def _conditions_of(definition: Definition, area: str, way: str) -> list[Node]:
    """The requirements that apply to every entry of a way, each split at its outermost `and` or `or`."""
    conditions: list[Node] = []
    for requirement in [*definition.requirements(area), *definition.requirements(area, way)]:
        if requirement.condition is not None:
            continue
        tree = definition.expressions[requirement.then]
        if tree.kind in ("or", "and"):
            conditions += tree.parts
        else:
            conditions.append(tree)
    return conditions


def _direction(grid: Grid, cells: Sequence[int]) -> str:
    offsets = offsets_along(grid, cells)
    if len(offsets) != 1:
        return "winding"
    return DIRECTIONS.get(offsets.pop(), "winding")
