"""Who becomes an admin, that a club keeps one, and the admins' pages when they are old."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.accounts import OpenForm, admin_page, number_of
from tests.support.client import PASSWORD
from tests.support.club import Club, eventually


@pytest.fixture(scope="module")
def club(tmp_path_factory, template):
    with Club(tmp_path_factory.mktemp("governed"), template=template) as club:
        yield club.start("web")
        assert "Traceback" not in club.output()


@pytest.fixture(scope="module")
def admin(club):
    admin = club.visitor()
    admin.sign_up("founder", page=club.admin_link())
    return admin


@pytest.fixture(autouse=True)
def one_admin(club, admin):
    with club.database() as database:
        is_founder = "username = 'founder'"
        database.execute(f"UPDATE accounts_user SET is_staff = {is_founder}, is_superuser = {is_founder}")


def staff(club):
    with club.database() as database:
        found = database.execute("SELECT username FROM accounts_user WHERE is_staff OR is_superuser")
        return {name for (name,) in found}


def roles(admin, name):
    return OpenForm(admin, f"/admin/accounts/user/{number_of(admin, name)}/change/", "username")


def signed_up(club, name):
    client = club.visitor()
    client.sign_up(name)
    return client


def test_the_token_command_promotes_only_accounts_that_it_made(club):
    signed_up(club, "Admin")
    refused = club.run("token", "helper", "admin", "--staff")
    assert (refused.returncode, refused.stdout, staff(club)) == (1, "", {"founder"})
    assert "yonder promote Admin" in refused.stderr
    club.members("script")
    club.logged_in("script")
    assert len(club.run("token", "script", "helper", "founder", "--staff").stdout.split()) == 3
    assert club.run("promote", "admin").returncode == 0
    assert staff(club) == {"founder", "script", "helper", "Admin"}


def test_the_only_admin_who_can_log_in_stays_one(club, admin):
    admin.submit("/admin/accounts/user/add/", username="no-password", is_staff="on")
    signed_up(club, "shut-out")
    admin.submit(admin_page(admin, "shut-out"), reason="Abuse")
    roles(admin, "shut-out").send(is_staff="on")
    assert "only admin" in roles(admin, "founder").send(is_staff=None).text
    assert "only admin" in admin.submit("/accounts/erase/", password=PASSWORD).text
    assert staff(club) == {"founder", "no-password", "shut-out"}


def test_of_two_admins_who_step_down_at_once_one_stays(club, admin):
    deputy = signed_up(club, "deputy")
    roles(admin, "deputy").send(is_staff="on")
    pages = roles(admin, "founder"), roles(deputy, "deputy")
    held_up = "SELECT count(*) = 2 FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
    with ThreadPoolExecutor() as pool, club.database() as database, club.database() as watcher:
        with database.transaction():  # so that neither ends before the other has begun
            database.execute("LOCK django_admin_log")
            replies = [pool.submit(page.send, is_staff=None) for page in pages]
            eventually(lambda: watcher.execute(held_up).fetchone()[0] or all(one.done() for one in replies))
        [reply.result() for reply in replies]
    assert len(staff(club)) == 1


def test_an_old_page_of_roles_changes_only_what_was_changed_on_it(club, admin):
    signed_up(club, "promoted")
    roles(admin, "promoted").send(is_staff="on")
    old = roles(admin, "promoted")
    roles(admin, "promoted").send(is_staff=None, username="demoted")
    old.send(is_organiser="on")
    assert (staff(club), roles(admin, "demoted").fields["is_organiser"]) == ({"founder"}, "on")


def test_an_old_page_of_settings_does_not_open_the_door_again(admin):
    old = OpenForm(admin, "/club/", "name")
    OpenForm(admin, "/club/", "name").send(sign_up="closed")
    old.send(name="Renamed")
    now = OpenForm(admin, "/club/", "name")
    now.send(sign_up="open")
    assert (now.fields["name"], now.fields["sign_up"]) == ("Renamed", "closed")


def test_an_old_page_neither_brings_back_nor_lifts_nor_shortens_a_suspension(club, admin):
    signed_up(club, "on-and-off")
    page = admin_page(admin, "on-and-off")
    admin.submit(page, reason="First", until="2998-01-01")
    first = OpenForm(admin, page, "reason")
    admin.submit(page, reason="First", until="2999-01-01")
    assert "until 1 January 2999. The reason given: Reworded" in first.send(reason="Reworded").text
    admin.submit(page, lift="")
    assert "account is suspended" not in first.send(reason="Again").text
    admin.submit(page, reason="Second")
    assert "The reason given: Second" in first.send(lift="").text


def test_the_first_admin_link_works_once(club, admin):
    assert admin.http.get("/admin/").status_code == 200
    assert club.visitor().http.get(club.admin_link()).status_code == 404
