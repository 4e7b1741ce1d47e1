"""What Undo takes back, for each visitor of a table."""

from collections.abc import Collection
from typing import NamedTuple

from ..engine.game import Game
from ..errors import IllegalMove
from ..table.open_entries import is_entry_open
from ..table.pad import ends_with_correction
from ..table.undo import own_steps, take_back
from .hiding import has_hidden_answers
from .seating import Seating, Visitor

_ONLY_OWN = "you can take back only your own last move, until dice are rolled or play moves on"
_HAS_SEEN = "you have seen the others' answers, so yours stands"
_ASK_THE_HOST = "to take back more, such as a mistyped roll, ask the host"


class Undone(NamedTuple):
    """A game after an undo, and the `player` whose move was taken back. That is None for a roll of real dice."""

    game: Game
    player: int | None


def may_correct_all(game: Game, visitor: Visitor) -> bool:
    """With real dice the host can take back anything, since a mistyped roll may be noticed late."""
    return visitor.is_host and game.manual_dice


def undone(game: Game, seating: Seating, visitor: Visitor, wanted: int | None) -> Undone:
    """A copy of the game after a visitor's Undo, by preference of the `wanted` seat's move. Raises `IllegalMove`.

    People at one screen can agree to take back anything. With links, each takes back their own move.
    """
    if not seating.links:
        return _without_last_act(game, visitor.seats)
    try:
        return _without_own_move(game, visitor.seats, wanted)
    except IllegalMove as refusal:
        if may_correct_all(game, visitor):
            return _without_last_act(game, seating.people)
        if game.manual_dice:
            raise IllegalMove("cannot_undo", f"{refusal}; {_ASK_THE_HOST}") from None
        raise


def _without_last_act(game: Game, people: Collection[int]) -> Undone:
    """Without the people's last move or roll, and all that came after it."""
    earlier = game.copy()
    take_back(earlier, people)
    if ends_with_correction(game):
        return Undone(earlier, 0)
    return Undone(earlier, game.history[own_steps(game, people)[-1]].player)


def _without_own_move(game: Game, seats: Collection[int], wanted: int | None) -> Undone:
    """Without the last move of one of some seats. The others' moves since then stand."""
    latest_first = [step.player for step in reversed(game.history)] if len(seats) > 1 else list(seats)
    candidates = [seat for seat in dict.fromkeys([wanted, *latest_first]) if seat is not None and seat in seats]
    reason = _ONLY_OWN
    for seat in candidates:
        if not game.can_undo(seat):
            continue
        earlier = game.copy()
        earlier.undo(seat)
        while is_entry_open(earlier, seat) and earlier.can_undo(seat):
            earlier.undo(seat)
        if has_hidden_answers(earlier, seats) and not has_hidden_answers(game, seats):
            reason = _HAS_SEEN
        else:
            return Undone(earlier, seat)
    raise IllegalMove("cannot_undo", reason)
