"""An area's ways to make an entry: which cell is marked, and with what."""

from ..definition import Definition
from ..expressions import Node
from ..model import Way, ways_of
from .cells import beside_start, cell_title, direction, line_of, named_cells, order, place
from .clauses import Speaker
from .english import a, capital, joined, listing, sentence
from .requirements import requirement_rules
from .statements import Statement, authored
from .trees import tree, word

_ENDS = {"from left to right": "right", "from right to left": "left"}
_MULTIPLIED = Node("*", None, (word("number"), word("cell.multiplier")))


def written_amount(definition: Definition, area: str, key: str, number: str = "the number") -> str:
    """What a way writes; empty for one that makes a mark."""
    grid, written = definition.grids[area], tree(definition, ("areas", area, "ways", key, "write"))
    if written is None:
        return ""
    way = grid.area.ways[key]
    is_partly_blank = any(grid.shown("multiplier", cell) is None for cell in grid.select(way.cells or way.along))
    amount = Speaker(definition, area, {"number": number}).amount(written)
    return amount + " (1 if it has none)" * (written == _MULTIPLIED and is_partly_blank)


def order_rule(definition: Definition, area: str, cell: int) -> str:
    """Where an entry has to go on the track through a cell."""
    ways = Ways(definition, area, must_match=False)
    targets = dict.fromkeys(ways.target(way) for key, way in ways.ways.items() if cell in ways.tracks[key])
    return f"The entry must go in {listing(targets, 'or')}."


class Ways:
    """Words the ways of one area. `must_match` says that a cell has to show the number."""

    def __init__(self, definition: Definition, area: str, must_match: bool) -> None:
        self.definition, self.area, self.must_match = definition, area, must_match
        self.grid = definition.grids[area]
        self.ways = ways_of(self.grid.area)
        self.tracks = {key: self.grid.select(way.along) for key, way in self.ways.items()}

    @property
    def is_table(self) -> bool:
        """Whether the ways share out the cells, and differ only in what they write."""
        ways = self.ways.values()
        cells = [cell for way in ways for cell in self.grid.select(way.cells)]
        is_plain = all(way.write is not None and way.along is None and way.rewards for way in ways)
        return len(ways) > 1 and is_plain and not self.must_match and sorted(cells) == list(self.grid.cells)

    def table(self) -> list[Statement]:
        """For each way, its cells and what it writes."""
        rows = []
        for key, way in self.ways.items() if self.is_table else ():
            cells, amount = self.grid.select(way.cells), written_amount(self.definition, self.area, key)
            where = named_cells(self.grid, way.cells)
            title = (
                listing(cell_title(self.grid, cell) for cell in cells) if set(cells) <= set(self.grid.names) else where
            )
            said = authored(
                self.definition, Statement(f"In {where}, write {amount}.", (("areas", self.area, "ways", key),))
            )
            rows.append(said._replace(row=(capital(title), said.text if said.exact else sentence(amount))))
        return rows

    def statements(self) -> list[Statement]:
        if len(self.ways) == 1:
            (key,) = self.ways
            alone = self.alone(key)
            return [
                alone._replace(brief=alone.text if alone.exact else sentence(self.deed(key))),
                *self.requirements(key),
            ]
        if self.is_table:
            written = [tree(self.definition, ("areas", self.area, "ways", key, "write")) for key in self.ways]
            can_fail = any(node and node.kind == "if" and node.parts[2] == Node("number", 0) for node in written)
            text = (
                f"Fill any empty cell{', even one that then gets a 0' * can_fail}. The table below says what you write."
            )
            return [
                Statement(text, brief="Fill an empty cell of your choice."),
                *(
                    rule
                    for key in self.ways
                    for rule in self.requirements(key, f"for {named_cells(self.grid, self.ways[key].cells)}, ")
                ),
            ]
        return self.parallel() or [*map(self.option, self.ways), *self.forced()]

    def alone(self, key: str) -> Statement:
        """A way in words that need no other way beside them."""
        way = self.ways[key]
        only = self.confinement(way)
        text = joined(sentence(self.deed(key) + self.prize(way)), self.proviso(way), only)
        return authored(self.definition, Statement(text, (("areas", self.area, "ways", key),)))

    def confinement(self, way: Way) -> str:
        """The cells to which a way is limited."""
        closed = [cell for cell in self.grid.select(way.along) if cell not in self.grid.select(way.cells)]
        if len(closed) == 1:
            return f"This does not work in {place(self.grid, closed)}."
        return f"This works only in {named_cells(self.grid, way.cells)}." if way.cells else ""

    def requirements(self, key: str, opening: str = "") -> list[Statement]:
        rules = self.definition.requirements(self.area, key)
        return requirement_rules(self.definition, self.area, rules, [self.ways[key]], opening)

    def parallel(self) -> list[Statement]:
        """One sentence for ways that differ only in their row or their column, and then their requirements."""
        lines = {key: line for key, track in self.tracks.items() if (line := line_of(self.grid, track))}
        forms = {
            (
                lines[key][0],
                direction(self.grid, self.tracks[key]),
                written_amount(self.definition, self.area, key),
                way.model_copy(update={"along": None, "require": {}}).model_dump_json(),
            )
            for key, way in self.ways.items()
            if key in lines
        }
        if (
            len(forms) != 1
            or len(set(lines.values())) < len(self.ways)
            or any(w.cells or w.skipping or w.says for w in self.ways.values())
        ):
            return []
        first = next(iter(self.ways))
        kind, way = lines[first][0], self.ways[first]
        either = f"{kind} {listing((number for _, number in lines.values()), 'or')}"
        target = f"the next {self.noun(way)} of {either}, going {order(self.grid, self.tracks[first])}"
        brief = sentence(self.deed(first, target) + self.prize(way))
        text = joined(brief, self.proviso(way), f"You choose the {kind} each time.")
        said = [Statement(text, brief=brief, parts=tuple(map(self.alone, self.ways)))]
        return said + [
            rule for key, (_, number) in lines.items() for rule in self.requirements(key, f"in {kind} {number}, ")
        ]

    def option(self, key: str) -> Statement:
        """One of several ways, to follow those before it."""
        way, (first, *_) = self.ways[key], self.ways
        is_same = key != first and way.along is not None and self.target(way) == self.target(self.ways[first])
        deed = self.deed(key, "that same cell" if is_same else "") + self.prize(way)
        opening, limits = sentence(f"{'either' if key == first else 'or'} {deed}"), self.requirements(key)
        only = "" if self.forced() else self.confinement(way)
        if way.says:
            text = joined(way.says, *(rule.text for rule in limits))
            return Statement(
                text, brief=text, parts=(self.alone(key), *self.requirements(key, f"to {self.deed(key)}, "))
            )
        return Statement(
            joined(opening, self.proviso(way), *(rule.text for rule in limits), only),
            brief=joined(opening, *(rule.brief for rule in limits)),
            parts=(self.alone(key), *self.requirements(key, f"to {self.deed(key)}, ")),
        )

    def forced(self) -> list[Statement]:
        """Where one of two ways along the same track is closed, the other is all that is left."""
        free = [key for key, way in self.ways.items() if way.cells is None]
        if len(self.ways) != 2 or len(free) != 1 or len(set(self.tracks.values())) > 1:
            return []
        (limited,) = (way for way in self.ways.values() if way.cells)
        closed = [cell for cell in self.tracks[free[0]] if cell not in self.grid.select(limited.cells)]
        amount = written_amount(self.definition, self.area, free[0])
        deed = f"write {amount}" if amount else self.deed(free[0], a(self.noun(self.ways[free[0]])))
        text = f"In {place(self.grid, closed)} you have no choice: you always {deed}."
        return [Statement(text, brief=text)] if closed else []

    def deed(self, key: str, target: str = "") -> str:
        way, amount = self.ways[key], written_amount(self.definition, self.area, key)
        target = target or self.target(way)
        if not amount:
            return f"{way.mark} {target}"
        written = tree(self.definition, ("areas", self.area, "ways", key, "write"))
        if written and written.kind != "if" and written.words() <= {"number", "cell.multiplier", "round", "roll"}:
            return f"write {amount}{',' * (',' in amount)} in {target}"
        return f"fill {target}{',' * (',' in target)} with {amount}"

    def prize(self, way: Way) -> str:
        if not way.rewards:
            return ", and give up any bonus that it would win"
        return "" if all(other.rewards for other in self.ways.values()) else ", and win any bonus that it completes"

    def proviso(self, way: Way) -> str:
        if way.along is None:
            return ""
        if way.skipping and len(self.grid.select(way.along)) > 1:
            return f"You may skip cells{', but you can never come back to them' * (not self.can_return(way))}."
        return "That cell must show the number." * self.must_match

    def can_return(self, way: Way) -> bool:
        """Whether another way can reach a cell that this one has skipped."""
        track = self.grid.select(way.along)
        return any(
            other.over != "circle"
            and (other.along is None or self.tracks[key] != track)
            and set(track) & set(self.tracks[key]) & set(self.grid.select(other.cells))
            for key, other in self.ways.items()
        )

    def noun(self, way: Way) -> str:
        return f"{'circled' if way.over == 'circle' else 'empty'} {'region' if self.grid.area.regions else 'cell'}"

    def target(self, way: Way) -> str:
        """The cell that a way marks."""
        grid, noun = self.grid, self.noun(way)
        fitting = a(noun) + " that shows the number" * self.must_match
        if way.along is None:
            return f"any {noun}" + " that shows the number" * self.must_match
        track = grid.select(way.along)
        if len(track) == 1:
            return place(grid, track)
        line, is_whole = direction(grid, track), set(track) == set(grid.cells)
        if way.skipping:
            where = "there" if is_whole else f"in {place(grid, track)}"
            if line in _ENDS:
                return f"{fitting}, anywhere to the {_ENDS[line]} of your last entry {where}"
            return f"{fitting}, anywhere beyond your last entry {where}, going {order(grid, track)}"
        if line and track[0] in grid.start and (side := beside_start(grid, track[1:])):
            return f"the next {noun} {side}"
        return f"the next {noun}{'' if is_whole else f' of {place(grid, track)}'}, going {order(grid, track)}"
