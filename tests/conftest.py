import gc
import os

import pytest
from hypothesis import settings

from games import catalog
from tests.support import schema
from tests.support.client import Client
from tests.support.club import Club, SharedClub
from tests.support.people import *  # noqa: F403
from tests.support.toys import KITS

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


def pytest_sessionstart():
    os.environ.pop("DJANGO_SETTINGS_MODULE", None)  # the clubs that tests start have their own settings


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests stay to the end, so no collection need walk them
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def _checking_replies():
    Client.hooks["response"].append(schema.check)


@pytest.fixture(scope="session")
def template(tmp_path_factory, worker_id):
    """A data folder that all of pytest's workers share, for new clubs to copy."""
    own = tmp_path_factory.getbasetemp()
    return (own if worker_id == "master" else own.parent) / "template"


@pytest.fixture(scope="session")
def club(tmp_path_factory, template):
    """One whole club for journeys: `yonder serve` with private Postgres and Redis."""
    with SharedClub(tmp_path_factory.mktemp("club"), template=template) as club:
        club.start()
        yield club
        assert "Traceback" not in club.output()


@pytest.fixture(scope="module")
def second_web(club):
    """Another web process on the same database. A start costs less than a minute of idling."""
    with Club(club.folder) as web:
        web.start("web")
        yield web
        assert "Traceback" not in web.output()


@pytest.fixture
def new_club(tmp_path, template):
    """A club that is not started yet, for a test to stop, kill or set up in its own way."""
    with Club(tmp_path / "data", template=template) as club:
        yield club


@pytest.fixture
def toys(monkeypatch):
    for slug, kit in KITS.items():
        monkeypatch.setitem(catalog.kits(), slug, kit)
