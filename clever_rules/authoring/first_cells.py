"""A warning about requirements that lose a part of their meaning in the first cell of a track.

A requirement that reads `previous` holds as a whole wherever no number stands before the cell.
"""

from collections.abc import Iterator

from ..engine.analysis import waived_requirements
from ..engine.door import program_of
from ..language.ruleset import Ruleset
from .findings import Finding


def requirements_waived_at_first(ruleset: Ruleset) -> Iterator[Finding]:
    for area, guard, spot, number in waived_requirements(program_of(ruleset)):
        entry = f"a {number.lowest}" if number.is_exact else "any entry"
        problem = (
            f"{entry} can go in {area.name} {spot.label} against the requirement '{guard.name}', "
            "since all of a requirement that reads 'previous' holds where no number stands before"
        )
        advice = "split it in two, and give the part without 'previous' a name of its own"
        yield Finding(f"{problem}; {advice}", [guard.path])
