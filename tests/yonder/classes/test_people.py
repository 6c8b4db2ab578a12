import html
import io
import re
from zipfile import ZipFile

import pytest
from django.core.cache import cache

from tests.support.accounts import OpenForm, is_logged_in, member, set_member, tables_that_hold, told
from tests.support.classes import log_in, make_class
from tests.support.client import PASSWORD, refusal
from tests.support.in_process import sweep
from yonder.accounts.actions import club as club_actions
from yonder.web import limits

FORBIDDEN, NOT_FOUND = (403, "forbidden"), (404, "not_found")


def cards_on(page):
    found = re.findall(r'<h2><bdi>(.*?)<.*?"login">(.*?)<.*?"password">(.*?)<', page.text, re.S)
    return [
        dict(zip(("real_name", "name", "password"), map(html.unescape, one), strict=True)) for one in found
    ]


def with_second_coach(club, made, name):
    [second] = club.members(name)
    assert made.coach.post(f"classes/{made.id}/invitations/", player=name).status_code == 200
    assert refusal(second.get(f"classes/{made.id}/")) == NOT_FOUND
    assert second.post(f"class-invitations/{made.id}/", accept=True).status_code == 204
    return second


def joined(made, client, **fields):
    code = made.coach.post(f"classes/{made.id}/code/").json()["code"]
    assert client.post("classes/join/", code=code, **fields).status_code == 200
    return client


def powers(client, made, name):
    """The statuses of a new card, a handover and a removal."""
    route = f"classes/{made.id}/members/{name}/"
    replies = client.post(f"classes/{made.id}/cards/", pupil=name), client.post(f"{route}handover/")
    return [reply.status_code for reply in (*replies, client.delete(route))]


@pytest.fixture
def rates(settings):
    settings.RATE_LIMITS = True
    yield
    cache.clear()


def test_a_pasted_list_gives_cards_once(club):
    coach = member(club, "paster")
    form = OpenForm(coach, "/classes/", "pupils")
    given = {"name": "4b", "pupils": "1. Berg, Anna\n2. wilhelmina\n\n3. Berg, Anna\n4. paster\n5. <b>王</b>"}
    page = form.send(**given)
    cards = cards_on(page)
    assert [card["real_name"] for card in cards] == [
        "Berg, Anna", "wilhelmina", "Berg, Anna (2)", "paster", "<b>王</b>"
    ]  # fmt: skip
    assert cards[1]["name"] == "wilhelmina"
    assert all(re.fullmatch(r"[a-z]+\d{4}", cards[n]["name"]) for n in (0, 2, 3, 4))
    assert "no-store" in page.headers["Cache-Control"]
    assert tables_that_hold(club, cards[0]["password"]) == set()

    again = form.send(**given)
    assert (cards_on(again), "done already" in again.text) == ([], True)
    [summary] = coach.get("classes/").json()["results"]
    for field, fields in ("pupils", {"pupils": "Late Comer"}), ("key", {"new_cards": ""}):
        form = OpenForm(coach, summary["url"], field)
        cards = cards_on(form.send(**fields))
        assert cards_on(form.send(**fields)) == []
        log_in(club, cards[0])
    assert len(cards) == 6


def test_a_bad_list_makes_nothing(club):
    made = make_class(club, ["Anna Berg"])
    for names, why in (
        (["Ben Cole", "anna  berg"], "anna berg already"),
        (["Ben Cole", "12"], "'12'"),
        ([], "one"),
    ):
        assert why in made.coach.post(f"classes/{made.id}/pupils/", pupils=names).json()["detail"]
    assert len(made.coach.get(f"classes/{made.id}/").json()["pupils"]) == 1
    statuses = [made.coach.post("classes/", name="5a", key="k").status_code for _ in range(2)]
    assert statuses == [201, 409]


def test_a_new_card_ends_that_pupils_logins(club):
    made = make_class(club)
    first, second = made.pupils
    [card] = made.coach.post(f"classes/{made.id}/cards/", pupil=first.name).json()["pupils"]
    assert [is_logged_in(one) for one in (first, second, log_in(club, card))] == [False, True, True]
    assert "do not match" in first.log_in(first.name, first.password).text


def test_only_the_coach_who_made_an_account_has_power_over_it(club):
    made = make_class(club)
    second, joiner = with_second_coach(club, made, "second-coach"), joined(made, *club.members("joiner"))
    pupil, classmate = made.pupils
    for client in second, joiner, classmate, pupil:
        assert powers(client, made, pupil.name) == [403] * 3
    assert refusal(second.post(f"classes/{made.id}/cards/")) == (422, "not_allowed")
    assert refusal(second.delete(f"classes/{made.id}/")) == FORBIDDEN
    assert refusal(second.delete(f"classes/{made.id}/members/{made.coach.name}/")) == FORBIDDEN
    assert pupil.http.get("/accounts/erase/").status_code == 403
    assert powers(made.coach, made, joiner.name) == [403, 403, 204]
    assert (joiner.get("account/").status_code, refusal(joiner.get(f"classes/{made.id}/"))) == (
        200,
        NOT_FOUND,
    )
    assert powers(made.coach, made, pupil.name) == [200, 200, 204]
    assert not is_logged_in(pupil)
    sweep()
    assert tables_that_hold(club, pupil.name) == set()


def test_a_code_can_be_renewed_and_turned_off(club):
    made, (late, early) = make_class(club, 1), club.members("late", "early")
    route = f"classes/{made.id}/code/"
    assert made.coach.get(f"classes/{made.id}/").json()["code"] is None
    assert refusal(late.post("classes/join/", code="-")) == NOT_FOUND
    old, new = (made.coach.post(route).json()["code"] for _ in range(2))
    assert refusal(late.post("classes/join/", code=old)) == NOT_FOUND
    assert refusal(make_class(club, 1).pupils[0].post("classes/join/", code=new)) == FORBIDDEN
    shown = early.post("classes/join/", code=f"{new[:4]}-{new[4:]}".lower(), real_name="Early Bird").json()
    assert (shown["code"], {one["real_name"] for one in shown["pupils"]}) == (None, {None, "Early Bird"})
    told(made.coach, "early has joined")
    made.coach.delete(route)
    assert refusal(late.post("classes/join/", code=new)) == NOT_FOUND


def test_pupils_pass_to_another_coach_or_go_with_their_class(club):
    made = make_class(club, coach=member(club, "founder"))
    pupil = made.pupils[0]
    assert refusal(made.coach.delete(f"classes/{made.id}/members/founder/")) == (422, "not_allowed")
    heir, alone = with_second_coach(club, made, "heir"), make_class(club, 1, made.coach, "Lone class")
    assert "Lone class is deleted" in made.coach.http.get("/accounts/erase/").text
    assert "is erased" in made.coach.submit("/accounts/erase/", password=PASSWORD).text
    assert (is_logged_in(pupil), is_logged_in(alone.pupils[0])) == (True, False)
    assert {one["manager"] for one in heir.get(f"classes/{made.id}/").json()["pupils"]} == {"heir"}
    assert heir.delete(f"classes/{made.id}/").status_code == 204
    assert not is_logged_in(pupil)


def test_erasing_a_pupil_with_a_plain_name_leaves_others_words_alone(club, north):
    made = make_class(club, ["Ottoline"])
    study = north.post("studies/", title="Games of Ottoline").json()["id"]
    own = made.coach.post("studies/", title="Lesson", visibility="private").json()["id"]
    made.pupils[0].act(match := made.pupils[0].create(made.coach), "resign")
    assert "Ottoline" in made.coach.post(f"studies/{own}/chapters/", match=match).json()["title"]
    made.coach.delete(f"classes/{made.id}/")
    sweep()
    assert north.get(f"studies/{study}/").json()["title"] == "Games of Ottoline"
    assert "Ottoline" not in made.coach.get(f"studies/{own}/").text


def test_a_suspended_coachs_code_and_links_let_nobody_in(club, stranger):
    made = make_class(club, 1)
    code = made.coach.post(f"classes/{made.id}/code/").json()["code"]
    link = made.coach.post(f"classes/{made.id}/members/{made.pupils[0].name}/handover/").json()["link"]
    set_member(club, made.coach.name, is_active=False)
    assert refusal(stranger.post("classes/join/", code=code)) == NOT_FOUND
    assert club.visitor().http.get(link).status_code == 404
    assert is_logged_in(made.pupils[0])


def test_a_handover_ends_the_coachs_power_and_old_games_stay_private(club, stranger):
    made = make_class(club)
    pupil, classmate = made.pupils
    match, route = pupil.create(classmate), f"classes/{made.id}/members/{pupil.name}/handover/"
    alone = pupil.create({"bot": 1})
    public = stranger.create(made.coach, game="chess")
    pupil.note(public, seq=1, text="For my class", visibility="public")
    link, owner = made.coach.post(route).json()["link"], club.visitor()
    assert "coach knows" in owner.submit(link, username="grown-up", password=pupil.password).text
    assert "taken" in owner.submit(link, username="Stranger", password=PASSWORD).text
    assert "yours now" in owner.submit(link, username="grown-up", password=PASSWORD).text
    assert (owner.http.get(link).status_code, is_logged_in(pupil)) == (404, False)
    assert [one.get(f"matches/{alone}/").status_code for one in (owner, made.coach)] == [200, 404]
    assert stranger.get("players/grown-up/").status_code == 200
    assert refusal(stranger.get(f"matches/{match}/")) == NOT_FOUND
    assert [len(one.notes(public)) for one in (classmate, club.visitor())] == [1, 0]
    assert powers(made.coach, made, "grown-up") == [403, 403, 204]

    link = made.coach.post(f"classes/{made.id}/members/{classmate.name}/handover/").json()["link"]
    made.coach.post(f"classes/{made.id}/cards/")
    assert owner.http.get(link).status_code == 404


def test_a_class_is_no_way_around_a_closed_door(club):
    made = make_class(club, 1)
    assert refusal(made.pupils[0].post("classes/", name="Mine")) == FORBIDDEN
    club_actions.change({"sign_up": "closed"})
    try:
        assert refusal(made.coach.post("classes/", name="More", pupils=["A B"])) == FORBIDDEN
        assert refusal(made.coach.post(f"classes/{made.id}/pupils/", pupils=["A B"])) == FORBIDDEN
        set_member(club, made.coach.name, is_organiser=True)
        assert len(make_class(club, 1, made.coach).pupils) == 1
    finally:
        club_actions.change({"sign_up": "open"})


def test_a_download_holds_a_pupils_own_name_and_no_classmates(club):
    pupil = make_class(club, ["Ada Own", "Bo Other"]).pupils[0]
    with ZipFile(io.BytesIO(pupil.get("account/export/").content)) as files:
        text = b"".join(map(files.read, files.namelist()))
    assert (b"Ada Own" in text, b"Bo Other" in text) == (True, False)


def test_typos_stop_counting_once_that_pupil_is_in_and_guesses_do_not(club, rates):
    pupil, room = make_class(club, 1).pupils[0], club.visitor()
    cache.set(limits.LOGINS_FROM_ADDRESS.key("127.0.0.1"), limits.LOGINS_FROM_ADDRESS.most - 4, 60)
    for password in "typo", "typo", "typo", pupil.password:
        assert room.log_in(pupil.name, password).status_code == 200
    assert [room.log_in(f"guess{n}", "x").status_code for n in range(3)] == [200] * 3
    assert room.log_in(pupil.name, pupil.password).status_code == 200
    assert [room.log_in(f"guess{n}", "x").status_code for n in range(2)] == [200, 429]
