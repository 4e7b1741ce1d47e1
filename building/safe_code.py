"""The statements and expressions that mean the same in C as in Python."""

import ast
import builtins
from collections.abc import Iterator

from c_types import BOOL, DOUBLE, INT, OBJECT, Type, annotated_type, fields
from safe_order import check_order
from safe_variables import check_variables
from scopes import INT_BITS, Function, Scope, assignments
from sources import GENERATED

Refusals = Iterator[tuple[ast.AST, str]]
"""Each refused node, with the reason and what to write instead."""

_STATEMENTS = (
    *(ast.AnnAssign, ast.Assign, ast.AugAssign, ast.Delete, ast.Expr, ast.Import, ast.ImportFrom),
    *(ast.Assert, ast.Break, ast.Continue, ast.For, ast.If, ast.Pass, ast.Raise, ast.Return, ast.Try, ast.While),
)
_EXPRESSIONS = (
    *(ast.Attribute, ast.Call, ast.Constant, ast.Name, ast.NamedExpr, ast.Slice, ast.Starred, ast.Subscript),
    *(ast.BinOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.UnaryOp, ast.FormattedValue, ast.JoinedStr),
    *(ast.Dict, ast.DictComp, ast.List, ast.ListComp, ast.Set, ast.SetComp, ast.Tuple),
)
_ADVICE: dict[type[ast.AST], str] = {
    ast.FunctionDef: "a nested function is not known to be safe; move it to the top level",
    ast.GeneratorExp: "a generator is not known to be safe; write a loop or a list comprehension",
    ast.Global: "`global` is not safe; keep what changes in a field of an object",
    ast.Lambda: "a lambda is not known to be safe; write a loop, or move this to a plain module",
    ast.Match: "`match` is not known to be safe; write `if` and `elif`",
    ast.With: "`with` is not known to be safe; write `try` and `finally`",
    ast.Yield: "a generator is not known to be safe; return a list",
}
_EXCEPTIONS = [name for name, value in vars(builtins).items() if isinstance(value, type) and name.endswith("Error")]
SAFE_BUILTINS = {
    *("bool", "bytearray", "bytes", "dict", "float", "frozenset", "int", "list", "object", "set", "str", "tuple"),
    *("abs", "all", "any", "divmod", "enumerate", "isinstance", "iter", "len", "max", "min", "next", "range"),
    *("repr", "reversed", "sorted", "sum", "type", "zip", "Exception", "NotImplemented", *_EXCEPTIONS),
}
_RESERVED = ("cython", "NULL", "sizeof")
_SAFE_IN_ARRAYS = ast.Add | ast.Sub | ast.Mult | ast.BitAnd | ast.BitOr | ast.BitXor


def check_function(function: Function) -> Refusals:
    for name in function.variables:
        yield from check_name(function.node, name)
    for default in (*function.node.args.defaults, *function.node.args.kw_defaults):
        if default is not None:
            yield from check_code(Scope(function.module), default)
    for statement in function.node.body:
        yield from check_code(function, statement)
    for node in function.walk():
        if isinstance(node, ast.Return) and node.value:
            yield from check_stored(function, node.value, function.result)
    yield from check_variables(function)
    yield from check_order(function)


def check_name(node: ast.AST, name: str) -> Refusals:
    is_mangled = name.startswith("__") and not name.endswith("__")
    if name in _RESERVED or name.startswith(GENERATED) or is_mangled:
        yield node, f"the name `{name}` means something else to Cython or to the build; rename it"


def check_code(scope: Scope, code: ast.AST) -> Refusals:
    """Check a statement or an expression, and all that it holds."""
    tested = _only_tested(code)
    for node in ast.walk(code):
        if isinstance(node, ast.stmt | ast.expr) and not isinstance(node, _STATEMENTS + _EXPRESSIONS):
            unknown = f"`{type(node).__name__}` is not known to be safe; move this to a plain module"
            yield node, _ADVICE.get(type(node), unknown)
        for target, value in assignments(node):
            yield from _check_assignment(scope, target, value)
        if node not in tested:
            yield from _check_alternatives(scope, node)
        yield from _check_node(scope, node)


def _check_node(scope: Scope, node: ast.AST) -> Refusals:
    match node:
        case ast.Name():
            yield from _check_use_of_name(scope, node)
        case ast.BinOp(left=left, op=op, right=right) if scope.value_of(node) is None:
            yield from _check_arithmetic(scope, left, op, right)
        case ast.AugAssign(target=target, op=op, value=value):
            yield from _check_arithmetic(scope, target, op, value)
            is_in_array = isinstance(target, ast.Subscript) and scope.type_of(target.value).is_array
            if is_in_array and (scope.type_of(target) == DOUBLE or not isinstance(op, _SAFE_IN_ARRAYS)):
                yield node, "C would work this out in the array's own type; write `a[i] = a[i] ...` in full"
        case ast.Compare():
            yield from _check_identity(scope, node)
        case ast.Subscript():
            yield from _check_index(scope, node)
        case ast.Call():
            yield from _check_call(scope, node)
        case ast.For(target=target, iter=items) | ast.comprehension(target=target, iter=items):
            yield from _check_loop(scope, target, items)
        case ast.Delete(targets=targets) if not all(isinstance(target, ast.Subscript) for target in targets):
            yield node, "a variable or a field cannot be deleted in C; assign None to it"
        case ast.Constant(value=complex()):
            yield node, "a complex number is not known to be safe; move this to a plain module"


def _check_use_of_name(scope: Scope, node: ast.Name) -> Refusals:
    name = node.id
    if name in scope.variables:
        if name in SAFE_BUILTINS:
            yield node, f"`{name}` hides a built-in name; rename it"
    elif name not in scope.module.bindings and hasattr(builtins, name) and name not in SAFE_BUILTINS:
        yield node, f"the built-in `{name}` is not known to be safe; move this to a plain module"


def _check_assignment(scope: Scope, target: ast.expr, value: ast.expr) -> Refusals:
    match target:
        case ast.Subscript(value=container) if scope.type_of(container).is_array:
            return  # an array converts what it is given, in Python too
        case ast.Attribute(value=ast.Name(id="self") as owner, attr=name) if name not in fields(scope.type_of(owner)):
            yield target, f"`{name}` is not a field; annotate it in the class"
    yield from check_stored(scope, value, scope.type_of(target))


def check_stored(scope: Scope, value: ast.expr, place: Type) -> Refusals:
    """A typed variable, field, argument or result must keep a value as it is: True is not 1, nor 1 1.0."""
    if isinstance(value, ast.IfExp):
        yield from check_stored(scope, value.body, place)
        yield from check_stored(scope, value.orelse, place)
    elif isinstance(value, ast.List | ast.Tuple) and place.item:
        for item in value.elts:
            yield from check_stored(scope, item, place.item)
    elif isinstance(value, ast.ListComp) and place.item:
        yield from check_stored(scope, value.elt, place.item)
    else:
        yield from _check_conversion(value, scope.type_of(value), place)


def _check_conversion(value: ast.expr, given: Type, place: Type) -> Refusals:
    if given.item and place.item and not given.is_array:
        given, place = given.item, place.item
    if given.is_number and place.is_number and _python_name(given) != _python_name(place):
        was, becomes = _python_name(given), _python_name(place)
        yield value, f"C would turn the {was} `{ast.unparse(value)}` into {becomes}; convert it with `{becomes}(...)`"


def _python_name(number: Type) -> str:
    return {BOOL: "bool", INT: "int"}.get(number, "float")


def _check_alternatives(scope: Scope, node: ast.AST) -> Refusals:
    """An expression that gives one of several values has one type for them all."""
    match node:
        case ast.IfExp(body=one, orelse=other):
            alternatives = [one, other]
        case ast.BoolOp(values=values):
            alternatives = values
        case ast.Call(args=arguments) if scope.builtin_called(node) in ("min", "max"):
            alternatives = arguments
        case _:
            return
    kinds = {_python_name(found) for found in map(scope.type_of, alternatives) if found.is_number}
    if len(kinds) > 1:
        mixed = " or ".join(sorted(kinds))
        yield node, f"`{ast.unparse(node)}` gives {mixed}, but has one type in C; give all its parts the same type"


def _only_tested(code: ast.AST) -> set[ast.AST]:
    """The expressions of which only the truth counts."""
    tested: set[ast.AST] = set()
    for node in ast.walk(code):  # a node comes before its parts
        match node:
            case ast.If(test=test) | ast.While(test=test) | ast.Assert(test=test) | ast.IfExp(test=test):
                tested.add(test)
            case ast.UnaryOp(op=ast.Not(), operand=test) | ast.Call(func=ast.Name(id="bool"), args=[test]):
                tested.add(test)
            case ast.comprehension(ifs=tests):
                tested.update(tests)
            case ast.BoolOp(values=values) if node in tested:
                tested.update(values)
        if isinstance(node, ast.IfExp) and node in tested:
            tested.update([node.body, node.orelse])
    return tested


def _check_arithmetic(scope: Scope, left: ast.expr, op: ast.operator, right: ast.expr) -> Refusals:
    types = scope.type_of(left), scope.type_of(right)
    if not all(each.is_number for each in types):
        return
    has_float = any(each.is_float for each in types)
    if isinstance(op, ast.Pow):
        yield left, "`**` gives other types and values in C; multiply or shift, or use `math.pow`"
    if isinstance(op, ast.Div) and not has_float:
        yield left, "`/` on two ints rounds otherwise in C; write `//`, or `float(a) / b`"
    if isinstance(op, ast.FloorDiv | ast.Mod) and has_float:
        yield left, "`//` and `%` on floats round otherwise in C; use `math.floor` or `math.fmod`"
    distance = scope.value_of(right)
    if isinstance(op, ast.LShift | ast.RShift) and distance is not None and not 0 <= distance < INT_BITS - 1:
        yield left, f"a C integer cannot be shifted by {distance}; annotate the value as `Any`"


def _check_identity(scope: Scope, node: ast.Compare) -> Refusals:
    for left, op, right in zip([node.left, *node.comparators], node.ops, node.comparators, strict=False):
        if not isinstance(op, ast.Is | ast.IsNot):
            continue
        if scope.type_of(left) == OBJECT and ast.unparse(right) in ("True", "False"):
            continue
        if any(each.is_number or each.is_array for each in (scope.type_of(left), scope.type_of(right))):
            yield node, "a number or an array has no identity in C; write `==` for `is`"


def _check_index(scope: Scope, node: ast.Subscript) -> Refusals:
    container = scope.type_of(node.value)
    indexes: list[ast.expr | None] = [node.slice]
    if isinstance(node.slice, ast.Slice):
        indexes = [node.slice.lower, node.slice.upper]
        if container.is_array or container.name == "bytearray":
            yield node, "a slice of an array or a bytearray is not known to be safe; use `view` or `frozen`"
    for index in indexes:
        if index is not None and container.name != "dict" and (scope.value_of(index) or 0) < 0:
            yield node, "a negative index does not count from the end in C; write `items[len(items) - 1]`"


def _check_call(scope: Scope, call: ast.Call) -> Refusals:
    parameters = _parameters_of(scope, call)
    for argument, parameter in zip(call.args, parameters.values(), strict=False):
        yield from check_stored(scope, argument, parameter)
    for keyword in call.keywords:
        yield from check_stored(scope, keyword.value, parameters.get(keyword.arg or "", OBJECT))


def _parameters_of(scope: Scope, call: ast.Call) -> dict[str, Type]:
    """The types of what a call takes, where it is a C function, a compiled dataclass or a list's `append`."""
    function = scope.function_called(call)
    if function is not None:
        return {name: found for name, found in function.parameters.items() if name != "self"}
    definition = scope.find(call.func)
    if definition and isinstance(definition.node, ast.ClassDef) and definition.node.decorator_list:
        return fields(annotated_type(scope.module, call.func))
    if isinstance(call.func, ast.Attribute) and call.func.attr == "append":
        return {"item": scope.item_type(call.func.value)}
    return {}


def _check_loop(scope: Scope, target: ast.expr, items: ast.expr) -> Refusals:
    container = scope.type_of(items)
    if container.is_array or container.name in ("bytes", "bytearray"):
        yield items, "a loop over an array or bytes is not known to be safe; loop over `range(len(...))`"
    yield from _check_conversion(target, scope.item_type(items), scope.type_of(target))
