"""Reads the package's modules as syntax trees, and finds out what a name in them stands for."""

import ast
import math
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = "clever_rules"

MARK = "# cython:"
"""A module is compiled if its first line starts with this. The rest of the line holds its directives."""

GENERATED = "_c_"
"""The prefix of every name that the build adds to a module."""

_OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
    ast.BitOr: operator.or_,
    ast.USub: operator.neg,
    ast.Invert: operator.invert,
}


@dataclass(frozen=True)
class Definition:
    """The statement that defines a name, and its module.

    `route` holds the modules that hand the name on, and `is_rebound` tells whether any of them all binds it again.
    """

    module: "Module"
    node: ast.stmt
    route: tuple["Module", ...] = ()
    is_rebound: bool = False


class Module:
    """One source file. Get it from `read_module`, so that each is read once."""

    def __init__(self, root: Path, name: str) -> None:
        self.root = root
        self.name = name
        path = root.joinpath(*name.split("."))
        self.is_package = (path / "__init__.py").is_file()
        self.path = path / "__init__.py" if self.is_package else path.with_suffix(".py")
        self.text = self.path.read_text(encoding="utf-8")
        self.tree = ast.parse(self.text, self.path)
        self.is_compiled = self.text.startswith(MARK)
        self.directives: list[str] = []
        if self.is_compiled:
            first_line = self.text.partition("\n")[0]
            self.directives = [part.strip() for part in first_line.removeprefix(MARK).split(",")]

    @property
    def is_inline(self) -> bool:
        """Whether its functions are copied into the compiled modules that import them. It gets no extension."""
        return "inline" in self.directives

    @property
    def is_public(self) -> bool:
        """Whether users call its classes, whose methods then take any value and keep their Python signatures."""
        return "binding=True" in self.directives

    @property
    def has_kernels(self) -> bool:
        """Whether its private functions run unchecked. Its other functions have to see that their indexes are right."""
        return "kernels" in self.directives

    @cached_property
    def guarded_classes(self) -> dict[str, str]:
        """The classes that it passes to `guard_methods`, each with the field that tells whether it was set up."""
        return dict(guard for statement in self.tree.body if (guard := guard_in(statement)))

    @cached_property
    def bindings(self) -> dict[str, list[ast.stmt]]:
        """For each name at the top level, all statements that bind it, and any that declare it `global`."""
        found: dict[str, list[ast.stmt]] = {}
        for statement in self.tree.body:
            for name in bound_names(statement):
                found.setdefault(name, []).append(statement)
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Global):
                for name in node.names:
                    found.setdefault(name, []).append(node)
        return found

    def find(self, name: str) -> Definition | None:
        """Where a name is defined, following relative imports. None for a name from outside the package."""
        if name not in self.bindings:
            return None
        statement = self.bindings[name][0]
        is_rebound = len(self.bindings[name]) > 1
        if not isinstance(statement, ast.ImportFrom):
            return Definition(self, statement, (), is_rebound)
        other = self._imported_by(statement)
        if other is None or other is self:
            return None
        original_name = next(alias.name for alias in statement.names if (alias.asname or alias.name) == name)
        found = other.find(original_name)
        if found is None:
            return None
        return Definition(found.module, found.node, (self, *found.route), is_rebound or found.is_rebound)

    def _imported_by(self, statement: ast.ImportFrom) -> "Module | None":
        if statement.level == 0:
            return None
        folders = self.name.split(".") if self.is_package else self.name.split(".")[:-1]
        parts = folders[: len(folders) - statement.level + 1]
        if statement.module:
            parts.append(statement.module)
        return read_module(self.root, ".".join(parts))

    def constant(self, name: str) -> int | float | None:
        """The value of a name in capitals, if it is a number that the build writes in wherever the name stands."""
        found = self.find(name) if name.isupper() else None
        if found is None or found.is_rebound:
            return None
        match found.node:
            case ast.Assign(targets=[ast.Name()], value=value) | ast.AnnAssign(value=ast.expr() as value):
                return found.module.value_of(value)
        return None

    def value_of(self, node: ast.expr) -> int | float | None:
        """The value of an expression that is made of numbers and constants alone."""
        match node:
            case ast.Constant(value=int(value) | float(value)) if not isinstance(value, bool):
                return value if isinstance(value, int) or math.isfinite(value) else None
            case ast.Name(id=name):
                return self.constant(name)
            case ast.UnaryOp(op=op, operand=operand):
                operands = [self.value_of(operand)]
            case ast.BinOp(left=left, op=op, right=right):
                operands = [self.value_of(left), self.value_of(right)]
            case _:
                return None
        if None in operands or type(op) not in _OPERATORS:
            return None
        try:
            return self.value_of(ast.Constant(_OPERATORS[type(op)](*operands)))
        except (ArithmeticError, TypeError, ValueError):
            return None


@cache
def read_module(root: Path, name: str) -> Module:
    return Module(root, name)


def compiled_modules(root: Path, package: str) -> list[Module]:
    """The modules of a package that bear the mark."""
    modules = []
    for path in sorted((root / package).rglob("*.py")):
        if path.read_bytes().startswith(MARK.encode()):
            modules.append(read_module(root, ".".join(path.relative_to(root).with_suffix("").parts)))
    return modules


def bound_names(node: ast.AST) -> Iterator[str]:
    """The names that a statement binds in its own scope, once for each time."""
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.Name(id=name, ctx=ast.Store() | ast.Del()):
            yield name
        case ast.alias(name=name, asname=new_name):
            yield new_name or name.partition(".")[0]
        case ast.comprehension():
            pass
        case _:
            if isinstance(node, ast.ExceptHandler) and node.name:
                yield node.name
            for child in ast.iter_child_nodes(node):
                yield from bound_names(child)


def guard_in(statement: ast.stmt) -> tuple[str, str] | None:
    """The class and the field that a statement names, if it is a call of `guard_methods`."""
    match statement:
        case ast.Expr(ast.Call(ast.Name("guard_methods"), [ast.Name(owner), ast.Constant(str(field))])):
            return owner, field
    return None


def is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
