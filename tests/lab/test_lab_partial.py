"""A study that ends early keeps its games, and says that they are not all."""

import io
import json
import os
import signal
from concurrent.futures import BrokenExecutor, Executor, Future
from functools import partial

import pytest
from lab_support import DiesOnceTold, enters, one_die, read_rows, run
from typer.testing import CliRunner

from clever_rules.cli import build_app
from clever_rules.lab import Simulation, WorkersLost, compare, simulate, sweep
from clever_rules.lab.csv_rows import mark_rows_as_partial

STUDIES = {
    "simulate": partial(simulate, one_die(), "random"),
    "compare": partial(compare, one_die(), one_die("plus", "number + 1"), "random"),
    "sweep": partial(sweep, one_die(), "rounds.by_players.1", [1, 2], "random"),
}


def ctrl_c(*_):
    signal.raise_signal(signal.SIGINT)


@pytest.fixture(autouse=True)
def ctrl_c_is_heard():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler


class BreaksAfter(Executor):
    """Runs some tasks at once, and refuses the rest."""

    def __init__(self, tasks):
        self.tasks = tasks

    def submit(self, task, *arguments):
        if not self.tasks:
            raise BrokenExecutor("gone")
        self.tasks -= 1
        future = Future()
        future.set_result(task(*arguments))
        return future


def without_marks(data):
    if isinstance(data, dict):
        return {key: without_marks(value) for key, value in data.items() if key != "partial"}
    return [without_marks(item) for item in data] if isinstance(data, list) else data


@pytest.mark.parametrize("kind", STUDIES)
@pytest.mark.parametrize("cause", ["interrupted", "workers_lost"])
def test_the_games_so_far_reach_each_output_marked_as_partial(tmp_path, kind, cause):
    study, csv, report = STUDIES[kind], tmp_path / "games.csv", tmp_path / "report.html"
    mishap = {"progress": ctrl_c} if cause == "interrupted" else {"executor": BreaksAfter(1)}
    with pytest.raises(KeyboardInterrupt if cause == "interrupted" else WorkersLost) as caught:
        study(games=5000, csv=csv, report=report, **mishap)
    result = caught.value.result
    whole = study(games=100, csv=tmp_path / "whole.csv")

    assert result.to_dict()["partial"] == {"cause": cause, "games_asked": 5000}
    assert '"partial": null' not in json.dumps(result.to_dict())
    assert without_marks(result.to_dict()) == without_marks(whole.to_dict())
    for text in (str(result), report.read_text(encoding="utf-8")):
        assert "Partial result" in text and "after 100 of 5,000 games" in text
    assert read_rows(csv) == [row | {"partial": "1"} for row in read_rows(tmp_path / "whole.csv")]

    assert whole.partial is None and "Partial" not in str(whole) + whole.to_html()
    assert {row["partial"] for row in read_rows(tmp_path / "whole.csv")} == {"0"}


def test_a_study_without_a_game_leaves_the_files_as_they_were(tmp_path):
    (tmp_path / "games.csv").write_text("old")
    with pytest.raises(WorkersLost) as caught:
        simulate(one_die(), "random", csv=tmp_path / "games.csv", report=tmp_path / "r.html", executor=BreaksAfter(0))
    assert caught.value.result is None
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_each_finished_game_of_a_slow_bot_is_kept(monkeypatch):
    clock = iter(range(0, 1000, 10))
    monkeypatch.setattr("clever_rules.lab.study.perf_counter", lambda: next(clock))
    moves = []

    def bot(game, player):
        moves.append(player)
        if len(moves) > 3 * 2:  # a solo game has two moves
            ctrl_c()
        return "pass"

    with pytest.raises(KeyboardInterrupt) as caught:
        simulate(one_die(), bot)
    assert caught.value.result.games == 3


@pytest.mark.parametrize("progress", [ctrl_c, None])
def test_ctrl_c_while_the_files_are_written_waits_for_them(tmp_path, monkeypatch, progress):
    monkeypatch.setattr(Simulation, "to_html", lambda result: ctrl_c() or "the page")
    with pytest.raises(KeyboardInterrupt) as caught:
        simulate(one_die(), "random", games=200, report=tmp_path / "report.html", progress=progress)
    assert (tmp_path / "report.html").read_text() == "the page"
    result = caught.value.result
    assert (result.games, result.partial is None) == ((100, False) if progress else (200, True))


def test_a_worker_process_that_dies_costs_no_earlier_game(tmp_path):
    marker, csv = tmp_path / "die", tmp_path / "games.csv"
    with pytest.raises(WorkersLost, match="ended abruptly") as caught:
        simulate(one_die(), DiesOnceTold(marker), games=10**9, jobs=2, csv=csv, progress=lambda *_: marker.touch())
    result = caught.value.result
    assert len(read_rows(csv)) == result.games
    assert result.scores == simulate(one_die(), enters, games=result.games).scores


def test_rows_are_marked_across_the_blocks_of_a_large_file():
    file = io.BytesIO(b"game,partial\n" + b"0,0,10,0\n" * 300_000)
    mark_rows_as_partial(file)
    assert file.getvalue() == b"game,partial\n" + b"0,0,10,1\n" * 300_000


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/stdout")
def test_rows_in_a_pipe_do_not_claim_to_be_all(tmp_path):
    lines = run(tmp_path, "simulate", "qwixx", "--bot", "random", "--players", 2, "--games", 1, "--csv", "/dev/stdout")
    header, row, *_ = lines.stdout.splitlines()
    assert header.endswith(",format,partial") and row.endswith(",1,")


@pytest.mark.parametrize("command", ["simulate game.yaml", "compare game.yaml game.yaml"])
def test_a_stopped_command_prints_json_and_writes_its_files(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("clever_rules.lab.study.Study.report_progress", ctrl_c)
    (tmp_path / "game.yaml").write_text(json.dumps(one_die()))
    done = CliRunner().invoke(build_app(), f"{command} --bot random --jobs 1 --json --csv g.csv --report r.html")
    data = json.loads(done.stdout)
    assert (done.exit_code, data["games"], data["partial"]["games_asked"]) == (130, 100, 1000)
    assert len(read_rows("g.csv")) == 100 and (tmp_path / "r.html").exists()
    assert "Stopped after 100 games" in done.stderr
