"""The checks of meaning. They hold a ruleset to all that the engine assumes, so that whatever loads can be played."""

from .. import limits
from ..damage import Damage
from ..definition import Definition
from ..faults import Allowance, Fault, Finding, Path, TooLarge
from ..grid import cell_allowance
from ..steps import PLACES
from ..syntax import KEYWORDS
from .areas import AreaChecker
from .chains import endless_chains
from .checker import Checker, Findings
from .course import CourseChecker
from .pieces import PieceChecker
from .readings import faults_of_reading

_NOTATION = ("pass", "skip", "as", "in", "for", "using")
_IN_MOVES = ("dice", "sums", "bonuses", "actions", "counters")
_KINDS = {
    "dice": "a die",
    "bonuses": "a bonus",
    "actions": "an action",
    "areas": "an area",
    "extras": "an extra",
    "sums": "a sum",
    "counters": "a counter",
}


def find_faults(definition: Definition, damage: Damage) -> Findings:
    """Every fault of meaning. On the way, it gives the definition the expressions that are sound."""
    return _GameChecker(definition, damage).all()


class _GameChecker(Checker):
    def all(self) -> Findings:
        if too_large := list(self.size()):
            yield from too_large
            return
        yield from self.names()
        yield from self.expressions()
        yield from PieceChecker(self.definition, self.damage).all()
        yield from CourseChecker(self.definition, self.damage).all()
        yield from self.areas()
        yield from faults_of_reading(self.definition, self.damage)
        yield from endless_chains(self.rules, self.damage)
        yield from self.examples()

    def size(self) -> Findings:
        total = 0
        for name, grid in self.definition.grids.items():
            total += grid.rows * grid.columns
            if grid.rows > limits.ROWS or grid.columns > limits.COLUMNS:
                most = f"at most {limits.ROWS} rows and {limits.COLUMNS} columns"
                yield Finding(("areas", name), f"an area may have {most}, but {name} has {grid.rows} by {grid.columns}")
            elif total > limits.CELLS:
                message = f"a sheet may have at most {limits.CELLS:,} cells, but with {name} it has {total:,}"
                yield Finding(("areas", name), message, causes=(("areas",),))
                return

    def names(self) -> Findings:
        rules = self.rules
        in_moves: list[Path] = [(key, name) for key in _IN_MOVES for name in getattr(rules, key)]
        areas: list[Path] = [("areas", name) for name in rules.areas]
        ways = [("areas", name, "ways", way) for name, area in rules.areas.items() for way in area.ways]
        groups = [("areas", name, "groups", group) for name, area in rules.areas.items() for group in area.groups]
        scoring = [("bonuses", name) for name, bonus in rules.bonuses.items() if bonus.scores is not None]
        in_scores = [*areas, *scoring, *(("extras", name) for name in rules.extras)]
        reserved: dict[Path, str] = {}
        for paths, words, use in (
            (
                [*in_moves, *areas, *groups, *(("words", name) for name in rules.words)],
                KEYWORDS,
                "a word of expressions",
            ),
            ([*in_moves, *areas, *ways], _NOTATION, "a word of the move notation"),
            ([("sums", name) for name in rules.sums], PLACES, "a place of dice"),
            (areas, ("any",), "the word for all areas"),
            (in_scores, ("total",), "the sum of all scores"),
        ):
            reserved |= {path: use for path in paths if path[-1] in words}
        for path, use in reserved.items():
            yield Finding(path, f"'{path[-1]}' is reserved as {use}; choose another name", in_key=True)
        yield from _clashes(in_moves, "dice, sums, bonuses, actions and counters share one set of names")
        yield from _clashes(in_scores, "areas, scoring bonuses and extras share one set of names in a score")

    def expressions(self) -> Findings:
        sound = self.definition.expressions = {}
        doubtful = [f"'{name}'" for name in self.rules.bonuses if self.damage.covers(("bonuses", name, "scores"))]
        broken = list(self.own_words())
        yield from broken
        doubtful += [f"word '{finding.path[1]}'" for finding in broken] + ["in the word '"] * bool(broken)
        for site in self.definition.sites():
            try:
                sound[site.path] = self.definition.parse(site)
            except Fault as fault:
                if not any(name in fault.message for name in doubtful):
                    yield Finding(site.path, fault.message, fault.offset)

    def own_words(self) -> Findings:
        for site in self.definition.own_words():
            try:
                self.definition.parse(site)
            except Fault as fault:
                if "say which area" not in fault.message:  # that shows where the word is used
                    yield Finding(site.path, fault.message, fault.offset)

    def areas(self) -> Findings:
        named = cell_allowance()
        message = f"this ruleset is too large: its ways and score terms may cover {limits.PLACES:,} places in all"
        places = Allowance(limits.PLACES, message)
        for name in self.rules.areas:
            try:
                yield from AreaChecker(self.definition, self.damage, name, named, places).all()
            except TooLarge as fault:
                yield Finding(("areas", name), fault.message, causes=(("areas",),))
                return

    def examples(self) -> Findings:
        """Only their form: a variant may remove what an inherited example names, so `check` looks at the names."""
        for name, example in self.rules.examples.items():
            for index, step in enumerate(example.steps):
                path = ("examples", name, "steps", index)
                yield from self.exactly_one(
                    path, "a step", {"roll": step.roll, "play": step.play, "refused": step.refused}
                )
                yield from self.misfits(
                    path,
                    (step.wins is not None and step.play is None, "wins", "only a step with 'play' has 'wins'"),
                    (step.by and step.refused is None, "by", "only a step with 'refused' has 'by'"),
                )


def _clashes(paths: list[Path], rule: str) -> Findings:
    seen: dict[str | int, Path] = {}
    for path in paths:
        if (first := seen.setdefault(path[-1], path)) != path:
            message = f"'{path[-1]}' is the name of both {_KINDS[str(first[0])]} and {_KINDS[str(path[0])]}, but {rule}"
            yield Finding(path, message, in_key=True, causes=(first,))
