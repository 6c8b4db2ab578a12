"""A league of teams in the middle of its week."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

from django.utils import timezone

from yonder.accounts.models import User
from yonder.leagues.actions import absences, conduct, joining, posts, schedule, seasons, settings, solo
from yonder.leagues.models import Sanction
from yonder.tournaments.actions import appointments, free_hours, talk
from yonder.tournaments.models import Pairing

EVENINGS = [day * 24 + hour for day in range(7) for hour in range(18, 22)]


def fill(organiser: User, members: Sequence[User], terms: Mapping[str, Any]) -> None:
    league = settings.create(organiser, terms)
    first, second, absent, opponent, *alternates = members
    for team, squad in {"Demo Rooks": [first, absent], "Demo Pawns": [second, opponent]}.items():
        joining.join(squad[0], league.id, {"team": team, "players": [one.username for one in squad]})
    for member in alternates:
        solo.sign_up(member, league.id, {})
    for number, member in enumerate(members):
        free_hours.mark(member, "Europe/Paris" if number % 2 else "UTC", EVENINGS)
    absences.mark(absent, league.id, None, None, [1])
    seasons.start(organiser, league.id, 1)
    posts.post(organiser, league.id, "Welcome to the season. Offer your opponent a time within two days.")
    fixture = Pairing.objects.get(round__tournament__division__season__league=league).pk
    evening = timezone.now().replace(hour=19, minute=0, second=0, microsecond=0) + timedelta(days=2)
    appointments.offer(second, fixture, {"times": [evening], "board": 1})
    talk.write(
        second, fixture, "Could we play a day after the deadline, if that evening does not suit?", True
    )
    conduct.give(organiser, league.id, opponent.username, "warning", "A demo of a warning")
    conduct.appeal(opponent, league.id, Sanction.objects.get().pk, "This is a demo of an appeal.")
    schedule.advance(league.id, timezone.now())
