from django.utils import timezone

from yonder.club.actions import pruning
from yonder.jobs.registry import job


@job("SELECT '' WHERE NOT EXISTS (SELECT FROM club_pruning WHERE due_at > now())", patience=60)
def prune_old_rows(_: str) -> None:
    pruning.prune(timezone.now())
