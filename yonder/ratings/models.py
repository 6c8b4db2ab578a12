from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.db.models import Q

from yonder.accounts.models import Player
from yonder.ratings import skills

PROVISIONAL_ABOVE = 200  # sigma
NO_SIDE = -1  # against an opponent, and for a result that does not stand for one match played here


class Result(models.Model):
    """A rated match, or an arbiter's decision that stands in for some."""

    key = models.CharField(primary_key=True, max_length=40)
    game = models.CharField(max_length=40)
    at = models.DateTimeField()
    teams = models.JSONField()  # of players' ids
    ranks = models.JSONField()
    is_void = models.BooleanField(default=False)
    is_applied = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(name="result_in_order", fields=["game", "at"]),
            models.Index(name="result_to_apply", fields=["game"], condition=Q(is_applied=False)),
        ]


class Skill(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    game = models.CharField(max_length=40)
    mu = models.FloatField()
    sigma = models.FloatField()
    games = models.PositiveIntegerField()

    class Meta:
        abstract = True

    @property
    def rating(self) -> int:
        return round(self.mu)

    @property
    def is_provisional(self) -> bool:
        return self.sigma > PROVISIONAL_ABOVE


class Change(Skill):
    """A player's skill after a result."""

    at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(name="change_in_order", fields=["game", "at"])]
        constraints = [models.UniqueConstraint(name="one_change_a_game", fields=["player", "game", "games"])]


class Rating(Skill):
    """A player's skill now."""

    class Meta:
        indexes = [models.Index(name="rating_best_first", fields=["game", "-mu"])]
        constraints = [models.UniqueConstraint(name="one_rating_a_game", fields=["player", "game"])]

    def __str__(self) -> str:
        return f"{self.rating}?" if self.is_provisional else str(self.rating)


class StartingRating(models.Model):
    """What a player brought along. No rebuild could work it out, so it is primary data."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    game = models.CharField(max_length=40)
    rating = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_start_a_game", fields=["player", "game"])]

    def as_rating(self) -> Rating:
        """As unsure as any newcomer's, so that a wrong one is soon put right."""
        sigma = skills.Estimate().sigma
        return Rating(player_id=self.player_id, game=self.game, mu=self.rating, sigma=sigma, games=0)


class Ruling(models.Model):
    """A projection: an imported game, or an arbiter's decision in the place of some matches."""

    key = models.CharField(primary_key=True, max_length=40)
    matches = ArrayField(models.CharField(max_length=40))
    game = models.CharField(max_length=40, blank=True)
    teams = models.JSONField()  # of players' ids. A decision has null for whoever has no account.
    ranks = models.JSONField()  # empty if it counts as no game
    players = ArrayField(models.BigIntegerField())  # all whose scores it bears on
    is_imported = models.BooleanField(default=False)
    is_applied = models.BooleanField(default=False)

    class Meta:
        indexes = [
            GinIndex(name="ruling_by_match", fields=["matches"]),
            GinIndex(name="ruling_by_player", fields=["players"]),
            models.Index(name="ruling_to_apply", fields=["key"], condition=Q(is_applied=False)),
        ]


class Score(models.Model):
    """A projection: a player's results on one side of a game, or else against one opponent."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    viewer = models.BigIntegerField(
        help_text="0 for public matches. Others count for each account that can list them."
    )
    game = models.CharField(max_length=40, blank=True)
    side = models.SmallIntegerField(db_default=NO_SIDE)  # the seat's number
    opponent = models.BigIntegerField(help_text="A player's id, or 0.")
    wins = models.PositiveIntegerField()
    draws = models.PositiveIntegerField()
    games = models.PositiveIntegerField()
    imported = models.PositiveIntegerField(default=0)  # of those games

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_score_a_rivalry", fields=["player", "viewer", "game", "side", "opponent"]
            )
        ]
