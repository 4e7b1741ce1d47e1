"""Who gives a gift, who takes it away, and how many can a player hold?"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..definition import Definition
from ..expressions import Node
from ..faults import Path
from ..model import as_names, counted_of, ends_of, is_ability, rewards_of, spaces_of
from ..steps import Placed

Cause = Literal[
    "round",
    "step",
    "choice",
    "draw",
    "last_space",
    "action",
    "ability",
    "reward",
    "effect",
    "other_dice",
    "way",
    "wild",
]
"""What makes a rule give or take. `action` is the use of an action that has a row, and `ability` of one that has none.
`other_dice` is an effect that happens once for each of some other dice. `way` is an entry in a way that
gives something, and `wild` the entry of a wild face that has a price."""

_AT_MOST_ONCE: tuple[Cause, ...] = ("round", "last_space", "reward")


class Transfer(NamedTuple):
    """A rule that gives some gifts or takes them away. `step` is set where the rule is a step."""

    cause: Cause
    path: Path
    names: tuple[str, ...]
    step: Placed | None = None

    @property
    def leaves_no_mark(self) -> bool:
        """Whether a sheet does not show that it happened."""
        return self.step is not None or self.cause in ("ability", "other_dice", "wild")


def givers(definition: Definition) -> list[Transfer]:
    """Every rule that gives something."""
    return [giver for giver in _giving_rules(definition) if giver.names]


def _giving_rules(definition: Definition) -> Iterator[Transfer]:
    rules = definition.rules
    for index, given in enumerate(rules.rounds.bonuses):
        yield Transfer("round", ("rounds", "bonuses", index), as_names(given))
    for placed in definition.steps:
        yield Transfer("step", placed.path, as_names(placed.step.give), placed)
        yield Transfer("choice", placed.path, as_names(placed.step.choose), placed)
        yield Transfer("draw", placed.path, as_names(placed.step.drawn_from), placed)
    for name, action in rules.actions.items():
        cause: Cause = "ability" if is_ability(action) else "action"
        yield Transfer("last_space", ("actions", name, "last_space"), as_names(action.last_space))
        yield Transfer(cause, ("actions", name, "give"), as_names(action.give))
    for name, area in rules.areas.items():
        for key, reward in rewards_of(area).items():
            either = (*as_names(reward.give), *as_names(reward.otherwise))
            yield Transfer("reward", ("areas", name, "rewards", key), either)
        for key, way in area.ways.items():
            yield Transfer("way", ("areas", name, "ways", key, "give"), as_names(way.give))
        for key, effect in area.effects.items():
            cause = "effect" if effect.for_each_die is None else "other_dice"
            yield Transfer(cause, ("areas", name, "effects", key), as_names(effect.give))


def times_at_setup(definition: Definition, giver: Transfer) -> int | None:
    """How often a giver gives, if it is a step of the set-up that is the same for every player of every game."""
    placed = giver.step
    if placed is None or giver.cause != "step" or placed.part != "setup":
        return None
    if placed.who != "everyone" or placed.step.condition is not None:
        return None
    if placed.step.times is None:
        return 1
    times = definition.expressions[placed.at("times")]
    return max(times.value, 0) if times.kind == "number" and isinstance(times.value, int) else None


def takers(definition: Definition) -> list[Transfer]:
    """Every rule that takes something away: the steps with `lose`, and the actions and wild faces with `costs`."""
    found = [Transfer("step", placed.path, as_names(placed.step.lose), placed) for placed in definition.steps]
    for name, action in definition.rules.actions.items():
        cause: Cause = "ability" if is_ability(action) else "action"
        found.append(Transfer(cause, ("actions", name, "costs"), as_names(action.costs)))
    for name, face in definition.rules.named_faces.items():
        found.append(Transfer("wild", ("named_faces", name, "costs"), as_names(face.costs)))
    return [taker for taker in found if taker.names]


def names_in(transfers: list[Transfer]) -> list[str]:
    """All that some rules give or take, each once, in their order."""
    return list(dict.fromkeys(name for transfer in transfers for name in transfer.names))


def short_lived(definition: Definition) -> set[str]:
    """The counters that start anew with each turn or round."""
    return {name for name, counter in definition.rules.counters.items() if counter.lasts != "game"}


def most_held(definition: Definition) -> dict[str, int | None]:
    """For each action, scoring bonus and counter, a count that no player ever passes, or None if there may be none."""
    rules = definition.rules
    most: dict[str, int | None] = {name: len(spaces_of(action)) for name, action in rules.actions.items()}
    givers_of: dict[str, list[Transfer]] = {name: [] for name in counted_of(rules)}
    for giver in givers(definition):
        for name in giver.names:
            givers_of.get(name, []).append(giver)
    for name, its_givers in givers_of.items():
        if all(_happens_at_most_once(definition, giver) for giver in its_givers):
            most[name] = len(its_givers)
        elif len(its_givers) == 1:
            most[name] = _most_before_the_end(definition, name, its_givers[0])
        else:
            most[name] = None
    return most


def _happens_at_most_once(definition: Definition, giver: Transfer) -> bool:
    if giver.step:
        return giver.step.part == "setup" and giver.step.step.times is None
    return giver.cause in _AT_MOST_ONCE


def _most_before_the_end(definition: Definition, name: str, giver: Transfer) -> int | None:
    """The count that ends the game, if the only giver cannot give twice before that end is tested."""
    placed = giver.step
    if placed is None or placed.step.times is not None or placed.step.after_each_reroll:
        return None
    tested_in_time = {"step"}
    if placed.repeat is None and not placed.is_in_solo_turn:
        tested_in_time.add("turn" if placed.part == "turn" else "round")
    counts = [
        count
        for end_name, end in ends_of(definition.rules).items()
        if end.after in tested_in_time and definition.end(end_name) in definition.expressions  # unless it has a fault
        for count in _counts_that_end(definition.expressions[definition.end(end_name)], name)
    ]
    return min(counts, default=None)


def count_that_ends(definition: Definition, name: str) -> int | None:
    """How many of a gift end the game, where an end plainly says so."""
    conditions = [definition.expressions[definition.end(end)] for end in definition.rules.ends]
    return min((count for condition in conditions for count in _counts_that_end(condition, name)), default=None)


def _counts_that_end(condition: Node, name: str) -> Iterator[int]:
    """Each N for which a condition is `won(NAME) >= N`, or has that as one side of an `or`."""
    for option in condition.parts if condition.kind == "or" else [condition]:
        if option.kind not in (">=", ">", "=="):
            continue
        counted, limit = option.parts
        if counted.kind == "call" and counted.value == "won" and counted.parts[0].value == name:
            if limit.kind != "number" or not isinstance(limit.value, int):
                continue
            count = limit.value + 1 if option.kind == ">" else limit.value
            if count > 0:
                yield count


def is_only_dealt_once(definition: Definition, name: str) -> bool:
    """Whether just one rule gives a gift, and that is a draw, or a choice during the set-up."""
    its_givers = [giver for giver in givers(definition) if name in giver.names]
    if len(its_givers) != 1 or its_givers[0].step is None:
        return False
    cause, part = its_givers[0].cause, its_givers[0].step.part
    return cause == "draw" or (cause == "choice" and part == "setup")
