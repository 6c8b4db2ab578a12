"""The settings for points and tie-breaks, which the API and the forms of tournaments and leagues share."""

from typing import Any

from django import forms
from rest_framework import serializers as s

from yonder.pairing.standings import TIEBREAKS
from yonder.tournaments.models import Competition, PointsFor, usual_points
from yonder.web.game_forms import CompetitionForm
from yonder.web.serializers import Serializer

MOST_POINTS = 100
USUAL = "usual"


def _points() -> s.FloatField:
    return s.FloatField(min_value=0, max_value=MOST_POINTS, required=False)


class PointsSerializer(Serializer):
    win, draw, loss = _points(), _points(), _points()
    bye = s.FloatField(min_value=0, max_value=MOST_POINTS, required=False, help_text="By default, as a win.")

    def validate(self, attrs: dict[str, float]) -> dict[str, float]:
        points = usual_points() | {"bye": attrs.get("win", usual_points()["win"])} | attrs
        if not points["loss"] <= points["draw"] <= points["win"] or points["loss"] == points["win"]:
            raise s.ValidationError("A win must give more than a loss, and a draw must lie between them.")
        if not 0 <= points["bye"] <= points["win"]:
            raise s.ValidationError("A bye cannot give more than a win.")
        return points


class ScoringSerializer(Serializer):
    scoring = s.ChoiceField(
        PointsFor.values, required=False, help_text="With several legs or boards: what gives points."
    )
    points = PointsSerializer(required=False)
    tiebreaks = s.ListField(
        child=s.ChoiceField(list(TIEBREAKS)),
        required=False,
        allow_null=True,
        max_length=len(TIEBREAKS),
        help_text="Null follows the format.",
    )


class ScoringForm(CompetitionForm):
    scoring = forms.ChoiceField(label="Points are for", choices=PointsFor, initial="pairing", required=False)

    def add_scoring_fields(self, event: Competition | None, tiebreaks: list[str] | None) -> None:
        """None for the tie-breaks shows them as the usual ones."""
        for name, usual in usual_points().items():
            self.fields[f"points-{name}"] = forms.FloatField(label=f"For a {name}", required=False)
            self.initial.setdefault(f"points-{name}", event.points[name] if event else usual)
        for place in range(len(TIEBREAKS)):
            choices = {USUAL: "The usual ones"} if not place else {}
            choices |= {"": "None"} | {name: about[0] for name, about in TIEBREAKS.items()}
            self.fields[f"tiebreak-{place}"] = forms.ChoiceField(
                label=f"Tie-break {place + 1}", choices=choices, required=False, initial=next(iter(choices))
            )
        if tiebreaks is not None:
            self.initial.update({f"tiebreak-{n}": name for n, name in enumerate(tiebreaks or [""])})

    def body(self) -> dict[str, Any]:
        given = self.cleaned_data
        order = [given[field.name] for field in self.named("tiebreak")]
        points = {name: worth for name in usual_points() if (worth := given[f"points-{name}"]) is not None}
        return super().body() | {
            "scoring": given["scoring"] or PointsFor.PAIRING,
            "points": points,
            "tiebreaks": None if order[0] == USUAL else list(filter(None, order)),
        }
