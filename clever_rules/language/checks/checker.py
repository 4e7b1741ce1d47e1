"""What the checks of meaning share."""

from collections.abc import Collection, Iterator, Mapping

from ..damage import Damage
from ..definition import Definition
from ..faults import Finding, Path, either, suggest
from ..model import Gifts, is_ability
from ..steps import PLACES

Findings = Iterator[Finding]


def listed(path: Path, names: Gifts | None) -> list[tuple[Path, str]]:
    """The names in a field that takes one or a list, each with its own path."""
    if isinstance(names, str):
        return [(path, names)]
    return [((*path, index), name) for index, name in enumerate(names or ())]


class Checker:
    def __init__(self, definition: Definition, damage: Damage) -> None:
        self.definition, self.rules, self.damage = definition, definition.rules, damage
        self.winnable = dict.fromkeys([*self.rules.bonuses, *self.rules.actions, *self.rules.counters])

    def known(self, path: Path, name: str, kind: str, names: Collection[str], *, in_key: bool = False) -> Findings:
        if name not in names and not self.damage.covers(path):
            yield Finding(path, f"there is no {kind} named '{name}'{suggest(name, names)}", in_key=in_key)

    def known_once(self, path: Path, given: list[str], kind: str, names: Collection[str]) -> Findings:
        """The names of a list in which none may come twice."""
        seen: set[str] = set()
        for place, name in listed(path, given):
            if name in seen:
                yield Finding(place, f"'{name}' is listed twice")
            else:
                yield from self.known(place, name, kind, names)
            seen.add(name)

    def gifts(self, path: Path, given: Gifts | None) -> Findings:
        for place, name in listed(path, given):
            yield from self.known(place, name, "bonus or action", self.winnable)
            if (
                name in self.rules.actions
                and is_ability(self.rules.actions[name])
                and self.damage.spares("actions", name)
            ):
                message = (
                    f"'{name}' costs nothing, so it cannot be won; give it 'spaces', or test has(COUNTER) in its 'if'"
                )
                yield Finding(place, message, causes=(("actions", name),))

    def numberless_gifts(self, path: Path, given: Gifts | None, giver: str) -> Findings:
        yield from self.gifts(path, given)
        for place, name in listed(path, given):
            if name in self.rules.bonuses and self.rules.bonuses[name].number == "same":
                message = f"'{name}' takes the same number as the entry that gave it, but {giver} has no number"
                yield Finding(place, message, causes=(("bonuses", name, "number"),))

    def dice(self, path: Path, given: Gifts | None, also: Collection[str] = ()) -> Findings:
        """A field that names dice, by their names or their places."""
        for place, name in listed(path, given):
            kind = "die, sum or place" if also else "die or place"
            yield from self.known(place, name, kind, [*self.rules.dice, *also, *PLACES])

    def exactly_one(self, path: Path, what: str, fields: Mapping[str, object]) -> Findings:
        given = [key for key, value in fields.items() if value is not None]
        keys = either([f"'{key}'" for key in fields], "and")
        if len(given) > 1:
            message = f"{what} has only one of {keys}, but this has '{given[0]}' too"
            yield Finding((*path, given[1]), message, in_key=True)
        elif not given and self.damage.spares(*path):
            yield Finding(path, f"{what} needs one of {keys}")

    def misfits(self, path: Path, *cases: tuple[object, str, str]) -> Findings:
        """Fields of one rule that make no sense together. A case is whether it applies, the key, and the message."""
        for applies, key, message in cases:
            if applies and self.damage.spares(*path):
                yield Finding((*path, key), message, in_key=True)
