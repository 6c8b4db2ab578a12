from typing import Any, cast

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from yonder.accounts.members import check_member
from yonder.accounts.models import User
from yonder.notices import letters, preferences, telling
from yonder.notices.models import KINDS, Preferences
from yonder.web.forms import ChangesOnly
from yonder.web.zones import zones

A_PAGE = 50


class PreferencesForm(ChangesOnly, forms.Form):
    in_page = forms.MultipleChoiceField(choices=KINDS, required=False)
    by_mail = forms.MultipleChoiceField(choices=KINDS, required=False)
    zone = forms.ChoiceField(
        label="Time zone for mail", required=False, help_text="Pages always show times as your device does."
    )

    def __init__(self, chosen: Preferences, data: Any) -> None:
        initial = {
            "in_page": _but(chosen.off_in_page),
            "by_mail": _but(chosen.off_by_mail),
            "zone": chosen.zone,
        }
        super().__init__(data, initial=initial)
        names = [(name, name.replace("_", " ")) for name in sorted(zones())]
        automatic = f"Automatic: {chosen.browser_zone}" if chosen.browser_zone else "Automatic"
        cast(forms.ChoiceField, self.fields["zone"]).choices = [("", automatic), *names]

    def changes(self) -> dict[str, Any]:
        given = self.cleaned_data
        changes: dict[str, Any] = {}
        if "in_page" in self.changed_data:
            changes["off_in_page"] = _but(given["in_page"])
        if settings.SENDS_MAIL and "by_mail" in self.changed_data:
            changes["off_by_mail"] = _but(given["by_mail"])
        if settings.SENDS_MAIL and "zone" in self.changed_data:
            changes["zone"] = given["zone"]
        return changes


def _but(kinds: list[str]) -> list[str]:
    return [kind for kind in KINDS if kind not in kinds]


def _member(request: HttpRequest) -> User:
    user = cast(User, request.user)
    check_member(user, "get notices")
    return user


@require_safe
@never_cache
@login_required
def notices(request: HttpRequest) -> HttpResponse:
    page = Paginator(telling.shown_to(_member(request).pk), A_PAGE).get_page(request.GET.get("page"))
    return render(
        request, "notices/list.html", {"page": page, "newest": max((n.id for n in page), default=0)}
    )


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def choose(request: HttpRequest) -> HttpResponse:
    user = _member(request)
    form = PreferencesForm(preferences.of(user.pk), request.POST if request.method == "POST" else None)
    if form.is_valid():
        preferences.change(user, form.changes())
        messages.success(request, "Your choices are saved.")
        return redirect("notice-preferences")
    context = {"form": form, "kinds": KINDS, "sends_mail": settings.SENDS_MAIL}
    return render(request, "notices/preferences.html", context, status=400 if form.is_bound else 200)


@csrf_exempt  # the link is the proof, and mail programs post to it without a page (RFC 8058)
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link only asks, as scanners open every link in a mail."""
    reader, is_done = letters.reader_of(token), request.method == "POST"
    if is_done:
        preferences.stop_mail(reader)
    return render(request, "notices/unsubscribe.html", {"is_done": is_done})
