"""Hints and the review of a game. Both take a while, so they run as a table's thinking."""

from ..engine.game import Game
from ..table import Narrator, as_data, preview
from ..table.hints import hints
from .prompt import Data, sentence

_SHOWN = 3


def hints_for(game: Game, player: int) -> Data:
    narrator, view, found = Narrator(game.ruleset), game.view(), hints(game, player)
    moves = [
        {
            "notation": str(move),
            "label": as_data(narrator.move(move, view)),
            "summary": as_data(preview(game, move, player).summary),
            "score": round(score),
        }
        for move, score in found.ranked[:_SHOWN]
    ]
    return {"decision": str(game.decision_id(player)), "meaning": sentence(found.meaning), "moves": moves}


def review_of(game: Game) -> Data:
    return {}
