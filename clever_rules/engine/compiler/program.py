"""Puts a ruleset's program together."""

from threading import Lock

from ...language import limits, model
from ...language.ruleset import Ruleset, definition_of
from ...language.steps import die_fields
from ...language.vocabulary import ON_PLAYERS
from ..machine import codes
from ..machine.program import Action, Extra, Program, Reading, Use
from ..machine.state import Machine
from .areas import AreaCompiler, mark_code
from .layout import PLACE_CODES, Layout
from .settling import make_moves, settle_dice, settle_guards
from .sources import SourceCompiler
from .steps import StepCompiler
from .words import Words, topics

_DOES = {
    "reroll": codes.REROLL,
    "return_die": codes.SHIFT,
    "move": codes.SHIFT,
    "turn": codes.TURN_OVER,
    "swap": codes.SWAP,
    "flag": codes.FLAG,
    "extra_roll": codes.EXTRA_ROLL,
}
_NEEDS_NEIGHBORS = {"cell.touches_mark", "numbers_around", "runs", "patches"}
_STACK = 4 * limits.WRITTEN + 1500  # for the numbers of a bonus and an expression's lists, beside cells and rewards
_compiling = Lock()


def program_of(ruleset: Ruleset) -> Program:
    """A ruleset's program, compiled on first use."""
    definition = definition_of(ruleset)
    if definition.program is None:
        with _compiling:
            definition.program = definition.program or compile_rules(Words(Layout(definition)))
    program: Program = definition.program
    return program


def compile_rules(words: Words) -> Program:
    layout, definition, rules = words.layout, words.definition, words.definition.rules
    areas = {name: AreaCompiler(words, name).compile() for name in rules.areas}
    source_compiler = SourceCompiler(words, areas)
    sources = source_compiler.compile()
    actions = {name: _action(words, name, index) for index, name in enumerate(rules.actions)}
    step_compiler = StepCompiler(words, sources, actions)
    steps, ends = step_compiler.compile(), step_compiler.ends("step")
    extras = tuple(_extras(words))
    tie_breaks = tuple(words.at("tie_breaks", name) for name in rules.tie_breaks)
    fields, trees = die_fields(rules, definition.steps), definition.expressions
    watched = [tree for path, tree in trees.items() if path[0] == "ends" or path[-1] in ("closes", "leaves")]
    watched += [
        node for tree in trees.values() for node in tree.walk() if node.value in ON_PLAYERS and node.kind == "call"
    ]
    program = Program(
        name=rules.name,
        rounds=model.rounds_of(rules),
        has_fixed_rounds=model.has_fixed_rounds(rules),
        has_one_turn=rules.rounds.turns == "one",
        steps=steps,
        dice=len(rules.dice),
        die_fields=fields,
        sources=tuple(sources.values()),
        uses=tuple(_uses(fields)),
        gifts=tuple(layout.gifts.values()),
        actions=tuple(actions.values()),
        areas=tuple(areas.values()),
        extras=extras,
        tie_breaks=tie_breaks,
        ratings=tuple(sorted(rules.ratings.items())),
        ends=ends,
        seen=words.seen(),
        counts=tuple(layout.counts.items()),
        watches_sheets=bool(watched),
        watches_table=any(topics(tree) & {"time", "role", "dice", "entered", "scores"} for tree in watched),
        labels=(
            "",
            *(grid.label(cell) for grid in definition.grids.values() for cell in range(grid.rows * grid.columns)),
        ),
        neighbors=layout.neighbors if any(tree.words() & _NEEDS_NEIGHBORS for tree in trees.values()) else (),
        blank=_blank(layout),
        stack=_STACK + layout.cells + max(len(area.rewards) for area in rules.areas.values()),
        seat_marks=layout.marks,
        seat_slots=layout.slots,
        own_slots=layout.own_slots,
        definition=definition,
        openings={},
    )
    m = Machine(program, 1)
    source_compiler.finish(m, sources)
    settle_guards(m, definition)
    settle_dice(m, definition)
    make_moves(m)
    return program


def _action(words: Words, name: str, index: int) -> Action:
    action, usage, layout = words.definition.rules.actions[name], words.definition.usage(name), words.layout
    return Action(
        name=name,
        index=index,
        row=layout.gifts[name],
        does=_DOES.get(action.does or "", codes.NOTHING),
        dice=layout.dice(usage.dice),
        choose=usage.choose if isinstance(usage.choose, int) else {"any": codes.ANY, "all": codes.ALL}[usage.choose],
        condition=words.optional("actions", name, "if"),
        into=PLACE_CODES[action.into or "pool"],
        to=tuple(words.at("actions", name, "to", place) for place in range(len(action.to or ()))),
        stacks=action.stacks,
        needs_roll=action.does == "return_die",
        readings=tuple(Reading(number, index, 1) for number in range(limits.FACES + 1)),
        manner=_manner(words.definition.rules, name),
        costs=layout.gifts_of(action.costs),
        gifts=layout.gifts_of(action.give),
        options={},
    )


def _manner(rules: model.Rules, name: str) -> int:
    """The digits of a manner, from the lowest: the number that a die names, its extra die, and what changes it."""
    weight = model.highest_face(rules) + 1
    extras = [key for key, action in rules.actions.items() if action.does == "extra_die"]
    if name in extras:
        return weight * (extras.index(name) + 1)
    weight *= len(extras) + 1
    changers = [key for key, action in rules.actions.items() if action.does == "change_number"]
    return weight * (changers.index(name) + 1) if name in changers else 0


def _extras(words: Words) -> list[Extra]:
    rules = words.definition.rules
    scoring = [name for name, bonus in rules.bonuses.items() if bonus.scores is not None]
    extras = [Extra(name, words.layout.gifts[name].slot, None, words.at("bonuses", name, "scores")) for name in scoring]
    for name in rules.extras:
        extras.append(Extra(name, -1, words.optional("extras", name, "if"), words.at("extras", name, "points")))
    return extras


def _uses(fields: int) -> list[Use]:
    """Every use by place, by whether the player is active, and by kind, with its facts in the order of `FACTS`."""
    uses: list[Use] = []
    for place in range(codes.OUT, fields + 1):
        for is_players_turn in (False, True):
            for kind in (codes.PICK, codes.EXTRA_DIE, codes.BONUS):
                field, is_bonus, is_extra = max(place, 0), kind == codes.BONUS, kind == codes.EXTRA_DIE
                is_active = not is_bonus and (place > 0 if is_extra else is_players_turn)
                where = (field, place > 0, place == codes.PLATTER)
                how = (not is_bonus, is_bonus, is_extra, is_active, not (is_active or is_bonus), field * is_active)
                uses.append(Use(len(uses), is_bonus, tuple(map(int, (*where, *how)))))
    return uses


def _blank(layout: Layout) -> tuple[int, ...]:
    marks = [codes.EMPTY] * layout.marks
    for name, grid in layout.definition.grids.items():
        for cell, mark in grid.start.items():
            marks[layout.first_cell[name] + cell] = mark_code(mark)
    return tuple(marks)
