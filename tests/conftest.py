import pytest
from hypothesis import settings

from games import catalog
from tests.support.club import Club, SharedClub
from tests.support.events import Event
from tests.support.toys import KITS

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def template(tmp_path_factory, worker_id):
    """A data folder that all of pytest's workers share, for new clubs to copy."""
    own = tmp_path_factory.getbasetemp()
    return (own if worker_id == "master" else own.parent) / "template"


@pytest.fixture(scope="session")
def club(tmp_path_factory, template):
    """One real club for most tests: `yonder serve` with private Postgres and Redis."""
    with SharedClub(tmp_path_factory.mktemp("club"), template=template) as club:
        club.start()
        yield club
        assert "Traceback" not in club.output()


@pytest.fixture(scope="session")
def second_web(club):
    """Another web process on the same database."""
    with Club(club.folder) as web:
        web.start("web")
        yield web
        assert "Traceback" not in web.output()


@pytest.fixture
def new_club(tmp_path, template):
    """A club that is not started yet, for a test to stop, kill or set up in its own way."""
    with Club(tmp_path / "data", template=template) as club:
        yield club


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


@pytest.fixture
def toys(monkeypatch):
    for slug, kit in KITS.items():
        monkeypatch.setitem(catalog.kits(), slug, kit)


@pytest.fixture(scope="session")
def admin(club):
    admin = club.visitor()
    admin.sign_up("admin", page=club.admin_link())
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
