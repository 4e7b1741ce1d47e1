"""A question with its numbered answers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from rich.text import Text

from ...render.text.lines import bold, dim, flowed, joined, line, padded, wrapped
from ...table import Choice

CELL = re.compile(r"(r[0-9]{1,4})?c[0-9]{1,4}")


class Item(NamedTuple):
    """One answer. It is chosen by its number or one of its `words`, and leaves a `choice`.

    `asks_number` marks the answer that leads to the numbers into which an action can change a die.
    """

    words: tuple[str, ...]
    label: Text
    detail: Text
    choice: Choice
    asks_number: bool = False


class Menu(NamedTuple):
    """A question about a `choice`, with its answers by their keys."""

    question: Text
    items: dict[str, Item]
    choice: Choice

    def find(self, word: str) -> list[Item]:
        """The answers that a word could mean: by number, by name, or by the start of a name that is no cell's."""
        if word in self.items:
            return [self.items[word]]
        named = [item for item in self.items.values() if word in item.words]
        if named or CELL.fullmatch(word):
            return named
        return [item for item in self.items.values() if any(name.startswith(word) for name in item.words)]

    def lines(self, width: int, room: int | None = None) -> list[Text]:
        """The answers in one column, or in as many more as it takes to stay within `room` rows, if they fit."""
        if not self.items:
            return []
        forms = list(_forms(list(self.items.items()), width, room))
        return next((form for form in forms if room is None or len(form) <= room), min(forms, key=len))

    def squeezed(self, width: int, room: int) -> list[Text]:
        """The answers in at most `room` rows: if need be without their details, or only the first of them."""
        if len(lines := self.lines(width, room)) <= room:
            return lines
        items = [(key, item._replace(detail=Text())) for key, item in self.items.items()]
        for count in range(min(len(items), room * width // 6), 0, -1):
            if len(lines := min(_forms(items[:count], width, room - 1), key=len)) < room:
                break
        rest = f"the other {len(items) - count}" if count < len(items) else "what each wins and scores"
        return [*lines, dim(f" Type menu for {rest}.")]


def numbered(question: Text, items: Iterable[Item], choice: Choice) -> Menu:
    return Menu(question, {str(number): item for number, item in enumerate(items, 1)}, choice)


def _forms(items: Sequence[tuple[str, Item]], width: int, room: int | None) -> Iterator[list[Text]]:
    """The answers in one column; then with the last, short ones side by side; then in ever more columns."""
    keys = max((len(key) for key, _ in items), default=0)
    form = [text for row in _column(items, keys) for text in wrapped(row, width, keys + 5)]
    yield form
    detailed = max((place for place, (_, item) in enumerate(items, 1) if item.detail), default=0)
    if detailed and room is not None and len(form) > room:
        rows = _column(items, keys)
        first = [text for row in rows[:detailed] for text in wrapped(row, width, keys + 5)]
        yield (form := [*first, *flowed(rows[detailed:], width, " ")])
    for count in range(2, min(len(items), width // 6) + 1):
        if room is None or len(form) <= room:
            return
        height = ceil(len(items) / count)
        columns = [_column(items[start : start + height], keys) for start in range(0, len(items), height)]
        widths = [max(row.cell_len for row in column) for column in columns]
        if sum(widths) + len(widths) - 1 > width:
            return
        cells = [[padded(row, size) for row in rows] for rows, size in zip(columns, widths, strict=True)]
        yield (form := [joined((column[row] for column in cells if row < len(column)), " ") for row in range(height)])


def _column(items: Sequence[tuple[str, Item]], keys: int) -> list[Text]:
    labels = max((item.label.cell_len for _, item in items if item.detail), default=0)
    return [
        line(bold(f" {key:>{keys}}) "), padded(item.label, labels + 2) if item.detail else item.label, item.detail)
        for key, item in items
    ]
