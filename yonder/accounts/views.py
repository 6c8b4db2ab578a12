from typing import Any, cast
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.mixins import UserPassesTestMixin
from django.contrib.messages.views import SuccessMessageMixin
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.decorators import method_decorator
from django.views import View
from django.views.decorators.cache import never_cache
from django.views.generic import FormView
from knox.models import AuthToken

from yonder.accounts import actions, club, invitations
from yonder.accounts.forms import EmailForm, LoginForm, SignUpForm
from yonder.accounts.models import NAME_TAKEN, User
from yonder.web import limits


class SignUp(auth.RedirectURLMixin, FormView[SignUpForm]):
    form_class = SignUpForm
    template_name = "accounts/sign_up.html"
    next_page = "lobby"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if self.is_admitted(door := club.stored().sign_up):
            return super().dispatch(request, *args, **kwargs)
        status = 403 if request.method == "POST" else 200
        return render(request, "accounts/no_sign_up.html", {"door": door}, status=status)

    def is_admitted(self, door: str) -> bool:
        return door == "open"

    def get_form_kwargs(self) -> dict[str, Any]:
        user = actions.signed_in(self.request)
        # Fetched afresh, because a form writes to its instance even when it is not valid.
        guest = User.objects.filter(pk=user.pk, is_guest=True).first() if user else None
        return super().get_form_kwargs() | {"instance": guest}

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        limits.SIGN_UPS.hit(limits.address(self.request))
        try:
            with transaction.atomic():
                user = self.create(form)
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
            return self.form_invalid(form)
        login(self.request, user)
        messages.success(self.request, f"Welcome to the club, {user.username}.")
        return redirect(self.get_success_url())

    def create(self, form: SignUpForm) -> User:
        return form.save()


class Invited(SignUp):
    def is_admitted(self, door: str) -> bool:
        invitations.check(self.kwargs["secret"])
        return door != "closed"

    def create(self, form: SignUpForm) -> User:
        invitations.use(self.kwargs["secret"])
        return form.save()


class FirstAdmin(SignUp):
    template_name = "accounts/first_admin.html"

    def is_admitted(self, door: str) -> bool:
        actions.check_first_admin_link(self.kwargs["secret"])
        return True

    def create(self, form: SignUpForm) -> User:
        user = form.save(commit=False)
        actions.make_first_admin(user, self.kwargs["secret"])
        return user


class Login(auth.LoginView):
    form_class = LoginForm
    template_name = "accounts/login.html"

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        limits.LOGINS_FROM_ADDRESS.hit(limits.address(request))
        name = User.normalize_username(request.POST.get("username", "").strip()).upper()
        limits.LOGINS.hit(limits.address(request), name)
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        if (guest := actions.signed_in(self.request)) and guest.is_guest:
            actions.inherit_games(form.get_user(), guest)
        return super().form_valid(form)


class MembersOnly(UserPassesTestMixin, View):
    def test_func(self) -> bool:
        return actions.is_member(self.request)

    def handle_no_permission(self) -> HttpResponseRedirect:
        return auth.redirect_to_login(self.request.get_full_path())

    @property
    def user(self) -> User:
        return cast(User, self.request.user)


@method_decorator(never_cache, name="dispatch")
class Account(MembersOnly):
    def get(self, request: HttpRequest, **context: Any) -> HttpResponse:
        tokens = AuthToken.objects.filter(user=request.user).order_by("-created")
        email = EmailForm(instance=actions.signed_in(request)) if settings.SENDS_MAIL else None
        return render(request, "accounts/account.html", {"tokens": tokens, "form": email} | context)

    def post(self, request: HttpRequest) -> HttpResponse:
        user = self.user
        if "new_token" in request.POST:
            return self.get(request, new_token=actions.request_token(user))
        if (key := request.POST.get("revoke", "")).isalnum():
            AuthToken.objects.filter(user=user, token_key=key).delete()
            messages.success(request, "The token no longer works.")
        elif (form := EmailForm(request.POST, instance=user)).is_valid():
            form.save()
            messages.success(request, "Saved.")
        else:
            return self.get(request, form=form)
        return redirect("account")


class ChangePassword(MembersOnly, SuccessMessageMixin[Any], auth.PasswordChangeView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("account")
    success_message = "Your password is changed."

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        limits.LOGINS.hit(self.user.pk)  # it asks for the old one
        return super().post(request, *args, **kwargs)


class ForgotPassword(FormView[PasswordResetForm]):
    form_class = PasswordResetForm
    template_name = "accounts/forgot.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(sends_mail=settings.SENDS_MAIL, **kwargs)

    def form_valid(self, form: PasswordResetForm) -> HttpResponse:
        if not settings.SENDS_MAIL:
            return self.form_invalid(form)
        limits.RESET_MAILS.hit(limits.address(self.request))
        address = urlsplit(settings.CLUB_URL)
        form.save(
            address.netloc,
            use_https=address.scheme == "https",
            subject_template_name="accounts/reset_subject.txt",
            email_template_name="accounts/reset_mail.txt",
            extra_email_context={"club": club.name()},
        )
        messages.success(self.request, "If that address belongs to a member, a link is on its way.")
        return redirect("login")


class ResetPassword(SuccessMessageMixin[Any], auth.PasswordResetConfirmView):
    template_name = "accounts/reset.html"
    post_reset_login = True
    success_url = reverse_lazy("lobby")
    success_message = "Your new password is set."
