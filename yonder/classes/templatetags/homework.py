from typing import Any

from django import template

from yonder.accounts.models import User
from yonder.classes.queries import progress
from yonder.classes.queries.people import coached_by

register = template.Library()
MOST = 6


@register.inclusion_tag("classes/homework/waiting.html")
def waiting_homework(user: User) -> dict[str, Any]:
    """For the lobby."""
    tallies = progress.waiting_for(user)
    return {"tallies": tallies[:MOST], "further": tallies[MOST:]}


@register.inclusion_tag("classes/homework/assign_links.html")
def assign_links(user: Any, study_id: str) -> dict[str, Any]:
    """For a study's page."""
    return {"classes": coached_by(user.pk), "study_id": study_id}
