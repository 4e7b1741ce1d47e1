"""Compiles an area: its ways and spots, its guards, rewards, effects and score terms."""

from collections import Counter
from collections.abc import Sequence

from ...language import model, topics
from ...language.analysis.reads import shape_of, topics_of
from ...language.definition import Rule
from ...language.expressions import Node
from ...language.topics import Topic
from ..bits import bit
from ..machine import codes
from ..machine.records import Area, Block, Effect, Expression, Guard, Reward, Spot, Term, Way
from .words import ExpressionCompiler, constant, word

_MARKS = {"empty": codes.EMPTY, "circle": codes.CIRCLE, "cross": codes.CROSS}


def mark_code(mark: int | str) -> int:
    """How the machine holds a number, or a mark that is given by its name."""
    return codes.ZERO + mark if isinstance(mark, int) else _MARKS[mark]


# What can be worked out at load, or once for many entries

_OF_THE_ENTRY = topics.PRINTED | {Topic.NUMBER, Topic.ORIGIN, Topic.KIND}
_ON_A_SHEET = topics.MARKED | topics.SHEET | topics.SCORES | {Topic.OTHER_PLAYERS}
_IN_THE_SCORED_AREA = topics.PRINTED | {Topic.PART, Topic.WRITTEN, Topic.AROUND}
_ABOUT_THE_CELL = topics.PRINTED | topics.AT_A_CELL | {Topic.TOUCHING, Topic.ENTRY_START}
_SAME_FOR_ALL_ENTRIES = topics.SHEET | topics.TIME | {Topic.AREA, Topic.HAND, Topic.DICE, Topic.ROLE}


def reads_entry_alone(guard: Guard) -> bool:
    """Whether a guard reads only the number, the entry's origin and what is printed on the cell."""
    return guard.reads <= _OF_THE_ENTRY


def reads_two_numbers(guard: Guard) -> bool:
    """Whether a guard reads only the number and the one before it."""
    return guard.needs_previous and guard.reads <= {Topic.NUMBER, Topic.PREVIOUS}


def reads_dice_and_cell(guard: Guard) -> bool:
    """Whether a guard reads only the number, the faces in hand and what is printed on the cell."""
    return guard.reads <= topics.PRINTED | {Topic.NUMBER, Topic.HAND} and not any(map(can_fail, guard.trees))


def _reads_a_sheet(guard: Guard) -> bool:
    return not guard.reads.isdisjoint(_ON_A_SHEET)


def _is_same_for_all_entries(tree: Node) -> bool:
    """Whether an expression reads the position, but nothing of the cell or the number that is being tried."""
    reads = topics_of(tree)
    return bool(reads) and reads <= _SAME_FOR_ALL_ENTRIES


def can_fail(tree: Node) -> bool:
    return any(node.kind in ("*", "//", "%", "for") for node in tree.walk())


class AreaCompiler:
    """Compiles one area. Cells count within the area's grid, until `_on_sheet` numbers them across the sheet."""

    def __init__(self, words: ExpressionCompiler, name: str) -> None:
        self.words = words
        self.slot_map = words.slot_map
        self.definition = words.definition
        self.name = name
        self.path = ("areas", name)
        self.model = self.definition.rules.areas[name]
        self.grid = self.definition.grids[name]
        self.ways = model.ways_of(self.model)
        self.cells_by_way = {way_name: self._cells_of(way) for way_name, way in self.ways.items()}
        self.common_parts: dict[object, Expression] = {}  # by their shape

    def compile(self) -> Area:
        rewards = self._rewards_by_cell()
        guards = [self._guard(rule) for rule in self.definition.requirements(self.name)]
        ways = tuple(self._way(name, guards, rewards) for name in self._way_names_in_order())
        return Area(
            name=self.name,
            index=self.slot_map.areas[self.name],
            first_cell=self.slot_map.first_cell[self.name],
            blocks=self._blocks(ways),
            number=self._formula(),
            ways=ways,
            common_parts=tuple(self.common_parts.values()),
            rewards_if=self.words.optional(*self.path, "rewards_if"),
            effects=tuple(self._effect(name, effect) for name, effect in self.model.effects.items()),
            terms=tuple(self._term(name, term) for name, term in self.model.score.items()),
            score_slot=self.slot_map.slot() if self._can_cache_score() else codes.NONE,
            closes=self.words.optional(*self.path, "closes"),
            closed_slot=self.slot_map.closed.get(self.name, codes.NONE),
            latest_slot=self.slot_map.latest.get(self.name, codes.NONE),
        )

    def _on_sheet(self, cells: Sequence[int]) -> tuple[int, ...]:
        return self.slot_map.on_sheet(self.name, cells)

    def _formula(self) -> Expression | None:
        """The number that a die enters, or None if that is just its own."""
        tree = self.definition.expressions[(*self.path, "number")]
        if tree.kind == "word" and tree.value == "die.number":
            return None
        return self.words.at(*self.path, "number")

    # Guards

    def _guard(self, rule: Rule) -> Guard:
        trees = tuple(self.definition.expressions[path] for path in (rule.condition, rule.then) if path)
        reads = topics_of(*trees)
        return Guard(
            name=rule.name,
            test=self._test_of(rule),
            needs_previous=Topic.PREVIOUS in reads,
            size=sum(len(list(tree.walk())) for tree in trees),
            reads=reads,
            trees=trees,
            path=rule.then,
        )

    def _test_of(self, rule: Rule) -> Expression:
        """A requirement as one expression. Without a track many cells are tried, so common parts are taken out."""
        has_track = any(way.along for way in self.ways.values())
        takes_out_parts = not has_track and self.words.instead is None
        if takes_out_parts:
            self.words.instead = self._common_part
        test = self.words.at(*rule.then)
        if rule.condition:
            test = Expression(codes.IF_ELSE, (self.words.at(*rule.condition), test, constant(1)))
        if takes_out_parts:
            self.words.instead = None
        return test

    def _common_part(self, node: Node) -> Expression | None:
        """What stands in for a condition that is worked out once for all entries, or None if it cannot be."""
        if not node.is_condition() or not _is_same_for_all_entries(node):
            return None
        if can_fail(node):  # it might then fail where no rule asks for it
            return None
        shape = shape_of(node)
        if shape not in self.common_parts:
            self.words.instead = None
            self.common_parts[shape] = self.words.lower(node)
            self.words.instead = self._common_part
        return Expression(codes.COMMON_VALUE, a=list(self.common_parts).index(shape))

    # Ways and spots

    def _track_of(self, way: model.Way) -> tuple[int, ...]:
        return self.grid.select(way.along) if way.along else ()

    def _way_names_in_order(self) -> list[str]:
        """The ways in the order of their moves, in which those along one track stand together."""
        groups: dict[object, list[str]] = {}
        for name, way in self.ways.items():
            groups.setdefault(self._track_of(way) or name, []).append(name)
        return [name for group in groups.values() for name in group]

    def _cells_of(self, way: model.Way) -> list[int]:
        """The cells that a way can mark, along its track if it has one. The first cell of a region stands for it."""
        allowed = set(self.grid.select(way.cells))
        cells = []
        for cell in self._track_of(way) or self.grid.cells:
            is_unmarked_for_way = self.grid.start.get(cell) in (None, way.over)
            if cell in allowed and cell in self.grid.regions and is_unmarked_for_way:
                cells.append(cell)
        return cells

    def _cells_of_rival_ways(self, name: str) -> set[int]:
        """The cells that other ways can mark at the same time as this one. A move there has to name its way."""
        cells: set[int] = set()
        for other_name, other in self.ways.items():
            if other_name != name and other.over == self.ways[name].over:
                cells.update(self.cells_by_way[other_name])
        return cells

    def _way(self, name: str, area_guards: list[Guard], rewards: dict[int, list[Reward]]) -> Way:
        way = self.ways[name]
        all_guards = area_guards + [self._guard(rule) for rule in self.definition.requirements(self.name, name)]
        # A refusal names the first guard that fails, and what is wrong with the entry itself should come first.
        guards = sorted(all_guards, key=_reads_a_sheet)
        in_play = [guard for guard in guards if not reads_entry_alone(guard) and not reads_two_numbers(guard)]

        track = self._track_of(way)
        done = codes.CROSS if way.over == "circle" else codes.CIRCLE
        free = [cell for cell in track if mark_code(self.grid.start.get(cell, "empty")) < done]
        spots = self._spots(name, track, free, rewards)
        if way.connected_cells is not None:
            self.words.needs_neighbors = True
        return Way(
            name=name,
            area=self.slot_map.areas[self.name],
            over=_MARKS[way.over],
            done=done,
            mark=_MARKS[way.mark],
            write=self.words.optional(*self.path, "ways", name, "write"),
            wins_rewards=way.rewards,
            track=self._on_sheet(track),
            free=self._on_sheet(free),
            cursor=self.slot_map.slot() if track else codes.NONE,
            skipping=way.skipping,
            spots=tuple(spots.values()),
            guards=tuple(guards),
            guards_in_play=tuple(in_play),
            at={spot.cell: spot for spot in spots.values()},
            by_cell=tuple(spots.get(cell) for cell in range(self.grid.rows * self.grid.columns)),
            by_order=(*(spots.get(cell) for cell in free), None),
            has_regions=bool(track) and any(len(spot.cells) > 1 for spot in spots.values()),
            gifts=self.slot_map.gifts_of(way.give),
            size=self.words.optional(*self.path, "ways", name, "connected_cells"),
        )

    def _spots(
        self, way_name: str, track: Sequence[int], free: Sequence[int], rewards: dict[int, list[Reward]]
    ) -> dict[int, Spot]:
        """A way's spots, by their cell."""
        places = {cell: place for place, cell in enumerate(track)}
        orders = {cell: order for order, cell in enumerate(free)}
        contested = self._cells_of_rival_ways(way_name)
        spots = {}
        for cell in self.cells_by_way[way_name]:
            region = self.grid.regions[cell]
            overlaps = Counter(reward for member in region for reward in rewards.get(member, ()))
            spots[cell] = Spot(
                cell=self.slot_map.first_cell[self.name] + cell,
                cells=self._on_sheet(region),
                label=self.grid.label(cell),
                option=way_name if cell in contested else None,
                place=places.get(cell, 0),
                order=orders.get(cell, 0),
                rewards=tuple(overlaps),
                overlaps=tuple(overlaps.values()),
            )
        return spots

    def _blocks(self, ways: tuple[Way, ...]) -> tuple[Block, ...]:
        members = [(way, spot) for way in ways for spot in way.spots]
        starts = range(0, len(members), codes.BLOCK)
        return tuple(self._block(index, members[start : start + codes.BLOCK]) for index, start in enumerate(starts))

    def _block(self, index: int, members: list[tuple[Way, Spot]]) -> Block:
        """Make a block of some spots, and tell each where it stands."""
        slot = self.slot_map.slot()
        to_test = 0
        for place, (way, spot) in enumerate(members):
            spot.block = index
            spot.slot = slot
            spot.bit = bit(place)
            spot.index = index * codes.BLOCK + place
            if not all(reads_entry_alone(guard) for guard in way.guards):
                to_test |= spot.bit
        ways, spots = zip(*members, strict=True)
        return Block(index, slot, spots, ways, to_test)

    # Rewards, effects and scores

    def _rewards_by_cell(self) -> dict[int, list[Reward]]:
        """For each cell, the rewards that it counts towards."""
        by_cell: dict[int, list[Reward]] = {}
        for key, reward in model.rewards_of(self.model).items():
            cells = self.grid.select(key)
            compiled = Reward(
                key=key,
                cells=self._on_sheet(cells),
                least=codes.CIRCLE if reward.counts == "marks" else codes.CROSS,
                needed=reward.at or len(cells),
                gifts=self.slot_map.gifts_of(reward.give),
                otherwise=self.slot_map.gifts_of(reward.otherwise),
                condition=self.words.optional(*self.path, "rewards", key, "if"),
            )
            for cell in cells:
                by_cell.setdefault(cell, []).append(compiled)
        return by_cell

    def _effect(self, name: str, effect: model.Effect) -> Effect:
        path = (*self.path, "effects", name)
        condition = self.definition.expressions.get((*path, "if"))
        return Effect(
            condition=self.words.optional(*path, "if"),
            for_each_die=self.words.optional(*path, "for_each_die"),
            gift=self.slot_map.gift_index[effect.give] if effect.give else codes.NONE,
            area=self.slot_map.areas[effect.may_enter] if effect.may_enter else codes.NONE,
            reads_cell=condition is not None and not topics_of(condition).isdisjoint(_ABOUT_THE_CELL),
        )

    def _term(self, name: str, term: model.Term) -> Term:
        path = (*self.path, "score", name)
        points = self.words.optional(*path, "points") or self.words.optional(*path, "counts")
        return Term(
            name=name,
            parts=tuple(self._on_sheet(part) for part in self.grid.parts(term)),
            needs_mark=term.each == "cell",
            condition=self.words.optional(*path, "if"),
            points=points or word(str(term.counts)),
            listed=tuple(term.points) if isinstance(term.points, list) else (),
            by_count=tuple(term.by_count or ()),
            by_number=term.by_number,
        )

    def _can_cache_score(self) -> bool:
        """Whether the area's score can only change when its own cells do."""
        score_path = (*self.path, "score")
        for path, tree in self.definition.expressions.items():
            if path[: len(score_path)] == score_path and not topics_of(tree) <= _IN_THE_SCORED_AREA:
                return False
        return True
