"""Storing a seat's conditional moves.

Each change is counted in the match's row. A move is appended only if its process knows that count, so a
plan is either in force for the opponent's move, or is refused because that move came first.
"""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import F, QuerySet

from records.match.plans import Line
from records.models import Match, Seat, StoredPlan


@transaction.atomic
def store(match_id: str, seat: int, lines: Sequence[Line], seq: int, plan_changes: int) -> bool:
    """False if the match has had another event or plan since those counts."""
    if not _count_change(Match.objects.filter(id=match_id, seq=seq, plan_changes=plan_changes)):
        return False
    row = Seat.objects.get(match=match_id, number=seat)
    StoredPlan.objects.update_or_create(seat=row, defaults={"seq": seq, "lines": lines})
    return True


@transaction.atomic
def drop(match_id: str, seat: int) -> None:
    if (plan := StoredPlan.objects.filter(seat__match=match_id, seat__number=seat)).exists():
        _count_change(Match.objects.filter(id=match_id))
        plan.delete()


def _count_change(match: QuerySet[Match]) -> int:
    return match.update(plan_changes=F("plan_changes") + 1)
