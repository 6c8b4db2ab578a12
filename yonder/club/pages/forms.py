from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms

from records.match.refusal import Refusal
from yonder.accounts.models import BOT_SUFFIX, Club, User
from yonder.club import bots
from yonder.web import limits, sizes


@contextmanager
def showing_refusals(form: forms.BaseForm) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, refusal.detail)


class ClubForm(forms.ModelForm[Club]):
    class Meta:
        model = Club
        fields = ["name", "sign_up"]
        widgets = {"sign_up": forms.RadioSelect}
        help_texts = {"name": "On every page, and in mail."}

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())  # a mail's subject is one line


class InvitationForm(forms.Form):
    label = forms.CharField(
        label="For whom (optional)", required=False, max_length=sizes.TITLE, help_text="Only admins see this."
    )


class SuspensionForm(forms.Form):
    reason = forms.CharField(
        max_length=sizes.REASON,
        widget=forms.Textarea({"rows": 3}),
        help_text="They read this when they try to log in.",
    )
    until = forms.DateField(
        label="Until (optional)",
        required=False,
        widget=forms.DateInput({"type": "date"}),
        help_text="They are back when this day begins, in UTC. Without a date, it lasts until it is lifted.",
    )


class BlockForm(forms.Form):
    player = forms.CharField(label="Name", max_length=150)


class BotForm(forms.Form):
    name = forms.CharField(
        max_length=bots.LONGEST_NAME, help_text=f"{BOT_SUFFIX} is added to it, so that everyone can tell."
    )


class ErasureForm(forms.Form):
    """Asks whoever erases an account, their own or not, for their own password."""

    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, eraser: User, *args: Any) -> None:
        super().__init__(*args)
        self.eraser = eraser

    def clean_password(self) -> None:
        limits.LOGINS.hit(self.eraser.pk)
        if not self.eraser.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")
