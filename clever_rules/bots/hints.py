"""Ranks a player's moves, in full for programs and in short for people."""

import operator
from collections.abc import Hashable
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
    seat = game.waiting_for[0] if player is None else operator.index(player)
    return loaded._rank(game, seat)


def best_moves(game: Game, player: int | None = None, bot: BotSource = "expert", count: int = 5) -> list[Hint]:
    """The best of `rank_moves` that really differ, for a person to read.

    Of entries that differ only in the number that the player chooses, it names the best.
    """
    loaded = load_bot(bot, game.ruleset, players=game.players)
    hints: list[Hint] = []
    hint_by_outcome: dict[str | float, int] = {}  # an index into `hints`
    seen_moves = set()
    for move, score in rank_moves(game, player, loaded):
        # Two moves amount to the same if they share any of these.
        outcomes: list[str | float] = [_position_after(game, move, player)]
        if isinstance(loaded, TrainedBot):
            outcomes.append(score)  # estimates are equal when lines of play meet, as bonuses in another order do
        alike_hints = [hint_by_outcome[outcome] for outcome in outcomes if outcome in hint_by_outcome]

        if alike_hints:
            index = alike_hints[0]
            hints[index] = hints[index]._replace(alike=(*hints[index].alike, move))
        elif _without_number(move) not in seen_moves and len(hints) < count:
            for outcome in outcomes:
                hint_by_outcome[outcome] = len(hints)
            hints.append(Hint(move, round(score), alike=()))
        seen_moves.add(_without_number(move))
    return hints


def _without_number(move: Move) -> Hashable:
    """A key that entries share if they differ only in the number that the player chooses."""
    if move.kind != "entry":
        return move
    return move.source, move.area, move.cell, move.option, move.using


def _position_after(game: Game, move: Move, player: int | None) -> str:
    """A key for the position after a move, whichever die was used for it."""
    trial = game.copy(manual_dice=True)
    trial.play(move, player)
    view = trial.view()
    for sheet in view["sheets"]:
        sheet["used_dice"] = []
    return repr(view)
