"""The writes that change the log and other tables in one transaction, such as creating and joining."""

import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from django.db import connection, transaction

from games.lines import Step
from records import absences, heartbeat, models, planning
from records.append import APPEND, Append, batch_of
from records.match.commands import Command
from records.match.decide import Moment, create, decide
from records.match.events import LogEvent, to_datetime
from records.match.refusal import Refusal
from records.match.state import MatchState
from records.match_settings import MatchSettings
from records.starting import without_start
from records.store import NO_SUCH_MATCH
from records.table import READ, READ_MANY, Sitter, Table, statement


@transaction.atomic
def create_match(
    settings: MatchSettings,
    sitters: Sequence[Sitter],
    line: Sequence[Step] = (),
    grace: int | None = None,
    **row: Any,
) -> tuple[str, list[MatchState]]:
    """The new match's id and first events. `row` holds its other columns, such as `visibility`."""
    moment = Moment(heartbeat.now(), secrets.token_bytes(32))
    game, clock, rated, bots = settings.game, settings.clock, settings.rated, [one.bot for one in sitters]
    steps = create(
        game,
        moment,
        bots,
        clock,
        rated,
        line,
        grace,
        settings.vacations,
        settings.plans,
        settings.countdown,
        settings.unaided,
    )
    steps += absences.carry_into(
        steps[-1], {n: s.user_id for n, s in enumerate(sitters) if s.user_id}, moment
    )
    for number, sitter in enumerate(sitters):
        if sitter.joined and not sitter.bot:
            steps += decide(steps[-1], Command("join", number), moment)
    steps = without_start(steps)
    now = to_datetime(moment.now)
    terms = {
        "game": game.slug,
        "options": game.options,
        "clock": clock,
        "rated": rated,
        "played_on": now.date(),
    }
    match = models.Match.objects.create(seed=moment.seed, created_at=now, updated_at=now, **terms, **row)
    models.Seat.objects.bulk_create(
        models.Seat(
            match=match,
            number=number,
            user_id=sitter.user_id,
            bot=sitter.bot,
            joined=sitter.joined,
            by_link=sitter.by_link,
        )
        for number, sitter in enumerate(sitters)
    )
    append_now(match.id, steps)
    return match.id, steps


@transaction.atomic
def join_match(match_id: str, user_id: int, pick: Callable[[Table], Sequence[int]]) -> list[MatchState]:
    """Seats the user where `pick` says. It is asked again if someone else got in first."""
    while True:
        table = read_table(match_id)
        numbers, steps = pick(table), [table.log.match]
        moment = Moment(heartbeat.now(), table.seed)
        steps += absences.carry_into(steps[-1], dict.fromkeys(numbers, user_id), moment)
        for number in numbers:
            steps += decide(steps[-1], Command("join", number), moment)
        steps = [steps[0], *without_start(steps[1:])]
        if not numbers or append_now(match_id, steps[1:]):
            models.Seat.objects.filter(match=match_id, number__in=numbers).update(user=user_id, joined=True)
            return steps[1:]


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


def read_unfolded(match_ids: Sequence[str]) -> Iterator[tuple[Table, list[LogEvent]]]:
    """Many matches in one query and in the order given, but for any that are gone. The caller folds them."""
    with connection.cursor() as cursor:
        cursor.execute(statement(READ_MANY), [0, list(match_ids)])
        rows = {match_id: row for match_id, *row in cursor.fetchall()}
    for table in (Table(match_id) for match_id in match_ids if match_id in rows):
        yield table, table.take(rows.pop(table.id))


def catch_up(table: Table) -> Table:
    with connection.cursor() as cursor:
        cursor.execute(statement(READ), [table.log.seq, table.id])
        row = cursor.fetchone()
    if row is None:
        raise Refusal("not_found", NO_SUCH_MATCH)
    for event in table.take(row):
        table.log.add(event)
    return table


def append_now(match_id: str, steps: Sequence[MatchState], is_news: bool = True) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(APPEND, [batch_of({match_id: Append(steps)}, is_news)])
        return cursor.fetchone() is not None
