"""One area's part of the layout: its cells, groups, ways, rewards and score terms."""

import operator
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from .definition import Definition
from .expressions import Node
from .grid import PLACE, SIDES, Grid
from .layout_icons import full_color, letters_of
from .layout_types import Data
from .model import ATTRIBUTES, Group, Reward, Term, Way, gifts, rewards_of, title_of, ways_of
from .sentences import area_summary, way_summary
from .vocabulary import FUNCTIONS

_DIRECTIONS = {(0, 1): "right", (0, -1): "left", (1, 0): "down", (-1, 0): "up"}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "=="}
_TOUCHING = {"cell.touches_mark", "numbers_around", "patches"}
_TOUCHING |= {f"{side}.{what}" for side in SIDES for what in ("written", "is_marked")}
_OPERATORS: dict[str, Callable[..., Any]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "negative": operator.neg},
    **{"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne},
    "abs": abs,
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "if": lambda condition, then, otherwise: then if condition else otherwise,
}


def area_layout(definition: Definition, name: str, letters: str) -> Data:
    area, grid = definition.rules.areas[name], definition.grids[name]
    trees = [tree for path, tree in definition.expressions.items() if path[:2] == ("areas", name)]
    nodes = [node for tree in trees for node in tree.walk()]
    groups, words = _groups(grid, nodes), set(map(_word, nodes))
    tints = {label: group["color"] for group in groups if group["color"] for label in group["cells"]}
    in_regions = {cell for group in area.regions for cell in grid.groups[group]}
    regions = {cell: first for first, cells in grid.regions.items() for cell in cells if cell in in_regions}
    return {
        "name": name,
        "title": title_of(name, area),
        "letters": letters,
        "color": full_color(area.color),
        "rows": grid.rows,
        "columns": grid.columns,
        "numbered": [f"{line}s" for line in ("row", "column") if f"cell.{line}" in words],
        "touching": not _TOUCHING.isdisjoint(words),
        "closes": area.closes is not None,
        "cells": [
            {
                "label": grid.label(cell),
                "title": grid.names[cell].replace("_", " ") if cell in grid.names else None,
                "row": grid.row(cell),
                "column": grid.column(cell),
                **{attribute: grid.shown(attribute, cell) for attribute in ATTRIBUTES},
                "tint": tints.get(grid.label(cell)),
                "region": grid.label(regions[cell]) if cell in regions else None,
                "start": grid.start.get(cell),
            }
            for cell in grid.cells
        ],
        "groups": groups,
        "ways": [_way(definition, grid, key, way) for key, way in ways_of(area).items()],
        "rewards": [_reward(grid, cells, reward) for cells, reward in rewards_of(area).items()],
        "score": [_term(definition, grid, key, term) for key, term in area.score.items()],
        "summary": area_summary(definition, name),
    }


def _labels(grid: Grid, cells: Sequence[int]) -> list[str]:
    return [grid.label(cell) for cell in cells]


def _groups(grid: Grid, nodes: list[Node]) -> list[Data]:
    """The groups that a player has to see: those with a color, and those that a rule refers to."""
    area = grid.area
    used = {node.value for node in nodes if node.kind == "in_group"}
    used.update(
        node.parts[0].value for node in nodes if node.kind == "call" and FUNCTIONS[str(node.value)].takes == "cells"
    )
    named = (str(node.value).partition(".") for node in nodes if node.kind == "cells")
    used.update(text for owner, _, text in named if owner == grid.name)
    texts = [*area.rewards, *(term.of for term in area.score.values()), *(way.cells for way in area.ways.values())]
    used.update(word for text in texts for word in (text or "").lower().replace(",", " ").split())
    groups = {name: group if isinstance(group, Group) else Group() for name, group in area.groups.items()}
    titles = {
        name: title_of(name, group) for name, group in groups.items() if group.color or group.shape or name in used
    }
    letters = letters_of(titles)
    return [
        {
            "name": name,
            "title": title,
            "letters": letters[name],
            "color": full_color(color) if (color := groups[name].color) else None,
            "shape": groups[name].shape,
            "cells": _labels(grid, grid.groups[name]),
        }
        for name, title in titles.items()
    ]


def _way(definition: Definition, grid: Grid, name: str, way: Way) -> Data:
    track = None
    if way.along is not None:
        cells = grid.select(way.along)
        moves = _moves(grid, cells)
        rules = [*definition.requirements(grid.name), *definition.requirements(grid.name, name)]
        trees = [
            definition.expressions[rule.then] for rule in rules if rule.condition is None and way.write is not None
        ]
        options = [option for tree in trees for option in (tree.parts if tree.kind in ("or", "and") else [tree])]
        track = {
            "cells": _labels(grid, cells),
            "direction": _DIRECTIONS.get(moves.pop(), "winding") if len(moves) == 1 else "winding",
            "skipping": way.skipping,
            "order": next(filter(None, map(_order, options)), None),
            "step": next(filter(None, map(_step, options)), None),
        }
    return {
        "name": name,
        "mark": way.mark if way.write is None else "number",
        "over": way.over,
        "track": track,
        "cells": _labels(grid, grid.select(way.cells)) if way.cells else [],
        "number": _only_number(definition.expressions.get(("areas", grid.name, "ways", name, "write"))),
        "summary": way_summary(definition, grid.name, name),
    }


def _only_number(node: Node | None) -> int | None:
    """The N in `N` or in `N if CONDITION else 0`."""
    if node and node.kind == "if" and node.parts[2][:2] == ("number", 0):
        node = node.parts[1]
    return int(node.value or 0) if node and node.kind == "number" else None


def _moves(grid: Grid, cells: Sequence[int]) -> set[tuple[int, int]]:
    """How many rows and columns lie between each cell and the next."""
    return {(grid.row(b) - grid.row(a), grid.column(b) - grid.column(a)) for a, b in pairwise(cells)}


def _word(node: Node) -> str | None:
    return str(node.value) if node.kind == "word" else None


def _order(node: Node) -> str | None:
    """The sign in `number SIGN previous`, if a condition says just that."""
    sides = [_word(part) for part in node.parts]
    if node.kind in _MIRRORED and sides == ["number", "previous"]:
        return node.kind
    return _MIRRORED.get(node.kind) if sides == ["previous", "number"] else None


def _step(node: Node) -> int | None:
    """The N in `number == previous + N`, if a condition allows one such step and no other."""
    if node.kind not in ("==", "in") or _word(node.parts[0]) != "number":
        return None
    sums = [part for part in node.parts[1:] if "previous" in part.words()]
    if len(sums) != 1 or sums[0].kind not in ("+", "-"):
        return None
    before, change = sums[0].parts
    if _word(before) != "previous" or change.kind != "number":
        return None
    return int(change.value or 0) * (1 if sums[0].kind == "+" else -1)


def _place(grid: Grid, cells: Sequence[int], line: str | None) -> str:
    """Where the prize for a set of cells belongs. `line` says that the author wrote the set as a row or a column."""
    if line == "row" or (line == "column" and grid.rows > 1):
        return line
    moves = _moves(grid, sorted(cells))
    if len(cells) == 1:
        return "cell"
    if len(cells) == 2 and moves <= _DIRECTIONS.keys():
        return "between"
    for kind, of in (("row", grid.row), ("column", grid.column)):
        if len(set(map(of, cells))) == 1 and len(cells) == sum(of(cell) == of(cells[0]) for cell in grid.cells):
            return kind
    return "diagonal" if moves in ({(1, 1)}, {(1, -1)}) else "group"


def _line(text: str) -> str | None:
    """Whether a text such as `r2` or `c3 in GROUP` names a row or a column."""
    first, *rest = text.lower().split()
    place = PLACE.fullmatch(first)
    if place is None or rest[:1] not in ([], ["in"]) or (place[1] and place[2]):
        return None
    return "row" if place[1] else "column"


def _reward(grid: Grid, text: str, reward: Reward) -> Data:
    cells = grid.select(text)
    return {
        "cells": _labels(grid, sorted(cells)),
        "place": _place(grid, cells, _line(text)),
        "needs": reward.at or len(cells),
        "counts": reward.counts,
        "gives": list(gifts(reward.give)),
        "otherwise": list(gifts(reward.otherwise)),
        "conditional": reward.condition is not None or grid.area.rewards_if is not None,
    }


def _term(definition: Definition, grid: Grid, name: str, term: Term) -> Data:
    path = ("areas", grid.name, "score", name)
    condition, points = definition.expressions.get((*path, "if")), definition.expressions.get((*path, "points"))
    kind = _kind(term, points, is_plain=_needs(condition, 1) is not None)
    steps = dict(enumerate(term.by_count)) if term.by_count is not None else term.by_number or {}
    parts = []
    for index, cells in enumerate(grid.parts(term)):
        fixed = term.points[index] if isinstance(term.points, list) else points and points.value
        needs = _needs(condition, len(cells))
        parts.append(
            {
                "cells": _labels(grid, cells),
                "place": _place(grid, cells, term.each),
                "needs": 1 if term.each == "cell" and needs == 0 else needs,
                "points": fixed if kind == "fixed" else None,
                **_by_place(grid, cells[0], condition, points if (kind, term.each) == ("formula", "cell") else None),
            }
        )
    return {
        "name": name,
        "kind": kind,
        "each": term.each,
        "counts": "crosses" if term.counts == "crosses" else "marks",
        "scale": [{"at": at, "points": worth} for at, worth in sorted(steps.items())],
        "parts": parts,
    }


def _by_place(grid: Grid, cell: int, condition: Node | None, points: Node | None) -> Data:
    """What a cell scores, or by what its number is multiplied, where that follows from its place and print alone."""
    worth = factor = None
    if points and (condition is None or _known(grid, cell, condition)):
        worth = _known(grid, cell, points)
        others = [part for part in points.parts if _word(part) != "cell.written"]
        if points.kind == "*" and len(others) == 1:
            factor = _known(grid, cell, others[0])
    return {"worth": worth, "factor": factor}


def _known(grid: Grid, cell: int, node: Node) -> int | None:
    """The value of simple arithmetic on what is printed at a cell; None for any other expression."""
    if node.kind == "number":
        return int(node.value or 0)
    if node.kind == "word":
        figures = {"row": grid.row(cell), "column": grid.column(cell)}
        figures |= {attribute: grid.figure(attribute, cell) for attribute in ATTRIBUTES}
        return figures.get(str(node.value).removeprefix("cell.")) if str(node.value).startswith("cell.") else None
    work = _OPERATORS.get(str(node.value) if node.kind == "call" else node.kind)
    values = [_known(grid, cell, part) for part in node.parts] if work else []
    if work is None or None in values:
        return None
    return int(work(*values))


def _kind(term: Term, points: Node | None, is_plain: bool) -> str:
    if term.counts not in ("marks", "crosses"):
        return "formula"
    if points is None:
        return "by_count" if term.by_count is not None else "by_number" if term.by_number is not None else "fixed"
    shape = [_word(points) or points.kind, *map(_word, points.parts)]
    if points.kind == "number" and is_plain:
        return "fixed"
    if shape == ["-", "first.written", "last.written"]:
        return "difference"
    return "sum" if shape == ["total"] else "negative_sum" if shape == ["negative", "total"] else "formula"


def _needs(condition: Node | None, size: int) -> int | None:
    """How many marks a score term's condition asks for; None if it asks for something else."""
    if condition is None:
        return 0
    if _word(condition) == "is_full":
        return size
    if condition.kind in (">=", ">") and _word(condition.parts[0]) == "marks" and condition.parts[1].kind == "number":
        return int(condition.parts[1].value or 0) + (condition.kind == ">")
    return None
