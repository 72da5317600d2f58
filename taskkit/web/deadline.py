"""The time that one URL may take, over all its requests."""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from taskkit.web.outcomes import FetchError, Status


class Deadline:
    """The time that one URL may take in all, over every request and wait."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._end = seconds, time.monotonic() + seconds

    def left(self) -> float:
        """The seconds that remain. Raises if there are none."""
        if (left := self._end - time.monotonic()) <= 0:
            raise self.missed()
        return left

    def missed(self) -> FetchError:
        """The error to raise when the time is up."""
        return FetchError(Status.TIMED_OUT, f"took over {self._seconds:g} s")

    @contextmanager
    def queueing_for(self, lock: AbstractContextManager[object]) -> Iterator[None]:
        """Hold `lock`. The clock stops for the wait, so that no URL fails for another's delay."""
        began = time.monotonic()
        with lock:
            self._end += time.monotonic() - began
            yield

    @contextmanager
    def watching(self, connection: socket.socket) -> Iterator[None]:
        """Cut `connection` when time is up: a socket's own timeout restarts with every byte."""

        def cut() -> None:
            with suppress(OSError):
                handle.shutdown(socket.SHUT_RDWR)

        timer = threading.Timer(self.left(), cut)
        with connection.dup() as handle:  # TLS takes the original's descriptor away
            timer.start()
            try:
                yield
            finally:
                timer.cancel()
                timer.join()
                self.left()  # a cut looks like a network error, or like the end of the page
