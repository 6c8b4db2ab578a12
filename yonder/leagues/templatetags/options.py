from collections.abc import Iterable
from html import escape

from django import template
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.filter
def as_options(names: Iterable[str]) -> SafeString:
    """For a list of everyone, over which a template's loop takes as long as the rest of the page."""
    return mark_safe("".join(f'<option value="{name}">{name}</option>' for name in map(escape, names)))
