import re

import pytest

from tests.support.client import Client
from tests.support.club import eventually
from tests.support.events import Event
from tests.support.leagues import LIVE, Fixture, League


def rating(client, game="drop-four", games=None):
    """Once that many games have counted."""

    def now():
        found = client.get(f"players/{client.name}/").json()["ratings"].get(game, {"games": 0})
        return found if games in (None, found["games"]) else None

    return eventually(now)


def beat(winner, loser, **terms):
    match = winner.create(loser, **{"rated": True} | terms)
    loser.act(match, "resign")
    return match


def figures(club):
    with club.database() as database:
        queries = ("ratings_change", "ratings_rating")
        return [
            sorted(database.execute(f"SELECT player_id, game, games, mu, sigma FROM {table}"))
            for table in queries
        ]


def scores(viewer, name):
    """Won, drawn and lost, by the rows of a profile."""
    rows = re.findall(r">([^<]+)</a></th>((?:<td>\d+</td>){3})", viewer.http.get(f"/players/{name}/").text)
    return {title: " ".join(re.findall(r"\d+", cells)) for title, cells in rows}


def test_only_rated_games_between_members_count_and_the_rating_settles(club):
    strong, weak = club.members("strong", "weak")
    beat(strong, weak, rated=False)
    strong.act(strong.create({"bot": 1}, rated=True), "resign")
    beat(strong, weak)
    first = rating(strong, games=1)
    assert (first["provisional"], first["rating"] + rating(weak)["rating"]) == (True, 3000)
    for number in range(20):
        beat(
            *(weak, strong) if number % 3 == 0 else (strong, weak),
            visibility="private" if number else "public",
        )
    settled = rating(strong, games=21)
    assert (settled["provisional"], settled["rating"] > 1500) == (False, True)
    leaders = [row["player"] for row in weak.get("games/drop-four/leaderboard/").json()["results"]]
    assert leaders.index("strong") < leaders.index("weak")
    assert "in 21 games" in club.visitor().http.get("/players/STRONG/").text
    eventually(lambda: scores(club.visitor(), "STRONG") == {"Drop Four": "2 0 2", "weak": "2 0 1"})

    # A private match counts for those who can list it.
    opponent = club.logged_in("weak")
    eventually(lambda: scores(opponent, "strong") == {"Drop Four": "15 0 8", "weak": "15 0 7"})


def test_many_seats_and_teams(club):
    players = club.members("one", "two", "three", "four")
    table = players[0].create(*players[1:3], game="rummy", options={"players": 3}, rated=True)
    for player in players[2], players[1]:
        player.act(table, "resign")
    first, second, third = (rating(player, "rummy", 1)["rating"] for player in players[:3])
    assert first > second > third
    players[1].act(players[0].create(*players[1:], game="bughouse", rated=True), "resign")
    assert [rating(player, "bughouse", 1)["rating"] > 1500 for player in players] == [
        True,
        False,
        False,
        True,
    ]
    rivals = {"Bughouse": "1 0 0", "Rummy": "1 0 0", "two": "2 0 0", "three": "2 0 0"}  # not their partner
    eventually(lambda: scores(players[0], "one") == rivals)


def test_joint_winners_gain_more_than_the_third(club, organisers):
    players = club.members(*(f"joint-{number}" for number in range(5)))
    cup = Event(organisers[0], players, game="rummy", options={"players": 5}, rounds=1, rated=True)
    ranks = dict(zip(cup.players, [1, 1, 3, 4, 5], strict=True))
    assert cup.rule(cup.pair(1)[0], ranks=ranks).status_code == 201
    first, joint, third, fourth, fifth = (rating(player, "rummy", 1)["rating"] for player in players)
    assert first == joint > third > fourth > fifth


@pytest.mark.parametrize("rated", [True, False])
def test_a_record_follows_each_correction(club, organisers, rated):
    one, other = club.members(f"righted-{rated}", f"wronged-{rated}")
    cup = Event(organisers[0], [one, other], rated=rated)
    [pairing] = cup.pair(1)

    def shows(record):
        expected = {"Drop Four": record, other.name: record} if record else {}
        eventually(lambda: scores(other, one.name) == expected)

    cup.lose(pairing["matches"][0], one.name)
    shows("0 0 1")
    cup.rule(pairing, one.name)
    shows("1 0 0")
    assert scores(one, other.name) == {"Drop Four": "0 0 1", one.name: "0 0 1"}
    cup.rule(pairing)
    shows("0 1 0")
    cup.rule(pairing, kind="void")
    shows("")


def test_an_overturned_no_show_leaves_the_record(club, organisers):
    came, missed = club.members("punctual", "delayed")
    league = League(organisers[0], [came, missed], clock=LIVE)
    fixture = Fixture(club, league.start(1)[0], *league.players)
    came.post(f"matches/{fixture.open(*league.players)[0]}/join/")
    fixture.wait_out()
    fixture.post("no-show", came.name)
    eventually(lambda: scores(came, came.name))
    fixture.post("overturn", reason="A power cut")
    eventually(lambda: not scores(came, came.name))


@pytest.fixture
def corrected(new_club):
    """A beats B, then B beats C, and then the first result is overturned."""
    a, b, c = new_club.start().members("A", "B", "C")
    boss = Client(new_club.url, "boss", new_club.run("token", "boss", "--staff").stdout.strip())
    cup = Event(boss, [a, b], rated=True)
    [pairing] = cup.pair(1)
    cup.lose(pairing["matches"][0], "B")
    beat(b, c)
    rating(b, games=2)
    cup.rule(pairing, "B")
    eventually(lambda: rating(a)["rating"] < 1500)
    return cup, pairing, (a, b, c)


@pytest.mark.thorough
def test_ratings_follow_decisions_count_each_once_and_are_rebuilt_the_same(new_club, corrected):
    cup, pairing, (a, b, c) = corrected
    assert [rating(player)["games"] for player in (a, b, c)] == [1, 2, 1]
    before = figures(new_club)
    with new_club.database() as database:  # as if every task ran again
        database.execute(
            "INSERT INTO records_backlog (follower, match_id) "
            "SELECT 'ratings', id FROM records_match WHERE rated AND status = 'finished'"
        )
        database.execute("UPDATE ratings_result SET is_applied = false")
        eventually(lambda: not database.execute("SELECT FROM ratings_result WHERE NOT is_applied").rowcount)
        assert figures(new_club) == before
        database.execute("UPDATE ratings_rating SET mu = 0")
        database.execute(
            "UPDATE records_match SET outcome = NULL, status = 'playing' WHERE id = %s", pairing["matches"]
        )
        database.execute("UPDATE ratings_score SET wins = 9")
        database.execute("DELETE FROM ratings_ruling")
    assert "mended the rows of 1." in new_club.run("rebuild").stdout
    assert scores(a, "B") == {"Drop Four": "2 0 0", "A": "1 0 0", "C": "1 0 0"}
    assert figures(new_club) == before

    cup.rule(pairing, "A", kind="forfeit")
    rating(a, games=0)
    assert rating(b, games=1)["rating"] + rating(c)["rating"] == 3000
    before = figures(new_club)
    assert "mended the rows of 0." in new_club.run("rebuild").stdout
    assert figures(new_club) == before
