"""Derives Cython's declarations from a module's own annotations, so that no type is written twice.

Classes become C structs, functions C functions, `int` a 64-bit integer, and whole numbers named in capitals constants.
Beside the `.pxd` it gives a copy of the source without what that file now declares, and with casts for tuples' items.
"""

import ast
from copy import deepcopy

from casts import Casts
from sources import BOOL, INT, Locals, Module, Type, is_plain_class, members

_SPECIAL = (ast.Lambda, ast.GeneratorExp, ast.Yield, ast.YieldFrom, ast.FunctionDef)
_PRIMITIVES = """cdef extern from "primitives.h":
    void* item_at(void*, long long) except NULL
    long long number_at(void*, long long) except? -1
    long long length_of(void*) noexcept
    list roomy_list(long long)
    tuple blank_tuple(long long)
    void fill_in(object, long long, object) noexcept
    bytes spelled(bytes, long long, long long, long long, long long)
    bytes frozen(bytearray)
    int overwrite(bytearray, object) except -1
    bytes digest_of(bytes)"""


class Declarations:
    def __init__(self, home: Module) -> None:
        self.home, self.directives = home, home.text.partition("\n")[0]
        self.head: dict[str, None] = {_PRIMITIVES: None}
        self.body: list[str] = []
        kept = [each for node in ast.parse(home.text).body for each in self._statement(node)]
        docstring = kept.pop(0)
        self.source = f"{self.directives}\n{ast.unparse(ast.Module([docstring], []))}\nimport cython\n"
        self.source += ast.unparse(ast.fix_missing_locations(ast.Module(kept, []))) + "\n"

    def _statement(self, node: ast.stmt) -> list[ast.stmt]:
        """Declare what a statement of the module defines. Returns what is left of it."""
        if isinstance(node, ast.ImportFrom):
            node.names = [alias for alias in node.names if not self._declares_import(alias)]
            return [node] if node.names else []
        if isinstance(node, ast.ClassDef) and is_plain_class(self.home, node):
            self._class(node)
        elif isinstance(node, ast.FunctionDef):
            self._function(node, None)
        elif isinstance(node, ast.Assign) and (name := ast.unparse(node.targets[0]))[0] == "_":
            return [] if self._declares_constant(name) else [node]
        return [node]

    def _declares_constant(self, name: str) -> bool:
        if (value := self.home.constant(name)) is not None:
            self.head[f"cdef enum:\n    {name} = {value}"] = None
        return value is not None

    def _declares_import(self, alias: ast.alias) -> bool:
        name = alias.asname or alias.name
        home, found = self.home.names.get(name, (self.home, None))
        is_function = isinstance(found, ast.FunctionDef) and home.is_compiled and _is_plain_function(found)
        if is_function or self.home.type_of(ast.Name(name)).home:
            self._cimport(home, ast.unparse(alias))
            return True
        return f" {name}(" in _PRIMITIVES or self._declares_constant(name)

    def _cimport(self, home: Module, name: str) -> None:
        if home.extension != self.home.extension:
            self.head[f"from {home.extension} cimport {name}"] = None

    def _name(self, found: Type) -> str:
        if found.home:
            self._cimport(found.home, found.name)
        return found.name

    def _class(self, node: ast.ClassDef) -> None:
        owner, bases = Type(node.name, home=self.home), [self._name(self.home.type_of(base)) for base in node.bases]
        self.body.append(f"cdef class {node.name}{f'({bases[0]})' if bases else ''}:")
        start, kept, marks = len(self.body), [], ["cython.cclass"]
        for part in node.body:
            if isinstance(part, ast.AnnAssign):
                found = self.home.type_of(part.annotation)
                self.body.append(f"    cdef public {self._name(found)} {part.target.id}")
                if found.name == node.name:  # a long chain of these must be freed without recursion
                    marks.insert(0, "cython.trashcan(True)")
            elif isinstance(part, ast.Assign) and ast.unparse(part.targets[0]) == "__slots__":
                self.body += ["    cdef object __weakref__"] * ("__weakref__" in ast.unparse(part.value))
            else:
                kept.append(part)
        for part in kept:
            if isinstance(part, ast.FunctionDef):
                self._function(part, owner)
        if "binding=True" in self.directives and "__init__" in members(owner):  # so that `inspect` finds a signature
            kept[
                0
            ].value.value = f"{node.name}({_signature(members(owner)['__init__'][1])})\n--\n\n{kept[0].value.value}"
        if "__getitem__" in members(owner):
            marks.insert(0, "cython.collection_type('sequence')")
        node.body = [*kept, *(_initializer(owner) if node.decorator_list else ())] or [ast.Pass()]
        node.decorator_list = [ast.parse(mark, mode="eval").body for mark in marks] if marks[1:] else []
        self.body += ["    pass"] * (len(self.body) == start)

    def _function(self, node: ast.FunctionDef, owner: Type | None) -> None:
        if not _is_plain_function(node) or (owner and "binding=True" in self.directives):
            return  # the methods of a public class check their own arguments
        given = {argument.arg: self.home.type_of(argument.annotation) for argument in node.args.args}
        given |= {"self": owner} if owner else {}
        result = self.home.type_of(node.returns)
        returns, failure = self._name(result), {BOOL: " except -1", INT: " except? -2100000000"}.get(result, "")
        if ast.unparse(node.returns) == "None":  # an error code is cheaper to test, but Python may override a method
            returns, failure = ("void", "") if owner else ("int", " except -1")
        casts = Casts(Locals(self.home, node, given), node, self._name, returns_code=returns == "int")
        indent, keyword = "    " * bool(owner), "cdef" if node.name[0] == "_" else "cpdef"
        if variables := [f"{name}={kind}" for name, kind in casts.variables.items() if name not in given]:
            self.body.append(f"{indent}@cython.locals({', '.join(variables)})")
        arguments = ", ".join(name if name == "self" else f"{self._name(kind)} {name}" for name, kind in given.items())
        self.body.append(f"{indent}{keyword} {returns} {node.name}({arguments}){failure}")


def header_of(parts: list[Declarations]) -> str:
    """The `.pxd` of an extension that is made of some modules."""
    head, body = {line: None for part in parts for line in part.head}, [line for part in parts for line in part.body]
    classes = [line.removesuffix(":") for line in body if line.startswith("cdef class")]
    return "\n".join(["cimport cython", *head, *classes, *body, ""])


def _is_plain_function(node: ast.FunctionDef) -> bool:
    """Whether a function can become a C function. Others are compiled too, but called and typed as in Python."""
    arguments = node.args
    has_options = arguments.defaults or arguments.kwonlyargs or arguments.vararg or arguments.kwarg
    has_closure = any(isinstance(part, _SPECIAL) for statement in node.body for part in ast.walk(statement))
    return not (has_options or has_closure or node.decorator_list or node.name.startswith("__"))


def _signature(method: ast.FunctionDef) -> str:
    arguments = deepcopy(method.args)
    del arguments.args[0]
    for argument in [*arguments.args, *arguments.kwonlyargs]:
        argument.annotation = None
    return ast.unparse(arguments)


def _initializer(owner: Type) -> list[ast.stmt]:
    """What `@dataclass` would write."""
    fields = {name: field.value for name, (_, field) in members(owner).items() if isinstance(field, ast.AnnAssign)}
    arguments = ", ".join(f"{name}={ast.unparse(default)}" if default else name for name, default in fields.items())
    return ast.parse(f"def __init__(self, {arguments}): {'; '.join(f'self.{name} = {name}' for name in fields)}").body
