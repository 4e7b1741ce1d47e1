"""An area's ways to make an entry: which cell is marked, and with what. A way's key is its name in the area."""

from ..language.definition import Definition
from ..language.expressions import Node
from ..language.model import Way, ways_of
from .cases import cases_table
from .cells import (
    LEFTWARDS,
    RIGHTWARDS,
    GridLine,
    beside_start,
    cell_order,
    cell_title,
    cells_by_position,
    direction,
    line_of,
    line_title,
    named_cells,
)
from .conditions import Speaker
from .english import a, capital, joined, listing, plural, sentence, set_off, spelled
from .nouns import gift_names, winning_verb
from .requirements import requirement_rules
from .simplifying import constant, expression_at, literal, operation, word
from .statements import Statement, Table, with_authors_sentence

_SIDE_AHEAD = {RIGHTWARDS: "right", LEFTWARDS: "left"}
_TIMES_THE_MULTIPLIER = operation("*", word("number"), word("cell.multiplier"))


def _written(definition: Definition, area: str, key: str) -> Node | None:
    return expression_at(definition, ("areas", area, "ways", key, "write"))


def written_amount(definition: Definition, area: str, key: str, number: str = "the number") -> str:
    """What a way writes, with `number` as the phrase for the number. Empty for a way that makes a mark."""
    written = _written(definition, area, key)
    if written is None:
        return ""
    amount = Speaker(definition, area, {"number": number}).amount(written)
    if written == _TIMES_THE_MULTIPLIER:
        grid = definition.grids[area]
        way = grid.area.ways[key]
        if any(grid.shown("multiplier", cell) is None for cell in grid.select(way.cells or way.along)):
            amount += " (1 if it has none)"
    return amount


def order_rule(definition: Definition, area: str, cell: int) -> str:
    """Where an entry has to go on the track through a cell."""
    wording = WayWording(definition, area, must_match=False)
    targets = [wording.target(way) for key, way in wording.ways.items() if cell in wording.tracks[key]]
    return f"The entry must go in {listing(dict.fromkeys(targets), 'or')}."


def _reads_well_before_the_cell(written: Node) -> bool:
    """Whether an amount is short enough for "write ... in the cell"."""
    return written.kind != "if" and written.words() <= {"number", "cell.multiplier", "round", "roll"}


class WayWording:
    """Words the ways of one area. `must_match` says that a cell has to show the number."""

    def __init__(self, definition: Definition, area: str, must_match: bool) -> None:
        self.definition = definition
        self.area = area
        self.must_match = must_match
        self.grid = definition.grids[area]
        self.ways = ways_of(self.grid.area)
        self.tracks = {key: self.grid.select(way.along) for key, way in self.ways.items()}

    def statements(self) -> list[Statement]:
        """All the ways, each with its own requirements."""
        if len(self.ways) == 1:
            return self._only_way()
        if self.is_table:
            return self._introduction_to_table()
        if lines := self._parallel_lines():
            return self._parallel_ways(lines)
        return [*map(self._alternative, self.ways), *self._cells_without_choice()]

    # One way

    def _only_way(self) -> list[Statement]:
        (key,) = self.ways
        statement = self._standalone(key)
        way = self.ways[key]
        joining = ", joined by their edges" if way.connected_cells is not None else ""
        if statement.generated_text:
            brief = statement.text
        else:
            brief = sentence(self._command(key) + joining + self._about_rewards(way))
            statement = statement._replace(table=self._cases(key))
        return [statement._replace(brief=brief), *self._requirements(key, is_for_area=True)]

    def _cases(self, key: str) -> Table | None:
        """The table for a way whose number goes by several conditions."""
        way = self.ways[key]
        command = sentence(f"fill {set_off(self.target(way))} with the number that this table gives")
        if way.give or not way.rewards:
            return None
        lead_in = joined(command, self._about_track(way), self._limit(way))
        written = _written(self.definition, self.area, key)
        return cases_table(Speaker(self.definition, self.area), written, lead_in, "You write")

    def _standalone(self, key: str) -> Statement:
        """A way in words that need no other way beside them."""
        way = self.ways[key]
        text = joined(sentence(self._command(key) + self._about_rewards(way)), self._about_track(way), self._limit(way))
        return self._statement(key, text)

    def _statement(self, key: str, text: str) -> Statement:
        gone = f"You cannot {self._command(key)}."
        statement = Statement(text, (("areas", self.area, "ways", key),), without_it=gone)
        return with_authors_sentence(self.definition, statement)

    def _requirements(self, key: str, opening: str = "", *, is_for_area: bool = False) -> list[Statement]:
        rules = self.definition.requirements(self.area, key)
        return requirement_rules(self.definition, self.area, rules, [self.ways[key]], opening, is_for_area=is_for_area)

    # Ways that share out the cells

    @property
    def is_table(self) -> bool:
        """Whether the ways share out the cells, and differ only in what they write."""
        ways = self.ways.values()
        if len(ways) < 2 or self.must_match:
            return False
        just_write = all(way.write is not None and way.along is None and way.rewards and not way.give for way in ways)
        cells = [cell for way in ways for cell in self.grid.select(way.cells)]
        return just_write and sorted(cells) == list(self.grid.cells)

    def table(self) -> list[Statement]:
        """For each way, its cells and what it writes. Empty unless the ways make a table."""
        if not self.is_table:
            return []
        as_on_the_sheet = sorted(self.ways, key=lambda key: self.grid.select(self.ways[key].cells))
        return [self._table_row(key) for key in as_on_the_sheet]

    def _table_row(self, key: str) -> Statement:
        selection = self.ways[key].cells
        cells = self.grid.select(selection)
        where = named_cells(self.grid, selection)
        amount = written_amount(self.definition, self.area, key)
        statement = self._statement(key, f"In {where}, write {amount}.")
        if all(cell in self.grid.names for cell in cells):
            where = listing(cell_title(self.grid, cell) for cell in cells)
        if statement.generated_text:
            return statement._replace(label=capital(where), row=(capital(where), statement.text))
        return statement._replace(row=(capital(where), sentence(amount)))

    def _introduction_to_table(self) -> list[Statement]:
        even_for_zero = ", even one that then gets a 0" if any(map(self._may_write_zero, self.ways)) else ""
        text = f"Fill an empty cell{even_for_zero}. The table says what you write."
        statements = [Statement(text, brief="Fill an empty cell of your choice.")]
        for key, way in self.ways.items():
            statements += self._requirements(key, f"for {named_cells(self.grid, way.cells)}, ")
        return statements

    def _may_write_zero(self, key: str) -> bool:
        """Whether a way writes `... if ... else 0`."""
        written = _written(self.definition, self.area, key)
        return written is not None and written.kind == "if" and written.parts[-1] == literal(0)

    # Ways that differ only in their row or their column

    def _parallel_lines(self) -> dict[str, GridLine]:
        """The row or the column of each way, if they differ in nothing else but their requirements."""
        lines: dict[str, GridLine] = {}
        descriptions = set()
        for key, way in self.ways.items():
            track = self.tracks[key]
            line = line_of(self.grid, track)
            if line is None or line in lines.values() or way.cells or way.skipping or way.says:
                return {}
            lines[key] = line
            amount = written_amount(self.definition, self.area, key)
            other_fields = way.model_copy(update={"along": None, "require": {}}).model_dump_json()
            descriptions.add((line.kind, direction(self.grid, track), amount, other_fields))
        return lines if len(descriptions) == 1 else {}

    def _parallel_ways(self, lines: dict[str, GridLine]) -> list[Statement]:
        """One sentence for all the ways, and then their requirements."""
        first_key = next(iter(self.ways))
        way = self.ways[first_key]
        kind = lines[first_key].kind
        numbers = listing((line_title(self.grid, *line) for line in lines.values()), "or")
        order = cell_order(self.grid, self.tracks[first_key])
        target = f"the next {self._free_cell(way)} of {kind} {numbers}, going {order}"
        brief = sentence(self._command(first_key, target) + self._about_rewards(way))
        text = joined(brief, self._about_track(way), f"You choose the {kind} each time.")
        statements = [Statement(text, brief=brief, parts=tuple(map(self._standalone, self.ways)))]
        for key, line in lines.items():
            statements += self._requirements(key, f"in {kind} {line_title(self.grid, *line)}, ")
        return statements

    # Any other ways

    def _alternative(self, key: str) -> Statement:
        """One of several ways, to follow those before it."""
        way = self.ways[key]
        choice = "either" if key == next(iter(self.ways)) else "or"
        opening = sentence(f"{choice} {self._command(key)}{self._about_rewards(way)}")
        limit = "" if self._cells_without_choice() else self._limit(way)
        main = self._statement(key, joined(opening, self._about_track(way), limit))
        requirements = self._requirements(key)
        return Statement(
            joined(main.text, *(rule.text for rule in requirements)),
            brief=joined(way.says or opening, *(rule.brief for rule in requirements)),
            parts=(main, *self._requirements(key, f"when you {self._command(key)}, ")),
        )

    def _cells_without_choice(self) -> list[Statement]:
        """Where one of two ways along the same track is closed, the other is all that is left."""
        share_a_track = all(way.along for way in self.ways.values()) and len(set(self.tracks.values())) == 1
        unlimited = [key for key, way in self.ways.items() if way.cells is None]
        if len(self.ways) != 2 or len(unlimited) != 1 or not share_a_track:
            return []
        (remaining,) = unlimited
        (limited,) = (key for key in self.ways if key != remaining)
        closed = self._closed_cells(self.ways[limited])
        if not closed:
            return []
        if amount := written_amount(self.definition, self.area, remaining):
            command = f"write {amount}"
        else:
            command = self._command(remaining, a(self._free_cell(self.ways[remaining])))
        text = f"In {cells_by_position(self.grid, closed)} you have no choice: you always {command}."
        path = ("areas", self.area, "ways", limited, "cells")
        return [Statement(text, (path,), brief=text, without_it="No cell is left to just one way of making an entry.")]

    # The parts of a way's sentences

    def _command(self, key: str, target: str = "") -> str:
        """As in "cross an empty cell". A `target` replaces the way's own words for the cell."""
        way = self.ways[key]
        target = target or self.target(way)
        written = _written(self.definition, self.area, key)
        if written is None:
            return f"{way.mark} {target}"
        amount = written_amount(self.definition, self.area, key)
        if _reads_well_before_the_cell(written):
            return f"write {set_off(amount)} in {target}"
        return f"fill {set_off(target)} with {amount}"

    def _free_cell(self, way: Way) -> str:
        """As in "empty cell" or "circled region"."""
        state = "circled" if way.over == "circle" else "empty"
        return f"{state} {'region' if self.grid.area.regions else 'cell'}"

    def target(self, way: Way) -> str:
        """The cell that a way marks."""
        grid = self.grid
        noun = self._free_cell(way)
        fitting = f"{noun} that shows the number" if self.must_match else noun
        if (size := self._size(way)) is not None:
            return self._connected_cells(size, noun)
        if way.along is None:
            return a(fitting)  # not "any", since a requirement may rule some out
        track = grid.select(way.along)
        cells = cells_by_position(grid, track)
        if len(track) == 1:
            return cells
        heading = direction(grid, track)
        is_whole_area = set(track) == set(grid.cells)
        if way.skipping:
            where = "there" if is_whole_area else f"in {cells}"
            if heading in _SIDE_AHEAD:
                return f"{a(fitting)}, anywhere to the {_SIDE_AHEAD[heading]} of your last entry {where}"
            return f"{a(fitting)}, anywhere beyond your last entry {where}, going {cell_order(grid, track)}"
        if heading and track[0] in grid.start and (side := beside_start(grid, track[1:])):
            return f"the next {noun} {side}"
        of_which = "" if is_whole_area else f" of {cells}"
        return f"the next {noun}{of_which}, going {cell_order(grid, track)}"

    def _size(self, way: Way) -> Node | None:
        """How many connected cells a way marks, if it has such a rule."""
        key = next(key for key, other in self.ways.items() if other is way)
        return expression_at(self.definition, ("areas", self.area, "ways", key, "connected_cells"))

    def _connected_cells(self, size: Node, noun: str) -> str:
        showing = " that show the number" if self.must_match else ""
        if (count := constant(size)) is not None:
            return f"exactly {spelled(count, noun)}{showing}"
        amount = Speaker(self.definition, self.area).amount(size)
        return f"exactly as many {plural(noun)}{showing} as {amount}"

    def _about_rewards(self, way: Way) -> str:
        """The end of a way's sentence: what it wins, and whether it wins the rewards where some way gives them up."""
        rules = self.definition.rules
        gift = f", and {winning_verb(rules, way.give)} {gift_names(rules, way.give)}" if way.give else ""
        if not way.rewards:
            return f"{gift}, and give up any bonus that it would win"
        if all(other.rewards for other in self.ways.values()):
            return gift
        return f"{gift}, and win any bonus that it completes"

    def _about_track(self, way: Way) -> str:
        """What else there is to know of a way along a track, or of one that marks several cells."""
        if way.connected_cells is not None:
            return (
                "They must all be joined to one another by their edges. "
                "A corner is not enough, and a cell from an earlier entry is no bridge between them."
            )
        if way.along is None:
            return ""
        if way.skipping and len(self.grid.select(way.along)) > 1:
            if self._can_return_to_skipped(way):
                return "You may skip cells."
            return "You may skip cells, but you can never come back to them."
        return "That cell must show the number." if self.must_match else ""

    def _can_return_to_skipped(self, way: Way) -> bool:
        """Whether another way can reach a cell that this one has skipped."""
        track = self.grid.select(way.along)
        for key, other in self.ways.items():
            follows_the_same_track = other.along is not None and self.tracks[key] == track
            if other.over == "circle" or follows_the_same_track:
                continue
            reachable = set(self.tracks[key]) & set(self.grid.select(other.cells))
            if not reachable.isdisjoint(track):
                return True
        return False

    def _closed_cells(self, way: Way) -> list[int]:
        """The cells on a way's track in which it does not work."""
        return [cell for cell in self.grid.select(way.along) if cell not in self.grid.select(way.cells)]

    def _limit(self, way: Way) -> str:
        """The sentence on the cells to which a way is limited. Empty if it works everywhere."""
        closed = self._closed_cells(way)
        if len(closed) == 1:
            return f"This does not work in {cells_by_position(self.grid, closed)}."
        return f"This works only in {named_cells(self.grid, way.cells)}." if way.cells else ""
