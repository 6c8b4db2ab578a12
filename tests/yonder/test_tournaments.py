import json
import random
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import psycopg
import pytest

from tests.support.client import refusal
from tests.support.club import eventually
from tests.support.events import Event, queries_for, tables
from tests.support.files import read
from tests.support.shared import sample

LIVE = {"initial": 600, "increment": 5}


def upload(client, route, content, **fields):
    return client.http.post(f"/api/v1/{route}", files={"file": ("file", content)}, data=fields)


def test_a_swiss_runs_by_the_contract(club, event):
    cup = event(5, rounds=2, game="chess", name='Club "A" Cup')
    first = cup.pair(1)
    assert tables(first) == ["AC", "DB", "E"]
    again = cup.post("rounds/", number=1)
    assert (again.status_code, again.json()["pairings"]) == (200, first)
    state = cup.players["A"].state(match := first[0]["matches"][0])
    assert (state["status"], [seat["user"] for seat in state["seats"]]) == ("playing", ["A", "C"])

    cup.lose(match, "C")
    missing = cup.post("rounds/", number=2)
    assert (missing.status_code, "board 2, D – B" in missing.json()["detail"]) == (409, True)
    assert cup.rule(first[1], "B", kind="forfeit").json()["result"]["winners"] == ["B"]
    report = cup.get("export/", **{"as": "trf"}).text
    assert [line[91:] for line in report.splitlines()[-5:]] == [
        "   3 w 1",
        "   4 b +",
        "   1 b 0",
        "   2 w -",
        "0000 - U",
    ]

    second = cup.pair(2)
    assert second[-1]["players"] in (["C"], ["D"])
    cup.first_seats_win(second[:1])
    assert cup.status() == "running"
    cup.draw(second[1]["matches"][0], *second[1]["players"])
    assert (cup.status(), sum(cup.points().values())) == ("finished", 6)
    assert refusal(cup.post("rounds/", number=3)) == (409, "cannot_pair")
    assert club.visitor().get(f"{cup.route}standings/").json()["results"][0].keys() >= {
        "rank",
        "player",
        "points",
        "tiebreaks",
    }
    [record, *_] = read(cup.get("export/", **{"as": "pgn"}).content)
    assert (record.event, record.tags["Round"]) == ('Club "A" Cup', "1")
    eventually(
        lambda: any(
            t["id"] == cup.id and t["status"] == "finished"
            for t in club.visitor().get("tournaments/").json()["results"]
        )
    )


def test_each_role_has_power_over_its_own_event_only(organisers, letters, event):
    cup, rival, arbiter, player = event(4, arbiters=["I"]), organisers[1], letters[8], letters[0]
    assert refusal(player.post("tournaments/", name="x", game="chess", format="swiss")) == (403, "forbidden")
    for outsider in rival, arbiter, player:
        for refused in (
            cup.post("rounds/", outsider, number=1),
            cup.post("withdraw/", outsider, player="B"),
            cup.post("join/", outsider, player="G"),
            cup.post("join/", outsider, bot=1),
            cup.post("byes/", outsider, player="B", round=1),
            cup.post("forbidden/", outsider, players=["A", "B"]),
            outsider.patch(cup.route, name="Mine"),
            outsider.delete(cup.route),
        ):
            assert refusal(refused) == (403, "forbidden")
    [pairing, _] = cup.pair(1)
    for outsider in rival, player:
        assert refusal(cup.rule(pairing, "A", by=outsider)) == (403, "forbidden")
        assert refusal(cup.post("disqualify/", outsider, player="B", reason="x")) == (403, "forbidden")
    assert refusal(cup.rule(pairing, "A", by=arbiter, reason=" ")) == (400, "bad_request")
    assert refusal(cup.rule(pairing, "B", by=arbiter)) == (400, "bad_request")
    assert cup.rule(pairing, "A", by=arbiter).status_code == 201


def test_entries_with_a_cap_check_in_byes_late_entry_and_return(letters, event):
    cup = event(4, cap=5, check_in=True, rounds=3)
    assert [cup.post("join/", player).status_code for player in (letters[4], letters[4], letters[5])] == [
        200,
        200,
        409,
    ]
    assert "checked in" in cup.post("rounds/", number=1).json()["detail"]
    for player in letters[:4]:
        cup.post("check-in/", player)
    assert cup.post("byes/", letters[0], round=2).json()["byes"] == {"2": 0.5}
    cup.post("forbidden/", players=["A", "C"])
    cup.first_seats_win(first := cup.pair(1))
    assert (
        {"A", "C"} not in [set(pairing["players"]) for pairing in first],
        cup.get().json()["players"],
    ) == (True, [*"ABCD"])
    cup.post("join/", letters[5])
    cup.post("withdraw/", letters[1])
    cup.first_seats_win(second := cup.pair(2))
    assert sorted("".join(tables(second))) == [*"CDF"]
    assert cup.points()["A"] == 1.5
    cup.post("join/", letters[1])
    assert sorted("".join(tables(cup.pair(3)))) == [*"ABCDF"]


def test_a_preview_is_swapped_with_a_warning_published_and_unpaired(club, event):
    cup = event(4, rounds=3)
    cup.first_seats_win(cup.pair(1))
    preview = cup.pair(2, publish=False)
    assert (tables(preview), preview[0]["matches"]) == (["DA", "BC"], [])
    assert club.visitor().get(f"{cup.route}rounds/2/").status_code == 404
    swapped = cup.post("rounds/2/swap/", players=["D", "C"]).json()
    assert "C and A have met before." in swapped["warnings"]
    assert tables(published := cup.pair(2)) == ["CA", "BD"]
    assert cup.organiser.delete(f"{cup.route}rounds/1/").status_code == 409
    assert cup.organiser.delete(f"{cup.route}rounds/2/").json()["round"] == 1
    assert cup.organiser.state(published[0]["matches"][0])["status"] == "aborted"
    [one, other] = cup.pair(2)
    cup.players["D"].move(one["matches"][0], "a")
    assert "Play has begun" in cup.organiser.delete(f"{cup.route}rounds/2/").json()["detail"]
    assert cup.organiser.state(other["matches"][0])["status"] == "playing"


def test_too_many_rounds_are_warned_of_and_then_refused_changing_nothing(event):
    cup = event(2, rounds=3)
    assert "too many" in cup.get().json()["warnings"][0]
    cup.first_seats_win(cup.pair(1))
    before = cup.get().json()
    assert "too many rounds for the field" in cup.post("rounds/", number=2).json()["detail"]
    assert cup.get().json() == before
    assert cup.organiser.patch(cup.route, rounds=1).json()["status"] == "finished"


def test_pairing_at_once_from_two_processes_makes_one_round(club, second_web, event):
    cup = event(8)
    with ThreadPoolExecutor() as pool:
        replies = list(
            pool.map(lambda web: cup.post("rounds/", cup.organiser.at(web), number=1), [club, second_web] * 2)
        )
    assert sorted(reply.status_code for reply in replies) == [200, 200, 200, 201]
    assert len({reply.text for reply in replies}) == 1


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


def test_a_scheduled_start_waits_for_its_time_and_says_why_it_fails(event):
    cup = event(1, starts_at=(datetime.now(UTC) + timedelta(seconds=1)).isoformat())
    assert cup.get().json()["warnings"] == []
    assert "at least two" in eventually(lambda: cup.get().json()["warnings"])[0]
    cup.post("join/", player="B")
    eventually(lambda: cup.status() == "running")


def test_decisions_are_kept_for_good_and_the_standings_follow_them(club, event):
    cup = event(4, clock=LIVE)
    one, other = cup.pair(1)
    route = f"pairings/{one['id']}/"
    cup.organiser.post(route + "time/", player="C", seconds=60, reason="Lag")
    assert cup.organiser.state(one["matches"][0])["clocks"]["remaining"][1] == 660_000
    cup.organiser.post(route + "adjudicate/", winners=["C"], reason="Dead lost")
    assert cup.organiser.state(one["matches"][0])["outcome"]["reason"] == "adjudication"
    assert cup.points()["C"] == 1
    cup.rule(one, reason="On appeal")
    cup.post("disqualify/", player="D", reason="Outside help")
    assert cup.organiser.state(other["matches"][0])["status"] == "aborted"
    assert list(cup.points().items()) == [("B", 1), ("A", 0.5), ("C", 0.5), ("D", 0)]
    assert refusal(cup.post("join/", cup.players["D"])) == (403, "forbidden")
    trail = club.visitor().get(f"{cup.route}decisions/").json()["results"]
    assert [entry["kind"] for entry in trail] == ["add_time", "adjudicate", "played", "disqualify", "forfeit"]
    assert trail[2]["summary"] == "Round 1, A – C: drawn. It was won by C."
    for statement in "UPDATE tournaments_decision SET reason = ''", "DELETE FROM tournaments_decision":
        with club.database() as database, pytest.raises(psycopg.errors.RestrictViolation):
            database.execute(statement)


def test_a_no_show_forfeits(event):
    cup = event(2, clock={"initial": 1})
    [pairing] = cup.pair(1)
    result = eventually(lambda: cup.round(1)[0]["result"])
    assert (result["kind"], result["winners"]) == ("forfeit", [pairing["players"][1]])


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


def test_a_double_round_robin_goes_on_without_whoever_withdraws(event):
    cup = event(4, format="round_robin", cycles=2)
    met = []
    for number in range(1, 7):
        cup.first_seats_win(pairings := cup.pair(number))
        met += tables(pairings)
        cup.post("withdraw/", player="D")
    assert len(set(met)) == 12
    assert (cup.status(), cup.points()) == ("finished", {"A": 4, "B": 4, "C": 4, "D": 0})
    assert refusal(cup.post("join/", player="E")) == (409, "not_in_play")


def test_a_knockout_gives_byes_replays_a_draw_and_keeps_its_bracket(event):
    cup = event(5, format="knockout")
    first = cup.pair(1)
    assert tables(first) == ["A", "DE", "B", "C"]
    cup.draw(first[1]["matches"][0], "D", "E")
    [replay] = eventually(lambda: cup.round(1)[1]["matches"][1:])
    assert cup.organiser.state(replay)["seats"][0]["user"] == "E"
    cup.lose(replay, "D")
    second = cup.pair(2)
    assert [set(pairing["players"]) for pairing in second] == [{"A", "E"}, {"B", "C"}]
    assert refusal(cup.rule(first[1], "D")) == (409, "not_in_play")
    cup.rule(second[0], "E")
    cup.rule(second[1], "C")
    cup.rule(cup.pair(3)[0], "E")
    assert cup.status() == "finished"
    assert [(row["rank"], row["player"]) for row in cup.standings()] == [
        (1, "E"),
        (2, "C"),
        (3, "A"),
        (3, "B"),
        (5, "D"),
    ]


def test_tables_of_three_score_by_rank(event):
    cup = event(5, game="rummy", options={"players": 3}, rounds=2)
    three, two = cup.pair(1)
    assert [len(cup.organiser.state(pairing["matches"][0])["seats"]) for pairing in (three, two)] == [3, 2]
    for name in "CB":
        cup.lose(three["matches"][0], name)
    cup.rule(two, ranks={"D": 2, "E": 1})
    assert cup.points() == {"A": 1, "E": 1, "B": 0.5, "C": 0, "D": 0}
    assert refusal(cup.get("export/", **{"as": "trf"})) == (400, "bad_request")


def test_bughouse_takes_fixed_pairs(letters, event):
    cup = event(2, game="bughouse")
    assert refusal(cup.post("join/", letters[2])) == (400, "bad_request")
    assert cup.post("join/", letters[2], partner="D").json()["player"] == "C & D"
    [match] = cup.pair(1)[0]["matches"]
    assert [seat["user"] for seat in cup.organiser.state(match)["seats"]] == [*"ACDB"]
    cup.lose(match, "B")
    assert cup.points() == {"C & D": 1, "A & B": 0}


@pytest.mark.parametrize(
    "terms",
    [
        {"format": "swiss", "rounds": 3},
        {"format": "round_robin"},
        {"format": "knockout", "legs": 2, "clock": LIVE},
        {"format": "knockout", "game": "labyrinth", "options": {"players": 4}},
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


@pytest.mark.parametrize("seed", range(3))
def test_the_points_of_a_random_event_add_up(letters, event, seed):
    rng, cup, given, met = random.Random(seed), event(7, rounds=4), 0, []
    for number in range(1, 5):
        cup.post(rng.choice(["withdraw/", "join/", "join/"]), rng.choice(letters))
        resting = rng.choice(cup.get().json()["players"])
        given += cup.post("byes/", player=resting, round=number).json()["byes"][str(number)]
        pairings = cup.pair(number)
        seated = [name for pairing in pairings for name in pairing["players"]]
        assert sorted([*seated, resting]) == sorted(cup.get().json()["players"])
        for pairing in pairings:
            kind, winners = (
                rng.choice(["played"] * 3 + ["forfeit", "void"]),
                rng.sample(pairing["players"], rng.randrange(2)),
            )
            if len(pairing["players"]) == 2:
                cup.rule(pairing, *winners * (kind != "void"), kind=kind)
                assert set(pairing["players"]) not in met
                met += [set(pairing["players"])] * (kind == "played")
            given += len(pairing["players"]) == 1 or kind == "played" or (kind == "forfeit" and bool(winners))
    assert sum(cup.points().values()) == given


def test_players_come_from_a_sheet_whole_or_not_at_all_and_no_name_becomes_a_formula(event):
    cup = event(0, cap=3, seeding="rating")
    route = f"{cup.route}entries/import/"
    assert (
        "Line 5: The tournament is full"
        in upload(cup.organiser, route, b"name\nw\nx\ny\nz\n").json()["detail"]
    )
    assert cup.get().json()["players"] == []
    for _ in range(2):
        entered = upload(cup.organiser, route, "Name;Elo\r\na;1500\r\n=Zoë();1900\r\n".encode("cp1252"))
    assert entered.json()["players"] == ["A", "=Zoë()"]
    [pairing] = cup.pair(1)
    assert (pairing["players"], pairing["matches"]) == (["=Zoë()", "A"], [])
    cup.rule(pairing, "=Zoë()")
    assert cup.get("export/", **{"as": "csv"}).text.splitlines()[1].startswith("1,'=Zoë(),1,1900")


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


def test_a_report_is_carried_on_and_a_bad_one_makes_nothing(organisers):
    content, boss = sample("trf/bbp-dutch-2026-c5.trf"), organisers[0]
    before = boss.get("tournaments/").json()
    assert (
        "Line 2"
        in upload(boss, "tournaments/import/", content.replace(b"4 w 1", b"9 w 1"), game="chess").json()[
            "detail"
        ]
    )
    assert boss.get("tournaments/").json()["results"][:1] == before["results"][:1]
    made = upload(boss, "tournaments/import/", content, game="chess").json()
    paired = boss.post(f"tournaments/{made['id']}/rounds/", number=3).json()["pairings"]
    assert ["".join(name[-1] for name in pairing["players"]) for pairing in paired] == ["15", "32", "6"]


def test_the_field_at_the_start_sets_the_rounds_whoever_sits_out(event):
    cup = event(5)
    cup.post("byes/", player="A", round=1)
    assert cup.organiser.delete(f"{cup.route}rounds/0/").status_code == 409
    cup.pair(1)
    assert cup.get().json()["rounds"] == 3
    assert cup.organiser.http.get(f"/{cup.route}bracket/").status_code == 404


def test_a_round_with_a_result_that_was_overruled_cannot_be_unpaired(event):
    cup = event(2)
    [pairing] = cup.pair(1)
    cup.draw(pairing["matches"][0], "A", "B")
    cup.rule(pairing, kind="void")
    assert refusal(cup.organiser.delete(f"{cup.route}rounds/1/")) == (409, "not_in_play")


def test_the_disqualified_keep_a_finished_leg_and_lose_the_rest(event):
    cup = event(2, legs=3, clock=LIVE)
    [pairing] = cup.pair(1)
    cup.lose(pairing["matches"][0], "B")
    cup.post("disqualify/", player="A", reason="Outside help")
    assert eventually(lambda: cup.round(1)[0]["result"])["winners"] == ["B"]
    assert cup.organiser.state(pairing["matches"][0])["outcome"]["winners"] == [0]


def test_a_no_show_at_a_table_of_an_arena_is_withdrawn_and_not_rated(event):
    terms = {"game": "dots-and-boxes", "options": {"players": 3}, "clock": {"initial": 2}}
    cup = event(3, format="arena", minutes=5, rated=True, **terms)
    [pairing] = cup.pair(1)
    absent, loser, winner = pairing["players"]
    eventually(lambda: cup.organiser.state(pairing["matches"][0])["retired"])
    cup.lose(pairing["matches"][0], loser)
    eventually(lambda: absent not in cup.get().json()["players"])
    eventually(lambda: "dots-and-boxes" in cup.organiser.get(f"players/{winner}/").json()["ratings"])
    assert "dots-and-boxes" not in cup.organiser.get(f"players/{absent}/").json()["ratings"]


def test_a_large_field_is_paired(event):
    cup = event(0)
    upload(cup.organiser, f"{cup.route}entries/import/", "\n".join(f"p{n}" for n in range(1, 71)).encode())
    assert [pairing["players"] for pairing in cup.pair(1)[:2]] == [["p1", "p36"], ["p37", "p2"]]


def test_the_standings_take_as_many_queries_for_any_field(club, event):
    small, large = event(2), event(9, legs=2)
    small.pair(1)
    for number in 1, 2:
        large.first_seats_win(large.pair(number))
    assert queries_for(club, f"/{small.route}") == queries_for(club, f"/{large.route}") > 0


def test_the_admin_has_the_desks_actions(admin, event):
    cup = event(3)

    def act(model, action, selected, **details):
        return admin.submit(
            f"/admin/tournaments/{model}/", action=action, _selected_action=selected, **details
        ).text

    act("tournament", "enter", cup.id, players="D")
    act("tournament", "publish", cup.id)
    one, _ = cup.round(1)
    assert "Reason: This field may not be blank" in act("pairing", "forfeit", one["id"], players="C")
    act("pairing", "forfeit", one["id"], players="C", reason="Absent")
    assert cup.points()["C"] == 1
    assert "Absent" in admin.http.get("/admin/tournaments/decision/").text
    assert admin.http.get("/admin/tournaments/entry/").status_code == 200
