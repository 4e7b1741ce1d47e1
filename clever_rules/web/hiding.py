"""In a step that is answered at the same time, you see the others' answers once you have given yours."""

from collections.abc import Collection
from typing import NamedTuple

from ..engine.door import active_seat, borrow_machine, codes, release_machine, round_number, state_of, table_slot
from ..engine.game import Game
from ..engine.moves import Move
from ..table import Pad


class OpenStep(NamedTuple):
    """The game at the `start` of the step that is being answered, and each seat and move of its `answers` so far."""

    start: Game  # it stops at each roll
    answers: list[tuple[int, Move]]


def open_step(game: Game) -> OpenStep:
    start = game.copy(manual_dice=True)
    answers: list[tuple[int, Move]] = []
    while game.waiting_for and not isinstance(game, Pad):
        state = state_of(start)
        if state.roll or state.played is None:
            break
        earlier = start.copy()
        earlier.undo()
        if not _is_same_asking(earlier, start):
            break
        answers.insert(0, (state.seat, state.played.move))
        start = earlier
    return OpenStep(start, answers)


def has_hidden_answers(game: Game, seats: Collection[int]) -> bool:
    """Whether others have given answers that whoever moves for some seats may not see yet."""
    if _has_answered(game, seats):
        return False
    return any(player not in seats for player, _ in open_step(game).answers)


def visible_game(game: Game, seats: Collection[int]) -> Game:
    """The game without the answers that are hidden from some seats. Take from it all that is sent to them."""
    if not has_hidden_answers(game, seats):
        return game
    visible, answers = open_step(game)
    for player, move in answers:
        if player in seats:
            visible.play(move, player)
    # No roll is due, so any seed will do to make it a game that rolls for itself again.
    return visible if game.manual_dice else visible.copy(seed=0)


def _has_answered(game: Game, seats: Collection[int]) -> bool:
    """A host without a seat never has: all may be looking at that screen."""
    return bool(seats) and not any(seat in game.waiting_for for seat in seats)


def _is_same_asking(earlier: Game, later: Game) -> bool:
    """Whether one move has led from one game to the other within a step. Nobody is newly asked within one."""
    if state_of(earlier).step is not state_of(later).step or not set(later.waiting_for) <= set(earlier.waiting_for):
        return False
    return _moment(earlier) == _moment(later)


def _moment(game: Game) -> tuple[int, int, int]:
    """The round, the active seat and the number of the roll."""
    machine = borrow_machine(state_of(game))
    moment = round_number(machine), active_seat(machine), table_slot(machine, codes.ROLL_NUMBER)
    release_machine(machine)
    return moment
