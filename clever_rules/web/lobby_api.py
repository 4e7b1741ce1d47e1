"""Answers the lobby's requests: which games and bots are on offer, and the start of a game."""

import asyncio
from collections.abc import Callable, Mapping

from starlette.requests import Request

from ..engine.game import Game
from ..errors import RulesetError
from ..language.ruleset import definition_of
from ..layout.index import index_of
from ..table import Pad, as_data
from . import capacity, messages
from .address import Address
from .catalog import Catalog, fitting_bot
from .fragments import dice_legend
from .messages import Data, read_message
from .request_error import RequestError
from .room import Room
from .rulebooks import OpenRulebooks, rulebook_on_offer
from .snapshots import RulesSource, Snapshot, ruleset_of, snapshot_of
from .workers import Arguments, Result


class LobbyApi:
    """One method for each route under /api/."""

    def __init__(self, room: Room, address: Address, rulebooks: OpenRulebooks) -> None:
        self._room = room
        self._catalog = room.catalog
        self._address = address
        self._rulebooks = rulebooks

    async def games(self, _: Request) -> Data:
        """All that the lobby shows."""
        version = self._room.news.version  # read first, so that an edit made meanwhile still counts as news
        games = await games_on_offer(self._catalog)
        return {
            "version": version,
            "is_shared": self._address.is_shared,
            "games": games,
            "bots": list(self._catalog.bots),
            "is_first_named": bool(self._catalog.named_keys),
            "longest_name": capacity.NAME_LENGTH,
        }

    async def news(self, request: Request) -> Data:
        """Wait until a ruleset's file has changed."""
        seen = await read_message(request, messages.Seen)
        return {"version": await self._room.news.wait_for_change(seen.version, request)}

    async def bots(self, request: Request) -> Data:
        """The bots that can play a game."""
        wanted = await read_message(request, messages.ForGame)
        return {"bots": await self._work_on(wanted.game, "play", _bots_for, self._catalog.bots)}

    async def rules(self, request: Request) -> Data:
        """A game's rulebook."""
        wanted = await read_message(request, messages.ForGame)
        rulebook = await self._work_on(wanted.game, "advice", rulebook_on_offer)
        self._rulebooks.add(rulebook)
        return {"html": rulebook.html}

    async def open_table(self, request: Request) -> Data:
        """Start a game, and answer with the host's link."""
        wanted = await read_message(request, messages.NewTable)
        game = await self._work_on(wanted.game, "play", _new_game, wanted, self._catalog.bots)
        return {"link": await self._room.open_table(game, wanted.seats, self._catalog.origin(wanted.game))}

    async def _work_on(
        self, key: str, work: str, function: Callable[[RulesSource, *Arguments], Result], *arguments: *Arguments
    ) -> Result:
        """Run a function in a worker, on the rules for a key."""
        rules = self._catalog.rules(key)
        lane = self._catalog.lane(work, self._catalog.origin(key))
        return await self._catalog.workers.run(lane, function, rules, *arguments)


async def games_on_offer(catalog: Catalog) -> list[Data]:
    """A card for each game of the lobby. The first call has a worker load all bundled rulesets."""
    return await asyncio.gather(*(_game_card(catalog, key) for key in catalog.keys))


async def _game_card(catalog: Catalog, key: str) -> Data:
    file = catalog.watched.get(key)
    card: Data = {
        "key": key,
        "name": key,
        "title": key,
        "is_variant": False,
        "is_file": file is not None,
        "faults": file.faults() if file else None,
        "most_players": 0,
        "dice": [],
    }
    if file is not None and file.rules is None:  # no version of it has loaded yet
        return card
    lane = catalog.lane("play", catalog.origin(key))
    try:
        card |= await catalog.workers.run(lane, _box_of, catalog.rules(key), sender="lobby")
    except RulesetError as error:  # of an installed package
        return card | {"faults": {"is_broken": True, "is_playable": False, "problems": as_data(error.problems)}}
    if key in catalog.named_keys:  # what the command line names is no footnote
        card["is_variant"] = False
    return card


# These run in a worker.


def _box_of(rules: RulesSource) -> Data:
    """What a game's box would say."""
    ruleset = ruleset_of(rules)
    layout = index_of(ruleset).layout
    looks = dice_legend(ruleset)
    dice = [
        looks[die["name"]] | {"face": die["faces"][place % len(die["faces"])]}
        for place, die in enumerate(layout["dice"])
    ]
    return {
        "name": ruleset.name,
        "title": ruleset.title,
        "is_variant": definition_of(ruleset).parent is not None,
        "credits": layout["credits"],
        "most_players": layout["players"],
        "dice": dice,
    }


def _bots_for(rules: RulesSource, bots: Mapping[str, str]) -> list[str]:
    return [key for key, source in bots.items() if fitting_bot(source, ruleset_of(rules))]


def _new_game(rules: RulesSource, wanted: messages.NewTable, bots: Mapping[str, str]) -> Snapshot:
    ruleset = ruleset_of(rules)
    file_rules = None if isinstance(rules, str) else rules
    if wanted.dice == "none":
        if [seat.kind for seat in wanted.seats] != ["here"]:
            raise RequestError("bad_request", "a score pad is for one person, at this screen")
        return snapshot_of(Pad(ruleset), file_rules)
    game = Game(ruleset, len(wanted.seats), manual_dice=wanted.dice == "real")
    for seat in wanted.seats:
        if seat.kind == "bot" and not (seat.bot in bots and fitting_bot(bots[seat.bot], ruleset, game.players)):
            raise RequestError("bad_request", f"this server has no bot {seat.bot!r} that can play {ruleset.title}")
    return snapshot_of(game, file_rules)
