"""The ways in which a table's game changes. Each runs in a worker, and returns the game after it."""

from collections.abc import Sequence
from contextlib import suppress

from ..engine.game import Game
from ..errors import CleverError, IllegalMove
from ..layout.data_types import Face
from ..table import Narrator
from .long_entries import play_whole
from .replaying import new_game_like
from .request_error import RequestError
from .seating import Seating, Visitor
from .snapshots import FileRules, Snapshot, game_of, ruleset_of, snapshot_of
from .undoing import may_correct_all, undone


def after_move(before: Snapshot, player: int, move: str, decision_id: str, names: Sequence[str] = ()) -> Snapshot:
    """Raises `IllegalMove` in a player's words, also if the decision that the move answers has passed."""
    game = game_of(before)
    try:
        play_whole(game, move, player, decision_id)
    except IllegalMove as error:
        raise IllegalMove(
            error.code, str(Narrator(game.ruleset, names).refusal(error)), error.rule, error.move
        ) from None
    return snapshot_of(game, before.file_rules)


def may_roll(game: Game, visitor: Visitor) -> bool:
    """Whether real dice are due, and this visitor may give their faces."""
    if not game.dice_to_roll:
        return False
    return visitor.is_host or game.view()["active"] in visitor.seats


def after_roll(before: Snapshot, visitor: Visitor, faces: Sequence[tuple[str, Face]]) -> Snapshot:
    game = game_of(before)
    if game.dice_to_roll and not may_roll(game, visitor):
        raise RequestError("forbidden", "the active player or the host gives the roll")
    game.roll(faces)
    return snapshot_of(game, before.file_rules)


def after_undo(before: Snapshot, seating: Seating, visitor: Visitor, player: int) -> tuple[Snapshot, str]:
    """With a notice for the table, if the host took back another's move."""
    game = game_of(before)
    if seating.links and not may_correct_all(game, visitor):
        visitor.require_seat(player)
    earlier, mover = undone(game, seating, visitor, player)
    notice = ""
    if mover is not None and mover not in visitor.seats:
        notice = f"The host took back a move of {seating.names[mover]}."
    return snapshot_of(earlier, before.file_rules), notice


def next_game(before: Snapshot, latest_rules: FileRules | None) -> Snapshot:
    """A new game of the same kind, under the latest rules if these can seat the table."""
    old = game_of(before)
    if latest_rules is not None:
        with suppress(CleverError):
            return snapshot_of(new_game_like(old, ruleset_of(latest_rules), manual_dice=old.manual_dice), latest_rules)
    return snapshot_of(new_game_like(old, old.ruleset, manual_dice=old.manual_dice), before.file_rules)
