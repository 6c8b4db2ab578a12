from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt

from yonder.accounts.actions.checks import check_member
from yonder.accounts.models import User
from yonder.accounts.phrases import in_words
from yonder.notices import mails, queries
from yonder.notices.actions import preferences
from yonder.notices.pages.forms import PreferencesForm
from yonder.notices.phrases import KINDS
from yonder.web.pages import form_view, page_view, user_of

A_PAGE = 50


def _member(request: HttpRequest) -> User:
    user = user_of(request)
    check_member(user, "Sign up to get notices.")
    return user


@page_view
@login_required
def notices(request: HttpRequest) -> HttpResponse:
    page = Paginator(queries.shown_to(_member(request).pk), A_PAGE).get_page(request.GET.get("page"))
    page.object_list = in_words(page.object_list, _member(request))
    return render(
        request, "notices/list.html", {"page": page, "newest": max((n.id for n in page), default=0)}
    )


@form_view
@login_required
def choose(request: HttpRequest) -> HttpResponse:
    user = _member(request)
    form = PreferencesForm(
        queries.preferences_of(user.pk), request.POST if request.method == "POST" else None
    )
    if form.is_valid():
        preferences.change(user, form.changes())
        messages.success(request, "Your choices are saved.")
        return redirect("notice-preferences")
    context = {"form": form, "kinds": KINDS, "sends_mail": settings.SENDS_MAIL}
    context |= {"devices": queries.devices_of(user.pk), "session_key": request.session.session_key}
    return render(request, "notices/preferences.html", context, status=400 if form.is_bound else 200)


@csrf_exempt  # the link is the proof, and mail programs post to it without a page (RFC 8058)
@form_view
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link only asks, as scanners open every link in a mail."""
    reader, is_done = mails.reader_of(token), request.method == "POST"
    if is_done:
        preferences.stop_mail(reader)
    return render(request, "notices/unsubscribe.html", {"is_done": is_done})
