"""Announcements and threads, the webhook's messages, embedded tables, and pruning."""

import json
from datetime import timedelta
from itertools import count

import pytest
from django.utils import timezone

from tests.support.accounts import set_member
from tests.support.client import refusal
from tests.support.club import eventually
from tests.support.events import Event
from tests.support.leagues import LIVE, Fixture, League, Teams, hence, notices
from tests.support.receiver import receiving
from yonder.accounts.models import User
from yonder.club.actions import pruning
from yonder.club.actions.erasure import erase
from yonder.notices.models import Notice

LOUD = "@everyone <@123> <!channel> *bold* [a](b) & co"
numbers = count()


@pytest.fixture
def trio(club):
    number = next(numbers)
    return club.members(*(f"{name}-talks-{number}" for name in ("ann", "bo", "cy")))


def texts(member, route):
    return [one["text"] for one in member.get(route).json()["results"]]


@pytest.mark.parametrize("kind", [League, Event])
def test_each_entrant_gets_an_announcement_once_unless_they_block_its_author(club, organisers, trio, kind):
    ann, bo, cy = trio
    event = kind(organisers[0], [ann, bo])
    bo.post("blocks/", player=organisers[0].name)
    for _ in range(2):
        post = event.post("posts/", text="Round 1 starts\non Monday. " + "x" * 500).json()
    [told] = notices(ann, "post")
    assert (
        "“Round 1 starts on Monday." in told,
        len(told) < 300,
        notices(bo, "post"),
        notices(cy, "post"),
    ) == (True, True, [], [])
    assert [len(texts(one, f"{event.route}posts/")) for one in (club.visitor(), bo)] == [1, 0]
    assert "Round 1 starts<br>on Monday" in club.visitor().http.get(f"/{event.route}news/").text
    assert ann.post(f"messages/{post['id']}/report/").status_code == 201
    organisers[0].delete(f"{event.route}posts/{post['id']}/").raise_for_status()
    assert (texts(ann, f"{event.route}posts/"), notices(ann, "post")) == ([], [])


def test_a_thread_is_for_its_pairing_and_follows_blocks_reports_and_erasure(club, admin, organisers, trio):
    ann, bo, cy = trio
    [pairing] = (event := Event(organisers[0], [ann, bo])).pair(1)
    route = f"pairings/{pairing['id']}/messages/"
    rude = ann.post(route, text="<b>You</b> will lose").json()["id"]
    bo.post(route, text=f"We shall see, {ann.name}")
    assert "will lose" in notices(bo, "message")[0]
    assert [refusal(cy.get(route))[0], cy.post(f"messages/{rude}/report/").status_code] == [403, 404]
    page = f"/{event.route}fixtures/{pairing['id']}/"
    assert ["&lt;b&gt;You" in club.logged_in(one.name).http.get(page).text for one in (bo, cy)] == [
        True,
        False,
    ]
    bo.post(f"messages/{rude}/report/").raise_for_status()
    assert "will lose" in admin.http.get("/club/reports/").text
    bo.post("blocks/", player=ann.name)
    ann.post(route, text="Hello?")
    assert (len(texts(bo, route)), len(texts(organisers[0], route)), len(notices(bo, "message"))) == (1, 3, 1)
    erase(User.objects.get(username=ann.name))
    assert ([text[:20] for text in texts(organisers[0], route)], notices(bo, "message")) == (
        ["We shall see, Former"],
        [],
    )


def test_a_boards_message_does_not_ring_at_the_other_boards(club, organisers):
    teams = Teams(club, organisers[0], LIVE)
    teams.league.post("team/", team="Rooks", captain=teams.by["c"].name)
    teams.fixture.post("messages", teams.by["b"].name, text="Friday?")
    assert [letter for letter in "abcde" if notices(teams.by[letter], "message")] == ["c", "d", "e"]
    assert texts(teams.by["a"], f"pairings/{teams.fixture.id}/messages/") == ["Friday?"]


@pytest.mark.parametrize("form", ["json", "discord", "slack"])
def test_the_webhook_tells_of_times_starts_results_and_announcements(club, organisers, trio, form):
    ann, bo, admin = trio
    set_member(club, admin.name, is_staff=True)
    league = League(organisers[0], [ann, bo], clock=LIVE, name=LOUD)
    with receiving() as (url, received):
        league.post("webhook/", admin, url=url, format=form).raise_for_status()
        fixture = Fixture(club, league.start(1)[0], ann.name, bo.name)
        fixture.agree(at := hence(days=1), ann.name, bo.name)
        [match] = fixture.open(ann.name, bo.name)
        for member in ann, bo:
            member.post(f"matches/{match}/join/")
        eventually(lambda: fixture.get() and len(received) == 3)
        fixture.division.lose(match, bo.name)
        league.post("posts/", text=LOUD * 80)
        league.post("webhook/", admin, url="")
    posts = [json.loads(body) for *_, body in received]
    if form == "json":
        kinds = ["season_started", "time_agreed", "game_started", "result", "season_closed", "post"]
        assert ([post["type"] for post in posts], posts[1]["starts_at"], posts[2]["match"]) == (
            kinds,
            at,
            match,
        )
        return
    lines = [post["content" if form == "discord" else "text"] for post in posts]
    for line, words in zip(
        lines, ["has begun", "is agreed for <", "has started", "ended", "is over", "announces"], strict=True
    ):
        assert words in line
        assert [one for one in ("@everyone", "<@123>", "<!channel>") if one in line] == []
        assert len(line) <= (2000 if form == "discord" else 4000)
    assert form == "slack" or posts[0]["allowed_mentions"] == {"parse": []}


def test_tables_can_be_embedded_and_show_nothing_of_the_reader(club, organisers, trio):
    [division] = (league := League(organisers[0], trio)).start(1)
    for route in league.route, division.route:
        page = club.logged_in(trio[0].name).http.get(f"/{route}embed/")
        assert "frame-ancestors *" in page.headers["Content-Security-Policy"]
        assert ("X-Frame-Options" in page.headers, trio[2].name in page.text) == (False, True)
        assert page.text == club.visitor().http.get(f"/{route}embed/").text


def test_old_notices_are_pruned_but_not_those_of_a_match_in_play(organisers, trio):
    ann, bo, _ = trio
    League(organisers[0], [ann, bo], clock={"days": 30}).start(1)
    theirs = Notice.objects.filter(user__username__in=[ann.name, bo.name])
    count_before, of_match = theirs.count(), theirs.exclude(match=None).count()
    for days, left in (89, count_before), (91, of_match):
        theirs.update(created_at=timezone.now() - timedelta(days=days))
        pruning.prune(timezone.now())
        assert theirs.count() == left
    assert 0 < of_match < count_before


def test_no_row_is_held_during_a_delivery_and_a_new_address_gets_the_post_too(club, organisers, trio):
    set_member(club, (admin := trio[0]).name, is_staff=True)
    league = League(organisers[0], [])

    def change_address():
        with club.database() as database:
            database.execute(
                "SELECT FROM leagues_delivery WHERE league_id = %s FOR UPDATE NOWAIT", [league.id]
            )
            change = "UPDATE leagues_league SET webhook = %s, webhook_secret = 'new' WHERE id = %s"
            database.execute(change, [new_url, league.id])

    with receiving() as (new_url, later), receiving(1, change_address) as (url, first):
        league.post("webhook/", admin, url=url).raise_for_status()
        league.post("posts/", text="Hello").raise_for_status()
    assert len(first) == 1
    assert [body for *_, body in later] == [first[0][2]]
