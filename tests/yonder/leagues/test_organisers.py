"""Who runs a league, its settings, and the buttons of pages that are old."""

from itertools import count

import pytest

from tests.support.accounts import set_member
from tests.support.client import refusal
from tests.support.leagues import League

numbers = count()


@pytest.fixture
def league(organisers, letters):
    return lambda count, **terms: League(organisers[0], letters[:count], **terms)


@pytest.fixture
def demoted(club, letters):
    """A league in its second season whose organiser has lost the role, and a division of each season."""
    (founder,) = club.members(f"founder-{next(numbers)}")
    set_member(club, founder.name, is_organiser=True)
    ladder = League(founder, letters[:2], rated=True, arbiters=[founder.name])
    (past,) = ladder.start(1)
    past.end_in_order("AB")
    (present,) = ladder.start(2)
    set_member(club, founder.name, is_organiser=False)
    return ladder, [past, present]


def test_an_organiser_who_loses_the_role_has_no_say_in_any_season(demoted):
    ladder, divisions = demoted
    replies = [division.rule(division.between("A", "B"), "B") for division in divisions]
    replies += [ladder.post("seasons/2/close/"), ladder.post("disqualify/", player="A", reason="Spite")]
    replies.append(ladder.organiser.patch(ladder.route, name="Mine"))
    assert [reply.status_code for reply in replies] == [403] * 5


def test_an_admin_hands_a_league_over_with_all_its_seasons(club, demoted, organisers):
    (ladder, divisions), successor, (staff,) = demoted, organisers[1], club.members("handing-admin")
    set_member(club, staff.name, is_staff=True)
    assert refusal(ladder.post("organiser/", successor, organiser=successor.name)) == (403, "forbidden")
    assert "not an organiser" in ladder.post("organiser/", staff, organiser="C").json()["detail"]
    for _ in range(2):
        handed = ladder.post("organiser/", staff, organiser=successor.name).json()
        assert (handed["organiser"], handed["arbiters"]) == (successor.name, [])
    assert successor.get("notices/").text.count("You now organise Ladder.") == 1
    for division in divisions:
        pairing = division.between("A", "B")
        assert [division.rule(pairing, "B", by=by).status_code for by in (None, successor)] == [403, 201]
    assert ladder.post("seasons/", successor, number=3).status_code == 201


def test_a_change_of_arbiters_holds_at_once_in_every_season(league, letters):
    ladder = league(2, arbiters=["C"])
    (past,) = ladder.start(1)
    past.end_in_order("AB")
    ladder.start(2)
    ladder.organiser.patch(ladder.route, arbiters=["D"])
    rulings = (past.rule(past.between("A", "B"), "B", by=arbiter) for arbiter in letters[2:4])
    assert [reply.status_code for reply in rulings] == [403, 201]


def test_a_league_is_saved_while_its_arbiter_is_suspended(club, league):
    (arbiter,) = club.members("suspended-referee")
    ladder, other = league(2, arbiters=[arbiter.name]), league(2)
    set_member(club, arbiter.name, is_active=False)
    saved = ladder.organiser.patch(ladder.route, name="Renamed", arbiters=[arbiter.name, "C"]).json()
    assert (saved.get("name"), saved.get("arbiters")) == ("Renamed", ["C", arbiter.name])
    assert "Nobody here" in other.organiser.patch(other.route, arbiters=[arbiter.name]).text


def test_how_many_go_up_follows_the_size_of_a_division_until_it_is_set(organisers):
    boss = organisers[0]
    route = f"leagues/{boss.post('leagues/', name='Sized', game='chess').json()['id']}/"
    changes = [{"division_size": 2}, {"division_size": 12}, {"promote": 1}, {"division_size": 8}]
    replies = [boss.patch(route, **change).json() for change in [*changes, {"promote": None}]]
    assert [reply.get("promote") for reply in replies] == [1, 3, 1, 1, 2]


def test_a_clock_that_came_with_the_game_goes_with_it(league):
    usual, chosen = league(0, game="bughouse"), league(0, game="bughouse", clock={"initial": 60})
    clocks = [one.organiser.patch(one.route, game="chess").json()["clock"] for one in (usual, chosen)]
    assert clocks == [None, {"initial": 60, "increment": 0}]


def test_the_time_for_a_first_move_follows_a_new_clock(club, league):
    ladder = league(2, clock={"initial": 300})
    ladder.organiser.patch(ladder.route, clock={"days": 7})
    (match,) = ladder.start(1)[0].between("A", "B")["matches"]
    with club.database() as database:
        wait = "SELECT due_at - now() FROM records_match WHERE id = %s"
        assert database.execute(wait, [match]).fetchone()[0].days >= 6


def test_whoever_the_organiser_takes_out_of_a_closed_league_cannot_come_back_alone(league, letters):
    ladder = league(4, is_open=False)
    ladder.start(1)
    ladder.post("withdraw/", player="A", after_season=True)
    ladder.post("withdraw/", letters[1], after_season=True)
    assert [ladder.post("join/", member).status_code for member in letters[:2]] == [403, 200]
    assert ladder.post("join/", player="A").json()["status"] == "in"


def test_buttons_from_before_a_season_forfeit_nothing_in_it(league, letters):
    ladder = league(2)
    (division,) = ladder.start(1)
    assert refusal(ladder.post("withdraw/", letters[0], season=0)) == (409, "stale")
    assert refusal(ladder.post("disqualify/", player="A", reason="Late", season=0)) == (409, "stale")
    assert division.between("A", "B")["result"] is None


def test_an_old_webhook_form_that_is_sent_unchanged_keeps_the_newer_address(club, league):
    ladder, (staff,) = league(0), club.members("webhook-admin")
    set_member(club, staff.name, is_staff=True)
    newer = ladder.post("webhook/", staff, url=f"{club.url}/results", was_url="").json()
    assert ladder.post("webhook/", staff, url="", was_url="").json() == newer
