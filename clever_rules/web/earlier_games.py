"""A table's earlier games, as data for the page. This runs in a worker."""

from collections.abc import Sequence

from ..errors import CleverError
from ..table.autosave import game_from_save
from .messages import Data
from .replaying import count_moves
from .request_error import as_sentence
from .results import result_of
from .seating import Seating
from .table_files import EarlierGame


def summaries(games: Sequence[EarlierGame], seating: Seating) -> list[Data]:
    """Each game's title and length, with its `result` if it is over, or the `fault` that keeps it from opening."""
    return [{"id": game.id, "file": game.file_name} | _summary(game, seating) for game in games]


def _summary(earlier: EarlierGame, seating: Seating) -> Data:
    try:
        game = game_from_save(earlier.content)
        if misfit := seating.misfit(game.players):
            return {"fault": f"It {misfit}."}
        result = result_of(game, earlier.id, seating.names) if game.is_over else None
    except CleverError as error:
        return {"fault": as_sentence(str(error))}
    return {"title": game.ruleset.title, "moves": count_moves(game), "result": result}
