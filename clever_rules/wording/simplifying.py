"""Brings expressions into one form, so that the same rule is worded the same however it was written."""

import operator
from collections import Counter
from collections.abc import Callable, Sequence

from ..language.definition import Definition
from ..language.expressions import MIRRORED, Node
from ..language.faults import Path
from ..language.limits import PLAYERS
from ..language.model import OwnWord, Rules
from ..language.vocabulary import FUNCTIONS, ON_PLAYERS, WORDS
from ..language.word_forms import Count, Phrase

OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_COMPARE = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_BEST_SUBJECTS = ("other.face", "cell.row", "cell.column", "number", "filled")  # of a comparison, best first
_FEWEST_CASES = 3
_MOST_PARTS_INLINE = 10  # a longer expression no longer reads well inside another sentence


def word(name: str) -> Node:
    """The expression that is one word of the vocabulary."""
    return Node("word", name)


def call(function: str, *arguments: Node) -> Node:
    """The expression that applies a function of the vocabulary."""
    return Node("call", function, arguments)


def operation(kind: str, *parts: Node) -> Node:
    """The expression that applies an operator, such as "+" or "not"."""
    return Node(kind, None, parts)


def all_of(conditions: Sequence[Node]) -> Node:
    """The condition that each of one or more conditions holds."""
    return conditions[0] if len(conditions) == 1 else operation("and", *conditions)


def conjuncts(condition: Node) -> list[Node]:
    """The parts of an `and`, or else the condition itself."""
    return list(condition.parts) if condition.kind == "and" else [condition]


def literal(number: int) -> Node:
    """The expression that is a fixed number."""
    return Node("number", number)


TRUE = Node("truth", True)
FALSE = Node("truth", False)
IS_PICK = operation("and", word("entry.is_active"), operation("not", word("entry.is_extra")))
"""The condition that the entry is the active player's own pick."""


def constant(node: Node) -> int | None:
    """The value of an expression that is a fixed number."""
    return node.value if node.kind == "number" and isinstance(node.value, int) else None


def is_call(node: Node, *functions: str) -> bool:
    return node.kind == "call" and node.value in functions


def takes_cells(node: Node) -> bool:
    """Whether an expression calls a function of some cells."""
    return node.kind == "call" and FUNCTIONS[str(node.value)].takes == "cells"


def vocabulary_phrase(node: Node) -> Phrase | None:
    """The phrase in the record of a word or a function. None for any other expression."""
    if node.kind == "word":
        return WORDS[str(node.value)].phrase
    if node.kind == "call":
        return FUNCTIONS[str(node.value)].phrase
    return None


def is_special_term(rules: Rules, node: Node) -> bool:
    """Whether one of the author's own words is explained once, as a term. Any other is written out where it is used."""
    if is_switched_off(node):
        return False
    size = sum(1 for _ in node.parts[0].walk())
    own = rules.words[str(node.value)]
    has_cases = isinstance(own, OwnWord) and bool(own.cases)
    return has_cases or is_worded_by_author(rules, str(node.value)) or size > _MOST_PARTS_INLINE


def is_switched_off(node: Node) -> bool:
    """Whether it is one of the author's own words that always holds, or never."""
    return node.kind == "own" and node.without_own_words().kind == "truth"


def is_worded_by_author(rules: Rules, name: str) -> bool:
    """Whether the author has given one of their own words a title, a sentence or a note for players."""
    own = rules.words[name]
    return isinstance(own, OwnWord) and bool(own.title or own.says or own.note)


# The simple form


def expression_at(definition: Definition, path: Path | None) -> Node | None:
    """The simple form of the expression at a path, if there is one."""
    node = definition.expressions.get(path or ())
    return None if node is None else simplify(node, definition.rules)


def simplify(node: Node, rules: Rules) -> Node:
    """Drop the offsets, work out plain sums, move `not` inwards, and put the subject of each comparison first."""
    parts = tuple(simplify(part, rules) for part in node.parts)
    match node.kind, parts:
        case "for", (listed, Node("item", name)) if name == node.value:
            return listed
        case "word", _ if node.value == "faces":
            return literal(rules.faces)
        case "own", (meaning,) if not is_special_term(rules, node):
            return meaning
        case "not", (condition,):
            return negated(condition)
        case "negative", (Node("-", _, (left, right)),):
            return operation("-", right, left)
        case "+", (Node("number", int(first)), Node("number", int(second))):
            return literal(first + second)
        case "-", (Node("number", int(first)), Node("number", int(second))):
            return literal(first - second)
        case "*", (Node("number", int(first)), Node("number", int(second))):
            return literal(first * second)
        case "if", (Node("truth", holds), then, otherwise):
            return then if holds else otherwise
        case sign, (left, right) if sign in MIRRORED:
            return _simple_comparison(left, sign, right)
        case "if", (condition, Node("*") as product, otherwise):
            if factor := _extra_factor(product, otherwise):
                return operation("*", otherwise, operation("if", condition, factor, literal(1)))
        case "and" | "or", _:
            flat = _flattened(node.kind, parts)
            return _without_known_parts(flat, flat.parts, deciding=FALSE if node.kind == "and" else TRUE)
        case "call", (Node("for") as loop,) if loop.parts[1].is_condition():
            return _by_counting(str(node.value), loop)
        case "call", (Node("list", _, items),):
            if written_out := _without_list(str(node.value), items):
                return written_out
    return Node(node.kind, node.value, parts)


def _flattened(kind: str, parts: tuple[Node, ...]) -> Node:
    """`a and (b and c)` as `a and b and c`, and the same for `or`."""
    flat: list[Node] = []
    for part in parts:
        if part.kind == kind:
            flat += part.parts
        else:
            flat.append(part)
    return operation(kind, *flat)


def _by_counting(function: str, loop: Node) -> Node:
    """`any`, `all` or `count` of a `for` that gives conditions, by how many of its items meet one."""
    listed, condition, *filters = loop.parts
    wanted = negated(condition) if function == "all" else condition
    meeting = loop._replace(parts=(listed, Node("item", loop.value), _flattened_all([*filters, wanted])))
    count = call("count", meeting)
    if function == "count":
        return count
    return operation(">=", count, literal(1)) if function == "any" else operation("==", count, literal(0))


def _flattened_all(conditions: Sequence[Node]) -> Node:
    return conditions[0] if len(conditions) == 1 else _flattened("and", tuple(conditions))


def _without_list(function: str, items: tuple[Node, ...]) -> Node | None:
    """A function of a list whose items are written out, some with a condition, as one of those items."""
    pairs = [item.parts if item.kind == "only" else (TRUE, item) for item in items]
    are_conditions = items[0].is_condition()

    def tidied(kind: str, *parts: Node) -> Node:
        return assuming(_flattened(kind, parts), lambda _: None)

    if function == "all":
        return tidied("and", *(tidied("or", negated(is_there), value) for is_there, value in pairs))
    if function == "any":
        return tidied("or", *(tidied("and", is_there, value) for is_there, value in pairs))
    if function == "count":
        counted = [tidied("and", is_there, value) if are_conditions else is_there for is_there, value in pairs]
        return literal(len(counted)) if set(counted) == {TRUE} else call("count", *counted)
    return None


def _simple_comparison(left: Node, sign: str, right: Node) -> Node:
    if _rank_as_subject(right) < _rank_as_subject(left):
        left, right = right, left
        sign = MIRRORED[sign]
    match left, sign, right:
        case Node("%", _, (number, Node("number", 2))), "==" | "!=", Node("number", 0 | 1 as remainder):
            is_even = remainder == 0 if sign == "==" else remainder == 1
            return call("is_even" if is_even else "is_odd", number)
    return _as_condition_on_players(left, sign, right) or operation(sign, left, right)


def _rank_as_subject(node: Node) -> int:
    """How well one side of a comparison serves as its subject. Lower is better, and a fixed number is worst."""
    if node.kind == "word" and node.value in _BEST_SUBJECTS:
        return _BEST_SUBJECTS.index(str(node.value))
    return len(_BEST_SUBJECTS) + 1 if node.kind in ("number", "face") else len(_BEST_SUBJECTS)


def _factors(node: Node) -> Counter[Node]:
    if node.kind != "*":
        return Counter([node])
    left, right = node.parts
    return _factors(left) + _factors(right)


def _extra_factor(product: Node, other: Node) -> Node | None:
    """The fixed number by which a product is larger than another amount, if that is all their difference."""
    if not _factors(other) <= _factors(product):
        return None
    extra = list((_factors(product) - _factors(other)).elements())
    return extra[0] if len(extra) == 1 and extra[0].kind == "number" else None


def _as_condition_on_players(left: Node, sign: str, right: Node) -> Node | None:
    """A comparison with the lowest or the highest of some players' numbers, as a condition on those players."""
    if _is_extreme_of_players(left):
        return _extreme_compared(left, sign, right)
    if _is_extreme_of_players(right):
        return _extreme_compared(right, MIRRORED[sign], left)
    return None


def _is_extreme_of_players(node: Node) -> bool:
    return is_call(node, "min", "max") and len(node.parts) == 1 and is_call(node.parts[0], "others", "everyone")


def _extreme_compared(extreme: Node, sign: str, other: Node) -> Node | None:
    """`extreme` is as in `max(others(score))`."""
    is_lowest = extreme.value == "min"
    (per_player,) = extreme.parts
    players = str(per_player.value)
    (theirs,) = per_player.parts
    bound = constant(other)

    if bound is not None and sign not in ("==", "!="):
        one_is_enough = sign in (("<", "<=") if is_lowest else (">", ">="))
        holds_for_zero = _COMPARE[sign](0, bound)
        if players == "others" and holds_for_zero == one_is_enough:
            return None  # a solo game, where the list is empty and gives 0, would come out otherwise
        return call("any" if one_is_enough else "all", call(players, operation(sign, theirs, other)))

    is_a_count = isinstance(vocabulary_phrase(theirs), Count)  # and so never negative
    if not is_lowest and sign == "==" and bound == 0 and is_a_count:
        return call("all", call(players, operation("==", theirs, other)))

    reaches_the_extreme = sign in ("==", ">=" if is_lowest else "<=")
    if players == "everyone" and other == theirs and reaches_the_extreme:
        return Node("each", "<=" if is_lowest else ">=", (other, per_player))
    return None


def negated(node: Node) -> Node:
    """The opposite of a condition in its simple form."""
    match node:
        case Node("not", _, (condition,)):
            return condition
        case Node("truth", value):
            return FALSE if value else TRUE
        case Node(sign) if sign in OPPOSITE:
            return node._replace(kind=OPPOSITE[sign])
        case Node("and" | "or" as kind, _, parts):
            return operation("or" if kind == "and" else "and", *map(negated, parts))
        case Node("call", "any" | "all" as function, (per_player,)):
            opposites = per_player._replace(parts=(negated(per_player.parts[0]),))
            return call("all" if function == "any" else "any", opposites)
        case Node("if", _, (condition, then, otherwise)):
            return operation("if", condition, negated(then), negated(otherwise))
    return operation("not", node)


def cases_of(node: Node) -> list[tuple[Node | None, Node]]:
    """Each condition of a value with its result, and last the result without one. Empty for fewer than three cases."""
    cases = _cases(node)
    return cases if len(cases) >= _FEWEST_CASES else []


def _cases(node: Node) -> list[tuple[Node | None, Node]]:
    if node.kind != "if":
        return [(None, node)]
    condition, then, otherwise = node.parts
    cases: list[tuple[Node | None, Node]] = []
    for further, result in _cases(then):
        cases.append((_flattened("and", (condition, further)) if further else condition, result))
    return cases + _cases(otherwise)


# What is left when something is known


def assuming(node: Node, known: Callable[[Node], Node | None]) -> Node:
    """What is left of a simple expression when `known` gives the values of some of its parts."""
    if value := known(node):
        return value
    parts = tuple(assuming(part, known) for part in node.parts)
    match node.kind, parts:
        case "not", (condition,):
            return negated(condition)
        case "own", (Node("truth" | "number") as meaning,):
            return meaning
        case "if", (Node("truth", holds), then, otherwise):
            return then if holds else otherwise
        case sign, (Node("number", int(left)), Node("number", int(right))) if sign in _COMPARE:
            return Node("truth", _COMPARE[sign](left, right))
        case "and", _:
            return _without_known_parts(node, parts, deciding=FALSE)
        case "or", _:
            return _without_known_parts(node, parts, deciding=TRUE)
    return node._replace(parts=parts)


def _without_known_parts(node: Node, parts: tuple[Node, ...], deciding: Node) -> Node:
    """An `and` or an `or` of some parts. One part with the `deciding` value gives that value to the whole."""
    if deciding in parts:
        return deciding
    neutral = negated(deciding)
    open_parts = tuple(part for part in parts if part != neutral)
    if not open_parts:
        return neutral
    return open_parts[0] if len(open_parts) == 1 else node._replace(parts=open_parts)


def for_die(node: Node, die: str) -> Node:
    """What is left of a condition when a certain die is entered."""

    def known(part: Node) -> Node | None:
        match part:
            case Node("is", "source", names):
                return Node("truth", any(name.value == die for name in names))
            case Node("word", "entry.is_bonus"):
                return FALSE
            case Node("word", "entry.is_die"):
                return TRUE
        return None

    return assuming(node, known)


def for_any_bonus(node: Node, rules: Rules) -> Node:
    """What is left of a condition when a bonus is entered, whichever it is."""

    def known(part: Node) -> Node | None:
        match part:
            case Node("is", "source", names):
                return None if any(name.value in rules.bonuses for name in names) else FALSE
            case Node("word", "entry.is_bonus"):
                return TRUE
            case Node("word", str(name)) if _is_false_for_a_bonus(name):
                return FALSE
        return None

    return assuming(node, known)


def _is_false_for_a_bonus(name: str) -> bool:
    return name in (
        "entry.is_die",
        "entry.is_extra",
        "entry.is_active",
        "entry.is_passive",
        "die.on_field",
        "die.on_platter",
    )


def for_player_count(node: Node, is_solo: bool | None) -> Node:
    """What is left of an expression in a solo game, or in one with several players. None leaves that open."""
    if is_solo is None:
        return node
    player_counts = [1] if is_solo else range(2, PLAYERS + 1)

    def known(part: Node) -> Node | None:
        match part:
            case Node(sign, _, (Node("word", "players"), Node("number", int(bound)))) if sign in _COMPARE:
                answers = {_COMPARE[sign](count, bound) for count in player_counts}
                return Node("truth", answers.pop()) if len(answers) == 1 else None
        return without_other_players(part) if is_solo else None

    return assuming(node, known)


def without_other_players(node: Node) -> Node | None:
    """The value in a solo game of a test or a function of the other players' sheets. None for any other expression."""
    lists = node.parts[-1:] if node.kind in ("each", "among") else node.parts[:1]
    if not any(is_call(part, *ON_PLAYERS) and part.value != "everyone" for part in lists):
        return None
    if node.kind == "each" or is_call(node, "all"):
        return TRUE
    if node.kind == "among" or is_call(node, "any"):
        return FALSE
    return literal(0) if node.kind == "call" else None
