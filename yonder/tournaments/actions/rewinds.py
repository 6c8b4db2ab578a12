"""An arbiter puts a game back to an earlier event, and all that had followed from its ending is undone."""

from collections.abc import Mapping
from typing import Any

from django.dispatch import Signal
from django.utils import timezone

from records import absences, heartbeat, seating
from records.match import rewinds
from records.match.commands import Command
from records.match.events import to_time
from records.match.refusal import Refusal
from records.table import Table
from yonder.accounts.models import Player, User
from yonder.live import matches
from yonder.notices.phrases import RESULT
from yonder.ratings.actions import counting, scoring
from yonder.reviews.actions import reviewing
from yonder.study.actions import explorer, indexing
from yonder.tournaments import rewinding
from yonder.tournaments.actions import legs, ratings, results
from yonder.tournaments.actions.base import check_seen, tell
from yonder.tournaments.meetings import Meeting
from yonder.tournaments.models import Leg, Round
from yonder.tournaments.pairings import LegState
from yonder.tournaments.phrases import TournamentNews, Trail

NO_EVENT = "Only an arbiter of a tournament or league can put one of its games back."

division_reopening = Signal()  # with `tournament`, whose league refuses if it has built on the results


def rewind(user: User, match_id: str, given: Mapping[str, Any]) -> bool:
    """False if that has been done already, as after a double tap."""
    to, reason = given["seq"], given["reason"]
    if not (pairing_id := Leg.objects.filter(match=match_id).values_list("pairing", flat=True).first()):
        raise Refusal("forbidden", NO_EVENT)
    with results.at_pairing(user, pairing_id) as (progress, pairing):
        if not (leg := next((one for one in pairing.legs if one.match_id == match_id), None)):
            raise Refusal("forbidden", NO_EVENT)
        table, meeting = seating.hold(match_id), rewinding.meeting_of(progress, pairing, leg)
        if rewinds.is_repeat(table.log.match, to, reason):
            return False
        check_seen(given.get("seen"), progress.version_of(pairing), "This pairing has changed meanwhile.")
        check(meeting, leg, table)
        rewinds.draft(table.log.match, to, reason)  # a refusal need not wait for the locks below
        _call_off_replays(meeting, leg)
        _hold_back_next(meeting, leg)
        _put_back(meeting, leg, table, Command("rewind", None, ruling={"to": to, "reason": reason}))
        Leg.objects.filter(match=match_id).update(is_noted=False)
        # A preview was drawn from a table that no longer holds.
        Round.objects.filter(tournament=progress.tournament, published_at=None).delete()
        progress.tournament.status = "running"
        _announce(user, meeting, leg, table, to, reason)
        return True


def check(meeting: Meeting, leg: LegState, table: Table) -> None:
    """Refuses a game that cannot be put back to any event."""
    rewinds.check_match(table.log.match)
    if meeting.tournament.is_managed:
        division_reopening.send(None, tournament=meeting.tournament)
    rewinding.check_event(meeting, leg, table, timezone.now())


def _call_off_replays(meeting: Meeting, leg: LegState) -> None:
    """A knockout replays a draw at once, and this game may not be drawn after all."""
    for replay in rewinding.replays_after(meeting, leg):
        match = seating.hold(replay.match_id).log.match
        if match.outcome or match.moved:
            raise Refusal(
                "not_in_play",
                "Game {number} was played because of this result. Correct the pairing's result instead.",
                number=replay.number + 1,
            )
        legs.unmake(meeting.pairing, replay)


def _hold_back_next(meeting: Meeting, leg: LegState) -> None:
    """On a live clock the next game began as this one ended. Nobody can sit at both, so it waits again."""
    progress, pairing = meeting.progress, meeting.pairing
    if not progress.is_live(pairing.round):
        return
    for later in [one for one in meeting.legs if one.number > leg.number and one.status == "playing"]:
        if (match := seating.hold(later.match_id).log.match).over:
            continue
        if match.moved:
            raise Refusal(
                "not_in_play", "Game {number} is being played. Wait until it ends.", number=later.number + 1
            )
        legs.unmake(pairing, later)
        legs.add(progress, pairing, later.number, starts=False)


def _put_back(meeting: Meeting, leg: LegState, table: Table, command: Command) -> None:
    """What was counted goes first, as the rewind's own consequences may end the game anew."""
    ended = table.log.match
    if ended.over:
        counting.take_back(table.id, ended.game.slug, ended.seq)
        if rewinding.is_ruled(meeting, leg):
            ratings.take_back_ruling(meeting)
        scoring.pass_over(table.id)
        explorer.take_back(table)
        indexing.take_back(table.id)
        reviewing.drop(table.id)
    matches.submit(table.id, command, table)
    if ended.over:
        scoring.recount(list(Player.objects.filter(user__seats__match=table.id).values_list("pk", flat=True)))
    _carry_vacations(seating.catch_up(table))


def _carry_vacations(table: Table) -> None:
    """A match that was over has not heard who has left or come back since."""
    match = table.log.match
    if match.over or not match.terms.vacations:
        return
    users = {seat: user_id for seat in match.people if (user_id := table.seats[seat].user_id)}
    for user_id in sorted(users.values()):
        absences.LOCK.share(user_id)
    away = absences.current(users.values(), heartbeat.now())
    for seat, user_id in users.items():
        until = away.get(user_id)
        if match.vacations.get(seat) != (to_time(until) if until else None):
            matches.submit(table.id, absences.command(seat, until), table)


def _announce(user: User, meeting: Meeting, leg: LegState, table: Table, to: int, reason: str) -> None:
    if rewinding.is_ruled(meeting, leg):
        results.record_at(user, meeting, "overturn", Trail.RULING_LIFTED(), reason)
    what = Trail.REWOUND_TO_START(game=leg.number + 1)
    if last := rewinding.last_move(table.log.at(to)):
        what = Trail.REWOUND(game=leg.number + 1, side=last[0], move=last[1])
    results.record_at(user, meeting, "rewind", what, reason)
    told = TournamentNews.REWOUND_LIVE if table.log.match.status == "paused" else TournamentNews.REWOUND
    captains = (entry.captain_user for entry in meeting.entries)
    tell(
        meeting.tournament,
        {*(seat.user_id for seat in table.seats), *captains},
        RESULT,
        f"rewind:{table.id}:{table.log.seq}",
        told(pairing=meeting, what=what, why=reason),
        f"/matches/{table.id}/",
    )
