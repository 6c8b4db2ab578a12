"""A class with pupils who are logged in."""

import secrets
from typing import NamedTuple

from tests.support.accounts import send_csrf, session_header
from tests.support.client import Client


class Class(NamedTuple):
    id: str
    coach: Client
    pupils: list[Client]  # each has `name`, which is the login, `real_name` and `password`


def log_in(club, card):
    """A managed pupil has no token, so this client calls the API as a page does."""
    pupil = club.visitor()
    reply = pupil.log_in(card["name"], card["password"])
    assert reply.url.path != "/accounts/login/", reply.text
    pupil.name, pupil.real_name, pupil.password = card["name"], card["real_name"], card["password"]
    send_csrf(pupil)
    pupil.headers = {"Cookie": session_header(pupil), "Origin": club.url}  # for sockets
    return pupil


def make_class(club, pupils=2, coach=None, name="Class 4b"):
    """`pupils` is how many, or their names. Without a `coach`, a new member is one."""
    coach = coach or club.members(f"coach-{secrets.token_hex(4)}")[0]
    names = [f"Pupil {number + 1:02}" for number in range(pupils)] if isinstance(pupils, int) else pupils
    made = coach.post("classes/", name=name, pupils=names)
    assert made.status_code == 201, made.text
    return Class(made.json()["id"], coach, [log_in(club, card) for card in made.json()["pupils"]])
