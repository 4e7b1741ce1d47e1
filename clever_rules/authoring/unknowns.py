"""Runs a ruleset's expressions without a game, for every value that the sheet and the table could have.

It compiles a program of its own, in which each word that reads a game's state is an unknown. Where nothing can be said
of a number or a list, the whole comparison that holds it is one: it may be true, and it may be false.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product
from math import prod
from typing import NamedTuple

from ..engine.door import Expression, Layout, Machine, Words, codes, compile_rules
from ..errors import RulesetError
from ..language.checks.readings import shape_of, topic_of
from ..language.definition import Definition
from ..language.expressions import Node
from ..language.faults import Path
from ..language.limits import WORK

Values = Sequence[int] | None
"""All that an unknown can be, or None if that cannot be told."""

_MOST_CASES = 2000  # of one expression for one entry; beyond them, anything may come of it
_OF_THE_ENTRY = ("rules", "number", "source", "use", "kind", "counts_as", "partner", "cell", "spot")
_OF_THE_STATE = ("cell.touches_mark", "die.is_flagged")  # though their topics are those of the entry
_COUNTS = ("filled", "marks_in", "won", "unspent", "number_of", "round", "roll", "players", "seat")


class Unknown(NamedTuple):
    """A part of an expression that stands in an area, or in none."""

    node: Node
    area: str | None


def _is_of_state(node: Node) -> bool:
    return topic_of(node) not in _OF_THE_ENTRY or (node.kind == "word" and node.value in _OF_THE_STATE)


def _is_bounded(node: Node) -> bool:
    name = str(node.value)
    return name in _COUNTS or name.startswith("areas_") or name.endswith(".written")


def _is_obscure(node: Node) -> bool:
    """Whether this is a number or a list of which nothing is known."""
    if node.is_condition() or node[:2] == ("word", "previous"):
        return False
    return not _is_bounded(node) if _is_of_state(node) else any(map(_is_obscure, node.parts))


def reads_state(e: Expression) -> bool:
    """Whether an expression of the analysis depends on more than the entry and its cell."""
    return e.op in (codes.GIVEN, codes.PREVIOUS) or any(map(reads_state, e.parts))


class _FreeWords(Words):
    def __init__(self, definition: Definition) -> None:
        super().__init__(Layout(definition))
        self.unknowns: list[Unknown] = []
        self._places: dict[object, int] = {}
        self._is_on_request = False
        self.instead = self._unknown

    def freed(self, path: Path) -> Expression:
        """An expression with unknowns. In the program only areas have them, since the compiler runs some others."""
        self._is_on_request = True
        return self.at(*path)

    def _unknown(self, node: Node) -> Expression | None:
        if self._area is None and not self._is_on_request:
            return None
        if node[:2] == ("word", "previous") or not (_is_of_state(node) or any(map(_is_obscure, node.parts))):
            return None
        place = self._places.setdefault((self._area, shape_of(node)), len(self.unknowns))
        if place == len(self.unknowns):
            self.unknowns.append(Unknown(node, self._area))
        return Expression(codes.GIVEN, a=place)


class Analysis:
    """The program with unknowns, and a machine with a blank sheet that runs it."""

    def __init__(self, definition: Definition) -> None:
        self.words = _FreeWords(definition)
        self.program = compile_rules(self.words)
        self.m = Machine(self.program, 1)
        self.unknowns_in, self.reads_previous = cache(self._unknowns_in), cache(self._reads_previous)

    def _unknowns_in(self, e: Expression) -> tuple[int, ...]:
        """The places in `words.unknowns` of those that an expression reads."""
        return (e.a,) if e.op == codes.GIVEN else tuple({place for part in e.parts for place in self.unknowns_in(part)})

    def _reads_previous(self, e: Expression) -> bool:
        return e.op == codes.PREVIOUS or any(map(self.reads_previous, e.parts))

    def results(
        self, read: tuple[Expression, ...], values_of: Callable[[int], Values], run: Callable[[], int]
    ) -> Iterator[int | None]:
        """What `run` gives for each case of some expressions' unknowns, with None where that cannot be told."""
        places, unknowns = sorted({place for e in read for place in self.unknowns_in(e)}), self.words.unknowns
        values = [some for place in places if (some := values_of(place)) is not None]
        if len(values) < len(places) or prod(map(len, values)) > _MOST_CASES:
            yield None
            return
        given = [0] * len(unknowns) if places else []
        for case in product(*values):
            for place, value in zip(places, case, strict=True):
                given[place] = value
            self.m.given, self.m.fuel, self.m.top = given, WORK, 0
            try:
                yield run()
            except RulesetError:  # perhaps no game comes to this case; the trial games look for faults
                yield None
