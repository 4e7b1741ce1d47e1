"""The package's modules as syntax trees, and the C type of an annotation or an expression in them."""

import ast
import runpy
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

STAMPS = runpy.run_path(str(Path(__file__).resolve().parents[1] / "clever_rules" / "compiled.py"), {"BUILDING": True})

MARK = "# cython:"
"""A module is compiled if its first line starts with this. The line also takes Cython's directives."""


class Type(NamedTuple):
    """`name` is the type in Cython, `item` that of a container's items, and `home` where a class is defined."""

    name: str
    item: "Type | None" = None
    home: "Module | None" = None
    is_optional: bool = False


OBJECT, INT, BOOL, DOUBLE, SINGLE = map(Type, ("object", "long long", "bint", "double", "float"))
NUMBERS = (BOOL, INT, SINGLE, DOUBLE)  # from the narrowest
_NAMED = {
    "int": INT,
    "bool": BOOL,
    "float": DOUBLE,
    "Single": SINGLE,
    "bytes": Type("bytes", INT),
    "bytearray": Type("bytearray", INT),
    "Bytes": Type("signed char[::1]", INT),
    "Shorts": Type("short[::1]", INT),
    "Ints": Type("int[::1]", INT),
    "Longs": Type("long long[::1]", INT),
    "Floats": Type("float[::1]", SINGLE),
}


class Module:
    def __init__(self, root: Path, name: str) -> None:
        path = root.joinpath(*name.split("."))
        self.root, self.name, self.is_package = root, name, path.is_dir()
        self.path = path / "__init__.py" if self.is_package else path.with_suffix(".py")
        self.text = self.path.read_text(encoding="utf-8")
        self.tree = ast.parse(self.text)
        self.is_compiled = self.text.startswith(MARK)
        is_joined = name.rpartition(".")[0] == STAMPS["JOINED"].rpartition(".")[0]
        self.extension = STAMPS["JOINED"] if is_joined else name

    def imported(self, node: ast.ImportFrom) -> "Module | None":
        """The module of the package that a relative import names."""
        parts = self.name.split(".") + [""] * self.is_package
        return (
            module(self.root, ".".join([*parts[: -node.level], *filter(None, [node.module])])) if node.level else None
        )

    @cached_property
    def names(self) -> dict[str, tuple["Module", ast.stmt]]:
        """Its classes, functions and constants, each with the module that defines it."""
        found: dict[str, tuple[Module, ast.stmt]] = {}
        for node in self.tree.body:
            if isinstance(node, ast.ClassDef | ast.FunctionDef):
                found[node.name] = self, node
            elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
                found[node.targets[0].id] = self, node
            elif isinstance(node, ast.ImportFrom) and (other := self.imported(node)):
                found |= {a.asname or a.name: other.names[a.name] for a in node.names if a.name in other.names}
        return found

    def constant(self, name: str) -> int | None:
        """The value of a name in capitals, if it stands for a whole number that C can take as a constant."""
        _, node = self.names.get(name, (self, None))
        if not (name.isupper() and isinstance(node, ast.Assign)):
            return None
        try:
            value = ast.literal_eval(node.value)
        except ValueError:
            return None
        return value if type(value) is int and abs(value) < 2**31 else None

    def type_of(self, annotation: ast.expr | None) -> Type:
        match annotation:
            case ast.Constant(value=str(text)):
                return self.type_of(ast.parse(text, mode="eval").body)
            case ast.BinOp(left=left, right=ast.Constant(value=None)):
                found = self.type_of(left)
                return OBJECT if found in NUMBERS else found._replace(is_optional=True)
            case ast.Subscript(value=ast.Name(id="tuple"), slice=ast.Tuple(elts=[item, ast.Constant()])):
                return Type("tuple", self.type_of(item))
            case ast.Subscript(value=ast.Name(id="list"), slice=item):
                return Type("list", self.type_of(item))
            case ast.Subscript(value=ast.Name(id="tuple" | "dict" | "set" | "frozenset" as name)):
                return Type(name)
            case ast.Name(id=name):
                home, node = self.names.get(name, (self, None))
                if isinstance(node, ast.ClassDef) and home.is_compiled and is_plain_class(home, node):
                    return Type(node.name, home=home)
                return _NAMED.get(name, OBJECT)
        return OBJECT


@cache
def module(root: Path, name: str) -> Module:
    return Module(root, name)


def compiled_modules(root: Path, package: str) -> list[Module]:
    paths = [path for path in sorted((root / package).rglob("*.py")) if path.read_bytes().startswith(MARK.encode())]
    return [module(root, ".".join(path.relative_to(root).with_suffix("").parts)) for path in paths]


def is_plain_class(home: Module, node: ast.ClassDef) -> bool:
    """Whether a class can become a C struct: it has no base, or one that is such a class."""
    return all(home.type_of(base).home for base in node.bases)


def members(owner: Type) -> dict[str, tuple[Module, ast.AnnAssign | ast.FunctionDef]]:
    """The fields and methods of a class, the inherited ones first."""
    if owner.home is None or not isinstance(node := owner.home.names[owner.name][1], ast.ClassDef):
        return {}
    found = members(owner.home.type_of(node.bases[0])) if node.bases else {}
    for part in node.body:
        if isinstance(part, ast.AnnAssign | ast.FunctionDef):
            found[part.name if isinstance(part, ast.FunctionDef) else ast.unparse(part.target)] = owner.home, part
    return found


def joined(*types: Type) -> Type:
    """The type that can hold any of some."""
    if all(each in NUMBERS for each in types):
        return max(types, key=NUMBERS.index)
    return types[0] if all(each[:3] == types[0][:3] for each in types) else OBJECT


class Locals:
    """The types of one function's variables: as annotated, or else that of all that is assigned to each."""

    def __init__(self, home: Module, function: ast.FunctionDef, given: dict[str, Type]) -> None:
        self.home, self.types, self.fixed = home, dict(given), set(given)
        nodes = sorted(
            ast.walk(function), key=lambda node: (getattr(node, "lineno", 0), getattr(node, "col_offset", 0))
        )
        for node in nodes:
            if isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name):
                self.types[node.target.id] = home.type_of(node.annotation)
                self.fixed.add(node.target.id)
        before = None
        while before != self.types:
            before = dict(self.types)
            for node in nodes:
                self._learn(node)

    def _learn(self, node: ast.AST) -> None:
        match node:
            case ast.Assign(targets=targets, value=value):
                for target in targets:
                    self._assign(target, value)
            case ast.NamedExpr(target=target, value=value):
                self._assign(target, value)
            case ast.AugAssign(target=target, op=op, value=value):
                self._assign(target, ast.BinOp(target, op, value))
            case ast.For(target=target, iter=items):
                self._widen(target, self.of(items).item or OBJECT)
            case ast.comprehension(target=target) | ast.withitem(optional_vars=ast.expr() as target):
                self._widen(target, OBJECT)

    def _assign(self, target: ast.expr, value: ast.expr) -> None:
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            for pair in zip(target.elts, value.elts, strict=True):
                self._assign(*pair)
        else:
            self._widen(target, self.of(value))

    def _widen(self, target: ast.expr, found: Type) -> None:
        if isinstance(target, ast.Name) and target.id not in self.fixed:
            self.types[target.id] = joined(self.types.get(target.id, found), found)
        for part in target.elts if isinstance(target, ast.Tuple) else ():
            self._widen(part, OBJECT)

    def of(self, node: ast.expr) -> Type:
        match node:
            case ast.Constant(value=value):
                return {bool: BOOL, int: INT, float: DOUBLE}.get(type(value), OBJECT)
            case ast.Name(id=name):
                return self.types.get(name, OBJECT if self.home.constant(name) is None else INT)
            case ast.Attribute(value=owner, attr=name):
                home, member = members(self.of(owner)).get(name, (self.home, None))
                return home.type_of(member.annotation) if isinstance(member, ast.AnnAssign) else OBJECT
            case ast.Subscript(value=items, slice=index):
                return self.of(items) if isinstance(index, ast.Slice) else self.of(items).item or OBJECT
            case ast.Compare() | ast.UnaryOp(op=ast.Not()):
                return BOOL
            case ast.UnaryOp(operand=operand):
                return joined(INT, self.of(operand))
            case ast.BinOp(left=left, op=op, right=right) if not isinstance(op, ast.Pow):
                return joined(DOUBLE if isinstance(op, ast.Div) else INT, self.of(left), self.of(right))
            case ast.BoolOp(values=values):
                return joined(*map(self.of, values))
            case ast.IfExp(body=one, orelse=other):
                return joined(self.of(one), self.of(other))
            case ast.Call():
                return self._of_call(node)
        return OBJECT

    def _of_call(self, node: ast.Call) -> Type:
        match node.func:
            case ast.Name(id="len"):
                return INT
            case ast.Name(id="range"):
                return Type("object", INT)
            case ast.Name(id="min" | "max" | "abs"):
                return joined(INT, *map(self.of, node.args))
            case ast.Name(id=name):
                home, called = self.home.names.get(name, (self.home, None))
            case ast.Attribute(value=owner, attr=name):
                home, called = members(self.of(owner)).get(name, (self.home, None))
            case _:
                return OBJECT
        if isinstance(called, ast.FunctionDef):
            is_typed = home.is_compiled or home.name.endswith(".primitives")
            return home.type_of(called.returns) if is_typed else OBJECT
        return self.home.type_of(node.func)
