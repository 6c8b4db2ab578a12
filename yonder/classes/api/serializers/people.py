from rest_framework import serializers as s

from yonder.web import sizes
from yonder.web.serializers import Serializer, TextField, name_field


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


class NewCardsSerializer(CardRequestSerializer):
    pupil = name_field(required=False, help_text="A login. Without it, all whose accounts you manage.")


class ClassNameSerializer(Serializer):
    name = TextField(max_length=sizes.TITLE, required=False)


class RealNameSerializer(Serializer):
    real_name = TextField(max_length=sizes.PERSON, required=False)


class ClassJoiningSerializer(Serializer):
    code = TextField(max_length=sizes.KEY)
    real_name = TextField(
        max_length=sizes.PERSON, required=False, allow_blank=True, help_text="What the class calls you."
    )


class NewCoachSerializer(Serializer):
    player = name_field()


class CoachAnswerSerializer(Serializer):
    accept = s.BooleanField()


class CoachInvitationSerializer(Serializer):
    id = s.CharField(help_text="Of the class.")
    name = s.CharField()
    coaches = s.ListField(child=s.CharField())


class HandoverLinkSerializer(Serializer):
    link = s.URLField()


class ClassPupilSerializer(Serializer):
    name = s.CharField(help_text="The login.")
    real_name = s.CharField(allow_null=True, help_text="For coaches and managed pupils.")
    manager = s.CharField(allow_null=True, help_text="Null if the account is the member's own.")


class ClassSummarySerializer(Serializer):
    id = s.CharField()
    name = s.CharField()
    url = s.CharField()
    is_coach = s.BooleanField(help_text="Whether you coach it.")


class SchoolClassSerializer(ClassSummarySerializer):
    code = s.CharField(allow_null=True, help_text="For coaches, while members can join by it.")
    coaches = s.ListField(child=s.CharField())
    invited = s.ListField(child=s.CharField(), help_text="For coaches: who is invited to be one.")
    pupils = ClassPupilSerializer(many=True)
