"""What an event over the board shows in the hall: pairings by name, and the boards for results and slips."""

import unicodedata
from typing import Any

from yonder.tournaments import marks
from yonder.tournaments.pages import rows
from yonder.tournaments.pairings import PairingState
from yonder.tournaments.progress import Progress


def by_name(progress: Progress, number: int) -> list[dict[str, Any]]:
    sides = progress.game_of(number).sides
    lines: list[dict[str, Any]] = [
        {
            "name": entry.name,
            "board": pairing.number if pairing.entries[1:] else "",
            "side": sides[progress.seats_of(place)[0]] if pairing.entries[1:] else "No game",
            "against": ", ".join(other.name for other in pairing.entries if other != entry),
        }
        for pairing in (progress.pending if progress.format.is_continuous else progress.of_round(number))
        for place, entry in enumerate(pairing.entries)
    ]
    return sorted(lines, key=lambda line: unicodedata.normalize("NFKD", line["name"]).casefold())


def board(progress: Progress, pairing: PairingState) -> dict[str, Any]:
    row, takes_mark = rows.one_pairing(progress, pairing), marks.takes_mark(progress, pairing)
    mark = marks.mark_of(pairing.result) if takes_mark else ""
    return row | {
        "takes_mark": takes_mark,
        "mark": mark,
        "result": marks.PRINTED[mark] if mark else row["told"] if pairing.result else "",
        "reported": "" if pairing.result else marks.PRINTED.get(pairing.reported, ""),
        "provisional": "" if pairing.result else marks.PRINTED.get(pairing.provisional, ""),
        "version": progress.version_of(pairing),
    }


def boards(progress: Progress, number: int) -> list[dict[str, Any]]:
    """Without byes."""
    return [board(progress, pairing) for pairing in progress.of_round(number) if pairing.entries[1:]]
