"""What admins are shown of the club's own backups."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import cached_property

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from redis import RedisError

from yonder.backups import automatic

FAILURE = "backup-failure"
OVERDUE_AFTER = timedelta(hours=26)


def note_failure(reason: str) -> None:
    """In Redis, which takes it when the disk is full. If it is lost, the next attempt notes it again."""
    with suppress(RedisError):
        cache.set(FAILURE, (datetime.now(UTC), reason), OVERDUE_AFTER.total_seconds())


class Status:
    """Reads nothing until a template asks."""

    @property
    def is_on(self) -> bool:
        return automatic.is_on()

    @property
    def folder(self) -> str:
        return str(settings.BACKUP_FOLDER)

    @cached_property
    def kept(self) -> list[automatic.Backup]:
        with suppress(OSError):  # the next attempt reports it
            return automatic.kept(*automatic.KEPT)
        return []

    @cached_property
    def last(self) -> automatic.Backup | None:
        now = datetime.now(UTC)  # a clock that was wrong can leave one from the future
        return next((backup for backup in self.kept if backup.made_at <= now), None)

    @cached_property
    def failure(self) -> dict[str, object] | None:
        """Unless a backup has been made since."""
        with suppress(RedisError):
            if noted := cache.get(FAILURE):
                at, reason = noted
                if not self.last or self.last.made_at < at:
                    return {"at": at, "reason": reason}
        return None

    @property
    def is_overdue(self) -> bool:
        return self.last is not None and datetime.now(UTC) - self.last.made_at > OVERDUE_AFTER

    @property
    def needs_attention(self) -> bool:
        return self.is_on and (self.is_overdue or self.failure is not None)


def for_templates(request: HttpRequest) -> dict[str, object]:
    return {"backups": Status()}
