"""Drives a league through the API."""

from tests.support.club import eventually
from tests.support.events import Event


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


def fields(divisions):
    return ["".join(sorted(division.names)) for division in divisions]
