"""Playing an exercise's goal out against a bot. The match's log decides whether it is reached."""

from dataclasses import replace

from django.db import transaction

from records.exercises.goals import result_of
from records.match.events import to_datetime
from records.match.refusal import Refusal
from records.match_settings import MatchSettings
from yonder.accounts.models import User
from yonder.exercises.actions.solving import check_room, hold_solver
from yonder.exercises.models import Attempt, GoalMatch, StoredExercise
from yonder.exercises.phrases import GoalNews
from yonder.exercises.queries.standing import attempts_at, standing_in
from yonder.live import matches
from yonder.notices.actions.notices import notify
from yonder.notices.phrases import RESULT
from yonder.play.actions import matchmaking
from yonder.web.serializers import LARGEST_SEQ


def play(user: User, stored: StoredExercise, path: str) -> str:
    """The id of the user's match at it that is under way, or else of a new one. `path` leads back."""
    exercise = stored.exercise
    if not (goal := exercise.goal):
        raise Refusal("not_allowed", "This exercise asks for moves, and not for a match.")
    catch_up(user, stored)
    with transaction.atomic():
        hold_solver(user.pk, stored)
        if match_id := under_way(user, stored):
            return match_id
        if standing_in(attempts_at(user, stored)) != "open":
            raise Refusal("not_allowed", "You have finished this exercise already.")
        check_room(user, stored)
        settings = replace(MatchSettings.checked(exercise.slug, exercise.options).for_pages(), unaided=True)
        seats: list[dict[str, object]] = [{"bot": goal.level} for _ in range(exercise.game.seats)]
        seats[exercise.seat] = {"user": user.username}
        line = [list(step) for step in exercise.line]
        match_id = matchmaking.create(user, matchmaking.Proposal(settings, seats, "private", line))
        judge_at = goal.moves or LARGEST_SEQ
        GoalMatch.objects.create(match_id=match_id, exercise=stored, user=user, path=path, judge_at=judge_at)
    return match_id


def under_way(user: User, stored: StoredExercise) -> str | None:
    unjudged = GoalMatch.objects.filter(user=user, exercise=stored, judge_at__isnull=False)
    return unjudged.values_list("match", flat=True).first()


def catch_up(user: User, stored: StoredExercise) -> None:
    """For someone who is back from their match before the job has looked at it."""
    if match_id := under_way(user, stored):
        judge(match_id)


def judge(match_id: str) -> None:
    unjudged = GoalMatch.objects.filter(match=match_id, judge_at__isnull=False)
    if not (played := unjudged.select_related("exercise", "user").first()):
        return
    table, exercise = matches.stored(match_id), played.exercise.exercise
    latest = table.log.match
    result = result_of(exercise, latest)
    with transaction.atomic():
        hold_solver(played.user_id, played.exercise)
        if not unjudged.exists():
            return
        if not (result or latest.over):
            unjudged.filter(judge_at__lte=latest.seq).update(judge_at=latest.seq + 1)
            return
        attempt, is_own = None, exercise.seat in table.seats_of(played.user_id)
        if result and is_own and standing_in(attempts_at(played.user, played.exercise)) == "open":
            attempt = Attempt.objects.create(
                exercise=played.exercise,
                user=played.user,
                kind=Attempt.Kind.SOLVED if result.is_reached else Attempt.Kind.WRONG,
                steps=[list(step) for step in result.steps],
                at=to_datetime(result.at),
            )
        unjudged.update(judge_at=None, attempt=attempt)
        if attempt and not latest.over:
            held = GoalNews.HELD(title=played.exercise.title)
            notify([played.user_id], RESULT, f"goal:{match_id}", held, played.path)
