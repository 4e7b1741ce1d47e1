"""What a study measures in a ruleset, and what players call those things."""

from functools import lru_cache
from typing import NamedTuple

from ..language import model
from ..language.model import Rules, title_of
from ..language.ruleset import Ruleset, definition_of
from .statistics import Key

TOTAL: Key = ("total",)
"""The measure of a player's final score."""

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


class Titles(NamedTuple):
    """What players call the parts of a ruleset, by name. Counters count as bonuses; scoring bonuses are extras too."""

    areas: dict[str, str]
    extras: dict[str, str]
    bonuses: dict[str, str]
    actions: dict[str, str]

    @property
    def bonuses_and_actions(self) -> dict[str, str]:
        return self.bonuses | self.actions


def rules_of(ruleset: Ruleset) -> Rules:
    return definition_of(ruleset).rules


def titles_of(ruleset: Ruleset) -> Titles:
    rules = rules_of(ruleset)
    extras = {name: title_of(name, bonus) for name, bonus in rules.bonuses.items() if bonus.scores is not None}
    extras |= {name: title_of(name, extra) for name, extra in rules.extras.items()}

    bonuses = {name: title_of(name, bonus) for name, bonus in rules.bonuses.items()}
    if _offers_dice(rules):
        bonuses[OFFERED_DICE] = "dice that an effect offers"
    bonuses |= {name: title_of(name, counter) for name, counter in rules.counters.items()}

    return Titles(
        areas={name: title_of(name, area) for name, area in rules.areas.items()},
        extras=extras,
        bonuses=bonuses,
        actions={name: title_of(name, action) for name, action in rules.actions.items()},
    )


def _offers_dice(rules: Rules) -> bool:
    """Whether an effect of some area lets a player enter a further die."""
    return any(effect.may_enter for area in rules.areas.values() for effect in area.effects.values())


def end_titles(ruleset: Ruleset) -> dict[str, str]:
    """What players call each rule that can end a game early, by its name."""
    return {name: title_of(name, end) for name, end in model.ends_of(rules_of(ruleset)).items()}


def cell_labels(ruleset: Ruleset) -> dict[str, list[str]]:
    """The labels of each area's cells."""
    return {name: list(grid.by_label) for name, grid in definition_of(ruleset).grids.items()}


def rating_labels(ruleset: Ruleset) -> list[str]:
    """The solo ratings, lowest first and each once."""
    labels = [label for _threshold, label in sorted(rules_of(ruleset).ratings.items())]
    return list(dict.fromkeys(labels))


def sheet_measures(ruleset: Ruleset) -> list[Key]:
    """The points of each part of a sheet, and then the counts of its bonuses and actions. Each is `(kind, name)`."""
    titles = titles_of(ruleset)
    return [
        *(("area", name) for name in titles.areas),
        *(("extra", name) for name in titles.extras),
        *(("won", name) for name in titles.bonuses_and_actions),
        *(("lost", name) for name in titles.bonuses_and_actions),
        *(("spent", name) for name in titles.actions),
    ]


@lru_cache(maxsize=32)
def seat_measures(ruleset: Ruleset) -> tuple[Key, ...]:
    """All that is measured of one player in one game. The total and the `sheet_measures` come first, the cells last."""
    measures = [TOTAL, *sheet_measures(ruleset), ("moves",)]
    for name in titles_of(ruleset).bonuses_and_actions:
        measures += [("lost", name, reason) for reason in LOSSES]
    measures += [("rating", label) for label in rating_labels(ruleset)]
    for area, cells in cell_labels(ruleset).items():
        measures += [("cell", area, cell) for cell in cells]
    return tuple(measures)
