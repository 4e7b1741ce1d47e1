"""Finds the things of a ruleset by what people call them on a paper sheet."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from ..engine.door import fields
from ..language.faults import Fault, either, suggest
from ..wording.english import plural, spelled

_APOSTROPHES = re.compile("['’]")
_WORD = re.compile(r"[^\W_]+")


class Names:
    """Some names, each with its title. Either finds it, in any case, with any spacing, and in the plural too."""

    def __init__(self, titles: Mapping[str, str | None]) -> None:
        self._names = list(titles)
        self._by_spelling: dict[str, list[str]] = {}
        # Where two things are spelled alike, a name wins over a title, and both win over a plural.
        self._add((name, name) for name in titles)
        self._add((title, name) for name, title in titles.items() if title)
        self._add((plural(title or name), name) for name, title in titles.items())

    def _add(self, texts_and_names: Iterable[tuple[str, str]]) -> None:
        added: dict[str, list[str]] = {}
        for text, name in texts_and_names:
            added.setdefault(_spelling(text), []).append(name)
        self._by_spelling = added | self._by_spelling

    def matching(self, typed: object) -> list[str]:
        """The names that something typed can stand for."""
        if not isinstance(typed, str):
            return []
        found = self._by_spelling.get(_spelling(typed), [])
        exact = typed.strip().lower()
        return [exact] if exact in found else found

    def find(self, typed: object, what: str) -> str:
        """The one name that something typed stands for. Raises `Fault`, whose message starts with `what`."""
        found = self.matching(typed)
        if len(found) > 1:
            raise Fault(f"{what}: {fields.quoted(typed)} could be {either(found)}; write one of these")
        if not found:
            advice = suggest(str(typed), self._names) or "; this game has none"
            raise Fault(f"{what}: {fields.quoted(typed)} is unknown{advice}")
        return found[0]


def _spelling(text: str) -> str:
    """The words of a text, so that "3 of a Kind" and `three_of_a_kind` come out the same."""
    plain = _APOSTROPHES.sub("", unicodedata.normalize("NFKC", text)).casefold()
    words = [spelled(int(word)) if len(word) == 1 and word.isdecimal() else word for word in _WORD.findall(plain)]
    return "".join(words) or plain
