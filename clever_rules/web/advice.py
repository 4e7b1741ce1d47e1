"""Hints and the review of a game. Both take a while, so they run as a table's thinking."""

from ..bots import Mistake, review
from ..engine.game import Game
from ..errors import IllegalMove
from ..table import Narrator, as_data, preview
from ..table.hints import hints
from .prompt import Data, sentence

_SHOWN = 3  # hints, and each player's costliest moves


def hints_for(game: Game, player: int, adviser: str) -> Data:
    narrator, view, found = Narrator(game.ruleset), game.view(), hints(game, player, adviser)
    moves = [
        {
            "notation": str(move),
            "label": as_data(narrator.move(move, view)),
            "summary": as_data(preview(game, move, player).summary),
            "score": score,
        }
        for move, score in found.ranked[:_SHOWN]
    ]
    return {"decision": str(game.decision_id(player)), "meaning": sentence(found.meaning), "moves": moves}


def review_of(game: Game, adviser: str) -> Data:
    if not game.is_over:
        raise IllegalMove("not_now", "a game is reviewed once it is over")
    found = review(game, adviser or "expert")
    players = [
        player._asdict() | {"mistakes": [_told(game, mistake) for mistake in player.mistakes[:_SHOWN]]}
        for player in found.players
    ]
    remark = f"Choices are what the moves gave up against those of {found.bot}. Luck is the rest, mostly the dice."
    return {"players": players, "remark": remark}


def _told(game: Game, mistake: Mistake) -> Data:
    then, narrator = game.copy(manual_dice=True), Narrator(game.ruleset)
    for _ in game.history[mistake.step :]:
        then.undo()
    move, better = (as_data(narrator.move(move, then.view())) for move in (mistake.move, mistake.better))
    return {"round": mistake.round, "cost": mistake.cost, "move": move, "better": better}
