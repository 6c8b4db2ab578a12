"""The position editor, for any game that has a notation."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from games import Game, editing
from games.core.options import Choice, Number, Option
from games.core.setups import SETUP
from records.match.refusal import Refusal
from yonder.study import access, addresses
from yonder.study.pages.parts import for_script, option_choices
from yonder.study.queries import drafts
from yonder.web import limits
from yonder.web.game_forms import option_field
from yonder.web.pages import is_member, listing_of, page_view, user_of


class DetailsForm(forms.Form):
    """Only for showing. The page's script reads its fields."""

    def __init__(self, details: Sequence[Option]) -> None:
        super().__init__()
        self.fields = {option.name: option_field(option) for option in details}
        self.choices = [self[option.name] for option in details if isinstance(option, Choice)]
        self.others = [self[option.name] for option in details if not isinstance(option, Choice)]


class Way(NamedTuple):
    """A page that can go on from the position, and the name under which its address takes that."""

    label: str
    address: str
    parameter: str


def _ways(game: Game[Any], runs_events: bool) -> list[Way]:
    fields, in_form = (
        {f"option-{name}": value for name, value in game.options.items()},
        f"option-{SETUP.name}",
    )
    ways = [
        Way("Play from here", reverse("new-match", args=[game.listed_as], query=fields), in_form),
        Way("Analyse", addresses.of_game("explorer", game), SETUP.name),
        Way("Find games", addresses.of_game("position-search", game), SETUP.name),
    ]
    events = {"new-tournament": "Start a tournament", "new-league": "Start a league"} if runs_events else {}
    return ways + [
        Way(label, reverse(page, query={"game": game.slug, **fields}), in_form)
        for page, label in events.items()
    ]


@page_view
def editor(request: HttpRequest, slug: str) -> HttpResponse:
    limits.count_replay(request)
    listing, query, member = listing_of(slug), request.GET.dict(), is_member(request)
    written = query.pop(SETUP.name, "")[: SETUP.max_length]  # it need not be possible yet
    game = addresses.game_in(listing, query)
    if game.notation is None:
        raise Http404
    draft = usual = drafts.of(game, {})
    unread = ""
    try:
        draft = drafts.of(game, {"setup": written}) if written else usual
    except Refusal as refusal:
        unread = refusal.message
    art, tools = editing.palette(game)
    numbers = [option.name for option in game.notation.details if isinstance(option, Number)]
    setup = {"game": game.slug, "options": game.options, "art": art, "tools": tools, "numbers": numbers}
    context = {
        "game": listing,
        "setup_json": for_script(setup | {"usual": usual, "draft": draft}),
        "unread": unread,
        "details": DetailsForm(game.notation.details),
        "longest": SETUP.max_length,
        "choices": option_choices(listing, game),
        "ways": _ways(game, member and user_of(request).runs_events),
        "is_member": member,
        "own_studies": access.editable_studies(request.user.pk).order_by("-created_at")[:100],
    }
    return render(request, "study/editor.html", context)
