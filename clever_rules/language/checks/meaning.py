"""The checks of meaning. They hold a ruleset to all that the engine assumes, so that whatever loads can be played."""

from collections.abc import Collection

from .. import limits
from ..damage import Damage
from ..definition import Definition
from ..expression_parser import CellWithoutArea
from ..faults import Allowance, Fault, Finding, Path, TooLarge
from ..grid import cell_allowance
from ..model import ExampleStep, OwnWord
from ..steps import PLACES
from ..syntax import KEYWORDS
from .areas import AreaChecker
from .chains import endless_chains
from .checker import Checker, Findings
from .course import CourseChecker
from .early_reads import early_reads
from .pieces import PieceChecker

_NOTATION_WORDS = ("pass", "skip", "as", "in", "for", "using")
_SECTIONS_IN_MOVES = ("dice", "sums", "bonuses", "actions", "counters")  # whose names can start a move
_ONE_OF_SECTION = {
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
    return _GameChecker(definition, damage).check_all()


class _GameChecker(Checker):
    """Checks what concerns the whole ruleset, and calls the checks of its parts."""

    def check_all(self) -> Findings:
        if too_large := list(self.check_size()):
            yield from too_large
            return
        yield from self.check_names()
        yield from self.parse_expressions()
        yield from PieceChecker(self.definition, self.damage).check_all()
        yield from CourseChecker(self.definition, self.damage).check_all()
        yield from self.check_areas()
        yield from early_reads(self.definition, self.damage)
        yield from endless_chains(self.rules, self.damage)
        for name, example in self.rules.examples.items():
            for index, step in enumerate(example.steps):
                yield from self.check_example_step(("examples", name, "steps", index), step)

    def check_size(self) -> Findings:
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

    def check_names(self) -> Findings:
        """No name is a reserved word, or stands for two things in one place."""
        in_moves = self.paths_in(*_SECTIONS_IN_MOVES)
        areas = self.paths_in("areas")
        scoring_bonuses = [("bonuses", name) for name, bonus in self.rules.bonuses.items() if bonus.scores is not None]
        in_scores = [*areas, *scoring_bonuses, *self.paths_in("extras")]
        in_expressions = [*in_moves, *areas, *self.paths_in_areas("groups"), *self.paths_in("words")]
        in_notation = [*in_moves, *areas, *self.paths_in_areas("ways")]

        reserved = _reserved(in_expressions, KEYWORDS, "a word of expressions")
        reserved |= _reserved(in_notation, _NOTATION_WORDS, "a word of the move notation")
        reserved |= _reserved(self.paths_in("sums"), PLACES, "a place of dice")
        reserved |= _reserved(areas, ("any",), "the word for all areas")
        reserved |= _reserved(in_scores, ("total",), "the sum of all scores")
        yield from reserved.values()
        yield from _clashes(in_moves, "dice, sums, bonuses, actions and counters share one set of names")
        yield from _clashes(in_scores, "areas, scoring bonuses and extras share one set of names in a score")

    def paths_in(self, *sections: str) -> list[Path]:
        """The path of each named thing in some sections of the ruleset."""
        return [(section, name) for section in sections for name in getattr(self.rules, section)]

    def paths_in_areas(self, key: str) -> list[Path]:
        """The path of each named thing under one key of any area."""
        return [("areas", name, key, inner) for name, area in self.rules.areas.items() for inner in getattr(area, key)]

    def parse_expressions(self) -> Findings:
        """Fill the definition's `expressions` with those that are sound, and yield the faults of the others."""
        self.definition.expressions = {}
        broken_words = list(self.check_own_words())
        yield from _without_echoes(broken_words)
        already_reported = self.mentions_of_broken_rules(broken_words)
        for site in self.definition.sites():
            try:
                self.definition.expressions[site.path] = self.definition.parse(site)
            except Fault as fault:
                if not any(mention in fault.message for mention in already_reported):
                    yield Finding(site.path, fault.message, fault.offset, causes=fault.causes)

    def mentions_of_broken_rules(self, broken_words: list[Finding]) -> list[str]:
        """The texts by which a message shows that its fault only follows from a faulty bonus or own word."""
        mentions = [f"'{name}'" for name in self.rules.bonuses if self.damage.was_dropped(("bonuses", name, "scores"))]
        for finding in broken_words:
            _, word, *_ = finding.path
            mentions.append(f"word '{word}'")
        if broken_words:
            mentions.append("in the word '")
        return mentions

    def check_own_words(self) -> Findings:
        for name, word in self.rules.words.items():
            if isinstance(word, OwnWord):
                yield from self.check_exactly_one(("words", name), "a word", {"means": word.means, "cases": word.cases})
                if word.cases is None and word.otherwise != 0:
                    yield from self.report_conflict(("words", name), "otherwise", "this needs 'cases'")
        for site in self.definition.own_words():
            try:
                self.definition.parse(site)
            except CellWithoutArea:
                continue  # the word may be used within an area; if not, the fault shows there
            except Fault as fault:
                yield Finding(site.path, fault.message, fault.offset, causes=fault.causes)

    def check_areas(self) -> Findings:
        cells_named = cell_allowance()
        message = f"this ruleset is too large: its ways and score terms may cover {limits.PLACES:,} places in all"
        places = Allowance(limits.PLACES, message)
        for name in self.rules.areas:
            try:
                yield from AreaChecker(self.definition, self.damage, name, cells_named, places).check_all()
            except TooLarge as fault:
                yield Finding(("areas", name), fault.message, causes=(("areas",),))
                return

    def check_example_step(self, path: Path, step: ExampleStep) -> Findings:
        """Only its form: a variant may remove what an inherited example names, so `check` looks at the names."""
        kinds = {"roll": step.roll, "play": step.play, "refused": step.refused}
        yield from self.check_exactly_one(path, "a step", kinds)
        if step.wins is not None and step.play is None:
            yield from self.report_conflict(path, "wins", "only a step with 'play' has 'wins'")
        if step.by and step.refused is None:
            yield from self.report_conflict(path, "by", "only a step with 'refused' has 'by'")


def _without_echoes(broken_words: list[Finding]) -> Findings:
    """The faults of own words, but for those of a word that only uses another whose fault is among them."""
    messages = {finding.message for finding in broken_words}
    for finding in broken_words:
        _, _, quoted_message = finding.message.partition("': ")
        is_echo = finding.message.startswith("in the word '") and quoted_message in messages
        if not is_echo:
            yield finding


def _reserved(paths: list[Path], words: Collection[str], meaning: str) -> dict[Path, Finding]:
    """The faults of the things that are named like some reserved words."""
    return {
        path: Finding(path, f"'{path[-1]}' is reserved as {meaning}; choose another name", in_key=True)
        for path in paths
        if path[-1] in words
    }


def _clashes(paths: list[Path], rule: str) -> Findings:
    """The faults of things in different sections that have one name."""
    first_sections: dict[str | int, str | int] = {}
    for section, name in paths:
        first = first_sections.setdefault(name, section)
        if first != section:
            both = f"{_ONE_OF_SECTION[str(first)]} and {_ONE_OF_SECTION[str(section)]}"
            message = f"'{name}' is the name of both {both}, but {rule}"
            yield Finding((section, name), message, in_key=True, causes=((first, name),))
