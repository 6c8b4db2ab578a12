from rest_framework import serializers as s

from yonder.web.serializers import Serializer


class LeaderSerializer(Serializer):
    player = s.CharField()
    rating = s.IntegerField()
    games = s.IntegerField()
    provisional = s.BooleanField()


class ProfileSerializer(Serializer):
    name = s.CharField()
    owner = s.CharField(required=False, help_text="Only a bot has one.")
    ratings = s.DictField(help_text='By game: {"rating", "games", "provisional"}.')
