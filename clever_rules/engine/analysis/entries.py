"""Which entries can reach an area, what do they write, and what do they win?"""

from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import NamedTuple

from ...language import ranges, topics
from ...language.analysis.answer import Answer
from ...language.analysis.numbers import EntryNumbers, can_be_written
from ...language.analysis.possible import constant_of, sizes_of
from ...language.analysis.reads import entry_rules, topics_of
from ...language.definition import Rule
from ...language.faults import Path
from ...language.ranges import Range
from ...language.topics import Topic, Topics
from ..machine import codes
from ..machine.records import Area, Effect, Guard, Program, Reward
from .evaluation import Evaluator, Scene
from .offers import AreaOffers, find_offers, has_connected_cells


class Fit(NamedTuple):
    """Whether an offer can be entered at a spot. Where a requirement keeps it out, the first such is the `obstacle`."""

    answer: Answer
    obstacle: Guard | None = None


class PrizeResult(Enum):
    """What becomes of a reward when an entry completes its cells."""

    WON = auto()
    OTHERWISE = auto()
    FORFEITED = auto()

    def gifts_of(self, reward: Reward) -> tuple[int, ...]:
        if self is PrizeResult.FORFEITED:
            return ()
        return reward.gifts if self is PrizeResult.WON else reward.otherwise


class EntryAnalysis:
    """Judges entries in any scene, for one number of players or else for any. Threads may share it.

    The topics that are `assumed` are read as in a solo game, and requirements that read them count as met.
    """

    def __init__(self, program: Program, players: int | None = None, assumed: Topics = frozenset()) -> None:
        self.program = program
        self.evaluator = Evaluator(program, sizes_of(program.definition, players), assumed)
        self._assumed = assumed
        self._requirements: dict[object, list[tuple[Guard, Rule]]] = {}
        self._reads: dict[Area, Topics] = {}

    @cached_property
    def numbers(self) -> EntryNumbers:
        return EntryNumbers(self.program.definition)

    @cached_property
    def offers(self) -> dict[Area, AreaOffers]:
        return find_offers(self.evaluator, self.numbers)

    def reads(self, area: Area) -> Topics:
        """All that an area's rules for entries read."""
        if area not in self._reads:
            self._reads[area] = topics_of(*entry_rules(self.program.definition, area.name).values())
        return self._reads[area]

    def reads_other_cells(self, area: Area) -> bool:
        """Whether an entry in an area depends on other marks than the number before it."""
        return has_connected_cells(area) or not self.reads(area).isdisjoint(topics.MARKED - {Topic.PREVIOUS})

    def holds(self, scene: Scene, path: Path) -> Answer:
        return Answer.to(self.evaluator.value(scene, path))

    def fit(self, scene: Scene) -> Fit:
        answer = self._can_go_there(scene)
        if answer is Answer.NO:
            return Fit(answer)
        for guard, rule in self._requirements_of(scene):
            is_met = self._is_met(scene, guard, rule)
            if not is_met.can_be_true:
                return Fit(Answer.NO, guard)
            if is_met.can_be_false:
                answer = Answer.CANNOT_TELL
        if not scene.offer.known:  # the requirements were too many to go through
            return Fit(Answer.CANNOT_TELL)
        return Fit(answer)

    def _can_go_there(self, scene: Scene) -> Answer:
        """Whether the offer can come to the spot, leaving the requirements aside."""
        way, spot, offer = scene.way, scene.spot, scene.offer
        way_in = offer.way_in(way)
        if way_in is not None and spot.cell not in way_in.at:
            return Answer.NO
        if way.track and not scene.sheet.is_within_reach(way, spot, way_in):
            return Answer.NO
        if way.size is None:
            return Answer.YES if offer.starts_entry else Answer.NO
        if not offer.starts_entry:
            neighbors = self.program.neighbors[spot.cell]
            if not any(cell in way.at and scene.sheet.may_hold(cell, way.mark) for cell in neighbors):
                return Answer.NO
        cells = self._cells_marked(scene)
        if cells.is_empty or cells.highest < (1 if offer.starts_entry else 2):
            return Answer.NO
        return Answer.YES if cells == ranges.exactly(1) else Answer.CANNOT_TELL  # the others may find no room

    def _cells_marked(self, scene: Scene) -> Range:
        """How many spots the whole entry marks."""
        if scene.way.size is None:
            return ranges.exactly(1)
        return self.evaluator.value(scene, scene.way.size.path) if scene.offer.known else ranges.ANY_NUMBER

    def ends_entry(self, scene: Scene) -> Answer:
        """Whether the spot is the last of its entry. What is due once for an entry comes with that one."""
        cells = self._cells_marked(scene)
        if not scene.offer.starts_entry:
            return Answer.CANNOT_TELL if cells.highest > 2 else Answer.YES
        return Answer.to(ranges.compare("==", cells, ranges.exactly(1)))

    def _requirements_of(self, scene: Scene) -> list[tuple[Guard, Rule]]:
        key = scene.way, scene.offer.aim, scene.offer.known, type(scene.sheet)
        if key not in self._requirements:
            way, definition = scene.way, self.program.definition
            area = self.program.areas[way.area].name
            rules = [*definition.requirements(area), *definition.requirements(area, way.name)]
            by_path = {rule.then: rule for rule in rules}
            binding = (scene.offer.way_in(way) or way).guards
            pairs = [(guard, by_path[guard.path]) for guard in binding]
            self._requirements[key] = [pair for pair in pairs if self._is_judged(scene, pair[1])]
        return self._requirements[key]

    def _is_judged(self, scene: Scene, rule: Rule) -> bool:
        trees = [self.program.definition.expressions[path] for path in (rule.condition, rule.then) if path]
        if not scene.offer.known or not self._assumed.isdisjoint(topics_of(*trees)):
            return False
        return bool(constant_of(self.evaluator.reader(scene, rule.then)) != ranges.TRUE)

    def _is_met(self, scene: Scene, guard: Guard, rule: Rule) -> Range:
        """A requirement that reads `previous` is met where there is no number before."""
        if guard.needs_previous and scene.previous.numbers.is_empty:
            return ranges.TRUE
        applies = self.evaluator.value(scene, rule.condition) if rule.condition else ranges.TRUE
        is_met = ranges.opposite(applies)
        if applies.can_be_true:
            is_met = ranges.either(is_met, self.evaluator.value(scene, rule.then))
        if guard.needs_previous and scene.previous.may_be_missing:
            return ranges.union([is_met, ranges.TRUE])
        return is_met

    def marks(self, scene: Scene) -> Range:
        """What the entry can put in its cell, in the machine's codes."""
        if scene.way.write is None:
            return ranges.exactly(scene.way.mark)
        written = can_be_written(self.evaluator.value(scene, scene.way.write.path))
        if written.members is None:
            return ranges.between(codes.ZERO + written.lowest, codes.ZERO + written.highest)
        return ranges.one_of(codes.ZERO + number for number in written.members)

    def prizes(self, scene: Scene, reward: Reward) -> list[PrizeResult]:
        """What can become of a reward that the entry completes."""
        if not scene.way.wins_rewards:
            return [PrizeResult.FORFEITED]
        rewards_if = self.program.areas[scene.way.area].rewards_if
        is_earned = self.evaluator.value(scene, rewards_if.path) if rewards_if else ranges.TRUE
        is_met = self.evaluator.value(scene, reward.condition.path) if reward.condition else ranges.TRUE
        is_missed = is_earned.can_be_true and is_met.can_be_false
        found = []
        if is_earned.can_be_true and is_met.can_be_true:
            found.append(PrizeResult.WON)
        if is_missed and reward.otherwise:
            found.append(PrizeResult.OTHERWISE)
        if is_earned.can_be_false or (is_missed and not reward.otherwise):
            found.append(PrizeResult.FORFEITED)
        return found

    def happens(self, scene: Scene, effect: Effect) -> Answer:
        """Whether an effect follows the entry. One for other dice then goes on to look at those."""
        is_due = Answer.YES if effect.reads_cell else self.ends_entry(scene)
        if effect.condition is None or is_due is Answer.NO:
            return is_due
        if not (scene.offer.known or self._assumed):  # the rules were too many to go through
            return Answer.CANNOT_TELL
        is_met = self.holds(scene, effect.condition.path)
        return is_due if is_met is Answer.YES else is_met


@lru_cache(maxsize=16)
def entry_analysis(program: Program, players: int | None = None) -> EntryAnalysis:
    return EntryAnalysis(program, players)


def has_uncertain_rewards(area: Area) -> bool:
    """Whether it can matter how an entry completes a reward."""
    conditions = [reward.condition for way in area.ways for spot in way.spots for reward in spot.rewards]
    return area.rewards_if is not None or any(conditions) or not all(way.wins_rewards for way in area.ways)


def rewards_of_area(area: Area) -> list[Reward]:
    """The rewards that some way can work towards."""
    return list(dict.fromkeys(reward for way in area.ways for spot in way.spots for reward in spot.rewards))
