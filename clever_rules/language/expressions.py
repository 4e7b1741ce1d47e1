"""Reads an expression into a small typed tree."""

import ast
from collections.abc import Collection, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from . import limits
from .faults import Fault, suggest
from .grid import PLACE
from .syntax import TOO_DEEP, syntax_tree
from .vocabulary import FUNCTIONS, NEIGHBORS, WORDS, Scope, Type, on_other_sheets


class Node(NamedTuple):
    """One part of an expression, `offset` characters into its text.

    | kind | value | parts |
    |---|---|---|
    | `number` | the number | |
    | `truth` | True or False | |
    | `word` | one of `WORDS` | |
    | `name` | a name from the ruleset | |
    | `own` | one of the ruleset's own `words` | what it stands for |
    | `cells` | `AREA` or `AREA.CELLS` | |
    | `call` | one of `FUNCTIONS` | its arguments |
    | `is` | `source` or `other` | the `name`s of which it must be one |
    | `in_group` | the group in which `cell` must lie | |
    | `in` | | a number, then the numbers of which it must be one |
    | `among` | | a number, and the list that must hold it |
    | `each` | a comparison's sign | a number, and the list to each of which it is compared |
    | `if` | | the condition, then the two results |
    | `not`, `negative` | | one |
    | `and`, `or` | | two or more |
    | `+ - * // %`, `== != < <= > >=` | | two |
    """

    kind: str
    value: int | str | None = None
    parts: tuple["Node", ...] = ()
    offset: int = 0

    def walk(self) -> Iterator["Node"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def is_condition(self) -> bool:
        """Whether it gives a yes or a no."""
        if self.kind in ("own", "if"):
            return self.parts[self.kind == "if"].is_condition()
        if self.kind in ("word", "call"):
            return (WORDS if self.kind == "word" else FUNCTIONS)[str(self.value)].type == "truth"
        return self.kind not in ("number", "name", "cells", "negative", *_ARITHMETIC.values())

    def words(self) -> set[str]:
        """The words that it reads."""
        read = {str(node.value) for node in self.walk() if node.kind in ("word", "is")}
        return read | {"cell" for node in self.walk() if node.kind == "in_group"}

    def names(self, function: str) -> set[str]:
        """The names to which it applies a function."""
        return {str(node.parts[0].value) for node in self.walk() if node.kind == "call" and node.value == function}


class Names(NamedTuple):
    """The ruleset's names that an expression can use."""

    by_kind: Mapping[str, Collection[str]]  # area, die, action, counted, source, step and group
    own: Mapping[str, str]  # the ruleset's own words, with their texts
    cells: Mapping[str, str]  # the groups and named cells that need no area before them, each as `AREA.CELLS`
    area: str | None = None  # in which the expression stands


MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%"}
_COMPARISONS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_TYPES = {
    "number": "a number",
    "truth": "a yes-or-no condition",
    "die": "a die",
    "cell": "a cell",
    "numbers": "a list of numbers",
    "truths": "a list of conditions",
}
_FORMS: dict[str, tuple[list[tuple[Type, ...]], str]] = {
    "numbers": ([("numbers",)], "two or more numbers, or a list such as 'areas'"),
    "list": ([("numbers",)], "a list, such as 'hand'"),
    "truths": ([("truths",)], "others(CONDITION) or everyone(CONDITION)"),
    "ranked": ([("numbers", "number")], "a list and a place in it, as in lowest(areas, 2)"),
    "anything": ([("numbers",), ("truths",), ("numbers", "number")], "a list, a list and a number, or conditions"),
}
_KINDS = {"counted": "action or scoring bonus", "source": "die or bonus", "cells": "area, group or cell"}

_TOO_CHAINED = "too many chained comparisons stand inside each other; write 'a < b and b < c' for 'a < b < c'"


def parse(text: str, expected: Type | None, scope: Scope, names: Names) -> Node:
    """Check an expression, and return its tree. Raises `Fault`."""
    tree, line, indent = syntax_tree(text)
    reader = _Reader(line, indent, scope, names)
    return reader.typed(tree, expected) if expected else reader.read(tree)[0]


def _moved(node: Node, offset: int) -> Node:
    return Node(node.kind, node.value, tuple([_moved(part, offset) for part in node.parts]), offset)


class _Reader:
    def __init__(self, text: str, indent: int, scope: Scope, names: Names) -> None:
        self.text, self.indent, self.scope, self.names = text, indent, scope, names
        self.depth = self.parts = 0
        self.written_out = 0  # the parts of the own words in it
        self.within: tuple[str, ...] = ()  # the own words that are being read

    def fault(self, tree: ast.expr, message: str) -> Fault:
        return Fault(message, self.indent + tree.col_offset)

    def quote(self, tree: ast.expr) -> str:
        return self.text[tree.col_offset : tree.end_col_offset]

    def node(self, tree: ast.expr, kind: str, *parts: Node, value: int | str | None = None) -> Node:
        return Node(kind, value, parts, self.indent + tree.col_offset)

    def typed(self, tree: ast.expr, expected: Type) -> Node:
        node, found = self.read(tree)
        if found != expected:
            raise self.fault(tree, f"'{self.quote(tree)}' is {_TYPES[found]}, but {_TYPES[expected]} is needed here")
        return node

    def read(self, tree: ast.expr) -> tuple[Node, Type]:
        self.depth += 1
        self.parts += 1
        if self.depth > limits.EXPRESSION_DEPTH:
            raise self.fault(tree, TOO_DEEP)
        if self.parts > limits.PARTS_A_CHARACTER * len(self.text):
            raise Fault(_TOO_CHAINED, self.indent)
        result = self.dispatch(tree)
        self.depth -= 1
        return result

    def dispatch(self, tree: ast.expr) -> tuple[Node, Type]:
        match tree:
            case ast.Constant(value=bool()) | ast.Name(id="true" | "false"):
                return self.node(tree, "truth", value=self.quote(tree).lower() == "true"), "truth"
            case ast.Constant(value=int(number)):
                if number > limits.NUMBER:
                    raise self.fault(tree, f"a number may be at most {limits.NUMBER:,}")
                return self.node(tree, "number", value=number), "number"
            case ast.Constant(value=float()):
                raise self.fault(tree, "only whole numbers can be used")
            case ast.Constant(value=str()):
                raise self.fault(tree, "write names in an expression without quotes")
            case ast.Name() | ast.Attribute(value=ast.Name()):
                return self.word(tree)
            case ast.Call(func=ast.Name(), keywords=[]):
                return self.call(tree, self.quote(tree.func))
            case ast.UnaryOp(op=ast.Not()):
                return self.node(tree, "not", self.typed(tree.operand, "truth")), "truth"
            case ast.UnaryOp(op=ast.UAdd()):
                return self.typed(tree.operand, "number"), "number"
            case ast.UnaryOp(op=ast.USub()):
                inner = self.typed(tree.operand, "number")
                if inner.kind == "number" and isinstance(inner.value, int):
                    return self.node(tree, "number", value=-inner.value), "number"
                return self.node(tree, "negative", inner), "number"
            case ast.BinOp(op=ast.Div()):
                raise self.fault(tree, "use // to divide and round down, or half(...) to halve and round up")
            case ast.BinOp() if type(tree.op) in _ARITHMETIC:
                return self.arithmetic(tree), "number"
            case ast.BoolOp():
                parts = [self.typed(value, "truth") for value in tree.values]
                return self.node(tree, "and" if isinstance(tree.op, ast.And) else "or", *parts), "truth"
            case ast.IfExp():
                return self.choice(tree)
            case ast.Compare():
                links = zip([tree.left, *tree.comparators], tree.ops, tree.comparators, strict=False)
                parts = [self.comparison(*link) for link in links]
                return (parts[0] if len(parts) == 1 else self.node(tree, "and", *parts)), "truth"
            case ast.Tuple() | ast.List():
                raise self.fault(tree, "a list can only follow 'in'; join conditions with 'and' or 'or'")
        raise self.fault(tree, f"'{self.quote(tree)}' is not part of the rule language")

    def arithmetic(self, tree: ast.expr) -> Node:
        """A run such as `a + b - c`, which is one level deep however long it is."""
        steps = []
        while isinstance(tree, ast.BinOp) and type(tree.op) in _ARITHMETIC:
            steps.append(tree)
            tree = tree.left
        node = self.typed(tree, "number")
        for step in reversed(steps):
            node = self.node(step, _ARITHMETIC[type(step.op)], node, self.typed(step.right, "number"))
        return node

    def choice(self, tree: ast.IfExp) -> tuple[Node, Type]:
        chosen, found = self.read(tree.body)
        if found not in ("number", "truth"):
            raise self.fault(tree, "'... if ... else ...' chooses between numbers or between conditions")
        condition = self.typed(tree.test, "truth")
        self.depth -= 1  # a run of `else` is no deeper than one
        otherwise = self.typed(tree.orelse, found)
        self.depth += 1
        return self.node(tree, "if", condition, chosen, otherwise), found

    def word(self, tree: ast.expr) -> tuple[Node, Type]:
        word = "".join(self.quote(tree).split())
        if word in self.names.own:
            return self.own_word(tree, word)
        if word in self.scope.words:
            return self.node(tree, "word", value=word), WORDS[word].type
        if word in WORDS:
            raise self.fault(tree, f"'{word}' has no meaning in {self.scope.fields}")
        advice = self.advice(word)
        if word in FUNCTIONS and not advice:
            raise self.fault(tree, f"'{word}' is a function; write {word}(...)")
        raise self.fault(
            tree, f"unknown word '{word}'{advice or suggest(word, sorted({*self.scope.words, *self.names.own}))}"
        )

    def own_word(self, tree: ast.expr, word: str) -> tuple[Node, Type]:
        """It is read anew wherever it is used, since that place says what it can read."""
        if word in self.within:
            raise self.fault(tree, f"the word '{word}' stands for itself")
        try:
            inner, line, indent = syntax_tree(self.names.own[word])
            reader = _Reader(line, indent, self.scope, self.names)
            reader.depth, reader.within = self.depth, (*self.within, word)
            node, found = reader.read(inner)
        except Fault as fault:
            raise self.fault(tree, fault.message if self.within else f"in the word '{word}': {fault.message}") from None
        self.written_out += len(list(islice(node.walk(), limits.EXPRESSION_SIZE)))
        if self.written_out + len(self.text) // 2 > limits.EXPRESSION_SIZE:
            raise self.fault(tree, f"with its words written out, this has over {limits.EXPRESSION_SIZE} parts")
        return self.node(tree, "own", _moved(node, self.indent + tree.col_offset), value=word), found

    def advice(self, word: str) -> str:
        """The tail of a message about a word that stands for something which the language spells quite otherwise."""
        words, parts = self.scope.words, word.lower().split(".")
        if {"round_number", "current_round"} & set(parts) and "round" in words:
            return "; the number of this round is 'round'"
        if parts[-1] in ("die", "color", "colour", "name") and parts[0] != "cell" and "source" in words:
            subject = "other" if parts[0] == "other" and "other" in words else "source"
            return f"; to ask which die it is, write {subject} == NAME, with the name of a die"
        if parts[-1] in ("even", "odd"):
            return f"; write is_{parts[-1]}(...) around the number"
        if word == "sum" and "total" in words:
            return "; did you mean 'total', the sum of the numbers in the cells?"
        if parts[-1] in NEIGHBORS and f"{parts[-1]}.written" in words:
            return f"; did you mean '{parts[-1]}.written' or '{parts[-1]}.is_marked'?"
        return ""

    def name(self, tree: ast.expr, kind: str) -> Node:
        name, known = self.quote(tree), self.names.by_kind.get(kind, ())
        if name in known:
            return self.node(tree, "name", value=name)
        advice = suggest(name, known)
        if kind == "area" and (name in self.names.cells or PLACE.fullmatch(name)):
            advice = f"; to count the marks in {name}, write marks_in({name})"
        raise self.fault(tree, f"there is no {_KINDS.get(kind, kind)} named '{name}'{advice}")

    def cells(self, tree: ast.expr) -> Node:
        """A group of the area in hand, or else an area, a group, a named cell, a row or a column of any."""
        text, names = "".join(self.quote(tree).split()), self.names
        if names.area and text in names.by_kind["group"]:
            return self.node(tree, "name", value=text)
        if text.partition(".")[0] in names.by_kind["area"] and isinstance(tree, ast.Name | ast.Attribute):
            return self.node(tree, "cells", value=text)
        if text in names.cells:
            return self.node(tree, "cells", value=names.cells[text])
        if names.area and PLACE.fullmatch(text):
            return self.node(tree, "cells", value=f"{names.area}.{text}")
        advice = suggest(text, [*names.cells, *names.by_kind["area"]])
        if PLACE.fullmatch(text):
            advice = f"; say which area it lies in, as in {next(iter(names.by_kind['area']))}.{text}"
        raise self.fault(tree, f"there is no {_KINDS['cells']} named '{text}'{advice}")

    def call(self, tree: ast.Call, name: str) -> tuple[Node, Type]:
        if name in FUNCTIONS and name not in self.scope.functions:
            raise self.fault(tree, f"'{name}(...)' has no meaning in {self.scope.fields}")
        if name not in FUNCTIONS:
            raise self.fault(tree, f"unknown function '{name}'{suggest(name, sorted(self.scope.functions))}")
        takes, found = FUNCTIONS[name].takes, FUNCTIONS[name].type
        if takes in ("numbers", "list", "truths", "ranked", "anything"):
            parts = self.listed(tree, name, takes)
        elif len(tree.args) != 1:
            raise self.fault(tree, f"{name}(...) takes one {_KINDS.get(takes, takes)}")
        elif takes == "expression":
            outer, self.scope = self.scope, on_other_sheets(self.scope)
            inner, each = self.read(tree.args[0])
            if each not in ("number", "truth"):
                raise self.fault(tree.args[0], f"{name}(...) takes a number or a condition, not {_TYPES[each]}")
            self.scope, parts, found = outer, [inner], "numbers" if each == "number" else "truths"
        elif takes == "cells":
            parts = [self.cells(tree.args[0])]
        else:
            parts = [self.typed(tree.args[0], "number") if takes == "number" else self.name(tree.args[0], takes)]
        return self.node(tree, "call", *parts, value=name), found

    def listed(self, tree: ast.Call, name: str, takes: str) -> list[Node]:
        """What a function of a list, or of several numbers or conditions, is given."""
        forms, wanted = _FORMS[takes]
        if takes == "numbers" and len(tree.args) > 1:
            return [self.typed(argument, "number") for argument in tree.args]
        read = [self.read(argument) for argument in tree.args]
        types = tuple(found for _, found in read)
        if types not in forms and not (takes == "anything" and set(types) == {"truth"}):
            raise self.fault(tree, f"{name}(...) takes {wanted}")
        return [node for node, _ in read]

    def comparison(self, left: ast.expr, operator: ast.cmpop, right: ast.expr) -> Node:
        subject, found = self.read(left)
        self.refuse_slips(left, operator, right, found)
        is_membership = isinstance(operator, ast.In | ast.NotIn)
        is_equality = isinstance(operator, ast.Eq | ast.NotEq)
        is_spelled_out = isinstance(right, ast.Tuple | ast.List | ast.Set)
        options = right.elts if isinstance(right, ast.Tuple | ast.List | ast.Set) and right.elts else [right]
        sign = _COMPARISONS.get(type(operator))
        if found == "cell" and is_membership:
            node = self.node(left, "in_group", value=self.name(right, "group").value)
        elif found == "die" and (is_membership or is_equality):
            kind = "source" if subject.value == "source" else "die"
            if subject.kind != "word":
                raise self.fault(left, "write 'source' or 'other' itself to compare it with a name")
            node = self.node(left, "is", *(self.name(option, kind) for option in options), value=subject.value)
        elif found == "number" and is_membership and is_spelled_out:
            node = self.node(left, "in", subject, *(self.typed(option, "number") for option in options))
        elif found == "number" and (is_membership or sign):
            other, is_list = self.number_or_list(right)
            if sign:
                return self.node(left, "each" if is_list else sign, subject, other, value=sign if is_list else None)
            node = self.node(left, "among" if is_list else "in", subject, other)
        elif sign and found == "numbers":
            return self.node(left, "each", self.typed(right, "number"), subject, value=MIRRORED[sign])
        elif sign and found == "truth" and is_equality:
            return self.node(left, sign, subject, self.typed(right, found))
        elif isinstance(operator, ast.Is | ast.IsNot):
            raise self.fault(left, "compare with == or !=, not with 'is'")
        else:
            raise self.fault(left, f"'{self.quote(left)}' is {_TYPES[found]}, and cannot be compared like this")
        return self.node(left, "not", node) if isinstance(operator, ast.NotIn | ast.NotEq) else node

    def number_or_list(self, tree: ast.expr) -> tuple[Node, bool]:
        node, found = self.read(tree)
        if found not in ("number", "numbers"):
            raise self.fault(tree, f"'{self.quote(tree)}' is {_TYPES[found]}, but a number is needed here")
        return node, found == "numbers"

    def refuse_slips(self, left: ast.expr, operator: ast.cmpop, right: ast.expr, found: Type) -> None:
        """Comparisons that read well in English, such as `number is even` and `cell in r1`."""
        other, is_denied = self.quote(right).lower(), isinstance(operator, ast.NotIn | ast.NotEq | ast.IsNot)
        if found == "number" and other in ("even", "odd"):
            raise self.fault(left, f"write {'not ' * is_denied}is_{other}({self.quote(left)})")
        if found == "cell" and (place := PLACE.fullmatch(other)):
            sign, joint = ("!=", " or ") if is_denied else ("==", " and ")
            lines = zip(("row", "column"), place.groups(), strict=True)
            meant = joint.join(f"cell.{line} {sign} {number}" for line, number in lines if number)
            raise self.fault(right, f"'{other}' is no named group; write {meant}")
