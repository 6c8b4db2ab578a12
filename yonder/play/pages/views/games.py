from functools import cache, partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt

from games import Game, rulebook
from records.match.refusal import Refusal
from yonder.accounts.queries import signed_in
from yonder.play.actions import matchmaking
from yonder.play.pages import repeats
from yonder.play.pages.forms import NewMatchForm
from yonder.web import errors
from yonder.web.forms import new_key
from yonder.web.pages import SVG, form_view, is_member, listing_of

MARKDOWN = MarkdownIt("js-default")  # with tables, and without raw HTML


@cache
def rules_sections(slug: str) -> list[dict[str, Any]]:
    diagrams = rulebook.diagrams(slug)
    return [
        _text(section)
        if isinstance(section, str)
        else {"diagram": diagrams.index(section), "caption": section.caption}
        for section in rulebook.sections(slug)
    ]


def rules_of_match(game: Game[Any]) -> list[dict[str, Any]]:
    return [_text(own)] if (own := game.own_rules()) else rules_sections(game.listed_as)


def _text(markdown: str) -> dict[str, Any]:
    return {"html": mark_safe(MARKDOWN.render(markdown))}


@form_view
def new_match(request: HttpRequest, slug: str) -> HttpResponse:
    game, member = listing_of(slug), is_member(request)
    posted = request.POST if request.method == "POST" else None
    initial: dict[str, Any] = request.GET.dict()
    if posted and "prefill" in posted:  # a line to play on from is too long for an address
        initial, posted = posted.dict(), None
    pupil = viewer if (viewer := signed_in(request)) and viewer.is_managed else None
    form = NewMatchForm(game, member, pupil, data=posted, initial=initial)
    status = 400 if form.is_bound else 200
    if form.is_valid():
        try:
            user = repeats.user_or_guest(request)
            create = partial(matchmaking.create, user, form.proposal(user.username))
            return redirect("match", repeats.once(request, f"match of {user.pk}", create))
        except Refusal as refusal:
            form.add_error(None, refusal.message)
            status = errors.STATUSES[refusal.code]
    context = {"game": game, "form": form, "is_member": member, "key": new_key()}
    return render(request, "play/new_match.html", context, status=status)


@require_safe
def rules(request: HttpRequest, slug: str) -> HttpResponse:
    return render(request, "play/rules.html", {"game": listing_of(slug), "sections": rules_sections(slug)})


@require_safe
@cache_control(max_age=3600)
def diagram(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    diagrams = rulebook.diagrams(listing_of(slug).slug)
    if number >= len(diagrams):
        raise Http404
    return HttpResponse(diagrams[number].picture, content_type=SVG)
