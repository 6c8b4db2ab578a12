"""What goes with a guest's seats when they log in."""

from typing import Any

from django.dispatch import receiver

from records.models import Seat
from yonder.accounts.models import User
from yonder.accounts.signals import games_inherited
from yonder.play.models import ChatMessage
from yonder.ratings import scoring
from yonder.study.models import Consent


@receiver(games_inherited)
def take_along(member: User, guest: User, **_: Any) -> None:
    """A match against themselves stays the guest's, with all that belongs to it."""
    ChatMessage.objects.filter(author=guest).exclude(match__seats__user=guest).update(author=member)
    Consent.objects.filter(user=guest).exclude(match__seats__user=guest).update(user=member)


@receiver(games_inherited)
def count_afresh(member: User, guest: User, match_ids: list[str], **_: Any) -> None:
    """A ruling on no match has the jobs worker count these profiles again, so the login need not wait."""
    if seats := Seat.objects.filter(match__in=match_ids, match__status="finished"):
        scoring.overrule(f"guest/{guest.pk}", [], teams=[[guest.pk, *(seat.user_id for seat in seats)]])
