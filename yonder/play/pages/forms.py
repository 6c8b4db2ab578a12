"""The form for a new match, built from what a game declares."""

import secrets
from typing import Any, cast

from django import forms

from games import Game
from games.bots import LEVELS
from games.core.options import Number, Option, Switch
from yonder.play.matchmaking import Proposal
from yonder.play.pages.wording import clock_name

LONGEST_LIST = 20
CLOCKS: dict[str, dict[str, int] | None] = {
    "none": None,
    **{
        f"{minutes}+{seconds}": {"initial": minutes * 60, "increment": seconds}
        for minutes, seconds in ((1, 0), (3, 2), (5, 3), (10, 5), (15, 10), (30, 20))
    },
    **{f"{days}d": {"days": days} for days in (1, 3, 7, 14)},
}
OPPONENTS = {
    "bot": "A bot",
    "link": "A friend, by link",
    "name": "A member, by name",
    "open": "Anyone in the lobby",
    "screen": "Someone at this screen",
}
FOR_MEMBERS = ("name", "open")
AUDIENCES = {"public": "Anyone", "unlisted": "Only those with the link", "private": "Nobody but the players"}


def option_field(option: Option) -> forms.Field:
    common: dict[str, Any] = {"label": option.label, "initial": option.default, "required": False}
    if isinstance(option, Switch):
        return forms.BooleanField(**common)
    if not isinstance(option, Number):
        return forms.CharField(
            max_length=option.max_length, empty_value=None, help_text=option.hint, **common
        )
    if len(option.values) > LONGEST_LIST or option.default is None:
        return forms.IntegerField(min_value=option.values[0], max_value=option.values[-1], **common)
    return forms.TypedChoiceField(
        choices=[(n, n) for n in option.values], coerce=int, empty_value=None, **common
    )


class NewMatchForm(forms.Form):
    """Every field has a default, so that the lobby's button can post it empty."""

    opponent = forms.ChoiceField(
        label="Play against", widget=forms.RadioSelect, initial="bot", required=False
    )
    level = forms.TypedChoiceField(
        label="Its level",
        choices=[(number, f"{number} {level.name}") for number, level in LEVELS.items()],
        coerce=int,
        widget=forms.RadioSelect,
        initial=2,
        required=False,
    )
    names = forms.CharField(label="Their name", required=False, max_length=250)
    side = forms.ChoiceField(label="Your side", widget=forms.RadioSelect, initial="0", required=False)
    clock = forms.ChoiceField(
        choices=[(key, clock_name(clock)) for key, clock in CLOCKS.items()], initial="none", required=False
    )
    visibility = forms.ChoiceField(
        label="Who can watch", choices=list(AUDIENCES.items()), initial="public", required=False
    )

    def __init__(self, rules: type[Game[Any]], is_member: bool, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.rules = rules
        opponents = [item for item in OPPONENTS.items() if is_member or item[0] not in FOR_MEMBERS]
        sides = [*((str(seat), side) for seat, side in enumerate(rules.sides)), ("random", "Random")]
        for name, choices in ("opponent", opponents), ("side", sides):
            cast(forms.ChoiceField, self.fields[name]).choices = choices
        for option in rules.declared_options:
            self.fields[f"option-{option.name}"] = option_field(option)

    def option_fields(self) -> list[forms.BoundField]:
        return [self[f"option-{option.name}"] for option in self.rules.declared_options]

    def value(self, name: str) -> Any:
        given = self.cleaned_data.get(name)
        return self.fields[name].initial if given in (None, "") else given

    def clean(self) -> None:
        options = {option.name: self.value(f"option-{option.name}") for option in self.rules.declared_options}
        try:
            self.game = self.rules(options)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
        if self.value("opponent") == "name" and not self.value("names"):
            self.add_error("names", "Say whom you want to play.")

    def proposal(self, own_name: str) -> Proposal:
        opponent, seats = self.value("opponent"), self.game.seats
        others: list[dict[str, Any]] = {
            "bot": [{"bot": self.value("level")}] * (seats - 1),
            "screen": [{"user": own_name}] * (seats - 1),
            "name": [{"user": name} for name in (self.value("names") or "").replace(",", " ").split()],
        }.get(opponent, [])
        others += [{"open": True}] * (seats - 1 - len(others))
        side = self.value("side")
        others.insert(secrets.randbelow(seats) if side == "random" else int(side), {"user": own_name})
        # An open seat is listed in the lobby exactly when its match is public.
        visibility = self.value("visibility")
        if opponent == "open":
            visibility = "public"
        elif opponent == "link" and visibility == "public":
            visibility = "unlisted"
        return Proposal(
            self.game.slug, others, self.game.options, CLOCKS[self.value("clock")], False, visibility
        )
