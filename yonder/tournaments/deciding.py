"""An arbiter's decisions. Each is added to the audit trail, and none is ever changed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from records.match.clocks import SECOND
from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.notices.telling import tell
from yonder.pairing.crosstable import DRAW
from yonder.tournaments import access, legs, rating
from yonder.tournaments.boards import Board, Leg, Result, Ruling
from yonder.tournaments.models import Entry, Pairing, Round
from yonder.tournaments.progress import Progress

NO_SUCH_PAIRING = "There is no such pairing."


def tournament_of(pairing_id: int) -> str:
    if not (
        found := Pairing.objects.filter(pk=pairing_id).values_list("round__tournament", flat=True).first()
    ):
        raise Refusal("not_found", NO_SUCH_PAIRING)
    return str(found)


@contextmanager
def at_board(
    arbiter: User | None, pairing_id: int, seen: str | None = None
) -> Iterator[tuple[Progress, Board]]:
    """With None, the caller checks who is asking."""
    with access.changing(tournament_of(pairing_id)) as progress:
        if arbiter:
            access.check_arbiter(arbiter, progress.tournament)
        if (board := progress.boards.get(pairing_id)) is None or board.round > progress.paired:
            raise Refusal("not_found", NO_SUCH_PAIRING)
        if len(board.entries) == 1:
            raise Refusal("not_allowed", "A bye has no game to decide.")
        stands = f"It is {told(board, board.result)}" if board.result else "It has no result yet"
        access.check_seen(seen, progress.version_of(board), f"This pairing has changed meanwhile. {stands}.")
        yield progress, board


def _seated(progress: Progress, board: Board, name: str) -> Entry:
    if (entry := progress.named(name)) not in board.entries:
        raise Refusal("bad_request", f"{entry.name} does not play in this pairing.")
    return entry


def _ranks(board: Board, winners: Sequence[Entry]) -> list[int]:
    return [1 if entry in winners else 2 for entry in board.entries]


def told(board: Board, result: Result) -> str:
    winners = " and ".join(board.entries[place].name for place in result.winners)
    if result.kind == "forfeit":
        return f"won by {winners} by forfeit" if winners else "forfeited by all"
    return {"void": "void", "bye": "a bye"}.get(result.kind) or (f"won by {winners}" if winners else "drawn")


def enter_result(user: User, pairing_id: int, given: Mapping[str, Any]) -> None:
    with at_board(user, pairing_id, given.get("seen")) as (progress, board):
        kind, winners = given["kind"], [_seated(progress, board, name) for name in given.get("winners", ())]
        ranks = _ranks(board, winners)
        if named := {_seated(progress, board, name): rank for name, rank in given.get("ranks", {}).items()}:
            if kind != "played" or len(named) != len(board.entries):
                raise Refusal(
                    "bad_request", "ranks: They are for a game that was played, and name all its players."
                )
            ranks = [named[entry] for entry in board.entries]
            if winners and set(winners) != {board.entries[place] for place in Result(kind, ranks).winners}:
                raise Refusal("bad_request", "winners: The ranks say otherwise.")
        elif winners and (kind == "void" or 2 not in ranks):
            raise Refusal("bad_request", "winners: A void game has none, and not everyone can win.")
        result = Result(kind, ranks)
        if progress.tournament.has_teams and kind == "played":
            result = _by_board_points(progress, board, given.get("scores", {}), winners)
        elif given.get("scores"):
            raise Refusal("bad_request", "scores: They are for a teams' fixture that was played.")
        if not _is_repeat(user, progress, board, result, given["reason"]):
            decide(user, progress, board, result, given["reason"])


def _is_repeat(user: User, progress: Progress, board: Board, result: Result, reason: str) -> bool:
    """Whether this very ruling was the last, and stands."""
    last = progress.tournament.decisions.filter(pairing_number=board.id).last()
    if not last or not board.result or last.legs != len(board.legs):
        return False
    return (last.by, last.reason, last.kind, last.ranks, last.scores) == (
        user,
        reason,
        result.kind,
        list(result.ranks),
        list(result.scores),
    )


def _by_board_points(
    progress: Progress, board: Board, given: Mapping[str, float], winners: Sequence[Entry]
) -> Result:
    scores, boards = (
        {_seated(progress, board, name): n for name, n in given.items()},
        progress.tournament.legs,
    )
    if len(scores) != 2 or sum(scores.values()) > boards or any(n % DRAW for n in scores.values()):
        raise Refusal("bad_request", f"scores: Give both teams' board points, in halves, out of {boards}.")
    result = Result.of_scores([scores[entry] for entry in board.entries])
    if winners and winners != [board.entries[place] for place in result.winners]:
        raise Refusal("bad_request", "winners: The board points say otherwise.")
    return result


def decide(user: User | None, progress: Progress, board: Board, result: Result, reason: str) -> None:
    """The result stands in for all the pairing's legs so far. Any that is not over is called off."""
    if progress.format == "knockout" and board.round < progress.paired:
        is_same = set(progress.going_on(replace(board, result=result))) == set(progress.going_on(board))
        if not is_same or progress.must_replay(board, result):
            raise Refusal("not_in_play", "That would change who went on. Unpair the later rounds first.")
    was = f" It was {told(board, board.result)}." if board.result else ""
    summary = f"Round {board.round}, {board.title}: {told(board, result)}.{was}"
    legs.call_off(board)
    ruling = {
        "pairing_number": board.id,
        "ranks": result.ranks,
        "scores": result.scores,
        "legs": len(board.legs),
    }
    decision = access.record(progress.tournament, user, result.kind, summary, reason, **ruling)
    board.ruling = Ruling(result, len(board.legs))
    Round.objects.filter(tournament=progress.tournament, published_at=None, number__gt=board.round).delete()
    rating.count_ruling(progress, board, decision)
    tournament, users = progress.tournament, [user for entry in board.entries for user in entry.users]
    path = f"{tournament.get_absolute_url()}decisions/"
    tell(users, "result", f"decision:{decision.pk}", f"{tournament.name}: {summary}", path)


def exclude(user: User | None, progress: Progress, board: Board, entry: Entry, reason: str) -> None:
    """Takes someone out of an undecided pairing. At a larger table, or after a leg, they resign."""
    has_begun = board.legs if progress.tournament.is_division else any(leg.outcome for leg in board.legs)
    if len(board.entries) == 2 and not has_begun:
        ranks = [2 if other is entry or other.status != "active" else 1 for other in board.entries]
        decide(user, progress, board, Result("forfeit", ranks), reason)
        return
    if board.legs:
        legs.make(progress, board)
    for leg in board.open_legs:
        legs.dismiss(progress, board, leg)


def _in_play(board: Board, match_id: str | None) -> Leg:
    playing = [leg for leg in board.legs if leg.status == "playing" and match_id in (None, leg.match_id)]
    if not playing:
        raise Refusal("not_in_play", "No game of this pairing is in play.")
    return playing[0]


def add_time(user: User, pairing_id: int, given: Mapping[str, Any]) -> None:
    with at_board(user, pairing_id, given.get("seen")) as (progress, board):
        leg, entry = _in_play(board, given.get("match")), _seated(progress, board, given["player"])
        for seat in progress.seats_of(board.seating(leg.number).index(entry)):
            legs.rule(leg, "add_time", seat=seat, ms=given["seconds"] * SECOND)
        more = f"{entry.name} gets {given['seconds']:,} s more"
        record(user, progress, board, "add_time", more, given["reason"])


def adjudicate(user: User, pairing_id: int, given: Mapping[str, Any]) -> None:
    """Ends the leg that is in play. Any others are still played."""
    with at_board(user, pairing_id, given.get("seen")) as (progress, board):
        leg, winners = (
            _in_play(board, given.get("match")),
            [_seated(progress, board, n) for n in given.get("winners", ())],
        )
        sides = (board.seating(leg.number).index(entry) for entry in winners)
        legs.rule(leg, "adjudicate", winners=[seat for side in sides for seat in progress.seats_of(side)])
        result = Result("played", _ranks(board, winners))
        verdict = f"game {leg.number + 1} is adjudicated as {told(board, result)}"
        record(user, progress, board, "adjudicate", verdict, given["reason"])


def record(by: User | None, progress: Progress, board: Board, kind: str, what: str, reason: str = "") -> None:
    summary = f"Round {board.round}, {board.title}: {what}."
    access.record(progress.tournament, by, kind, summary, reason, pairing_number=board.id)
