from typing import Any, cast

from django import forms
from django.conf import settings

from yonder.notices.models import Preferences
from yonder.notices.phrases import KINDS
from yonder.web.forms import ChangesOnly
from yonder.web.serializers import zones


class PreferencesForm(ChangesOnly, forms.Form):
    in_page = forms.MultipleChoiceField(choices=KINDS, required=False)
    by_mail = forms.MultipleChoiceField(choices=KINDS, required=False)
    by_push = forms.MultipleChoiceField(choices=KINDS, required=False)
    zone = forms.ChoiceField(
        label="Time zone for mail", required=False, help_text="Pages always show times as your device does."
    )

    def __init__(self, chosen: Preferences, data: Any) -> None:
        initial = {
            "in_page": _but(chosen.off_in_page),
            "by_mail": _but(chosen.off_by_mail),
            "by_push": _but(chosen.off_by_push),
            "zone": chosen.zone,
        }
        super().__init__(data, initial=initial)
        names = [(name, name.replace("_", " ")) for name in sorted(zones())]
        automatic = f"Automatic: {chosen.browser_zone}" if chosen.browser_zone else "Automatic"
        cast(forms.ChoiceField, self.fields["zone"]).choices = [("", automatic), *names]

    def changes(self) -> dict[str, Any]:
        given = self.cleaned_data
        changes: dict[str, Any] = {}
        if "in_page" in self.changed_data:
            changes["off_in_page"] = _but(given["in_page"])
        if "by_push" in self.changed_data:
            changes["off_by_push"] = _but(given["by_push"])
        if settings.SENDS_MAIL and "by_mail" in self.changed_data:
            changes["off_by_mail"] = _but(given["by_mail"])
        if settings.SENDS_MAIL and "zone" in self.changed_data:
            changes["zone"] = given["zone"]
        return changes


def _but(kinds: list[str]) -> list[str]:
    return [kind for kind in KINDS if kind not in kinds]
