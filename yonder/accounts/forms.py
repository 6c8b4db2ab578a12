from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth
from django.contrib.auth.password_validation import validate_password

from yonder.accounts.actions import check_not_reserved
from yonder.accounts.models import NAME_TAKEN, Suspension, User


class SignUpForm(forms.ModelForm[User]):
    """Given a guest as its instance, it turns that account into a member, games and all."""

    password = forms.CharField(
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
        help_text="At least 8 characters.",
        validators=[validate_password],
    )

    class Meta:
        model = User
        fields = ["username", "email"]
        field_classes = {"username": auth.UsernameField}
        labels = {"email": "Email (optional)"}
        help_texts = {"email": "For notices, and for resetting your password."}

    field_order = ["username", "password", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["username"] = ""
        if not settings.SENDS_MAIL:
            del self.fields["email"]

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        check_not_reserved(name)
        if User.objects.filter(username__iexact=name).exists():
            raise forms.ValidationError(NAME_TAKEN)
        return name

    def save(self, commit: bool = True) -> User:
        self.instance.is_guest = False
        self.instance.set_password(self.cleaned_data["password"])
        return super().save(commit)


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


class EmailForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["email"]
        help_texts = {"email": "For notices, and for resetting your password."}
