"""What may stand at the top level of a compiled module, and in its classes."""

import ast
import builtins

from c_types import Type, annotated_type, base_of, class_node, fields, members
from safe_code import SAFE_BUILTINS, Refusals, check_code, check_function, check_name, check_stored
from scopes import Function, Scope, function_of, is_primitive
from sources import Module, is_docstring

_DIRECTIVES = ("binding=True", "inline", "kernels", "language_level=3")
_DATACLASS_OPTIONS = {"slots": "True", "eq": "False"}
_METHOD_DECORATORS = ("classmethod", "property", "staticmethod")
_SPECIAL_METHODS = (
    "__bool__",
    "__contains__",
    "__copy__",
    "__deepcopy__",
    "__eq__",
    "__getitem__",
    "__init__",
    "__iter__",
    "__len__",
    "__reduce__",
    "__repr__",
    "__str__",
)
_NOT_FIELDS = ("ClassVar", "InitVar", "KW_ONLY")


def check_module(module: Module) -> Refusals:
    for directive in module.directives:
        if directive not in _DIRECTIVES:
            yield module.tree, f"the directive `{directive}` is not known to be safe; use {', '.join(_DIRECTIVES)}"
    for name, statements in module.bindings.items():
        yield from check_name(statements[0], name)
        if hasattr(builtins, name):
            yield statements[0], f"`{name}` hides a built-in name; rename it"
        if len(statements) > 1:
            yield statements[1], f"`{name}` is bound more than once; keep what changes in a field of an object"
    for statement in module.tree.body:
        yield from _check_statement(module, statement)


def _check_statement(module: Module, statement: ast.stmt) -> Refusals:
    match statement:
        case ast.Import() | ast.ImportFrom():
            yield from _check_import(module, statement)
        case ast.If(test=ast.Name(id="TYPE_CHECKING"), orelse=[]) if _are_imports(statement.body):
            pass
        case ast.FunctionDef():
            function = function_of(module, statement).with_variables()
            for decorator in statement.decorator_list:
                yield decorator, "a decorated function is not known to be safe; move it to a plain module"
            yield from check_function(function)
            if module.is_inline:
                yield from _check_inline_function(function)
        case ast.ClassDef() if module.is_inline:
            yield statement, "an inline module holds only functions and constants; move the class"
        case ast.ClassDef():
            yield from _check_class(module, statement)
        case ast.Assign() | ast.AnnAssign() | ast.Expr():
            yield from check_code(Scope(module), statement)
        case _:
            yield statement, "the top level takes only imports, assignments, calls, functions and classes"


def _are_imports(statements: list[ast.stmt]) -> bool:
    return all(isinstance(statement, ast.Import | ast.ImportFrom) for statement in statements)


def _check_import(module: Module, statement: ast.Import | ast.ImportFrom) -> Refusals:
    for alias in statement.names:
        if alias.name == "*":
            yield statement, "`import *` hides what a name stands for; import each by name"
        found = module.find(alias.asname or alias.name)
        if found is None or isinstance(statement, ast.Import):
            continue
        is_declared = found.module.is_compiled and isinstance(found.node, ast.ClassDef | ast.FunctionDef)
        if alias.asname and (is_declared or is_primitive(found)):
            yield statement, f"`{alias.name}` is compiled, and must be imported under its own name"
        if found.route and found.is_rebound and (is_declared or alias.name.isupper()):
            yield statement, f"`{alias.name}` is bound more than once on its way here; bind it once"


def _check_inline_function(function: Function) -> Refusals:
    """Its copies stand in other modules, where the Python variables of its own module cannot be seen."""
    if not function.is_c_function:
        yield function.node, "an inline function takes only plain arguments, without defaults"
    annotations = [node.annotation for node in function.walk() if isinstance(node, ast.AnnAssign)]
    in_annotations = {part for annotation in annotations for part in ast.walk(annotation)}
    for node in function.walk():
        if not isinstance(node, ast.Name) or node in in_annotations or node.id in function.variables:
            continue
        if node.id not in SAFE_BUILTINS and not is_known_to_c(function.module, node.id):
            yield node, f"an inline function can use constants and compiled functions and classes, but not `{node.id}`"


def is_known_to_c(module: Module, name: str) -> bool:
    """Whether the build resolves a name, so that it is not looked up when the code runs."""
    found = module.find(name)
    if found is None:
        return False
    if isinstance(found.node, ast.FunctionDef) and found.module.is_compiled:
        return function_of(found.module, found.node).is_c_function
    if isinstance(found.node, ast.ClassDef):
        return found.module.is_compiled
    return is_primitive(found) or module.constant(name) is not None


def _check_class(module: Module, node: ast.ClassDef) -> Refusals:
    owner = Type(node.name, module=module)
    if node.keywords or len(node.bases) > 1 or (node.bases and not base_of(owner).is_class):
        yield node, "a compiled class can only inherit from one other compiled class; move it to a plain module"
    if module.is_public and node.name not in module.guarded_classes:
        yield node, f'its methods would take any `self`; add `guard_methods({node.name}, "FIELD")` after the class'
    if node.decorator_list:
        yield from _check_dataclass(module, node, owner)
    names = [name for statement in node.body if (name := _member_name(statement))]
    for statement in node.body:
        name = _member_name(statement)
        if name and names.count(name) > 1:
            yield statement, f"`{name}` is defined twice in the class; rename one"
        match statement:
            case ast.FunctionDef():
                yield from _check_method(function_of(module, statement).with_variables(), owner)
            case ast.AnnAssign():
                yield from _check_field(module, statement, owner, in_dataclass=bool(node.decorator_list))
            case ast.Assign(targets=[ast.Name(id="__slots__")]) | ast.Pass():
                pass
            case _ if not is_docstring(statement):
                yield statement, "a compiled class takes only annotated fields and methods; make this a module constant"


def _member_name(statement: ast.stmt) -> str | None:
    match statement:
        case ast.FunctionDef(name=name) | ast.AnnAssign(target=ast.Name(id=name)):
            return name
    return None


def _check_dataclass(module: Module, node: ast.ClassDef, owner: Type) -> Refusals:
    match node.decorator_list:
        case [ast.Call(func=ast.Name(id="dataclass"), args=[], keywords=keywords)] if not module.find("dataclass"):
            options = {keyword.arg: ast.unparse(keyword.value) for keyword in keywords}
        case _:
            options = {}
    if options != _DATACLASS_OPTIONS:
        yield node.decorator_list[0], "the only safe decorator of a class is `@dataclass(slots=True, eq=False)`"
    base = class_node(base_of(owner))
    if base and not base.decorator_list:
        yield node, "a dataclass can only inherit from another dataclass"
    for name, member in members(owner).items():
        if name == "__init__" or (name == "__repr__" and member.node not in node.body):
            yield member.node, f"the build writes `{name}` for a dataclass; make this a plain class"


def _check_field(module: Module, field: ast.AnnAssign, owner: Type, in_dataclass: bool) -> Refusals:
    name = ast.unparse(field.target)
    yield from check_name(field, name)
    if any(word in ast.unparse(field.annotation) for word in _NOT_FIELDS):
        yield field, f"`{name}` would become an ordinary field; make it one, or a module constant"
    if name in members(base_of(owner)):
        yield field, f"`{name}` is inherited, and cannot be declared again"
    if field.value is None:
        return
    if not in_dataclass:
        yield field, f"the default of `{name}` would be lost; set it in `__init__`"
    elif not _is_literal(module, field.value):
        yield field, f"the default of `{name}` must be a literal or a constant number; pass anything else in"
    else:
        yield from check_stored(Scope(module), field.value, annotated_type(module, field.annotation))


def _is_literal(module: Module, node: ast.expr) -> bool:
    if isinstance(node, ast.Tuple):
        return all(isinstance(item, ast.Constant) for item in node.elts)
    return isinstance(node, ast.Constant) or module.value_of(node) is not None


def _check_method(method: Function, owner: Type) -> Refusals:
    node = method.node
    decorators = [ast.unparse(decorator) for decorator in node.decorator_list]
    if len(decorators) > 1 or not set(decorators) <= set(_METHOD_DECORATORS):
        yield node, f"a method takes at most one decorator, of {', '.join(_METHOD_DECORATORS)}"
    if not node.name.startswith("__"):
        yield from check_name(node, node.name)
    elif node.name not in _SPECIAL_METHODS:
        yield node, f"`{node.name}` would not run as in Python; write an ordinary method or function, and call it"
    if node.name in fields(base_of(owner)):
        yield node, f"`{node.name}` is an inherited field; rename the method"
    has_instance = not {"classmethod", "staticmethod"} & set(decorators)
    if has_instance != (list(method.parameters)[:1] == ["self"]):
        yield node, "the first parameter is called `self` in a method of an instance, and only there"
    yield from check_function(method)
