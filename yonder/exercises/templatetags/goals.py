from typing import Any

from django import template

from yonder.exercises.models import GoalMatch

register = template.Library()


@register.inclusion_tag("exercises/goal.html")
def goal_of_match(match_id: str, user: Any) -> dict[str, Any]:
    """For the page of a match that the viewer plays for an exercise."""
    return {
        "played": GoalMatch.objects.filter(match=match_id, user=user.pk).select_related("exercise").first()
    }
