"""The C type that an annotation stands for. Whatever is not named here stays a Python object."""

import ast
from dataclasses import dataclass, replace
from functools import cache

from sources import Definition, Module


@dataclass(frozen=True)
class Type:
    """`name` is the type in Cython, `item` that of a container's items, and `module` where a class is defined."""

    name: str
    item: "Type | None" = None
    module: Module | None = None
    is_optional: bool = False

    @property
    def is_number(self) -> bool:
        return self in _NUMBERS

    @property
    def is_float(self) -> bool:
        return self in (SINGLE, DOUBLE)

    @property
    def is_array(self) -> bool:
        return self.name.endswith("[::1]")

    @property
    def is_class(self) -> bool:
        return self.module is not None


OBJECT = Type("object")
BOOL = Type("bint")
INT = Type("long long")
SINGLE = Type("float")
DOUBLE = Type("double")
BYTES = Type("bytes", INT)
_NUMBERS = (BOOL, INT, SINGLE, DOUBLE)  # from the narrowest

_BUILTIN = {"int": INT, "bool": BOOL, "float": DOUBLE, "bytes": BYTES, "bytearray": Type("bytearray", INT)}
_OF_ARRAYS_MODULE = {
    "Single": SINGLE,
    "Bytes": Type("signed char[::1]", INT),
    "Shorts": Type("short[::1]", INT),
    "Ints": Type("int[::1]", INT),
    "Longs": Type("long long[::1]", INT),
    "Floats": Type("float[::1]", SINGLE),
}


def annotated_type(module: Module, annotation: ast.expr | None) -> Type:
    """The type of an annotation that stands in a module."""
    match annotation:
        case ast.Constant(value=str(text)):
            return annotated_type(module, ast.parse(text, mode="eval").body)
        case ast.BinOp(left=left, right=ast.Constant(value=None)):
            found = annotated_type(module, left)
            if found.is_number or found.is_array or found == OBJECT:
                return OBJECT
            return replace(found, is_optional=True)
        case ast.Subscript(value=ast.Name(id="tuple"), slice=ast.Tuple(elts=[item, ast.Constant(value=value)])):
            return Type("tuple", annotated_type(module, item) if value is Ellipsis else None)
        case ast.Subscript(value=ast.Name(id="list"), slice=item):
            return Type("list", annotated_type(module, item))
        case ast.Subscript(value=ast.Name(id="tuple" | "dict" | "set" | "frozenset" as name)):
            return Type(name)
        case ast.Name(id=name):
            return _named_type(module, name)
    return OBJECT


def _named_type(module: Module, name: str) -> Type:
    found = module.find(name)
    if found is None:
        return _BUILTIN.get(name, OBJECT)
    if found.module.name.endswith(".arrays"):
        return _OF_ARRAYS_MODULE.get(name, OBJECT)
    if isinstance(found.node, ast.ClassDef) and found.module.is_compiled:
        return Type(found.node.name, module=found.module)
    return OBJECT


def common_type(*types: Type) -> Type:
    """The type that can hold a value of any of some types. Of numbers, that is the widest."""
    first = types[0]
    if all(each.is_number for each in types):
        return max(types, key=_NUMBERS.index)
    if any((each.name, each.module) != (first.name, first.module) for each in types):
        return OBJECT
    item = first.item if all(each.item == first.item for each in types) else None
    return Type(first.name, item, first.module, is_optional=any(each.is_optional for each in types))


def class_node(owner: Type) -> ast.ClassDef | None:
    """The statement that defines a compiled class."""
    found = owner.module.find(owner.name) if owner.module else None
    return found.node if found and isinstance(found.node, ast.ClassDef) else None


def base_of(owner: Type) -> Type:
    """The base of a compiled class, or `OBJECT`."""
    node = class_node(owner)
    if owner.module and node and node.bases:
        return annotated_type(owner.module, node.bases[0])
    return OBJECT


@cache
def members(owner: Type) -> dict[str, Definition]:
    """The fields and methods of a compiled class, the inherited ones first."""
    node = class_node(owner)
    if owner.module is None or node is None:
        return {}
    found = dict(members(base_of(owner)))
    for statement in node.body:
        match statement:
            case ast.FunctionDef(name=name) | ast.AnnAssign(target=ast.Name(id=name)):
                found[name] = Definition(owner.module, statement)
    return found


@cache
def fields(owner: Type) -> dict[str, Type]:
    """The type of each field of a compiled class, the inherited ones first."""
    return {
        name: annotated_type(member.module, member.node.annotation)
        for name, member in members(owner).items()
        if isinstance(member.node, ast.AnnAssign)
    }
