"""A finished event exports as one file, from which its table can be worked out again."""

import json
from datetime import timedelta

import time_machine
from django.utils import timezone

from tests.support.client import refusal
from tests.support.event_files import download, fault, report, verified
from tests.support.events import Event
from tests.support.leagues import LIVE
from tests.support.shared import ROOT
from yonder.tournaments.models import DETAILS, Decision, Entry

ROOM = {"venue": "over_the_board"}


def play_out(cup):
    """Whoever has the first seat resigns."""
    while cup.status() != "finished":
        for pairing in cup.pair(cup.get().json()["round"] + 1):
            for match in pairing["matches"]:
                cup.lose(match, cup.organiser.state(match)["seats"][0]["user"])


def rule_out(cup):
    while cup.status() != "finished":
        cup.first_seats_win(cup.pair(cup.get().json()["round"] + 1))


def test_a_keizer_verifies_by_its_own_figures(event):
    cup = event(3, format="keizer", keizer={"top": 3}, rounds=1, **ROOM)
    cup.post("byes/", player="C", round=1).raise_for_status()
    rule_out(cup)
    assert "only an arbiter's word, wholly or in part: 1 of 1." in verified(cup)
    file = download(cup)
    file["settings"]["keizer"] = {}
    assert fault(file).startswith("The standings")


def test_an_event_has_its_file_once_it_is_finished(event):
    cup = event(2, rounds=1, legs=2, scoring="game", points={"win": 3, "draw": 1})
    assert refusal(cup.get("export/", **{"as": "event"})) == (409, "not_in_play")
    play_out(cup)
    assert "Games replayed: 2." in (said := verified(cup))
    assert "Every result comes from its games." in said
    assert "export/?as=event" in cup.page()


def test_a_knockouts_replay_counts(event):
    [final] = (cup := event(2, format="knockout")).pair(1)
    cup.draw(final["matches"][0], "A", "B")
    cup.lose(cup.round(1)[0]["matches"][1], "A")
    assert "Games replayed: 2." in verified(cup)


def test_a_game_that_was_put_back_counts_as_it_ended_at_last(event):
    [pairing] = (cup := event(2, rounds=1)).pair(1)
    [match] = pairing["matches"]
    seq = cup.players["A"].move(match, "d").json()["seq"]
    cup.organiser.post(f"pairings/{pairing['id']}/adjudicate/", winners=["B"], reason="Slip")
    cup.organiser.post(f"matches/{match}/rewind/", seq=seq, reason="Wrong board").raise_for_status()
    cup.lose(match, "B")
    said = verified(cup)
    assert ["Every result comes from its games." in said, "put game 1 back" in said] == [True, True]


def test_an_arena_verifies(event):
    [first] = (cup := event(2, format="arena", minutes=5, no_show_minutes=0)).pair(1)
    cup.lose(first["matches"][0], "A")
    with time_machine.travel(timezone.now() + timedelta(minutes=6)):
        cup.first_seats_win(cup.round(1))
        assert ": ok." in verified(cup)


def test_larger_tables_and_pairs_verify(event):
    rule_out(cup := event(5, game="chinese-checkers", options={"players": 3}, rounds=1))
    assert "Games replayed: 2." in verified(cup)
    rule_out(pairs := event(4, game="bughouse", players=[["A", "B"], ["C", "D"]], rounds=1, clock=LIVE))
    assert "Games replayed: 1." in verified(pairs)


def test_byes_leavers_and_adjudications_are_named(event):
    cup = event(5, rounds=1)
    cup.post("byes/", player="E", round=1, points=0.5)
    one, other = cup.pair(1)
    cup.organiser.post(f"pairings/{one['id']}/adjudicate/", winners=[], reason="Late")
    cup.post("withdraw/", player=one["players"][0])
    cup.post("disqualify/", player=(cheat := other["players"][0]), reason="Phone")
    said = verified(cup)
    for words in "game 1 was adjudicated", f"{cheat} is disqualified", "E has a bye in round 1", "by forfeit":
        assert words in said


def test_annulled_results_count_for_nobody(event):
    cup = event(4, format="round_robin", rounds=3, leaver_rule="annul", **ROOM)
    cup.first_seats_win(cup.pair(1))
    cup.post("withdraw/", player="A")
    rule_out(cup)
    assert "A left, and their results are annulled." in verified(cup)


def test_an_event_from_a_trf_verifies(organisers):
    cup = Event.imported(organisers[0], (ROOT / "tests/reported/round-robin-begun.trf").read_bytes())
    cup.first_seats_win(cup.round(cup.get().json()["round"]))
    rule_out(cup)
    assert ": ok." in verified(cup)


def test_the_file_has_nothing_private(event):
    play_out(cup := event(2, rounds=1))
    [pairing], player = cup.round(1), cup.players["A"]
    player.post(f"pairings/{pairing['id']}/messages/", text="Hush").raise_for_status()
    player.note(pairing["matches"][0], seq=1, text="Hush", visibility="private")
    Entry.objects.filter(tournament=cup.id).update(born="1999-09-19", club="Hush", fide_id="Hush")
    facts = {"kind": "Verdict.VOID"}
    Decision.objects.create(tournament_id=cup.id, kind="conduct", facts=facts, reason="Hush", private_to=1)
    text = json.dumps(file := download(cup))
    assert ["Hush" in text, "1999-09" in text, file["entries"][0].keys() & DETAILS] == [False, False, set()]


def test_a_record_of_another_pairing_is_named(event):
    play_out(cup := event(4, rounds=1))
    file = download(cup)
    one, other = file["pairings"]
    one["games"], other["games"] = other["games"], one["games"]
    assert "but the pairing seats" in fault(file)
    one["games"], other["games"] = other["games"], one["games"]
    assert ": ok." in report(file)
    one, other = file["records"]
    one["id"], other["id"] = other["id"], one["id"]
    assert "is another game" in fault(file)
