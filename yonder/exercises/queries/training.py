"""A member's exercises for training, and which of them are due."""

from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from games import catalog
from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.exercises.models import TrainingCard
from yonder.play.queries.lists import UNFINISHED
from yonder.study.queries import solving
from yonder.web.errors import found


def cards_of(user: User) -> QuerySet[TrainingCard]:
    """Without those from a match that an arbiter has put back into play, or from a game that is gone."""
    kept = TrainingCard.objects.filter(user=user, dropped_at=None, content__game__in=list(catalog.kits()))
    return kept.exclude(match__status__in=UNFINISHED).order_by("due", "pk")


def due_of(user: User) -> QuerySet[TrainingCard]:
    return cards_of(user).filter(due__lte=timezone.now())


def card_for(user: User, card_id: str) -> TrainingCard:
    return found(cards_of(user).filter(pk=card_id), "You have no such exercise. It may have been dropped.")


def summary(card: TrainingCard) -> dict[str, Any]:
    return {
        "id": card.pk,
        "title": card.title,
        "due": card.due,
        "is_due": card.due <= timezone.now(),
        "answers": card.answers,
    }


def answer_of(card: TrainingCard, at: int) -> dict[str, Any]:
    if card.due <= timezone.now():
        raise Refusal("forbidden", "The answer is shown once you have tried it or given up.")
    return solving.shown_answer(card.exercise, at)
