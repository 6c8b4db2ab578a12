from rest_framework import serializers as s

from games.bots import LEVELS
from yonder.web import sizes
from yonder.web.serializers import ClockSerializer, OptionsField, Serializer, TextField


class NewLessonBoardsSerializer(Serializer):
    game = TextField(max_length=100, help_text="A slug from games/.")
    options = OptionsField(required=False)
    clock = ClockSerializer(required=False, allow_null=True)
    line = s.ListField(required=False, help_text="The [actor, move] pairs after which every board starts.")
    pupils = s.ListField(
        child=TextField(max_length=sizes.NAME),
        required=False,
        max_length=sizes.PUPILS,
        help_text="Their logins. Without it, those who have the club open and are not at a board.",
    )
    anew = s.BooleanField(required=False, help_text="Also pairs those who are still at a board.")
    level = s.ChoiceField(list(LEVELS), required=False, help_text="Of the bots that fill a table.")
    key = TextField(
        required=False, max_length=sizes.KEY, help_text="Makes it safe to send the request again."
    )


class LessonBoardSerializer(Serializer):
    match = s.CharField()
    game = s.CharField()
    status = s.CharField()
    players = s.ListField(child=s.CharField(), help_text="By seat, as the class knows them.")
    winners = s.ListField(child=s.IntegerField(), allow_null=True)
    created_at = s.DateTimeField()
