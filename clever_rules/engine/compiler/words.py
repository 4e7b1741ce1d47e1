"""Lowers expressions to the machine's instructions. A new word of `vocabulary` needs a line here."""

from collections.abc import Callable

from ...language.checks.readings import shape_of, topic_of
from ...language.expressions import Node
from ...language.faults import Path
from ...language.grid import SIDES
from ...language.model import rounds_of
from ..machine import codes as c
from ..machine.program import Expression, Seen
from .layout import PLACE_BITS, Layout

FACTS = (
    "die.field", "die.on_field", "die.on_platter", "entry.is_die", "entry.is_bonus", "entry.is_extra",
    "entry.is_active", "entry.is_passive", "entry.field",
)  # fmt: skip
"""The words that a `Use` answers, in its order."""

_OTHER = Expression(c.OTHER)
_CELLS = {"cell": Expression(c.CELL), "first": Expression(c.FIRST, a=c.CIRCLE), "last": Expression(c.LAST, a=c.CIRCLE)}
_WORDS = {
    "number": Expression(c.NUMBER),
    "previous": Expression(c.PREVIOUS),
    "source": Expression(c.SOURCE),
    "die.face": Expression(c.FACE),
    "die.number": Expression(c.COUNTS_AS),
    "partner.face": Expression(c.PARTNER),
    **{word: Expression(c.FACT, a=index) for index, word in enumerate(FACTS)},
    "die.is_flagged": Expression(c.IS_FLAGGED, (Expression(c.SOURCE),)),
    "other": _OTHER,
    "other.face": Expression(c.OTHER_FACE),
    "other.is_flagged": Expression(c.IS_FLAGGED, (_OTHER,)),
    "other.in_pool": Expression(c.LIES_IN, (_OTHER,), c.IN_POOL),
    "other.on_field": Expression(c.LIES_IN, (_OTHER,), c.ON_FIELDS),
    "other.on_platter": Expression(c.LIES_IN, (_OTHER,), c.ON_PLATTER),
    "other.is_swept": Expression(c.IS_SWEPT),
    "hand": Expression(c.HAND),
    **{place: Expression(c.DICE, a=PLACE_BITS[place]) for place in ("pool", "platter", "fields")},
    "cell.touches_mark": Expression(c.TOUCHES_MARK),
    "numbers_around": Expression(c.AROUND),
    "marks": Expression(c.MARKS, a=c.CIRCLE),
    "crosses": Expression(c.MARKS, a=c.CROSS),
    "is_full": Expression(c.IS_FULL, a=c.CIRCLE),
    "numbers": Expression(c.NUMBERS),
    "total": Expression(c.SUM, (Expression(c.NUMBERS),)),
    "runs": Expression(c.RUNS),
    "patches": Expression(c.PATCHES),
    "score": Expression(c.TOTAL),
    "round": Expression(c.TABLE_SLOT, a=c.ROUND_NUMBER),
    "roll": Expression(c.TABLE_SLOT, a=c.ROLL_NUMBER),
    "players": Expression(c.PLAYERS),
    "seat": Expression(c.SEAT),
    "player.is_active": Expression(c.IS_ACTIVE),
}


def constant(number: int) -> Expression:
    return Expression(c.CONSTANT, a=number)


def word(name: str) -> Expression:
    """A word that means the same in every ruleset."""
    return _WORDS[name]


def _op(op: int, *parts: Expression) -> Expression:
    return Expression(op, parts)


def _not(part: Expression) -> Expression:
    return _op(c.NOT, part)


def _is_positive(part: Expression) -> Expression:
    return _op(c.LESS, constant(0), part)


_COMBINED: dict[str, Callable[..., Expression]] = {
    "+": lambda x, y: _op(c.ADD, x, y),
    "-": lambda x, y: _op(c.SUBTRACT, x, y),
    "==": lambda x, y: _op(c.EQUAL, x, y),
    "!=": lambda x, y: _not(_op(c.EQUAL, x, y)),
    "<": lambda x, y: _op(c.LESS, x, y),
    "<=": lambda x, y: _op(c.AT_MOST, x, y),
    ">": lambda x, y: _op(c.LESS, y, x),
    ">=": lambda x, y: _op(c.AT_MOST, y, x),
    "not": _not,
    "negative": lambda x: _op(c.SUBTRACT, constant(0), x),
    "and": lambda *parts: _op(c.AND, *parts),
    "or": lambda *parts: _op(c.OR, *parts),
    "if": lambda *parts: _op(c.IF_ELSE, *parts),
    "in": lambda *parts: _op(c.ONE_OF, *parts),
    "among": lambda x, items: _is_positive(_op(c.COUNT_OF, items, x)),
    "each >": lambda x, items: _op(c.ALL_BELOW, items, x),
    "each <": lambda x, items: _op(c.ALL_ABOVE, items, x),
    "each >=": lambda x, items: _op(c.ALL_BELOW, items, _op(c.ADD, x, constant(1))),
    "each <=": lambda x, items: _op(c.ALL_ABOVE, items, _op(c.SUBTRACT, x, constant(1))),
    "each ==": lambda x, items: _op(c.ALL_EQUAL, items, x),
    "each !=": lambda x, items: _not(_op(c.COUNT_OF, items, x)),
    "abs": lambda x: _op(c.ABSOLUTE, x),
    "half": lambda x: _op(c.DIVIDE, _op(c.ADD, x, constant(1)), constant(2)),
    "is_even": lambda x: _not(_op(c.REMAINDER, x, constant(2))),
    "is_odd": lambda x: _op(c.REMAINDER, x, constant(2)),
    "min": lambda *parts: _op(c.MINIMUM, _listed(parts)),
    "max": lambda *parts: _op(c.MAXIMUM, _listed(parts)),
    "sum": lambda *parts: _op(c.SUM, _listed(parts)),
    "alike": lambda items: _op(c.ALIKE, items),
    "different": lambda items: _op(c.DIFFERENT, items),
    "straight": lambda items: _op(c.STRAIGHT, items),
    "lowest": lambda items, rank: _op(c.RANKED, items, rank),
    "highest": lambda items, rank: Expression(c.RANKED, (items, rank), 1),
    "any": lambda items: _op(c.MAXIMUM, items),
    "all": lambda items: _op(c.ALL_ABOVE, items, constant(0)),
}
_WHOSE = {
    "others": c.OTHER_PLAYERS,
    "everyone": c.ALL_PLAYERS,
    "next_player": c.NEXT_PLAYER,
    "previous_player": c.PREVIOUS_PLAYER,
}
_CHECKED = {"*": c.MULTIPLY, "//": c.DIVIDE, "%": c.REMAINDER}  # these can fail in play, and so know their place


def _listed(parts: tuple[Expression, ...]) -> Expression:
    return parts[0] if parts[0].op >= c.LIST else _op(c.LIST, *parts)


def topics(node: Node) -> set[str]:
    """All that an expression reads."""
    return {topic_of(part) for part in node.walk()}


class Words:
    """Lowers the expressions of one ruleset. `instead` may stand in for any part of one."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.definition = layout, layout.definition
        self.instead: Callable[[Node], Expression | None] | None = None
        self._seen: dict[object, tuple[int, Seen]] = {}
        self._path: Path = ()

    def at(self, *path: str | int) -> Expression:
        self._path = path
        e = self.lower(self.definition.expressions[path])
        return Expression(e.op, e.parts, e.a, e.b, e.table, e.cells, e.members, path, e.offset)

    def optional(self, *path: str | int) -> Expression | None:
        return self.at(*path) if path in self.definition.expressions else None

    def seen(self) -> tuple[Seen, ...]:
        """What is read on other sheets: first what reads no score, then what reads areas, and last the totals."""
        return tuple(seen for _, seen in sorted(self._seen.values(), key=lambda pair: pair[0]))

    @property
    def _area(self) -> str | None:
        return str(self._path[1]) if self._path[0] == "areas" else None

    def lower(self, node: Node) -> Expression:
        kind, value = node.kind, node.value
        if self.instead and (found := self.instead(node)):
            return found
        if isinstance(value, int):
            return constant(int(value))
        if kind == "word":
            return _WORDS.get(str(value)) or self._word(str(value))
        if kind == "own":
            return self.lower(node.parts[0])
        if kind == "is":
            named = [str(part.value) for part in node.parts]
            self.layout.mask([name for name in named if name in self.definition.rules.dice])
            return Expression(
                c.MEMBER, (_WORDS[str(value)],), members=frozenset(map(self.layout.sources.__getitem__, named))
            )
        if kind == "in_group":
            return Expression(c.MEMBER, (_CELLS["cell"],), members=frozenset(self._cells(node._replace(kind="name"))))
        if kind == "call" and topic_of(node) == "players":
            return self._on_other_sheets(node.parts[0], _WHOSE[str(value)])
        if kind == "call" and node.parts[0].kind in ("name", "cells"):
            return self._lookup(str(value), node.parts[0])
        parts = tuple(map(self.lower, node.parts))
        if kind in _CHECKED:
            offset = node.offset if kind == "*" else node.parts[1].offset
            return Expression(_CHECKED[kind], parts, path=self._path, offset=offset)
        if value == "count":
            is_list, is_truths = parts[0].op >= c.LIST, self._is_truths(node.parts[0])
            return (
                _op(c.SUM, _listed(parts))
                if is_truths or not is_list
                else _op(c.COUNT_OF if parts[1:] else c.LENGTH, *parts)
            )
        return _COMBINED[f"each {value}" if kind == "each" else str(value or kind)](*parts)

    def _is_truths(self, node: Node) -> bool:
        while node.kind == "own":
            node = node.parts[0]
        return topic_of(node) == "players" and node.parts[0].is_condition()

    def _cells(self, node: Node) -> tuple[int, ...]:
        return self.layout.on_sheet(*self.definition.cells_of(node, self._area))

    def _filled(self, area: str) -> Expression:
        grid = self.definition.grids[area]
        cells = self.layout.on_sheet(area, [cell for cell in grid.cells if cell not in grid.start])
        return Expression(c.MARKS, a=c.CIRCLE, cells=cells) if cells else constant(0)

    def _is_closed(self, area: str) -> Expression:
        return Expression(c.SEAT_SLOT, a=self.layout.closed[area]) if area in self.layout.closed else constant(0)

    def _word(self, name: str) -> Expression:
        layout, areas = self.layout, self.layout.areas
        if name == "faces":
            return constant(self.definition.rules.faces)
        if name == "rounds":
            return Expression(c.FIGURE, (_WORDS["players"],), table=(0, *rounds_of(self.definition.rules)))
        if name == "filled":
            return self._filled(str(self._area))
        if name in layout.counts:
            return Expression(c.SEAT_SLOT, a=layout.counts[name])
        if name == "areas":
            return _op(c.LIST, *(Expression(c.AREA_SCORE, a=index) for index in areas.values()))
        if name.startswith("areas_"):
            test = {
                "areas_started": lambda area: _is_positive(self._filled(area)),
                "areas_full": lambda area: self._lookup("is_full", Node("cells", area)),
                "areas_closed": self._is_closed,
            }[name]
            return _op(c.SUM, _op(c.LIST, *map(test, areas)))
        if name.startswith("numbers_"):
            return Expression(c.ALONG, table=layout.table(f"beyond {name.removeprefix('numbers_')}"))
        owner, _, attribute = name.partition(".")
        cell = Expression(c.FIGURE, (_CELLS["cell"],), table=layout.table(owner)) if owner in SIDES else _CELLS[owner]
        if attribute in ("written", "is_marked"):
            return _op(c.NUMBER_IN if attribute == "written" else c.IS_MARKED, cell)
        return Expression(c.FIGURE, (cell,), table=layout.table(attribute))

    def _lookup(self, function: str, named: Node) -> Expression:
        layout, name = self.layout, str(named.value)
        match function:
            case "number_of" | "in_hand":
                layout.mask([name])
                is_entry = self._path[0] == "areas"
                return Expression(
                    c.NUMBER_OF if function == "number_of" else c.IN_HAND, a=layout.sources[name], b=is_entry
                )
            case "score":
                return Expression(c.AREA_SCORE, a=layout.areas[name])
            case "filled":
                return self._filled(name)
            case "is_closed":
                return self._is_closed(name)
            case "entries" | "passes":
                return Expression(c.SEAT_SLOT, a=layout.counts[f"{function}({name})"])
            case "won" | "has" | "unspent":
                count = Expression(c.SEAT_SLOT, a=layout.gifts[name].slot + (function == "unspent"))
                return _is_positive(count) if function == "has" else count
            case "empty":
                return Expression(c.UNMARKED, table=layout.table("printed"), cells=self._cells(named))
        op = {"marks_in": c.MARKS, "is_full": c.IS_FULL, "numbers_in": c.NUMBERS}[function]
        return Expression(op, a=c.CIRCLE, cells=self._cells(named))

    def _on_other_sheets(self, node: Node, whose: int) -> Expression:
        key = self._area, shape_of(node)
        if key not in self._seen:
            instead, self.instead = self.instead, None
            value, self.instead = self.lower(node), instead
            level = 2 if "score" in node.words() else int("scores" in topics(node))
            located = Expression(c.ADD, (value, constant(0)), path=self._path, offset=node.offset)
            self._seen[key] = level, Seen(self.layout.slot(), located)
        seen = self._seen[key][1]
        return Expression(c.SEEN, seen.value.parts[:1], seen.slot, whose)
