"""Training: adding exercises to a member's own, and answering them."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from records.exercises.exercise import Exercise
from records.exercises.judging import Judgement
from records.exercises.mistakes import position_of
from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.exercises import scheduling
from yonder.exercises.actions import trying
from yonder.exercises.models import Mistake, StoredExercise, TrainingCard
from yonder.web import sizes


def add_mistake(mistake: Mistake) -> bool:
    """False if its player has that position, or has dropped it. Raises Refusal if there is no room."""
    title = f"{mistake.exercise.game.name}: better than {mistake.played}"[: sizes.TITLE]
    return add(mistake.player_id, title, mistake.exercise, match_id=mistake.match_id, seq=mistake.seq)


def add_missed(user: User, stored: StoredExercise) -> None:
    """For homework that they got wrong, once they may know its answer. It first comes back a day later."""
    exercise = stored.exercise
    if exercise.goal:  # it is played out against a bot, and has no answer to remember
        return
    same = TrainingCard.objects.filter(user=user, position=position_of(exercise))
    memory, due = scheduling.after_answer(
        same.values_list("memory", flat=True).first(), timezone.now(), False
    )
    lapsed = {"content": stored.content, "memory": memory, "due": due, "dropped_at": None}
    if not same.update(**lapsed) and _has_room(user.pk):
        add(user.pk, stored.title, exercise, memory=memory, due=due)


def _has_room(user_id: int) -> bool:
    return TrainingCard.objects.filter(user=user_id, dropped_at=None).count() < sizes.TRAINING


def add(user_id: int, title: str, exercise: Exercise, **more: Any) -> bool:
    """Due at once, unless `more` says otherwise. False if the user has had that position."""
    key = {"user_id": user_id, "position": position_of(exercise)}
    if not _has_room(user_id) and not TrainingCard.objects.filter(**key).exists():
        raise Refusal("too_large", "You can train on at most {most:,} exercises.", most=sizes.TRAINING)
    columns = {"title": title, "content": exercise.as_json(), **more}
    _, is_new = TrainingCard.objects.get_or_create(columns, **key)
    return is_new


def attempt(card: TrainingCard, moves: Sequence[str], only_own: bool = False) -> Judgement:
    trying.count(card.user_id, moves)
    judged = trying.judged(card.exercise, moves, only_own)
    if judged.status != "continue":
        _count(card, judged.status == "solved")
    return judged


def take_hint(card: TrainingCard, own_moves: Sequence[str] = ()) -> Judgement:
    """The moves count as a try. An answer after a hint brings the exercise back sooner."""
    judged = attempt(card, own_moves, only_own=True)
    trying.check_has_hint(judged)
    TrainingCard.objects.filter(pk=card.pk, due__lte=timezone.now()).update(is_hinted=True)
    return judged


def give_up(card: TrainingCard) -> None:
    _count(card, is_right=False)


@transaction.atomic
def _count(card: TrainingCard, is_right: bool) -> None:
    """Only the first answer since it fell due counts, so a double tap or a second tab changes nothing."""
    now, row = timezone.now(), TrainingCard.objects.filter(pk=card.pk)
    if due := row.select_for_update().filter(due__lte=now).first():
        memory, again = scheduling.after_answer(due.memory, now, is_right, due.is_hinted)
        row.update(memory=memory, due=again, answers=due.answers + 1, is_hinted=False)
    card.due, card.answers = row.values_list("due", "answers").first() or (card.due, card.answers)


def drop(user: User, card_id: str) -> None:
    """Again changes nothing."""
    own = TrainingCard.objects.filter(user=user, pk=card_id)
    if not own.exists():
        raise Refusal("not_found", "You have no such exercise.")
    own.filter(dropped_at=None).update(dropped_at=timezone.now())
