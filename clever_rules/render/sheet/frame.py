"""The panels around the areas: rounds, dice, action rows, totals and the legend."""

from collections.abc import Collection, Iterator
from itertools import groupby

from ...engine.scoring import Score
from ...language.layout import Data
from ...language.sentences.english import capital
from .cells import CELL, ring
from .drawing import FAINT, INK, PALE_PEN, PEN, SLATE, WHITE, Box, edge_of, flow, line, mix, plate, row, stack, tag
from .icons import ICON, Icons, arrow, die, mark, pennant
from .lettering import label, paragraph
from .panels import NOTE, Panel, note

_FIELD = 58  # the side of a die field
_SPACE = 24  # of an action row


def _flowing(name: str, title: str, boxes: list[Box], gap: float, wanted: float) -> Panel:
    """A panel of boxes that stand in one row if that is no wider than `wanted`."""
    least = max(min(row(boxes, gap).width, wanted), *(box.width for box in boxes))
    return Panel(name, title, least, lambda width: flow(boxes, width, gap, 6, 0))


def rounds_panel(layout: Data, icons: Icons, view: Data | None) -> Panel:
    boxes, everyone = [], layout["rounds"][0]["players"]
    for entry in layout["rounds"][: view["rounds"] if view else None]:
        number = entry["number"]
        svg = plate(CELL, CELL, WHITE, SLATE)
        if view and (number < view["round"] or view["phase"] == "over"):
            svg += mark("cross", CELL, PALE_PEN).around(CELL / 2, CELL / 2)
        elif view and number == view["round"]:
            svg += mark("circle", CELL, PALE_PEN).around(CELL / 2, CELL / 2)
        svg += label(str(number), 17).around(CELL / 2, CELL / 2)
        below = [icons[name] for name in entry["gives"]]
        if entry["players"] != everyone and not view:
            counts = [_spans(entry["players"]), "player" if entry["players"] == [1] else "players"]
            below.append(stack([label(text, NOTE, FAINT) for text in counts], 0, 0.5))
        boxes.append(stack([Box(CELL, CELL, svg).named("cell", str(number)), *below], 4, 0.5))
    return _flowing("rounds", "Rounds", boxes, 5, 400)


def _spans(numbers: list[int]) -> str:
    """Rising numbers, with each run written as a range."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _die(layout: Data, entry: Data, face: int | None) -> Box:
    picture = die(entry["color"], face, layout["faces"])
    return stack([picture, paragraph(entry["title"], NOTE, 60)], 1, 0.5).named("die", entry["name"])


def _tray(title: str, dice: list[Box], width: float, radius: float) -> Box:
    held = flow(dice, 270, 5, align=0)
    width, height = max(width, held.width + 10 + radius / 2), max(_FIELD, held.height + 8)
    svg = plate(width, height, WHITE, SLATE, radius) + held.around(width / 2, height / 2 + 1)
    return stack([Box(width, height, svg), label(title, NOTE, FAINT)], 2, 0.5).named("tray", title)


def table_panel(layout: Data, view: Data | None) -> Panel:
    """The die fields and the platter, and in a game the pool too, with the dice that lie there."""

    def lying(place: str, field: int | None = None) -> list[Box]:
        states = [(entry, view["dice"][entry["name"]]) for entry in layout["dice"]] if view else []
        there = [(entry, state) for entry, state in states if (state["place"], state["field"]) == (place, field)]
        return [_die(layout, entry, state["face"]) for entry, state in there]

    trays = [_tray("pool", pool, _FIELD, 3)] if (pool := lying("pool")) else []
    fields = range(1, layout["die_fields"] + 1)
    trays += [_tray(f"die field {field}", lying("field", field), _FIELD, 8) for field in fields]
    return _flowing("dice", "Dice", [*trays, _tray("platter", lying("platter"), 2.4 * _FIELD, 27)], 6, 345)


def dice_panel(layout: Data) -> Panel:
    """The dice themselves."""
    dice = [_die(layout, entry, index % layout["faces"] + 1) for index, entry in enumerate(layout["dice"])]
    return _flowing("dice", "Dice", dice, 8, 340)


def _spaces(action: Data, icons: Icons, state: Data | None, highlight: Collection[object]) -> Box:
    """An action's row. A space is circled when it is won, and crossed when it is spent."""
    boxes, middle = [], _SPACE / 2
    for space, number in enumerate(action["spaces"], 1):
        svg = plate(_SPACE, _SPACE, WHITE, mix(SLATE, WHITE, 0.3), middle)
        if state and space <= state["won"]:
            circle = tag("circle", cx=middle, cy=middle, r=middle - 0.5, fill="none", stroke=PEN, stroke_width=2.4)
            svg += Box(0, 0, circle).named("mark", "circle").svg
        if state and space in state["spent"]:
            cross = line([(5, 5), (19, 19)], PALE_PEN, 2.6) + line([(19, 5), (5, 19)], PALE_PEN, 2.6)
            svg += Box(0, 0, cross).named("mark", "cross").svg
        if any(action["spaces"]):
            svg += label(str(number or "?"), 13).around(middle, middle)
        if space in highlight:
            svg += Box(0, 0, ring(_SPACE + 3, _SPACE + 3, middle + 2)).at(-1.5, -1.5)
        boxes.append(Box(_SPACE, _SPACE, svg).named("space", f"{action['name']} {space}"))
    if action["gives"]:
        boxes.append(row([arrow(1, 0, SLATE), flow([icons[name] for name in action["gives"]], 200, 2)], 3))
    return row([icons[action["name"]], flow(boxes, 12 * (_SPACE + 3), 3)], 7, 0)


def action_panel(action: Data, icons: Icons, sheet: Data | None, highlight: Collection[object]) -> Panel:
    """One action row on its own."""
    spaces = _spaces(action, icons, sheet and sheet["actions"][action["name"]], highlight)
    return Panel(action["name"], action["title"], spaces.width, lambda _: spaces)


def _explained(part: Data, width: float, with_rules: bool) -> Box:
    """An action's or a bonus's title, and what it does."""
    return stack([paragraph(capital(part["title"]), NOTE, width, bold=True), note(part["summary"] * with_rules, width)])


def actions_panel(layout: Data, icons: Icons, sheet: Data | None, *, with_rules: bool) -> Panel:
    actions = layout["actions"]
    rows = [_spaces(action, icons, sheet and sheet["actions"][action["name"]], ()) for action in actions]
    least = max(200, *(spaces.width for spaces in rows))

    def entry(action: Data, spaces: Box, width: float) -> Box:
        if width - least > 180:
            return row([spaces._replace(width=least), _explained(action, width - least - 10, with_rules)], 10)
        return stack([_explained(action, width, with_rules), spaces], 3)

    def content(width: float) -> Box:
        return stack([entry(action, spaces, width) for action, spaces in zip(actions, rows, strict=True)], 8)

    return Panel("actions", "Actions", least, content)


def totals_panel(layout: Data, sheet: Data | None, score: Score | None) -> Panel:
    def box(title: str, color: str, points: int | None, width: float = 48) -> Box:
        svg = plate(width, 32, WHITE, edge_of(color)) + Box(0, 0, plate(width - 8, 3, color, None, 1.5)).at(4, 26.5)
        if points is not None:
            svg += mark(points, width).around(width / 2, 14)
        return stack([Box(width, 32, svg), paragraph(title, NOTE, 76)], 2, 0.5).named("total", title)

    def sign(text: str) -> Box:
        return Box(9, 32, label(text, 13, FAINT, bold=True).around(4.5, 16))

    points, extras = (score.areas, score.extras) if score else ({}, {})
    parts = [box(area["title"], area["color"], points.get(area["name"])) for area in layout["areas"]]
    for bonus in (bonus for bonus in layout["bonuses"] if bonus["does"] == "score"):
        title = f"{sheet['bonuses'][bonus['name']]} × {bonus['title']}" if sheet else bonus["title"]
        parts.append(box(title, bonus["icon"]["color"], extras.get(bonus["name"])))
    parts += [box(extra["title"], SLATE, extras.get(extra["name"])) for extra in layout["extras"]]
    boxes = [parts[0], *(row([sign("+"), part], 2, 0) for part in parts[1:])]
    boxes.append(row([sign("="), box("total", INK, score.total if score else None, 62)], 2, 0))
    return _flowing("totals", "Score", boxes, 2, 520)


def _given(layout: Data) -> Iterator[str]:
    """The names of the bonuses and actions whose icons the sheet prints."""
    rewards = [reward for area in layout["areas"] for reward in area["rewards"]]
    for part in (*layout["rounds"], *layout["actions"], *rewards):
        yield from part["gives"]


def legend_panel(layout: Data, icons: Icons, *, with_actions: bool, with_rules: bool) -> Panel:
    """The key to the icons. A sheet's action rows are their own key, and a bonus for one area needs only its title."""
    given = set(_given(layout))
    parts = [*layout["actions"] * with_actions, *(bonus for bonus in layout["bonuses"] if bonus["name"] in given)]
    told = [part for part in parts if with_rules and len(part.get("enters", ())) != 1]
    named = [(icons[part["name"]], part["title"]) for part in parts if part not in told]
    named.append((pennant("5", SLATE), "points"))
    slot = max(icon.width for icon in [*(icons[part["name"]] for part in told), *(icon for icon, _ in named)])

    def entry(icon: Box, text: Box) -> Box:
        return row([Box(slot, ICON, icon.around(slot / 2, ICON / 2)), text], 4)

    titles = [entry(icon, paragraph(capital(title), NOTE, 150, bold=True)) for icon, title in named]
    widest = max(box.width for box in titles)

    def columns(count: int, least: float, width: float) -> float:
        """The width of each of as many equal columns as fit."""
        return (width + 8) / max(min(count, (width + 8) // (least + 8)), 1) - 8

    def content(width: float) -> Box:
        narrow, wide = columns(len(titles), widest, width), columns(len(told), 230, width)
        rules = [entry(icons[part["name"]], _explained(part, wide - slot - 4, with_rules)) for part in told]
        tables = (titles, narrow), (rules, wide)
        return stack([flow([box._replace(width=share) for box in boxes], width, 8) for boxes, share in tables], 6)

    return Panel("legend", "Key", max(280, widest), content)
