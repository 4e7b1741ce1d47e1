"""The forms of the phrase with which a rulebook says a word of the vocabulary.

A condition has a `Claim`, a list has `Items`, a number of things has a `Count`, and any other number has a plain noun
phrase. With that, a new word needs no code in `wording`.

A phrase may hold these blanks:

| blank | stands for |
|---|---|
| `{0}`, `{1}` | what a function is given; `{one}` is `{0}` with "a" or "an" |
| `{you}`, `{your}`, `{you_have}` | the player whose sheet is read |
| `{mark}`, `{marks}`, `{done}` | the area's words for its marks, such as "cross", "crosses" and "crossed" |
| `{cell}`, `{first}`, `{last}` | the cell, and the first and the last marked one |
| `{before}` | "before this entry", where an entry is being made |
| `{its}` | the owner of what a score term counts: "its" for a row, or "the" |
| `{with_dice}` | "with dice", in a game where bonuses make entries too |
| `{some}` | in the claim of a `Count`: how many, as in "at least 3 cells" |
"""

import re
from typing import NamedTuple


class Claim(NamedTuple):
    """A condition as a simple clause, whose verb is still to be inflected."""

    subject: str
    verb: str
    rest: str
    is_perfect: bool = False  # the verb is "have", and the rest starts with a participle
    is_plural: bool = False
    is_denied: bool = False

    def inflected(self, must: bool = False) -> str:
        """The verb as it follows the subject, as in "does not lie". With `must`, as in "must not lie"."""
        is_plural = self.is_plural or self.subject in ("you", "they")
        negation = " not" if self.is_denied else ""
        if must:
            return f"must{negation} {self.verb}"
        if self.verb == "be":
            return ("are" if is_plural else "is") + negation
        if self.is_perfect or (self.verb == "have" and not self.is_denied):
            return ("have" if is_plural else "has") + negation
        if self.is_denied:
            return f"{'do' if is_plural else 'does'} not {self.verb}"
        return self.verb if is_plural else third_person(self.verb)

    def predicate(self, must: bool = False) -> str:
        """All that follows the subject."""
        return f"{self.inflected(must)} {self.rest}"

    def denied(self) -> "Claim":
        """The opposite claim."""
        return self._replace(is_denied=not self.is_denied)


def third_person(verb: str) -> str:
    """As in "wins", "crosses" or "carries"."""
    if re.search(r"[^aeiou]y$", verb):
        return verb.removesuffix("y") + "ies"
    return verb + ("es" if verb.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")


class Count(NamedTuple):
    """A number of things: what one is called, the words after that noun, and how to claim that there are `{some}`."""

    noun: str
    rest: str
    claim: Claim


class Items(NamedTuple):
    """A list: what one item is called, and the words after that noun."""

    noun: str
    rest: str = ""
    owner: str = "the"  # the word before the noun, such as "{your}"
    measure: str = ""  # what the list holds of each item, if the item is no number itself
    ends: tuple[str, str] = ("lowest", "highest")  # the words for the items with the extreme numbers


Phrase = str | Claim | Count | Items
"""Plain text is a noun phrase."""


def you_have(done: str) -> Claim:
    """The claim that the player has `done` something, which starts with a participle."""
    return Claim("{you}", "have", done, is_perfect=True)
