"""The `[fetch]` table of `task.toml`."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from taskkit.storage.settings import Count, Positive


@dataclass(frozen=True)
class FetchSettings:
    """`docs/fetching.md` describes each of these."""

    workers: Positive = 16
    per_host: Positive = 2
    max_redirects: Count = 10
    max_bytes: Positive = 5_000_000
    max_seconds: Annotated[float, Meta(gt=0, le=3600)] = 30.0
    allow_private_addresses: bool = False
    resolve_short_links: bool = False
