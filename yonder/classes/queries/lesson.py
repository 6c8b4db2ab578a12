"""The boards of a class's lessons, and who is there to play."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from records.models import Match
from yonder.accounts.models import ClassMember, SchoolClass
from yonder.classes.queries.people import pupils_of
from yonder.live import presence
from yonder.play.queries import lists


def boards_of(school_class: SchoolClass) -> QuerySet[Match]:
    return lists.with_seats().filter(lesson_board__school_class=school_class)


def current_boards(school_class: SchoolClass) -> list[Match]:
    """Each pupil's latest board of this lesson, in the order in which they were paired."""
    seen: set[int] = set()
    boards = []
    for match in boards_of(school_class).filter(created_at__gt=timezone.now() - lists.LESSON_LASTS):
        if not (pupils := _users_at(match)) <= seen:
            boards.append(match)
        seen |= pupils
    return boards[::-1]


def playing_at(boards: Iterable[Match]) -> set[int]:
    return {user for match in boards if match.status in lists.UNFINISHED for user in _users_at(match)}


def _users_at(match: Match) -> set[int]:
    return {seat.user_id for seat in match.seats.all() if seat.user_id}


def active_pupils(school_class: SchoolClass) -> list[ClassMember]:
    return list(pupils_of(school_class).filter(user__is_active=True))


def present_among(pupils: Iterable[ClassMember]) -> list[ClassMember]:
    """Those who have a page of the club open."""
    return [pupil for pupil in pupils if pupil.user_id in presence.online()]


def names_in(school_class: SchoolClass) -> dict[int | None, str]:
    members = school_class.members.values_list("user", "real_name", "user__username")
    return {user_id: real_name or login for user_id, real_name, login in members}


def shown_board(match: Match, names: Mapping[int | None, str]) -> dict[str, Any]:
    return {
        "match": match.id,
        "game": match.game,
        "status": match.status,
        "players": [names.get(sitter.user_id) or sitter.display_name for sitter in lists.sitters(match)],
        "winners": match.outcome and match.outcome["winners"],
        "created_at": match.created_at,
    }
