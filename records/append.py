"""The statements that write to the log."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import orjson

from records import followers
from records.database import Database
from records.match.events import to_datetime
from records.match.state import MatchState
from records.models import Match
from records.starting import STARTED_WITHIN, is_ready
from records.table import Sitter

# Whoever inserts a match's next seq has won. The rest of its events, and its row, follow only then.
# The row is taken first, so that a batch can pass over a match that a longer transaction is writing to.
_APPEND = """
WITH given AS (
    SELECT * FROM jsonb_to_recordset(%s::jsonb) AS b(
        id text, first int, events jsonb, status text, seq int, head text, to_move smallint[],
        outcome jsonb, updated_at timestamptz, due_at timestamptz, awaits_worker boolean, followers text[],
        plan_changes int, joiner bigint, joined smallint[])
), taken AS (
    SELECT id, plan_changes FROM records_match
    WHERE id = ANY (ARRAY(SELECT id FROM given)) FOR NO KEY UPDATE {skip}
), batch AS (
    SELECT given.* FROM given JOIN taken USING (id)
    WHERE (given.plan_changes = taken.plan_changes) IS NOT FALSE
), events AS (
    SELECT id, first, e.* FROM batch, jsonb_to_recordset(events) AS e(
        seq int, kind text, actor jsonb, data jsonb, at timestamptz, hash text, key text, request text)
), won AS (
    INSERT INTO records_event (match_id, seq, kind, actor, data, at, hash, key, request)
    SELECT id, seq, kind, actor, data, at, hash, key, request FROM events WHERE seq = first
    ON CONFLICT (match_id, seq) DO NOTHING RETURNING match_id
), rest AS (
    INSERT INTO records_event (match_id, seq, kind, actor, data, at, hash, key, request)
    SELECT id, seq, kind, actor, data, at, hash, key, request FROM events
    WHERE seq > first AND id IN (SELECT match_id FROM won) ORDER BY id, seq
), news AS (
    INSERT INTO records_backlog (follower, match_id)
    SELECT unnest(followers), id FROM batch WHERE id IN (SELECT match_id FROM won)
){seats}
UPDATE records_match AS m
SET status = b.status, seq = b.seq, head = b.head, to_move = b.to_move, outcome = b.outcome,
    updated_at = b.updated_at, due_at = b.due_at, awaits_worker = b.awaits_worker
FROM batch AS b
WHERE m.id = b.id AND m.id = ANY (ARRAY(SELECT match_id FROM won))
RETURNING m.id
"""
_SEATS = """, seats AS (
    UPDATE records_seat AS s SET user_id = joiner, joined = true FROM batch AS b
    WHERE s.match_id = b.id AND s.number = ANY (b.joined) AND b.id IN (SELECT match_id FROM won)
)"""
APPEND = _APPEND.format(skip="", seats="")
APPEND_IF_FREE = _APPEND.format(skip="SKIP LOCKED", seats="")
JOIN = _APPEND.format(skip="", seats=_SEATS)
CREATE = """
WITH given AS (
    SELECT * FROM jsonb_to_recordset(%s::jsonb) AS b(
        id text, columns jsonb, seats jsonb, events jsonb, followers text[])
), seats AS (
    INSERT INTO records_seat (match_id, number, user_id, bot, joined, alias, by_link)
    SELECT given.id, number, user_id, bot, joined, alias, by_link
    FROM given, jsonb_populate_recordset(NULL::records_seat, seats)
), events AS (
    INSERT INTO records_event (match_id, seq, kind, actor, data, at, hash, key, request)
    SELECT given.id, seq, kind, actor, data, at, hash, key, request
    FROM given, jsonb_populate_recordset(NULL::records_event, events)
), news AS (
    INSERT INTO records_backlog (follower, match_id) SELECT unnest(followers), id FROM given
)
INSERT INTO records_match SELECT m.* FROM given, jsonb_populate_record(NULL::records_match, columns) AS m
RETURNING id
"""


class Append(NamedTuple):
    steps: Sequence[MatchState]  # new events, each as the match after it
    plan_changes: int | None = None  # with which they were decided; None if no plan bears on them


class NewMatch(NamedTuple):
    row: Match  # unsaved, and without its projection
    sitters: Sequence[Sitter]
    steps: Sequence[MatchState]


def batch_of(appends: Mapping[str, Append], is_news: bool = True) -> str:
    """APPEND's parameter, from appends by match id."""
    entries = [_entry(match_id, one, is_news) for match_id, one in appends.items()]
    return orjson.dumps(entries).decode()


def joining(match_id: str, steps: Sequence[MatchState], user_id: int, numbers: Sequence[int]) -> str:
    """JOIN's parameter."""
    entry = _entry(match_id, Append(steps), is_news=True) | {"joiner": user_id, "joined": numbers}
    return orjson.dumps([entry]).decode()


def creating(matches: Iterable[NewMatch], is_news: bool) -> str:
    """CREATE's parameter."""
    entries = [
        {
            "id": row.id,
            "columns": {field.column: getattr(row, field.attname) for field in Match._meta.concrete_fields}
            | {"seed": f"\\x{row.seed.hex()}", "plan_changes": 0, **projection(steps[-1])},
            "seats": [{"number": number, **one._asdict()} for number, one in enumerate(sitters)],
            "events": _events(steps),
            "followers": followers.wanting(steps) if is_news else [],
        }
        for row, sitters, steps in matches
    ]
    return orjson.dumps(entries).decode()


def projection(match: MatchState) -> dict[str, Any]:
    """The columns of a match's row that follow its log. Lists show a ready match as in play."""
    status, due = match.status, match.due
    if is_ready(match):
        status, due = "playing", match.event.at + STARTED_WITHIN
    return {
        "status": status,
        "seq": match.seq,
        "head": match.event.hash,
        "to_move": match.active_to_move,
        "outcome": match.outcome,
        "updated_at": to_datetime(match.event.at),
        "due_at": None if due is None else to_datetime(due),
        "awaits_worker": match.awaits_worker,
    }


def _entry(match_id: str, append: Append, is_news: bool) -> dict[str, Any]:
    steps = append.steps
    return {
        "id": match_id,
        "first": steps[0].seq,
        "events": _events(steps),
        "followers": followers.wanting(steps) if is_news else [],
        "plan_changes": append.plan_changes,
        **projection(steps[-1]),
    }


def _events(steps: Sequence[MatchState]) -> list[dict[str, Any]]:
    return [
        {
            "seq": event.seq,
            "kind": event.kind,
            "actor": event.actor,
            "data": event.data,
            "at": to_datetime(event.at),
            "hash": event.hash,
            "key": event.key,
            "request": event.request,
        }
        for event in (step.event for step in steps)
    ]


class Appender:
    """Commits together the appends that arrive together, so that they share one wait for the disk."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.waiting: dict[str, Append] = {}
        self.next: asyncio.Task[set[str]] | None = None
        self.writing = asyncio.Lock()

    async def append(
        self, match_id: str, steps: Sequence[MatchState], plan_changes: int | None = None
    ) -> bool:
        """True once they are committed; False if another writer got there first, or still is there."""
        if match_id in self.waiting:
            return False
        self.waiting[match_id] = Append(steps, plan_changes)
        self.next = self.next or asyncio.create_task(self._write())
        return match_id in await asyncio.shield(self.next)

    async def drain(self) -> None:
        """Waits for the batch that is being written."""
        async with self.writing:
            pass

    async def _write(self) -> set[str]:
        async with self.writing:
            appends, self.waiting, self.next = self.waiting, {}, None
            return {match_id for (match_id,) in await self.database.rows(APPEND_IF_FREE, [batch_of(appends)])}
