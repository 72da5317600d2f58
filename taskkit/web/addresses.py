"""The guard: resolves a name once, checks its addresses, and connects only to those."""

import socket
import threading
from concurrent.futures import Future
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from taskkit.web.deadline import Deadline
from taskkit.web.outcomes import FetchError, Status

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")


def is_public(address: IPv4Address | IPv6Address) -> bool:
    """Whether `address` is one host on the internet. IPv4 inside IPv6 is judged as IPv4."""
    if isinstance(address, IPv4Address):
        return address.is_global and not address.is_multicast
    translated = IPv4Address(address.packed[-4:]) if address in _NAT64 else None
    if inner := address.ipv4_mapped or address.sixtofour or translated:
        return is_public(inner)
    return address.is_global and address in _GLOBAL_UNICAST


def connect(host: str, port: int, deadline: Deadline, allow_private: bool) -> socket.socket:
    """A connection to the first address of `host` that answers, unless any is not public."""
    addresses = _resolve(host, deadline)
    for address in addresses:
        if not (allow_private or is_public(ip_address(address))):
            raise FetchError(Status.REFUSED, f"{host} is at {address}, which is not public")
    failure = OSError(f"{host} has no address")
    for tried, address in enumerate(addresses):
        share = deadline.left() / (len(addresses) - tried)
        try:
            return socket.create_connection((address, port), share)
        except OSError as error:
            failure = error
    raise failure


def _resolve(host: str, deadline: Deadline) -> list[str]:
    answer: Future[list[str]] = Future()

    def look_up() -> None:
        try:
            records = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
            answer.set_result([str(address[0]) for *_, address in records])
        except (OSError, UnicodeError) as error:
            answer.set_exception(OSError(f"cannot resolve {host}: {error}"))

    threading.Thread(target=look_up, daemon=True).start()  # `getaddrinfo` takes no timeout
    return answer.result(deadline.left())
