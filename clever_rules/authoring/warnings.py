"""Warnings: parts of a ruleset that can never come into play, areas without a score, and rows that are too short."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from ..engine.tables import tables_of
from ..errors import Problem
from ..language.definition import Definition
from ..language.faults import Path
from ..language.grid import Grid, table_rows
from ..language.model import ATTRIBUTES, Reward, Rules, gifts, rewards_of, spaces_of
from ..language.ruleset import Ruleset, definition_of
from .reach import AreaReach, Reach, TooIntricate, reads_sheet

Finding = tuple[str, list[Path]]
"""A message, and the places that could be to blame, the likeliest first."""

_MOST_NAMED = 8
_READERS = {
    "printed": "add a requirement such as 'match: number == cell.printed'",
    "multiplier": "give a way 'write: number * cell.multiplier'",
    "minimum": "add a requirement such as 'high_enough: number >= cell.minimum'",
    "maximum": "add a requirement such as 'low_enough: number <= cell.maximum'",
    "points": "add a score term such as '{each: cell, points: cell.points}' or '{points: last.points}'",
}


def warnings_of(ruleset: Ruleset) -> list[Problem]:
    """The warnings about a ruleset. Each points into the file that caused it."""
    definition, findings = definition_of(ruleset), list(_findings(ruleset))
    parent = Ruleset(definition.parent) if findings and definition.parent else None
    inherited = {problem.message: problem for problem in warnings_of(parent)} if parent else {}
    own_file, problems = definition.locate(("name",), "", 0).file, []
    indirect = list(_indirect_causes(definition))
    for message, paths in findings:
        located = [definition.locate(path, message, 0) for path in (*paths, *indirect)]
        problem = next((problem for problem in located if problem.file == own_file), located[0])
        problems.append(inherited.get(message) or replace(problem, severity="warning"))
    return problems


def _indirect_causes(definition: Definition) -> Iterator[Path]:
    """The places of a variant that can bring on a warning about a rule that it only inherits or borrows."""
    if definition.parent:
        rules, before = definition.rules, definition.parent.rules
        if rules.faces != before.faces:
            yield ("faces",)
        yield from (("areas", name) for name in rules.areas if name not in before.areas)
        yield ("name",)


def _findings(ruleset: Ruleset) -> Iterator[Finding]:
    definition = definition_of(ruleset)
    yield from _never_given(definition)
    yield from _rounds_never_played(definition.rules)
    yield from _tables_never_read(definition)
    yield from _never_scoring(definition.rules)
    try:
        reach = Reach(tables_of(ruleset))
    except TooIntricate:
        yield "these rules have too many cases to work out which cells are within reach", [("areas",)]
        return
    for area in reach.areas.values():
        if not area.is_faulty:
            yield from _cells_out_of_reach(area)
            yield from _rewards_out_of_reach(area)
    yield from _never_fitting(reach)
    yield from _short_rows(reach)


def _givers(rules: Rules) -> dict[Path, tuple[str, ...]]:
    """Each place that gives something, with the names that it gives."""
    givers: dict[Path, tuple[str, ...]] = {}
    givers |= {("rounds", "bonuses", index): gifts(given) for index, given in enumerate(rules.rounds.bonuses)}
    givers |= {("actions", name, "last_space"): gifts(action.last_space) for name, action in rules.actions.items()}
    for name, area in rules.areas.items():
        givers |= {("areas", name, "rewards", key): gifts(reward.give) for key, reward in rewards_of(area).items()}
        givers |= {("areas", name, "effects", key): gifts(effect.give) for key, effect in area.effects.items()}
    return givers


def _former_givers(definition: Definition, name: str) -> list[Path]:
    """The places that gave something in the parent, and no longer do."""
    before, now = _givers(definition.parent.rules) if definition.parent else {}, _givers(definition.rules)
    return [path for path, names in before.items() if name in names and name not in now.get(path, ())]


def _never_given(definition: Definition) -> Iterator[Finding]:
    rules = definition.rules
    named = {name for names in _givers(rules).values() for name in names}
    named.update(*(bonus.one_of or () for name, bonus in rules.bonuses.items() if name in named))
    for section, kind, names in (("bonuses", "bonus", rules.bonuses), ("actions", "action", rules.actions)):
        for name in names:
            if name not in named:
                advice = "name it in a reward, an effect, a round's bonus or a last_space, or remove it"
                yield f"nothing gives the {kind} {name}; {advice}", [(section, name), *_former_givers(definition, name)]


def _rounds_never_played(rules: Rules) -> Iterator[Finding]:
    last = max(rules.rounds.by_players)
    for index, given in enumerate(rules.rounds.bonuses):
        if index >= last and given:
            message = (
                f"the {' and '.join(gifts(given))} of round {index + 1} is never won: no game goes past round {last}"
            )
            yield message, [("rounds", "bonuses", index), ("rounds", "by_players")]


def _readers(definition: Definition) -> defaultdict[tuple[str, str], list[Path]]:
    """By area and table, the expressions that read it."""
    readers = defaultdict[tuple[str, str], list[Path]](list)
    for path, tree in definition.expressions.items():
        for attribute in {word.partition(".")[2] for word in tree.words()}.intersection(ATTRIBUTES):
            readers[str(path[1]), attribute].append(path)
    return readers


def _tables_never_read(definition: Definition) -> Iterator[Finding]:
    readers, former = _readers(definition), _readers(definition.parent or definition)
    for name, grid in definition.grids.items():
        for attribute in ATTRIBUTES:
            if not readers[name, attribute] and any(grid.shown(attribute, cell) is not None for cell in grid.cells):
                message = f"no rule reads the '{attribute}' table of {name}, so its figures do nothing"
                paths: list[Path] = [("areas", name, attribute), *former[name, attribute], ("areas", name)]
                yield f"{message}; {_READERS[attribute]}", paths


def _never_scoring(rules: Rules) -> Iterator[Finding]:
    for name, area in rules.areas.items():
        if not area.score:
            writes = any(way.write is not None for way in area.ways.values())
            term = "numbers: {points: total}" if writes else "marks: {points: marks}"
            message = f"{name} has no 'score', so it is always worth 0 points; add one, such as 'score: {{{term}}}'"
            yield message, [("areas", name, "score"), ("areas", name)]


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
    consequences = f"; that also cuts off {_listed(grid, blocked)}" if blocked else ""
    rewards = rewards_of(grid.area)
    if lost := [
        f"{' and '.join(gifts(won.give))} at {key}" for key, won in rewards.items() if _is_cut_off(area, key, won)
    ]:
        consequences += f"; so the {_some(lost, ', ')} can never be won"
    for index, (cells, reason, paths) in enumerate(causes):
        message = f"no die or bonus can reach {grid.name} {_listed(grid, cells)}: {reason}"
        yield message + consequences * (index == 0), [*paths, here]


def _is_cut_off(area: AreaReach, key: str, reward: Reward) -> bool:
    cells = area.grid.select(key)
    return sum(cell in area.marks for cell in cells) < (reward.at or len(cells))


def _figure_path(grid: Grid, attribute: str, cell: int) -> Path:
    row = (grid.row(cell) - 1,) if table_rows(getattr(grid.area, attribute)) else ()
    return ("areas", grid.name, attribute, *row, grid.column(cell) - 1)


def _listed(grid: Grid, cells: Iterable[int]) -> str:
    """Cells as an author would write them, with ranges along the rows."""
    runs = []
    for _, run in groupby(enumerate(cells), lambda item: (grid.row(item[1]), item[1] - item[0])):
        labels = [grid.label(cell) for _, cell in run]
        runs += labels if len(labels) < 3 else [f"{labels[0]}..{labels[-1]}"]
    return _some(runs, " ")


def _some(items: list[str], separator: str) -> str:
    return separator.join(items[:_MOST_NAMED]) + (" and more" if len(items) > _MOST_NAMED else "")


def _rewards_out_of_reach(area: AreaReach) -> Iterator[Finding]:
    grid, model, here = area.grid, area.table.model, ("areas", area.grid.name)
    for key, reward in rewards_of(model).items():
        if key in area.won or _is_cut_off(area, key, reward):
            continue
        cells = grid.select(key)
        needed = reward.at or len(cells)
        paths: list[Path] = [(*here, "rewards", key)]
        if sum(area.holds(cell, reward.counts) for cell in cells) < needed:
            missed = [cell for cell in cells if not area.holds(cell, reward.counts)]
            reason = f"{_listed(grid, missed)} can never be crossed"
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
            sources = _some([f"{times} {where}" for where, times in places[name].items()], ", ")
            message = f"{name} can be won {total} times ({sources}), but its row holds {size}; the rest are lost"
            yield message, [("actions", name, "spaces"), *paths[name]]
        elif action.last_space and 0 < total < size and _is_counted_in_full(reach, name):
            prize = " and ".join(gifts(action.last_space))
            message = f"the {prize} at the end of the {name} row can never be won: only {total} of its {size} spaces"
            row: list[Path] = [("actions", name, "spaces"), ("actions", name, "last_space")]
            yield f"{message} can be circled", row + _former_givers(reach.tables.definition, name)


def _is_counted_in_full(reach: Reach, action: str) -> bool:
    """False if an area has faults, or if an effect gives the action or one that leads to it."""
    rules = reach.rules
    names = {effect.give for area in rules.areas.values() for effect in area.effects.values()}
    for _ in rules.actions:
        names |= {last for name, row in rules.actions.items() if name in names for last in gifts(row.last_space)}
    return action not in names and not any(area.is_faulty for area in reach.areas.values())
