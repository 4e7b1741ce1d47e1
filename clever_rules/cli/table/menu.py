"""A question with its numbered answers, and how they are laid out in the room that there is."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import zip_longest
from math import ceil
from typing import NamedTuple

from rich.text import Text

from ...render.text.lines import bold, dim, flowed, joined, line, padded, wrapped
from ...table import Choice
from ...table.open_entries import Moves

_NARROWEST_ITEM = 6  # characters, with its key
_INDENT_AFTER_KEY = 5  # of the later lines of a wrapped item
_GAP_BEFORE_DETAIL = 2


class Item(NamedTuple):
    """One answer. It is chosen by its key, or by its `word` if it has one, and leaves a `choice`.

    The `detail` says what it wins and scores, and `brief` says that in fewer letters. `asks_number` marks the answer
    that leads to the numbers into which an action can change a die. An answer that stands for a whole entry of
    several moves has these as its `entry`.
    """

    label: Text
    detail: Text
    choice: Choice
    brief: Text | None = None
    word: str = ""
    asks_number: bool = False
    entry: Moves = ()


KeyedItems = Sequence[tuple[str, Item]]


class Menu(NamedTuple):
    """A question about a `choice`, with its answers by their keys. One that asks for dice by name lists none.

    Unless it `is_numbered`, its keys are letters or numbers of the game. A hint has whole moves, the best first.
    """

    question: Text
    items: dict[str, Item]
    choice: Choice
    is_numbered: bool = False
    is_hint: bool = False

    def item(self, typed: str) -> Item | None:
        """The answer that has this key or this word."""
        return self.items.get(typed) or next((item for item in self.items.values() if item.word == typed), None)

    def lines(self, width: int, rows: int | None = None) -> list[Text]:
        """All answers, in one column or in as many more as it takes to stay within `rows`, if that can be done."""
        items = list(self.items.items())
        if not items:
            return []
        if rows is None:
            return _Arranger(items, width).one_column()
        return _Arranger(items, width).best_for(rows)

    def shortened_lines(self, width: int, rows: int, areas_in_view: Collection[str]) -> list[Text]:
        """The answers in at most `rows`: if need be with brief details or none, or only the first of them.

        A hint lists only the moves that can be seen on the sheet.
        """
        items = list(self.items.items())
        if self.is_hint:
            in_view = [(key, item) for key, item in items if item.choice.moves[0].area in (None, *areas_in_view)]
            if len(in_view) < len(items):
                foot = dim(f" Type more for {len(items) - len(in_view)} on the rest of the sheet.")
                return [*_shortened(in_view, width, max(1, rows - 1)), foot]
        return _shortened(items, width, rows)


def _shortened(items: KeyedItems, width: int, rows: int) -> list[Text]:
    if not items:
        return []
    brief = [(key, item if item.brief is None else item._replace(detail=item.brief)) for key, item in items]
    bare = [(key, item._replace(detail=Text())) for key, item in items]
    for version in (items, brief, bare):
        lines = _Arranger(version, width).best_for(rows)
        if len(lines) < rows or (len(lines) == rows and version is not bare):
            has_lost_details = version is bare and any(item.detail for _key, item in items)
            return [*lines, dim(" Type menu for what each wins and scores.")] if has_lost_details else lines
    if len(lines) == rows:
        return lines
    most_that_could_fit = min(len(items), rows * width // _NARROWEST_ITEM)
    for shown in range(most_that_could_fit, 0, -1):
        lines = _Arranger(bare[:shown], width).best_for(rows - 1)
        if len(lines) < rows:
            break
    return [*lines, dim(f" Type menu for the other {len(items) - shown}.")][:rows]


def numbered_menu(question: Text, items: Iterable[Item], choice: Choice) -> Menu:
    return Menu(question, {str(number): item for number, item in enumerate(items, 1)}, choice, is_numbered=True)


class _Arranger:
    """The ways to arrange some answers in a width."""

    def __init__(self, items: KeyedItems, width: int) -> None:
        self._items = items
        self._width = width
        self._key_width = max(len(key) for key, _item in items)

    def best_for(self, rows: int) -> list[Text]:
        """The plainest arrangement that has at most so many rows, or else the shortest."""
        too_long = []
        for lines in self._arrangements():
            if len(lines) <= rows:
                return lines
            too_long.append(lines)
        return min(too_long, key=len)

    def _arrangements(self) -> Iterator[list[Text]]:
        """One column; then with the last, short answers side by side; then ever more columns; then as running text."""
        yield self.one_column()
        if any(item.detail for _key, item in self._items):
            yield self._with_short_ones_side_by_side()
        most_columns = min(len(self._items), self._width // _NARROWEST_ITEM)
        for column_count in range(2, most_columns + 1):
            lines = self._in_columns(column_count)
            if lines is None:
                break
            yield lines
        yield flowed([self._column([item])[0] for item in self._items], self._width, " ")

    def one_column(self) -> list[Text]:
        return self._wrapped(self._column(self._items))

    def _with_short_ones_side_by_side(self) -> list[Text]:
        """One column up to the last answer with a detail. Those after it share their lines."""
        end = max(place for place, (_key, item) in enumerate(self._items, 1) if item.detail)
        rows = self._column(self._items)
        return [*self._wrapped(rows[:end]), *flowed(rows[end:], self._width, " ")]

    def _in_columns(self, column_count: int) -> list[Text] | None:
        """None if so many columns are too wide."""
        height = ceil(len(self._items) / column_count)
        columns = []
        total_width = 0
        for start in range(0, len(self._items), height):
            rows = self._column(self._items[start : start + height])
            column_width = max(row.cell_len for row in rows)
            columns.append([padded(row, column_width) for row in rows])
            total_width += column_width
        gaps = len(columns) - 1
        if total_width + gaps > self._width:
            return None
        return [joined(cells, " ") for cells in zip_longest(*columns, fillvalue=Text())]

    def _column(self, items: KeyedItems) -> list[Text]:
        """A row for each answer, with their details aligned."""
        label_width = max((item.label.cell_len for _key, item in items if item.detail), default=0)
        rows = []
        for key, item in items:
            label = padded(item.label, label_width + _GAP_BEFORE_DETAIL) if item.detail else item.label
            rows.append(line(bold(f" {key.rjust(self._key_width)}) "), label, item.detail))
        return rows

    def _wrapped(self, rows: Iterable[Text]) -> list[Text]:
        indent = self._key_width + _INDENT_AFTER_KEY
        return [part for row in rows for part in wrapped(row, self._width, indent)]
