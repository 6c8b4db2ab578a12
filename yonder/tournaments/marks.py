"""Results between two, as they are written on a slip."""

from yonder.tournaments.pairings import PairingResult, PairingState
from yonder.tournaments.progress import Progress

MARKS = {
    "1-0": PairingResult("played", [1, 2]),
    "1/2-1/2": PairingResult("played", [2, 2]),
    "0-1": PairingResult("played", [2, 1]),
    "+-": PairingResult("forfeit", [1, 2]),
    "-+": PairingResult("forfeit", [2, 1]),
    "--": PairingResult("forfeit", [2, 2]),
}
PRINTED = {"1-0": "1–0", "1/2-1/2": "½–½", "0-1": "0–1", "+-": "+ −", "-+": "− +", "--": "− −"}
PLAYED = [mark for mark, result in MARKS.items() if result.kind == "played"]


def mark_of(result: PairingResult | None) -> str:
    if not result or len(result.ranks) != 2:
        return ""
    same = (mark for mark, one in MARKS.items() if (one.kind, one.winners) == (result.kind, result.winners))
    return next(same, "")


def takes_mark(progress: Progress, pairing: PairingState) -> bool:
    """Whether one of them says all that there is to say about its result."""
    return len(pairing.entries) == 2 and progress.tournament.worth.games == 1
