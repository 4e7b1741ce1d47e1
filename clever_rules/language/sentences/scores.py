"""An area's score terms as sentences."""

from ..definition import Definition
from ..expressions import Node
from ..model import ATTRIBUTES, Term
from ..vocabulary import WORDS
from .cells import beside_start, direction, is_one_thing, named_cells, order
from .clauses import PART, Speaker
from .english import capital, counted, joined, listing, plural, sentence, spelled
from .names import group_name, has_circles, marking
from .points import points, scoring
from .statements import Statement, authored
from .trees import tree, word

_OWN_FIGURES = {"cell.row": "its row number", "cell.column": "its column number", "cell.printed": "its printed number"}
_FARTHEST = {
    "from left to right": ("leftmost", "rightmost"),
    "from right to left": ("rightmost", "leftmost"),
    "from top to bottom": ("topmost", "lowest"),
    "from bottom to top": ("lowest", "topmost"),
}


def score_rules(definition: Definition, area: str) -> list[Statement]:
    terms = definition.rules.areas[area].score
    said = [authored(definition, _Term(definition, area, key, term).statement()) for key, term in terms.items()]
    return said or [Statement("This area scores no points.", brief="No points.")]


class _Term:
    def __init__(self, definition: Definition, area: str, key: str, term: Term) -> None:
        self.rule, self.term, self.grid = (("areas", area, "score", key),), term, definition.grids[area]
        self.condition = tree(definition, ("areas", area, "score", key, "if"))
        self.points = tree(definition, ("areas", area, "score", key, "points"))
        self.counts = tree(definition, ("areas", area, "score", key, "counts"))
        self.parts, self.cells = self.grid.parts(term), self.grid.select(term.of)
        self.is_whole = set(self.cells) == set(self.grid.cells)
        cells = named_cells(self.grid, term.of)
        self.where = "" if self.is_whole else f" in {cells}"
        self.marking = marking(self.grid.area)
        self.speaker = Speaker(definition, area, self.nouns(), is_entry=False)

    def ends(self) -> tuple[str, str] | None:
        """The words for the first and the last cell, where all parts run the same way."""
        lines = {direction(self.grid, part) for part in self.parts}
        return _FARTHEST.get(lines.pop() or "") if len(lines) == 1 else None

    def nouns(self) -> dict[str, str]:
        """The phrases for the first and the last cell, where something simpler than the general one is true."""
        term, done = self.term, self.marking.done
        if term.each == "cell":
            own = {f"{owner}.written": "its number" for owner in ("cell", "first", "last")}
            return own | {"cell": PART, "first": PART, "last": PART, "total": "its number"} | _OWN_FIGURES
        owner = "its" if term.each else "the"
        first, last = self.ends() or ("first", "last")
        nouns = {"first": f"{owner} {first} {done} cell", "last": f"{owner} {last} {done} cell"}
        if term.each is None:
            nouns |= {"total": "the sum of the numbers", "its": "the"}
        if self.condition == word("is_full") and term.each:
            if term.each == "pair":
                nouns |= {"first.written": "its first number", "last.written": "its second number"}
            for figure in ATTRIBUTES[1:]:
                if all(len({self.grid.figure(figure, cell) for cell in part}) == 1 for part in self.parts):
                    nouns |= dict.fromkeys((f"first.{figure}", f"last.{figure}"), f"its {figure}")
        return nouns

    def statement(self) -> Statement:
        term = self.term
        if term.by_count is not None:
            return self.by_count(term.by_count)
        if isinstance(term.points, list) and term.each:
            return self.listed(term.points)
        if term.by_number is not None:
            scores = [f"each {number} scores {counted(worth, 'point')}" for number, worth in term.by_number.items()]
            text = joined(sentence(listing(scores) or "no number scores"), self.limit())
        elif term.each:
            subject, proviso = self.subject()
            text = sentence(f"{subject} {scoring(self.speaker, self.amount(), 'scores', 'costs')}{proviso}")
        else:
            text = self.as_one()
        return Statement(joined(self.arrangement(), text), self.rule, text)

    def amount(self) -> Node:
        listed = self.term.points
        return self.points or Node("number", listed[0] if isinstance(listed, list) else 0)

    def limit(self) -> str:
        """Which cells `by_number` looks at."""
        subject, proviso = self.subject()
        return f"This counts only for {subject}{proviso}." if self.where or self.condition else ""

    def as_one(self) -> str:
        """A term that scores its cells together."""
        cells = "this area" if self.is_whole else named_cells(self.grid, self.term.of)
        worth, speaker = self.amount(), self.speaker
        if self.condition:
            there = " there" * bool(worth.words())
            claim = speaker.claim(self.condition)
            if claim and claim.subject == PART:
                verb = claim._replace(
                    is_plural=not self.is_whole and not is_one_thing(self.grid, self.term.of)
                ).inflected()
                return f"If {cells} {verb} {claim.rest}, {scoring(speaker, worth)}{there}."
            if all(WORDS[name].topic != "part" for name in self.condition.words()):
                return f"If {speaker.clause(self.condition)}, {scoring(speaker, worth)}{self.where * bool(there)}."
            return f"Look at {cells} as a whole: if {speaker.clause(self.condition)}, {scoring(speaker, worth)}."
        match worth:
            case Node("negative", _, (Node("word", "total") as inner,)):
                return f"Subtract {speaker.amount(inner)}{self.where}."
            case Node("-", _, (Node("word", "marks"), Node("number", size))) if size == len(self.cells):
                return f"Lose 1 point for each empty cell{self.where}."
            case Node("word", "last.points") if side := beside_start(self.grid, self.cells):
                outermost = abs(self.cells[-1] - min(self.grid.start)) == len(self.cells)
                if outermost and direction(self.grid, self.cells):
                    return sentence(
                        f"{side}, score the points shown at the outermost cell that you have {self.marking.done}"
                    )
            case Node("word", "total" | "marks" | "crosses"):
                return f"Score {points(speaker, worth)}{self.where}."
        return sentence(f"{f'in {cells}, ' * bool(self.where)}{scoring(speaker, worth)}")

    def subject(self) -> tuple[str, str]:
        """As in "each full row", and any part of the condition that has to follow as a clause."""
        each, condition, where = self.term.each, self.condition, self.where
        noun = f"{self.marking.done} cell" if each == "cell" else str(each)
        if each == "cell" and self.term.of in self.grid.groups:
            noun, where = f"{self.marking.done} {group_name(self.grid.area, str(self.term.of))} cell", ""
        match condition:
            case None:
                return f"each {noun}{where}", ""
            case Node("word", "is_full") if each != "cell":
                return f"each full {noun}{self.where}", ""
            case Node("in" | "==", _, (Node("word", "cell.written"), *options)) if all(
                option.kind == "number" and option.value for option in options
            ):
                return f"each {listing((option.value for option in options), 'or')}{self.where}", ""
        said = self.speaker.predicate(condition)
        if said and said[0] == PART:
            return f"each {noun}{where} that {said[1]}", ""
        return f"each {noun}{where}", f", provided that {self.speaker.clause(condition)}"

    def arrangement(self) -> str:
        """How the cells pair up, or the order that decides which is first."""
        if self.term.each == "pair":
            if self.grid.rows == 1 and self.cells == self.grid.cells and len(self.parts) > 2:
                return "The cells form pairs: the first and the second, the third and the fourth, and so on."
            return f"The cells{self.where} form pairs, counted {order(self.grid, self.cells)}."
        read = {name for node in (self.condition, self.points) if node for name in node.words()}
        is_ordered = any(name.startswith(("first.", "last.")) for name in read) and self.term.each != "cell"
        if is_ordered and not self.ends():
            return f"The cells{self.where} count {order(self.grid, self.cells)}."
        return ""

    def by_count(self, table: list[int]) -> Statement:
        noun = marking(self.grid.area, str(self.term.counts)).noun
        subject, proviso = self.subject() if self.term.each else ("the area", "")
        if not self.term.each and self.condition:
            proviso = f", provided that {self.speaker.clause(self.condition)}"
        owner = "its" if self.term.each or self.is_whole else "the"
        opening = (
            f"{capital(subject)} scores by {owner} number of {plural(noun)}{self.where * (not self.term.each)}{proviso}"
        )
        if self.counts:
            return self.by_amount(self.counts, table, subject, proviso)
        start = int(table[0] == 0 and len(table) > 1)
        figures = [f"{counted(table[start], 'point')} for {spelled(start, noun)}"]
        figures += [f"{worth} for {spelled(count)}" for count, worth in enumerate(table) if count > start]
        circles = "Circles do not count." * (self.term.counts == "crosses" and has_circles(self.grid.area))
        text = joined(self.arrangement(), f"{opening}: {listing(figures)}.", circles)
        return Statement(text, self.rule, f"{opening}.")

    def by_amount(self, counts: Node, table: list[int], subject: str, proviso: str) -> Statement:
        """A table that goes by something else than the number of marks."""
        where = "" if self.term.each or self.is_whole else f"{self.where.strip()}, "
        brief = sentence(f"{where}{subject} scores by {self.speaker.amount(counts)}{proviso}")
        figures = [f"{worth if count else counted(worth, 'point')} for {count}" for count, worth in enumerate(table)]
        text = f"{brief} That is {listing(figures)} or more."
        return Statement(joined(self.arrangement(), text), self.rule, brief)

    def listed(self, table: list[int]) -> Statement:
        each, grid = str(self.term.each), self.grid
        subject, proviso = self.subject()
        course = {"row": "from top to bottom", "column": "from left to right"}.get(each) or order(grid, self.cells)
        brief = f"{capital(subject)} scores the points shown for it{proviso}."
        text = f"{brief} {capital(course)}, these are {listing(table)}."
        return Statement(joined(self.arrangement(), text), self.rule, brief)
