"""Tournaments that need workers, timers, sockets or a second web process."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from records.starting import STARTED_WITHIN
from tests.support.club import eventually
from tests.support.events import LIVE, Event, upload
from tests.support.shared import sample


def test_pairing_at_once_from_two_processes_makes_one_round(club, second_web, event):
    cup = event(8)
    with ThreadPoolExecutor() as pool:
        replies = list(
            pool.map(lambda web: cup.post("rounds/", cup.organiser.at(web), number=1), [club, second_web] * 2)
        )
    assert sorted(reply.status_code for reply in replies) == [200, 200, 200, 201]
    assert len({reply.text for reply in replies}) == 1


def test_a_scheduled_start_waits_for_its_time_and_says_why_it_fails(event):
    cup = event(1, starts_at=(datetime.now(UTC) + timedelta(seconds=1)).isoformat())
    assert cup.get().json()["warnings"] == []
    assert "at least two" in eventually(lambda: cup.get().json()["warnings"])[0]
    cup.post("join/", player="B")
    eventually(lambda: cup.status() == "running")


def test_housekeeping_starts_an_events_match_that_its_maker_left_ready(club):
    script = """
from records import seating
from records.match_settings import MatchSettings
from records.table import Sitter
bots = [Sitter(None, None, 1, True)] * 2
print(seating.create_match(MatchSettings.checked("chomp"), bots, grace=0, visibility="private")[0])
"""
    match = club.shell(script).stdout.strip()
    waited = """SELECT e.at - m.created_at FROM records_event AS e JOIN records_match AS m ON m.id = match_id
        WHERE m.id = %s AND kind = 'start'"""
    with club.database() as database:
        [(wait,)] = eventually(lambda: database.execute(waited, [match]).fetchall())
    assert wait >= timedelta(milliseconds=STARTED_WITHIN)


def test_legs_swap_sides_and_on_a_live_clock_follow_each_other(event):
    cup = event(2, format="round_robin", game="tafl", legs=2, clock=LIVE)
    [pairing] = cup.pair(1)
    first, second = (cup.organiser.state(match) for match in pairing["matches"])
    assert (second["status"], [seat["user"] for seat in second["seats"]]) == ("waiting", ["B", "A"])
    with cup.players["A"].socket(first["id"]) as socket:
        cup.lose(first["id"], "A")
        assert socket.wait_for("next")["match"] == second["id"]
    assert cup.round(1)[0]["result"] is None
    cup.lose(second["id"], "B")
    assert cup.points() == {"A": 0.5, "B": 0.5}


@pytest.mark.parametrize(
    "terms",
    [
        {"format": "swiss", "rounds": 3},
        {"format": "round_robin"},
        {"format": "knockout", "legs": 2, "clock": LIVE},
        {"format": "knockout", "game": "dots-and-boxes", "options": {"players": 4, "rows": 2, "cols": 2}},
    ],
    ids=["swiss", "round robin", "knockout", "knockout of tables"],
)
def test_bots_play_an_event_to_its_end(event, terms):
    small = {"game": "chomp", "options": {"rows": 3, "cols": 3}, "players": [{"bot": 1}] * 5}
    cup = event(0, **small | terms, round_minutes=0)
    cup.pair(1)
    eventually(lambda: cup.status() == "finished", seconds=90)
    pairings = [
        pairing for number in range(1, cup.get().json()["round"] + 1) for pairing in cup.round(number)
    ]
    assert {pairing["result"]["kind"] for pairing in pairings} == {"played", "bye"}
    assert terms["format"] != "knockout" or [row["rank"] for row in cup.standings()].count(1) == 1


def test_bots_are_paired_again_and_again_until_an_arenas_time_is_up(club, event):
    cup = event(
        0, format="arena", minutes=60, game="chomp", options={"rows": 2, "cols": 3}, players=[{"bot": 1}] * 3
    )
    cup.pair(1)
    eventually(lambda: len(cup.round(1)) >= 6)
    with club.database() as database:
        database.execute(
            "UPDATE tournaments_round SET published_at = now() - interval '1 hour' WHERE tournament_id = %s",
            [cup.id],
        )
    eventually(lambda: cup.status() == "finished")
    pairings = cup.round(1)
    assert sum(cup.points().values()) == len(pairings)
    assert len({frozenset(pairing["players"]) for pairing in pairings}) == 3


@pytest.mark.parametrize("name", ["held-swiss-16.trf", "fide-example1.trf", "lichess-swiss-13.trf"])
def test_a_report_comes_in_with_the_same_standings_and_goes_out_again(club, organisers, tmp_path, name):
    made = upload(organisers[0], "tournaments/import/", content := sample(f"trf/{name}"), game="chess").json()
    route = f"tournaments/{made['id']}/"

    def figures(rows):
        return {row["number"]: (row["points"], row["tiebreaks"]["buchholz_cut1"]) for row in rows}

    inside = figures(organisers[0].get(route + "standings/").json()["results"])
    for text in content, organisers[0].get(route + "export/", **{"as": "trf"}).content:
        (tmp_path / name).write_bytes(text)
        assert (
            figures(json.loads(club.run("standings", tmp_path / name, "--json").stdout)["standings"])
            == inside
        )
    assert made["status"] == "finished"


@pytest.mark.thorough
def test_a_worker_that_dies_halfway_through_a_scheduled_round_leaves_one_whole_round(new_club):
    new_club.start()
    [boss] = new_club.members("boss")
    new_club.run("token", "boss", "--staff")
    cup = Event(boss, new_club.members(*"ABCDEF"), round_minutes=0)
    with new_club.database() as database, database.transaction():
        database.execute("LOCK tournaments_leg IN SHARE MODE")  # so the worker stops at its first leg
        boss.patch(cup.route, starts_at=datetime.now(UTC).isoformat())
        eventually(lambda: database.execute("SELECT FROM pg_locks WHERE NOT granted").rowcount)
        new_club.kill("--queue=jobs")
    eventually(lambda: cup.get().json()["round"] == 1)
    cup.first_seats_win(cup.round(1))
    assert len(boss.get("matches/").json()["results"]) in (3, 6)
    eventually(lambda: cup.get().json()["round"] == 2)
    assert [len(pairing["matches"]) for number in (1, 2) for pairing in cup.round(number)] == [1] * 6


def test_a_no_show_forfeits(event):
    cup = event(2, clock={"initial": 1})
    [pairing] = cup.pair(1)
    result = eventually(lambda: cup.round(1)[0]["result"])
    assert (result["kind"], result["winners"]) == ("forfeit", [pairing["players"][1]])
