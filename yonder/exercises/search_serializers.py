"""A search for mistakes, as the routes of a member and of a class both take and give it."""

from rest_framework import serializers as s

from yonder.exercises.queries.searches import USUAL_GAMES
from yonder.web import sizes
from yonder.web.serializers import Serializer


class MistakeSearchRequestSerializer(Serializer):
    games = s.IntegerField(
        min_value=1,
        max_value=sizes.GAMES_A_PLAYER,
        default=USUAL_GAMES,
        help_text="The latest of each player.",
    )


class PassedOverGameSerializer(Serializer):
    match = s.CharField()
    game = s.CharField(help_text="Its name.")
    player = s.CharField()
    code = s.CharField()
    reason = s.CharField()


class MistakeSearchSerializer(Serializer):
    status = s.CharField(help_text='"none", "running" or "done".')
    progress = s.FloatField(help_text="From 0 to 1.")
    games = s.IntegerField(help_text="A match between two pupils counts for each.")
    searched = s.IntegerField()
    stopped = s.IntegerField(help_text="The games that were left when it was stopped.")
    found = s.IntegerField(help_text="New exercises.")
    passed_over = PassedOverGameSerializer(many=True)
