"""Sentences whose dice, areas and bonuses an app can paint."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Tone = Literal["deed", "aside", "heading"]


@dataclass(frozen=True, slots=True)
class Word:
    """A run of text. With a `kind` it stands for a thing, which the ruleset knows by `name`."""

    text: str
    kind: Literal["die", "area", "gift", "player", "points"] | None = None
    name: str | None = None


@dataclass(frozen=True, slots=True)
class Sentence:
    """English for players. `str(sentence)` is its plain text, which holds an author's titles as they are.

    In a story, a "heading" starts a round, and an "aside" tells what the table shows anyway, such as a roll.
    """

    words: tuple[Word, ...] = ()
    tone: Literal["deed", "aside", "heading"] = "deed"

    def __str__(self) -> str:
        return "".join(word.text for word in self.words)

    def __bool__(self) -> bool:
        return bool(self.words)


Phrase = str | Word | Sentence


def said(*phrases: Phrase, tone: Tone = "deed") -> Sentence:
    """Some phrases in a row, as one sentence."""
    words: list[Word] = []
    for phrase in phrases:
        if isinstance(phrase, Sentence):
            words += phrase.words
        elif isinstance(phrase, Word):
            words.append(phrase)
        elif phrase:
            words.append(Word(phrase))
    return Sentence(tuple(words), tone)


def listed(phrases: Iterable[Phrase], between: str = ", ") -> Sentence:
    """The phrases that are not empty, with a text between them."""
    row: list[Phrase] = []
    for phrase in filter(None, phrases):
        if row:
            row.append(between)
        row.append(phrase)
    return said(*row)
