"""The backups that a club makes of itself. The files in their folder are the only list of them."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from yonder.backups import saving
from yonder.local import drafts
from yonder.local.errors import CommandError
from yonder.local.locks import exclusive

NIGHTLY, BEFORE_MIGRATION = "nightly", "before-migration"
KEPT = {NIGHTLY: 7, BEFORE_MIGRATION: 3}
NAME = "{kind}-%Y-%m-%dT%H%M%SZ.backup"


class Backup(NamedTuple):
    made_at: datetime
    path: Path
    size: int


def is_on() -> bool:
    return settings.BACKUP_FOLDER is not None


def kept(*kinds: str) -> list[Backup]:
    """The newest first. A file gets such a name only once it is whole."""
    found = []
    for kind in kinds:
        for path in _folder().glob(f"{kind}-*"):
            with suppress(ValueError, FileNotFoundError):  # it is someone else's file, or was just removed
                made_at = datetime.strptime(path.name, NAME.format(kind=kind)).replace(tzinfo=UTC)
                found.append(Backup(made_at, path, path.stat().st_size))
    return sorted(found, reverse=True)


def make(kind: str, unless_since: datetime | None = None) -> Path:
    """Removes the oldest of that kind, but only once the new one is on the disk."""
    folder = _folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with exclusive(folder / "lock"):
            now, earlier = datetime.now(UTC), kept(kind)
            for backup in earlier:
                if unless_since and unless_since <= backup.made_at <= now:
                    return backup.path
            for any_kind in KEPT:
                drafts.remove_abandoned(folder, f"{any_kind}-*")
            saving.save(path := folder / now.strftime(NAME.format(kind=kind)))
            for backup in earlier[KEPT[kind] - 1 :]:
                backup.path.unlink(missing_ok=True)
    except OSError as error:
        raise CommandError(f"Cannot use {error.filename or folder}: {error.strerror}.") from None
    return path


def _folder() -> Path:
    assert settings.BACKUP_FOLDER is not None
    return Path(settings.BACKUP_FOLDER)
