"""Carries work to a Dask cluster."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import ExitStack, contextmanager

from ..errors import CleverError
from ..extras import require


@contextmanager
def cluster_executor(address: str, patience: float = 10) -> Iterator[Executor]:
    """An executor on the cluster whose scheduler is at an address, which has `patience` seconds to answer."""
    require("cluster", "Running on a cluster", "distributed")
    from dask import config
    from distributed import Client, KilledWorker
    from distributed.comm.addressing import get_address_host_port

    try:
        host, _ = get_address_host_port(address)
    except (ValueError, NotImplementedError):
        host = ""
    if not host:
        raise CleverError(f"{address!r} is not the address of a Dask scheduler, which looks like tcp://HOST:8786")
    if address.startswith(("tls:", "wss:")) and not config.get("distributed.comm.tls.ca-file", None):
        raise CleverError(f"{address} needs certificates: set distributed.comm.tls in Dask's configuration")
    with ExitStack() as stack:
        log = logging.getLogger("distributed.client")  # it would print a traceback for each error told below
        stack.callback(log.setLevel, log.level)
        log.setLevel(logging.CRITICAL)
        try:
            client = stack.enter_context(Client(address, timeout=patience, set_as_default=False))  # type: ignore[no-untyped-call]
        except (OSError, RuntimeError) as error:
            raise CleverError(f"cannot reach a Dask scheduler at {address}: {error}") from error
        try:
            client.wait_for_workers(1, timeout=patience)
        except TimeoutError:
            raise CleverError(f"the Dask cluster at {address} has no workers") from None
        try:
            yield client.get_executor(pure=False)
        except Exception as error:
            if client.status != "running" or isinstance(error, CancelledError):
                raise CleverError(f"lost the connection to the Dask cluster at {address}") from error
            if isinstance(error, KilledWorker | RuntimeError | ModuleNotFoundError):
                raise CleverError(
                    f"the Dask cluster at {address} could not run the games: {error.__cause__ or error}\n"
                    "Its scheduler and workers need this release of clever-rules, and the module of your own bot."
                ) from error
            raise
