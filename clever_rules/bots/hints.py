"""Ranks a player's moves, in full for programs and in short for people."""

from typing import NamedTuple

from ..engine.game import Game
from ..engine.moves import Move
from .base import RankedMove
from .loading import BotSource, load_bot
from .trained import TrainedBot


class Hint(NamedTuple):
    """A move, the whole points that a bot expects from it, and the other moves that amount to the same."""

    move: Move
    score: int
    alike: tuple[Move, ...]


def rank_moves(game: Game, player: int | None = None, bot: BotSource = "expert") -> list[RankedMove]:
    """A player's legal moves, best first, each with the final total that the bot expects from it.

    None means `game.waiting_for[0]`. With `greedy`, which looks no further, it is the total right after the move.
    """
    loaded = load_bot(bot, game.ruleset, players=game.players)
    if not game.legal_moves(player):
        return []
    return loaded._rank(game, game.waiting_for[0] if player is None else player)


def best_moves(game: Game, player: int | None = None, bot: BotSource = "expert", count: int = 5) -> list[Hint]:
    """The best of `rank_moves` that really differ, for a person to read.

    Of entries that differ only in the number that the player chooses, it names the best.
    """
    loaded = load_bot(bot, game.ruleset, players=game.players)
    hints: list[Hint] = []
    places: dict[object, int] = {}
    entries = set()
    for move, score in rank_moves(game, player, loaded):
        # A trained bot's estimates are equal when its lines of play meet, as bonuses in another order do.
        marks = [_effect(game, move, player), *[score] * isinstance(loaded, TrainedBot)]
        entry = (move.source, move.area, move.cell, move.option, move.using) if move.kind == "entry" else move
        place = next((places[mark] for mark in marks if mark in places), None)
        if place is not None:
            hints[place] = hints[place]._replace(alike=(*hints[place].alike, move))
        elif entry not in entries and len(hints) < count:
            places |= dict.fromkeys(marks, len(hints))
            hints.append(Hint(move, round(score), ()))
        entries.add(entry)
    return hints


def _effect(game: Game, move: Move, player: int | None) -> str:
    """The position after a move, whichever die was used for it."""
    trial = game.copy(manual_dice=True)
    trial.play(move, player)
    view = trial.view()
    sheets = [{key: part for key, part in sheet.items() if key != "used"} for sheet in view["sheets"]]
    return repr([{**view, "sheets": sheets}, trial.dice_to_roll])
