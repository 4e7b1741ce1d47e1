"""Why a move is refused: a sentence whose blanks hold facts, which each voice words in its own way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from string import Formatter
from typing import NamedTuple, Protocol

from ..english import capital
from .lines import Fragment, Line, line, listed, plain_text
from .voice import Voice


class Fact(Protocol):
    """Something of the game that a refusal speaks of."""

    def told(self, voice: Voice) -> Fragment: ...


Blank = Fact | str | int
"""A text or a number is said as it is."""


class Reason(NamedTuple):
    """One or more sentences, with blanks such as `{cell}`. An author's text belongs in the `facts`."""

    sentence: str
    facts: Mapping[str, Blank]


def tell_reason(voice: Voice, reason: Reason) -> Line:
    pieces: Line = []
    for text, blank, _format, _conversion in Formatter().parse(reason.sentence):
        pieces += line(text, _told(voice, reason.facts[blank]) if blank else "")
    return pieces


def _told(voice: Voice, blank: Blank) -> Fragment:
    return str(blank) if isinstance(blank, str | int) else blank.told(voice)


@dataclass(frozen=True)
class TheThing:
    """A die, a sum, a bonus or an action, as in "the white die"."""

    name: str

    def told(self, voice: Voice) -> Fragment:
        return voice.definite(self.name)


@dataclass(frozen=True)
class DieShowing:
    """A die by what it shows, as in "white 4"."""

    name: str
    face: int | str

    def told(self, voice: Voice) -> Fragment:
        return voice.die_with_face(self.name, self.face)


@dataclass(frozen=True)
class SomeGifts:
    """As in "a fox and two reroll actions". A name comes as often as it counts."""

    names: Sequence[str]

    def told(self, voice: Voice) -> Fragment:
        return voice.gifts(self.names)


@dataclass(frozen=True)
class GiftNoun:
    """A bonus or an action without an article, as it follows "no"."""

    name: str

    def told(self, voice: Voice) -> Fragment:
        return voice.gift_noun(self.name)


@dataclass(frozen=True)
class TheArea:
    name: str

    def told(self, voice: Voice) -> Fragment:
        return voice.definite_area(self.name)


@dataclass(frozen=True)
class TheCell:
    area: str
    label: str

    def told(self, voice: Voice) -> Fragment:
        return voice.cells(self.area, [self.label])


@dataclass(frozen=True)
class TheCells:
    """Several cells by one name, as in "the purple row"."""

    area: str
    labels: Sequence[str]

    def told(self, voice: Voice) -> Fragment:
        return voice.cells(self.area, self.labels)


@dataclass(frozen=True)
class InCell:
    """As in "on the red 9" or "in the fifth pink cell"."""

    area: str
    label: str

    def told(self, voice: Voice) -> Fragment:
        return line(f"{voice.preposition(self.area, self.label)} ", voice.cells(self.area, [self.label]))


@dataclass(frozen=True)
class TheOption:
    """One way to mark a cell, as in "for points"."""

    area: str
    option: str

    def told(self, voice: Voice) -> Fragment:
        return voice.option(self.area, self.option, stands_alone=True)


@dataclass(frozen=True)
class ThePlayer:
    """A player as the object of a sentence."""

    seat: int

    def told(self, voice: Voice) -> Fragment:
        return voice.player_as_object(self.seat)


@dataclass(frozen=True)
class Several:
    """As in "a, b or c"."""

    items: Sequence[Blank]
    word: str = "or"

    def told(self, voice: Voice) -> Fragment:
        return listed([_told(voice, item) for item in self.items], self.word)


@dataclass(frozen=True)
class Clause:
    """A part of a sentence that has blanks of its own."""

    reason: Reason

    def told(self, voice: Voice) -> Fragment:
        return tell_reason(voice, self.reason)


@dataclass(frozen=True)
class WholeSentence:
    """A reason with a capital and a full stop."""

    reason: Reason

    def told(self, voice: Voice) -> Line:
        first, *rest = tell_reason(voice, self.reason) or [""]
        opening = capital(first) if isinstance(first, str) else replace(first, text=capital(first.text))
        pieces = line(opening, rest)
        return pieces if plain_text(pieces).endswith((".", "!", "?")) else line(pieces, ".")


def clause(text: str, /, **facts: Blank) -> Clause:
    return Clause(Reason(text, facts))


def things(names: Sequence[str], word: str = "or") -> Several:
    return Several([TheThing(name) for name in names], word)
