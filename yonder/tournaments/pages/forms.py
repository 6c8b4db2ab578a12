"""The form for a tournament's settings. What it gathers is checked as a request to the API is."""

import json
from typing import Any

from django import forms

from games import Game
from yonder.tournaments.actions.settings import FIXED_AT_START
from yonder.tournaments.formats import FORMATS
from yonder.tournaments.models import LeaverRule, Tournament
from yonder.tournaments.queries import SETTINGS
from yonder.tournaments.scoring_fields import ScoringForm
from yonder.web.game_forms import optional_number, setting_of


class SettingsForm(ScoringForm):
    format = forms.ChoiceField(choices={slug: one.name for slug, one in FORMATS.items()})
    rounds = optional_number("Rounds", "Leave it empty for what suits the field.")
    cycles = forms.TypedChoiceField(label="All meet", choices={1: "Once", 2: "Twice"}, coerce=int)
    minutes = optional_number("Minutes", "For how long new games are paired.", initial=60)
    legs = forms.IntegerField(label="Games in each pairing", initial=1, help_text="With the sides swapped.")
    leaver_rule = forms.ChoiceField(
        label="If someone leaves or is disqualified",
        choices=LeaverRule,
        widget=forms.RadioSelect,
        initial="forfeit",
        required=False,
    )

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
        "Then the game is forfeited. 0 is no limit. Empty is 10, or all the time of a correspondence clock.",
    )
    edition = forms.TypedChoiceField(label="FIDE's edition", choices={2026: "2026", 2023: "2023"}, coerce=int)

    def __init__(
        self, rules: type[Game[Any]], tournament: Tournament | None, has_begun: bool, **kwargs: Any
    ) -> None:
        super().__init__(rules, tournament, SETTINGS, **kwargs)
        self.add_scoring_fields(tournament, tournament.tiebreaks if tournament else None)
        self.is_new = not tournament
        own_settings = {slug: one.settings for slug, one in FORMATS.items()}
        self.fields["format"].widget.attrs["data-settings"] = json.dumps(own_settings)
        if tournament and "no_show_minutes" in tournament.defaulted:
            self.initial["no_show_minutes"] = None
        for name, field in self.fields.items():
            # A page from before the start still offers it, and a change there is refused, not ignored.
            is_offered = f"initial-{name}" in self.data
            is_fixed = setting_of(name) in FIXED_AT_START
            field.disabled = has_begun and is_fixed and not is_offered
        self.fields["clock"].disabled = rules.is_race

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        named, clock = self.named, () if self.rules.is_race else ("clock",)
        return [
            (
                "The games",
                named("name", "format", "rounds", "cycles", "minutes", "legs", *clock, "option", "rated"),
            ),
            ("Entries", named("cap", "seeding", "arbiters", "is_open", "check_in", "leaver_rule")),
            ("Schedule", named("starts_at", "round_minutes", "no_show_minutes")),
            ("Points", named("scoring", "points")),
            ("Tie-breaks", named("tiebreak", "edition")),
        ]

    def body(self) -> dict[str, Any]:
        given, body = self.cleaned_data, super().body()
        body["rounds"] = given["rounds"] if "rounds" in FORMATS[given["format"]].settings else None
        body["leaver_rule"] = given["leaver_rule"] or "forfeit"
        if self.is_new:
            return body
        changed = set(map(setting_of, self.changed_data))
        if "format" in changed:
            changed.add("rounds")
        return {name: value for name, value in body.items() if name in changed}
