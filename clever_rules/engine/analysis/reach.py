"""Which cells can ever be marked, and which gifts can ever be won?

It starts from the blank sheet, and adds every entry that the rules could allow until nothing new turns up. So it may
count too much as within reach, but never too little: what it leaves out, no game can reach.
"""

from collections import Counter, defaultdict
from functools import cached_property
from itertools import product

from ...language import ranges
from ...language.analysis.answer import Answer
from ...language.analysis.gifts import givers
from ...language.analysis.reads import entry_rules, parts_reading
from ...language.faults import Path
from ...language.model import is_ability
from ...language.topics import Topic
from ..machine import codes
from ..machine.records import Area, Guard, Program, Reward, Spot, Way
from .area_scores import possible_scores
from .entries import PrizeResult, entry_analysis, rewards_of_area
from .evaluation import Scene
from .offers import Offered
from .sheets import PartlyKnownSheet

_MOST_TRIES = 300_000  # of an offer on a spot; a few seconds' worth, and the bundled games need a tenth
_MOST_WORDS_SPLIT = 2
_NEARBY_MARKS = {Topic.AREA, Topic.AROUND}


class TooIntricate(Exception):
    """The rules have too many cases to go through."""


class AreaReach:
    """What can happen in one area. Its methods take cells as the area's grid counts them."""

    def __init__(self, area: Area, sheet: PartlyKnownSheet) -> None:
        self.area = area
        self._sheet = sheet
        self.offered: set[str] = set()  # the dice, sums and bonuses that can come here
        self.fitting: set[str] = set()  # those of them that some cell takes
        self.circled: set[int] = set()
        self.obstacles: dict[int, Guard] = {}  # by cell, the furthest requirement that refused an offer
        self.prizes: defaultdict[Reward, set[PrizeResult]] = defaultdict(set)
        # For each effect that can happen, by its index: the cells where it can, each with what that held before
        self.effects: defaultdict[int, set[tuple[int, int]]] = defaultdict(set)

    def can_hold(self, cell: int, least: int) -> bool:
        """Whether a cell can come to hold some mark, or a higher one."""
        return self._sheet.may_hold(self.area.first_cell + cell, least)

    def obstacle_at(self, cell: int) -> Guard | None:
        return self.obstacles.get(self.area.first_cell + cell)

    def has_way_to(self, cell: int) -> bool:
        return any(self.area.first_cell + cell in way.at for way in self.area.ways)

    def completed_rewards(self) -> list[Reward]:
        """The rewards whose cells can be completed."""
        return [
            reward
            for reward in rewards_of_area(self.area)
            if sum(self._sheet.may_hold(cell, reward.least) for cell in reward.cells) >= reward.needed
        ]

    def rewards_won(self) -> set[str]:
        """The keys of the rewards that can be won."""
        return {reward.key for reward in self.completed_rewards() if PrizeResult.WON in self.prizes[reward]}


class Reach:
    """All that can be reached in a program. Every step counts as taken. Raises `TooIntricate`."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.sheet = PartlyKnownSheet(program, is_finished=False)
        self.areas = {area.name: AreaReach(area, self.sheet) for area in program.areas}
        self._analysis = entry_analysis(program)
        self._scene = Scene(self.sheet)
        self._givers = givers(program.definition)
        self._cases = {area: self._cases_to_try_apart(area) for area in program.areas}
        self._given: set[str] = set()
        self._waiting_dice: set[int] = set()  # the areas in which an effect lets other dice be entered
        self._tried: dict[Spot, object] = {}
        self._tries = 0
        self._changes = 0
        self._give_what_needs_no_entry()
        before = -1
        while before != self._changes:
            before = self._changes
            for reach in self.areas.values():
                self._widen(reach)

    def can_hold(self, path: Path) -> Answer:
        """Whether a condition that reads no entry can ever be true. The answer is never a sure yes."""
        scene = Scene(self.sheet)
        scene.area_scores = self._area_scores
        return Answer.NO if self._analysis.holds(scene, path) is Answer.NO else Answer.CANNOT_TELL

    @cached_property
    def _area_scores(self) -> dict[str, ranges.Range]:
        return {area.name: possible_scores(self._analysis.evaluator, self.sheet, area) for area in self.program.areas}

    def _give_what_needs_no_entry(self) -> None:
        rules = self.program.definition.rules
        for giver in self._givers:
            is_played_round = giver.cause == "round" and int(giver.path[-1]) < max(self.program.rounds)
            if giver.step or is_played_round:
                self._give(*giver.names)
        self._give(*(name for name, action in rules.actions.items() if is_ability(action)))

    def _give(self, *names: str) -> None:
        """Count some gifts as won, and so all that their rows and their use give."""
        for name in set(names) - self._given:
            self._given.add(name)
            self._changes += 1
            for giver in self._givers:
                if giver.path[:2] == ("actions", name):
                    self._give(*giver.names)

    def _available(self, area: Area) -> list[Offered]:
        """The offers of dice, of sums, and of the bonuses that are known to be won."""
        bonuses = self.program.definition.rules.bonuses
        found = []
        for offer, sources in self._analysis.offers[area].offers:
            is_waiting_die = offer.is_pending and area.index not in self._waiting_dice
            at_hand = {name for name in sources if name in self._given or not (name in bonuses or is_waiting_die)}
            if at_hand:
                found.append(Offered(offer, at_hand))
        return found

    def _widen(self, reach: AreaReach) -> None:
        area, offers = reach.area, self._available(reach.area)
        reach.offered.update(*(sources for _, sources in offers))
        for way in area.ways:
            for spot in way.spots:
                if self._is_open(reach, way, spot):
                    self._try_spot(reach, way, spot, offers)
        for reward in reach.completed_rewards():
            for prize in reach.prizes[reward]:
                self._give(*(self.program.gifts[gift].name for gift in prize.gifts_of(reward)))

    def _is_open(self, reach: AreaReach, way: Way, spot: Spot) -> bool:
        has_circle = spot.cell in reach.circled or self.program.blank[spot.cell] == codes.CIRCLE
        return (way.over == codes.EMPTY or has_circle) and not self.sheet.gap_before(way, spot)

    def _try_spot(self, reach: AreaReach, way: Way, spot: Spot, offers: list[Offered]) -> None:
        """Try each offer on a spot, unless nothing that its rules read has changed since the last time."""
        scene, reads_other_cells = self._scene, self._analysis.reads_other_cells(reach.area)
        scene.select_spot(way, spot)
        sheet_version = self._changes if reads_other_cells else 0
        is_reached = self.sheet.is_within_reach(way, spot, None)
        situation = sum(len(sources) for _, sources in offers), scene.previous, sheet_version, is_reached
        if self._tried.get(spot) == situation:
            return
        self._tried[spot] = situation
        self._tries += len(offers) * len(self._cases[reach.area]) + spot.place // 20
        if self._tries > _MOST_TRIES:
            raise TooIntricate
        with self.sheet.just_before(way, spot, with_track=reads_other_cells):
            found = []
            for is_zero in self._cases[reach.area]:
                scene.is_zero = is_zero
                found += [self._try_offer(reach, offered) for offered in offers]
        marks = ranges.union(found)
        if marks.holds(codes.CIRCLE) and spot.cell not in reach.circled:
            reach.circled.add(spot.cell)
            self._changes += 1
        if not marks.is_empty and self.sheet.allow(spot, marks):
            self._changes += 1

    def _cases_to_try_apart(self, area: Area) -> list[dict[str, bool]]:
        """Where rules read one count or cell twice, a first entry or an empty neighbor often has rules of its own.

        Ranges would let each reading have another value, so the word is tried as zero and as anything else.
        """
        rules = entry_rules(self.program.definition, area.name).values()
        readings = Counter(str(node.value) for node in parts_reading(_NEARBY_MARKS, *rules) if node.kind == "word")
        words = [word for word, count in readings.most_common(_MOST_WORDS_SPLIT) if count > 1]
        return [dict(zip(words, case, strict=True)) for case in product((True, False), repeat=len(words))]

    def _try_offer(self, reach: AreaReach, offered: Offered) -> ranges.Range:
        """Note what an offer can do at the selected spot. Returns the marks that it can make there."""
        scene, way, spot = self._scene, self._scene.way, self._scene.spot
        scene.select_offer(offered.offer)
        fits, obstacle = self._analysis.fit(scene)
        if obstacle:
            furthest = reach.obstacles.get(spot.cell)
            if furthest not in way.guards or way.guards.index(obstacle) >= way.guards.index(furthest):
                reach.obstacles[spot.cell] = obstacle
        if fits is Answer.NO:
            return ranges.EMPTY
        reach.fitting |= offered.sources
        self._give(*(self.program.gifts[gift].name for gift in way.gifts))
        marks = self._analysis.marks(scene)
        for reward in spot.rewards:
            marked_at_first = sum(self.program.blank[cell] >= reward.least for cell in reward.cells)
            if way.over < reward.least <= marks.highest and marked_at_first < reward.needed:
                reach.prizes[reward].update(self._analysis.prizes(scene, reward))
        for index, effect in enumerate(reach.area.effects):
            if self._analysis.happens(scene, effect) is Answer.NO:
                continue
            reach.effects[index].add((spot.cell, way.over))
            if effect.gift >= 0:
                self._give(self.program.gifts[effect.gift].name)
            elif effect.area not in self._waiting_dice:
                self._waiting_dice.add(effect.area)
                self._changes += 1
        return marks
