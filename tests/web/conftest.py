from itertools import count

import pytest
from web_support import serving

from clever_rules import Game
from clever_rules.table import Pad
from clever_rules.web.lobby_api import LobbyApi
from clever_rules.web.snapshots import Snapshot, game_of, snapshot_of
from clever_rules.web.workers import Workers

FIRST_SEED = 4_815_162_342_108_001  # as long as a fresh one, so that a search for it finds nothing else


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("games"), workers=Workers()) as running:
        yield running


@pytest.fixture(autouse=True)
def seed_new_tables(monkeypatch):
    """Makes the tables that a server of this process starts roll the same dice on every run."""
    work_on, seeds = LobbyApi._work_on, count(FIRST_SEED)

    async def with_a_seed(*arguments):
        result = await work_on(*arguments)
        game = game_of(result) if isinstance(result, Snapshot) else None
        if game is None or isinstance(game, Pad) or game.manual_dice:
            return result
        return snapshot_of(Game(game.ruleset, game.players, seed=next(seeds)), result.file_rules)

    monkeypatch.setattr(LobbyApi, "_work_on", with_a_seed)
