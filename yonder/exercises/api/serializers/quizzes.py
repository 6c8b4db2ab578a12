from rest_framework import serializers as s

from yonder.web.serializers import Serializer


class QuizMatchSerializer(Serializer):
    match = s.CharField()
    url = s.CharField()


class QuizGoalSerializer(Serializer):
    is_reached = s.BooleanField()
