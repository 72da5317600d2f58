"""Follows a link to its page, obeying robots.txt and Retry-After at every hop."""

import threading
from collections.abc import Callable
from contextlib import suppress

from protego import Protego
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry, Url

from taskkit.web.deadline import Deadline
from taskkit.web.hosts import Host
from taskkit.web.links import is_short
from taskkit.web.markup import decode, refresh_target
from taskkit.web.outcomes import DISALLOWS, FetchError, Status
from taskkit.web.settings import FetchSettings
from taskkit.web.transport import AGENT, Reply, get, web_url

_ATTEMPTS = 3
_ROBOTS_BYTES = 500 * 1024  # RFC 9309 lets a crawler ignore the rest
_STUB_BYTES = 4096  # a longer page that refreshes is content, not a shortener's stub


class Crawler:
    """What one run knows of the hosts that it has met. Threads share it."""

    def __init__(self, settings: FetchSettings) -> None:
        self._settings = settings
        self._hosts: dict[str | None, Host] = {}
        self._robots: dict[str, Protego | FetchError] = {}
        self._robots_locks: dict[str, threading.Lock] = {}

    def page(self, link: str) -> Reply:
        """The whole page that `link` leads to, or a `FetchError`."""
        deadline, limit = Deadline(self._settings.max_seconds), self._settings.max_bytes

        def if_allowed(url: Url) -> Reply:
            if self._rules(url, deadline).can_fetch(url.url, AGENT):
                return self._get(url, deadline, limit)
            may_ask = self._settings.resolve_short_links and is_short(url.url)
            if may_ask and _redirect(reply := self._get(url, deadline, _STUB_BYTES)):
                return reply  # only where it leads is used, and never a barred page's text
            raise FetchError(Status.DISALLOWED, DISALLOWS + url.url)

        reply = self._follow(link, if_allowed)
        if reply.code >= 300:
            raise FetchError(Status.DEAD, f"HTTP {reply.code} from {reply.url}")
        if "html" not in (kind := reply.headers.get("Content-Type", "text/html").lower()):
            raise FetchError(Status.NOT_HTML, f"{reply.url} is {kind}")
        if len(reply.body) > limit:
            raise FetchError(Status.TOO_LARGE, f"{reply.url} is over {limit:,} bytes")
        return reply

    def _follow(self, link: str, request: Callable[[Url], Reply]) -> Reply:
        url = web_url(link)
        for _ in range(self._settings.max_redirects + 1):
            reply = request(url)
            if not (target := _redirect(reply)):
                return reply
            url = web_url(target, url)
        raise FetchError(Status.TOO_MANY_REDIRECTS, f"gave up at {url}")

    def _get(self, url: Url, deadline: Deadline, max_bytes: int) -> Reply:
        host = self._host(url)
        for _ in range(_ATTEMPTS):
            with host.turn(deadline):
                reply = get(url, deadline, max_bytes, self._settings.allow_private_addresses)
                if reply.code < 500 and reply.code not in (408, 429):
                    return reply
                if (wait := _retry_after(reply)) is None:
                    break
                host.leave_alone(wait)
        raise FetchError(Status.BUSY, f"HTTP {reply.code} from {url}")

    def _host(self, url: Url) -> Host:
        return self._hosts.setdefault(url.host, Host(self._settings.per_host))

    def _rules(self, url: Url, deadline: Deadline) -> Protego:
        """The site's robots.txt, asked for once. If it cannot be had, the site is not visited."""
        link = f"{url.scheme}://{url.netloc}/robots.txt"
        with deadline.queueing_for(self._robots_locks.setdefault(link, threading.Lock())):
            if link not in self._robots:
                try:
                    self._robots[link] = self._read_rules(link, self._host(url), deadline)
                except FetchError as error:
                    self._robots[link] = error
        if isinstance(rules := self._robots[link], FetchError):
            raise FetchError(rules.status, f"{link}: {rules.detail}")
        return rules

    def _read_rules(self, link: str, host: Host, deadline: Deadline) -> Protego:
        reply = self._follow(link, lambda url: self._get(url, deadline, _ROBOTS_BYTES))
        rules = Protego.parse(reply.body.decode("utf-8-sig", "replace"))
        host.crawl_delay = max(host.crawl_delay, rules.crawl_delay(AGENT) or 0)
        return rules


def _redirect(reply: Reply) -> str | None:
    if reply.code in (301, 302, 303, 307, 308):
        # http.client reads headers as Latin-1, but servers send URLs as UTF-8
        return decode(reply.headers.get("Location", "").encode("latin-1"))
    return refresh_target(decode(reply.body)) if 0 < len(reply.body) <= _STUB_BYTES else None


def _retry_after(reply: Reply) -> float | None:
    with suppress(InvalidHeader, ValueError):
        return Retry().parse_retry_after(reply.headers.get("Retry-After", ""))
    return 1.0 if reply.code == 429 else None
