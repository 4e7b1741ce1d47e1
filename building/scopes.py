"""Works out the C type of every variable and expression. Cython's own inference is off, so these are the only ones."""

import ast
from collections.abc import Iterator
from functools import cache

from c_types import BOOL, BYTES, DOUBLE, INT, OBJECT, SINGLE, Type, annotated_type, common_type, fields, members
from sources import Definition, Module, bound_names

_BUILTIN_RESULTS = {
    "bool": BOOL,
    "bytes": BYTES,
    "dict": Type("dict"),
    "float": DOUBLE,
    "isinstance": BOOL,
    "len": INT,
    "list": Type("list"),
    "set": Type("set"),
    "sorted": Type("list"),
    "tuple": Type("tuple"),
}
_DISPLAYS: dict[type[ast.AST], Type] = {
    ast.Dict: Type("dict"),
    ast.DictComp: Type("dict"),
    ast.List: Type("list"),
    ast.ListComp: Type("list"),
    ast.Set: Type("set"),
    ast.SetComp: Type("set"),
    ast.Tuple: Type("tuple"),
}
_ALWAYS_GIVE_BOOL = (ast.Is, ast.IsNot, ast.In, ast.NotIn)
INT_BITS = 64


class Scope:
    """The top level of a module, where every variable is a Python object."""

    def __init__(self, module: Module) -> None:
        self.module = module
        self.variables: dict[str, Type] = {}

    def find(self, node: ast.expr) -> Definition | None:
        """The definition that a name or a member of a compiled class stands for."""
        match node:
            case ast.Name(id=name) if name not in self.variables:
                return self.module.find(name)
            case ast.Attribute(value=owner, attr=name):
                return members(self.type_of(owner)).get(name)
        return None

    def builtin_called(self, node: ast.AST) -> str | None:
        """The name of the built-in function that an expression calls, if it does."""
        match node:
            case ast.Call(func=ast.Name(id=name)) if name not in self.variables and name not in self.module.bindings:
                return name
        return None

    def function_called(self, call: ast.Call) -> "Function | None":
        """The compiled function, method or primitive that a call runs."""
        found = self.find(call.func)
        if found is None or not isinstance(found.node, ast.FunctionDef):
            return None
        if not (found.module.is_compiled or is_primitive(found)):
            return None
        return function_of(found.module, found.node)

    def value_of(self, node: ast.expr) -> int | float | None:
        """The value of an expression that is made of numbers and constants alone."""
        value = self.module.value_of(node)
        if value is None or any(isinstance(part, ast.Name) and part.id in self.variables for part in ast.walk(node)):
            return None
        return value

    def type_of(self, node: ast.expr) -> Type:
        value = self.value_of(node)
        if isinstance(value, float):
            return DOUBLE
        if value is not None:
            return INT if value.bit_length() < INT_BITS else OBJECT
        match node:
            case ast.Constant(value=constant):
                return {bool: BOOL, float: DOUBLE, bytes: BYTES}.get(type(constant), OBJECT)
            case ast.Name(id=name):
                return self.variables.get(name, OBJECT)
            case ast.Attribute(value=owner, attr=name):
                return fields(self.type_of(owner)).get(name, OBJECT)
            case ast.Subscript(value=container, slice=ast.Slice()):
                return self.type_of(container) if self.type_of(container).item else OBJECT
            case ast.Subscript(value=container):
                return self.item_type(container)
            case ast.UnaryOp(op=ast.Not()):
                return BOOL
            case ast.UnaryOp(operand=operand):
                return common_type(INT, self.type_of(operand))
            case ast.BinOp():
                return self._type_of_operation(node)
            case ast.Compare():
                return self._type_of_comparison(node)
            case ast.BoolOp(values=values):
                return common_type(*map(self.type_of, values))
            case ast.IfExp(body=one, orelse=other):
                return common_type(self.type_of(one), self.type_of(other))
            case ast.NamedExpr(target=target):
                return self.type_of(target)
            case ast.Call():
                return self._type_of_call(node)
        return _DISPLAYS.get(type(node), OBJECT)

    def item_type(self, container: ast.expr) -> Type:
        """The type of what an index or a loop takes from a container."""
        if self.builtin_called(container) == "range":
            return INT
        if isinstance(container, ast.Call) and self.builtin_called(container) == "reversed":
            return self.item_type(container.args[0])
        item = self.type_of(container).item or OBJECT
        if item == SINGLE and "Single" not in self.module.bindings:
            return DOUBLE  # as in Python; a module asks for 32-bit arithmetic by importing `Single`
        return item

    def _type_of_operation(self, node: ast.BinOp) -> Type:
        left, right = self.type_of(node.left), self.type_of(node.right)
        if not (left.is_number and right.is_number) or isinstance(node.op, ast.Pow):
            return OBJECT
        if left == right == BOOL and isinstance(node.op, ast.BitAnd | ast.BitOr | ast.BitXor):
            return BOOL
        widest = common_type(INT, left, right)
        return DOUBLE if widest == INT and isinstance(node.op, ast.Div) else widest

    def _type_of_comparison(self, node: ast.Compare) -> Type:
        if all(isinstance(op, _ALWAYS_GIVE_BOOL) for op in node.ops):
            return BOOL
        operands = [self.type_of(operand) for operand in (node.left, *node.comparators)]
        if any(operand == OBJECT or operand.is_class for operand in operands):
            return OBJECT  # an object, such as a NumPy array, may answer with anything
        return BOOL

    def _type_of_call(self, call: ast.Call) -> Type:
        function = self.function_called(call)
        if function is not None:
            return function.result
        builtin = self.builtin_called(call)
        if builtin is None:
            is_named = isinstance(call.func, ast.Name) and self.find(call.func) is not None
            created = annotated_type(self.module, call.func) if is_named else OBJECT
            return created if created.is_class else OBJECT
        arguments = [self.type_of(argument) for argument in call.args]
        if arguments and not call.keywords and all(argument.is_number for argument in arguments):
            if builtin in ("min", "max"):
                return common_type(*arguments)
            if builtin == "abs":
                return common_type(INT, *arguments)
            if builtin == "int" and not arguments[0].is_float:
                return INT
        return _BUILTIN_RESULTS.get(builtin, OBJECT)


class Function(Scope):
    """A function or a method. A variable has the type of its annotation, or else of all that is assigned to it."""

    def __init__(self, module: Module, node: ast.FunctionDef) -> None:
        super().__init__(module)
        self.node = node
        self.owner = _owner_of(module, node)
        self.is_c_function = _can_be_c_function(node) and not (self.owner and module.is_public)
        self.result = annotated_type(module, node.returns) if self.is_c_function else OBJECT
        self.gives_only_status = self.is_c_function and module.is_compiled and not self.owner and _gives_none(node)
        """Whether C has it return 0, or -1 for an exception, in place of None. That saves counting references."""
        self.parameters = self._parameters()
        self.variables = dict(self.parameters)
        self._declared = set(self.parameters)
        self._is_inferred = False

    def _parameters(self) -> dict[str, Type]:
        parameters = {}
        given = self.node.args
        for argument in (*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg):
            if argument is not None:
                annotation = argument.annotation if self.is_c_function else None
                parameters[argument.arg] = annotated_type(self.module, annotation)
        if self.owner and "self" in parameters:
            parameters["self"] = self.owner
        return parameters

    def walk(self) -> Iterator[ast.AST]:
        """All nodes of its body."""
        for statement in self.node.body:
            yield from ast.walk(statement)

    def with_variables(self) -> "Function":
        """Itself, once its variables have their types. A caller of the function needs only its signature."""
        if not self._is_inferred:
            self._is_inferred = True
            self._infer_variables()
        return self

    def _infer_variables(self) -> None:
        for node in self.walk():
            match node:
                case ast.AnnAssign(target=ast.Name(id=name), annotation=annotation) if name not in self._declared:
                    self.variables[name] = annotated_type(self.module, annotation)
                    self._declared.add(name)
                case ast.Import() | ast.ImportFrom():
                    self.variables |= dict.fromkeys(bound_names(node), OBJECT)
                case ast.ExceptHandler(name=str(name)):
                    self.variables[name] = OBJECT
        self._widen_until_stable([node for statement in self.node.body for node in _in_running_order(statement)])

    def _widen_until_stable(self, nodes: list[ast.AST]) -> None:
        before = None
        while before != self.variables:
            before = dict(self.variables)
            for node in nodes:
                self._learn_from(node)

    def _learn_from(self, node: ast.AST) -> None:
        match node:
            case ast.Assign() | ast.AugAssign():
                for target, value in assignments(node):
                    self._widen(target, self.type_of(value))
            case ast.For(target=target, iter=items):
                self._widen(target, self.item_type(items))
            case ast.NamedExpr(target=target, value=value):
                self._widen(target, _without_c_values(self.type_of(value)))
            case ast.comprehension(target=target, iter=items):
                item = self.item_type(items)
                self._widen(target, item if item.is_class else OBJECT)

    def _widen(self, target: ast.expr, assigned: Type) -> None:
        match target:
            case ast.Name(id=name) if name not in self._declared:
                self.variables[name] = common_type(self.variables.get(name, assigned), assigned)
            case ast.Tuple(elts=parts) | ast.List(elts=parts):
                for part in parts:
                    self._widen(part, OBJECT)
            case ast.Starred(value=part):
                self._widen(part, OBJECT)


@cache
def function_of(module: Module, node: ast.FunctionDef) -> Function:
    return Function(module, node)


def is_primitive(definition: Definition) -> bool:
    """Whether it is a function that compiled code takes from `primitives.h`."""
    return definition.module.name.endswith(".primitives") and isinstance(definition.node, ast.FunctionDef)


def assignments(statement: ast.AST) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Each target of a statement with the value that it gets. `a, b = c, d` gives two pairs."""
    match statement:
        case ast.Assign(targets=targets, value=value):
            for target in targets:
                yield from _paired(target, value)
        case ast.AnnAssign(target=target, value=ast.expr() as value) | ast.NamedExpr(target=target, value=value):
            yield target, value
        case ast.AugAssign(target=target, op=op, value=value):
            yield target, ast.copy_location(ast.BinOp(target, op, value), statement)


def _paired(target: ast.expr, value: ast.expr) -> Iterator[tuple[ast.expr, ast.expr]]:
    if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
        has_star = any(isinstance(part, ast.Starred) for part in (*target.elts, *value.elts))
        if not has_star:
            for part, part_value in zip(target.elts, value.elts, strict=False):
                yield from _paired(part, part_value)
            return
    yield target, value


def _in_running_order(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes of a statement, such that a variable is bound before it is read."""
    if isinstance(node, ast.For):
        yield from _in_running_order(node.iter)
        yield node
        for statement in (*node.body, *node.orelse):
            yield from _in_running_order(statement)
    else:
        for child in ast.iter_child_nodes(node):
            yield from _in_running_order(child)
        yield node


def _without_c_values(assigned: Type) -> Type:
    """`:=` may be skipped, and only a Python object can tell that it has no value yet."""
    return OBJECT if assigned.is_number or assigned.is_array else assigned


def _owner_of(module: Module, function: ast.FunctionDef) -> Type | None:
    for statement in module.tree.body:
        if isinstance(statement, ast.ClassDef) and function in statement.body:
            return Type(statement.name, module=module)
    return None


def _gives_none(node: ast.FunctionDef) -> bool:
    return isinstance(node.returns, ast.Constant) and node.returns.value is None


def _can_be_c_function(node: ast.FunctionDef) -> bool:
    """Other functions are compiled too, but are called as in Python, and their arguments are Python objects."""
    arguments = node.args
    if arguments.defaults or arguments.posonlyargs or arguments.kwonlyargs or arguments.vararg or arguments.kwarg:
        return False
    return not node.decorator_list and not node.name.startswith("__")
