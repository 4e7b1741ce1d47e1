"""A sheet is printed once, with blanks, and then filled in for each position of a game.

No size depends on what is written in a blank, so nothing moves while a game is played.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from ...engine.scoring import Score
from ...language.layout_types import Data
from .drawing import Box
from .icons import icons_of

Highlight = Mapping[str, Collection[str | int]]
"""The labels of cells and the numbers of spaces, by area or action."""

_MARKER = "\0"  # `printable` keeps it out of every text


@dataclass(frozen=True)
class Seat:
    """One player's place in a game. `draft` is their sheet as a move would leave it."""

    view: Data
    player: int
    score: Score
    draft: Data

    @property
    def sheet(self) -> Data:
        sheet: Data = self.view["sheets"][self.player]
        return sheet


@dataclass(frozen=True)
class Filling:
    """What is drawn over the print. A blank sheet has no seat."""

    seat: Seat | None = None
    highlight: Highlight = field(default_factory=dict)


_Writer = Callable[[Filling], str]
Form = Callable[[Filling], Box]
"""A printed picture, which fills in its blanks."""


class Press:
    """Prints the parts of one ruleset's sheet: for a game of some `players`, or with None to be filled in by hand.

    `rules` is the type size of the rule text, or 0 for none.
    """

    def __init__(self, layout: Data, players: int | None = None, rules: float = 0) -> None:
        self.layout, self.players, self.rules, self.icons = layout, players, rules, icons_of(layout)
        self._writers: list[_Writer] = []

    def blank(self, write: _Writer) -> str:
        """A stand-in for the SVG that `write` gives later."""
        self._writers.append(write)
        return f"{_MARKER}{len(self._writers) - 1}{_MARKER}"

    def in_play(self, write: Callable[[Seat], str]) -> str:
        """A blank that only a game fills in."""
        return self.blank(lambda filling: write(filling.seat) if filling.seat else "") if self.players else ""

    def form(self, picture: Box) -> Form:
        first, *pieces = picture.svg.split(_MARKER)
        rest = [(self._writers[int(index)], after) for index, after in zip(pieces[::2], pieces[1::2], strict=True)]
        size = picture.width, picture.height
        return lambda filling: Box(*size, first + "".join([write(filling) + after for write, after in rest]))
