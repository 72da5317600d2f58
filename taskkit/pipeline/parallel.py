"""Runs independent pieces of work on this machine's cores or on a Dask cluster, in order."""

import os
import signal
import sys
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from contextvars import ContextVar
from multiprocessing import resource_tracker
from pathlib import Path
from typing import Any, NamedTuple

from taskkit.errors import TaskkitError
from taskkit.paths import cache_folder
from taskkit.progress import log, show_progress

_client: ContextVar[Any] = ContextVar("client", default=None)


def cores() -> int:
    """The cores that this process may use, which in a container can be fewer than it sees."""
    import joblib

    return int(joblib.cpu_count())


@contextmanager
def cluster(address: str | None) -> Iterator[None]:
    """Within the block, `run_all` sends its work to the Dask scheduler at `address`, if any.

    The workers must see the same files at the same paths as this process does.
    """
    if address is None:
        yield
        return
    try:
        from distributed import Client
    except ImportError:
        raise TaskkitError(
            "--scheduler needs the cluster extra: pip install '.[cluster]' in a clone of taskkit."
        ) from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except OSError, ValueError:
        raise TaskkitError(f"no Dask scheduler at {address}. Start `dask scheduler`.") from None
    with client:
        token = _client.set(client)
        try:
            yield
        finally:
            _client.reset(token)


def is_parallel(jobs: int) -> bool:
    """Whether `run_all` would send its work to other processes."""
    return jobs > 1 or _client.get() is not None


def run_all[Item, Result](
    function: Callable[[Item], Result], items: Iterable[Item], jobs: int
) -> Iterator[Result]:
    """`map(function, items)`, in `jobs` processes or on the cluster.

    An iterator is read only a little ahead of the results, so it may be of any length.
    """
    if not is_parallel(jobs):
        yield from map(function, items)
        return
    setup = _WorkerSetup(Path.cwd(), cache_folder(), bool(log.handlers))
    with _workers(jobs) as (executor, count):
        ahead = len(items) if isinstance(items, Sized) else 2 * count
        pending: deque[Future[Result]] = deque()
        for item in items:
            with _interrupts_held():
                pending.append(executor.submit(setup.run, function, item))
            if len(pending) > ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


class _WorkerSetup(NamedTuple):
    """What a worker needs in order to behave as this process would."""

    folder: Path
    cache: Path
    with_progress: bool

    def run[Item, Result](self, function: Callable[[Item], Result], item: Item) -> Result:
        os.chdir(self.folder)
        os.environ["TASKKIT_CACHE"] = str(self.cache)
        if self.with_progress:
            show_progress()
        return function(item)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers that start meanwhile inherit this, and so leave Ctrl-C to the process above them."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # or the first worker would start it, which unblocks them
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _workers(jobs: int) -> Iterator[tuple[Executor, int]]:
    if client := _client.get():
        if not client.nthreads():
            log.info("Waiting for a Dask worker to join ...")
        yield client.get_executor(pure=False), max(jobs, sum(client.nthreads().values()))
        return
    from joblib.externals import loky  # unlike the standard pool, it never reruns a user's script

    # loky replaces a worker that has grown or idled, and says so. Idle ones also end if we die.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs")
    pool = loky.ProcessPoolExecutor(
        jobs, timeout=20, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    try:
        yield pool, jobs
    except BrokenExecutor:
        raise TaskkitError(
            "a worker process was killed, perhaps for lack of memory. Try again with --jobs 1."
        ) from None
    finally:
        pool.shutdown(kill_workers=True)
