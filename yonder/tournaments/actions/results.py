"""An arbiter's decisions. Each is added to the audit trail, and none is ever changed."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from records.match.clocks import SECOND
from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.accounts.phrases import Phrase
from yonder.pairing.crosstable import DRAW
from yonder.tournaments.actions import legs, ratings
from yonder.tournaments.actions.base import (
    changing,
    check_arbiter,
    check_seen,
    new_decision,
    record,
    tell_decision,
)
from yonder.tournaments.meetings import Meeting, meetings_of, on_board
from yonder.tournaments.models import Decision, Entry, Round
from yonder.tournaments.pairings import LegState, PairingResult, PairingState
from yonder.tournaments.phrases import Trail
from yonder.tournaments.progress import Progress
from yonder.tournaments.queries import NO_SUCH_PAIRING, tournament_id_of


@contextmanager
def at_pairing(
    arbiter: User | None, pairing_id: int, seen: str | None = None
) -> Iterator[tuple[Progress, PairingState]]:
    """With None, the caller checks who is asking."""
    with changing(tournament_id_of(pairing_id)) as progress:
        if arbiter:
            check_arbiter(arbiter, progress.tournament)
        if (pairing := progress.pairings.get(pairing_id)) is None or pairing.round > progress.paired:
            raise Refusal("not_found", NO_SUCH_PAIRING)
        if len(pairing.entries) == 1:
            raise Refusal("not_allowed", "A bye has no game to decide.")
        stands = f"It is {pairing.verdict(pairing.result)}" if pairing.result else "It has no result yet"
        check_seen(seen, progress.version_of(pairing), f"This pairing has changed meanwhile. {stands}.")
        yield progress, pairing


def _seated(progress: Progress, pairing: PairingState, name: str) -> Entry:
    if (entry := progress.named(name)) not in pairing.entries:
        raise Refusal("bad_request", "{entry} does not play in this pairing.", entry=entry.name)
    return entry


def _ranks(pairing: PairingState, winners: Collection[Entry]) -> list[int]:
    return [1 if entry in winners else 2 for entry in pairing.entries]


def enter_result(user: User, pairing_id: int, given: Mapping[str, Any]) -> None:
    with at_pairing(user, pairing_id, given.get("seen")) as (progress, pairing):
        given = {**given, "reason": given.get("reason", "")}
        if not given["reason"] and (progress.tournament.has_fixtures or not pairing.is_over_the_board):
            raise Refusal("bad_request", "This field may not be blank.", field="reason")
        if given.get("board"):
            _enter_on_board(user, on_board(progress, pairing, given["board"])[0], given)
            return
        kind, winners = given["kind"], [_seated(progress, pairing, name) for name in given.get("winners", ())]
        ranks = _ranks(pairing, winners)
        if named := {_seated(progress, pairing, name): rank for name, rank in given.get("ranks", {}).items()}:
            if kind != "played" or len(named) != len(pairing.entries):
                raise Refusal(
                    "bad_request",
                    "They are for a game that was played, and name all its players.",
                    field="ranks",
                )
            ranks = [named[entry] for entry in pairing.entries]
            if winners and set(winners) != {
                pairing.entries[place] for place in PairingResult(kind, ranks).winners
            }:
                raise Refusal("bad_request", "The ranks say otherwise.", field="winners")
        elif winners and (kind == "void" or 2 not in ranks):
            raise Refusal("bad_request", "A void game has none, and not everyone can win.", field="winners")
        result = PairingResult(kind, ranks)
        may_score = progress.tournament.worth.games > 1 and len(pairing.entries) == 2
        if kind == "played" and (progress.tournament.has_teams or (may_score and given.get("scores"))):
            result = _by_board_points(progress, pairing, given.get("scores", {}), winners)
        elif given.get("scores"):
            raise Refusal(
                "bad_request",
                "They are for a pairing that was played, by teams or with points for each game.",
                field="scores",
            )
        if (stands := pairing.result) and not given["reason"]:
            if (stands.kind, list(stands.ranks), list(stands.scores)) == (
                kind,
                list(result.ranks),
                list(result.scores),
            ):
                return  # another arbiter had the same slip
            raise Refusal(
                "bad_request",
                "It is {verdict} already. Say why that is corrected.",
                field="reason",
                verdict=str(pairing.verdict(stands)),
            )
        if not _is_repeat(user, whole := Meeting(progress, pairing), result, given["reason"]):
            decide(user, whole, result, given["reason"])


def _enter_on_board(user: User, meeting: Meeting, given: Mapping[str, Any]) -> None:
    """A winner is named as the team, or as its player."""
    progress, pairing, kind = meeting.progress, meeting.pairing, given["kind"]
    by_player = {meeting.name_of(entry).upper(): entry for entry in meeting.entries if meeting.players(entry)}
    winners = {
        by_player.get(name.strip().upper()) or _seated(progress, pairing, name)
        for name in given.get("winners", ())
    }
    if given.get("ranks") or given.get("scores"):
        raise Refusal("bad_request", "A board's result has only a kind and a winner.", field="board")
    if len(winners) > (kind != "void"):
        raise Refusal("bad_request", "A void game has none, and not everyone can win.", field="winners")
    if kind == "played" and not all(map(meeting.players, meeting.entries)):
        raise Refusal("bad_request", "A team has nobody on that board, so it was not played.", field="kind")
    others = (one for one in meetings_of(progress, pairing) if one.board != meeting.board)
    if pairing.ruling and not all(one.result for one in others):
        raise Refusal("not_in_play", "This fixture has a ruling as a whole. Correct that instead.")
    result = result_of(meeting, kind, winners)
    if not _is_repeat(user, meeting, result, given["reason"]):
        decide(user, meeting, result, given["reason"])


def result_of(meeting: Meeting, kind: str, winners: Collection[Entry]) -> PairingResult:
    """A board's also has its points."""
    ranks = _ranks(meeting.pairing, winners)
    is_drawn = kind == "played" and not winners
    scores = [DRAW if is_drawn else 2.0 - rank for rank in ranks]
    return PairingResult(kind, ranks, () if meeting.board is None else scores)


def forfeit(meeting: Meeting, winners: Collection[Entry], reason: str) -> None:
    """By a league's own rule."""
    decide(None, meeting, result_of(meeting, "forfeit", winners), reason)


def _is_repeat(user: User, meeting: Meeting, result: PairingResult, reason: str) -> bool:
    """Whether this very ruling was the last, and stands."""
    last = meeting.tournament.decisions.filter(pairing_number=meeting.pairing.id).last()
    if not last or not meeting.result or last.legs != len(meeting.pairing.legs):
        return False
    ruling = (user, reason, meeting.board, result.kind, list(result.ranks), list(result.scores))
    return (last.by, last.reason, last.board, last.kind, last.ranks, last.scores) == ruling


def _by_board_points(
    progress: Progress, pairing: PairingState, given: Mapping[str, float], winners: Sequence[Entry]
) -> PairingResult:
    scores = {_seated(progress, pairing, name): n for name, n in given.items()}
    most = progress.tournament.legs
    if len(scores) != 2 or sum(scores.values()) > most or any(n % DRAW for n in scores.values()):
        raise Refusal(
            "bad_request",
            "Give both sides' board points, in halves, out of {most}.",
            field="scores",
            most=most,
        )
    result = PairingResult.of_scores([scores[entry] for entry in pairing.entries])
    if winners and winners != [pairing.entries[place] for place in result.winners]:
        raise Refusal("bad_request", "The board points say otherwise.", field="winners")
    return result


def decide(user: User | None, meeting: Meeting, result: PairingResult, reason: str | Phrase) -> None:
    """The result stands in for all its legs so far. Any that is not over is called off."""
    progress, pairing, board, before = meeting.progress, meeting.pairing, meeting.board, meeting.result
    after = result
    if board is not None:
        legs.fix_lineups(progress, pairing)
        ruled = replace(pairing, board_rulings=pairing.board_rulings | {board: result})
        after = progress.by_boards(ruled) or result
    progress.format.check_correction(pairing, after)
    facts = {"round": pairing.round, "pairing": meeting, "what": pairing.verdict(result)}
    what = Trail.CORRECTED(**facts, was=pairing.verdict(before)) if before else Trail.AT_PAIRING(**facts)
    legs.call_off(meeting.open_legs)
    ruling = {"ranks": result.ranks, "scores": result.scores, "legs": len(pairing.legs), "board": board}
    decision = record(
        progress.tournament, user, result.kind, what, reason, pairing_number=pairing.id, **ruling
    )
    pairing.take_ruling(result, len(pairing.legs), board)
    Round.objects.filter(tournament=progress.tournament, published_at=None, number__gt=pairing.round).delete()
    ratings.count_ruling(progress, pairing, decision)
    captains = filter(None, (entry.captain_user for entry in pairing.entries))
    tell_decision(decision, pairing.users if board is None else {*meeting.users(), *captains})


def exclude(
    user: User | None, progress: Progress, pairing: PairingState, entry: Entry, reason: str | Phrase
) -> None:
    """Takes someone out of an undecided pairing. At a larger table, or after a leg, they resign."""
    has_begun = (
        pairing.begun_boards
        if progress.tournament.leavers_forfeit
        else any(leg.outcome for leg in pairing.legs)
    )
    if len(pairing.entries) == 2 and not has_begun:
        ranks = [2 if other is entry or other.status != "active" else 1 for other in pairing.entries]
        decide(user, Meeting(progress, pairing), PairingResult("forfeit", ranks), reason)
        return
    if pairing.begun_boards:
        legs.make(progress, pairing)
    for leg in pairing.open_legs:
        legs.dismiss(progress, pairing, leg)


def _in_play(pairing: PairingState, match_id: str | None) -> LegState:
    playing = [leg for leg in pairing.legs if leg.is_in_play and match_id in (None, leg.match_id)]
    if not playing:
        raise Refusal("not_in_play", "No game of this pairing is in play.")
    return playing[0]


def add_time(user: User, pairing_id: int, given: Mapping[str, Any]) -> None:
    with at_pairing(user, pairing_id, given.get("seen")) as (progress, pairing):
        leg, entry = _in_play(pairing, given.get("match")), _seated(progress, pairing, given["player"])
        for seat in progress.seats_of(pairing.seating(leg.number).index(entry)):
            legs.rule(leg, "add_time", seat=seat, ms=given["seconds"] * SECOND)
        more = Trail.MORE_TIME(who=entry, seconds=given["seconds"])
        record_at(user, Meeting(progress, pairing), "add_time", more, given["reason"])


def adjudicate(user: User, pairing_id: int, given: Mapping[str, Any]) -> None:
    """Ends the leg that is in play. Any others are still played."""
    with at_pairing(user, pairing_id, given.get("seen")) as (progress, pairing):
        leg = _in_play(pairing, given.get("match"))
        winners = [_seated(progress, pairing, n) for n in given.get("winners", ())]
        sides = (pairing.seating(leg.number).index(entry) for entry in winners)
        legs.rule(leg, "adjudicate", winners=[seat for side in sides for seat in progress.seats_of(side)])
        result = PairingResult("played", _ranks(pairing, winners))
        verdict = Trail.ADJUDICATED(game=leg.number + 1, verdict=pairing.verdict(result))
        record_at(user, Meeting(progress, pairing), "adjudicate", verdict, given["reason"])


def record_at(by: User | None, meeting: Meeting, kind: str, what: Phrase, reason: str = "") -> None:
    decision_at(by, meeting, kind, what, reason).save()


def decision_at(by: User | None, meeting: Meeting, kind: str, what: Phrase, reason: str = "") -> Decision:
    summary = Trail.AT_PAIRING(round=meeting.pairing.round, pairing=meeting, what=what)
    return new_decision(
        meeting.tournament, by, kind, summary, reason, pairing_number=meeting.pairing.id, board=meeting.board
    )
