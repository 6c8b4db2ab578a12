from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth
from django.contrib.auth.password_validation import validate_password

from yonder.accounts.actions.checks import check_not_reserved
from yonder.accounts.models import NAME_TAKEN, Suspension, User
from yonder.web.forms import ChangesOnly, OwnPasswordForm

EMAIL_HELP = "For notices, and for resetting your password."


class SignUpForm(forms.ModelForm[User]):
    password = forms.CharField(
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
        help_text="At least 8 characters, and not like your name.",
    )

    class Meta:
        model = User
        fields = ["username", "email"]
        field_classes = {"username": auth.UsernameField}
        labels = {"email": "Email (optional)"}
        help_texts = {"email": EMAIL_HELP}

    field_order = ["username", "password", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.SENDS_MAIL:
            del self.fields["email"]

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        check_not_reserved(name)
        if User.objects.filter(username__iexact=name).exists():
            raise forms.ValidationError(NAME_TAKEN)
        return name

    def clean(self) -> None:
        super().clean()
        given = self.cleaned_data
        if "password" in given:
            member = User(username=given.get("username", ""), email=given.get("email", ""))
            try:
                validate_password(given["password"], member)
            except forms.ValidationError as error:
                self.add_error("password", error)


class LoginForm(auth.AuthenticationForm):
    error_messages = auth.AuthenticationForm.error_messages | {
        "invalid_login": "That name and password do not match."
    }

    def get_invalid_login_error(self) -> forms.ValidationError:
        """Only someone who knows the password is told of a suspension."""
        suspension = Suspension.objects.filter(user__username__iexact=self.cleaned_data["username"]).first()
        if suspension and suspension.user.check_password(self.cleaned_data["password"]):
            return forms.ValidationError(str(suspension))
        return super().get_invalid_login_error()


class AddressForm(ChangesOnly, OwnPasswordForm):
    email = forms.EmailField(
        required=False, max_length=254, help_text=f"{EMAIL_HELP} Empty it to get no mail."
    )

    field_order = ["email", "password"]

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(user, *args, initial={"email": user.email})
