"""The words that a player can type for the things of a ruleset: their names, and all that the narrator calls them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from ..language.ruleset import Ruleset, definition_of
from ..layout.cell_names import CellNames
from ..layout.data_types import AreaLayout
from ..layout.index import index_of
from ..layout.sheet_names import names_of
from ..wording.english import ordinal
from ..wording.nouns import gift_name

Aspect = Literal[
    "source", "face", "target", "area", "cell", "row", "column", "number", "printed", "written", "option", "using"
]
"""What a word is about. "printed" is the number in a move's cell, and "written" the one that the move puts there."""

Words = tuple[str, ...]

_ASPECTS_BY_PREFERENCE: tuple[Aspect, ...] = ("source", "target", "area", "cell", "row", "column", "option", "using")
_WORD = re.compile(r"(?<![\w-])-[0-9]+\b|[^\W_]+|[★*]")
_POSSESSIVE = re.compile(r"['\u2019]s\b")
_FILLERS = frozenset("the a an in on of at to for with using and cell die action".split())  # noqa: SIM905


class Meaning(NamedTuple):
    """What some words can say of a move. The `values` of a cell, a row or a column are cells, as in "yellow r2c4"."""

    aspect: Aspect
    values: frozenset[str]


def words_of(text: str) -> Words:
    """A text in lower case, without signs and without words such as "the"."""
    words = _WORD.findall(_POSSESSIVE.sub("", text.lower()))
    return tuple(word for word in words if word not in _FILLERS)


def cell_key(area: str | None, cell: str | None) -> str:
    """A cell as a value of a `Meaning`."""
    return f"{area} {cell}"


class Spellings:
    """Runs of words, each with what it can mean."""

    def __init__(self) -> None:
        self._values: dict[Words, dict[Aspect, set[str]]] = defaultdict(lambda: defaultdict(set))

    def add(self, aspect: Aspect, value: str, texts: Iterable[str]) -> None:
        for words in filter(None, map(words_of, texts)):
            self._values[words][aspect].add(value)

    def meanings(self, words: Words) -> Iterator[Meaning]:
        return _in_order_of_preference(self._values.get(words, {}))

    def completions(self, words: Words) -> Iterator[Meaning]:
        """What the words mean as the start of longer ones."""
        start = " ".join(words)
        by_aspect: dict[Aspect, set[str]] = defaultdict(set)
        for known, meanings in self._values.items():
            if " ".join(known).startswith(start):
                for aspect, values in meanings.items():
                    by_aspect[aspect] |= values
        return _in_order_of_preference(by_aspect)

    def texts(self) -> list[str]:
        return [" ".join(words) for words in self._values]


def _in_order_of_preference(by_aspect: dict[Aspect, set[str]]) -> Iterator[Meaning]:
    for aspect in _ASPECTS_BY_PREFERENCE:
        if aspect in by_aspect:
            yield Meaning(aspect, frozenset(by_aspect[aspect]))


@lru_cache(maxsize=8)
def spellings_of(ruleset: Ruleset) -> Spellings:
    """All that can be named in a ruleset, whether it is on offer or not. It is shared, and so must not be changed."""
    index, names, rules = index_of(ruleset), names_of(ruleset), definition_of(ruleset).rules
    spellings = Spellings()
    for name in index.dice:
        spellings.add("source", name, [name, names.dice.title(name), names.dice.kinds[name]])
    for name in (*index.sums, *index.gifts, "pass", "skip"):
        spellings.add("source", name, [name, index.title(name)])
    for name in (*index.gifts, *rules.counters):
        spellings.add("target", name, [name, index.title(name), gift_name(rules, name)])
    for name in index.actions:
        spellings.add("using", name, [name, index.title(name)])
    for name, area in index.areas.items():
        spellings.add("area", name, [name, area["title"]])
        _add_cells(spellings, area, names.cells[name])
        for way in area["ways"]:
            spellings.add("option", way["name"], [way["name"]])
    return spellings


def _add_cells(spellings: Spellings, area: AreaLayout, names: CellNames) -> None:
    for cell in area["cells"]:
        label = cell["label"]
        value = cell_key(area["name"], label)
        name = names.of(label)
        spellings.add("cell", value, [label, *_unless_a_number([str(name), name.short])])
        if area["rows"] > 1:
            spellings.add("row", value, _line_texts("row", cell["row"], area["row_titles"]))
            spellings.add("column", value, _line_texts("column", cell["column"], area["column_titles"]))
        if area["rows"] > 1 and not cell["region"]:
            spellings.add("column", value, _unless_a_number([names.within_row(label)]))
        if row_title := names.row_titles.get(cell["row"]):
            spellings.add("row", value, [f"{row_title} row", row_title])


def _unless_a_number(texts: Sequence[str]) -> list[str]:
    """A number alone has meanings of its own, which come in a fixed order."""
    return [text for text in texts if not "".join(words_of(text)).removeprefix("-").isdecimal()]


def _line_texts(kind: str, number: int, titles: Sequence[str]) -> list[str]:
    """A row or a column goes by its title, if the sheet prints one, and can always be counted."""
    counted = f"{ordinal(number)} {kind}"
    if titles:
        return [counted, f"{kind} {titles[number - 1]}"]
    return [counted, f"{kind} {number}", f"{kind[0]}{number}"]
