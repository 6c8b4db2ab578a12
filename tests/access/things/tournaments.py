"""Tournaments, online and over the board."""

import re
from functools import cached_property as thing

LIVE = {"initial": 3600, "increment": 5}
FIELD = ["player", "suspended", "north", "south"]


class TournamentThings:
    def _tournament(self, **terms):
        usual = {"name": "Cup", "game": "drop-four", "format": "swiss", "rounds": 3, "clock": LIVE}
        people = {"players": FIELD, "arbiters": ["helper", "suspended"]}
        return self.owner.api("tournaments/", **usual | people | terms)["id"]

    @thing
    def tournament(self):
        return self._tournament()

    @thing
    def closed_tournament(self):
        return self._tournament(players=[], is_open=False)

    @thing
    def knockout(self):
        return self._tournament(format="knockout")

    @thing
    def previewed(self):
        self.owner.api(f"tournaments/{self.tournament}/rounds/", number=1, publish=False)
        return self.tournament

    @thing
    def previewed_pairing(self):
        return self.owner.api(f"tournaments/{self.previewed}/rounds/1/", "GET")["pairings"][0]["id"]

    @thing
    def running(self):
        return self._tournament(players=FIELD[:2], no_show_minutes=0)

    @thing
    def pairing(self):
        return self.owner.api(f"tournaments/{self.running}/rounds/", number=1)["pairings"][0]["id"]

    @thing
    def leg(self):
        return self.owner.api(f"pairings/{self.pairing}/", "GET")["matches"][0]

    @thing
    def paired(self):
        return self.pairing and self.running

    @thing
    def entry(self):
        query = """SELECT e.id FROM tournaments_entry AS e JOIN tournaments_entryplayer ON entrant_id = e.id
            JOIN accounts_player AS p ON p.id = player_id JOIN accounts_user AS u ON u.id = user_id
            WHERE tournament_id = %s AND username = 'north'"""
        return self.stage.sql(query, self.tournament)

    @thing
    def decision(self):
        self.owner.api(f"pairings/{self.pairing}/time/", player="player", seconds=1, reason="Late")
        return self.stage.sql("SELECT max(id) FROM tournaments_decision")

    @thing
    def evening(self):
        made = self._tournament(venue="over_the_board", players=[], players_report=True)
        for name in "Ann", "Bo", "Cy", "Di":
            self.owner.api(f"tournaments/{made}/entries/", name=f"{name} {made}")
        return made

    @thing
    def board(self):
        return self.owner.api(f"tournaments/{self.evening}/rounds/", number=1)["pairings"][0]["id"]

    @thing
    def in_hall(self):
        return self.board and self.evening

    @thing
    def slip(self):
        page = self.owner.send("GET", f"/tournaments/{self.in_hall}/rounds/1/slips/").text
        return re.search(r"/slips/([0-9]+[.][^/]+)/", page)[1]

    @thing
    def registered(self):
        return self.owner.api("register/", name="Jo Bloggs", namesake=True)["id"]

    @thing
    def duplicate(self):
        return self.owner.api("register/", name="Jo Blogs", namesake=True)["id"]

    @thing
    def series(self):
        return self.owner.api("series/", name="Winter", tournaments=[self.in_hall])["id"]
