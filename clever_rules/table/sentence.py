"""Sentences whose dice, areas and bonuses an app can paint."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal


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


def said(*phrases: Phrase, tone: Literal["deed", "aside", "heading"] = "deed") -> Sentence:
    words: list[Word] = []
    for phrase in filter(None, phrases):
        if isinstance(phrase, Sentence):
            words += phrase.words
        else:
            words.append(Word(phrase) if isinstance(phrase, str) else phrase)
    return Sentence(tuple(words), tone)


def listed(phrases: Iterable[Phrase], between: str = ", ") -> Sentence:
    """The phrases that are not empty, with a text between them."""
    return said(*[part for phrase in filter(None, phrases) for part in (between, phrase)][1:])
