"""What happens by itself: next legs, replays, new pairings, appointments, and the end."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import count

from django.db import transaction
from django.utils import timezone

from records.match.refusal import Refusal
from records.seating import read_table
from yonder.tournaments import fixtures, models, slow_pairing
from yonder.tournaments.actions import appointments, deadline, legs, reminders, rounds
from yonder.tournaments.actions.base import changing, changing_held
from yonder.tournaments.meetings import open_meetings
from yonder.tournaments.pairings import OVER
from yonder.tournaments.progress import Progress
from yonder.tournaments.queries import next_start

REPEAT_AFTER = timedelta(seconds=20)  # before the same two are paired again, while others are playing


def advance(tournament_id: str) -> None:
    """Safe to run at any time, and any number of times."""
    deadline.settle(tournament_id, timezone.now())
    if _is_due(tournament_id) and slow_pairing.run_job(tournament_id, lambda: _advance(tournament_id)):
        deadline.settle_rounds(tournament_id, timezone.now())


def _is_due(tournament_id: str) -> bool:
    """A job that waits in a long queue is sent again, and its repeats should cost little."""
    own = models.Leg.objects.filter(pairing__round__tournament=tournament_id)
    return (
        models.Tournament.objects.filter(pk=tournament_id, due_at__lte=timezone.now()).exists()
        or own.filter(is_noted=False, match__status__in=OVER).exists()
    )


def start_all_rounds(tournament: models.Tournament, field: Iterable[models.Entry], now: datetime) -> Progress:
    """Of a division that this transaction has made. It leaves nothing for the division's job."""
    with changing_held(tournament):
        progress = rounds.publish_all(tournament, field)
        tournament.due_at = _keep_fixtures(progress, now)
    return progress


def _advance(tournament_id: str) -> bool:
    """Returns whether any meeting is overdue."""
    is_overdue = False
    with changing(tournament_id) as progress:
        # Read under the lock, so that a run that had to wait does not reopen what the last one closed.
        tournament, now = progress.tournament, timezone.now()
        if tournament.pairing_since:
            _pair(progress, tournament.pairing_publishes)
            return False  # it stays due, for the rest
        fresh = legs.note_endings(progress)
        _start_legs(progress)
        if progress.ends_at:
            tournament.due_at = _keep_pairing(progress, fresh, now)
        elif tournament.deadline and tournament.deadline <= now and not progress.is_over(now):
            pass  # it has only just come, and stays due
        elif tournament.is_managed:
            tournament.due_at = _keep_fixtures(progress, now)
            is_overdue = any(meeting.is_overdue(now) for meeting in open_meetings(progress))
        else:
            tournament.due_at = _keep_schedule(progress, now)
        if progress.paired:
            tournament.status = "finished" if progress.is_over(now) else "running"
    return is_overdue


def _keep_fixtures(progress: Progress, now: datetime) -> datetime | None:
    """Returns when to look again, which is at once if anything is decided or overdue."""
    times, is_changed = [progress.tournament.deadline], False
    for meeting in open_meetings(progress):
        if meeting.is_arrangeable:
            times.append(appointments.keep(meeting, now))
        if reminders.check_contact(meeting, now) or meeting.is_overdue(now):
            is_changed = True
        else:
            times += [meeting.contact_by, meeting.play_by, *reminders.remind(meeting, now)]
    return now if is_changed else min((time for time in times if time and time > now), default=None)


def _start_legs(progress: Progress) -> None:
    for pairing in progress.pending:
        if progress.is_by_appointment(pairing) and not fixtures.is_under_way(progress, pairing):
            continue
        if pairing.open_legs and all(leg.status == "waiting" for leg in pairing.open_legs):
            legs.start(progress, pairing, pairing.open_legs[0])
        elif progress.format.has_replays and not pairing.open_legs and not pairing.is_over_the_board:
            legs.add(progress, pairing, len(pairing.legs))


def _keep_schedule(progress: Progress, now: datetime) -> datetime | None:
    due = next_start(progress)
    if due is None or due > now:
        return due
    if progress.pending or progress.is_over(now):
        return None
    return now if _pair(progress) else None


def _pair(progress: Progress, publish: bool = True) -> bool:
    """Returns whether the next round could be. If not, the desk says why."""
    try:
        with transaction.atomic():
            rounds.pair_next(None, progress, progress.paired + 1, publish)
    except Refusal as refusal:
        progress.tournament.trouble = f"Round {progress.paired + 1} did not start. {refusal.detail}"
        return False
    return True


def _keep_pairing(progress: Progress, fresh: set[str], now: datetime) -> datetime | None:
    if not progress.ends_at or now >= progress.ends_at:
        return None
    for pairing in progress.published:
        for leg in (leg for leg in pairing.legs if leg.match_id in fresh):
            absent = set(read_table(leg.match_id).log.no_shows())
            for side, entry in enumerate(pairing.seating(leg.number)):
                if absent.intersection(progress.seats_of(side)) and entry.status == "active":
                    entry.status = "withdrawn"
                    entry.save()
    busy = {entry for pairing in progress.pending for entry in pairing.entries}
    idle = [progress.players[entry.number] for entry in progress.active if entry not in busy]
    lately = models.Leg.objects.filter(
        pairing__round=progress.rounds[0], match__status__in=OVER, match__updated_at__gt=now - REPEAT_AFTER
    )
    may_repeat = not busy or not (progress.tournament.is_over_the_board or lately.exists())
    paired = progress.format.pair_again(idle, may_repeat)
    for pairing in rounds.store(progress, progress.rounds[0], paired, count(len(progress.pairings) + 1)):
        legs.make(progress, pairing)
    is_anyone_kept = len(idle) - sum(map(len, paired)) >= progress.table_size
    return min(progress.ends_at, now + REPEAT_AFTER) if is_anyone_kept else progress.ends_at
