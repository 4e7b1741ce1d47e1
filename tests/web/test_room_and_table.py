"""Games are saves, which are written before a move is acknowledged."""

import json
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from support import SAMPLES, played
from web_support import BOT, HERE, LINK, Guest, Refused, Threads, command, serving

from clever_rules import Game
from clever_rules.bots import load_bot
from clever_rules.web import capacity, table_files
from clever_rules.web.catalog import Catalog


def moves(game):
    return [str(step.move) for step in game.history if step.move]


def test_a_move_is_in_the_save_when_it_is_acknowledged(site):
    host = site.table()
    move = host.saved().legal_moves()[0]
    host.play(move)
    assert moves(host.saved()) == [str(move)]


def test_of_one_move_sent_several_times_at_once_one_is_made(site):
    host = site.table()
    decision = host.look()["prompt"]["decision"]

    def send(_):
        try:
            return bool(host.post("play", player=0, decision=decision, move="pass"))
        except Refused as refusal:
            return json.loads(refusal.text)["code"]

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(send, range(4)), key=str) == [True, "stale", "stale", "stale"]
    assert moves(host.saved()) == ["pass"]


def test_a_move_that_cannot_be_saved_is_not_made(site, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    host = site.table()
    before = host.look()
    with monkeypatch.context() as patch, pytest.raises(Refused, match=r"507.*nothing has changed: No space"):
        patch.setattr(table_files, "write_whole", full)
        host.play("pass")
    assert host.look() == before
    host.play("pass")
    assert moves(host.saved()) == ["pass"]


def test_moves_that_another_program_made_in_the_save_are_not_overwritten(site):
    host = site.table()
    decision = host.look()["prompt"]["decision"]
    game = played(host.saved(), 3)
    (site.folder / f"{host.name}.json").write_text(game.to_json())
    with pytest.raises(Refused, match="stale"):
        host.post("play", player=0, decision=decision, move="pass")
    assert host.saved().history == game.history
    assert host.look()["prompt"]["decision"] == str(game.decision_id(0))


def test_at_one_screen_undo_goes_back_over_the_roll(site):
    host = site.table(HERE, BOT)
    before = host.saved().history
    assert not host.look()["can_undo"]
    assert host.play("pass")["can_undo"]
    host.undo()
    assert host.saved().history == before


def test_with_links_the_next_roll_makes_a_move_final(site):
    host = site.table(HERE, LINK)
    assert not host.play("pass")["can_undo"]
    with pytest.raises(Refused, match="cannot_undo"):
        host.undo()


def test_with_links_a_passive_pick_can_be_taken_back_while_others_choose(site):
    host = site.table(HERE, LINK, LINK)
    guest, _ = host.invited()
    while host.look()["prompt"]:
        host.play("pass")
    before = host.saved().history
    assert guest.play("pass")["can_undo"]
    guest.undo()
    assert host.saved().history == before


def test_a_double_tap_on_undo_takes_back_one_move(site):
    host = site.table()
    version = [host.play("pass"), host.play("pass")][-1]["version"]
    host.post("undo", player=0, version=version)
    with pytest.raises(Refused, match="stale"):
        host.post("undo", player=0, version=version)
    assert moves(host.saved()) == ["pass"]


def test_real_dice_are_given_by_the_active_player_or_the_host(site):
    host = site.table(LINK, LINK, dice="real")
    active, passive = host.invited()
    faces = [[die["name"], die["faces"][-1]] for die in active.look()["roll"]]
    assert passive.look()["roll"] is None
    with pytest.raises(Refused, match="403"):
        passive.post("roll", faces=faces, version=passive.screen["version"])
    active.post("roll", faces=faces, version=active.screen["version"])
    assert {die["face"] for die in host.saved().view()["dice"].values()} == {6}
    host.post("undo", player=0, version=host.look()["version"])
    assert host.saved().history == ()


def test_starting_again_keeps_the_old_game_and_the_links(site):
    host = site.table(HERE, LINK)
    (guest,) = host.invited()
    host.post("again", version=host.play("pass")["version"])
    assert moves(host.saved()) == []
    assert moves(Game.from_json((site.folder / f"{host.name}.1.json").read_text())) == ["pass"]
    assert f"{host.name}.1.json" in guest.look()["notice"]


def test_a_cleared_table_keeps_its_save_and_loses_its_links(site):
    host = site.table()
    host.play("pass")
    host.post("clear")
    assert moves(host.saved()) == ["pass"]
    with pytest.raises(Refused, match="404"):
        host.look()


def test_a_full_server_clears_only_a_table_that_was_left_long_ago(tmp_path, monkeypatch):
    monkeypatch.setattr(capacity, "TABLES", 2)
    with serving(tmp_path) as site:
        old, recent = site.table(), site.table()
        with pytest.raises(Refused, match=r"429.*2 games"):
            site.table()
        os.utime(tmp_path / f"{old.name}.json", (0, 0))
        assert site.table().look() and recent.look() and old.saved()
        with pytest.raises(Refused, match="404"):
            old.look()


def test_a_thinking_bot_holds_up_no_other_table(tmp_path):
    thinking, go_on = Event(), Event()

    def slow(game, player):
        thinking.set()
        assert go_on.wait(60)
        return game.legal_moves(player)[0]

    catalog = Catalog(workers=Threads())
    catalog.bots["slow"] = load_bot(slow, "clever-cubed")
    with serving(tmp_path, catalog=catalog) as site:
        waiting, other = site.table({"kind": "bot", "bot": "slow"}, HERE), site.table(BOT, HERE)
        assert waiting.look()["status"] == "Waiting for Slow."
        assert thinking.wait(60)
        other.until(lambda screen: screen["prompt"])
        other.play()
        assert moves(waiting.saved()) == []
        go_on.set()
        waiting.until(lambda screen: screen["prompt"])


def test_a_table_of_the_first_format_opens_and_a_damaged_one_spoils_no_other(tmp_path):
    for name in ("old", "cut", "torn"):
        shutil.copy(SAMPLES / "seats-1.json", tmp_path / f"{name}.seats.json")
        (tmp_path / f"{name}.json").write_text(Game("clever-cubed", 3, seed=1).to_json())
    (tmp_path / "cut.json").write_text('{"format": 1, ')
    (tmp_path / "torn.seats.json").write_text('{"format": 1, ')
    with serving(tmp_path) as site:
        for name, fault in (("cut", "it is cut off"), ("torn", "is damaged")):
            with pytest.raises(Refused, match=fault):
                Guest(site, f"/{name}#host-secret").look()
        screen = Guest(site, "/old#guest-secret").look()
    assert [(seat["name"], seat["is_mine"]) for seat in screen["seats"]] == [
        ("Ann", False),
        ("Ben", True),
        ("Greedy", False),
    ]


@pytest.mark.slow
def test_a_game_and_its_links_survive_a_kill(tmp_path):
    with command(tmp_path) as site:
        (guest,) = site.table(LINK, BOT).invited()
        before = guest.play("pass")["prompt"]
    with command(tmp_path) as guest.site:
        assert guest.look()["prompt"] == before
        assert moves(guest.saved()) == ["pass"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_the_command_resumes_a_copy_of_a_save_and_stops_quietly_on_ctrl_c(tmp_path):
    text = played(Game("pretty-clever", 2, seed=1), 5).to_json()
    (save := tmp_path / "mine.json").write_text(text)
    with command(tmp_path / "games", "--resume", save) as site:
        host = Guest(site, site.opened)
        host.play()
        assert len(moves(host.saved())) == 6
        line = [sys.executable, "-m", "clever_rules", "serve", "--port", site.port]
        assert "try another --port" in subprocess.run(line, capture_output=True, text=True, cwd=tmp_path).stderr
        site.process.send_signal(signal.SIGINT)
        assert site.process.wait(30) == 130
    assert save.read_text() == text
