"""What the checks of meaning share."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from ..damage import Damage
from ..definition import Definition
from ..faults import Finding, Path, either, suggest
from ..model import Names, is_ability
from ..steps import PLACES

Findings = Iterator[Finding]

Conflicts = Iterable[tuple[str, str]]
"""The keys of one rule that make no sense beside its other keys, each with its message."""


def names_with_paths(path: Path, names: Names | None) -> list[tuple[Path, str]]:
    """The names in a field that takes one or a list, each with its own path."""
    if isinstance(names, str):
        return [(path, names)]
    return [((*path, index), name) for index, name in enumerate(names or ())]


class Checker:
    """The checks that many kinds of rule need. Each `check_` method yields the faults that it finds."""

    def __init__(self, definition: Definition, damage: Damage) -> None:
        self.definition = definition
        self.rules = definition.rules
        self.damage = damage
        self.gift_names = dict.fromkeys([*self.rules.bonuses, *self.rules.actions, *self.rules.counters])

    def check_name(self, path: Path, name: str, kind: str, known: Collection[str], *, in_key: bool = False) -> Findings:
        """A name must be one of the known ones. `kind` is what the message calls those."""
        if name not in known and not self.damage.was_dropped(path):
            yield Finding(path, f"there is no {kind} named '{name}'{suggest(name, known)}", in_key=in_key)

    def check_distinct_names(self, path: Path, names: list[str] | None, kind: str, known: Collection[str]) -> Findings:
        """Each name of a list must be known, and none may come twice."""
        seen: set[str] = set()
        for name_path, name in names_with_paths(path, names):
            if name in seen:
                yield Finding(name_path, f"'{name}' is listed twice")
            else:
                yield from self.check_name(name_path, name, kind, known)
            seen.add(name)

    def check_gifts(self, path: Path, names: Names | None) -> Findings:
        """A field must name things that can be won."""
        for name_path, name in names_with_paths(path, names):
            yield from self.check_name(name_path, name, "bonus or action", self.gift_names)
            action = self.rules.actions.get(name)
            if action and is_ability(action) and self.damage.is_intact("actions", name):
                advice = "give it 'spaces', or test has(COUNTER) in its 'if'"
                if action.per_turn or action.per_round:
                    period = "turn" if action.per_turn else "round"
                    limiting = f"to limit one that is won, write 'most_per_{period}'"
                    message = f"'{name}' costs nothing, so it cannot be won; {limiting}; else {advice}"
                else:
                    message = f"'{name}' has no row, so it cannot be won; {advice}"
                yield Finding(name_path, message, causes=(("actions", name),))

    def check_gifts_without_entry(self, path: Path, names: Names | None, giver: str) -> Findings:
        """Gifts that are not won by an entry, and so cannot take its number."""
        yield from self.check_gifts(path, names)
        for name_path, name in names_with_paths(path, names):
            if name in self.rules.bonuses and self.rules.bonuses[name].number == "same":
                message = f"'{name}' takes the same number as the entry that gave it, but {giver} has no number"
                yield Finding(name_path, message, causes=(("bonuses", name, "number"),))

    def check_dice(self, path: Path, names: Names | None, sums: Collection[str] = ()) -> Findings:
        """A field must name dice, the places where they lie, or one of some sums."""
        kind = "die, sum or place" if sums else "die or place"
        for name_path, name in names_with_paths(path, names):
            yield from self.check_name(name_path, name, kind, [*self.rules.dice, *sums, *PLACES])

    def check_exactly_one(self, path: Path, subject: str, fields: Mapping[str, object]) -> Findings:
        """A rule must have exactly one of some fields."""
        given = [key for key, value in fields.items() if value is not None]
        keys = either([f"'{key}'" for key in fields], "and")
        if len(given) > 1:
            first, second, *_ = given
            yield Finding((*path, second), f"{subject} has only one of {keys}, but this has '{first}' too", in_key=True)
        elif not given and self.damage.is_intact(*path):
            yield Finding(path, f"{subject} needs one of {keys}")

    def report_conflict(self, path: Path, key: str, message: str) -> Findings:
        """The fault of a key that does not suit its rule, unless the rule has lost a part that might explain it."""
        if self.damage.is_intact(*path):
            yield Finding((*path, key), message, in_key=True)

    def report_conflicts(self, path: Path, conflicts: Conflicts) -> Findings:
        """The same for several keys."""
        for key, message in conflicts:
            yield from self.report_conflict(path, key, message)
