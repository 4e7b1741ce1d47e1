"""Warnings: parts of a ruleset that can never come into play, and action rows that are too short."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from ..engine.tables import tables_of
from ..errors import Problem
from ..language.faults import Path
from ..language.grid import Grid, table_rows
from ..language.model import ATTRIBUTES, Rules, gifts, rewards_of, spaces_of
from ..language.ruleset import Ruleset, definition_of
from .checking_reach import AreaReach, Reach, TooIntricate, reads_sheet

Finding = tuple[str, list[Path]]
"""A message, and the places that could be to blame, the likeliest first."""

_RUNS_NAMED = 8


def warnings_of(ruleset: Ruleset) -> list[Problem]:
    """The warnings about a ruleset. Each points into the file being checked, if that holds a part of the cause."""
    definition = definition_of(ruleset)
    rules = definition.rules
    findings = [*_never_given(rules), *_rounds_never_played(rules)]
    try:
        reach = Reach(tables_of(ruleset))
    except TooIntricate:
        findings.append(("these rules have too many cases to work out which cells are within reach", [("areas",)]))
    else:
        for area in reach.areas.values():
            if not area.is_faulty:
                findings += [*_cells_out_of_reach(area), *_rewards_out_of_reach(area)]
        findings += [*_never_fitting(reach), *_short_rows(reach)]
    own_file, problems = definition.locate(("name",), "", 0).file, []
    for message, paths in findings:
        located = [definition.locate(path, message, 0) for path in paths]
        problem = next((problem for problem in located if problem.file == own_file), located[0])
        problems.append(replace(problem, severity="warning"))
    return problems


def _never_given(rules: Rules) -> Iterator[Finding]:
    given = [*rules.rounds.bonuses, *(action.last_space for action in rules.actions.values())]
    for area in rules.areas.values():
        given += [reward.give for reward in rewards_of(area).values()]
        given += [effect.give for effect in area.effects.values()]
    named = {name for names in given for name in gifts(names)}
    named.update(*(bonus.one_of or () for name, bonus in rules.bonuses.items() if name in named))
    for section, kind, names in (("bonuses", "bonus", rules.bonuses), ("actions", "action", rules.actions)):
        for name in names:
            if name not in named:
                advice = "name it in a reward, an effect, a round's bonus or a last_space, or remove it"
                yield f"nothing gives the {kind} {name}; {advice}", [(section, name)]


def _rounds_never_played(rules: Rules) -> Iterator[Finding]:
    last = max(rules.rounds.by_players)
    for index, given in enumerate(rules.rounds.bonuses):
        if index >= last and given:
            message = (
                f"the {' and '.join(gifts(given))} of round {index + 1} is never won: no game goes past round {last}"
            )
            yield message, [("rounds", "bonuses", index), ("rounds", "by_players")]


def _cells_out_of_reach(area: AreaReach) -> Iterator[Finding]:
    grid, here = area.grid, ("areas", area.grid.name)
    missed = [cell for cell in grid.regions if cell not in area.marks]
    if missed and not area.entries:
        yield f"no die or bonus enters {grid.name}; name it in the 'enters' of a die", [here]
        return
    refused, wayless, blocked = defaultdict(list), [], []
    for cell in missed:
        if cell in area.obstacles:
            refused[area.obstacles[cell][1]].append(cell)
        elif any(cell in way.spots for way in area.table.ways):
            blocked.append(cell)
        else:
            wayless.append(cell)
    causes: list[tuple[list[int], str, list[Path]]] = []
    for check, cells in refused.items():
        read = [name for name in ATTRIBUTES if any(f"cell.{name}" in formula.words for formula in check.formulas)]
        paths = [_figure_path(grid, name, cells[0]) for name in read if getattr(grid.area, name)]
        causes.append((cells, f"no entry there meets the requirement '{check.rule.name}'", [*paths, check.rule.then]))
    if wayless:
        causes.append((wayless, "none of the area's ways goes there", [(*here, "ways")]))
    if blocked and not causes:
        causes.append((blocked, "a circle or an earlier cell that its way needs is never there", [(*here, "ways")]))
        blocked = []
    for cells, reason, paths in causes:
        behind = f"; that also cuts off {_listed(grid, blocked)}" if blocked else ""
        blocked = []
        yield f"no die or bonus can reach {grid.name} {_listed(grid, cells)}: {reason}{behind}", [*paths, here]


def _figure_path(grid: Grid, attribute: str, cell: int) -> Path:
    row = (grid.row(cell) - 1,) if table_rows(getattr(grid.area, attribute)) else ()
    return ("areas", grid.name, attribute, *row, grid.column(cell) - 1)


def _listed(grid: Grid, cells: Iterable[int]) -> str:
    """Cells as an author would write them, with ranges along the rows."""
    runs = []
    for _, run in groupby(enumerate(cells), lambda item: (grid.row(item[1]), item[1] - item[0])):
        labels = [grid.label(cell) for _, cell in run]
        runs += labels if len(labels) < 3 else [f"{labels[0]}..{labels[-1]}"]
    return " ".join(runs[:_RUNS_NAMED]) + (" and more" if len(runs) > _RUNS_NAMED else "")


def _rewards_out_of_reach(area: AreaReach) -> Iterator[Finding]:
    grid, model, here = area.grid, area.table.model, ("areas", area.grid.name)
    for key, reward in rewards_of(model).items():
        if key in area.won or not area.entries:
            continue
        cells = grid.select(key)
        needed = reward.at or len(cells)
        paths: list[Path] = [(*here, "rewards", key)]
        if sum(area.holds(cell, reward.counts) for cell in cells) < needed:
            missed = [cell for cell in cells if not area.holds(cell, reward.counts)]
            reason = f"{_listed(grid, missed)} can never be {'marked' if reward.counts == 'marks' else 'crossed'}"
        elif sum(cell in grid.start for cell in cells) >= needed:
            reason, paths = "its cells are marked from the start", [*paths, (*here, "start")]
        elif reward.condition is not None or model.rewards_if is not None:
            reason = f"no entry there meets {'rewards_if' if reward.condition is None else 'its condition'}"
            paths.append((*here, "rewards_if"))
        else:
            reason, paths = "every way that goes there gives up its rewards", [*paths, (*here, "ways")]
        yield f"the {' and '.join(gifts(reward.give))} at {grid.name} {key} can never be won: {reason}", [*paths, here]
    for index, name in enumerate(model.effects):
        if index not in area.firing and area.fitting:
            message = f"the effect '{name}' never happens: no entry in {grid.name} meets its condition"
            yield message, [(*here, "effects", name, "if"), here]


def _never_fitting(reach: Reach) -> Iterator[Finding]:
    fitting: set[str] = set()
    offered: set[str] = set()
    for area in reach.areas.values():
        offered.update(*area.sources)
        fitting.update(*(area.sources if area.is_faulty else (area.sources[index] for index in area.fitting)))
    for name in sorted(offered - fitting):
        if name in reach.rules.bonuses:
            yield f"the bonus {name} is always lost: no cell takes it", [("bonuses", name)]
        elif reach.rules.dice[name].enters:
            yield f"the {name} die can never be entered: no cell takes it", [("dice", name, "enters")]


def _short_rows(reach: Reach) -> Iterator[Finding]:
    rules = reach.rules
    places: defaultdict[str, Counter[str]] = defaultdict(Counter)  # by what is won: how often, and where
    paths: defaultdict[str, list[Path]] = defaultdict(list)

    def count(names: Iterable[str], where: str, path: Path, times: int = 1) -> None:
        for name in names:
            places[name][where] += times
            paths[name].append(path)

    for index, given in enumerate(rules.rounds.bonuses[: max(rules.rounds.by_players)]):
        count(gifts(given), "from the rounds", ("rounds", "bonuses", index))
    for name, area in reach.areas.items():
        table, where = area.table, f"in {name}"
        for key, reward in rewards_of(table.model).items():
            count(gifts(reward.give) if key in area.won else (), where, ("areas", name, "rewards", key))
        requirements = [formula for way in table.ways for check in way.checks for formula in check.formulas]
        for index, (key, sequel) in enumerate(zip(table.model.effects, table.sequels, strict=True)):
            if index in area.firing:
                # An effect that is tied to what came before may happen in any of its cells, but perhaps only once.
                is_tied = sequel.condition is not None and reads_sheet([sequel.condition, *requirements])
                times = 1 if is_tied or sequel.for_each_die else len(area.firing[index])
                count(gifts(sequel.give), where, ("areas", name, "effects", key), times)
    unfilled = {name: len(spaces_of(action)) for name, action in rules.actions.items()}
    while full := next((name for name, size in unfilled.items() if places[name].total() >= size), None):
        del unfilled[full]
        count(gifts(rules.actions[full].last_space), f"from the {full} row", ("actions", full, "last_space"))
    for name, action in rules.actions.items():
        size, total = len(spaces_of(action)), places[name].total()
        if total > size:
            sources = ", ".join(f"{times} {where}" for where, times in places[name].items())
            message = f"{name} can be won {total} times ({sources}), but its row holds {size}; the rest are lost"
            yield message, [("actions", name, "spaces"), *paths[name]]
        elif action.last_space and 0 < total < size and _is_counted_in_full(reach, name):
            prize = " and ".join(gifts(action.last_space))
            message = f"the {prize} at the end of the {name} row can never be won: only {total} of its {size} spaces"
            yield f"{message} can be circled", [("actions", name, "spaces"), ("actions", name, "last_space")]


def _is_counted_in_full(reach: Reach, action: str) -> bool:
    """False if an area has faults, or if an effect gives the action or one that leads to it."""
    rules = reach.rules
    names = {effect.give for area in rules.areas.values() for effect in area.effects.values()}
    for _ in rules.actions:
        names |= {last for name, row in rules.actions.items() if name in names for last in gifts(row.last_space)}
    return action not in names and not any(area.is_faulty for area in reach.areas.values())
