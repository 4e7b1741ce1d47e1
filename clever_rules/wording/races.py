"""Rewards that go by whether a player is the first to complete some cells."""

from collections.abc import Collection

from ..language.analysis.gifts import givers, takers
from ..language.definition import Definition
from ..language.expressions import Node
from ..language.model import Gifts, as_names, rewards_of
from .cells import kind_of_sets
from .english import counted
from .nouns import gift_names
from .simplifying import constant, expression_at, negated, simplify


def is_race(definition: Definition, area: str, key: str) -> bool:
    """Whether a reward's condition is just that no other player completed it in an earlier turn."""
    match expression_at(definition, ("areas", area, "rewards", key, "if")):
        case Node("call", "all", (Node("call", "others_at_turn_start", (condition,)),)):
            completion = definition.completion_of(area, key)
            return completion is not None and condition == negated(simplify(completion, definition.rules))
    return False


def fixed_points(definition: Definition, name: str) -> int | None:
    """What a gift scores, if it is a bonus that is always worth the same."""
    worth = expression_at(definition, ("bonuses", name, "scores"))
    return constant(worth) if worth else None


def prize_in_short(definition: Definition, given: Gifts | None) -> str:
    """As in "5 points" for bonuses that are always worth that together. Otherwise their names."""
    points = [fixed_points(definition, name) for name in as_names(given)]
    if None in points or not points:
        return gift_names(definition.rules, given)
    worth = counted(sum(filter(None, points)), "point")
    if len(definition.rules.areas) > 1:  # without their names, the points would seem to be the area's own
        return f"{gift_names(definition.rules, given)} ({worth})"
    return worth


def completed_by_winning(definition: Definition, names: Collection[str]) -> str:
    """Gives "row", "column" or "color", if some gifts are won once for each that is complete, and never else."""
    paths = [giver.path for giver in givers(definition) if not set(names).isdisjoint(giver.names)]
    areas = {str(path[1]) for path in paths}
    if len(definition.rules.areas) > 1 or not paths or any(path[::2] != ("areas", "rewards") for path in paths):
        return ""
    if any(name in taker.names for taker in takers(definition) for name in names):
        return ""
    grid = definition.grids[areas.pop()]
    keys = [str(path[-1]) for path in paths]
    for reward in (rewards_of(grid.area)[key] for key in keys):
        outcomes = [reward.give] if reward.condition is None else [reward.give, reward.otherwise]
        if (
            reward.at
            or grid.area.rewards_if
            or any(sum(gift in names for gift in as_names(each)) != 1 for each in outcomes)
        ):
            return ""
    return kind_of_sets(grid, [grid.select(key) for key in keys])
