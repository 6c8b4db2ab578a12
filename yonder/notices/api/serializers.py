from rest_framework import serializers as s

from yonder.notices.phrases import KINDS
from yonder.web.serializers import Serializer, TextField, zone_field

KIND_NAMES = list(KINDS)


def kinds_field() -> s.ListField:
    return s.ListField(child=s.ChoiceField(KIND_NAMES), required=False, max_length=len(KINDS))


class NoticeSerializer(Serializer):
    id = s.IntegerField()
    kind = s.ChoiceField(KIND_NAMES)
    text = s.CharField()
    about = s.DateTimeField(allow_null=True, help_text="A moment to show after the text.")
    path = s.CharField()
    created_at = s.DateTimeField()
    is_seen = s.BooleanField()


class SeenSerializer(Serializer):
    path = TextField(required=False, max_length=500, help_text="Marks the notices that lead to this page.")
    up_to = s.IntegerField(
        required=False, min_value=0, max_value=2**63 - 1, help_text="Marks this one and all before."
    )


class UnseenSerializer(Serializer):
    unseen = s.IntegerField()


class PreferencesSerializer(Serializer):
    zone = zone_field("For times in mail. If it is empty, `browser_zone` counts.")
    browser_zone = zone_field("The pages keep this up to date.")
    off_in_page = kinds_field()
    off_by_mail = kinds_field()
