"""The contract's shapes, and files."""

from typing import Any

from django.utils import timezone

from records.match.refusal import Refusal
from yonder.pairing import spreadsheets, trf
from yonder.pairing.crosstable import Cell
from yonder.pairing.standings import TIEBREAKS
from yonder.tournaments import rounds, setting_up
from yonder.tournaments.models import Decision, Entry, Tournament
from yonder.tournaments.progress import Board, Progress

SETTINGS = (
    *(
        "name",
        "game",
        "options",
        "clock",
        "rated",
        "format",
        "rounds",
        "cycles",
        "minutes",
        "legs",
        "tiebreaks",
    ),
    *("edition", "seeding", "cap", "is_open", "check_in", "no_show_minutes", "starts_at", "round_minutes"),
)


def summary(tournament: Tournament) -> dict[str, Any]:
    organiser = tournament.organiser.username if tournament.organiser else None
    fields = {name: getattr(tournament, name) for name in ("id", "status", *SETTINGS)}
    return fields | {"organiser": organiser, "url": tournament.get_absolute_url()}


def status(progress: Progress) -> str:
    """As of now. The stored one, for lists, follows a moment later."""
    return (
        "registration"
        if not progress.paired
        else "finished"
        if progress.is_over(timezone.now())
        else "running"
    )


def whole(progress: Progress) -> dict[str, Any]:
    tournament = progress.tournament
    return summary(tournament) | {
        "status": status(progress),
        "rounds": progress.planned,
        "round": progress.paired,
        "ends_at": progress.ends_at,
        "arbiters": sorted(member.username for member in tournament.arbiters.all()),
        "players": [one.name for one in progress.active],
        "entries": [entry(one) for one in progress.entries.values()],
        "forbidden": [[progress.entries[pk].name for pk in pair] for pair in tournament.forbidden],
        "warnings": setting_up.warnings(progress),
    }


def entry(one: Entry) -> dict[str, Any]:
    return {"player": one.name} | {
        name: getattr(one, name) for name in ("number", "rating", "status", "checked_in", "byes")
    }


def pairing(board: Board) -> dict[str, Any]:
    names, result = [one.name for one in board.entries], board.result
    return {
        "id": board.id,
        "board": board.number,
        "players": names,
        "matches": [leg.match_id for leg in board.legs],
        "result": result
        and {
            "kind": result.kind,
            "winners": [names[n] for n in result.winners],
            "points": [cell.points for cell in board.cells()],
        },
    }


def one_round(progress: Progress, number: int) -> dict[str, Any]:
    return {
        "number": number,
        "published": number <= progress.paired,
        "pairings": [pairing(board) for board in progress.of_round(number)],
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
        for row in progress.standings()
    ]


def decision(one: Decision) -> dict[str, Any]:
    fields = {name: getattr(one, name) for name in ("at", "kind", "summary", "reason")}
    return fields | {"by": one.by.username if one.by else None, "pairing": one.pairing_number}


def as_csv(progress: Progress) -> bytes:
    order = progress.tournament.tiebreaks
    head = [
        "Rank",
        "Name",
        "Start number",
        "Rating",
        "Status",
        "Points",
        *(TIEBREAKS[name][0] for name in order),
    ]
    rows = (
        [
            row["rank"],
            row["player"],
            row["number"],
            progress.by_number[row["number"]].rating or "",
            row["status"],
            row["points"],
            *map(row["tiebreaks"].get, order),
        ]
        for row in standings(progress)
    )
    return spreadsheets.write([head, *rows])


def has_trf(progress: Progress) -> bool:
    return progress.table_size == 2 and progress.format != "arena"


def as_trf(progress: Progress) -> bytes:
    if not has_trf(progress):
        raise Refusal("bad_request", "TRF holds only rounds of games between two. Export this one as CSV.")
    players = progress.players
    for one in progress.entries.values():
        if str(progress.paired + 1) in one.byes:  # so that another program leaves them out of the next round
            players[one.number].cells.append(Cell("absent", one.byes[str(progress.paired + 1)]))
    gone = {(one.number, 0) for one in progress.entries.values() if one.status != "active"}
    file = trf.File(
        progress.tournament.name,
        [*players.values()],
        progress.planned,
        progress.format != "round_robin",
        absent=gone,
    )
    file.forbidden = [(table, range(0)) for table in rounds.forbidden(progress)]
    return trf.write(
        file, {row.player.number: row.rank for row in Progress(progress.tournament).standings()}
    ).encode()
