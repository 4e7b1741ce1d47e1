"""Warnings about cells, rewards and conditions that no game can reach."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from ..engine.analysis import AreaReach, Reach, TooIntricate
from ..engine.door import Guard, codes, program_of
from ..language.analysis.answer import Answer
from ..language.definition import Definition
from ..language.faults import Path
from ..language.grid import Grid, table_rows
from ..language.model import ATTRIBUTES, Reward, as_names, rewards_of
from ..language.ruleset import Ruleset, definition_of
from .action_rows import rows_that_do_not_suit
from .findings import Finding, as_written_once, first_few


def unreached_parts(ruleset: Ruleset) -> Iterator[Finding]:
    definition = definition_of(ruleset)
    try:
        reach = Reach(program_of(ruleset))
    except TooIntricate:
        yield Finding("these rules have too many cases to work out which cells are within reach", [("areas",)])
        return
    for name, area in reach.areas.items():
        grid = definition.grids[name]
        yield from _cells_out_of_reach(definition, area, grid)
        yield from _rewards_out_of_reach(area, grid)
    yield from _effects_out_of_reach(definition, reach)
    yield from _never_fitting(definition, reach)
    yield from _never_holding(definition, reach)
    yield from rows_that_do_not_suit(definition, reach)


def _never_holding(definition: Definition, reach: Reach) -> Iterator[Finding]:
    rules = definition.rules
    own_steps = [placed for placed in definition.steps if not placed.is_implied]
    losses = {placed.at("if"): f"the step '{placed.name}' never happens" for placed in own_steps}
    losses |= {definition.end(name): f"the end '{name}' never comes" for name in rules.ends}
    losses |= {("extras", name, "if"): f"the extra '{name}' never scores" for name in rules.extras}
    losses |= {("areas", name, "closes"): f"{name} never closes" for name in rules.areas}
    losses |= {("dice", name, "leaves"): f"the {name} die never leaves" for name in rules.dice}
    for path, loss in losses.items():
        if path in definition.expressions and reach.can_hold(path) is Answer.NO:
            yield Finding(f"{loss}: no game can meet its condition", [path])


def _never_fitting(definition: Definition, reach: Reach) -> Iterator[Finding]:
    rules = definition.rules
    offered = {name for area in reach.areas.values() for name in area.offered}
    fitting = {name for area in reach.areas.values() for name in area.fitting}
    for name in sorted(offered - fitting):
        if name in rules.bonuses:
            yield Finding(f"the bonus {name} is always lost: no cell takes it", [("bonuses", name)])
        elif name in rules.sums:
            yield Finding(f"the sum {name} can never be entered: no cell takes it", [("sums", name, "enters")])
        elif rules.dice[name].enters:
            yield Finding(f"the {name} die can never be entered: no cell takes it", [("dice", name, "enters")])


# Cells


class _Cause(NamedTuple):
    """Why some cells are out of reach, and the places that could be to blame."""

    cells: list[int]
    reason: str
    paths: list[Path]


def _cells_out_of_reach(definition: Definition, area: AreaReach, grid: Grid) -> Iterator[Finding]:
    here = ("areas", grid.name)
    missed = [cell for cell in grid.regions if not area.can_hold(cell, codes.CIRCLE)]
    if missed and not area.offered:
        yield Finding(f"no die or bonus enters {grid.name}; name it in the 'enters' of a die", [here])
        return
    refused: dict[Guard, list[int]] = {}
    without_a_way, blocked = [], []
    for cell in missed:
        if guard := area.obstacle_at(cell):
            refused.setdefault(guard, []).append(cell)
        elif area.has_way_to(cell):
            blocked.append(cell)
        else:
            without_a_way.append(cell)
    causes = [_unmet_requirement(definition, grid, guard, cells) for guard, cells in refused.items()]
    if without_a_way:
        causes.append(_Cause(without_a_way, "none of the area's ways goes there", [(*here, "ways")]))
    if blocked and not causes:
        reason = "a circle or an earlier cell that its way needs is never there"
        causes.append(_Cause(blocked, reason, [(*here, "ways")]))
        blocked = []
    consequences = _consequences(area, grid, blocked)
    for cause in causes:
        message = f"no die or bonus can reach {grid.name} {_listed(grid, cause.cells)}: {cause.reason}"
        yield Finding(message + consequences, [*cause.paths, here])
        consequences = ""  # they are told once


def _unmet_requirement(definition: Definition, grid: Grid, guard: Guard, cells: list[int]) -> _Cause:
    """The likeliest culprit is a figure that the requirement reads at the first of the cells."""
    paths = [guard.path, (*guard.path[:-1], "if")] if guard.path[-1] == "then" else [guard.path]
    words = {word for path in paths if path in definition.expressions for word in definition.expressions[path].words()}
    tables = [name for name in ATTRIBUTES if f"cell.{name}" in words and getattr(grid.area, name)]
    figures = [_figure_path(grid, name, cells[0]) for name in tables]
    return _Cause(cells, f"no entry there meets the requirement '{guard.name}'", [*figures, guard.path])


def _consequences(area: AreaReach, grid: Grid, blocked: list[int]) -> str:
    text = f"; that also cuts off {_listed(grid, blocked)}" if blocked else ""
    rewards = rewards_of(grid.area).items()
    lost = [f"{_names_of(reward)} at {key}" for key, reward in rewards if _is_cut_off(area, grid, key, reward)]
    if lost:
        text += f"; so the {first_few(lost, ', ')} can never be won"
    return text


def _figure_path(grid: Grid, attribute: str, cell: int) -> Path:
    table = ("areas", grid.name, attribute)
    if table_rows(getattr(grid.area, attribute)):
        return (*table, grid.row(cell) - 1, grid.column(cell) - 1)
    return (*table, grid.column(cell) - 1)


def _listed(grid: Grid, cells: Iterable[int]) -> str:
    """Cells as an author would write them, with ranges along the rows."""

    def run_of(index_and_cell: tuple[int, int]) -> tuple[int, int]:
        index, cell = index_and_cell
        return grid.row(cell), cell - index  # the same for cells that follow each other in a row

    parts = []
    for _, run in groupby(enumerate(cells), run_of):
        labels = [grid.label(cell) for _, cell in run]
        parts += labels if len(labels) < 3 else [f"{labels[0]}..{labels[-1]}"]
    return first_few(parts, " ")


# Rewards and effects


def _names_of(reward: Reward) -> str:
    return " and ".join(as_names(reward.give))


def _is_cut_off(area: AreaReach, grid: Grid, key: str, reward: Reward) -> bool:
    cells = grid.select(key)
    return sum(area.can_hold(cell, codes.CIRCLE) for cell in cells) < (reward.at or len(cells))


def _rewards_out_of_reach(area: AreaReach, grid: Grid) -> Iterator[Finding]:
    here, won = ("areas", grid.name), area.rewards_won()
    for key, reward in rewards_of(grid.area).items():
        if key not in won and not _is_cut_off(area, grid, key, reward):
            reason, paths = _why_never_won(area, grid, key, reward)
            message = f"the {_names_of(reward)} at {grid.name} {key} can never be won: {reason}"
            yield Finding(message, [(*here, "rewards", key), *paths, here])


def _why_never_won(area: AreaReach, grid: Grid, key: str, reward: Reward) -> tuple[str, list[Path]]:
    here, cells = ("areas", grid.name), grid.select(key)
    needed = reward.at or len(cells)
    never_crossed = [cell for cell in cells if not area.can_hold(cell, codes.CROSS)]
    if reward.counts != "marks" and len(cells) - len(never_crossed) < needed:
        return f"{_listed(grid, never_crossed)} can never be crossed", []
    if sum(cell in grid.start for cell in cells) >= needed:
        return "its cells are marked from the start", [(*here, "start")]
    if reward.condition is not None:
        return "no entry there meets its condition", [(*here, "rewards_if")]
    if grid.area.rewards_if is not None:
        return "no entry there meets rewards_if", [(*here, "rewards_if")]
    return "every way that goes there gives up its rewards", [(*here, "ways")]


def _effects_out_of_reach(definition: Definition, reach: Reach) -> Iterator[Finding]:
    in_use = set()
    unreached: list[tuple[str, str]] = []
    for area_name, area in reach.areas.items():
        for index, name in enumerate(definition.rules.areas[area_name].effects):
            if index in area.effects:
                in_use.add(as_written_once(definition, ("areas", area_name, "effects", name)))
            elif area.fitting:
                unreached.append((area_name, name))
    for area_name, name in unreached:
        here = ("areas", area_name)
        if as_written_once(definition, (*here, "effects", name)) not in in_use:
            message = f"the effect '{name}' never happens: no entry in {area_name} meets its condition"
            yield Finding(message, [(*here, "effects", name, "if"), here])
