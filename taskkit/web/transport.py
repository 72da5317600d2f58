"""One GET over one checked connection.

It uses requests' adapter without a `Session`. The session is what reads proxies and `~/.netrc`
from the environment, keeps cookies, and follows redirects unchecked.
"""

import socket
from contextlib import closing
from dataclasses import dataclass
from email.message import Message
from typing import Any
from urllib.parse import urljoin

import requests
from requests.adapters import HTTPAdapter
from urllib3.exceptions import HTTPError
from urllib3.util import Url, parse_url

from taskkit import __version__
from taskkit.web.addresses import connect
from taskkit.web.deadline import Deadline
from taskkit.web.outcomes import FetchError, Status

AGENT = "taskkit"
_HEADERS = {
    "User-Agent": f"{AGENT}/{__version__}",
    "Accept": "text/html,application/xhtml+xml,*/*;q=0.1",
    "Accept-Encoding": "gzip, deflate",
    "Connection": "close",
}
_PORTS = {"http": 80, "https": 443}
_MEDIA = ("image", "audio", "video")


@dataclass(frozen=True)
class Reply:
    """`body` is decompressed. It is empty for errors, redirects, and pictures, sound or film."""

    url: Url
    code: int
    headers: Message
    body: bytes


def web_url(link: str, base: Url | None = None) -> Url:
    """`link` in normal form, without credentials or a fragment, if it is http or https."""
    try:
        url = parse_url(urljoin(base.url, link) if base else link)
    except ValueError:
        raise FetchError(Status.REFUSED, f"{link!r} is not a valid URL") from None
    if url.scheme not in _PORTS or not url.host:
        raise FetchError(Status.REFUSED, f"{link!r} is not an http or https URL")
    return url._replace(auth=None, fragment=None)


def get(url: Url, deadline: Deadline, max_bytes: int, allow_private: bool) -> Reply:
    """The reply to `url`. Reading stops one byte past `max_bytes`, which shows there is more."""
    host, port = str(url.host).strip("[]"), url.port or _PORTS[str(url.scheme)]
    try:
        request = requests.Request("GET", url.url, _HEADERS).prepare()
        with (
            connect(host, port, deadline, allow_private) as connection,
            deadline.watching(connection),
            closing(_OpenSocketAdapter(connection)) as adapter,
        ):
            connection.settimeout(None)  # from here on the deadline alone keeps time
            with adapter.send(request, stream=True) as response:
                return _read(url, response, max_bytes)
    except TimeoutError:
        raise deadline.missed() from None
    except (OSError, HTTPError, ValueError) as error:
        raise FetchError(Status.UNREACHABLE, str(error)) from None


def _read(url: Url, response: requests.Response, max_bytes: int) -> Reply:
    headers, body = Message(), bytearray()
    for name, value in response.headers.items():
        headers[name] = value
    if response.status_code < 300 and headers.get_content_maintype() not in _MEDIA:
        for block in response.iter_content(1 << 16):  # urllib3 inflates only as much as is asked
            body += block
            if len(body) > max_bytes:
                break
    return Reply(url, response.status_code, headers, bytes(body[: max_bytes + 1]))


class _OpenSocketAdapter(HTTPAdapter):
    """Speaks over an open socket, so no name is resolved again; TLS still verifies the name."""

    def __init__(self, connection: socket.socket) -> None:
        super().__init__()
        self._connection = connection

    def get_connection_with_tls_context(self, *args: Any, **kwargs: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*args, **kwargs)
        opened = {"_new_conn": lambda _: self._connection}
        pool.ConnectionCls = type("Connection", (pool.ConnectionCls,), opened)
        return pool
