from typing import Any

from django.contrib.auth import user_logged_out
from django.db.models import Q
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from records.models import BY_CORRESPONDENCE, Match
from yonder.accounts.models import User, games_inherited, login_renewed
from yonder.notices.actions import devices, following


@receiver(games_inherited)
def take_over(match_ids: list[str], **_: Any) -> None:
    """A guest gets no notices, so those of their turns are worked out again."""
    for match in Match.objects.filter(BY_CORRESPONDENCE | Q(clock=None), id__in=match_ids, status="playing"):
        following.FOLLOWER.come_back({match.id: timezone.now()})


@receiver(user_logged_out)
def stop_pushing(request: HttpRequest, **_: Any) -> None:
    if key := request.session.session_key:
        devices.end_login(key)


@receiver(login_renewed)
def keep_pushing(user: User, old_key: str, new_key: str, **_: Any) -> None:
    devices.keep_login(user, old_key, new_key)
