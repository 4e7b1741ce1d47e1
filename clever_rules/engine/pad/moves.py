"""The moves of a score pad, and what each does to its sheet."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache, partial

from ...language.analysis.answer import Answer
from ...language.analysis.course import has_one_pick_a_step
from ...language.analysis.gifts import Transfer, givers, short_lived, takers, times_at_setup
from ...language.analysis.reads import names_read, scoring_rules, topics_of
from ...language.analysis.scoring import unseen_in_scoring
from ...language.definition import Definition
from ...language.model import is_ability
from ...language.steps import ROUND_START
from ...language.topics import Topic
from ..analysis.entries import EntryAnalysis, entry_analysis
from ..analysis.evaluation import Evaluator, Scene
from ..analysis.sheets import KnownSheet
from ..event_log import EventLog
from ..events import Event
from ..machine import codes
from ..machine.accessors import gift_count, is_closed, round_number, set_round_number, set_seat_slot
from ..machine.gifts import give, give_times, in_stock, refill, remove_pending, space_for, spend, take_away, unspent
from ..machine.legal_moves import ask_seat
from ..machine.moves import apply_move
from ..machine.records import Action, Gift, Program
from ..machine.state import LegalMove, Machine, Pending, State, freeze, go_to, load_state
from ..machine.steps import set_up_table
from ..machine.watching import apply_closing_rules
from ..moves import Move, action_move, skip_move
from .by_die import as_marks, by_die
from .entries import MOST_LISTED, Change, PadEntries, Wanted
from .outcomes import MARK, gifts_beyond_questions


def counts_rounds(program: Program) -> bool:
    """Whether a pad has to know the round: for its bonus, or for a score."""
    definition = program.definition
    return any(definition.rules.rounds.bonuses) or Topic.ROUND in topics_of(*scoring_rules(definition).values())


def machine_with(state: State) -> Machine:
    """A machine of its own that holds a pad's sheet."""
    machine = Machine(state.program, 1)
    load_state(machine, state)
    machine.held = None
    return machine


class PadRules:
    """What can be done to the pads of one program. Threads may share it.

    Unless it `is_set_up`, the player takes by hand what every game gives in its set-up, as on the pads of release 1.1.
    """

    def __init__(self, analysis: EntryAnalysis, *, is_set_up: bool) -> None:
        self.program = program = analysis.program
        self._given_at_setup = _given_at_setup(program.definition) if is_set_up else []
        self.is_set_up = bool(self._given_at_setup)
        self.entries = PadEntries(analysis)
        self._analysis = analysis
        self._gifts = {gift.name: gift for gift in program.gifts}
        self._round_start = next(step for step in program.steps if step.name == ROUND_START)
        self._counts_rounds = counts_rounds(program)
        self._closes_at_once = has_one_pick_a_step(program.definition) is Answer.YES

    def first_sheet(self) -> State:
        """A new sheet, with the gifts of the set-up and the first round's bonus."""
        machine = Machine(self.program, 1)
        set_up_table(machine)
        go_to(machine, self._round_start.index)
        return self.after(freeze(machine, None), self._give_first_gifts)[0]

    def _give_first_gifts(self, machine: Machine) -> None:
        for giver, times in self._given_at_setup:
            for name in giver.names:
                give_times(machine, self._gifts[name], times, "step", None)
        self._give_round_bonus(machine)

    def after(self, state: State, change: Change) -> tuple[State, tuple[Event, ...]]:
        """The sheet after a move, and its events."""
        machine = machine_with(state)
        machine.log = log = EventLog(self.program)
        change(machine)
        self._follow_up(machine)
        return freeze(machine, None), tuple(event for event in log.events if event.kind != "moved")

    def moves(self, state: State, wanted: Wanted | None = None) -> dict[Move, Change]:
        """Each legal move with what it does. Looking only for `wanted` moves is quicker, and leaves out others."""
        if state.is_over:
            return {}
        machine = machine_with(state)
        if state.pending:
            return self._pending_moves(machine, wanted)
        moves: dict[Move, Change] = {}
        for area in self.program.areas:
            if wanted is None or (wanted.source in (MARK, None) and wanted.area == area.name):
                moves |= self.entries.mark_moves(machine, area, wanted)
        return moves | dict(self.other_moves(machine))

    def moves_by_die(self, state: State, wanted: Wanted | None = None) -> dict[Move, Move]:
        """The `moves`, with each `mark` named as an `enter`. Each comes with the move that it stands for."""
        if state.is_over or state.pending:
            return {move: move for move in self.moves(state, wanted)}
        machine = machine_with(state)
        moves: dict[Move, Move] = {}
        for area in self.program.areas:
            if wanted is None or wanted.area == area.name:
                wanted_marks = as_marks(self.entries, area, wanted) if wanted else None
                moves |= by_die(self.entries, machine, area, self.entries.mark_moves(machine, area, wanted_marks))
        return moves | {move: move for move, _ in self.other_moves(machine)}

    def ended_by(self, state: State) -> str | None:
        """The name of an end that this sheet meets, whatever the other players have."""
        machine = machine_with(state)
        all_closed = machine_with(state)  # other players may have closed areas that are open on the pad
        for area in self.program.areas:
            if area.closes:
                set_seat_slot(all_closed, area.closed_slot, 1)
        definition = self.program.definition
        for name in definition.rules.ends:
            path = definition.end(name)
            if not short_lived(definition).isdisjoint(names_read({Topic.HOLDINGS}, definition.expressions[path])):
                continue
            values = [self._as_recorded.value(Scene(KnownSheet(each)), path) for each in (machine, all_closed)]
            if all(Answer.to(value) is Answer.YES for value in values):
                return name
        return None

    @cached_property
    def unseen_words(self) -> list[str]:
        """The words in the scoring that a pad cannot tell. Its score reads them as a solo game would."""
        definition = self.program.definition
        abilities = {name for name, action in definition.rules.actions.items() if is_ability(action)}
        recorded = self._gifts.keys() - abilities - short_lived(definition)
        answered = {f"{word}({name})" for word in ("won", "has", "unspent") for name in recorded}
        return unseen_in_scoring(definition, None, {Topic.ROUND}, answered)

    @cached_property
    def _as_recorded(self) -> Evaluator:
        """Takes the pad's word for what the player holds and for what is closed."""
        return Evaluator(self.program, self._analysis.evaluator.sizes, frozenset({Topic.HOLDINGS, Topic.CLOSED}))

    # What follows a move

    def _follow_up(self, machine: Machine) -> None:
        if machine.pending and not any(self._pending_that_may_fit(machine)):
            for item in machine.pending:
                _log_loss(machine, item, "no_entry")
            machine.pending = ()
        if self._closes_at_once and not machine.pending:
            self._close_areas(machine)

    def _close_areas(self, machine: Machine) -> None:
        """In a game an area closes when a step ends, and a pad can only tell when that is if a step has one pick."""
        scene = Scene(KnownSheet(machine))
        for area in self.program.areas:
            if area.closes is None or is_closed(machine, area):
                continue
            if self._analysis.holds(scene, area.closes.path) is Answer.YES:
                set_seat_slot(machine, area.closed_slot, 1)
                if machine.log is not None:
                    machine.log.noted("closed", 0, area.name, 0)

    # Bonuses that wait

    def _pending_that_may_fit(self, machine: Machine) -> Iterator[tuple[Pending, Answer]]:
        """One pending entry of each source that has a place, with whether that is sure."""
        found: set[int] = set()
        for item in machine.pending:
            if item.source in found:
                continue
            fits = self.entries.fit_of_pending(machine, item)
            if fits is not Answer.NO:
                found.add(item.source)
                yield item, fits

    def _pending_moves(self, machine: Machine, wanted: Wanted | None) -> dict[Move, Change]:
        """The moves of all pending bonuses, or of those that come first. One that may fit nowhere can be skipped.

        Once the list is very long, further bonuses are left out of it. They can still be played.
        """
        sources = self.program.sources
        fitting = list(self._pending_that_may_fit(machine))
        first = [(item, fits) for item, fits in fitting if sources[item.source].is_first]
        others = [(item, fits) for item, fits in fitting if not sources[item.source].is_first]
        must_come_first = any(fits is Answer.YES for _, fits in first)
        moves: dict[Move, Change] = {}
        for item, fits in first if must_come_first else first + others:
            source = sources[item.source]
            is_listed = wanted.source in (source.name, None) if wanted else len(moves) < MOST_LISTED
            if is_listed:
                moves |= self.entries.of_pending(machine, item, wanted)
            if source.is_optional or fits is not Answer.YES:
                reason = "skipped" if source.is_optional else "no_entry"
                moves[skip_move(source.name)] = partial(_skip, item=item, reason=reason)
        return moves

    # Moves that mark no area

    def other_moves(self, machine: Machine) -> Iterator[tuple[Move, Change]]:
        for action in self.program.actions:
            yield from self._ways_to_spend(machine, action)
        for gift in self._taken_by_hand:
            if self._can_take(machine, gift):
                yield action_move("take", (gift.name,), None), partial(_take, gift=gift)
        for gift in self._lost_by_hand:
            if in_stock(machine, gift):
                yield action_move("lose", (gift.name,), None), partial(_lose, gift=gift)
        if self._counts_rounds and round_number(machine) < max(self.program.rounds):
            yield action_move("next", ("round",), None), self._next_round
        yield action_move("finish", (), None), _finish

    def _ways_to_spend(self, machine: Machine, action: Action) -> Iterator[tuple[Move, Change]]:
        if not self._can_pay(machine, action):
            return
        if is_ability(self.program.definition.rules.actions[action.name]):
            if action.costs:
                yield action_move("spend", (action.name,), None), partial(self._use_ability, action=action)
            return
        for number in dict.fromkeys(action.row.spaces):
            space = space_for(machine, action.row, number)
            if space >= 0 and action.row.spaces[space] == number:
                move = action_move("spend", (action.name,), number or None)
                yield move, partial(spend, action=action, number=number)

    def _can_pay(self, machine: Machine, action: Action) -> bool:
        """A pad has no turns, so it takes the player's word for limits and counters that last a turn or a round."""
        unkept = short_lived(self.program.definition)
        price = Counter(self.program.gifts[cost] for cost in action.costs)
        has_the_price = all(gift.name in unkept or in_stock(machine, gift) >= due for gift, due in price.items())
        return unspent(machine, action.row) > 0 and has_the_price

    def _use_ability(self, machine: Machine, action: Action) -> None:
        """A pad has no turns, so an ability is there again at once."""
        spend(machine, action, 0)
        refill(machine, action.row, len(action.row.spaces))

    @cached_property
    def _taken_by_hand(self) -> list[Gift]:
        """What a player can come by in ways that leave no mark on the sheet, such as a penalty."""
        definition = self.program.definition
        found = []
        for giver in givers(definition):
            for gift in (self._gifts[name] for name in giver.names):
                is_a_mark = giver.cause == "other_dice" and gift.kind == codes.PENDING
                if giver.leaves_no_mark and not is_a_mark and not self._is_handed_out(giver):
                    found.append(gift)
        for area in self.program.areas:
            found += [self.program.gifts[gift] for gift in gifts_beyond_questions(self.program, area)]
        return [gift for gift in dict.fromkeys(found) if gift.name not in short_lived(definition)]

    def _is_handed_out(self, giver: Transfer) -> bool:
        return any(given.path == giver.path for given, _ in self._given_at_setup)

    @cached_property
    def _lost_by_hand(self) -> list[Gift]:
        """The gifts that have a `lose` move. A wild face's price needs none, if `spend` does the same."""
        plain_rows = {action.name for action in self.program.actions if not (action.costs or action.gifts)}
        names = [
            name
            for taker in takers(self.program.definition)
            for name in taker.names
            if taker.leaves_no_mark and not (taker.cause == "wild" and name in plain_rows)
        ]
        return [self._gifts[name] for name in dict.fromkeys(names)]

    def most_held(self, name: str) -> int | None:
        return self._analysis.evaluator.sizes.most_held.get(name)

    def _can_take(self, machine: Machine, gift: Gift) -> bool:
        most = self.most_held(gift.name)
        return gift.kind != codes.COUNTED or most is None or gift_count(machine, gift) < most

    def _next_round(self, machine: Machine) -> None:
        set_round_number(machine, round_number(machine) + 1)
        if machine.log is not None:
            machine.log.noted("round", -1, None, round_number(machine))
        self._give_round_bonus(machine)

    def _give_round_bonus(self, machine: Machine) -> None:
        for gift in self._round_start.by_round[round_number(machine) - 1]:
            give(machine, self.program.gifts[gift], 0, "round", None, None)


class SoloPadRules(PadRules):
    """Reads the other players and the player's holdings as a solo game would, and never asks about them.

    Release 1.1 kept all pads so. Its files are opened with these rules where their moves do not replay otherwise.
    """

    ASSUMED = frozenset(
        {Topic.OTHER_PLAYERS, Topic.SEAT, Topic.PLAYER_COUNT, Topic.TALLIES, Topic.HOLDINGS}
        | {Topic.CLOSED, Topic.AREA_SCORES, Topic.TOTAL, Topic.FLAG}
    )

    def _follow_up(self, machine: Machine) -> None:
        apply_closing_rules(machine)
        ask_seat(machine)

    def _pending_moves(self, machine: Machine, wanted: Wanted | None) -> dict[Move, Change]:
        return {legal.move: partial(_play, legal=legal) for legal in machine.legal_moves[0]}

    def _can_take(self, machine: Machine, gift: Gift) -> bool:
        return True


@lru_cache(maxsize=16)
def pad_rules(program: Program, *, as_solo_game: bool = False, is_set_up: bool = True) -> PadRules:
    if as_solo_game:
        return SoloPadRules(EntryAnalysis(program, assumed=SoloPadRules.ASSUMED), is_set_up=False)
    return PadRules(entry_analysis(program), is_set_up=is_set_up)


def _given_at_setup(definition: Definition) -> list[tuple[Transfer, int]]:
    """The steps that give every player of every game the same, each with how often."""
    found = [(giver, times_at_setup(definition, giver)) for giver in givers(definition)]
    return [(giver, times) for giver, times in found if times is not None]


def _play(machine: Machine, legal: LegalMove) -> None:
    apply_move(machine, 0, legal)


def _log_loss(machine: Machine, item: Pending, reason: str) -> None:
    if machine.log is not None:
        machine.log.lost(0, machine.program.sources[item.source].name, reason, None, None, None)


def _skip(machine: Machine, item: Pending, reason: str) -> None:
    remove_pending(machine, item.source, item.number, item.area)
    _log_loss(machine, item, reason)


def _take(machine: Machine, gift: Gift) -> None:
    give(machine, gift, 0, "choice", None, None)


def _lose(machine: Machine, gift: Gift) -> None:
    take_away(machine, gift, 1, "step", "pad")


def _finish(machine: Machine) -> None:
    go_to(machine, len(machine.program.steps) - 1)
    if machine.log is not None:
        machine.log.noted("over", -1, None, 0)
