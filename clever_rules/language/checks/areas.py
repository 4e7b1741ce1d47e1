"""The checks of meaning for one area: its ways, rewards, effects and score. `geometry.py` checks its cells."""

from collections.abc import Iterator
from functools import cached_property

from .. import limits, ranges
from ..analysis.numbers import area_number
from ..analysis.possible import sizes_of
from ..damage import Damage
from ..definition import Definition
from ..expressions import Node
from ..faults import Allowance, Finding, Path, count_of
from ..model import Effect, Reward, Term, Way, areas_entered, highest_face, rewards_of, ways_of
from .checker import Conflicts, Findings
from .geometry import GeometryChecker


class AreaChecker(GeometryChecker):
    """Checks one area. `cells_named` and `places` bound the whole sheet, and raise `TooLarge`."""

    def __init__(
        self, definition: Definition, damage: Damage, name: str, cells_named: Allowance, places: Allowance
    ) -> None:
        super().__init__(definition, damage, name, cells_named)
        self.places = places
        self.spots = 0  # each cell once for each way that can fill it

    def check_all(self) -> Findings:
        yield from self.check_geometry()
        for name, way in ways_of(self.area).items():
            yield from self.check_way((*self.path, "ways", name), way)
        yield from self.check_rewards()
        for name, effect in self.area.effects.items():
            yield from self.check_effect((*self.path, "effects", name), effect)
        for name, term in self.area.score.items():
            yield from self.check_term((*self.path, "score", name), term)
        yield from self.check_partners()
        yield from self.check_words_have_meaning()
        yield from self.check_dice_have_partners()
        yield from self.check_number_range()

    # What the cells can hold

    @cached_property
    def are_marks_known(self) -> bool:
        return self.damage.is_intact(*self.path, "ways") and self.damage.is_intact(*self.path, "start")

    @cached_property
    def lacks_numbers(self) -> bool:
        """Whether it is certain that no cell ever holds a number."""
        is_written = any(way.write is not None for way in self.area.ways.values())
        is_printed = any(isinstance(mark, int) for mark in self.area.start.values())
        return not (is_written or is_printed) and self.are_marks_known

    @cached_property
    def lacks_circles(self) -> bool:
        """Whether it is certain that no cell ever holds a circle."""
        is_drawn = any(way.mark == "circle" for way in self.area.ways.values())
        is_printed = "circle" in self.area.start.values()
        return not (is_drawn or is_printed) and self.are_marks_known

    # Ways, rewards and effects

    def check_way(self, path: Path, way: Way) -> Findings:
        yield from self.report_conflicts(path, self.way_conflicts(way))
        yield from self.check_gifts((*path, "give"), way.give)
        track = yield from self.select((*path, "along"), way.along)
        allowed = track
        if way.cells is not None:
            allowed = yield from self.select((*path, "cells"), way.cells)
        self.places.spend(len(track))
        fillable = set(track) & set(allowed)
        self.spots += len(fillable)
        if track and allowed and not fillable:
            yield Finding((*path, "cells"), "none of these cells lies on the way's track", causes=((*path, "along"),))

    def way_conflicts(self, way: Way) -> Conflicts:
        writes = way.write is not None
        if writes and way.mark == "circle":
            yield "mark", "a way writes a number or makes a mark, but not both"
        if way.over == "circle" and (writes or way.mark == "circle"):
            yield "over", "only a cross can go over a circle"
        if way.over == "circle" and self.lacks_circles:
            yield "over", f"nothing makes a circle in {self.name} for this to go over"
        if way.skipping and way.along is None:
            yield "skipping", "'skipping' needs a track; give this way 'along'"
        if way.connected_cells is not None and (writes or way.along or way.over != "empty" or self.area.regions):
            others = "'write', 'along', 'over' or the area's 'regions'"
            yield "connected_cells", f"an entry of several cells marks empty ones freely, so it cannot have {others}"

    def check_rewards(self) -> Findings:
        first_texts: dict[frozenset[int], str] = {}  # how each set of cells was first written
        for text, reward in rewards_of(self.area).items():
            path = (*self.path, "rewards", text)
            is_long_form = isinstance(self.area.rewards[text], Reward)
            yield from self.check_gifts((*path, "give") if is_long_form else path, reward.give)
            yield from self.check_gifts((*path, "otherwise"), reward.otherwise)
            if reward.otherwise and reward.condition is None:
                yield from self.report_conflict(path, "otherwise", "this needs an 'if'")
            cells = yield from self.select(path, text, in_key=True)
            if not cells:
                continue
            first_text = first_texts.setdefault(frozenset(cells), text)
            if first_text != text:
                message = f"'{first_text}' names the same cells, and a set of cells has one reward"
                yield Finding(path, message, in_key=True, causes=self.geometry_paths)
            if reward.at and reward.at > len(cells):
                message = f"'at' is {reward.at}, but this reward has only {count_of(len(cells), 'cell')}"
                yield Finding((*path, "at"), message, causes=self.geometry_paths)

    def check_effect(self, path: Path, effect: Effect) -> Findings:
        yield from self.check_exactly_one(path, "an effect", {"give": effect.give, "may_enter": effect.may_enter})
        yield from self.check_gifts((*path, "give"), effect.give)
        if not effect.may_enter:
            return
        yield from self.check_name((*path, "may_enter"), effect.may_enter, "area", self.rules.areas)
        if effect.for_each_die is None:
            message = "'may_enter' needs 'for_each_die', to say which dice may be entered"
            yield from self.report_conflict(path, "may_enter", message)

    # The score

    def check_term(self, path: Path, term: Term) -> Findings:
        kinds = {"points": term.points, "by_count": term.by_count, "by_number": term.by_number}
        yield from self.check_exactly_one(path, "a score term", kinds)
        yield from self.report_conflicts(path, self.term_conflicts(term))
        cells = yield from self.select((*path, "of"), term.of)
        if cells and self.damage.is_intact(*path):
            yield from self.check_term_fits_cells(path, term, cells)

    def term_conflicts(self, term: Term) -> Conflicts:
        if term.by_number is not None and term.each != "cell":
            yield "by_number", "'by_number' needs 'each: cell'"
        if term.by_number is not None and self.lacks_numbers:
            yield "by_number", f"{self.name} holds no numbers"
        if term.counts != "marks" and term.by_count is None:
            yield "counts", "'counts' is only for 'by_count'"
        if isinstance(term.points, list) and not term.each:
            yield "points", "a list of points needs 'each'"

    def check_term_fits_cells(self, path: Path, term: Term, cells: tuple[int, ...]) -> Findings:
        """A term's lists of points are as long as its cells need."""
        parts = self.grid.parts(term)
        self.places.spend(len(parts))
        causes = ((*path, "of"), (*path, "each"), *self.geometry_paths)
        if term.each == "pair" and len(cells) % 2:
            yield Finding((*path, "each"), f"{len(cells)} cells cannot be scored in pairs", causes=causes)
        elif term.each and isinstance(term.points, list) and len(term.points) != len(parts):
            message = f"'points' lists {len(term.points)}, but this term scores {count_of(len(parts), term.each)}"
            yield Finding((*path, "points"), message, causes=causes)
        most_marks = max(len(part) for part in parts)
        if term.by_count == []:
            yield Finding((*path, "by_count"), "this score table is too short: it is empty")
        elif term.by_count and term.counts in ("marks", "crosses") and len(term.by_count) <= most_marks:
            needed = f"{most_marks + 1} numbers, for 0 to {most_marks} {term.counts}"
            message = f"this score table is too short: it needs {needed}, but has {len(term.by_count)}"
            yield Finding((*path, "by_count"), message, causes=causes)

    # Partners, and what the area's expressions read

    def check_partners(self) -> Findings:
        dice = self.rules.dice
        for die, partner in self.area.partners.items():
            path = (*self.path, "partners", die)
            yield from self.check_name(path, die, "die", dice, in_key=True)
            yield from self.check_name(path, partner, "die", dice)
            if die == partner:
                yield Finding(path, f"{die} cannot be its own partner")
        if self.area.bonus_partner:
            yield from self.check_name((*self.path, "bonus_partner"), self.area.bonus_partner, "die", dice)

    @cached_property
    def words_read(self) -> list[tuple[Path, Node]]:
        """Each word in the area's expressions, with the path of its expression."""
        return list(_words_below(self.definition, self.path))

    def check_words_have_meaning(self) -> Findings:
        """Words that read written numbers need an area that has some."""
        causes = ((*self.path, "ways"), (*self.path, "start"))
        for path, node in self.words_read:
            word = str(node.value)
            if word == "previous":
                if self.are_marks_known and (self.lacks_numbers or not self.has_track_for(path)):
                    message = "'previous' needs a track of written numbers: a way with 'along' and 'write'"
                    yield Finding(path, message, node.offset, causes=causes)
            elif word == "cell.face":
                yield from self.check_cells_have_one_face(path, node)
            elif word == "cell.starts_entry":
                if self.are_marks_known and all(way.connected_cells is None for way in self.area.ways.values()):
                    yield Finding(path, f"'{word}' needs a way with 'connected_cells'", node.offset, causes=causes)
            elif self.lacks_numbers and _reads_written_numbers(word):
                message = f"'{word}' reads written numbers, but no way of {self.name} has 'write'"
                yield Finding(path, message, node.offset, causes=causes)

    def check_cells_have_one_face(self, path: Path, node: Node) -> Findings:
        causes = ((*self.path, "groups"), ("named_faces",))
        faces = [name for name in self.area.groups if name in self.rules.named_faces]
        cells = [cell for name in faces for cell in self.grid.groups.get(name, ())]
        if not faces and self.damage.is_intact(*self.path, "groups"):
            message = f"'cell.face' needs groups of {self.name} that have the names of 'named_faces'"
            yield Finding(path, message, node.offset, causes=causes)
        elif len(set(cells)) < len(cells):
            message = "'cell.face' is unclear, since a cell lies in two groups that have the names of faces"
            yield Finding(path, message, node.offset, causes=causes)

    def has_track_for(self, path: Path) -> bool:
        """Whether the way in which an expression stands has a track. Outside a way, whether any has."""
        match path:
            case ("areas", _, "ways", str(way), *_):
                return bool(self.area.ways[way].along)
        return any(way.along for way in self.area.ways.values())

    def check_dice_have_partners(self) -> Findings:
        """Where an expression reads a partner, each die that enters the area has one."""
        uses = [(path, node) for path, node in self.words_read if node.value == "partner.face"]
        if not uses or not self.damage.is_intact(*self.path, "partners"):
            return
        path, node = uses[0]
        for name, die in self.rules.dice.items():
            if self.name in areas_entered(self.rules, die) and name not in self.area.partners:
                message = f"the die '{name}' enters {self.name}, which reads a partner; give it one in its 'partners'"
                causes = (("dice", name, "enters"), (*self.path, "partners"))
                yield Finding(path, message, node.offset, causes=causes)

    def check_number_range(self) -> Findings:
        """The area's `number` gives numbers that fit a cell, and not too many for a bonus to choose from."""
        path = (*self.path, "number")
        tree = self.definition.expressions.get(path)
        if tree is None:
            return
        faces = highest_face(self.rules)
        any_face = ranges.between(1, faces)
        low, high, _ = area_number(self.definition, self.name, any_face, any_face, sizes_of(self.definition))
        dice_read = len(tree.words() - {"faces"})
        choices = min(high - low + 1, faces**dice_read) * self.spots
        if max(-low, high) > limits.WRITTEN:
            message = f"an entry's number must lie from -{limits.WRITTEN} to {limits.WRITTEN}, and this can pass that"
            yield Finding(path, message, causes=(("faces",),))
        elif choices > limits.CHOICES:
            too_many = f"a bonus in {self.name} could choose from {choices:,} numbers and cells"
            message = f"{too_many}, but {limits.CHOICES:,} is the limit"
            yield Finding(path, message, causes=(("faces",), *self.geometry_paths))


def _words_below(definition: Definition, owner: Path) -> Iterator[tuple[Path, Node]]:
    for path, tree in definition.expressions.items():
        if path[: len(owner)] == owner:
            yield from ((path, node) for node in tree.walk() if node.kind == "word")


def _reads_written_numbers(word: str) -> bool:
    return word.endswith(("total", ".written", "numbers"))
