"""Expressions that give a number, as noun phrases."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from ..definition import Definition
from ..expressions import Node
from ..vocabulary import NEIGHBORS
from .cells import line_of, named_cells, place
from .english import listing, plural, spelled
from .names import MARKING, Marking, area_name, die_name, gift_name, marking
from .trees import constant

_NOUNS = {
    "number": "the number",
    "previous": "the number before it",
    "die.face": "the face that the die shows",
    "die.number": "the die's number",
    "die.field": "the number of the die's field (0 if it lies on none)",
    "partner.face": "the face of the die's partner",
    "entry.field": "the number of the die field (0 for a passive pick, a platter die or a bonus)",
    "other.face": "the other die's face",
    "cell.size": "the region's size in cells",
    "total": "the sum of its numbers",
    "areas_started": "the number of areas in which you have made an entry",
}
_FIGURES = {
    "row": "the row number of {}",
    "column": "the column number of {}",
    "printed": "the number printed in {}",
    "multiplier": "the multiplier of {}",
    "minimum": "the minimum of {}",
    "maximum": "the maximum of {}",
    "points": "the points printed at {}",
    "written": "the number in {}",
}
_OVER_AREAS = {"min": "your lowest area score", "max": "your highest area score", "sum": "the sum of your area scores"}


class Amounts(ABC):
    """Words the numbers of one place in a ruleset. `nouns` gives that place's own phrases for some words."""

    def __init__(self, definition: Definition, area: str | None = None, nouns: Mapping[str, str] | None = None) -> None:
        self.definition, self.rules, self.area = definition, definition.rules, area
        self.nouns = nouns or {}

    @abstractmethod
    def clause(self, node: Node) -> str:
        """A condition as a clause."""

    def marking(self, counts: str = "marks") -> Marking:
        return marking(self.rules.areas[self.area], counts) if self.area else MARKING

    def amount(self, node: Node) -> str:
        """A tidy expression as a noun phrase. Brackets keep its order of working plain."""
        match node:
            case Node("number", number):
                return str(number)
            case Node("word", name):
                return self._noun(str(name))
            case Node("call", function, (Node("name", name),)):
                return self._lookup(str(function), str(name))
            case Node("call", function, parts):
                return self._call(str(function), parts)
            case Node("negative", _, (inner,)):
                return f"minus {self.operand(inner)}"
            case Node("if", _, (condition, first, second)):
                return f"{self.operand(first)} if {self.clause(condition)}, and otherwise {self.operand(second)}"
            case Node("*", _, (Node("number", 2), other) | (other, Node("number", 2))):
                return f"twice {self.operand(other)}"
            case Node("*", _, (left, right)):
                return f"{self.operand(left)} times {self.operand(right)}"
            case Node("//", _, (left, right)):
                return f"{self.operand(left)} divided by {self.operand(right)}, rounded down"
            case Node("%", _, (left, right)):
                return f"the remainder when {self.operand(left)} is divided by {self.operand(right)}"
        left, right = node.parts
        start = self.amount(left) if left.kind in ("+", "-") else self.operand(left)
        return f"{start} {'plus' if node.kind == '+' else 'minus'} {self.operand(right)}"

    def operand(self, node: Node) -> str:
        """An amount inside another."""
        is_simple = all(part.kind == "name" or part.value == "areas" for part in node.parts)
        return self.amount(node) if is_simple else f"({self.amount(node)})"

    def points(self, node: Node) -> str:
        """An amount as the object of "score"."""
        if (number := constant(node)) is not None:
            return f"{number} point{'s' * (abs(number) != 1)}"
        match node:
            case Node("call", "min" | "max" as function, (Node("word", "areas"),)):
                return f"as many points as your {'lowest' if function == 'min' else 'highest'}-scoring area"
            case Node(
                "call", "min" | "max" as function, (Node("number", bound), other) | (other, Node("number", bound))
            ):
                if other.kind == "call" and not other.parts[1:]:
                    return f"{self.points(other)}, but at {'most' if function == 'min' else 'least'} {bound}"
        if node.kind == "*":
            for rate, count in (node.parts, node.parts[::-1]):
                if rate.kind == "number" and (units := self._units(count)):
                    return f"{self.points(rate)} for each {listing(units)}"
        if node.kind == "+" and not self._units(node) and all(map(self._is_rate, node.parts)):
            return ", plus ".join(map(self.points, node.parts))
        return f"1 point for each {listing(units)}" if (units := self._units(node)) else self.amount(node)

    def scoring(self, node: Node, score: str = "score", lose: str = "lose") -> str:
        """As in "score 3 points", or "lose 3 points" for an amount that is written as a negative one."""
        match node:
            case Node("number", int(number)) if number < 0:
                return f"{lose} {self.points(Node('number', -number))}"
            case Node("negative", _, (inner,)):
                return f"{lose} {self.points(inner)}"
            case Node("*", _, (Node("number", int(rate)), count) | (count, Node("number", int(rate)))) if rate < 0:
                return f"{lose} {self.points(Node('*', None, (Node('number', -rate), count)))}"
        return f"{score} {self.points(node)}"

    def thing(self, node: Node) -> tuple[str, str] | None:
        """For an amount that counts things: what they are, and the words that follow that noun."""
        match node:
            case Node("word", "marks" | "crosses" as counts):
                words = self.marking(counts)
                return words.noun, " other than a circle" if counts == "crosses" and words is MARKING else ""
            case Node("word", "filled"):
                return "cell", f" that you have already {self.marking().done} here"
            case Node("call", "filled", (Node(_, name),)):
                done = marking(self.rules.areas[str(name)]).done
                return "cell", f" that you have {done} in {area_name(self.rules, str(name))}"
            case Node("call", "marks_in", (Node(_, name),)):
                grid = self.definition.grids[self.area or ""]
                cells = grid.groups[str(name)]
                where = f"in {place(grid, cells)}" if line_of(grid, cells) else f"among {named_cells(grid, str(name))}"
                return self.marking().noun, f" {where} before this entry"
            case Node("call", "unspent", (Node(_, name),)):
                return f"unspent {gift_name(self.rules, str(name))}", ""
            case Node("call", "won", (Node(_, name),)):
                return gift_name(self.rules, str(name)), " that you have won"
        return None

    def _is_rate(self, node: Node) -> bool:
        """Whether an amount is a fixed number, or so many points for each of something."""
        if node.kind == "+":
            return all(map(self._is_rate, node.parts))
        varying = [part for part in (node.parts if node.kind == "*" else (node,)) if part.kind != "number"]
        return node.kind == "number" or (len(varying) == 1 and bool(self._units(varying[0])))

    def _units(self, node: Node) -> list[str]:
        """What a count or a sum of counts is made of, in the singular. Any other amount gives none."""
        if node.kind == "+":
            left, right = map(self._units, node.parts)
            return left + right if left and right else []
        if node == Node("word", "areas_started"):
            return ["area in which you have made an entry"]
        if node == Node("-", None, (Node("number", len(self.rules.areas)), Node("word", "areas_started"))):
            return ["area in which you have made no entry"]
        if (node.kind, node.value) == ("call", "min") and all(
            part.value == "filled" and part.parts for part in node.parts
        ):
            areas = [str(part.parts[0].value) for part in node.parts]
            which = (
                "every area"
                if set(areas) == set(self.rules.areas)
                else f"each of {listing(area_name(self.rules, name) for name in areas)}"
            )
            return [f"complete set, which is one marked cell in {which}"]
        return ["".join(thing)] if (thing := self.thing(node)) else []

    def _count(self, node: Node) -> str:
        noun, rest = self.thing(node) or ("", "")
        return f"the number of {plural(noun)}{rest}"

    def _noun(self, name: str) -> str:
        if phrase := self.nouns.get(name) or _NOUNS.get(name):
            return phrase
        owner, _, figure = name.partition(".")
        if not figure:
            return self._count(Node("word", name))
        if owner in NEIGHBORS:
            return f"the number in {NEIGHBORS[owner]} (0 if there is none)"
        if owner == "cell" and figure in ("row", "column", "multiplier", "minimum", "maximum"):
            return f"the cell's {figure}"
        cell = "the cell" if owner == "cell" else self.nouns.get(owner, f"the {owner} {self.marking().done} cell")
        return _FIGURES[figure].format(cell)

    def _lookup(self, function: str, name: str) -> str:
        if function == "number_of":
            return f"the number on {die_name(self.rules, name)}"
        if function == "score":
            return f"your score in {area_name(self.rules, name)}"
        return self._count(Node("call", function, (Node("name", name),)))

    def _call(self, function: str, parts: tuple[Node, ...]) -> str:
        match function, parts:
            case _, (Node("word", "areas"),):
                return _OVER_AREAS[function]
            case "half", (inner,):
                return f"half {'of ' * (inner.kind != 'word')}{self.operand(inner)}, rounded up"
            case "abs", (Node("-", _, (left, right)),):
                return f"the difference between {self.operand(left)} and {self.operand(right)}"
            case "abs", (inner,):
                return f"{self.operand(inner)} without its sign"
            case "min" | "max", (Node("number", bound), other) | (other, Node("number", bound)):
                return f"{self.operand(other)}, but at {'most' if function == 'min' else 'least'} {bound}"
        ending = "er" if len(parts) == 2 else "est"
        which = {"min": f"low{ending}", "max": f"high{ending}", "sum": "sum"}[function]
        return f"the {which} of {listing(map(self.operand, parts))}"

    def step(self, node: Node, start: str) -> str | None:
        """As in "one lower", for an amount that lies a fixed step from the word `start`."""
        match node:
            case Node("+" | "-" as sign, _, (Node("word", name), Node("number", int(size)))) if name == start:
                return f"{spelled(size)} {'higher' if sign == '+' else 'lower'}" if size > 0 else None
        return None
