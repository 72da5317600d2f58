"""The `[fetch]` table of `task.toml`."""

from dataclasses import dataclass

from taskkit.storage.settings import at_least


@dataclass(frozen=True)
class FetchSettings:
    """`docs/fetching.md` describes each of these."""

    workers: int = 16
    per_host: int = 2
    max_redirects: int = 10
    max_bytes: int = 5_000_000
    max_seconds: float = 30.0
    allow_private_addresses: bool = False
    resolve_short_links: bool = False

    def __post_init__(self) -> None:
        at_least(self, workers=1, per_host=1, max_redirects=0, max_bytes=1)
        if not 0 < self.max_seconds <= 3600:
            raise ValueError(f"max_seconds must be over 0 and up to 3600, not {self.max_seconds}.")
