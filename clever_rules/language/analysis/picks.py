"""What can come of a pick: can it find no cell, send dice to the platter, or empty the pool?"""

from ..definition import Definition
from ..model import Area, areas_entered, as_names, has_fixed_rounds, is_aimed, rounds_of, ways_of
from ..steps import Placed
from .answer import Answer
from .places import most_rolls
from .possible import range_of, sizes_of


def has_room_for_any_number(definition: Definition, placed: Placed) -> bool:
    """Whether, up to the last round, a step offers something that an empty cell takes whatever its number.

    A requirement with an `if` counts as an exception for some rolls, and not as a limit on all of them.
    """
    rules = definition.rules
    is_the_only_entry = [other for other in definition.steps if other.step.enter] == [placed]
    has_other_entries = any(bonus.enters for bonus in rules.bonuses.values()) or any(
        action.does == "extra_die" for action in rules.actions.values()
    )
    if not has_fixed_rounds(rules) or not is_the_only_entry or has_other_entries or placed.step.only is not None:
        return False
    sums = [rules.sums[name] for name in as_names(placed.step.enter) if name in rules.sums]
    areas = {area for offered in sums if not is_aimed(offered) for area in areas_entered(rules, offered)}
    room = sum(_cells_for_any_number(definition, area) for area in areas)
    return room >= _most_entries(definition, placed)


def _most_entries(definition: Definition, placed: Placed) -> int:
    rules = definition.rules
    in_a_turn = placed.most_picks * (most_rolls(definition, placed.repeat.passes) if placed.repeat else 1)
    is_asked_in_each_turn = placed.who != "active" and rules.rounds.turns == "each"
    turns = [rounds * (players if is_asked_in_each_turn else 1) for players, rounds in enumerate(rounds_of(rules), 1)]
    return in_a_turn * max(turns)


def _cells_for_any_number(definition: Definition, name: str) -> int:
    grid = definition.grids[name]
    if _may_refuse_an_entry(definition, name, grid.area):
        return 0
    cells = {cell for way in ways_of(grid.area).values() for cell in grid.select(way.cells or way.along)}
    return len(cells - grid.start.keys())


def _may_refuse_an_entry(definition: Definition, name: str, area: Area) -> bool:
    requirements = [rule for way in (None, *area.ways) for rule in definition.requirements(name, way)]
    loses_cells = area.closes is not None or area.regions or any(way.skipping for way in area.ways.values())
    needs_neighbors = any(way.connected_cells is not None for way in area.ways.values())
    return bool(loses_cells) or needs_neighbors or any(rule.condition is None for rule in requirements)


def sends_dice_to_platter(definition: Definition, placed: Placed) -> Answer:
    """Whether a step's pick sends the other dice of the pool to the platter."""
    sweep = definition.expressions.get(placed.at("to_platter"))
    if placed.step.to_platter is None or sweep is None:
        return Answer.NO
    return Answer.to(range_of(definition, sizes_of(definition), sweep))


def can_pool_run_empty(definition: Definition, repeat: Placed) -> Answer:
    """Whether the pool can be empty when another pass of a repeat is due."""
    rules = definition.rules
    inner = [placed for placed in definition.steps if placed.repeat and placed.repeat.name == repeat.name]
    earlier = definition.steps[: definition.steps.index(repeat)]
    if any(die.leaves is not None for die in rules.dice.values()) or any(each.into for each in rules.actions.values()):
        return Answer.CANNOT_TELL
    for placed in [*earlier, *inner]:
        step = placed.step
        if step.move or step.deal or (step.ask and step.roll) or (step.enter and step.to and placed not in inner):
            return Answer.CANNOT_TELL
        if sends_dice_to_platter(definition, placed) is not Answer.NO:
            return Answer.CANNOT_TELL
    picks = [placed for placed in inner if placed.step.enter and placed.step.to]
    if any(placed.who != "active" or not rules.sums.keys().isdisjoint(as_names(placed.step.enter)) for placed in picks):
        return Answer.CANNOT_TELL
    taken = sum(placed.most_picks for placed in picks) * (most_rolls(definition, repeat.passes) - 1)
    return Answer.NO if taken < len(rules.dice) else Answer.CANNOT_TELL
