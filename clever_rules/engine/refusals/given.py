"""Checks the players, rolls and moves that a game is given."""

from collections.abc import Iterable, Mapping
from typing import Any

from ...errors import IllegalMove
from ...language.faults import either
from ...language.topics import Topic
from ..bits import with_bit, without_bits
from ..fields import quoted, whole
from ..machine import codes
from ..machine.accessors import taken_bits, used_bits
from ..machine.actions import action_dice, likeness, move_for_action, move_for_choice
from ..machine.entries import failing_guard, offered_dice, select_sum_or_bonus
from ..machine.records import Program
from ..machine.special_entries import dice_to_take, move_for_taking
from ..machine.state import Entry, LegalMove, Machine, State, borrow_machine, select_seat
from ..moves import Move
from ..names import bits_of, code_of_face, dice_by_name, dice_due, die_name, shown_face, waited_for
from ..reasons import for_move, not_possible
from ..stepping import listed


def checked_player(state: State, player: object) -> int:
    """The number of a player of this game. Raises `IllegalMove`."""
    number = player if type(player) is int else whole(player)
    if number is None or not 0 <= number < state.players:
        players = f"the players are 0 to {state.players - 1}" if state.players > 1 else "the only player is 0"
        raise IllegalMove("no_such_player", f"there is no player {quoted(player)}; {players}")
    return number


def checked_roll(state: State, faces: object) -> list[int]:
    """The roll that is due, as the machine takes it, from a face for each die's name. Raises `IllegalMove`."""
    if not state.due:
        if state.is_over:
            raise IllegalMove("game_over", "the game is over")
        awaited = f"{waited_for(state)} in the phase '{state.step.phase}'"
        raise IllegalMove("no_roll_due", f"no roll is due; the game waits for {awaited}")
    possible_faces = dice_due(state)
    due = {die_name(state.program, die): die for die in possible_faces}
    roll: dict[str, int] = {}
    for given, face in _pairs(faces):
        name = given.strip().lower() if isinstance(given, str) else ""
        if name not in due:
            raise IllegalMove("bad_roll", f"{quoted(given)} is not among the dice to roll: {', '.join(due)}")
        if name in roll:
            raise IllegalMove("bad_roll", f"{name} is given twice")
        die = due[name]
        roll[name] = die * codes.ROLL_BASE + _checked_face(state.program, die, face, possible_faces[die])
    missing = [name for name in due if name not in roll]
    if missing:
        raise IllegalMove("bad_roll", f"the roll lacks {', '.join(missing)}")
    return list(roll.values())


def _pairs(faces: Any) -> Iterable[tuple[Any, Any]]:
    try:
        return faces.items() if isinstance(faces, Mapping) else [(name, face) for name, face in faces]
    except (TypeError, ValueError):
        raise IllegalMove("bad_roll", "a roll is a mapping of dice to faces, or a list of such pairs") from None


def _checked_face(program: Program, die: int, face: object, possible: tuple[int, ...]) -> int:
    code = code_of_face(program, die, face, possible)
    if code is not None:
        return code
    distinct = [shown_face(program, die, each) for each in sorted(set(possible))]
    is_one_and_up = distinct == list(range(1, len(distinct) + 1))
    wanted = f"a whole number from 1 to {len(distinct)}" if is_one_and_up else either(map(str, distinct))
    raise IllegalMove("bad_roll", f"{die_name(program, die)} must show {wanted}, not {quoted(face)}")


def find_legal_move(state: State, seat: int, move: Move) -> LegalMove | None:
    """The machine's record of a move, if the move is legal.

    Of moves that differ only in the order of their dice, or in which of several alike dice they name, one is listed.
    The others are legal too.
    """
    found = listed(state, seat, move)
    if found or not move.dice:
        return found
    dice = _named_dice(state, move)
    if dice is None:
        return None
    machine = borrow_machine(state)
    select_seat(machine, seat)
    for candidate in state.legal_moves[seat]:
        if _is_alike(machine, candidate, move, dice):
            return _with_dice(machine, candidate, dice)
    return None


def _named_dice(state: State, move: Move) -> int | None:
    """The dice of a move as bits, or None if it names one twice or names something else."""
    known = dice_by_name(state.program)
    dice = 0
    for name in move.dice:
        if name in known:
            dice = with_bit(dice, known[name])
    return dice if dice.bit_count() == len(move.dice) else None


def _is_alike(machine: Machine, candidate: LegalMove, move: Move, dice: int) -> bool:
    if candidate.kind not in (codes.ACTION, codes.DICE_CHOICE, codes.TAKE):
        return False
    if candidate.move.action != move.action or candidate.move.number != move.number:
        return False
    return _likenesses(machine, candidate.dice) == _likenesses(machine, dice)


def _likenesses(machine: Machine, dice: int) -> list[int]:
    return sorted(likeness(machine, die) for die in bits_of(dice))


def _with_dice(machine: Machine, legal_move: LegalMove, dice: int) -> LegalMove | None:
    """The same move with other dice, if it may take them all."""
    if legal_move.kind == codes.ACTION:
        action = machine.program.actions[legal_move.action]
        if _are_among(dice, action_dice(machine, action)):
            return move_for_action(machine, action, dice, legal_move.number)
    elif legal_move.kind == codes.TAKE:
        source = machine.program.sources[legal_move.source]
        if dice in dice_to_take(machine, source, used_bits(machine) | taken_bits(machine)):
            return move_for_taking(machine, source, dice)
    elif _are_among(dice, offered_dice(machine, machine.step.dice, machine.step.only, codes.ACTION)):
        return move_for_choice(machine, dice)
    return None


def _are_among(dice: int, others: int) -> bool:
    return without_bits(dice, others) == 0


def _with_only_option(state: State, seat: int, move: Move) -> LegalMove | None:
    """The legal entry that a move without `for` stands for, if the rules keep every other way for other sources.

    Where another way is only closed for now, the move has to name its own, so that a text means one thing all game.
    All dice count as one source, so that a cell is entered in the same words with any of them.
    """
    if move.kind != "entry" or move.option is not None:
        return None
    wanted = _entry_without_option(move)
    candidates = [each for each in state.legal_moves[seat] if _entry_without_option(each.move) == wanted]
    if len(candidates) != 1 or not isinstance(candidates[0], Entry):
        return None
    entry = candidates[0]
    dice = range(state.program.dice)
    sources = dice if entry.source in dice else [entry.source]
    if all(_are_other_ways_closed_to(source, state, entry) for source in sources):
        return entry
    return None


def _are_other_ways_closed_to(source: int, state: State, entry: Entry) -> bool:
    """Whether the rules never let a source into the entry's cell by another way."""
    machine = Machine(state.program, state.players)
    select_sum_or_bonus(machine, source, entry.kind, codes.NONE)
    for way in entry.target.area.ways:
        spot = way.at.get(entry.spot.cell)
        if way is entry.way or spot is None or way.over != entry.way.over:
            continue
        on_the_source = tuple(
            guard for guard in way.guards if guard.reads and guard.reads <= {Topic.SOURCE, Topic.KIND}
        )
        if failing_guard(machine, way, spot, on_the_source) is None:
            return False
    return True


def _entry_without_option(move: Move) -> tuple[object, ...]:
    return move.source, move.number, move.area, move.cell, move.using


def option_for(state: State, seat: int, move: Move) -> LegalMove:
    """The machine's record of a move. Raises `IllegalMove`, with the first reason against it."""
    found = find_legal_move(state, seat, move) or _with_only_option(state, seat, move)
    if found:
        return found
    from .referee import Referee  # it brings in all of the wording, which legal play never needs

    try:
        Referee(state, seat, move).raise_first_reason()
    except IllegalMove as error:
        raise for_move(error, move) from None
    raise for_move(not_possible(move), move)
