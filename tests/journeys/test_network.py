"""A club that other machines can reach."""

import re
import socket

import psutil
import pytest

from tests.support.client import Client
from yonder.web import links

WARNING = "shows passwords"


@pytest.mark.parametrize(
    ("url", "is_local"),
    [
        ("http://localhost:8000", True),
        ("http://127.0.0.2", True),
        ("http://0.0.0.0:8000", True),
        ("http://[::1]:8000", True),
        ("http://10.0.0.11:8000", False),
        ("https://club.example.org", False),
    ],
)
def test_an_address_that_only_this_machine_can_use_is_known(url, is_local):
    assert links.is_local(url) == is_local


def test_on_every_interface_links_name_one_that_others_reach_and_the_start_warns(club, new_club):
    own = {
        one.address
        for addresses in psutil.net_if_addrs().values()
        for one in addresses
        if one.family == socket.AF_INET and not one.address.startswith("127.")
    }
    if not own:
        pytest.skip("This machine is on no network.")
    new_club.start("web", "--host", "0.0.0.0")
    address, host = re.search(r"open at (http://(\S+):\d+)/", new_club.output()).groups()
    assert host in own
    assert new_club.admin_link().startswith(address)
    assert Client(address).http.get("/healthz").is_success
    assert (WARNING in new_club.output(), WARNING in club.output()) == (True, False)

    admin = new_club.visitor()  # at 127.0.0.1
    admin.sign_up("admin", page=new_club.admin_link().removeprefix(address))
    assert f"{address}/accounts/invited/" in admin.submit("/club/", invite="", label="A friend").text
    assert f"{address}/calendar/" in admin.http.get("/fixtures/").text
    [player] = new_club.members("player")
    match = player.create({"open": True})
    assert f"{address}/matches/{match}/" in new_club.logged_in("player").http.get(f"/matches/{match}/").text
