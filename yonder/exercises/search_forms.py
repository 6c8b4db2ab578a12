"""For the pages that start a search for mistakes, here and in a class."""

from django import forms

from yonder.exercises.queries.searches import USUAL_GAMES
from yonder.web import sizes

CHOICES = {count: f"The last {count}" for count in (3, USUAL_GAMES, 10, sizes.GAMES_A_PLAYER)}


class MistakeSearchForm(forms.Form):
    games = forms.TypedChoiceField(
        label="How many games",
        label_suffix="",
        choices={1: "The last one"} | CHOICES,
        coerce=int,
        initial=USUAL_GAMES,
    )
