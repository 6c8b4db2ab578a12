from django.db import models

from records.models import ID_LENGTH, new_match_id
from yonder.accounts.models import SchoolClass
from yonder.exercises.models import StoredExercise
from yonder.study.models import Study
from yonder.web import sizes


class Assignment(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id, editable=False)
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="assignments")
    study = models.ForeignKey(Study, models.SET_NULL, null=True, related_name="+")
    title = models.CharField(max_length=sizes.TITLE)
    due = models.DateTimeField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return f"/assignments/{self.id}/"


class AssignedExercise(models.Model):
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="exercises")
    exercise = models.OneToOneField(StoredExercise, models.CASCADE, related_name="+")
    chapter = models.BigIntegerField(db_index=True)  # its id, which stays if the chapter is deleted

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.exercise)
