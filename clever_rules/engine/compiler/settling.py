"""Settles at load the guards that read nothing but the number, the use and the cell, by running them."""

from ...errors import RulesetError
from ...language.definition import Definition
from ...language.model import highest_face
from ..machine.entries import failing_guard
from ..machine.program import Area, Use
from ..machine.state import Machine
from .areas import is_settled
from .sources import die_numbers, sum_numbers
from .words import FACTS

_TRIES = 60_000  # for one ruleset; beyond them guards run in play, with the same result


def settle_guards(m: Machine, definition: Definition) -> None:
    left, faces = _TRIES, range(1, highest_face(definition.rules) + 1)
    for area in m.program.areas:
        guards = [guard for way in area.ways if not way.by_cursor for guard in way.guards if is_settled(guard)]
        numbers = die_numbers(m, area, faces, faces) | sum_numbers(definition, area.name) if guards else ()
        if not numbers:
            continue
        read = [index for index, fact in enumerate(FACTS) if any(fact in guard.reads for guard in guards)]
        seen = [tuple(use.facts[index] for index in read) for use in m.program.uses]
        uses = dict(zip(seen, m.program.uses, strict=True))  # one of each kind that the guards tell apart
        span = range(min(numbers), max(numbers) + 1)
        tries = (
            len(uses)
            * len(span)
            * sum(len(way.spots) * (1 + sum(g.size for g in way.guards) // 30) for way in area.ways)
        )
        if tries <= left and _try_all(m, area, list(uses.values()), span):
            left -= tries
            area.lowest, area.span = span.start, len(span)
            area.rows = tuple(list(uses).index(facts) * len(span) for facts in seen)


def _try_all(m: Machine, area: Area, uses: list[Use], numbers: range) -> bool:
    """Returns False if a guard fails with a fault, which then has to show in play."""
    for way in [way for way in area.ways if not way.by_cursor]:
        guards, verdicts = tuple(filter(is_settled, way.guards)), []
        for m.use in uses:
            for m.number in numbers:
                try:
                    verdicts.append([failing_guard(m, way, spot, guards) is None for spot in way.spots])
                except RulesetError:
                    return False
        way.candidates = tuple(
            tuple(spot for spot, fits in zip(way.spots, row, strict=True) if fits) for row in verdicts
        )
        for spot, column in zip(way.spots, zip(*verdicts, strict=True), strict=True):
            spot.admits = bytes(column)
    return True
