"""The warnings about a ruleset, each in the file that caused it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..errors import Problem
from ..language.definition import Definition
from ..language.faults import Path
from ..language.ruleset import Ruleset, definition_of
from .unreached import unreached_parts
from .unused import Finding, unused_parts


def warnings_of(ruleset: Ruleset, from_play: Iterable[Finding] = ()) -> list[Problem]:
    """The warnings about a ruleset, with those that play has shown. Each points into the file that caused it."""
    definition = definition_of(ruleset)
    findings = [*unused_parts(definition), *unreached_parts(definition), *from_play]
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
