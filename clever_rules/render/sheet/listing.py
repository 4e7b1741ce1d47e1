"""An area whose cells have names, as a list with a line for each."""

from ...language.layout_types import Data
from ...language.sentences.english import capital
from .blanks import Press
from .cells import CELL, Faces
from .drawing import WHITE, Box, edge_of, line, mix, row, stack
from .icons import die, pennant
from .lettering import paragraph, signed
from .prizes import prizes_of

_BOX = 58  # the width of a cell


class Listing:
    """Draws one area at any width from `least`. `loose` holds the prizes that belong to no one line."""

    def __init__(self, press: Press, area: Data, faces: Faces) -> None:
        self.area, self.faces, self.prizes = area, faces, prizes_of(area, press.icons)
        self.loose = [prize for prize in self.prizes if len(prize.cells) > 1]
        self.lines = [self._line(press.layout, cell) for cell in area["cells"]]
        self.least = self.draw(max(title.width + 12 + end.width for title, end in self.lines))

    def _line(self, layout: Data, cell: Data) -> tuple[Box, Box]:
        """A cell's title, and the cell with all that stands before it."""
        name, color, shown = cell["label"], self.area["color"], []
        if all(each["printed"] in range(1, layout["faces"] + 1) for each in self.area["cells"]):
            plain = {"color": WHITE, "faces": [layout["faces"]], "wild": None}
            shown.append(die(plain, cell["printed"]).within(24, 24))
            cell = cell | {"printed": None}
        numbers = {way["number"] for way in self.area["ways"] if name in (way["cells"] or [name])}
        points = [*(numbers if len(numbers) == 1 else ()), cell["points"]]
        shown += [pennant(signed(number), color) for number in points if number is not None]
        shown += [
            token
            for prize in self.prizes
            if [name] == [each["label"] for each in prize.cells]
            for token in prize.tokens
        ]
        return paragraph(capital(cell["title"]), 13, 130), row([*shown, self.faces.draw(cell, _BOX)], 7)

    def draw(self, width: float) -> Box:
        color, drawn = mix(edge_of(self.area["color"]), WHITE, 0.65), []
        width = min(width, max(title.width + end.width for title, end in self.lines) + 170)
        for title, end in self.lines:
            both = row([title._replace(width=width - end.width), end])
            rule = (
                line([(0, both.height + 2), (width - _BOX - 7, both.height + 2)], color)
                if end is not self.lines[-1][1]
                else ""
            )
            drawn.append(Box(width, max(both.height, CELL), both.svg + rule))
        return stack(drawn, 4)
