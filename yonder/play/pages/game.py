from functools import cache, partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_safe
from markdown_it import MarkdownIt

from games import Game, catalog, rulebook
from records.match.refusal import Refusal
from yonder.accounts.actions import is_member
from yonder.play import matchmaking
from yonder.play.pages import repeats
from yonder.play.pages.forms import NewMatchForm

SVG = "image/svg+xml"
MARKDOWN = MarkdownIt("js-default")  # with tables, and without raw HTML


def rules_of(slug: str) -> type[Game[Any]]:
    if slug not in catalog.kits():
        raise Http404
    return catalog.kit(slug).rules


def facts(rules: type[Game[Any]]) -> dict[str, str]:
    """For templates, which would call a class."""
    return {"slug": rules.slug, "name": rules.name, "summary": rules.summary}


@cache
def rules_sections(slug: str) -> list[dict[str, Any]]:
    diagrams = rulebook.diagrams(slug)
    return [
        {"html": mark_safe(MARKDOWN.render(section))}
        if isinstance(section, str)
        else {"diagram": diagrams.index(section), "caption": section.caption}
        for section in rulebook.sections(slug)
    ]


@require_http_methods(["GET", "HEAD", "POST"])
def new_match(request: HttpRequest, slug: str) -> HttpResponse:
    game, member = rules_of(slug), is_member(request)
    posted = request.POST if request.method == "POST" else None
    initial: dict[str, Any] = request.GET.dict()
    if posted and "prefill" in posted:  # a line to play on from is too long for an address
        initial, posted = posted.dict(), None
    form = NewMatchForm(game, member, data=posted, initial=initial)
    status = 400 if form.is_bound else 200
    if form.is_valid():
        try:
            user = repeats.player_for(request)
            create = partial(matchmaking.create, user, form.proposal(user.username))
            return redirect("match", repeats.once(request, f"match of {user.pk}", create))
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
            status = refusal.status
    context = {"game": facts(game), "form": form, "is_member": member, "key": repeats.new_key()}
    return render(request, "play/new_match.html", context, status=status)


@require_safe
def rules(request: HttpRequest, slug: str) -> HttpResponse:
    return render(
        request, "play/rules.html", {"game": facts(rules_of(slug)), "sections": rules_sections(slug)}
    )


@require_safe
@cache_control(max_age=3600)
def diagram(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    diagrams = rulebook.diagrams(rules_of(slug).slug)
    if number >= len(diagrams):
        raise Http404
    return HttpResponse(diagrams[number].picture, content_type=SVG)
