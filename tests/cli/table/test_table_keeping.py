"""No way of leaving loses a game, and no file is overwritten unasked."""

import json
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, Scenes, played

from clever_rules import Game, RulesetError, SaveError
from clever_rules.table import Keeper, autosave

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and pseudo-terminals")


def moves_in(path):
    return [str(step.move) for step in Game.from_json(Path(path).read_text()).history if step.move]


def heed_signals():
    """A shell may have told the tests to ignore them, and a child would inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


def start(*words, env=None, **streams):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(
        [sys.executable, "-m", "clever_rules", "play", "--seed", "1", *words],
        env=os.environ | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8"} | (env or {}),
        preexec_fn=heed_signals if os.name == "posix" else None,
        **pipes | streams,
    )


def read_until(descriptor, wanted):
    seen = b""
    while wanted not in seen:
        more = os.read(descriptor, 65536)
        assert more, seen
        seen += more
    return seen


def test_the_end_of_input_saves_the_game_and_says_how_to_go_on(run):
    process = start("--bot", "greedy", env={"PYTHONIOENCODING": "ascii"})
    shown, said = process.communicate(b"pass\n\xff\xfe\n")
    assert process.returncode == 0 and b"R reroll" in shown
    assert said.splitlines()[-1].strip() == b"clever-rules play --resume clever-cubed-1.json"
    run(*shlex.split(said.decode().splitlines()[-1])[1:], typed=["reroll"])
    assert moves_in("clever-cubed-1.json") == ["pass", "reroll"]


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_saves_the_game(name):
    with start() as process:
        process.stdin.write(b"pass\n")
        process.stdin.flush()
        read_until(process.stdout.fileno(), b"Roll 2 of 3")
        process.send_signal(getattr(signal, name))
        assert process.wait() == 128 + getattr(signal, name)
        said = process.stderr.read()
    assert b"--resume clever-cubed-1.json" in said and b"Traceback" not in said
    assert moves_in("clever-cubed-1.json") == ["pass"]


@posix
@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_has_color_unless_told_not_to_and_may_vanish(no_color):
    ours, theirs = os.openpty()
    env = {"TERM": "xterm-256color", "NO_COLOR": no_color, "COLUMNS": "100", "LINES": "40"}
    with start(env=env, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        os.write(ours, b"pass\n")
        shown = read_until(ours, b"Roll 2 of 3")
        os.close(ours)
        process.wait()
    assert (b"48;" in shown, "░".encode() in shown) == (not no_color, bool(no_color))
    assert moves_in("clever-cubed-1.json") == ["pass"]


def test_a_game_outlives_a_console_that_closes_without_a_signal():
    with start() as process:
        process.stdin.write(b"pass\n")
        process.stdin.flush()
        read_until(process.stdout.fileno(), b"kept in clever-cubed-1.json")
        process.kill()
    assert moves_in("clever-cubed-1.json") == ["pass"]


def test_the_file_of_a_game_without_a_name_goes_once_it_is_not_needed(run, folder):
    run("play", typed=["pass", "undo", "quit"])
    assert not list(folder.iterdir())
    run("play", typed=["pass", "save mine.json", "quit"])
    run("play", typed=["pass", "save ./clever-cubed-1.json", "undo", "quit"])
    assert sorted(path.name for path in folder.iterdir()) == ["clever-cubed-1.json", "mine.json"]


@pytest.mark.parametrize("call", ["fsync", "link"])
def test_a_process_that_dies_as_it_starts_a_save_leaves_no_empty_one(folder, call):
    code = f"import os; from clever_rules.cli import main; os.{call} = lambda *_: os._exit(9); main()"
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    assert subprocess.run([sys.executable, "-c", code, "play", "--save", "game.json"], env=env).returncode == 9
    assert not (folder / "game.json").exists()


def test_a_closed_pipe_saves_the_game():
    with start() as process:
        process.stdin.write(b"pass\n")
        process.stdin.flush()
        read_until(process.stdout.fileno(), b"Roll 2 of 3")
        process.stdout.close()
        process.stdin.write(b"help\n")
        process.stdin.close()
        assert b"--resume clever-cubed-1.json" in process.stderr.read()
    assert moves_in("clever-cubed-1.json") == ["pass"]


def test_quitting_saves_under_a_name_that_is_free(run, folder):
    (folder / "clever-cubed-1.json").write_text("mine")
    run("play", typed=["pass", "quit", "pass"])
    assert (folder / "clever-cubed-1.json").read_text() == "mine"
    assert moves_in("clever-cubed-2.json") == ["pass"]


def test_quitting_before_the_first_move_leaves_no_file(run, folder):
    assert run("play", typed=["quit"]).exit_code == 0
    assert not list(folder.iterdir())


def test_an_existing_file_is_never_saved_over(run, folder):
    (folder / "notes.txt").write_text("mine")
    assert isinstance(run("play", "--save", "notes.txt").exception, SaveError)
    shown = run("play", typed=["save notes.txt", "save no/such/folder", "save my game.json", "pass"]).output
    assert "notes.txt already exists" in shown and shown.count("the game was not saved") == 2
    assert (folder / "notes.txt").read_text() == "mine"
    assert moves_in("my game.json") == ["pass"]


def test_resuming_with_save_leaves_the_first_file_alone(sit):
    game, _ = sit(Game("clever-cubed", seed=1), "pass", options=["--save", "branch.json"])
    assert not any(step.move for step in game.history)
    assert moves_in("branch.json") == ["pass"]


def test_a_resumed_game_meets_the_same_dice(run, folder):
    run("play", "--seed", "5", "--save", "whole.json", typed=["pass"] * 4)
    run("play", "--seed", "5", "--save", "parts.json", typed=["pass"] * 2)
    run("play", "--resume", "parts.json", typed=["pass"] * 2)
    assert (folder / "parts.json").read_text() == (folder / "whole.json").read_text()


def test_a_file_that_someone_else_changed_is_left_alone(folder):
    path = folder / "game.json"
    path.write_text(Game("clever-cubed", seed=1).to_json())
    keeper = Keeper.open(path)
    path.write_text(theirs := played(Game("clever-cubed", seed=1), 3).to_json())
    keeper.game.play("pass")
    assert moves_in(keeper.save()) == ["pass"]
    assert path.read_text() == theirs


def refuse_writing(monkeypatch, is_refused):
    write = autosave.write_new

    def write_or_fail(path, content):
        if is_refused(path):
            raise OSError(28, "No space left on device")
        write(path, content)

    monkeypatch.setattr(autosave, "write_new", write_or_fail)


def test_a_folder_that_cannot_be_written_sends_the_save_home(run, folder, monkeypatch):
    refuse_writing(monkeypatch, lambda path: not path.is_absolute())
    shown = run("play", typed=["pass"]).output
    assert str(Path.home() / "clever-cubed-1.json") in shown and not list(folder.iterdir())
    assert moves_in(Path.home() / "clever-cubed-1.json") == ["pass"]


def test_with_no_folder_at_all_the_save_is_printed(run, folder, monkeypatch):
    monkeypatch.setattr(autosave, "_fallback_folders", lambda: [folder])
    refuse_writing(monkeypatch, lambda path: True)
    result = run("play", typed=["pass"])
    assert isinstance(result.exception, SaveError)
    assert str(Game.from_json(result.stderr).history[1].move) == "pass"


def test_a_ruleset_fault_saves_the_game_from_before_the_faulty_move(run, folder):
    fault = {"extras": {"oops": {"points": "6 // (1 - filled(pink))"}}}
    game = Scenes({"name": "faulty", "extends": "clever-cubed", **fault}).active()
    (folder / "game.json").write_text(game.to_json())
    result = run("play", "--resume", "game.json", typed=["yellow", "111 11", "pink"])
    assert isinstance(result.exception, RulesetError) and "--resume game.json" in result.output
    assert run("play", "--resume", "game.json", typed=["pass"]).exit_code == 0
    assert moves_in("game.json") == ["yellow in yellow r1c1", "pass"]


def test_a_save_remembers_its_bots_for_play_and_for_replay(run):
    run("play", "qwixx", "--bot", "greedy", "--seed", "1", "--save", "game.json", typed=["pass"])
    resumed = run("play", "--resume", "game.json", typed=["pass", "pass"])
    assert "greedy: " in resumed.output and "Player 2" not in resumed.output
    assert "greedy starts a turn" in run("replay", "game.json").output
    assert Game.from_json(Path("game.json").read_text()).players == 2


def test_people_or_other_bots_can_take_the_seats_of_a_saves_bots(run):
    run("play", "qwixx", "--bot", "greedy", "--save", "game.json")
    assert "random: " in run("play", "--resume", "game.json", "--bot", "random").output
    assert Keeper.open("game.json").bots == ("random",)
    assert "Player 2: " in run("play", "--resume", "game.json", "--no-bots").output
    assert Keeper.open("game.json").bots == ()


@pytest.mark.parametrize(
    ("bots", "cause"),
    [(["gone.bot"], "which is gone"), ([3], "names of bots"), (["greedy"] * 3, "bots"), ("x", "bots")],
)
def test_a_save_whose_bots_cannot_be_seated_is_refused_and_left_as_it_is(run, bots, cause):
    text = json.dumps(json.loads(Game("qwixx", 2).to_json()) | {"bots": bots})
    Path("game.json").write_text(text)
    assert cause in str(run("play", "--resume", "game.json").exception)
    assert Path("game.json").read_text() == text
