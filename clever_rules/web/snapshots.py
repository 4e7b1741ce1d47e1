"""Games and rules as plain values, which the server holds and sends to its workers. Only a worker opens them."""

import json
import pickle
from functools import lru_cache
from typing import NamedTuple

from ..engine.door import Luck, game_at, luck_of, state_of
from ..engine.game import Game
from ..language.definition import Definition
from ..language.loading import load_ruleset
from ..language.ruleset import Ruleset, definition_of, text_of
from ..table import Pad
from ..table.autosave import game_from_save
from ..table.pad import keep_corrections
from . import capacity
from .fragments import digest
from .recent import Recent
from .replaying import replayed

_RULESETS_AT_HAND = 32


class RulesId(NamedTuple):
    """Digests of a ruleset. The `nameless` one is the same for a file that was only renamed."""

    whole: str
    nameless: str


class FileRules(NamedTuple):
    """One version of a ruleset's file. Unlike the rules in a save, it knows the line that each rule stands on."""

    id: RulesId
    pickled: bytes


RulesSource = str | FileRules  # a name, or a file


class Snapshot(NamedTuple):
    """A game at one moment: the `text` of its save, and what the server has to know without opening that."""

    text: str
    id: str  # the digest of the text
    luck: Luck | None  # a save lacks the rolls that were undone, which are to come again
    rules: RulesId
    rules_name: str
    players: int
    waiting_for: tuple[int, ...]
    is_over: bool
    is_begun: bool  # whether it has a move, or a roll of real dice
    file_rules: FileRules | None = None  # the same rules as a file has them, so that a fault in play names its line


_open_games: Recent[Game] = Recent(capacity.TABLES)


@lru_cache(maxsize=_RULESETS_AT_HAND)
def rules_id(ruleset: Ruleset) -> RulesId:
    data = json.loads(text_of(ruleset))
    data.pop("name", None)
    return RulesId(whole=digest(text_of(ruleset)), nameless=digest(json.dumps(data)))


def file_rules_of(ruleset: Ruleset) -> FileRules:
    definition = definition_of(ruleset)
    return FileRules(rules_id(ruleset), pickle.dumps((definition.rules, definition.locate)))


@lru_cache(maxsize=_RULESETS_AT_HAND)
def ruleset_of(source: RulesSource) -> Ruleset:
    if isinstance(source, str):
        return load_ruleset(source)
    return Ruleset(Definition(*pickle.loads(source.pickled)))


def snapshot_of(game: Game, file_rules: FileRules | None = None) -> Snapshot:
    """Raises `RulesetError` if the game cannot be scored: rules can have a fault that shows only now."""
    for player in range(game.players):
        game.score(player)
    text = game.to_json()
    snapshot = Snapshot(
        text=text,
        id=digest(text),
        luck=luck_of(game),
        rules=rules_id(game.ruleset),
        rules_name=game.ruleset.name,
        players=game.players,
        waiting_for=game.waiting_for,
        is_over=game.is_over,
        is_begun=game.can_undo(),
        file_rules=file_rules,
    )
    _open_games.put((snapshot.id, file_rules), game.copy())
    return snapshot


def snapshot_of_save(content: bytes) -> Snapshot:
    """Raises `SaveError`."""
    return snapshot_of(game_from_save(content))


def game_of(snapshot: Snapshot) -> Game:
    """The game of a snapshot, which the caller may change."""
    key = (snapshot.id, snapshot.file_rules)
    game = _open_games.put(key, _open_games.get(key) or _opened(snapshot))
    if isinstance(game, Pad):
        pad = game.copy()
        pad.by_die = True
        return pad
    return game_at(game.ruleset, state_of(game), snapshot.luck)


def _opened(snapshot: Snapshot) -> Game:
    game = game_from_save(snapshot.text.encode())
    if snapshot.file_rules is None:
        return game
    located, _ = replayed(game, ruleset_of(snapshot.file_rules))
    # A pad of an earlier release may hold moves that a new one would refuse.
    if located.history != game.history:
        return game
    keep_corrections(game, located)
    return located
