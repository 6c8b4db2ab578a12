"""The contract's shapes."""

from typing import Any

from django.utils import timezone

from yonder.tournaments import clashes, rounds, setting_up, titles
from yonder.tournaments.boards import Board
from yonder.tournaments.models import Decision, Entry, Tournament
from yonder.tournaments.progress import Progress

GAMES = ("game", "options", "clock", "rated", "format", "rounds", "cycles", "minutes", "legs")
ENTRIES = ("seeding", "cap", "is_open", "check_in", "leaver_rule")
SCHEDULE = ("no_show_minutes", "starts_at", "round_minutes")
SETTINGS = ("name", *GAMES, "tiebreaks", "edition", *ENTRIES, *SCHEDULE)


def summary(tournament: Tournament) -> dict[str, Any]:
    organiser = tournament.organiser.username if tournament.organiser else None
    fields = {name: getattr(tournament, name) for name in ("id", "status", "is_division", *SETTINGS)}
    return fields | {"organiser": organiser, "url": tournament.get_absolute_url()}


def status(progress: Progress) -> str:
    """As of now. The stored one, for lists, follows a moment later."""
    if not progress.paired:
        return "registration"
    # Until the worker has closed an arena, a pairing from its last moment may still be on its way.
    is_open_arena = progress.ends_at and progress.tournament.status != "finished"
    return "finished" if progress.is_over(timezone.now()) and not is_open_arena else "running"


def champions(progress: Progress) -> list[Entry]:
    """A division's are its league's to name."""
    is_decided = status(progress) == "finished" and not progress.tournament.is_division
    return titles.champions(progress) if is_decided else []


def whole(progress: Progress) -> dict[str, Any]:
    tournament = progress.tournament
    return summary(tournament) | {
        "status": status(progress),
        "rounds": progress.planned,
        "round": progress.paired,
        "ends_at": progress.ends_at,
        "version": progress.version,
        "champions": [one.name for one in champions(progress)],
        "arbiters": sorted(member.username for member in tournament.arbiters.all()),
        "players": [one.name for one in progress.active],
        "entries": [entry(one) for one in progress.entries.values()],
        "forbidden": [[progress.entries[pk].name for pk in pair] for pair in tournament.forbidden],
        "warnings": setting_up.warnings(progress),
    }


def entry(one: Entry) -> dict[str, Any]:
    return {"player": one.name} | {
        name: getattr(one, name) for name in ("id", "number", "rating", "status", "checked_in", "byes")
    }


def pairing(progress: Progress, board: Board) -> dict[str, Any]:
    names, result = [one.name for one in board.entries], board.result
    shown: dict[str, Any] = {
        "id": board.id,
        "board": board.number,
        "game": progress.game_of(board.round).slug,
        "players": names,
        "version": progress.version_of(board),
        "matches": [leg.match_id for leg in board.legs],
        "result": result
        and {
            "kind": result.kind,
            "winners": [names[n] for n in result.winners],
            "points": [cell.points for cell in board.cells()],
        },
    }
    if progress.is_by_appointment(board):
        offers = {one.name: board.offered(one, timezone.now()) for one in board.entries}
        shown |= {"starts_at": board.starts_at, "offers": offers} | clashes.shown(progress, board)
    if progress.tournament.has_teams and names[1:]:
        users = progress.usernames
        shown["lineups"] = {
            e.name: [users[user] if user else None for user in progress.lineup(board, e)]
            for e in board.entries
        }
        if result:
            shown["result"]["board_points"] = list(progress.board_scores(board))
    return shown


def one_round(progress: Progress, number: int) -> dict[str, Any]:
    return {
        "number": number,
        "published": number <= progress.paired,
        "pairings": [pairing(progress, board) for board in progress.of_round(number)],
        "warnings": rounds.warnings(progress, number),
    }


def standings(progress: Progress) -> list[dict[str, Any]]:
    return [
        {
            "rank": row.rank,
            "player": row.player.name,
            "number": row.player.number,
            "status": progress.by_number[row.player.number].status,
            "points": row.player.points,
            "tiebreaks": row.figures,
        }
        | (
            {"board_points": progress.board_points[row.player.number]}
            if progress.tournament.has_teams
            else {}
        )
        for row in progress.standings()
    ]


def decision(one: Decision) -> dict[str, Any]:
    fields = {name: getattr(one, name) for name in ("at", "kind", "summary", "reason")}
    return fields | {"by": one.by.username if one.by else None, "pairing": one.pairing_number}
