"""The processes that do all work on rules, so that the server's own process only passes messages and writes files.

Threads would not do. A ruleset can make a single call into the compiled engine take long, and such a call keeps every
other thread of its process waiting. Nor can a thread be stopped at Ctrl-C.
"""

import asyncio
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from ..compiled import IS_COMPILED
from . import capacity
from .request_error import RequestError

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

LENGTH_BYTES = 8  # before each pickle that passes between the server and a worker

_PATIENCE_SECONDS = 0.25  # for a job, after which others go to another worker, which first has to load their rules
_HEAD_START_SECONDS = 2  # an urgent job goes before others, unless they have waited this much longer
_IDLE_SECONDS = 600  # after which a worker ends
_STOPPING = "the server is stopping"
_ENDED = "the process that worked on this has ended abruptly, perhaps for lack of memory; nothing has changed"


class Lane(NamedTuple):
    """Jobs that share workers: one kind of `work`, on the `rules` of one file or on the bundled ones."""

    work: str
    rules: str

    @property
    def is_background(self) -> bool:
        """Whether its workers get a core only when those for moves and screens leave one."""
        return self.work != "play"


@dataclass(eq=False)
class _Job:
    call: bytes  # the pickled function and its arguments
    answer: asyncio.Future[bytes]
    sender: str | None
    is_urgent: bool
    waiting_since: float = field(default_factory=time.monotonic)

    def place_in_line(self) -> float:
        """The job with the lowest goes first."""
        return self.waiting_since - _HEAD_START_SECONDS if self.is_urgent else self.waiting_since


class _Worker:
    """One process, which does one job at a time. It is a spare until it gets a `lane`."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self.process = process
        self.lane: Lane | None = None
        self.is_busy = True  # at first, with its imports
        self.is_held_up = False  # by a job that has outlasted the patience
        self.timer: asyncio.TimerHandle | None = None

    def send(self, call: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(len(call).to_bytes(LENGTH_BYTES) + call)

    async def receive(self) -> bytes:
        """Raises `EOFError` if the process has ended."""
        assert self.process.stdout
        length = int.from_bytes(await self.process.stdout.readexactly(LENGTH_BYTES))
        return await self.process.stdout.readexactly(length)

    def set_timer(self, seconds: float, action: Callable[["_Worker"], None]) -> None:
        """Call an action after a while, in place of the one that was set before."""
        self.cancel_timer()
        self.timer = asyncio.get_running_loop().call_later(seconds, action, self)

    def cancel_timer(self) -> None:
        if self.timer:
            self.timer.cancel()


class Workers:
    """Runs functions in other processes.

    A lane's jobs all go to its first worker, which has their games at hand. Only while that one is held up do they go
    to the next. One spare is kept ready, since a process takes a while to start.
    """

    def __init__(self) -> None:
        self._workers: list[_Worker] = []
        self._waiting: dict[Lane, list[_Job]] = {}
        self._running: dict[_Worker, _Job] = {}
        self._tasks: set[asyncio.Task[None]] = set()  # one for each process
        self._has_spare = False  # also while it starts
        self._is_closed = False

    async def run(
        self,
        lane: Lane,
        function: Callable[[*Arguments], Result],
        *arguments: *Arguments,
        sender: str | None = None,
        is_urgent: bool = False,
    ) -> Result:
        """Call a module's function in a worker, and return or raise what it does. Raises `RequestError`.

        A lane runs one job of a `sender` at a time, so that a slow table takes up only one of its workers.
        """
        if self._is_closed:
            raise RequestError("unavailable", _STOPPING)
        call = pickle.dumps((function, arguments, lane.is_background))
        job = _Job(call, asyncio.get_running_loop().create_future(), sender, is_urgent)
        self._waiting.setdefault(lane, []).append(job)
        self._hand_out_jobs()
        result: Result
        result, error = pickle.loads(await job.answer)
        if error is not None:
            raise error
        return result

    async def close(self) -> None:
        """End all workers at once, whatever they are doing."""
        self._is_closed = True
        for lane in list(self._waiting):
            self._fail_waiting_jobs(lane, _STOPPING)
        for worker in list(self._workers):
            self._end(worker)
        await asyncio.gather(*self._tasks)

    def _hand_out_jobs(self) -> None:
        if self._is_closed:
            return
        for lane in sorted(self._waiting, key=self._claim_to_the_spare, reverse=True):
            jobs = self._waiting[lane]
            while (job := self._next_job(lane)) and (worker := self._free_worker(lane)):
                jobs.remove(job)
                self._begin(worker, job)
            if not jobs:
                del self._waiting[lane]
        if not self._has_spare and len(self._workers) < capacity.WORKERS:
            self._has_spare = True
            task = asyncio.create_task(self._run_process())
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    def _claim_to_the_spare(self, lane: Lane) -> tuple[bool, int]:
        """After a restart, the lane that most players wait for should not be the last to get a worker."""
        return not lane.is_background, len(self._waiting[lane])

    def _next_job(self, lane: Lane) -> _Job | None:
        busy_senders = {job.sender for worker, job in self._running.items() if worker.lane == lane}
        ready = [job for job in self._waiting[lane] if job.sender is None or job.sender not in busy_senders]
        return min(ready, key=_Job.place_in_line, default=None)

    def _free_worker(self, lane: Lane) -> _Worker | None:
        """The worker for a lane's next job, or None if that has to wait."""
        own = [worker for worker in self._workers if worker.lane == lane]
        for worker in own:
            if not worker.is_held_up:
                return None if worker.is_busy else worker
        if len(own) >= capacity.WORKERS_OF_A_LANE:
            return None
        idle = [worker for worker in self._workers if not worker.is_busy]
        if self._has_spare or len(self._workers) < capacity.WORKERS:  # else one has to leave its own lane
            idle = [worker for worker in idle if worker.lane is None]
        if not idle:
            return None
        worker = idle[-1]
        if worker.lane is None:
            self._has_spare = False
        worker.lane = lane
        return worker

    def _begin(self, worker: _Worker, job: _Job) -> None:
        if not job.answer.cancelled():
            worker.is_busy = True
            self._running[worker] = job
            worker.send(job.call)
            worker.set_timer(_PATIENCE_SECONDS, self._lose_patience)

    def _lose_patience(self, worker: _Worker) -> None:
        worker.is_held_up = True
        self._hand_out_jobs()

    def _finish(self, worker: _Worker, answer: bytes) -> None:
        """Take a worker's answer. Its first has no job, and only says that it is ready."""
        job = self._running.pop(worker, None)
        if job is not None:
            assert worker.lane
            self._send_sender_to_the_back(worker.lane, job)
            worker.set_timer(_IDLE_SECONDS, self._end)
            if not job.answer.done():
                job.answer.set_result(answer)
        worker.is_busy = False
        worker.is_held_up = False
        self._hand_out_jobs()

    def _send_sender_to_the_back(self, lane: Lane, done: _Job) -> None:
        """The other jobs of a sender whose job is `done` start to wait anew, so that senders take turns."""
        for job in self._waiting.get(lane, []):
            if job.sender is not None and job.sender == done.sender and job.is_urgent == done.is_urgent:
                job.waiting_since = time.monotonic()

    async def _run_process(self) -> None:
        """Start a spare, and take its answers for as long as it lives."""
        try:
            worker = _Worker(await _start_process())
        except OSError as error:
            self._fail_to_start(error.strerror or str(error))
            return
        self._workers.append(worker)
        with suppress(EOFError):
            while not self._is_closed:
                self._finish(worker, await worker.receive())
        self._end(worker)
        if worker in self._running:
            _fail(self._running.pop(worker), _STOPPING if self._is_closed else _ENDED)
        if worker.lane is None and worker.is_busy:
            self._fail_to_start("it ended at once")
        else:
            if worker.lane is None:
                self._has_spare = False
            self._hand_out_jobs()
        await worker.process.communicate(b"")  # which closes its pipes

    def _end(self, worker: _Worker) -> None:
        worker.cancel_timer()
        if worker in self._workers:
            self._workers.remove(worker)
            if not _has_closed_its_output(worker.process):
                with suppress(ProcessLookupError):
                    worker.process.kill()

    def _fail_to_start(self, reason: str) -> None:
        """Refuse the jobs that no worker will come to. The next job tries again."""
        self._has_spare = False
        served = {worker.lane for worker in self._workers}
        for lane in list(self._waiting):
            if lane not in served:
                self._fail_waiting_jobs(lane, f"the server cannot start a process to work in: {reason}")

    def _fail_waiting_jobs(self, lane: Lane, message: str) -> None:
        for job in self._waiting.pop(lane):
            _fail(job, message)


def _has_closed_its_output(process: asyncio.subprocess.Process) -> bool:
    """Such a process is ending by itself. To kill it would take its exit status from asyncio, which then complains."""
    return process.stdout is not None and process.stdout.at_eof()


def _fail(job: _Job, message: str) -> None:
    if not job.answer.done():
        job.answer.set_exception(RequestError("unavailable", message))


async def _start_process() -> asyncio.subprocess.Process:
    """A worker that finds the same modules as this process, runs the same engine, and never sees Ctrl-C."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    if not IS_COMPILED:
        environment["CLEVER_RULES_ENGINE"] = "interpreted"
    # Not a session of its own: Linux gives each session an equal share of the cores, whatever its priority.
    apart: dict[str, Any] = {"process_group": 0}
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    command = [sys.executable, "-P", "-m", f"{__package__}.worker_process"]
    return await asyncio.create_subprocess_exec(
        *command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment, **apart
    )
