"""What a league does to the tournaments that are its divisions."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from yonder.accounts.models import Player, User
from yonder.accounts.phrases import Phrase
from yonder.live import news
from yonder.tournaments.actions import settings
from yonder.tournaments.actions.base import new_decision, record
from yonder.tournaments.formats import FORMATS
from yonder.tournaments.models import Competition, Decision, Entry, Leg, Tournament
from yonder.tournaments.phrases import Trail
from yonder.tournaments.progress import Progress


def create(league: Competition, tiebreaks: list[str] | None, **fields: Any) -> Tournament:
    """Run by the league's people. Without tie-breaks, it has its format's."""
    order = list(FORMATS[fields["format"]].tiebreaks if tiebreaks is None else tiebreaks)
    tournament = Tournament.objects.create(
        is_managed=True, is_open=False, organiser_id=league.organiser_id, tiebreaks=order, **fields
    )
    tournament.arbiters.add(*league.arbiters.all())
    tournament.co_organisers.add(*league.co_organisers.all())
    return tournament


def mark_as_read(tournaments: Iterable[Tournament]) -> None:
    Tournament.objects.filter(pk__in=[one.pk for one in tournaments]).update(news_at=None)


def end_by(tournaments: QuerySet[Tournament], now: datetime) -> None:
    tournaments.exclude(deadline__lte=now).update(deadline=now)


def set_deadline(by: User, held: Sequence[Tournament], deadline: datetime, what: Phrase) -> None:
    """For rows that the caller has locked. Their jobs and their league then see to what follows."""
    now = timezone.now()
    changed = Tournament.objects.filter(pk__in=[one.pk for one in held])
    changed.update(deadline=deadline, due_at=now, news_at=now)
    Decision.objects.bulk_create(new_decision(one, by, "deadline", what) for one in held)
    for one in held:
        one.deadline = deadline
        news.to_topic(one.room, {"type": "tournament"})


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


def pass_over_news(tournaments: QuerySet[Tournament]) -> None:
    """Of new ones, which their league knows as they are."""
    tournaments.update(news_at=None)
    _new_starts().filter(pairing__round__tournament__in=tournaments).update(is_announced=True)


def _new_starts() -> QuerySet[Leg]:
    return Leg.objects.filter(is_announced=False).exclude(match__status="waiting")


def with_starts(tournaments: QuerySet[Tournament]) -> set[str]:
    """The ids of those that have any to take."""
    own = _new_starts().filter(pairing__round__tournament__in=tournaments)
    return set(own.values_list("pairing__round__tournament", flat=True))


def take_starts(tournaments: Iterable[Tournament]) -> set[str]:
    """The ids of their matches that have started since this was last asked."""
    by_id = {one.pk: one for one in tournaments}
    own = _new_starts().filter(pairing__round__tournament__in=list(by_id))
    if started := dict(own.values_list("match", "pairing__round__tournament")):
        Leg.objects.filter(match__in=started).update(is_announced=True)
        for pk in set(started.values()):
            news.to_topic(by_id[pk].room, {"type": "tournament"})
    return set(started)
