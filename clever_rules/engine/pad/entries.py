"""The entries that a pad offers: any mark that some dice allow, and those of the bonuses that wait."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ...language import ranges
from ...language.analysis.answer import Answer
from ...language.analysis.gifts import givers
from ...language.ranges import Range
from ...language.topics import Topic
from ..analysis.entries import EntryAnalysis
from ..analysis.evaluation import Offer, Scene
from ..analysis.offers import aim_of, bonus_origin, known_of_pending
from ..analysis.sheets import KnownSheet, spots_out_of_order
from ..machine import codes
from ..machine.accessors import is_closed, mark_at
from ..machine.entries import is_open, pending_numbers
from ..machine.records import Area, Program, Spot, Target, Way
from ..machine.state import Machine, Pending
from ..moves import Move, entry_move
from .options import Options
from .outcomes import MARK, Attempt, Marking, Outcome, attempts_in, most_questions, prizes_with_a_condition

MOST_LISTED = 8000
"""About how many moves a pad lists for its whole sheet. Where there are more, each cell lists its own on request."""

_NUMBERS_ON_REQUEST = 60  # for one cell

Change = Callable[[Machine], object]
"""What a move does to the machine that holds a pad's sheet."""


class Wanted(NamedTuple):
    """The moves that are looked for: those in one cell, and perhaps only those of one source and one number."""

    area: str | None
    cell: str | None
    source: str | None = None
    number: int | None = None

    @classmethod
    def like(cls, move: Move) -> "Wanted":
        return cls(move.area, move.cell, move.source or move.action, move.number)


class PadEntries:
    """Lists the entries of one program, for any sheet. Threads may share it."""

    def __init__(self, analysis: EntryAnalysis) -> None:
        self.analysis = analysis
        self._program = program = analysis.program
        self._bonus_origin = bonus_origin(program)
        # Some effects give a bonus for each die beside the one that is entered. A pad cannot see those dice, so it
        # never hands such a bonus out, and the player makes its entry with a `mark` move.
        unseen = {name for giver in givers(program.definition) if giver.cause == "other_dice" for name in giver.names}
        self._asked_for = program.definition.rules.bonuses.keys() - unseen
        self._numbers_listed = max(MOST_LISTED // max(_moves_for_one_number(program), 1), 1)  # for each cell
        self.lists_few_numbers = self._numbers_listed < _NUMBERS_ON_REQUEST

    def offers_for_marks(self, area: Area) -> list[Offer]:
        """The offers that a `mark` move can stand for.

        A bonus that the pad hands out has moves under its own name, so the offer that begins its entry is left out.
        """
        offers = self.analysis.offers[area].offers
        return [offer for offer, sources in offers if not (offer.starts_entry and sources <= self._asked_for)]

    def attempts(
        self, scene: Scene, offers: Iterable[Offer], spots: Sequence[tuple[Way, Spot]]
    ) -> Iterator[tuple[Attempt, Answer]]:
        """How some offers can turn out at some spots, each time with whether it meets the requirements."""
        for offer in offers:
            scene.select_offer(offer)
            for way, spot in spots:
                scene.select_spot(way, spot)
                fits = self.analysis.fit(scene).answer
                if fits is not Answer.NO:
                    yield from ((attempt, fits) for attempt in attempts_in(self.analysis, scene))

    def mark_moves(self, machine: Machine, area: Area, wanted: Wanted | None) -> dict[Move, Marking]:
        """The `mark` moves of an area, or only those that are `wanted`."""
        spots = open_spots(machine, area, wanted.cell if wanted else None)
        if not spots:
            return {}
        by_cell: dict[int, dict[Attempt, None]] = {}
        for attempt, _ in self.attempts(Scene(KnownSheet(machine)), self.offers_for_marks(area), spots):
            by_cell.setdefault(attempt.outcome.spot.cell, {})[attempt] = None
        options = Options(machine)
        moves: dict[Move, Marking] = {}
        for cell in sorted(by_cell):
            moves |= self._mark_moves_in_cell(options, area, list(by_cell[cell]), wanted)
        return moves

    def _mark_moves_in_cell(
        self, options: Options, area: Area, attempts: list[Attempt], wanted: Wanted | None
    ) -> dict[Move, Marking]:
        by_mark: dict[int, dict[Outcome, int]] = {}
        for attempt in attempts:
            for mark in self._listed_marks(attempt.marks, wanted):
                by_mark.setdefault(mark, {}).setdefault(attempt.outcome, attempt.counts_as)
        kept = self._kept_marks(by_mark, wanted)
        for attempt in attempts:
            if attempt.marks.size > self._most_numbers(wanted):  # it may allow a kept mark that it did not list
                for mark in filter(attempt.marks.holds, kept):
                    by_mark[mark].setdefault(attempt.outcome, attempt.counts_as)
        takes_circle_and_cross = codes.CIRCLE in by_mark and codes.CROSS in by_mark
        moves: dict[Move, Marking] = {}
        for mark in kept:
            is_number = mark > codes.CROSS
            needs_way = takes_circle_and_cross and not is_number
            for option, outcome in options.of(by_mark[mark], mark, needs_way=needs_way).items():
                number = mark - codes.ZERO if is_number else None
                move = entry_move(MARK, number, area.name, outcome.spot.label, option, ())
                moves[move] = Marking(outcome, mark)
        return moves

    def _most_numbers(self, wanted: Wanted | None) -> int:
        return max(self._numbers_listed, _NUMBERS_ON_REQUEST) if wanted else self._numbers_listed

    def _listed_marks(self, marks: Range, wanted: Wanted | None) -> Iterable[int]:
        """The marks to list, as the machine holds them: a number is `codes.ZERO` plus that number.

        Of very many numbers it lists a run around 0, or as near to it as they come. Any other can still be played.
        """
        if wanted and wanted.source == MARK and wanted.number is not None:
            return marks.within(codes.ZERO + wanted.number, codes.ZERO + wanted.number).numbers()
        most = self._most_numbers(wanted)
        if (wanted and wanted.source) or marks.size <= most:
            return marks.numbers()
        most_below_zero = most // 4
        start_of_last_run = marks.highest - most + 1
        lowest = min(max(marks.lowest, codes.ZERO - most_below_zero), start_of_last_run)
        return islice(marks.within(lowest, marks.highest).numbers(), most)

    def _kept_marks(self, marks: Iterable[int], wanted: Wanted | None) -> list[int]:
        others = [mark for mark in marks if mark <= codes.CROSS]
        numbers = sorted((mark for mark in marks if mark > codes.CROSS), key=lambda mark: abs(mark - codes.ZERO))
        return sorted(others + numbers[: self._most_numbers(wanted)])

    def fit_of_pending(self, machine: Machine, item: Pending) -> Answer:
        """Whether a bonus fits anywhere. It is a yes only if it fits regardless of all that the pad cannot see."""
        scene = Scene(KnownSheet(machine))
        answer = Answer.NO
        for target in self._program.sources[item.source].targets:
            offers = self._offers_of_pending(machine, item, target)
            for _, fits in self.attempts(scene, offers, open_spots(machine, target.area, None)):
                if fits is Answer.YES:
                    return fits
                answer = fits
        return answer

    def of_pending(self, machine: Machine, item: Pending, wanted: Wanted | None) -> dict[Move, Marking]:
        """The moves of a bonus are those of a game. Where one has several outcomes, its `option` tells which."""
        source = self._program.sources[item.source]
        scene = Scene(KnownSheet(machine))
        options = Options(machine)
        moves: dict[Move, Marking] = {}
        for target in source.targets:
            if wanted and wanted.area != target.area.name:
                continue
            offers = self._offers_of_pending(machine, item, target)
            most_numbers = None if wanted else self._numbers_listed
            for way, spot in open_spots(machine, target.area, wanted.cell if wanted else None):
                for number, attempts in islice(self._fitting_numbers(scene, offers, way, spot), most_numbers):
                    named = number if target.is_chosen and way.write else None
                    for option, (outcome, mark) in self._options_of_bonus(options, attempts, wanted).items():
                        move = entry_move(source.name, named, target.area.name, spot.label, option, ())
                        moves[move] = Marking(outcome, mark, item)
        return moves

    def _offers_of_pending(self, machine: Machine, item: Pending, target: Target) -> list[Offer]:
        source = self._program.sources[item.source]
        known, aim = known_of_pending(self._program, source), aim_of(self._program, source, target.area)
        if target.partner >= 0:  # in a game, its number is made with the face of a die
            known -= {Topic.PARTNER, Topic.COUNTS_AS, Topic.FACE}
        machine.partner = 0  # no die is at hand, so `pending_numbers` gives the bonus's own numbers
        origin = self._bonus_origin
        return [
            Offer(known, ranges.exactly(number), item.source, origin, face=number, counts_as=number, aim=aim)
            for number in pending_numbers(machine, item, target)
        ]

    def _fitting_numbers(
        self, scene: Scene, offers: list[Offer], way: Way, spot: Spot
    ) -> Iterator[tuple[int, list[Attempt]]]:
        """A move that writes nothing names no number, and the highest that fits counts."""
        unnamed: list[Attempt] = []
        for offer in offers if way.write else reversed(offers):
            found = list(self.attempts(scene, [offer], [(way, spot)]))
            if not found:
                continue
            attempts, fits = [attempt for attempt, _ in found], found[0][1]
            if way.write:
                yield offer.counts_as, attempts
                continue
            unnamed += attempts
            if fits is Answer.YES:
                break
        if unnamed:
            yield 0, unnamed

    def _options_of_bonus(
        self, options: Options, attempts: list[Attempt], wanted: Wanted | None
    ) -> dict[str | None, tuple[Outcome, int]]:
        """Each option joins what a move has to say: the way, the number that it writes, and what it wins."""
        outcomes = {attempt.outcome: attempt.counts_as for attempt in attempts}
        marks = ranges.union(attempt.marks for attempt in attempts)
        found: dict[str | None, tuple[Outcome, int]] = {}
        for winnings, outcome in options.of(outcomes, marks.lowest, needs_way=False).items():
            for mark in self._listed_marks(marks, wanted):
                written = None if marks.is_exact else f"writing_{mark - codes.ZERO}".replace("-", "minus_")
                option = "_and_".join(part for part in (outcome.spot.option, written, winnings) if part)
                found[option or None] = outcome, mark
        return found


def _moves_for_one_number(program: Program) -> int:
    """How many moves the sheet can have if each cell that is written in lists one number."""
    moves = 0
    for area in program.areas:
        for spot in (spot for way in area.ways if way.write for spot in way.spots):
            moves += 2 ** min(prizes_with_a_condition(area, spot), most_questions(program))
    return moves


def open_spots(machine: Machine, area: Area, label: str | None) -> list[tuple[Way, Spot]]:
    """The spots of an area that some entry can reach now, or only those of the cell with some label.

    Beside those that are open, these are the unmarked ones that a bonus or a sum may reach out of its track's order.
    """
    if is_closed(machine, area):
        return []
    spots = [(way, spot) for way in area.ways for spot in way.spots if label in (None, spot.label)]
    out_of_order = spots_out_of_order(machine.program)
    return [
        (way, spot)
        for way, spot in spots
        if is_open(machine, way, spot) or (spot in out_of_order and mark_at(machine, spot.cell) == way.over)
    ]
