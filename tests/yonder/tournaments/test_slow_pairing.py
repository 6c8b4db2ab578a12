"""A large Swiss is paired while nothing is held. Here four players count as large."""

import pytest
from django.db import connection

from tests.support.events import tables
from tests.support.in_process import sweep
from yonder.accounts.models import User
from yonder.tournaments import queries, slow_pairing
from yonder.tournaments.actions import rounds, schedule
from yonder.tournaments.formats import swiss
from yonder.tournaments.models import Entry
from yonder.tournaments.progress import Progress


@pytest.fixture
def meanwhile(monkeypatch):
    """A list of what is to happen during each pairing. Every pairing must be listed."""
    happenings = []

    def here(work, report):
        assert not connection.in_atomic_block
        happenings.pop(0)()
        return work(report)

    monkeypatch.setattr(swiss, "LARGE_FIELD", 4)
    monkeypatch.setattr(slow_pairing, "elsewhere", here)
    yield happenings
    assert not happenings


def nothing():
    pass


def withdrawing(cup, name):
    return lambda: Entry.objects.filter(tournament=cup.id, memberships__player__user__username=name).update(
        status="withdrawn"
    )


def ask(cup, number=1, **terms):
    """As the desk does, but the job has yet to run."""
    rounds.pair(User.objects.get(username=cup.organiser.name), cup.id, number, background=True, **terms)


def test_a_program_gets_the_round_and_a_change_meanwhile_has_it_paired_again(event, meanwhile):
    cup = event(6, rounds=3)
    meanwhile += [withdrawing(cup, "F"), nothing]
    assert sorted("".join(tables(cup.pair(1)))) == list("ABCDE")


def test_a_field_that_keeps_changing_is_refused(event, meanwhile):
    cup = event(8, rounds=3)
    meanwhile += [withdrawing(cup, name) for name in "FGH"]
    reply = cup.post("rounds/", number=1)
    assert (reply.status_code, cup.get().json()["round"]) == (409, 0)
    assert "kept changing" in reply.text


def test_a_job_pairs_a_round_once(club, event, meanwhile):
    cup = event(4, rounds=3)
    meanwhile.append(nothing)
    reply = cup.post("rounds/", number=1, background=True, publish=False)
    assert (reply.status_code, reply.json()["pairings"]) == (202, [])
    assert cup.get("rounds/1/").json()["published"] is False
    cup.first_seats_win(cup.pair(1, background=True))  # a preview is published at once

    ask(cup, 2)
    ask(cup, 2)
    with club.database() as other:  # another thread of the job is pairing it
        other.execute("SELECT pg_advisory_lock(hashtext(%s), hashtext(%s))", [slow_pairing.JOBS.name, cup.id])
        schedule.advance(cup.id)
        other.execute("SELECT pg_advisory_unlock_all()")
    meanwhile.append(nothing)
    sweep()
    assert (cup.get().json()["round"], cup.get().json()["pairing_since"]) == (2, None)


def test_the_desk_says_why_the_job_could_not_pair(event, meanwhile):
    cup = event(4, rounds=3)
    for other in "BCD":
        cup.post("forbidden/", players=["A", other])
    meanwhile.append(nothing)
    assert cup.post("rounds/", number=1, background=True).status_code == 202
    shown = cup.get().json()
    assert (shown["round"], shown["pairing_since"]) == (0, None)
    assert "Round 1 cannot be paired" in shown["warnings"][0]


def test_unpairing_calls_off_the_job(event, meanwhile):
    cup = event(4, rounds=3)
    meanwhile.append(nothing)
    for pairing in cup.pair(1):
        cup.rule(pairing, pairing["players"][0], kind="forfeit")
    ask(cup, 2)
    assert cup.organiser.delete(f"{cup.route}rounds/1/").status_code == 200
    assert cup.get().json()["round"] == 0


def test_a_leagues_swiss_is_paired_outside_its_transaction(league, meanwhile):
    meanwhile += [nothing, nothing]
    (division,) = league(4, format="swiss", rounds=2, clock={"days": 3}).start(1)
    division.first_seats_win(division.round(1))
    assert division.get().json()["round"] == 2


def test_progress_follows_the_score_groups(event, monkeypatch):
    cup, seen = event(8, rounds=3), []
    cup.first_seats_win(cup.pair(1))

    def look():
        shown = queries.pairing_progress(Progress(queries.tournament_of(cup.id)))
        seen.append((shown["stage"], shown["paired"], shown["players"]))

    monkeypatch.setattr(swiss, "LARGE_FIELD", 4)
    monkeypatch.setattr(slow_pairing, "elsewhere", lambda work, report: work(lambda n: (report(n), look())))
    ask(cup, 2)
    look()
    sweep()
    assert seen == [("waiting", 0, 8), ("pairing", 4, 8), ("storing", 8, 8)]
    assert cup.get().json()["pairing_progress"] is None
