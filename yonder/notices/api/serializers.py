from rest_framework import serializers as s

from yonder.notices.phrases import KINDS
from yonder.web import sizes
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
    turns = s.IntegerField(help_text="How many matches wait for your move.")


class PreferencesSerializer(Serializer):
    zone = zone_field("For times in mail. If it is empty, `browser_zone` counts.")
    browser_zone = zone_field("The pages keep this up to date.")
    off_in_page = kinds_field()
    off_by_mail = kinds_field()
    off_by_push = kinds_field()


class PushKeySerializer(Serializer):
    key = s.CharField(help_text="The `applicationServerKey` with which to subscribe, in base64url.")


class SubscriptionKeysSerializer(Serializer):
    p256dh = TextField(max_length=100)
    auth = TextField(max_length=100)


class NewDeviceSerializer(Serializer):
    endpoint = TextField(max_length=sizes.PUSH_ADDRESS)
    keys = SubscriptionKeysSerializer()
    name = TextField(max_length=sizes.DEVICE_NAME, allow_blank=True, default="")


class DeviceSerializer(Serializer):
    id = s.IntegerField()
    name = s.CharField()
    service = s.CharField(help_text="The host of its push service.")
    is_this = s.BooleanField(help_text="Whether it was added with the login or the token that asks.")
    created_at = s.DateTimeField()
    pushed_at = s.DateTimeField(allow_null=True, help_text="When its push service last took a push.")
    trouble = s.CharField(help_text="Why the last push failed, if it did.")
