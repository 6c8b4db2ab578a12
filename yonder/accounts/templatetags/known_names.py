from typing import Any

from django import template

register = template.Library()


@register.filter
def as_known_to(login: str, viewer: Any) -> str:
    """A pupil's real name for those who know it, and the login for everyone else."""
    return viewer.known_name(login) if viewer.is_authenticated else login
