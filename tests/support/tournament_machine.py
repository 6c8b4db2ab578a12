"""Does ordinary things to a tournament in a random order, and checks after each what must always hold.

It runs in the Django shell of a club without a server, and acts through the API.
"""

import csv
import json
import random
import re
from collections import Counter

from asgiref.sync import async_to_sync

from records import seating
from records.match.commands import Command
from records.models import Match
from tests.support.in_process import beat, sweep
from tests.support.machines import DONE, Caller, has_scored_in_play
from yonder.accounts.models import User
from yonder.pairing import trf

FORMATS = ("swiss", "round_robin", "knockout")
PGN_POINTS = {"1-0": [1, 0], "0-1": [0, 1], "1/2-1/2": [0.5, 0.5], "*": [0, 0]}


class Machine(Caller):
    def __init__(self, seed):
        self.rng, self.steps, self.left_with = random.Random(seed), [], {}
        self.names = [f"t{seed}-{n}" for n in range(8)]
        self.users = {name: User.objects.create_user(name) for name in self.names}
        self.users["boss"] = User.objects.create_user(f"t{seed}-boss", is_organiser=True)
        self.format = FORMATS[seed % 3]
        terms = {
            "name": f"Cup {seed}",
            "game": "chess",
            "format": self.format,
            "players": self.names[: self.pick([4, 5, 6])],
            "rounds": 4 if self.format == "swiss" else None,
            "check_in": self.pick([False, False, True]),
            "is_open": self.pick([False, True]),
            "rated": True,
        }
        self.route = f"tournaments/{self.call('post', 'tournaments/', **terms).json()['id']}/"
        for name in terms["players"][1:]:
            self.post("check-in/", name)
        self.look()

    def look(self):
        sweep()
        self.event = self.get(self.route)
        self.table = self.get(f"{self.route}standings/")["results"]
        numbers = range(1, self.event["round"] + 1)
        self.rounds = [self.get(f"{self.route}rounds/{number}/")["pairings"] for number in numbers]
        self.entries = {entry["player"]: entry for entry in self.event["entries"]}

    # What people do

    def ask(self, route, name, **body):
        """As the player, or as the organiser for them."""
        self.post(route, self.pick([name, "boss"]), player=name, **body)

    def entrant(self):
        return self.pick(self.entries) or self.names[0]

    def games(self):
        return [pairing for pairings in self.rounds for pairing in pairings if pairing["players"][1:]]

    def join(self):
        gone = [name for name, entry in self.entries.items() if entry["status"] != "active"]
        self.ask("join/", self.pick(gone * 8 + self.names))

    def withdraw(self):
        self.ask("withdraw/", self.entrant())

    def disqualify(self):
        self.post("disqualify/", player=self.entrant(), reason="Seen")

    def remove(self):
        if entry := self.entries.get(self.entrant()):
            self.call("delete", f"{self.route}entries/{entry['id']}/")

    def bye(self):
        wish = self.pick([{}, {}, {}, {"cancel": True}, {"points": 0}, {"points": 1}])
        self.ask("byes/", self.entrant(), round=self.event["round"] + self.pick([1, 1, 2]), **wish)

    def change(self):
        if self.format == "swiss":
            self.call("patch", self.route, rounds=self.pick([2, 3, 4, 5]))
        else:
            self.call("patch", self.route, leaver_rule=self.pick(["forfeit", "annul"]))
            self.left_with.clear()  # struck results count again

    def pair(self):
        self.post("rounds/", number=self.event["round"] + 1, publish=self.rng.random() < 0.8)

    def pair_and_unpair(self):
        def facts():
            return self.table, self.entries, self.rounds, self.event["status"], self.event["rounds"]

        before, number = facts(), self.event["round"] + 1
        if self.post("rounds/", number=number).status_code == 201:
            assert self.call("delete", f"{self.route}rounds/{number}/").status_code == 200
            self.look()
            assert facts() == before

    def unpair(self):
        self.call("delete", f"{self.route}rounds/{self.event['round']}/")
        self.left_with.clear()  # a game that they had begun may be gone

    def play(self):
        beat()
        made = [match for pairing in self.games() for match in pairing["matches"]]
        for match in Match.objects.filter(id__in=made, status="playing").order_by("leg__id"):
            if self.rng.random() < 0.85:
                seating.submit_now(match.id, Command("resign", self.pick([0, 1])))

    def rule(self):
        if pairing := self.pick(self.games()):
            kind = self.pick(["played", "played", "played", "forfeit", "void"])
            winners = self.rng.sample(pairing["players"], 0 if kind == "void" else self.pick([0, 1, 1]))
            self.call("post", f"pairings/{pairing['id']}/result/", kind=kind, winners=winners, reason="Seen")
            for name in pairing["players"]:
                self.left_with.pop(name, None)  # an arbiter may correct a leaver's result

    def step(self):
        weights = {self.join: 3, self.withdraw: 2, self.disqualify: 0.7, self.remove: 0.5, self.change: 1}
        weights |= {self.pair: 5, self.pair_and_unpair: 2, self.unpair: 1, self.play: 5, self.rule: 3}
        weights[self.bye] = 4 if self.format == "swiss" else 0
        self.rng.choices([*weights], weights.values())[0]()
        self.look()
        self.check_leavers_do_not_score()
        self.check_pairings()
        self.check_files_agree()
        self.check_title()
        if self.format == "knockout" and self.rounds:
            self.check_bracket()

    # What must hold

    def check_leavers_do_not_score(self):
        """But for the game that they were playing when they withdrew."""
        playing = {name for pairing in self.games() if not pairing["result"] for name in pairing["players"]}
        if any(
            entry["status"] == "active" and name in self.left_with for name, entry in self.entries.items()
        ):
            self.left_with.clear()  # whoever comes back brings back the results that were struck
        for row in self.table:
            name = row["player"]
            assert row["status"] != "disqualified" or name not in playing, row
            if row["status"] != "active" and name not in playing:
                assert row["points"] <= self.left_with.setdefault(name, row["points"]), row

    def check_pairings(self):
        for pairings in self.rounds:
            seated = [name for pairing in pairings for name in pairing["players"]]
            assert len(seated) == len(set(seated)), pairings
        if self.format == "round_robin":
            met = Counter(frozenset(pairing["players"]) for pairing in self.games())
            assert set(met.values()) <= {1}, met
        assert self.event["round"] <= self.event["rounds"], self.event

    def check_files_agree(self):
        points = {row["player"]: row["points"] for row in self.table}
        sheet = csv.DictReader(self.export(self.route, "csv").splitlines())
        assert [*points.items()] == [(row["Name"], float(row["Points"])) for row in sheet]
        if not self.entries:
            return
        report = trf.read(self.export(self.route, "trf").splitlines())
        assert max(len(player.cells) for player in report.players) <= self.event["rounds"]
        players = {player.name: player for player in report.after(len(self.rounds))}
        assert points == {name: player.points for name, player in players.items()}
        results = self.pgn_results()
        for index, pairings in enumerate(self.rounds):
            for pairing in pairings:
                if pairing["result"] and len(pairing["matches"]) == 1:
                    scored = [players[name].cells[index].points for name in pairing["players"]]
                    assert PGN_POINTS[results[pairing["matches"][0]]] == scored, pairing

    def pgn_results(self):
        """By match."""

        async def gather(parts):
            return b"".join([part async for part in parts]).decode()

        reply = self.call("get", f"{self.route}export/", **{"as": "pgn"})
        text = async_to_sync(gather)(reply.streaming_content) if reply.streaming else ""
        return dict(re.findall(r'match ([\w-]+)"\].*?\[Result "(.*?)"', text, re.DOTALL))

    def check_title(self):
        for name in self.event["champions"]:
            row = next(row for row in self.table if row["player"] == name)
            assert (row["rank"], self.event["status"]) == (1, "finished"), row
            assert row["status"] != "disqualified", row
            assert has_scored_in_play(name, self.games()), row

    def check_bracket(self):
        for earlier, later in zip(self.rounds, self.rounds[1:], strict=False):
            winners = {name for pairing in earlier for name in pairing["result"]["winners"]}
            assert winners >= {name for pairing in later for name in pairing["players"]}, later
        page = self.client().get(f"/{self.route}bracket/").content.decode()
        named = re.search("Won by <b>(.*)</b>", page)
        assert (named[1].split(" and ") if named else []) == self.event["champions"]
        final = re.findall(r'class="won">.*?/">(.*?)</a>', page.partition("<h2>Final</h2>")[2])
        assert set(final) <= {row["player"] for row in self.table if row["rank"] == 1}, final


def main(seeds, steps):
    for seed in seeds:
        machine = Machine(seed)
        with machine.telling_steps(seed):
            for _ in range(steps):
                machine.step()
    print(json.dumps(DONE))
