"""Celery's tasks. Each can run twice, or late: an answer to an old position is refused."""

from yonder.play.tasks import bots, snapshots, verdicts

__all__ = ["bots", "snapshots", "verdicts"]
