from typing import Any

from django import template

from yonder.accounts.models import User
from yonder.exercises.queries.training import due_of

register = template.Library()


@register.inclusion_tag("exercises/due.html")
def training_due(user: User) -> dict[str, Any]:
    return {"due": due_of(user).count()}
