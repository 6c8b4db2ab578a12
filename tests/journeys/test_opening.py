"""Which commands make a club, and which migrate one."""

import json
import shutil

import pytest

from tests.support.backups import PINNED, in_own_database, make_club_of_first_release, unpacked, verified_logs
from tests.support.client import Client
from tests.support.club import Club
from tests.support.commands import refused, succeeds
from yonder.local.folder import Folder
from yonder.local.postgres import Postgres

OLD_HEADER, OLD_PIECES = unpacked(PINNED[0].read_bytes())
EXPECTED = json.loads(PINNED[0].with_suffix(".json").read_text())


@pytest.fixture(scope="module")
def first_release(tmp_path_factory):
    make_club_of_first_release(folder := tmp_path_factory.mktemp("first-release"))
    return folder


@pytest.fixture
def old_club(first_release, tmp_path):
    """Its Postgres is kept running, for the test to look into."""
    shutil.copytree(first_release, folder := tmp_path / "data")
    with Postgres(Folder(folder)).shared(), Club(folder) as club:
        club.environment.pop("YONDER_BACKUPS", None)
        yield club


def migrations_of(club):
    with club.database() as database:
        return sorted(
            name for (name,) in database.execute("SELECT app || '.' || name FROM django_migrations")
        )


def rows_in(pieces):
    return sorted((table, row) for table, content in pieces for row in content.splitlines())


@pytest.mark.parametrize(
    "command", ["rebuild", "backup FILE", "promote anyone", "manage shell", "manage migrate --plan"]
)
def test_a_mistyped_folder_is_refused_and_not_made(tmp_path, command):
    with Club(tmp_path / "mistyped") as club:
        assert "There is no club in" in refused(club.run(*command.split(), cwd=tmp_path, input=""))
    assert not list(tmp_path.iterdir())


def test_djangos_checks_need_no_club_and_make_none(tmp_path):
    with Club(tmp_path / "mistyped") as club:
        assert "no issues" in succeeds(club.run("manage", "check"))
    assert not list(tmp_path.iterdir())


def test_an_empty_database_is_refused_and_stays_empty(club, tmp_path):
    with in_own_database(club, tmp_path / "data") as empty:
        assert "There is no club in the database" in refused(empty.run("rebuild"))
        with empty.database() as database:
            assert not database.execute("SELECT FROM pg_tables WHERE schemaname = 'public'").rowcount
    assert not list(tmp_path.iterdir())


@pytest.mark.thorough
def test_a_token_makes_a_club_and_says_so_but_its_backup_replaces_no_other_clubs(tmp_path):
    good = shutil.copy(PINNED[0], tmp_path / "good.backup")
    with Club(tmp_path / "mistyped") as club:
        made = club.run("token", "anyone")
        assert len(succeeds(made).split()) == 1
        assert "a new one was made" in made.stderr
        assert "another secret key" in refused(club.run("backup", good))
    assert good.read_bytes() == PINNED[0].read_bytes()


@pytest.mark.thorough
def test_other_commands_leave_an_older_database_as_it_is(old_club):
    succeeds(old_club.run("manage", "check"))
    succeeds(old_club.run("manage", "migrate", "--plan", "--skip-checks"))
    assert migrations_of(old_club) == OLD_HEADER.migrations
    for command in "token anyone", "rebuild", "demo", "web --port 0", "worker", "manage clearsessions":
        assert "of an older release" in refused(old_club.run(*command.split()))
    assert migrations_of(old_club) == OLD_HEADER.migrations
    assert not (old_club.folder / "backups").exists()


@pytest.mark.thorough
def test_serve_backs_an_older_club_up_before_it_migrates_and_that_backup_restores(club, old_club, tmp_path):
    old_club.start()
    assert Client(old_club.url, EXPECTED["member"], EXPECTED["demo_token"]).get("account/").is_success
    assert migrations_of(old_club) == migrations_of(club)
    old_club.stop()
    [backup] = (old_club.folder / "backups").glob("before-migration-*")
    header, pieces = unpacked(backup.read_bytes())
    assert header.migrations == OLD_HEADER.migrations
    assert {name: sorted(columns) for name, columns in header.columns.items()} == {
        name: sorted(columns) for name, columns in OLD_HEADER.columns.items()
    }
    assert len(rows_in(pieces)) == len(rows_in(OLD_PIECES))
    with in_own_database(club, tmp_path / "copy") as copy:
        succeeds(copy.run("restore", backup))
        with copy.database() as database:
            assert {match: log[-1] for match, log in verified_logs(database).items()} == EXPECTED["heads"]


@pytest.mark.thorough
def test_nothing_is_migrated_without_its_backup_or_by_halves(club, old_club):
    (backups := old_club.folder / "backups").write_text("A file is in the way.")
    for command in "serve --port 0", "manage migrate --skip-checks":
        assert "nothing was migrated" in refused(old_club.run(*command.split()))
    backups.unlink()

    last = sorted(set(migrations_of(club)) - set(OLD_HEADER.migrations))[-1]
    with old_club.database() as database:
        database.execute(
            f"ALTER TABLE django_migrations ADD CONSTRAINT no CHECK (app || '.' || name <> '{last}')"
        )
        assert "Cannot use the database" in refused(old_club.run("serve", "--port", 0))
        assert migrations_of(old_club) == OLD_HEADER.migrations
        database.execute("ALTER TABLE django_migrations DROP CONSTRAINT no")

    for _ in range(2):  # the second has nothing to do
        succeeds(old_club.run("manage", "migrate", "--skip-checks"))
        assert len(list(backups.glob("before-migration-*"))) == 2
    assert migrations_of(old_club) == migrations_of(club)
