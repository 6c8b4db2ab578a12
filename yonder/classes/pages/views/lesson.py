"""The lesson: pairing a class, and all its boards on one page."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games import catalog
from records.models import Match
from yonder.accounts.models import SchoolClass
from yonder.classes.actions.checks import coached_class
from yonder.classes.actions.lesson import pair
from yonder.classes.pages.forms.lesson import LessonForm
from yonder.classes.queries import lesson
from yonder.web.forms import new_key, showing_refusals
from yonder.web.pages import MembersOnly, listing_of
from yonder.web.paging import newest
from yonder.web.wording import rules_in_lists

STATES = {"aborted": "Called off", "paused": "Paused"}


class LessonPage(MembersOnly):
    def get(self, request: HttpRequest, class_id: str) -> HttpResponse:
        school_class = coached_class(self.user, class_id)
        pupils, boards = lesson.active_pupils(school_class), lesson.current_boards(school_class)
        present, playing = lesson.present_among(pupils), lesson.playing_at(boards)
        names, latest = lesson.names_in(school_class), lesson.boards_of(school_class).first()
        context = {
            "school_class": school_class,
            "is_coach": True,
            "tab": "lesson",
            "pupils": pupils,
            "present": present,
            "free": [pupil for pupil in present if pupil.user_id not in playing],
            "absent": [pupil for pupil in pupils if pupil not in present],
            "boards": [_card(match, names) for match in boards],
            "games": catalog.listings().values(),
            "last_game": latest and request.GET.get("game", latest.game),
            "is_playing": any(pupil.user_id in playing for pupil in present),
            "key": new_key(),
        }
        return render(request, "classes/lesson.html", context)


class LessonPairingPage(MembersOnly):
    def form(self, school_class: SchoolClass, **arguments: Any) -> LessonForm:
        listing = listing_of(self.request.GET.get("game") or self.request.POST.get("game", ""))
        return LessonForm(listing, lesson.active_pupils(school_class), **arguments)

    def show(self, school_class: SchoolClass, form: LessonForm) -> HttpResponse:
        context = {"school_class": school_class, "form": form, "game": form.listing}
        return render(self.request, "classes/pairing.html", context, status=400 if form.is_bound else 200)

    def blank(self, school_class: SchoolClass, given: Mapping[str, Any]) -> HttpResponse:
        present = [pupil.user.username for pupil in lesson.present_among(lesson.active_pupils(school_class))]
        initial = {**given, "key": new_key(), "pupils": present}
        return self.show(school_class, self.form(school_class, initial=initial))

    def get(self, request: HttpRequest, class_id: str) -> HttpResponse:
        return self.blank(coached_class(self.user, class_id), request.GET.dict())

    def post(self, request: HttpRequest, class_id: str) -> HttpResponse:
        school_class = coached_class(self.user, class_id)
        if "prefill" in request.POST:  # a line to play on from is too long for an address
            return self.blank(school_class, request.POST.dict())
        form = self.form(school_class, data=request.POST)
        if form.is_valid():
            with showing_refusals(form):
                pair(self.user, school_class, form.games())
                return redirect(reverse("lesson", args=[class_id], query={"game": form.listing.slug}))
            if "quick" in request.POST:
                messages.info(request, " ".join(map(str, form.non_field_errors())))
                return redirect("lesson", class_id)
        return self.show(school_class, form)


class EarlierBoardsPage(MembersOnly):
    def get(self, request: HttpRequest, class_id: str) -> HttpResponse:
        school_class = coached_class(self.user, class_id)
        boards, more = newest(lesson.boards_of(school_class), request)
        names = lesson.names_in(school_class)
        cards = [_card(match, names) for match in boards]
        context = {"school_class": school_class, "is_coach": True, "tab": "lesson", "boards": cards}
        return render(request, "classes/earlier_boards.html", context | {"more": more})


def _card(match: Match, names: Mapping[int | None, str]) -> dict[str, Any]:
    board = lesson.shown_board(match, names)
    return board | {
        "seq": match.seq,
        "game": rules_in_lists(match.game).name,
        "news": _news(match, board["players"]),
    }


def _news(match: Match, players: list[str]) -> str:
    if match.outcome:
        winners = [players[seat] for seat in match.outcome["winners"]]
        if len(players) == 1:
            return "Over"
        return f"{' and '.join(winners)} won" if 0 < len(winners) < len(players) else "Draw"
    movers = [players[seat] for seat in match.to_move if isinstance(seat, int)]
    return STATES.get(match.status) or (f"{movers[0]} to move" if len(movers) == 1 else "In play")
