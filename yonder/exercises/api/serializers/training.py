from rest_framework import serializers as s

from yonder.exercises.solver_serializers import SolverExerciseSerializer, SolverVerdictSerializer
from yonder.web.serializers import Serializer


class TrainingCardSerializer(Serializer):
    id = s.CharField()
    title = s.CharField()
    due = s.DateTimeField()
    is_due = s.BooleanField()
    answers = s.IntegerField(help_text="How many have counted: the first one each time that it was due.")


class TrainingExerciseSerializer(TrainingCardSerializer):
    exercise = SolverExerciseSerializer()


class TrainingVerdictSerializer(SolverVerdictSerializer):
    due = s.DateTimeField(help_text="When it comes back.")
