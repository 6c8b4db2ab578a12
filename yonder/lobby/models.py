from django.db import models
from django.db.models import Q

from records.models import Match
from yonder.accounts.models import User

LONGEST_KEY = 64


class Seek(models.Model):
    """A member's wish for a game against whoever fits. Once it is paired, it names the match."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    game = models.CharField(max_length=40)
    options = models.JSONField()
    clock = models.JSONField(null=True)
    rated = models.BooleanField()
    terms = models.CharField(max_length=64)  # a hash of those four, so that equal ones are easy to find
    listing = models.CharField(max_length=40)  # the game or the preset whose ratings count
    seats = models.PositiveSmallIntegerField()
    rating_min = models.PositiveSmallIntegerField(null=True)
    rating_max = models.PositiveSmallIntegerField(null=True)
    key = models.CharField(max_length=LONGEST_KEY, blank=True)
    present_until = models.DateTimeField(null=True)  # None by correspondence, where nobody need be present
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_waiting_seek", fields=["terms", "user"], condition=Q(match=None)
            )
        ]

    @property
    def is_live(self) -> bool:
        return self.present_until is not None

    def admits(self, rating: int) -> bool:
        return (self.rating_min or rating) <= rating <= (self.rating_max or rating)


class Follow(models.Model):
    follower = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    followed = models.ForeignKey(User, models.CASCADE, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_follow_a_pair", fields=["follower", "followed"])]


class HiddenPresence(models.Model):
    """A member who has chosen not to be shown online."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
