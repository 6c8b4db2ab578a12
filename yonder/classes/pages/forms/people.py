from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import UsernameField
from django.contrib.auth.password_validation import validate_password

from yonder.accounts.actions.checks import check_not_reserved
from yonder.accounts.models import User
from yonder.classes import names
from yonder.web import sizes
from yonder.web.forms import key_field

LOGIN = User._meta.get_field("username")


class CardsForm(forms.Form):
    """Its key keeps a reload of the cards from making others."""

    key = key_field()


class PupilsForm(CardsForm):
    pupils = forms.CharField(
        label="Pupils’ names",
        widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
        help_text="One on each line. You can paste a numbered list, or columns from a spreadsheet.",
    )

    def clean_pupils(self) -> list[str]:
        return names.pasted(self.cleaned_data["pupils"])


class NewClassForm(PupilsForm):
    name = forms.CharField(label="Name of the class", max_length=sizes.TITLE)

    field_order = ["name", "pupils"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["pupils"].required = False


class HandoverForm(forms.Form):
    username = UsernameField(
        label="Name",
        max_length=LOGIN.max_length,
        validators=[*LOGIN.validators, check_not_reserved],
        help_text=f"Everyone will see it, so you may want a new one. {LOGIN.help_text}",
    )
    password = forms.CharField(
        label="New password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text="At least 8 characters, and not like your name.",
    )
    email = forms.EmailField(
        label="Email (optional)",
        required=False,
        max_length=254,
        help_text="For notices, and for resetting your password.",
    )

    def __init__(self, pupil: User, data: Any = None) -> None:
        super().__init__(data, initial={"username": pupil.username})
        self.pupil = pupil
        if not settings.SENDS_MAIL:
            del self.fields["email"]

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password, User(username=self.cleaned_data.get("username", "")))
        if self.pupil.check_password(password):
            raise forms.ValidationError("Your coach knows that password. Choose a new one.")
        return password
