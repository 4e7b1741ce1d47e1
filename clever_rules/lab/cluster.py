"""Carries a study to a Dask cluster."""

from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager

from ..errors import CleverError
from ..extras import require


@contextmanager
def cluster_executor(address: str, patience: float = 10) -> Iterator[Executor]:
    """An executor on the cluster whose scheduler is at an address, which has `patience` seconds to answer."""
    require("cluster", "Running on a cluster", "distributed")
    from distributed import Client, KilledWorker

    if not address.strip():
        raise CleverError("the scheduler's address is empty; it looks like tcp://HOST:8786")
    try:
        client = Client(address, timeout=patience, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise CleverError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=patience)
        except TimeoutError:
            raise CleverError(f"the Dask cluster at {address} has no workers") from None
        try:
            yield client.get_executor(pure=False)  # type: ignore[no-untyped-call]
        except (KilledWorker, CancelledError, ImportError) as error:
            raise CleverError(f"the Dask cluster at {address} could not finish the study: {error}") from error
