"""Which games a search for mistakes covers, and how far it has come."""

from collections import Counter
from datetime import timedelta
from typing import Any

from django.db.models import F, Func, IntegerField, Q, QuerySet, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from records.models import Seat
from yonder.accounts.models import SchoolClass, User
from yonder.exercises.models import MistakeSearch, SearchedGame
from yonder.reviews.models import Review
from yonder.web.wording import rules_in_lists

Status = SearchedGame.Status
RECENT = timedelta(days=90)
USUAL_GAMES = 5


def recent_seats(seats: QuerySet[Seat], games: int) -> list[Seat]:
    """The last few of each player. Everyone's latest comes first, so that all soon have some exercises."""
    finished = seats.filter(match__status="finished", match__updated_at__gt=timezone.now() - RECENT)
    age = Window(RowNumber(), partition_by="user", order_by=["-match__updated_at", "number"])
    return list(finished.annotate(age=age).filter(age__lte=games).order_by("age", "match", "number"))


def latest(user: User, school_class: SchoolClass | None = None) -> MistakeSearch | None:
    whose = Q(school_class=school_class) if school_class else Q(school_class=None, requester=user)
    return MistakeSearch.objects.filter(whose).first()


def progress(games: QuerySet[SearchedGame]) -> dict[str, Any]:
    rows = list(games.annotate(game=F("match__game"), name=F("player__username")))
    waiting = Counter(row.match_id for row in rows if row.status == Status.WAITING)
    made = Func("findings", function="jsonb_array_length", output_field=IntegerField())
    reviews = Review.objects.filter(match__in=list(waiting)).values_list("match", made, "total")
    # The review is most of a game's work, and the deeper search the rest.
    begun = sum(0.8 * waiting[match_id] * count / total for match_id, count, total in reviews)
    ended = len(rows) - waiting.total()
    return {
        "status": "running" if waiting else "done" if rows else "none",
        "progress": round((ended + begun) / len(rows), 3) if rows else 0,
        "games": len(rows),
        "searched": sum(row.status == Status.DONE for row in rows),
        "stopped": sum(row.status == Status.STOPPED for row in rows),
        "found": sum(row.found for row in rows),
        "passed_over": [
            {
                "match": row.match_id,
                "game": rules_in_lists(row.game).name,
                "player": row.name,
                "code": row.status,
                "reason": row.get_status_display(),
            }
            for row in rows
            if row.status not in (Status.WAITING, Status.DONE, Status.STOPPED)
        ],
    }


def own_progress(user: User) -> dict[str, Any]:
    return progress(SearchedGame.objects.filter(search__requester=user, search__school_class=None))
