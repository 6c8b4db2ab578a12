from typing import Any

from django import template

from yonder.accounts.models import User
from yonder.notices import queries

register = template.Library()


@register.inclusion_tag("notices/bell.html", takes_context=True)
def bell(context: template.Context, user: User) -> dict[str, Any]:
    return {
        "member": user.pk,
        "unseen": queries.count_unseen(user.pk),
        "zone": queries.preferences_of(user.pk).browser_zone,
        "csrf_token": context.get("csrf_token"),
    }
