from rest_framework import serializers as s

from yonder.web import sizes
from yonder.web.serializers import Serializer, TextField


class AccountSerializer(Serializer):
    name = s.CharField()
    owner = s.CharField(allow_null=True, help_text="Only a bot has one.")


class BlockSerializer(Serializer):
    player = TextField(max_length=150)
    since = s.DateTimeField(read_only=True)


class ReportSerializer(Serializer):
    remark = TextField(required=False, allow_blank=True, max_length=sizes.CHAT, help_text="For the admins.")
