"""Starting and stopping a search for mistakes. `finding.py` does the work."""

from collections.abc import Sequence
from functools import partial

from django.db import transaction

from records.locks import Lock
from records.match.refusal import Refusal
from records.models import Seat
from yonder.accounts.models import SchoolClass, User
from yonder.exercises.models import MistakeSearch, SearchedGame
from yonder.exercises.queries import searches
from yonder.jobs.dispatch import start_job
from yonder.web import limits, sizes

Status = SearchedGame.Status
SEARCH = Lock("search for mistakes")


def lock(user_id: int, class_id: str | None) -> None:
    SEARCH.take(class_id or user_id)


def search_own(user: User, games: int = searches.USUAL_GAMES) -> None:
    if user.is_guest:
        raise Refusal("forbidden", "Sign up to train on your mistakes.")
    start(user, None, searches.recent_seats(Seat.objects.filter(user=user), games))


@transaction.atomic
def start(requester: User, school_class: SchoolClass | None, seats: Sequence[Seat]) -> None:
    """It takes the place of a search that has ended. One that is running gets the games that it lacks."""
    if not seats:
        raise Refusal(
            "not_allowed",
            "There is no finished game of the last {days} days to search.",
            days=searches.RECENT.days,
        )
    lock(requester.pk, school_class.pk if school_class else None)
    search = searches.latest(requester, school_class)
    if search and not search.games.filter(status=Status.WAITING).exists():
        search.delete()
        search = None
    known = set(search.games.values_list("match", "seat")) if search else set()
    if not (new := [seat for seat in seats if (seat.match_id, seat.number) not in known]):
        return
    if (total := len(known) + len(new)) > sizes.SEARCHED_GAMES:
        raise Refusal(
            "too_large",
            "A search covers at most {most} games, and this would have {total:,}. Choose fewer.",
            most=sizes.SEARCHED_GAMES,
            total=total,
        )
    (limits.CLASS_SEARCHES if school_class else limits.OWN_SEARCHES).hit(requester.owner_id or requester.pk)
    search = search or MistakeSearch.objects.create(requester=requester, school_class=school_class)
    SearchedGame.objects.bulk_create(
        SearchedGame(search=search, match_id=seat.match_id, seat=seat.number, player_id=seat.user_id or 0)
        for seat in new
    )
    transaction.on_commit(partial(start_job, "find_mistakes"))


@transaction.atomic
def stop(requester: User, school_class: SchoolClass | None = None) -> None:
    """What it has found stays, and a later search goes on from its reviews."""
    lock(requester.pk, school_class.pk if school_class else None)
    if search := searches.latest(requester, school_class):
        search.games.filter(status=Status.WAITING).update(status=Status.STOPPED)
