"""Scores, looked up by the bits of the sheet that they depend on."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import partial

from ..language.model import Term
from .bits import AreaBits
from .formulas import Facts, Formula, Formulas
from .memo import Budget, SheetMemo


@dataclass(slots=True)
class Score:
    """A player's points. `extras` holds those outside the areas, such as foxes. `rating` is for solo games."""

    total: int
    areas: dict[str, int]
    extras: dict[str, int]
    rating: str | None = None


class _Part:
    """One set of cells that a term scores on its own."""

    def __init__(
        self, bits: AreaBits, cells: tuple[int, ...], term: Term, condition: Formula | None, points: Formula | int
    ) -> None:
        self.bits, self.cells, self.term, self.condition, self.points = bits, cells, term, condition, points
        self.marks, self.crosses = bits.marks(cells), bits.crosses(cells)
        read = [formula for formula in (condition, points) if isinstance(formula, Formula)]
        self.words = set().union(*(formula.words for formula in read))
        reads_numbers = term.by_number is not None or any(word.endswith(("total", "written")) for word in self.words)
        self.mask = self.marks | self.crosses | (bits.numbers(cells) if reads_numbers else 0)

    def score(self, sheet: int) -> int:
        term, bits = self.term, self.bits
        marks = sheet >> bits.marks_shift
        marked = [cell for cell in self.cells if marks >> cell & 1]
        if term.each == "cell" and not marked:
            return 0
        facts: Facts = {
            "sheet": sheet,
            "cell": self.cells[0],
            "first": marked[0] if marked else None,
            "last": marked[-1] if marked else None,
            "marks": len(marked),
            "crosses": (sheet & self.crosses).bit_count(),
            "is_full": len(marked) == len(self.cells),
        }
        if "total" in self.words:
            facts["total"] = sum([bits.written(sheet, cell) or 0 for cell in marked])
        if self.condition and not self.condition.run(facts):
            return 0
        if term.by_count is not None:
            return term.by_count[int(facts[term.counts])]
        if term.by_number is not None:
            number = bits.written(sheet, self.cells[0])
            return 0 if number is None else term.by_number.get(number, 0)
        return self.points.run(facts) if isinstance(self.points, Formula) else self.points


_Parts = list[SheetMemo[int]]
_FEW_PARTS = 5


def _add_parts(parts: _Parts, sheet: int) -> int:
    return sum([points[sheet & points.mask] for points in parts])


def _bundled(parts: _Parts, budget: Budget) -> _Parts:
    """The same points in fewer lookups. The parts of one term share no bits."""
    bundles = [parts[start : start + _FEW_PARTS] for start in range(0, len(parts), _FEW_PARTS)]
    return [SheetMemo(budget, partial(_add_parts, some), sum(part.mask for part in some)) for some in bundles]


class Scoring:
    """Scores the sheets of one ruleset."""

    def __init__(self, formulas: Formulas, budget: Budget) -> None:
        rules = formulas.definition.rules
        self.areas: list[tuple[str, _Parts]] = []
        for name, area in rules.areas.items():
            bits = formulas.bits.areas[name]
            terms: _Parts = []
            for key, term in area.score.items():
                condition = formulas.optional("areas", name, "score", key, "if")
                points = formulas.optional("areas", name, "score", key, "points")
                parts: _Parts = []
                for index, cells in enumerate(bits.grid.parts(term)):
                    listed = term.points[index] if isinstance(term.points, list) else 0
                    part = _Part(bits, cells, term, condition, points or listed)
                    parts.append(SheetMemo(budget, part.score, part.mask))
                terms += _bundled(parts, budget) if len(parts) > _FEW_PARTS else parts
            self.areas.append((name, terms))
        self.counted = [
            (name, counter, formulas.at("bonuses", name, "scores").run)
            for name, counter in formulas.bits.counters.items()
        ]
        self.counted_mask = sum(counter.mask for _, counter, _ in self.counted)
        self.extras = [
            (name, formulas.optional("extras", name, "if"), formulas.at("extras", name, "points").run)
            for name in rules.extras
        ]
        self.tie_breaks = [formulas.at("tie_breaks", name).run for name in rules.tie_breaks]
        self.thresholds = sorted(rules.ratings)
        self.ratings = [rules.ratings[threshold] for threshold in self.thresholds]

    def score(self, sheet: int, is_solo: bool = False) -> Score:
        areas = {}
        for name, parts in self.areas:
            points = 0
            for part in parts:
                try:
                    points += part.known[sheet & part.mask]
                except KeyError:
                    points += part[sheet & part.mask]
            areas[name] = points
        extras = self.outside(sheet, [*areas.values()])
        total = sum(areas.values()) + sum(extras.values())
        rating = self.ratings[bisect_right(self.thresholds, total, 1) - 1] if is_solo and self.ratings else None
        return Score(total, areas, extras, rating)

    def outside(self, sheet: int, areas: list[int]) -> dict[str, int]:
        """The points outside the areas, given those inside."""
        facts, extras = {"sheet": sheet, "areas": areas}, {}
        for name, counter, worth in self.counted:
            extras[name] = counter.count(sheet) * worth(facts) if sheet & counter.mask else 0
        for name, condition, worth in self.extras:
            extras[name] = worth(facts) if condition is None or condition.run(facts) else 0
        return extras

    def rank(self, sheet: int) -> tuple[int, ...]:
        """The total and then each tie-break. The highest wins."""
        score = self.score(sheet)
        facts = {"sheet": sheet, "areas": tuple(score.areas.values())}
        return (score.total, *(tie_break(facts) for tie_break in self.tie_breaks))
