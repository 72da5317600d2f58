"""What became of each URL, and the record of it in the cache."""

import json
from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path

from taskkit.paths import cache_folder
from taskkit.storage.atomic import writing
from taskkit.storage.digests import digest
from taskkit.storage.values import read_json
from taskkit.web.links import is_short

DISALLOWS = "robots.txt disallows "


class Status(StrEnum):
    """How a visit ended. `docs/fetching.md` describes each."""

    ARTICLE = "article"
    NO_TEXT = "no text"
    NOT_HTML = "not html"
    DEAD = "dead"
    DISALLOWED = "disallowed"
    REFUSED = "refused"
    TOO_LARGE = "too large"
    TOO_MANY_REDIRECTS = "too many redirects"
    TIMED_OUT = "timed out"
    UNREACHABLE = "unreachable"
    BUSY = "busy"


class FetchError(Exception):
    """Ends the visit to one URL, never the run."""

    def __init__(self, status: Status, detail: str) -> None:
        super().__init__(detail)
        self.status, self.detail = status, detail


@dataclass(frozen=True)
class Outcome:
    """`detail` is the page's own URL or what went wrong; `limits` is a hash of the settings."""

    url: str
    status: Status
    detail: str = ""
    text: str = ""
    limits: str = ""

    @property
    def is_at_short_link(self) -> bool:
        """Whether the visit ended at a short link that robots.txt bars."""
        return self.status == Status.DISALLOWED and is_short(self.detail.removeprefix(DISALLOWS))

    def stands(self, limits: str) -> bool:
        """Whether a visit under `limits` could be expected to end the same way."""
        is_capped = self.status in (Status.REFUSED, Status.TOO_LARGE, Status.TOO_MANY_REDIRECTS)
        if is_capped or self.is_at_short_link:
            return self.limits == limits
        return self.status not in (Status.TIMED_OUT, Status.UNREACHABLE, Status.BUSY)

    def record(self) -> None:
        """Save it in the cache, in place of the URL's last outcome."""
        with writing(_path(self.url)) as stream:
            json.dump(asdict(self), stream)


def recorded(url: str) -> Outcome | None:
    """The outcome of the last visit to `url`. A damaged record counts as none."""
    try:
        fields = read_json(_path(url))
        return Outcome(**fields | {"status": Status(fields["status"])})
    except FileNotFoundError, ValueError, KeyError, TypeError:
        return None


def _path(url: str) -> Path:
    return cache_folder() / "articles" / f"{digest(url)}.json"
