"""The panels around the areas: rounds, action rows, totals and the legend."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from math import inf

from ...language.layout_types import Data
from ...language.sentences.english import capital
from .blanks import Filling, Press, Seat
from .cells import CELL
from .drawing import FAINT, INK, PALE_PEN, PEN, SLATE, WHITE, Box, edge_of, flow, line, mix, plate, row, stack, tag
from .icons import ICON, arrow, mark, penciled, pennant, ring
from .lettering import label, paragraph, signed
from .panels import NOTE, PADDING, Panel, flowing, note

_SPACE = 24  # the side of a space of an action row
_MOST_BOXES = 12
_WON = Box(0, 0, tag("circle", cx=12, cy=12, r=11.5, fill="none", stroke=PEN, stroke_width=2.4)).named("mark", "circle")
_SPENT = Box(0, 0, line([(5, 5), (19, 19)], PALE_PEN, 2.6) + line([(19, 5), (5, 19)], PALE_PEN, 2.6)).named(
    "mark", "cross"
)


def rounds_panel(press: Press, room: float = inf) -> Panel | None:
    """The rounds that are played, each with what it gives. Past ones are crossed, and the present one is circled."""

    def write(number: int, seat: Seat) -> str:
        if number > seat.view["round"]:
            return ""
        is_past = number < seat.view["round"] or seat.view["phase"] == "over"
        return mark("cross" if is_past else "circle", CELL, PALE_PEN).around(CELL / 2, CELL / 2)

    boxes, rounds = [], press.layout["rounds"]
    if not any(entry["gives"] for entry in rounds) and (
        press.layout["open_ended"] or not (press.players or rounds[-1]["players"] != rounds[0]["players"])
    ):
        return None
    for entry in (entry for entry in rounds if press.players in (None, *entry["players"])):
        number = entry["number"]
        svg = plate(CELL, CELL, WHITE, SLATE) + press.in_play(partial(write, number))
        svg += label(str(number), 17).around(CELL / 2, CELL / 2)
        below = [press.icons[name] for name in entry["gives"]]
        if entry["players"] != rounds[0]["players"] and not press.players:
            counts = [_spans(entry["players"]), "player" if entry["players"] == [1] else "players"]
            below.append(stack([label(text, NOTE, FAINT) for text in counts], 0, 0.5))
        boxes.append(stack([Box(CELL, CELL, svg).named("round", str(number)), *below], 4, 0.5))
    return flowing("rounds", "Rounds", boxes, 5, min(400, room - 2 * PADDING - 1))


def _spans(numbers: list[int]) -> str:
    """Rising numbers, with each run written as a range."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _space(action: str, space: int, filling: Filling) -> str:
    """A space is circled when it is won, and crossed when it is spent."""

    def marks(sheet: Data) -> list[str]:
        state = sheet["actions"][action]
        return [_WON.svg] * (space <= state["won"]) + [_SPENT.svg] * (space in state["spent"])

    svg = ""
    if seat := filling.seat:
        made = marks(seat.sheet)
        svg = "".join(made) + penciled("".join(marks(seat.draft)[len(made) :]))
    if space in filling.highlight.get(action, ()):
        svg += Box(0, 0, ring(_SPACE + 4, _SPACE + 4, _SPACE / 2 + 1)).at(-2, -2)
    return svg


def _spaces(press: Press, action: Data, room: float) -> Box:
    """An action's icon and its row. An ability has spaces only in a game, to show the uses that are left."""
    name, boxes, middle = action["name"], [], _SPACE / 2
    for space, number in enumerate(action["spaces"] if press.players or not action["per"] else (), 1):
        svg = plate(_SPACE, _SPACE, WHITE, mix(SLATE, WHITE, 0.3), middle) + press.blank(partial(_space, name, space))
        if any(action["spaces"]):
            svg += label(str(number or "?"), 13).around(middle, middle)
        boxes.append(Box(_SPACE, _SPACE, svg).named("space", str(space), action=name))
    if action["per"]:
        times = {1: "once", 2: "twice"}.get(len(action["spaces"]), f"{len(action['spaces'])} times")
        boxes.append(row([Box(0, _SPACE), label(f"{times} a {action['per']}", NOTE + 1, FAINT)]))
    if action["gives"]:
        boxes.append(row([arrow(1, 0, SLATE), flow([press.icons[gift] for gift in action["gives"]], 200, 2)], 3))
    icon = press.icons[name]
    width = min(12 * (_SPACE + 3), room - 2 * PADDING - icon.width - 8)
    return row([icon, flow(boxes, width, 3)], 7, 0).named("action", name)


def action_panel(press: Press, action: Data) -> Panel:
    """One action row on its own."""
    spaces = _spaces(press, action, inf)
    return Panel(action["name"], action["title"], spaces.width, lambda _: spaces)


def _explained(part: Data, width: float, size: float) -> Box:
    """An action's or a bonus's title, and what it does."""
    title = paragraph(capital(part["title"]), max(size, NOTE), width, bold=True)
    return stack([title, note(part.get("summary", []), size, width)])


def actions_panel(press: Press, room: float = inf) -> Panel | None:
    actions = press.layout["actions"]
    if not actions:
        return None
    rows = [_spaces(press, action, room) for action in actions]
    least = max(170, *(spaces.width for spaces in rows))

    def entry(action: Data, spaces: Box, width: float) -> Box:
        if width - least > 180:
            return row([spaces._replace(width=least), _explained(action, width - least - 10, press.rules)], 10)
        return stack([_explained(action, width, press.rules), spaces], 3)

    def content(width: float) -> Box:
        return stack([entry(action, spaces, width) for action, spaces in zip(actions, rows, strict=True)], 8)

    return Panel("actions", "Actions", least, content)


def _tallied(layout: Data) -> list[Data]:
    """The scoring bonuses that no printed icon keeps count of, and the counters that a player has to see."""
    given = set(_given(layout))
    scoring = (bonus for bonus in layout["bonuses"] if bonus["does"] == "score")
    hidden = [bonus for bonus in scoring if bonus["most"] or bonus["name"] not in given]
    return hidden + [counter for counter in layout["counters"] if counter["most"]]


def tallies_panel(press: Press) -> Panel | None:
    """Boxes to cross for each such thing that is won, or one box for their count where there is no limit."""

    def box(name: str, number: int | None) -> Box:
        def write(seat: Seat) -> str:
            won, drafted = (drawn(sheet["bonuses"][name]) for sheet in (seat.sheet, seat.draft))
            return won if won == drafted else penciled(drafted)

        def drawn(count: int) -> str:
            return mark("cross" if number else count, width).around(width / 2, 15) if count >= (number or 1) else ""

        width = 30 if number else 44
        return Box(width, 30, plate(width, 30, WHITE, SLATE) + press.in_play(write))

    def entry(part: Data, width: float) -> Box:
        numbers = range(1, part["most"] + 1) if 0 < (part["most"] or 0) <= _MOST_BOXES else [None]
        boxes = [box(part["name"], number) for number in numbers]
        boxes += (
            [pennant("×" * (numbers == [None]) + signed(part["points"]), SLATE)]
            if part.get("points") is not None
            else []
        )
        marks = flow(boxes, width, 4)
        if width - marks.width < 70:
            return stack([_explained(part, width, press.rules), marks], 3).named("tally", part["name"])
        return row([marks, _explained(part, width - marks.width - 8, press.rules)], 8).named("tally", part["name"])

    parts = _tallied(press.layout)
    least = 230 if press.rules or any((part["most"] or 0) > 1 or part.get("points") for part in parts) else 150

    def content(width: float) -> Box:
        share = _column(len(parts), least, width)
        return flow([entry(part, share)._replace(width=share) for part in parts], width, 8, 6, 0)

    return Panel("tallies", "Tally", least, content) if parts else None


def _column(count: int, least: float, width: float) -> float:
    """The width of each of as many equal columns as fit."""
    return (width + 8) / max(min(count, (width + 8) // (least + 8)), 1) - 8


def totals_panel(press: Press, room: float = inf) -> Panel:
    """The sum of the areas and of all other points."""

    def box(name: str, title: Box, color: str, points: Callable[[Seat], int], width: float = 48) -> Box:
        svg = plate(width, 32, WHITE, edge_of(color)) + Box(0, 0, plate(width - 8, 3, color, None, 1.5)).at(4, 26.5)
        svg += press.in_play(lambda seat: mark(points(seat), width).around(width / 2, 14))
        return stack([Box(width, 32, svg), title], 2, 0.5).named("total", name)

    def caption(title: str) -> Box:
        return paragraph(title, NOTE, 76)

    def counted(bonus: Data) -> Box:
        if not press.players or bonus["most"] == 1:
            return caption(bonus["title"])
        width, height, _ = caption(f"00 × {bonus['title']}")

        def write(seat: Seat) -> str:
            text = caption(f"{seat.sheet['bonuses'][bonus['name']]} × {bonus['title']}").within(width, height)
            return text.at((width - text.width) / 2, 0)

        return Box(width, height, press.in_play(write))

    def part(each: Data, title: Box, color: str) -> Box:
        name, is_area = each["name"], "cells" in each
        return box(name, title, color, lambda seat: (seat.score.areas if is_area else seat.score.extras)[name])

    def signed_box(sign: str, box: Box) -> Box:
        return row([Box(9, 32, label(sign, 13, FAINT, bold=True).around(4.5, 16)), box], 2, 0)

    layout = press.layout
    first, *rest = [
        *(part(area, caption(area["title"]), area["color"]) for area in layout["areas"]),
        *(part(each, counted(each), each["icon"]["color"]) for each in layout["bonuses"] if each["does"] == "score"),
        *(part(extra, caption(extra["title"]), SLATE) for extra in layout["extras"]),
    ]
    total = box("total", caption("total"), INK, lambda seat: seat.score.total, 62)
    boxes = [first, *(signed_box("+", each) for each in rest), signed_box("=", total)]
    return flowing("totals", "Score", boxes, 2, min(520, room - 2 * PADDING - 1))


def _given(layout: Data) -> Iterator[str]:
    """The names of the bonuses and actions whose icons the sheet prints."""
    rewards = [reward for area in layout["areas"] for reward in area["rewards"]]
    for part in (*layout["rounds"], *layout["actions"], *rewards):
        yield from (*part["gives"], *part.get("otherwise", ()))


def legend_panel(press: Press, *, is_apart: bool = False) -> Panel:
    """The key to the icons, and with rule text the extras. A bonus for one area needs only its title.

    A sheet's action rows are their own key, so only a key that `is_apart` has the actions.
    """
    layout, icons = press.layout, press.icons
    given, points = set(_given(layout)), pennant("5", SLATE)
    parts = [*layout["actions"] * is_apart, *(bonus for bonus in layout["bonuses"] if bonus["name"] in given)]
    told = [(icons[part["name"]], part) for part in parts if press.rules and len(part.get("enters", ())) != 1]
    named = [(icons[part["name"]], part["title"]) for part in parts if all(part is not other for _, other in told)]
    named += [(points, "points")] * bool(parts or is_apart)
    told += [(pennant("+", SLATE), extra) for extra in layout["extras"] if press.rules]
    slot = max(icon.width for icon in [points, *(icon for icon, _ in told), *(icon for icon, _ in named)])

    def entry(icon: Box, text: Box) -> Box:
        return row([Box(slot, ICON, icon.around(slot / 2, ICON / 2)), text], 4)

    titles = [entry(icon, paragraph(capital(title), NOTE, 150, bold=True)) for icon, title in named]
    widest = max((box.width for box in titles), default=0)

    def content(width: float) -> Box:
        narrow, wide = _column(len(titles), widest, width), _column(len(told), 230, width)
        rules = [entry(icon, _explained(part, wide - slot - 4, press.rules)) for icon, part in told]
        tables = (titles, narrow), (rules, wide)
        return stack([flow([box._replace(width=share) for box in boxes], width, 8) for boxes, share in tables], 6)

    return Panel("legend", "Key", max(260 if len(titles) > 2 else 200, widest), content)


def has_legend(press: Press) -> bool:
    """Whether a sheet has anything to put in its key."""
    bonuses = {bonus["name"] for bonus in press.layout["bonuses"]}
    return bool(bonuses.intersection(_given(press.layout)) or (press.rules and press.layout["extras"]))
