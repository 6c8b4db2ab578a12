"""What a tournament's pages tell the player who reads them."""

from django.utils import timezone

from yonder.tournaments import access, queries
from yonder.tournaments.actions import byes, entries
from yonder.tournaments.models import Entry
from yonder.tournaments.progress import Progress


def outlook(progress: Progress, own: Entry) -> str:
    """What comes next for an active player who has no game in play. It promises only what will be made."""
    pending = next((pairing for pairing in progress.pending if own in pairing.entries), None)
    if pending and pending.is_over_the_board and progress.tournament.has_fixtures:
        return f"{pending.title} waits for an invitation to be accepted."
    if pending and pending.is_over_the_board:
        where = f"at board {pending.number}" if progress.tournament.is_over_the_board else "over the board"
        return f"You play {pending.title} {where}, and an arbiter enters the result."
    if not pending and not progress.format.has_games_ahead(own, timezone.now()):
        return "You have no more games."
    if progress.tournament.is_over_the_board:
        return "This page shows your board when the round is paired."
    if pending or progress.tournament.has_fixtures or all(entry.plays_online for entry in progress.active):
        return "Keep this page open, and it takes you to your game."
    return (
        "This page takes you to each online game. Against a player with no account, you play over the board."
    )


def why_not_back(progress: Progress, own: Entry) -> str:
    """Why a player who has withdrawn cannot come back by themselves, if that is so."""
    if not access.may_enter_again(progress.tournament, own):
        return entries.ONLY_THE_ORGANISER
    return queries.why_no_return(progress, own)


def byes_of(entry: Entry) -> str:
    return ", ".join(f"round {n} for {byes.WORTH[entry.byes[n]]}" for n in sorted(entry.byes, key=int))
