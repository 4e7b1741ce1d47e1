# cython: language_level=3
"""Writes observations and masks into arrays that start as zeros, for one game or for a batch of solo games.

Each index comes from an `ObservationLayout` or is an action id, and callers make the arrays to those sizes.
In a layout, a feature is named by its index, and a negative index means that there is no such feature.
"""

from collections.abc import Callable
from dataclasses import dataclass

from ..engine.bits import has_bit
from ..engine.door import (
    Bytes,
    Floats,
    Ints,
    LegalMove,
    Longs,
    Luck,
    Machine,
    Move,
    OpenEntry,
    State,
    active_seat,
    apply_roll,
    due_dice,
    load_state,
    mark_at,
    play_move,
    roll_dice,
    seat_slot,
    select_seat,
    table_slot,
    total,
    waiting_seats,
)
from ..engine.machine.codes import CIRCLE, CROSS, EMPTY, ZERO


@dataclass(slots=True, eq=False)
class SlotFeatures:
    """The `features` that show one slot: one for each of its bits, or for each of its values from `lowest` on."""

    slot: int
    only_in_step: int  # the index of a step, or negative for all steps
    lowest: int
    size: int  # of `features`
    features: Ints


@dataclass(slots=True, eq=False)
class SlotCount:
    """A feature that holds the value of a slot."""

    slot: int
    feature: int


@dataclass(slots=True, eq=False)
class SectionLayout:
    """How the slots of the table, or those of a seat, are shown. Indexes count from the section's first feature."""

    is_seat: bool
    size: int
    one_hot: tuple[SlotFeatures, ...]
    bits: tuple[SlotFeatures, ...]
    counts: tuple[SlotCount, ...]


@dataclass(slots=True, eq=False)
class ObservationLayout:
    """Where an observation has each thing. It has the table's section, and then one for each seat."""

    table: SectionLayout
    seat: SectionLayout
    highest_face: int  # numbers are divided by it
    highest_count: int  # counts are capped at it
    # In the table's section, the first of as many features as there are players
    observer: int
    active_seat: int
    # In a seat's section, by cell or space
    marked: Ints
    crossed: Ints
    unspent: Ints
    number: Ints
    # In a seat's section, by source
    pending_count: Ints
    pending_number: Ints
    # In a seat's section, of the entry that it has begun: by source, by die, by cell, and its number
    entering: Ints
    taken: Ints
    in_entry: Ints
    entry_number: int


class ArrayWriter:
    """Fills rows of `observations` and of `masks`, which the caller sets. A row is named by the index of its start."""

    layout: ObservationLayout
    id_of: Callable[[Move], int]
    observations: Floats
    masks: Bytes

    def __init__(self, layout: ObservationLayout, id_of: Callable[[Move], int]) -> None:
        self.layout = layout
        self.id_of = id_of

    def write_observation(self, machine: Machine, observer: int, start: int) -> None:
        """Write what a player sees. Seats count from the observer's own."""
        layout = self.layout
        _write_slots(self, machine, layout.table, start)
        self.observations[start + layout.observer + observer] = 1
        self.observations[start + layout.active_seat + (active_seat(machine) - observer) % machine.players] = 1
        for offset in range(machine.players):
            select_seat(machine, (observer + offset) % machine.players)
            seat_start = start + layout.table.size + offset * layout.seat.size
            _write_slots(self, machine, layout.seat, seat_start)
            _write_marks(self, machine, seat_start)
            _write_pending(self, machine, seat_start)

    def write_mask(self, moves: list[LegalMove], start: int) -> None:
        """Write a 1 at the id of each legal move."""
        for move in moves:
            self.masks[start + _action_id(self, move)] = 1

    def move_with_id(self, moves: list[LegalMove], action: int) -> LegalMove | None:
        for move in moves:
            if _action_id(self, move) == action:
                return move
        return None


def _action_id(writer: ArrayWriter, move: LegalMove) -> int:
    """A legal move belongs to one program, and so keeps its id. Only `pass` is shared, and that is always first."""
    if move.tag < 0:
        move.tag = writer.id_of(move.move)
        if move.tag < 0:
            raise LookupError(f"the legal move {move.move} has no action id")
    return move.tag


def _slot_value(machine: Machine, section: SectionLayout, slot: int) -> int:
    return seat_slot(machine, slot) if section.is_seat else table_slot(machine, slot)


def _applies_now(machine: Machine, shown: SlotFeatures) -> bool:
    return shown.only_in_step < 0 or shown.only_in_step == machine.step.index


def _set_flag(writer: ArrayWriter, start: int, feature: int) -> None:
    if feature >= 0:
        writer.observations[start + feature] = 1


def _write_slots(writer: ArrayWriter, machine: Machine, section: SectionLayout, start: int) -> None:
    for one_hot in section.one_hot:
        if _applies_now(machine, one_hot):
            index = _slot_value(machine, section, one_hot.slot) - one_hot.lowest
            if 0 <= index < one_hot.size:
                _set_flag(writer, start, one_hot.features[index])
    for flags in section.bits:
        bits = _slot_value(machine, section, flags.slot)
        if bits != 0 and _applies_now(machine, flags):
            for index in range(flags.size):
                if has_bit(bits, index):
                    _set_flag(writer, start, flags.features[index])
    for count in section.counts:
        value = _slot_value(machine, section, count.slot)
        writer.observations[start + count.feature] = min(value, writer.layout.highest_count)


def _write_marks(writer: ArrayWriter, machine: Machine, start: int) -> None:
    layout = writer.layout
    for cell in range(len(machine.program.blank)):
        mark = mark_at(machine, cell)
        if mark == EMPTY or layout.marked[cell] < 0:  # a region shows only its first cell
            continue
        _set_flag(writer, start, layout.marked[cell])
        if mark == CIRCLE:
            _set_flag(writer, start, layout.unspent[cell])
        else:
            _set_flag(writer, start, layout.crossed[cell])
        if mark > CROSS:
            writer.observations[start + layout.number[cell]] = float(mark - ZERO) / layout.highest_face


def _write_pending(writer: ArrayWriter, machine: Machine, start: int) -> None:
    """Count the selected seat's pending entries by source, and show the number of each source's first."""
    layout = writer.layout
    for pending in machine.pending:
        if pending.seat != machine.seat:
            continue
        if isinstance(pending, OpenEntry):
            _write_open_entry(writer, machine, pending, start)
            continue
        count_index = start + layout.pending_count[pending.source]
        count = writer.observations[count_index]
        number_feature = layout.pending_number[pending.source]
        if count == 0 and number_feature >= 0:
            writer.observations[start + number_feature] = float(pending.number) / layout.highest_face
        if count < layout.highest_count:
            writer.observations[count_index] = count + 1


def _write_open_entry(writer: ArrayWriter, machine: Machine, begun: OpenEntry, start: int) -> None:
    layout = writer.layout
    _set_flag(writer, start, layout.entering[begun.source])
    for die in range(machine.program.dice):
        if has_bit(begun.taken, die):
            _set_flag(writer, start, layout.taken[die])
    for entry in begun.entries:
        _set_flag(writer, start, layout.in_entry[entry.spot.cell])
        if entry.move.number is not None and layout.entry_number >= 0:
            writer.observations[start + layout.entry_number] = float(entry.number) / layout.highest_face


@dataclass(slots=True, eq=False)
class BatchedGame:
    """One game of a batch. `paid` is the part of its total that is no longer due as a reward."""

    machine: Machine
    luck: Luck
    paid: int
    has_ended: bool  # by being over, or by being truncated


class GameBatch(ArrayWriter):
    """Solo games that step together. The caller sets all fields, and the arrays anew for each step."""

    games: list[BatchedGame]
    action_count: int
    opening: State
    next_seed: Callable[[int], int]  # gives the seed of the next game at an index
    # By game
    actions: Longs
    rewards: Longs
    is_over: Bytes
    is_masked: Bytes

    def start(self, index: int, state: State, luck: Luck) -> None:
        """Replace a game by one that starts from a state."""
        game = self.games[index]
        game.luck = luck
        game.paid = 0
        game.has_ended = False
        load_state(game.machine, state)
        _roll_due_dice(game)

    def restart(self, index: int) -> None:
        """Replace a game by the next one."""
        self.start(index, self.opening, Luck(self.next_seed(index)))

    def step(self, restarts: bool, truncates: bool) -> None:
        """Play `actions`, and write what came of each.

        With `restarts`, a game that has ended is replaced instead. With `truncates`, a masked action ends its game.
        """
        for index in range(len(self.games)):
            if restarts and self.games[index].has_ended:
                self.restart(index)
            else:
                _play_action(self, index, truncates)
            self.write_game(index)

    def write_game(self, index: int) -> None:
        """Write a game's row of `observations` and of `masks`."""
        machine = self.games[index].machine
        self.write_observation(machine, 0, index * (self.layout.table.size + self.layout.seat.size))
        self.write_mask(machine.legal_moves[0], index * self.action_count)


def _play_action(batch: GameBatch, index: int, truncates: bool) -> None:
    game = batch.games[index]
    machine = game.machine
    move = batch.move_with_id(machine.legal_moves[0], batch.actions[index])
    if move is None:
        batch.is_masked[index] = 1
    else:
        play_move(machine, 0, move)
        _roll_due_dice(game)
        select_seat(machine, 0)
        points = total(machine)
        batch.rewards[index] = points - game.paid
        game.paid = points
    is_over = waiting_seats(machine) == 0
    batch.is_over[index] = is_over
    game.has_ended = is_over or (truncates and move is None)


def _roll_due_dice(game: BatchedGame) -> None:
    while due_dice(game.machine) != 0:
        apply_roll(game.machine, roll_dice(game.luck, game.machine))
