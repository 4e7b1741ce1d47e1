"""Puts a ruleset's program together."""

from functools import lru_cache
from threading import Lock

from ...language import limits, model, topics
from ...language.analysis.places import die_fields
from ...language.analysis.reads import parts_reading, topics_of
from ...language.definition import Definition
from ...language.expressions import Node
from ...language.ruleset import Ruleset, definition_of
from ...language.topics import Topic
from ..machine import codes
from ..machine.records import Action, DieNumber, Extra, Limit, Origin, Program
from ..machine.state import Machine
from .areas import AreaCompiler, mark_code
from .last_rounds import last_rounds_of
from .precompute import let_sums_remember_readings, precompute_dice, precompute_guards, precompute_moves
from .slots import PLACE_CODES, SlotMap, limits_of
from .sources import SourceCompiler
from .steps import StepCompiler
from .words import FACTS, ExpressionCompiler

_DOES = {
    "reroll": codes.REROLL,
    "return_die": codes.SHIFT,
    "move": codes.SHIFT,
    "turn": codes.TURN_OVER,
    "swap": codes.SWAP,
    "flag": codes.FLAG,
    "extra_roll": codes.EXTRA_ROLL,
}
_CHOOSE = {"any": codes.ANY, "all": codes.ALL}

# The stack holds two lists over all the numbers that a bonus can choose, and the lists of an expression.
# Room for the cells of a sheet and the rewards of an area comes on top.
_LEAST_STACK_SIZE = 4 * limits.WRITTEN + 1500

_compiling = Lock()


def program_of(ruleset: Ruleset) -> Program:
    """A ruleset's program, compiled on first use."""
    definition = definition_of(ruleset)
    if definition.program is None:
        with _compiling:
            if definition.program is None:  # another thread may have been first
                definition.program = compile_rules(definition)
    program: Program = definition.program
    return program


def compile_rules(definition: Definition) -> Program:
    program, machine = _without_tables(definition)
    precompute_guards(machine, definition)
    precompute_dice(machine, definition)
    let_sums_remember_readings(program, definition)
    precompute_moves(machine)
    return program


@lru_cache(maxsize=8)
def twin_without_tables(program: Program) -> Program:
    """A program that plays the same from the same positions, but tests every guard in play."""
    twin, _ = _without_tables(program.definition)
    return twin


def _without_tables(definition: Definition) -> tuple[Program, Machine]:
    """A program in which nothing is worked out ahead, and a machine that has run parts of it."""
    slot_map = SlotMap(definition)
    words = ExpressionCompiler(slot_map)
    rules = definition.rules

    areas = {name: AreaCompiler(words, name).compile() for name in rules.areas}
    source_compiler = SourceCompiler(words, areas)
    sources = source_compiler.compile()
    actions = {name: _action(words, name, index) for index, name in enumerate(rules.actions)}
    step_compiler = StepCompiler(words, sources, actions)
    steps = step_compiler.compile()
    ends = step_compiler.ends("step")
    extras = _extras(words)
    tie_breaks = tuple(words.at("tie_breaks", name) for name in rules.tie_breaks)
    backwards = words.optional("rounds", "backwards")
    first_player = words.optional("rounds", "first_player")

    field_count = die_fields(definition)
    watched = _watched_expressions(definition)
    most_rewards = max(len(area.rewards) for area in rules.areas.values())
    program = Program(
        name=rules.name,
        rounds=model.rounds_of(rules),
        has_fixed_rounds=model.has_fixed_rounds(rules),
        has_one_turn=rules.rounds.turns == "one",
        steps=steps,
        dice=len(rules.dice),
        die_fields=field_count,
        sources=tuple(sources.values()),
        origins=_origins(field_count),
        gifts=tuple(slot_map.gifts.values()),
        actions=tuple(actions.values()),
        areas=tuple(areas.values()),
        extras=extras,
        tie_breaks=tie_breaks,
        ratings=tuple(sorted(rules.ratings.items())),
        ends=ends,
        seen=words.seen(),
        counts=tuple(slot_map.counts.items()),
        watches_sheets=bool(watched),
        watches_table=any(_changes_without_a_sheet(tree) for tree in watched),
        labels=_labels(definition),
        neighbors=slot_map.neighbors if words.needs_neighbors else (),
        blank=_blank_sheet(slot_map),
        stack_size=_LEAST_STACK_SIZE + _room_for_lists(slot_map) + most_rewards,
        seat_marks=slot_map.mark_count + (slot_map.cell_count if slot_map.seen_marks else 0),
        seat_slots=slot_map.slot_count,
        own_slots=slot_map.own_slots,
        definition=definition,
        openings={},
        highest_number=model.highest_face(rules),
        shown_faces=model.faces_by_code(rules),
        notes_kept=any("die.is_kept" in tree.words() for tree in definition.expressions.values()),
        solo_turn=step_compiler.solo_turn,
        turn_start=step_compiler.turn_start,
        backwards=backwards,
        first_player=first_player,
        order_slot=slot_map.order,
        picks_slot=slot_map.picks,
        seen_marks=slot_map.seen_marks,
    )

    machine = Machine(program, 1)  # the rest is worked out by running parts of the program
    source_compiler.finish(machine, sources)
    program.last_rounds = last_rounds_of(program)
    return program, machine


# What the rules read


def _room_for_lists(slot_map: SlotMap) -> int:
    """One list of cells can be on the stack, and one more for each `for` that is under way."""
    has_loops = any(node.kind == "for" for tree in slot_map.definition.expressions.values() for node in tree.walk())
    return slot_map.cell_count * (1 + limits.LOOP_DEPTH if has_loops else 1)


def _watched_expressions(definition: Definition) -> list[Node]:
    """What is tested after each step: ends, areas that close, dice that leave, and all that reads other players."""
    watched = []
    for path, tree in definition.expressions.items():
        if path[0] == "ends" or path[-1] in ("closes", "leaves"):
            watched.append(tree)
        watched += [part for part in parts_reading({Topic.OTHER_PLAYERS}, tree) if part.value != "others_at_turn_start"]
    return watched


def _changes_without_a_sheet(tree: Node) -> bool:
    """Whether the value of an expression can change though no sheet does."""
    return not topics_of(tree) <= topics.SHEET | {Topic.AREA, Topic.OTHER_PLAYERS}


# Actions and extras


def _action(words: ExpressionCompiler, name: str, index: int) -> Action:
    slot_map = words.slot_map
    rules = words.definition.rules
    action = rules.actions[name]
    usage = words.definition.usage(name)
    counts = {period: slot_map.counts.get(f"used_this_{period}({name})") for period in ("turn", "round")}
    formula_count = len(action.to or ())
    return Action(
        name=name,
        index=index,
        row=slot_map.gifts[name],
        does=_DOES.get(action.does or "", codes.NOTHING),
        dice=slot_map.dice(usage.dice),
        choose=usage.choose if isinstance(usage.choose, int) else _CHOOSE[usage.choose],
        condition=words.optional("actions", name, "if"),
        into=PLACE_CODES[action.into or "pool"],
        to=tuple(words.at("actions", name, "to", place) for place in range(formula_count)),
        stacks=action.stacks,
        needs_roll=action.does == "return_die",
        die_numbers=tuple(DieNumber(number, index, 1) for number in range(limits.FACES + 1)),
        key_offset=_key_offset(rules, name),
        costs=slot_map.gifts_of(action.costs),
        gifts=slot_map.gifts_of(action.give),
        known_moves={},
        is_only_bought=model.is_only_bought(action),
        use_counts=tuple(slot for slot in counts.values() if slot is not None),
        limits=tuple(Limit(counts[period] or 0, most, period) for period, most in limits_of(action).items()),
    )


def _key_offset(rules: model.Rules, name: str) -> int:
    """What an action adds to the key under which an entry is kept in `Target.moves`.

    The key packs three digits. From the lowest, they are the chosen number, the action for an extra die, and the
    action that changed the number. A digit of 0 stands for none.
    """
    extra_dice = [other for other, action in rules.actions.items() if action.does == "extra_die"]
    changers = [other for other, action in rules.actions.items() if action.does == "change_number"]
    extra_die_unit = model.highest_face(rules) + 1
    changer_unit = extra_die_unit * (len(extra_dice) + 1)
    if name in extra_dice:
        return extra_die_unit * (extra_dice.index(name) + 1)
    if name in changers:
        return changer_unit * (changers.index(name) + 1)
    return 0


def _extras(words: ExpressionCompiler) -> tuple[Extra, ...]:
    """All that scores outside the areas: first the bonuses that score, and then the ruleset's `extras`."""
    rules = words.definition.rules
    extras = []
    for name, bonus in rules.bonuses.items():
        if bonus.scores is not None:
            extras.append(Extra(name, words.slot_map.gifts[name].slot, None, words.at("bonuses", name, "scores")))
    for name in rules.extras:
        condition = words.optional("extras", name, "if")
        extras.append(Extra(name, codes.NONE, condition, words.at("extras", name, "points")))
    return tuple(extras)


# Origins


def _origins(field_count: int) -> tuple[Origin, ...]:
    """Every origin, in the order of `machine.entries.origin_index`."""
    origins: list[Origin] = []
    for place in range(codes.OUT, field_count + 1):
        for has_active_role in (False, True):
            for kind in (codes.PICK, codes.EXTRA_DIE, codes.BONUS):
                facts = _facts(place, has_active_role, kind)
                origins.append(Origin(len(origins), kind == codes.BONUS, tuple(facts[word] for word in FACTS)))
    return tuple(origins)


def _facts(place: int, has_active_role: bool, kind: int) -> dict[str, int]:
    """The value of each word that asks how an entry comes about."""
    is_on_field = place > 0
    field = place if is_on_field else 0
    is_bonus = kind == codes.BONUS
    if is_bonus:
        is_active = False
    elif kind == codes.EXTRA_DIE:
        is_active = is_on_field
    else:
        is_active = has_active_role
    return {
        "die.field": field,
        "die.on_field": int(is_on_field),
        "die.on_platter": int(place == codes.PLATTER),
        "entry.is_die": int(not is_bonus),
        "entry.is_bonus": int(is_bonus),
        "entry.is_extra": int(kind == codes.EXTRA_DIE),
        "entry.is_active": int(is_active),
        "entry.is_passive": int(not is_active and not is_bonus),
        "entry.field": field if is_active else 0,
    }


# The sheet


def _labels(definition: Definition) -> tuple[str, ...]:
    """What each cell of the sheet is called within its area."""
    labels = [""]  # cell 0 stands for no cell
    for grid in definition.grids.values():
        labels += [grid.label(cell) for cell in range(grid.rows * grid.columns)]
    return tuple(labels)


def _blank_sheet(slot_map: SlotMap) -> tuple[int, ...]:
    marks = [codes.EMPTY] * slot_map.mark_count
    for name, grid in slot_map.definition.grids.items():
        for cell, mark in grid.start.items():
            marks[slot_map.first_cell[name] + cell] = mark_code(mark)
    return tuple(marks)
