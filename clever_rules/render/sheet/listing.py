"""An area whose cells have names, as a list with a line for each."""

from typing import NamedTuple

from ...language.layout_types import Data
from ...language.sentences.english import capital
from .blanks import Press
from .cells import Faces
from .drawing import WHITE, Box, edge_of, line, mix, row, stack
from .icons import die, pennant
from .lettering import paragraph, signed
from .panels import note
from .prizes import prizes_of

_BOX = 58  # the width of a cell


class _Line(NamedTuple):
    title: Box
    rules: list[str]  # of the ways that only this cell has
    end: Box  # the cell, with all that stands before it


class Listing:
    """Draws one area at any width from `least`. `loose` holds the prizes that belong to no one line."""

    def __init__(self, press: Press, area: Data, faces: Faces) -> None:
        self.press, self.area, self.faces, self.prizes = press, area, faces, prizes_of(area, press.icons)
        self.loose = [prize for prize in self.prizes if len(prize.cells) > 1]
        self.lines = [self._line(cell) for cell in area["cells"]]
        self.narrowest = max(max(each.title.width, 130 * bool(each.rules)) + 12 + each.end.width for each in self.lines)
        self.least = self.draw(self.narrowest)

    def _line(self, cell: Data) -> _Line:
        name, faces, shown = cell["label"], self.press.layout["faces"], []
        if all(each["printed"] in range(1, faces + 1) for each in self.area["cells"]):
            shown.append(die({"color": WHITE, "faces": [faces], "wild": None}, cell["printed"]).within(24, 24))
            cell = cell | {"printed": None}
        ways = [way for way in self.area["ways"] if name in (way["cells"] or [name])]
        points = [ways[0]["number"] if len(ways) == 1 else None, cell["points"]]
        shown += [pennant(signed(number), self.area["color"]) for number in points if number is not None]
        own = (prize for prize in self.prizes if [name] == [each["label"] for each in prize.cells])
        shown += [token for prize in own for token in prize.tokens]
        rules = [said for way in ways for said in way["summary"]] if self.press.rules else []
        return _Line(paragraph(capital(cell["title"]), 13, 130), rules, row([*shown, self.faces.draw(cell, _BOX)], 7))

    def draw(self, width: float) -> Box:
        color = mix(edge_of(self.area["color"]), WHITE, 0.65)
        drawn: list[Box] = []
        width = min(width, self.narrowest + 170)
        for title, rules, end in self.lines:
            text = stack([title, note(rules, self.press.rules, width - end.width - 8)])
            drawn += [Box(width, 1, line([(0, 0.5), (width - _BOX - 7, 0.5)], color))] * bool(drawn)
            drawn.append(row([text._replace(width=width - end.width), end]))
        return stack(drawn, 1.5)
