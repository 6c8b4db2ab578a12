from django.conf import settings
from django.db import models
from django.utils import timezone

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
    # The one pupil that it is for, if it is not for the whole class.
    pupil = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    due = models.DateTimeField(db_index=True)
    remind_at = models.DateTimeField(null=True)  # None once that is done
    told_up_to = models.BigIntegerField(default=0)  # the class's last member when notices were sent
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return f"/assignments/{self.id}/"

    @property
    def is_overdue(self) -> bool:
        return self.due < timezone.now()


class AssignedExercise(models.Model):
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="exercises")
    exercise = models.OneToOneField(StoredExercise, models.CASCADE, related_name="+")
    chapter = models.BigIntegerField(null=True, db_index=True)  # its id, which stays if it is deleted
    rank = models.IntegerField(default=0)
    is_current = models.BooleanField(default=True)  # or else an update left it only for its records

    class Meta:
        ordering = ["rank", "id"]

    def __str__(self) -> str:
        return str(self.exercise)

    def get_absolute_url(self) -> str:
        return f"/assignments/{self.assignment_id}/exercises/{self.exercise_id}/"
