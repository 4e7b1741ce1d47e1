"""Warnings about action rows that are too short for all that gives them, or too long to be filled."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from ..engine.analysis import Reach
from ..language import topics
from ..language.analysis.gifts import givers
from ..language.analysis.reads import entry_rules, topics_of
from ..language.definition import Definition
from ..language.faults import Path
from ..language.model import as_names, is_ability, rewards_of, rounds_of, spaces_of
from .findings import Finding, first_few, former_givers


def rows_that_do_not_suit(definition: Definition, reach: Reach) -> Iterator[Finding]:
    chances = _Chances(definition, reach)
    for name, action in definition.rules.actions.items():
        if is_ability(action):
            continue
        size, total = len(spaces_of(action)), chances.by_place[name].total()
        if total > size:
            places = first_few([f"{times} {where}" for where, times in chances.by_place[name].items()], ", ")
            message = f"{name} can be won {total} times ({places}), but its row holds {size}; the rest are lost"
            yield Finding(message, [("actions", name, "spaces"), *chances.paths[name]])
        elif action.last_space and 0 < total < size and name not in _not_fully_counted(definition):
            prize = " and ".join(as_names(action.last_space))
            message = f"the {prize} at the end of the {name} row can never be won"
            row: list[Path] = [("actions", name, "spaces"), ("actions", name, "last_space")]
            yield Finding(
                f"{message}: only {total} of its {size} spaces can be circled", row + former_givers(definition, name)
            )


class _Chances:
    """How often rounds, rewards, effects and full rows can give each thing."""

    def __init__(self, definition: Definition, reach: Reach) -> None:
        self._definition = definition
        self.by_place: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.paths: defaultdict[str, list[Path]] = defaultdict(list)
        rules = definition.rules
        for index, given in enumerate(rules.rounds.bonuses[: max(rounds_of(rules))]):
            self._count(as_names(given), "from the rounds", ("rounds", "bonuses", index))
        for name in rules.areas:
            self._count_area(name, reach)
        self._count_full_rows()

    def _count(self, names: Iterable[str], where: str, path: Path, times: int = 1) -> None:
        for name in names:
            self.by_place[name][where] += times
            self.paths[name].append(path)

    def _count_area(self, name: str, reach: Reach) -> None:
        area, model = reach.areas[name], self._definition.rules.areas[name]
        won = area.rewards_won()
        for key, reward in rewards_of(model).items():
            if key in won:
                self._count(as_names(reward.give), f"in {name}", ("areas", name, "rewards", key))
        for index, (key, effect) in enumerate(model.effects.items()):
            if index in area.effects:
                is_sure_to_recur = effect.for_each_die is None and not self._depends_on_the_game(name, key)
                times = len(area.effects[index]) if is_sure_to_recur else 1
                self._count(as_names(effect.give), f"in {name}", ("areas", name, "effects", key), times)

    def _depends_on_the_game(self, area: str, effect: str) -> bool:
        """An effect that is tied to what came before may happen in any of its cells, but perhaps only once."""
        rules = entry_rules(self._definition, area)
        condition = rules.get(("areas", area, "effects", effect, "if"))
        if condition is None:
            return False
        requirements = [tree for path, tree in rules.items() if "require" in path[2:]]
        return not topics_of(condition, *requirements) <= topics.ENTERED | topics.PRINTED

    def _count_full_rows(self) -> None:
        """A row that can be filled gives its last space, and that may fill another."""
        actions = self._definition.rules.actions
        unfilled = [name for name, action in actions.items() if not is_ability(action)]
        while full := [name for name in unfilled if self.by_place[name].total() >= len(spaces_of(actions[name]))]:
            name = full[0]
            unfilled.remove(name)
            self._count(as_names(actions[name].last_space), f"from the {name} row", ("actions", name, "last_space"))


def _not_fully_counted(definition: Definition) -> set[str]:
    """What can be won more often than `_Chances` counts, with all that the rows of those things give."""
    rules = definition.rules
    counted_causes = ("round", "reward", "last_space")
    names = {name for giver in givers(definition) if giver.cause not in counted_causes for name in giver.names}
    for area in rules.areas.values():
        names.update(name for reward in rewards_of(area).values() for name in as_names(reward.otherwise))
    for _ in rules.actions:  # no chain of rows is longer than this
        names |= {last for name, row in rules.actions.items() if name in names for last in as_names(row.last_space)}
    return names
