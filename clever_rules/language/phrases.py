"""The forms in which a word of the vocabulary says itself in a rulebook.

A phrase may hold these blanks:

| blank | stands for |
|---|---|
| `{0}`, `{1}` | what a function is given; `{one}` is one of a named thing, with its article |
| `{you}`, `{your}`, `{you_have}` | the player whose sheet is read |
| `{mark}`, `{marks}`, `{done}` | the area's words for its marks, such as "cross", "crosses" and "crossed" |
| `{cell}`, `{first}`, `{last}` | the cell, and the first and the last marked one |
| `{before}` | "before this entry", where an entry is being made |
| `{its}` | the owner of what a score term counts: "its" for a row, or "the" |
| `{with_dice}` | "with dice", in a game where bonuses make entries too |
| `{some}` | in the claim of a `Count`: how many, as in "at least 3 cells" |
"""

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
        is_plural, no = self.is_plural or self.subject in ("you", "they"), " not" * self.is_denied
        if must:
            return f"must{no} {self.verb}"
        if self.verb == "be":
            return ("are" if is_plural else "is") + no
        if self.is_perfect or (self.verb == "have" and not no):
            return ("have" if is_plural else "has") + no
        if self.is_denied:
            return f"{'do' if is_plural else 'does'} not {self.verb}"
        return self.verb if is_plural else self.verb + ("es" if self.verb.endswith(("o", "ch")) else "s")

    def denied(self) -> "Claim":
        return self._replace(is_denied=not self.is_denied)


class Count(NamedTuple):
    """A number of things: what one is called, the words after that noun, and how to claim that there are `{some}`."""

    noun: str
    rest: str
    claim: Claim


class Items(NamedTuple):
    """A list: what one item is called, and the words after that noun."""

    noun: str
    rest: str = ""
    owner: str = "the"
    measure: str = ""  # what the list holds of each item, if the item is no number itself
    ends: tuple[str, str] = ("lowest", "highest")


Phrase = str | Claim | Count | Items
"""Plain text is a noun phrase."""


def you_have(done: str) -> Claim:
    return Claim("{you}", "have", done, is_perfect=True)
