from rest_framework import serializers as s

from yonder.web import sizes
from yonder.web.serializers import Serializer, TextField


class CardRequestSerializer(Serializer):
    key = TextField(
        required=False, max_length=sizes.KEY, help_text="Any text. A second request with it is a 409."
    )


class NewPupilsSerializer(CardRequestSerializer):
    pupils = s.ListField(child=TextField(), help_text="Their names. Each gets a new account.")


class NewClassSerializer(NewPupilsSerializer):
    name = TextField(max_length=sizes.TITLE)
    pupils = s.ListField(child=TextField(), required=False, help_text="Their names. Each gets a new account.")


class LoginCardSerializer(Serializer):
    name = s.CharField(help_text="The login: the name as it was given, if an account could have it.")
    password = s.CharField(help_text="It is shown only this once.")
    real_name = s.CharField()


class LoginCardsSerializer(Serializer):
    id = s.CharField(help_text="Of the class.")
    pupils = LoginCardSerializer(many=True)
