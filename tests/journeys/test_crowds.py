"""Many people at one address, as at a school, with the limits on."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.accounts import OpenForm, invitation, is_logged_in
from tests.support.club import Club

CROWD = 80
COPIES = """INSERT INTO accounts_user (username, password, is_superuser, is_staff, is_active, is_guest,
    is_organiser, first_name, last_name, email, date_joined)
SELECT 'pupil' || n, password, false, false, true, false, false, '', '', '', now()
FROM accounts_user, generate_series(1, %s) AS n WHERE username = 'teacher'"""


@pytest.fixture(scope="module")
def school(tmp_path_factory, template):
    with Club(tmp_path_factory.mktemp("school"), template=template) as school:
        del school.environment["YONDER_RATE_LIMITS"]
        yield school.start("web")
        assert "Traceback" not in school.output()


@pytest.fixture(scope="module")
def teacher(school):
    teacher = school.visitor()
    teacher.sign_up("teacher", page=school.admin_link())
    return teacher


def use_up(school, limit, amount):
    done = school.shell(f"from yonder.web import limits; limits.{limit}.hit('127.0.0.1', amount={amount})")
    assert done.returncode == 0, done.stderr


def test_invited_people_are_not_limited_by_address_and_an_admin_raises_one_limit(school, teacher):
    use_up(school, "SIGN_UPS", 20)
    assert [school.visitor().sign_up("walk-in").status_code for _ in range(3)] == [429] * 3
    assert "Welcome" in school.visitor().sign_up("invited", page=invitation(teacher)).text

    old_page = OpenForm(teacher, "/club/limits/", "SIGN_UPS")
    assert "greater than or equal to 20" in old_page.send(SIGN_UPS="19").text
    OpenForm(teacher, "/club/limits/", "SIGN_UPS").send(SIGN_UPS="21")
    old_page.send(GUESTS="100")
    assert [school.visitor().sign_up(name).status_code for name in ("walk-in", "one-more")] == [200, 429]
    guesser = school.visitor()
    assert [guesser.log_in("nobody", "").status_code for _ in range(11)][-2:] == [200, 429]


@pytest.mark.thorough
def test_eighty_log_in_at_once_while_others_play(school, teacher):
    with school.database() as database:
        database.execute(COPIES, [CROWD])
    [player] = school.members("bystander")

    def log_in(number):
        pupil = school.visitor()
        pupil.http.timeout = 600
        return pupil.log_in(f"pupil{number}").status_code, is_logged_in(pupil)

    match, answers = player.create({"user": player.name}, game="chess"), set()
    with ThreadPoolExecutor(CROWD) as pool:
        logins = [pool.submit(log_in, number) for number in range(1, CROWD + 1)]
        for login in logins:
            answers.add(player.move(match, player.state(match)["legal_moves"][0]).status_code)
            answers.add(teacher.http.get("/").status_code)
            login.result()
            if player.state(match)["status"] != "playing":
                match = player.create({"user": player.name}, game="chess")
    assert ({login.result() for login in logins}, answers) == ({(200, True)}, {200, 201})
    # Those who got in are not counted against the address.
    assert {school.visitor().log_in(f"typo{number}", "").status_code for number in range(30)} == {200}


def test_two_clubs_on_one_host_share_no_cookie(club, school, teacher):
    here, there = club.visitor(), school.visitor()
    here.sign_up("in-two-clubs")
    own = set(here.http.cookies)
    there.http.cookies = here.http.cookies.jar  # one browser
    open_form = OpenForm(here, "/accounts/blocks/", "player")
    set_there = there.log_in("teacher").history[0].cookies
    assert (is_logged_in(here), is_logged_in(there), own & set(set_there)) == (True, True, set())
    assert open_form.send(player="nobody-at-all").status_code == 200
    there.http.post(
        "/accounts/blocks/",
        data=OpenForm(there, "/accounts/", "csrfmiddlewaretoken").fields | {"unblock": "x"},
    )
    assert ["no longer blocked" in one.http.get("/").text for one in (here, there)] == [False, True]
    there.submit("/accounts/", to="/accounts/logout/")
    assert (is_logged_in(here), is_logged_in(there)) == (True, False)
