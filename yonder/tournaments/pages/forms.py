"""The form for a tournament's settings. What it gathers is checked as a request to the API is."""

from collections.abc import Sequence
from typing import Any, cast

from django import forms

from games import Game
from yonder.pairing.standings import TIEBREAKS
from yonder.play.pages.forms import CLOCKS, option_field
from yonder.play.pages.wording import clock_name
from yonder.tournaments.models import FORMATS, Tournament
from yonder.tournaments.presenting import SETTINGS
from yonder.tournaments.setting_up import FIXED_AT_START
from yonder.web import sizes

USUAL = "usual"


def optional_number(label: str, help_text: str = "", **kwargs: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=0, help_text=help_text, **kwargs)


class TermsForm(forms.Form):
    """What tournaments and leagues share: a name, a game's options, a clock and arbiters."""

    name = forms.CharField(max_length=sizes.TITLE)
    clock = forms.ChoiceField(initial="10+5")
    rated = forms.BooleanField(required=False)
    arbiters = forms.CharField(required=False, help_text="Members' names. They can decide results.")

    def __init__(self, rules: type[Game[Any]], event: Any, settings: Sequence[str], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.rules, self.settings = rules, settings
        self.clocks = {key: clock for key, clock in CLOCKS.items() if not rules.live_clock or "+" in key}
        for option in rules.declared_options:
            self.fields[f"option-{option.name}"] = option_field(option)
        if "option-players" in self.fields:
            self.fields["option-players"].label = "Seats at a table"
        if event:
            key = next((key for key, clock in self.clocks.items() if clock == event.clock), "own")
            self.clocks[key] = event.clock
            self.initial = {name: getattr(event, name) for name in settings} | {"clock": key}
            self.initial |= {f"option-{name}": value for name, value in event.options.items()}
            self.initial["arbiters"] = ", ".join(member.username for member in event.arbiters.all())
        names = {key: clock_name(clock) for key, clock in self.clocks.items()}
        cast(forms.ChoiceField, self.fields["clock"]).choices = names

    def named(self, *prefixes: str) -> list[forms.BoundField]:
        return [field for prefix in prefixes for field in self if field.name.partition("-")[0] == prefix]

    def body(self) -> dict[str, Any]:
        given = self.cleaned_data
        options = {option.name: given[f"option-{option.name}"] for option in self.rules.declared_options}
        return {name: given[name] for name in self.settings if name in given} | {
            "game": self.rules.slug,
            "options": {name: value for name, value in options.items() if value is not None},
            "clock": self.clocks[given["clock"]],
            "arbiters": given["arbiters"].replace(",", " ").split(),
        }


class SettingsForm(TermsForm):
    format = forms.ChoiceField(choices=FORMATS)
    rounds = optional_number("Rounds", "Leave it empty for what suits the field.")
    cycles = forms.TypedChoiceField(label="All meet", choices={1: "Once", 2: "Twice"}, coerce=int)
    minutes = optional_number("Minutes", "For how long new games are paired.", initial=60)
    legs = forms.IntegerField(label="Games in each pairing", initial=1, help_text="With the sides swapped.")

    is_open = forms.BooleanField(label="Members can enter themselves", required=False, initial=True)
    check_in = forms.BooleanField(label="Players must check in", required=False)
    cap = optional_number("Most players")
    seeding = forms.ChoiceField(choices={"rating": "By rating", "entry": "In the order of entry"})

    starts_at = forms.DateTimeField(
        label="Start",
        required=False,
        help_text="Leave it empty to start by hand.",
        widget=forms.DateTimeInput({"data-moment": ""}, "%Y-%m-%dT%H:%MZ"),
    )
    round_minutes = optional_number(
        "Minutes from round to round", "0 for as soon as the results are in; empty for by hand."
    )
    no_show_minutes = optional_number(
        "Minutes to make a first move",
        "Then the game is forfeited. 0 is no limit; empty is 10, or a move's days with the bank.",
    )
    edition = forms.TypedChoiceField(label="FIDE's edition", choices={2026: "2026", 2023: "2023"}, coerce=int)

    def __init__(
        self, rules: type[Game[Any]], tournament: Tournament | None, has_begun: bool, **kwargs: Any
    ) -> None:
        super().__init__(rules, tournament, SETTINGS, **kwargs)
        for place in range(len(TIEBREAKS)):
            choices = {USUAL: "The usual ones"} if not place and not tournament else {}
            choices |= {"": "None"} | {name: about[0] for name, about in TIEBREAKS.items()}
            self.fields[f"tiebreak-{place}"] = forms.ChoiceField(
                label=f"Tie-break {place + 1}", choices=choices, required=False, initial=next(iter(choices))
            )
        if tournament:
            self.initial.update({f"tiebreak-{n}": name for n, name in enumerate(tournament.tiebreaks)})
        for name, field in self.fields.items():
            field.disabled = has_begun and (name in FIXED_AT_START or name.startswith("option-"))
        self.fields["clock"].disabled = rules.is_race

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        named, clock = self.named, () if self.rules.is_race else ("clock",)
        return [
            (
                "The games",
                named("name", "format", "rounds", "cycles", "minutes", "legs", *clock, "option", "rated"),
            ),
            ("Entries", named("cap", "seeding", "arbiters", "is_open", "check_in")),
            ("Schedule", named("starts_at", "round_minutes", "no_show_minutes")),
            ("Tie-breaks", named("tiebreak", "edition")),
        ]

    def body(self) -> dict[str, Any]:
        given, body = self.cleaned_data, super().body()
        body["rounds"] = given["rounds"] if given["format"] in ("swiss", "round_robin") else None
        if given["tiebreak-0"] != USUAL:
            body["tiebreaks"] = list(
                filter(None, (given[f"tiebreak-{place}"] for place in range(len(TIEBREAKS))))
            )
        if given["no_show_minutes"] is None:
            del body["no_show_minutes"]
        return body
