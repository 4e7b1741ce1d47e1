"""The checks of meaning. They hold a ruleset to all that the engine assumes, so that whatever loads can be played."""

from .. import limits
from ..damage import Damage
from ..definition import Definition
from ..expressions import KEYWORDS
from ..faults import Allowance, Fault, Finding, Path, TooLarge
from ..grid import cell_allowance
from ..model import Action, Bonus, Gifts, Solo, spaces_of
from .areas import AreaChecker
from .chains import endless_chains
from .checker import Checker, Findings, listed

_NOTATION = ("pass", "skip", "as", "in", "for", "using")
_KINDS = {"dice": "a die", "bonuses": "a bonus", "actions": "an action", "areas": "an area", "extras": "an extra"}


def find_faults(definition: Definition, damage: Damage) -> Findings:
    """Every fault of meaning. On the way, it gives the definition the expressions that are sound."""
    return _GameChecker(definition, damage).all()


class _GameChecker(Checker):
    def all(self) -> Findings:
        rules = self.rules
        if too_large := list(self.size()):
            yield from too_large
            return
        yield from self.names()
        yield from self.expressions()
        for name, die in rules.dice.items():
            if die.enters != "any":
                yield from self.known_once(("dice", name, "enters"), die.enters, "area", rules.areas)
        for index, given in enumerate(rules.rounds.bonuses):
            yield from self.numberless_gifts(("rounds", "bonuses", index), given, "the start of a round")
        yield from self.turn()
        for name, action in rules.actions.items():
            yield from self.action(("actions", name), action)
        for name, bonus in rules.bonuses.items():
            yield from self.bonus(("bonuses", name), bonus)
        yield from self.areas()
        yield from endless_chains(rules, self.damage)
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
        in_moves: list[Path] = [(key, name) for key in ("dice", "bonuses", "actions") for name in getattr(rules, key)]
        areas: list[Path] = [("areas", name) for name in rules.areas]
        ways = [("areas", name, "ways", way) for name, area in rules.areas.items() for way in area.ways]
        groups = [("areas", name, "groups", group) for name, area in rules.areas.items() for group in area.groups]
        scoring = [("bonuses", name) for name, bonus in rules.bonuses.items() if bonus.scores is not None]
        in_scores = [*areas, *scoring, *(("extras", name) for name in rules.extras)]
        reserved: dict[Path, str] = {}
        for paths, words, use in (
            ([*in_moves, *areas, *groups], KEYWORDS, "a word of expressions"),
            ([*in_moves, *areas, *ways], _NOTATION, "a word of the move notation"),
            (areas, ("any",), "the word for all areas"),
            (in_scores, ("total",), "the sum of all scores"),
        ):
            reserved |= {path: use for path in paths if path[-1] in words}
        for path, use in reserved.items():
            yield Finding(path, f"'{path[-1]}' is reserved as {use}; choose another name", in_key=True)
        yield from _clashes(in_moves, "dice, bonuses and actions share one set of names")
        yield from _clashes(in_scores, "areas, scoring bonuses and extras share one set of names in a score")

    def expressions(self) -> Findings:
        sound = self.definition.expressions = {}
        doubtful = [f"'{name}'" for name in self.rules.bonuses if self.damage.covers(("bonuses", name, "scores"))]
        for site in self.definition.sites():
            try:
                sound[site.path] = self.definition.parse(site)
            except Fault as fault:
                if not any(name in fault.message for name in doubtful):
                    yield Finding(site.path, fault.message, fault.offset)

    def numberless_gifts(self, path: Path, given: Gifts | None, giver: str) -> Findings:
        yield from self.gifts(path, given)
        for place, name in listed(path, given):
            if name in self.rules.bonuses and self.rules.bonuses[name].number == "same":
                message = f"'{name}' takes the same number as the entry that gave it, but {giver} has no number"
                yield Finding(place, message, causes=(("bonuses", name, "number"),))

    def turn(self) -> Findings:
        turn, dice = self.rules.turn, len(self.rules.dice)
        if turn.passive.picks > dice:
            message = f"a passive player cannot pick {turn.passive.picks} different dice out of {dice}"
            yield Finding(("turn", "passive", "picks"), message, causes=(("dice",),))
        if turn.solo.platter > max(dice, Solo().platter):  # the default suits any number of dice
            message = f"{turn.solo.platter} dice cannot go to the platter, since there are only {dice}"
            yield Finding(("turn", "solo", "platter"), message, causes=(("dice",),))

    def action(self, path: Path, action: Action) -> Findings:
        changes, printed = action.does == "change_number", spaces_of(action)
        only = f"only for an action that does change_number, and this does {action.does}"
        yield from self.misfits(
            path,
            (not changes and isinstance(action.spaces, list), "spaces", f"a list of numbers is {only}; give a count"),
            (not changes and action.to, "to", f"'to' is {only}"),
            (not changes and action.stacks, "stacks", f"'stacks' is {only}"),
            (changes and action.stacks and any(printed), "stacks", "spaces with a printed number cannot be stacked"),
            (
                action.does == "reroll" and action.condition is not None,
                "if",
                "a reroll takes the whole pool, so it has no 'if'",
            ),
        )
        for index, number in enumerate(printed):
            if number and number > self.rules.faces and self.damage.spares("faces"):
                message = f"no die can count as {number}, since the dice have {self.rules.faces} faces"
                yield Finding((*path, "spaces", index), message, causes=(("faces",),))
        yield from self.numberless_gifts((*path, "last_space"), action.last_space, "an action's last space")

    def bonus(self, path: Path, bonus: Bonus) -> Findings:
        bonuses, is_scoring = self.rules.bonuses, bonus.scores is not None
        kinds = {"enters": bonus.enters, "one_of": bonus.one_of, "scores": bonus.scores}
        yield from self.exactly_one(path, "a bonus", kinds)
        yield from self.misfits(
            path,
            (bonus.enters == [], "enters", "'enters' needs at least one area"),
            (bonus.one_of == [], "one_of", "'one_of' needs at least one bonus"),
            (bonus.enters is None and bonus.number != "any", "number", "only a bonus with 'enters' has a 'number'"),
            (is_scoring and bonus.optional, "optional", "a bonus that scores makes no entry, so it cannot be optional"),
            (is_scoring and bonus.first, "first", "a bonus that scores makes no entry, so it cannot come first"),
        )
        if isinstance(bonus.enters, list):
            yield from self.known_once((*path, "enters"), bonus.enters, "area", self.rules.areas)
        yield from self.known_once((*path, "one_of"), bonus.one_of or [], "bonus", self.winnable)
        for place, name in listed((*path, "one_of"), bonus.one_of):
            causes = (("bonuses", name),)
            if name not in self.winnable or not self.damage.spares("bonuses", name):
                continue
            if name not in bonuses or bonuses[name].enters is None:
                yield Finding(place, f"'one_of' lists only bonuses with 'enters', and '{name}' is none", causes=causes)
            elif bonuses[name].number == "same":
                yield Finding(place, f"'one_of' cannot list '{name}', whose number is 'same'", causes=causes)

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
