"""What can an area score, given all that its cells may come to hold?"""

from ...language import ranges
from ...language.analysis.possible import range_of
from ...language.ranges import Range
from ..machine.records import Area, Term
from .evaluation import Evaluator
from .sheets import PartlyKnownSheet

_COUNTS_OF_CELLS = ("marks", "crosses", "empty_cells")


def possible_scores(evaluator: Evaluator, sheet: PartlyKnownSheet, area: Area) -> Range:
    """Each part of each term counts as free to score anything that it can, or nothing."""
    score = ranges.exactly(0)
    for term in area.terms:
        for index in range(len(term.parts)):
            points = ranges.union([ranges.exactly(0), _points_of_part(evaluator, sheet, area, term, index)])
            score = ranges.add(score, ranges.between(points.lowest, points.highest))
    return score


def _points_of_part(evaluator: Evaluator, sheet: PartlyKnownSheet, area: Area, term: Term, index: int) -> Range:
    if term.by_count:
        return ranges.one_of(term.by_count)
    if term.by_number is not None:
        return ranges.one_of(term.by_number.values())
    if term.listed:
        return ranges.one_of(term.listed)
    cells = term.parts[index]
    held = [ranges.union([ranges.exactly(0), sheet.numbers_in(cell)]) for cell in cells]
    words = dict.fromkeys(_COUNTS_OF_CELLS, ranges.between(0, len(cells)))
    words["total"] = ranges.between(sum(each.lowest for each in held), sum(each.highest for each in held))
    definition = evaluator.program.definition
    formula = definition.expressions["areas", area.name, "score", term.name, "points"]
    return range_of(definition, evaluator.sizes, formula, words, area.name)
