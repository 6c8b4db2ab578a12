"""The form for a league's settings. What it gathers is checked as a request to the API is."""

from itertools import takewhile
from typing import Any
from zoneinfo import ZoneInfo

from django import forms

from games import Game, catalog
from yonder.leagues.models import FinalFormat, GroupSeeding, League, Newcomers, Offence, SeasonFormat
from yonder.leagues.queries import ALTERNATES, CONDUCT, SETTINGS, SOLO
from yonder.tournaments.models import DeadlineRule, LeaverRule, SilenceRule
from yonder.tournaments.scoring_fields import ScoringForm
from yonder.web.game_forms import only_if, optional_number, setting_of
from yonder.web.serializers import zones

TURNS = 5  # of the rotation, unless it has more already


class LeagueForm(ScoringForm):
    format = forms.ChoiceField(
        label="A season is a", choices=SeasonFormat, initial="round_robin", required=False
    )
    rounds = only_if(optional_number("Rounds", "Leave it empty for what suits the field."), format="swiss")
    final = only_if(
        forms.ChoiceField(
            label="After the groups", choices=FinalFormat, required=False, initial="round_robin"
        ),
        format="groups",
    )
    seeding = only_if(
        forms.ChoiceField(label="Groups are seeded", choices=GroupSeeding, required=False, initial="rating"),
        format="groups",
    )
    first_season = forms.IntegerField(
        label="The first season's number",
        initial=1,
        required=False,
        help_text="A league that moves in goes on counting.",
    )
    co_organisers = forms.CharField(
        label="Other organisers", required=False, help_text="Members' names. Each needs the organiser's role."
    )
    cycles = only_if(
        forms.TypedChoiceField(label="All meet", choices={1: "Once", 2: "Twice"}, coerce=int),
        format=["round_robin", "groups"],
    )
    legs = forms.IntegerField(label="Games in each fixture", initial=1, help_text="With the sides swapped.")
    boards = optional_number("Boards in a team", "Leave it empty for single players.")
    vacations = forms.BooleanField(label="A vacation stops the clock", required=False, initial=True)

    division_size = optional_number(
        "Most in a division", "Or in a group. Empty is 8, or in a Swiss everyone in one."
    )
    promote = optional_number(
        "How many go up and down", "Or from each group to the final. Empty is a quarter."
    )
    newcomers = only_if(
        forms.ChoiceField(label="Newcomers start", choices=Newcomers), format=["round_robin", "swiss"]
    )
    is_open = forms.BooleanField(label="Members can join by themselves", required=False, initial=True)
    opt_in = forms.BooleanField(label="Everyone must join again for each season", required=False)

    takes_solo = forms.BooleanField(label="Players can sign up without a team", required=False)
    questions = forms.CharField(
        label="Your questions to them",
        required=False,
        help_text="One on each line.",
        widget=forms.Textarea({"rows": 3}),
    )
    needs_approval = forms.BooleanField(label="Each needs your approval", required=False, initial=True)
    most_teams = optional_number("Most teams", "Later sign-ups go on the waiting list. Empty is no limit.")

    starts_at = forms.DateTimeField(
        label="First start",
        required=False,
        help_text="In the league's zone. Leave it empty to start by hand.",
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    zone = forms.ChoiceField(
        label="The league's zone", choices=lambda: [(z, z) for z in sorted(zones())], initial="UTC"
    )
    every_days = optional_number("Days from season to season", "Leave it empty to start each by hand.")
    season_days = optional_number(
        "Days until the deadline", "Empty is until the next season is due, if one is."
    )
    final_days = only_if(
        optional_number("Days for the final", "Empty is as many as the groups get."), format="groups"
    )
    round_days = forms.IntegerField(
        label="Days from round to round",
        initial=0,
        help_text="0 is all at once, or in a Swiss as soon as the results are in.",
    )

    deadline_rule = forms.ChoiceField(
        label="At the deadline", choices=DeadlineRule, widget=forms.RadioSelect, initial="draw"
    )
    leaver_rule = forms.ChoiceField(
        label="If someone leaves or is disqualified",
        choices=LeaverRule,
        widget=forms.RadioSelect,
        initial="forfeit",
    )
    no_show_minutes = forms.IntegerField(label="Minutes to wait at a live fixture", initial=10)

    contact_hours = optional_number(
        "Hours for making contact", "From a round's start, so space the rounds out. For live fixtures."
    )
    silence_rule = forms.ChoiceField(
        label="If a player makes none", choices=SilenceRule, initial="wait", required=False
    )
    play_hours = optional_number(
        "Hours for playing", "From a round's start. Empty is until the season's deadline."
    )
    has_alternates = forms.BooleanField(label="Alternates stand in for absent players", required=False)
    alternate_minutes = forms.IntegerField(
        label="Minutes before the next is asked too", initial=120, required=False
    )

    warns_for = forms.MultipleChoiceField(
        label="A warning is given for", choices=Offence, widget=forms.CheckboxSelectMultiple, required=False
    )
    warnings_per_card = optional_number(
        "Warnings for a yellow card", "In one season. Empty is never.", initial=2
    )
    cards_per_red = optional_number(
        "Yellow cards for a red", "A red card ends the player's season.", initial=2
    )

    def __init__(self, rules: type[Game[Any]], league: League | None, **kwargs: Any) -> None:
        super().__init__(rules, league, SETTINGS, **kwargs)
        self.is_new, self.rotation = not league, league.rotation if league else []
        if not rules.live_clock:
            self.fields["clock"].initial = "3d"
        self.add_scoring_fields(league, league.tiebreaks if league else None)
        if league:
            self.initial.update(dict.fromkeys({"promote", "division_size"} & set(league.defaulted)))
            self.initial["co_organisers"] = ", ".join(
                member.username for member in league.co_organisers.all()
            )
            self.initial["questions"] = "\n".join(league.questions)
            self.fields["first_season"].disabled = league.has_played()
        if league and league.starts_at:
            self.initial["starts_at"] = league.starts_at.astimezone(ZoneInfo(league.zone)).replace(
                tzinfo=None
            )
        if not league:
            self.fields["zone"].widget.attrs["data-own-zone"] = not self.is_bound
        if 2 not in rules.seat_counts():
            for name in "boards", *SOLO, *ALTERNATES:
                del self.fields[name]
        alike = {
            slug: kit.rules.name
            for slug, kit in catalog.kits().items()
            if kit.rules.teams == rules.teams and set(kit.rules.seat_counts()) & set(rules.seat_counts())
        }
        for turn in range(max(TURNS, len(self.rotation))):
            self.fields[f"turn-{turn}"] = forms.ChoiceField(
                label=f"The game of round {turn + 2}",
                choices={"": f"{rules.name} again, and so on"} | alike,
                required=False,
            )
        self.initial.update({f"turn-{turn}": one["game"] for turn, one in enumerate(self.rotation)})

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        named = self.named
        groups = [
            (
                "The games",
                named(
                    "name",
                    "format",
                    "rounds",
                    "final",
                    "cycles",
                    "clock",
                    "option",
                    "turn",
                    "legs",
                    "boards",
                    "rated",
                    "vacations",
                    "plans",
                ),
            ),
            ("Points and tie-breaks", named("scoring", "points", "tiebreak")),
            ("Divisions", named("division_size", "promote", "seeding", "newcomers", "is_open", "opt_in")),
            ("Teams of single players", named(*SOLO)),
            ("Who runs it", named("co_organisers", "arbiters")),
            (
                "Schedule",
                named(
                    "first_season",
                    "starts_at",
                    "zone",
                    "every_days",
                    "season_days",
                    "final_days",
                    "round_days",
                ),
            ),
            ("Each round", named("contact_hours", "silence_rule", "play_hours", *ALTERNATES)),
            ("Rules", named("deadline_rule", "leaver_rule", "no_show_minutes")),
            ("Warnings and cards", named(*CONDUCT)),
        ]
        return [(heading, fields) for heading, fields in groups if fields]

    def body(self) -> dict[str, Any]:
        given, body = self.cleaned_data, super().body()
        if given["starts_at"]:  # Django has taken it for UTC
            body["starts_at"] = given["starts_at"].replace(tzinfo=ZoneInfo(given["zone"])).isoformat()
        for name in "format", "final", "seeding", "first_season", "silence_rule", "alternate_minutes":
            body[name] = given.get(name) or self.base_fields[name].initial
        body |= {"cycles": 1} if body["format"] == "swiss" else {"rounds": None}
        body["co_organisers"] = self.names_in("co_organisers")
        body["questions"] = [line for line in given.get("questions", "").splitlines() if line.strip()]
        seats = body["options"].get("players", self.rules.seat_counts()[0])
        slugs = takewhile(bool, (given[field.name] for field in self.named("turn")))
        body["rotation"] = [self._turn(slug, seats) for slug in slugs]
        if self.is_new:
            return body
        changed = {setting for name in self.changed_data for setting in self._settings_of(name)}
        return {name: value for name, value in body.items() if name in changed}

    @staticmethod
    def _settings_of(field: str) -> list[str]:
        """Those that a change to the field bears on."""
        if field == "zone":  # the first start is shown in it
            return ["zone", "starts_at"]
        if field == "option-players":
            return ["options", "rotation"]
        return ["format", "rounds", "cycles"] if field == "format" else [setting_of(field)]

    def _turn(self, slug: str, seats: int) -> dict[str, Any]:
        """A game keeps the options that it had, or else has its usual ones."""
        options: dict[str, Any] = next((one["options"] for one in self.rotation if one["game"] == slug), {})
        has_a_choice = len(catalog.kit(slug).rules.seat_counts()) > 1
        return {"game": slug, "options": options | ({"players": seats} if has_a_choice else {})}
