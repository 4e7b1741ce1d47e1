"""What can an expression come to, when only some of what it reads is known?

The caller says which parts of an expression it can work out itself. Every other word stands for all that its bounds
allow, and the operators work on those ranges.
"""

from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any, Generic, TypeVar

from .. import list_ranges, ranges
from ..bounds import Sizes
from ..definition import Definition
from ..expressions import Node
from ..list_ranges import ListRange, Possible
from ..model import coded_faces, highest_face, rounds_of
from ..ranges import Range
from ..vocabulary import FUNCTIONS, WORDS
from .gifts import most_held
from .places import die_fields, most_rolls
from .reads import compares_faces, is_list_of_conditions

Scene = TypeVar("Scene")
"""What the caller knows at one moment, in a form of its own."""

Reader = Callable[[Scene], Any]
"""Gives the `Range` of an expression in a scene, or the `ListRange` if the expression is a list."""

_ARITHMETIC: dict[str, Callable[..., Possible]] = {
    "+": ranges.add,
    "-": ranges.subtract,
    "*": ranges.multiply,
    "//": ranges.divide,
    "%": ranges.remainder,
    "negative": ranges.negate,
    "not": ranges.opposite,
}


def sizes_of(definition: Definition, players: int | None = None) -> Sizes:
    """The figures of a ruleset, for one number of players or else for any."""
    rules = definition.rules
    rounds = rounds_of(rules)
    return Sizes(
        usual_faces=rules.faces,
        lowest_face=0 if coded_faces(rules) else 1,
        highest_face=highest_face(rules),
        dice=len(rules.dice),
        die_fields=die_fields(definition),
        rolls=most_rolls(definition, max((placed.passes for placed in definition.steps), default=0)),
        areas=len(rules.areas),
        cells=sum(len(grid.cells) for grid in definition.grids.values()),
        players=ranges.exactly(players) if players else ranges.between(1, len(rounds)),
        rounds=ranges.exactly(rounds[players - 1]) if players else ranges.one_of(rounds),
        closable=frozenset(name for name, area in rules.areas.items() if area.closes is not None),
        most_held=most_held(definition),
    )


class _Constant:
    """A reader whose result is the same in every scene."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __call__(self, scene: object) -> Any:
        return self.value


def constant_of(reader: Reader[Any]) -> Any:
    """What a reader gives in every scene, or None if that depends on the scene."""
    return reader.value if isinstance(reader, _Constant) else None


class Readers(Generic[Scene]):
    """Makes readers for the expressions that stand in one area, or in none.

    `known` gives the caller's own reader for a part of an expression, or None where the caller cannot work it out.
    """

    def __init__(
        self,
        definition: Definition,
        sizes: Sizes,
        area: str | None = None,
        known: Callable[[Node], Reader[Scene] | None] | None = None,
    ) -> None:
        self._definition = definition
        self._sizes = sizes._replace(cells=len(definition.grids[area].cells)) if area else sizes
        self._area = area
        self._known = known
        self._items: dict[str, Range] = {}  # all that the item of each `for` can be

    def reader(self, node: Node) -> Reader[Scene]:
        if isinstance(node.value, int):
            return _Constant(ranges.exactly(node.value))
        if self._known and (own := self._known(node)):
            return own
        match node.kind:
            case "word":
                return _Constant(WORDS[str(node.value)].bounds.of(self._sizes))
            case "call":
                return self._call(node)
            case "is" | "in_group":
                return _Constant(ranges.TRUE_OR_FALSE)
            case "own":
                return self.reader(node.parts[0])
            case "face":
                return _Constant(ranges.ANY_NUMBER)
            case "item":
                return _Constant(self._items.get(str(node.value), ranges.ANY_NUMBER))
            case "list":
                return self._list(node)
            case "for":
                return self._for_each(node)
        if self._tells_faces_apart(node):
            return _Constant(ranges.TRUE_OR_FALSE)
        return _combined(_operation(node), [self.reader(part) for part in node.parts])

    def _tells_faces_apart(self, node: Node) -> bool:
        """Named faces all count as 0, so their numbers do not show how such a comparison comes out."""
        return bool(self._definition.rules.named_faces) and compares_faces(node)

    def without_knowledge(self, node: Node) -> Any:
        """All that an expression can ever come to."""
        return constant_of(Readers[Scene](self._definition, self._sizes, self._area).reader(node))

    def _list(self, node: Node) -> Reader[Scene]:
        """Each item is read with the condition on which it is there."""
        parts: list[Reader[Scene]] = []
        for item in node.parts:
            if item.kind == "only":
                parts += map(self.reader, item.parts)
            else:
                parts += [_Constant(ranges.TRUE), self.reader(item)]
        return _combined(lambda *values: list_ranges.where(zip(values[::2], values[1::2], strict=True)), parts)

    def _for_each(self, node: Node) -> Reader[Scene]:
        """The item stands for any that the list can ever hold."""
        listed, value, *condition = node.parts
        ever: ListRange = self.without_knowledge(listed)
        outer_items = self._items
        self._items = outer_items | {str(node.value): ranges.union([*ever.sure, *ever.maybe])}
        test = self.reader(condition[0]) if condition else _Constant(ranges.TRUE)
        reader = _combined(list_ranges.for_each, [self.reader(listed), self.reader(value), test])
        self._items = outer_items
        return reader

    def _call(self, node: Node) -> Reader[Scene]:
        function, first = FUNCTIONS[str(node.value)], node.parts[0]

        def bounds_of(*arguments: object) -> Possible:
            return function.bounds.of(self._sizes, *arguments)

        if function.takes == "cells":
            _, cells = self._definition.cells_of(first, self._area)
            return _Constant(bounds_of(len(cells)))
        if first.kind == "name":
            return _Constant(bounds_of(first.value))
        if function.takes == "expression":
            return _combined(bounds_of, [_Constant(self.without_knowledge(first)), self.reader(first)])
        if node.value == "count" and self._tells_faces_apart(node):
            return _Constant(ranges.between(0, self._sizes.dice))
        if node.value == "count" and is_list_of_conditions(first):
            return _combined(list_ranges.total, [self.reader(first)])
        return _combined(bounds_of, [self.reader(part) for part in node.parts])


def _combined(operation: Callable[..., Possible], parts: list[Reader[Scene]]) -> Reader[Scene]:
    """The reader that applies an operation to what some others give."""
    if all(isinstance(part, _Constant) for part in parts):
        return _Constant(operation(*map(constant_of, parts)))

    def read(scene: Scene) -> Possible:
        return operation(*[part(scene) for part in parts])

    return read


def _operation(node: Node) -> Callable[..., Possible]:
    """What an operator makes of the ranges of its parts."""
    match node.kind:
        case "and":
            return lambda *conditions: reduce(ranges.both, conditions)
        case "or":
            return lambda *conditions: reduce(ranges.either, conditions)
        case "if":
            return _choose
        case "in":
            return lambda number, *options: list_ranges.contains(ListRange(options), number)
        case "among":
            return lambda number, items: list_ranges.contains(items, number)
        case "each":
            return lambda number, items: list_ranges.compare_with_each(str(node.value), number, items)
        case kind if kind in _ARITHMETIC:
            return _ARITHMETIC[kind]
    return lambda left, right: ranges.compare(node.kind, left, right)


def _choose(condition: Range, if_true: Range, if_false: Range) -> Range:
    results = []
    if condition.can_be_true:
        results.append(if_true)
    if condition.can_be_false:
        results.append(if_false)
    return ranges.union(results)


def range_of(
    definition: Definition,
    sizes: Sizes,
    node: Node,
    given: Mapping[str, Possible] | None = None,
    area: str | None = None,
) -> Range:
    """All that an expression can come to, which stands in some area or in none. `given` narrows some of its words."""

    def known(part: Node) -> Reader[None] | None:
        if given and part.kind == "word" and part.value in given:
            return _Constant(given[str(part.value)])
        return None

    found: Range = Readers(definition, sizes, area, known).reader(node)(None)
    return found
