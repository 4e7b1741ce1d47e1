"""An area as a panel: its board, with score scales, a key to its cells and its rules."""

import re
from collections.abc import Callable, Collection
from math import ceil, inf

from ...language.layout_types import Data
from ...language.sentences.english import listing
from .blanks import Filling, Press, Seat
from .board import MOST_COLUMNS, NARROW_CELL, Board
from .cells import CELL, Faces, Shares, is_listed, lettered_groups, outline
from .drawing import FAINT, INK, SLATE, WHITE, Box, edge_of, flow, ink_on, plate, row, stack
from .icons import arrow, padlock, pennant
from .lettering import label, paragraph, signed
from .listing import Listing
from .panels import NOTE, PADDING, Panel, annotated, note
from .prizes import Prize

_CUTS = ": only these cells are needed to win what lies at the end of a row or column"
_NUMBERED = re.compile(r"\b(cell|column|row)s? \d", re.IGNORECASE)
_TIGHT_CELL, _SQUEEZED_CELL = 29, 22
_FEWEST_COLUMNS = 6  # to which bands are cut
_MINIATURE_CELLS = 150  # a larger area lists labels


def area_panels(press: Press, room: float) -> dict[str, Panel]:
    """Every area by its key. What several areas have in common stands once, after the last of them."""
    areas, panels = press.layout["areas"], {}
    for area in areas:
        alike = [each for each in areas if all(each[key] == area[key] for key in ("ways", "groups", "score"))]
        is_shared = len(alike) > 1 and any(term["scale"] for term in area["score"])
        common = [said for said in area["summary"] if all(said in each["summary"] for each in alike)]
        panels[f"area:{area['name']}"] = area_panel(press, area, room=room, shared=common if is_shared else None)
        if is_shared and area is alike[-1]:
            plain = area | {"color": SLATE}
            least, notes = _notes(press, _scales(plain), _keys(press, plain, area["groups"], ()), common)
            title = listing([each["title"] for each in alike])
            panels[f"notes:{alike[0]['name']}"] = Panel("notes", title, least, notes)
    return panels


def area_panel(
    press: Press,
    area: Data,
    *,
    room: float = inf,
    shares: Shares | None = None,
    is_discussed: bool = False,
    shared: list[str] | None = None,
) -> Panel:
    """An area that is wider than `room` breaks into bands, if that helps. `shares` makes it a heat map.

    Its cells are numbered if its rule text names their numbers, or if it `is_discussed` in a text around it.
    With `shared`, those sentences, its scales and its key stand elsewhere.
    """
    faces = Faces(press, area, shares, _numbered(area, is_discussed, has_rules=bool(press.rules)))
    lock = [_lock(press, area)] if area["closes"] and shares is None else []
    beside = sum(box.width + 5 for box in lock)
    board = Listing(press, area, faces) if is_listed(area) else _board(press, area, room - 2 * PADDING - beside, faces)
    groups = {frozenset(group["cells"]): group for group in area["groups"]}
    loose = [(prize, groups.get(frozenset(cell["label"] for cell in prize.cells))) for prize in board.loose]
    keys = [_loose(area, prize, group) for prize, group in loose]
    if shares is None and shared is None:
        unexplained = [group for group in area["groups"] if all(group is not other for _, other in loose)]
        keys += _keys(press, area, unexplained, {prize.group for prize in board.prizes})
    sentences = [said for said in area["summary"] if said not in (shared or ())]
    least, notes = _notes(press, _scales(area) if shared is None else [], keys, sentences)

    def main(width: float) -> Box:
        return row([board.draw(width - beside), *lock], 5)

    return Panel(
        area["name"],
        area["title"],
        max(board.least.width + beside, least),
        lambda width: annotated(main, board.least.width + beside, notes, width),
        color=area["color"],
        letters=area["letters"] if press.layout["areas"][1:] else "",
        remark=_remark(press, area),
    )


def _notes(
    press: Press, scales: list[tuple[Box, list[Box]]], keys: list[Box], sentences: list[str]
) -> tuple[float, Callable[[float], Box]]:
    """The least width of what explains an area, and its drawing at any width from that."""

    def notes(width: float) -> Box:
        strips = [_strip(heading, steps, width) for heading, steps in scales]
        return stack([*strips, flow(keys, width, 12), note(sentences, press.rules, width)], 5)

    pieces = [*keys, *(piece for heading, steps in scales for piece in (heading, *steps))]
    return max([190 * bool(pieces or press.rules), *(piece.width for piece in pieces)]), notes


def _scales(area: Data) -> list[tuple[Box, list[Box]]]:
    return [_scale(area, term) for term in area["score"] if term["scale"]]


def _keys(press: Press, area: Data, groups: list[Data], cutting: Collection[str | None]) -> list[Box]:
    """A sample of each group. The `cutting` ones cut a row or column with a prize down to their cells."""
    return [_key(area, group, max(press.rules, NOTE), _CUTS * (group["name"] in cutting)) for group in groups]


def _lock(press: Press, area: Data) -> Box:
    """A padlock that shuts when the area closes."""
    unlocked, shut = (padlock(edge_of(area["color"]), is_shut=is_shut) for is_shut in (False, True))

    def write(filling: Filling) -> str:
        return (shut if filling.seat and area["name"] in filling.seat.sheet.get("closed", ()) else unlocked).svg

    return shut._replace(svg=press.blank(write))


def _numbered(area: Data, is_discussed: bool, *, has_rules: bool) -> set[str]:
    """Which of `rows` and `columns` need their numbers. Printed numbers that never repeat in a row serve as well."""
    words = _NUMBERED.findall(" ".join(area["summary"])) if has_rules or is_discussed else []
    lines = {"rows" if word.lower() == "row" else "columns" for word in words}
    printed = {(cell["row"], cell["printed"]) for cell in area["cells"] if cell["printed"] is not None}
    if (is_discussed and not is_listed(area)) or area["columns"] > MOST_COLUMNS:
        lines |= {"rows"} if len(printed) == len(area["cells"]) else {"rows", "columns"}
    return lines


def _board(press: Press, area: Data, room: float, faces: Faces) -> Board:
    """The board in as few bands as fit the room, if need be with narrower cells."""
    most, boards = MOST_COLUMNS, []
    while True:
        for side in (CELL if press.rules or min(most, area["columns"]) <= 8 else _TIGHT_CELL, NARROW_CELL):
            boards.append(board := Board(press, area, most, side, faces))
            if board.least.width <= room:
                return board
        if board.is_plain and (squeezed := Board(press, area, most, _SQUEEZED_CELL, faces)).least.width <= room:
            return squeezed
        if board.columns <= _FEWEST_COLUMNS:
            return min(boards, key=lambda board: board.least.width)
        most = board.columns - 1


def _remark(press: Press, area: Data) -> Box:
    """The area's points so far, for its title bar."""
    if not press.players:
        return Box(0, 0)
    width, height, _ = label("000 points", 13, bold=True)

    def write(seat: Seat) -> str:
        points = seat.score.areas[area["name"]]
        words = f"{signed(points)} point{'s' * (abs(points) != 1)}"
        text = label(words, 13, ink_on(area["color"]), bold=True, most=width)
        return text.at(width - text.width, 0)

    return Box(width, height, press.in_play(write))


def _scale(area: Data, term: Data) -> tuple[Box, list[Box]]:
    """A scale's heading, and its steps."""
    if term["kind"] == "by_number":
        counted, steps = "each", term["scale"]
    elif term["kind"] == "formula":
        counted, steps = "count", term["scale"]
    else:
        marks = {way["mark"] for way in area["ways"] if term["counts"] == "marks" or way["mark"] != "circle"}
        counted = (
            {"cross": "crosses", "circle": "circles", "number": "numbers"}[marks.pop()] if len(marks) == 1 else "marks"
        )
        most = max(len(part["cells"]) for part in term["parts"])
        steps = [step for step in term["scale"] if step["at"] <= most and (step["at"] or step["points"])]
    is_partial = sum(len(part["cells"]) for part in term["parts"]) < len(area["cells"])
    scope = f"per {term['each']}" if term["kind"] == "by_count" and term["each"] else "points"
    lines = [counted, term["name"].replace("_", " ") if is_partial else scope]
    heading = stack([label(text, NOTE, FAINT) for text in lines], 3, 1)
    return heading._replace(height=heading.height + 4), [
        stack([label(signed(step["at"]), NOTE, bold=True), pennant(signed(step["points"]), area["color"])], 0, 0.5)
        for step in steps
    ]


def _strip(heading: Box, steps: list[Box], width: float) -> Box:
    if not steps or heading.width + 5 + max(step.width for step in steps) > width:
        return stack([heading, flow(steps, width, 3)])
    room, length = width - heading.width - 5, row(steps, 3).width
    even = length / ceil(length / room) + max(step.width for step in steps)  # rows of about the same length
    return row([heading, flow(steps, min(room, even), 3)], 5, 0)


def _key(area: Data, group: Data, size: float = NOTE, remark: str = "") -> Box:
    """A sample of a group's cells, and what they are called."""
    fill = group["color"] or WHITE
    svg = plate(18, 18, fill, edge_of(area["color"]), 3) + outline(group, 18, 18, INK)
    if group in lettered_groups(area):
        svg += label(group["letters"], 9, ink_on(fill), bold=True, most=12).around(9, 9)
    return row([Box(18, 18, svg), paragraph(group["title"] + remark, size, size * (20 if remark else 14))], 4)


def _loose(area: Data, prize: Prize, group: Data | None) -> Box:
    """A prize for cells that form no line: which cells, and what they win."""
    if group:
        cells = _key(area, group)
    elif area["columns"] > MOST_COLUMNS or len(area["cells"]) > _MINIATURE_CELLS:
        cells = paragraph(" ".join(cell["label"] for cell in prize.cells), NOTE, 300)
    else:
        cells = _miniature(area, prize.cells)
    needs = label(prize.needs or "all", NOTE, FAINT, bold=True)
    return row([needs, cells, arrow(1, 0, edge_of(area["color"])), flow(prize.tokens, 120, 2)], 4)


def _miniature(area: Data, cells: list[Data]) -> Box:
    """The area's grid, with some of its cells filled."""
    chosen, edge = {cell["label"] for cell in cells}, edge_of(area["color"])
    spots = [
        Box(0, 0, plate(6, 6, INK if cell["label"] in chosen else WHITE, edge, 0)).at(
            6 * (cell["column"] - 1), 6 * (cell["row"] - 1)
        )
        for cell in area["cells"]
    ]
    return Box(6 * area["columns"], 6 * area["rows"], "".join(spots))
