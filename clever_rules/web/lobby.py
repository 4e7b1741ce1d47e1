"""The games on offer, and the start of one."""

from ..engine.game import Game
from ..language.layout_index import index_of
from ..render.sheet.drawing import ink_on
from ..table import Pad
from . import limits
from .messages import NewTable
from .prompt import Data
from .refusal import Refusal
from .screen import faults
from .shelf import Shelf


def offers(shelf: Shelf) -> Data:
    games = [_offer(shelf, key) for key in shelf.keys]
    return {"games": games, "is_first_named": shelf.is_first_named, "longest_name": limits.NAME}


def _offer(shelf: Shelf, key: str) -> Data:
    file = shelf.edited.get(key)
    offer = {"key": key, "title": key, "is_file": bool(file), "faults": faults(file), "most_players": 0, "dice": []}
    if file and not file.ruleset:
        return offer
    ruleset = shelf.ruleset(key)
    layout = index_of(ruleset).layout
    return offer | {
        "title": ruleset.title,
        "credits": layout["credits"],
        "most_players": layout["players"],
        "dice": [{"color": die["color"], "ink": ink_on(die["color"])} for die in layout["dice"]],
    }


def bots_for(shelf: Shelf, key: str) -> list[str]:
    ruleset = shelf.ruleset(key)
    return [name for name in shelf.bots if shelf.bot(name, ruleset, 1)]


def new_game(shelf: Shelf, wanted: NewTable) -> Game:
    if wanted.dice == "none":
        if [seat.kind for seat in wanted.seats] != ["here"]:
            raise Refusal("bad_request", "a score pad is for one person, at this screen")
        return Pad(shelf.ruleset(wanted.game))
    game = Game(shelf.ruleset(wanted.game), len(wanted.seats), manual_dice=wanted.dice == "real")
    for seat in wanted.seats:
        if seat.kind == "bot" and not shelf.bot(seat.bot, game.ruleset, game.players):
            raise Refusal("bad_request", f"this server has no bot {seat.bot!r} that can play {game.ruleset.title}")
    return game
