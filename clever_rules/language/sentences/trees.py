"""Brings expressions into one form, so that the same rule is worded the same however it was written."""

import operator
from collections import Counter
from collections.abc import Callable
from itertools import islice

from ..definition import Definition
from ..expressions import MIRRORED, Node
from ..faults import Path
from ..limits import PLAYERS
from ..model import OwnWord, Rules
from ..phrases import Count
from ..vocabulary import FUNCTIONS, WORDS

OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_SUBJECTS = ("other.face", "cell.row", "cell.column", "number", "filled")  # what a comparison is about, best first
_SHORT = 10  # the most parts of an expression that still read well inside another sentence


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
_COUNTS = {name for name, entry in WORDS.items() if isinstance(entry.phrase, Count)}
_COUNTS |= {name for name, entry in FUNCTIONS.items() if isinstance(entry.phrase, Count)}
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
    return node and tidy(node, definition.rules)


def tidy(node: Node, rules: Rules) -> Node:
    """Drop the offsets, work out plain sums, move `not` inwards, and put the subject of each comparison first."""
    kind, parts = node.kind, tuple(tidy(part, rules) for part in node.parts)
    if (kind, node.value) == ("word", "faces"):
        return Node("number", rules.faces)
    if kind == "own" and not is_term(rules, node):
        return parts[0]
    if kind == "not":
        return denied(parts[0])
    if kind == "negative" and parts[0].kind == "-":
        return Node("-", None, parts[0].parts[::-1])
    if kind in ("+", "-"):
        left, right = map(constant, parts)
        if left is not None and right is not None:
            return Node("number", left + right if kind == "+" else left - right)
    if kind in MIRRORED and _rank(parts[1]) < _rank(parts[0]):
        kind, parts = MIRRORED[kind], parts[::-1]
    if (
        kind in ("==", "!=")
        and parts[0].kind == "%"
        and constant(parts[0].parts[1]) == 2
        and constant(parts[1]) in (0, 1)
    ):
        return Node("call", "is_even" if (kind == "==") == (constant(parts[1]) == 0) else "is_odd", parts[0].parts[:1])
    if kind in MIRRORED and (quantified := _quantified(kind, *parts)):
        return quantified
    if kind == "if" and parts[1].kind == "*" and (factor := _extra_factor(parts[1], parts[2])):
        return Node("*", None, (parts[2], Node("if", None, (parts[0], factor, Node("number", 1)))))
    if kind in ("and", "or"):
        parts = tuple(inner for part in parts for inner in (part.parts if part.kind == kind else (part,)))
    return Node(kind, node.value, parts)


def is_term(rules: Rules, node: Node) -> bool:
    """Whether one of the author's own words is explained once, as a term. Any other is written out where it is used."""
    return is_for_players(rules, str(node.value)) or any(islice(node.parts[0].walk(), _SHORT, None))


def is_for_players(rules: Rules, name: str) -> bool:
    """Whether the author has worded one of their own words."""
    own = rules.words[name]
    return isinstance(own, OwnWord) and bool(own.title or own.says or own.note)


def is_condition(node: Node) -> bool:
    if node.kind in ("word", "call"):
        return (WORDS if node.kind == "word" else FUNCTIONS)[str(node.value)].type == "truth"
    if node.kind in ("if", "own"):
        return is_condition(node.parts[-1])
    return node.kind not in ("number", "negative", "+", "-", "*", "//", "%")


def _extra_factor(product: Node, other: Node) -> Node | None:
    """The fixed number by which one product is the larger."""

    def factors(node: Node) -> Counter[Node]:
        return factors(node.parts[0]) + factors(node.parts[1]) if node.kind == "*" else Counter([node])

    extra = list((factors(product) - factors(other)).elements())
    return extra[0] if len(extra) == 1 and extra[0].kind == "number" and factors(other) <= factors(product) else None


def _quantified(sign: str, left: Node, right: Node) -> Node | None:
    """A comparison with the lowest or the highest of some players' numbers, as a condition on those players."""
    match left, right:
        case Node("call", "min" | "max" as end, (Node("call", "others" | "everyone" as whom, (theirs,)),)), _:
            is_outward = sign in (("<", "<=") if end == "min" else (">", ">="))
            if right.kind == "number" and sign not in ("==", "!="):
                if whom == "others" and _TESTS[sign](0, constant(right) or 0) == is_outward:
                    return None  # a solo game, where the list is empty and gives 0, would come out otherwise
                test = Node("call", whom, (Node(sign, None, (theirs, right)),))
                return Node("call", "any" if is_outward else "all", (test,))
            if (end, sign, right) == ("max", "==", Node("number", 0)) and theirs.value in _COUNTS:
                return Node("call", "all", (Node("call", whom, (Node("==", None, (theirs, right)),)),))
            if right == theirs and whom == "everyone" and sign in ("==", ">=" if end == "min" else "<="):
                return Node("each", "<=" if end == "min" else ">=", (right, left.parts[0]))
        case _, Node("call", "min" | "max", (Node("call", "others" | "everyone"),)):
            return _quantified(MIRRORED[sign], right, left)
    return None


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
    if node.kind == "call" and node.value in ("any", "all"):
        players = node.parts[0]._replace(parts=(denied(node.parts[0].parts[0]),))
        return Node("call", "all" if node.value == "any" else "any", (players,))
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
    if kind == "own" and parts[0].kind in ("truth", "number"):
        return parts[0]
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


def among_players(node: Node, is_solo: bool | None) -> Node:
    """What is left of an expression in a solo game, or in one with several players. None leaves that open."""

    def known(part: Node) -> Node | None:
        if part.kind in _TESTS and part.parts[0] == word("players") and (bound := constant(part.parts[1])) is not None:
            answers = {_TESTS[part.kind](players, bound) for players in ([1] if is_solo else range(2, PLAYERS + 1))}
            return Node("truth", answers.pop()) if len(answers) == 1 else None
        return None

    return node if is_solo is None else assuming(node, known)


def _rank(node: Node) -> int:
    if node.kind == "word" and node.value in _SUBJECTS:
        return _SUBJECTS.index(str(node.value))
    return len(_SUBJECTS) + (node.kind == "number")
