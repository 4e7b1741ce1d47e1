"""What a study measures in a ruleset."""

from functools import lru_cache

from ..language import model
from ..language.model import Rules, title_of
from ..language.ruleset import Ruleset, definition_of
from .statistics import Key

OFFERED_DICE = "(dice)"
"""Stands for all the dice that an effect's `may_enter` offers, which are won and lost like bonuses."""

LOSSES = {
    "forfeited": "given up",
    "row_full": "row full",
    "no_entry": "fit nowhere",
    "skipped": "skipped",
    "taken": "taken back",
}
"""The reasons for which a bonus or action is lost, and what a report calls them."""


def rules_of(ruleset: Ruleset) -> Rules:
    return definition_of(ruleset).rules


def titles(ruleset: Ruleset) -> dict[str, dict[str, str]]:
    """What players call each area, extra, bonus and action, by kind and name.

    Counters count as bonuses, and scoring bonuses are extras too.
    """
    rules = rules_of(ruleset)
    bonuses = {name: title_of(name, bonus) for name, bonus in rules.bonuses.items()}
    scoring = {name: bonuses[name] for name, bonus in rules.bonuses.items() if bonus.scores is not None}
    if any(effect.may_enter for area in rules.areas.values() for effect in area.effects.values()):
        bonuses[OFFERED_DICE] = "dice that an effect offers"
    bonuses |= {name: title_of(name, counter) for name, counter in rules.counters.items()}
    return {
        "area": {name: title_of(name, area) for name, area in rules.areas.items()},
        "extra": scoring | {name: title_of(name, extra) for name, extra in rules.extras.items()},
        "bonus": bonuses,
        "action": {name: title_of(name, action) for name, action in rules.actions.items()},
    }


def sheet_measures(ruleset: Ruleset) -> list[tuple[str, str]]:
    """The points of each part of a sheet, and then the counts of its bonuses and actions."""
    names = titles(ruleset)
    return [
        *((kind, name) for kind in ("area", "extra") for name in names[kind]),
        *((kind, name) for kind in ("won", "lost") for name in names["bonus"] | names["action"]),
        *(("spent", name) for name in names["action"]),
    ]


def cells_of(ruleset: Ruleset) -> dict[str, list[str]]:
    """The labels of each area's cells."""
    return {name: list(grid.by_label) for name, grid in definition_of(ruleset).grids.items()}


def ratings_of(ruleset: Ruleset) -> list[str]:
    """The solo ratings, lowest first."""
    return list(dict.fromkeys(label for _, label in sorted(rules_of(ruleset).ratings.items())))


def ends_of(ruleset: Ruleset) -> dict[str, str]:
    """What players call each rule that can end a game early."""
    return {name: title_of(name, end) for name, end in model.ends_of(rules_of(ruleset)).items()}


@lru_cache(maxsize=32)
def seat_keys(ruleset: Ruleset) -> tuple[Key, ...]:
    """All that is measured of one player in one game. The total and the `sheet_measures` come first."""
    names = titles(ruleset)
    return (
        ("total",),
        *sheet_measures(ruleset),
        ("moves",),
        *(("lost", name, reason) for name in names["bonus"] | names["action"] for reason in LOSSES),
        *(("rating", label) for label in ratings_of(ruleset)),
        *(("cell", area, cell) for area, cells in cells_of(ruleset).items() for cell in cells),
    )
