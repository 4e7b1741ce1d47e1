"""The warnings about a ruleset, each in the file that caused it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..errors import Problem
from ..language.definition import Definition
from ..language.faults import Path
from ..language.ruleset import Ruleset, definition_of
from .cut_off_steps import steps_cut_off_by_an_end
from .findings import Finding
from .first_cells import requirements_waived_at_first
from .lost_uses import lost_uses
from .unreached import unreached_parts
from .unused import unused_parts


def warnings_of(ruleset: Ruleset, from_play: Iterable[Finding] = (), idle: Iterable[Finding] = ()) -> list[Problem]:
    """The warnings about a ruleset, with those that play has shown. One that its parent has too points there.

    An `idle` rule is left out where another warning is about the same rule, since that one knows the cause.
    """
    definition = definition_of(ruleset)
    findings = [*unused_parts(definition), *unreached_parts(ruleset), *requirements_waived_at_first(ruleset)]
    findings += lost_uses(definition)
    explained = [path for finding in findings for path in finding.paths[:1]]
    findings += steps_cut_off_by_an_end(definition)
    findings += from_play
    findings += [finding for finding in idle if not _lies_around(finding.paths[0], explained)]
    inherited: dict[str, Problem] = {}
    if findings and definition.parent:
        inherited = {problem.message: problem for problem in warnings_of(Ruleset(definition.parent))}
    return [inherited.get(message) or _located(definition, message, paths) for message, paths in findings]


def _lies_around(rule: Path, paths: list[Path]) -> bool:
    return any(path[: len(rule)] == rule for path in paths)


def _located(definition: Definition, message: str, paths: list[Path]) -> Problem:
    """A warning at the likeliest of its places that lies in the ruleset's own file."""
    own_file = definition.locate(("name",), "", 0).file
    problems = [definition.locate(path, message, 0) for path in (*paths, *_indirect_causes(definition))]
    problem = next((problem for problem in problems if problem.file == own_file), problems[0])
    return replace(problem, severity="warning")


def _indirect_causes(definition: Definition) -> Iterator[Path]:
    """The places of a variant that can bring on a warning about a rule that it only inherits or borrows."""
    if definition.parent is None:
        return
    rules, before = definition.rules, definition.parent.rules
    if rules.faces != before.faces:
        yield ("faces",)
    yield from (("areas", name) for name in rules.areas if name not in before.areas)
    yield from (("areas", name) for name, area in rules.areas.items() if area != before.areas.get(name))
    yield ("name",)
