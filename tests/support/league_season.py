"""Plays a season of 20 teams of 6 under a controlled clock, in the Django shell of a club without a server.

Some players are slow, silent, absent or late. Now and then the jobs are cut off in the middle of their work,
as a restart would do. What each board should come to is worked out here, from what its players did.
"""

import json
import logging
import random
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import time_machine
from django.db import connection
from django.utils import timezone

from records import seating
from records.match.commands import Command
from records.match.refusal import Refusal
from tests.support.in_process import beat, sweep
from tests.support.league_years import let_time_act
from yonder.accounts.models import User
from yonder.leagues import agenda, inbox
from yonder.leagues.actions import absences, conduct, joining, settings, solo, vacancies
from yonder.leagues.models import Division, Sanction
from yonder.notices.models import Notice
from yonder.tournaments import suggestions
from yonder.tournaments.actions import appointments, free_hours, no_shows
from yonder.tournaments.meetings import meetings_of
from yonder.tournaments.models import Decision
from yonder.tournaments.progress import Progress

TEAMS, BOARDS, ALTERNATES, ROUNDS = 20, 6, 9, 3
START = datetime(2027, 3, 8, 9, tzinfo=UTC)  # a Monday. New York's clocks change in the first week.
ZONES = ["UTC", "Europe/Paris", "America/New_York", "Asia/Kolkata", "America/Los_Angeles"]
TERMS = {"name": "Weekly", "game": "drop-four", "format": "swiss", "rounds": ROUNDS, "boards": BOARDS}
TERMS |= {"clock": {"initial": 2700, "increment": 45}, "starts_at": START, "round_days": 7}
TERMS |= {"contact_hours": 48, "play_hours": 162, "no_show_minutes": 20, "silence_rule": "replace"}
TERMS |= {"has_alternates": True, "needs_approval": False, "warns_for": ["silence", "no_show"]}
TERMS |= {"warnings_per_card": 1, "cards_per_red": 2}
HABITS = {"prompt": 76, "slow": 8, "silent": 9, "late": 7}


class Restart(BaseException):
    pass


class Season:
    def __init__(self, seed, clock):
        self.rng, self.clock, self.seen, self.faults = random.Random(seed), clock, Counter(), []
        self.boss = User.objects.create_user("boss", is_organiser=True)
        self.league = settings.create(self.boss, TERMS)
        self.users = {n: User.objects.create_user(f"player-{n}") for n in range(TEAMS * BOARDS + ALTERNATES)}
        self.by_id = {user.pk: user for user in self.users.values()}
        self.habits = {user: self.habit() for user in self.users.values()}  # kept, so that some offend twice
        for team in range(TEAMS):
            squad = [self.users[team * BOARDS + board] for board in range(BOARDS)]
            joining.join(
                squad[0], self.league.id, {"team": f"Team {team}", "players": [one.username for one in squad]}
            )
        self.alternates = list(self.users.values())[TEAMS * BOARDS :]
        self.absent, self.offences, self.reminders = set(), Counter(), Counter()
        for user in self.users.values():
            zone = ZoneInfo(self.rng.choice(ZONES))
            free = (START.replace(day=13, hour=hour).astimezone(zone) for hour in range(14, 21))
            free_hours.mark(user, zone.key, [one.weekday() * 24 + one.hour for one in free])
            if user in self.alternates:
                solo.sign_up(user, self.league.id, {})
            elif missed := [number for number in range(1, ROUNDS + 1) if self.rng.random() < 0.04]:
                absences.mark(user, self.league.id, None, None, missed)
                self.absent |= {(user, number) for number in missed}

    def habit(self):
        return self.rng.choices([*HABITS], HABITS.values())[0]

    def go_to(self, moment):
        self.clock.move_to(moment)
        while self.rng.random() < 0.6:
            self.cut_off_jobs(after=self.rng.randrange(5, 150))
        sweep()

    def cut_off_jobs(self, after):
        queries = iter(range(after))

        def count(execute, *arguments):
            if next(queries, None) is None:
                raise Restart
            return execute(*arguments)

        try:
            with connection.execute_wrapper(count):
                sweep()
        except Restart:
            self.seen["restarts"] += 1
            connection.close()

    def boards(self, number):
        progress = Progress(Division.objects.get().tournament)
        return [
            meeting for pairing in progress.of_round(number) for meeting in meetings_of(progress, pairing)
        ]

    def players(self, meeting):
        return [self.by_id[meeting.players(team)[0].user_id] for team in meeting.entries]

    def count_cards(self):
        self.barred = {user for user, count in self.offences.items() if count >= 2}

    def is_away(self, user, number):
        return (user, number) in self.absent or user in self.barred

    def make_contact(self, number, habits):
        """Each accepts their opponent's offer, or offers the first time that the fixture's page shows."""
        for meeting in self.boards(number):
            if meeting.plan.starts_at or any(self.is_away(one, number) for one in self.players(meeting)):
                continue
            now = timezone.now()
            offered = [time for team in meeting.entries for time in meeting.offered(team, now)]
            for user, team in zip(self.players(meeting), meeting.entries, strict=True):
                if self.habits[user] in habits and not meeting.offered(team, now):
                    offered = offered or [
                        suggestions.for_player(meeting, user.pk, now)["windows"][0]["times"][0]["at"]
                    ]
                    appointments.offer(
                        user, meeting.pairing.id, {"times": offered, "board": meeting.board + 1}
                    )

    def answer_requests(self):
        for user in self.alternates:
            for request in agenda.requests(user.pk):
                with suppress(Refusal):  # they have just taken another board
                    vacancies.answer(user, self.league.id, request.id, accepts := self.rng.random() < 0.7)
                    self.seen["stand-ins"] += accepts
                    self.habits[user] = "prompt"

    def play(self, number, start):
        """Returns the winner of each game that is played."""
        self.go_to(start - timedelta(minutes=30))
        self.go_to(start)
        winners, waiting = {}, []
        for meeting in (one for one in self.boards(number) if one.plan.starts_at == start):
            players, [leg] = self.players(meeting), meeting.legs
            self.reminders.update((user.pk, "GAME_SOON") for user in players)
            present = [user for user in players if self.habits[user] != "late"]
            for seat in seating.read_table(leg.match_id).seats:
                if self.by_id[seat.user_id] in present:
                    seating.join_match(
                        leg.match_id, seat.user_id, lambda table, seat=seat: table.seats_of(seat.user_id)
                    )
            if present[1:]:
                let_time_act(leg.match_id)
                table, (winner, loser) = seating.read_table(leg.match_id), self.rng.sample(players, 2)
                if table.log.match.status == "playing":
                    seating.submit_now(leg.match_id, Command("resign", table.seats_of(loser.pk)[0]))
                winners[meeting.key] = winner
            elif present:
                waiting.append((present[0], meeting.pairing.id))
                self.offences.update(set(players) - set(present))
        self.go_to(start + timedelta(minutes=21))
        for user, pairing_id in waiting:
            no_shows.claim(user, pairing_id)
            self.seen["no-shows"] += 1
        return winners

    def week(self, number):
        monday = START + timedelta(weeks=number - 1)
        self.go_to(monday + timedelta(minutes=1))
        self.count_cards()
        self.seen["barred"] += len(self.barred)
        for hours in 2, 4:
            self.go_to(monday + timedelta(hours=hours, minutes=2))
            self.answer_requests()
        self.go_to(monday + timedelta(hours=6))
        self.make_contact(number, {"prompt", "late"})
        held = [
            players
            for players in map(self.players, self.boards(number))
            if not any(self.is_away(user, number) for user in players)
        ]
        self.go_to(monday + timedelta(hours=43))
        self.reminders.update(
            (user.pk, "CONTACT_SOON")
            for players in held
            for user in players
            if self.habits[user] in ("slow", "silent")
        )
        self.make_contact(number, {"prompt", "late", "slow"})
        self.offences.update(user for players in held for user in players if self.habits[user] == "silent")
        self.count_cards()
        for hours in 53, 55.1:
            self.go_to(monday + timedelta(hours=hours))
            self.answer_requests()
        self.go_to(monday + timedelta(hours=56))
        self.make_contact(number, {"prompt", "late", "slow"})
        winners = {}
        for start in sorted({one.plan.starts_at for one in self.boards(number) if one.plan.starts_at}):
            winners |= self.play(number, start)
        self.go_to(monday + timedelta(hours=150))
        self.reminders.update(
            (user.pk, "PLAY_SOON")
            for one in self.boards(number)
            if one.key not in winners
            and self.expected(one, number, winners)[0] != "no-show"
            and not any(self.is_away(user, number) for user in self.players(one))
            for user in self.players(one)
        )
        self.go_to(monday + timedelta(hours=163))
        self.check(number, winners)
        self.appeal()

    def expected(self, meeting, number, winners):
        """How the rules end a board, and who wins it."""
        players = self.players(meeting)
        here = [user for user in players if not self.is_away(user, number)]
        trying = [user for user in players if self.habits[user] != "silent"]
        punctual = [user for user in players if self.habits[user] != "late"]
        if not here[1:]:
            return "away", here
        if not trying[1:]:
            return "silence", trying
        if not punctual[1:]:
            return "no-show" if punctual else "nobody came", punctual
        return "played", [winners[meeting.key]]

    def check(self, number, winners):
        for meeting in self.boards(number):
            how, won = self.expected(meeting, number, winners)
            self.seen[how] += 1
            result = meeting.result
            found = result and (result.kind, [self.players(meeting)[place] for place in result.winners])
            if found != ("played" if how == "played" else "forfeit", won):
                self.faults.append(f"{meeting.key}: {found}, and not {how} {won}")

    def appeal(self):
        """The organiser learns of it from the inbox, and lets it stand."""
        if sanction := Sanction.objects.filter(appeal="", status="stands").first():
            conduct.appeal(sanction.player.user, self.league.id, sanction.pk, "I was ill")
            self.seen.update(f"inbox: {item.kind}" for item in inbox.items(self.boss, timezone.now()))
            conduct.decide(self.boss, self.league.id, sanction.pk, True, "Say so in time")

    def report(self):
        sent = Counter(
            (one.user_id, one.facts["what"]["kind"].partition(".")[2])
            for one in Notice.objects.filter(kind="reminder")
        )
        warned = Counter(one.player.user for one in Sanction.objects.filter(kind="warning", status="stands"))
        return {
            "seen": self.seen,
            "faults": self.faults,
            "reminders": {
                "sent": sent.total(),
                "missing": list(self.reminders - sent),
                "extra": list(sent - self.reminders),
            },
            "warnings": [str(user) for user in (warned - self.offences) + (self.offences - warned)],
            "organiser": sorted(set(Decision.objects.filter(by=self.boss).values_list("kind", flat=True))),
            "is_closed": bool(self.league.seasons.get().closed_at),
        }


def main(seed):
    logging.disable(logging.WARNING)  # all the news that no server is there to take
    with time_machine.travel(START - timedelta(days=1), tick=False) as clock:
        beat()
        season = Season(seed, clock)
        for number in range(1, ROUNDS + 1):
            season.week(number)
    print(json.dumps(season.report()))
