"""The checks of meaning for one area."""

from collections.abc import Generator
from functools import cached_property

from .. import limits
from ..damage import Damage
from ..definition import Definition
from ..faults import Allowance, Fault, Finding, Path, TooLarge
from ..grid import GEOMETRY, PLACE, Grid, map_rows, table_rows
from ..model import ATTRIBUTES, Group, Reward, Term, Way, areas_entered, highest_face, rewards_of, ways_of
from .checker import Checker, Findings
from .ranges import number_range

Selection = Generator[Finding, None, tuple[int, ...]]
"""Yields the fault in a set of cells, if any, and returns its cells: none where they are not known."""


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


class AreaChecker(Checker):
    """`named` and `places` bound the whole sheet, and raise `TooLarge`."""

    def __init__(self, definition: Definition, damage: Damage, name: str, named: Allowance, places: Allowance) -> None:
        super().__init__(definition, damage)
        self.name, self.area, self.places = name, self.rules.areas[name], places
        self.path: Path = ("areas", name)
        self.grid = Grid(name, self.area, named.spend)
        self.geometry = tuple((*self.path, key) for key in GEOMETRY)
        self.has_shape = False  # whether sets of cells can be checked
        self.spots = 0  # each cell once for each way that can fill it

    def all(self) -> Findings:
        area, path = self.area, self.path
        if all(self.damage.spares(*field) for field in self.geometry if field[-1] != "groups"):
            yield from self.shape()
        yield from self.names()
        yield from self.groups()
        yield from self.start()
        for name, way in ways_of(area).items():
            yield from self.way((*path, "ways", name), way)
        yield from self.rewards()
        yield from self.effects()
        for name, term in area.score.items():
            yield from self.term((*path, "score", name), term)
        yield from self.partners()
        yield from self.readings()
        yield from self.numbers()

    def select(self, path: Path, text: str | None, *, in_key: bool = False) -> Selection:
        if not self.has_shape or self.damage.covers(path):
            return ()
        try:
            return self.grid.select(text)
        except TooLarge:
            raise
        except Fault as fault:
            if not any(group in (text or "") for group in self.area.groups if group not in self.grid.groups):
                yield Finding(path, fault.message, fault.offset, in_key, self.geometry)
            return ()

    def shape(self) -> Findings:
        grid, name = self.grid, self.name
        if not grid.cells:
            if self.damage.spares(*self.path):
                how = "give it 'columns', a table such as 'printed', or a 'map'"
                yield Finding(self.path, f"{name} has no cells; {how}", causes=self.geometry)
            return
        self.has_shape = True
        for key in (*ATTRIBUTES, "names", "map"):
            path, table = (*self.path, key), getattr(self.area, key)
            if table is None:
                continue
            rows = map_rows(self.area) if key == "map" else table_rows(table)
            if rows is not None and len(rows) != grid.rows:
                message = f"'{key}' has {_count(len(rows), 'row')}, but {name} has {grid.rows}"
                yield Finding(path, message, causes=self.geometry)
            lines = [(path, table)] if rows is None else [((*path, index), row) for index, row in enumerate(rows)]
            for place, line in lines:
                if len(line) != grid.columns:
                    which = f"'{key}'" if rows is None else f"this row of '{key}'"
                    message = (
                        f"{which} has {_count(len(line), 'cell')}, but {name} has {_count(grid.columns, 'column')}"
                    )
                    yield Finding(place, message, causes=self.geometry)

    def names(self) -> Findings:
        seen = {*self.area.groups, "for", "in", "using"}
        for name in self.grid.names.values() if self.has_shape else ():
            if name in seen or PLACE.fullmatch(name):
                yield Finding(
                    (*self.path, "names"), f"a cell cannot be named '{name}', which means something else here"
                )
            seen.add(name)

    def groups(self) -> Findings:
        area, grid = self.area, self.grid
        sound = grid.groups = {}
        for name, group in area.groups.items():
            path = (*self.path, "groups", name)
            if PLACE.fullmatch(name):
                yield Finding(path, f"a group cannot be named '{name}', which means a cell or a line", in_key=True)
                continue
            if isinstance(group, Group):
                yield from self.exactly_one(path, "a group", {"cells": group.cells, "letter": group.letter})
                if (group.cells is None) == (group.letter is None):
                    continue
                path = (*path, "letter" if group.cells is None else "cells")
            if not self.has_shape:
                continue
            try:
                if cells := grid.group(name):
                    sound[name] = cells
                else:
                    yield Finding(path, f"no cell of the 'map' of {self.name} has this letter", causes=self.geometry)
            except TooLarge:
                raise
            except Fault as fault:
                yield Finding(path, fault.message, fault.offset, causes=self.geometry)
        letters = {group.letter for group in area.groups.values() if isinstance(group, Group)}
        for index, line in enumerate(area.map or () if self.damage.spares(*self.path, "groups") else ()):
            for offset, letter in enumerate(line):
                if not (letter in letters or letter == "." or letter.isspace()):
                    letters.add(letter)
                    message = f"no group has the letter '{letter}'; a cell of no group is a dot"
                    yield Finding((*self.path, "map", index), message, offset, causes=((*self.path, "groups"),))
        yield from self.known_once((*self.path, "regions"), area.regions, "group", area.groups)
        owners: dict[int, str] = {}
        for index, name in enumerate(area.regions):
            grid.spend(len(sound.get(name, ())))
            if shared := [cell for cell in sound.get(name, ()) if owners.setdefault(cell, name) != name]:
                both = f"both {owners[shared[0]]} and {name}"
                message = f"{grid.label(shared[0])} lies in {both}, but a cell can be in only one region"
                yield Finding((*self.path, "regions", index), message, causes=((*self.path, "groups"),))

    def start(self) -> Findings:
        grid, marks = self.grid, dict[int, tuple[Path, int | str]]()
        for text, mark in self.area.start.items():
            path = (*self.path, "start", text)
            cells = yield from self.select(path, text, in_key=True)
            if twice := [cell for cell in cells if marks.setdefault(cell, (path, mark))[1] != mark]:
                first, other = marks[twice[0]]
                message = f"{grid.label(twice[0])} cannot start with both {other} and {mark}"
                yield Finding(path, message, in_key=True, causes=(first,))
        if not marks or any(name not in grid.groups for name in self.area.regions):
            return
        causes = ((*self.path, "regions"), *self.geometry)
        for region in grid.regions.values():
            if len(region) > 1 and (given := [marks[cell] for cell in region if cell in marks]):
                (place, held), labels = given[0], " ".join(map(grid.label, region[:12]))
                if len(given) < len(region) or any(other != held for _, other in given):
                    message = f"a region is marked as a whole, so give one mark to all of {labels}"
                    yield Finding(place, message, in_key=True, causes=causes)
                elif isinstance(held, int):
                    message = f"the region {labels} can start with a cross or a circle, but not with a number"
                    yield Finding(place, message, causes=causes)

    def way(self, path: Path, way: Way) -> Findings:
        area, writes, goes_over = self.area, way.write is not None, way.over == "circle"
        has_circles = "circle" in area.start.values() or any(other.mark == "circle" for other in area.ways.values())
        lacks_circles = not has_circles and self.are_marks_known()
        yield from self.misfits(
            path,
            (writes and way.mark == "circle", "mark", "a way writes a number or makes a mark, but not both"),
            (goes_over and (writes or way.mark == "circle"), "over", "only a cross can go over a circle"),
            (goes_over and lacks_circles, "over", f"nothing makes a circle in {self.name} for this to go over"),
            (way.skipping and way.along is None, "skipping", "'skipping' needs a track; give this way 'along'"),
        )
        track = yield from self.select((*path, "along"), way.along)
        allowed = track if way.cells is None else (yield from self.select((*path, "cells"), way.cells))
        self.places.spend(len(track))
        self.spots += len(cells := set(track) & set(allowed))
        if track and allowed and not cells:
            yield Finding((*path, "cells"), "none of these cells lies on the way's track", causes=((*path, "along"),))

    def rewards(self) -> Findings:
        seen: dict[frozenset[int], Path] = {}
        for text, reward in rewards_of(self.area).items():
            path = (*self.path, "rewards", text)
            is_long = isinstance(self.area.rewards[text], Reward)
            yield from self.gifts((*path, "give") if is_long else path, reward.give)
            yield from self.gifts((*path, "otherwise"), reward.otherwise)
            yield from self.misfits(
                path, (reward.otherwise and reward.condition is None, "otherwise", "this needs an 'if'")
            )
            if not (cells := (yield from self.select(path, text, in_key=True))):
                continue
            if (first := seen.setdefault(frozenset(cells), path)) != path:
                message = f"'{first[-1]}' names the same cells, and a set of cells has one reward"
                yield Finding(path, message, in_key=True, causes=self.geometry)
            if reward.at and reward.at > len(cells):
                message = f"'at' is {reward.at}, but this reward has only {_count(len(cells), 'cell')}"
                yield Finding((*path, "at"), message, causes=self.geometry)

    def effects(self) -> Findings:
        for name, effect in self.area.effects.items():
            path = (*self.path, "effects", name)
            yield from self.exactly_one(path, "an effect", {"give": effect.give, "may_enter": effect.may_enter})
            yield from self.gifts((*path, "give"), effect.give)
            if effect.may_enter:
                yield from self.known((*path, "may_enter"), effect.may_enter, "area", self.rules.areas)
                message = "'may_enter' needs 'for_each_die', to say which dice may be entered"
                yield from self.misfits(path, (effect.for_each_die is None, "may_enter", message))

    def term(self, path: Path, term: Term) -> Findings:
        kinds = {"points": term.points, "by_count": term.by_count, "by_number": term.by_number}
        yield from self.exactly_one(path, "a score term", kinds)
        yield from self.misfits(
            path,
            (term.by_number is not None and term.each != "cell", "by_number", "'by_number' needs 'each: cell'"),
            (term.by_number is not None and self.lacks_numbers, "by_number", f"{self.name} holds no numbers"),
            (term.counts != "marks" and term.by_count is None, "counts", "'counts' is only for 'by_count'"),
            (isinstance(term.points, list) and not term.each, "points", "a list of points needs 'each'"),
        )
        cells = yield from self.select((*path, "of"), term.of)
        if not (cells and self.damage.spares(*path)):
            return
        parts, causes = self.grid.parts(term), ((*path, "of"), (*path, "each"), *self.geometry)
        self.places.spend(len(parts))
        if term.each == "pair" and len(cells) % 2:
            yield Finding((*path, "each"), f"{len(cells)} cells cannot be scored in pairs", causes=causes)
        elif term.each and isinstance(term.points, list) and len(term.points) != len(parts):
            message = f"'points' lists {len(term.points)}, but this term scores {_count(len(parts), term.each)}"
            yield Finding((*path, "points"), message, causes=causes)
        if term.by_count == []:
            yield Finding((*path, "by_count"), "this score table is too short: it is empty")
        elif (
            term.by_count
            and term.counts in ("marks", "crosses")
            and len(term.by_count) <= (most := max(map(len, parts)))
        ):
            needed = f"{most + 1} numbers, for 0 to {most} {term.counts}"
            message = f"this score table is too short: it needs {needed}, but has {len(term.by_count)}"
            yield Finding((*path, "by_count"), message, causes=causes)

    def partners(self) -> Findings:
        dice, path = self.rules.dice, (*self.path, "partners")
        for die, partner in self.area.partners.items():
            yield from self.known((*path, die), die, "die", dice, in_key=True)
            yield from self.known((*path, die), partner, "die", dice)
            if die == partner:
                yield Finding((*path, die), f"{die} cannot be its own partner")
        if self.area.bonus_partner:
            yield from self.known((*self.path, "bonus_partner"), self.area.bonus_partner, "die", dice)

    def are_marks_known(self) -> bool:
        return self.damage.spares(*self.path, "ways") and self.damage.spares(*self.path, "start")

    @cached_property
    def lacks_numbers(self) -> bool:
        is_written = any(way.write is not None for way in self.area.ways.values())
        is_printed = any(isinstance(mark, int) for mark in self.area.start.values())
        return not (is_written or is_printed) and self.are_marks_known()

    def readings(self) -> Findings:
        """Words that expressions read, but that the area gives no meaning."""
        area, name = self.area, self.name
        lacks_numbers, has_track = self.lacks_numbers, any(way.along for way in area.ways.values())
        causes = ((*self.path, "ways"), (*self.path, "start"))
        partner = None
        for path, tree in self.definition.expressions.items():
            for node in tree.walk() if path[:2] == self.path else ():
                word = str(node.value) if node.kind == "word" else ""
                if word == "partner.face":
                    partner = partner or (path, node.offset)
                elif word == "previous" and self.are_marks_known():
                    if lacks_numbers or not (area.ways[str(path[3])].along if path[2] == "ways" else has_track):
                        message = "'previous' needs a track of written numbers: a way with 'along' and 'write'"
                        yield Finding(path, message, node.offset, causes=causes)
                elif lacks_numbers and word.endswith(("total", ".written", "numbers")):
                    message = f"'{word}' reads written numbers, but no way of {name} has 'write'"
                    yield Finding(path, message, node.offset, causes=causes)
        if partner and self.damage.spares(*self.path, "partners"):
            for die, model in self.rules.dice.items():
                if name in areas_entered(self.rules, model) and die not in area.partners:
                    message = f"the die '{die}' enters {name}, which reads a partner; give it one in its 'partners'"
                    causes = (("dice", die, "enters"), (*self.path, "partners"))
                    yield Finding(partner[0], message, partner[1], causes=causes)

    def numbers(self) -> Findings:
        path, faces = (*self.path, "number"), highest_face(self.rules)
        if (tree := self.definition.expressions.get(path)) is None:
            return
        low, high = number_range(tree, faces)
        choices = min(high - low + 1, faces ** len(tree.words() - {"faces"})) * self.spots
        if max(-low, high) > limits.WRITTEN:
            message = f"an entry's number must lie from -{limits.WRITTEN} to {limits.WRITTEN}, and this can pass that"
            yield Finding(path, message, causes=(("faces",),))
        elif choices > limits.CHOICES:
            message = f"a bonus in {self.name} could choose from {choices:,} numbers and cells, but {limits.CHOICES:,}"
            yield Finding(path, f"{message} is the limit", causes=(("faces",), *self.geometry))
