"""Settling what is unfinished at the deadline of a round or a season, by the league's rule."""

from contextlib import suppress
from datetime import datetime

from records import timing
from records.match.events import to_time
from records.match.refusal import Refusal
from records.seating import read_table
from yonder.tournaments import fixtures
from yonder.tournaments.actions import legs, no_shows, results
from yonder.tournaments.actions.base import changing
from yonder.tournaments.meetings import Meeting, grace, open_meetings
from yonder.tournaments.models import Leg, Tournament
from yonder.tournaments.pairings import LegState, PairingResult, PairingState
from yonder.tournaments.phrases import Trail
from yonder.tournaments.progress import Progress

NEVER_PLAYED = "It was not played by the deadline."
KEPT_ELSEWHERE = "It was not played by the deadline, as a player was in another game."
ONLY_ONE_TRIED = "It was not played by the deadline, and the losing side had offered no time."
ONLY_ONE_WROTE = "It was not played by the deadline, and the losing side had made no contact."
NO_PLAYER = "It was not played by the deadline, as a team had nobody for the board."
UNCLAIMED = "It was not played by the deadline, as an invitation had not been accepted."


def settle(tournament_id: str, now: datetime) -> None:
    """A meeting to a transaction, so that no game is held for long. Safe to run at any time."""
    overdue = Tournament.objects.filter(pk=tournament_id, deadline__lte=now).exclude(status="finished")
    while overdue.exists():
        with changing(tournament_id) as progress:
            tournament = progress.tournament
            if not tournament.deadline or tournament.deadline > now:  # it has just been moved
                return
            tournament.rounds = progress.paired  # those that have not started are dropped
            if not progress.pending:
                return
            _settle(next(open_meetings(progress)), now)


def settle_rounds(tournament_id: str, now: datetime) -> None:
    """Likewise, for what has missed its round's deadline."""
    while True:
        with changing(tournament_id) as progress:
            if not (meeting := next((one for one in open_meetings(progress) if one.is_overdue(now)), None)):
                return
            _settle(meeting, now)


def _settle(meeting: Meeting, now: datetime) -> None:
    progress, pairing = meeting.progress, meeting.pairing
    if pairing.is_over_the_board and not pairing.begun_boards:
        results.forfeit(
            Meeting(progress, pairing), [one for one in pairing.entries if one.plays_online], UNCLAIMED
        )
        return
    excused = [leg for leg in meeting.open_legs if _is_excused(meeting, leg, now)]
    for leg in meeting.open_legs:
        with suppress(Refusal):  # it is over by now
            if leg in excused:
                legs.rule(leg, "abort")
            else:
                _end(progress, pairing, leg, now)
    for board in meeting.unmade:
        if fixtures.awaits_claim(progress, pairing, board):
            legs.add(progress, pairing, board)  # whoever has no account forfeits it
    progress = Progress(progress.tournament)
    meeting = Meeting(progress, pairing := progress.pairings[pairing.id], meeting.board)
    rule = f"{progress.tournament.get_deadline_rule_display()}."
    if excused and not any(leg.outcome for leg in meeting.legs):
        _void(meeting, KEPT_ELSEWHERE)
    elif result := meeting.result:
        reason = NEVER_PLAYED if result.kind == "forfeit" else rule
        results.record_at(
            None, meeting, "deadline", Trail.AT_DEADLINE(verdict=pairing.verdict(result)), reason
        )
    else:
        _decide_as_it_stands(meeting, rule)


def _void(meeting: Meeting, reason: str) -> None:
    results.decide(None, meeting, results.result_of(meeting, "void", ()), reason)


def _is_excused(meeting: Meeting, leg: LegState, now: datetime) -> bool:
    """Whether someone waits in vain only because their opponent is at another board, or has just been."""
    if leg.status != "waiting" or not fixtures.seated(meeting.progress, meeting.pairing, leg):
        return False
    since = max(now - grace(meeting.progress, meeting.pairing), meeting.plan.starts_at or now)
    return bool(fixtures.busy_until(leg.match_id, since))


def _end(progress: Progress, pairing: PairingState, leg: LegState, now: datetime) -> None:
    """Whatever the rule, whoever keeps a game from beginning loses it."""
    log, rule = read_table(leg.match_id).log, progress.tournament.deadline_rule
    delays = {int(seat): delay for seat, delay in Leg.objects.get(match=leg.match_id).delays.items()}
    used = [time + delays.get(seat, 0) for seat, time in enumerate(timing.in_all(log, to_time(now)))]
    if log.match.status == "waiting":
        if all(map(progress.has_left, fixtures.seated(progress, pairing, leg))):
            legs.rule(leg, "abort")
            return
        no_shows.forfeit_the_absent(progress, pairing, leg)
    elif not log.match.game.is_race:
        # Not someone whose first turn came only at the last minute.
        slowest = (
            seat for seat in sorted({*log.match.active_to_move, *delays}) if 0 < used[seat] == max(used)
        )
        legs.rule_absent(leg, [seat for seat in slowest if not log.match.last_move_of(seat)])
    if rule == "void":
        legs.rule(leg, "abort")
        return
    winners = []
    if rule == "slower":
        sides = [progress.seats_of(side) for side in range(len(pairing.entries))]
        totals = {seats: sum(used[seat] for seat in seats) for seats in sides}
        winners = [seat for seats in sides if totals[seats] < max(totals.values()) for seat in seats]
    legs.rule(leg, "adjudicate", winners=winners)


def _decide_as_it_stands(meeting: Meeting, rule: str) -> None:
    """For one with a game that was called off, or never made."""
    progress, pairing = meeting.progress, meeting.pairing
    by_games = PairingResult.of_scores(progress.scores(pairing, meeting.legs))
    present = [one for one in meeting.entries if meeting.users(one) and one.pk not in meeting.plan.excused]
    trying = list(filter(meeting.has_tried, meeting.entries))
    in_touch = list(filter(meeting.has_made_contact, meeting.entries))
    if any(leg.outcome and not leg.is_no_show for leg in meeting.legs):
        results.decide(None, meeting, by_games, "Only the games that were over at the deadline count.")
    elif any(by_games.scores):
        results.decide(None, meeting, PairingResult("forfeit", by_games.ranks), NEVER_PLAYED)
    elif meeting.legs and not progress.is_by_appointment(pairing):
        _void(meeting, rule)
    elif meeting.board is not None and len(present) < 2:
        results.forfeit(meeting, present, NO_PLAYER)
    elif 0 < len(trying) < len(meeting.entries):
        results.forfeit(meeting, trying, ONLY_ONE_TRIED)
    elif 0 < len(in_touch) < len(meeting.entries):
        results.forfeit(meeting, in_touch, ONLY_ONE_WROTE)
    else:
        results.forfeit(meeting, [], NEVER_PLAYED)
