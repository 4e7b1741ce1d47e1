"""Writes the checks that a value passes on its way from Python into compiled code, as an argument or into a field.

Cython checks the class of such a value, but lets None through, as well as any items, and an object that only `__new__`
has made. Compiled code then trusts its annotations, so that its own calls and reads cost nothing more.
"""

import ast
from collections.abc import Callable

from c_types import INT, OBJECT, Type, annotated_type, fields
from scopes import Function
from sources import GENERATED

CHECK_FUNCTIONS = f"""\
    bint {GENERATED}is_called_from_python "IS_CALLED_FROM_PYTHON"
    int {GENERATED}check_type "check_type"(object, object) except 0"""
"""The declarations of what the checks use in `primitives.h`."""

IS_SET_UP = f"{GENERATED}is_set_up"
"""The method that each compiled class gets, which tells whether all fields that need a value have one."""


def needs_check(c_type: Type) -> bool:
    """Whether Cython's own conversion to a type leaves anything to be checked."""
    return c_type != OBJECT and not c_type.is_number and not c_type.is_array


def stored_name(field: str, c_type: Type) -> str:
    """A field's name in C. If it needs a check, its own name goes to a property, through which Python reaches it."""
    return GENERATED + field if needs_check(c_type) else field


def _statements(*lines: str) -> list[ast.stmt]:
    return ast.parse("\n".join(lines)).body


def needs_wrapper(function: Function) -> bool:
    """Whether it is a C function that Python can call. Of an inline module, Python runs the plain source."""
    is_visible = not function.node.name.startswith("_") and not function.module.is_inline
    return function.is_c_function and function.owner is None and is_visible


def _checks_itself(function: Function) -> bool:
    is_public_method = function.owner is not None and not function.node.name.startswith("_")
    return is_public_method or not function.is_c_function


class EntryChecks:
    """The checks of one module. `name_of` gives a type's name there."""

    def __init__(self, name_of: Callable[[Type], str]) -> None:
        self._name_of = name_of
        self._checker_names: dict[Type, str] = {}
        self.checkers: list[ast.stmt] = []  # the functions that the checks call, one for each type

    def declarations(self) -> list[str]:
        """The lines of the `.pxd` for the `checkers`."""
        return [f"cdef int {name}(object value) except -1" for name in self._checker_names.values()]

    def _checker_of(self, c_type: Type) -> str:
        """The name of a function that raises unless its argument is wholly of a type."""
        if c_type not in self._checker_names:
            name = self._checker_names[c_type] = f"{GENERATED}check{len(self._checker_names)}"
            body = [f" {line}" for line in self._checker_body(c_type)]
            self.checkers += _statements(f"def {name}(value):", *body, " return 0")
        return self._checker_names[c_type]

    def _checker_body(self, c_type: Type) -> list[str]:
        class_name = "int" if c_type == INT else self._name_of(c_type)
        lines = ["if value is None: return 0"] if c_type.is_optional else []
        lines.append(f"{GENERATED}check_type(value, {class_name})")
        if c_type.is_class:
            error = "AttributeError(f'this {type(value).__name__} was never set up')"
            lines.append(f"if not cython.cast({class_name}, value).{IS_SET_UP}(): raise {error}")
        item = c_type.item
        is_read_in_place = item == INT and c_type.name == "tuple"  # other numbers are converted, and so checked
        if item and (needs_check(item) or is_read_in_place):
            lines.append(f"for item in cython.cast({class_name}, value): {self._checker_of(item)}(item)")
        return lines

    def at_start_of(self, function: Function) -> list[ast.stmt]:
        """The checks that a function makes itself. A C function makes none, but a C method does if Python calls it."""
        checks = self._of_arguments(function) if _checks_itself(function) else []
        if checks and function.is_c_function:
            return [ast.If(ast.Name(f"{GENERATED}is_called_from_python"), checks, [])]
        return checks

    def wrapper_of(self, function: Function) -> list[ast.stmt]:
        """What Python sees under the name of a C function. Checks in the function would slow all of its calls."""
        name = function.node.name
        wrapper = f"{GENERATED}checked_{name}"
        parameters = ", ".join(function.parameters)
        checks = [f" {ast.unparse(check)}" for check in self._of_arguments(function)]
        call = f" {name}({parameters})" if function.gives_only_status else f" return {name}({parameters})"
        definition = [f"def {wrapper}({parameters}):", *checks, call]
        return _statements(*definition, f"globals()[{name!r}] = {wrapper}")

    def _of_arguments(self, function: Function) -> list[ast.stmt]:
        types = {}
        if function.owner and "self" in function.parameters and function.node.name != "__init__":
            types["self"] = function.owner
        given = function.node.args
        for argument in (*given.posonlyargs, *given.args, *given.kwonlyargs):
            types.setdefault(argument.arg, annotated_type(function.module, argument.annotation))
        return self.of_variables(types)

    def of_variables(self, types: dict[str, Type]) -> list[ast.stmt]:
        calls = [f"{self._checker_of(c_type)}({name})" for name, c_type in types.items() if needs_check(c_type)]
        return _statements(*calls)

    def property_of(self, field: str, c_type: Type, can_be_set: bool) -> list[ast.stmt]:
        """What Python sees of a field that needs a check."""
        stored = f"self.{stored_name(field, c_type)}"
        lines = ["@property", f"def {field}(self): return {stored}"]
        if can_be_set:
            check = f"{self._checker_of(c_type)}(value)"
            lines += [f"@{field}.setter", f"def {field}(self, value): {check}; {stored} = value"]
        return _statements(*lines)


def set_up_methods(owner: Type) -> list[ast.stmt]:
    """The methods that deal with an object before it is set up.

    Each array starts as None, like the fields that hold objects, and then has no items. Cython would leave it null.
    """
    tests = []
    stores = []
    for name, c_type in fields(owner).items():
        if c_type.is_array:
            stores.append(f"self.{name} = None")
        elif needs_check(c_type) and not c_type.is_optional:
            tests.append(f"self.{stored_name(name, c_type)} is not None")
    lines = [f"def {IS_SET_UP}(self): return {' and '.join(tests) or True}"]
    if stores:
        lines.append(f"def __cinit__(self): {'; '.join(stores)}")
    return _statements(*lines)


def check_of_self(method: Function) -> list[ast.stmt]:
    """What `guard_methods` would check before a method runs. With `binding=True`, Cython takes any `self` on trust."""
    assert method.owner is not None
    owner = method.owner.name
    decorators = [ast.unparse(decorator) for decorator in method.node.decorator_list]
    if "staticmethod" in decorators:
        return []
    if "classmethod" in decorators:
        return _statements(f"{GENERATED}check_class({next(iter(method.parameters))}, {owner})")
    is_wrong = f"not isinstance(self, {owner})"
    if method.node.name != "__init__":
        last_field = method.module.guarded_classes[owner]
        is_wrong += f" or self.{stored_name(last_field, fields(method.owner)[last_field])} is None"
    return _statements(f"if {is_wrong}: raise {GENERATED}wrong_self(self, {owner})")
