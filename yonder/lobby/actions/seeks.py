"""Posting, keeping, taking and cancelling seeks.

All that can pair or end a seek holds one lock, so a seek pairs once, whichever process is asked.
A live seek pairs only until `present_until`, which its owner moves on each time that they ask about it.
So it needs no process to see them leave.
"""

from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256

import orjson
from django.db import transaction
from django.utils import timezone

from records.locks import Lock
from records.match.clocks import is_correspondence
from records.match.refusal import Refusal
from records.match_settings import MatchSettings
from yonder.accounts.actions.checks import CLASS_ONLY, check_member, check_not_managed, check_welcome
from yonder.accounts.models import User
from yonder.lobby.actions import pairing
from yonder.lobby.models import Seek
from yonder.lobby.queries import seeks
from yonder.play.queries import lists
from yonder.web import limits
from yonder.web.errors import found

LOCK = Lock("seeks")
# How long someone counts as present after they have asked. A page asks every two seconds.
PAGE_STAY, PROGRAM_STAY = timedelta(seconds=10), timedelta(seconds=30)
MEMBERS_ONLY = "Sign up to be paired with members. As a guest, you can play a bot or invite a friend by link."
NO_SUCH_SEEK = "You have no such seek. It may have been cancelled, or have ended when you left."


@dataclass(frozen=True)
class SeekWish:
    settings: MatchSettings
    rating_min: int | None = None
    rating_max: int | None = None
    key: str = ""  # by which to tell a repeat of a request that was paired at once

    @property
    def terms(self) -> str:
        game, clock = self.settings.game, self.settings.clock
        terms = [game.slug, dict(game.options), clock and dict(clock), self.settings.rated]
        return sha256(orjson.dumps(terms, option=orjson.OPT_SORT_KEYS)).hexdigest()


@transaction.atomic
def post(user: User, wish: SeekWish, stay: timedelta) -> tuple[Seek, bool]:
    """The seek, and whether it is new. One that waits on the same terms takes the new range."""
    check_member(user, MEMBERS_ONLY)
    check_not_managed(user, CLASS_ONLY)
    _check(wish)
    LOCK.take()
    paired = Seek.objects.filter(user=user, terms=wish.terms, match__status__in=lists.UNFINISHED)
    if wish.key and (earlier := paired.filter(key=wish.key).first()):
        return earlier, False
    seek, is_new = _store(user, wish, stay)
    pairing.pair(seek)
    _check_room(user)
    return seek, is_new


def _check(wish: SeekWish) -> None:
    game = wish.settings.game
    if game.seats < 2:
        raise Refusal("bad_request", "A seek is for a game of two or more players.", field="options")
    if game.is_set_up and wish.settings.rated:
        raise Refusal("bad_request", "A match from a position of your own cannot be rated.", field="rated")
    if wish.rating_min and wish.rating_max and wish.rating_min > wish.rating_max:
        raise Refusal("bad_request", "It cannot be above `rating_max`.", field="rating_min")


def _check_room(user: User) -> None:
    """After pairing, since a seek that is paired at once takes no room."""
    if seeks.open_of(user).count() > (most := limits.SEEKS_A_MEMBER):
        raise Refusal("not_allowed", "You have {most} seeks waiting. Cancel one first.", most=most)


def _store(user: User, wish: SeekWish, stay: timedelta) -> tuple[Seek, bool]:
    game, clock, own = wish.settings.game, wish.settings.clock, seeks.open_of(user)
    Seek.objects.filter(user=user, match=None).exclude(pk__in=own).delete()  # those that have ended
    if not own.filter(terms=wish.terms).exists():
        limits.NEW_MATCHES.hit(user.pk)
    columns = {
        "game": game.slug,
        "options": game.options,
        "clock": clock,
        "rated": wish.settings.rated,
        "listing": game.listed_as,
        "seats": game.seats,
        "rating_min": wish.rating_min,
        "rating_max": wish.rating_max,
        "key": wish.key,
        "present_until": None if is_correspondence(clock) else timezone.now() + stay,
    }
    return Seek.objects.update_or_create(user=user, terms=wish.terms, match=None, defaults=columns)


@transaction.atomic
def take(user: User, seek_id: int, stay: timedelta) -> Seek:
    """The user's own seek on the terms of another's. At a larger table, it may have to wait for more."""
    check_member(user, MEMBERS_ONLY)
    check_not_managed(user, CLASS_ONLY)
    LOCK.take()
    match = Seek.objects.filter(pk=seek_id).values("match")
    if earlier := Seek.objects.filter(user=user, match__in=match).first():
        return earlier
    if not (theirs := seeks.waiting().filter(pk=seek_id).first()):
        raise Refusal("seat_taken", "That seek is gone: it was taken or cancelled, or its player has left.")
    if theirs.user == user:
        raise Refusal("not_allowed", "That seek is your own.")
    check_welcome(user, [theirs.user_id])
    if user.is_bot != theirs.user.is_bot:
        raise Refusal("forbidden", "Seeks pair people with people, and bots with bots.")
    wish = SeekWish(MatchSettings.checked(theirs.game, theirs.options, theirs.clock, theirs.rated))
    seek, _ = _store(user, wish, stay)
    if not pairing.fit_among([seek, theirs])(seek, theirs):
        raise Refusal(
            "forbidden", "That seek is for other ratings, or is rated and of your owner's other bot."
        )
    pairing.pair(seek, wanted=theirs)
    _check_room(user)
    return seek


def keep(user: User, seek_id: int, stay: timedelta) -> Seek:
    """Its owner is still here. It also pairs with whoever has come to fit, or came while they were away."""
    own = Seek.objects.filter(pk=seek_id, user=user)
    if (seek := found(own, NO_SUCH_SEEK)).match_id:
        return seek
    with transaction.atomic():
        LOCK.take()
        if not (waits := seeks.open_of(user).filter(pk=seek_id).first()):
            own.filter(match=None).delete()
        else:
            own.filter(present_until__isnull=False).update(present_until=timezone.now() + stay)
            pairing.pair(waits)
    return found(own, NO_SUCH_SEEK)


@transaction.atomic
def step_away(user: User, seek_id: int) -> None:
    """A live seek stops pairing at once. A reload brings it back, and otherwise it ends."""
    LOCK.take()
    own, now = Seek.objects.filter(pk=seek_id, user=user), timezone.now()
    found(own, NO_SUCH_SEEK)
    own.filter(present_until__gt=now).update(present_until=now)


@transaction.atomic
def cancel(user: User, seek_id: int) -> Seek:
    """Too late if the seek that it returns has a match."""
    LOCK.take()
    own = Seek.objects.filter(pk=seek_id, user=user)
    seek = found(own, NO_SUCH_SEEK)
    own.filter(match=None).delete()
    return seek
