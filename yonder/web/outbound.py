"""The one way in which the club posts to an address that a user gave: a webhook's, or a push service's.

Only an address that is trusted, such as an admin's, may be plain HTTP or lead into a private network.
"""

import socket
import ssl
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import cache
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple
from urllib.parse import urlsplit, urlunsplit

from records.match.refusal import Refusal

PORTS = {"http": 80, "https": 443}
NAT64, GLOBAL_IPV6 = ip_network("64:ff9b::/96"), ip_network("2000::/3")
NOT_PUBLIC = "It must be an https address on the public internet."


class PostResult(NamedTuple):
    status: int | None  # None if no answer came
    trouble: str  # empty after a 2xx
    retry_after: int = 0  # seconds


def check_address(url: str, is_trusted: bool, field: str) -> None:
    """Refuses what can be told from the address alone. Where a name leads is checked at each post."""
    if not _is_sound(url):
        raise Refusal(
            "bad_request", "It must look like https://example.org/path, with no password.", field=field
        )
    parts = urlsplit(url)
    if not is_trusted and (parts.scheme != "https" or _is_plainly_private(parts.hostname or "")):
        raise Refusal("bad_request", NOT_PUBLIC, field=field)


def _is_sound(url: str) -> bool:
    try:
        parts = urlsplit(url)
        is_plain = url.isascii() and url.isprintable() and " " not in url and "@" not in parts.netloc
        return is_plain and parts.scheme in PORTS and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _is_plainly_private(host: str) -> bool:
    host = host.rstrip(".")
    try:  # as the system reads numbers, for which 127.1 and 0x7f000001 are addresses too
        found = socket.getaddrinfo(host.encode(), None, flags=socket.AI_NUMERICHOST)
    except OSError:
        return "." not in host or host.endswith((".localhost", ".local", ".internal"))
    return not all(is_public(str(address[0])) for *_, address in found)


def is_public(text: str) -> bool:
    """An IPv6 address that stands for one of IPv4 counts as that."""
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        inner = IPv4Address(address.packed[-4:]) if address in NAT64 else None
        if inner := inner or address.ipv4_mapped or address.sixtofour:
            return is_public(str(inner))
        return address in GLOBAL_IPV6 and address.is_global
    return address.is_global and not address.is_multicast


def post(url: str, body: bytes, headers: Mapping[str, str], is_trusted: bool, seconds: float) -> PostResult:
    """A redirect is not followed, and the reply's body is not read. `seconds` is for the whole exchange."""
    parts = urlsplit(url)
    host, port, is_secure = parts.hostname or "", parts.port or PORTS[parts.scheme], parts.scheme == "https"
    target = urlunsplit(("", "", parts.path or "/", parts.query, ""))
    try:
        # The name is resolved once, so the address that is checked is the one that is called.
        addresses = [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
        if not is_trusted and not (is_secure and all(map(is_public, addresses))):
            return PostResult(None, f"It was not called. {NOT_PUBLIC}")
        receiver = HTTPSConnection(host, port, context=_tls()) if is_secure else HTTPConnection(host, port)
        with closing(receiver), _connected(addresses, port, seconds) as link:
            receiver.sock = _tls().wrap_socket(link, server_hostname=host) if is_secure else link
            receiver.request("POST", target, body, {"User-Agent": "Yonder", **headers})
            with receiver.getresponse() as reply:
                status, wait = reply.status, reply.getheader("Retry-After", "")[:9]
    except (OSError, HTTPException, UnicodeError) as error:
        # The text of an HTTPException can be whatever the receiver sent.
        cause = "Its answer was not HTTP." if not isinstance(error, OSError | UnicodeError) else error
        return PostResult(None, f"It could not be reached: {cause}")
    trouble = "" if 200 <= status < 300 else f"It answered with status {status}."
    return PostResult(status, trouble, int(wait) if wait.isdecimal() else 0)


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()


@contextmanager
def _connected(addresses: list[str], port: int, seconds: float) -> Iterator[socket.socket]:
    """A socket's own timeout starts again with each byte, so a timer ends an answer that trickles."""
    deadline = time.monotonic() + seconds
    with _connect(addresses, port, seconds) as link, link.dup() as handle:  # TLS takes the first over

        def cut_off() -> None:
            with suppress(OSError):
                handle.shutdown(socket.SHUT_RDWR)

        link.settimeout(seconds)
        timer = threading.Timer(deadline - time.monotonic(), cut_off)
        timer.start()
        try:
            yield link
        except (OSError, HTTPException):
            if time.monotonic() >= deadline:
                raise TimeoutError("timed out") from None
            raise
        finally:
            timer.cancel()
            timer.join()


def _connect(addresses: list[str], port: int, seconds: float) -> socket.socket:
    """Each attempt gets half of the time that is left, so that one dead address does not use it all."""
    deadline = time.monotonic() + seconds
    for address in addresses[:-1]:
        with suppress(OSError):
            return socket.create_connection((address, port), max(deadline - time.monotonic(), 0.01) / 2)
    return socket.create_connection((addresses[-1], port), max(deadline - time.monotonic(), 0.01))
