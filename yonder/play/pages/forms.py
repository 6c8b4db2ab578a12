"""The form for a new match, built from what a game declares."""

import secrets
from typing import Any, cast

import orjson
from django import forms
from django.utils.safestring import mark_safe

from games import pictures
from games.bots import LEVELS
from games.core.kit import Listing
from games.core.options import Text, applicable
from records.match.refusal import Refusal
from records.match_settings import MatchSettings, can_count
from yonder.play.actions.matchmaking import Proposal, checked_line
from yonder.web.game_forms import CLOCKS, clocks_for, open_options, option_field
from yonder.web.wording import clock_name

OPPONENTS = {
    "bot": "A bot",
    "link": "A friend, by link",
    "name": "A member, by name",
    "open": "Anyone in the lobby",
    "screen": "Someone at this screen",
}
AUDIENCES = {"public": "Anyone", "unlisted": "Only those with the link", "private": "Nobody but the players"}
NOT_LISTED = ("unlisted", "private")


def read_line(text: str) -> list[Any]:
    """With orjson, as Django's own field crashes on a deep nest or a long number."""
    try:
        line = orjson.loads(text)
    except orjson.JSONDecodeError:
        return []
    return line if isinstance(line, list) else []


def pills(label: str, initial: str) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, widget=forms.RadioSelect, initial=initial, required=False)


class NewMatchForm(forms.Form):
    """Every field has a default, so that the lobby's button can post it empty."""

    opponent = pills("Play against", "bot")
    level = pills("Bot level", "2")
    names = forms.CharField(label="Their name", required=False, max_length=250)
    side = pills("Your side", "0")
    clock = forms.ChoiceField(initial="none", required=False)
    visibility = forms.ChoiceField(label="Who can watch", initial="public", required=False)
    rated = forms.BooleanField(required=False, help_text="Only results between members count.")
    line = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, listing: Listing, is_member: bool, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.rules = rules = listing.kit.rules
        self.fixed, self.open_options = listing.options, open_options(listing)
        barred = {
            "name": not is_member,
            "open": not is_member or (self.plays_on() and self["visibility"].value() in NOT_LISTED),
            "screen": rules.simultaneous or rules.has_secrets,
        }
        opponents = {key: label for key, label in OPPONENTS.items() if not barred.get(key)}
        clocks = clocks_for(rules)
        self.fields["clock"].initial = next(key for key in clocks if clocks[key] == rules.live_clock)
        self.fields["clock"].disabled = rules.is_race
        for option in self.open_options:
            self.fields[f"option-{option.name}"] = option_field(option)
        if len(rules.sides) > 2:
            self.fields["names"].label = "Their names, in the order of the seats"
            for seat, side in enumerate(rules.sides):
                field = forms.ChoiceField(label=side, choices=opponents, initial="bot", required=False)
                self.fields[f"seat-{seat}"] = field
            opponents = opponents | {"mixed": "A mix, seat by seat"}
        choices = {
            "opponent": opponents,
            "level": {str(number): f"{number} {level.name}" for number, level in LEVELS.items()},
            "side": {str(seat): side for seat, side in enumerate(rules.sides)} | {"random": "Random"},
            "clock": {key: clock_name(clock) for key, clock in clocks.items()},
            "visibility": AUDIENCES,
        }
        for name, labels in choices.items():
            cast(forms.ChoiceField, self.fields[name]).choices = labels

    def plays_on(self) -> bool:
        return bool(read_line(self["line"].value() or ""))

    def has_position(self) -> bool:
        written = (
            self[f"option-{one.name}"].value()
            for one in self.open_options
            if isinstance(one, Text) and one.is_setup
        )
        return self.plays_on() or any(written)

    def position(self) -> str | None:
        """A picture of the position to play on from, as a spectator would see it."""
        options = dict(self.fixed)
        try:
            for option in self.open_options:
                field = self[f"option-{option.name}"]
                if (value := field.field.clean(field.value())) is not None:
                    options[option.name] = value
            game = self.rules(applicable(self.rules.declared_options, options))
            _, state = checked_line(game, read_line(self["line"].value() or ""))
        except (forms.ValidationError, ValueError, Refusal):
            return None  # starting the match says what is wrong
        return mark_safe(pictures.picture(game, game.view(state, None), title="The position to play on from"))

    def clean_line(self) -> str:
        if (text := self.cleaned_data["line"]) not in ("", "[]") and not read_line(text):
            raise forms.ValidationError("It must be a JSON list of moves.")
        return str(text)

    def option_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("option-")]

    def seat_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("seat-")]

    def value(self, name: str) -> Any:
        given = self.cleaned_data.get(name)
        return self.fields[name].initial if given in (None, "") else given

    def clean(self) -> None:
        options = {option.name: self.value(f"option-{option.name}") for option in self.open_options}
        try:
            self.game = self.rules(applicable(self.rules.declared_options, {**options, **self.fixed}))
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
        if self.game.is_set_up and self.value("rated"):
            self.add_error("rated", "A match from a position of your own cannot be rated.")
        seats, side, opponent = self.game.seats, self.value("side"), self.value("opponent")
        own = secrets.randbelow(seats) if side == "random" else int(side)
        if own >= seats:
            raise forms.ValidationError(f"With {seats} players, nobody plays {self.rules.sides[own]}.")
        self.kinds = [
            self.value(f"seat-{seat}") if opponent == "mixed" else opponent for seat in range(seats)
        ]
        self.kinds[own] = "screen"
        self.invited = (self.value("names") or "").replace(",", " ").split()
        if (wanted := self.kinds.count("name")) and len(self.invited) != wanted:
            self.add_error("names", "Give one name." if wanted == 1 else f"Give {wanted} names.")

    def proposal(self, own_name: str) -> Proposal:
        names = iter(self.invited)
        fixed: dict[str, dict[str, Any]] = {
            "bot": {"bot": int(self.value("level"))},
            "screen": {"user": own_name},
        }
        if "open" in self.kinds:  # otherwise the match is not listed, and its address is the link
            fixed["link"] = {"link": True}
        seats = [
            {"user": next(names)} if kind == "name" else fixed.get(kind, {"open": True})
            for kind in self.kinds
        ]
        # An open seat is listed in the lobby exactly when its match is public.
        visibility = self.value("visibility")
        if "open" in self.kinds:
            visibility = "public"
        elif "link" in self.kinds and visibility == "public":
            visibility = "unlisted"
        clock = CLOCKS[self.value("clock")]
        rated = self.value("rated") and can_count(self.game, [kind == "bot" for kind in self.kinds])
        settings = MatchSettings.checked(self.game.slug, self.game.options, clock, rated)
        return Proposal(settings.for_pages(), seats, visibility, read_line(self.cleaned_data["line"]))
