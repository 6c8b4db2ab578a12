"""The admins' pages: reports, members, and the club's settings."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from records.match.refusal import Refusal
from yonder.accounts.actions import club, invitations, suspensions
from yonder.accounts.models import Suspension, User
from yonder.accounts.queries import stored_club, unused_invitations
from yonder.club import queries
from yonder.club.actions import moderation
from yonder.club.pages.forms import ClubForm, InvitationForm, SuspensionForm
from yonder.club.pages.views import member
from yonder.notices.queries import count_undelivered
from yonder.play.actions import chat
from yonder.play.models import ChatMessage
from yonder.web import links, names
from yonder.web.forms import showing_refusals
from yonder.web.pages import MembersOnly

MEMBERS_A_PAGE = 50


class AdminsOnly(MembersOnly):
    def test_func(self) -> bool:
        if super().test_func() and not self.user.is_staff:
            raise Refusal("forbidden", "This page is for the club’s admins.")
        return super().test_func()


def _account(pk: int) -> User:
    return get_object_or_404(User, pk=pk, erased_at=None)


class SettingsPage(AdminsOnly):
    def get(self, request: HttpRequest, **context: Any) -> HttpResponse:
        forms = {"form": ClubForm(instance=stored_club()), "inviting": InvitationForm()}
        lists = {
            "invitations": unused_invitations(),
            "days": invitations.LIFETIME.days,
            "door": stored_club().sign_up,
            "undelivered": count_undelivered(),
        }
        return render(request, "club/settings.html", {**forms, **lists, **context})

    def post(self, request: HttpRequest) -> HttpResponse:
        if "invite" in request.POST:
            if not (inviting := InvitationForm(request.POST)).is_valid():
                return self.get(request, inviting=inviting)
            path = invitations.issue(inviting.cleaned_data["label"])
            return self.get(request, link=links.to_share(request, path))
        if digest := request.POST.get("revoke"):
            invitations.revoke(digest)
            messages.success(request, "The invitation no longer works.")
        elif (form := ClubForm(request.POST, instance=stored_club())).is_valid():
            club.change({name: form.cleaned_data[name] for name in form.changed_data})
            messages.success(request, "Saved.")
        else:
            return self.get(request, form=form)
        return redirect("club-admin")


class MembersPage(AdminsOnly):
    def get(self, request: HttpRequest) -> HttpResponse:
        wanted = request.GET.get("q", "").strip()
        found = User.objects.filter(
            names.containing("username", wanted) | Q(email__icontains=wanted), erased_at=None
        )
        if not wanted:
            found = found.exclude(is_guest=True, is_active=True)
        found = found.select_related("owner").order_by("is_active", "-date_joined")
        page = Paginator(found, MEMBERS_A_PAGE).get_page(request.GET.get("page"))
        return render(request, "club/members.html", {"page": page, "wanted": wanted})


class MemberPage(AdminsOnly):
    """With `?message=`, suspending them also removes that reported message."""

    def get(self, request: HttpRequest, pk: int, form: SuspensionForm | None = None) -> HttpResponse:
        account = _account(pk)
        suspension = Suspension.objects.filter(user=account).first()
        context = {"account": account, "suspension": suspension, "reported": self.reported(account)}
        return render(request, "club/member.html", context | {"form": form or SuspensionForm(suspension)})

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        account = _account(pk)
        suspension = Suspension.objects.filter(user=account).first()
        present = str(suspension.pk) if suspension else ""
        if request.POST.get("suspension", present) != present:
            news = "has been suspended" if suspension else "has had their suspension lifted"
            messages.warning(request, f"Nothing was changed: {account} {news} since you opened that page.")
            return redirect(request.get_full_path())
        if "lift" in request.POST:
            suspensions.lift(account)
            messages.success(request, f"The suspension of {account} is lifted.")
            return redirect("club-member", pk)
        if (form := SuspensionForm(suspension, request.POST)).is_valid():
            with showing_refusals(form), transaction.atomic():
                moderation.suspend(self.user, account, **form.cleaned_data)
                if reported := self.reported(account):
                    chat.remove(reported)
                messages.success(request, f"{account} is suspended.")
                return redirect("club-reports") if reported else redirect("club-member", pk)
        return self.get(request, pk, form)

    def reported(self, account: User) -> ChatMessage | None:
        number = self.request.GET.get("message", "")
        return (
            queries.reported_messages().filter(author=account, pk=number).first()
            if number.isdecimal()
            else None
        )


class EraseMemberPage(AdminsOnly, member.ErasePage):
    back = "club-members"

    def target(self) -> User:
        return _account(self.kwargs["pk"])


class ReportsPage(AdminsOnly):
    def get(self, request: HttpRequest) -> HttpResponse:
        return render(request, "club/reports.html", {"cases": queries.queue()})


class VerdictPage(AdminsOnly):
    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        message = queries.find_reported(pk)
        if "remove" in request.POST:
            chat.remove(message)
            messages.success(request, "The message is removed.")
        else:
            moderation.dismiss(message)
            messages.success(request, "The report is dismissed, and the message stays.")
        return redirect("club-reports")
