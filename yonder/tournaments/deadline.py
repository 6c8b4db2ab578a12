"""Settling what a division has left unfinished, by its league's rule."""

from contextlib import suppress
from datetime import datetime

from records import timing
from records.match.events import to_time
from records.match.refusal import Refusal
from records.seating import read_table
from yonder.accounts.models import User
from yonder.tournaments import appointments, deciding, legs
from yonder.tournaments.boards import Board, Leg, Result
from yonder.tournaments.models import DEADLINE_RULES
from yonder.tournaments.progress import Progress

NEVER_PLAYED = "It was not played by the deadline."
ONLY_ONE_TRIED = "It was not played by the deadline, and the losing side had offered no time."


def settle(by: User | None, progress: Progress, now: datetime) -> None:
    """Rounds that have not started are dropped."""
    tournament = progress.tournament
    tournament.rounds, tournament.deadline = progress.paired, min(tournament.deadline or now, now)
    rule, ended = f"{DEADLINE_RULES[tournament.deadline_rule]}.", set()
    for board in progress.pending:
        for leg in board.open_legs:
            ended.add(board.id)
            with suppress(Refusal):  # it is over by now
                _end(progress, board, leg, now)
    progress = Progress(tournament)
    for board in progress.published:
        if not board.result:
            deciding.decide(by, progress, board, *_as_it_stands(progress, board, rule))
        elif board.id in ended:
            verdict = f"at the deadline it is {deciding.told(board, board.result)}"
            is_forfeit = board.result.kind == "forfeit"
            deciding.record(by, progress, board, "deadline", verdict, NEVER_PLAYED if is_forfeit else rule)


def _end(progress: Progress, board: Board, leg: Leg, now: datetime) -> None:
    """Whatever the rule, whoever keeps a game from beginning loses it."""
    log, rule = read_table(leg.match_id).log, progress.tournament.deadline_rule
    if log.match.status == "waiting":
        absent = set(legs.absent(leg))
        if all(absent.intersection(progress.seats_of(side)) for side in range(len(board.entries))):
            legs.rule(leg, "abort")
            return
        appointments.forfeit_the_absent(progress, board, leg)
    elif not log.match.game.is_race:
        legs.rule_absent(leg, [seat for seat in log.match.active_to_move if not log.match.last_move_of(seat)])
    if rule == "void":
        legs.rule(leg, "abort")
        return
    winners = []
    if rule == "slower":
        used = timing.in_all(log, to_time(now))
        sides = [progress.seats_of(side) for side in range(len(board.entries))]
        totals = {seats: sum(used[seat] for seat in seats) for seats in sides}
        winners = [seat for seats in sides if totals[seats] < max(totals.values()) for seat in seats]
    legs.rule(leg, "adjudicate", winners=winners)


def _as_it_stands(progress: Progress, board: Board, rule: str) -> tuple[Result, str]:
    """For a pairing with a game that was called off, or never made."""
    scores = progress.scores(board, board.legs)
    if any(leg.outcome and (progress.tournament.has_teams or not leg.is_no_show) for leg in board.legs):
        return Result.of_scores(scores), "Only the games that were over at the deadline count."
    if any(scores):
        return Result("forfeit", Result.of_scores(scores).ranks), NEVER_PLAYED
    if board.legs and not progress.is_by_appointment(board):
        return Result("void", [2] * len(scores)), rule
    ranks = [1 if board.offers.get(str(entry.pk)) and not board.legs else 2 for entry in board.entries]
    if len(set(ranks)) > 1:
        return Result("forfeit", ranks), ONLY_ONE_TRIED
    return Result("forfeit", [2] * len(ranks)), NEVER_PLAYED
