"""Tells whether a bot that weighs a move by its points has to run the steps after it."""

from functools import lru_cache

from ..engine.door import Program, codes, reads_of

_OF_THE_AREAS = ("areas", "areas_started", "areas_full", "faces", "filled")


@lru_cache(maxsize=32)
def scores_between_moves(program: Program) -> bool:
    """False if it is certain that a total changes only by what a move itself does."""
    if program.watches_sheets or any(step.gifts and step.op != codes.ASK for step in program.steps):
        return True
    given = {gift for step in program.steps for gifts in step.by_round[1:] for gift in gifts}
    given |= {last for gift in given for last in program.gifts[gift].last_space}
    if any(program.gifts[gift].kind == codes.COUNTED for gift in given):
        return True
    if any(last not in given for gift in given for last in program.gifts[gift].last_space):
        return True
    trees = [tree for path, tree in program.definition.expressions.items() if path[0] in ("bonuses", "extras")]
    reads_more = any(read.partition(":")[0] not in _OF_THE_AREAS for read in reads_of(*trees))
    is_reset = any(step.resets for step in program.steps)
    return reads_more or is_reset or any(area.score_slot < 0 for area in program.areas)
