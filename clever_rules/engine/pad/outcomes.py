"""The different outcomes that an entry on a pad can have, and how the machine carries one out."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from ...language.analysis.answer import Answer
from ...language.ranges import Range
from ..analysis.entries import EntryAnalysis, PrizeResult
from ..analysis.evaluation import Scene
from ..analysis.offers import has_connected_cells
from ..machine import codes
from ..machine.gifts import give, remove_pending
from ..machine.marking import completes_reward, put_mark
from ..machine.records import Area, Program, Reward, Spot, Target, Way
from ..machine.state import Entry, Machine, Pending
from ..moves import Move, entry_move

MARK = "mark"
"""What makes an entry on a pad, in place of a die."""

_MOST_QUESTIONS = 6
_MOST_OUTCOMES = 8000  # on a whole sheet

# A bonus can take over the number of the entry that wins it. If that number is unknown, each is an outcome of its own.
_MOST_NUMBERS = 64


class Outcome(NamedTuple):
    """All that decides what an entry does, apart from the mark itself."""

    way: Way
    spot: Spot
    prizes: tuple[tuple[Reward, PrizeResult], ...]
    other_gifts: tuple[int, ...]  # those of the effects and of the way
    number: int  # that a gift takes over; 0 where none does


class Attempt(NamedTuple):
    """An outcome, with the marks that can go with it, and what a die that leads to it counts as."""

    outcome: Outcome
    marks: Range
    counts_as: int


@dataclass(frozen=True, slots=True)
class Marking:
    """What an entry does to the machine that holds a pad's sheet, once it is called. It may use up a `pending` one."""

    outcome: Outcome
    mark: int
    pending: Pending | None = None

    def __call__(self, machine: Machine) -> None:
        source = MARK
        if self.pending is not None:
            remove_pending(machine, self.pending.source, self.pending.number, self.outcome.way.area)
            source = machine.program.sources[self.pending.source].name
        carry_out(machine, self.outcome, self.mark, source)


@lru_cache(maxsize=16)
def most_questions(program: Program) -> int:
    """For how many of its prizes one entry asks whether they were won. The player takes further ones with a move.

    Each question doubles the moves, so a very large sheet asks fewer.
    """
    spots = sum(len(way.spots) for area in program.areas for way in area.ways)
    questions = _MOST_QUESTIONS
    while questions > 1 and spots * 2**questions > _MOST_OUTCOMES:
        questions -= 1
    return questions


def prizes_with_a_condition(area: Area, spot: Spot) -> int:
    """How many prizes of one entry can be in doubt."""
    rewards = [reward for reward in spot.rewards if reward.condition or area.rewards_if]
    return len(rewards) + len(_gifts_in_doubt(area))


def _gifts_in_doubt(area: Area) -> list[tuple[int, ...]]:
    """What each effect or way gives that need not follow every mark. An entry of several cells gives only once."""
    effects = [effect for effect in area.effects if effect.for_each_die is None]
    found: list[tuple[int, ...]] = [(each.gift,) for each in effects if each.condition or has_connected_cells(area)]
    return found + [way.gifts for way in area.ways if way.gifts and way.size is not None]


def attempts_in(analysis: EntryAnalysis, scene: Scene) -> Iterator[Attempt]:
    """Each outcome that the selected offer can have at the selected spot, whose requirements it may meet."""
    marks = analysis.marks(scene)
    if marks.is_empty:
        return
    way, spot, program = scene.way, scene.spot, analysis.program
    rewards = [
        reward
        for index, reward in enumerate(spot.rewards)
        if completes_reward(scene.machine, way, spot, index, marks.highest)
    ]
    effects = [effect for effect in program.areas[way.area].effects if effect.for_each_die is None]
    if not (rewards or effects or way.gifts):
        yield Attempt(Outcome(way, spot, (), (), 0), marks, scene.offer.counts_as)
        return
    questions = _Questions(most_questions(program))
    prize_choices = [questions.prizes(analysis.prizes(scene, reward)) for reward in rewards]
    gift_choices = [questions.gifts((effect.gift,), analysis.happens(scene, effect)) for effect in effects]
    if way.gifts:
        gift_choices.append(questions.gifts(way.gifts, analysis.ends_entry(scene)))
    for prizes, given in product(product(*prize_choices), product(*gift_choices)):
        other_gifts = tuple(gift for gifts in given for gift in gifts)
        outcome = Outcome(way, spot, tuple(zip(rewards, prizes, strict=True)), other_gifts, 0)
        if not _passes_its_number_on(program, outcome):
            yield Attempt(outcome, marks, scene.offer.counts_as)
            continue
        for number in islice(scene.offer.number.numbers(), _MOST_NUMBERS):
            yield Attempt(outcome._replace(number=number), marks, scene.offer.counts_as or number)


class _Questions:
    """Leaves a choice for the first few prizes of an entry that are in doubt. The others count as not won."""

    def __init__(self, most: int) -> None:
        self._left = most

    def _may_ask(self) -> bool:
        self._left -= 1
        return self._left >= 0

    def prizes(self, possible: list[PrizeResult]) -> list[PrizeResult]:
        if len(possible) <= 1 or self._may_ask():
            return possible
        return [PrizeResult.FORFEITED]

    def gifts(self, gifts: tuple[int, ...], are_given: Answer) -> list[tuple[int, ...]]:
        if are_given is Answer.CANNOT_TELL and self._may_ask():
            return [(), gifts]
        return [gifts if are_given is Answer.YES else ()]


def gifts_beyond_questions(program: Program, area: Area) -> list[int]:
    """The gifts of an area in which one entry can have more prizes in doubt than it asks about."""
    spots = [spot for way in area.ways for spot in way.spots]
    crowded = [spot for spot in spots if prizes_with_a_condition(area, spot) > most_questions(program)]
    if not crowded:
        return []
    rewards = [reward for spot in crowded for reward in spot.rewards if reward.condition or area.rewards_if]
    found = [gift for reward in rewards for gift in (*reward.gifts, *reward.otherwise)]
    return found + [gift for gifts in _gifts_in_doubt(area) for gift in gifts]


def _passes_its_number_on(program: Program, outcome: Outcome) -> bool:
    won = [*outcome.other_gifts, *(gift for reward, prize in outcome.prizes for gift in prize.gifts_of(reward))]
    sources = [program.gifts[gift].source for gift in won if program.gifts[gift].kind == codes.PENDING]
    return any(program.sources[source].takes_number for source in sources)


def carry_out(machine: Machine, outcome: Outcome, mark: int, source: str) -> None:
    """Make an entry whose outcome is known. `source` is the name of what makes it."""
    spot, program = outcome.spot, machine.program
    area = program.areas[outcome.way.area]
    put_mark(machine, area, spot.cells, mark)
    if machine.log is not None:
        move = entry_move(source, None, area.name, spot.label, None, ())
        machine.log.marked(machine.seat, _entry_without_dice(move, area, outcome), mark)
    for reward, prize in outcome.prizes:
        for gift in prize.gifts_of(reward):
            give(machine, program.gifts[gift], outcome.number, "reward", area.name, reward.key)
        if prize is PrizeResult.FORFEITED and machine.log is not None:
            for gift in reward.gifts:
                machine.log.lost(machine.seat, program.gifts[gift].name, "forfeited", "reward", area.name, reward.key)
    for gift in outcome.other_gifts:
        give(machine, program.gifts[gift], outcome.number, "effect", area.name, None)


def _entry_without_dice(move: Move, area: Area, outcome: Outcome) -> Entry:
    """A pad's entry, for the log. Like a bonus, it takes no die and spends no action."""
    return Entry(
        kind=codes.BONUS,
        move=move,
        source=codes.NONE,
        number=0,
        action=codes.NONE,
        dice=0,
        tag=codes.NONE,
        target=Target(area),
        way=outcome.way,
        spot=outcome.spot,
        changer=codes.NONE,
        changes=0,
    )
