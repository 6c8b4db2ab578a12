"""Who is in a pairing's thread."""

from records.match.refusal import Refusal
from yonder.tournaments import access, queries
from yonder.tournaments.pairings import PairingState
from yonder.tournaments.progress import Progress


def members(progress: Progress, pairing: PairingState) -> set[int]:
    """Its players and captains."""
    captains = filter(None, (entry.captain_user for entry in pairing.entries))
    return {user for entry in pairing.entries for user in progress.fielded(pairing, entry)}.union(captains)


def is_in(user: access.Caller, progress: Progress, pairing: PairingState) -> bool:
    return user.pk in members(progress, pairing) or access.arbitrates(user, progress.tournament)


def check_is_in(user: access.Caller, progress: Progress, pairing: PairingState) -> None:
    if not is_in(user, progress, pairing):
        raise Refusal("forbidden", "Only this pairing's players, captains and arbiters are in its thread.")


def may_read(user: access.Caller, room: str) -> bool:
    """Announcements are public."""
    kind, _, number = room.partition("/")
    return kind != "pairings" or is_in(user, *queries.pairing_of(int(number)))
