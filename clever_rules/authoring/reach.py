"""Works out from the rules which cells can ever be marked, and which bonuses can ever be won.

It starts from the blank sheet, and adds every entry that the rules could allow until nothing new turns up. Where a
rule reads the sheet or the table, it tries every value that those could have by then. So it may count too much as
within reach, but never too little: what it leaves out, no game can reach.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from ..engine.door import Expression, Guard, Pending, Reward, Spot, Way, codes, evaluate, failing_guard
from ..errors import RulesetError
from ..language import limits
from ..language.definition import Definition
from ..language.faults import Path
from ..language.model import is_ability, rewards_of
from .bounds import ANY_NUMBER, AreaReach, Bounds
from .offers import Offer, Offers
from .unknowns import Analysis, Values

_TRIES = 500_000  # a few seconds' worth; the bundled games need less than a tenth


class TooIntricate(Exception):
    """The rules have too many cases to go through."""


class _Scene(NamedTuple):
    """What the rules of a way can find on the sheet at one spot."""

    way: Way
    spot: Spot
    previous: list[int]
    values: dict[int, Values]  # by the place of an unknown


class Reach:
    """All that can be reached in a ruleset. Raises `TooIntricate`."""

    def __init__(self, definition: Definition) -> None:
        self.definition, self.rules = definition, definition.rules
        self._analysis = Analysis(definition)
        self._m, self._program = self._analysis.m, self._analysis.program
        self._bounds, self._offers = Bounds(definition, self._program), Offers(self._m, definition)
        self.areas = self._bounds.areas
        self._known: dict[tuple[str, tuple[int, ...]], int] = {}  # the place of each kind of offer in its area
        self._pending: set[tuple[int, int, int]] = set()
        self._tried: dict[Spot, tuple[int, _Scene]] = {}
        self._tries = 0
        self._begin()
        while True:
            before = len(self._known), len(self._bounds.given)
            is_new = [self._widen(area) for area in self.areas.values()]
            if not any(is_new) and before == (len(self._known), len(self._bounds.given)):
                break

    def may_hold(self, path: Path) -> bool:
        """Whether a condition that reads no entry can ever be true."""
        e = self._analysis.words.freed(path)
        results = self._analysis.results((e,), self._unknown_at(None), partial(evaluate, self._m, e))
        return any(result != 0 for result in results)

    def _unknown_at(self, at: tuple[Way, Spot] | None) -> Callable[[int], Values]:
        return lambda place: self._bounds.values(self._analysis.words.unknowns[place], at)

    def _spend(self, tries: int = 1) -> None:
        self._tries += tries
        if self._tries > _TRIES:
            raise TooIntricate

    # What is on offer

    def _begin(self) -> None:
        """Every step counts as taken, and every ability as used."""
        program = self._program
        for die in program.sources[: program.dice]:
            self._offer(self._offers.of_die(die))
        for added in self._offers.sums():
            if self.rules.sums[added.name].number is None:
                self._offer(self._offers.of_sum(added))
            else:
                for target in added.targets:
                    self._give_up(self.areas[target.area.name])
        for step in program.steps:
            rounds = step.by_round[: max(program.rounds)]
            for gift in [*step.gifts * (step.op != codes.LOSE), *(gift for given in rounds for gift in given)]:
                self._give(gift, 0)
        for action in program.actions:
            if is_ability(self.rules.actions[action.name]):
                self._give(program.gifts.index(action.row), 0)

    def _offer(self, offers: Iterable[Offer]) -> None:
        for offer in offers:
            self._spend()
            area = self.areas[offer.area.name]
            try:
                offer.hold(self._m)
            except RulesetError:
                self._give_up(area)
                continue
            place = self._known.setdefault((offer.area.name, self._offers.likeness(offer)), len(area.offers))
            if place == len(area.offers):
                area.offers.append(offer)
                area.sources.append(set())
            area.sources[place].add(self._program.sources[offer.source].name)

    def _give(self, index: int, number: int | None) -> None:
        """`number` is that of the entry which wins the gift, or None if that cannot be told."""
        gift, given = self._program.gifts[index], self._bounds.given
        is_new = gift.name not in given
        given.add(gift.name)
        if gift.kind == codes.ROW and is_new:
            action = next(action for action in self._program.actions if action.name == gift.name)
            for further in (*gift.last_space, *action.gifts):
                self._give(further, 0)
        elif gift.kind == codes.PENDING:
            source = self._program.sources[gift.source]
            if number is not None or not source.takes_number:
                self._wait(gift.source, (number or 0) * source.takes_number, -1)
                return
            for target in source.targets:
                self._give_up(self.areas[target.area.name])

    def _wait(self, source: int, number: int, area: int) -> None:
        if (source, number, area) not in self._pending:
            self._pending.add((source, number, area))
            self._offer(self._offers.of_pending(Pending(0, source, number, area)))

    def _follow(self, area: AreaReach, index: int, number: int | None) -> None:
        """An effect happens, for whichever dice it asks."""
        effect = area.area.effects[index]
        if effect.gift >= 0:
            self._give(effect.gift, number)
            return
        for die in self._program.sources[: self._program.dice]:
            for face in die.faces:
                self._wait(die.index, face, effect.area)

    def _give_up(self, area: AreaReach) -> None:
        """Count all of an area as within reach."""
        if area.is_unknown:
            return
        area.is_unknown = True
        for spot in [spot for way in area.area.ways for spot in way.spots]:
            for mark in (codes.CIRCLE, codes.CROSS, ANY_NUMBER):
                area.add(spot, mark)
            for gift in [gift for reward in spot.rewards for gift in (*reward.gifts, *reward.otherwise)]:
                self._give(gift, None)
        for index in range(len(area.area.effects)):
            self._follow(area, index, None)

    # The cells that they can mark

    def _widen(self, area: AreaReach) -> bool:
        """Try each open spot for which something is new. Returns whether there was one."""
        is_new = False
        for way in () if area.is_unknown else area.area.ways:
            rules = [guard.test for guard in way.guards] + [effect.condition for effect in area.area.effects]
            for spot in way.spots:
                self._spend(1 + spot.place // 20)
                if not area.is_open(way, spot):
                    continue
                conditions = [way.write, area.area.rewards_if, *(reward.condition for reward in spot.rewards)]
                scene, count = self._scene(area, way, spot, [*rules, *conditions]), len(area.offers)
                tried, known = self._tried.get(spot, (0, None))
                if (tried, known) != (count, scene):
                    self._tried[spot], is_new = (count, scene), True
                    for index in range(tried if known == scene else 0, count):
                        self._try(area, scene, index)
        for key in self.completed(area):
            for gift, number in area.earned[key]:
                self._give(gift, number)
        return is_new

    def completed(self, area: AreaReach) -> Iterator[str]:
        """The rewards whose cells a player can complete."""
        for key, reward in rewards_of(area.grid.area).items():
            cells, least = area.grid.select(key), codes.CIRCLE if reward.counts == "marks" else codes.CROSS
            if sum(area.holds(cell, least) for cell in cells) >= (reward.at or len(cells)):
                yield key

    def _scene(self, area: AreaReach, way: Way, spot: Spot, rules: list[Expression | None]) -> _Scene:
        places = {place for e in rules if e for place in self._analysis.unknowns_in(e)}
        self._spend(len(places) * (1 + len(area.marks) // 50))
        values = dict(zip(places, map(self._unknown_at((way, spot)), places), strict=True))
        reads_previous = "previous" in self._offers.read[area.grid.name]
        return _Scene(way, spot, area.previous(way, spot) if reads_previous else [codes.EMPTY], values)

    def _results(self, scene: _Scene, read: tuple[Expression, ...], run: Callable[[], int]) -> Iterator[int | None]:
        """All that can come of running some expressions for the offer in hand."""
        m, way, spot = self._m, scene.way, scene.spot

        def after(mark: int) -> int:
            """The machine looks for the previous number on its sheet, which is otherwise blank."""
            before = way.track[spot.place - 1] if spot.place else 0
            m.way, m.spot, m.cell, m.marks[before] = way, spot, spot.cell, mark
            self._spend()
            try:
                return run()
            finally:
                m.marks[before] = codes.EMPTY

        for mark in scene.previous if any(map(self._analysis.reads_previous, read)) else [codes.EMPTY]:
            if mark == ANY_NUMBER:
                yield None
            else:
                yield from self._analysis.results(read, scene.values.__getitem__, partial(after, mark))

    def _values(self, scene: _Scene, e: Expression) -> Iterator[int | None]:
        return self._results(scene, (e,), partial(evaluate, self._m, e))

    def _may_be(self, truth: bool, scene: _Scene, e: Expression | None) -> bool:
        return truth if e is None else any(value in (None, truth) for value in self._values(scene, e))

    def _obstacle(self, scene: _Scene, guards: tuple[Guard, ...]) -> Guard | None:
        """The furthest of some guards that refuses the offer in hand, if one does in every case."""

        def passed() -> int:
            guard = failing_guard(self._m, scene.way, scene.spot, guards)
            return len(guards) if guard is None else guards.index(guard)

        furthest = 0
        for count in self._results(scene, tuple([guard.test for guard in guards]), passed):
            if count is None or count == len(guards):
                return None
            furthest = max(furthest, count)
        return guards[furthest]

    def _can_complete(self, way: Way, mark: int, reward: Reward) -> bool:
        at_first = sum(self._program.blank[cell] >= reward.least for cell in reward.cells)
        return way.over < reward.least <= mark and at_first < reward.needed

    def _try(self, area: AreaReach, scene: _Scene, index: int) -> None:
        way, spot = scene.way, scene.spot
        cell = spot.cell - area.area.first_cell
        self._spend()
        area.offers[index].hold(self._m)
        # Each alone comes first, since one that reads what cannot be told leaves all of them together open.
        for guards in [*zip(way.guards), *[way.guards] * (len(way.guards) > 1)]:
            if guard := self._obstacle(scene, guards):
                if (depth := way.guards.index(guard)) >= area.obstacles.get(cell, (0, None))[0]:
                    area.obstacles[cell] = depth, guard
                return
        area.fitting.add(index)
        number = self._m.number
        marks = {way.mark} if way.write is None else set(map(_written, self._values(scene, way.write)))
        for mark in marks:
            area.add(spot, mark)
        if spot.rewards and way.wins_rewards and self._may_be(True, scene, area.area.rewards_if):
            for reward in [reward for reward in spot.rewards if self._can_complete(way, max(marks), reward)]:
                if self._may_be(True, scene, reward.condition):
                    area.met.add(reward.key)
                    area.earned[reward.key].update((gift, number) for gift in reward.gifts)
                if reward.otherwise and self._may_be(False, scene, reward.condition):
                    area.earned[reward.key].update((gift, number) for gift in reward.otherwise)
        effects = area.area.effects
        for place in [place for place, effect in enumerate(effects) if self._may_be(True, scene, effect.condition)]:
            area.firing[place].add((cell, way.over))
            self._follow(area, place, number)


def _written(number: int | None) -> int:
    return ANY_NUMBER if number is None or abs(number) > limits.WRITTEN else codes.ZERO + number
