from rest_framework import serializers as s

from yonder.exercises.search_serializers import MistakeSearchRequestSerializer
from yonder.web import sizes
from yonder.web.serializers import MomentField, Serializer, TextField, name_field


class ClassSearchRequestSerializer(MistakeSearchRequestSerializer):
    pupil = name_field(default="", help_text="A login. Without one, the whole class.")


class MistakeProposalSerializer(Serializer):
    id = s.IntegerField()
    pupil = s.CharField()
    match = s.CharField()
    seq = s.IntegerField(help_text="The event of the mistake.")
    game = s.CharField(help_text="Its name.")
    played_at = s.DateTimeField()
    played = s.CharField()
    answers = s.ListField(child=s.CharField(), help_text="The best move, and any that are about as good.")
    loss = s.FloatField(help_text="Of winning chances, from 0 to 1.")
    diagram = s.CharField(help_text="The path of a picture.")


class PickedProposalsSerializer(Serializer):
    proposals = s.ListField(
        child=s.IntegerField(min_value=0, max_value=2**53 - 1), max_length=sizes.PROPOSALS
    )


class ProposalsAsHomeworkSerializer(PickedProposalsSerializer):
    due = MomentField()
    whole_class = s.BooleanField(default=False, help_text="Or else each pupil gets their own mistakes.")
    title = TextField(max_length=sizes.TITLE, default="")


class AssignedProposalsSerializer(Serializer):
    assignments = s.ListField(child=s.CharField(), help_text="Their ids.")
