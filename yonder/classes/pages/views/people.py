"""Classes, their people and their login cards."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from records.match.refusal import Refusal
from yonder.accounts.models import SchoolClass
from yonder.classes import access
from yonder.classes.actions import handover, pupils
from yonder.classes.actions.checks import check_coach
from yonder.classes.cards import Card
from yonder.classes.pages.forms.people import CardsForm, NewClassForm, PupilsForm
from yonder.classes.queries import people
from yonder.web import links
from yonder.web.forms import showing_refusals
from yonder.web.pages import MembersOnly


def cards_page(request: HttpRequest, school_class: SchoolClass, cards: list[Card]) -> HttpResponse:
    if not cards:
        return redirect(school_class)
    context = {
        "school_class": school_class,
        "cards": cards,
        "is_local": links.is_local(links.to_share(request)),
    }
    return render(request, "classes/cards.html", context)


class ClassesPage(MembersOnly):
    def get(self, request: HttpRequest, form: NewClassForm | None = None) -> HttpResponse:
        places = people.places_of(self.user)
        if self.user.is_managed and not form and (place := places.first()):
            return redirect(place.school_class)
        context = {
            "places": places,
            "invitations": people.shown_invitations(self.user),
            "may_make": access.may_make_accounts(self.user),
            "form": form or NewClassForm(),
        }
        return render(request, "classes/list.html", context, status=400 if form else 200)

    def post(self, request: HttpRequest) -> HttpResponse:
        if (form := NewClassForm(request.POST)).is_valid():
            given = form.cleaned_data
            if given["key"] and (made := people.made_with(self.user, given["key"]).first()):
                messages.info(request, pupils.REPEATED)
                return redirect(made)
            with showing_refusals(form):
                return cards_page(
                    request, *pupils.create_class(self.user, given["name"], given["pupils"], given["key"])
                )
        return self.get(request, form)


class ClassPageBase(MembersOnly):
    @property
    def school_class(self) -> SchoolClass:
        return people.class_for(self.user, self.kwargs["class_id"])

    def show(self, template: str, status: int = 200, **context: Any) -> HttpResponse:
        school_class = self.school_class
        shown = people.shown_class(self.user, school_class)
        context |= {
            "school_class": school_class,
            "shown": shown,
            "is_coach": shown["is_coach"],
            "managed": sum(one["manager"] == self.user.username for one in shown["pupils"]),
            "may_make": access.may_make_accounts(self.user),
            "cards_form": CardsForm(auto_id=False),
        }
        return render(self.request, template, context, status=status)

    def new_cards(self, login: str | None = None) -> HttpResponse:
        if not (form := CardsForm(self.request.POST)).is_valid():
            raise Refusal("bad_request", "That form is damaged. Reload the page.")
        school_class = self.school_class
        cards = pupils.new_cards(self.user, school_class, login, form.cleaned_data["key"])
        return cards_page(self.request, school_class, cards)

    def repeat(self) -> HttpResponse | None:
        """For a reload of the cards."""
        if self.request.POST.get("key") not in self.school_class.used_keys:
            return None
        messages.info(self.request, pupils.REPEATED)
        return redirect(self.school_class)


class ClassPage(ClassPageBase):
    def get(self, request: HttpRequest, class_id: str) -> HttpResponse:
        return self.show("classes/class.html", form=PupilsForm())

    def post(self, request: HttpRequest, class_id: str) -> HttpResponse:
        check_coach(self.user, school_class := self.school_class)
        if repeat := self.repeat():
            return repeat
        if "new_cards" in request.POST:
            return self.new_cards()
        if (form := PupilsForm(request.POST)).is_valid():
            with showing_refusals(form):
                cards = pupils.add(
                    self.user, school_class, form.cleaned_data["pupils"], form.cleaned_data["key"]
                )
                return cards_page(request, school_class, cards)
        return self.show("classes/class.html", 400, form=form)


class ClassSettingsPage(ClassPageBase):
    def get(self, request: HttpRequest, class_id: str) -> HttpResponse:
        check_coach(self.user, self.school_class)
        own = people.member_of(self.school_class, self.user.username)
        juniors = people.coaches_of(self.school_class).filter(pk__gt=own.pk)
        return self.show("classes/settings.html", juniors=[one.user.username for one in juniors])


class PupilPage(ClassPageBase):
    def get(self, request: HttpRequest, class_id: str, name: str, link: str = "") -> HttpResponse:
        check_coach(self.user, self.school_class)
        if (member := people.member_of(self.school_class, name)).is_coach:
            return redirect("class-settings", class_id)
        return self.show("classes/pupil.html", member=member, link=link)

    def post(self, request: HttpRequest, class_id: str, name: str) -> HttpResponse:
        if "hand_over" in request.POST:
            link = links.to_share(request, handover.offer(self.user, self.school_class, name))
            return self.get(request, class_id, name, link)
        return self.repeat() or self.new_cards(name)
