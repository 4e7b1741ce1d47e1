"""Parts that no game can reach, and action rows that do not suit the sheet."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from ..engine.door import codes
from ..language.definition import Definition
from ..language.faults import Path
from ..language.grid import Grid, table_rows
from ..language.model import ATTRIBUTES, Reward, gifts, is_ability, rewards_of, rounds_of, spaces_of
from .bounds import AreaReach
from .reach import Reach, TooIntricate
from .unknowns import reads_state
from .unused import Finding, former_givers

_MOST_NAMED = 8


def unreached_parts(definition: Definition) -> Iterator[Finding]:
    try:
        reach = Reach(definition)
    except TooIntricate:
        yield "these rules have too many cases to work out which cells are within reach", [("areas",)]
        return
    for area in reach.areas.values():
        if not area.is_unknown:
            yield from _cells_out_of_reach(area)
            yield from _rewards_out_of_reach(reach, area)
    yield from _never_fitting(reach)
    yield from _never_holding(reach)
    yield from _short_rows(reach)


def _never_holding(reach: Reach) -> Iterator[Finding]:
    definition, rules = reach.definition, reach.rules
    losses = {
        each.at("if"): f"the step '{each.name}' never happens" for each in definition.steps if not each.is_implied
    }
    losses |= {definition.end(name): f"the end '{name}' never comes" for name in rules.ends}
    losses |= {("extras", name, "if"): f"the extra '{name}' never scores" for name in rules.extras}
    losses |= {("areas", name, "closes"): f"{name} never closes" for name in rules.areas}
    losses |= {("dice", name, "leaves"): f"the {name} die never leaves" for name in rules.dice}
    for path, loss in losses.items():
        if path in definition.expressions and not reach.may_hold(path):
            yield f"{loss}: no game can meet its condition", [path]


def _cells_out_of_reach(area: AreaReach) -> Iterator[Finding]:
    grid, here = area.grid, ("areas", area.grid.name)
    missed = [cell for cell in grid.regions if cell not in area.marks]
    if missed and not area.offers:
        yield f"no die or bonus enters {grid.name}; name it in the 'enters' of a die", [here]
        return
    refused, wayless, blocked = defaultdict(list), [], []
    on_ways = set(area.own([spot.cell for way in area.area.ways for spot in way.spots]))
    for cell in missed:
        if cell in area.obstacles:
            refused[area.obstacles[cell][1]].append(cell)
        elif cell in on_ways:
            blocked.append(cell)
        else:
            wayless.append(cell)
    causes: list[tuple[list[int], str, list[Path]]] = []
    for guard, cells in refused.items():
        read = [name for name in ATTRIBUTES if f"cell.{name}" in guard.reads]
        paths = [_figure_path(grid, name, cells[0]) for name in read if getattr(grid.area, name)]
        causes.append((cells, f"no entry there meets the requirement '{guard.name}'", [*paths, guard.path]))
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


def _won(reach: Reach, area: AreaReach) -> set[str]:
    return area.met.intersection(reach.completed(area))


def _rewards_out_of_reach(reach: Reach, area: AreaReach) -> Iterator[Finding]:
    grid, model, here = area.grid, area.grid.area, ("areas", area.grid.name)
    won, completed = _won(reach, area), set(reach.completed(area))
    for key, reward in rewards_of(model).items():
        if key in won or _is_cut_off(area, key, reward):
            continue
        cells = grid.select(key)
        needed = reward.at or len(cells)
        paths: list[Path] = [(*here, "rewards", key)]
        if key not in completed:
            missed = [cell for cell in cells if not area.holds(cell, codes.CROSS)]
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
        fitting.update(*(area.sources if area.is_unknown else (area.sources[index] for index in area.fitting)))
    for name in sorted(offered - fitting):
        if name in reach.rules.bonuses:
            yield f"the bonus {name} is always lost: no cell takes it", [("bonuses", name)]
        elif name in reach.rules.sums:
            yield f"the sum {name} can never be entered: no cell takes it", [("sums", name, "enters")]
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

    for index, given in enumerate(rules.rounds.bonuses[: max(rounds_of(rules))]):
        count(gifts(given), "from the rounds", ("rounds", "bonuses", index))
    for name, area in reach.areas.items():
        model, where, won = area.grid.area, f"in {name}", _won(reach, area)
        for key, reward in rewards_of(model).items():
            count(gifts(reward.give) if key in won else (), where, ("areas", name, "rewards", key))
        requirements = [guard.test for way in area.area.ways for guard in way.guards]
        for index, (key, effect) in enumerate(zip(model.effects, area.area.effects, strict=True)):
            if index in area.firing:
                # An effect that is tied to what came before may happen in any of its cells, but perhaps only once.
                is_tied = effect.condition and any(map(reads_state, [effect.condition, *requirements]))
                times = 1 if is_tied or effect.for_each_die else len(area.firing[index])
                count(gifts(model.effects[key].give), where, ("areas", name, "effects", key), times)
    rows = {name: action for name, action in rules.actions.items() if not is_ability(action)}
    unfilled = {name: len(spaces_of(action)) for name, action in rows.items()}
    while full := next((name for name, size in unfilled.items() if places[name].total() >= size), None):
        del unfilled[full]
        count(gifts(rules.actions[full].last_space), f"from the {full} row", ("actions", full, "last_space"))
    for name, action in rows.items():
        size, total = len(spaces_of(action)), places[name].total()
        if total > size:
            sources = _some([f"{times} {where}" for where, times in places[name].items()], ", ")
            message = f"{name} can be won {total} times ({sources}), but its row holds {size}; the rest are lost"
            yield message, [("actions", name, "spaces"), *paths[name]]
        elif action.last_space and 0 < total < size and _is_counted_in_full(reach, name):
            prize = " and ".join(gifts(action.last_space))
            message = f"the {prize} at the end of the {name} row can never be won: only {total} of its {size} spaces"
            row: list[Path] = [("actions", name, "spaces"), ("actions", name, "last_space")]
            yield f"{message} can be circled", row + former_givers(reach.definition, name)


def _is_counted_in_full(reach: Reach, action: str) -> bool:
    """Whether only rounds, plain rewards and rows give the action, and those that lead to it."""
    rules = reach.rules
    names = {effect.give for area in rules.areas.values() for effect in area.effects.values()}
    names.update(*(gifts(won.otherwise) for area in rules.areas.values() for won in rewards_of(area).values()))
    names.update(*(gifts(placed.step.give or placed.step.choose) for placed in reach.definition.steps))
    names.update(*(gifts(row.give) for row in rules.actions.values()))
    for _ in rules.actions:
        names |= {last for name, row in rules.actions.items() if name in names for last in gifts(row.last_space)}
    return action not in names and not any(area.is_unknown for area in reach.areas.values())
