from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games import catalog
from records.match.refusal import Refusal
from yonder.accounts.queries import member_named
from yonder.lobby.actions import people as people_actions
from yonder.lobby.actions import seeks as seek_actions
from yonder.lobby.models import Seek
from yonder.lobby.pages.forms import FollowForm, SeekForm
from yonder.lobby.queries import people, seeks
from yonder.web.forms import showing_refusals
from yonder.web.pages import MembersOnly, listing_of


def _onward(seek: Seek) -> HttpResponse:
    if seek.match_id:
        return redirect("match", seek.match_id)
    return redirect("lobby" if seek.is_live else reverse("lobby") + "#seeks")


class NewSeekPage(MembersOnly):
    def form(self, slug: str, **arguments: object) -> SeekForm:
        listing = listing_of(slug)
        return SeekForm(listing, seeks.ratings_of([self.user.pk], slug)[self.user.pk], **arguments)

    def show(self, form: SeekForm) -> HttpResponse:
        context = {"form": form, "game": form.listing}
        return render(self.request, "lobby/new_seek.html", context, status=400 if form.is_bound else 200)

    def get(self, request: HttpRequest) -> HttpResponse:
        initial = {"rated": "rated" in request.GET}
        return self.show(self.form(request.GET.get("game", ""), initial=initial))

    def post(self, request: HttpRequest) -> HttpResponse:
        form = self.form(request.POST.get("game", ""), data=request.POST)
        if "more" in request.POST:
            rated = "&rated" if "rated" in request.POST else ""
            return redirect(f"{request.path}?game={form.listing.slug}{rated}")
        if form.is_valid():
            with showing_refusals(form):
                return _onward(seek_actions.post(self.user, form.wish(), seek_actions.PAGE_STAY)[0])
        return self.show(form)


class TakeSeekPage(MembersOnly):
    def post(self, request: HttpRequest, seek_id: int) -> HttpResponse:
        try:
            return _onward(seek_actions.take(self.user, seek_id, seek_actions.PAGE_STAY))
        except Refusal as refusal:
            messages.info(request, refusal.message)
            return redirect("lobby")


class CancelSeekPage(MembersOnly):
    def post(self, request: HttpRequest, seek_id: int) -> HttpResponse:
        try:
            if match_id := seek_actions.cancel(self.user, seek_id).match_id:
                return redirect("match", match_id)
        except Refusal as refusal:
            if refusal.code != "not_found":  # it has ended already, which is what they want
                raise
        return redirect("lobby")


class PeoplePage(MembersOnly):
    def get(self, request: HttpRequest, form: FollowForm | None = None) -> HttpResponse:
        context = {
            "followed": people.followed_by(self.user),
            "others": people.online_for(self.user).exclude(pk__in=people.followed_by(self.user).values("pk")),
            "is_shown": people.is_shown_online(self.user),
            "form": form or FollowForm(),
        }
        return render(request, "lobby/people.html", context, status=400 if form else 200)

    def post(self, request: HttpRequest) -> HttpResponse:
        if "shown" in request.POST:
            people_actions.show_online(self.user, request.POST["shown"] == "yes")
            return redirect("people")
        is_ending = "unfollow" in request.POST
        form = FollowForm({"player": request.POST.get("unfollow" if is_ending else "player")})
        if form.is_valid():
            with showing_refusals(form):
                name = form.cleaned_data["player"]
                (people_actions.unfollow if is_ending else people_actions.follow)(self.user, name)
                if "on_profile" in request.POST:
                    return redirect("profile", member_named(name, known_to=self.user.pk).username)
                return redirect("people")
        return self.get(request, form)


class ChallengePage(MembersOnly):
    def get(self, request: HttpRequest, name: str) -> HttpResponse:
        context = {
            "player": member_named(name, "not_found", request.user.pk),
            "games": catalog.listings().values(),
        }
        return render(request, "lobby/challenge.html", context)
