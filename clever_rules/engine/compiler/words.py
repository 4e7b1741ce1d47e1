"""Lowers expressions to the machine's instructions. A new word of the vocabulary needs one entry here."""

from collections.abc import Callable

from ...language.analysis.reads import (
    area_of,
    compares_faces,
    is_list_of_conditions,
    looks_at_same_cell,
    shape_of,
    topic_of,
    topics_of,
)
from ...language.expressions import Node
from ...language.faults import Path
from ...language.grid import SIDES
from ...language.model import face_code, rounds_of
from ...language.topics import Topic
from ..machine import codes
from ..machine.records import Expression, Seen
from .slots import PLACE_BITS, SlotMap

FACTS = (
    "die.field",
    "die.on_field",
    "die.on_platter",
    "entry.is_die",
    "entry.is_bonus",
    "entry.is_extra",
    "entry.is_active",
    "entry.is_passive",
    "entry.field",
)
"""The words that an `Origin` answers, in the order of its facts."""


def constant(number: int) -> Expression:
    return Expression(codes.CONSTANT, a=number)


def is_list(expression: Expression) -> bool:
    return expression.op >= codes.LIST


def _apply(op: int, *parts: Expression) -> Expression:
    return Expression(op, parts)


def _not(part: Expression) -> Expression:
    return _apply(codes.NOT, part)


def _is_positive(part: Expression) -> Expression:
    return _apply(codes.LESS, constant(0), part)


def _as_list(*parts: Expression) -> Expression:
    """The list that a function is given, or else its several numbers as one."""
    return parts[0] if is_list(parts[0]) else _apply(codes.LIST, *parts)


def _plus(part: Expression, amount: int) -> Expression:
    return _apply(codes.ADD, part, constant(amount))


_SOURCE = Expression(codes.SOURCE)
_OTHER = Expression(codes.OTHER)

# The cells whose figures a word can name, as in `last.points`
_CELLS = {
    "cell": Expression(codes.CELL),
    "first": Expression(codes.FIRST, a=codes.CIRCLE),
    "last": Expression(codes.LAST, a=codes.CIRCLE),
}

# The words that mean the same in every ruleset
_FIXED_WORDS = {
    "number": Expression(codes.NUMBER),
    "previous": Expression(codes.PREVIOUS),
    "source": _SOURCE,
    "die.face": Expression(codes.FACE),
    "die.number": Expression(codes.COUNTS_AS),
    "partner.face": Expression(codes.PARTNER),
    **{word: Expression(codes.FACT, a=index) for index, word in enumerate(FACTS)},
    "die.is_flagged": Expression(codes.IS_FLAGGED, (_SOURCE,)),
    "die.is_kept": Expression(codes.IS_KEPT, (_SOURCE,)),
    "other": _OTHER,
    "other.face": Expression(codes.OTHER_FACE),
    "other.is_flagged": Expression(codes.IS_FLAGGED, (_OTHER,)),
    "other.in_pool": Expression(codes.LIES_IN, (_OTHER,), a=codes.IN_POOL),
    "other.on_field": Expression(codes.LIES_IN, (_OTHER,), a=codes.ON_FIELDS),
    "other.on_platter": Expression(codes.LIES_IN, (_OTHER,), a=codes.ON_PLATTER),
    "other.is_swept": Expression(codes.IS_SWEPT),
    "hand": Expression(codes.HAND),
    **{place: Expression(codes.DICE, a=PLACE_BITS[place]) for place in ("pool", "platter", "fields")},
    "cell.touches_mark": Expression(codes.TOUCHES_MARK),
    "cell.starts_entry": Expression(codes.STARTS_ENTRY),
    "numbers_around": Expression(codes.AROUND),
    "marks": Expression(codes.MARKS, a=codes.CIRCLE),
    "crosses": Expression(codes.MARKS, a=codes.CROSS),
    "is_full": Expression(codes.IS_FULL, a=codes.CIRCLE),
    "numbers": Expression(codes.NUMBERS),
    "total": Expression(codes.SUM, (Expression(codes.NUMBERS),)),
    "runs": Expression(codes.RUNS),
    "patches": Expression(codes.PATCHES),
    "score": Expression(codes.TOTAL),
    "round": Expression(codes.TABLE_SLOT, a=codes.ROUND_NUMBER),
    "roll": Expression(codes.TABLE_SLOT, a=codes.ROLL_NUMBER),
    "players": Expression(codes.PLAYERS),
    "seat": Expression(codes.SEAT),
    "player.is_active": Expression(codes.IS_ACTIVE),
}


def word(name: str) -> Expression:
    """A word that means the same in every ruleset."""
    return _FIXED_WORDS[name]


# The operators, and the functions of plain values. Each makes its instruction of its lowered parts.
_OPERATIONS: dict[str, Callable[..., Expression]] = {
    "+": lambda left, right: _apply(codes.ADD, left, right),
    "-": lambda left, right: _apply(codes.SUBTRACT, left, right),
    "==": lambda left, right: _apply(codes.EQUAL, left, right),
    "!=": lambda left, right: _not(_apply(codes.EQUAL, left, right)),
    "<": lambda left, right: _apply(codes.LESS, left, right),
    "<=": lambda left, right: _apply(codes.AT_MOST, left, right),
    ">": lambda left, right: _apply(codes.LESS, right, left),
    ">=": lambda left, right: _apply(codes.AT_MOST, right, left),
    "not": _not,
    "negative": lambda number: _apply(codes.SUBTRACT, constant(0), number),
    "and": lambda *parts: _apply(codes.AND, *parts),
    "or": lambda *parts: _apply(codes.OR, *parts),
    "if": lambda *parts: _apply(codes.IF_ELSE, *parts),
    "list": lambda *items: _apply(codes.LIST, *items),
    "only": lambda condition, item: _apply(codes.ONLY, condition, item),
    "in": lambda *parts: _apply(codes.ONE_OF, *parts),
    "among": lambda number, items: _is_positive(_apply(codes.COUNT_OF, items, number)),
    "each >": lambda number, items: _apply(codes.ALL_BELOW, items, number),
    "each <": lambda number, items: _apply(codes.ALL_ABOVE, items, number),
    "each >=": lambda number, items: _apply(codes.ALL_BELOW, items, _plus(number, 1)),
    "each <=": lambda number, items: _apply(codes.ALL_ABOVE, items, _plus(number, -1)),
    "each ==": lambda number, items: _apply(codes.ALL_EQUAL, items, number),
    "each !=": lambda number, items: _not(_apply(codes.COUNT_OF, items, number)),
    "abs": lambda number: _apply(codes.ABSOLUTE, number),
    "half": lambda number: _apply(codes.DIVIDE, _plus(number, 1), constant(2)),
    "is_even": lambda number: _not(_apply(codes.REMAINDER, number, constant(2))),
    "is_odd": lambda number: _apply(codes.REMAINDER, number, constant(2)),
    "min": lambda *parts: _apply(codes.MINIMUM, _as_list(*parts)),
    "max": lambda *parts: _apply(codes.MAXIMUM, _as_list(*parts)),
    "sum": lambda *parts: _apply(codes.SUM, _as_list(*parts)),
    "alike": lambda items: _apply(codes.ALIKE, items),
    "different": lambda items: _apply(codes.DIFFERENT, items),
    "straight": lambda items: _apply(codes.STRAIGHT, items),
    "lowest": lambda items, rank: _apply(codes.RANKED, items, rank),
    "highest": lambda items, rank: Expression(codes.RANKED, (items, rank), a=1),
    "any": lambda conditions: _apply(codes.MAXIMUM, conditions),
    "all": lambda conditions: _apply(codes.ALL_ABOVE, conditions, constant(0)),
}

# These can fail in play, and so have to know their place in the ruleset.
_FALLIBLE_OPERATIONS = {"*": codes.MULTIPLY, "//": codes.DIVIDE, "%": codes.REMAINDER}

_WHOSE_SHEETS = {
    "others": codes.OTHER_PLAYERS,
    "others_at_turn_start": codes.OTHER_PLAYERS,
    "everyone": codes.ALL_PLAYERS,
    "next_player": codes.NEXT_PLAYER,
    "previous_player": codes.PREVIOUS_PLAYER,
}


class ExpressionCompiler:
    """Lowers the expressions of one ruleset. While `instead` is set, it may stand in for any part of one."""

    def __init__(self, slot_map: SlotMap) -> None:
        self.slot_map = slot_map
        self.definition = slot_map.definition
        self.instead: Callable[[Node], Expression | None] | None = None
        self.needs_neighbors = False  # whether any instruction so far looks at the cells that share an edge
        self._seen: dict[object, tuple[int, Seen]] = {}  # each with its rank in the order of working them out
        self._path: Path = ()
        self._items: list[str] = []  # of each `for` around the part that is being lowered

    def at(self, *path: str | int) -> Expression:
        """The expression at a path of the ruleset."""
        found = self.part_at(path, self.definition.expressions[path])
        return Expression(
            found.op, found.parts, found.a, found.b, found.table, found.cells, found.members, path, found.offset
        )

    def optional(self, *path: str | int) -> Expression | None:
        return self.at(*path) if path in self.definition.expressions else None

    def part_at(self, path: Path, part: Node) -> Expression:
        """Some part of the expression at a path."""
        self._path = path
        return self.lower(part)

    def faces_at(self, path: Path, part: Node) -> Expression:
        """A side of a comparison of faces in the expression at a path. Named faces differ from each other there."""
        self._path = path
        return self._with_names(part.without_own_words())

    def seen(self) -> tuple[Seen, ...]:
        """What is read on other sheets: first what reads no score, then what reads areas, and last the totals."""
        ranked = sorted(self._seen.values(), key=lambda rank_and_seen: rank_and_seen[0])
        return tuple(seen for _, seen in ranked)

    def lower(self, node: Node) -> Expression:
        expression = self.instead(node) if self.instead else None
        if expression is None:
            expression = self._lower(node)
        if expression.op in (codes.TOUCHES_MARK, codes.AROUND, codes.RUNS, codes.PATCHES):
            self.needs_neighbors = True
        return expression

    def _lower(self, node: Node) -> Expression:
        if isinstance(node.value, int):
            return constant(int(node.value))
        name = str(node.value)
        match node.kind:
            case "word":
                return _FIXED_WORDS.get(name) or self._word_of_this_ruleset(name)
            case "own":
                return self.lower(node.parts[0])
            case "is":
                return self._is_one_of(name, [str(part.value) for part in node.parts])
            case "in_group":
                group = self._cells(node._replace(kind="name"))
                return Expression(codes.MEMBER, (_CELLS["cell"],), members=frozenset(group))
            case "call":
                return self._call(name, node)
            case "each":
                return _OPERATIONS[f"each {name}"](*self._parts_of(node))
            case "face":
                return constant(codes.NAMED - face_code(self.definition.rules, name))
            case "item":
                return Expression(codes.ITEM, a=len(self._items) - 1 - self._items[::-1].index(name))
            case "for":
                return self._for_each(name, node)
        parts = self._parts_of(node)
        if node.kind in _FALLIBLE_OPERATIONS:
            offset = node.offset if node.kind == "*" else node.parts[1].offset  # a division points to its divisor
            return Expression(_FALLIBLE_OPERATIONS[node.kind], parts, path=self._path, offset=offset)
        return _OPERATIONS[node.kind](*parts)

    def _parts_of(self, node: Node) -> tuple[Expression, ...]:
        if self.definition.rules.named_faces and compares_faces(node):
            return tuple(self._with_names(part.without_own_words()) for part in node.parts)
        return tuple(map(self.lower, node.parts))

    def _with_names(self, node: Node) -> Expression:
        """A face or a list of faces in which named ones differ from each other, and from every number."""
        lowered = self._lower(node)
        if is_list(lowered):
            return Expression(lowered.op, a=lowered.a, b=1)
        dice = {codes.FACE: _SOURCE, codes.OTHER_FACE: _OTHER, codes.NUMBER_OF: constant(lowered.a)}
        return _apply(codes.FACE_OR_NAME, dice[lowered.op], lowered) if lowered.op in dice else lowered

    def _for_each(self, item: str, node: Node) -> Expression:
        listed, *for_one_item = node.parts
        parts = [self.lower(listed)]
        self._items.append(item)
        parts += map(self.lower, for_one_item)
        self._items.pop()
        work = sum(len(list(part.walk())) for part in for_one_item)
        return Expression(codes.FOR_EACH, tuple(parts), len(self._items), work, path=self._path, offset=node.offset)

    def _is_one_of(self, subject: str, names: list[str]) -> Expression:
        self.slot_map.single_out([name for name in names if name in self.definition.rules.dice])
        sources = frozenset(self.slot_map.sources[name] for name in names)
        return Expression(codes.MEMBER, (_FIXED_WORDS[subject],), members=sources)

    def _call(self, function: str, node: Node) -> Expression:
        first = node.parts[0]
        if looks_at_same_cell(node):
            return Expression(codes.SEEN_AT_CELL, (self._for_any_seat(first),), b=_WHOSE_SHEETS[function])
        if topic_of(node) == Topic.OTHER_PLAYERS:
            return self._on_other_sheets(first, _WHOSE_SHEETS[function], function == "others_at_turn_start")
        if first.kind in ("name", "cells"):
            return self._function_of_a_name(function, first)
        parts = self._parts_of(node)
        if function != "count":
            return _OPERATIONS[function](*parts)
        if is_list_of_conditions(first) or not is_list(parts[0]):
            return _apply(codes.SUM, _as_list(*parts))
        return _apply(codes.COUNT_OF if len(parts) > 1 else codes.LENGTH, *parts)

    # What depends on the ruleset

    def _word_of_this_ruleset(self, name: str) -> Expression:
        areas = self.slot_map.areas
        match name:
            case "faces":
                return constant(self.definition.rules.faces)
            case "rounds":
                by_players = (0, *rounds_of(self.definition.rules))
                return Expression(codes.FIGURE, (_FIXED_WORDS["players"],), table=by_players)
            case "filled":
                return self._filled(str(area_of(self._path)))
            case "areas":
                return _apply(codes.LIST, *(Expression(codes.AREA_SCORE, a=index) for index in areas.values()))
            case "areas_started":
                return self._count_areas(lambda area: _is_positive(self._filled(area)))
            case "areas_full":
                return self._count_areas(lambda area: self._function_of_a_name("is_full", Node("cells", area)))
            case "areas_closed":
                return self._count_areas(self._is_closed)
            case "empty_cells":
                return _apply(codes.LENGTH, Expression(codes.UNMARKED, table=self.slot_map.by_cell("printed")))
            case "marks_around":
                return _apply(
                    codes.SUM, _apply(codes.LIST, *(self._word_about_a_cell(side, "is_marked") for side in SIDES))
                )
            case "cell.touches_latest":
                latest = self._cell_named("latest")
                is_beside = _apply(codes.ONE_OF, latest, *map(self._cell_named, SIDES))
                return _apply(codes.AND, _is_positive(latest), is_beside)
        if name in self.slot_map.counts:
            return Expression(codes.SEAT_SLOT, a=self.slot_map.counts[name])
        if name.startswith("numbers_"):
            side = name.removeprefix("numbers_")
            return Expression(codes.ALONG, table=self.slot_map.by_cell(f"beyond {side}"))
        if name.startswith("marks_"):
            side = name.removeprefix("marks_")
            return Expression(codes.MARKS_ALONG, table=self.slot_map.by_cell(f"beyond {side}"))
        return self._word_about_a_cell(*name.split("."))

    def _cell_named(self, owner: str) -> Expression:
        """The cell that the first part of a word such as `left.written` stands for."""
        if owner in SIDES:
            return Expression(codes.FIGURE, (_CELLS["cell"],), table=self.slot_map.by_cell(owner))
        if owner == "latest":
            return Expression(codes.SEAT_SLOT, a=self.slot_map.latest[str(area_of(self._path))])
        return _CELLS[owner]

    def _word_about_a_cell(self, owner: str, attribute: str) -> Expression:
        """A word such as `cell.printed` or `left.written`."""
        cell = self._cell_named(owner)
        if attribute == "written":
            return _apply(codes.NUMBER_IN, cell)
        if attribute == "is_marked":
            return _apply(codes.IS_MARKED, cell)
        return Expression(codes.FIGURE, (cell,), table=self.slot_map.by_cell(attribute))

    def _function_of_a_name(self, function: str, named: Node) -> Expression:
        """A function of a die, an area, a step, a gift or some cells."""
        slot_map, name = self.slot_map, str(named.value)
        match function:
            case "number_of" | "in_hand":
                slot_map.single_out([name])
                op = codes.NUMBER_OF if function == "number_of" else codes.IN_HAND
                is_about_an_entry = area_of(self._path) is not None
                return Expression(op, a=slot_map.sources[name], b=is_about_an_entry)
            case "score":
                return Expression(codes.AREA_SCORE, a=slot_map.areas[name])
            case "filled":
                return self._filled(name)
            case "is_closed":
                return self._is_closed(name)
            case "entries" | "passes" | "used_this_turn" | "used_this_round":
                return Expression(codes.SEAT_SLOT, a=slot_map.counts[f"{function}({name})"])
            case "won":
                return Expression(codes.SEAT_SLOT, a=slot_map.gifts[name].slot)
            case "has":
                return _is_positive(Expression(codes.SEAT_SLOT, a=slot_map.gifts[name].slot))
            case "unspent":
                return Expression(codes.SEAT_SLOT, a=slot_map.gifts[name].slot + 1)
            case "empty":
                return Expression(codes.UNMARKED, table=slot_map.by_cell("printed"), cells=self._cells(named))
        op = {"marks_in": codes.MARKS, "is_full": codes.IS_FULL, "numbers_in": codes.NUMBERS}[function]
        return Expression(op, a=codes.CIRCLE, cells=self._cells(named))

    def _cells(self, node: Node) -> tuple[int, ...]:
        return self.slot_map.on_sheet(*self.definition.cells_of(node, area_of(self._path)))

    def _filled(self, area: str) -> Expression:
        grid = self.definition.grids[area]
        cells = self.slot_map.on_sheet(area, [cell for cell in grid.cells if cell not in grid.start])
        if not cells:
            return constant(0)
        follow_each_other = cells == tuple(range(cells[0], cells[0] + len(cells)))
        return Expression(codes.MARKS, a=codes.CIRCLE, b=int(follow_each_other), cells=cells)

    def _is_closed(self, area: str) -> Expression:
        if area not in self.slot_map.closed:
            return constant(0)
        return Expression(codes.SEAT_SLOT, a=self.slot_map.closed[area])

    def _count_areas(self, condition_on: Callable[[str], Expression]) -> Expression:
        """How many areas meet a condition."""
        return _apply(codes.SUM, _apply(codes.LIST, *map(condition_on, self.slot_map.areas)))

    def _for_any_seat(self, node: Node) -> Expression:
        """An expression without what stands in for its parts, which holds only for the selected seat."""
        instead = self.instead
        self.instead = None
        value = self.lower(node)
        self.instead = instead
        return value

    def _on_other_sheets(self, node: Node, whose: int, is_by_turn: bool) -> Expression:
        """Each seat keeps the value in a slot, where the others read it."""
        key = area_of(self._path), shape_of(node), is_by_turn
        if key not in self._seen:
            value = self._for_any_seat(node)
            self._seen[key] = _rank_of(node), Seen(self.slot_map.slot(), value, is_by_turn, self._path, node.offset)
        _, seen = self._seen[key]
        return Expression(codes.SEEN, (seen.value,), a=seen.slot, b=whose)


def _rank_of(node: Node) -> int:
    """Scores can read other sheets, so what reads a score is worked out later."""
    reads = topics_of(node)
    if Topic.TOTAL in reads:
        return 2
    return 1 if Topic.AREA_SCORES in reads else 0
