"""Works out from the rules which cells can ever be marked, and which bonuses can ever be won.

It starts from the blank sheet, and adds every entry that the rules could allow until nothing new turns up. Where a
rule reads the sheet, it tries every value that the sheet could have by then. So it may count too much as within
reach, but never too little: what it leaves out, no game can reach.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import product
from typing import Any

from ..engine.areas import AreaTable, Check, WayTable
from ..engine.bits import Mark
from ..engine.facts import Use, die_entry, die_facts, pending_entries
from ..engine.formulas import Facts, Formula, Formulas
from ..engine.state import PLATTER, lies_in
from ..engine.tables import Tables
from ..errors import RulesetError
from ..language.expressions import Node
from ..language.grid import SIDES
from ..language.model import areas_entered, gifts, rewards_of

_TRIES = 1_000_000  # a few seconds' worth; the bundled games need less than a fiftieth
_SHEET = "sheet:"

Given = tuple[str, int | None, str | None]
"""The arguments of `Tables.gift`: a bonus, an action or a pending die, with its number and its area."""


class TooIntricate(Exception):
    """The rules have too many cases to go through."""


def _detached(node: Node) -> Node:
    """An expression in which all that reads the sheet is a plain fact, such as `sheet:filled:NAME`."""
    if node.kind == "word" and node.value in ("filled", "cell.touches_mark"):
        return node._replace(value=f"{_SHEET}{str(node.value).removeprefix('cell.')}:")
    if node.kind == "word" and str(node.value).partition(".")[0] in SIDES:
        return node._replace(value=_SHEET + str(node.value).replace(".", ":"))
    if node.kind == "call" and node.value in ("filled", "marks_in", "unspent", "won"):
        return Node("word", f"{_SHEET}{node.value}:{node.parts[0].value}", (), node.offset)
    return node._replace(parts=tuple(map(_detached, node.parts)))


def _is_changing(fact: str) -> bool:
    return fact == "previous" or fact.startswith(_SHEET)


def reads_sheet(formulas: Iterable[Formula | None]) -> bool:
    """Whether any of these formulas of a `Reach` depends on what the player has done before."""
    return any(_is_changing(fact) for formula in formulas if formula for fact in formula.facts)


class AreaReach:
    """What is known so far about one area."""

    def __init__(self, table: AreaTable) -> None:
        self.table, self.grid = table, table.bits.grid
        self.marks: dict[int, set[Mark]] = {cell: {mark} for cell, mark in self.grid.start.items()}
        self.entries: list[Facts] = []  # those that the area's rules can tell apart
        self.sources: list[set[str]] = []  # of each entry
        self.fitting: set[int] = set()  # the entries that fit some cell
        self.obstacles: dict[int, tuple[int, Check]] = {}  # by cell, the furthest requirement that refused an entry
        self.earned: set[str] = set()  # the rewards whose conditions an entry in one of their cells can meet
        self.won: set[str] = set()
        self.firing: defaultdict[int, set[tuple[int, str]]] = defaultdict(set)  # by effect: cell and prior content
        self.is_faulty = False  # whether a rule may raise a fault in play, which would explain any unreached cell
        self._known: dict[tuple[Any, ...], int] = {}

    def offer(self, entry: Facts) -> None:
        key = tuple([entry.get(fact) for fact in self.table.facts])
        if key not in self._known:
            self._known[key] = len(self.entries)
            self.entries.append(entry)
            self.sources.append(set())
        self.sources[self._known[key]].add(entry["source"])

    def filled(self) -> int:
        """The most cells that a player can have marked."""
        return len(self.marks) - len(self.grid.start)

    def holds(self, cell: int, counts: str) -> bool:
        """Whether a cell can come to count among the `marks`, or among the `crosses`."""
        return cell in self.marks and (counts == "marks" or self.marks[cell] != {"circle"})

    def is_open(self, way: WayTable, cell: int) -> bool:
        """Whether the cell, and those before it on the track, can be as the way needs them."""
        if way.way.over == "circle" and "circle" not in self.marks.get(cell, ()):
            return False
        counts = "crosses" if way.way.over == "circle" else "marks"
        return way.way.skipping or all(self.holds(other, counts) for other in reversed(_earlier(way, cell)))

    def previous(self, way: WayTable, cell: int) -> list[int | None]:
        """The numbers that can stand nearest before a cell on its track, with None if there may be none."""
        numbers: set[int] = set()
        for other in reversed(_earlier(way, cell)):
            marks = self.marks.get(other, set())
            numbers.update(mark for mark in marks if isinstance(mark, int))
            if marks <= numbers and (other in self.grid.start or not way.way.skipping):
                return [*sorted(numbers)]
        return [*sorted(numbers), None]


def _earlier(way: WayTable, cell: int) -> Sequence[int]:
    return way.track[: way.order.get(cell, 0)]


class Reach:
    """All that can be reached in a ruleset. `given` names what can be won. Raises `TooIntricate`."""

    def __init__(self, tables: Tables) -> None:
        self.tables, self.rules = tables, tables.rules
        definition = copy(tables.definition)
        definition.expressions = {path: _detached(tree) for path, tree in definition.expressions.items()}
        formulas = Formulas(definition, tables.bits)
        self.areas = {name: AreaReach(AreaTable(formulas, name)) for name in self.rules.areas}
        self.given: set[str] = set()
        self._gifts: set[Given] = set()
        self._tried: dict[tuple[WayTable, int], tuple[int, dict[str, Sequence[Any]]]] = {}
        self._tries = 0
        for die in self.rules.dice:
            self._offer_die(die)
        for given in self.rules.rounds.bonuses[: max(self.rules.rounds.by_players)]:
            for name in gifts(given):
                self._give(name)
        while any([self._widen(area) for area in self.areas.values()]):  # noqa: C419 (every area, in each pass)
            pass

    def _spend(self, tries: int = 1) -> None:
        self._tries += tries
        if self._tries > _TRIES:
            raise TooIntricate

    # The entries on offer

    def _faces(self, dice: Iterable[str | None], lowest: int) -> Iterator[dict[str, int]]:
        names = sorted({die for die in dice if die})
        for faces in product(range(lowest, self.rules.faces + 1), repeat=len(names)):
            self._spend(3)
            yield dict(zip(names, faces, strict=True))

    def _uses(self) -> list[Use]:
        turn = self.rules.turn
        fields = range(1, turn.rolls + 1)
        sources = (turn.passive.source, turn.passive.otherwise, turn.solo.otherwise or "nothing")
        uses = [Use(True, field) for field in fields]
        uses += [Use(False, place) for place in (PLATTER, *fields) if any(lies_in(place, where) for where in sources)]
        extras = [name for name, action in self.rules.actions.items() if action.does == "extra_die"]
        return uses + [Use(*use) for use in product((True, False), (PLATTER, *fields), extras[:1])]

    def _offer_die(self, die: str) -> None:
        faces = range(1, self.rules.faces + 1)
        can_change = any(action.does == "change_number" for action in self.rules.actions.values())
        cases = [die_facts(die, face, use) for use in self._uses() for face in faces]
        for name in areas_entered(self.rules, self.rules.dice[die]):
            area = self.areas[name]
            table, partner = area.table, area.table.model.partners.get(die)
            read = table.facts if can_change and partner != die else [*table.facts, "die.face"]
            others = [other for other in (*table.dice_read, partner) if other != die]
            for facts in {tuple(map(facts.get, read)): facts for facts in cases}.values():
                for number in faces if can_change else (facts["die.face"],):
                    for shown in self._faces(others, 1):
                        try:
                            area.offer(die_entry(table, facts, number, shown | {die: facts["die.face"]}))
                        except RulesetError:
                            area.is_faulty = True

    def _give(self, name: str, number: int | None = None, target: str | None = None) -> None:
        bonus = self.rules.bonuses.get(name)
        if bonus and bonus.number != "same":
            number = None
        if (name, number, target) in self._gifts:
            return
        self._gifts.add((name, number, target))
        self.given.add(name)
        if action := self.rules.actions.get(name):
            for last in gifts(action.last_space):
                self._give(last)
        elif bonus is None or bonus.scores is None:
            for key, numbers in self.tables.targets(self.tables.gift(name, number, target)).items():
                self._offer_pending(self.areas[key], name, numbers)

    def _offer_pending(self, area: AreaReach, source: str, numbers: list[int] | None) -> None:
        table = area.table
        for shown, is_active in product(self._faces((*table.dice_read, table.model.bonus_partner), 0), (True, False)):
            try:
                for _, entry in pending_entries(table, source, numbers, is_active, shown):
                    self._spend()
                    area.offer(entry)
            except RulesetError:
                area.is_faulty = True

    # The cells that they can mark

    def _widen(self, area: AreaReach) -> bool:
        """Try each open cell for which something is new. Returns whether there was one."""
        is_new = False
        for way in area.table.ways:
            changing = sorted(filter(_is_changing, way.facts))
            for cell in way.spots:
                self._spend(1 + len(way.track) // 20)
                if not area.is_open(way, cell):
                    continue
                values = {fact: self._values(area, way, cell, fact) for fact in changing}
                count, known = self._tried.get((way, cell), (0, None))
                if (count, known) != (len(area.entries), values):
                    self._tried[way, cell], is_new = (len(area.entries), values), True
                    self._try(area, way, cell, range(count if known == values else 0, len(area.entries)), values)
        for key, reward in rewards_of(area.table.model).items():
            if key in area.earned and key not in area.won:
                cells = area.grid.select(key)
                if sum(area.holds(cell, reward.counts) for cell in cells) >= (reward.at or len(cells)):
                    area.won.add(key)
                    is_new = True
        return is_new

    def _values(self, area: AreaReach, way: WayTable, cell: int, fact: str) -> Sequence[Any]:
        """The values that a fact about the sheet can have when an entry goes in a cell."""
        if fact == "previous":
            return area.previous(way, cell)
        _, word, name = fact.split(":")
        grid, cells = area.grid, way.spots[cell].cells
        if word == "touches_mark":
            around = {near for part in cells for near in grid.neighbors(part)} - set(cells)
            return (False, True) if any(near in area.marks for near in around) else (False,)
        if word in SIDES:
            beside = grid.beside(cell, word)
            held = set() if beside is None else area.marks.get(beside, set())
            if name == "written":
                return sorted({0, *(mark for mark in held if isinstance(mark, int))})
            return (False, True) if held else (False,)
        if word == "marks_in":
            self._spend(len(grid.groups[name]) // 20)
            return range(sum(other in area.marks for other in grid.groups[name]) + 1)
        if word == "filled" and name in ("", grid.name):
            needed = () if way.way.skipping else _earlier(way, cell)
            return range(sum(other not in grid.start for other in needed), area.filled() + 1)
        if word == "filled":
            return range(self.areas[name].filled() + 1)
        if name not in self.given:
            return (0,)
        row = self.tables.bits.rows.get(name)
        return range((row.size if row else self._most_of(name)) + 1)

    def _most_of(self, bonus: str) -> int:
        """A bound on how often a scoring bonus can be won. A cell takes at most a circle and a cross."""
        rules = self.rules
        self._spend(sum(len(area.rewards) + 1 for area in rules.areas.values()))
        given = [*rules.rounds.bonuses, *(action.last_space for action in rules.actions.values())]
        given += [reward.give for area in rules.areas.values() for reward in rewards_of(area).values()]
        by_effects = sum(
            2 * len(self.areas[name].grid.cells) * len(rules.dice)
            for name, area in rules.areas.items()
            for effect in area.effects.values()
            if effect.give == bonus
        )
        return by_effects + sum(gifts(names).count(bonus) for names in given)

    def _try(self, area: AreaReach, way: WayTable, cell: int, entries: range, values: dict[str, Sequence[Any]]) -> None:
        fixed = [check for check in way.checks if not reads_sheet(check.formulas)]
        checks = fixed + [check for check in way.checks if check not in fixed]
        is_settled_by_one = not reads_sheet((way.write, *area.table.conditions))
        for index in entries:
            facts = area.entries[index] | {"cell": cell}
            for chosen in product(*values.values()):
                self._spend()
                facts.update(zip(values, chosen, strict=True))
                if "previous" in values:
                    facts["has_previous"], facts["previous"] = facts["previous"] is not None, facts["previous"] or 0
                try:
                    failed = next((place for place, check in enumerate(checks) if not check.holds(facts)), None)
                    if failed is None:
                        self._enter(area, way, cell, facts)
                        area.fitting.add(index)
                except RulesetError:
                    area.is_faulty = True
                    continue
                if failed is not None and failed >= area.obstacles.get(cell, (0,))[0]:
                    area.obstacles[cell] = failed, checks[failed]
                if is_settled_by_one if failed is None else failed < len(fixed):
                    break

    def _enter(self, area: AreaReach, way: WayTable, cell: int, facts: Facts) -> None:
        table, mark, cells = area.table, way.mark(facts), way.spots[cell].cells
        for part in cells:  # in a region, a number stands in the first cell
            area.marks.setdefault(part, set()).add(mark if part == cell or isinstance(mark, str) else "cross")
        for prize in {prize.key: prize for part in cells for prize in table.prizes.get(part, ())}.values():
            is_ahead = (self.tables.bits.blank & prize.mask).bit_count() < prize.needed
            gates = (table.rewards_if, prize.condition)
            if is_ahead and way.way.rewards and all(gate.run(facts) for gate in gates if gate):
                area.earned.add(prize.key)
                for name in prize.names:
                    self._give(name, facts["number"])
        for index, sequel in enumerate(table.sequels):
            if sequel.condition is None or sequel.condition.run(facts):
                if sequel.give:
                    self._give(sequel.give, facts["number"])
                elif index not in area.firing:
                    for die, face in product(self.rules.dice, range(1, self.rules.faces + 1)):
                        self._give(die, face, sequel.may_enter)
                area.firing[index].add((cell, way.way.over))
