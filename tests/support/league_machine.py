"""Does ordinary things to a league in a random order, and checks after each what must always hold.

It runs in the Django shell of a club without a server, under a controlled clock, and acts through the API.
"""

import csv
import json
import random
from datetime import UTC, datetime, timedelta

import time_machine
from django.utils import timezone

from records import seating
from records.match.commands import Command
from records.models import Match
from tests.support.league_years import beat, let_time_act, stored, sweep
from tests.support.machines import DONE, Caller, has_scored_in_play
from yonder.accounts.models import User
from yonder.cli.projections import rebuild_all
from yonder.pairing import trf
from yonder.tournaments.models import Leg


class Machine(Caller):
    def __init__(self, seed, clock):
        self.rng, self.clock, self.steps = random.Random(seed), clock, []
        self.has_teams, self.is_live = seed % 2, seed // 2 % 2
        names = [f"s{seed}-{n:02}" for n in range(14 if self.has_teams else 9)]
        self.users = {name: User.objects.create_user(name) for name in names}
        self.users["boss"] = User.objects.create_user(f"s{seed}-boss", is_organiser=True)
        self.names, self.left_with, self.seats_seen, self.exported = names, {}, set(), {}
        terms = {
            "name": f"League {seed}",
            "game": "drop-four",
            "clock": {"initial": 3000} if self.is_live else {"days": 9},
            "rated": True,
            "division_size": 2 if self.has_teams and seed % 3 else 3,
            "promote": 1,
            "season_days": 30,
            "round_days": self.rng.choice([0, 2]),
            "leaver_rule": self.rng.choice(["forfeit", "annul"]),
            "deadline_rule": self.rng.choice(["draw", "slower", "void"]),
        }
        terms |= {"boards": 2} if self.has_teams else {"players": names[:7], "legs": self.rng.choice([1, 2])}
        self.route = f"leagues/{self.call('post', 'leagues/', **terms).json()['id']}/"
        for first in range(0, 12, 3) if self.has_teams else ():
            self.post("join/", names[first], team=f"Team {first}", players=names[first : first + 3])
        self.post("seasons/", number=1)
        self.look()

    def look(self):
        sweep()
        self.league = self.get(self.route)
        self.season = self.get(f"{self.route}seasons/{self.league['season']}/")
        self.draft = self.get(f"{self.route}draft/")
        self.pairings = [
            pairing
            for route in (f"tournaments/{one['tournament']}/" for one in self.season["divisions"])
            for number in range(1, self.get(route)["round"] + 1)
            for pairing in self.get(f"{route}rounds/{number}/")["pairings"]
            if pairing["players"][1:]
        ]

    # What people do

    def side(self, name=None):
        sides = self.league["entries"]
        return next(side for side in sides if side["player"] == name) if name else self.pick(sides)

    def speaker(self, name):
        return self.side(name).get("captain", name)

    def undecided(self):
        return self.pick(pairing for pairing in self.pairings if not pairing["result"])

    def join(self):
        self.post("join/", self.pick(self.names))

    def withdraw(self):
        side = self.side()
        name = self.pick(side["players"][1:] if self.rng.random() < 0.8 else ()) or self.speaker(
            side["player"]
        )
        self.post("withdraw/", name, after_season=not self.has_teams and self.rng.random() < 0.4)

    def disqualify(self):
        self.post("disqualify/", player=self.side()["player"], reason="Seen")

    def transfer(self):
        old, new = self.side(), self.side()
        taken = {name for side in self.league["entries"] for name in side["players"]}
        name = self.pick([*sorted(set(self.names) - taken), *old["players"][1:]])
        if name and name != old["captain"]:
            self.post("withdraw/", name)
            self.post("team/", new["captain"], team=new["player"], players=[name, *new["players"]])

    def reorder(self):
        side = self.side()
        players = self.rng.sample(side["players"], len(side["players"]))
        self.post(
            "team/", team=side["player"], players=players, captain=self.pick(players) or side["captain"]
        )

    def substitute(self):
        if pairing := self.undecided():
            side = self.side(self.pick(pairing["players"]))
            change = {"board": self.pick([1, 2]), "player": self.pick(side["players"]) or side["captain"]}
            self.call("post", f"pairings/{pairing['id']}/substitute/", side["captain"], **change)

    def offer(self):
        if pairing := self.undecided():
            at = timezone.now() + timedelta(days=self.pick([0, 0, 0, 1, 9]))
            for name in self.rng.sample(pairing["players"], self.pick([1, 2, 2])):
                self.call("post", f"pairings/{pairing['id']}/times/", self.speaker(name), times=[at])

    def play(self):
        """Some sit down, move, resign or claim a no-show."""
        beat()
        made = [match for pairing in self.pairings for match in pairing["matches"]]
        for row in Match.objects.filter(id__in=made, status__in=("waiting", "playing")).order_by("leg__id"):
            row.refresh_from_db()
            if row.status == "waiting":
                for seat in row.seats.filter(joined=False).order_by("number"):
                    if self.rng.random() < 0.7:
                        seating.join_match(row.id, seat.user_id, lambda _, seat=seat: [seat.number])
            elif row.status == "playing" and not row.to_move:
                let_time_act(row.id)  # which starts it
            elif row.status == "playing" and self.rng.random() < 0.4:
                match, mover = seating.read_table(row.id).log.match, row.to_move[0]
                move = Command("move", mover, self.pick(match.game.legal_moves(match.state, mover)))
                seating.submit_now(row.id, self.pick([move, Command("resign", self.pick([0, 1]))]))

    def claim(self):
        self.play()
        self.wait(minutes=11)
        made = [match for pairing in self.pairings for match in pairing["matches"]]
        waiting = Leg.objects.filter(match__in=made, match__status="waiting", match__seats__joined=True)
        if found := waiting.order_by("id").values_list("pairing", "match__seats__user__username").first():
            self.call("post", f"pairings/{found[0]}/no-show/", found[1])

    def rule(self):
        pairing, kind = self.pick(self.pairings), self.pick(["played", "played", "forfeit", "void"])
        ruling = {"kind": kind, "winners": [self.pick(pairing["players"])] if kind != "void" else []}
        if self.has_teams and kind == "played":
            own = self.pick([0, 1, 1.5])
            ruling = {"kind": kind, "scores": dict(zip(pairing["players"], [own, 2 - own], strict=True))}
        self.call("post", f"pairings/{pairing['id']}/result/", reason="Seen", **ruling)
        self.left_with.clear()  # an arbiter may correct a leaver's result

    def overturn(self):
        forfeited = (one for one in self.pairings if one["result"] and one["result"]["kind"] == "forfeit")
        pairing = self.pick(forfeited) or self.pick(self.pairings)
        self.call("post", f"pairings/{pairing['id']}/overturn/", reason="Seen")

    def move_deadline(self):
        deadline = timezone.now() + timedelta(days=self.pick([0.5, 3, 20]))
        self.call("patch", f"{self.route}seasons/{self.season['number']}/", deadline=deadline)

    def wait(self, **delay):
        self.clock.shift(timedelta(**delay or {"hours": self.pick([2, 25, 50])}))
        beat()
        for match in Match.objects.filter(status="playing", due_at__lte=timezone.now()):
            let_time_act(match.id)

    def next_season(self):
        self.post(f"seasons/{self.season['number']}/close/")
        self.look()
        self.check()
        started = self.post("seasons/", number=self.season["number"] + 1)
        if started.status_code == 201:
            drawn = [[one["player"] for one in division["entries"]] for division in self.draft["divisions"]]
            assert [division["players"] for division in started.json()["divisions"]] == drawn

    def step(self):
        weights = {self.join: 3, self.withdraw: 2, self.disqualify: 0.2, self.play: 5, self.rule: 2}
        weights |= {self.overturn: 1.5, self.move_deadline: 1, self.wait: 2, self.next_season: 1}
        if self.has_teams:
            weights |= {self.transfer: 3, self.reorder: 2, self.substitute: 4}
        if self.is_live:
            weights |= {self.offer: 6, self.claim: 4}
        action = self.next_season if self.season["closed_at"] and self.rng.random() < 0.5 else None
        (action or self.rng.choices([*weights], weights.values())[0])()
        self.look()
        self.check()

    # What must hold

    def check(self):
        for division in self.season["divisions"]:
            self.check_files_agree(division)
            self.check_leavers_do_not_score(division)
        self.check_draft_agrees()
        self.check_title()
        for pairing in self.pairings:
            if pairing.get("starts_at") and not pairing["result"]:
                assert pairing["starts_at"] < self.season["deadline"], pairing
            if self.has_teams:
                self.check_boards(pairing)

    def check_files_agree(self, division):
        route = f"tournaments/{division['tournament']}/"
        table = [(row["player"], row["points"]) for row in division["table"]]
        assert table == [(row["player"], row["points"]) for row in self.get(f"{route}standings/")["results"]]
        if self.exported.get(route) == table:
            return
        self.exported[route] = table
        sheet = self.export(route, "csv")
        assert table == [(row["Name"], float(row["Points"])) for row in csv.DictReader(sheet.splitlines())]
        if not self.has_teams:
            report = trf.read(self.export(route, "trf").splitlines())
            assert dict(table) == {player.name: player.points for player in report.players}

    def check_leavers_do_not_score(self, division):
        for row in division["table"]:
            if row["status"] != "active":
                key = division["tournament"], row["player"]
                assert row["points"] <= self.left_with.setdefault(key, row["points"]), row
                assert row["zone"] != "promotion", row

    def check_draft_agrees(self):
        levels = {one["id"]: d["level"] for d in self.draft["divisions"] for one in d["entries"]}
        for division in self.season["divisions"]:
            for row in division["table"]:
                if row["zone"] == "promotion":
                    assert levels.get(row["id"], 99) < division["level"], (row, self.draft)
                    assert has_scored_in_play(row["player"], self.pairings), row
                drop = levels.get(row["id"], 0) - division["level"]
                assert drop <= (row["zone"] == "relegation"), (row, self.draft)

    def check_title(self):
        if champion := self.league["seasons"][-1]["champion"]:
            row = next(row for row in self.season["divisions"][0]["table"] if row["player"] == champion)
            assert row["status"] == "active", row
            assert has_scored_in_play(champion, self.pairings), row

    def check_boards(self, pairing):
        fielded = [name for lineup in pairing["lineups"].values() for name in lineup if name]
        assert len(fielded) == len(set(fielded)), pairing
        for leg in Leg.objects.filter(pairing=pairing["id"]):
            table = seating.read_table(leg.match_id)
            for number, seat in enumerate(table.seats):
                team = pairing["players"][(number + leg.number) % 2]
                assert seat.name == pairing["lineups"][team][leg.number], pairing
                is_new = (leg.match_id, seat.name) not in self.seats_seen
                has_yet_to_move = not table.log.match.over and not table.log.match.last_move_of(number)
                if seat.name and (is_new or has_yet_to_move):
                    assert seat.name in self.side(team)["players"], (seat.name, pairing)
                self.seats_seen.add((leg.match_id, seat.name))


def main(seeds, steps):
    with time_machine.travel(datetime(2027, 1, 20, tzinfo=UTC), tick=False) as clock:
        for seed in seeds:
            machine = Machine(seed, clock)
            with machine.telling_steps(seed):
                for _ in range(steps):
                    clock.shift(timedelta(seconds=1))
                    machine.step()
            machine.post(f"seasons/{machine.season['number']}/close/")
        sweep()
        before = stored()
        rebuild_all()
        figures = ("leagues.Place", "ratings.Change", "ratings.Rating", "ratings.Score")
        changed = [table for table, rows in stored().items() if table in figures and rows != before[table]]
    print(json.dumps({"done": DONE, "changed": changed}))
