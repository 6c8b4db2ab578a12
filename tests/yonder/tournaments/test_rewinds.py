"""An arbiter puts a game back, and all that followed from it follows."""

from itertools import count

import pytest
from django.db import transaction

from records.verify import verify
from tests.support.client import refusal
from tests.support.events import LIVE, Event
from tests.support.leagues import Teams, notices
from yonder.accounts.models import Player
from yonder.ratings.actions import counting, scoring
from yonder.ratings.models import Change, Rating, Score
from yonder.reviews.models import Review
from yonder.study.models import MatchPositions, Opening
from yonder.tournaments.actions import ratings
from yonder.tournaments.queries import progress_of

START = 4  # after the create and two joins
_numbers = count()


class Game:
    """The first of a new event between two newcomers."""

    def __init__(self, club, organiser, **terms):
        number = next(_numbers)
        self.cup = Event(organiser, club.members(f"slip-{number}", f"trip-{number}"), **terms)
        [self.pairing] = self.cup.pair(1)
        self.id, self.arbiter = self.pairing["matches"][0], organiser
        self.first, self.second = (self.cup.players[name] for name in self.pairing["players"])

    def play(self, moves):
        for move in moves.split():
            mover = (self.first, self.second)[self.state()["to_move"][0]]
            assert mover.move(self.id, move).status_code == 201

    def state(self):
        return self.arbiter.state(self.id)

    def rewind(self, seq, **body):
        return rewind(self.arbiter, self.id, seq, **body)

    def points(self):
        return [self.cup.points()[one.name] for one in (self.first, self.second)]

    def counted(self):
        """All that has been worked out about its players."""
        own = {"player__in": Player.objects.filter(user__username__in=self.cup.players)}
        return [
            sorted(Rating.objects.filter(**own).values_list("player", "mu", "games")),
            sorted(Change.objects.filter(**own).values_list("player", "mu", "at")),
            sorted(Score.objects.filter(**own).values_list("player", "opponent", "wins", "draws", "games")),
        ]

    def check_rebuild(self):
        before = self.counted()
        progress = progress_of(self.cup.id)
        with transaction.atomic():  # other tests share the club
            counting.rebuild(lambda: ratings.count_rulings(progress, progress.pairings.values()))
            scoring.rebuild()
            after = self.counted()
            transaction.set_rollback(True)
        assert after == before


def rewind(by, match, seq, reason="A slip", **body):
    return by.post(f"matches/{match}/rewind/", seq=seq, reason=reason, **body)


@pytest.fixture
def game(club, organisers):
    return lambda **terms: Game(club, organisers[0], **terms)


def test_a_finished_event_runs_again_and_its_table_and_ratings_follow(game):
    one = game(clock=LIVE, rated=True, rounds=1)
    one.play("a b a b a g")
    one.first.note(one.id, seq=START + 6, text="Oops")
    one.play("a")
    assert (one.cup.status(), one.points(), all(one.counted())) == ("finished", [1, 0], True)
    Review.objects.create(match_id=one.id, total=1, status="done")

    reply = one.rewind(START + 5)
    assert (reply.status_code, reply.json()["status"], reply.json()["outcome"]) == (201, "paused", None)
    assert (
        reply.json()["clocks"]["remaining"] == one.arbiter.state(one.id, at=START + 5)["clocks"]["remaining"]
    )
    assert (one.cup.status(), one.points(), one.counted()) == ("running", [0, 0], [[], [], []])
    last = one.second.events(one.id)[-1]
    assert (last["kind"], last["to"], last["reason"]) == ("rewind", START + 5, "A slip")
    assert not Review.objects.filter(match=one.id)
    assert not MatchPositions.objects.filter(match=one.id)
    assert one.cup.trail()[-1].endswith("game 1 is put back to just after move 3 of Red.")
    for player in one.first, one.second:
        assert "(“A slip”). Press Resume" in notices(player, "result")[-1]
    one.first.act(one.id, "resume")
    assert "asks you to resume" in notices(one.second, "turn")[-1]
    assert refusal(one.second.move(one.id, "a")) == (409, "not_in_play")
    one.second.act(one.id, "resume")

    one.play("a g b g b")
    assert (one.cup.status(), one.points()) == ("finished", [0, 1])
    assert notices(one.second, "result")[-1].startswith("You won")
    assert one.second.get(f"players/{one.second.name}/").json()["ratings"]["drop-four"]["games"] == 1
    assert [note["text"] for note in one.first.notes(one.id)] == ["Oops"]
    assert verify(one.first.get(f"matches/{one.id}/export/", **{"as": "json"}).json()).seed
    one.check_rebuild()


def test_the_explorer_and_pgn_have_only_the_line_that_stands(game):
    def openings():
        return {row[:3]: row[3:] for row in Opening.objects.values_list(*columns)}

    columns = ("position", "actor", "move", "games", "wins", "draws", "latest")
    earlier, one = game(game="chess"), game(game="chess")
    earlier.play("f3 e6")
    earlier.second.act(earlier.id, "resign")
    before = openings()
    one.play("f3 e6 g4 Qh4#")
    assert one.rewind(START + 2).json()["status"] == "playing"
    assert openings() == before
    one.play("e4")
    one.second.act(one.id, "resign")
    assert "1. f3 e6 2. e4 1-0" in one.first.get(f"matches/{one.id}/export/", **{"as": "pgn"}).text
    assert sum(row[0] for row in openings().values()) == sum(row[0] for row in before.values()) + 3


def test_a_result_that_was_entered_is_lifted(club, game):
    one = game(rated=True)
    one.play("a b")
    one.cup.rule(one.pairing, one.second.name)
    page = one.cup.page(f"pairings/{one.pairing['id']}/", club.logged_in(one.arbiter.name))
    assert "This lifts the result" in page
    assert one.rewind(START + 2).status_code == 201
    assert (one.points(), one.counted()) == ([0, 0], [[], [], []])
    one.second.act(one.id, "resign")
    assert (one.points(), all(one.counted())) == ([1, 0], True)
    one.check_rebuild()


def test_a_double_tap_a_stale_page_and_bad_input(game, north):
    one = game(clock=LIVE)
    one.play("a b")
    seen = one.arbiter.get(f"pairings/{one.pairing['id']}/").json()["version"]
    assert refusal(rewind(one.first, one.id, START)) == (403, "forbidden")
    assert refusal(rewind(one.arbiter, "nothing", START)) == (404, "not_found")
    assert refusal(rewind(north, north.create(north), START)) == (403, "forbidden")
    for seq, reason in (1, "x"), (10**20, "x"), ("a", "x"), (START, " "):
        assert refusal(one.rewind(seq, reason=reason)) == (400, "bad_request")
    assert [one.rewind(START + 1, seen=seen).status_code for _ in range(2)] == [201, 200]
    assert refusal(one.rewind(START, seen=seen)) == (409, "not_in_play")
    assert len(one.cup.trail()) == 1
    # Whoever does not come back cannot hold the event up.
    one.arbiter.post(f"pairings/{one.pairing['id']}/adjudicate/", winners=[one.first.name], reason="Gone")
    assert one.points() == [1, 0]


def test_a_live_pairings_next_game_waits_again(game):
    def statuses():
        return [one.arbiter.state(match)["status"] for match in one.cup.round(1)[0]["matches"]]

    one = game(clock=LIVE, legs=2)
    one.first.act(one.id, "resign")
    one.rewind(START)
    assert statuses() == ["paused", "waiting"]
    one.second.act(one.id, "resign")
    assert statuses() == ["finished", "playing"]
    one.second.move(one.cup.round(1)[0]["matches"][1], "a")
    assert "Game 2 is being played" in one.rewind(START).json()["detail"]


def test_a_knockouts_replay_is_called_off_unless_it_has_begun(game):
    one = game(format="knockout")
    one.cup.draw(one.id, one.first.name, one.second.name)
    replay = one.cup.round(1)[0]["matches"][1]
    assert one.rewind(START).status_code == 201
    assert (one.cup.round(1)[0]["matches"], one.arbiter.state(replay)["status"]) == ([one.id], "aborted")
    one.cup.draw(one.id, one.first.name, one.second.name)
    one.second.move(one.cup.round(1)[0]["matches"][1], "a")
    assert "Game 2 was played because of this" in one.rewind(START).json()["detail"]


def test_a_knockouts_later_round_stands_in_the_way(club, event):
    cup = event(4, format="knockout")
    for pairing in cup.pair(1):
        cup.lose(match := pairing["matches"][0], pairing["players"][1])
    cup.pair(2)
    assert "Unpair the later rounds first" in rewind(cup.organiser, match, START).json()["detail"]
    page = cup.page(f"pairings/{pairing['id']}/", club.logged_in(cup.organiser.name))
    assert "Round 2 was paired from this result" in page
    cup.organiser.delete(f"{cup.route}rounds/2/")
    assert rewind(cup.organiser, match, START).status_code == 201
    assert refusal(cup.post("rounds/", number=2)) == (409, "cannot_pair")


def test_a_board_goes_back_until_its_season_is_closed(club, organisers):
    teams, arbiter = Teams(club, organisers[0], {"days": 3}), organisers[0]
    one, other = teams.fixture.get()["matches"]
    teams.fixture.post("result", board=1, kind="played", winners=["Rooks"], reason="Seen")
    assert teams.by["a"].post("vacation/", days=2).is_success
    state = rewind(arbiter, one, START).json()
    assert (state["status"], len(state["vacations"])) == ("playing", 1)
    teams.by["a"].act(one, "resign")
    teams.by["b"].act(other, "resign")
    assert teams.fixture.get()["result"]["winners"] == ["Pawns"]
    assert "Season 1 is closed" in rewind(arbiter, one, START).json()["detail"]
