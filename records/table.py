import asyncio
from collections.abc import Sequence
from functools import cache
from typing import Any, Final, NamedTuple

from django.contrib.auth import get_user_model

from records.log import Log
from records.match.events import LogEvent
from records.match.plans import Plan
from records.match.refusal import Refusal

# The row, the plans, the seats and the events after some seq, as one snapshot.
_COLUMNS = """seed, visibility, creator_id, fingerprint <> '', plan_changes,
    CASE WHEN plan_changes > 0 THEN (SELECT json_agg(json_build_array(s.number, p.seq, p.lines))
     FROM records_seat AS s JOIN records_storedplan AS p ON p.seat_id = s.id WHERE s.match_id = m.id) END,
    (SELECT json_agg(
        json_build_array(s.user_id, u.username, s.bot, s.joined, s.alias, s.by_link) ORDER BY s.number)
     FROM records_seat AS s LEFT JOIN {users} AS u ON u.id = s.user_id WHERE s.match_id = m.id),
    (SELECT json_agg(json_build_array(
        e.seq, e.kind, e.actor, e.data, (extract(epoch FROM e.at) * 1000)::bigint, e.hash, e.key, e.request
     ) ORDER BY e.seq) FROM (SELECT * FROM records_event WHERE match_id = m.id AND seq > %s {limit}) AS e)
"""
PAGE: Final = 400  # events; the event loop takes about a millisecond to read that many


READ = f"SELECT {_COLUMNS} FROM records_match AS m WHERE id = %s"
READ_MANY = f"SELECT id, {_COLUMNS} FROM records_match AS m WHERE id = ANY (%s)"


@cache
def statement(template: str, paged: bool = False) -> Any:
    """A statement such as READ, for the project's table of users.

    A paged one takes a flag after the seq, which leaves out all events of a match that fills a page.
    """
    limit = f"AND NOT (%s AND m.seq >= {PAGE}) ORDER BY seq LIMIT {PAGE}" if paged else ""
    return template.format(users=get_user_model()._meta.db_table, limit=limit)


class Sitter(NamedTuple):
    user_id: int | None
    name: str | None
    bot: int | None
    joined: bool
    alias: str = ""  # in an import
    by_link: bool = False  # an open seat that is kept for the invitation's link

    @property
    def is_open(self) -> bool:
        return self.user_id is None and not self.joined

    @property
    def display_name(self) -> str:
        if self.bot:
            return f"Bot (level {self.bot})"
        return self.alias or self.name or ("Open seat" if self.is_open else "Former member")


class Table:
    """A match in a process's memory: its log, and who sits at it."""

    def __init__(self, match_id: str) -> None:
        self.id = match_id
        self.log = Log()
        self.seed = b""
        self.visibility = "private"
        self.is_import = False
        self.creator_id: int | None = None
        self.seats: tuple[Sitter, ...] = ()
        self.plans: tuple[Plan, ...] = ()
        self.plan_changes = 0
        self.reading, self.writing = asyncio.Lock(), asyncio.Lock()

    def take(self, row: Sequence[Any]) -> list[LogEvent]:
        """Takes in a row of READ, and returns its events for the caller to fold."""
        seed, self.visibility, self.creator_id, self.is_import, self.plan_changes, plans, seats, events = row
        self.plans = tuple(Plan(*plan) for plan in plans or ())
        self.seed, self.seats = bytes(seed), tuple(Sitter(*seat) for seat in seats)
        return [LogEvent(*event) for event in events or ()]

    @property
    def revision(self) -> tuple[int, int]:
        """It changes with anything on which a decision rests."""
        return self.log.seq, self.plan_changes

    def seats_of(self, user_id: int | None) -> list[int]:
        return [] if user_id is None else [n for n, seat in enumerate(self.seats) if seat.user_id == user_id]

    def viewing_seat(self, user_id: int | None, named: int | None = None) -> int | None:
        """The seat that was named; else, of several, the one to move. None for a spectator."""
        held = self.seats_of(user_id)
        if named is not None:
            if named not in held:
                raise Refusal("no_seat", "Seat {named} is not yours.", named=named)
            return named
        if len(held) > 1:
            held = [seat for seat in held if seat in self.log.match.active_to_move] or held
        return held[0] if held else None

    @property
    def names(self) -> list[str]:
        return [seat.display_name for seat in self.seats]

    @property
    def has_stakes(self) -> bool:
        """Whether help for one player would cost someone else a game, a rating or a place, or pass a test."""
        terms, people = self.log.match.terms, {seat.user_id for seat in self.seats if not seat.bot}
        return len(people) > 1 or terms.rated or terms.is_official or terms.unaided

    @property
    def is_practice(self) -> bool:
        return any(self.log.match.terms.bots) and not self.has_stakes

    def admits(self, user_id: int | None) -> bool:
        if self.visibility != "private":
            return True
        return user_id is not None and (user_id == self.creator_id or bool(self.seats_of(user_id)))
