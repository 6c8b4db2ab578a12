"""Drives a league through the API."""

from datetime import UTC, datetime, timedelta
from itertools import count

from tests.support.club import eventually
from tests.support.events import Event

LIVE = {"initial": 600, "increment": 5}


class Division(Event):
    def __init__(self, league, shown):
        self.organiser, self.players, self.names = league.organiser, league.players, shown["players"]
        self.id = shown["tournament"]
        self.route = f"tournaments/{self.id}/"

    def fixtures(self):
        rounds = range(1, self.get().json()["round"] + 1)
        return [pairing for number in rounds for pairing in self.round(number) if pairing["players"][1:]]

    def between(self, *names):
        return next(pairing for pairing in self.fixtures() if set(pairing["players"]) == set(names))

    def end_in_order(self, order):
        for pairing in self.fixtures():
            if not pairing["result"]:
                assert self.rule(pairing, min(pairing["players"], key=order.index)).status_code == 201


class League:
    def __init__(self, organiser, clients, **terms):
        self.organiser, self.players = organiser, {player.name: player for player in clients}
        usual = {"name": "Ladder", "game": "drop-four", "division_size": 4, "promote": 1}
        made = organiser.post("leagues/", **usual | {"players": [*self.players]} | terms)
        assert made.status_code == 201, made.text
        self.id = made.json()["id"]
        self.route = f"leagues/{self.id}/"

    @classmethod
    def at(cls, route, organiser, clients):
        """One that was made in another way."""
        league = cls.__new__(cls)
        league.route, league.organiser, league.players = route, organiser, {one.name: one for one in clients}
        return league

    def get(self, route=""):
        return self.organiser.get(self.route + route).json()

    def post(self, route, by=None, **body):
        return (by or self.organiser).post(self.route + route, **body)

    def start(self, number):
        reply = self.post("seasons/", number=number)
        assert reply.status_code == 201, reply.text
        return [Division(self, shown) for shown in reply.json()["divisions"]]

    def table_when(self, check, season=1, level=1):
        """Its rows by name, once the league has taken in what is looked for."""

        def rows():
            found = {
                row["player"]: row for row in self.get(f"seasons/{season}/")["divisions"][level - 1]["table"]
            }
            return check(found) and found

        return eventually(rows)


def hence(**delay):
    return (datetime.now(UTC).replace(microsecond=0) + timedelta(**delay)).isoformat().replace("+00:00", "Z")


class Fixture:
    def __init__(self, club, division, *names):
        self.club, self.division, self.id = club, division, division.between(*names)["id"]

    def get(self):
        return self.division.organiser.get(f"pairings/{self.id}/").json()

    def post(self, route, by=None, **body):
        return self.division.players.get(by, self.division.organiser).post(
            f"pairings/{self.id}/{route}/", **body
        )

    def page(self):
        return self.division.organiser.http.get(f"/{self.division.route}fixtures/{self.id}/").text

    def agree(self, at, *names):
        return [self.post("times", name, times=[at]) for name in names][-1]

    def open(self, *names):
        return self.agree(hence(), *names).json()["matches"]

    def wait_out(self):
        with self.club.database() as database:
            database.execute(
                "UPDATE tournaments_tournament SET no_show_minutes = 0 WHERE id = %s", [self.division.id]
            )

    def let_a_day_pass(self):
        with self.club.database() as database:
            database.execute(
                "UPDATE tournaments_appointment SET starts_at = now() - '1d'::interval WHERE pairing_id = %s",
                [self.id],
            )
            database.execute(
                "UPDATE tournaments_tournament SET due_at = now() WHERE id = %s", [self.division.id]
            )


def notices(member, kind):
    """Their texts, the oldest first."""
    return [one["text"] for one in member.get("notices/").json()["results"][::-1] if one["kind"] == kind]


def fields(divisions):
    return ["".join(sorted(division.names)) for division in divisions]


_team_numbers = count()


class Teams:
    """Rooks (a, b, c) against Pawns (d, e), who have no other games. Members go by their first letters."""

    def __init__(self, club, organiser, clock, **terms):
        number = next(_team_numbers)
        members = club.members(*(f"{letter}-team-{number}" for letter in "abcde"))
        self.by = {member.name[0]: member for member in members}
        self.league = League(organiser, members, players=[], boards=2, clock=clock, rated=True, **terms)
        for team, squad in {"Rooks": "abc", "Pawns": "de"}.items():
            self.league.post("join/", self.by[squad[0]], team=team, players=self.names(squad))
        self.fixture = Fixture(club, self.league.start(1)[0], "Rooks", "Pawns")

    def names(self, letters):
        return [self.by[letter].name for letter in letters]

    def save(self, team, letters, **more):
        return self.league.post("team/", team=team, players=self.names(letters), **more)

    def substitute(self, board, letter, **more):
        return self.fixture.post(
            "substitute", self.by["a"].name, board=board, player=self.by[letter].name, **more
        )

    def seated(self):
        states = map(self.league.organiser.state, self.fixture.get()["matches"])
        return ["".join((seat["user"] or "-")[0] for seat in state["seats"]) for state in states]

    def squad(self):
        rooks = self.league.get()["entries"][0]
        return rooks["captain"][0], "".join(name[0] for name in rooks["players"])
