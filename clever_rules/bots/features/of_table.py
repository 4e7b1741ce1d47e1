"""The features of the table: turns, stages, dice and the other sheets. Their inputs' names can never change."""

from ...engine.analysis import everything_in, expressions_of, is_solitary, others_matter
from ...engine.door import Expression, Program, Step, codes
from . import feature_codes as kinds
from .feature_list import FEW_FLAGS, MANY_FLAGS, NUMBER_SCALE, SOME_FLAGS, FeatureList, from_one_to
from .feature_values import Feature
from .of_sheet import cells_of

_COUNT_SCALE = 1 / 2
_NO_STAGE = -1

# The stages of the short turn's phases, in the order of `_stages_of`. Other stages are named after their step.
_STAGES_OF_SHORT_TURN = {
    "round_start": ["round start", "round start", "round start", "round start"],
    "active": ["waiting", "waiting", "rolling", "rolling"],
    "return": ["returning", "returning", "returning", "returning"],
    "extra": ["own extra dice", "own extra dice", "own extra dice", "own extra dice"],
    "passive": ["passive pick", "passive extra dice", "passive pick", "passive extra dice"],
}


def add_turns(features: FeatureList, program: Program) -> None:
    """Add what is still to come. Where players do not affect each other, every table looks like the solo game."""
    _add_time_left(features, program)
    for step in program.steps:
        for number, gifts in enumerate(step.by_round, 1):
            if gifts and number > 1:
                features.add(Feature(kinds.ROUND_IS_TO_COME, number=number), [f"bonus of round {number} to come"])
    if not is_solitary(program):
        most_players = len(program.rounds)
        features.add(Feature(kinds.PLAYERS, encoding=kinds.RAMPS, levels=(1,)), ["has opponents"])
        features.add_flags(Feature(kinds.PLAYERS), "players ", range(3, most_players + 1))
        features.add_flags(Feature(kinds.SEATS_AFTER_ACTIVE), "seats after the active one ", range(1, most_players))


def _add_time_left(features: FeatureList, program: Program) -> None:
    """The turns that are left if the rounds are fixed, and otherwise the round if any rule reads it."""
    own_turns = from_one_to(min(max(program.rounds), SOME_FLAGS))
    if is_solitary(program):
        features.add_flags(Feature(kinds.OWN_TURNS_WITH_CURRENT), "own turns to play ", own_turns)
    elif program.has_fixed_rounds:
        features.add_flags(Feature(kinds.OWN_TURNS), "own turns left ", own_turns)
        if any(step.serves for step in program.steps):
            most = max(rounds * max(opponents, 1) for opponents, rounds in enumerate(program.rounds))
            features.add_flags(Feature(kinds.PASSIVE_TURNS), "passive turns left ", from_one_to(min(most, SOME_FLAGS)))
    elif _reads_round(program):
        last = min(max(_latest_round_named(program), MANY_FLAGS), max(program.rounds))
        features.add_flags(Feature(kinds.ROUND), "round ", range(2, last + 1))


def _reads_round(program: Program) -> bool:
    return any(map(_is_round, expressions_of(program)))


def _latest_round_named(program: Program) -> int:
    """The highest number that a rule sets beside the round, as in `round == 30`."""
    beside = [other for part in expressions_of(program) if any(map(_is_round, part.parts)) for other in part.parts]
    return max((other.a for other in beside if other.op == codes.CONSTANT), default=0)


def _is_round(expression: Expression) -> bool:
    return expression.op == codes.TABLE_SLOT and expression.a == codes.ROUND_NUMBER


def add_stage(features: FeatureList, program: Program) -> None:
    """Add where the current turn stands."""
    is_like_solo = is_solitary(program)
    stages: list[str | None] = []
    for step in program.steps:
        stages += _stages_of(step, is_like_solo)
    names = [stage for stage in dict.fromkeys(stages) if stage]
    indexes = tuple(names.index(stage) if stage else _NO_STAGE for stage in stages)
    stage = Feature(kinds.STAGE, stages=indexes, encoding=kinds.ONE_HOT, levels=tuple(range(len(names))))
    features.add(stage, [f"stage {name}" for name in names])
    features.add(Feature(kinds.DICE_ARE_DUE), ["dice are due"])

    pool_sizes = tuple(range(program.dice + 1))
    most_rolls = max(step.passes for step in program.steps)
    for rolls in from_one_to(most_rolls):
        pool = Feature(kinds.POOL_SIZE, least_rolls=rolls, encoding=kinds.RAMPS, levels=pool_sizes)
        features.add(pool, [f"{rolls}+ rolls left with {size}+ dice" for size in pool_sizes])
    for word, slot in program.counts:
        features.add_flags(Feature(kinds.SEAT_SLOT, slot=slot), f"{word} ", from_one_to(FEW_FLAGS))
    if program.picks_slot != codes.NONE:
        features.add_flags(Feature(kinds.SEAT_SLOT, slot=program.picks_slot), "picks ", from_one_to(FEW_FLAGS))


def _stages_of(step: Step, is_like_solo: bool) -> list[str] | list[None]:
    """The names of a step's stages: for a passive and then an active player, each picking and then using actions."""
    if step.op == codes.OVER:
        return ["over"] * kinds.STAGES_PER_STEP
    if step.op not in (codes.ASK, codes.ROLL, codes.DRAW, codes.GIVE):  # no position ever waits there
        return [None] * kinds.STAGES_PER_STEP
    if is_like_solo:
        roles = ["of a turn", "of a turn"]
    elif step.phase in _STAGES_OF_SHORT_TURN:
        return _STAGES_OF_SHORT_TURN[step.phase]
    else:
        roles = ["as other", "as active"]

    has_two_tasks = step.has_pick and step.window is not None
    stages = []
    for role in roles:
        picking = f"{step.phase} {role}"
        using_actions = f"{picking} window" if has_two_tasks else picking
        stages += [picking, using_actions]
    return stages


def add_dice(features: FeatureList, program: Program) -> None:
    """Add what each die shows, and where it lies."""
    can_be_flagged = any(action.does == codes.FLAG for action in program.actions)
    for die in program.sources[: program.dice]:
        bits = {"to roll": kinds.TO_ROLL_BIT, "on the platter": kinds.ON_PLATTER_BIT, "used": kinds.USED_BIT}
        for face in sorted(set(die.faces)):
            bits[f"shows {program.shown_faces[face]}"] = kinds.FACE_BITS + face
        feature = Feature(kinds.DIE, die=die.index, encoding=kinds.BITS, levels=tuple(bits.values()))
        features.add(feature, [f"die {die.name} {fact}" for fact in bits])
        if can_be_flagged:
            features.add(Feature(kinds.DIE_FLAG, die=die.index), [f"die {die.name} flagged"])
    if program.notes_kept:
        kept = Feature(kinds.TABLE_SLOT, slot=codes.KEPT, encoding=kinds.BITS, levels=tuple(range(program.dice)))
        features.add(kept, [f"die {die.name} kept" for die in program.sources[: program.dice]])


def add_other_sheets(features: FeatureList, program: Program, unit: float) -> None:
    """Add what rules read there. Where another player can end the game, also how far the others have come."""
    for number, seen in enumerate(program.seen, 1):
        is_score = any(part.op in (codes.TOTAL, codes.AREA_SCORE) for part in everything_in([seen.value]))
        scale = 1 / unit if is_score else _COUNT_SCALE
        path = ".".join(map(str, seen.path))
        for kind, extreme in ((kinds.MOST_IN_SLOT, "highest"), (kinds.LEAST_IN_SLOT, "lowest")):
            features.add(Feature(kind, slot=seen.slot), [f"others: {extreme} reading {number} at {path}"], scale)
    if not others_matter(program):
        return
    for area in program.areas:
        most_marks = Feature(kinds.MOST_MARKS, cells_of(program, area))
        features.add(most_marks, [f"others: most marks in {area.name}"], NUMBER_SCALE)
        if program.seen_marks:  # a rule reads the cell that is entered on the other sheets
            for cell in cells_of(program, area):
                name = f"others: marked {area.name} {program.labels[cell]}"
                features.add(Feature(kinds.MOST_MARKS, (cell,)), [name])
    for gift in program.gifts:
        if gift.kind == codes.COUNTED:
            features.add(Feature(kinds.MOST_IN_SLOT, slot=gift.slot), [f"others: most of {gift.name}"], _COUNT_SCALE)
