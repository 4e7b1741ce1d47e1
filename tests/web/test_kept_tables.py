"""Which of the tables in a server's folder it clears, and which it refuses to open."""

import os
import time

import pytest
from web_support import HERE, Guest, Refused, serving

from clever_rules import Game
from clever_rules.web import capacity
from clever_rules.web.seating import Seat, Seating

SECONDS_A_DAY = 24 * 60 * 60


def test_a_full_server_clears_the_table_that_has_been_still_for_longest(tmp_path, monkeypatch):
    monkeypatch.setattr(capacity, "TABLES", 3)
    with serving(tmp_path) as site:
        hosts = {days: site.table(game="qwixx") for days in (8, 30, 9)}
        for days, host in hosts.items():
            last_move = time.time() - days * SECONDS_A_DAY
            os.utime(tmp_path / f"{host.name}.json", (last_move, last_move))
        site.table(game="qwixx")
        assert hosts[8].look() and hosts[9].look()
        with pytest.raises(Refused, match="404"):
            hosts[30].look()


@pytest.mark.parametrize("players", [1, 3])
def test_a_save_that_does_not_have_a_player_for_each_seat_is_refused_with_both_numbers(tmp_path, players):
    seating = Seating.with_new_secrets([Seat(**HERE), Seat(**HERE)], origin=None)
    (tmp_path / "table.json").write_text(Game("clever-cubed", players, seed=1).to_json())
    (tmp_path / "table.seats.json").write_text(seating.model_dump_json())
    with serving(tmp_path) as site, pytest.raises(Refused, match=rf"game for {players}\b.*table seats 2"):
        Guest(site, f"/table#{seating.host}").look()
