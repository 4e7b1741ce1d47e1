"""Tells Cython what the items of a function's tuples and lists are, which it cannot read from annotations."""

import ast
from collections.abc import Callable

from sources import INT, NUMBERS, OBJECT, Locals, Type


def _parsed(template: str, *parts: ast.expr) -> ast.expr:
    return ast.parse(template.format(*(f"({ast.unparse(part)})" for part in parts)), mode="eval").body


def _is_held(node: ast.expr) -> bool:
    """Whether something else keeps an expression's value alive, so that it can be borrowed."""
    return isinstance(node, ast.Name) or (isinstance(node, ast.Attribute | ast.Subscript) and _is_held(node.value))


def _assigned(known: Locals, function: ast.FunctionDef) -> set[str]:
    """The variables that get a value other than as an item of a loop over a tuple."""
    loops = [part for part in ast.walk(function) if isinstance(part, ast.For) and not part.orelse]
    items = {part.target for part in loops if known.of(part.iter)[::3] == ("tuple", False)}
    names = [part for part in ast.walk(function) if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)]
    return {part.id for part in names if part not in items}


class Casts(ast.NodeTransformer):
    """Rewrites a function in place. `variables` are its typed locals.

    A loop would test the type of each item. So its variable stays untyped, and is cast where it is used.
    """

    def __init__(
        self, known: Locals, function: ast.FunctionDef, name: Callable[[Type], str], returns_code: bool
    ) -> None:
        self.known, self.name, self.returns_code = known, name, returns_code
        loops = {ast.unparse(part.target) for part in ast.walk(function) if isinstance(part, ast.For)}
        loops -= {argument.arg for argument in function.args.args}
        self.items = {
            name for name, kind in known.types.items() if name in loops and (kind.home or kind.name == "tuple")
        }
        typed = {
            name: kind for name, kind in known.types.items() if kind.name != OBJECT.name and name not in self.items
        }
        self.variables = {name: self._spelled(kind) for name, kind in typed.items()}
        self.borrowed = self.items - _assigned(known, function)
        self.variables |= dict.fromkeys(sorted(self.borrowed), "cython.p_void")
        function.body = self.generic_visit(ast.Module(function.body, [])).body

    def _spelled(self, kind: Type) -> str:
        if kind in NUMBERS or "[" in kind.name:
            return "cython." + kind.name.replace("signed char", "schar").replace(" ", "")
        return self.name(kind)

    def _is_tuple(self, node: ast.expr) -> bool:
        """Whether it is a tuple that can be read in place: a variable, or a field or an item of one."""
        kind, inner = self.known.of(node), node
        while isinstance(inner, ast.Attribute | ast.Subscript):
            inner = inner.value
            if not (self.known.of(inner).home or self.known.of(inner).name == "tuple"):
                return False
        is_sliced = any(isinstance(part, ast.Slice) for part in ast.walk(node))
        return kind.name == "tuple" and not kind.is_optional and _is_held(node) and not is_sliced

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id in self.items and isinstance(node.ctx, ast.Load):
            return _parsed(f"cython.cast({self._spelled(self.known.types[node.id])}, {{}})", node)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        kind, whole, is_tuple = self.known.of(node), self.known.of(node.value).name, self._is_tuple(node.value)
        is_item = (
            isinstance(node.ctx, ast.Load) and not isinstance(node.slice, ast.Slice) and whole in ("tuple", "list")
        )
        self.generic_visit(node)
        if not is_item or kind.name == OBJECT.name or kind.is_optional or "[" in kind.name:
            return node
        if is_tuple and kind == INT:
            return _parsed("number_at(cython.cast(cython.p_void, {}), {})", node.value, node.slice)
        if is_tuple and kind not in NUMBERS:
            node = _parsed("item_at(cython.cast(cython.p_void, {}), {})", node.value, node.slice)
        return _parsed(f"cython.cast({self._spelled(kind)}, {{}})", node)

    def visit_For(self, node: ast.For) -> ast.stmt | list[ast.stmt]:
        """A loop over a tuple holds the tuple, and borrows its items."""
        whole, name = self.known.of(node.iter), ast.unparse(node.target)
        self.generic_visit(node)
        is_number = self.known.types.get(name) == INT
        if whole.name != "tuple" or whole.is_optional or node.orelse or not (is_number or name in self.borrowed):
            return node
        held, index = f"_items{node.lineno}", f"_index{node.lineno}"
        self.variables |= {held: "tuple", index: "cython.longlong"}
        items = f"cython.cast(cython.p_void, {held})"
        head = f"{held} = {ast.unparse(node.iter)}\nfor {index} in range(length_of({items})):\n"
        hold, loop = ast.parse(f"{head} {name} = {'number_at' if is_number else 'item_at'}({items}, {index})").body
        loop.body += node.body
        return [hold, loop]

    def visit_Call(self, node: ast.Call) -> ast.expr:
        is_length = ast.unparse(node.func) == "len" and self._is_tuple(node.args[0])
        self.generic_visit(node)
        return _parsed("length_of(cython.cast(cython.p_void, {}))", node.args[0]) if is_length else node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.stmt:
        return ast.Assign([node.target], self.visit(node.value), lineno=node.lineno) if node.value else ast.Pass()

    def visit_Return(self, node: ast.Return) -> ast.stmt | list[ast.stmt]:
        match node.value:  # `tuple([item.field for item in items])` fills its tuple with no list between
            case ast.Call(ast.Name("tuple"), [ast.ListComp(ast.Attribute(ast.Name(), field), [loop])]) if not loop.ifs:
                if (item := self.known.of(loop.iter).item) and item.home and isinstance(loop.iter, ast.Name):
                    self.variables["_at"], items = "cython.longlong", loop.iter.id
                    fill = f"fill_in(_fields, _at, cython.cast({self.name(item)}, {items}[_at]).{field})"
                    lines = f"_fields = blank_tuple(len({items}))\nfor _at in range(len({items})): {fill}\n"
                    return [*ast.parse(lines).body, ast.Return(ast.Name("_fields"))]
        return ast.Return(ast.Constant(0)) if self.returns_code else self.generic_visit(node)
