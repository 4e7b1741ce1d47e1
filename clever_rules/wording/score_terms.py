"""An area's score terms as sentences."""

from collections import Counter

from ..language.analysis.reads import topics_of
from ..language.definition import Definition
from ..language.expressions import Node
from ..language.model import ATTRIBUTES, Term
from ..language.topics import Topic
from .cases import cases_table
from .cells import (
    DOWNWARDS,
    LEFTWARDS,
    RIGHTWARDS,
    UPWARDS,
    beside_start,
    cell_order,
    direction,
    is_one_thing,
    line_title,
    named_cells,
)
from .comparisons import SCORED_CELLS
from .conditions import Speaker
from .english import capital, counted, joined, listing, plural, sentence, spelled
from .list_conditions import line_of_halves
from .nouns import WRITING, group_name, has_circles, mark_words
from .points import points, scoring
from .simplifying import constant, expression_at, is_call, literal, word
from .statements import Statement, Table, with_authors_sentence

_NOUNS_FOR_EACH_CELL = {
    "cell": SCORED_CELLS,
    "first": SCORED_CELLS,
    "last": SCORED_CELLS,
    "cell.written": "its number",
    "first.written": "its number",
    "last.written": "its number",
    "total": "its number",
    "cell.row": "its row number",
    "cell.column": "its column number",
    "cell.printed": "its printed number",
}
_FIRST_AND_LAST = {
    RIGHTWARDS: ("leftmost", "rightmost"),
    LEFTWARDS: ("rightmost", "leftmost"),
    DOWNWARDS: ("topmost", "lowest"),
    UPWARDS: ("lowest", "topmost"),
}
_ORDER_OF_LINES = {"row": DOWNWARDS, "column": RIGHTWARDS}


def score_rules(definition: Definition, area: str) -> list[Statement]:
    """The list "Scoring" of an area's chapter."""
    statements = []
    for name, term in definition.rules.areas[area].score.items():
        generated = _TermWording(definition, area, name, term).statement()
        statements.append(with_authors_sentence(definition, generated))
    return statements or [Statement("This area scores no points.", brief="No points.")]


class _TermWording:
    """Words one score term. Its `parts` are the rows, columns, pairs or cells that it scores one by one."""

    def __init__(self, definition: Definition, area: str, name: str, term: Term) -> None:
        self.term = term
        self.path = ("areas", area, "score", name)
        self.condition = expression_at(definition, (*self.path, "if"))
        self.points = expression_at(definition, (*self.path, "points"))
        self.counted_amount = expression_at(definition, (*self.path, "counts"))
        self.grid = definition.grids[area]
        self.parts = self.grid.parts(term)
        self.cells = self.grid.select(term.of)
        self.is_whole_area = set(self.cells) == set(self.grid.cells)
        self.where = "" if self.is_whole_area else f" in {named_cells(self.grid, term.of)}"
        self.marked = mark_words(self.grid.area).done
        self.speaker = Speaker(definition, area, self._nouns(), is_entry=False)

    def statement(self) -> Statement:
        term = self.term
        if term.by_count is not None and self.counted_amount:
            return self._table_by_amount(self.counted_amount, term.by_count)
        if term.by_count is not None:
            return self._table_by_marks(term.by_count)
        if isinstance(term.points, list) and term.each:
            return self._table_by_part(term.points)
        if term.by_number is not None:
            text = self._points_by_number(term.by_number)
        elif term.each:
            subject, proviso = self._each_part()
            text = sentence(f"{subject} {scoring(self.speaker, self._worth(), 'scores', 'costs')}{proviso}")
        elif self.condition:
            text = self._all_cells_on_condition(self.condition)
        else:
            text = self._all_cells()
        subject, proviso = self._subject_of_table()
        lead_in = sentence(f"{'' if term.each else self._opening_place()}{subject} scores by this table{proviso}")
        return self._as_statement(text, text, cases_table(self.speaker, self.points, lead_in, "Points"))

    def _as_statement(self, text: str, brief: str, table: Table | None = None) -> Statement:
        arrangement, multiplier = self._arrangement(), self._missing_multiplier()
        if table:
            table = table._replace(lead_in=joined(arrangement, multiplier, table.lead_in))
        gone = "These points are not scored."
        return Statement(joined(arrangement, text, multiplier), (self.path,), brief, table=table, without_it=gone)

    def _missing_multiplier(self) -> str:
        """What a cell without a multiplier counts as. Empty unless the term reads that of such a cell."""
        nodes = [node for node in (self.condition, self.points, self.counted_amount) if node]
        is_read = any(name.endswith(".multiplier") for node in nodes for name in node.words())
        is_missing = any(self.grid.shown("multiplier", cell) is None for cell in self.cells)
        return "Where no multiplier is printed, it is 1." if is_read and is_missing else ""

    def _worth(self) -> Node:
        """The term's points as an expression."""
        if self.points:
            return self.points
        return literal(self.term.points[0] if isinstance(self.term.points, list) else 0)

    # The cells

    def _first_and_last(self) -> tuple[str, str] | None:
        """Words such as "leftmost" and "rightmost" for the first and the last cell, if all parts run the same way."""
        directions = {direction(self.grid, part) for part in self.parts}
        return _FIRST_AND_LAST.get(directions.pop() or "") if len(directions) == 1 else None

    def _nouns(self) -> dict[str, str]:
        """The phrases for some words of the vocabulary, where something simpler than the general one is true."""
        each = self.term.each
        if each == "cell":
            return _NOUNS_FOR_EACH_CELL
        owner = "its" if each else "the"
        first, last = self._first_and_last() or ("first", "last")
        nouns = {"first": f"{owner} {first} {self.marked} cell", "last": f"{owner} {last} {self.marked} cell"}
        if each is None:
            nouns |= {"total": "the sum of the numbers", "its": "the"}
        elif self.condition == word("is_full"):
            if each == "pair":
                nouns |= {"first.written": "its first number", "last.written": "its second number"}
            for figure in ATTRIBUTES:
                if figure != "printed" and self._is_alike_within_each_part(figure):
                    nouns |= {f"first.{figure}": f"its {figure}", f"last.{figure}": f"its {figure}"}
        return nouns

    def _is_alike_within_each_part(self, figure: str) -> bool:
        return all(len({self.grid.figure(figure, cell) for cell in part}) == 1 for part in self.parts)

    def _arrangement(self) -> str:
        """How the cells pair up, or the order that decides which is first. Empty if neither needs saying."""
        if self.term.each == "pair":
            if self.grid.rows == 1 and self.cells == self.grid.cells and len(self.parts) > 2:
                return "The cells form pairs: the first and the second, the third and the fourth, and so on."
            return f"The cells{self.where} form pairs, counted {cell_order(self.grid, self.cells)}."
        if self.term.each != "cell" and self._reads_first_or_last() and not self._first_and_last():
            return f"The cells{self.where} count {cell_order(self.grid, self.cells)}."
        return ""

    def _reads_first_or_last(self) -> bool:
        for node in (self.condition, self.points):
            if node and any(name.startswith(("first.", "last.")) for name in node.words()):
                return True
        return False

    def _each_part(self) -> tuple[str, str]:
        """A subject such as "each full row", and any part of the condition that has to follow as a clause."""
        each = self.term.each
        if each != "cell":
            subject = f"each {each}{self.where}"
        elif self.term.of in self.grid.groups:
            subject = f"each {self.marked} {group_name(self.grid.area, str(self.term.of))} cell"
        else:
            subject = f"each {self.marked} cell{self.where}"

        condition = self.condition
        if condition is None:
            return subject, ""
        if condition == word("is_full") and each != "cell":
            return f"each full {each}{self.where}", ""
        if numbers := _numbers_demanded(condition):
            return f"each {listing(numbers, 'or')}{self.where}", ""
        split = self.speaker.split_clause(condition)
        if split and split.subject == SCORED_CELLS:
            return f"{subject} that {split.predicate}", ""
        return subject, self._proviso()

    def _proviso(self) -> str:
        if self.condition is None:
            return ""
        if line := self._line_that_must_be_full(self.condition):
            return f", but only if its {line} is full"
        return f", but only if {self.speaker.clause(self.condition)}"

    def _line_that_must_be_full(self, condition: Node) -> str | None:
        """The line, if a condition counts the other numbers in a cell's row or column, and wants all of them."""
        match condition:
            case Node("==" | ">=", _, (Node("+", _, halves), Node("number", int(others)))):
                line = line_of_halves(*halves) if all(is_call(half, "count") for half in halves) else None
                if line and mark_words(self.grid.area) is WRITING:
                    number_of = self.grid.row if line == "row" else self.grid.column
                    sizes = Counter(map(number_of, self.grid.cells))
                    return line if all(sizes[number_of(cell)] == others + 1 for cell in self.cells) else None
        return None

    # Terms that score their cells together

    def _all_cells(self) -> str:
        worth = self._worth()
        match worth:
            case Node("negative", _, (Node("word", "total") as total,)):
                return f"Subtract {self.speaker.amount(total)}{self.where}."
            case Node("-", _, (Node("word", "marks"), Node("number", size))) if size == len(self.cells):
                return f"Lose 1 point for each empty cell{self.where}."
            case Node("word", "last.points") if side := self._side_running_outwards():
                return sentence(f"{side}, score the points shown at the outermost cell that you have {self.marked}")
            case Node("word", "total" | "marks" | "crosses"):
                return f"Score {points(self.speaker, worth)}{self.where}."
        if worth.words() == {"empty_cells"} and self.term.of in self.grid.groups:
            kind = f"{group_name(self.grid.area, str(self.term.of))} cell"
            return sentence(scoring(self.speaker.with_nouns({"kind of cell": kind}), worth))
        is_one_line = not self.is_whole_area and is_one_thing(self.grid, self.term.of)
        if is_one_line and any(node.kind == "own" for node in worth.walk()):
            scores = scoring(self.speaker.with_nouns({"its": "its"}), worth, "scores", "costs")
            return sentence(f"{named_cells(self.grid, self.term.of)} {scores}")
        return sentence(self._opening_place() + scoring(self.speaker, worth))

    def _opening_place(self) -> str:
        """As in "in row 1, ". Empty for the whole area."""
        return "" if self.is_whole_area else f"in {named_cells(self.grid, self.term.of)}, "

    def _side_running_outwards(self) -> str | None:
        """As in "to the left of the printed 7", if the cells are those and they run away from it."""
        side = beside_start(self.grid, self.cells)
        if side is None or direction(self.grid, self.cells) is None:
            return None
        (start,) = self.grid.start
        ends_farthest_away = abs(self.cells[-1] - start) == len(self.cells)
        return side if ends_farthest_away else None

    def _all_cells_on_condition(self, condition: Node) -> str:
        cells = "this area" if self.is_whole_area else named_cells(self.grid, self.term.of)
        worth = self._worth()
        command = scoring(self.speaker, worth)
        needs_a_place = bool(worth.words())
        if needs_a_place and self.path[-1] != next(iter(self.grid.area.score)):  # or it may seem to replace the first
            command = f"also {command}"
        claim = self.speaker.claim(condition)
        if claim and claim.subject == SCORED_CELLS:
            is_plural = not self.is_whole_area and not is_one_thing(self.grid, self.term.of)
            there = " there" if needs_a_place else ""
            return f"If {cells} {claim._replace(is_plural=is_plural).predicate()}, {command}{there}."
        clause = self.speaker.clause(condition)
        if _reads_the_scored_cells(condition):
            return f"Look at {cells} as a whole: if {clause}, {command}."
        return f"If {clause}, {command}{self.where if needs_a_place else ''}."

    # Tables

    def _points_by_number(self, table: dict[int, int]) -> str:
        clauses = [f"each {number} scores {counted(worth, 'point')}" for number, worth in table.items()]
        text = sentence(listing(clauses) or "no number scores")
        if self.condition or not self.is_whole_area:
            subject, proviso = self._each_part()
            text += f" This counts only for {subject}{proviso}."
        return text

    def _subject_of_table(self) -> tuple[str, str]:
        """What scores by a table, and any clause that has to follow."""
        return self._each_part() if self.term.each else ("the area", self._proviso())

    def _table_by_marks(self, table: list[int]) -> Statement:
        counts_only_crosses = self.term.counts == "crosses"
        noun = mark_words(self.grid.area, without_circles=counts_only_crosses).noun
        subject, proviso = self._subject_of_table()
        if self.term.each or self.is_whole_area:
            measure = f"its number of {plural(noun)}"
        else:
            measure = f"the number of {plural(noun)}{self.where}"
        opening = f"{capital(subject)} scores by {measure}{proviso}"

        first = 1 if table[0] == 0 and len(table) > 1 else 0  # no points for no marks goes without saying
        figures = [f"{counted(table[first], 'point')} for {spelled(first, noun)}"]
        figures += [f"{worth} for {spelled(count)}" for count, worth in enumerate(table) if count > first]
        circles = "Circles do not count." if counts_only_crosses and has_circles(self.grid.area) else ""
        rows = tuple((str(count), str(worth)) for count, worth in enumerate(table) if count >= first)
        scale = Table(joined(f"{opening}.", circles), (capital(plural(noun)), "Points"), rows, is_scale=True)
        return self._as_statement(joined(f"{opening}: {listing(figures)}.", circles), f"{opening}.", scale)

    def _table_by_amount(self, amount: Node, table: list[int]) -> Statement:
        """A table that goes by something other than the number of marks."""
        subject, proviso = self._subject_of_table()
        place = "" if self.term.each else self._opening_place()
        brief = sentence(f"{place}{subject} scores by {self.speaker.amount(amount)}{proviso}")
        figures = [f"{counted(table[0], 'point')} for 0"]
        figures += [f"{worth} for {count}" for count, worth in enumerate(table) if count > 0]
        *lower, highest = map(str, range(len(table)))
        rows = tuple(zip([*lower, f"{highest}+"], map(str, table), strict=True))
        scale = Table(brief, (self._heading_for(amount), "Points"), rows, is_scale=True)
        return self._as_statement(f"{brief} That is {listing(figures)} or more.", brief, scale)

    def _heading_for(self, amount: Node) -> str:
        """One word for what a table goes by."""
        if thing := self.speaker.counted_thing(amount):
            return capital(plural(thing.noun))
        items = self.speaker.list_items(amount.parts[0]) if is_call(amount, "min", "max") else None
        return capital(items.measure) if items and items.measure else "Number"

    def _table_by_part(self, table: list[int]) -> Statement:
        """Points that are listed for each row, column, pair or cell."""
        subject, proviso = self._each_part()
        order = _ORDER_OF_LINES.get(str(self.term.each)) or cell_order(self.grid, self.cells)
        brief = f"{capital(subject)} scores the points shown for it{proviso}."
        text = f"{brief} {capital(order)}, these are {listing(table)}."
        if self.term.each not in _ORDER_OF_LINES or len(table) < len(self.parts):
            return self._as_statement(text, brief)
        number_of = self.grid.row if self.term.each == "row" else self.grid.column
        rows = tuple(
            (line_title(self.grid, self.term.each, number_of(part[0])), str(worth))
            for part, worth in zip(self.parts, table, strict=False)
        )
        return self._as_statement(text, brief, Table(brief, (capital(self.term.each), "Points"), rows, is_scale=True))


def _numbers_demanded(condition: Node) -> list[int]:
    """The fixed numbers of which a condition wants one in the cell, if that is all that it says."""
    match condition:
        case Node("in" | "==", _, (Node("word", "cell.written"), *options)):
            numbers = [constant(option) or 0 for option in options]
            return numbers if all(numbers) else []  # 0 stands for a cell without a number
    return []


def _reads_the_scored_cells(node: Node) -> bool:
    return Topic.PART in topics_of(node)
