"""The form for a tournament's settings. What it gathers is checked as a request to the API is."""

import json
from typing import Any

from django import forms

from games import Game
from yonder.pairing.keizer import KeizerRules
from yonder.tournaments.actions.settings import FIXED_AT_START
from yonder.tournaments.formats import FORMATS
from yonder.tournaments.formats.keizer import Keizer
from yonder.tournaments.formats.swiss import Swiss
from yonder.tournaments.models import LeaverRule, Tournament, Venue
from yonder.tournaments.queries import SETTINGS
from yonder.tournaments.scoring_fields import USUAL, ScoringForm
from yonder.web.game_forms import only_if, optional_number, setting_of

KEIZER_FIGURES = {
    "top": "The top value, times the players",
    "absence": "Share of one's value for an excuse",
    "bye": "Share of one's value for a bye",
    "gap": "Rounds before two meet again",
}


class SettingsForm(ScoringForm):
    format = forms.ChoiceField(choices={slug: one.name for slug, one in FORMATS.items()})
    venue = forms.ChoiceField(label="It is played", choices=Venue, initial="online", required=False)
    players_report = only_if(
        forms.BooleanField(label="Players can report results by a QR code", required=False),
        venue="over_the_board",
    )
    accelerated = only_if(forms.BooleanField(label="Accelerated pairing", required=False), format=Swiss.slug)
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
        figures = KeizerRules(**tournament.keizer if tournament else {})
        for name, label in KEIZER_FIGURES.items():
            self.fields[f"keizer-{name}"] = only_if(
                forms.FloatField(label=label, required=False), format=Keizer.slug
            )
            self.initial[f"keizer-{name}"] = round(getattr(figures, name), 4)
        if tournament and "tiebreaks" in tournament.defaulted and not tournament.tiebreaks:
            self.initial["tiebreak-0"] = USUAL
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
        for name in "plans", "no_show_minutes":
            only_if(self.fields[name], venue=Venue.ONLINE)

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        named, clock = self.named, () if self.rules.is_race else ("clock",)
        return [
            (
                "The games",
                named(
                    "name",
                    "venue",
                    "players_report",
                    "format",
                    "accelerated",
                    "rounds",
                    "cycles",
                    "minutes",
                    "legs",
                    *clock,
                    "option",
                    "rated",
                    "plans",
                ),
            ),
            ("Entries", named("cap", "seeding", "arbiters", "is_open", "check_in", "leaver_rule")),
            ("Schedule", named("starts_at", "round_minutes", "no_show_minutes")),
            ("Points", named("scoring", "points", "keizer")),
            ("Tie-breaks", named("tiebreak", "edition")),
        ]

    def body(self) -> dict[str, Any]:
        given, body = self.cleaned_data, super().body()
        body["rounds"] = given["rounds"] if "rounds" in FORMATS[given["format"]].settings else None
        body["leaver_rule"] = given["leaver_rule"] or "forfeit"
        body["venue"] = given["venue"] or Venue.ONLINE
        body["accelerated"] &= given["format"] == Swiss.slug
        usual = KeizerRules()._asdict()
        figures = {name: given[f"keizer-{name}"] for name in KEIZER_FIGURES}
        body["keizer"] = {
            name: own for name, own in figures.items() if own not in (None, round(usual[name], 4))
        }
        if self.is_new:
            body["check_in"] |= FORMATS[given["format"]].has_attendance and body["venue"] != Venue.ONLINE
            return body
        changed = set(map(setting_of, self.changed_data))
        if "format" in changed:
            changed |= {"rounds", "accelerated"}
        return {name: value for name, value in body.items() if name in changed}
