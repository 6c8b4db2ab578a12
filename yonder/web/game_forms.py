"""The parts of forms that choose how a game is played."""

import json
from collections.abc import Callable, Sequence
from typing import Any, cast

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from games import Game
from games.core.kit import Listing
from games.core.options import Choice, Number, Option, Switch, Text, applicable
from games.core.setups import SETUP
from records.match.clocks import is_live
from yonder.web import sizes
from yonder.web.forms import ChangeAwareField, ChangesOnly, showing_refusals
from yonder.web.serializers import DAY, HOUR
from yonder.web.wording import clock_name

LONGEST_LIST = 20
CLOCKS: dict[str, dict[str, int] | None] = {
    "none": None,
    **{
        f"{minutes}+{seconds}": {"initial": minutes * 60, "increment": seconds}
        for minutes, seconds in ((1, 0), (3, 2), (5, 3), (10, 5), (15, 10), (30, 20), (30, 30), (45, 45))
    },
    **{f"{days}d": {"days": days} for days in (1, 3, 7, 14)},
    **{f"{days}d-{bank}d": {"days": days, "bank": bank} for days, bank in ((1, 3), (1, 7), (2, 7), (3, 14))},
    **{
        f"{days}d+{hours}h": {"initial": int(days * DAY), "increment": hours * HOUR}
        for days, hours in ((3, 12), (6.5, 10), (14, 24))
    },
}
OTHER_CLOCK = "other"
UNITS = {"live": ("Minutes, and seconds a move", 60, 1), "slow": ("Days, and hours a move", DAY, HOUR)}


def clocks_for(rules: type[Game[Any]]) -> dict[str, dict[str, int] | None]:
    return {key: clock for key, clock in CLOCKS.items() if not rules.live_clock or is_live(clock)}


def open_options(listing: Listing) -> list[Option]:
    """Those that a preset leaves to be chosen."""
    fixed = listing.options
    return [
        option
        for option in listing.kit.rules.declared_options
        if option.name not in fixed
        and all(fixed.get(name, one) == one for name, one in option.only_if.items())
    ]


def option_field(option: Option) -> forms.Field:
    field = _field_for(option)
    if option.only_if:
        only_if(field, **option.only_if)
    if isinstance(option, Text) and option.is_setup and SETUP.name in option.only_if:
        field.widget.attrs["data-only-if-filled"] = ""  # `setup` takes the same text
    return field


def only_if(field: forms.Field, **others: object) -> forms.Field:
    """The page hides it unless those other fields have those values, or one of a list."""
    field.widget.attrs["data-only-if"] = json.dumps(others)
    return field


def _field_for(option: Option) -> forms.Field:
    common: dict[str, Any] = {"label": option.label, "initial": option.default, "required": False}
    if isinstance(option, Switch):
        return forms.BooleanField(**common)
    if isinstance(option, Choice):
        return forms.TypedChoiceField(
            choices=dict(option.values), empty_value=None, help_text=option.hint, **common
        )
    if not isinstance(option, Number):
        return forms.CharField(
            max_length=option.max_length, empty_value=None, help_text=option.hint, **common
        )
    if len(option.values) > LONGEST_LIST or option.default is None:
        return forms.IntegerField(
            min_value=option.values[0], max_value=option.values[-1], help_text=option.hint, **common
        )
    return forms.TypedChoiceField(
        choices=[(n, n) for n in option.values], coerce=int, empty_value=None, **common
    )


def options_in(request: HttpRequest, listing: Listing) -> dict[str, Any]:
    """Those with which a preset or a link fills in a form."""
    linked = {name: value for name, value in request.GET.items() if name.startswith("option-")}
    return {f"option-{name}": value for name, value in listing.options.items()} | linked


def setting_of(field: str) -> str:
    """Some settings take several fields, whose names begin alike."""
    start = field.partition("-")[0]
    return {"option": "options", "tiebreak": "tiebreaks", "turn": "rotation"}.get(start, start)


def optional_number(label: str, help_text: str = "", **kwargs: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=0, help_text=help_text, **kwargs)


class CompetitionForm(ChangesOnly, forms.Form):
    """What tournaments and leagues share: a name, a game's options, a clock and arbiters."""

    name = forms.CharField(max_length=sizes.TITLE)
    clock = forms.ChoiceField(initial="10+5")
    rated = forms.BooleanField(required=False)
    arbiters = forms.CharField(required=False, help_text="Members' names. They can decide results.")
    plans = forms.BooleanField(
        label="Allow conditional moves",
        required=False,
        initial=True,
        help_text="In a correspondence game for two, players can store replies that are played for them.",
    )

    def __init__(self, rules: type[Game[Any]], event: Any, settings: Sequence[str], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.rules, self.settings = rules, settings
        self.clocks = clocks_for(rules)
        for option in rules.declared_options:
            self.fields[f"option-{option.name}"] = option_field(option)
        if field := self.fields.get(f"option-{SETUP.name}"):
            link = '{} <a href="{}" target="_blank">Set one up</a>, and paste its text here.'
            field.help_text = format_html(link, SETUP.hint, reverse("editor", args=[rules.slug]))
        if "option-players" in self.fields:
            self.fields["option-players"].label = "Seats at a table"
        if event:
            key = next((key for key, clock in self.clocks.items() if clock == event.clock), "own")
            self.clocks[key] = event.clock
            self.initial = {name: getattr(event, name) for name in settings} | {"clock": key}
            self.initial |= {f"option-{name}": value for name, value in event.options.items()}
            self.initial["arbiters"] = ", ".join(member.username for member in event.arbiters.all())
        names = {key: clock_name(clock) for key, clock in self.clocks.items()}
        cast(forms.ChoiceField, self.fields["clock"]).choices = names | {OTHER_CLOCK: "Another clock"}
        units = {key: label for key, (label, *_) in UNITS.items()}
        for name, part in {
            "clock-units": forms.ChoiceField(
                label="Its units", choices=units, initial="live", required=False
            ),
            "clock-initial": forms.FloatField(
                label="Time at the start", min_value=0, max_value=10_000, required=False
            ),
            "clock-increment": forms.FloatField(
                label="Time added for each move", min_value=0, max_value=10_000, required=False
            ),
        }.items():
            self.fields[name] = only_if(part, clock=OTHER_CLOCK)

    def named(self, *prefixes: str) -> list[forms.BoundField]:
        return [field for prefix in prefixes for field in self if field.name.partition("-")[0] == prefix]

    def saved(self, save: Callable[[dict[str, Any]], str], then: str) -> HttpResponse | None:
        """A redirect to the page `then` of the event whose id `save` returns. None if the form has errors."""
        if self.is_valid():
            with showing_refusals(self):
                return redirect(then, save(self.body()))
        return None

    def body(self) -> dict[str, Any]:
        given = self.cleaned_data
        options = {option.name: given[f"option-{option.name}"] for option in self.rules.declared_options}
        chosen = {name: value for name, value in options.items() if value is not None}
        return {name: given[name] for name in self.settings if name in given} | {
            "game": self.rules.slug,
            "options": applicable(self.rules.declared_options, chosen),
            "clock": self._clock(),
            "arbiters": self.names_in("arbiters"),
        }

    def _clock(self) -> dict[str, int] | None:
        given = self.cleaned_data
        if given["clock"] != OTHER_CLOCK:
            return self.clocks[given["clock"]]
        _, start, step = UNITS[given["clock-units"] or "live"]
        initial, increment = given["clock-initial"] or 0, given["clock-increment"] or 0
        return {"initial": round(initial * start), "increment": round(increment * step)}

    def names_in(self, name: str) -> list[str]:
        """Only the names that were added or taken out on the page change."""
        field = cast(ChangeAwareField, self[name])
        shown, posted, present = (
            (text or "").replace(",", " ").split() for text in (field.shown, field.posted, field.present)
        )
        kept = [name for name in present if name in posted or name not in shown]
        return kept + [name for name in posted if name not in shown]
