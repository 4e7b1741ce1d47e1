"""Brings expressions into one form, so that the same rule is worded the same however it was written."""

import operator
from collections.abc import Callable

from ..definition import Definition
from ..expressions import Node
from ..faults import Path

MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_SUBJECTS = ("other.face", "cell.row", "cell.column", "number", "filled")  # what a comparison is about, best first


def word(name: str) -> Node:
    return Node("word", name)


TRUE, FALSE = Node("truth", True), Node("truth", False)
IS_PICK = Node("and", None, (word("entry.is_active"), Node("not", None, (word("entry.is_extra"),))))
"""The active player's own pick."""
_ONLY_FOR_DICE = (
    "entry.is_die",
    "entry.is_extra",
    "entry.is_active",
    "entry.is_passive",
    "die.on_field",
    "die.on_platter",
)
_TESTS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def constant(node: Node) -> int | None:
    return node.value if node.kind == "number" and isinstance(node.value, int) else None


def tree(definition: Definition, path: Path | None) -> Node | None:
    """The tidy form of the expression at a path, if there is one."""
    node = definition.expressions.get(path or ())
    return node and tidy(node, definition.rules.faces)


def tidy(node: Node, faces: int) -> Node:
    """Drop the offsets, work out plain sums, move `not` inwards, and put the subject of each comparison first."""
    kind, parts = node.kind, tuple(tidy(part, faces) for part in node.parts)
    if (kind, node.value) == ("word", "faces"):
        return Node("number", faces)
    if kind == "not":
        return denied(parts[0])
    if kind == "negative" and parts[0].kind == "-":
        return Node("-", None, parts[0].parts[::-1])
    if kind in ("+", "-"):
        left, right = map(constant, parts)
        if left is not None and right is not None:
            return Node("number", left + right if kind == "+" else left - right)
    if kind in MIRRORED and _rank(parts[1]) < _rank(parts[0]):
        return Node(MIRRORED[kind], None, parts[::-1])
    if kind in ("and", "or"):
        parts = tuple(inner for part in parts for inner in (part.parts if part.kind == kind else (part,)))
    return Node(kind, node.value, parts)


def denied(node: Node) -> Node:
    """The opposite of a tidy condition."""
    if node.kind == "not":
        return node.parts[0]
    if node.kind == "truth":
        return Node("truth", not node.value)
    if node.kind in OPPOSITE:
        return node._replace(kind=OPPOSITE[node.kind])
    if node.kind in ("and", "or"):
        return Node("or" if node.kind == "and" else "and", None, tuple(map(denied, node.parts)))
    if node.kind == "if":
        return Node("if", None, (node.parts[0], *map(denied, node.parts[1:])))
    return Node("not", None, (node,))


def assuming(node: Node, known: Callable[[Node], Node | None]) -> Node:
    """What is left of a tidy expression when some of its parts are known."""
    if fact := known(node):
        return fact
    kind, parts = node.kind, tuple(assuming(part, known) for part in node.parts)
    if kind == "not":
        return denied(parts[0])
    if kind == "if" and parts[0].kind == "truth":
        return parts[1 if parts[0].value else 2]
    if kind in _TESTS and all(part.kind == "number" for part in parts):
        return Node("truth", _TESTS[kind](constant(parts[0]) or 0, constant(parts[1]) or 0))
    if kind in ("and", "or"):
        deciding, idle = (FALSE, TRUE) if kind == "and" else (TRUE, FALSE)
        parts = tuple(part for part in parts if part != idle)
        if deciding in parts or not parts[1:]:
            return deciding if deciding in parts else parts[0] if parts else idle
    return node._replace(parts=parts)


def as_entered(definition: Definition, node: Node, die: str | None) -> Node:
    """What is left of a condition when a die is entered, or else a bonus."""

    def known(part: Node) -> Node | None:
        if (part.kind, part.value) == ("is", "source"):
            names = {name.value for name in part.parts}
            return Node("truth", die in names) if die or names.isdisjoint(definition.rules.bonuses) else None
        if part == word("entry.is_bonus"):
            return Node("truth", die is None)
        if die:
            return TRUE if part == word("entry.is_die") else None
        return FALSE if part.kind == "word" and part.value in _ONLY_FOR_DICE else None

    return assuming(node, known)


def _rank(node: Node) -> int:
    if node.kind == "word" and node.value in _SUBJECTS:
        return _SUBJECTS.index(str(node.value))
    return len(_SUBJECTS) + (node.kind == "number")
