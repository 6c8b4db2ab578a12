"""What every route that serves the solver takes and gives."""

from rest_framework import serializers as s

from records.notes.note import LONGEST_LINE
from yonder.web import sizes
from yonder.web.serializers import OptionsField, Serializer, TextField

HTML = "HTML, from the author's Markdown."


def _moves_field(help_text: str, required: bool = True) -> s.ListField:
    move = TextField(max_length=sizes.MOVE)
    return s.ListField(child=move, max_length=LONGEST_LINE, required=required, help_text=help_text)


class SolverTrySerializer(Serializer):
    moves = _moves_field(
        "From the exercise's start: the whole line with its replies, or your own moves alone."
    )
    only_own = s.BooleanField(default=False, help_text="Says that `moves` has none of the replies.")
    key = TextField(max_length=sizes.KEY, default="", help_text="A try that is sent again counts once.")


class SolverHintRequestSerializer(Serializer):
    moves = _moves_field("Your own moves so far.", required=False)


class SolverPlaceSerializer(Serializer):
    at = s.IntegerField(min_value=0, default=0, help_text="After how many steps.")


class SolverStepSerializer(Serializer):
    actor = s.JSONField(help_text='A seat, "chance" or "referee".')
    move = s.CharField(allow_null=True, help_text="Null if the solver's seat does not see it.")
    text = s.CharField()


class SolverPositionSerializer(Serializer):
    to_move = s.ListField()
    legal_moves = s.ListField(child=s.CharField())
    scene = s.DictField()


class SolverVerdictSerializer(Serializer):
    status = s.CharField(help_text='"solved", "wrong" or "continue".')
    reply = s.CharField(allow_null=True, help_text="The move that answers the last one.")
    steps = SolverStepSerializer(many=True)
    comment = s.CharField(help_text=HTML)
    has_hint = s.BooleanField()
    position = SolverPositionSerializer()


class SolverHintSerializer(Serializer):
    hint = s.CharField(help_text=HTML)


class SolverLineSerializer(Serializer):
    at = s.IntegerField()
    steps = SolverStepSerializer(many=True)
    comment = s.CharField(help_text=HTML)
    position = SolverPositionSerializer()


class SolverGoalSerializer(Serializer):
    kind = s.CharField(help_text='"win" or "hold".')
    level = s.IntegerField(help_text="The bot's.")
    moves = s.IntegerField(allow_null=True, help_text="To hold for so many moves is enough.")


class SolverTaskSerializer(Serializer):
    game = s.CharField()
    options = OptionsField()
    seat = s.IntegerField()
    sides = s.ListField(child=s.CharField())
    task = s.CharField(help_text=HTML)
    goal = SolverGoalSerializer(allow_null=True)


class SolverExerciseSerializer(SolverTaskSerializer):
    start = SolverVerdictSerializer()
