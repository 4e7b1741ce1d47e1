"""The warnings about a ruleset, each in the file that caused it."""

from collections.abc import Iterator
from dataclasses import replace

from ..errors import Problem
from ..language.definition import Definition
from ..language.faults import Path
from ..language.ruleset import Ruleset, definition_of
from .unused import unused_parts


def warnings_of(ruleset: Ruleset) -> list[Problem]:
    """The warnings about a ruleset. Each points into the file that caused it."""
    definition = definition_of(ruleset)
    findings = [*unused_parts(definition)]
    parent = Ruleset(definition.parent) if findings and definition.parent else None
    inherited = {problem.message: problem for problem in warnings_of(parent)} if parent else {}
    own_file, problems = definition.locate(("name",), "", 0).file, []
    indirect = list(_indirect_causes(definition))
    for message, paths in findings:
        located = [definition.locate(path, message, 0) for path in (*paths, *indirect)]
        problem = next((problem for problem in located if problem.file == own_file), located[0])
        problems.append(inherited.get(message) or replace(problem, severity="warning"))
    return problems


def _indirect_causes(definition: Definition) -> Iterator[Path]:
    """The places of a variant that can bring on a warning about a rule that it only inherits or borrows."""
    if definition.parent:
        rules, before = definition.rules, definition.parent.rules
        if rules.faces != before.faces:
            yield ("faces",)
        yield from (("areas", name) for name in rules.areas if name not in before.areas)
        yield ("name",)
