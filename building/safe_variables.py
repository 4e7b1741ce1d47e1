"""Sees that a C variable has a value wherever it is read. Python raises an error where C would read any bits."""

import ast
from collections import Counter
from collections.abc import Iterator

from scopes import Function
from sources import bound_names

Assigned = frozenset[str] | None
"""The variables that surely have a value at some point, or None if that point is never reached."""

_JUMPS = (ast.Return, ast.Raise, ast.Break, ast.Continue)


def check_variables(function: Function) -> Iterator[tuple[ast.AST, str]]:
    yield from _check_bindings(function)
    flow = _Flow(function)
    flow.after_block(function.node.body, frozenset(function.parameters))
    for node in flow.early_reads:
        if node.id in flow.loop_variables:
            yield node, f"`{node.id}` is read outside its loop; copy it to another variable inside the loop"
        else:
            yield node, f"`{node.id}` may have no value here; give it one before the branch or the loop"


def _check_bindings(function: Function) -> Iterator[tuple[ast.AST, str]]:
    """A name has one type in a function, so it cannot stand for two variables."""
    bound = Counter([*function.parameters, *(name for line in function.node.body for name in bound_names(line))])
    for node in function.walk():
        match node:
            case ast.comprehension(target=target):
                for name in bound_names(target):
                    if name in bound or name in function.module.bindings:
                        yield target, f"`{name}` is also used outside this comprehension; rename one of them"
            case ast.NamedExpr(target=ast.Name(id=name)) if bound[name] > 1:
                yield node, f"`{name}` is bound by `:=` and elsewhere too; write an assignment"
            case ast.For(target=target, body=body):
                inner_loops = [part for line in body for part in ast.walk(line) if isinstance(part, ast.For)]
                for inner in inner_loops:
                    for name in set(bound_names(inner.target)) & set(bound_names(target)) - {"_"}:
                        yield inner, f"`{name}` is the variable of an outer loop too; rename it"


class _Flow:
    """Follows the paths through a function, and collects the `early_reads`."""

    def __init__(self, function: Function) -> None:
        loops = [node for node in function.walk() if isinstance(node, ast.For)]
        self.loop_variables = {name for loop in loops for name in bound_names(loop.target)}
        c_variables = {name for name, found in function.variables.items() if found.is_number or found.is_array}
        self.watched = c_variables | self.loop_variables
        self.early_reads: list[ast.Name] = []
        self.at_breaks: list[Assigned] = []  # of the innermost loop

    def after_block(self, statements: list[ast.stmt], assigned: Assigned) -> Assigned:
        for statement in statements:
            if assigned is not None:
                assigned = self._after_statement(statement, assigned)
        return assigned

    def _after_statement(self, statement: ast.stmt, assigned: frozenset[str]) -> Assigned:
        match statement:
            case ast.If(test=test, body=body, orelse=otherwise):
                self._read(test, assigned)
                return _on_all_paths(self.after_block(body, assigned), self.after_block(otherwise, assigned))
            case ast.For() | ast.While():
                return self._after_loop(statement, assigned)
            case ast.Try():
                return self._after_try(statement, assigned)
            case ast.AnnAssign(value=None):
                return assigned
            case ast.AugAssign(target=ast.Name() as target) if target.id in self.watched - assigned:
                self.early_reads.append(target)
            case ast.Break():
                self.at_breaks.append(assigned)
        self._read(statement, assigned)
        if isinstance(statement, _JUMPS):
            return None
        return assigned.union(bound_names(statement))

    def _after_loop(self, loop: ast.For | ast.While, assigned: frozenset[str]) -> Assigned:
        own_variables = frozenset(bound_names(loop.target) if isinstance(loop, ast.For) else ())
        self._read(loop.iter if isinstance(loop, ast.For) else loop.test, assigned)
        outer_breaks, self.at_breaks = self.at_breaks, []
        self.after_block(loop.body, assigned | own_variables)
        exits, self.at_breaks = self.at_breaks, outer_breaks
        is_endless = isinstance(loop, ast.While) and ast.unparse(loop.test) == "True"
        if not is_endless:
            exits.append(self.after_block(loop.orelse, assigned - own_variables))
        after = _on_all_paths(*exits)
        return None if after is None else after - own_variables

    def _after_try(self, statement: ast.Try, assigned: frozenset[str]) -> Assigned:
        ends = [self.after_block([*statement.body, *statement.orelse], assigned)]
        ends += [self.after_block(handler.body, assigned) for handler in statement.handlers]
        after = _on_all_paths(*ends)
        after_finally = self.after_block(statement.finalbody, assigned)
        if after is None or after_finally is None:
            return None
        return after | after_finally

    def _read(self, code: ast.AST, assigned: frozenset[str]) -> None:
        for node in ast.walk(code):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in self.watched - assigned:
                self.early_reads.append(node)


def _on_all_paths(*paths: Assigned) -> Assigned:
    reached = [path for path in paths if path is not None]
    return frozenset.intersection(*reached) if reached else None
