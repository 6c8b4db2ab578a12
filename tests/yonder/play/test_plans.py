"""Conditional moves and the notepad, through the API."""

import pytest
from django.utils import timezone

from records import planning
from records.match import plans
from records.match.commands import Command
from records.models import StoredPlan
from records.verify import verify
from tests.support.client import refusal
from yonder.club.actions.pruning import prune
from yonder.live import matches, runtime
from yonder.play.actions import moves

DAYS = {"days": 3}


@pytest.fixture
def match(north, south):
    return north.create(south, game="chess", clock=DAYS)


def played(client, match):
    return [event["move"] for event in client.events(match) if event["kind"] == "move"]


def test_a_reply_is_played_with_the_move_that_it_answers_and_only_once(north, south, match):
    route = f"matches/{match}/plan/"
    assert south.put(route, lines=[["e4", "e5", "Nf3", "Nc6"], ["d4", "d5"]]).status_code == 200
    for status in 201, 200:
        reply = north.move(match, "e4", key="one")
        assert (reply.status_code, reply.json()["to_move"]) == (status, [0])
    assert len(played(north, match)) == 2
    [line] = south.get(route).json()["described"]
    assert [(move["actor"], move["text"]) for move in line] == [(0, "Nf3"), (1, "Nc6")]
    assert south.delete(route).status_code == 204
    assert north.move(match, "Nf3").json()["to_move"] == [1]
    north.act(match, "resign")
    assert verify(north.get(f"matches/{match}/export/").json()).log.match.over


def test_only_the_player_whose_turn_it_is_after_the_reply_is_told(club):
    one, other = club.members("plan-mover", "plan-maker")
    match = one.create(other, clock=DAYS)
    other.put(f"matches/{match}/plan/", lines=[["a", "b"]])
    one.move(match, "a")
    assert "turn" not in [notice["kind"] for notice in other.get("notices/").json()["results"]]


def test_nothing_that_others_are_sent_changes_with_a_plan(north, south, admin, match):
    routes = [f"matches/{match}/{name}" for name in ("", "events/", "export/", "tree/", "plan/")]

    def seen():
        return [viewer.get(route).text for viewer in (north, admin) for route in routes]

    before = seen()
    assert south.put(f"matches/{match}/plan/", lines=[["e4", "e5"]]).json()["lines"]
    assert seen() == before


def test_a_move_from_a_cache_that_lacks_the_plan_still_gets_its_reply(north, south, match):
    table = matches.stored(match)
    seq, white = table.log.seq, table.seats[0].user_id
    [spelt] = plans.checked(table.log.match, 1, [["e4", "e5"]])
    assert planning.store(match, 1, [spelt], seq, 0)
    assert not table.plans
    assert runtime.run(moves.act(white, table, {"move": "e4"})).seq == seq + 1
    assert played(south, match) == spelt
    assert not planning.store(match, 1, [], seq, 1)


def test_a_page_that_is_behind_overwrites_nothing(north, south, match):
    route, seq = f"matches/{match}/plan/", south.state(match)["seq"]
    first = {"lines": [["e4", "e5", "d4", "d5"]], "replaces": [], "seq": seq}
    assert [south.put(route, **first).status_code for _ in range(2)] == [200, 200]
    assert refusal(south.put(route, lines=[["d4", "d5"]], replaces=[])) == (409, "stale")
    north.move(match, "e4")
    assert refusal(south.put(route, lines=[["a3", "a6"]], seq=seq)) == (409, "stale")
    assert len(south.get(route).json()["lines"]) == 1


def test_a_bots_move_is_answered_too(north):
    match = north.create({"bot": 1}, clock=DAYS)
    north.move(match, "d")
    assert north.put(f"matches/{match}/plan/", lines=[[move, "d"] for move in "abcdefg"]).status_code == 200
    table = matches.stored(match)
    runtime.run(matches.perform(table, Command("move", 1, "a", by_bot=True)))
    assert played(north, match) == ["d", "a", "d"]


@pytest.mark.parametrize("allowed", [True, False])
def test_an_event_can_forbid_plans(event, league, allowed):
    cup = event(2, clock=DAYS, plans=allowed)
    [pairing] = cup.pair(1)
    [match] = pairing["matches"]
    second = cup.players[cup.organiser.state(match)["seats"][1]["user"]]
    assert second.put(f"matches/{match}/plan/", lines=[["a", "b"]]).status_code == (200 if allowed else 422)
    assert cup.get().json()["plans"] == league(2, plans=allowed).get()["plans"] == allowed


def test_a_leagues_ban_on_plans_holds_in_its_games(league):
    ladder = league(2, clock=DAYS, plans=False)
    [division] = ladder.start(1)
    route = f"matches/{division.fixtures()[0]['matches'][0]}/plan/"
    refusals = {refusal(player.put(route, lines=[["a", "b"]])) for player in ladder.players.values()}
    assert refusals == {(422, "not_allowed")}


def test_plans_of_matches_that_are_over_are_pruned(north, south, match):
    south.put(f"matches/{match}/plan/", lines=[["e4", "e5"]])
    stored = StoredPlan.objects.filter(seat__match=match)
    prune(timezone.now())
    assert stored.exists()
    north.act(match, "resign")
    prune(timezone.now())
    assert not stored.exists()


def test_each_player_has_a_notepad_of_their_own(north, south, match):
    route, text = f"matches/{match}/notepad/", "\n  <b>Watch f7</b>\n"
    assert north.put(route, text=text, replaces="").status_code == 200
    assert north.put(route, text=text, replaces="").status_code == 200
    assert refusal(north.put(route, text="Other", replaces="")) == (409, "stale")
    assert [player.get(route).json()["text"] for player in (north, south)] == [text, ""]
