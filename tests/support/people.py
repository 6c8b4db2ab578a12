"""Fixtures for the people of a club. Each conftest that has a `club` of its own imports them."""

import pytest

from tests.support.accounts import set_member
from tests.support.events import Event
from tests.support.leagues import League


@pytest.fixture(scope="session")
def members(club):
    return club.members("north", "south", "stranger")


@pytest.fixture
def north(members):
    return members[0]


@pytest.fixture
def south(members):
    return members[1]


@pytest.fixture
def stranger(members):
    return members[2]


@pytest.fixture(scope="session")
def admin(club):
    admin = club.visitor()
    admin.sign_up("admin")
    # The one-time link is spent if an earlier test has made an admin.
    set_member(club, "admin", is_staff=True, is_superuser=True)
    return admin


@pytest.fixture(scope="session")
def organisers(club):
    made = club.members("director", "rival")
    with club.database() as database:
        database.execute(
            "UPDATE accounts_user SET is_organiser = true WHERE username IN ('director', 'rival')"
        )
    return made


@pytest.fixture(scope="session")
def letters(club):
    """Members called A to I."""
    return club.members(*"ABCDEFGHI")


@pytest.fixture
def event(organisers, letters):
    """Makes a tournament of the first few letters."""
    return lambda count, **terms: Event(organisers[0], letters[:count], **terms)


@pytest.fixture
def league(organisers, letters):
    return lambda count, **terms: League(organisers[0], letters[:count], **terms)
