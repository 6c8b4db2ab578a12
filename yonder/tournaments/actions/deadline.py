"""Settling what is unfinished at the deadline of a round or a season, by the league's rule."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import groupby, islice

from records import timing
from records.log import Log
from records.match.commands import Command
from records.match.events import to_time
from records.match.refusal import Refusal
from records.seating import hold_all, read_table, submit_all
from records.table import Table
from yonder.live import matches, news
from yonder.tournaments import fixtures
from yonder.tournaments.actions import legs, no_shows, results
from yonder.tournaments.actions.base import changing, changing_held
from yonder.tournaments.meetings import Meeting, grace, open_meetings
from yonder.tournaments.models import Decision, Leg, Tournament
from yonder.tournaments.pairings import LegState, PairingResult, PairingState
from yonder.tournaments.phrases import Trail
from yonder.tournaments.progress import Progress
from yonder.web.locking import locked

AT_ONCE = 30  # meetings

NEVER_PLAYED = "It was not played by the deadline."
KEPT_ELSEWHERE = "It was not played by the deadline, as a player was in another game."
ONLY_ONE_TRIED = "It was not played by the deadline, and the losing side had offered no time."
ONLY_ONE_WROTE = "It was not played by the deadline, and the losing side had made no contact."
NO_PLAYER = "It was not played by the deadline, as a team had nobody for the board."
UNCLAIMED = "It was not played by the deadline, as an invitation had not been accepted."


def settle(tournament_id: str, now: datetime) -> None:
    """A few meetings to a transaction, so that no game is held for long. Safe to run at any time."""
    overdue = Tournament.objects.filter(pk=tournament_id, deadline__lte=now).exclude(status="finished")
    while overdue.exists():
        with locked(Tournament, tournament_id) as tournament:
            if not tournament or tournament.status == "finished":  # someone else was quicker
                return
            if not tournament.deadline or tournament.deadline > now:  # it has just been moved
                return
            with changing_held(tournament):
                if _settle_next(Progress(tournament), now):
                    return


def _settle_next(progress: Progress, now: datetime) -> bool:
    """Returns whether nothing is left."""
    tournament = progress.tournament
    tournament.rounds = progress.paired  # those that have not started are dropped
    if progress.pending:
        progress = _settle_some(progress, open_meetings(progress), now)
    if progress.is_over(now):
        tournament.status, tournament.due_at = "finished", None
        legs.note_endings(progress)
    return not progress.pending


def settle_rounds(tournament_id: str, now: datetime) -> None:
    """Likewise, for what has missed its round's deadline."""
    while True:
        with changing(tournament_id) as progress:
            if not (overdue := [one for one in open_meetings(progress) if one.is_overdue(now)]):
                return
            _settle_some(progress, overdue, now)


def _settle_some(progress: Progress, meetings: Iterable[Meeting], now: datetime) -> Progress:
    """Returns how things stood once their games had ended, before any ruling on them."""
    # A team's boards go one after another, as a ruling on one bears on its fixture.
    batch = [next(own) for _, own in islice(groupby(meetings, lambda one: one.pairing.id), AT_ONCE)]
    online = []
    for meeting in batch:
        if (pairing := meeting.pairing).is_over_the_board and not pairing.begun_boards:
            claimed = [one for one in pairing.entries if one.plays_online]
            results.forfeit(Meeting(progress, pairing), claimed, UNCLAIMED)
        else:
            online.append(meeting)
    excused = {leg.match_id for one in online for leg in one.open_legs if _is_excused(one, leg, now)}
    _end_games(progress, online, excused, now)
    progress, noted = Progress(progress.tournament), []
    rule = f"{progress.tournament.get_deadline_rule_display()}."
    for before in online:
        meeting = Meeting(progress, pairing := progress.pairings[before.pairing.id], before.board)
        if any(leg.match_id in excused for leg in meeting.legs) and not any(
            leg.outcome for leg in meeting.legs
        ):
            _void(meeting, KEPT_ELSEWHERE)
        elif result := meeting.result:
            reason = NEVER_PLAYED if result.kind == "forfeit" else rule
            what = Trail.AT_DEADLINE(verdict=pairing.verdict(result))
            noted.append(results.decision_at(None, meeting, "deadline", what, reason))
        else:
            _decide_as_it_stands(meeting, rule)
    Decision.objects.bulk_create(noted)
    return progress


def _end_games(progress: Progress, meetings: Sequence[Meeting], excused: set[str], now: datetime) -> None:
    """Those of meetings that are wholly in play end in one statement."""
    tables = hold_all([leg.match_id for meeting in meetings for leg in meeting.open_legs])
    delays = dict(Leg.objects.filter(match__in=tables).values_list("match", "delays"))
    rulings: dict[Table, Iterable[Command]] = {}
    for meeting in meetings:
        pairing, own = meeting.pairing, [tables[leg.match_id] for leg in meeting.open_legs]
        if all(table.log.match.status == "playing" for table in own):
            rulings |= {one: _rulings(progress, pairing, one.log, delays[one.id], now) for one in own}
        else:
            for leg in meeting.open_legs:
                with suppress(Refusal):  # it is over by now
                    if leg.match_id in excused:
                        legs.rule(leg, "abort")
                    else:
                        _end(progress, pairing, leg, delays[leg.match_id], now)
        for board in meeting.unmade:
            if fixtures.awaits_claim(progress, pairing, board):
                legs.add(progress, pairing, board)  # whoever has no account forfeits it
    for match_id, steps in submit_all(rulings).items():
        news.announce(match_id, steps)


def _void(meeting: Meeting, reason: str) -> None:
    results.decide(None, meeting, results.result_of(meeting, "void", ()), reason)


def _is_excused(meeting: Meeting, leg: LegState, now: datetime) -> bool:
    """Whether someone waits in vain only because their opponent is at another board, or has just been."""
    if leg.status != "waiting" or not fixtures.seated(meeting.progress, meeting.pairing, leg):
        return False
    since = max(now - grace(meeting.progress, meeting.pairing), meeting.plan.starts_at or now)
    return bool(fixtures.busy_until(leg.match_id, since))


def _end(
    progress: Progress, pairing: PairingState, leg: LegState, delays: Mapping[str, int], now: datetime
) -> None:
    """Whatever the rule, whoever keeps a game from beginning loses it."""
    log = read_table(leg.match_id).log
    if log.match.status == "waiting":
        if all(map(progress.has_left, fixtures.seated(progress, pairing, leg))):
            legs.rule(leg, "abort")
            return
        no_shows.forfeit_the_absent(progress, pairing, leg)
    for command in _rulings(progress, pairing, log, delays, now):
        with suppress(Refusal):  # it is over already
            matches.submit(leg.match_id, command)


def _rulings(
    progress: Progress, pairing: PairingState, log: Log, delays: Mapping[str, int], now: datetime
) -> Iterator[Command]:
    """What ends a game. One of them may be enough, and then the rest are refused."""
    match, rule = log.match, progress.tournament.deadline_rule
    used = [time + delays.get(str(seat), 0) for seat, time in enumerate(timing.in_all(log, to_time(now)))]
    if match.status != "waiting" and not match.game.is_race:
        for seat in sorted({*match.active_to_move, *map(int, delays)}):
            # Not someone whose first turn came only at the last minute.
            if 0 < used[seat] == max(used) and not match.last_move_of(seat):
                yield Command("no_show", None, ruling={"seat": seat})
    if rule == "void":
        yield Command("abort", None, ruling={})
        return
    winners = []
    if rule == "slower":
        sides = [progress.seats_of(side) for side in range(len(pairing.entries))]
        totals = {seats: sum(used[seat] for seat in seats) for seats in sides}
        winners = [seat for seats in sides if totals[seats] < max(totals.values()) for seat in seats]
    yield Command("adjudicate", None, ruling={"winners": winners})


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
