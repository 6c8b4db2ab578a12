"""Settling what a division has left unfinished, by its league's rule."""

from contextlib import suppress
from datetime import datetime

from records import timing
from records.match.events import to_time
from records.match.refusal import Refusal
from records.seating import read_table
from yonder.tournaments import fixtures
from yonder.tournaments.actions import legs, no_shows, results
from yonder.tournaments.actions.base import changing
from yonder.tournaments.models import Leg, Tournament
from yonder.tournaments.pairings import LegState, PairingResult, PairingState
from yonder.tournaments.phrases import Trail
from yonder.tournaments.progress import Progress

NEVER_PLAYED = "It was not played by the deadline."
KEPT_ELSEWHERE = "It was not played by the deadline, as a player was in another game."
ONLY_ONE_TRIED = "It was not played by the deadline, and the losing side had offered no time."
UNCLAIMED = "It was not played by the deadline, as an invitation had not been accepted."


def settle(tournament_id: str, now: datetime) -> None:
    """A pairing to a transaction, so that no game is held for long. Safe to run at any time."""
    overdue = Tournament.objects.filter(pk=tournament_id, deadline__lte=now).exclude(status="finished")
    while overdue.exists():
        with changing(tournament_id) as progress:
            tournament = progress.tournament
            if not tournament.deadline or tournament.deadline > now:  # it has just been moved
                return
            tournament.rounds = progress.paired  # those that have not started are dropped
            if not progress.pending:
                return
            _settle_pairing(progress, progress.pending[0], now)


def _settle_pairing(progress: Progress, pairing: PairingState, now: datetime) -> None:
    excused = [leg for leg in pairing.open_legs if _is_excused(progress, pairing, leg, now)]
    for leg in pairing.open_legs:
        with suppress(Refusal):  # it is over by now
            if leg in excused:
                legs.rule(leg, "abort")
            else:
                _end(progress, pairing, leg, now)
    for board in () if pairing.is_over_the_board else progress.unmade(pairing):
        if fixtures.awaits_claim(progress, pairing, board):
            legs.add(progress, pairing, board)  # whoever has no account forfeits it
    progress = Progress(progress.tournament)
    pairing, rule = progress.pairings[pairing.id], f"{progress.tournament.get_deadline_rule_display()}."
    if excused and not any(leg.outcome for leg in pairing.legs):
        results.decide(
            None, progress, pairing, PairingResult("void", [2] * len(pairing.entries)), KEPT_ELSEWHERE
        )
        return
    if not pairing.result:
        results.decide(None, progress, pairing, *_as_it_stands(progress, pairing, rule))
        return
    verdict, is_forfeit = pairing.verdict(pairing.result), pairing.result.kind == "forfeit"
    reason = NEVER_PLAYED if is_forfeit else rule
    results.record_at(None, progress, pairing, "deadline", Trail.AT_DEADLINE(verdict=verdict), reason)


def _is_excused(progress: Progress, pairing: PairingState, leg: LegState, now: datetime) -> bool:
    """Whether someone waits in vain only because their opponent is at another board, or has just been."""
    if leg.status != "waiting" or not fixtures.seated(progress, pairing, leg):
        return False
    since = max(now - fixtures.grace(progress, pairing), pairing.starts_at or now)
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


def _as_it_stands(progress: Progress, pairing: PairingState, rule: str) -> tuple[PairingResult, str]:
    """For a pairing with a game that was called off, or never made."""
    if pairing.is_over_the_board and not pairing.legs:
        return PairingResult("forfeit", [1 if one.plays_online else 2 for one in pairing.entries]), UNCLAIMED
    scores = progress.scores(pairing, pairing.legs)
    if any(leg.outcome and (progress.tournament.has_teams or not leg.is_no_show) for leg in pairing.legs):
        return PairingResult.of_scores(scores), "Only the games that were over at the deadline count."
    if any(scores):
        return PairingResult("forfeit", PairingResult.of_scores(scores).ranks), NEVER_PLAYED
    if pairing.legs and not progress.is_by_appointment(pairing):
        return PairingResult("void", [2] * len(scores)), rule
    ranks = [1 if fixtures.has_tried(pairing, entry) else 2 for entry in pairing.entries]
    if len(set(ranks)) > 1:
        return PairingResult("forfeit", ranks), ONLY_ONE_TRIED
    return PairingResult("forfeit", [2] * len(ranks)), NEVER_PLAYED
