from contextlib import suppress

from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts import classmates
from yonder.club.actions import erasure, pruning
from yonder.jobs.registry import job, stopping


@job("SELECT '' WHERE NOT EXISTS (SELECT FROM club_pruning WHERE due_at > now())", patience=60)
def prune_old_rows(_: str) -> None:
    pruning.prune(timezone.now())


@job(
    """
    SELECT '', max(id) FROM accounts_user AS pupil
    WHERE manager_id IS NOT NULL AND NOT EXISTS (SELECT FROM accounts_classmember WHERE user_id = pupil.id)
    HAVING count(*) > 0
    """,
    patience=120,
)
def erase_dropped_pupils(_: str) -> None:
    """One after another, so that a large class takes one of the worker's threads."""
    for pupil in classmates.dropped().order_by("pk"):
        if stopping.is_set():
            return
        with suppress(Refusal):  # their import is still running, so they wait for the next round
            erasure.erase(pupil)
