"""Roles, arbiters' decisions and no-shows."""

import psycopg
import pytest

from tests.support.client import refusal
from tests.support.club import eventually
from tests.support.events import LIVE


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
