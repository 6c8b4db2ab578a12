"""A member's exercises for training, and which of them are due."""

from itertools import accumulate
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from games import catalog
from records.exercises.judging import solution
from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.exercises.models import TrainingCard
from yonder.play.queries.lists import UNFINISHED
from yonder.study.queries import homework, solving
from yonder.web.errors import found

LOOKED_AT = 30  # due exercises, for one that is not also homework


def cards_of(user: User) -> QuerySet[TrainingCard]:
    """Without those from a match that an arbiter has put back into play, or from a game that is gone."""
    kept = TrainingCard.objects.filter(user=user, dropped_at=None, content__game__in=list(catalog.kits()))
    return kept.exclude(match__status__in=UNFINISHED).order_by("due", "pk")


def due_of(user: User) -> QuerySet[TrainingCard]:
    return cards_of(user).filter(due__lte=timezone.now())


def card_for(user: User, card_id: str) -> TrainingCard:
    card = found(cards_of(user).filter(pk=card_id), "You have no such exercise. It may have been dropped.")
    if _is_homework(card):
        raise Refusal("not_allowed", homework.IN_HOMEWORK)
    return card


def next_due(user: User) -> TrainingCard | None:
    return next((card for card in due_of(user)[:LOOKED_AT] if not _is_homework(card)), None)


def _is_homework(card: TrainingCard) -> bool:
    """Whether it asks for a move that unfinished homework asks for too, and so would give that away."""
    exercise = card.exercise

    def along_answer() -> list[Any]:
        steps, play = solution(exercise).steps, exercise.game.play
        return list(accumulate(steps, lambda state, step: play(state, *step), initial=exercise.start))

    lines = (lambda: [exercise.start]), along_answer
    return any(homework.is_on_line(card.user_id, exercise.game, line) for line in lines)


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
