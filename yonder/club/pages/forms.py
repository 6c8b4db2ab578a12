from typing import Any

from django import forms
from django.utils.text import capfirst

from yonder.accounts.actions import bots
from yonder.accounts.models import BOT_SUFFIX, Club, Suspension
from yonder.accounts.queries import raised_limits
from yonder.web import limits, sizes
from yonder.web.forms import ChangesOnly


class ClubForm(ChangesOnly, forms.ModelForm[Club]):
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


class SuspensionForm(ChangesOnly, forms.Form):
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

    def __init__(self, present: Suspension | None, data: Any = None) -> None:
        super().__init__(data, initial={"reason": present.reason, "until": present.until} if present else {})


class BlockForm(forms.Form):
    player = forms.CharField(label="Name", max_length=150)


class BotForm(forms.Form):
    name = forms.CharField(
        max_length=bots.LONGEST_NAME, help_text=f"{BOT_SUFFIX} is added to it, so that everyone can tell."
    )


class DiscardForm(forms.Form):
    discard = forms.DateTimeField()  # when the page was drawn, so that what failed later stays


class LimitsForm(ChangesOnly, forms.Form):
    def __init__(self, data: Any = None) -> None:
        super().__init__(data, initial=raised_limits())
        for name, limit in limits.raisable().items():
            self.fields[name] = forms.IntegerField(
                label=capfirst(limit.what),
                required=False,
                min_value=limit.most,
                help_text=f"Usually {limit.most:,} {limit.window}, for {limit.per}.",
            )
