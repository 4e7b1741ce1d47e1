"""An area's chapter: what it looks like, how to enter in it, what it wins and how it scores."""

import re

from ..definition import Definition
from ..grid import Grid
from ..model import ATTRIBUTES, Group, Reward, areas_entered, rewards_of
from .cells import named_cells, place, shape
from .clauses import Speaker
from .english import a, capital, listing, numbered, sentence, spelled
from .entries import entry_rules
from .names import area_name, die_name, gift_names, group_name, has_circles, marking
from .scores import score_rules
from .statements import Chapter, Passage, Statement
from .trees import tree

_FIGURES = {
    "printed": "numbers",
    "multiplier": "multipliers",
    "minimum": "minimums",
    "maximum": "maximums",
    "points": "points",
}


def area_chapter(definition: Definition, name: str) -> Chapter:
    rules, area = definition.rules, definition.rules.areas[name]
    rewards = [_reward(definition, name, cells, reward) for cells, reward in rewards_of(area).items()]
    passages = [
        Passage("prose", _introduction(definition, name)),
        Passage("pictured", _looks(definition.grids[name])),
        Passage("list", entry_rules(definition, name), "Entries"),
        Passage("prose", _reward_rules(definition, name) if rewards else [], "Bonuses"),
        Passage("table", rewards, head=(capital(marking(area).verb), "You win")),
        Passage("list", score_rules(definition, name), "Score"),
    ]
    return Chapter("area", capital(area_name(rules, name)), passages, name, area.note)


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
    tint = f", tinted {color}," if (color := _color(grid, name)) else ""
    return Statement(
        f"group {name}", f"The {group_name(grid.area, name)} cells{tint} are {place(grid, grid.groups[name])}."
    )


def _looks(grid: Grid) -> list[Statement]:
    said = [Statement("color", f"Its color is {grid.area.color}.")]
    for figure in ATTRIBUTES:
        alike: dict[str, list[int]] = {}
        for row in range(grid.rows) if getattr(grid.area, figure) else ():
            shown = (grid.shown(figure, row * grid.columns + column) for column in range(grid.columns))
            alike.setdefault(", ".join("none" if value is None else str(value) for value in shown), []).append(row + 1)
        for figures, rows in alike.items():
            where = "" if len(alike) == 1 else f" in {numbered('row', rows)}"
            text = f"From the left, the printed {_FIGURES[figure]}{where} are {figures}."
            said.append(Statement(f"{figure} {rows[0]}", text))
    return said + [_group(grid, group) for group in grid.area.groups if _color(grid, group)]


def _reward_rules(definition: Definition, name: str) -> list[Statement]:
    area = definition.rules.areas[name]
    rewards, said = rewards_of(area), []
    if has_circles(area) and all(reward.counts == "marks" for reward in rewards.values()):
        said.append(Statement("circles", "A circle is enough to count toward a bonus."))
    if gate := tree(definition, ("areas", name, "rewards_if")):
        clause = Speaker(definition, name).clause(gate)
        text = f"You win a bonus here only if {clause}. Otherwise the entry stands, but the bonus is lost."
        said.append(Statement("rewards_if", text, f"You win a bonus only if {clause}."))
    return said


def _reward(definition: Definition, name: str, key: str, reward: Reward) -> Statement:
    grid, won = definition.grids[name], gift_names(definition.rules, reward.give)
    cells, count = named_cells(grid, key), len(grid.select(key))
    if reward.at is not None and reward.at != count:
        some = spelled(reward.at) if "cells" in cells.split()[:4] else spelled(reward.at, "cell")
        cells = f"any {some} of {cells}"
    elif count > 1 and re.fullmatch(r"(row|column) \d+|the [\w ]+ cells", cells):
        cells = f"all of {cells}"
    if reward.counts == "crosses" and has_circles(grid.area):
        cells += " (circles do not count)"
    if condition := tree(definition, ("areas", name, "rewards", key, "if")):
        won += f", but only if {Speaker(definition, name).clause(condition)} as you complete it"
    text = sentence(f"{marking(grid.area).doing} {cells}{',' * (',' in cells)} wins {won}")
    label = capital(cells.removeprefix("the cell in "))
    return Statement(f"reward {sorted(grid.select(key))}", text, row=(label, capital(won)))
