"""Stand-ins for a team's absent and silent players."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from django.db import connection

from records.match.refusal import Refusal
from tests.support.client import refusal
from tests.support.events import upload
from tests.support.leagues import LIVE, Fixture, League, hence, notices
from yonder.accounts.models import User
from yonder.leagues.actions import vacancies

RATINGS = dict(zip("abcdwxyz", (2000, 1500, 1900, 1400, 2100, 1450, 1300, 1350), strict=True))
numbers = count()


class Cup:
    """Rooks (a, b) against Pawns (c, d). The alternate w fits board 1, and x, y and z board 2."""

    def __init__(self, club, organiser, **terms):
        number = next(numbers)
        self.by = dict(
            zip(RATINGS, club.members(*(f"{one}-stands-{number}" for one in RATINGS)), strict=True)
        )
        usual = {"clock": LIVE, "boards": 2, "has_alternates": True, "needs_approval": False, "cycles": 2}
        self.league = League(organiser, self.by.values(), players=[], **usual | terms)
        rows = (f"{self.by[one].name},{RATINGS[one]},{'Rooks' if one in 'ab' else 'Pawns'}" for one in "abcd")
        upload(organiser, f"{self.league.route}roster/", "\n".join(["Name,Rating,Team", *rows]).encode())
        for one in "wxyz":
            self.league.post("solo/", self.by[one], stated_rating=RATINGS[one]).raise_for_status()
        [self.division] = self.league.start(1)
        self.fixture = Fixture(club, self.division, "Rooks", "Pawns")

    def miss(self, letter, *rounds):
        self.league.post("absences/", self.by[letter], rounds=rounds).raise_for_status()

    def requests(self, letter):
        return self.by[letter].get("fixtures/").json()["requests"]

    def asked(self):
        return "".join(one for one in "wxyz" if self.requests(one))

    def answer(self, letter, accept=True, request=None):
        request = request or self.requests(letter)[0]
        return self.league.post(f"vacancies/{request['id']}/", self.by[letter], accept=accept)

    def rooks(self):
        return "".join(name[0] for name in self.fixture.get()["lineups"]["Rooks"])


@pytest.fixture
def cup(club, organisers):
    return lambda **terms: Cup(club, organisers[0], **terms)


def test_alternates_of_the_boards_band_are_asked_in_turn_and_the_first_to_accept_plays(cup, later):
    cup = cup()
    cup.fixture.agree(hence(days=3), cup.by["b"].name, cup.by["d"].name)
    cup.miss("b", 1)
    assert (cup.asked(), cup.fixture.get()["boards"][1]["starts_at"]) == ("x", None)
    cup.answer("x", accept=False)
    assert cup.asked() == "y"
    with later(minutes=125):
        assert cup.asked() == "yz"
        [request] = cup.requests("y")
        assert [cup.answer(one, request=request).status_code for one in "zzyw"] == [200, 200, 409, 404]
        assert (cup.rooks(), cup.asked()) == ("az", "")
        assert cup.by["z"].get("fixtures/").json()["fixtures"][0]["state"] == "Offer a time"
        cup.league.post("team/", team="Rooks", players=[cup.by[one].name for one in "ab"]).raise_for_status()
        [match] = cup.fixture.open(cup.by["z"].name, cup.by["d"].name)
        assert cup.by["z"].name in [seat["user"] for seat in cup.by["z"].state(match)["seats"]]
        assert cup.fixture.post("messages", cup.by["z"].name, text="Good luck").status_code == 201


def test_whoever_has_stood_in_is_asked_last_the_next_time(cup):
    cup = cup()
    cup.miss("b", 1)
    cup.answer("x")
    cup.miss("d", 2)
    assert cup.asked() == "y"


def test_of_two_who_accept_at_once_one_plays(cup, later):
    cup = cup()
    cup.miss("b", 1)
    with later(minutes=125):
        [request] = cup.requests("x")

        def accept(letter):
            try:
                user = User.objects.get(username=cup.by[letter].name)
                return vacancies.answer(user, cup.league.id, request["id"], True) and letter
            except Refusal as refused:
                return refused.code
            finally:
                connection.close()

        with ThreadPoolExecutor(2) as threads:
            refused, winner = sorted(threads.map(accept, "xy"))
        assert (refused, cup.rooks()) == ("seat_taken", f"a{winner}")


def test_a_player_who_can_come_after_all_keeps_their_board(cup):
    cup = cup()
    cup.miss("a", 1)
    [request] = cup.requests("w")
    cup.miss("a")
    assert (refusal(cup.answer("w", request=request)), cup.rooks()) == ((409, "not_in_play"), "ab")


def test_a_board_that_nobody_takes_is_in_the_inbox_and_is_forfeited_without_a_warning(cup, later):
    cup = cup(contact_hours=24, play_hours=100, warns_for=["silence"], round_days=7, name="Unfilled")
    cup.miss("a", 1)
    cup.answer("w", accept=False)
    assert "nobody is left" in notices(cup.by["a"], "alternate")[-1]
    items = cup.league.organiser.get("inbox/").json()["results"]
    assert [one["kind"] for one in items if one["event"].startswith("Unfilled")] == ["vacancy"]
    cup.fixture.agree(hence(hours=99.5), cup.by["b"].name, cup.by["d"].name)
    with later(hours=100.1):
        assert cup.fixture.get()["boards"][0]["result"]["winners"] == ["Pawns"]
        assert cup.league.get("conduct/")["results"] == []


def test_a_silent_player_is_replaced_unless_they_speak_up_first(cup, later):
    cup = cup(contact_hours=24, silence_rule="replace", round_days=7)
    for one in "cd":
        cup.fixture.post("messages", cup.by[one].name, text="Hello")
    with later(hours=25):
        assert cup.asked() == "wx"
        cup.fixture.post("messages", cup.by["a"].name, text="Sorry")
        assert cup.asked() == "x"
        cup.answer("x")
        assert cup.rooks() == "ax"


def test_by_correspondence_an_alternate_takes_over_a_game_in_which_the_player_has_not_moved(cup):
    cup = cup(clock={"days": 3})
    cup.miss("b", 1)
    cup.answer("x").raise_for_status()
    seats = cup.by["x"].state(cup.fixture.get()["boards"][1]["match"])["seats"]
    assert {seat["user"][0] for seat in seats} == {"x", "d"}


STRICT = {"contact_hours": 24, "play_hours": 100, "round_days": 7, "warns_for": ["silence"]}


def test_a_player_who_has_written_keeps_their_board_in_a_new_order(cup, later):
    cup = cup(**STRICT, silence_rule="forfeit")
    for letter in "acd":
        cup.fixture.post("messages", cup.by[letter].name, text="Hello").raise_for_status()
    cup.league.post("team/", team="Rooks", players=[cup.by[one].name for one in "ba"]).raise_for_status()
    with later(hours=25):
        assert (cup.rooks(), [bool(one["result"]) for one in cup.fixture.get()["boards"]]) == (
            "ab",
            [False, True],
        )
        cup.miss("b", 1)
        warnings = cup.league.organiser.get(f"{cup.league.route}conduct/").json()["results"]
        assert [(one["player"][0], one["status"]) for one in warnings] == [("b", "stands")]


@pytest.mark.parametrize("comes_back", [True, False])
def test_a_player_who_turns_up_at_the_last_minute_leaves_the_opponent_a_day(cup, later, comes_back):
    cup = cup(**STRICT)
    cup.miss("a", 1)
    with later(hours=99.9):
        cup.miss("a") if comes_back else cup.answer("w").raise_for_status()
    with later(hours=123):
        assert cup.fixture.get()["boards"][0]["result"] is None
        assert notices(cup.by["c"], "reminder")
    with later(hours=125):
        assert cup.fixture.get()["boards"][0]["result"]["kind"] == "forfeit"
