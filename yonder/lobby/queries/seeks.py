"""Which seeks wait, and how they are shown."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce, Round
from django.utils import timezone

from games import catalog
from yonder.accounts.models import User
from yonder.accounts.queries import hidden_from
from yonder.lobby.models import Seek
from yonder.play.queries import lists
from yonder.ratings import skills
from yonder.ratings.models import Rating
from yonder.web import wording

# After its owner has left, a live seek pairs with nobody. It ends unless they are back within this time.
GRACE = timedelta(seconds=30)


def _unpaired(grace: timedelta) -> QuerySet[Seek]:
    """A live seek also ends when its owner starts another live game with a person."""
    plays = lists.live_seats().filter(Q(at__gt=OuterRef("created_at")), user=OuterRef("user"))
    lasts = Q(present_until=None) | Q(~Exists(plays), present_until__gt=timezone.now() - grace)
    seeks = Seek.objects.filter(lasts, match=None, user__is_active=True, game__in=catalog.slugs())
    return seeks.select_related("user").order_by("pk")


def waiting() -> QuerySet[Seek]:
    """Those that can be paired now, the oldest first."""
    return _unpaired(timedelta(0))


def open_of(user: User) -> QuerySet[Seek]:
    """The user's own, with those that they can still come back to."""
    return _unpaired(GRACE).filter(user=user)


def _rating(user: Any, listing: Any) -> Coalesce:
    found = Rating.objects.filter(player__user=user, game=listing).values(whole=Round("mu"))
    return Coalesce(Subquery(found), Value(float(skills.START)))


def ratings_of(user_ids: Iterable[int], listing: str) -> dict[int, int]:
    """Whoever has none counts as a newcomer."""
    users = User.objects.filter(pk__in=user_ids).annotate(rating=_rating(OuterRef("pk"), listing))
    return {user_id: int(rating) for user_id, rating in users.values_list("pk", "rating")}


def offered_to(viewer: User | None) -> QuerySet[Seek]:
    """Other people's seeks whose range admits the viewer. Each has its owner's `rating`."""
    seeks = waiting().filter(user__owner__isnull=not (viewer and viewer.is_bot))
    seeks = seeks.exclude(user__in=hidden_from(viewer))
    seeks = seeks.annotate(rating=_rating(OuterRef("user"), OuterRef("listing")))
    if not viewer:
        return seeks
    own = _rating(viewer.pk, OuterRef("listing"))
    has_joined = Exists(open_of(viewer).filter(terms=OuterRef("terms"), seats__gt=2))
    return seeks.filter(
        Q(rating_min=None) | Q(rating_min__lte=own),
        Q(rating_max=None) | Q(rating_max__gte=own),
        ~Q(rated=True, user__owner=viewer.owner_id) if viewer.is_bot else Q(),
        ~has_joined,
    ).exclude(user=viewer)


def by_table(seeks: Iterable[Seek]) -> list[list[Seek]]:
    """Those who wait for the same game of three or more seats go together. Live games come first."""
    tables: dict[object, list[Seek]] = {}
    for seek in seeks:
        tables.setdefault(seek.terms if seek.seats > 2 else seek.pk, []).append(seek)
    return sorted(tables.values(), key=lambda table: not table[0].is_live)


def in_words(seek: Seek) -> dict[str, Any]:
    terms = wording.terms(seek.game, seek.options, seek.clock, seek.rated)
    if seek.rating_min and seek.rating_max:
        terms += f" · Ratings {seek.rating_min} to {seek.rating_max}"
    elif seek.rating_min or seek.rating_max:
        terms += (
            f" · Ratings from {seek.rating_min}" if seek.rating_min else f" · Ratings up to {seek.rating_max}"
        )
    return {"id": seek.pk, "listing": seek.listing, "game": wording.listed_name(seek.listing), "terms": terms}


def shown(seek: Seek) -> dict[str, Any]:
    columns = ("id", "game", "options", "clock", "rated", "seats", "rating_min", "rating_max", "created_at")
    more = {"match": seek.match_id, "player": seek.user.username, "live": seek.is_live}
    return {name: getattr(seek, name) for name in columns} | more
