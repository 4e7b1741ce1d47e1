"""Reads an expression into a small typed tree. The text is parsed with `ast`, and never run."""

import ast
import keyword
import re
import warnings
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from . import limits
from .faults import Fault, suggest
from .grid import PLACE
from .vocabulary import FUNCTIONS, NEIGHBORS, WORDS, Scope, Type


class Node(NamedTuple):
    """One part of an expression, `offset` characters into its text.

    | kind | value | parts |
    |---|---|---|
    | `number` | the number | |
    | `truth` | True or False | |
    | `word` | one of `WORDS` | |
    | `name` | a name from the ruleset | |
    | `call` | one of `FUNCTIONS` | its arguments |
    | `is` | `source` or `other` | the `name`s of which it must be one |
    | `in_group` | the group in which `cell` must lie | |
    | `in` | | a number, then the numbers of which it must be one |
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

    def words(self) -> set[str]:
        """The words that it reads."""
        read = {str(node.value) for node in self.walk() if node.kind in ("word", "is")}
        return read | {"cell" for node in self.walk() if node.kind == "in_group"}

    def names(self, function: str) -> set[str]:
        """The names to which it applies a function."""
        return {str(node.parts[0].value) for node in self.walk() if node.kind == "call" and node.value == function}


Names = Mapping[str, Collection[str]]
"""The ruleset's names by kind: area, die, action, counted (action or scoring bonus), source and group."""

_ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%"}
_COMPARISONS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_TYPES = {
    "number": "a number",
    "truth": "a yes-or-no condition",
    "die": "a die",
    "cell": "a cell",
    "areas": "the list of area scores",
}
_KINDS = {"counted": "action or scoring bonus", "source": "die or bonus"}

KEYWORDS = ("and", "or", "not", "in", "is", "if", "else", "true", "false")
"""The words of an expression's own grammar. Python's other keywords, such as `return`, can be names."""

_PYTHON_ONLY = re.compile(rf"\b(?:{'|'.join(word for word in keyword.kwlist if word not in KEYWORDS)})\b")
_TOO_DEEP = f"an expression may nest at most {limits.EXPRESSION_DEPTH} deep"
_TOO_CHAINED = "too many chained comparisons stand inside each other; write 'a < b and b < c' for 'a < b < c'"
_LOOKALIKES = {"≥": ">=", "≤": "<=", "≠": "!=", "×": "*", "÷": "//", "−": "-", "–": "-", "—": "-"}
_SLIPS = {
    r"=>": "write >= for 'at least'",
    r"=<": "write <= for 'at most'",
    r"<>|=/=": "write != for 'is not'",
    r"===|(?<![<>=!])=(?!=)": "write == to compare; a single = has no meaning here",
    r"^ *[<>=!]=?(?<!!)": "a comparison needs something on its left, as in 'number >= 3'",
    r"&&|\bAND\b": "write 'and' to join conditions",
    r"\|\||\bOR\b": "write 'or' to join conditions",
    r"!(?!=)|\bNOT\b": "write 'not' to turn a condition round",
    r"\b0[0-9]+": "write numbers without a leading zero",
    r"(?<=[0-9] )x(?= )|(?<=[0-9])x|(?<= )x(?= [0-9])": "write * to multiply",
    r"^ *if\b|\bthen\b": "write 'A if CONDITION else B', or give the requirement the keys 'if' and 'then'",
    r"\.\.": "an expression has no ranges; write 1 <= number <= 3, or name a group of cells",
    r"^ *$": "this expression is empty",
}


def parse(text: str, expected: Type, scope: Scope, names: Names) -> Node:
    """Check an expression, and return its tree. Raises `Fault`."""
    if len(text) > limits.EXPRESSION_LENGTH:
        raise Fault(f"an expression may have at most {limits.EXPRESSION_LENGTH} characters")
    line = "".join(" " if character.isspace() else character for character in text)
    indent = len(line) - len(line.lstrip())
    for offset, character in enumerate(line):
        if character in _LOOKALIKES:
            raise Fault(f"write {_LOOKALIKES[character]} in place of {character}", offset)
        if character in "“”‘’":
            raise Fault("curly quotes cannot be part of an expression; leave them out", offset)
        if not (character.isascii() and character.isprintable()) or character in "#\\":
            raise Fault(f"{character!r} cannot be part of an expression", offset)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(_PYTHON_ONLY.sub(lambda word: word[0].title(), line.strip()), mode="eval").body
    except (SyntaxError, RecursionError, MemoryError) as error:
        offset = indent + (getattr(error, "offset", None) or len(line.strip()) + 1) - 1
        raise _syntax_fault(line, min(offset, len(line))) from None
    return _Reader(line.strip(), indent, scope, names).typed(tree, expected)


def _syntax_fault(line: str, offset: int) -> Fault:
    for pattern, message in _SLIPS.items():
        if found := re.search(pattern, line):
            return Fault(message, found.start())
    if "(" * limits.EXPRESSION_DEPTH in line:
        return Fault(_TOO_DEEP, line.index("("))
    if line.count("(") > line.count(")"):
        return Fault("this bracket is never closed", offset if line[offset : offset + 1] == "(" else line.index("("))
    if line.count("(") < line.count(")"):
        return Fault("this bracket closes nothing", offset)
    return Fault("this expression is incomplete, or has a stray sign or word", offset)


class _Reader:
    def __init__(self, text: str, indent: int, scope: Scope, names: Names) -> None:
        self.text, self.indent, self.scope, self.names = text, indent, scope, names
        self.depth = self.parts = 0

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
            raise self.fault(tree, _TOO_DEEP)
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
        if word in self.scope.words:
            return self.node(tree, "word", value=word), WORDS[word].type
        if word in WORDS:
            raise self.fault(tree, f"'{word}' has no meaning in {self.scope.fields}")
        advice = self.advice(word)
        if word in FUNCTIONS and not advice:
            raise self.fault(tree, f"'{word}' is a function; write {word}(...)")
        raise self.fault(tree, f"unknown word '{word}'{advice or suggest(word, sorted(self.scope.words))}")

    def advice(self, word: str) -> str:
        """The tail of a message about a word that stands for something which the language spells quite otherwise."""
        words, parts = self.scope.words, word.lower().split(".")
        if {"round", "rounds", "round_number", "current_round"} & set(parts):
            return "; rules cannot read the round, and only the 'bonuses' of 'rounds' depend on it"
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
        name, known = self.quote(tree), self.names.get(kind, ())
        if name in known:
            return self.node(tree, "name", value=name)
        advice = suggest(name, known)
        if kind in ("area", "group") and "marks_in" in self.scope.functions:
            if name in self.names.get("group", ()):
                advice = f"; to count the marks in a group, write marks_in({name})"
            elif PLACE.fullmatch(name):
                advice = f"; to count the marks in {name}, give it a name in 'groups' and write marks_in(NAME)"
        raise self.fault(tree, f"there is no {_KINDS.get(kind, kind)} named '{name}'{advice}")

    def call(self, tree: ast.Call, name: str) -> tuple[Node, Type]:
        if name in FUNCTIONS and name not in self.scope.functions:
            raise self.fault(tree, f"'{name}(...)' has no meaning in {self.scope.fields}")
        if name not in FUNCTIONS:
            raise self.fault(tree, f"unknown function '{name}'{suggest(name, sorted(self.scope.functions))}")
        takes = FUNCTIONS[name].takes
        if takes == "numbers" and len(tree.args) > 1:
            parts = [self.typed(argument, "number") for argument in tree.args]
        elif takes == "numbers" and [self.quote(argument) for argument in tree.args] == ["areas"]:
            parts = [self.typed(tree.args[0], "areas")]
        elif takes == "numbers":
            raise self.fault(tree, f"{name}(...) takes two or more numbers, or 'areas'")
        elif len(tree.args) != 1:
            raise self.fault(tree, f"{name}(...) takes one {_KINDS.get(takes, takes)}")
        else:
            parts = [self.typed(tree.args[0], "number") if takes == "number" else self.name(tree.args[0], takes)]
        return self.node(tree, "call", *parts, value=name), FUNCTIONS[name].type

    def comparison(self, left: ast.expr, operator: ast.cmpop, right: ast.expr) -> Node:
        subject, found = self.read(left)
        self.refuse_slips(left, operator, right, found)
        is_membership = isinstance(operator, ast.In | ast.NotIn)
        is_equality = isinstance(operator, ast.Eq | ast.NotEq)
        options = right.elts if isinstance(right, ast.Tuple | ast.List | ast.Set) and right.elts else [right]
        if found == "cell" and is_membership:
            node = self.node(left, "in_group", value=self.name(right, "group").value)
        elif found == "die" and (is_membership or is_equality):
            kind = "source" if subject.value == "source" else "die"
            node = self.node(left, "is", *(self.name(option, kind) for option in options), value=subject.value)
        elif found == "number" and is_membership:
            node = self.node(left, "in", subject, *(self.typed(option, "number") for option in options))
        elif type(operator) in _COMPARISONS and (found == "number" or (found == "truth" and is_equality)):
            return self.node(left, _COMPARISONS[type(operator)], subject, self.typed(right, found))
        elif isinstance(operator, ast.Is | ast.IsNot):
            raise self.fault(left, "compare with == or !=, not with 'is'")
        else:
            raise self.fault(left, f"'{self.quote(left)}' is {_TYPES[found]}, and cannot be compared like this")
        return self.node(left, "not", node) if isinstance(operator, ast.NotIn | ast.NotEq) else node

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
