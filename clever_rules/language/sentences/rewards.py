"""What an area's cells win."""

import re

from ..definition import Definition
from ..grid import Grid
from ..model import Reward, rewards_of
from .cells import named_cells, place
from .clauses import Speaker
from .english import a, capital, listing, sentence, spelled
from .names import gift_names, has_circles, marking
from .statements import Statement
from .trees import tree

_LINE = re.compile(r"(the .+ cell)?s?(?: of )?(row|column) \d+")


def reward_rules(definition: Definition, name: str) -> list[Statement]:
    """How the area's bonuses are won: a sentence for all that follow one pattern, and one for each of the rest."""
    area, grid = definition.rules.areas[name], definition.grids[name]
    rewards, verb = rewards_of(area), marking(area).verb
    alike: dict[str, list[str]] = {}
    for key, reward in rewards.items():
        alike.setdefault(_pattern(grid, key, reward), []).append(key)
    said = []
    for pattern, keys in alike.items():
        if pattern and keys[1:]:
            lines = sorted({found[2] for key in keys if (found := _LINE.fullmatch(named_cells(grid, key)))})
            text = sentence(f"{verb} {pattern.replace('LINE', a(listing(reversed(lines), 'or')))}")
            said.append(Statement(pattern, text))
        else:
            said += [reward_rule(definition, name, key, rewards[key])._replace(row=None) for key in keys]
    if rewards and has_circles(area) and any(reward.counts == "marks" for reward in rewards.values()):
        but = ", unless a bonus says otherwise" * any(reward.counts != "marks" for reward in rewards.values())
        said.append(Statement("circles", f"A circle is enough for this{but}."))
    if rewards and (gate := tree(definition, ("areas", name, "rewards_if"))):
        brief = f"You win a cell's bonus only if {Speaker(definition, name).clause(gate)}."
        said.append(Statement("rewards_if", f"{brief} Otherwise the entry stands, but the bonus is lost.", brief))
    return said


def _pattern(grid: Grid, key: str, reward: Reward) -> str:
    """What to mark and what that wins, in words that fit every reward of this shape; empty for an odd one."""
    cells = grid.select(key)
    needed = reward.at or len(cells)
    if reward.condition is not None or (reward.counts == "crosses" and has_circles(grid.area)):
        return ""
    if line := _LINE.fullmatch(named_cells(grid, key)):
        amount = "all" if needed == len(cells) else f"any {spelled(needed)}"
        which = f"{'of ' * (amount != 'all')}{line[1]}s" if line[1] else "the cells" if amount == "all" else "cells"
        return f"{amount} {which} of LINE to win the bonus at its end".replace("one cells", "one cell")
    if len(cells) == 1:
        return "a cell that has a bonus icon to win that bonus"
    if needed == len(cells) == 2 and cells[0] in grid.neighbors(cells[1]):
        return "the cells on both sides of a bonus icon to win that bonus"
    return ""


def reward_rule(definition: Definition, name: str, key: str, reward: Reward) -> Statement:
    """One reward, whose cells are its key."""
    grid = definition.grids[name]
    cells, count, won = named_cells(grid, key), len(grid.select(key)), gift_names(definition.rules, reward.give)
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
    return Statement(f"reward {place(grid, grid.select(key))}", text, row=(label, capital(won)))
