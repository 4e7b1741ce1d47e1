"""The fixed action space of a ruleset.

An id leaves out whatever the position already settles: which cell is next on a track, whether a die is an extra die,
how many steps a change takes, and a changed number where the cell takes only one. No two legal moves share an id.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from ..engine.door import PASS, Action, Area, Move, Program, Source, Spot, Way, action_move, codes, skip_move
from ..language.model import areas_entered, ways_of
from .fitting import fitting_numbers, numbers_of_sum

_ENTRY_ACTIONS = ("extra_die", "change_number")  # they make no move of their own


class _Entry(NamedTuple):
    """What tells one entry from the others that can be legal with it."""

    source: str
    area: str
    place: str  # a cell, or the way of a track; with its option
    number: int | None = None
    changer: str | None = None
    extra: str | None = None

    def __str__(self) -> str:
        number = "" if self.number is None else f" as {self.number}"
        using = " ".join(filter(None, (self.extra, self.changer)))
        return f"{self.source}{number} in {self.area} {self.place}{f' using {using}' if using else ''}"


class Actions(dict[Move, int]):
    """The id of each move of one ruleset, in the order of its dice, bonuses, areas and cells. -1 stands for none."""

    def __init__(self, program: Program) -> None:
        self._program, self._rules = program, program.definition.rules
        self._areas = {area.name: area for area in program.areas}
        self._dice = program.sources[: program.dice]
        self._changers = self._doing("change_number")
        self._extras = self._doing("extra_die")[1:]  # the first extra-die action goes without saying
        self._settled: set[tuple[str, str, str]] = set()
        self._places = {
            (area.name, spot.label, spot.option): _place(area, way, spot)
            for area in program.areas
            for way in self._ways(area)
            for spot in way.spots
        }
        others = [PASS, *self._action_moves(), *self._choices()]
        keys = dict.fromkeys([*others, *self._dice_entries(), *self._sum_entries(), *self._pending_entries()])
        self._ids: dict[Move | _Entry, int] = {key: index for index, key in enumerate(keys)}
        self.names = tuple(map(str, keys))

    def __missing__(self, move: Move) -> int:
        if (found := self._ids.get(self._key(move), -1)) >= 0:
            self[move] = found
        return found

    def _key(self, move: Move) -> Move | _Entry:
        if move.source is None or move.area is None or move.cell is None:
            return move
        place = self._places.get((move.area, move.cell, move.option), "")
        extra = next((name for name in move.using if name in self._extras), None)
        changer = next((name for name in move.using if name in self._changers), None)
        if (move.source, move.area, place) in self._settled:
            return _Entry(move.source, move.area, place, extra=extra)
        return _Entry(move.source, move.area, place, move.number, changer, extra)

    def _doing(self, deed: str) -> list[str]:
        return [name for name, action in self._rules.actions.items() if action.does == deed]

    def _ways(self, area: Area) -> list[Way]:
        """In the order in which they are written."""
        written = list(ways_of(self._rules.areas[area.name]))
        return sorted(area.ways, key=lambda way: written.index(way.name))

    def _spots(self, area: Area) -> Iterator[tuple[Way, Spot, str]]:
        for way in self._ways(area):
            for spot in way.spots:
                yield way, spot, self._places[area.name, spot.label, spot.option]

    def _action_moves(self) -> Iterator[Move]:
        for action in sorted(self._program.actions, key=lambda action: action.does != codes.REROLL):
            if self._rules.actions[action.name].does not in _ENTRY_ACTIONS:
                yield from self._uses(action)

    def _uses(self, action: Action) -> Iterator[Move]:
        if action.choose in (0, codes.ALL):
            yield action_move(action.name, (), None)
            return
        dice = [die for die in self._dice if action.dice.places or action.dice.named >> die.index & 1]
        for chosen in _subsets(dice, action.choose):
            is_named = action.does == codes.TURN_OVER and len(action.to) != 1
            for number in sorted(set(chosen[0].faces)) if is_named else [None]:
                yield action_move(action.name, tuple(die.name for die in chosen), number)

    def _choices(self) -> Iterator[Move]:
        for step in self._program.steps:
            for gift in step.gifts if step.op == codes.ASK else ():
                yield action_move("choose", (self._program.gifts[gift].name,), None)
            for chosen in _subsets(list(self._dice), codes.ANY) if step.chooses_dice else ():
                yield action_move("roll", tuple(die.name for die in chosen), None)

    def _dice_entries(self) -> Iterator[_Entry]:
        for die in self._dice:
            for name in areas_entered(self._rules, self._rules.dice[die.name]):
                fitting, numbers = fitting_numbers(self._program, die, self._areas[name]), dict[str, set[int]]()
                for _, spot, place in self._spots(self._areas[name]):
                    numbers.setdefault(place, set()).update(fitting[spot])
                for place, possible in numbers.items():
                    yield from self._die_entries(die, name, place, sorted(possible))

    def _die_entries(self, die: Source, area: str, place: str, numbers: list[int]) -> Iterator[_Entry]:
        if is_settled := len(numbers) == 1 and len(self._changers) <= 1:
            self._settled.add((die.name, area, place))
        for extra in (None, *self._extras) if numbers else ():
            yield _Entry(die.name, area, place, extra=extra)
            for changer in [] if is_settled else [*self._changers, *[None] * (die.wild > 0)]:
                yield from (_Entry(die.name, area, place, number, changer, extra) for number in numbers)

    def _sum_entries(self) -> Iterator[_Entry]:
        for source in self._program.sources:
            for target in source.targets if source.name in self._rules.sums else ():
                is_named = target.is_chosen and any(way.write for way in target.area.ways)
                yield from self._entries(source, target.area, numbers_of_sum(self._program, source) if is_named else [])

    def _pending_entries(self) -> Iterator[_Entry | Move]:
        program = self._program
        for bonus in [program.sources[gift.source] for gift in program.gifts if gift.kind == codes.PENDING]:
            for target in bonus.targets:
                numbers = {*target.numbers, *target.faces * (target.partner >= 0)} if target.is_chosen else ()
                yield from self._entries(bonus, target.area, sorted(numbers))
            if bonus.is_optional:
                yield skip_move(bonus.name)
        for target in self._dice[0].targets:  # where an effect lets any die be entered
            for die in self._dice:
                yield from self._entries(die, target.area, [])
                yield skip_move(die.name)

    def _entries(self, source: Source, area: Area, numbers: list[int]) -> Iterator[_Entry]:
        """A move names one of the `numbers`, if there are any, where it writes."""
        for way, _, place in self._spots(area):
            for number in numbers if numbers and way.write else [None]:
                yield _Entry(source.name, area.name, place, number)


def _subsets(dice: list[Source], size: int) -> Iterator[tuple[Source, ...]]:
    for count in range(1, len(dice) + 1) if size == codes.ANY else [size]:
        yield from combinations(dice, count)


def _place(area: Area, way: Way, spot: Spot) -> str:
    """A track that is filled without gaps has one open cell at a time, so its way can stand for the cell."""
    shares_cells = any(other.over != way.over for other in area.ways)
    if way.track and not way.skipping and not shares_cells:
        return f"next for {way.name}" if len(area.ways) > 1 else "next"
    return f"{spot.label} for {spot.option}" if spot.option else spot.label
