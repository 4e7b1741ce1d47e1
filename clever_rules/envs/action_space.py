"""The fixed action space of a ruleset.

An id leaves out whatever the position already tells: which cell is next on a track, whether a die is an extra die,
how many steps a change takes, and a changed number where the cell takes only one. No two legal moves share an id.
"""

from collections.abc import Container, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from ..engine.analysis import fitting_numbers, numbers_of_sum
from ..engine.bits import has_bit
from ..engine.door import (
    PASS,
    Action,
    Area,
    Dice,
    Move,
    Program,
    Source,
    Spot,
    Target,
    Way,
    action_move,
    codes,
    skip_move,
)
from ..language.model import areas_entered, is_only_a_price, ways_of

NO_ID = -1

_ACTIONS_WITHIN_ENTRIES = ("extra_die", "change_number")  # they make no move of their own


class _EntryKey(NamedTuple):
    """What tells one entry from the others that can be legal with it. Its text is the name of its id."""

    source: str
    area: str
    place: str  # see `_place_name`
    number: int | None = None
    change_action: str | None = None
    extra_die_action: str | None = None

    def __str__(self) -> str:
        words = [self.source]
        if self.number is not None:
            words += ["as", str(self.number)]
        words += ["in", self.area, self.place]
        actions = [action for action in (self.extra_die_action, self.change_action) if action]
        if actions:
            words += ["using", *actions]
        return " ".join(words)


class ActionIds:
    """The id of each move of one ruleset, in the order of its dice, bonuses, areas and cells, and the ids' `names`."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._rules = program.definition.rules
        self._dice = program.sources[: program.dice]
        self._change_actions = self._actions_that_do("change_number")
        self._named_extra_die_actions = self._actions_that_do("extra_die")[1:]  # the first goes without saying

        self._place_names: dict[tuple[str, str, str | None], str] = {}  # by a move's area, cell and option
        for area in program.areas:
            for _, spot, place in self._places_in(area):
                self._place_names[area.name, spot.label, spot.option] = place
        self._out_of_order = {  # the sources that may go anywhere on the tracks of an area, with that area
            (source.name, target.area.name)
            for source in program.sources
            for target in source.targets
            if any(not way_in.follows_order for way_in in target.ways_in)
        }
        self._places_with_one_number: set[tuple[str, str, str]] = set()  # as die, area and place; see `_keys_of_die`

        keys = [
            PASS,
            *self._action_moves(),
            *self._choices(),
            *self._takings(),
            *self._dice_entries(),
            *self._sum_entries(),
            *self._bonus_entries(),
            *self._pending_dice_entries(),
        ]
        self._ids = {key: index for index, key in enumerate(dict.fromkeys(keys))}
        self.names = tuple(str(key) for key in self._ids)

    def id_of(self, move: Move) -> int:
        """A move's id, or `NO_ID` if it is never legal."""
        return self._ids.get(self._key_of(move), NO_ID)

    def _key_of(self, move: Move) -> Move | _EntryKey:
        if move.source is None or move.area is None or move.cell is None:
            return move
        place = self._place_names.get((move.area, move.cell, move.option), "")
        if (move.source, move.area) in self._out_of_order:
            place = _cell_name(move.cell, move.option)
        extra_die_action = _first_among(move.using, self._named_extra_die_actions)
        if (move.source, move.area, place) in self._places_with_one_number:
            return _EntryKey(move.source, move.area, place, extra_die_action=extra_die_action)
        change_action = _first_among(move.using, self._change_actions)
        return _EntryKey(move.source, move.area, place, move.number, change_action, extra_die_action)

    def _actions_that_do(self, what: str) -> list[str]:
        return [name for name, action in self._rules.actions.items() if action.does == what]

    def _places_in(self, area: Area) -> Iterator[tuple[Way, Spot, str]]:
        """Each spot of an area, with its way and the name of its place. Ways come in the order of the ruleset."""
        written_order = list(ways_of(self._rules.areas[area.name]))
        for way in sorted(area.ways, key=lambda way: written_order.index(way.name)):
            for spot in way.spots:
                yield way, spot, _place_name(area, way, spot)

    # Moves that are no entries

    def _action_moves(self) -> Iterator[Move]:
        rerolls_first = sorted(self._program.actions, key=lambda action: action.does != codes.REROLL)
        for action in rerolls_first:
            written = self._rules.actions[action.name]
            if written.does not in _ACTIONS_WITHIN_ENTRIES and not is_only_a_price(written):
                yield from self._moves_of_action(action)

    def _moves_of_action(self, action: Action) -> Iterator[Move]:
        names_no_dice = action.choose in (0, codes.ALL)
        if names_no_dice:
            yield action_move(action.name, (), None)
            return
        dice = self._dice_in(action.dice)
        names_new_face = action.does == codes.TURN_OVER and len(action.to) != 1
        for chosen in _subsets(dice, action.choose):
            if names_new_face:
                for face in sorted(set(chosen[0].faces)):
                    yield action_move(action.name, _names(chosen), face)
            else:
                yield action_move(action.name, _names(chosen), None)

    def _choices(self) -> Iterator[Move]:
        """The choices of a gift, and of the dice to roll."""
        for step in self._program.steps:
            if step.op == codes.ASK:
                for gift in step.gifts:
                    yield action_move("choose", (self._program.gifts[gift].name,), None)
            if step.chooses_dice:
                for chosen in _subsets(self._dice, codes.ANY):
                    yield action_move("roll", _names(chosen), None)

    def _takings(self) -> Iterator[Move]:
        """The moves that take one die of each list for a sum."""
        for source in self._program.sources:
            lists = [self._dice_in(listed) for listed in source.one_of_each]
            if not lists:
                continue
            sets_of_dice = {frozenset[int]()}
            for dice in lists:
                sets_of_dice = {taken | {die.index} for taken in sets_of_dice for die in dice if die.index not in taken}
            for taken in sorted(map(sorted, sets_of_dice)):
                yield action_move(source.name, _names([self._dice[die] for die in taken]), None)

    def _dice_in(self, dice: Dice) -> list[Source]:
        """Any die may come to lie in a place."""
        return [die for die in self._dice if dice.places or has_bit(dice.named, die.index)]

    # Entries

    def _dice_entries(self) -> Iterator[_EntryKey]:
        areas = {area.name: area for area in self._program.areas}
        for die in self._dice:
            for area_name in areas_entered(self._rules, self._rules.dice[die.name]):
                for place, numbers in self._numbers_by_place(die, areas[area_name]).items():
                    if numbers:
                        yield from self._keys_of_die(die, area_name, place, sorted(numbers))

    def _numbers_by_place(self, die: Source, area: Area) -> dict[str, set[int]]:
        """What a die can count as at each place of an area."""
        has_only_numbers = all(self._program.shown_faces[face] == face for face in die.faces)
        if has_only_numbers and not die.is_special:
            numbers_by_spot = fitting_numbers(self._program, die, area)
        else:  # a named face counts as 0, and a further cell of an entry has rules of its own
            numbers_by_spot = {spot: set(range(die.highest + 1)) for _, spot, _ in self._places_in(area)}
        numbers: dict[str, set[int]] = {}
        for _, spot, place in self._places_in(area):
            numbers.setdefault(place, set()).update(numbers_by_spot[spot])
        return numbers

    def _keys_of_die(self, die: Source, area: str, place: str, numbers: list[int]) -> Iterator[_EntryKey]:
        """The entries of a die at one place. If only one number fits there, it notes that the id need not name it."""
        ways_to_name_number: list[str | None] = list(self._change_actions)
        if die.wild > 0 or die.stands_for:
            ways_to_name_number.append(None)  # a wild face needs no action
        if len(numbers) == 1 and len(self._change_actions) <= 1:
            self._places_with_one_number.add((die.name, area, place))
            ways_to_name_number = []

        for extra_die_action in (None, *self._named_extra_die_actions):
            yield _EntryKey(die.name, area, place, extra_die_action=extra_die_action)
            for change_action in ways_to_name_number:
                for number in filter(None, numbers):  # no move names a 0
                    yield _EntryKey(die.name, area, place, number, change_action, extra_die_action)

    def _sum_entries(self) -> Iterator[_EntryKey]:
        sums = [source for source in self._program.sources if source.name in self._rules.sums]
        for source in sums:
            for target in source.targets:
                names_number = target.is_chosen and any(way.write for way in target.area.ways)
                numbers = numbers_of_sum(self._program, source) if names_number else []
                yield from self._keys_in_area(source, target.area, numbers)

    def _bonus_entries(self) -> Iterator[_EntryKey | Move]:
        program = self._program
        bonuses = [program.sources[gift.source] for gift in program.gifts if gift.kind == codes.PENDING]
        for bonus in bonuses:
            for target in bonus.targets:
                yield from self._keys_in_area(bonus, target.area, _numbers_to_choose(target))
            if bonus.is_optional:
                yield skip_move(bonus.name)

    def _pending_dice_entries(self) -> Iterator[_EntryKey | Move]:
        """The entries in areas where an effect lets any die be entered. All dice have the same such targets."""
        for target in self._dice[0].targets:
            for die in self._dice:
                yield from self._keys_in_area(die, target.area, numbers=[])
                yield skip_move(die.name)

    def _keys_in_area(self, source: Source, area: Area, numbers: list[int]) -> Iterator[_EntryKey]:
        """A source's entries at each place of an area. Those that write name one of the `numbers`, if there are any."""
        ways_in = [way_in for target in source.targets if target.area is area for way_in in target.ways_in]
        for way, spot, place in self._places_in(area):
            if ways_in and not any(way_in.at.get(spot.cell) is spot for way_in in ways_in):
                continue
            if (source.name, area.name) in self._out_of_order:
                place = _cell_name(spot.label, spot.option)
            if numbers and way.write:
                for number in numbers:
                    yield _EntryKey(source.name, area.name, place, number)
            else:
                yield _EntryKey(source.name, area.name, place)


def _numbers_to_choose(target: Target) -> list[int]:
    """The numbers that a player can name for a bonus in an area. There are none where that is no choice."""
    if not target.is_chosen:
        return []
    numbers = set(target.numbers)
    if target.partner >= 0:
        numbers.update(target.faces)
    return sorted(numbers)


def _place_name(area: Area, way: Way, spot: Spot) -> str:
    """What an id calls a spot. A track that is filled without gaps has one open cell at a time, which is `next`."""
    ways_share_cells = any(other.over != way.over for other in area.ways)
    if way.track and not way.skipping and not ways_share_cells:
        return f"next for {way.name}" if len(area.ways) > 1 else "next"
    return _cell_name(spot.label, spot.option)


def _cell_name(label: str, option: str | None) -> str:
    return f"{label} for {option}" if option else label


def _subsets(dice: Sequence[Source], size: int) -> Iterator[tuple[Source, ...]]:
    """All choices of some number of dice, or of any number but none."""
    sizes = range(1, len(dice) + 1) if size == codes.ANY else [size]
    for count in sizes:
        yield from combinations(dice, count)


def _names(dice: Sequence[Source]) -> tuple[str, ...]:
    return tuple(die.name for die in dice)


def _first_among(names: Sequence[str], wanted: Container[str]) -> str | None:
    return next((name for name in names if name in wanted), None)
