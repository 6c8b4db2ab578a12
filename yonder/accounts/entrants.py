"""Whoever takes part in an event as one: a player, a fixed pair or a team."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any, Self

from django.db import models
from django.db.models import Q

from yonder.accounts.models import Player
from yonder.accounts.phrases import Common, Phrase
from yonder.web import sizes


class Membership(models.Model):
    """A subclass adds `entrant`, a key to its kind of entrant with the related name `memberships`."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    position = models.PositiveSmallIntegerField()  # a team's boards in order, and then its substitutes

    class Meta:
        abstract = True
        ordering = ["position"]
        constraints = [models.UniqueConstraint(name="%(class)s_once", fields=["entrant", "player"])]


class Entrant(models.Model):
    team = models.CharField(max_length=sizes.TEAM, blank=True)
    captain = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")  # who need not play

    memberships: Any

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @cached_property
    def players(self) -> list[Player]:
        return [one.player for one in self.memberships.select_related("player__user")] if self.pk else []

    @property
    def people(self) -> list[Player]:
        return (
            [*self.players, self.captain]
            if self.captain and self.captain not in self.players
            else self.players
        )

    @property
    def users(self) -> list[int]:
        """The accounts of its players and its captain."""
        return [player.user_id for player in self.people if player.user_id]

    @property
    def captain_user(self) -> int | None:
        return self.captain.user_id if self.captain else None

    @property
    def label(self) -> str | Player | Phrase:
        """Its name, as a fact of a notice or a decision."""
        return self.team or (self.players[0] if len(self.players) == 1 else Common.PAIR(players=self.players))

    @property
    def name(self) -> str:
        return str(self.label)

    @classmethod
    def has_user(cls, *user_ids: int | None) -> Q:
        """For a filter: those for which any of these accounts plays, or which it captains."""
        theirs = Player.objects.filter(user__in=user_ids)
        entrants = cls.memberships.rel.related_model.objects.filter(player__in=theirs).values("entrant")
        return Q(pk__in=entrants) | Q(captain__in=theirs)

    @classmethod
    def with_players(cls, entrants: Iterable[Self]) -> list[Self]:
        """Reads the players and captains of all at once."""
        entrants, by_entrant = list(entrants), defaultdict(list)
        rows = cls.memberships.rel.related_model.objects.filter(entrant__in=entrants)
        for row in rows.select_related("player__user"):
            by_entrant[row.entrant_id].append(row.player)
        people = {player.pk: player for players in by_entrant.values() for player in players}
        people |= Player.objects.in_bulk({one.captain_id for one in entrants} - {None, *people})
        for one in entrants:
            one.players, one.captain = by_entrant[one.pk], people.get(one.captain_id)
        return entrants

    @classmethod
    def store_players(cls, *entrants: Self) -> None:
        """Stores their `players` as they are now."""
        membership = cls.memberships.rel.related_model
        membership.objects.filter(entrant__in=entrants).delete()
        membership.objects.bulk_create(
            membership(entrant=one, player=player, position=position)
            for one in entrants
            for position, player in enumerate(one.players)
        )
