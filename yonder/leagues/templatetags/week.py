"""A member's next fixtures, for the lobby."""

from typing import Any

from django import template
from django.utils import timezone

from yonder.accounts.models import User
from yonder.leagues import agenda

register = template.Library()
MOST = 3


@register.inclusion_tag("leagues/next_fixtures.html")
def next_fixtures(user: User) -> dict[str, Any]:
    """The lobby has the games that are in play already."""
    ahead = [one for one in agenda.fixtures(user.pk, timezone.now()) if one.state != "In play"]
    return {"fixtures": ahead[:MOST], "requests": agenda.requests(user.pk)}
