"""The one statement that writes to the log."""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import orjson

from records import followers
from records.database import Database
from records.match.events import to_datetime
from records.match.state import MatchState
from records.starting import is_ready

# Whoever inserts a match's next seq has won. The rest of its events, and its row, follow only then.
# The row is taken first, so that a batch can pass over a match that a longer transaction is writing to.
_APPEND = """
WITH given AS (
    SELECT * FROM jsonb_to_recordset(%s::jsonb) AS b(
        id text, first int, events jsonb, status text, seq int, head text, to_move smallint[],
        outcome jsonb, updated_at timestamptz, due_at timestamptz, awaits_worker boolean, followers text[],
        plan_changes int)
), taken AS (
    SELECT id, plan_changes FROM records_match
    WHERE id = ANY (ARRAY(SELECT id FROM given)) FOR NO KEY UPDATE {}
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
)
UPDATE records_match AS m
SET status = b.status, seq = b.seq, head = b.head, to_move = b.to_move, outcome = b.outcome,
    updated_at = b.updated_at, due_at = b.due_at, awaits_worker = b.awaits_worker
FROM batch AS b
WHERE m.id = b.id AND m.id = ANY (ARRAY(SELECT match_id FROM won))
RETURNING m.id
"""
APPEND, APPEND_IF_FREE = _APPEND.format(""), _APPEND.format("SKIP LOCKED")


class Append(NamedTuple):
    steps: Sequence[MatchState]  # new events, each as the match after it
    plan_changes: int | None = None  # with which they were decided; None if no plan bears on them


def batch_of(appends: Mapping[str, Append], is_news: bool = True) -> str:
    """APPEND's parameter, from appends by match id."""
    entries = [
        _entry(match_id, steps)
        | {"followers": followers.wanting(steps) if is_news else [], "plan_changes": plan_changes}
        for match_id, (steps, plan_changes) in appends.items()
    ]
    return orjson.dumps(entries).decode()


def projection(match: MatchState) -> dict[str, Any]:
    """The columns of a match's row that follow its log. Lists show a ready match as in play."""
    status, due = ("playing", match.event.at) if is_ready(match) else (match.status, match.due)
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


def _entry(match_id: str, steps: Sequence[MatchState]) -> dict[str, Any]:
    events = [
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
    return {"id": match_id, "first": steps[0].seq, "events": events, **projection(steps[-1])}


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
