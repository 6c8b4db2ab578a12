from rest_framework import serializers as s

from yonder.web import sizes
from yonder.web.serializers import LineSerializer, OptionsField, Serializer, TextField, seq_field

FLAW = "`inaccuracy`, `mistake`, `blunder` or null."
ENGINE = "The name of the engine that found this."


class QuestionSerializer(LineSerializer):
    at = seq_field(help_text="The event from which the moves start. By default, the last.")
    seat = seq_field(help_text="By default, the first that is to move.")
    move = TextField(required=False, max_length=sizes.MOVE, help_text="Has this move judged instead.")


class GameQuestionSerializer(QuestionSerializer):
    options = OptionsField(required=False)


class SuggestedMoveSerializer(Serializer):
    actor = s.JSONField()
    move = s.CharField()
    text = s.CharField()
    concerns = s.IntegerField(allow_null=True)
    is_claim = s.BooleanField()


class JudgedMoveSerializer(Serializer):
    seq = s.IntegerField()
    seat = s.IntegerField()
    move = s.CharField()
    chances = s.ListField(child=s.FloatField(), help_text="By seat, after the move, from 0 to 1.")
    loss = s.FloatField(help_text="Of the mover's chances, against the best move.")
    flaw = s.CharField(allow_null=True, help_text=FLAW)
    better = SuggestedMoveSerializer(many=True, help_text="For a flaw: a line to play instead.")
    engine = s.CharField(required=False, help_text=ENGINE)


class MissedWordSerializer(Serializer):
    seq = s.IntegerField(help_text="In a race, the event after which it could be had. Else the move played.")
    seat = s.IntegerField()
    text = s.CharField()
    word = s.CharField(required=False, help_text="In a race: its bare letters.")
    points = s.IntegerField(required=False, help_text="In a race: what it would have added to the lead.")
    loss = s.FloatField(required=False, help_text="Else: the chances that it would have kept.")


class ReviewSerializer(Serializer):
    status = s.CharField(help_text="`none`, `running`, `done` or `failed`.")
    progress = s.FloatField()
    moves = JudgedMoveSerializer(many=True, help_text="Those judged so far.")
    missed = MissedWordSerializer(many=True, help_text="Each seat's best, the best first.")
    engines = s.ListField(
        child=s.CharField(), help_text="Those that judged the moves. Old reviews name none."
    )


class AdviceSerializer(Serializer):
    id = s.CharField()
    status = s.CharField(help_text="`running`, `done` or `failed`. The fields after `seat` come when done.")
    seat = s.IntegerField()
    chances = s.FloatField(required=False, help_text="The seat's, from 0 to 1.")
    best = SuggestedMoveSerializer(
        required=False, allow_null=True, help_text="Unless a move was to be judged."
    )
    loss = s.FloatField(required=False)
    flaw = s.CharField(required=False, allow_null=True, help_text=FLAW)
    better = SuggestedMoveSerializer(many=True, required=False)
    engine = s.CharField(required=False, help_text=ENGINE)
