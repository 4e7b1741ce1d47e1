"""Lowers expressions to closures."""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple

from ..errors import RulesetError
from ..language import limits
from ..language.definition import Definition
from ..language.expressions import Node
from ..language.faults import Path
from ..language.grid import SIDES
from ..language.model import ATTRIBUTES
from .bits import AreaBits, SheetBits

Facts = dict[str, Any]
"""What a formula reads: words by name, `number_of:DIE`, and `sheet`, `cell` (an index) and `areas` (their scores)."""

Run = Callable[[Facts], int]

_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_OF_ONE: dict[str, Callable[[int], int]] = {
    "not": operator.not_,
    "negative": operator.neg,
    "abs": abs,
    "half": lambda number: (number + 1) // 2,
    "is_even": lambda number: number % 2 == 0,
    "is_odd": lambda number: number % 2 == 1,
}
_OF_MANY: dict[str, Callable[[Any], int]] = {"min": min, "max": max, "sum": sum}


class Formula(NamedTuple):
    """A lowered expression, with the facts and the bits of the sheet that it depends on."""

    run: Run
    facts: frozenset[str]
    bits: int
    words: frozenset[str]
    path: Path


class Formulas:
    """Lowers the expressions of one ruleset."""

    def __init__(self, definition: Definition, bits: SheetBits) -> None:
        self.definition, self.bits = definition, bits

    def at(self, *path: str | int) -> Formula:
        lowering = _Lowering(self, path)
        tree = self.definition.expressions[path]
        run = lowering.lower(tree)
        return Formula(run, frozenset(lowering.facts), lowering.reads, frozenset(tree.words()), path)

    def optional(self, *path: str | int) -> Formula | None:
        return self.at(*path) if path in self.definition.expressions else None

    def error(self, path: Path, message: str, offset: int = 0) -> RulesetError:
        """A fault that only shows in play."""
        return RulesetError([self.definition.locate(path, message, offset)])


class _Lowering:
    def __init__(self, formulas: Formulas, path: Path) -> None:
        self.formulas, self.path, self.bits = formulas, path, formulas.bits
        self.facts: set[str] = set()
        self.reads = 0

    @property
    def area(self) -> AreaBits:
        return self.bits.areas[str(self.path[1])]

    def fact(self, name: str) -> Run:
        self.facts.add(name)
        return operator.itemgetter(name)

    def count(self, mask: int) -> Run:
        self.reads |= mask
        return lambda facts: int(facts["sheet"] & mask).bit_count()

    def lower(self, node: Node) -> Run:
        kind, value = node.kind, node.value
        if isinstance(value, int):
            return lambda facts: value
        if kind == "word":
            return self.word(str(value))
        if kind == "is":
            subject, names = self.fact(str(value)), {part.value for part in node.parts}
            return lambda facts: subject(facts) in names
        if kind == "in_group":
            cells = frozenset(self.area.grid.groups[str(value)])
            return lambda facts: facts["cell"] in cells
        if kind == "call" and node.parts[0].kind == "name":
            return self.lookup(str(value), str(node.parts[0].value))
        return self.combine(node, str(value or kind), [self.lower(part) for part in node.parts])

    def combine(self, node: Node, name: str, parts: list[Run]) -> Run:
        first, last = parts[0], parts[-1]
        if name in _OPERATORS:
            apply = _OPERATORS[name]
            return lambda facts: apply(first(facts), last(facts))
        if name in _OF_ONE:
            function = _OF_ONE[name]
            return lambda facts: function(first(facts))
        if name in _OF_MANY:
            fold = _OF_MANY[name]
            if len(parts) == 1:
                return lambda facts: fold(first(facts))
            return lambda facts: fold([part(facts) for part in parts])
        if name == "and":
            return lambda facts: all(part(facts) for part in parts)
        if name == "or":
            return lambda facts: any(part(facts) for part in parts)
        if name == "if":
            return lambda facts: parts[1](facts) if first(facts) else last(facts)
        if name == "in":
            options = parts[1:]
            return lambda facts: first(facts) in [option(facts) for option in options]
        return self.product(node, first, last) if name == "*" else self.division(node, first, last)

    def product(self, node: Node, left: Run, right: Run) -> Run:
        def run(facts: Facts) -> int:
            result = left(facts) * right(facts)
            if abs(result) > limits.RESULT:
                raise self.formulas.error(self.path, f"in play, this product passes {limits.RESULT:,}", node.offset)
            return result

        return run

    def division(self, node: Node, left: Run, right: Run) -> Run:
        divide: Callable[[int, int], int] = operator.floordiv if node.kind == "//" else operator.mod

        def run(facts: Facts) -> int:
            if divisor := right(facts):
                return divide(left(facts), divisor)
            raise self.formulas.error(self.path, "in play, this divides by zero", node.parts[1].offset)

        return run

    def lookup(self, function: str, name: str) -> Run:
        if function == "number_of":
            return self.fact(f"number_of:{name}")
        if function == "score":
            index = list(self.bits.areas).index(name)
            return lambda facts: facts["areas"][index]
        if function == "filled":
            return self.count(self.bits.areas[name].by_player)
        if function == "marks_in":
            return self.count(self.area.marks(self.area.grid.groups[name]))
        if row := self.bits.rows.get(name):
            return self.count(row.held if function == "unspent" else row.won)
        counter = self.bits.counters[name]
        self.reads |= counter.mask
        return lambda facts: counter.count(facts["sheet"])

    def word(self, word: str) -> Run:
        if word == "faces":
            faces = self.formulas.definition.rules.faces
            return lambda facts: faces
        if word == "filled":
            return self.count(self.area.by_player)
        if word == "areas_started":
            counts = [self.count(area.by_player) for area in self.bits.areas.values()]
            return lambda facts: sum(count(facts) > 0 for count in counts)
        owner, _, attribute = word.partition(".")
        if owner in SIDES:
            return self.of_neighbor(owner, attribute)
        return self.of_cell(owner, attribute) if owner in ("cell", "first", "last") else self.fact(word)

    def of_neighbor(self, side: str, attribute: str) -> Run:
        """Where no cell has such a neighbor, the formula reads no bits, and so may be run without a sheet."""
        area = self.area
        beside = {cell: near for cell in area.grid.cells if (near := area.grid.beside(cell, side)) is not None}
        if attribute == "written":
            self.reads |= area.numbers(beside.values())
            return lambda facts: (
                area.written(facts["sheet"], beside[facts["cell"]]) or 0 if facts["cell"] in beside else 0
            )
        self.reads |= area.marks(beside.values())
        masks = {cell: area.marks((near,)) for cell, near in beside.items()}
        return lambda facts: facts["cell"] in masks and facts["sheet"] & masks[facts["cell"]] != 0

    def of_cell(self, owner: str, attribute: str) -> Run:
        """A figure of the cell whose index is the fact `owner`; 0 where that is None."""
        area, grid = self.area, self.area.grid
        if attribute == "written":
            return lambda facts: 0 if facts[owner] is None else area.written(facts["sheet"], facts[owner]) or 0
        if attribute == "touches_mark":
            self.reads |= area.marks(grid.cells)
            around = {
                first: area.marks({near for cell in cells for near in grid.neighbors(cell)} - set(cells))
                for first, cells in grid.regions.items()
            }
            return lambda facts: facts["sheet"] & around[facts["cell"]] != 0
        figures: dict[int | None, int] = {None: 0}
        if attribute in ATTRIBUTES:
            figures.update((cell, grid.figure(attribute, cell)) for cell in grid.cells)
        elif attribute == "size":
            figures.update((first, len(cells)) for first, cells in grid.regions.items())
        else:
            figures.update((cell, grid.row(cell) if attribute == "row" else grid.column(cell)) for cell in grid.cells)
        return lambda facts: figures[facts[owner]]
