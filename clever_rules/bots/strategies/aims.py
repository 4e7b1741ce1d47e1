"""All that a player could aim at in a ruleset, found from its rules alone."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ...engine.analysis import rewards_of_area
from ...engine.door import Action, Area, Expression, Gift, Program, Step, Term, codes
from ...language.faults import Path
from ...language.model import is_ability, is_only_a_price, title_of
from ...wording.english import listing
from ..steering import ChooseGift, Goal, MarkCells, MeetCondition, Pull, RaiseValue, SpendAction, UseWay
from .conditions import (
    ConditionPulls,
    Part,
    conditions_and_measures,
    is_one_word,
    is_up_to_the_player,
    reads_a_score,
    what_must_rise_together,
)

# How hard an aim pulls at first, in units. A unit is about what a good mark is worth in the game at hand.
_FOR_A_MARK = 1.5
_FOR_A_COUNT = 2.5
_FOR_A_WHOLE_CONDITION = 12.0
_BEYOND_ALL_ELSE = 1000.0
_FOR_A_POINT = 0.6  # this one is in points

_MOST_PARTS = 16  # of one score term, that are aimed at one by one
_MOST_COUNTS = 16  # of the marks in one area, that are aimed at
_LONGEST_CHAIN = 3  # of actions that each pay for the next


class Aim(NamedTuple):
    """A goal, with its words for a designer and the rule that it comes from.

    `strength` is what a step towards it seems to be worth at first: in units, or else in points. An aim of several
    goals has pulls in place of one goal, and the points of each are its share of the strength.
    """

    advice: str  # as in "fill all of the top row"
    path: Path
    goal: Goal | tuple[Pull, ...]
    strength: float
    is_in_points: bool = False
    prize: int = 0  # for meeting it, if the rules state one

    def pulls(self, points: float) -> list[Pull]:
        if isinstance(self.goal, Goal):
            return [Pull(self.goal, points)]
        return [Pull(share.goal, share.points * points) for share in self.goal]

    @property
    def can_be_tuned(self) -> bool:
        return abs(self.strength) != _BEYOND_ALL_ELSE


class Leaning(NamedTuple):
    """An aim by its index in `aims_of`, and the points for each step towards it. It can be sent to a worker."""

    aim: int
    points: float


Strategy = tuple[Leaning, ...]


@dataclass(frozen=True, kw_only=True)
class Find:
    """A strategy that a probe found, as far as training needs it: its aims, and the fingerprint of their rules."""

    _leanings: Strategy = field(repr=False)
    _rules: str = field(repr=False)


def pulls_of(program: Program, strategy: Strategy) -> tuple[Pull, ...]:
    aims = aims_of(program)
    return tuple(pull for leaning in strategy for pull in aims[leaning.aim].pulls(leaning.points))


def advice_of(program: Program, strategy: Strategy) -> str:
    aims = aims_of(program)
    return ", and ".join(aims[leaning.aim].advice for leaning in strategy)


@lru_cache(maxsize=16)
def aims_of(program: Program) -> tuple[Aim, ...]:
    """The aims of a program, always in the same order. Those that a large sheet has by the hundred come last."""
    finder = _Finder(program)
    aims = [*finder.of_extras(), *finder.of_actions(), *finder.of_counts(), *finder.of_steps(), *finder.of_ends()]
    for area in program.areas:
        aims += finder.of_area(area)
    for area in program.areas:
        for term in area.terms:
            aims += finder.of_term(area, term)
        aims += finder.of_rewards(area)
        aims += finder.of_filling(area)
    return tuple(aims)


class _Finder:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._rules = program.definition.rules
        self._conditions = ConditionPulls(program)

    def of_actions(self) -> Iterator[Aim]:
        """Each action is used always, never, or only in the last third of the rounds."""
        last_round = max(self._program.rounds)
        last_early_round = 2 * last_round // 3 if self._program.has_fixed_rounds else 0
        for action in self._program.actions:
            path = ("actions", action.name)
            title = title_of(action.name, self._rules.actions[action.name])
            if is_only_a_price(self._rules.actions[action.name]):
                yield Aim(f"hold {title} back", path, _stock_of(action.row), _FOR_A_MARK)
                yield Aim(f"spend {title} freely", path, _stock_of(action.row), -_FOR_A_MARK)
                continue
            yield Aim(f"use {title} whenever you can", path, SpendAction(action.index, last_round), _BEYOND_ALL_ELSE)
            yield Aim(f"never use {title}", path, SpendAction(action.index, last_round), -_BEYOND_ALL_ELSE)
            if last_early_round:
                advice = f"use {title} only after round {last_early_round}"
                yield Aim(advice, path, SpendAction(action.index, last_early_round), -_BEYOND_ALL_ELSE)
            if not is_ability(self._rules.actions[action.name]):
                yield Aim(f"win {title} as often as you can", path, _count_in(action.row.slot), _FOR_A_MARK)
                yield Aim(f"hold {title} back", path, _count_in(action.row.unspent_slot), _FOR_A_MARK)
            needs = self._needs_of(action, 1.0, _LONGEST_CHAIN)
            if needs:
                spending = Pull(SpendAction(action.index, last_round), _BEYOND_ALL_ELSE)
                yield Aim(f"gather what {title} takes, and use it", path, (spending, *needs), _FOR_A_COUNT)

    def _needs_of(self, action: Action, share: float, links: int) -> list[Pull]:
        """Pulls towards an action's costs and condition, and weaker ones towards what it takes to get those."""
        needs: list[Pull] = []
        if action.condition is not None:
            towards = self._conditions.towards(action.condition, ())
            whole = share * _FOR_A_WHOLE_CONDITION / _FOR_A_COUNT
            needs += [Pull(pull.goal, pull.points * whole) for pull in towards]
        for cost in dict.fromkeys(action.costs):
            needs.append(Pull(_stock_of(self._program.gifts[cost]), share))
            supplier = next((other for other in self._program.actions if cost in other.gifts), None)
            if supplier is not None and links > 1:
                needs += self._needs_of(supplier, share / (len(supplier.costs) + 1), links - 1)
        return needs

    def of_counts(self) -> Iterator[Aim]:
        """Counters and scoring bonuses, and the counts of entries and passes that some rule reads."""
        for gift in self._program.gifts:
            if gift.kind == codes.COUNTED:
                section = "counters" if gift.name in self._rules.counters else "bonuses"
                title = title_of(gift.name, getattr(self._rules, section)[gift.name])
                yield Aim(f"collect {title}", (section, gift.name), _count_in(gift.slot), _FOR_A_COUNT)
                yield Aim(f"avoid {title}", (section, gift.name), _count_in(gift.slot), -_FOR_A_COUNT)
        for word, slot in self._program.counts:
            if word.endswith(")") and not word.startswith("used_this_"):  # the others last only for a turn or round
                yield Aim(f"raise {word}", ("turn",), _count_in(slot), _FOR_A_COUNT)
                yield Aim(f"keep {word} low", ("turn",), _count_in(slot), -_FOR_A_COUNT)

    def of_extras(self) -> Iterator[Aim]:
        for extra in self._program.extras:
            section = "extras" if extra.slot == codes.NONE else "bonuses"
            title = title_of(extra.name, getattr(self._rules, section)[extra.name])
            path = (section, extra.name)
            advice = f"play for the points of '{title}'"
            if extra.condition is not None:
                prize = _stated(extra.points)
                yield from self._of_condition(advice if prize >= 0 else f"avoid {title}", path, extra.condition, prize)
            yield from self._of_amount(advice, path, extra.points)

    def of_steps(self) -> Iterator[Aim]:
        """What a step gives under a condition or by a count, and what it lets a player choose."""
        paths = {placed.name: placed.path for placed in self._program.definition.steps}
        for step in self._program.steps:
            if step.name not in paths or step.op == codes.AGAIN:
                continue
            path = paths[step.name]
            if step.condition is not None:
                prize = self._prize_of(step)
                verb = "bring about" if prize >= 0 else "avoid"
                yield from self._of_condition(f"{verb} the step '{step.name}'", path, step.condition, prize)
            yield from self._of_amount(f"play for the step '{step.name}'", path, step.times)
            if step.op == codes.ASK:
                for gift in step.gifts:
                    advice = f"choose {self._program.gifts[gift].name} in the step '{step.name}'"
                    yield Aim(advice, path, ChooseGift(gift), _BEYOND_ALL_ELSE)

    def _prize_of(self, step: Step) -> int:
        """The points that a step's gifts score, as far as the rules state them."""
        if step.op != codes.GIVE:
            return 0
        by_slot = {extra.slot: _stated(extra.points) for extra in self._program.extras if extra.slot != codes.NONE}
        points = sum(by_slot.get(self._program.gifts[gift].slot, 0) for gift in step.gifts)
        return points if step.times is None else points * _stated(step.times)

    def of_ends(self) -> Iterator[Aim]:
        ends = [*self._program.ends, *(end for step in self._program.steps for end in step.ends)]
        for end in ends:
            if is_up_to_the_player(end.condition):
                path = ("ends", end.name)
                yield from self._of_condition(f"hurry the end '{end.name}'", path, end.condition)
                keeping_away = MeetCondition(end.condition, (), 1)
                yield Aim(f"put off the end '{end.name}'", path, keeping_away, -_FOR_A_WHOLE_CONDITION)

    def of_area(self, area: Area) -> Iterator[Aim]:
        path = ("areas", area.name)
        title = self._title(area)
        marks = RaiseValue(Expression(codes.MARKS, a=codes.CIRCLE, cells=self._cells_of(area)), ())
        score = RaiseValue(Expression(codes.AREA_SCORE, a=area.index), ())
        yield Aim(f"favor {title}", path, marks, _FOR_A_MARK)
        yield Aim(f"neglect {title}", path, marks, -_FOR_A_MARK)
        yield Aim(f"play for points in {title}", path, score, _FOR_A_POINT, is_in_points=True)
        for way in area.ways:
            if any(spot.option for spot in way.spots):  # a player chooses between it and another
                yield Aim(f"prefer '{way.name}' in {title}", (*path, "ways", way.name), UseWay(way), _FOR_A_COUNT)

    def of_filling(self, area: Area) -> Iterator[Aim]:
        """So many of an area's cells, since any rule may pay from some count on."""
        cells = self._cells_of(area)
        for count in range(len(cells), max(len(cells) - _MOST_COUNTS, 1), -1):
            advice = f"fill {_how_many(count, cells)} of {self._title(area)}"
            yield Aim(advice, ("areas", area.name), MarkCells(area, cells, codes.CIRCLE, count), _FOR_A_MARK)

    def of_term(self, area: Area, term: Term) -> Iterator[Aim]:
        """The best count of its table, what its points are worked out from, and each of its parts alone."""
        path = ("areas", area.name, "score", term.name)
        advice = f"play for the score '{term.name}' of {self._title(area)}"
        counts_marks = term.points.op == codes.MARKS
        if term.by_count and not counts_marks:
            yield Aim(advice, path, RaiseValue(term.points, term.parts), _FOR_A_COUNT)
        if term.needs_mark or len(term.parts) > _MOST_PARTS:
            return
        for part in term.parts:
            where = self._cells_title(area, part)
            if term.by_count and counts_marks:
                count = _best_count(term.by_count[: len(part) + 1])
                goal = MarkCells(area, part, term.points.a, count)
                yield Aim(f"fill {_how_many(count, part)} of {where}", (*path, "by_count", count), goal, _FOR_A_MARK)
            elif len(term.parts) > 1:
                yield Aim(f"fill all of {where}", path, MarkCells(area, part, codes.CIRCLE, len(part)), _FOR_A_MARK)
            in_part = f"{advice} in {where}" if len(term.parts) > 1 else advice
            if term.condition is not None:
                yield from self._of_condition(in_part, path, term.condition, part=part)
            if not term.by_count and not is_one_word(term.points):
                yield from self._of_amount(in_part, path, term.points, part)

    def of_rewards(self, area: Area) -> Iterator[Aim]:
        for reward in rewards_of_area(area):
            prize = listing([self._program.gifts[gift].name for gift in dict.fromkeys(reward.gifts)])
            needs_all = reward.needed == len(reward.cells)
            cells = _with_cells_before(area, reward.cells) if needs_all else reward.cells
            goal = MarkCells(area, cells, reward.least, len(cells) if needs_all else reward.needed)
            advice = f"go for the {prize} at {self._title(area)} {reward.key}"
            yield Aim(advice, ("areas", area.name, "rewards", reward.key), goal, _FOR_A_MARK)

    def _of_condition(
        self, advice: str, path: Path, condition: Expression, prize: int = 0, part: Part = ()
    ) -> Iterator[Aim]:
        """To meet a condition, or to fail it if its prize is a penalty."""
        if prize < 0:
            condition = Expression(codes.NOT, (condition,))
        pulls = self._conditions.towards(condition, part)
        if pulls:
            yield Aim(advice, path, pulls, _FOR_A_WHOLE_CONDITION, prize=abs(prize))

    def _of_amount(self, advice: str, path: Path, amount: Expression | None, part: Part = ()) -> Iterator[Aim]:
        """The aims in a formula. Nothing tells which way each of its conditions and measures should go."""
        conditions, measures = conditions_and_measures(amount)
        parts = (part,) if part else ()
        for condition in conditions:
            yield from self._of_condition(advice, path, condition, part=part)
            yield from self._of_condition(advice, path, Expression(codes.NOT, (condition,)), part=part)
        for measure in measures:
            is_score = reads_a_score(measure)
            strength = _FOR_A_POINT if is_score else _FOR_A_COUNT
            yield Aim(advice, path, RaiseValue(measure, parts), strength, is_score)
            yield Aim(advice, path, RaiseValue(measure, parts), -strength, is_score)
        counts = [measure for measure in what_must_rise_together(measures) if not reads_a_score(measure)]
        if len(counts) > 1:
            yield Aim(advice, path, tuple(Pull(RaiseValue(count, parts), 1.0) for count in counts), _FOR_A_COUNT)

    def _cells_of(self, area: Area) -> tuple[int, ...]:
        return tuple(area.first_cell + cell for cell in self._program.definition.grids[area.name].cells)

    def _title(self, area: Area) -> str:
        return title_of(area.name, self._rules.areas[area.name])

    def _cells_title(self, area: Area, cells: tuple[int, ...]) -> str:
        """An area, one of its rows or columns, or some of its cells."""
        grid = self._program.definition.grids[area.name]
        own = [cell - area.first_cell for cell in cells]
        title = self._title(area)
        if len(own) == len(grid.cells):
            return title
        rows, columns = {grid.row(cell) for cell in own}, {grid.column(cell) for cell in own}
        if len(rows) == 1 and grid.rows > 1 and len(own) > 1:
            return f"{title} row {min(rows)}"
        if len(columns) == 1 and len(own) > 1:
            return f"{title} column {min(columns)}"
        if len(own) == 1:
            return f"{title} {grid.label(own[0])}"
        return f"{title} from {grid.label(own[0])} to {grid.label(own[-1])}"


def _count_in(slot: int) -> RaiseValue:
    return RaiseValue(Expression(codes.SEAT_SLOT, a=slot), ())


def _stock_of(gift: Gift) -> RaiseValue:
    return _count_in(gift.unspent_slot if gift.kind == codes.ROW else gift.slot)


def _stated(amount: Expression) -> int:
    """An amount that is a plain number, or else 0."""
    return amount.a if amount.op == codes.CONSTANT else 0


def _how_many(count: int, cells: tuple[int, ...]) -> str:
    return "all" if count == len(cells) else f"{count} cells"


def _best_count(points_by_count: tuple[int, ...]) -> int:
    """The count that pays most for each mark."""
    counts = range(1, len(points_by_count))
    return max(counts, key=lambda count: points_by_count[count] / count, default=1)


def _with_cells_before(area: Area, cells: tuple[int, ...]) -> tuple[int, ...]:
    """Some cells, and those that have to be marked first where they lie on a track without skipping."""
    found = dict.fromkeys(cells)
    for way in area.ways:
        if way.track and not way.skipping:
            furthest = max((way.at[cell].order for cell in cells if cell in way.at), default=0)
            found |= dict.fromkeys(way.free[:furthest])
    return tuple(found)
