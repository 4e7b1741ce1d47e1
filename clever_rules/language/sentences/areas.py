"""An area's chapter: what it looks like, how to enter in it, what it wins and how it scores."""

from ..definition import Definition
from ..grid import SIDES, Grid
from ..model import ATTRIBUTES, Group, title_of
from .cells import cell_title, line_of, place, shape
from .english import a, capital, listing, numbered
from .entries import dice_taken, entry_rules, ways_of_area
from .names import die_name, group_name, marking
from .rewards import reward_rule, reward_rules
from .scores import score_rules
from .statements import Chapter, Passage, Statement, remarks

_FIGURES = {
    "printed": "numbers",
    "multiplier": "multipliers",
    "minimum": "minimums",
    "maximum": "maximums",
    "points": "points",
}


def area_chapter(definition: Definition, name: str) -> Chapter:
    area = definition.rules.areas[name]
    passages = [
        Passage("prose", _introduction(definition, name)),
        Passage("pictured", _looks(definition.grids[name])),
        Passage("list", entry_rules(definition, name), "How to enter"),
        Passage("table", ways_of_area(definition, name).table(), head=("Cell", "What you write")),
        Passage("prose", reward_rules(definition, name), "What you win"),
        Passage("appendix", [reward_rule(definition, name, key) for key in area.rewards]),
        Passage("list", score_rules(definition, name), "Scoring"),
    ]
    return Chapter("area", capital(title_of(name, area)), passages, name, area.note)


def _introduction(definition: Definition, name: str) -> list[Statement]:
    rules, area, grid = definition.rules, definition.rules.areas[name], definition.grids[name]
    path, dice = ("areas", name), [die_name(rules, die) for die in dice_taken(definition, name)]
    takes = f"You can pick {listing(dice, 'or')} for it." if dice else "You cannot pick a die for it."
    said = [
        Statement(f"This area has {shape(grid)}.", (path,)),
        *remarks(takes * any(die.enters for die in rules.dice.values())),
    ]
    if grid.names:
        names = listing(
            f"“{cell_title(grid, cell)}”" if cell in grid.names else "one without a name" for cell in grid.cells
        )
        said.append(Statement(f"In reading order, they are {names}.", ((*path, "names"),)))
    for mark in dict.fromkeys(grid.start.values()):
        cells = [cell for cell, held in grid.start.items() if held == mark]
        is_middle = grid.rows == 1 and len(grid.cells) % 2 and cells == [grid.cells[len(grid.cells) // 2]]
        where = "the middle cell" if is_middle else place(grid, cells)
        text = f"{capital(a(mark))} is already printed {'all through' if cells[1:] else 'in'} {where}."
        said.append(Statement(text, ((*path, "start", mark), (*path, "start"))))
    if len(grid.cells) < grid.rows * grid.columns and _looks_along_lines(definition, name):
        said += remarks("A gap is no cell, and does not interrupt its row or its column.")
    if area.regions:
        kinds = listing((group_name(area, group) for group in area.regions), "or")
        text = f"A region is a patch of cells of one kind ({kinds}) that are joined by their edges."
        said.append(Statement(f"{text} You always {marking(area).verb} a whole region at once.", ((*path, "regions"),)))
    return said + [_group(grid, group) for group in area.groups if not _is_tinted(grid, group)]


def _looks_along_lines(definition: Definition, area: str) -> bool:
    read = {
        name for path, node in definition.expressions.items() if path[:2] == ("areas", area) for name in node.words()
    }
    return not read.isdisjoint(f"numbers_{side}" for side in SIDES)


def _is_tinted(grid: Grid, name: str) -> bool:
    group = grid.area.groups[name]
    return isinstance(group, Group) and group.color is not None


def _group(grid: Grid, name: str) -> Statement:
    cells, path = grid.groups[name], ("areas", grid.name)
    where = f"those in {place(grid, cells)}" if line_of(grid, cells) else place(grid, cells)
    text = f"The {group_name(grid.area, name)} {'cells are' if cells[1:] else 'cell is'} {where}."
    return Statement(text, ((*path, "groups", name), (*path, "map")))


def _looks(grid: Grid) -> list[Statement]:
    said = []
    if len(grid.cells) < grid.rows * grid.columns and grid.rows > 1:
        rows = [[grid.column(cell) for cell in grid.cells if grid.row(cell) == row + 1] for row in range(grid.rows)]
        spans = "; ".join(
            f"{numbered('column', columns)} of row {row}" for row, columns in enumerate(rows, 1) if columns
        )
        said.append(
            Statement(f"It has cells in {spans}.", (("areas", grid.name, "gaps"), ("areas", grid.name, "printed")))
        )
    for figure in ATTRIBUTES:
        alike: dict[str, list[int]] = {}
        for row in range(grid.rows) if getattr(grid.area, figure) else ():
            shown = [grid.shown(figure, cell) for cell in grid.cells if grid.row(cell) == row + 1]
            if any(value is not None for value in shown):
                figures = ", ".join("blank" if value is None else str(value) for value in shown)
                alike.setdefault(figures, []).append(row + 1)
        lines = [
            figures + ("" if len(rows) == grid.rows else f" in {numbered('row', rows)}")
            for figures, rows in alike.items()
        ]
        if lines:
            text = f"From the left, the printed {_FIGURES[figure]} are {'; '.join(lines)}."
            said.append(Statement(text, (("areas", grid.name, figure),)))
    return said + [_group(grid, group) for group in grid.area.groups if _is_tinted(grid, group)]
