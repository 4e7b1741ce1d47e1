"""The rules that no game of a study met, and what they could be worth."""

from collections.abc import Iterator

from ..engine.coverage import NamedRule, named_rules
from ..engine.door import program_of
from ..language.analysis.gifts import givers
from ..language.analysis.possible import Readers, sizes_of
from ..language.analysis.reads import area_of, names_read, scoring_rules
from ..language.faults import Path
from ..language.model import ATTRIBUTES
from ..language.ruleset import definition_of
from ..language.topics import Topic
from ..wording.english import capital, counted, listing
from ..wording.rule_paths import meaning, part_at
from .figures import Unreached
from .lineups import Lineup
from .places import place_of
from .playing import GAMES_FOR_REQUIREMENTS
from .statistics import Tally

_RARELY = 0.02  # a changed rule that acts in a smaller share of the games is hardly tested by them


def games_by_rule(lineup: Lineup, tally: Tally) -> dict[NamedRule, int]:
    """In how many games each rule acted. Offers of actions are left out, since their use says more."""
    rules = enumerate(named_rules(program_of(lineup.ruleset)))
    return {rule: tally.sums["rule", index] for index, rule in rules if rule.kind != "offer"}


def unreached_rules(lineup: Lineup, tally: Tally) -> list[Unreached]:
    """Those that could be worth most come first."""
    found = list(_Lister(lineup, tally).unreached())
    return sorted(found, key=lambda rule: -abs(rule.points or 0))


class _Lister:
    def __init__(self, lineup: Lineup, tally: Tally) -> None:
        self._lineup = lineup
        self._tally = tally
        self._definition = definition_of(lineup.ruleset)
        self._sizes = sizes_of(self._definition, lineup.players)
        self._givers = list(givers(self._definition))
        self._idle = [rule for rule, games in games_by_rule(lineup, tally).items() if not games]

    def unreached(self) -> Iterator[Unreached]:
        told: set[Path] = set()
        for rule in self._idle:
            is_count = rule.kind == "row" and rule.path[-2] == "by_count"
            subject = rule.path[:-1] if is_count else rule.path
            if subject in told or self._is_idle_by_design(rule):
                continue  # an action that is never won is never used either, and a table is told once
            told.add(subject)
            yield self._higher_counts(rule) if is_count else self._described(rule)

    def _is_idle_by_design(self, rule: NamedRule) -> bool:
        """Whether it is a step for the other players in a solo game, or one that only makes room for actions."""
        if rule.kind != "step":
            return False
        placed = next(placed for placed in self._definition.steps if placed.path == rule.path)
        is_only_for_actions = bool(placed.step.ask) and not placed.has_pick
        return is_only_for_actions or (placed.who == "others" and self._lineup.players == 1)

    def _higher_counts(self, lowest: NamedRule) -> Unreached:
        """All rows of a table by count, from the lowest one that no sheet reached."""
        table = self._definition.rules.areas[str(lowest.area)].score[str(lowest.path[3])].by_count or []
        count = int(lowest.path[-1])
        best = max(range(count, len(table)), key=lambda row: abs(table[row] - table[count - 1]))
        worth = (
            f"The highest count that was reached, {count - 1}, scores {counted(table[count - 1], 'point')}. "
            f"A count of {best} scores {counted(table[best], 'point')}."
        )
        place = place_of(self._lineup.ruleset, (*lowest.path[:-1], best))
        return Unreached(f"{capital(lowest.never)}.", worth, table[best] - table[count - 1], place)

    def _described(self, rule: NamedRule) -> Unreached:
        description = capital(rule.never)
        if rule.kind == "requirement" and self._tally.games > GAMES_FOR_REQUIREMENTS:
            description += f" in the first {GAMES_FOR_REQUIREMENTS} games"
        worth, points = self._worth(rule)
        return Unreached(f"{description}.", worth, points, place_of(self._lineup.ruleset, rule.path))

    def _worth(self, rule: NamedRule) -> tuple[str, int | None]:
        """A sentence on what a rule could be worth, and the points if the rules tell them."""
        if rule.kind == "row":
            points = part_at(self._definition, rule.path)
            assert isinstance(points, int)
            return f"It scores {counted(points, 'point')}.", points
        if rule.kind in ("term", "extra") and (*rule.path, "points") in self._definition.expressions:
            return self._worth_of_expression((*rule.path, "points"))
        if rule.kind == "gift" and rule.path[0] != "actions":
            return self._worth_of_gifts([str(rule.path[1])], "")
        given = [name for giver in self._givers if _is_of(rule, giver.path) for name in giver.names]
        if given:
            return self._worth_of_gifts(given, f"It gives {listing(given)}. ")
        if rule.kind == "requirement":
            return "These games would have been the same without it.", None
        return "It scores nothing by itself, and these games cannot tell what it would lead to.", None

    def _exact_value(self, path: Path) -> int | None:
        readers = Readers[None](self._definition, self._sizes, area_of(path))
        possible = readers.without_knowledge(self._definition.expressions[path])
        return int(possible.lowest) if possible.is_exact else None

    def _worth_of_expression(self, path: Path) -> tuple[str, int | None]:
        points = self._exact_value(path)
        if points is None:
            return f"It scores {part_at(self._definition, path)}, which these games cannot put a figure on.", None
        return f"It scores {counted(points, 'point')}.", points

    def _worth_of_gifts(self, names: list[str], opening: str) -> tuple[str, int | None]:
        """There is a figure only if every one of the gifts has one."""
        points = [self._points_of_gift(name) for name in names]
        known = [figure for figure in points if figure is not None]
        if len(known) == len(points):
            return f"{opening}That is worth about {counted(sum(known), 'point')}.", sum(known)
        readers = [
            f"'{path[3] if path[0] == 'areas' else path[1]}'"
            for path, tree in scoring_rules(self._definition).items()
            if names_read({Topic.HOLDINGS}, tree).intersection(names)
        ]
        if readers:
            return f"{opening}Its worth depends on the score {listing(dict.fromkeys(readers))}.", None
        return f"{opening}Its worth depends on how it is used.", None

    def _points_of_gift(self, name: str) -> int | None:
        """What a scoring bonus is worth: by the rules, or else on the sheets that won it."""
        path = ("bonuses", name, "scores")
        if path not in self._definition.expressions:
            return None
        won = self._tally.sums["won", name]
        exact = self._exact_value(path)
        if exact is None and won:
            return round(self._tally.sums["extra", name] / won)
        return exact


def _is_of(rule: NamedRule, giver: Path) -> bool:
    """Whether a rule gives something by the rule at a path."""
    if rule.kind in ("action", "gift"):
        return giver == (*rule.path, "give")
    return giver == rule.path


# In a comparison


def untested_changes(base: Lineup, variant: Lineup, tallies: tuple[Tally, Tally]) -> list[tuple[str, Path]]:
    """A clause and a path for each rule that differs between two sides, and that hardly any game of either met."""
    old, new = definition_of(base.ruleset), definition_of(variant.ruleset)
    games: dict[tuple[str, Path], int] = {}
    rules: dict[tuple[str, Path], NamedRule] = {}
    for lineup, tally in zip((base, variant), tallies, strict=True):
        for rule, count in games_by_rule(lineup, tally).items():
            key: tuple[str, Path] = rule.kind, rule.path
            games[key] = max(games.get(key, 0), count)
            rules[key] = rule
    found = []
    for key, rule in rules.items():
        if meaning(old, rule.path) == meaning(new, rule.path):
            continue
        if not games[key]:
            found.append((rule.never, rule.path))
        elif rule.kind != "requirement" and games[key] < _RARELY * tallies[0].games:
            found.append((f"{rule.title} came into only {counted(games[key], 'game')}", rule.path))
    return [*found, *_untested_cells(base, variant, tallies)]


def _untested_cells(base: Lineup, variant: Lineup, tallies: tuple[Tally, Tally]) -> Iterator[tuple[str, Path]]:
    """The cells that are new or have other figures, and that no game marked."""
    old_grids = definition_of(base.ruleset).grids
    for area, grid in definition_of(variant.ruleset).grids.items():
        old = old_grids.get(area)
        untested = []
        for label, cell in grid.by_label.items():
            figures = [grid.figure(attribute, cell) for attribute in ATTRIBUTES]
            is_same = old is not None and label in old.by_label
            if old is not None and is_same:
                is_same = figures == [old.figure(attribute, old.by_label[label]) for attribute in ATTRIBUTES]
            if not is_same and not any(tally.sums["cell", area, label] for tally in tallies):
                untested.append(label)
        if untested:
            more = f" and {counted(len(untested) - 1, 'other cell')}" if len(untested) > 1 else ""
            yield f"no sheet had a mark in {area} {untested[0]}{more}", ("areas", area)
