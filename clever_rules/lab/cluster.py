"""Runs work on a Dask cluster, and turns what can go wrong there into errors that say what to do."""

import logging
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, InvalidStateError, wait
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any, TypeVar

from ..errors import CleverError
from ..extras import require
from .workers import WAKE_SECONDS, WorkersLost

Result = TypeVar("Result")

_PATIENCE_SECONDS = 5.0  # when no result has come for so long, the scheduler is asked why
_CLOSING_SECONDS = 2.0
_NOISY_LOGS = ("distributed", "distributed.client")  # Dask gives each a level of its own

_log = logging.getLogger(__name__)


@contextmanager
def cluster_executor(address: str, timeout: float = 10) -> Iterator[Executor]:
    """An executor on the cluster whose scheduler is at an address, which has `timeout` seconds to answer."""
    require("cluster", "Running on a cluster", "distributed")
    from distributed import Client

    _check_address(address)
    with _dask_logs_silenced():
        try:
            client: Any = Client(address, timeout=timeout, set_as_default=False)  # type: ignore[no-untyped-call]
        except Exception as error:  # what answers there may be another program, or another release of Dask
            cause = str(error) or "it does not answer as one"
            raise CleverError(f"cannot reach a Dask scheduler at {address}: {cause}") from error
        try:
            executor = _ClusterExecutor(client, {})
            executor.wait_for_a_worker(timeout)
            yield executor
        finally:
            with suppress(OSError):  # a scheduler that is gone cannot be taken leave of
                client.close(timeout=_CLOSING_SECONDS)


def made_reliable(executor: Any) -> Any:
    """Our own executor in place of a Dask client or of its executor. Any other is returned as it is."""
    if "distributed" not in sys.modules or executor is None:
        return executor
    from distributed import Client
    from distributed.cfexecutor import ClientExecutor

    if isinstance(executor, ClientExecutor):
        return _ClusterExecutor(executor._client, executor._kwargs)
    if isinstance(executor, Client):
        return _ClusterExecutor(executor, {})
    return executor


class _ClusterExecutor(Executor):
    """Submits to a Dask client, with some `options` of `Client.submit`.

    Dask's own executor leaves a future pending for ever if its result cannot be fetched, and waits in silence for a
    cluster that has no workers left.
    """

    def __init__(self, client: Any, options: dict[str, Any]) -> None:
        if client.status != "running":
            raise WorkersLost(f"the Dask client is {client.status}")
        self._client = client
        # By default Dask hashes each task to share it, and runs those that came within 100 ms in any order.
        self._options = options | {"pure": False, "fifo_timeout": "0 ms"}
        self._name = f"the Dask cluster at {client.scheduler.address}"
        self._heartbeats: dict[str, float] = {}  # when the scheduler had last heard of each worker, at the last check
        self._last_said: str | None = None

    def wait_for_a_worker(self, timeout: float) -> None:
        try:
            self._client.wait_for_workers(1, timeout=timeout)
        except TimeoutError:
            raise CleverError(f"{self._name} has no workers") from None
        except OSError as error:
            raise self._connection_lost() from error

    def submit(self, task: Callable[..., Result], /, *arguments: Any, **keywords: Any) -> Future[Result]:
        try:
            remote = self._client.submit(task, *arguments, **keywords, **self._options)
        except Exception as error:
            if self._client.status != "running":
                raise self._connection_lost() from error
            raise
        future: Future[Result] = _WatchedFuture(self._check_on_cluster)
        future.add_done_callback(lambda _: remote.release())  # this also cancels, and unlike `cancel` never blocks
        self._client.loop.add_callback(self._fetch, remote, future)
        return future

    async def _fetch(self, remote: Any, future: Future[Any]) -> None:
        """Runs in the client's thread. It passes on the outcome of a task as soon as there is one."""
        with suppress(InvalidStateError):  # the future was cancelled
            try:
                result = await self._client.gather(remote, asynchronous=True)
            except BaseException as error:  # a task may raise anything, and that must not end the client's thread
                future.set_exception(self._explained(error, remote))
            else:
                self._last_said = None
                future.set_result(result)

    def _explained(self, error: BaseException, remote: Any) -> BaseException:
        """The error to raise for a task without a result."""
        from distributed import KilledWorker

        explained: CleverError
        if remote.status != "error":  # not the task failed, but the way to it
            was_restarted = getattr(error, "reason", None) == "scheduler-restart"
            explained = WorkersLost(f"{self._name} was restarted") if was_restarted else self._connection_lost()
        elif isinstance(error, KilledWorker):
            explained = WorkersLost(
                f"each worker of {self._name} that tried some of the games died. They may have run out of memory"
            )
        elif isinstance(error, RuntimeError | ImportError):
            explained = CleverError(
                f"{self._name} could not run the games: {error.__cause__ or error}\n"
                "Its scheduler and workers need this release of clever-rules, and the module of your own bot."
            )
        else:
            return error
        explained.__cause__ = error
        return explained

    def _connection_lost(self) -> WorkersLost:
        return WorkersLost(f"lost the connection to {self._name}")

    def _check_on_cluster(self) -> None:
        """Say what a late result waits for, if that is news. Raises `WorkersLost` if it can no longer come."""
        obstacle = self._obstacle()
        if obstacle and obstacle != self._last_said:
            _log.warning("Waiting for %s. Ctrl-C stops, and keeps what is done.", obstacle)
        self._last_said = obstacle

    def _obstacle(self) -> str | None:
        """What holds the work up, or None if the games are just slow."""
        scheduler = self._client.scheduler
        if self._client.status != "running" or scheduler is None:
            raise self._connection_lost()
        try:
            workers = self._client.sync(scheduler.identity, callback_timeout=_PATIENCE_SECONDS)["workers"]
        except TimeoutError:
            return f"the scheduler of {self._name}, which does not answer"
        except (OSError, RuntimeError) as error:
            raise self._connection_lost() from error

        earlier_heartbeats = self._heartbeats
        self._heartbeats = {address: worker["last_seen"] for address, worker in workers.items()}
        if not workers:
            return f"a worker to join {self._name}, which has none left"
        if all(worker["status"] == "paused" for worker in workers.values()):
            return f"the workers of {self._name}, which have paused for lack of memory"
        for address, heartbeat in self._heartbeats.items():
            if earlier_heartbeats.get(address) == heartbeat:
                return f"the Dask worker at {address}, which does not answer"
        return None


class _WatchedFuture(Future[Result]):
    """A future that calls `check` now and then while it is waited for without a time limit."""

    def __init__(self, check: Callable[[], None]) -> None:
        super().__init__()
        self._check = check

    def result(self, timeout: float | None = None) -> Result:
        last_check = monotonic()
        while timeout is None and not self.done():
            wait([self], WAKE_SECONDS)
            if not self.done() and monotonic() - last_check > _PATIENCE_SECONDS:
                self._check()
                last_check = monotonic()
        return super().result(timeout)


def _check_address(address: str) -> None:
    """Refuse an address that names no host, or that needs certificates which Dask does not have."""
    from dask import config
    from distributed.comm.addressing import get_address_host_port

    try:
        host, _port = get_address_host_port(address)
    except (ValueError, NotImplementedError):
        host = ""
    if not host:
        raise CleverError(f"{address!r} is not the address of a Dask scheduler, which looks like tcp://HOST:8786")
    if address.startswith(("tls:", "wss:")) and not config.get("distributed.comm.tls.ca-file", None):
        raise CleverError(f"{address} needs certificates: set distributed.comm.tls in Dask's configuration")


@contextmanager
def _dask_logs_silenced() -> Iterator[None]:
    """Keep Dask from printing a traceback for each error that we report ourselves."""
    levels = {log: log.level for log in map(logging.getLogger, _NOISY_LOGS)}
    for log in levels:
        log.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        for log, level in levels.items():
            log.setLevel(level)
