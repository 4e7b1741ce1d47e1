"""Derives what Cython reads from a module's own annotations, so that no type is written twice.

Classes become C structs, and functions C functions. The module must have passed `check.py`.
"""

import ast
from copy import copy, deepcopy
from textwrap import indent

from c_types import BOOL, INT, Type, annotated_type, base_of, fields, members
from casts import SEQUENCE_FUNCTIONS, Casts, with_casts
from entry_checks import (
    CHECK_FUNCTIONS,
    IS_SET_UP,
    EntryChecks,
    check_of_self,
    needs_check,
    needs_wrapper,
    set_up_methods,
    stored_name,
)
from safe_modules import is_known_to_c
from scopes import Function, Scope, function_of, is_primitive
from sources import GENERATED, Module, guard_in, is_docstring

_INDENT = "    "
_ERROR_RESULTS = {BOOL: " except -1", INT: " except? -2100000000"}
"""A function tells of an exception by a result that is rare or impossible. Cython chooses well for the other types."""

_DATACLASS_REPR = f"""
import reprlib as {GENERATED}reprlib

@{GENERATED}reprlib.recursive_repr()
def {GENERATED}repr(record):
    shown = [f"{{name}}={{getattr(record, name)!r}}" for name in record.__match_args__]
    return f"{{type(record).__qualname__}}({{', '.join(shown)}})"
"""


class Declarations:
    """A module's `pxd`, and its `source` without what that file declares."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self._primitives: list[str] = []
        self._cimports: set[str] = set()
        self._classes: list[str] = []
        self._lines: list[str] = []
        self._has_dataclass = False
        self._checks = EntryChecks(self._name_of)
        statements = [kept for node in module.tree.body for kept in self._statements(node)]
        self.source = self._source_of([*statements, *self._checks.checkers])
        self._lines[:0] = self._checks.declarations()
        externals = ['cdef extern from "primitives.h":', SEQUENCE_FUNCTIONS, CHECK_FUNCTIONS, *self._primitives]
        self.pxd = "\n".join(["cimport cython", *externals, *sorted(self._cimports), *self._classes, *self._lines, ""])

    def _source_of(self, statements: list[ast.stmt]) -> str:
        start = 0
        while start < len(statements) and _must_come_first(statements[start]):
            start += 1
        additions = "import cython" + (_DATACLASS_REPR if self._has_dataclass else "")
        first_line = "# cython: binding=True" if self._module.is_public else ""
        return "\n".join([first_line, _text_of(statements[:start]), additions, _text_of(statements[start:]), ""])

    def _statements(self, node: ast.stmt) -> list[ast.stmt]:
        """Declare what a statement of the top level defines. Returns what stands for it in the source."""
        match node:
            case ast.ImportFrom():
                python_names = [alias for alias in node.names if not self._declare_import(alias.asname or alias.name)]
                return [ast.ImportFrom(node.module, python_names, node.level)] if python_names else []
            case ast.ClassDef():
                return [self._class(node)]
            case ast.FunctionDef():
                function = function_of(self._module, node)
                wrapper = self._checks.wrapper_of(function) if needs_wrapper(function) else []
                return [self._function(node), *wrapper]
            case ast.Expr() if guard_in(node):
                return [self._guard_imports()]
            case ast.Assign() | ast.AnnAssign() | ast.Expr():
                node = deepcopy(node)
                Casts(Scope(self._module), self._name_of).generic_visit(node)
        return [node]

    def _guard_imports(self) -> ast.stmt:
        """Import what the checks of `self` call. It is defined beside `guard_methods`."""
        found = self._module.find("guard_methods")
        assert found is not None
        names = [ast.alias(name, GENERATED + name) for name in ("check_class", "wrong_self")]
        return ast.ImportFrom(found.module.name, names, 0)

    def _declare_import(self, name: str) -> bool:
        """Import a name in C, if it is a compiled class, a C function or a primitive. Returns whether it is."""
        found = self._module.find(name)
        if found is None or not isinstance(found.node, ast.ClassDef | ast.FunctionDef):
            return False
        if not is_known_to_c(self._module, name):
            return False
        if is_primitive(found) and isinstance(found.node, ast.FunctionDef):
            self._primitives.append(_INDENT + self._signature(function_of(found.module, found.node)))
        else:
            self._cimports.add(f"from {found.module.name} cimport {name}")
        return True

    def _name_of(self, c_type: Type) -> str:
        """A type's name here. A class that the module does not import itself gets a name that cannot clash."""
        if c_type.module is None or annotated_type(self._module, ast.Name(c_type.name)).module is c_type.module:
            return c_type.name
        alias = f"{GENERATED}{c_type.module.name.replace('.', '_')}_{c_type.name}"
        self._cimports.add(f"from {c_type.module.name} cimport {c_type.name} as {alias}")
        return alias

    def _class(self, node: ast.ClassDef) -> ast.ClassDef:
        owner = Type(node.name, module=self._module)
        head = f"cdef class {node.name}({self._name_of(base_of(owner))})" if node.bases else f"cdef class {node.name}"
        self._classes.append(head)
        self._lines += [f"{head}:", f"{_INDENT}cdef bint {IS_SET_UP}(self) noexcept"]
        body = set_up_methods(owner)
        for statement in node.body:
            match statement:
                case ast.AnnAssign(target=ast.Name(id=name), annotation=annotation):
                    body += self._field(name, annotated_type(self._module, annotation))
                case ast.Assign(value=slots) if "__weakref__" in ast.unparse(slots):
                    self._lines.append(f"{_INDENT}cdef object __weakref__")
                case ast.FunctionDef():
                    body.append(self._function(statement))
        if node.decorator_list:
            self._has_dataclass = True
            body += _dataclass_members(owner, self._checks)
        rewritten = copy(node)
        rewritten.body = [*self._class_docstring(node, owner), *body] or [ast.Pass()]
        rewritten.decorator_list = _class_decorators(owner)
        return rewritten

    def _field(self, name: str, c_type: Type) -> list[ast.stmt]:
        """Declare a field. Returns its property, if it needs one."""
        can_be_set = not self._module.has_kernels  # kernels trust the sizes in their fields
        declaration = f"{self._name_of(c_type)} {stored_name(name, c_type)}"
        if needs_check(c_type):
            self._lines.append(f"{_INDENT}cdef {declaration}")
            return self._checks.property_of(name, c_type, can_be_set)
        self._lines.append(f"{_INDENT}cdef {'public' if can_be_set else 'readonly'} {declaration}")
        return []

    def _class_docstring(self, node: ast.ClassDef, owner: Type) -> list[ast.stmt]:
        """That of a public class starts with its signature, which is where `inspect` looks for it."""
        text = ast.get_docstring(node, clean=False)
        initializer = members(owner).get("__init__")
        if self._module.is_public and initializer and isinstance(initializer.node, ast.FunctionDef):
            text = f"{node.name}({_bare_parameters(initializer.node)})\n--\n\n{text or ''}"
        return [] if text is None else [ast.Expr(ast.Constant(text))]

    def _function(self, node: ast.FunctionDef) -> ast.FunctionDef:
        function = function_of(self._module, node).with_variables()
        rewritten = copy(node)
        rewritten.body = with_casts(function, self._name_of)
        start = 1 if is_docstring(rewritten.body[0]) else 0
        is_guarded = function.owner is not None and function.owner.name in self._module.guarded_classes
        rewritten.body[start:start] = check_of_self(function) if is_guarded else self._checks.at_start_of(function)
        if self._module.has_kernels and function.is_c_function and node.name.startswith("_"):
            rewritten.decorator_list = [ast.parse("cython.boundscheck(False)", mode="eval").body]
        if self._module.is_inline:  # its body stands in the `.pxd`, so that each module that imports it gets a copy
            self._lines += [f"cdef inline {self._signature(function)}:", indent(_text_of(rewritten.body), _INDENT)]
        elif function.is_c_function:
            margin = _INDENT if function.owner else ""
            keyword = "cpdef" if function.owner and not node.name.startswith("_") else "cdef"
            self._lines.append(f"{margin}{keyword} {self._signature(function)}")
        return rewritten

    def _signature(self, function: Function) -> str:
        parameters = ", ".join(f"{self._name_of(c_type)} {name}" for name, c_type in function.parameters.items())
        if function.gives_only_status:
            return f"int {function.node.name}({parameters}) except -1"
        on_error = _ERROR_RESULTS.get(function.result, "")
        return f"{self._name_of(function.result)} {function.node.name}({parameters}){on_error}"


def _text_of(statements: list[ast.stmt]) -> str:
    return ast.unparse(ast.fix_missing_locations(ast.Module(statements, [])))


def _must_come_first(statement: ast.stmt) -> bool:
    return is_docstring(statement) or (isinstance(statement, ast.ImportFrom) and statement.module == "__future__")


def _bare_parameters(method: ast.FunctionDef) -> str:
    """A method's parameters, without `self` and without annotations."""
    parameters = deepcopy(method.args)
    del parameters.args[0]
    for node in ast.walk(parameters):
        if isinstance(node, ast.arg):
            node.annotation = None
    return ast.unparse(parameters)


def _class_decorators(owner: Type) -> list[ast.expr]:
    decorators = []
    if "__getitem__" in members(owner):  # so that `match` takes it for a sequence
        decorators.append("cython.collection_type('sequence')")
    for member in members(owner).values():
        if isinstance(member.node, ast.AnnAssign):
            field = annotated_type(member.module, member.node.annotation)
            if (field.name, field.module) == (owner.name, owner.module):  # a long chain is freed without recursion
                decorators.append("cython.trashcan(True)")
                break
    if decorators:
        decorators.append("cython.cclass")
    return [ast.parse(decorator, mode="eval").body for decorator in decorators]


def _dataclass_members(owner: Type, checks: EntryChecks) -> list[ast.stmt]:
    """What `@dataclass(slots=True, eq=False)` would write."""
    names = []
    parameters = ["self"]
    for name, member in members(owner).items():
        if not isinstance(member.node, ast.AnnAssign):
            continue
        names.append(name)
        default = member.node.value
        if default is None:
            parameters.append(name)
        else:
            number = member.module.value_of(default)
            parameters.append(f"{name}={ast.unparse(default) if number is None else repr(number)}")
    steps = [ast.unparse(check) for check in checks.of_variables(fields(owner))]
    steps += [f"self.{stored_name(name, c_type)} = {name}" for name, c_type in fields(owner).items()]
    lines = [
        f"__match_args__ = {tuple(names)}",
        f"def __init__({', '.join(parameters)}): {'; '.join(steps) or 'pass'}",
    ]
    if "__repr__" not in members(owner):
        lines.append(f"def __repr__(self): return {GENERATED}repr(self)")
    return ast.parse("\n".join(lines)).body
