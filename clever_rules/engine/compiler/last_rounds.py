"""Works out the last round that players can count on, such as the 30 in "round 4 of 30"."""

from ...language.analysis.reads import topics_of
from ...language.definition import Definition
from ...language.topics import Topic
from ..machine.accessors import set_round_number
from ..machine.expressions import evaluate
from ..machine.records import Expression, Program
from ..machine.state import Machine
from .areas import can_fail

_KNOWN_BEFOREHAND = {Topic.ROUND, Topic.PLAYER_COUNT}


def last_rounds_of(program: Program) -> tuple[int | None, ...]:
    """For each number of players, the round after which the game is over at the latest. None if the rules name none."""
    ends_of_turns_and_rounds = [end for step in program.steps for end in step.ends]
    conditions = [end.condition for end in ends_of_turns_and_rounds if _is_foreseeable(program.definition, end.name)]
    last_rounds = []
    for players, most in enumerate(program.rounds, 1):
        last = _first_round_that_meets(program, players, conditions)
        if last is None and program.has_fixed_rounds:
            last = most
        last_rounds.append(last)
    return tuple(last_rounds)


def _is_foreseeable(definition: Definition, end: str) -> bool:
    """Whether an end's condition follows from the round and the number of players alone."""
    tree = definition.expressions[definition.end(end)]
    return topics_of(tree) <= _KNOWN_BEFOREHAND and not can_fail(tree)


def _first_round_that_meets(program: Program, players: int, conditions: list[Expression]) -> int | None:
    if not conditions:
        return None
    machine = Machine(program, players)
    for number in range(1, program.rounds[players - 1] + 1):
        set_round_number(machine, number)
        if any(evaluate(machine, condition) for condition in conditions):
            return number
    return None
