"""Warnings and cards: the offences that a division shows, and what its players and arbiters see."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from django.db.models import QuerySet

from yonder.accounts.models import Player
from yonder.accounts.phrases import Phrase, in_words
from yonder.leagues.availability import Availability
from yonder.leagues.models import League, Offence, Sanction, Season
from yonder.leagues.phrases import Conduct
from yonder.tournaments.access import Caller, arbitrates
from yonder.tournaments.meetings import Meeting, meetings_of
from yonder.tournaments.progress import Progress


class Offender(NamedTuple):
    player_id: int
    cause: Phrase


def offences(season: Season, progress: Progress, given: Collection[str]) -> dict[str, Offender]:
    """By a key for each. Saying that one is away excuses it, but not once its warning has been given."""
    warns_for, away, found = season.conduct.get("warns_for", ()), Availability(season), {}
    for pairing in progress.published if warns_for else ():
        for meeting in meetings_of(progress, pairing):
            by_kind = {
                Offence.SILENCE: meeting.plan.silent,
                Offence.NO_SHOW: [one.pk for one in _absent(meeting)],
            }
            for kind in warns_for:
                for pk in by_kind[kind]:
                    if (key := f"{kind}:{pairing.id}:{pk}") in given or (
                        pk,
                        pairing.round,
                    ) not in away.absent:
                        cause = Conduct[Offence(kind).name](pairing=meeting, round=pairing.round)
                        found[key] = Offender(pk, cause)
    return found


def _absent(meeting: Meeting) -> Iterator[Player]:
    """Those who lost a game by not turning up, unless a ruling has taken its place."""
    progress, pairing = meeting.progress, meeting.pairing
    if pairing.ruling or meeting.board in pairing.board_rulings:
        return
    for leg in (one for one in meeting.legs if one.is_no_show):
        for entry, score in zip(meeting.entries, progress.scores(pairing, [leg]), strict=True):
            if not score and entry.status == "active" and entry.pk not in meeting.plan.excused:
                yield from meeting.players(entry)


def seen_by(user: Caller, league: League) -> QuerySet[Sanction]:
    every = Sanction.objects.filter(season__league=league).select_related("player__user", "season")
    return every if arbitrates(user, league) else every.filter(player__user=user.pk or 0)


def shown(sanctions: QuerySet[Sanction]) -> list[dict[str, Any]]:
    """The newest first."""
    return [
        {
            name: getattr(one, name)
            for name in ("id", "kind", "at", "status", "appeal", "answer", "awaits_answer")
        }
        | {
            "player": one.player.name,
            "season": one.season.number,
            "cause": one.text,
            "by_rule": bool(one.rule),
        }
        for one in in_words(sanctions.order_by("-id"))
    ]
