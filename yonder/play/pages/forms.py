"""The form for a new match, built from what a game declares."""

import secrets
from typing import Any

from django import forms

from games.bots import LEVELS
from games.core.kit import Listing
from records.match_settings import can_count
from yonder.accounts import classmates
from yonder.accounts.models import User
from yonder.play.actions.matchmaking import Proposal
from yonder.web.match_forms import MatchStartForm

OPPONENTS = {
    "bot": "A bot",
    "link": "A friend, by link",
    "name": "A member, by name",
    "open": "Anyone in the lobby",
    "screen": "Someone at this screen",
}
AUDIENCES = {"public": "Anyone", "unlisted": "Only those with the link", "private": "Nobody but the players"}
NOT_LISTED = ("unlisted", "private")


def pills(label: str, initial: str) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, widget=forms.RadioSelect, initial=initial, required=False)


def _classmates_of(pupil: User) -> list[tuple[str, str]]:
    """A child knows the others by their names, and not by their logins."""
    others = User.objects.filter(pk__in=classmates.in_classes_of(pupil.pk)).exclude(pk=pupil.pk)
    named = [(login, pupil.known_name(login)) for login in others.values_list("username", flat=True)]
    return [("", "Choose someone"), *sorted(named, key=lambda one: one[1].casefold())]


class NewMatchForm(MatchStartForm):
    opponent = pills("Play against", "bot")
    level = pills("Bot level", "2")
    names = forms.CharField(label="Their name", required=False, max_length=250)
    side = pills("Your side", "0")
    visibility = forms.ChoiceField(label="Who can watch", initial="public", required=False)
    rated = forms.BooleanField(required=False, help_text="Only results between members count.")

    def __init__(self, listing: Listing, is_member: bool, pupil: User | None = None, **kwargs: Any) -> None:
        """`pupil` is who asks, if their account is managed."""
        super().__init__(listing, **kwargs)
        rules = self.rules
        barred = {
            "name": not is_member,
            "open": not is_member
            or bool(pupil)
            or (self.plays_on() and self["visibility"].value() in NOT_LISTED),
            "screen": rules.simultaneous or rules.has_secrets,
        }
        opponents = {key: label for key, label in OPPONENTS.items() if not barred.get(key)}
        if len(rules.sides) > 2:
            self.fields["names"].label = "Their names, in the order of the seats"
            for seat, side in enumerate(rules.sides):
                field = forms.ChoiceField(label=side, choices=opponents, initial="bot", required=False)
                self.fields[f"seat-{seat}"] = field
            opponents = opponents | {"mixed": "A mix, seat by seat"}
        elif pupil:
            self.fields["names"].widget = forms.Select(choices=_classmates_of(pupil))
        choices = {
            "opponent": opponents,
            "level": {str(number): f"{number} {level.name}" for number, level in LEVELS.items()},
            "side": {str(seat): side for seat, side in enumerate(rules.sides)} | {"random": "Random"},
            "visibility": AUDIENCES,
        }
        for name, labels in choices.items():
            self.set_choices(name, labels)

    def seat_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("seat-")]

    def clean(self) -> None:
        super().clean()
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
        rated = self.value("rated") and can_count(self.game, [kind == "bot" for kind in self.kinds])
        return Proposal(self.settings(rated).for_pages(), seats, visibility, self.chosen_line())
