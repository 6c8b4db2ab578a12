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


class TallySerializer(Serializer):
    wins = s.IntegerField()
    draws = s.IntegerField()
    losses = s.IntegerField()


class GameTallySerializer(TallySerializer):
    game = s.CharField()


class SideTallySerializer(GameTallySerializer):
    side = s.CharField(allow_null=True, help_text="Null for results that do not stand for one match here.")


class OpponentTallySerializer(TallySerializer):
    player = s.CharField()


class PlayerResultsSerializer(Serializer):
    games = GameTallySerializer(many=True)
    sides = SideTallySerializer(many=True)
    opponents = OpponentTallySerializer(many=True, help_text="The 20 who were met most often.")
