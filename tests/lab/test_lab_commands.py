import json
import subprocess
import sys

import pytest
from lab_support import one_die, read_rows, run
from typer.testing import CliRunner

from clever_rules.bots import BotError
from clever_rules.cli import build_app
from clever_rules.lab import simulate


@pytest.fixture
def invoke(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "game.yaml").write_text(json.dumps(one_die()))
    (tmp_path / "plus.yaml").write_text(json.dumps(one_die("plus", "number + 1")))
    return lambda line: CliRunner().invoke(build_app(), [*line.split(), "--jobs", "1"])


def test_simulate_plays_solo_and_prints_the_functions_result_as_json(invoke):
    data = json.loads(invoke("simulate game.yaml --bot random --games 30 --seed 5 --json").stdout)
    result = simulate(one_die(), "random", games=30, seed=5)
    assert (data["games"], data["players"], data["mean"], data["stdev"]) == (30, 1, result.mean, result.stdev)


def test_several_bots_get_a_seat_each(invoke):
    printed = invoke("simulate game.yaml --bot greedy --bot random --games 30").stdout
    assert all(text in printed for text in ("30 games of 2 players", "Wins by bot", "Wins by starting order"))


def test_compare_states_the_change_and_writes_its_files(invoke, tmp_path):
    printed = invoke("compare game.yaml plus.yaml --bot greedy --games 30 --csv g.csv --report r.html").stdout
    assert "The variant scores 2.0 points higher" in printed
    assert len(read_rows(tmp_path / "g.csv")) == 30
    assert "2.0 points higher" in (tmp_path / "r.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("bot", "cause"), [("absent:bot", "No module named 'absent'"), ("math:nothing", "nothing"), ("math:pi", "no bot")]
)
def test_a_bot_that_cannot_be_imported_is_a_clear_error(invoke, bot, cause):
    error = invoke(f"simulate game.yaml --bot {bot}").exception
    assert isinstance(error, BotError)
    assert cause in str(error)


def test_no_games_is_wrong_usage(invoke):
    assert invoke("simulate game.yaml --games 0").exit_code == 2


@pytest.mark.slow
def test_a_failing_bot_in_the_current_folder_ends_with_its_seed_and_line(tmp_path):
    (tmp_path / "mine.py").write_text("def bot(game, player):\n    return 1 / 0\n")
    done = run(tmp_path, "simulate", "clever-cubed", "--bot", "mine:bot", "--games", 1, "--jobs", 2)
    assert (done.returncode, done.stdout) == (1, "")
    assert all(text in done.stderr for text in ("seed", "ZeroDivisionError", "mine.py:2"))
    assert "Traceback" not in done.stderr


def test_random_and_greedy_need_no_extra_and_a_cluster_names_its_own(tmp_path):
    script = (
        "import sys; sys.modules.update(numpy=None, distributed=None, dask=None)\n"
        "from clever_rules.lab import compare; from clever_rules.lab.cluster import cluster_executor\n"
        "print(compare('clever-cubed', 'clever-cubed', ['random', 'greedy'], games=2, report='r.html'))\n"
        "with cluster_executor(''): pass"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert "changed nothing" in done.stdout
    assert "clever-rules[cluster]" in done.stderr


def test_compare_sweeps_a_figure(invoke, tmp_path):
    printed = invoke(
        "compare game.yaml --sweep rounds.by_players.1=1..2 --bot greedy --games 30 --report r.html"
    ).stdout
    assert "The same as the base in every game: 1." in printed and "Higher than the base: 2" in printed
    assert "<circle" in (tmp_path / "r.html").read_text(encoding="utf-8")
    assert invoke("compare game.yaml").exit_code == 2


def test_compare_keeps_its_bots_and_says_where(invoke, tmp_path):
    printed = invoke("compare game.yaml plus.yaml --train-games 20 --games 2").stdout
    kept = list((tmp_path / "trained-bots").iterdir())
    assert len(kept) == 2 and all(path.name in printed for path in kept)


@pytest.mark.parametrize("is_compiled", [True, False])
def test_a_long_job_says_once_that_the_engine_is_interpreted(invoke, monkeypatch, is_compiled):
    monkeypatch.setattr("clever_rules.cli.terminal.IS_COMPILED", is_compiled)
    result = invoke("compare game.yaml plus.yaml --bot random --games 50 --json")
    assert (result.stderr.count("interpreted"), json.loads(result.stdout)["games"]) == (not is_compiled, 50)
