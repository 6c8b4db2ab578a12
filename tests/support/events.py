"""Drives a tournament through the API."""

from tests.support.club import eventually

LIVE = {"initial": 600, "increment": 5}


class Event:
    def __init__(self, organiser, clients, **terms):
        self.organiser, self.players = organiser, {player.name: player for player in clients}
        terms = {"name": "Cup", "game": "drop-four", "format": "swiss", "players": [*self.players]} | terms
        made = organiser.post("tournaments/", **terms)
        assert made.status_code == 201, made.text
        self.id = made.json()["id"]
        self.route = f"tournaments/{self.id}/"

    @classmethod
    def imported(cls, organiser, report):
        made = upload(organiser, "tournaments/import/", report, game="chess")
        assert made.status_code == 201, made.text
        return cls.existing(organiser, made.json()["id"])

    @classmethod
    def existing(cls, organiser, event_id):
        event = cls.__new__(cls)
        event.organiser, event.players, event.id = organiser, {}, event_id
        event.route = f"tournaments/{event.id}/"
        return event

    def get(self, route="", **query):
        return self.organiser.get(self.route + route, **query)

    def post(self, route, by=None, **body):
        return (by or self.organiser).post(self.route + route, **body)

    def pair(self, number, **body):
        reply = self.post("rounds/", number=number, **body)
        assert reply.status_code == 201, reply.text
        return reply.json()["pairings"]

    def round(self, number):
        return self.get(f"rounds/{number}/").json()["pairings"]

    def rule(self, pairing, *winners, kind="played", by=None, **body):
        return (by or self.organiser).post(
            f"pairings/{pairing['id']}/result/", **{"kind": kind, "winners": winners, "reason": "Seen"} | body
        )

    def lose(self, match, name):
        """Once it has started."""
        eventually(lambda: self.organiser.state(match)["status"] == "playing")
        assert self.players[name].act(match, "resign").status_code == 201

    def draw(self, match, one, other):
        offer = self.players[one].act(match, "offer_draw").json()["seq"]
        assert self.players[other].act(match, "accept", offer=offer).status_code == 201

    def first_seats_win(self, pairings):
        for pairing in pairings:
            if not pairing["result"]:
                assert self.rule(pairing, pairing["players"][0]).status_code == 201

    def standings(self):
        return self.get("standings/").json()["results"]

    def points(self):
        return {row["player"]: row["points"] for row in self.standings()}

    def change(self, **settings):
        reply = self.organiser.patch(self.route, **settings)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def entry(self, name):
        return next(entry for entry in self.get().json()["entries"] if entry["player"] == name)

    def trail(self):
        return [decision["summary"] for decision in self.get("decisions/").json()["results"]]

    def file(self, form):
        return self.get("export/", **{"as": form}).text

    def page(self, path="", by=None):
        return (by or self.organiser).http.get(f"/{self.route}{path}").text

    def enter_list(self, content, **fields):
        return upload(self.organiser, f"{self.route}entries/import/", content, **fields)

    def status(self):
        return self.get().json()["status"]


def upload(client, route, content, **fields):
    return client.http.post(f"/api/v1/{route}", files={"file": ("file", content)}, data=fields)


def tables(pairings):
    return ["".join(pairing["players"]) for pairing in pairings]


COUNTING = """
from django.db import connection
from django.test import Client, utils
from yonder.accounts.queries import cached_club
cached_club.cache_clear()
with utils.CaptureQueriesContext(connection) as queries:
    assert Client().get({path!r}).status_code == 200
print(len(queries))
"""


def queries_for(club, path):
    """How many a visitor's request for the page takes."""
    counted = club.shell(COUNTING.format(path=path))
    assert counted.returncode == 0, counted.stderr
    return int(counted.stdout)
