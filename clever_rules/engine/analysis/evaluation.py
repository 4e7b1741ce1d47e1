"""Works out what a rule can come to for an entry: with the machine where all is known, and otherwise with ranges."""

from collections import Counter
from collections.abc import Iterator, Mapping
from threading import Lock
from types import MappingProxyType
from typing import NamedTuple

from ...errors import RulesetError
from ...language import limits, ranges, topics
from ...language.analysis.possible import Reader, Readers
from ...language.analysis.reads import area_of, compares_faces, is_score_term, shape_of, topic_of, topics_of
from ...language.bounds import Sizes, Trend
from ...language.expressions import Node
from ...language.faults import Path
from ...language.list_ranges import ListRange, Possible
from ...language.ranges import Range
from ...language.topics import Topic, Topics
from ...language.vocabulary import FUNCTIONS, WORDS
from ..compiler.slots import SlotMap
from ..compiler.words import ExpressionCompiler, is_list
from ..machine import codes
from ..machine.expressions import evaluate, evaluate_list
from ..machine.records import Expression, Origin, Program, Spot, Target, Way, WayIn
from ..machine.state import Machine
from .sheets import KnownSheet, PartlyKnownSheet, Previous, Sheet
from .tables import Lying, lay_out

_OF_THE_OFFER = topics.ENTERED | topics.ROLLED

SHOWN_BY_THE_MARKS = topics.MARKED | {Topic.AREA_SCORES, Topic.LATEST}


class Offer(NamedTuple):
    """Something that is about to be entered. Only the fields of the topics that are `known` mean anything."""

    known: Topics
    number: Range
    source: int = 0
    origin: Origin | None = None
    is_die: bool = False
    face: int = 0
    counts_as: int = 0
    partner: int = 0
    hand: int = -1
    table: Mapping[int, Lying] = MappingProxyType({})
    aim: Target | None = None  # of a sum or a bonus that has rules of its own on where it goes
    starts_entry: bool = True  # false for a further cell of an entry of several

    @property
    def is_pending(self) -> bool:
        """Whether it is known to be a bonus, or a die that an effect lets the player enter."""
        return self.origin is not None and self.origin.is_bonus

    def way_in(self, way: Way) -> WayIn | None:
        """Its own rules for a way, if it has any."""
        if self.aim is None:
            return None
        return next(way_in for way_in in self.aim.ways_in if way_in.way is way)


class Scene:
    """A sheet, an offer and a spot: all that the rules for an entry are judged on. It belongs to one thread."""

    way: Way
    spot: Spot

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.machine = sheet.machines[0]
        self.offer = Offer(topics.PRINTED | topics.MARKED | {Topic.AREA_SCORES}, ranges.ANY_NUMBER)
        self.is_zero: Mapping[str, bool] = {}  # what a caller takes for granted of some words that read marks
        self.area_scores: Mapping[str, Range] = {}  # and of the scores of some areas
        self._previous: Previous | None = None

    def select_offer(self, offer: Offer) -> None:
        self.offer = offer
        machine = self.machine
        machine.number = offer.number.lowest if offer.number.is_exact else 0
        machine.source = offer.source
        machine.origin = offer.origin or machine.origin
        machine.is_die = offer.is_die
        machine.face = offer.face
        machine.counts_as = offer.counts_as
        machine.partner = offer.partner
        machine.hand = offer.hand
        machine.starts_entry = offer.starts_entry
        lay_out(machine, offer.table)

    def select_spot(self, way: Way, spot: Spot) -> None:
        self.way = way
        self.spot = spot
        self._previous = None
        for machine in self.sheet.machines:
            machine.way = way
            machine.spot = spot
            machine.cell = spot.cell

    @property
    def previous(self) -> Previous:
        if self._previous is None:
            self._previous = self.sheet.previous(self.way, self.spot)
        return self._previous


class Evaluator:
    """Gives the range of a program's expressions in any scene. Threads may share it.

    What is `assumed` is read off the machine of a known sheet as it stands, although the sheet does not show it.
    """

    def __init__(self, program: Program, sizes: Sizes, assumed: Topics = frozenset()) -> None:
        self.program = program
        self.sizes = sizes
        self._assumed = assumed
        self._trees = program.definition.expressions
        self._compiler = ExpressionCompiler(SlotMap(program.definition))
        self._lock = Lock()
        self._readers: dict[tuple[Path, Topics, type], Reader[Scene]] = {}
        self._readers_of_offers: dict[tuple[str, Topics], list[Reader[Scene]]] = {}
        terms = [tree for path, tree in self._trees.items() if is_score_term(path)]
        self._do_marks_show_area_scores = topics_of(*terms) <= topics.PRINTED | topics.MARKED

    def value(self, scene: Scene, path: Path) -> Range:
        """All that the expression at a path can come to in a scene."""
        found: Range = self.reader(scene, path)(scene)
        return found

    def reader(self, scene: Scene, path: Path) -> Reader[Scene]:
        """The function that works out an expression, for all scenes in which the same is known."""
        key = path, scene.offer.known, type(scene.sheet)
        if key not in self._readers:
            self._readers[key] = self._new_reader(path, scene.offer.known, scene.sheet)
        return self._readers[key]

    def values_of_the_offer(self, scene: Scene, area: str, rules: Mapping[Path, Node]) -> tuple[object, ...]:
        """The value of each largest part of an area's rules that reads only the offer. They read nothing else of it."""
        key = area, scene.offer.known
        if key not in self._readers_of_offers:
            self._readers_of_offers[key] = self._readers_of_parts(rules, scene.offer.known & _OF_THE_OFFER)
        return tuple([read(scene) for read in self._readers_of_offers[key]])

    def _readers_of_parts(self, rules: Mapping[Path, Node], known: Topics) -> list[Reader[Scene]]:
        has_named_faces = bool(self.program.definition.rules.named_faces)
        readers: dict[object, Reader[Scene]] = {}
        for path, tree in rules.items():
            comparisons = filter(compares_faces, tree.walk()) if has_named_faces else ()
            compared = {id(side) for comparison in comparisons for side in comparison.parts}
            for part in _largest_parts(tree, known):
                as_faces = id(part) in compared
                if (key := (shape_of(part), as_faces)) not in readers:
                    readers[key] = _by_the_machine(self._compiled(path, part, as_faces=as_faces))
        return list(readers.values())

    def _new_reader(self, path: Path, offered: Topics, sheet: Sheet) -> Reader[Scene]:
        known = offered
        if isinstance(sheet, PartlyKnownSheet):
            known -= SHOWN_BY_THE_MARKS
        elif not self._do_marks_show_area_scores:
            known -= {Topic.AREA_SCORES}
        known |= self._assumed
        by_the_machine = {id(part) for part in _largest_parts(self._trees[path], known)}

        def own_reader(node: Node) -> Reader[Scene] | None:
            if id(node) in by_the_machine:
                return _by_the_machine(self._compiled(path, node))
            if node.kind == "word" and node.value == "number":
                return _number
            if node.kind == "call" and topic_of(node) == Topic.AREA_SCORES:
                area = str(node.parts[0].value)
                return lambda scene: scene.area_scores.get(area, ranges.ANY_NUMBER)
            if topic_of(node) not in offered & topics.MARKED:
                return None
            if node.kind == "word" and node.value == "previous":
                return _previous_or_zero
            return self._by_the_extremes(path, node)

        return Readers(self.program.definition, self.sizes, area_of(path), own_reader).reader(self._trees[path])

    def _compiled(self, path: Path, node: Node, *, as_faces: bool = False) -> Expression:
        with self._lock:
            return self._compiler.faces_at(path, node) if as_faces else self._compiler.part_at(path, node)

    def _by_the_extremes(self, path: Path, node: Node) -> Reader[Scene] | None:
        """For a word that reads marks, on a partly known sheet. Its trend says how the extreme sheets bound it."""
        record = WORDS[str(node.value)] if node.kind == "word" else FUNCTIONS[str(node.value)]
        trend = record.bounds.trend
        if trend is Trend.UNKNOWN:
            return None
        expression = self._compiled(path, node)
        word = str(node.value) if node.kind == "word" else ""

        def read(scene: Scene) -> Possible:
            sheet = scene.sheet
            is_finished = isinstance(sheet, KnownSheet) or sheet.is_finished
            if is_list(expression):
                extremes = [_items(machine, expression) for machine in sheet.machines]
                return _list_between(extremes, None if is_finished else _any_item(scene, expression, extremes))
            emptiest, *fullest = (_value(machine, expression) for machine in sheet.machines)
            found = ranges.union([emptiest, *fullest])
            if trend is not Trend.ONE_CELL:
                found = ranges.between(found.lowest, found.highest)
            elif not is_finished:
                held = ranges.union(fullest)
                found = ranges.union([emptiest, ranges.between(held.lowest, held.highest)])
            if word not in scene.is_zero:
                return found
            return found.within(0, 0) if scene.is_zero[word] else ranges.union(ranges.without_zero(found))

        return read


def _by_the_machine(expression: Expression) -> Reader[Scene]:
    if is_list(expression):
        return lambda scene: ListRange(tuple(map(ranges.exactly, sorted(_items(scene.machine, expression)))))
    return lambda scene: _value(scene.machine, expression)


def _largest_parts(tree: Node, known: Topics) -> Iterator[Node]:
    """The largest parts of an expression that read something, and only what is known."""
    reads: dict[int, Topics] = {}

    def note_reads(node: Node) -> Topics:
        own = frozenset({topic_of(node)}) - topics.CONSTANTS
        reads[id(node)] = own.union(*map(note_reads, node.parts))
        if node.kind == "for" and not node.open_items():
            reads[id(node)] -= {Topic.ITEM}
        return reads[id(node)]

    note_reads(tree)
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        if reads[id(node)] and reads[id(node)] <= known:
            yield node
        else:
            waiting += node.parts


def _value(machine: Machine, expression: Expression) -> Range:
    """A fault of the ruleset, such as a division by zero, has no value."""
    machine.work_left = limits.WORK
    machine.top = 0
    try:
        return ranges.exactly(evaluate(machine, expression))
    except RulesetError:
        return ranges.EMPTY


def _items(machine: Machine, expression: Expression) -> list[int]:
    machine.work_left = limits.WORK
    machine.top = 0
    try:
        return evaluate_list(machine, expression)
    except RulesetError:
        return []


def _number(scene: Scene) -> Range:
    return scene.offer.number


def _previous_or_zero(scene: Scene) -> Range:
    numbers, may_be_missing = scene.previous
    return ranges.union([numbers, ranges.exactly(0)]) if may_be_missing else numbers


def _any_item(scene: Scene, expression: Expression, extremes: list[list[int]]) -> Range:
    """All that an item of a list can be, on a sheet whose cells can hold several numbers."""
    sheet = scene.sheet
    if isinstance(sheet, PartlyKnownSheet) and expression.op == codes.NUMBERS and expression.cells:
        return ranges.union(map(sheet.numbers_in, expression.cells))
    items = [item for extreme in extremes for item in extreme]
    return ranges.between(min(items, default=0), max(items, default=0))


def _list_between(extremes: list[list[int]], item: Range | None) -> ListRange:
    """A list that has all items of the shortest of some lists, and may have those of the longest.

    With an `item`, only their lengths count, and each item can be any of its numbers.
    """
    shortest, longest = min(extremes, key=len), max(extremes, key=len)
    if item is None:
        further = Counter(longest) - Counter(shortest)
        return ListRange(tuple(map(ranges.exactly, shortest)), tuple(map(ranges.exactly, further.elements())))
    return ListRange((item,) * len(shortest), (item,) * (len(longest) - len(shortest)))
