from rest_framework import serializers as s

from yonder.exercises.solver_serializers import (
    SolverTaskSerializer,
    SolverTrySerializer,
)
from yonder.web.serializers import MomentField, Serializer, TextField, id_field

STANDING = '"open", "solved" or "gave_up".'


class DueDateSerializer(Serializer):
    due = MomentField()


class NewAssignmentSerializer(DueDateSerializer):
    study = TextField(max_length=100, help_text="Its quizzes are set, or if it has none, all its chapters.")


class AssignmentSummarySerializer(Serializer):
    id = s.CharField()
    title = s.CharField()
    due = s.DateTimeField()
    class_id = s.CharField()
    pupil = s.CharField(allow_null=True, help_text="If it is for one pupil alone.")
    url = s.CharField()


class LeftOutSerializer(Serializer):
    chapter = s.IntegerField(allow_null=True)
    title = s.CharField()
    reason = s.CharField()


class AssignedSerializer(AssignmentSummarySerializer):
    left_out = LeftOutSerializer(many=True)


class HomeworkExerciseSerializer(SolverTaskSerializer):
    id = s.CharField()
    chapter = s.IntegerField(allow_null=True)
    title = s.CharField()
    view = s.DictField(help_text="What the seat sees when its first move is asked for.")
    url = s.CharField()
    standing = s.CharField(help_text=STANDING)


class AssignmentSerializer(AssignmentSummarySerializer):
    exercises = HomeworkExerciseSerializer(many=True)


class HomeworkTrySerializer(SolverTrySerializer):
    chapter = id_field(help_text="The id of the study's chapter.")
    exercise = TextField(max_length=100, required=False, help_text="Or the exercise's own id.")


class GoalMatchSerializer(Serializer):
    match = s.CharField()
    url = s.CharField()


class HomeworkMarkSerializer(Serializer):
    id = s.CharField()
    chapter = s.IntegerField(allow_null=True)
    title = s.CharField()
    is_current = s.BooleanField(help_text="False once an update has replaced it.")
    standing = s.CharField(help_text=STANDING)
    attempts = s.IntegerField()
    hints = s.IntegerField()
    at = s.DateTimeField(allow_null=True, help_text="When it was solved or given up.")
    is_late = s.BooleanField()


class HomeworkResultSerializer(Serializer):
    pupil = s.CharField(help_text="The name that they log in with.")
    real_name = s.CharField()
    solved = s.IntegerField(help_text="Of the current exercises.")
    attempts = s.IntegerField(help_text="Their tries at those, right and wrong.")
    exercises = HomeworkMarkSerializer(many=True)


class RecordedTrySerializer(Serializer):
    id = s.IntegerField()
    kind = s.CharField(help_text='"wrong", "solved", "hint" or "gave_up".')
    at = s.DateTimeField()
    moves = s.ListField(child=s.CharField(), help_text="As a move list shows them.")
    match = s.CharField(allow_null=True, help_text="For a goal.")
