"""Scores a finished sheet, and says what its marks leave open."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ...language.analysis.course import can_end_at_setup, last_rounds
from ...language.analysis.gifts import givers, names_in, short_lived, takers, times_at_setup
from ...language.analysis.possible import sizes_of
from ...language.analysis.reads import names_read, scoring_rules
from ...language.analysis.scoring import unseen_in_scoring
from ...language.definition import Definition
from ...language.model import as_names, is_ability
from ...language.topics import Topic
from ..machine import codes
from ..machine.accessors import gift_count, set_round_number, set_seat_slot
from ..machine.gifts import cross_space, is_unspent, refill, unspent
from ..machine.marking import put_mark
from ..machine.records import Gift, Program
from ..machine.state import Machine, copy_position, select_seat
from ..machine.steps import set_up_table
from ..machine.watching import note_seen_values
from ..scoring import Score
from ..stepping import score_of
from ..storage.sheets import read_sheet
from .finished_sheet import Alternatives, Written

STATED = ("bonuses", "actions", "counts", "closed")
"""What a sheet may say besides its marks, in the same form as in a position."""

_MOST_CASES = 2000  # beyond them, the prizes in doubt count as independent of each other

_WORDS_FOR_COUNTS = ("won", "has")


class Span(NamedTuple):
    """How many of something a player can have. None means that the marks set no limit."""

    least: int
    most: int | None

    def holds(self, count: int) -> bool:
        return self.least <= count and (self.most is None or count <= self.most)


Case = dict[str, Span]
"""One way in which the prizes of a sheet can have fallen: the span of each action, scoring bonus and counter."""


class Miscount(NamedTuple):
    """A count that the player gave, and that is ruled out: by the marks, by the other counts, or by the rules."""

    name: str
    stated: int
    possible: Span
    is_due_to_other_counts: bool = False
    limit: int | None = None  # set if the marks would allow the count, but no game does
    is_unspent: bool = False  # whether it is the count of what is left of an action


def check_stated(program: Program, stated: Mapping[str, Any]) -> None:
    """Raises `Fault` if something that a sheet says besides its marks cannot be read."""
    machine = Machine(program, 1)
    set_up_table(machine)
    select_seat(machine, 0)
    read_sheet(machine, dict(stated))


class Tally:
    """What some marks have won and scored. Raises `Fault` if what is `stated` cannot be read.

    `left` says how many of some actions are unspent. `players` is None if the player did not say.
    Where something is open, `score` is the lowest of the cases.
    """

    def __init__(
        self,
        program: Program,
        marks: Sequence[Written],
        prizes: Sequence[Alternatives],
        stated: Mapping[str, Any],
        left: Mapping[str, int],
        players: int | None,
    ) -> None:
        self._program = program
        self._definition = program.definition
        self._marks = marks
        self._stated = dict(stated)
        self._left: dict[str, int] = {}
        self._players = players
        self._gifts = {gift.name: gift for gift in program.gifts if gift.kind != codes.PENDING}
        self._last_rounds = last_rounds(self._definition, players)
        self._most_held = sizes_of(self._definition, players).most_held
        self._unseen = _Unseen.of(self._definition)
        self._marked = self._machine_with(marks)
        self.said = self._read_counts()
        self._won = _sums_of([*map(self._by_name, prizes), self._round_bonuses()])
        agreeing = [(fewest, most) for fewest, most in self._won if self._case(fewest, most, self.said) is not None]
        is_within_limits = not any(map(self._is_beyond_limit, self.said))
        self.miscounts = [] if agreeing and is_within_limits else list(self._miscounts())
        self._won = agreeing or self._won
        if not self.miscounts:
            self.miscounts = list(self._take_in_what_is_left(left))
        self._cases = self._cases_with(self.said) or self._cases_with({})
        scored = [(self._score(_fewest(case)), _fewest(case)) for case in self._cases]
        self.score, self.counts = min(scored, key=lambda pair: pair[0].total)

    def open_counts(self) -> dict[str, Span]:
        """What counts towards the score, and is settled neither by the marks nor by the player."""
        scoring = {extra.name for extra in self._program.extras}
        scoring |= names_read({Topic.HOLDINGS}, *scoring_rules(self._definition).values())
        spans = {name: _joined(case[name] for case in self._cases) for name in self._gifts if name in scoring}
        return {name: span for name, span in spans.items() if span.least != span.most}

    def total_with(self, name: str, count: int) -> int:
        """The total if the player had some count of one of the open things, and the least of the others."""
        cases = self._cases_with(self.said | {name: count})
        return min((self._score(_fewest(case)).total for case in cases), default=self.score.total)

    def unseen(self) -> list[str]:
        """The words in the scoring that neither the marks nor the player's statements answer."""
        answered = {f"{word}({name})" for word in _WORDS_FOR_COUNTS for name in self._gifts}
        answered.update(str(word).strip().lower() for word in self._stated.get("counts") or ())
        for name, row in (self._stated.get("actions") or {}).items():
            if isinstance(row, Mapping) and "spent" in row:
                answered.add(f"unspent({name.strip().lower()})")
        answered.update(f"unspent({name})" for name in self._left)
        shown: set[Topic] = set()
        if len(self._last_rounds) == 1:
            shown.add(Topic.ROUND)
        if "closed" in self._stated:
            shown.add(Topic.CLOSED)
        return unseen_in_scoring(self._definition, self._players, shown, answered)

    # What can have been won

    def _read_counts(self) -> dict[str, int]:
        machine = self._machine_with([])
        read_sheet(machine, self._stated)
        names = [name.strip().lower() for key in ("bonuses", "actions") for name in self._stated.get(key) or ()]
        return {name: gift_count(machine, self._gifts[name]) for name in names if not self._is_ability(name)}

    def _is_ability(self, name: str) -> bool:
        actions = self._definition.rules.actions
        return name in actions and is_ability(actions[name])

    def _by_name(self, alternatives: Alternatives) -> list[Counter[str]]:
        lists = [[self._program.gifts[gift].name for gift in won] for won in alternatives]
        return [Counter(name for name in names if name in self._gifts) for names in lists]

    def _round_bonuses(self) -> list[Counter[str]]:
        """What the rounds have given, for each round that can have been the last."""
        rounds = list(self._last_rounds)
        has_setup = any(placed.part == "setup" for placed in self._definition.steps)
        if can_end_at_setup(self._definition) and (has_setup or not self._marks):
            rounds.append(0)
        bonuses = self._definition.rules.rounds.bonuses
        given = [[name for each in bonuses[:last] for name in as_names(each)] for last in rounds]
        return [Counter(name for name in names if name in self._gifts) for names in given]

    def _cases_with(self, said: Mapping[str, int]) -> list[Case]:
        """The cases that agree with some counts, each narrowed to them."""
        cases = (self._case(fewest, most, said) for fewest, most in self._won)
        return [case for case in cases if case is not None]

    def _case(self, fewest: Counter[str], most: Counter[str], said: Mapping[str, int]) -> Case | None:
        """Add what the sheet does not show to what its marks have won. None if that cannot give the counts `said`."""
        unseen = self._unseen
        full_rows = Counter({name: len(self._gifts[name].spaces) for name in unseen.given if name in self._gifts})
        fewest = self._with_last_spaces(fewest + unseen.at_setup, said)
        most = self._with_last_spaces(most + unseen.at_setup + full_rows, said)
        case = {}
        for name, gift in self._gifts.items():
            if self._is_ability(name):
                span = Span(len(gift.spaces), len(gift.spaces))
            elif gift.kind == codes.ROW:
                span = Span(min(fewest[name], len(gift.spaces)), min(most[name], len(gift.spaces)))
            else:
                span = Span(0 if name in unseen.taken else fewest[name], None if name in unseen.given else most[name])
            span = span._replace(least=max(span.least, self._left.get(name, 0)))
            if not span.holds(said.get(name, span.least)):
                return None
            case[name] = Span(said[name], said[name]) if name in said else span
        return case

    def _with_last_spaces(self, won: Counter[str], said: Mapping[str, int]) -> Counter[str]:
        """Add what full action rows give, which can fill further rows."""
        rows = [gift for gift in self._gifts.values() if gift.last_space]
        while full := [row for row in rows if said.get(row.name, won[row.name]) >= len(row.spaces)]:
            rows = [row for row in rows if row not in full]
            won = won + Counter(self._program.gifts[gift].name for row in full for gift in row.last_space)
        return won

    def _is_beyond_limit(self, name: str) -> bool:
        limit = self._most_held[name]
        return limit is not None and self.said[name] > limit

    def _miscounts(self) -> Iterator[Miscount]:
        by_the_marks = self._cases_with({})
        agreed: dict[str, int] = {}
        for name, count in self.said.items():
            possible = _joined(case[name] for case in by_the_marks)
            if not self._cases_with({name: count}):
                yield Miscount(name, count, possible)
            elif self._is_beyond_limit(name):
                yield Miscount(name, count, possible, limit=self._most_held[name])
            elif not self._cases_with(agreed | {name: count}):
                beside_the_others = _joined(case[name] for case in self._cases_with(agreed))
                yield Miscount(name, count, beside_the_others, is_due_to_other_counts=True)
            else:
                agreed[name] = count

    def _take_in_what_is_left(self, left: Mapping[str, int]) -> Iterator[Miscount]:
        """Each count of unspent actions narrows the cases, unless it is more than can have been won."""
        for name, count in left.items():
            won = _joined(case[name] for case in self._cases_with(self.said))
            if won.most is not None and count > won.most:
                yield Miscount(name, count, Span(0, won.most), is_unspent=True)
            else:
                self._left[name] = count

    # The score

    def _machine_with(self, marks: Sequence[Written]) -> Machine:
        machine = Machine(self._program, self._players or 1)
        set_up_table(machine)
        select_seat(machine, 0)
        set_round_number(machine, self._last_rounds[0])
        for area, cell, mark in marks:
            region = self._definition.grids[area.name].regions[cell - area.first_cell]
            put_mark(machine, area, tuple(area.first_cell + part for part in region), mark)
        return machine

    def _score(self, counts: Mapping[str, int]) -> Score:
        """The score of the first seat, beside blank sheets."""
        machine = Machine(self._program, self._players or 1)
        copy_position(machine, self._marked)
        for name, count in counts.items():
            _set_count(machine, self._gifts[name], count)
        read_sheet(machine, self._stated)
        for name, count in self._left.items():
            _spend_down_to(machine, self._gifts[name], count)
        note_seen_values(machine)
        return score_of(machine, 0)


class _Unseen(NamedTuple):
    """What rules give and take without a trace in the areas."""

    at_setup: Counter[str]  # what every player is sure to get
    given: set[str]  # what a player can have got any number of times
    taken: set[str]

    @classmethod
    def of(cls, definition: Definition) -> "_Unseen":
        may_not_happen = can_end_at_setup(definition)
        at_setup: Counter[str] = Counter()
        given: set[str] = set()
        for giver in givers(definition):
            times = times_at_setup(definition, giver)
            if times is not None and not (may_not_happen and giver.step is not definition.steps[0]):
                for name in giver.names:
                    at_setup[name] += times
            elif giver.leaves_no_mark or giver.cause == "action":
                given.update(giver.names)
        return cls(at_setup, given, {*names_in(takers(definition)), *short_lived(definition)})


def _fewest(case: Case) -> dict[str, int]:
    return {name: span.least for name, span in case.items()}


def _set_count(machine: Machine, gift: Gift, count: int) -> None:
    if gift.kind == codes.ROW:
        refill(machine, gift, count)
    else:
        set_seat_slot(machine, gift.slot, count)


def _spend_down_to(machine: Machine, row: Gift, count: int) -> None:
    for space in range(len(row.spaces)):
        if unspent(machine, row) > count and is_unspent(machine, row, space):
            cross_space(machine, row, space)


def _joined(spans: Iterable[Span]) -> Span:
    """The span of something that lies in any one of some spans."""
    leasts, mosts = zip(*spans, strict=True)
    return Span(min(leasts), None if None in mosts else max(mosts))


def _sums_of(prizes: Sequence[list[Counter[str]]]) -> list[tuple[Counter[str], Counter[str]]]:
    """All that one alternative of each prize can add up to, each time as the fewest and the most of each gift.

    Those two are the same, unless there are too many sums to tell them apart.
    """
    sums: list[Counter[str]] = [Counter()]
    for alternatives in prizes:
        added = (so_far + won for so_far in sums for won in alternatives)
        sums = list({frozenset(counts.items()): counts for counts in added}.values())
        if len(sums) > _MOST_CASES:
            return [_fewest_and_most(prizes)]
    return [(counts, counts) for counts in sorted(sums, key=lambda counts: sorted(counts.items()))]


def _fewest_and_most(prizes: Sequence[list[Counter[str]]]) -> tuple[Counter[str], Counter[str]]:
    fewest: Counter[str] = Counter()
    most: Counter[str] = Counter()
    for alternatives in prizes:
        for name in {name for won in alternatives for name in won}:
            fewest[name] += min(won[name] for won in alternatives)
            most[name] += max(won[name] for won in alternatives)
    return fewest, most
