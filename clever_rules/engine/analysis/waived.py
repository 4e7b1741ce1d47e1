"""Which requirements let an entry through only because no number stands before its cell?"""

from collections.abc import Iterator
from typing import NamedTuple

from ...language import ranges
from ...language.analysis.answer import Answer
from ...language.ranges import Range
from ...language.topics import Topic
from ..machine.records import Area, Guard, Program, Spot, Way
from ..machine.state import Machine
from ..machine.steps import set_up_table
from .entries import EntryAnalysis, entry_analysis
from .evaluation import Scene
from .sheets import KnownSheet


class Waived(NamedTuple):
    """An entry that a blank sheet takes, and that a guard would refuse after any number whatever."""

    area: Area
    guard: Guard
    spot: Spot
    number: Range


def waived_requirements(program: Program) -> Iterator[Waived]:
    """One example for each such guard."""
    analysis = entry_analysis(program)
    machine = Machine(program, 1)
    set_up_table(machine)
    scene = Scene(KnownSheet(machine))
    for area in program.areas:
        found: dict[Guard, Waived] = {}
        for way in area.ways:
            for waived in _waived_on(analysis, scene, area, way):
                found.setdefault(waived.guard, waived)
        yield from found.values()


def _waived_on(analysis: EntryAnalysis, scene: Scene, area: Area, way: Way) -> Iterator[Waived]:
    guards = [guard for guard in way.guards if guard.needs_previous]
    if not guards or not way.spots:
        return
    scene.select_spot(way, way.spots[0])
    if scene.previous.numbers != ranges.EMPTY:  # one is printed there
        return
    for offer, _ in analysis.offers[area].offers:
        scene.select_offer(offer)
        if analysis.fit(scene).answer is not Answer.YES:
            continue
        scene.select_offer(offer._replace(known=offer.known - {Topic.PREVIOUS}))
        for guard in guards:
            applies = len(guard.trees) == 1 or analysis.holds(scene, (*guard.path[:-1], "if")) is Answer.YES
            if applies and analysis.holds(scene, guard.path) is Answer.NO:
                yield Waived(area, guard, way.spots[0], offer.number)
