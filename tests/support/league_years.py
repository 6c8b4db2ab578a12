"""Runs leagues under a controlled clock, in the Django shell of a club of its own, and reports as JSON.

No server runs. In its place, `sweep` asks each job's own query what waits, and runs that task twice.
"""

import json
import random
from collections import Counter
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import time_machine
from django.apps import apps
from django.utils import timezone

from records import heartbeat, seating
from records.match.commands import Command
from records.match.decide import Moment, decide
from records.models import Match
from tests.support.in_process import beat, sweep
from yonder.accounts.models import User
from yonder.cli.projections import rebuild_all
from yonder.leagues.actions import joining, leaving, settings
from yonder.leagues.models import League, Place
from yonder.notices.models import Notice
from yonder.tournaments.models import Decision

PARIS = ZoneInfo("Europe/Paris")


def let_time_act(match_id):
    """As a web process's timer would: a flag falls, or a first move is missed."""
    table = seating.read_table(match_id)
    if steps := decide(table.log.match, None, Moment(heartbeat.now(), table.seed, ())):
        seating.append_now(match_id, steps)


def play(rng, absent):
    """Most games end at once. Some drag on a move at a time, and the absent never move."""
    beat()
    for row in Match.objects.filter(status="playing").prefetch_related("seats").order_by("leg__id"):
        mover = row.to_move[0]
        if row.due_at <= timezone.now():
            let_time_act(row.id)
        elif row.seats.all()[mover].user_id not in absent:
            command = Command("resign", rng.randrange(2))
            if row.seq > 4 or rng.random() < 0.08:
                match = seating.read_table(row.id).log.match
                command = Command("move", mover, rng.choice(match.game.legal_moves(match.state, mover)))
            seating.submit_now(row.id, command)


def stored():
    """Every table, but for the keys of the ratings' rows, which a rebuild makes anew."""
    tables = {}
    for model in apps.get_models():
        is_remade = model._meta.app_label in ("ratings", "study")
        columns = [f.attname for f in model._meta.fields if not (is_remade and f.attname == "id")]
        rows = model._default_manager.values_list(*columns)
        tables[model._meta.label] = Counter(
            repr([bytes(v) if isinstance(v, memoryview) else v for v in r]) for r in rows
        )
    return tables


def local(moment):
    return f"{moment.astimezone(PARIS):%d %b %H:%M}"


def five_seasons(clock, organiser):
    rng, everyone = random.Random(7), [User.objects.create_user(f"member-{n:02}") for n in range(52)]
    entered, resting, newcomers = set(everyone[:40]), set(), everyone[40:]
    league = settings.create(
        organiser,
        {
            "name": "Paris League",
            "game": "tafl",
            "options": {"size": 7},
            "rotation": [{"game": "amazons"}],
            "clock": {"days": 5},
            "rated": True,
            "division_size": 4,
            "promote": 1,
            "zone": "Europe/Paris",
            "starts_at": datetime(2027, 1, 25, 19, tzinfo=PARIS),
            "every_days": 21,
            "season_days": 14,
            "round_days": 3,
            "players": [member.username for member in everyone[:40]],
        },
    )

    def some(members, count):
        return rng.sample(sorted(members, key=lambda member: member.pk), min(count, len(members)))

    seasons, absent, notices = [], set(), {}
    while league.seasons.filter(closed_at__isnull=False).count() < 5:
        assert timezone.now().month < 6, "The league is stuck."
        clock.shift(timedelta(hours=rng.randrange(20, 70)))
        play(rng, absent)
        sweep()
        # Those of the first season are pruned before the last.
        begun = Notice.objects.filter(facts__what__kind="LeagueNews.BEGUN")
        notices.update(begun.values_list("pk", "user__username"))
        if (season := league.latest_season()) and season.number > len(seasons):
            places = Place.objects.filter(division__season=season)
            seasons.append(
                {
                    "started": local(season.started_at),
                    "deadline": local(season.deadline),
                    "entered": sorted(member.username for member in entered),
                    "places": [(place.entry.name, place.division.level) for place in places],
                }
            )
            absent, back, new = {one.pk for one in some(entered, 3)}, some(resting, 2), newcomers[:3]
            gone, newcomers = some(entered, 4), newcomers[3:]
            for member in gone:
                leaving.withdraw(member, league.id, {"after_season": member.pk % 2})
            for member in *back, *new:
                joining.join(member, league.id, {})
            entered, resting = entered - {*gone} | {*back, *new}, resting - {*back} | {*gone}
    before = stored()
    Place.objects.update(rank=1, move=0, figures={})
    told = rebuild_all()
    return {
        "seasons": seasons,
        "rebuilt": told,
        "changed": [table for table, rows in stored().items() if rows != before[table]],
        "endings": Counter(Match.objects.values_list("outcome__reason", flat=True)),
        "decisions": Counter(Decision.objects.values_list("kind", flat=True)),
        "notices": Counter(notices.values()),
    }


def daily(clock, organiser, first):
    clock.move_to(first.astimezone(UTC) - timedelta(hours=1))
    terms = {"name": "Daily", "game": "chomp", "players": ["member-00", "member-01"]}
    league = settings.create(organiser, terms | {"zone": "Europe/Paris", "starts_at": first, "every_days": 1})
    for _ in range(4 * 12 - 2):
        clock.shift(timedelta(hours=2))
        sweep()
    settings.change(organiser, league.id, {"every_days": None})
    return [local(season.started_at) for season in league.seasons.all()]


def main():
    with time_machine.travel(datetime(2027, 1, 20, tzinfo=UTC), tick=False) as clock:
        organiser = User.objects.create_user("organiser", is_organiser=True)
        report = five_seasons(clock, organiser)
        settings.change(organiser, League.objects.get().id, {"every_days": None})
        report["autumn"] = daily(clock, organiser, datetime(2027, 10, 29, 2, 30, tzinfo=PARIS))
        report["spring"] = daily(clock, organiser, datetime(2028, 3, 24, 20, tzinfo=PARIS))
    print(json.dumps(report))
