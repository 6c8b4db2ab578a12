"""What a league does to the tournaments that are its divisions."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from yonder.accounts.models import Player, User
from yonder.accounts.phrases import Phrase
from yonder.live import news
from yonder.tournaments.actions import settings
from yonder.tournaments.actions.base import record
from yonder.tournaments.formats import FORMATS
from yonder.tournaments.models import Competition, Entry, Leg, Tournament
from yonder.tournaments.phrases import Trail
from yonder.tournaments.progress import Progress


def create(league: Competition, tiebreaks: list[str] | None, **fields: Any) -> Tournament:
    """Run by the league's people. Without tie-breaks, it has its format's."""
    order = list(FORMATS[fields["format"]].tiebreaks if tiebreaks is None else tiebreaks)
    tournament = Tournament.objects.create(
        is_managed=True, is_open=False, organiser_id=league.organiser_id, tiebreaks=order, **fields
    )
    tournament.arbiters.set(league.arbiters.all())
    tournament.co_organisers.set(league.co_organisers.all())
    return tournament


def mark_as_read(tournament: Tournament) -> None:
    Tournament.objects.filter(pk=tournament.pk).update(news_at=None)


def end_by(tournaments: QuerySet[Tournament], now: datetime) -> None:
    tournaments.exclude(deadline__lte=now).update(deadline=now)


def set_deadline(by: User, progress: Progress, deadline: datetime, what: Phrase) -> None:
    progress.tournament.deadline = deadline
    record(progress.tournament, by, "deadline", what)


def set_squad(entry: Entry, squad: list[Player], captain: Player | None) -> None:
    entry.players, entry.captain = squad, captain
    entry.save(update_fields=["captain"])
    Entry.store_players(entry)


def rename_team(entries: QuerySet[Any, Any], name: str) -> None:
    Entry.objects.filter(pk__in=entries).update(team=name)


def hand_over(admin: User, tournaments: QuerySet[Tournament], successor: User) -> None:
    for tournament in tournaments.select_for_update(of=("self",), no_key=True):
        settings.pass_to(admin, tournament, successor)
        tournament.save(update_fields=["organiser"])


def change_arbiters(tournaments: QuerySet[Tournament], before: set[User], after: set[User]) -> None:
    """Each keeps any arbiters of its own."""
    for tournament in tournaments if before != after else ():
        tournament.arbiters.remove(*before - after)
        tournament.arbiters.add(*after - before)


def set_co_organisers(tournaments: QuerySet[Tournament], members: Iterable[User]) -> None:
    for tournament in tournaments:
        tournament.co_organisers.set(members)


def end_early(progress: Progress, why: str) -> None:
    """For a Swiss whose next round cannot be paired."""
    progress.tournament.rounds = progress.paired
    record(progress.tournament, None, "settings", Trail.ENDED_EARLY(round=progress.paired, why=why))


def mark_as_news(tournaments: QuerySet[Tournament]) -> None:
    """Has their league look at them again."""
    tournaments.update(news_at=timezone.now())


def _new_starts() -> QuerySet[Leg]:
    return Leg.objects.filter(is_announced=False).exclude(match__status="waiting")


def with_starts(tournaments: QuerySet[Tournament]) -> set[str]:
    """The ids of those that have any to take."""
    own = _new_starts().filter(pairing__round__tournament__in=tournaments)
    return set(own.values_list("pairing__round__tournament", flat=True))


def take_starts(tournament: Tournament) -> set[str]:
    """The ids of its matches that have started since this was last asked."""
    if started := set(
        _new_starts().filter(pairing__round__tournament=tournament).values_list("match", flat=True)
    ):
        Leg.objects.filter(match__in=started).update(is_announced=True)
        news.to_topic(tournament.room, {"type": "tournament"})
    return started
