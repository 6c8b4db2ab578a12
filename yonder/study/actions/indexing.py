"""Keeps the index of the positions that archived matches have reached, at any depth."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games import IllegalMove, catalog, key_of
from records.followers import Follower
from records.formats.record import Record
from records.importing import NAMELESS
from records.locks import Lock
from records.log import Log
from records.match.events import LogEvent
from records.models import ARCHIVED, Match
from records.seating import read_unfolded
from yonder.play.actions import imported_names
from yonder.study.models import MatchPositions

logger = logging.getLogger(__name__)
BATCH = 20
LOCK = Lock("positions")
FOLLOWER = Follower("positions")

# What a search does for the follower, if it comes first.
JUST_NOW = timedelta(minutes=1)
MOST_AWAITED = 10
LONGEST_AWAITED = 1000  # events


def _row(match_id: str, events: Sequence[LogEvent]) -> MatchPositions:
    match, keys, seqs = Log(events).match, [], []
    for position in list(match.position.backwards())[::-1]:
        if not position.move or position.move.kind == "move":  # a claim moves nothing
            keys.append(MatchPositions.short_key(key_of(match.game, position.state)))
            seqs.append(position.move.seq if position.move else 1)
    buckets = sorted(set(map(MatchPositions.bucket, keys)))
    return MatchPositions(match_id=match_id, keys=keys, seqs=seqs, buckets=buckets)


def _store(rows: Sequence[MatchPositions]) -> None:
    MatchPositions.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["match"], update_fields=["keys", "seqs", "buckets"]
    )


def _add(match_ids: Sequence[str]) -> None:
    rows = []
    for table, events in read_unfolded(match_ids):
        try:
            rows.append(_row(table.id, events))
        except (ValueError, IllegalMove):
            logger.exception("Match %s cannot be replayed, so searches leave it out.", table.id)
    _store(rows)


def add_import(match_id: str, record: Record) -> None:
    """In the transaction that stores it, so that it is found as soon as it is listed."""
    _store([_row(match_id, record.events)])
    imported_names.add({record.event, *(name or NAMELESS for name in record.players)} - {""})


@contextmanager
def removing_imports(match_ids: Sequence[str]) -> Iterator[None]:
    """Around their deletion. One that stays as a chapter is not searched either."""
    used = imported_names.used_in(Match.objects.filter(id__in=match_ids))
    yield
    MatchPositions.objects.filter(match__in=match_ids).delete()
    imported_names.drop_unused(used)


def take_back(match_id: str) -> None:
    """For a match that is in play again."""
    LOCK.take()
    FOLLOWER.drop(match_id)
    MatchPositions.objects.filter(match=match_id).delete()


@transaction.atomic
def add_some() -> bool:
    """Returns whether there may be more."""
    if not LOCK.take_if_free():
        return False
    taken = FOLLOWER.take(BATCH, match__game__in=catalog.slugs())  # the rest wait for their game
    _add(list(taken))
    return len(taken) == BATCH


def add_all() -> None:
    """Waits its turn, where the job would pass, so that all can be found when it returns."""
    has_more = True
    while has_more:
        with transaction.atomic():
            LOCK.take()
            has_more = add_some()


def add_just_ended(slug: str) -> None:
    """So that a search finds a match that ended a moment ago. The follower stores the same again."""
    ended = Match.objects.filter(status="finished", updated_at__gt=timezone.now() - JUST_NOW, game=slug)
    missing = ended.filter(positions=None, fingerprint="", seq__lte=LONGEST_AWAITED).order_by("-updated_at")
    for match_id in missing.values_list("id", flat=True)[:MOST_AWAITED]:
        _add([match_id])  # one at a time, so that it cannot deadlock with the follower


def rebuild() -> None:
    """Each row is replaced in its turn, so searches go on meanwhile."""
    wanted = Match.objects.filter(ARCHIVED, deletion=None)
    MatchPositions.objects.exclude(Exists(wanted.filter(id=OuterRef("match")))).delete()
    FOLLOWER.add(wanted)
    add_all()
