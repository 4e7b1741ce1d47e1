"""An area's chapter: what it looks like, how to enter in it, what it wins and how it scores."""

from ..definition import Definition
from ..grid import Grid
from ..model import ATTRIBUTES, Group, areas_entered, rewards_of, title_of
from .cells import place, shape
from .english import a, capital, listing, numbered
from .entries import entry_rules
from .names import die_name, group_name, marking
from .rewards import reward_rule, reward_rules
from .scores import score_rules
from .statements import Chapter, Passage, Statement

_FIGURES = {
    "printed": "numbers",
    "multiplier": "multipliers",
    "minimum": "minimums",
    "maximum": "maximums",
    "points": "points",
}


def area_chapter(definition: Definition, name: str) -> Chapter:
    area = definition.rules.areas[name]
    rewards = [reward_rule(definition, name, *reward) for reward in rewards_of(area).items()]
    passages = [
        Passage("prose", _introduction(definition, name)),
        Passage("pictured", _looks(definition.grids[name])),
        Passage("list", entry_rules(definition, name), "Entries"),
        Passage("prose", reward_rules(definition, name), "Bonuses"),
        Passage("appendix", rewards, head=(capital(marking(area).verb), "You win")),
        Passage("list", score_rules(definition, name), "Points"),
    ]
    return Chapter("area", capital(title_of(name, area)), passages, name, area.note)


def _introduction(definition: Definition, name: str) -> list[Statement]:
    rules, area, grid = definition.rules, definition.rules.areas[name], definition.grids[name]
    dice = [die for die, model in rules.dice.items() if name in areas_entered(rules, model)]
    dice.sort(key=lambda die: rules.dice[die].enters == "any")
    takes = f"It takes {listing((die_name(rules, die) for die in dice), 'or')}." if dice else "No die goes here."
    said = [Statement("shape", f"This area has {shape(grid)}."), Statement("dice", takes)]
    for mark in dict.fromkeys(grid.start.values()):
        cells = [cell for cell, held in grid.start.items() if held == mark]
        where = place(grid, cells)
        text = f"{capital(a(mark))} is already printed in {'each cell of ' * (len(cells) > 1)}{where}."
        text = text.replace("each cell of cells", "each of cells")
        said.append(Statement(f"start {mark}", text))
    if area.regions:
        kinds = listing((group_name(area, group) for group in area.regions), "or")
        text = f"A region is a patch of cells of one kind ({kinds}) that are joined by their edges."
        said.append(Statement("regions", f"{text} You always {marking(area).verb} a whole region at once."))
    return said + [_group(grid, group) for group in area.groups if not _color(grid, group)]


def _color(grid: Grid, name: str) -> str | None:
    group = grid.area.groups[name]
    return group.color if isinstance(group, Group) else None


def _group(grid: Grid, name: str) -> Statement:
    where = place(grid, grid.groups[name])
    where = f"those in {where}" if where.startswith(("row", "column")) else where
    tint = f", tinted {color}," if (color := _color(grid, name)) else ""
    return Statement(f"group {name}", f"The {group_name(grid.area, name)} cells{tint} are {where}.")


def _looks(grid: Grid) -> list[Statement]:
    said = [Statement("color", f"Its color is {grid.area.color}.")]
    for figure in ATTRIBUTES:
        alike: dict[str, list[int]] = {}
        for row in range(grid.rows) if getattr(grid.area, figure) else ():
            shown = [grid.shown(figure, cell) for cell in grid.cells if grid.row(cell) == row + 1]
            if any(value is not None for value in shown):
                figures = ", ".join("blank" if value is None else str(value) for value in shown)
                alike.setdefault(figures, []).append(row + 1)
        for figures, rows in alike.items():
            where = "" if len(rows) == grid.rows else f" in {numbered('row', rows)}"
            text = f"From the left, the printed {_FIGURES[figure]}{where} are {figures}."
            said.append(Statement(f"{figure} {rows[0]}", text))
    return said + [_group(grid, group) for group in grid.area.groups if _color(grid, group)]
