"""Homework from the pupils' own mistakes: searching their games, and picking from what is proposed."""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction

from records.match.refusal import Refusal
from yonder.accounts.models import SchoolClass, User
from yonder.classes.actions.checks import check_coach, locked_for_coach
from yonder.classes.actions.homework import assign_exercises
from yonder.classes.models import Assignment
from yonder.classes.queries import mistakes
from yonder.classes.queries.people import member_of
from yonder.exercises.actions import proposals, searching
from yonder.exercises.models import Mistake, MistakeProposal
from yonder.exercises.queries.searches import USUAL_GAMES, recent_seats

OWN_TITLE, CLASS_TITLE = "From your own games", "From the games of the class"


def search(coach: User, school_class: SchoolClass, pupil: str = "", games: int = USUAL_GAMES) -> None:
    """Through the latest games of the pupil with this login, or else of each pupil."""
    check_coach(coach, school_class)
    seats = mistakes.seats_of(coach, school_class)
    if pupil:
        seats = seats.filter(user=member_of(school_class, pupil).user)
    searching.start(coach, school_class, recent_seats(seats, games))


def stop(coach: User, school_class: SchoolClass) -> None:
    check_coach(coach, school_class)
    searching.stop(coach, school_class)


@transaction.atomic
def assign(
    coach: User,
    school_class: SchoolClass,
    proposal_ids: Collection[int],
    due: datetime,
    whole_class: bool = False,
    title: str = "",
) -> list[Assignment]:
    """One assignment for the whole class, or else one for each pupil with their own mistakes."""
    picked = _picked(coach, school_class, proposal_ids)
    if len(picked) < len(set(proposal_ids)):
        raise Refusal("stale", "Some of these have been set or dismissed meanwhile. Pick again.")
    by_pupil: dict[User | None, dict[str, Mistake]] = {}
    for mistake in (proposal.mistake for proposal in picked):
        by_pupil.setdefault(None if whole_class else mistake.player, {}).setdefault(mistake.position, mistake)
    proposals.close(picked, MistakeProposal.Status.ASSIGNED)
    title = title or (CLASS_TITLE if whole_class else OWN_TITLE)
    made = []
    for pupil, own in by_pupil.items():
        exercises = [mistake.exercise for mistake in own.values()]
        titled = [(f"{one.game.name} {number}", one) for number, one in enumerate(exercises, 1)]
        made.append(assign_exercises(coach, school_class, title, due, titled, pupil))
    return made


@transaction.atomic
def dismiss(coach: User, school_class: SchoolClass, proposal_ids: Collection[int]) -> int:
    """Says how many were still open. No later search proposes them again."""
    picked = _picked(coach, school_class, proposal_ids)
    proposals.close(picked, MistakeProposal.Status.DISMISSED)
    return len(picked)


def _picked(coach: User, school_class: SchoolClass, proposal_ids: Collection[int]) -> list[MistakeProposal]:
    locked_for_coach(coach, school_class)
    if not proposal_ids:
        raise Refusal("bad_request", "Pick at least one proposal.", field="proposals")
    return list(mistakes.open_proposals(coach, school_class).filter(pk__in=proposal_ids).defer(None))
