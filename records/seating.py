"""The writes that change the log and other tables in one transaction, such as creating and joining."""

import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import connection, transaction

from games.lines import Step
from records import absences, heartbeat, models, planning, prepared
from records.append import APPEND, APPEND_IF_FREE, CREATE, JOIN, Append, NewMatch, batch_of, creating, joining
from records.match.clocks import is_correspondence
from records.match.commands import Command
from records.match.decide import Moment, create, decide
from records.match.events import LogEvent, Time, to_datetime
from records.match.refusal import Refusal
from records.match.state import MatchState
from records.match_settings import MatchSettings
from records.starting import is_ready, without_start
from records.store import NO_SUCH_MATCH
from records.table import READ, READ_MANY, Sitter, Table, statement


class MatchOrder(NamedTuple):
    """A match that is to be made."""

    settings: MatchSettings
    sitters: Sequence[Sitter]
    line: Sequence[Step] = ()
    grace: int | None = None
    row: Mapping[str, Any] = {}  # its other columns, such as `visibility`


class MadeMatch(NamedTuple):
    id: str
    seed: bytes
    steps: list[MatchState]  # its first events


def create_match(
    settings: MatchSettings,
    sitters: Sequence[Sitter],
    line: Sequence[Step] = (),
    grace: int | None = None,
    **row: Any,
) -> tuple[str, list[MatchState]]:
    """The new match's id and first events. `row` holds its other columns, such as `visibility`."""
    (made,) = create_matches([MatchOrder(settings, sitters, line, grace, row)])
    return made.id, made.steps


def create_matches(orders: Sequence[MatchOrder]) -> list[MadeMatch]:
    """In one statement, unless a vacation could stop their clocks."""
    by_post = (one for one in orders if one.settings.vacations and is_correspondence(one.settings.clock))
    user_ids = {one.user_id for order in by_post for one in order.sitters if one.user_id}
    with transaction.atomic() if user_ids else nullcontext():
        now = heartbeat.now()
        away = absences.held(user_ids, now)
        new = [_new_match(order, place, now, away) for place, order in enumerate(orders)]
        # The news of a ready match is its start, which follows at once.
        prepared.rows(CREATE, [creating(new, is_news=not all(is_ready(one.steps[-1]) for one in new))])
    return [MadeMatch(row.id, bytes(row.seed), list(steps)) for row, _, steps in new]


def _new_match(order: MatchOrder, place: int, now: Time, away: Mapping[int, datetime]) -> NewMatch:
    settings, seed, at = order.settings, secrets.token_bytes(32), to_datetime(now)
    row = models.Match(
        seed=seed,
        created_at=at + timedelta(microseconds=place),  # lists keep them in this order
        played_on=at.date(),
        game=settings.game.slug,
        options=settings.game.options,
        clock=settings.clock,
        rated=settings.rated,
        **order.row,
    )
    return NewMatch(row, order.sitters, _first_steps(order, Moment(now, seed), away))


def _first_steps(order: MatchOrder, moment: Moment, away: Mapping[int, datetime]) -> list[MatchState]:
    settings, sitters = order.settings, order.sitters
    steps = create(
        settings.game,
        moment,
        [one.bot for one in sitters],
        settings.clock,
        settings.rated,
        order.line,
        order.grace,
        settings.vacations,
        settings.plans,
        settings.countdown,
        settings.unaided,
    )
    users = {number: one.user_id for number, one in enumerate(sitters) if one.user_id}
    steps += absences.carry_into(steps[-1], users, moment, away)
    for number, sitter in enumerate(sitters):
        if sitter.joined and not sitter.bot:
            steps += decide(steps[-1], Command("join", number), moment)
    return without_start(steps)


def start_ready(made: Iterable[MadeMatch]) -> dict[str, list[MatchState]]:
    """After their commit. Returns the new events, but for any match that another writer has or has had."""
    now = heartbeat.now()
    starts = {one.id: decide(one.steps[-1], None, Moment(now, one.seed)) for one in made}
    return {match_id: starts[match_id] for match_id in append_all(starts, sql=APPEND_IF_FREE)}


def join_match(match_id: str, user_id: int, pick: Callable[[Table], Sequence[int]]) -> list[MatchState]:
    """Seats the user where `pick` says. It is asked again if someone else got in first."""
    while numbers := pick(table := read_table(match_id)):
        steps, moment = [table.log.match], Moment(heartbeat.now(), table.seed)
        with transaction.atomic() if steps[0].terms.vacations else nullcontext():
            steps += absences.carry_into(steps[-1], dict.fromkeys(numbers, user_id), moment)
            for number in numbers:
                steps += decide(steps[-1], Command("join", number), moment)
            steps = without_start(steps[1:])
            if prepared.rows(JOIN, [joining(match_id, steps, user_id, numbers)]):
                return steps
    return []


def mark_joined(match_id: str, numbers: Iterable[int]) -> None:
    """For seats that an event has filled on their players' behalf."""
    models.Seat.objects.filter(match=match_id, number__in=numbers).update(joined=True)


def change_user(match_id: str, number: int, user_id: int | None) -> None:
    models.Seat.objects.filter(match=match_id, number=number).update(user=user_id)
    planning.drop(match_id, number)


def vacate(match_id: str, number: int) -> None:
    """For a seat that an event has emptied."""
    change_user(match_id, number, None)
    models.Seat.objects.filter(match=match_id, number=number).update(joined=False)


def pass_on(from_id: int, to_id: int) -> list[str]:
    """Gives one user's matches to another, and returns those in which a seat has changed hands."""
    seats = models.Seat.objects.filter(user=from_id).exclude(match__seats__user=to_id)
    match_ids = list(seats.values_list("match", flat=True))
    seats.update(user=to_id)
    models.Match.objects.filter(creator=from_id).update(creator=to_id)
    return match_ids


def free_rematch(match_id: str) -> None:
    """A match has one rematch, so one that was called off has to make way for the next."""
    models.Match.objects.filter(rematch_of=match_id, status="aborted").update(rematch_of=None)


@transaction.atomic
def submit_now(match_id: str, command: Command, table: Table | None = None) -> list[MatchState]:
    """As `Store.submit`, for a command that must be stored together with something else, or not at all.

    A `table` that was read before saves the replay, for which other matches of the transaction would wait.
    """
    while True:
        table, now = catch_up(table or Table(match_id)), heartbeat.now()
        moment = Moment(now, table.seed, heartbeat.outages_between(table.log.match.event.at, now))
        steps = decide(table.log.match, command, moment)
        if command.action == "join":
            steps = without_start(steps)
        if append_now(match_id, steps):
            return steps


def read_table(match_id: str) -> Table:
    """Replays a match through the ORM's connection, within the caller's transaction."""
    return catch_up(Table(match_id))


def hold(match_id: str) -> Table:
    """As `read_table`, and keeps other writers out until the transaction ends."""
    list(models.Match.objects.filter(id=match_id).select_for_update(no_key=True).values_list("id"))
    return read_table(match_id)


def hold_all(match_ids: Sequence[str]) -> dict[str, Table]:
    """As `hold`. They are taken in the order of their ids, as by all who take several."""
    rows = models.Match.objects.filter(id__in=match_ids).order_by("id")
    return read_tables(list(rows.select_for_update(no_key=True).values_list("id", flat=True)))


def submit_all(commands: Mapping[Table, Iterable[Command]]) -> dict[str, list[MatchState]]:
    """For tables of `hold_all`. It passes over each command that is refused, and returns the new events."""
    if not commands:
        return {}
    now, stored = heartbeat.now(), {}
    outages = heartbeat.outages_between(min(table.log.match.event.at for table in commands), now)
    for table, own in commands.items():
        steps = [table.log.match]
        for command in own:
            with suppress(Refusal):
                steps += decide(steps[-1], command, Moment(now, table.seed, outages))
        if steps[1:]:
            stored[table.id] = steps[1:]
    return {match_id: stored[match_id] for match_id in append_all(stored)}


def read_tables(match_ids: Sequence[str]) -> dict[str, Table]:
    """As `read_table`, in one query."""
    tables = {}
    for table, events in read_unfolded(match_ids) if match_ids else ():
        for event in events:
            table.log.add(event)
        tables[table.id] = table
    return tables


def read_unfolded(match_ids: Sequence[str]) -> Iterator[tuple[Table, list[LogEvent]]]:
    """Many matches in one query and in the order given, but for any that are gone. The caller folds them."""
    with connection.cursor() as cursor:
        cursor.execute(statement(READ_MANY), [0, list(match_ids)])
        rows = {match_id: row for match_id, *row in cursor.fetchall()}
    for table in (Table(match_id) for match_id in match_ids if match_id in rows):
        yield table, table.take(rows.pop(table.id))


def catch_up(table: Table) -> Table:
    if not (rows := prepared.rows(statement(READ), [table.log.seq, table.id])):
        raise Refusal("not_found", NO_SUCH_MATCH)
    for event in table.take(rows[0]):
        table.log.add(event)
    return table


def append_now(match_id: str, steps: Sequence[MatchState], is_news: bool = True) -> bool:
    return bool(append_all({match_id: steps}, is_news))


def append_all(
    steps: Mapping[str, Sequence[MatchState]], is_news: bool = True, sql: str = APPEND
) -> list[str]:
    """By match id. Returns the ids of those in which no other writer got there first."""
    with connection.cursor() as cursor:
        cursor.execute(sql, [batch_of({pk: Append(own) for pk, own in steps.items()}, is_news)])
        return [match_id for (match_id,) in cursor.fetchall()]
