"""Scores a finished sheet, and says what its marks leave open."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ...language.limits import SPACES
from ...language.vocabulary import ON_PLAYERS
from ..compiler.areas import reads_of
from ..machine import codes
from ..machine.program import Gift, Program
from ..machine.sheet import give
from ..machine.state import Machine
from ..scoring import Score
from ..stepping import score_of
from ..storage.sheets import read_sheet
from .moves import unmarked_gifts
from .paper import Prizes, Written, marked
from .sheet import diceless_of, working

STATED = ("bonuses", "actions", "counts")
"""What a sheet may say besides its marks."""

_ELSEWHERE = (*ON_PLAYERS, "seat", "players")


class Span(NamedTuple):
    """How often something can have been won. None means that the marks set no limit."""

    least: int
    most: int | None


class Tally:
    """The scores of some marks with the least and with the most that they can have won. Raises `Fault`.

    `stated` holds what the player says, as in a sheet of a position, and `players` is None if they did not say.
    """

    def __init__(
        self, program: Program, marks: Sequence[Written], prizes: Prizes, stated: Mapping[str, Any], players: int | None
    ) -> None:
        self._program, self._state, self._prizes, self._stated = program, marked(program, marks), prizes, stated
        self._rounds = program.rounds if players is None else [program.rounds[players - 1]]
        said = working(self._state)
        read_sheet(said, dict(stated))
        names = {name.strip().lower() for key in ("bonuses", "actions") for name in stated.get(key) or ()}
        self._gifts = {gift.name: gift for gift in program.gifts if gift.kind != codes.PENDING}
        self.said = {name: _count(said, self._gifts[name]) for name in names}
        self._set_up = [
            program.gifts[gift].name
            for step in program.steps[: next(step.index for step in program.steps if step.op == codes.ROUND)]
            if step.op == codes.GIVE and step.who == codes.ALL_PLAYERS and not (step.condition or step.times)
            for gift in step.gifts
        ]
        by_steps = Counter(program.gifts[gift].name for step in program.steps for gift in step.gifts)
        self._unseen = {gift.name for gift in unmarked_gifts(program)}
        self._unseen -= {name for name in self._set_up if by_steps[name] == self._set_up.count(name)}
        self._unseen |= {program.gifts[gift].name for action in program.actions for gift in action.gifts}
        self._lost = {program.gifts[gift].name for s in program.steps if s.op == codes.LOSE for gift in s.gifts}
        self.possible = self._spans(self._won(min, {}), self._won(max, {}))
        self._least, self._most = (self._won(choose, self.said) for choose in (min, max))
        for m in (self._least, self._most):
            read_sheet(m, dict(stated))
        self.score: Score = score_of(self._least, 0)
        self.best: Score = score_of(self._most, 0)
        self.counts = {name: _count(self._least, gift) for name, gift in self._gifts.items() if gift.kind != codes.ROW}

    def open(self) -> dict[str, Span]:
        """What counts towards the score, and is settled neither by the marks nor by the player."""
        spans, read = self._spans(self._least, self._most), self._read()
        scoring = {extra.name for extra in self._program.extras} | {word.partition(":")[2] for word in read}
        return {name: span for name, span in spans.items() if name in scoring - {*self.said} and span[0] != span[1]}

    def unread(self) -> list[str]:
        """The words in the scoring that no single finished sheet can answer."""
        counts = {word.replace("(", ":").rstrip(")") for word, _ in self._program.counts}
        counts -= {word.replace("(", ":").rstrip(")") for word in self._stated.get("counts") or ()}
        found = [word.partition(":")[0] for word in self._read() if word.partition(":")[0] in _ELSEWHERE]
        found += [word for word in self._read() if word in counts]
        found += [word for word in self._read() if word.startswith("unspent:") and word[8:] not in self.said]
        found += ["round"] * ("round" in self._read() and not (self._has_all_rounds() and len({*self._rounds}) == 1))
        return sorted({f"{word.replace(':', '(')})" if ":" in word else word for word in found})

    def _read(self) -> frozenset[str]:
        trees = self._program.definition.expressions.items()
        return reads_of(*(tree for path, tree in trees if path[0] in ("bonuses", "extras") or path[2:3] == ("score",)))

    def _has_all_rounds(self) -> bool:
        return self._program.has_fixed_rounds and not self._program.definition.rules.ends

    def _spans(self, least: Machine, most: Machine) -> dict[str, Span]:
        return {
            name: Span(
                0 if name in self._lost and gift.kind != codes.ROW else _count(least, gift),
                None if name in self._unseen and gift.kind != codes.ROW else _count(most, gift),
            )
            for name, gift in self._gifts.items()
        }

    def _won(self, choose: Callable[[Iterable[int]], int], said: Mapping[str, int]) -> Machine:
        """The sheet with the `min` or the `max` of each gift. The machine adds what full action rows give."""
        m, program = working(self._state), self._program
        rounds = choose(self._rounds) if self._has_all_rounds() or choose is max else 1
        for m.slots[codes.ROUND_NUMBER] in range(1, rounds + 1):
            diceless_of(program).round_bonus(m)
        for name in self._given(choose):
            if name in self._gifts and name not in said:
                give(m, self._gifts[name], 0, "reward", None, None)
        for name, count in said.items():
            for _ in range(count - _count(m, self._gifts[name]) if self._gifts[name].kind == codes.ROW else 0):
                give(m, self._gifts[name], 0, "reward", None, None)
        return m

    def _given(self, choose: Callable[[Iterable[int]], int]) -> Iterator[str]:
        yield from self._set_up
        for ways in self._prizes.values():
            for name in dict.fromkeys(name for gifts in ways for name in gifts):
                yield from [name] * choose(gifts[name] for gifts in ways)
        for name in self._unseen if choose is max else ():
            yield from [name] * SPACES * (name in self._gifts and self._gifts[name].kind == codes.ROW)


def _count(m: Machine, gift: Gift) -> int:
    count: int = m.slots[m.base + gift.slot]
    return count
