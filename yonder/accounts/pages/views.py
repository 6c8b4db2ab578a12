from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth
from django.contrib.auth.forms import PasswordResetForm
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.middleware.csrf import rotate_token
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.decorators import method_decorator
from django.views import View
from django.views.decorators.cache import never_cache
from django.views.generic import FormView
from knox.models import AuthToken

from records.match.refusal import Refusal
from yonder.accounts import attempts, queries
from yonder.accounts.actions import addresses, admins, claims, invitations, members, passwords, tokens
from yonder.accounts.actions.logins import keep_after_new_password, log_in
from yonder.accounts.models import NAME_TAKEN, User
from yonder.accounts.pages.forms import AddressForm, LoginForm, SignUpForm
from yonder.web import limits
from yonder.web.pages import MembersOnly, is_member, user_of


class SignUpPage(auth.RedirectURLMixin, FormView[SignUpForm]):
    form_class = SignUpForm
    template_name = "accounts/sign_up.html"
    next_page = "lobby"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if self.is_admitted(door := queries.stored_club().sign_up):
            return super().dispatch(request, *args, **kwargs)
        status = 403 if request.method == "POST" else 200
        return render(request, "accounts/no_sign_up.html", {"door": door}, status=status)

    def is_admitted(self, door: str) -> bool:
        return door == "open"

    def count_attempt(self) -> None:
        limits.SIGN_UPS.hit(limits.address(self.request))

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        self.count_attempt()
        before = queries.signed_in(self.request)
        form.instance.set_password(form.cleaned_data["password"])  # it may wait, so not in the transaction
        try:
            with transaction.atomic():
                user = members.sign_up(form.instance, before if before and before.is_guest else None)
                self.use_link(user)
                log_in(self.request, user)
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
            return self.form_invalid(form)
        messages.success(self.request, self.greeting(user))
        return HttpResponseRedirect(self.get_success_url())

    def greeting(self, user: User) -> str:
        return f"Welcome to the club, {user.username}."

    def use_link(self, user: User) -> None:
        """Open sign-up has none."""


class ByLinkPage(SignUpPage):
    def count_attempt(self) -> None:
        """A link lets one person in, so a whole class at one address need not be counted together."""
        limits.LOGINS.hit("link", self.kwargs["secret"])


class InvitedPage(ByLinkPage):
    def is_admitted(self, door: str) -> bool:
        invitations.check(self.kwargs["secret"])
        return door != "closed"

    def use_link(self, user: User) -> None:
        invitations.use(self.kwargs["secret"])


@method_decorator(never_cache, name="dispatch")
class ClaimPage(ByLinkPage):
    template_name = "accounts/claim.html"

    def is_admitted(self, door: str) -> bool:
        """An organiser has entered them, so even a closed club lets them in."""
        self.claim = queries.claim_of(self.kwargs["secret"])
        return True

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(claim=self.claim, is_member=is_member(self.request), **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not is_member(request):
            return super().post(request, *args, **kwargs)
        self.use_link(user_of(request))
        messages.success(request, "The place is yours.")
        return redirect(self.claim.path)

    def use_link(self, user: User) -> None:
        claims.accept(user, self.kwargs["secret"])

    def get_success_url(self) -> str:
        return self.claim.path


class FirstAdminPage(ByLinkPage):
    template_name = "accounts/first_admin.html"

    def is_admitted(self, door: str) -> bool:
        admins.check_first_admin_link(self.kwargs["secret"])
        return True

    def use_link(self, user: User) -> None:
        admins.make_first_admin(user, self.kwargs["secret"])

    def greeting(self, user: User) -> str:
        return render_to_string("accounts/first_steps.html", {"name": user.username})


class LoginPage(auth.LoginView):
    form_class = LoginForm
    template_name = "accounts/login.html"

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        self.name = User.normalize_username(request.POST.get("username", "").strip()).upper()
        attempts.count(limits.address(request), self.name)
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        attempts.forgive(limits.address(self.request), self.name)
        log_in(self.request, form.get_user())
        return HttpResponseRedirect(self.get_success_url())


class LogoutPage(auth.LogoutView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        rotate_token(request)  # or the pages that are still open would act for whoever logs in next
        return super().post(request, *args, **kwargs)


class AccountPage(MembersOnly):
    def get(self, request: HttpRequest, **context: Any) -> HttpResponse:
        tokens = AuthToken.objects.filter(user=request.user).order_by("-created")
        form = AddressForm(self.user) if settings.SENDS_MAIL and not self.user.is_managed else None
        return render(request, "accounts/account.html", {"tokens": tokens, "form": form} | context)

    def post(self, request: HttpRequest) -> HttpResponse:
        if "new_token" in request.POST:
            return self.get(request, new_token=tokens.request_token(self.user))
        if (key := request.POST.get("revoke", "")).isalnum():
            tokens.revoke_token(self.user, key)
            messages.success(request, "The token no longer works.")
        elif "keep_address" in request.POST:
            addresses.cancel(self.user)
            messages.success(request, "No new address waits to be confirmed any more.")
        elif not settings.SENDS_MAIL:
            raise Refusal("not_allowed", "This club sends no mail, so it could not confirm an address.")
        elif (form := AddressForm(self.user, request.POST)).is_valid():
            messages.success(request, self.change_address(form.cleaned_data["email"]))
        else:
            return self.get(request, form=form)
        return redirect("account")

    def change_address(self, address: str) -> str:
        if address == self.user.email:
            return "Your address stays as it is."
        if not address:
            addresses.change(self.user, "")
            return "Your address is removed."
        addresses.propose(self.user, address)
        return f"A link is on its way to {address}. Open it to confirm the address."


@method_decorator(never_cache, name="dispatch")
class ConfirmAddressPage(View):
    def get(self, request: HttpRequest, pk: int, token: str) -> HttpResponse:
        """Only the member's own browser confirms by opening it, as scanners open every link in a mail."""
        account = addresses.waiting_for(pk, token)
        if request.user.pk == pk:
            return self.post(request, pk, token)
        return render(request, "accounts/confirm_address.html", {"account": account})

    def post(self, request: HttpRequest, pk: int, token: str) -> HttpResponse:
        addresses.confirm(pk, token)
        messages.success(request, "Your new address is confirmed.")
        return redirect("account" if request.user.pk == pk else "lobby")


class ChangePasswordPage(MembersOnly, auth.PasswordChangeView):
    template_name = "accounts/password.html"

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        limits.LOGINS.hit(self.user.pk)  # it asks for the old one
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        passwords.replace(self.user, form.cleaned_data["new_password1"])
        keep_after_new_password(self.request, self.user)
        messages.success(self.request, "Your password is changed.")
        return redirect("account")


class ForgotPasswordPage(FormView[PasswordResetForm]):
    form_class = PasswordResetForm
    template_name = "accounts/forgot.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(sends_mail=settings.SENDS_MAIL, **kwargs)

    def form_valid(self, form: PasswordResetForm) -> HttpResponse:
        if not settings.SENDS_MAIL:
            return self.form_invalid(form)
        limits.RESET_MAILS.hit(limits.address(self.request))
        passwords.mail_reset_links(form.cleaned_data["email"])
        messages.success(self.request, "If that address belongs to a member, a link is on its way.")
        return redirect("login")


class ResetPasswordPage(auth.PasswordResetConfirmView):
    template_name = "accounts/reset.html"

    def form_valid(self, form: Any) -> HttpResponse:
        limits.LOGINS.hit("link", form.user.pk)  # or one link could queue any number of hashes
        passwords.replace(form.user, form.cleaned_data["new_password1"])
        messages.success(self.request, "Your new password is set.")
        if not form.user.is_active:
            return redirect("login")  # which tells them of their suspension
        log_in(self.request, form.user)
        return redirect("lobby")
