"""A folder has one owner, and a table outlives whatever happens to its files."""

import errno
import json
import shutil
import subprocess
import sys

import pytest
from support import SAMPLES, played
from web_support import HERE, Guest, Refused, command, serving

from clever_rules import CleverError, Game
from clever_rules.table import Keeper
from clever_rules.web import capacity, table_files
from clever_rules.web.folder import LOCK_FILE, Folder, FolderInUse
from clever_rules.web.seating import Seating


def moves_told(screen):
    return sum(step["player"] is not None for step in screen["story"]["told"])


@pytest.mark.slow
def test_a_second_server_on_a_folder_exits_with_1_and_says_why(tmp_path):
    with command(tmp_path):
        line = [sys.executable, "-m", "clever_rules", "serve", "--port", "0", "--games", tmp_path]
        second = subprocess.run(line, capture_output=True, text=True, timeout=120)
    assert (second.returncode, second.stdout) == (1, "")
    assert f"another server keeps its games in {tmp_path}" in second.stderr


def test_a_folder_is_free_once_its_server_has_stopped(tmp_path):
    with serving(tmp_path), pytest.raises(FolderInUse):
        Folder(tmp_path / ".." / tmp_path.name)
    Folder(tmp_path).release()


def test_a_folder_that_cannot_be_made_is_refused_at_the_start(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(CleverError, match="games cannot be kept in"):
        Folder(tmp_path / "file" / "games")


@pytest.mark.skipif(sys.platform == "win32", reason="a lock's file cannot be deleted there")
def test_a_server_whose_lock_was_taken_acknowledges_no_move(tmp_path):
    with serving(tmp_path) as site:
        host = site.table()
        (tmp_path / LOCK_FILE).unlink()
        other = Folder(tmp_path)
        with pytest.raises(Refused, match="another server has taken over"):
            host.play("pass")
        other.release()
        assert moves_told(host.play("pass")) == 1


def make_unreadable(path, _):
    path.unlink()
    path.mkdir()  # which not even root can read as a file


def hold_open(path, monkeypatch):
    """As on Windows, where such a file cannot be replaced."""
    write_whole = table_files.write_whole

    def refusing(target, content):
        if target == path:
            raise PermissionError(errno.EACCES, "Access is denied", str(path))
        write_whole(target, content)

    monkeypatch.setattr(table_files, "write_whole", refusing)


HARMS = {
    "is read-only": lambda path, _: path.chmod(0o400),
    "cannot be read": make_unreadable,
    "was emptied": lambda path, _: path.write_text(""),
    "is held open": hold_open,
    "holds a game for 3, but this table seats 1": lambda path, _: path.write_text(Game("qwixx", 3).to_json()),
    "is damaged": lambda path, _: path.write_text('{"format": 1, '),
    "was gone": lambda path, _: path.unlink(),
    "was changed by another program": lambda path, _: shutil.copy(SAMPLES / "seats-1.json", path),
}
SEATS_HARMS = ["cannot be read", "was emptied", "was gone", "was changed by another program"]


@pytest.mark.parametrize(
    ("suffix", "cause"),
    [(".json", cause) for cause in list(HARMS)[:-1]] + [(".seats.json", cause) for cause in SEATS_HARMS],
)
def test_a_game_goes_on_whatever_happens_to_a_file_and_the_cause_is_told(tmp_path, monkeypatch, suffix, cause):
    with serving(tmp_path) as site:
        host = site.table()
        decision = host.play("pass")["prompt"]["decision"]
        path = tmp_path / f"{host.name}{suffix}"
        HARMS[cause](path, monkeypatch)
        left = path.read_bytes() if path.is_file() else None
        notice = host.post("play", player=0, decision=decision, move="pass")["notice"]
    assert path.name in notice and cause in notice and str(tmp_path) not in notice
    assert left is None or path.read_bytes() == left
    with serving(tmp_path) as host.site:
        assert moves_told(host.look()) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="a lock's file cannot be deleted there")
def test_a_stopping_server_writes_again_what_only_it_still_holds(tmp_path):
    with serving(tmp_path / "games") as site:
        host = site.table()
        host.play("pass")
        shutil.rmtree(site.folder)
    with serving(tmp_path / "games") as host.site:
        assert moves_told(host.look()) == 1


def test_a_game_that_another_program_puts_in_the_save_is_shown_and_the_table_s_own_is_kept(site):
    host = site.table()
    host.play("pass")
    (site.folder / f"{host.name}.json").write_text(Game("qwixx").to_json())
    assert host.look()["title"] == "Qwixx"
    assert [(game["title"], game["moves"]) for game in host.post("earlier")["games"]] == [("Clever Cubed", 1)]


@pytest.mark.parametrize(
    ("suffix", "harm", "cause"),
    [
        (".json", "cannot be read", "cannot be read"),
        (".json", "was gone", "cannot be read: No such file"),
        (".json", "was emptied", "is empty"),
        (".json", "is damaged", "it is cut off"),
        (".json", "holds a game for 3, but this table seats 1", "holds a game for 3"),
        (".seats.json", "cannot be read", "cannot be read"),
        (".seats.json", "was emptied", "is empty"),
    ],
)
def test_a_file_that_was_spoiled_while_no_server_ran_is_named_and_can_be_put_back(tmp_path, suffix, harm, cause):
    with serving(tmp_path) as site:
        host = site.table()
    path = tmp_path / f"{host.name}{suffix}"
    content = path.read_bytes()
    HARMS[harm](path, None)
    with serving(tmp_path) as host.site:
        with pytest.raises(Refused, match=f"^400.*{path.name}.*{cause}") as refusal:
            host.look()
        assert tmp_path.name not in refusal.value.text
        if path.is_dir():
            path.rmdir()
        path.write_bytes(content)
        assert host.look()["prompt"]


def test_a_table_that_went_on_under_fresh_names_is_cleared_for_good(tmp_path):
    with serving(tmp_path) as site:
        host = site.table()
        (tmp_path / f"{host.name}.seats.json").write_text("")
        host.play("pass")
        host.post("clear")
    with serving(tmp_path) as host.site, pytest.raises(Refused, match="404"):
        host.look()


def test_after_a_restart_a_finished_table_makes_room_and_an_unfinished_one_does_not(tmp_path, monkeypatch):
    monkeypatch.setattr(capacity, "TABLES", 2)
    with serving(tmp_path) as site:
        unfinished, finished = site.table(), site.table()
    (tmp_path / f"{finished.name}.json").write_text(played(Game("qwixx", seed=1), 1000).to_json())
    with serving(tmp_path) as site:
        unfinished.site = finished.site = site
        site.table()
        with pytest.raises(Refused, match="429"):
            site.table()
        with pytest.raises(Refused, match="404"):
            finished.look()
        assert finished.saved().is_over and unfinished.look()["prompt"]


@pytest.mark.parametrize("sample", ["pad-1.json", "save-1-seeded.json", "save-1-manual.json", "save-1-position.json"])
def test_a_table_of_release_1_1_opens_and_its_files_stay_as_they_are(tmp_path, sample):
    game = Keeper.open(shutil.copy(SAMPLES / sample, tmp_path / "old.json")).game
    seats = json.dumps({"format": 1, "origin": None, "seats": [HERE] * game.players, "host": "secret", "links": {}})
    (tmp_path / "old.seats.json").write_text(seats)
    with serving(tmp_path) as site:
        screen = Guest(site, "/old#secret").look()
    assert [seat["total"] for seat in screen["seats"]] == [game.score(player).total for player in range(game.players)]
    assert (tmp_path / "old.seats.json").read_text() == seats
    assert Keeper.open(tmp_path / "old.json").game.history == game.history


def test_the_seats_file_of_format_2_is_written_as_its_sample_is():
    content = (SAMPLES / "seats-2.json").read_bytes()
    seating = Seating.from_file(content, "seats-2.json")
    assert (seating.cut.had, seating.edits.replays[0].steps) == (14, 3)
    assert json.loads(seating.to_file()) == json.loads(content)
