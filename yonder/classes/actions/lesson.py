"""Pairing a class for a lesson."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction

from records.match.clocks import is_correspondence
from records.match.refusal import Refusal
from records.match_settings import MatchSettings
from records.notes.checking import checked_line
from records.table import Sitter
from yonder.accounts.models import Block, ClassMember, SchoolClass, User
from yonder.classes.actions.checks import locked_for_coach
from yonder.classes.queries import lesson
from yonder.classes.seating import Seated, tables_for
from yonder.live import news
from yonder.play.actions.lessons import start_boards
from yonder.web import limits

USUAL_LEVEL = 1
REMEMBERED = 300  # boards, by which to avoid the same pairs


@dataclass(frozen=True)
class LessonGames:
    settings: MatchSettings
    line: Sequence[Any] = ()
    pupils: Collection[str] | None = None  # their logins; else those who are present and not playing
    anew: bool = False  # those who are present are paired even if they are playing
    level: int = USUAL_LEVEL  # of the bots that fill a table
    key: str = ""


@transaction.atomic
def pair(coach: User, school_class: SchoolClass, games: LessonGames) -> list[str]:
    """Starts private, unrated matches, and returns their ids. The same key gives the same ones again."""
    school_class = locked_for_coach(coach, school_class)
    repeated = school_class.lesson_boards.filter(key=games.key).exclude(key="")
    if match_ids := list(repeated.values_list("match", flat=True)):
        return match_ids
    if is_correspondence(games.settings.clock):
        raise Refusal("bad_request", "A lesson's games have a live clock, or none.", field="clock")
    line, _ = checked_line(games.settings.game, games.line)
    users = {pupil.user_id: pupil.user for pupil in _chosen(school_class, games)}
    limits.LESSON_PAIRINGS.hit(coach.pk)
    bot = Sitter(None, None, games.level, joined=True)
    tables = [
        [Sitter(pk, users[pk].username, None, joined=True) if pk else bot for pk in table]
        for table in _tables(school_class, list(users), games.settings.game.seats)
    ]
    match_ids = start_boards(coach, school_class, games.settings.for_pages(), line, tables, games.key)
    news.to_users(users)
    return match_ids


def _chosen(school_class: SchoolClass, games: LessonGames) -> list[ClassMember]:
    pupils = lesson.active_pupils(school_class)
    if games.pupils is not None:
        known = {pupil.user.username.lower(): pupil for pupil in pupils}
        for name in games.pupils:
            if name.lower() not in known:
                raise Refusal("bad_request", "{name!r} is no pupil of this class.", field="pupils", name=name)
        if not games.pupils:
            raise Refusal("bad_request", "Choose at least one pupil.", field="pupils")
        return [known[name.lower()] for name in games.pupils]
    if not (present := lesson.present_among(pupils)):
        raise Refusal("bad_request", "No pupil has the club open. Let them log in first.")
    playing = set() if games.anew else lesson.playing_at(lesson.current_boards(school_class))
    if not (free := [pupil for pupil in present if pupil.user_id not in playing]):
        raise Refusal("bad_request", "All who are here are playing already.")
    return free


def _tables(school_class: SchoolClass, pupils: Sequence[int], seats: int) -> list[Seated]:
    blocks = set(Block.objects.filter(blocker__in=pupils).values_list("blocker", "blocked"))
    earlier = lesson.boards_of(school_class)[:REMEMBERED]
    return tables_for(
        pupils,
        seats,
        [[seat.user_id for seat in match.seats.all()] for match in earlier],
        lambda one, other: not {(one, other), (other, one)} & blocks,
        secrets.SystemRandom(),
    )
