"""The rewards that go by who completes them first, and what a typed-in sheet says of them under `first`."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from ..engine.analysis import rewards_of_area
from ..engine.door import Reward, program_of
from ..engine.pad import Alternatives
from ..language.faults import Fault
from ..language.grid import Grid
from ..language.ruleset import Ruleset
from ..wording.races import is_race
from .paper_sheet_names import Names
from .paper_sheet_values import Flaw, Typed, plain_value

Completed = Mapping[Reward, Alternatives]
"""The rewards whose cells a sheet has completed, each with what it may have given."""


class Race(NamedTuple):
    """A reward for being the first. Its `name` holds its key, and its `title` what the sheet prints there."""

    reward: Reward
    name: str
    title: str


class Races:
    """The races of one ruleset. `firsts` are those that a sheet claims, or None if it does not say."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._program = program_of(ruleset)
        self._races = {race.name: race for race in self._all_races()}
        self._names = Names({name: race.title for name, race in self._races.items()})
        self._claims: dict[Race, Typed] = {}
        self.firsts: list[Race] | None = None

    def _all_races(self) -> Iterator[Race]:
        """Where several areas have races, each is named with its area."""
        definition = self._program.definition
        found = [
            (area.name, reward)
            for area in self._program.areas
            for reward in sorted(rewards_of_area(area), key=lambda reward: (len(reward.cells), min(reward.cells)))
            if reward.condition and is_race(definition, area.name, reward.key)
        ]
        needs_area = len({area for area, _ in found}) > 1
        for area, reward in found:
            opening = f"{area} " if needs_area else ""
            yield Race(reward, opening + reward.key, opening + _title_of(definition.grids[area], reward.key))

    def read(self, listed: Typed) -> list[Flaw]:
        """Take in the value of `first`, and return what is wrong with it."""
        if isinstance(listed.value, Mapping):
            return [listed.flaw("first must be a list of what you were the first to complete")]
        flaws = []
        for item in self._items_of(listed):
            try:
                if plain_value(item.value) is not None:
                    self._claims[self._races[self._names.find(str(item.value), "first")]] = item
            except Fault as fault:
                flaws.append(item.flaw(fault.message))
        self.firsts = list(self._claims)
        return flaws

    def _items_of(self, listed: Typed) -> list[Typed]:
        """In a text, a name with a space in it stands between commas."""
        if not isinstance(listed.value, str):
            return listed.items()
        items = []
        for phrase in listed.phrases():
            items += [phrase] if self._names.matching(phrase.value) else phrase.items()
        return items

    def flaws_among(self, completed: Completed) -> list[Flaw]:
        """The claims that the marks rule out."""
        return [
            typed.flaw(f"first: the marks do not complete {race.title}")
            for race, typed in self._claims.items()
            if race.reward.gifts not in completed.get(race.reward, ())
        ]

    def worth_asking_about(self, completed: Completed, stated: Mapping[str, Any]) -> list[Race]:
        """The races in doubt, if the sheet says nothing of them. A single one is asked about by its prize."""
        in_doubt = [race for race in self._races.values() if len(completed.get(race.reward, ())) > 1]
        gifts = [gift for race in in_doubt for gift in (*race.reward.gifts, *race.reward.otherwise)]
        counted = {*stated.get("bonuses", ()), *stated.get("actions", ())}
        is_any_counted = any(self._program.gifts[gift].name in counted for gift in gifts)
        return [] if self.firsts is not None or is_any_counted or len(in_doubt) < 2 else in_doubt

    def prizes_if(self, completed: Completed, firsts: Collection[Race] | None) -> list[Alternatives]:
        """What each reward may have given, if the player was the first in just some races. None leaves them open."""
        prizes = dict(completed)
        if firsts is None:
            return list(prizes.values())
        for race in self._races.values():
            if race.reward in prizes:
                first_prize = frozenset({race.reward.gifts})
                any_other = prizes[race.reward] - first_prize
                prizes[race.reward] = first_prize if race in firsts or not any_other else any_other
        return list(prizes.values())


def _title_of(grid: Grid, key: str) -> str:
    """What is printed at the column or the row that some cells fill, or else their key."""
    cells = list(grid.select(key))
    for line_of, titles in ((grid.column, grid.area.column_titles), (grid.row, grid.area.row_titles)):
        line = line_of(cells[0])
        is_whole_line = sorted(cells) == [cell for cell in grid.cells if line_of(cell) == line]
        if titles and is_whole_line and titles[line - 1].isalpha():
            return titles[line - 1]
    return key
