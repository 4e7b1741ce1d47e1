"""Hints and the review of a game, as data for the page. Both are slow, and run in a worker."""

from collections.abc import Sequence

from ..bots import Mistake, TrainedBot, load_bot, review
from ..engine.game import Game
from ..engine.moves import Move
from ..errors import IllegalMove
from ..layout.index import index_of
from ..render.sheet.pictures import dice_svg, phone_sheet_svg
from ..table import as_data
from ..table.costly_moves import before_step, costly_move
from ..table.hints import hinted_entry, hints
from ..table.previews import preview_of_all
from ..wording.english import sentence
from .catalog import fitting_bot
from .hiding import visible_game
from .long_entries import label_of, notation_of
from .messages import Data
from .offer import Offer
from .request_error import RequestError
from .snapshots import Snapshot, game_of

_HINTS_SHOWN = 3
_MISTAKES_SHOWN = 3  # for each player
_ROOM_OF_A_POSITION = (384, 500)  # pixels


def hints_for(snapshot: Snapshot, seats: Sequence[int], player: int, bot_files: Sequence[str]) -> Data:
    """The best moves of a player, by what is visible to whoever moves for some seats."""
    game = visible_game(game_of(snapshot), seats)
    offer = Offer(game, player)
    adviser = _adviser(game, bot_files)
    found = hints(game, player, adviser)
    shown: dict[str, Data] = {}  # by their labels, which are the same for alike dice
    for first_move, score in found.ranked:
        moves = hinted_entry(game, first_move, player, adviser)
        label = label_of(offer, moves)
        summary = preview_of_all(game, moves, player).summary
        hint = {"notation": notation_of(moves), "label": as_data(label), "summary": as_data(summary), "score": score}
        shown.setdefault(str(label), hint)
        if len(shown) == _HINTS_SHOWN:
            break
    return {"decision": offer.decision_id, "meaning": sentence(found.meaning), "moves": list(shown.values())}


def review_of(snapshot: Snapshot, bot_files: Sequence[str]) -> Data:
    """Each player's result, split into luck and choices, with their costliest moves."""
    game = _finished_game(snapshot)
    adviser = _adviser(game, bot_files)
    reviewed = review(game, adviser or "expert")
    players = []
    for player in reviewed.players:
        mistakes = [_mistake_data(game, mistake, adviser) for mistake in player.mistakes[:_MISTAKES_SHOWN]]
        players.append({**player._asdict(), "mistakes": mistakes})
    return {"players": players, "remark": _remark_on_review(game, adviser)}


def _remark_on_review(game: Game, adviser: str) -> str:
    judge = "the trained bot" if adviser else "the expert bot"
    remark = f"Choices are the points that the moves gave up, as {judge} sees it. Luck is the rest, mostly the dice."
    bot = load_bot(adviser or "expert", game.ruleset, players=game.players)
    if isinstance(bot, TrainedBot) and bot.is_carried_over:
        return f"{remark} That bot was trained on other rules, so it may misjudge these."
    return remark


def _adviser(game: Game, bot_files: Sequence[str]) -> str:
    """The first bot file that fits the rules, or else "" for the default bot."""
    return next((path for path in bot_files if fitting_bot(path, game.ruleset)), "")


def pictures_before(snapshot: Snapshot, step: int) -> Data:
    """Pictures of the dice and of the mover's sheet, as they were before one move of a finished game."""
    game = _finished_game(snapshot)
    player = game.history[step].player if step < len(game.history) else None
    if player is None:
        raise RequestError("bad_request", "the game has no such move")
    earlier = before_step(game, step)
    return {"dice": dice_svg(earlier), "sheet": phone_sheet_svg(earlier, player, _ROOM_OF_A_POSITION, None)}


def _finished_game(snapshot: Snapshot) -> Game:
    game = game_of(snapshot)
    if not game.is_over:
        raise IllegalMove("not_now", "a game is reviewed once it is over")
    return game


def _mistake_data(game: Game, mistake: Mistake, adviser: str) -> Data:
    """A costly move and the better one, each with the rest of its entry, and with the faces that the dice showed."""
    costly = costly_move(game, mistake, adviser)
    offer = Offer(costly.earlier, costly.player)
    return {
        "step": mistake.step,
        "round": mistake.round,
        "cost": mistake.cost,
        "move": as_data(label_of(offer, costly.played)),
        "better": as_data(label_of(offer, costly.better)),
        "move_cells": _cells_of(game, costly.played),
        "better_cells": _cells_of(game, costly.better),
    }


def _cells_of(game: Game, moves: Sequence[Move]) -> list[Data]:
    index = index_of(game.ruleset)
    places = [(move.area, move.cell) for move in moves if move.area and move.cell]
    return [{"area": area, "cell": each} for area, cell in places for each in index.region(area, cell)]
