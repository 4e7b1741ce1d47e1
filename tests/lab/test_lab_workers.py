import gc
import json
import multiprocessing
import os
import signal
import subprocess
import sys
import types
from concurrent.futures import Executor, Future, ThreadPoolExecutor

import psutil
import pytest
from lab_support import KillsItsWorker, command_line, fails_on_a_six, one_die

from clever_rules import CleverError, SetupError
from clever_rules.bots import BotError, train
from clever_rules.lab import BotFailure, compare, simulate

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals")


class LastFirst(Executor):
    """Runs nothing until a result is asked for, and then all that waits, in reverse."""

    def __init__(self):
        self.waiting, self.most = [], 0

    def submit(self, task, *arguments):
        future = Future()
        future.result = lambda: self._finish() or Future.result(future)
        self.waiting.append((future, task, arguments))
        self.most = max(self.most, len(self.waiting))
        return future

    def _finish(self):
        while self.waiting:
            future, task, arguments = self.waiting.pop()
            future.set_result(task(*arguments))


@pytest.mark.slow
def test_results_do_not_depend_on_where_or_in_which_order_the_games_run(tmp_path):
    def study(**where):
        result = compare(
            "clever-cubed", "pretty-clever", ["random", "greedy"], games=123, csv=tmp_path / "games.csv", **where
        )
        return json.dumps(result.to_dict()), (tmp_path / "games.csv").read_bytes()

    with ThreadPoolExecutor(3) as threads:
        assert study() == study(jobs=2) == study(executor=threads) == study(executor=LastFirst())
    assert not multiprocessing.active_children()


@pytest.mark.slow
def test_further_training_does_not_depend_on_the_jobs_either():
    bot, variant = train(one_die(), games=40), one_die("upside-down", "4 - number")
    here, there = (compare(one_die(), variant, bot, train_games=200, games=30, jobs=jobs) for jobs in (1, 2))
    assert here.to_dict() == there.to_dict()


def test_neither_the_waiting_work_nor_the_memory_grows_with_the_games(tmp_path):
    executor, blocks = LastFirst(), {}

    def measure(stage, done, games):
        if done in (1000, 3000):
            gc.collect()
            blocks[done] = sys.getallocatedblocks()

    simulate(one_die(), "random", games=4000, executor=executor, csv=tmp_path / "games.csv", progress=measure)
    assert executor.most <= 32
    assert blocks[3000] - blocks[1000] < 1000


def test_a_lambda_plays_in_this_process_but_cannot_be_sent_to_workers():
    with ThreadPoolExecutor(2) as threads:
        assert simulate(one_die(), lambda game, player: "pass", games=3, executor=threads).mean == 0
    with pytest.raises(BotError, match=r"cannot be sent to worker processes.*top level of a module"):
        simulate(one_die(), lambda game, player: "pass", jobs=2)


def test_a_bot_that_workers_cannot_import_gets_a_clear_error(monkeypatch):
    notebook = types.ModuleType("notebook_cell")
    exec("def bot(game, player): return 'pass'", vars(notebook))
    monkeypatch.setitem(sys.modules, "notebook_cell", notebook)
    with pytest.raises(BotError, match=r"cannot load a bot.*notebook_cell"):
        simulate(one_die(), notebook.bot, games=5, jobs=2)


@pytest.mark.slow
def test_workers_report_the_same_first_failure():
    failures = []
    for jobs in (1, 2):
        with pytest.raises(BotFailure) as caught:
            simulate(one_die(), fails_on_a_six, games=100, jobs=jobs)
        failures.append((str(caught.value), caught.value.seed, caught.value.game.history))
    assert failures[0] == failures[1]
    assert not multiprocessing.active_children()


def test_a_killed_worker_process_is_a_clear_error(tmp_path):
    with pytest.raises(CleverError, match="ended abruptly"):
        simulate(one_die(), KillsItsWorker(tmp_path / "died"), games=20, jobs=2)


@posix
@pytest.mark.slow
def test_ctrl_c_before_the_first_result_ends_busy_workers_and_leaves_no_file(tmp_path):
    (tmp_path / "slow.py").write_text(
        "import time\ndef bot(game, player):\n    print('thinking', flush=True)\n    time.sleep(600)\n"
    )
    words = "simulate", "clever-cubed", "--bot", "slow:bot", "--jobs", 2, "--csv", "games.csv"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}

    def own_terminal():
        os.setsid()
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(command_line(*words), cwd=tmp_path, preexec_fn=own_terminal, **pipes) as study:
        assert study.stdout.readline().startswith("thinking")
        workers = psutil.Process(study.pid).children()
        os.killpg(study.pid, signal.SIGINT)
        _, errors = study.communicate(timeout=120)  # the pipes close only when every worker has ended
    assert len(workers) >= 2
    assert study.returncode != 0
    assert "Traceback" not in errors
    assert {path.name for path in tmp_path.iterdir()} <= {"slow.py", "__pycache__"}


def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    from clever_rules.lab import workers

    monkeypatch.setattr(workers, "sys", types.SimpleNamespace(platform="win32"))
    monkeypatch.setattr(workers._Pool, "submit", lambda *_: None)  # so that none starts
    with workers.own_pool(64) as pool:
        assert pool._max_workers == 61


def test_subinterpreters_are_refused_with_advice():
    pool = type("InterpreterPoolExecutor", (ThreadPoolExecutor,), {})()
    with pytest.raises(SetupError, match="ProcessPoolExecutor"):
        simulate("clever-cubed", "random", games=1, executor=pool)


@pytest.mark.slow
def test_workers_that_are_stopped_in_the_middle_of_a_large_result_hold_nothing_up():
    code = """
from clever_rules.lab.workers import own_pool
for _ in range(3):
    try:
        with own_pool(2) as pool:
            [pool.submit(bytes, 30_000_000) for _ in range(20)][2].result()
            raise KeyboardInterrupt
    except KeyboardInterrupt:
        print("stopped")
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=40)
    assert (done.stdout.split(), done.stderr) == (["stopped"] * 3, "")


@pytest.mark.slow
def test_workers_that_are_stopped_with_cancelled_work_waiting_hold_nothing_up():
    code = """
import time
from clever_rules.lab.workers import own_pool
with own_pool(1) as pool:
    waiting = [pool.submit(time.sleep, 60), *(pool.submit(len, bytes(10**6)) for _ in range(9))]
    time.sleep(1)
    [future.cancel() for future in waiting]
    raise SystemExit(3)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=20)
    assert (done.returncode, done.stderr) == (3, "")
