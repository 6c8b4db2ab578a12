"""The parts of a member's account: blocks, bots, and their data."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render

from yonder.accounts.actions import blocks, bots
from yonder.accounts.actions.checks import check_not_managed
from yonder.accounts.models import User
from yonder.accounts.queries import blocks_of
from yonder.classes.queries.people import lost_with
from yonder.club import download
from yonder.club.actions import erasure, moderation
from yonder.club.pages.forms import BlockForm, BotForm
from yonder.play.queries import lists
from yonder.web import limits
from yonder.web.forms import OwnPasswordForm, showing_refusals
from yonder.web.pages import MembersOnly


class BlocksPage(MembersOnly):
    def get(self, request: HttpRequest, form: BlockForm | None = None) -> HttpResponse:
        return render(
            request, "club/blocks.html", {"blocks": blocks_of(self.user), "form": form or BlockForm()}
        )

    def post(self, request: HttpRequest) -> HttpResponse:
        if name := request.POST.get("unblock"):
            blocks.unblock(self.user, name)
            messages.success(request, f"{name} is no longer blocked.")
            return redirect("blocks")
        if (form := BlockForm(request.POST)).is_valid():
            with showing_refusals(form):
                block, _ = moderation.block(self.user, form.cleaned_data["player"])
                messages.success(request, f"{block.blocked} is blocked.")
                return redirect("blocks")
        return self.get(request, form)


class BotsPage(MembersOnly):
    def get(self, request: HttpRequest, **context: Any) -> HttpResponse:
        own = {"bots": self.user.bots.order_by("pk"), "most": limits.BOTS_A_MEMBER, "form": BotForm()}
        return render(request, "club/bots.html", own | context)

    def post(self, request: HttpRequest) -> HttpResponse:
        if name := request.POST.get("new_token"):
            bot = bots.find(self.user, name)
            return self.get(request, bot=bot, token=bots.replace_token(bot))
        if (form := BotForm(request.POST)).is_valid():
            with showing_refusals(form):
                bot, token = bots.register(self.user, form.cleaned_data["name"])
                return self.get(request, bot=bot, token=token)
        return self.get(request, form=form)


class DownloadPage(MembersOnly):
    def get(self, request: HttpRequest) -> HttpResponseBase:
        return download.response(self.user)


class ErasePage(MembersOnly):
    back = "account"

    def target(self) -> User:
        check_not_managed(self.user, "Ask your coach to erase a pupil’s account.")
        return self.user

    def get(self, request: HttpRequest, form: OwnPasswordForm | None = None, **_: object) -> HttpResponse:
        target = self.target()
        context = {"target": target, "back": self.back, "unfinished": lists.mine(target.pk).count()}
        context["classes"] = lost_with(target)
        return render(request, "club/erase.html", context | {"form": form or OwnPasswordForm(self.user)})

    def post(self, request: HttpRequest, **_: object) -> HttpResponse:
        target = self.target()
        if (form := OwnPasswordForm(self.user, request.POST)).is_valid():
            with showing_refusals(form):
                erasure.erase(target)
                if is_own := target == self.user:
                    logout(request)
                messages.success(request, "The account is erased.")
                return redirect("lobby" if is_own else self.back)
        return self.get(request, form)


class EraseBotPage(ErasePage):
    back = "bots"

    def target(self) -> User:
        return bots.find(self.user, self.kwargs["name"])
