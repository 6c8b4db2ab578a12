"""Finding the seeks that fit one another, and starting their match. The caller holds the lock on seeks."""

import secrets
from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice

from django.urls import reverse

from records import seating
from records.match_settings import MatchSettings
from records.models import Seat
from records.table import Sitter
from yonder.accounts.actions.checks import may_meet
from yonder.accounts.models import User
from yonder.live import news
from yonder.lobby.models import Seek
from yonder.lobby.phrases import SeekNews
from yonder.lobby.queries import seeks
from yonder.notices.actions.notices import notify
from yonder.notices.phrases import CHALLENGE
from yonder.web import wording

MOST_TRIED = 24  # of the seeks that fit a newcomer, as the search for a large table grows fast

Fits = Callable[[Seek, Seek], bool]


def fit_among(candidates: Sequence[Seek]) -> Fits:
    """Tells whether two of these seeks, which have the same terms, may sit at one table."""
    ratings = seeks.ratings_of([one.user_id for one in candidates], candidates[0].listing)

    @cache
    def fits(one: Seek, other: Seek) -> bool:
        keepers = {user.owner_id or user.pk for user in (one.user, other.user)}
        return (
            one.user.is_bot == other.user.is_bot  # or a program would take every person's seek first
            and one.admits(ratings[other.user_id])
            and other.admits(ratings[one.user_id])
            and not (one.rated and len(keepers) == 1)
            and may_meet(one.user, other.user)
        )

    return fits


def pair(seek: Seek, wanted: Seek | None = None) -> None:
    """Starts a match if the table can be filled. After `wanted`, those who have waited longest come first."""
    others = sorted(
        seeks.waiting().filter(terms=seek.terms).exclude(pk=seek.pk), key=lambda one: one != wanted
    )
    if len(others) < seek.seats - 1:
        return
    fits = fit_among([seek, *others])
    fitting = list(islice((one for one in others if fits(seek, one)), MOST_TRIED))
    # An account that is being erased or suspended is locked, and is passed over.
    accounts = User.objects.filter(pk__in=[one.user_id for one in fitting], is_active=True)
    free = set(accounts.select_for_update(no_key=True, skip_locked=True).values_list("pk", flat=True))
    if company := _company([one for one in fitting if one.user_id in free], seek.seats - 1, fits):
        _start(seek, company)


def _company(candidates: Sequence[Seek], size: int, fits: Fits) -> list[Seek] | None:
    """The first so many that all fit one another."""
    if size == 1:
        return list(candidates[:1]) or None
    for place, first in enumerate(candidates[: max(0, len(candidates) - size + 1)]):
        if rest := _company([one for one in candidates[place + 1 :] if fits(first, one)], size - 1, fits):
            return [first, *rest]
    return None


def _start(seek: Seek, company: Sequence[Seek]) -> None:
    table = [seek, *company]
    users = _in_seats([one.user for one in table], seek.game)
    settings = MatchSettings.checked(seek.game, seek.options, seek.clock, seek.rated).for_pages()
    sitters = [Sitter(user.pk, user.username, None, joined=True) for user in users]
    seek.match_id, steps = seating.create_match(settings, sitters, visibility="public", creator=seek.user)
    Seek.objects.filter(pk__in=[one.pk for one in table]).update(match=seek.match_id)
    news.announce(seek.match_id, steps)
    news.to_users(user.pk for user in users)
    if seek.is_live:
        Seek.objects.filter(user__in=users, match=None, present_until__isnull=False).delete()
        return
    game, terms = wording.listed_name(seek.listing), wording.clock_name(seek.clock)
    for one in company:
        told = SeekNews.PAIRED(game=game, others=[user for user in users if user != one.user], terms=terms)
        notify([one.user_id], CHALLENGE, f"seek:{one.pk}", told, reverse("match", args=[seek.match_id]))


def _in_seats(users: list[User], game: str) -> list[User]:
    """Two who have met at this game change sides. All others draw lots."""
    if len(users) == 2:
        shared = Seat.objects.filter(user=users[0], match__game=game, match__seats__user=users[1])
        if last := shared.exclude(match__status="aborted").order_by("-match__created_at").first():
            return users if last.number else users[::-1]
    return secrets.SystemRandom().sample(users, len(users))
