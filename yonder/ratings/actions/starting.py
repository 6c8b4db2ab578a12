"""The rating that someone brings along from elsewhere."""

from collections.abc import Iterable

from django.db import transaction

from yonder.accounts.models import Player
from yonder.ratings.actions import counting
from yonder.ratings.models import Rating, StartingRating


@transaction.atomic
def give(player: Player, slugs: Iterable[str], rating: int) -> None:
    """Only in the games in which they have none, so that no rating is ever overwritten."""
    for slug in sorted(set(slugs)):
        counting.count(slug)  # which takes the lock, and any first result of theirs that is waiting
        if not Rating.objects.filter(player=player, game=slug).exists():
            StartingRating.objects.create(player=player, game=slug, rating=rating).as_rating().save()
