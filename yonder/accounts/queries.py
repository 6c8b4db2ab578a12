from collections.abc import Iterable
from hashlib import sha256
from threading import Lock

from cachetools import TTLCache, cached
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.tokens import default_token_generator
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from records import prepared
from records.match.refusal import Refusal
from yonder.accounts import classmates
from yonder.accounts.models import Block, Club, Invitation, PlaceClaim, User

SPENT_CLAIM = "This invitation has been used or replaced, or was not copied whole. Ask the organiser."
REMEMBERED_FOR = 2  # seconds; so another process shows a change at most this late
BLOCKS_OR_IS_MANAGED = """
SELECT EXISTS (SELECT FROM accounts_block WHERE blocker_id = ANY (%s))
    OR EXISTS (SELECT FROM accounts_user WHERE id = ANY (%s) AND manager_id IS NOT NULL)
"""


def signed_in(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def password_reset_path(user: User) -> str:
    """Good for one use, within three days."""
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("password_reset_confirm", args=[uid, default_token_generator.make_token(user)])


def digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def member_named(name: str, code: str = "bad_request", known_to: int | None = None) -> User:
    """A managed pupil is found only if `known_to` is the id of someone in their class."""
    member = User.objects.member_named(name)
    if not member and known_to:
        in_class = User.objects.filter(pk__in=classmates.in_classes_of(known_to), is_active=True)
        member = in_class.filter(username__iexact=name).first()
    if not member:
        raise Refusal(code, "Nobody here is called {name!r}.", name=name)
    return member


def members_named(
    names: Iterable[str], present: Iterable[User] = (), known_to: int | None = None
) -> list[User]:
    """Those who are `present` in a list already can be named even while they are suspended."""
    known = {member.username.lower(): member for member in present}
    named = (known.get(name.lower()) or member_named(name, known_to=known_to) for name in names)
    return list(dict.fromkeys(named))


def blocked_by(user_id: int | None) -> QuerySet[User]:
    blocked = Block.objects.filter(blocker=user_id or 0).values("blocked")
    return User.objects.filter(Q(pk__in=blocked) | Q(owner__in=blocked))


def blockers_of(user: User) -> QuerySet[User]:
    blocks = Block.objects.filter(blocked__in=[user.pk, user.owner_id])
    return User.objects.filter(pk__in=blocks.values("blocker"))


def any_blocks_or_is_managed(user_ids: list[int]) -> bool:
    return bool(prepared.rows(BLOCKS_OR_IS_MANAGED, [user_ids, user_ids])[0][0])


def hidden_from(viewer: User | None) -> QuerySet[User]:
    """Those whom the viewer is not shown among seeks, open challenges, the followed and the online."""
    if not viewer:
        return classmates.managed()
    return blocked_by(viewer.pk) | blockers_of(viewer) | classmates.out_of_reach(viewer)


def blocks_of(user: User) -> QuerySet[Block]:
    return user.blocks.select_related("blocked").order_by("-at")


def stored_club() -> Club:
    """For decisions, which must not lag."""
    return Club.objects.first() or Club(pk=1)


@cached(TTLCache(1, REMEMBERED_FOR), lock=Lock())
def cached_club() -> Club:
    return stored_club()


def club_name() -> str:
    return cached_club().name


def for_templates(request: HttpRequest) -> dict[str, object]:
    return {"club": cached_club}


def raised_limits() -> dict[str, int]:
    return dict(stored_club().limits)


def admins() -> QuerySet[User]:
    """Those who can log in."""
    active = User.objects.filter(is_staff=True, is_superuser=True, is_active=True)
    return active.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)


def unused_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now()).order_by("-expires_at")


def claim_of(secret: str) -> PlaceClaim:
    if not (claim := PlaceClaim.objects.filter(secret=secret).select_related("player").first()):
        raise Refusal("not_found", SPENT_CLAIM)
    return claim
