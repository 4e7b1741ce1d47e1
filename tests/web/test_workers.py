"""No ruleset's work holds up another table, or Ctrl-C."""

import asyncio
import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat
from threading import Event

import psutil
import pytest
from web_support import Refused, command, serving

from clever_rules import IllegalMove, Move
from clever_rules.web import workers as workers_module
from clever_rules.web.request_error import RequestError
from clever_rules.web.table_files import TableFiles
from clever_rules.web.workers import Lane, Workers

pytestmark = pytest.mark.slow

LANE = Lane("play", "bundled")


def with_workers(scenario):
    async def run():
        workers = Workers()
        try:
            await scenario(workers)
        finally:
            await workers.close()

    asyncio.run(run())


def test_a_job_that_never_lets_go_of_its_interpreter_holds_up_no_other_and_ends_with_the_workers():
    async def scenario(workers):
        first = await workers.run(LANE, os.getpid)
        endless = asyncio.create_task(workers.run(LANE, sum, repeat(1, 10**15)))
        await asyncio.sleep(0)
        assert await workers.run(LANE, os.getpid) != first
        await workers.close()
        with pytest.raises(RequestError, match="stopping"):
            await endless
        assert not psutil.pid_exists(first)

    with_workers(scenario)


def test_a_worker_s_errors_come_back_and_one_that_dies_is_replaced():
    async def scenario(workers):
        with pytest.raises(IllegalMove):
            await workers.run(LANE, Move.parse, "")
        with pytest.raises(RequestError, match="ended abruptly"):
            await workers.run(LANE, os._exit, 1)
        assert await workers.run(LANE, abs, -2) == 2

    with_workers(scenario)


def test_a_job_is_refused_with_the_cause_if_no_process_can_start(monkeypatch):
    async def no_process():
        raise OSError(24, "Too many open files")

    async def scenario(workers):
        with pytest.raises(RequestError, match="Too many open files"):
            await workers.run(LANE, abs, -2)

    monkeypatch.setattr(workers_module, "_start_process", no_process)
    with_workers(scenario)


def order_of(jobs):
    """The labels of some jobs in the order of their ends, if all are sent before the first worker has started."""
    ended = []

    async def scenario(workers):
        async def run(label, table, is_urgent):
            ended.append(await workers.run(LANE, str, label, sender=table, is_urgent=is_urgent))

        await asyncio.gather(*(run(*job) for job in jobs))

    with_workers(scenario)
    return ended


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setattr(workers_module, "_PATIENCE_SECONDS", 600)
    monkeypatch.setattr(workers_module, "_HEAD_START_SECONDS", 600)


@pytest.mark.usefixtures("patient")
def test_taps_go_first_and_tables_take_turns():
    jobs = [("a1", "a", False), ("a2", "a", False), ("a3", "a", False), ("b1", "b", False), ("tap", "c", True)]
    assert order_of(jobs) == ["tap", "a1", "b1", "a2", "a3"]


@pytest.mark.usefixtures("patient")
def test_a_tap_does_not_pass_a_job_that_has_waited_longer_than_its_head_start(monkeypatch):
    monkeypatch.setattr(workers_module, "_HEAD_START_SECONDS", 0)
    assert order_of([("move", "a", False), ("tap", "b", True)]) == ["move", "tap"]


def test_a_slow_table_takes_up_only_one_worker():
    async def scenario(workers):
        endless = asyncio.create_task(workers.run(LANE, time.sleep, 600, sender="slow"))
        behind_it = asyncio.create_task(workers.run(LANE, abs, -1, sender="slow"))
        await asyncio.sleep(0)
        assert await workers.run(LANE, abs, -2, sender="other") == 2
        assert not behind_it.done()
        await workers.close()
        await asyncio.gather(endless, behind_it, return_exceptions=True)

    with_workers(scenario)


def test_advice_runs_at_a_lower_priority_than_moves():
    async def scenario(workers):
        playing = psutil.Process(await workers.run(LANE, os.getpid))
        advising = psutil.Process(await workers.run(Lane("advice", "bundled"), os.getpid))
        assert playing.nice() == psutil.Process().nice()
        if sys.platform == "win32":
            assert advising.nice() == psutil.BELOW_NORMAL_PRIORITY_CLASS
        else:
            assert advising.nice() == min(playing.nice() + 10, 19)
            assert os.getsid(advising.pid) == os.getsid(0)  # Linux compares priorities only within a session
            assert os.getpgid(advising.pid) != os.getpgid(0)  # which Ctrl-C goes to

    with_workers(scenario)


def test_a_worker_gives_way_in_the_middle_of_a_heavy_job():
    async def scenario(workers):
        worker = psutil.Process(await workers.run(LANE, os.getpid))
        usual = worker.nice()
        endless = asyncio.create_task(workers.run(LANE, exec, "while True: pass", {}))
        await asyncio.to_thread(wait_until, lambda: worker.nice() != usual)
        assert sum(worker.cpu_times()[:2]) >= 2 and not endless.done()
        endless.cancel()

    with_workers(scenario)


def test_a_tap_is_answered_while_a_move_at_its_table_waits_for_the_disk(tmp_path, monkeypatch):
    is_writing, may_go_on = Event(), Event()
    write = TableFiles.write

    def slow_write(*arguments):
        is_writing.set()
        may_go_on.wait(120)
        return write(*arguments)

    with serving(tmp_path) as site, ThreadPoolExecutor() as pool:
        host = site.table(game="qwixx")
        before = host.look()
        monkeypatch.setattr(TableFiles, "write", slow_write)
        moving = pool.submit(host.post, "play", player=0, decision=before["prompt"]["decision"], move="pass")
        try:
            assert is_writing.wait(60)
            during = host.look(tap={})
        finally:
            may_go_on.set()
        assert during["version"] == before["version"] != moving.result()["version"]
        assert during["story"]["telling"] == before["story"]["telling"]


def wait_until(holds):
    deadline = time.monotonic() + 120
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def worker_that_answers(server, request):
    """The worker that spends the most processor time on many such requests."""
    before = {worker: worker.cpu_times().user for worker in server.children()}
    for number in range(30):
        request(room_width=400 + number, room_height=500)  # each has the sheet packed anew
    return max(before, key=lambda worker: worker.cpu_times().user - before[worker])


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
@pytest.mark.parametrize(("stop", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_while_a_request_hangs_other_tables_go_on_and_the_server_stops_with_all_its_workers(tmp_path, stop, status):
    (file := tmp_path / "house.yaml").write_text("extends: qwixx\n")
    with command(tmp_path / "games", file) as site, ThreadPoolExecutor() as pool:
        stuck = site.table(game="house.yaml")
        stuck.look()
        server = psutil.Process(site.process.pid)
        site.post("/api/games")  # once that is answered, no worker is busy with the lobby
        frozen = worker_that_answers(server, stuck.look)
        frozen.suspend()
        try:
            hanging = pool.submit(stuck.look)
            assert site.table().play("pass")["prompt"]
            everyone = server.children()
            site.process.send_signal(getattr(signal, stop))
            assert site.process.wait(60) == status
        finally:
            if not has_ended(frozen):
                frozen.resume()
        wait_until(lambda: all(has_ended(worker) for worker in everyone))
        assert isinstance(hanging.exception(), Refused | OSError)
