from typing import Any

from django import template

from yonder.accounts.models import User
from yonder.notices import preferences, telling

register = template.Library()


@register.inclusion_tag("notices/bell.html", takes_context=True)
def bell(context: template.Context, user: User) -> dict[str, Any]:
    return {
        "unseen": telling.count_unseen(user.pk),
        "zone": preferences.of(user.pk).browser_zone,
        "csrf_token": context.get("csrf_token"),
    }
