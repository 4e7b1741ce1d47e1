"""Recognizes the few shapes of expression that a sheet can print, such as `number > previous` or `marks >= 3`.

Each function gives None for an expression of any other shape.
"""

import operator
from collections.abc import Callable, Mapping
from typing import Any

from ..language.expressions import Node
from ..language.grid import Grid
from ..language.model import ATTRIBUTES

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "=="}
_OPERATORS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "negative": operator.neg,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "abs": abs,
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "if": lambda condition, then, otherwise: then if condition else otherwise,
}


def as_word(node: Node) -> str | None:
    """The word, if an expression is just one."""
    return str(node.value) if node.kind == "word" else None


def as_number(node: Node) -> int | None:
    """The number, if an expression is just one."""
    return int(node.value or 0) if node.kind == "number" else None


def only_number(node: Node) -> int | None:
    """The N in `N` or in `N if CONDITION else 0`."""
    if node.kind == "if":
        _, then, otherwise = node.parts
        if as_number(otherwise) == 0:
            return as_number(then)
    return as_number(node)


def order_sign(node: Node) -> str | None:
    """The sign in `number SIGN previous`, which may be written the other way round."""
    if node.kind not in _MIRRORED:
        return None
    sides = [as_word(part) for part in node.parts]
    if sides == ["number", "previous"]:
        return node.kind
    if sides == ["previous", "number"]:
        return _MIRRORED[node.kind]
    return None


def step_from_previous(node: Node) -> int | None:
    """The N in `number == previous + N`, if a condition allows one such step and no other."""
    if node.kind not in ("==", "in"):
        return None
    compared, *allowed = node.parts
    with_previous = [part for part in allowed if "previous" in part.words()]
    if as_word(compared) != "number" or len(with_previous) != 1:
        return None
    (formula,) = with_previous
    if formula.kind not in ("+", "-"):
        return None
    start, change = formula.parts
    step = as_number(change)
    if as_word(start) != "previous" or step is None:
        return None
    return step if formula.kind == "+" else -step


def marks_needed(condition: Node | None, cell_count: int) -> int | None:
    """How many marks a score term's condition asks for, as `is_full` or `marks >= N` do. No condition asks for 0."""
    if condition is None:
        return 0
    if as_word(condition) == "is_full":
        return cell_count
    if condition.kind in (">=", ">") and as_word(condition.parts[0]) == "marks":
        return _threshold(condition)
    return None


def _threshold(comparison: Node) -> int | None:
    """The least value that passes `>= N`, `> N` or `== N`."""
    number = as_number(comparison.parts[1])
    if number is not None and comparison.kind == ">":
        return number + 1
    return number


def value_at_cell(node: Node, grid: Grid, cell: int) -> int | None:
    """The value of simple arithmetic on a cell's row, its column and the figures that are printed at it."""
    return value_with(node, _figures_at(grid, cell))


def value_with(node: Node, words: Mapping[str, int | None]) -> int | None:
    """The value of simple arithmetic on some words, whose values are given."""
    if node.kind == "number":
        return as_number(node)
    if node.kind == "word":
        return words.get(str(node.value))
    operation = _OPERATORS.get(str(node.value) if node.kind == "call" else node.kind)
    if operation is None:
        return None
    operands = [value_with(part, words) for part in node.parts]
    if None in operands:
        return None
    return int(operation(*operands))


def _figures_at(grid: Grid, cell: int) -> dict[str, int | None]:
    """The words whose values follow from a cell alone, with those values."""
    figures: dict[str, int | None] = {"cell.row": grid.row(cell), "cell.column": grid.column(cell)}
    for attribute in ATTRIBUTES:
        figures[f"cell.{attribute}"] = grid.figure(attribute, cell)
    return figures
