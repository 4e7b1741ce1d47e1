"""Why a pad refuses a move, and why a cell cannot hold a mark."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...errors import IllegalMove
from ...language import ranges
from ...language.analysis.answer import Answer
from ...language.faults import either, suggest
from ...language.ranges import Range
from ...wording.english import runs
from ...wording.narration.refusals import TheArea, TheCell
from ..analysis.entries import EntryAnalysis
from ..analysis.evaluation import Offer, Scene
from ..analysis.sheets import KnownSheet
from ..compiler.areas import mark_code
from ..machine import codes
from ..machine.accessors import gift_count, is_closed
from ..machine.entries import is_open
from ..machine.legal_moves import ask_seat
from ..machine.records import Area, Guard, Spot, Way
from ..machine.state import Machine, State, freeze
from ..moves import Move, entry_move
from ..names import mark_name
from ..reasons import for_move, not_possible, refusal
from ..refusals.entries import out_of_order, pending_first, unmet_requirement, ways_into, wrong_option
from ..refusals.given import option_for
from .by_die import ENTER, names_the_die
from .entries import Wanted
from .moves import PadRules, machine_with
from .outcomes import MARK

_FORMS = f"{MARK} [as N] in AREA CELL [for OPTION], spend ACTION [as N], take BONUS, next round, or finish"


def refusal_of(rules: PadRules, state: State, move: Move) -> IllegalMove:
    """Why a move is not among those of a pad."""
    try:
        error = _first_reason(rules, state, move)
    except IllegalMove as raised:
        error = raised
    return for_move(error, move)


def _first_reason(rules: PadRules, state: State, move: Move) -> IllegalMove:
    if state.is_over:
        return IllegalMove("game_over", "the sheet is finished")
    if state.pending:
        return _refuse_during_bonus(rules, state, move)
    machine = machine_with(state)
    if move.action in ("spend", "take", "lose", "next"):
        return _refuse_other_move(rules, machine, move)
    if move.source not in (MARK, ENTER) or move.area is None or move.using:
        return refusal(
            "bad_notation", "a pad has no dice; choose a cell", for_programs=f"a pad has no dice; write {_FORMS}"
        )
    areas = {area.name: area for area in rules.program.areas}
    if move.area not in areas:
        message = f"there is no area named '{move.area}'{suggest(move.area, areas)}"
        return refusal("unknown_name", "there is no such area", for_programs=message)
    area = areas[move.area]
    if move.source == ENTER:
        if error := _refuse_rolled_number(rules, state, area, move):
            return error
        number = None if names_the_die(rules.entries, area) else move.number
        move = entry_move(MARK, number, move.area, str(move.cell), move.option, ())
    nearby = rules.moves(state, Wanted.like(move))
    if error := _refuse_option(move, nearby):
        return error
    if move.number is None and any(other.area for other in nearby):
        message = f"say what stands in {move.area} {move.cell} with 'as N'"
        cell = TheCell(area.name, str(move.cell))
        return refusal("wrong_number", "say which number stands in {cell}", for_programs=message, cell=cell)
    return _refuse_mark(rules, machine, area, move)


def _refuse_rolled_number(rules: PadRules, state: State, area: Area, move: Move) -> IllegalMove | None:
    """The refusal of an `enter` in a cell that takes other rolled numbers, or this one with another `for`."""
    if not names_the_die(rules.entries, area):
        return None
    nearby = [other for other in rules.moves_by_die(state, Wanted.like(move)) if other.area]
    numbers = sorted({other.number for other in nearby if other.number is not None})
    if error := _refuse_option(move, nearby):
        return error
    if not numbers:
        return None
    cell = TheCell(area.name, str(move.cell))
    return refusal("wrong_number", "{cell} takes a rolled {numbers}", cell=cell, numbers=runs(numbers, "or"))


def _refuse_option(move: Move, legal: Iterable[Move]) -> IllegalMove | None:
    """The refusal of a move that only lacks the right `for`."""
    entry = move.source, move.number, move.area, move.cell
    alike = [other for other in legal if other.area and (other.source, other.number, other.area, other.cell) == entry]
    if not alike:
        return None
    options = either([f"'for {other.option}'" for other in alike]) if alike[0].option else "no 'for'"
    return wrong_option(move, [other.option for other in alike], f"{move.area} {move.cell} needs {options}")


def _refuse_during_bonus(rules: PadRules, state: State, move: Move) -> IllegalMove:
    legal = rules.moves(state) | rules.moves(state, Wanted.like(move))
    waiting = dict.fromkeys(str(other.source) for other in legal)
    if move.source not in waiting or move.action:
        return pending_first(list(legal))
    if error := _refuse_option(move, legal):
        return error
    machine = machine_with(state)
    ask_seat(machine)
    if machine.legal_moves[0]:
        option_for(freeze(machine, None), 0, move)  # raises the reason that a game would give
    return not_possible(move)


def _refuse_other_move(rules: PadRules, machine: Machine, move: Move) -> IllegalMove:
    for gift in rules.program.gifts:
        if str(move) != f"take {gift.name}" or gift.kind != codes.COUNTED:
            continue
        if (most := rules.most_held(gift.name)) and gift_count(machine, gift) >= most:
            message = f"'{move}' is not possible: a game allows at most {most}"
            return refusal("action_unavailable", "a game allows at most {most}", for_programs=message, most=most)
    others = [str(other) for other, _ in rules.other_moves(machine)]
    message = f"'{move}' is not possible now, only {either(others)}"
    return refusal("action_unavailable", "your sheet does not allow that now", for_programs=message)


def _refuse_mark(rules: PadRules, machine: Machine, area: Area, move: Move) -> IllegalMove:
    if is_closed(machine, area):
        return refusal("area_closed", "{area} is closed", area=TheArea(area.name))
    ways = ways_into(machine, area, str(move.cell))
    open_ways = [(way, spot) for way, spot in ways if is_open(machine, way, spot)]
    if not open_ways:
        return out_of_order(machine, *ways[0])
    analysis, scene = rules.entries.analysis, Scene(KnownSheet(machine))
    offers = [offered.offer for offered in analysis.offers[area].offers]
    mark = None if move.number is None else mark_code(move.number)
    obstacles = Obstacles(analysis, mark)
    for way, spot in open_ways:
        scene.select_spot(way, spot)
        obstacles.try_offers(scene, offers)
    return obstacles.refusal(TheCell(area.name, str(move.cell)))


class _Unmet(NamedTuple):
    way: Way
    spot: Spot
    guard: Guard
    what: str  # was refused, as in "the 9 after the 7"


class Obstacles:
    """Gathers what keeps a mark out of one cell. None stands for any mark."""

    def __init__(self, analysis: EntryAnalysis, mark: int | None) -> None:
        self._analysis = analysis
        self._mark = mark
        self._other_marks: list[Range] = []  # that the cell does take
        self._furthest: _Unmet | None = None

    def try_offers(self, scene: Scene, offers: Sequence[Offer]) -> None:
        """Look at some offers on the selected spot."""
        for offer in offers:
            scene.select_offer(offer)
            marks = self._analysis.marks(scene)
            fits, guard = self._analysis.fit(scene)
            if fits is not Answer.NO:
                self._other_marks.append(marks)
            elif guard and (self._mark is None or marks.holds(self._mark)) and self._is_further(scene.way, guard):
                self._furthest = _Unmet(scene.way, scene.spot, guard, _what_is_refused(scene, guard))

    def _is_further(self, way: Way, guard: Guard) -> bool:
        if self._furthest is None:
            return True
        return way.guards.index(guard) >= self._furthest.way.guards.index(self._furthest.guard)

    def refusal(self, cell: TheCell) -> IllegalMove:
        """The requirement that stopped the offer which got furthest, or else the marks that the cell takes."""
        if self._furthest:
            way, spot, guard, what = self._furthest
            return unmet_requirement(self._analysis.program, way, spot, what, [guard], guard)
        taken = [marks for marks in self._other_marks if not marks.is_empty]
        if not taken:
            return refusal("cell_closed", "{cell} takes no entry now", cell=cell)
        if self._mark is None or any(marks.holds(self._mark) for marks in taken):
            return refusal("cell_closed", "{cell} takes no entry but that of a bonus now", cell=cell)
        sentence = "{cell} cannot hold {mark}; it takes {taken}"
        return refusal("wrong_number", sentence, cell=cell, mark=_a_mark(self._mark), taken=_listed(taken))


def _what_is_refused(scene: Scene, guard: Guard) -> str:
    number = scene.offer.number
    is_one_number = number.is_exact and scene.way.size is None  # a cell does not show how many went with it
    what = f"the {number.lowest}" if is_one_number else "that entry"
    if guard.needs_previous and scene.previous.numbers.is_exact:
        what += f" after the {scene.previous.numbers.lowest}"
    return what


def _a_mark(mark: int) -> str:
    return str(mark_name(mark)) if mark > codes.CROSS else f"a {mark_name(mark)}"


def _listed(taken: list[Range]) -> str:
    marks = ranges.one_of(mark for some in set(taken) for mark in some.numbers())
    parts = [_a_mark(mark) for mark in (codes.CIRCLE, codes.CROSS) if marks.holds(mark)]
    if numbers := [mark - codes.ZERO for mark in marks.numbers() if mark > codes.CROSS]:
        parts.append(runs(numbers, "or"))
    return " or ".join(parts)
