"""Buttons on other apps' pages that pair a class from the position there, one for each class."""

from typing import Any
from urllib.parse import urlsplit

from django import template
from django.template import RequestContext

from yonder.classes.queries.people import coached_by

register = template.Library()


@register.inclusion_tag("classes/pair_from_here.html", takes_context=True)
def pair_from_here(context: RequestContext, slug: str) -> dict[str, Any]:
    """Within a form that posts a line of moves."""
    return {"classes": coached_by(context["request"].user.pk), "slug": slug}


@register.inclusion_tag("classes/pair_from_here.html", takes_context=True)
def pair_from_editor(context: RequestContext, slug: str, to_play: Any) -> dict[str, Any]:
    """`to_play` is the editor's way to a new match, whose form has the same fields."""
    fields = {"options": urlsplit(to_play.address).query, "parameter": to_play.parameter}
    return {"classes": coached_by(context["request"].user.pk), "slug": slug, **fields}
