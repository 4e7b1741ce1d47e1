# cython: language_level=3
"""Counts how often each named rule had the chance to act, and how often it did.

A usual program has most of its guards worked out at load, so the machine never tests them. To see what they refuse,
each decision is listed once more on a twin of the program that has no such tables.
"""

from typing import Any

from ...errors import RulesetError
from ..arrays import Longs, view
from ..compiler.compile import twin_without_tables
from ..history import states_up_to
from ..machine.accessors import mark_at
from ..machine.cells import count_marks
from ..machine.codes import ACTION, BONUS, CIRCLE, EMPTY, NONE, OUT, SKIP, ZERO
from ..machine.expressions import evaluate, extra_score, term_score
from ..machine.gifts import can_pay, unspent
from ..machine.legal_moves import ask_seat
from ..machine.moves import apply_roll, play_move
from ..machine.open_entries import open_entry_of
from ..machine.records import Action, Guard, Program, Step, Term
from ..machine.state import Entry, LegalMove, Log, Machine, State, copy_position, go_to, select_seat
from ..machine.steps import start_game
from .rules import named_rules

_COUNT_BYTES = 8


class Coverage(Log):
    """The counts of a batch of games. Each is an array in the order of `named_rules`.

    Requirements and offers of actions are counted only while `looks_at_choices` is set, and only until each has acted.
    Without `counts_chances`, all `chances` stay 0 and offers are left out, which is much quicker.
    """

    chances: Longs
    acts: Longs
    games_with_act: Longs
    games: int
    looks_at_choices: bool
    counts_chances: bool

    machine: Machine
    indexes: dict[object, int]  # of each rule's counts, by its key
    step_indexes: tuple[int, ...]  # the same by the index of a step, since steps act most often
    won_indexes: dict[str, int]  # and by the name of a gift
    spent_indexes: dict[str, int]  # and of an action
    latest_game: Longs  # by rule: the game in which it last acted
    unanswered: set[int]  # the requirements and offers that have not acted yet
    twin: Machine | None

    def __init__(self, program: Program, players: int, counts_chances: bool = True) -> None:
        rules: Any = named_rules(program)
        self.chances = view(bytearray(_COUNT_BYTES * len(rules)), "q")
        self.acts = view(bytearray(_COUNT_BYTES * len(rules)), "q")
        self.games_with_act = view(bytearray(_COUNT_BYTES * len(rules)), "q")
        self.latest_game = view(bytearray(_COUNT_BYTES * len(rules)), "q")
        self.games = 0
        self.looks_at_choices = True
        self.counts_chances = counts_chances
        self.machine = Machine(program, players)
        self.twin = None
        self.indexes = {}
        self.unanswered = set()
        for index in range(len(rules)):
            self.indexes[rules[index].key] = index
            if rules[index].kind == "requirement" or (counts_chances and rules[index].kind == "offer"):
                self.unanswered.add(index)
        self.step_indexes = tuple([self.indexes.get(step, NONE) for step in program.steps])
        self.won_indexes = by_name(self.indexes, "won")
        self.spent_indexes = by_name(self.indexes, "spent")

    def begin_game(self, machine: Machine) -> None:
        """Become the log of a new machine, before its game starts."""
        self.machine = machine
        self.games += 1
        machine.log = self

    def end_game(self) -> None:
        """Count what the scoring does on each sheet, and stop being the machine's log."""
        machine = self.machine
        machine.log = None
        for seat in range(machine.players):
            select_seat(machine, seat)
            for area in machine.program.areas:
                for term in area.terms:
                    _count_term(self, machine, term)
            for extra in machine.program.extras:
                if extra.slot == NONE:
                    self.reached(extra)
                    if extra_score(machine, extra) != 0:
                        self.applied(extra)

    # What the machine tells

    def reached(self, rule: object) -> None:
        if self.counts_chances:
            index = _index_of(self, rule)
            if index != NONE:
                self.chances[index] += 1

    def applied(self, rule: object) -> None:
        _count_act(self, _index_of(self, rule))

    def marked(self, seat: int, entry: Entry, mark: int) -> None:
        self.applied(entry.way)
        if entry.dice == 0:  # a die is no named rule
            self.applied(self.machine.program.sources[entry.source])
        for effect in entry.target.area.effects:
            self.reached(effect)

    def won(self, seat: int, name: str, cause: str, area: str | None, by: str | None, times: int) -> None:
        _count_act(self, self.won_indexes.get(name, NONE))
        if cause == "last_space":
            self.applied(("last_space", by))

    def lost(self, seat: int, name: str, reason: str, cause: str | None, area: str | None, by: str | None) -> None:
        if cause == "last_space":
            self.applied(("last_space", by))

    def spent(self, seat: int, action: str) -> None:
        _count_act(self, self.spent_indexes.get(action, NONE))

    def moved(self, die: int, place: int) -> None:
        if place == OUT:
            self.applied(("leaves", die))

    def noted(self, kind: str, seat: int, name: str | None, number: int) -> None:
        if name is not None:
            self.applied((kind, name))

    def asking(self) -> None:
        if self.looks_at_choices and self.unanswered:
            _ask_on_twin(self, self.machine)


def by_name(by_key: dict[object, int], kind: str) -> dict[str, int]:
    """The items with a key such as `("won", NAME)`, by that name alone. A name is found much faster than a tuple."""
    found: dict[str, int] = {}
    for key in by_key:
        if isinstance(key, tuple) and len(key) == 2 and key[0] == kind:
            found[key[1]] = by_key[key]
    return found


def _index_of(coverage: Coverage, rule: object) -> int:
    """Where a rule's counts stand, or NONE if it has none."""
    if isinstance(rule, Step):
        step: Step = rule
        return coverage.step_indexes[step.index]
    return coverage.indexes.get(rule, NONE)


def _count_act(coverage: Coverage, index: int) -> None:
    if index == NONE:
        return
    coverage.acts[index] += 1
    if coverage.latest_game[index] != coverage.games:
        coverage.latest_game[index] = coverage.games
        coverage.games_with_act[index] += 1
        if coverage.games_with_act[index] == 1:
            coverage.unanswered.discard(index)


class _GuardLog(Log):
    """The log of the twin. It passes on what the guards do, and nothing else."""

    coverage: Coverage

    def __init__(self, coverage: Coverage) -> None:
        self.coverage = coverage

    def tested(self, guard: Guard, is_met: bool) -> None:
        twin = self.coverage.twin
        has_condition = len(guard.trees) > 1
        if twin is not None and has_condition and not evaluate(twin, guard.test.parts[0]):
            return
        self.coverage.reached(guard.path)
        if not is_met:
            self.coverage.applied(guard.path)


def _ask_on_twin(coverage: Coverage, machine: Machine) -> None:
    """List the decision that the machine's seat is about to get, and count what is refused and offered."""
    twin = coverage.twin
    if twin is None:
        twin = Machine(twin_without_tables(machine.program), machine.players)
        twin.log = _GuardLog(coverage)
        coverage.twin = twin
    copy_position(twin, machine)
    step = go_to(twin, machine.step.index)
    select_seat(twin, machine.seat)
    try:
        ask_seat(twin)
    except RulesetError:  # the game itself meets the fault, unless only the twin has so much work
        return
    moves = twin.legal_moves[twin.seat]
    if not coverage.counts_chances:
        return
    if moves and (moves[0].kind == BONUS or moves[0].kind == SKIP):
        return  # pending entries come first, and the seat is asked again after them
    if open_entry_of(twin) is not None:
        return  # its next cell is all that can follow
    for action in step.actions + step.extra_dice + step.changers:
        if unspent(twin, action.row) and can_pay(twin, action):
            _count_offer(coverage, step, action, moves)


def _count_offer(coverage: Coverage, step: Step, action: Action, moves: list[LegalMove]) -> None:
    key = ("offer", step.index, action.index)
    coverage.reached(key)
    for move in moves:
        if spends(move, action.index):
            coverage.applied(key)
            return


def spends(move: LegalMove, action: int) -> bool:
    """Whether a move spends an action, by itself or as a part of an entry."""
    if isinstance(move, Entry):
        entry: Entry = move
        return entry.action == action or (entry.changes > 0 and entry.changer == action)
    return move.kind == ACTION and move.action == action


def _count_term(coverage: Coverage, machine: Machine, term: Term) -> None:
    """A term has the chance to score where one of its parts holds a mark. The counts of its rows follow its own."""
    term_index = _index_of(coverage, term)
    if term_score(machine, term) != 0:
        _count_act(coverage, term_index)
    has_rows = len(term.by_count) > 0 or term.by_number is not None or len(term.listed) > 0
    if not has_rows and not coverage.counts_chances:
        return
    for index in range(len(term.parts)):
        machine.part = term.parts[index]
        machine.cell = machine.part[0]
        mark = mark_at(machine, machine.cell)
        if coverage.counts_chances and count_marks(machine, machine.part, CIRCLE) > 0:
            coverage.reached(term)
        if term.needs_mark and mark == EMPTY:
            continue
        if term.condition is not None and not evaluate(machine, term.condition):
            continue
        if term.by_count:
            reached_count = min(evaluate(machine, term.points), len(term.by_count) - 1)
            for count in range(1, reached_count + 1):
                _count_act(coverage, term_index + count)
        elif term.by_number is not None:
            coverage.applied((term, mark - ZERO))
        elif term.listed:
            _count_act(coverage, term_index + 1 + index)


def count_finished_game(coverage: Coverage, last: State) -> None:
    """Play a game again from its start, and count what its rules do."""
    machine = Machine(last.program, last.players)
    coverage.begin_game(machine)
    start_game(machine)
    states: list[State] = states_up_to(last)
    for state in states:
        if state.played is not None:
            play_move(machine, state.seat, state.played)
        if state.roll is not None:
            apply_roll(machine, state.roll)
    coverage.end_game()
