"""What can happen within one step, and how long can a game last?"""

from ..definition import Definition
from ..model import counted_of, ends_of, has_fixed_rounds, rounds_of
from .answer import Answer
from .gifts import givers


def has_one_pick_a_step(definition: Definition) -> Answer:
    """Whether a player makes at most one entry in a step, apart from the bonuses that the sheet shows them to win."""
    rules = definition.rules
    if any(placed.step.enter and placed.most_picks > 1 for placed in definition.steps):
        return Answer.CANNOT_TELL
    if any(action.does == "extra_die" for action in rules.actions.values()):
        return Answer.CANNOT_TELL
    if any(way.connected_cells is not None for area in rules.areas.values() for way in area.ways.values()):
        return Answer.CANNOT_TELL
    if any(effect.may_enter for area in rules.areas.values() for effect in area.effects.values()):
        return Answer.CANNOT_TELL
    entering = rules.bonuses.keys() - counted_of(rules)
    for giver in givers(definition):
        if (giver.leaves_no_mark or giver.cause == "action") and not entering.isdisjoint(giver.names):
            return Answer.CANNOT_TELL
    return Answer.YES


def last_rounds(definition: Definition, players: int | None) -> list[int]:
    """The rounds in which a game can end, for one number of players or else for any."""
    rules = definition.rules
    rounds = rounds_of(rules) if players is None else [rounds_of(rules)[players - 1]]
    if has_fixed_rounds(rules) and not rules.ends:
        return sorted(set(rounds))
    return list(range(1, max(rounds) + 1))


def can_end_at_setup(definition: Definition) -> bool:
    """Whether an end is tested before the first round's bonus is given."""
    return any(end.after == "step" for end in ends_of(definition.rules).values())
