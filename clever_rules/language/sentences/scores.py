"""An area's score terms as sentences."""

from ..definition import Definition
from ..expressions import Node
from ..model import ATTRIBUTES, Term
from .cells import direction, named_cells, order, place
from .clauses import PART, Speaker
from .english import capital, counted, joined, listing, plural, sentence, spelled
from .names import has_circles, marking
from .statements import Statement
from .trees import constant, tree, word

_FARTHEST = {
    "from left to right": ("leftmost", "rightmost"),
    "from right to left": ("rightmost", "leftmost"),
    "from top to bottom": ("topmost", "lowest"),
    "from bottom to top": ("lowest", "topmost"),
}


def score_rules(definition: Definition, area: str) -> list[Statement]:
    terms = definition.rules.areas[area].score
    said = [_Term(definition, area, key, term).statement() for key, term in terms.items()]
    return said or [Statement("no score", "This area scores no points.", "No points.")]


class _Term:
    def __init__(self, definition: Definition, area: str, key: str, term: Term) -> None:
        self.key, self.term, self.grid = f"score {key}", term, definition.grids[area]
        self.condition = tree(definition, ("areas", area, "score", key, "if"))
        self.points = tree(definition, ("areas", area, "score", key, "points"))
        self.parts, self.cells = self.grid.parts(term), self.grid.select(term.of)
        self.is_whole = set(self.cells) == set(self.grid.cells)
        cells = named_cells(self.grid, term.of)
        self.where = "" if self.is_whole else f" {'among' if cells.endswith(' cells') else 'in'} {cells}"
        self.marking = marking(self.grid.area)
        self.speaker = Speaker(definition, area, self.nouns())

    def nouns(self) -> dict[str, str]:
        """The phrases for the first and the last cell, where something simpler than the general one is true."""
        term, done = self.term, self.marking.done
        if term.each == "cell":
            own = {f"{owner}.written": "its number" for owner in ("cell", "first", "last")}
            return own | {"cell": PART, "first": PART, "last": PART, "total": "its number"}
        lines = {direction(self.grid, part) for part in self.parts}
        ends = _FARTHEST.get(lines.pop() or "") if len(lines) == 1 else None
        owner = "its" if term.each else "the"
        first, last = ends or ("first", "last")
        nouns = {"first": f"{owner} {first} {done} cell", "last": f"{owner} {last} {done} cell"}
        if term.each is None:
            nouns["total"] = "the sum of the numbers"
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
            scores = [f"each {number} scores {counted(points, 'point')}" for number, points in term.by_number.items()]
            text = joined(sentence(listing(scores) or "no number scores"), self.limit())
        elif term.each:
            subject, proviso = self.subject()
            cost = -(constant(self.points) or 0) if self.points else 0
            effect = f"costs {counted(cost, 'point')}" if cost > 0 else f"scores {self.worth()}"
            text = sentence(f"{subject} {effect}{proviso}")
        else:
            text = self.as_one()
        return Statement(self.key, joined(self.arrangement(), text), text)

    def worth(self) -> str:
        listed = self.term.points
        return self.speaker.points(self.points or Node("number", listed[0] if isinstance(listed, list) else 0))

    def limit(self) -> str:
        """Which cells `by_number` looks at."""
        subject, proviso = self.subject()
        return f"This counts only for {subject}{proviso}." if self.where or self.condition else ""

    def as_one(self) -> str:
        """A term that scores its cells together."""
        cells = "the area" if self.is_whole else named_cells(self.grid, self.term.of)
        if self.condition:
            clause = self.speaker.clause(self.condition)
            if clause.startswith(("it holds ", "it is ")) and " and " not in clause and " or " not in clause:
                is_many = cells.startswith(("cells", "rows", "columns")) or " cells" in cells
                verb, rest = clause.split(" ", 2)[1:]
                verb = {"holds": "hold", "is": "are"}[verb] if is_many else verb
                there = " there" * (self.points is not None and bool(self.points.words()))
                return f"If {cells} {verb} {rest}, score {self.worth()}{there}."
            return f"Take {cells} as one set. If {clause}, score {self.worth()}."
        match self.points:
            case Node("negative", _, (Node("word") as inner,)):
                return f"Subtract {self.speaker.amount(inner)}{self.where}."
            case Node("negative", _, (inner,)):
                return f"{f'For {cells}, subtract' if self.where else 'Subtract'} {self.speaker.points(inner)}."
            case Node("-", _, (Node("word", "marks"), Node("number", size))) if size == len(self.cells):
                return f"Subtract 1 point for each empty cell{self.where}."
            case Node("*", _, (Node("number", int(rate)), count) | (count, Node("number", int(rate)))) if rate < 0:
                cost = self.speaker.points(Node("*", None, (Node("number", -rate), count)))
                return f"{f'For {cells}, subtract' if self.where else 'Subtract'} {cost}."
            case Node("word", str(name)) if name.startswith(("first.", "last.")) and self.where:
                return f"Among {cells}, score {self.worth()}."
            case Node("word"):
                return f"Score {self.worth()}{self.where}."
        return f"{f'For {cells}, score' if self.where else 'Score'} {self.worth()}."

    def subject(self) -> tuple[str, str]:
        """As in "each full row", and any part of the condition that has to follow as a clause."""
        each, condition = self.term.each, self.condition
        noun = f"{self.marking.done} cell" if each == "cell" else str(each)
        match condition:
            case None:
                return f"each {noun}{self.where}", ""
            case Node("word", "is_full") if each != "cell":
                return f"each full {noun}{self.where}", ""
            case Node("in" | "==", _, (Node("word", "cell.written"), *options)) if all(
                option.kind == "number" and option.value for option in options
            ):
                return f"each {listing((option.value for option in options), 'or')}{self.where}", ""
        said = self.speaker.predicate(condition)
        if said and said[0] == PART:
            return f"each {noun}{self.where} that {said[1]}", ""
        return f"each {noun}{self.where}", f", provided that {self.speaker.clause(condition)}"

    def arrangement(self) -> str:
        """How the cells pair up, or the order that decides which is first."""
        if self.term.each == "pair":
            if self.grid.rows == 1 and self.cells == self.grid.cells and len(self.parts) > 2:
                pairs = ", ".join(place(self.grid, pair) for pair in self.parts[:2])
                return f"The cells form pairs: {pairs}, and so on."
            return f"The cells{self.where} form pairs, counted {order(self.grid, self.cells)}."
        read = {name for node in (self.condition, self.points) if node for name in node.words()}
        is_ordered = any(name.startswith(("first.", "last.")) for name in read) and self.term.each != "cell"
        if is_ordered and self.speaker.nouns["first"].split()[1] == "first":
            return f"The cells{self.where} count {order(self.grid, self.cells)}."
        return ""

    def by_count(self, table: list[int]) -> Statement:
        noun = marking(self.grid.area, self.term.counts).noun
        subject, proviso = self.subject() if self.term.each else ("the area", "")
        if not self.term.each and self.condition:
            proviso = f", provided that {self.speaker.clause(self.condition)}"
        owner = "its" if self.term.each or self.is_whole else "the"
        opening = (
            f"{capital(subject)} scores by {owner} number of {plural(noun)}{self.where * (not self.term.each)}{proviso}"
        )
        start = int(table[0] == 0 and len(table) > 1)
        figures = [f"{counted(table[start], 'point')} for {spelled(start, noun)}"]
        figures += [f"{points} for {spelled(count)}" for count, points in enumerate(table) if count > start]
        circles = "Circles do not count." * (self.term.counts == "crosses" and has_circles(self.grid.area))
        text = joined(self.arrangement(), f"{opening}: {listing(figures)}.", circles)
        return Statement(self.key, text, f"{opening}.")

    def listed(self, table: list[int]) -> Statement:
        each, grid = str(self.term.each), self.grid
        subject, proviso = self.subject()
        course = {"row": "from top to bottom", "column": "from left to right"}.get(each) or order(grid, self.cells)
        brief = f"{capital(subject)} scores the points shown for it{proviso}."
        text = f"{brief} {capital(course)}, these are {listing(table)}."
        return Statement(self.key, joined(self.arrangement(), text), brief)
