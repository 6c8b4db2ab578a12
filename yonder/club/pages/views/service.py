"""The admins' pages about the service itself: mail that did not go out, and limits."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.actions import club
from yonder.club.pages.forms import DiscardForm, LimitsForm
from yonder.club.pages.views.admin import AdminsOnly
from yonder.notices.actions import mailing
from yonder.notices.queries import FAILED, WAITING, list_undelivered


class MailPage(AdminsOnly):
    def get(self, request: HttpRequest) -> HttpResponse:
        context = {
            "now": timezone.now(),
            "failed": list_undelivered(FAILED),
            "waiting": list_undelivered(WAITING),
            "sends_mail": settings.SENDS_MAIL,
        }
        return render(request, "club/mail.html", context)

    def post(self, request: HttpRequest) -> HttpResponse:
        if "again" in request.POST:
            mailing.try_again()
            messages.success(request, "The mail is being tried again.")
        elif (form := DiscardForm(request.POST)).is_valid():
            mailing.discard(form.cleaned_data["discard"])
            messages.success(request, "The mail that failed is discarded.")
        else:
            raise Refusal("bad_request", "Choose to try the mail again, or to discard it.")
        return redirect("club-mail")


class LimitsPage(AdminsOnly):
    def get(self, request: HttpRequest, form: LimitsForm | None = None) -> HttpResponse:
        context = {"form": form or LimitsForm(), "are_enforced": settings.RATE_LIMITS}
        return render(request, "club/limits.html", context)

    def post(self, request: HttpRequest) -> HttpResponse:
        if not (form := LimitsForm(request.POST)).is_valid():
            return self.get(request, form)
        club.raise_limits({name: form.cleaned_data[name] for name in form.changed_data})
        messages.success(request, "Saved.")
        return redirect("club-limits")
