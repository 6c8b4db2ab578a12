"""The form for a tournament's settings. What it gathers is checked as a request to the API is."""

from collections.abc import Sequence
from typing import Any, cast

from django import forms

from games import Game
from yonder.pairing.standings import TIEBREAKS
from yonder.play.pages.forms import CLOCKS, option_field
from yonder.play.pages.wording import clock_name
from yonder.tournaments.models import FORMATS, LEAVER_RULES, Tournament
from yonder.tournaments.presenting import SETTINGS
from yonder.tournaments.setting_up import FIXED_AT_START
from yonder.web import sizes
from yonder.web.forms import ChangeAwareField, ChangesOnly

USUAL = "usual"
SETTING_OF = {"option": "options", "tiebreak": "tiebreaks"}  # for those that take several fields


def optional_number(label: str, help_text: str = "", **kwargs: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=0, help_text=help_text, **kwargs)


class TermsForm(ChangesOnly, forms.Form):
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
            "arbiters": self._arbiters(),
        }

    def _arbiters(self) -> list[str]:
        """Only the names that were added or taken out on the page change."""
        field = cast(ChangeAwareField, self["arbiters"])
        shown, posted, present = (
            (text or "").replace(",", " ").split() for text in (field.shown, field.posted, field.present)
        )
        kept = [name for name in present if name in posted or name not in shown]
        return kept + [name for name in posted if name not in shown]


class SettingsForm(TermsForm):
    format = forms.ChoiceField(choices=FORMATS)
    rounds = optional_number("Rounds", "Leave it empty for what suits the field.")
    cycles = forms.TypedChoiceField(label="All meet", choices={1: "Once", 2: "Twice"}, coerce=int)
    minutes = optional_number("Minutes", "For how long new games are paired.", initial=60)
    legs = forms.IntegerField(label="Games in each pairing", initial=1, help_text="With the sides swapped.")
    leaver_rule = forms.ChoiceField(
        label="If someone leaves or is disqualified",
        choices=LEAVER_RULES,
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
        "Then the game is forfeited. 0 is no limit; empty follows the clock: 10, or a move's days.",
    )
    edition = forms.TypedChoiceField(label="FIDE's edition", choices={2026: "2026", 2023: "2023"}, coerce=int)

    def __init__(
        self, rules: type[Game[Any]], tournament: Tournament | None, has_begun: bool, **kwargs: Any
    ) -> None:
        super().__init__(rules, tournament, SETTINGS, **kwargs)
        for place in range(len(TIEBREAKS)):
            choices = {USUAL: "The usual ones"} if not place else {}
            choices |= {"": "None"} | {name: about[0] for name, about in TIEBREAKS.items()}
            self.fields[f"tiebreak-{place}"] = forms.ChoiceField(
                label=f"Tie-break {place + 1}", choices=choices, required=False, initial=next(iter(choices))
            )
        self.is_new = not tournament
        if tournament:
            self.initial["tiebreak-0"] = ""
            self.initial.update({f"tiebreak-{n}": name for n, name in enumerate(tournament.tiebreaks)})
            if "no_show_minutes" in tournament.defaulted:
                self.initial["no_show_minutes"] = None
        for name, field in self.fields.items():
            # A page from before the start still offers it, and a change there is refused, not ignored.
            is_offered = f"initial-{name}" in self.data
            is_fixed = name in FIXED_AT_START or name.startswith("option-")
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
            ("Tie-breaks", named("tiebreak", "edition")),
        ]

    def body(self) -> dict[str, Any]:
        given, body = self.cleaned_data, super().body()
        body["rounds"] = given["rounds"] if given["format"] in ("swiss", "round_robin") else None
        body["leaver_rule"] = given["leaver_rule"] or "forfeit"
        order = [given[field.name] for field in self.named("tiebreak")]
        body["tiebreaks"] = None if order[0] == USUAL else list(filter(None, order))
        if self.is_new:
            return body
        changed = {SETTING_OF.get(name.partition("-")[0], name) for name in self.changed_data}
        if "format" in changed:
            changed.add("rounds")
        return {name: value for name, value in body.items() if name in changed}
