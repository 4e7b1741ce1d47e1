"""Finds the file, line and column of a fault in a merged ruleset."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ...errors import Problem
from ..faults import Finding, Path
from .values import Place, Value


@dataclass
class Origins:
    """`tree` is the merged ruleset, `own` what its last file says, and `removed` where that file has nulls."""

    tree: Value
    own: Value
    removed: Mapping[Path, Place]

    def locate(self, path: Path, message: str, offset: int = 0) -> Problem:
        """A fault at the place where the value at a path is written, or else the nearest one that holds it."""
        return self.place(Finding(path, message, offset)).problem(message, path)

    def place(self, finding: Finding) -> Place:
        path, trail = finding.path, self.tree.trail(finding.path)
        value = trail[-1]
        if len(trail) <= len(path):
            return value.head
        if finding.in_key:
            return (value.key or value.place).within(str(path[-1]), finding.offset)
        return value.place.within(value.data, finding.offset) if isinstance(value.data, str) else value.head

    def is_own(self, place: Place) -> bool:
        return place.document is self.own.place.document

    def blame(self, finding: Finding) -> Problem:
        """A fault at its cause. The other files are sound alone, so a fault in one of their rules is this one's."""
        place = self.place(finding)
        if self.is_own(place):
            cause = self.removed.get(finding.path, place)
            return cause.problem(finding.message, finding.path)
        rule = ".".join(step for step in finding.path if isinstance(step, str))
        where = f"{os.path.basename(place.document.name)}:{place.line + 1}"
        return next(self._causes(finding)).problem(f"this breaks {rule} ({where}): {finding.message}")

    def _causes(self, finding: Finding) -> Iterator[Place]:
        """The places in this file that may have broken another file's rule, from the likeliest on."""
        for path, place in self.removed.items():
            if path in (finding.path, *finding.causes) or f"'{path[-1]}'" in finding.message:
                yield place
        for path in finding.causes:
            if len(trail := self.own.trail(path)) > len(path):
                yield trail[-1].head
        trail, borrowing = self.own.trail(finding.path), self.own.trail((*finding.path[:2], "from"))
        if finding.path[:1] == ("areas",) and len(borrowing) > max(len(trail), 3):
            yield borrowing[-1].place
        if len(trail) > 2:
            yield trail[-1].head
        yield self.own.trail(("extends",))[-1].head
