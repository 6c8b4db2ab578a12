"""Attaching a scoresheet to a pairing, and taking it off again."""

from dataclasses import asdict

from records.match.refusal import Refusal
from records.models import IMPORTED, Match
from yonder.accounts.models import User
from yonder.study.actions import imports
from yonder.tournaments import scoresheets
from yonder.tournaments.actions.results import at_pairing, record_at
from yonder.tournaments.meetings import Meeting
from yonder.tournaments.models import Pairing
from yonder.tournaments.pairings import LegState, PairingState
from yonder.tournaments.phrases import Trail


def attach(user: User, pairing_id: int, text: str, seen: str | None = None) -> None:
    """It becomes the arbiter's public import, and replaces any that was there."""
    with at_pairing(user, pairing_id, seen) as (progress, pairing):
        if why := scoresheets.why_none(progress, pairing):
            raise Refusal("not_allowed", why)
        record = scoresheets.read(progress, pairing, text)
        outcome = asdict(record.outcome) if record.outcome else None
        pairing.sheet = LegState(0, "", record.status, len(record.events), outcome)
        if why := scoresheets.conflict(progress, pairing):
            raise Refusal("bad_request", "{why} Correct one of them.", field="moves", why=why)
        match_id = imports.publish(user, record, len(text))
        if match_id != pairing.scoresheet:
            what = Trail.SHEET_REPLACED if pairing.scoresheet else Trail.SHEET_ATTACHED
            _link(pairing, match_id)
            record_at(user, Meeting(progress, pairing), "scoresheet", what())


def remove(user: User, pairing_id: int) -> None:
    with at_pairing(user, pairing_id) as (progress, pairing):
        if pairing.scoresheet:
            _link(pairing, "")
            record_at(user, Meeting(progress, pairing), "scoresheet", Trail.SHEET_REMOVED())


def _link(pairing: PairingState, match_id: str) -> None:
    """The earlier import goes, or a mistyped game would stay in the archive under the players' names."""
    Pairing.objects.filter(pk=pairing.id).update(scoresheet=match_id)
    if (earlier := pairing.scoresheet) and not Pairing.objects.filter(scoresheet=earlier).exists():
        imports.give_up(Match.objects.filter(IMPORTED, id=earlier, creator__isnull=False))
