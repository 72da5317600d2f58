"""Manners towards one host: a few requests at a time, and none before it is ready."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from taskkit.web.deadline import Deadline
from taskkit.web.outcomes import FetchError, Status


class Host:
    """Keeps the threads that visit one host polite: few at once, and spaced as it asks."""

    def __init__(self, slots: int) -> None:
        self.crawl_delay = 0.0
        self._slots, self._lock = threading.Semaphore(slots), threading.Lock()
        self._ready = time.monotonic()

    def leave_alone(self, seconds: float) -> None:
        """Start no request for at least that long."""
        with self._lock:
            self._ready = max(self._ready, time.monotonic() + seconds)

    @contextmanager
    def turn(self, deadline: Deadline) -> Iterator[None]:
        """Wait until a request may start. A wait that would pass the deadline fails at once."""
        with deadline.queueing_for(self._slots):
            while (wait := self._claim()) > 0:
                if wait >= deadline.left():
                    raise FetchError(Status.BUSY, f"the host asks for a wait of {wait:.0f} s")
                time.sleep(wait)
            yield

    def _claim(self) -> float:
        """Take the next start if it is due, and return the seconds until it is."""
        with self._lock:
            now = time.monotonic()
            if (wait := self._ready - now) <= 0:
                self._ready = now + self.crawl_delay
            return wait
