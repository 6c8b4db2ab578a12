"""Storing the results of a division that was played elsewhere, and deleting them again."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from yonder.play.actions import chat
from yonder.tournaments.actions import entries, ratings
from yonder.tournaments.models import Decision, Entry, Pairing, PastResult, Round, Tournament
from yonder.tournaments.pairings import room_of


class PastPairing(NamedTuple):
    round: int
    entries: Sequence[Entry]  # one alone has a bye
    results: Sequence[PastResult]


def store(tournament: Tournament, field: Sequence[Entry], pairings: Sequence[PastPairing]) -> None:
    """The field is in the order of its seeds."""
    for number, entry in enumerate(field, start=1):
        entry.tournament, entry.number, entry.is_starter = tournament, number, True
    entries.store(*field)
    rounds = Round.objects.bulk_create(
        Round(tournament=tournament, number=number + 1, published_at=timezone.now())
        for number in range(tournament.rounds or 0)
    )
    boards, rows = [0] * len(rounds), []
    for one in pairings:
        boards[one.round - 1] += 1
        seated = [entry.pk for entry in one.entries]
        rows.append(Pairing(round=rounds[one.round - 1], board=boards[one.round - 1], entries=seated))
    for one, row in zip(pairings, Pairing.objects.bulk_create(rows), strict=True):
        for result in one.results:
            result.pairing = row
    PastResult.objects.bulk_create(result for one in pairings for result in one.results)


def attach(results: Iterable[PastResult]) -> None:
    """Stores their `matches`."""
    PastResult.objects.bulk_update(results, ["matches"], batch_size=500)


def delete(tournaments: QuerySet[Tournament]) -> None:
    """With any corrections. Their attached games stay with whoever imported them."""
    ratings.forget(tournaments)
    pairings = Pairing.objects.filter(round__tournament__in=tournaments).values_list("pk", flat=True)
    chat.clear([*(one.room for one in tournaments), *map(room_of, pairings)])
    with connection.cursor() as cursor:  # for the trigger that guards decisions
        cursor.execute("SELECT set_config('yonder.deleted_tournament', 'imported', true)")
    Decision.objects.filter(tournament__in=tournaments).delete()
    PastResult.objects.filter(pairing__round__tournament__in=tournaments).delete()
    tournaments.delete()
