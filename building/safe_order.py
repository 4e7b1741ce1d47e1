"""Sees that no expression depends on the order in which its parts are worked out.

Python reads `machine.top + push(machine)` from left to right. Cython makes the call first and reads the field after it.
So an expression must not read a field that a later call in it may change. Calls of plain Python are not followed.
"""

import ast
from collections.abc import Iterator
from functools import cache

from c_types import base_of, fields
from scopes import Function, is_primitive

_ARRAY_ITEMS = "an item of an array"  # all arrays count as one, since two may share their memory
_IN_ANY_ORDER = ("min", "max", "range")


def check_order(function: Function) -> Iterator[tuple[ast.AST, str]]:
    for node in function.walk():
        operands = _operands(node)
        in_any_order = function.builtin_called(node) in _IN_ANY_ORDER
        for index, operand in enumerate(operands):
            others = operands[index + 1 :]
            if in_any_order:
                others += operands[:index]
            for call in _calls_in(others):
                yield from _check_pair(function, operand, call)
        if in_any_order and _have_rival_calls(function, operands):
            yield node, "C may make these calls in another order; put their results in variables first"
        if isinstance(node, ast.Call):
            for argument in node.args:
                if isinstance(argument, ast.Subscript) and function.type_of(argument.value).name == "tuple":
                    yield from _check_borrowed(function, argument, node)


def _check_pair(function: Function, operand: ast.expr, call: ast.Call) -> Iterator[tuple[ast.AST, str]]:
    for place in _late_reads(function, operand) & _changed_by_call(function, call):
        yield call, f"`{ast.unparse(call.func)}` may change {place}, which C reads after it; use a variable for one"


def _check_borrowed(function: Function, item: ast.Subscript, call: ast.Call) -> Iterator[tuple[ast.AST, str]]:
    """An item of a tuple is passed without a reference of its own, so the tuple must outlive the call."""
    if not function.type_of(item).is_number:
        for place in _late_reads(function, item.value) & _changed_by_call(function, call):
            yield call, f"`{ast.unparse(call.func)}` may replace {place}; put `{ast.unparse(item)}` in a variable first"


def _have_rival_calls(function: Function, operands: list[ast.expr]) -> bool:
    """Whether several operands call compiled functions, one of which changes something."""
    calling = [operand for operand in operands if any(map(function.function_called, _calls_in([operand])))]
    return len(calling) > 1 and any(_changed_by_call(function, call) for call in _calls_in(calling))


def _operands(node: ast.AST) -> list[ast.expr]:
    """The parts that Python works out, in order, before it uses any of them."""
    match node:
        case ast.BinOp(left=first, right=second) | ast.AugAssign(target=first, value=second):
            return [first, second]
        case ast.Subscript(value=first, slice=second):
            return [first, second]
        case ast.Assign(targets=targets, value=value):
            return [value, *targets]
        case ast.Compare(left=first, comparators=others):
            return [first, *others]
        case ast.Call(func=called, args=arguments, keywords=keywords):
            return [called, *arguments, *(keyword.value for keyword in keywords)]
        case ast.Dict(keys=keys, values=values):
            return [part for pair in zip(keys, values, strict=True) for part in pair if part]
        case ast.Tuple() | ast.List() | ast.Set() | ast.Slice():
            return [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
    return []


def _calls_in(expressions: list[ast.expr]) -> list[ast.Call]:
    return [node for expression in expressions for node in ast.walk(expression) if isinstance(node, ast.Call)]


def _late_reads(function: Function, node: ast.AST) -> set[str]:
    """The fields and array items that C may read only when the value of an expression is used."""
    if isinstance(node, ast.Call) and function.builtin_called(node) is None:
        return set()  # its result is kept in a temporary
    places = _places(function, node)
    for child in ast.iter_child_nodes(node):
        places |= _late_reads(function, child)
    return places


def _places(function: Function, node: ast.AST) -> set[str]:
    """The field or the array item that an expression names, if it names one."""
    if isinstance(node, ast.Subscript) and function.type_of(node.value).is_array:
        return {_ARRAY_ITEMS}
    if isinstance(node, ast.Attribute):
        owner = function.type_of(node.value)
        while node.attr in fields(base_of(owner)):
            owner = base_of(owner)
        if node.attr in fields(owner):
            return {f"`{owner.name}.{node.attr}`"}
    return set()


def _changed_by_call(function: Function, call: ast.Call) -> set[str]:
    """All that a call may change, also through the functions that it calls in turn."""
    first = function.function_called(call)
    waiting = [first] if first else []
    seen = set(waiting)
    changed: set[str] = set()
    while waiting:
        places, called = _direct_effects(waiting.pop())
        changed |= places
        waiting += called - seen
        seen |= called
    return changed


@cache
def _direct_effects(function: Function) -> tuple[set[str], set[Function]]:
    """What a function changes itself, and the compiled functions that it calls."""
    definition = function.module.find(function.node.name)
    if definition and is_primitive(definition):
        return ({_ARRAY_ITEMS} if function.node.name == "overwrite" else set()), set()
    places: set[str] = set()
    called: set[Function] = set()
    for node in function.with_variables().walk():
        if isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
            places |= _places(function, node)
        elif isinstance(node, ast.Call) and (other := function.function_called(node)):
            called.add(other)
    return places, called
