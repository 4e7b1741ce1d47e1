"""A pad's question whether the player was the first to complete some cells, with its answers."""

from collections.abc import Sequence
from typing import NamedTuple

from ..engine.game import Game
from ..engine.moves import Move
from ..language.definition import Definition
from ..language.model import as_names, rewards_of
from ..language.ruleset import definition_of
from ..wording.cells import named_cells
from ..wording.english import listing
from ..wording.races import is_race
from ..wording.simplifying import is_call


class RaceQuestion(NamedTuple):
    """`answers` has the words for each option of the moves."""

    text: str
    answers: dict[str, str]


def race_question(pad: Game, moves: Sequence[Move]) -> RaceQuestion | None:
    """The question for some entries in one cell, if their options differ only in the races that they win."""
    places = {(move.area, move.cell) for move in moves}
    if len(places) != 1 or not all(move.area and move.option for move in moves):
        return None
    definition, area = definition_of(pad.ruleset), moves[0].area or ""
    races = _races_at(definition, area, moves[0].cell or "")
    if not races:
        return None
    outcomes = {(move.option or "", _races_won(pad, move, races)) for move in moves}
    won_by_option = dict(outcomes)
    is_one_for_one = len(outcomes) == len(won_by_option) == len(set(won_by_option.values()))
    if len(outcomes) < 2 or not is_one_for_one:
        return None
    in_doubt = [key for key in races if len({key in won for won in won_by_option.values()}) > 1]
    names = {key: named_cells(definition.grids[area], key) for key in in_doubt}
    answers = {option: _answer(names, won) for option, won in won_by_option.items()}
    if len(in_doubt) > 1:
        return RaceQuestion("Where were you the first?", answers)
    return RaceQuestion(f"Were you the first? This completes {names[in_doubt[0]]}.", answers)


def _answer(names: dict[str, str], won: frozenset[str]) -> str:
    firsts = [name for key, name in names.items() if key in won]
    if len(names) == 1:
        return "yes" if firsts else "no"
    if len(firsts) == len(names):
        return listing(firsts)
    return f"only {listing(firsts)}" if firsts else "nowhere"


def _races_at(definition: Definition, area: str, cell: str) -> dict[str, tuple[str, ...]]:
    """By their keys, what the rewards around a cell give to the first who completes them."""
    grid = definition.grids[area]
    return {
        key: as_names(reward.give)
        for key, reward in rewards_of(grid.area).items()
        if reward.condition is not None
        and grid.by_label[cell] in grid.select(key)
        and (is_race(definition, area, key) or _says_nobody_else_has_filled(definition, area, key))
    }


def _says_nobody_else_has_filled(definition: Definition, area: str, key: str) -> bool:
    """Whether a reward's condition is `not any(others(is_full(...)))`, which is another way to write a race."""
    condition = definition.expressions["areas", area, "rewards", key, "if"]
    if condition.kind != "not":
        return False
    inner = condition.parts[0]
    for function in ("any", "others"):
        if not is_call(inner, function):
            return False
        inner = inner.parts[0]
    if not is_call(inner, "is_full"):
        return False
    its_area, cells = definition.cells_of(inner.parts[0], area)
    return its_area == area and set(cells) == set(definition.grids[area].select(key))


def _races_won(pad: Game, move: Move, races: dict[str, tuple[str, ...]]) -> frozenset[str]:
    events = [event for event in pad.copy().play(move) if event.cause == "reward" and event.reason != "forfeited"]
    given = {key: tuple(event.name for event in events if event.by == key) for key in races}
    return frozenset(key for key, first_prize in races.items() if given[key] == first_prize)
