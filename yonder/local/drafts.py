import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from yonder.local.errors import CommandError

PREFIX, SUFFIX = ".yonder-", ".part"


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file for its owner alone, which takes the path's place once all of it is on the disk."""
    target = Path(os.path.realpath(path))
    try:
        descriptor, draft = tempfile.mkstemp(SUFFIX, f"{PREFIX}{target.name[:40]}-", target.parent)
        try:
            with os.fdopen(descriptor, "wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            Path(draft).replace(target)
        finally:
            Path(draft).unlink(missing_ok=True)
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
    except OSError as error:
        if error.filename and PREFIX not in str(error.filename):
            raise  # it is about another file
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from None


def remove_abandoned(folder: Path, names: str) -> None:
    """The drafts that killed processes left, of files whose names match the pattern."""
    for draft in folder.glob(f"{PREFIX}{names}{SUFFIX}"):
        draft.unlink()
