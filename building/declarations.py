"""Derives Cython's declarations from a module's own annotations, so that no type is written twice.

Classes become C structs, functions C functions, `int` a 64-bit integer, and whole numbers named in capitals constants.
Beside the `.pxd` it gives a copy of the source without what that file now declares.
"""

import ast

from sources import BOOL, INT, OBJECT, Locals, Module, Type, is_plain_class, members

_SPECIAL = (ast.Lambda, ast.GeneratorExp, ast.Yield, ast.YieldFrom, ast.FunctionDef)


class Declarations:
    def __init__(self, home: Module) -> None:
        self.home = home
        self.is_public = "binding=True" in home.text.partition("\n")[0]  # its methods check their own arguments
        self._lines = [line.encode() for line in home.text.splitlines()]
        self._inserts: list[tuple[int, int, str]] = []
        self.head: dict[str, None] = {}
        self.body: list[str] = []
        for node in home.tree.body:
            if isinstance(node, ast.ImportFrom):
                self._import(node)
            elif isinstance(node, ast.ClassDef) and is_plain_class(home, node):
                self._class(node)
            elif isinstance(node, ast.FunctionDef):
                self._function(node, None)
            elif isinstance(node, ast.Assign) and (name := ast.unparse(node.targets[0]))[0] == "_":
                if self._declares_constant(name):
                    self._replace(node, "")
        first = next(node for node in home.tree.body if isinstance(node, ast.Import | ast.ImportFrom))
        self._inserts.append((first.lineno - 1, 0, "import cython; "))

    @property
    def source(self) -> str:
        lines = list(self._lines)
        for line, column, text in sorted(self._inserts, key=lambda insert: insert[:2])[::-1]:  # outer casts come last
            lines[line] = lines[line][:column] + text.encode() + lines[line][column:]
        return b"\n".join([*lines, b""]).decode()

    def _replace(self, node: ast.stmt | ast.expr, text: str) -> None:
        for line in range(node.lineno - 1, node.end_lineno or 0):
            self._lines[line] = b""
        self._lines[node.lineno - 1] = text.encode()

    def _declares_constant(self, name: str) -> bool:
        if (value := self.home.constant(name)) is not None:
            self.head[f"cdef enum:\n    {name} = {value}"] = None
        return value is not None

    def _name(self, found: Type) -> str:
        if found.home:
            self._cimport(found.home, found.name)
        return found.name

    def _cimport(self, home: Module, name: str) -> None:
        if home.extension != self.home.extension:
            self.head[f"from {home.extension} cimport {name}"] = None

    def _import(self, node: ast.ImportFrom) -> None:
        kept = []
        for alias in node.names:
            name = alias.asname or alias.name
            home, found = self.home.names.get(name, (self.home, None))
            is_function = isinstance(found, ast.FunctionDef) and home.is_compiled and _is_plain_function(found)
            if is_function or self.home.type_of(ast.Name(name)).home:
                self._cimport(home, ast.unparse(alias))
            elif not self._declares_constant(name):
                kept.append(alias)
        self._replace(node, ast.unparse(ast.ImportFrom(node.module, kept, node.level)) if kept else "pass")

    def _class(self, node: ast.ClassDef) -> None:
        owner, bases = Type(node.name, home=self.home), [self._name(self.home.type_of(base)) for base in node.bases]
        self.body += [f"cdef class {node.name}{f'({bases[0]})' if bases else ''}:"]
        start = len(self.body)
        fields = [part for part in node.body if isinstance(part, ast.AnnAssign)]
        for field in fields:
            self.body.append(f"    cdef public {self._name(self.home.type_of(field.annotation))} {field.target.id}")
            self._replace(field, "")
        for part in node.body:
            if isinstance(part, ast.Assign) and ast.unparse(part.targets[0]) == "__slots__":
                self.body += ["    cdef object __weakref__"] * ("__weakref__" in ast.unparse(part.value))
                self._replace(part, "")
            elif isinstance(part, ast.FunctionDef):
                self._function(part, owner)
        if "__getitem__" in members(owner):
            self._lines[node.lineno - 3 : node.lineno - 1] = [b'@cython.collection_type("sequence")', b"@cython.cclass"]
        if node.decorator_list:
            self._replace(node.decorator_list[0], "")
            self._replace(fields[0], _initializer(owner))
        self.body += ["    pass"] * (len(self.body) == start)

    def _function(self, node: ast.FunctionDef, owner: Type | None) -> None:
        if not _is_plain_function(node) or (owner and self.is_public):
            return
        given = {argument.arg: self.home.type_of(argument.annotation) for argument in node.args.args}
        given |= {"self": owner} if owner else {}
        known = Locals(self.home, node, given)
        # A loop would test the type of each item. Left untyped and cast where it is used, its variable costs nothing.
        items = {
            part.target.id for part in ast.walk(node) if isinstance(part, ast.For) and isinstance(part.target, ast.Name)
        }
        items = {name for name in items - set(given) if known.types[name].home or known.types[name].name == "tuple"}
        quoted = {id(inner) for part in ast.walk(node) if isinstance(part, ast.JoinedStr) for inner in ast.walk(part)}
        for part in [part for part in ast.walk(node) if id(part) not in quoted]:
            if isinstance(part, ast.Name) and part.id in items and isinstance(part.ctx, ast.Load):
                self._wrap(part, self._name(known.types[part.id]))
            elif isinstance(part, ast.Subscript) and isinstance(part.ctx, ast.Load):
                self._cast(part, known)
            elif isinstance(part, ast.Return) and part.value is None and not owner:
                self._inserts.append((part.lineno - 1, part.end_col_offset, " 0"))
        indent, result = "    " * bool(owner), self.home.type_of(node.returns)
        variables = [
            f"{name}={'cython.longlong' if found == INT else self._name(found)}"
            for name, found in known.types.items()
            if name not in (*given, *items) and found.name != "object"
        ]
        arguments = ", ".join(
            name if name == "self" else f"{self._name(found)} {name}" for name, found in given.items()
        )
        # In C, an error code is far cheaper to test than whether an exception is set.
        returns, failure = ("int", " except -1") if ast.unparse(node.returns) == "None" else (self._name(result), "")
        if owner and failure:  # a method may be overridden in Python, where it returns None
            returns, failure = "void", ""
        failure = {BOOL: " except -1", INT: " except? -2100000000"}.get(result, failure)
        keyword = "cdef" if node.name[0] == "_" else "cpdef"
        self.body += [
            f"{indent}@cython.locals({', '.join(variables).replace('long long[', 'cython.longlong[')})"
        ] * bool(variables)
        self.body.append(f"{indent}{keyword} {returns} {node.name}({arguments}){failure}")

    def _cast(self, node: ast.Subscript, known: Locals) -> None:
        """Tell Cython what an item of a tuple or a list is."""
        found = known.of(node)
        if known.of(node.value).name in ("tuple", "list") and not isinstance(node.slice, ast.Slice):
            if found.name != OBJECT.name and not found.is_optional and "[" not in found.name:
                name = {INT: "cython.longlong", BOOL: "cython.bint"}.get(found)
                name = name or (f"cython.{found.name}" if found.name in ("float", "double") else self._name(found))
                self._wrap(node, name)

    def _wrap(self, node: ast.expr, name: str) -> None:
        self._inserts.append((node.lineno - 1, node.col_offset, f"cython.cast({name}, "))
        self._inserts.append((node.end_lineno - 1, node.end_col_offset, ")"))


def header_of(parts: list[Declarations]) -> str:
    """The `.pxd` of an extension that is made of some modules."""
    head, body = {line: None for part in parts for line in part.head}, [line for part in parts for line in part.body]
    classes = [line.removesuffix(":") for line in body if line.startswith("cdef class")]
    return "\n".join(["cimport cython", *head, *classes, *body, ""])


def _is_plain_function(node: ast.FunctionDef) -> bool:
    """Whether a function can become a C function. Others are compiled too, but called and typed as in Python."""
    arguments = node.args
    is_special = (
        arguments.defaults or arguments.kwonlyargs or arguments.vararg or arguments.kwarg or node.decorator_list
    )
    has_closure = any(isinstance(part, _SPECIAL) for statement in node.body for part in ast.walk(statement))
    return not (is_special or has_closure or node.name.startswith("__"))


def _initializer(owner: Type) -> str:
    """What `@dataclass` would write, on one line."""
    fields = {name: field.value for name, (_, field) in members(owner).items() if isinstance(field, ast.AnnAssign)}
    arguments = ", ".join(f"{name}={ast.unparse(default)}" if default else name for name, default in fields.items())
    return f"    def __init__(self, {arguments}): {'; '.join(f'self.{name} = {name}' for name in fields)}"
