"""A sheet is drawn once, with blanks, and then filled in for each position of a game.

No size depends on what is written in a blank, so nothing moves while a game is played.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from ...engine.scoring import Score
from ...engine.view_types import SheetView, View
from ...layout.data_types import Layout
from .drawing import Box
from .icons import draw_icons, draw_small_icons
from .races import RaceKey, Standing

Highlight = Mapping[str, Collection[str | int]]
"""The labels of cells and the numbers of spaces, by area or action."""

_MARKER = "\0"  # stands on both sides of a blank's number; `one_line` keeps it out of every text


@dataclass(frozen=True)
class PlayerState:
    """Where one player stands in a game. `draft` is their `sheet` as a move would leave it."""

    view: View
    player: int
    score: Score
    sheet: SheetView
    draft: SheetView
    standings: Mapping[RaceKey, Standing]
    name: str = ""


@dataclass(frozen=True)
class Overlay:
    """All that goes into a sheet's blanks. Outside a game there is no `state`."""

    state: PlayerState | None = None
    highlight: Highlight = field(default_factory=dict)


_Filler = Callable[[Overlay], str]
"""Gives the SVG for one blank."""


class Form:
    """A finished picture whose blanks can be filled in, any number of times."""

    def __init__(self, picture: Box, fillers: list[_Filler]) -> None:
        self._width = picture.width
        self._height = picture.height
        self._opening, *rest = picture.svg.split(_MARKER)  # the rest alternates: a blank's number, the SVG after it
        self._blanks = [(fillers[int(number)], after) for number, after in zip(rest[::2], rest[1::2], strict=True)]

    def filled_in(self, overlay: Overlay) -> Box:
        pieces = [fill(overlay) + after for fill, after in self._blanks]
        return Box(self._width, self._height, self._opening + "".join(pieces))


class Template:
    """What all parts of one sheet are drawn from, and the blanks that they have left so far.

    It is for a game of some `players`, or with None for a sheet that is filled in by hand.
    `rule_size` is the type size of the rule text, or 0 for none. A sheet that `is_packed` is for a phone.
    """

    def __init__(
        self, layout: Layout, players: int | None = None, rule_size: float = 0, *, is_packed: bool = False
    ) -> None:
        self.layout = layout
        self.players = players
        self.is_for_game = players is not None
        self.rule_size = rule_size
        self.has_rules = rule_size > 0
        self.is_packed = is_packed
        self.icons = draw_small_icons(layout) if is_packed else draw_icons(layout)
        self._fillers: list[_Filler] = []

    def blank(self, fill: _Filler) -> str:
        """A placeholder for the SVG that `fill` gives later."""
        number = len(self._fillers)
        self._fillers.append(fill)
        return f"{_MARKER}{number}{_MARKER}"

    def game_blank(self, fill: Callable[[PlayerState], str]) -> str:
        """A blank that only a game fills in."""
        if not self.is_for_game:
            return ""
        return self.blank(lambda overlay: fill(overlay.state) if overlay.state else "")

    def form(self, picture: Box) -> Form:
        """A picture that was drawn with this template, ready to be filled in."""
        return Form(picture, self._fillers)
