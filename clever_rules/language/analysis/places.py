"""Where can dice come to lie, and what do they show there?"""

from ..definition import Definition
from ..model import as_names
from .answer import Answer

_OFF_THE_TABLE = frozenset({"aside", "out"})


def places_of(definition: Definition) -> list[str]:
    """The places to which some rule sends dice, in the order pool, platter, aside, out. Die fields are apart."""
    rules = definition.rules
    reached: set[str | None] = {"pool"}
    for placed in definition.steps:
        step = placed.step
        reached.add(step.to)
        if step.to_platter is not None or step.deal:
            reached.add("platter")
        if step.ask and step.roll and not step.keep:  # the dice that a player does not choose to roll are set aside
            reached.add("aside")
    reached.update(action.into for action in rules.actions.values())
    if any(die.leaves is not None for die in rules.dice.values()):
        reached.add("out")
    return [place for place in ("pool", "platter", "aside", "out") if place in reached]


def has_platter(definition: Definition) -> bool:
    return "platter" in places_of(definition)


def most_rolls(definition: Definition, passes: int) -> int:
    """How many passes a repeat can have, with the one that an action may add."""
    has_extra_roll = any(action.does == "extra_roll" for action in definition.rules.actions.values())
    return passes + 1 if passes and has_extra_roll else passes


def die_fields(definition: Definition) -> int:
    """How many die fields there are: one for each pass of the repeat that fills them, or else for each dealt die."""
    filled, dealt = [], []
    for placed in definition.steps:
        if placed.step.to == "field":
            filled.append(most_rolls(definition, placed.repeat.passes) if placed.repeat else 1)
        if placed.step.deal:
            dealt.append(max(len(definition.rules.dice) - placed.step.deal.platter, 1))
    return max(filled or dealt, default=0)


def have_usual_faces(definition: Definition) -> Answer:
    """Whether, whenever dice are entered, those in play show a face and those that are aside or out show none."""
    taken = [name for placed in definition.steps for name in (*as_names(placed.step.move), *as_names(placed.step.roll))]
    taken += [name for action in definition.rules.actions.values() for name in as_names(action.dice)]
    if _OFF_THE_TABLE.isdisjoint(taken) and _turn_starts_by_rolling_all(definition):
        return Answer.YES
    return Answer.CANNOT_TELL


def _turn_starts_by_rolling_all(definition: Definition) -> bool:
    """Whether the first thing that ever happens to the dice is a sure roll of all of them, in each turn."""
    for placed in definition.steps:
        step = placed.step
        if step.roll:
            is_sure = step.condition is None and (placed.repeat is None or placed.repeat.step.condition is None)
            return placed.part == "turn" and is_sure and step.only is None and step.roll in ("all", "pool", "any")
        if step.move or (step.ask and placed.part == "turn"):
            return False
    return False
