from rest_framework import serializers as s

from yonder.lobby.models import LONGEST_KEY
from yonder.web.serializers import (
    ClockSerializer,
    MatchSettingsSerializer,
    Serializer,
    TextField,
    name_field,
    rating_field,
)


class NewSeekSerializer(MatchSettingsSerializer):
    rating_min = rating_field("The lowest rating that another player may have.")
    rating_max = rating_field("The highest.")
    key = TextField(
        required=False,
        max_length=LONGEST_KEY,
        help_text="The same request with the same key gives the same seek, until its match is over.",
    )


class SeekSerializer(Serializer):
    id = s.IntegerField()
    match = s.CharField(allow_null=True, help_text="Null until the seek is paired.")
    player = s.CharField()
    game = s.CharField()
    options = s.DictField()
    clock = ClockSerializer(allow_null=True)
    rated = s.BooleanField()
    seats = s.IntegerField()
    rating_min = s.IntegerField(allow_null=True)
    rating_max = s.IntegerField(allow_null=True)
    live = s.BooleanField(help_text="Whether it ends when its player leaves.")
    created_at = s.DateTimeField()


class FellowMemberSerializer(Serializer):
    player = name_field()
    online = s.BooleanField(read_only=True)
    followed = s.BooleanField(read_only=True)


class OwnPresenceSerializer(Serializer):
    shown = s.BooleanField(help_text="Whether others can see that you are online.")
