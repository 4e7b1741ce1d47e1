"""Rewrites code so that Cython sees the types that `scopes.py` has worked out.

Constants become literals, integer arithmetic gets 64 bits, and the items of tuples and lists are cast to their type.
Items of a tuple are borrowed: they are read in place, without a reference count, while something else holds the tuple.
"""

import ast
from collections.abc import Callable
from copy import deepcopy

from c_types import INT, OBJECT, Type, fields
from entry_checks import stored_name
from scopes import Function, Scope
from sources import GENERATED, is_docstring

SEQUENCE_FUNCTIONS = f"""\
    void* {GENERATED}item_at "item_at"(void*, long long) except NULL
    long long {GENERATED}number_at "number_at"(void*, long long) except? -1
    long long {GENERATED}length_of "length_of"(void*) noexcept
    tuple {GENERATED}blank_tuple "blank_tuple"(long long)
    void {GENERATED}fill_in "fill_in"(object, long long, object) noexcept
    int {GENERATED}append_to "append_to"(object, object) except -1"""
"""The declarations of what the rewritten code calls in `primitives.h`."""

_LITERAL_BITS = 31  # Cython takes a longer literal for a Python object


def with_casts(function: Function, name_of: Callable[[Type], str]) -> list[ast.stmt]:
    """A function's new body, which starts by declaring its variables. `name_of` gives a type's name in the module."""
    casts = _FunctionCasts(function, name_of)
    body = casts.rewrite(deepcopy(function.node.body))
    declarations = [_statement(f"cython.declare({name}={c_type})") for name, c_type in casts.declared.items()]
    start = 1 if is_docstring(body[0]) else 0
    return [*body[:start], *declarations, *body[start:]]


def _expression(code: str) -> ast.expr:
    return ast.parse(code, mode="eval").body


def _statement(code: str) -> ast.stmt:
    return ast.parse(code).body[0]


def _call(function: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(_expression(function), list(arguments), [])


def _address(node: ast.expr) -> ast.expr:
    return _call("cython.cast", _expression("cython.p_void"), node)


def _by_power_of_two(node: ast.BinOp, power: int) -> ast.expr:
    """A shift and a mask round as Python does, without the tests of signs that Cython adds to a division."""
    if isinstance(node.op, ast.FloorDiv):
        return ast.BinOp(node.left, ast.RShift(), ast.Constant(power.bit_length() - 1))
    if isinstance(node.op, ast.Mod):
        return ast.BinOp(node.left, ast.BitAnd(), ast.Constant(power - 1))
    return node


class Casts(ast.NodeTransformer):
    """Rewrites expressions. A node's type is asked for before its parts are rewritten."""

    def __init__(self, scope: Scope, name_of: Callable[[Type], str]) -> None:
        self.scope = scope
        self.name_of = name_of

    def visit(self, node: ast.AST) -> ast.AST:
        value = self.scope.value_of(node) if isinstance(node, ast.expr) else None
        if value is None or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)):
            visited: ast.AST = super().visit(node)
            return visited
        literal = _expression(repr(value))
        if self.scope.type_of(literal) == INT and int(value).bit_length() > _LITERAL_BITS:
            return self.cast(literal, INT)
        return literal

    def spelling(self, c_type: Type) -> str:
        """A type as it is written in Python code."""
        if c_type.is_number or c_type.is_array:
            return "cython." + c_type.name.replace("signed char", "schar").replace(" ", "")
        return self.name_of(c_type)

    def cast(self, node: ast.expr, c_type: Type) -> ast.expr:
        return _call("cython.cast", _expression(self.spelling(c_type)), node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        name = stored_name(node.attr, self.scope.type_of(node))
        self.generic_visit(node)
        node.attr = name
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        """C works out `1 << n`, and arithmetic on truths and literals, in 32 bits."""
        is_wide = isinstance(node.left, ast.Name | ast.Attribute | ast.BinOp) and self.scope.value_of(node.left) is None
        is_of_ints = self.scope.type_of(node) == INT
        is_narrow = is_of_ints and not (is_wide and self.scope.type_of(node.left) == INT)
        constant = self.scope.value_of(node.right)
        self.generic_visit(node)
        if is_narrow:
            node.left = self.cast(node.left, INT)
        if is_of_ints and isinstance(constant, int) and 1 < constant < 1 << _LITERAL_BITS and constant.bit_count() == 1:
            return _by_power_of_two(node, constant)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        item = self.scope.type_of(node)
        can_borrow = self._is_held_tuple(node.value)
        is_item = isinstance(node.ctx, ast.Load) and not isinstance(node.slice, ast.Slice)
        is_in_array = self.scope.type_of(node.value).is_array and self.scope.type_of(node.slice) == INT
        self.generic_visit(node)
        if is_in_array and not self.scope.module.has_kernels:  # unsigned, one comparison checks both of its bounds
            node.slice = _call("cython.cast", _expression("cython.size_t"), node.slice)
        if not is_item or item == OBJECT or item.is_array:
            return node
        if not can_borrow or (item.is_number and item != INT):
            return self.cast(node, item)
        if item == INT:
            return _call(f"{GENERATED}number_at", _address(node.value), node.slice)
        return self.cast(_call(f"{GENERATED}item_at", _address(node.value), node.slice), item)

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        """A call whose result is dropped."""
        match node.value:
            case ast.Call(ast.Attribute(ast.Name() as items, "append"), [ast.expr() as item], []):
                found = self.scope.type_of(items)
                if found.name == "list" and not found.is_optional and not isinstance(item, ast.Starred):
                    node.value = ast.Call(_expression(f"{GENERATED}append_to"), [items, item], [])
            case ast.Call() as call if self._gives_only_status(call):
                self.generic_visit(call)
                return node
        self.generic_visit(node)
        return node

    def _gives_only_status(self, call: ast.Call) -> bool:
        function = self.scope.function_called(call)
        return function is not None and function.gives_only_status

    def visit_Call(self, node: ast.Call) -> ast.expr:
        if self._gives_only_status(node):  # its result is used, and has to be None
            self.generic_visit(node)
            return ast.IfExp(node, ast.Constant(None), ast.Constant(None))
        builtin = self.scope.builtin_called(node)
        result = self.scope.type_of(node)
        has_one_argument = len(node.args) == 1 and not node.keywords
        is_of_number = has_one_argument and self.scope.type_of(node.args[0]).is_number
        makes_instance = result.is_class and self.scope.function_called(node) is None
        is_of_tuple = has_one_argument and self._is_held_tuple(node.args[0])
        self.generic_visit(node)
        if builtin == "len" and is_of_tuple:
            return _call(f"{GENERATED}length_of", _address(node.args[0]))
        if builtin in ("int", "float") and is_of_number and result.is_number:
            return self.cast(node.args[0], result)
        if makes_instance:  # Cython finds out its class too late for `for item in Class().field`
            return self.cast(node, result)
        return node

    def _is_held_tuple(self, node: ast.expr) -> bool:
        found = self.scope.type_of(node)
        return found.name == "tuple" and not found.is_optional and self._is_held(node)

    def _is_held(self, node: ast.expr) -> bool:
        """Whether a variable keeps a value alive: it is the variable's own, or a field or a tuple's item in that."""
        match node:
            case ast.Attribute(value=owner):
                return self.scope.type_of(owner).is_class and self._is_held(owner)
            case ast.Subscript(value=container, slice=index):
                return not isinstance(index, ast.Slice) and self._is_held_tuple(container)
        return isinstance(node, ast.Name)


class _FunctionCasts(Casts):
    """Also rewrites statements, and collects the variables to be `declared`.

    A loop would test the class of each item that it assigns to a typed variable. So such `loop_items` stay untyped,
    and are cast where they are read. Those that only ever hold an item of a tuple are `borrowed`.
    """

    def __init__(self, function: Function, name_of: Callable[[Type], str]) -> None:
        super().__init__(function, name_of)
        self.gives_only_status = function.gives_only_status
        self.loop_items = _loop_items(function)
        self.borrowed = self.loop_items - _assigned_otherwise(function)
        self.declared: dict[str, str] = {}
        for name, c_type in function.variables.items():
            if name in self.borrowed:
                self.declared[name] = "cython.p_void"
            elif c_type != OBJECT and name not in self.loop_items and name not in function.parameters:
                self.declared[name] = self.spelling(c_type)

    def rewrite(self, body: list[ast.stmt]) -> list[ast.stmt]:
        block = ast.Module(body, [])
        self.generic_visit(block)
        return block.body

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id in self.loop_items and isinstance(node.ctx, ast.Load):
            return self.cast(node, self.scope.type_of(node))
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        if node.value is None:
            return ast.Pass()
        return self.generic_visit(ast.Assign([node.target], node.value, lineno=node.lineno))

    def visit_For(self, node: ast.For) -> ast.stmt | list[ast.stmt]:
        """A loop over a tuple holds the tuple in a variable of its own, and reads the items in place."""
        name = ast.unparse(node.target)
        takes_numbers = self.scope.type_of(node.target) == self.scope.item_type(node.iter) == INT
        is_in_place = _is_over_tuple(self.scope, node) and (takes_numbers or name in self.borrowed)
        self.generic_visit(node)
        if not is_in_place:
            return node
        held = self._new_variable(f"items{node.lineno}", "tuple")
        index = self._new_variable(f"index{node.lineno}", "cython.longlong")
        address = f"cython.cast(cython.p_void, {held})"
        reader = "number_at" if takes_numbers else "item_at"
        hold = ast.Assign([ast.Name(held)], node.iter, lineno=node.lineno)
        node.target = ast.Name(index)
        node.iter = _expression(f"range({GENERATED}length_of({address}))")
        node.body.insert(0, _statement(f"{name} = {GENERATED}{reader}({address}, {index})"))
        return [hold, node]

    def visit_Return(self, node: ast.Return) -> ast.AST | list[ast.stmt]:
        """`return tuple([item.field for item in items])` fills its tuple directly, with no list in between."""
        if self.gives_only_status:
            effects = [self.visit_Expr(ast.Expr(node.value))] if node.value else []
            return [*effects, _statement("return 0")]
        match node.value:
            case ast.Call(ast.Name("tuple"), [ast.ListComp(ast.Attribute(ast.Name(item), field), [loop])]):
                is_plain = isinstance(loop.iter, ast.Name) and ast.unparse(loop.target) == item and not loop.ifs
                if is_plain and field in fields(self.scope.item_type(loop.iter)):
                    return self._return_fields(loop.iter, field)
        return self.generic_visit(node)

    def _return_fields(self, items: ast.expr, field: str) -> list[ast.stmt]:
        owner = self.spelling(self.scope.item_type(items))
        stored = stored_name(field, fields(self.scope.item_type(items))[field])
        source = ast.unparse(self.visit(items))
        result = self._new_variable("fields", "tuple")
        index = self._new_variable("index", "cython.longlong")
        fill = f"{GENERATED}fill_in({result}, {index}, cython.cast({owner}, {source}[{index}]).{stored})"
        return [
            _statement(f"{result} = {GENERATED}blank_tuple(len({source}))"),
            _statement(f"for {index} in range(len({source})): {fill}"),
            ast.Return(ast.Name(result)),
        ]

    def _new_variable(self, name: str, c_type: str) -> str:
        self.declared[GENERATED + name] = c_type
        return GENERATED + name


def _is_over_tuple(scope: Scope, loop: ast.For) -> bool:
    items = scope.type_of(loop.iter)
    return items.name == "tuple" and not items.is_optional


def _loop_items(function: Function) -> set[str]:
    """The variables of loops and comprehensions that hold a tuple or an instance of a compiled class."""
    names = set()
    for node in function.walk():
        if isinstance(node, ast.For | ast.comprehension) and isinstance(node.target, ast.Name):
            found = function.type_of(node.target)
            if found.is_class or found.name == "tuple":
                names.add(node.target.id)
    return names - set(function.parameters)


def _assigned_otherwise(function: Function) -> set[str]:
    """The variables that get a value other than from a loop over a tuple."""
    loops = [node for node in function.walk() if isinstance(node, ast.For)]
    targets = {loop.target for loop in loops if _is_over_tuple(function, loop)}
    stores = [node for node in function.walk() if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
    return {node.id for node in stores if node not in targets}
