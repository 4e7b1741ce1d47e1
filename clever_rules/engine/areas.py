"""An area in lowered form: where each way can mark, what it requires, and what an entry sets off."""

from collections import Counter
from typing import NamedTuple

from ..language import limits
from ..language.definition import Rule
from ..language.model import Way, gifts, rewards_of, ways_of
from .bits import AreaBits, Mark
from .formulas import Facts, Formula, Formulas


class Check(NamedTuple):
    """A lowered requirement."""

    rule: Rule
    condition: Formula | None
    then: Formula
    reads_previous: bool

    @property
    def formulas(self) -> tuple[Formula, ...]:
        return (self.condition, self.then) if self.condition else (self.then,)

    def holds(self, facts: Facts) -> bool:
        if self.reads_previous and not facts["has_previous"]:
            return True
        return bool((self.condition and not self.condition.run(facts)) or self.then.run(facts))


class Spot(NamedTuple):
    """A cell or region that a way can mark while `sheet & mask == wanted`."""

    cells: tuple[int, ...]
    mask: int
    wanted: int
    option: str | None


class Prize(NamedTuple):
    """A lowered reward: won when the set bits under `mask` reach `needed`."""

    key: str
    mask: int
    needed: int
    names: tuple[str, ...]
    condition: Formula | None


class Sequel(NamedTuple):
    """A lowered effect."""

    condition: Formula | None
    for_each_die: Formula | None
    give: str | None
    may_enter: str | None


class WayTable:
    """One way of an area. `fixed` requirements depend on the entry alone, `changing` ones on the sheet too."""

    def __init__(self, area: "AreaTable", name: str, way: Way) -> None:
        formulas, grid = area.formulas, area.bits.grid
        self.area, self.name, self.way = area, name, way
        self.track = grid.select(way.along) if way.along else ()
        self.order = {cell: index for index, cell in enumerate(self.track)}
        self.write = formulas.optional("areas", area.name, "ways", name, "write")
        own = [_check(formulas, rule) for rule in formulas.definition.requirements(area.name, name)]
        self.checks = area.checks + own
        self.changing = [check for check in self.checks if any(map(_reads_sheet, check.formulas))]
        self.fixed = [check for check in self.checks if check not in self.changing]
        outcome = [formula for formula in (self.write, *area.conditions) if formula]
        self.outcome_changes = any(map(_reads_sheet, outcome))
        read = [formula for check in self.checks for formula in check.formulas] + outcome
        self.facts = frozenset[str]().union(*(formula.facts for formula in read))
        self.reads_previous = "previous" in self.facts
        self.reads = area.bits.numbers(self.track) if self.reads_previous else 0
        for formula in read:
            self.reads |= formula.bits
        allowed = set(grid.select(way.cells))
        self.cells = [cell for cell in self.track or grid.cells if cell in allowed and self._can_mark(cell)]
        self.spots: dict[int, Spot] = {}

    def _can_mark(self, cell: int) -> bool:
        grid = self.area.bits.grid
        return cell in grid.regions and grid.start.get(cell) in (None, self.way.over)

    def place_spots(self, shared: set[tuple[int, str]]) -> None:
        """Work out the spots. `shared` holds each cell and prior content for which several ways compete."""
        bits, way = self.area.bits, self.way
        done = bits.crosses if way.over == "circle" else bits.marks
        free = [cell for cell in self.track if not done((cell,)) & self.area.formulas.bits.blank]
        whole, before, earlier = done(free), 0, {}
        for cell in free:
            earlier[cell] = before
            before |= done((cell,))
        for cell in self.cells:
            cells = bits.grid.regions[cell]
            wanted = bits.marks(cells) if way.over == "circle" else 0
            mask = done(cells) | wanted
            if self.track and way.skipping:
                mask |= whole ^ earlier[cell]
            elif self.track:
                mask, wanted = mask | earlier[cell], wanted | (earlier[cell] & ~done(cells))
            self.spots[cell] = Spot(cells, mask, wanted, self.name if (cell, way.over) in shared else None)

    def situate(self, facts: Facts, sheet: int, cell: int) -> Facts:
        """An entry's facts, with those that come from the sheet and the cell."""
        facts = {**facts, "sheet": sheet, "cell": cell}
        if self.reads_previous:
            previous, index = None, self.order.get(cell, 0)
            while index and previous is None:
                index -= 1
                previous = self.area.bits.written(sheet, self.track[index])
            facts["previous"], facts["has_previous"] = previous or 0, previous is not None
        return facts

    def mark(self, facts: Facts) -> Mark:
        if self.write is None:
            return self.way.mark
        number = self.write.run(facts)
        if abs(number) > limits.WRITTEN:
            message = f"in play, this writes {number}, but a cell holds -{limits.WRITTEN} to {limits.WRITTEN}"
            raise self.area.formulas.error(self.write.path, message)
        return number


class AreaTable:
    """One area. `facts` names all that its rules read about an entry, so entries alike in those share their moves."""

    def __init__(self, formulas: Formulas, name: str) -> None:
        definition, path = formulas.definition, ("areas", name)
        self.formulas, self.name, self.model = formulas, name, definition.rules.areas[name]
        self.bits: AreaBits = formulas.bits.areas[name]
        self.number = formulas.at(*path, "number")
        self.checks = [_check(formulas, rule) for rule in definition.requirements(name)]
        self.rewards_if = formulas.optional(*path, "rewards_if")
        self.prizes: dict[int, list[Prize]] = {}
        self.conditions = [self.rewards_if]
        for key, reward in rewards_of(self.model).items():
            cells, condition = self.bits.grid.select(key), formulas.optional(*path, "rewards", key, "if")
            prize = Prize(
                key, self.bits.counted(cells, reward.counts), reward.at or len(cells), gifts(reward.give), condition
            )
            self.conditions.append(condition)
            for cell in cells:
                self.prizes.setdefault(cell, []).append(prize)
        self.sequels = [
            Sequel(
                formulas.optional(*path, "effects", key, "if"),
                formulas.optional(*path, "effects", key, "for_each_die"),
                effect.give,
                effect.may_enter,
            )
            for key, effect in self.model.effects.items()
        ]
        self.conditions += [sequel.condition for sequel in self.sequels]
        self.ways = [WayTable(self, key, way) for key, way in ways_of(self.model).items()]
        users = Counter((cell, way.way.over) for way in self.ways for cell in way.cells)
        for way in self.ways:
            way.place_spots({spot for spot, count in users.items() if count > 1})
        read = [way.facts for way in self.ways] + [s.for_each_die.facts for s in self.sequels if s.for_each_die]
        self.facts = sorted(fact for fact in {"number"}.union(*read) if not fact.startswith(("previous", "other")))
        self.dice_read = [fact.partition(":")[2] for fact in self.facts if fact.startswith("number_of:")]

    def free_numbers(self) -> list[int]:
        """Every number that a die can enter here, from which a bonus chooses."""
        faces = range(1, self.formulas.definition.rules.faces + 1)
        partners = faces if "partner.face" in self.number.facts else (0,)
        return sorted(
            {self.number.run({"die.number": face, "partner.face": other}) for face in faces for other in partners}
        )


def _check(formulas: Formulas, rule: Rule) -> Check:
    condition, then = formulas.at(*rule.condition) if rule.condition else None, formulas.at(*rule.then)
    return Check(rule, condition, then, any("previous" in formula.facts for formula in (condition, then) if formula))


def _reads_sheet(formula: Formula) -> bool:
    return bool(formula.bits) or "previous" in formula.facts
