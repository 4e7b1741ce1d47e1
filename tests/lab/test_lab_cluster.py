"""Studies on Dask clusters, which all listen on loopback alone."""

import json
import logging
import socket
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest
from lab_support import DiesOnceTold, KillsItsWorker, enters, one_die, read_rows, run
from support import local_cluster

from clever_rules import CleverError
from clever_rules.lab import BotFailure, WorkersLost, simulate
from clever_rules.lab.cluster import cluster_executor

distributed = pytest.importorskip("distributed")

ENDLESS = 10**9


@pytest.mark.slow
def test_a_cluster_gives_the_same_result_even_when_a_worker_is_killed_part_way(tmp_path):
    (tmp_path / "game.yaml").write_text(json.dumps(one_die()))
    expected = simulate(one_die(), enters, games=300, csv=tmp_path / "here.csv")
    with local_cluster(2) as cluster:
        options = "--bot", "random", "--games", 50, "--json", "--scheduler", cluster.scheduler_address
        printed = run(tmp_path, "simulate", "game.yaml", *options)
        with pytest.raises(BotFailure, match="seed"), cluster_executor(cluster.scheduler_address, 120) as executor:
            simulate(one_die(), lambda game, player: "nonsense", games=1, executor=executor)
        with cluster_executor(cluster.scheduler_address, timeout=120) as executor:
            bot = KillsItsWorker(tmp_path / "died")
            result = simulate(one_die(), bot, games=300, executor=executor, csv=tmp_path / "there.csv")
    assert (tmp_path / "died").exists()
    assert result.to_dict() == expected.to_dict()
    assert (tmp_path / "there.csv").read_bytes() == (tmp_path / "here.csv").read_bytes()
    assert json.loads(printed.stdout) == simulate(one_die(), "random", games=50).to_dict()


def test_a_scheduler_that_cannot_be_reached_is_a_clear_error():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with (
            pytest.raises(CleverError, match=f"cannot reach a Dask scheduler at {address}"),
            cluster_executor(address, 0.2),
        ):
            pass


@pytest.mark.parametrize("address", ["", "127.0.0.1", "127.0.0.1:port", "pigeon://127.0.0.1:0"])
def test_a_malformed_address_is_refused_without_connecting(address):
    with pytest.raises(CleverError, match="looks like tcp://"), cluster_executor(address):
        pass


@pytest.mark.slow
def test_a_cluster_without_workers_is_a_clear_error():
    with (
        local_cluster(0) as cluster,
        pytest.raises(CleverError, match="has no workers"),
        cluster_executor(cluster.scheduler_address, 2),
    ):
        pass


@contextmanager
def killable_cluster():
    """The address of a scheduler, its process, and that of its only worker."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address = f"tcp://127.0.0.1:{port}"
    loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    commands = [["scheduler", "--port", str(port)], ["worker", address, "--nthreads", "1", "--no-nanny"]]
    processes = [
        psutil.Popen([sys.executable, "-m", "dask", *words, *loopback], stderr=subprocess.DEVNULL) for words in commands
    ]
    try:
        yield address, *processes
    finally:
        for process in processes:
            if process.poll() is None:
                process.kill()
            process.wait()


def once(action):
    """A `progress` that does something after the first games."""
    actions = [action]
    return lambda *_: actions and actions.pop()()


def mishap_and_reply(monkeypatch, mishap, words, reply):
    """A `progress` that causes a mishap after the first games, and replies when the study says some words about it."""

    def listen(record):
        if words in record.getMessage():
            reply()
        return True

    def begin():
        monkeypatch.setattr("clever_rules.lab.cluster._PATIENCE_SECONDS", 1.0)
        monkeypatch.setattr(logging.getLogger("clever_rules.lab.cluster"), "filters", [listen])
        mishap()

    return once(begin)


def interrupt():
    raise KeyboardInterrupt


@pytest.mark.slow
@pytest.mark.parametrize("as_executor", [lambda client: client.get_executor(), lambda client: client])
def test_a_scheduler_that_dies_with_results_unfetched_ends_the_study_with_its_games(tmp_path, monkeypatch, as_executor):
    with (
        killable_cluster() as (address, scheduler, worker),
        distributed.Client(address, timeout=60, set_as_default=False) as client,
        pytest.raises(WorkersLost, match="lost the connection") as caught,
    ):
        progress = mishap_and_reply(monkeypatch, worker.suspend, "worker at", scheduler.kill)
        executor = as_executor(client)
        simulate(one_die(), "random", games=ENDLESS, executor=executor, csv=tmp_path / "games.csv", progress=progress)
    result = caught.value.result
    assert result.partial.cause == "workers_lost"
    assert len(read_rows(tmp_path / "games.csv")) == result.games > 0


@pytest.mark.slow
@pytest.mark.parametrize("trouble", ["has none left", "the scheduler of"])
def test_a_study_says_what_it_waits_for_and_can_be_stopped_with_its_games(monkeypatch, trouble):
    with (
        killable_cluster() as (address, scheduler, worker),
        pytest.raises(KeyboardInterrupt) as caught,
        cluster_executor(address, 60) as executor,
    ):
        mishap = worker.kill if trouble == "has none left" else scheduler.suspend
        progress = mishap_and_reply(monkeypatch, mishap, trouble, interrupt)
        simulate(one_die(), "random", games=ENDLESS, executor=executor, progress=progress)
    assert caught.value.result.games > 0


@pytest.mark.slow
def test_games_that_kill_each_worker_end_the_study_with_those_before(tmp_path):
    import dask

    marker = tmp_path / "die"
    with (
        dask.config.set({"distributed.scheduler.allowed-failures": 0}),
        local_cluster(1) as cluster,
        cluster_executor(cluster.scheduler_address, 60) as executor,
        pytest.raises(WorkersLost, match="each worker") as caught,
    ):
        simulate(one_die(), DiesOnceTold(marker), games=ENDLESS, executor=executor, progress=once(marker.touch))
    assert caught.value.result.games > 0


@pytest.mark.slow
def test_an_error_of_the_caller_is_not_blamed_on_the_cluster():
    def fail():
        raise RuntimeError("my own")

    with (
        local_cluster(1) as cluster,
        pytest.raises(RuntimeError, match=r"^my own$"),
        cluster_executor(cluster.scheduler_address, 60) as executor,
    ):
        simulate(one_die(), "random", games=1, executor=executor, progress=once(fail))
