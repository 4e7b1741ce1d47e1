"""Checks the words, names and types of an expression, and turns it into a tree of `Node`s."""

import ast
from itertools import islice, pairwise
from typing import NamedTuple

from . import limits, topics
from .expression_advice import advice_for, condition_for_place, other_word_for
from .expressions import MIRRORED, Names, Node
from .faults import Fault, either, suggest
from .grid import PLACE
from .syntax import TOO_DEEP, Syntax, read_syntax
from .topics import Topic
from .vocabulary import FUNCTIONS, WORDS, Scope, Type, on_other_sheets

_ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%"}
_COMPARISONS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}

# What messages call each type, and each kind of name that does not speak for itself.
_TYPE_TITLES = {
    "number": "a number",
    "truth": "a yes-or-no condition",
    "die": "a die",
    "cell": "a cell",
    "face": "a named face",
    "numbers": "a list of numbers",
    "truths": "a list of conditions",
}
_KIND_TITLES = {"counted": "action or scoring bonus", "source": "die or bonus", "cells": "area, group or cell"}

_TOO_CHAINED = "too many chained comparisons stand inside each other; write 'a < b and b < c' for 'a < b < c'"


class CellWithoutArea(Fault):
    """An expression needs an area or a reward around it, as for a bare cell or `is_first`, and stands in none."""


class _Signature(NamedTuple):
    """The types of the arguments that a function accepts, and how a message says so."""

    accepted: list[tuple[Type, ...]]
    description: str


# The functions of lists, by what their record says that they take.
_LIST_SIGNATURES = {
    "numbers": _Signature([("numbers",)], "two or more numbers, or a list such as 'areas'"),
    "list": _Signature([("numbers",)], "a list, such as 'hand'"),
    "truths": _Signature([("truths",)], "others(CONDITION), everyone(CONDITION) or CONDITION for NAME in LIST"),
    "ranked": _Signature([("numbers", "number")], "a list and a place in it, as in lowest(areas, 2)"),
    "anything": _Signature(
        [("numbers",), ("truths",), ("numbers", "number"), ("numbers", "face")],
        "a list, a list and a number, or conditions",
    ),
}


def parse(text: str, expected: Type | None, scope: Scope, names: Names) -> Node:
    """Check an expression, and return its tree. With None for `expected`, any type will do. Raises `Fault`."""
    syntax = read_syntax(text)
    parser = _Parser(syntax, scope, names)
    node = parser.read_as(syntax.tree, expected) if expected else parser.read(syntax.tree)[0]
    if _depth_of_loops(node) > limits.LOOP_DEPTH:
        raise Fault(f"with its words written out, a 'for' nests more than {limits.LOOP_DEPTH} deep here")
    return node


def _depth_of_loops(node: Node) -> int:
    """How many `for`s are under way at once. The list that one goes through is made before it starts."""
    loops = [part for part in node.walk() if part.kind == "for"]
    inner = [_depth_of_loops(part) for loop in loops for part in loop.parts[1:]]
    return 1 + max(inner) if loops else 0


class _Parser:
    """Reads one text. Throughout, a `tree` is a part of Python's syntax tree, and a `node` a part of ours."""

    def __init__(self, syntax: Syntax, scope: Scope, names: Names) -> None:
        self.line = syntax.line
        self.indent = syntax.indent
        self.scope = scope
        self.names = names
        self.depth = 0
        self.parts_read = 0
        self.own_word_parts = 0  # how many parts the own words in the text stand for
        self.open_words: tuple[str, ...] = ()  # the own words whose meaning is being read
        self.items: tuple[str, ...] = ()  # of each `for` over numbers that is being read
        self.stand_ins: dict[str, str] = {}  # for each `for` over names that is being read: the name that it is at

    def offset_of(self, tree: ast.expr) -> int:
        return self.indent + tree.col_offset

    def fault(self, tree: ast.expr, message: str) -> Fault:
        return Fault(message, self.offset_of(tree))

    def text_of(self, tree: ast.expr) -> str:
        text = self.line[tree.col_offset : tree.end_col_offset]
        first, dot, rest = text.partition(".")
        if isinstance(tree, ast.Name | ast.Attribute) and first in self.stand_ins:
            return self.stand_ins[first] + dot + rest
        return text

    def unspaced_text_of(self, tree: ast.expr) -> str:
        return "".join(self.text_of(tree).split())

    def node(self, tree: ast.expr, kind: str, *parts: Node, value: int | str | None = None) -> Node:
        return Node(kind, value, parts, self.offset_of(tree))

    def wrong_type(self, tree: ast.expr, found: Type, expected: Type, advice: str = "") -> Fault:
        message = f"'{self.text_of(tree)}' is {_TYPE_TITLES[found]}, but {_TYPE_TITLES[expected]} is needed here"
        return self.fault(tree, message + advice)

    def read_as(self, tree: ast.expr, expected: Type) -> Node:
        """A part that must have a certain type."""
        node, found = self.read(tree)
        if found != expected:
            raise self.wrong_type(tree, found, expected)
        return node

    def read(self, tree: ast.expr) -> tuple[Node, Type]:
        """Any part, with its type."""
        self.depth += 1
        self.parts_read += 1
        if self.depth > limits.EXPRESSION_DEPTH:
            raise self.fault(tree, TOO_DEEP)
        if self.parts_read > limits.PARTS_PER_CHARACTER * len(self.line):
            raise Fault(_TOO_CHAINED, self.indent)
        result = self.read_by_syntax(tree)
        self.depth -= 1
        return result

    def read_by_syntax(self, tree: ast.expr) -> tuple[Node, Type]:
        match tree:
            case ast.Constant(value=bool()) | ast.Name(id="true" | "false"):
                return self.node(tree, "truth", value=self.text_of(tree).lower() == "true"), "truth"
            case ast.Constant(value=int(number)):
                if number > limits.NUMBER:
                    raise self.fault(tree, f"a number may be at most {limits.NUMBER:,}")
                return self.node(tree, "number", value=number), "number"
            case ast.Constant(value=float()):
                raise self.fault(tree, "only whole numbers can be used")
            case ast.Constant(value=str()):
                raise self.fault(tree, "write names in an expression without quotes")
            case ast.Name() | ast.Attribute(value=ast.Name()):
                return self.read_word(tree)
            case ast.Call(func=ast.Name(), keywords=[]):
                return self.read_call(tree)
            case ast.UnaryOp(op=ast.Not()):
                return self.node(tree, "not", self.read_as(tree.operand, "truth")), "truth"
            case ast.UnaryOp(op=ast.UAdd()):
                return self.read_as(tree.operand, "number"), "number"
            case ast.UnaryOp(op=ast.USub()):
                return self.read_negative(tree), "number"
            case ast.BinOp(op=ast.Div()):
                raise self.fault(tree, "use // to divide and round down, or half(...) to halve and round up")
            case ast.BinOp() if type(tree.op) in _ARITHMETIC:
                return self.read_arithmetic(tree), "number"
            case ast.BoolOp():
                parts = [self.read_as(value, "truth") for value in tree.values]
                return self.node(tree, "and" if isinstance(tree.op, ast.And) else "or", *parts), "truth"
            case ast.IfExp():
                return self.read_if_else(tree)
            case ast.Compare():
                return self.read_comparisons(tree), "truth"
            case ast.GeneratorExp() | ast.ListComp():
                return self.read_for(tree)
            case ast.Tuple() | ast.List():
                raise self.fault(tree, "a list can only follow 'in'; join conditions with 'and' or 'or'")
        raise self.fault(tree, f"'{self.text_of(tree)}' is not part of the rule language")

    # Operators

    def read_negative(self, tree: ast.UnaryOp) -> Node:
        operand = self.read_as(tree.operand, "number")
        if operand.kind == "number" and isinstance(operand.value, int):
            return self.node(tree, "number", value=-operand.value)
        return self.node(tree, "negative", operand)

    def read_arithmetic(self, tree: ast.expr) -> Node:
        """A run such as `a + b - c`, which is one level deep however long it is."""
        operations = []
        while isinstance(tree, ast.BinOp) and type(tree.op) in _ARITHMETIC:
            operations.append(tree)
            tree = tree.left
        node = self.read_as(tree, "number")
        for operation in reversed(operations):
            right = self.read_as(operation.right, "number")
            node = self.node(operation, _ARITHMETIC[type(operation.op)], node, right)
        return node

    def read_if_else(self, tree: ast.IfExp) -> tuple[Node, Type]:
        chosen, found = self.read(tree.body)
        if found not in ("number", "truth"):
            raise self.fault(tree, "'... if ... else ...' chooses between numbers or between conditions")
        condition = self.read_as(tree.test, "truth")
        self.depth -= 1  # a run of `else` is no deeper than one
        otherwise = self.read_as(tree.orelse, found)
        self.depth += 1
        return self.node(tree, "if", condition, chosen, otherwise), found

    # For each

    def read_for(self, tree: ast.GeneratorExp | ast.ListComp) -> tuple[Node, Type]:
        """`VALUE for NAME in LIST if CONDITION`. Over names it is written out, and over numbers the machine runs it."""
        loop, *further = tree.generators
        if further or len(loop.ifs) > 1 or not isinstance(loop.target, ast.Name):
            raise self.fault(tree, "write 'VALUE for NAME in LIST if CONDITION', with one 'for' and at most one 'if'")
        name = self.line[loop.target.col_offset : loop.target.end_col_offset]
        if name in self.items or name in self.stand_ins or name in self.names.own or name in self.scope.words:
            raise self.fault(loop.target, f"'{name}' has a meaning here already; choose another name")
        if len(self.items) + len(self.stand_ins) == limits.LOOP_DEPTH:
            raise self.fault(tree, f"a 'for' may nest at most {limits.LOOP_DEPTH} deep")
        condition = loop.ifs[0] if loop.ifs else None
        if names := self.names_listed(loop.iter):
            node = self.read_for_names(tree, name, names, condition)
        else:
            node = self.read_for_numbers(tree, name, loop.iter, condition)
        value = node.parts[1] if node.kind == "for" else node.parts[0]
        return node, "truths" if value.is_condition() else "numbers"

    def names_listed(self, tree: ast.expr) -> list[str]:
        """The names that a `for` goes through: areas, rows, columns, or any that are listed. Empty for numbers."""
        text = self.unspaced_text_of(tree)
        if text == "areas" and text not in self.names.own:
            return list(self.names.by_kind["area"])
        if text in ("rows", "columns") and text not in self.names.own:
            if self.names.area is None:
                raise CellWithoutArea(f"say whose {text} they are, as in {text}(AREA)", self.offset_of(tree))
            return list(self.names.lines[f"{text}({self.names.area})"])
        match tree:
            case ast.Call(func=ast.Name(id="rows" | "columns" as lines), args=[area]):
                return list(self.names.lines[f"{lines}({self.read_name(area, 'area').value})"])
            case ast.Tuple() | ast.List() if all(isinstance(item, ast.Name | ast.Attribute) for item in tree.elts):
                return [self.unspaced_text_of(item) for item in tree.elts]
        return []

    def read_for_names(
        self, tree: ast.GeneratorExp | ast.ListComp, name: str, names: list[str], condition: ast.expr | None
    ) -> Node:
        items = []
        size = 0
        parts_before = self.parts_read
        for stand_in in names:
            self.parts_read = parts_before  # that limit goes by the text, which is the same each time
            self.stand_ins[name] = stand_in
            item = self.read_value_of_for(tree.elt)
            if condition:
                item = self.node(tree, "only", self.read_as(condition, "truth"), item)
            items.append(item)
            size += len(list(item.walk()))
            if size > limits.EXPRESSION_SIZE:
                raise self.fault(tree, f"written out for each item, this has over {limits.EXPRESSION_SIZE} parts")
        del self.stand_ins[name]
        return self.node(tree, "list", *items)

    def read_for_numbers(
        self, tree: ast.GeneratorExp | ast.ListComp, name: str, listed: ast.expr, condition: ast.expr | None
    ) -> Node:
        if isinstance(listed, ast.Tuple | ast.List) and listed.elts:
            numbers = self.node(listed, "list", *(self.read_as(item, "number") for item in listed.elts))
        else:
            numbers = self.read_as(listed, "numbers")
        outer_items = self.items
        self.items = (*outer_items, name)
        parts = [numbers, self.read_value_of_for(tree.elt)]
        if condition:
            parts.append(self.read_as(condition, "truth"))
        self.items = outer_items
        return self.node(tree, "for", *parts, value=name)

    def read_value_of_for(self, tree: ast.expr) -> Node:
        node, found = self.read(tree)
        if found not in ("number", "truth"):
            raise self.fault(tree, f"before 'for' stands a number or a condition, not {_TYPE_TITLES[found]}")
        return node

    # Words and names

    def read_word(self, tree: ast.expr) -> tuple[Node, Type]:
        word = self.unspaced_text_of(tree)
        if word in self.items:
            return self.node(tree, "item", value=word), "number"
        if word in self.names.own:
            return self.read_own_word(tree, word)
        if word in self.scope.words:
            return self.node(tree, "word", value=word), WORDS[word].type
        if word in WORDS:
            raise self.fault(tree, f"'{word}' has no meaning in {self.scope.fields}{other_word_for(word, self.scope)}")
        if word in self.names.by_kind["face"]:
            return self.node(tree, "face", value=word), "face"
        if word == "is_first":
            return self.read_is_first(tree), "truth"
        if word in self.stand_ins.values():
            example = f"score({word})" if word in self.names.by_kind["area"] else f"marks_in({word})"
            raise self.fault(tree, f"this stands for the name '{word}'; give it to a function, as in {example}")
        advice = advice_for(word, self.scope)
        if word in FUNCTIONS and not advice:
            raise self.fault(tree, f"'{word}' is a function; write {word}(...)")
        advice = advice or suggest(word, sorted({*self.scope.words, *self.names.own}))
        raise self.fault(tree, f"unknown word '{word}'{advice}")

    def read_is_first(self, tree: ast.expr) -> Node:
        """Short for: no other player had completed this reward when the turn began."""
        if self.names.reward is None:
            message = "'is_first' only has a meaning in the 'if' of a reward that counts all marks"
            raise CellWithoutArea(message, self.offset_of(tree))
        of_others = Node("call", "others_at_turn_start", (self.names.reward,))
        return _at_offset(Node("not", parts=(Node("call", "any", (of_others,)),)), self.offset_of(tree))

    def read_own_word(self, tree: ast.expr, word: str) -> tuple[Node, Type]:
        """One of the ruleset's `words`. It is read anew wherever it is used, since that place says what it can read."""
        if word in self.open_words:
            raise self.fault(tree, f"the word '{word}' stands for itself")
        try:
            meaning, found = self.read_meaning(word)
        except Fault as fault:
            message = fault.message if self.open_words else f"in the word '{word}': {fault.message}"
            raise type(fault)(message, self.offset_of(tree), fault.causes) from None
        self.own_word_parts += len(list(islice(meaning.walk(), limits.EXPRESSION_SIZE)))
        estimated_other_parts = len(self.line) // 2
        if self.own_word_parts + estimated_other_parts > limits.EXPRESSION_SIZE:
            raise self.fault(tree, f"with its words written out, this has over {limits.EXPRESSION_SIZE} parts")
        return self.node(tree, "own", _at_offset(meaning, self.offset_of(tree)), value=word), found

    def read_meaning(self, word: str) -> tuple[Node, Type]:
        """What an own word stands for. Its cases become a run of `A if CONDITION else B`."""
        meaning, found = self.read_text_of_word(word, self.names.own[word], None)
        cases = self.names.cases[word]
        if cases and found not in ("number", "truth"):
            raise Fault("its cases must give numbers or conditions")
        for condition, value in reversed(cases):
            test, _ = self.read_text_of_word(word, condition, "truth")
            result, _ = self.read_text_of_word(word, value, found)
            meaning = Node("if", parts=(test, result, meaning))
        return meaning, found

    def read_text_of_word(self, word: str, text: str, expected: Type | None) -> tuple[Node, Type]:
        syntax = read_syntax(text)
        parser = _Parser(syntax, self.scope, self.names)
        parser.depth = self.depth
        parser.open_words = (*self.open_words, word)
        if expected:
            return parser.read_as(syntax.tree, expected), expected
        return parser.read(syntax.tree)

    def read_name(self, tree: ast.expr, kind: str) -> Node:
        """The name of an area, a die or another kind of thing in the ruleset."""
        name = self.text_of(tree)
        known = self.names.by_kind.get(kind, ())
        if name in known:
            return self.node(tree, "name", value=name)
        advice = suggest(name, known)
        if kind == "step" and name in self.names.by_kind["step without a pick"]:
            reason = "entries and passes are counted only in steps with 'enter', 'choose' or 'roll: any'"
            raise self.fault(tree, f"the step '{name}' asks for no pick, and {reason}{suggest('', known)}")
        if kind == "area" and (name in self.names.cells or PLACE.fullmatch(name)):
            advice = f"; to count the marks in {name}, write marks_in({name})"
        elif name in self.names.meanings:
            advice = f" ('{name}' is {self.names.meanings[name]}){advice}"
        raise self.fault(tree, f"there is no {_KIND_TITLES.get(kind, kind)} named '{name}'{advice}")

    def read_cells(self, tree: ast.expr) -> Node:
        """A group of the expression's own area, or else an area, a group, a named cell, a row or a column of any."""
        text = self.unspaced_text_of(tree)
        names = self.names
        areas = names.by_kind["area"]
        if names.area and text in names.by_kind["group"]:
            return self.node(tree, "name", value=text)
        before_dot, _, _ = text.partition(".")
        if before_dot in areas and isinstance(tree, ast.Name | ast.Attribute):
            return self.node(tree, "cells", value=text)
        if text in names.cells:
            return self.node(tree, "cells", value=names.cells[text])
        if names.area and PLACE.fullmatch(text):
            return self.node(tree, "cells", value=f"{names.area}.{text}")
        if text in names.areas_sharing:
            raise self.shared_name_fault(tree, text)
        unknown = f"there is no {_KIND_TITLES['cells']} named '{text}'"
        if PLACE.fullmatch(text):
            message = f"{unknown}; say which area it lies in, as in {next(iter(areas))}.{text}"
            raise CellWithoutArea(message, self.offset_of(tree))
        if text in names.meanings:
            unknown += f" ('{text}' is {names.meanings[text]})"
        raise self.fault(tree, unknown + suggest(text, [*names.cells, *areas, *names.areas_sharing]))

    def shared_name_fault(self, tree: ast.expr, name: str) -> Fault:
        """The fault of a group or a cell that several areas have. The last of them is its likeliest cause."""
        areas = self.names.areas_sharing[name]
        spellings = either(f"{area}.{name}" for area in areas)
        message = f"{len(areas)} areas have a group or cell named '{name}'; write {spellings}"
        return Fault(message, self.offset_of(tree), tuple(("areas", area) for area in reversed(areas)))

    # Functions

    def read_call(self, tree: ast.Call) -> tuple[Node, Type]:
        name = self.text_of(tree.func)
        if name not in FUNCTIONS:
            raise self.fault(tree, f"unknown function '{name}'{suggest(name, sorted(self.scope.functions))}")
        if name not in self.scope.functions:
            raise self.fault(tree, f"'{name}(...)' has no meaning in {self.scope.fields}")
        function = FUNCTIONS[name]
        if function.takes in _LIST_SIGNATURES:
            parts = self.read_list_arguments(tree, name, function.takes)
            return _simplified(self.node(tree, "call", *parts, value=name)), function.type
        if len(tree.args) != 1:
            raise self.fault(tree, f"{name}(...) takes one {_KIND_TITLES.get(function.takes, function.takes)}")
        (argument,) = tree.args
        found = function.type
        if function.takes == "expression":
            part, found = self.read_for_each_player(argument, name)
        elif function.takes == "cells":
            part = self.read_cells(argument)
        elif function.takes == "number":
            part = self.read_as(argument, "number")
        else:
            part = self.read_name(argument, function.takes)
        return self.node(tree, "call", part, value=name), found

    def read_for_each_player(self, argument: ast.expr, function: str) -> tuple[Node, Type]:
        """What a function such as `others` works out on several sheets, and the type of the list that this gives."""
        outer_scope = self.scope
        self.scope = on_other_sheets(outer_scope)
        node, found = self.read(argument)
        self.scope = outer_scope
        if found not in ("number", "truth"):
            raise self.fault(argument, f"{function}(...) takes a number or a condition, not {_TYPE_TITLES[found]}")
        if node.open_items():
            raise self.fault(argument, f"{function}(...) cannot read the number of a 'for' around it")
        self.check_lookup_at_cell(argument, function, node)
        return node, "numbers" if found == "number" else "truths"

    def check_lookup_at_cell(self, argument: ast.expr, function: str, node: Node) -> None:
        """What is looked up at the same cell of other sheets can read their marks, and nothing else."""
        reads = {WORDS[word].reads for word in node.words()}
        if reads.isdisjoint(topics.AT_A_CELL):
            return
        reads |= {FUNCTIONS[str(part.value)].reads for part in node.walk() if part.kind == "call"}
        if function == "others_at_turn_start":
            raise self.fault(argument, f"{function}(...) cannot read the cell; use others(...)")
        if not reads <= topics.AT_A_CELL | {Topic.MARKS, Topic.AREA, Topic.RULES}:
            raise self.fault(argument, f"beside the cell, {function}(...) can read only marks; give the rest its own")

    def read_list_arguments(self, tree: ast.Call, name: str, takes: str) -> list[Node]:
        """What a function of a list, or of several numbers or conditions, is given."""
        if takes == "numbers" and len(tree.args) > 1:
            return [self.read_one_of_several(argument, name) for argument in tree.args]
        arguments = [self.read(argument) for argument in tree.args]
        types = tuple(found for _, found in arguments)
        signature = _LIST_SIGNATURES[takes]
        are_conditions = takes == "anything" and set(types) == {"truth"}
        if types not in signature.accepted and not are_conditions:
            raise self.fault(tree, f"{name}(...) takes {signature.description}")
        if "face" in types:
            self.check_reads_faces(tree.args[0], arguments[0][0])
        return [node for node, _ in arguments]

    def read_one_of_several(self, tree: ast.expr, function: str) -> Node:
        """One of the numbers that a function such as `max` is given side by side."""
        node, found = self.read(tree)
        if found == "number":
            return node
        advice = f"; write {function}({self.text_of(tree)}) in its place" if found == "numbers" else ""
        raise self.wrong_type(tree, found, "number", advice)

    # Comparisons

    def read_comparisons(self, tree: ast.Compare) -> Node:
        """One comparison, or a chain such as `a < b < c`, which stands for `a < b and b < c`."""
        sides = pairwise([tree.left, *tree.comparators])
        parts = []
        for (left, right), operator in zip(sides, tree.ops, strict=True):
            parts.append(self.read_comparison(left, operator, right))
        return parts[0] if len(parts) == 1 else self.node(tree, "and", *parts)

    def read_comparison(self, left: ast.expr, operator: ast.cmpop, right: ast.expr) -> Node:
        subject, found = self.read(left)
        self.refuse_english(left, operator, right, found)
        if isinstance(operator, ast.Is | ast.IsNot):
            raise self.fault(left, "compare with == or !=, not with 'is'")
        sign = _COMPARISONS.get(type(operator))  # None for `in` and `not in`
        if found == "face" or (found in ("number", "numbers") and any(map(self.is_face, _options(right)))):
            return self.read_face_test(left, operator, right)
        if sign and found == "number":
            other, is_list = self.read_number_or_list(right)
            if is_list:
                return self.node(left, "each", subject, other, value=sign)
            return self.node(left, sign, subject, other)
        if sign and found == "numbers":
            return self.node(left, "each", self.read_as(right, "number"), subject, value=MIRRORED[sign])
        if sign in ("==", "!=") and found == "truth":
            return self.node(left, sign, subject, self.read_as(right, "truth"))

        if found == "die" and sign in (None, "==", "!="):
            node = self.read_die_test(left, subject, right)
        elif found == "cell" and sign is None:
            node = self.node(left, "in_group", value=self.read_group(right))
        elif found == "number":
            node = self.read_number_in(left, subject, right)
        else:
            message = f"'{self.text_of(left)}' is {_TYPE_TITLES[found]}, and cannot be compared like this"
            raise self.fault(left, message)
        return self.node(left, "not", node) if isinstance(operator, ast.NotIn | ast.NotEq) else node

    def read_group(self, tree: ast.expr) -> str:
        """What follows `cell in`: the name of a group, or of one cell, in the expression's own area."""
        name = self.text_of(tree)
        if self.names.cells.get(name) == f"{self.names.area}.{name}":
            return name
        return str(self.read_name(tree, "group").value)

    def is_face(self, tree: ast.expr) -> bool:
        """Whether a part is a named face, or a word for one."""
        return isinstance(tree, ast.Name | ast.Attribute) and self.read_word(tree)[1] == "face"

    def check_reads_faces(self, tree: ast.expr, node: Node) -> None:
        if not node.reads_faces():
            others = "die.face, other.face, cell.face, number_of(DIE) or a list of dice such as hand"
            raise self.fault(
                tree, f"a named face can only be compared with {others}, and not with '{self.text_of(tree)}'"
            )

    def read_face_test(self, left: ast.expr, operator: ast.cmpop, right: ast.expr) -> Node:
        """A comparison with a named face: `die.face == NAME`, `die.face in (NAME, NAME)` or `NAME in hand`."""
        sign = _COMPARISONS.get(type(operator))
        if sign not in (None, "==", "!="):
            raise self.fault(left, "named faces have no order; compare them with == or !=")
        parts: list[Node] = []
        lists: list[Node] = []
        sides = [left, right] if sign else [left, *_options(right)]
        for side in sides:
            node, found = self.read(side)
            self.check_reads_faces(side, node)
            if found == "numbers":
                lists.append(node)
            else:
                parts.append(node)
        if sign:
            return self.node(left, "each", *parts, *lists, value=sign) if lists else self.node(left, sign, *parts)
        if lists and (len(parts) > 1 or len(lists) > 1 or self.read(left)[1] == "numbers"):
            raise self.fault(left, "ask for one face in one list, as in 'NAME in hand'")
        test = self.node(left, "among" if lists else "in", *parts, *lists)
        return self.node(left, "not", test) if isinstance(operator, ast.NotIn) else test

    def read_die_test(self, left: ast.expr, subject: Node, right: ast.expr) -> Node:
        """`source == NAME`, or `other in (NAME, NAME)`."""
        if subject.kind != "word":
            raise self.fault(left, "write 'source' or 'other' itself to compare it with a name")
        kind = "source" if subject.value == "source" else "die"
        names = [self.read_name(option, kind) for option in _options(right)]
        return self.node(left, "is", *names, value=subject.value)

    def read_number_in(self, left: ast.expr, subject: Node, right: ast.expr) -> Node:
        """`number in (1, 2)`, or `number in hand`."""
        if isinstance(right, ast.Tuple | ast.List | ast.Set):
            numbers = [self.read_as(option, "number") for option in _options(right)]
            return self.node(left, "in", subject, *numbers)
        other, is_list = self.read_number_or_list(right)
        return self.node(left, "among" if is_list else "in", subject, other)

    def read_number_or_list(self, tree: ast.expr) -> tuple[Node, bool]:
        """A number or a list of numbers, and whether it is a list."""
        node, found = self.read(tree)
        if found not in ("number", "numbers"):
            raise self.wrong_type(tree, found, "number")
        return node, found == "numbers"

    def refuse_english(self, left: ast.expr, operator: ast.cmpop, right: ast.expr, found: Type) -> None:
        """Explain comparisons that only read well in English, such as `number is even` and `cell in r1`."""
        other = self.text_of(right).lower()
        is_negated = isinstance(operator, ast.NotIn | ast.NotEq | ast.IsNot)
        if found == "number" and other in ("even", "odd"):
            meant = f"is_{other}({self.text_of(left)})"
            raise self.fault(left, f"write not {meant}" if is_negated else f"write {meant}")
        if found == "cell" and (meant := condition_for_place(other, is_negated)):
            raise self.fault(right, f"'{other}' is no named group; write {meant}")


def _options(tree: ast.expr) -> list[ast.expr]:
    """The items of a list that is spelled out in brackets, or else the tree itself."""
    if isinstance(tree, ast.Tuple | ast.List | ast.Set) and tree.elts:
        return tree.elts
    return [tree]


def _simplified(call: Node) -> Node:
    """A call on a list whose items are all known, without the list: `any` of a and b becomes `a or b`."""
    function = call.value
    items, *further_arguments = call.parts
    has_several_items = items.kind == "list" and len(items.parts) > 1
    if further_arguments or not has_several_items or any(item.kind == "only" for item in items.parts):
        return call
    if function in ("any", "all"):
        return Node("or" if function == "any" else "and", None, items.parts, call.offset)
    counts_conditions = function == "count" and items.parts[0].is_condition()
    return call._replace(parts=items.parts) if counts_conditions or function in ("min", "max", "sum") else call


def _at_offset(node: Node, offset: int) -> Node:
    """A tree with all of its nodes at one offset."""
    return Node(node.kind, node.value, tuple([_at_offset(part, offset) for part in node.parts]), offset)
