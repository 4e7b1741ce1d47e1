"""Lowers an area: its ways and spots, its guards, rewards, effects and score terms."""

from collections import Counter
from collections.abc import Iterator

from ...language import model
from ...language.checks.readings import shape_of
from ...language.definition import Rule
from ...language.expressions import Node
from ..machine import codes
from ..machine.program import Area, Block, Effect, Expression, Guard, Reward, Spot, Term, Way
from .words import FACTS, Words, constant, topics, word

_SHEET = {"sheet", "area", "around", "scores", "players"}
_SAME_FOR_ALL = {"rules", "sheet", "area", "dice", "time", "role"}
_MARKS = {"empty": codes.EMPTY, "circle": codes.CIRCLE, "cross": codes.CROSS}


def mark_code(mark: int | str) -> int:
    return codes.ZERO + mark if isinstance(mark, int) else _MARKS[mark]


def is_settled(guard: Guard) -> bool:
    """Whether a guard reads only the number, the use and what is printed on the cell."""
    return all(
        read in ("faces", "number", "cell", *FACTS) or (read.startswith("cell.") and read != "cell.touches_mark")
        for read in guard.reads
    )


def is_chained(guard: Guard) -> bool:
    """Whether a guard reads only the number and the one before it."""
    return guard.needs_previous and guard.reads <= {"faces", "number", "previous"}


def reads_of(*trees: Node) -> frozenset[str]:
    """The words of some expressions, and each function of the table or the sheet, as `FUNCTION:NAME`."""
    calls = [
        node
        for tree in trees
        for node in tree.walk()
        if node.kind == "call" and topics(node._replace(parts=())) != {"rules"}
    ]
    return frozenset(
        [*(read for tree in trees for read in tree.words()), *(f"{n.value}:{n.parts[0].value}" for n in calls)]
    )


class AreaCompiler:
    def __init__(self, words: Words, name: str) -> None:
        self.words, self.layout, self.definition = words, words.layout, words.definition
        self.name, self.path = name, ("areas", name)
        self.model, self.grid = self.definition.rules.areas[name], self.definition.grids[name]
        self.ways = model.ways_of(self.model)
        self.hoisted: dict[object, Expression] = {}

    def compile(self) -> Area:
        words, path, layout = self.words, self.path, self.layout
        rewards = self._rewards()
        guards = [self._guard(rule) for rule in self.definition.requirements(self.name)]
        cells = {name: self._cells(way) for name, way in self.ways.items()}
        users = Counter[tuple[int, str]]((cell, way.over) for name, way in self.ways.items() for cell in cells[name])
        ways = tuple(self._way(name, cells[name], guards, rewards, users) for name in self._in_order())
        is_plain = self.definition.expressions[(*path, "number")][:2] == ("word", "die.number")
        trees = [tree for at, tree in self.definition.expressions.items() if at[:3] == (*path, "score")]
        is_local = not any(topics(tree) & {"sheet", "time", "players"} for tree in trees)
        return Area(
            name=self.name,
            index=layout.areas[self.name],
            first_cell=layout.first_cell[self.name],
            blocks=tuple(self._blocks(ways)),
            number=None if is_plain else words.at(*path, "number"),
            ways=ways,
            hoisted=tuple(self.hoisted.values()),
            rewards_if=words.optional(*path, "rewards_if"),
            effects=tuple(self._effect(name, effect) for name, effect in self.model.effects.items()),
            terms=tuple(self._term(name, term) for name, term in self.model.score.items()),
            score_slot=layout.slot() if is_local else -1,
            closes=words.optional(*path, "closes"),
            closed_slot=layout.closed.get(self.name, -1),
        )

    def _sheet(self, cells: tuple[int, ...] | list[int]) -> tuple[int, ...]:
        return self.layout.on_sheet(self.name, cells)

    def _track(self, way: model.Way) -> tuple[int, ...]:
        return self.grid.select(way.along) if way.along else ()

    def _in_order(self) -> list[str]:
        """The ways in the order of their moves, in which those along one track stand together."""
        together: dict[object, list[str]] = {}
        for name, way in self.ways.items():
            together.setdefault(self._track(way) or name, []).append(name)
        return [name for names in together.values() for name in names]

    def _cells(self, way: model.Way) -> list[int]:
        grid, allowed = self.grid, set(self.grid.select(way.cells))
        cells = self._track(way) or grid.cells
        return [
            cell
            for cell in cells
            if cell in allowed and cell in grid.regions and grid.start.get(cell) in (None, way.over)
        ]

    def _guard(self, rule: Rule) -> Guard:
        trees = [self.definition.expressions[path] for path in (rule.condition, rule.then) if path]
        if not any(way.along for way in self.ways.values()) and self.words.instead is None:
            self.words.instead = self._hoist
        test = self.words.at(*rule.then)
        if rule.condition:
            test = Expression(codes.IF_ELSE, (self.words.at(*rule.condition), test, constant(1)))
        if self.words.instead == self._hoist:
            self.words.instead = None
        reads = reads_of(*trees)
        return Guard(
            rule.name, test, "previous" in reads, sum(len(list(tree.walk())) for tree in trees), reads, rule.then
        )

    def _hoist(self, node: Node) -> Expression | None:
        """Where many cells are tried, a condition on the dice or the sheet alone is worked out once for all."""
        if not (node.is_condition() and {"rules"} != topics(node) <= _SAME_FOR_ALL):
            return None
        if any(part.kind in ("*", "//", "%") for part in node.walk()):  # it might fail where no rule asks for it
            return None
        if (key := shape_of(node)) not in self.hoisted:
            self.words.instead = None
            self.hoisted[key] = self.words.lower(node)
            self.words.instead = self._hoist
        return Expression(codes.GIVEN, a=list(self.hoisted).index(key))

    def _reads_sheet(self, guard: Guard) -> bool:
        paths = [guard.path, (*guard.path[:-1], "if")] if guard.path[-1] == "then" else [guard.path]
        trees = [self.definition.expressions[path] for path in paths if path in self.definition.expressions]
        return any(topics(tree) & _SHEET for tree in trees) or bool(guard.reads & {"previous", "cell.touches_mark"})

    def _way(
        self,
        name: str,
        cells: list[int],
        shared: list[Guard],
        rewards: dict[int, list[Reward]],
        users: Counter[tuple[int, str]],
    ) -> Way:
        way, grid, first = self.ways[name], self.grid, self.layout.first_cell[self.name]
        guards = shared + [self._guard(rule) for rule in self.definition.requirements(self.name, name)]
        guards.sort(key=self._reads_sheet)  # a refusal names what is wrong with the entry itself first
        done, track = codes.CROSS if way.over == "circle" else codes.CIRCLE, self._track(way)
        free = [cell for cell in track if mark_code(grid.start.get(cell, "empty")) < done]
        places, orders = ({cell: index for index, cell in enumerate(line)} for line in (track, free))
        spots = {}
        for cell in cells:
            region = grid.regions[cell]
            touched = Counter(reward for part in region for reward in rewards.get(part, ()))
            option = name if users[cell, way.over] > 1 else None
            spots[cell] = Spot(
                first + cell, self._sheet(region), grid.label(cell), option, places.get(cell, 0), orders.get(cell, 0),
                tuple(touched), tuple(touched.values()),
            )  # fmt: skip
        return Way(
            name=name,
            area=self.layout.areas[self.name],
            over=_MARKS[way.over],
            done=done,
            mark=_MARKS[way.mark],
            write=self.words.optional(*self.path, "ways", name, "write"),
            wins_rewards=way.rewards,
            track=self._sheet(track),
            free=self._sheet(free),
            cursor=self.layout.slot() if track else -1,
            skipping=way.skipping,
            spots=tuple(spots.values()),
            guards=tuple(guards),
            open_guards=tuple(guard for guard in guards if not (is_settled(guard) or is_chained(guard))),
            at={spot.cell: spot for spot in spots.values()},
            by_order=(*(spots.get(cell) for cell in free), None),
            has_regions=bool(track) and any(len(spot.cells) > 1 for spot in spots.values()),
        )

    def _blocks(self, ways: tuple[Way, ...]) -> Iterator[Block]:
        pairs = [(way, spot) for way in ways for spot in way.spots]
        for start in range(0, len(pairs), codes.BLOCK):
            slot, first, guarded = self.layout.slot(), start // codes.BLOCK * codes.BIT_HASH, 0
            hashed = [pairs[start]] * codes.BIT_HASH
            for place, (way, spot) in enumerate(pairs[start : start + codes.BLOCK]):
                spot.slot, spot.bit, spot.index = slot, 1 << place, first + (1 << place) % codes.BIT_HASH
                hashed[spot.index - first] = way, spot
                guarded |= spot.bit * (not all(map(is_settled, way.guards)))
            yield Block(slot, first, tuple(spot for _, spot in hashed), tuple(way for way, _ in hashed), guarded)

    def _rewards(self) -> dict[int, list[Reward]]:
        """For each cell, the rewards that it counts towards."""
        found: dict[int, list[Reward]] = {}
        for key, reward in model.rewards_of(self.model).items():
            cells, least = self.grid.select(key), codes.CIRCLE if reward.counts == "marks" else codes.CROSS
            gifts, otherwise = self.layout.gifts_of(reward.give), self.layout.gifts_of(reward.otherwise)
            condition = self.words.optional(*self.path, "rewards", key, "if")
            lowered = Reward(key, self._sheet(cells), least, reward.at or len(cells), gifts, otherwise, condition)
            for cell in cells:
                found.setdefault(cell, []).append(lowered)
        return found

    def _effect(self, name: str, effect: model.Effect) -> Effect:
        condition, for_each_die = (
            self.words.optional(*self.path, "effects", name, key) for key in ("if", "for_each_die")
        )
        gift, area = (
            self.layout.gift_index.get(effect.give or "", -1),
            self.layout.areas.get(effect.may_enter or "", -1),
        )
        return Effect(condition, for_each_die, gift, area)

    def _term(self, name: str, term: model.Term) -> Term:
        path = (*self.path, "score", name)
        points = self.words.optional(*path, "points") or self.words.optional(*path, "counts") or word(str(term.counts))
        return Term(
            name=name,
            parts=tuple(map(self._sheet, self.grid.parts(term))),
            needs_mark=term.each == "cell",
            condition=self.words.optional(*path, "if"),
            points=points,
            listed=tuple(term.points) if isinstance(term.points, list) else (),
            by_count=tuple(term.by_count or ()),
            by_number=term.by_number,
        )
