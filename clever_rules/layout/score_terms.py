"""The layout of one of an area's score terms: what kind it is, and the points that can be printed at its cells."""

from itertools import pairwise

from ..language.definition import Definition
from ..language.expressions import Node
from ..language.grid import Grid
from ..language.model import Term
from .data_types import Data
from .patterns import as_number, as_word, marks_needed, value_at_cell, value_with
from .prize_places import cell_labels, prize_place


def term_layout(definition: Definition, grid: Grid, name: str, term: Term) -> Data:
    """A `TermLayout`."""
    path = ("areas", grid.name, "score", name)
    condition = definition.expressions.get((*path, "if"))
    points = definition.expressions.get((*path, "points"))
    kind = _kind(term, condition, points)
    parts = []
    for index, cells in enumerate(grid.parts(term)):
        needs = marks_needed(condition, len(cells))
        if term.each == "cell" and needs == 0:
            needs = 1  # only a marked cell scores
        part: Data = {
            "cells": cell_labels(grid, cells),
            "place": prize_place(grid, cells, term.each),
            "needs": needs,
            "points": _fixed_points(term, points, index) if kind == "fixed" else None,
            "worth": None,
            "factor": None,
        }
        if kind == "formula" and term.each == "cell" and points and _is_sure_to_hold(condition, grid, cells[0]):
            part["worth"] = value_at_cell(points, grid, cells[0])
            part["factor"] = _factor_at_cell(points, grid, cells[0])
        parts.append(part)
    return {
        "name": name,
        "kind": kind,
        "each": term.each,
        "counts": "crosses" if term.counts == "crosses" else "marks",
        "scale": _scale(term),
        "further_scale": _further_scale(definition, grid, name, term),
        "parts": parts,
    }


def _kind(term: Term, condition: Node | None, points: Node | None) -> str:
    """How each part of a term scores. Whatever a sheet has no picture for is a "formula"."""
    if term.counts not in ("marks", "crosses"):
        return "formula"
    if points is None:
        if term.by_count is not None:
            return "by_count"
        if term.by_number is not None:
            return "by_number"
        return "fixed"
    asks_only_for_marks = marks_needed(condition, 1) is not None
    if points.kind == "number" and asks_only_for_marks:
        return "fixed"
    if as_word(points) == "total":
        return "sum"
    operands = [as_word(part) for part in points.parts]
    if points.kind == "negative" and operands == ["total"]:
        return "negative_sum"
    if points.kind == "-" and operands == ["first.written", "last.written"]:
        return "difference"
    return "formula"


def _fixed_points(term: Term, points: Node | None, part_index: int) -> int | None:
    """A part's item in the term's list of points, or else the one number that all parts score."""
    if isinstance(term.points, list):
        return term.points[part_index]
    return as_number(points) if points else None


def _is_sure_to_hold(condition: Node | None, grid: Grid, cell: int) -> bool:
    """Whether a cell's place and print alone show that it passes a term's condition."""
    return condition is None or bool(value_at_cell(condition, grid, cell))


def _factor_at_cell(points: Node, grid: Grid, cell: int) -> int | None:
    """The F in `cell.written * F`, if that follows from the cell's place and print alone."""
    factors = [part for part in points.parts if as_word(part) != "cell.written"]
    if points.kind != "*" or len(factors) != 1:
        return None
    return value_at_cell(factors[0], grid, cell)


def _scale(term: Term) -> list[Data]:
    """The points at each count of marks, or at each written number, in rising order."""
    points_at = term.by_number or {}
    if term.by_count is not None:
        points_at = dict(enumerate(term.by_count))
    return [{"at": at, "points": points} for at, points in sorted(points_at.items())]


def _further_scale(definition: Definition, grid: Grid, name: str, term: Term) -> list[Data]:
    """One more item for a table of all the area's marks, where another term scores just as one more mark would."""
    table = term.by_count
    if table is None or term.counts != "marks" or term.of or term.each or len(table) != len(grid.cells) + 1:
        return []
    for other_name, other in grid.area.score.items():
        points = definition.expressions.get(("areas", grid.name, "score", other_name, "points"))
        if other_name == name or points is None or other.of or other.each or other.condition is None:
            continue
        worths = [value_with(points, {"marks": marks, "filled": marks}) for marks in range(len(table))]
        gains = [later - earlier for earlier, later in pairwise(table)]
        scores_like_a_mark = worths[1:-1] == gains[1:]  # from one mark on, as far as the table goes
        if scores_like_a_mark and worths[-1] is not None:
            return [{"at": len(table), "points": table[-1] + worths[-1]}]
    return []
