"""A tournament's files, which all tell the same results."""

from records.formats.record import RecordRuling
from yonder.pairing.standings import BOARD_POINTS, TIEBREAKS
from yonder.spreadsheets import writing
from yonder.tournaments import queries
from yonder.tournaments.pairings import LegState, PairingResult, PairingState
from yonder.tournaments.progress import Progress


def as_csv(progress: Progress) -> bytes:
    order, has_teams = progress.tournament.tiebreaks, progress.tournament.has_teams
    totals = ["points", BOARD_POINTS] if has_teams and BOARD_POINTS not in order else ["points"]
    head = [
        "Rank",
        "Name",
        "Start number",
        "Rating",
        "Status",
        *(name.replace("_", " ").capitalize() for name in totals),
        *(TIEBREAKS[name][0] for name in order),
    ]
    rows = (
        [
            row["rank"],
            row["player"],
            row["number"],
            progress.by_number[row["number"]].rating or "",
            row["status"],
            *(row[name] for name in totals),
            *map(row["tiebreaks"].get, order),
        ]
        for row in queries.standings(progress)
    )
    return writing.write([head, *rows])


def rulings(progress: Progress) -> dict[str, RecordRuling]:
    """By match: what the table counts in place of the game's own outcome."""
    found: dict[str, RecordRuling] = {}
    for pairing in progress.published:
        if pairing.is_struck:
            annulled = RecordRuling(None, "The result is annulled, as a player left the event.")
            found |= {leg.match_id: annulled for leg in pairing.legs}
        elif pairing.ruling:
            result, replaced = pairing.ruling.result, pairing.legs[: pairing.ruling.legs]
            text = f"The arbiter decided that this pairing is {pairing.verdict(result)}."
            # A ruling on several games does not say how each of them counts.
            is_whole = len(replaced) == 1 and not progress.tournament.has_teams
            for leg in replaced:
                winners = _winning_seats(progress, pairing, leg, result) if is_whole else None
                found[leg.match_id] = RecordRuling(winners, text)
        else:
            for board, result in pairing.board_rulings.items():
                if own := pairing.leg(board):
                    text = f"The arbiter decided that this board is {pairing.verdict(result)}."
                    found[own.match_id] = RecordRuling(_winning_seats(progress, pairing, own, result), text)
    return found


def _winning_seats(
    progress: Progress, pairing: PairingState, leg: LegState, result: PairingResult
) -> list[int] | None:
    """None if nobody scores."""
    if result.kind != "played" and not result.winners:
        return None
    sides = (pairing.seating(leg.number).index(pairing.entries[place]) for place in result.winners)
    return [seat for side in sides for seat in progress.seats_of(side)]
