"""The guard on the addresses of webhooks and pushes. Only sockets that a test holds are ever called."""

import socket
from contextlib import suppress
from threading import Event, Thread

import pytest

from records.match.refusal import Refusal
from yonder.web import outbound

PRIVATE = [
    *(
        "127.0.0.1",
        "10.1.2.3",
        "172.16.0.1",
        "192.168.1.1",
        "169.254.1.1",
        "100.64.0.1",
        "0.0.0.0",
        "224.0.0.1",
    ),
    *("::1", "::", "fe80::1", "fd00::1", "fec0::1", "ff0e::1", "::127.0.0.1"),
    *("::ffff:10.0.0.1", "64:ff9b::10.0.0.1", "2002:a00:1::"),
]


def test_which_addresses_are_public():
    assert list(filter(outbound.is_public, PRIVATE)) == []
    assert all(map(outbound.is_public, ["93.184.216.34", "2606:2800:220:1::1", "64:ff9b::93.184.216.34"]))


@pytest.mark.parametrize(
    "url",
    [
        "http://push.example.org/",
        *(
            f"https://{host}/"
            for host in ("127.1", "0x7f000001", "[::1]", "LOCALHOST.", "a.localhost", "nas")
        ),
    ],
)
def test_a_private_address_needs_trust(url):
    outbound.check_address(url, True, "url")
    with pytest.raises(Refusal, match="public internet"):
        outbound.check_address(url, False, "url")


@pytest.mark.parametrize(
    "url",
    ["ftp://example.org/", "https://a:b@example.org/", "https://[", "https://example.org/\r\n", "https://"],
)
def test_an_unsound_address_is_refused_from_anyone(url):
    with pytest.raises(Refusal, match="must look like"):
        outbound.check_address(url, True, "url")


def test_a_public_name_is_taken():
    assert outbound.check_address("https://push.example.org:8443/a?b=c", False, "url") is None


def test_a_name_that_leads_to_a_private_address_is_not_called():
    with socket.create_server(("127.0.0.1", 0)) as server:
        result = outbound.post(f"https://localhost:{server.getsockname()[1]}/", b"", {}, False, 1)
        assert result.trouble.startswith("It was not called.")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_an_answer_that_never_ends_is_cut_off():
    is_over = Event()

    def trickle():
        with server.accept()[0] as link, suppress(OSError):
            while not is_over.wait(0.02):
                link.sendall(b"H")

    with socket.create_server(("127.0.0.1", 0)) as server:
        Thread(target=trickle, daemon=True).start()
        result = outbound.post(f"http://127.0.0.1:{server.getsockname()[1]}/", b"", {}, True, 0.3)
        is_over.set()
    assert result == outbound.PostResult(None, "It could not be reached: timed out")
