"""A follower works something out from the logs of all matches, such as ratings or notices.

Its position is its backlog. The statement that appends to a log adds the match to the backlog of each
follower that wants the news, and the follower takes it out in the transaction that stores its output. So each
is read once, whatever crashes, and no follower waits for another or holds a match's row.
"""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import Any

from django.db import connection
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from records.match.state import MatchState
from records.models import AT_ONCE, Backlog, Match

Steps = Sequence[MatchState]

ADD = "INSERT INTO records_backlog (follower, match_id) SELECT %s, id FROM ({}) AS matches (id)"

_followers: list["Follower"] = []


def has_finished(steps: Steps) -> bool:
    return steps[-1].status == "finished"


def wanting(steps: Steps) -> list[str]:
    return [follower.name for follower in _followers if follower.wants(steps)]


class Follower:
    """Make one in a module that its app's `tasks.py` imports. Imported matches are news to none."""

    def __init__(self, name: str, wants: Callable[[Steps], bool] = has_finished) -> None:
        self.name, self.wants = name, wants
        _followers.append(self)

    @property
    def waiting(self) -> str:
        """For a job: SQL that gives a row while any match is due."""
        due = f"records_backlog WHERE follower = '{self.name}' AND due_at <= now()"
        return f"(SELECT '', id::text FROM {due} ORDER BY due_at, id LIMIT 1)"

    def backlog(self) -> QuerySet[Backlog]:
        return Backlog.objects.filter(follower=self.name)

    def due(self) -> QuerySet[Backlog]:
        return self.backlog().filter(due_at__lte=timezone.now())

    def take(self, most: int, **conditions: Any) -> set[str]:
        """Takes the oldest out of the backlog. Call it under the follower's own lock, then read them."""
        oldest = dict(
            self.due().filter(**conditions).order_by("due_at", "id").values_list("id", "match")[:most]
        )
        Backlog.objects.filter(id__in=oldest).delete()
        return set(oldest.values())

    def add(self, matches: QuerySet[Match]) -> None:
        """Has it read these again. One statement does it, so that a match which ends meanwhile comes once."""
        unread = Exists(self.due().filter(match=OuterRef("pk")))
        query, values = (
            matches.filter(~unread).order_by("updated_at", "id").values("id").query.sql_with_params()
        )
        with connection.cursor() as cursor:
            cursor.execute(ADD.format(query), [self.name, *values])

    def drop(self, match_id: str) -> bool:
        """For an ending that is undone, under the follower's own lock. True if it was still unread."""
        return bool(self.backlog().filter(match=match_id).delete()[0])

    def come_back(self, times: Mapping[str, datetime | None]) -> None:
        """Has it read each match again then, though nothing may have happened. It replaces earlier times."""
        self.backlog().filter(match__in=times, due_at__gt=AT_ONCE).delete()
        Backlog.objects.bulk_create(
            Backlog(follower=self.name, match_id=match_id, due_at=at) for match_id, at in times.items() if at
        )
