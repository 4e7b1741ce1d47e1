"""Finds the file, line and column of a fault in a merged ruleset."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from ...errors import Problem
from .. import limits
from ..faults import Finding, Path, count_of
from .values import Place, Value


@dataclass
class Origins:
    """Where the rules of one ruleset were written."""

    tree: Value  # the merged ruleset
    own: Value  # what its last file says
    removed: Mapping[Path, Place]  # where that file removes rules

    def locate(self, path: Path, message: str, offset: int = 0) -> Problem:
        """A fault at the place where the value at a path is written, or else the nearest one that holds it."""
        return self.place_of(Finding(path, message, offset)).problem(message, path)

    def place_of(self, finding: Finding) -> Place:
        """Where a finding's value or key is written, in whichever file."""
        value = self.tree.find(finding.path)
        if value is None:
            nearest = self.tree.trail(finding.path)[-1]
            return nearest.head
        if finding.in_key:
            return value.key_place.within(str(finding.path[-1]), finding.offset)
        if isinstance(value.data, str):
            return value.place.within(value.data, finding.offset)
        return value.head

    def is_own(self, place: Place) -> bool:
        """Whether a place lies in the ruleset's last file."""
        return place.document is self.own.place.document

    def problems_at_causes(self, findings: Iterable[Finding]) -> Iterator[Problem]:
        """Faults at their causes. The other files are sound alone, so a fault in one of their rules is this one's.

        A change that breaks several of those rules in the same way is one fault.
        """
        broken_rules: dict[tuple[Place, str], dict[Path, Finding]] = {}
        for finding in findings:
            place = self.place_of(finding)
            if self.is_own(place):
                yield self.removed.get(finding.path, place).problem(finding.message, finding.path)
                continue
            alike = broken_rules.setdefault((self._likeliest_cause(finding), finding.message), {})
            alike.setdefault(finding.path, finding)
            if len(broken_rules) == limits.PROBLEMS:
                break
        for (cause, message), alike in broken_rules.items():
            yield cause.problem(f"this breaks {self._rules_named(list(alike.values()))}: {message}")

    def _rules_named(self, findings: list[Finding]) -> str:
        """The first of some broken rules with its file and line, and how many others there are."""
        first, *others = findings
        place = self.place_of(first)
        rule = ".".join(key for key in first.path if isinstance(key, str))
        named = f"{rule} ({os.path.basename(place.document.name)}:{place.line + 1})"
        return f"{named} and {count_of(len(others), 'other rule')}" if others else named

    def _likeliest_cause(self, finding: Finding) -> Place:
        """The place in the last file that has most likely broken another file's rule."""
        for path, place in self.removed.items():
            if path in (finding.path, *finding.causes) or f"'{path[-1]}'" in finding.message:
                return place
        for path in finding.causes:
            if cause := self.own.find(path):
                return cause.head
        _, *changed = self.own.trail(finding.path)  # as much of the broken rule as this file writes
        match finding.path:
            case ("areas", area, *_):
                borrowing = self.own.find(("areas", area, "from"))
                if borrowing and len(changed) <= len(("areas", area)):  # the file leaves the faulty field as it is
                    return borrowing.place
        if len(changed) > 1:  # more than just its section
            return changed[-1].head
        return (self.own.find(("extends",)) or self.own).head
