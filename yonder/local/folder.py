import os
import re
import secrets
import stat
from hashlib import sha256
from pathlib import Path
from typing import Self

from platformdirs import user_data_path

from yonder.local.errors import CommandError
from yonder.local.locks import exclusive

# A socket's path has at most 103 bytes on macOS, and neither URLs nor libpq take every character.
FIT_FOR_SOCKETS = re.compile(r"[A-Za-z0-9/._-]{1,68}")


class Folder:
    """The data folder. `short` is the same place, by a path that a socket's address can hold."""

    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()
        link = Path(f"/tmp/yonder-{os.geteuid()}", sha256(os.fsencode(self.path)).hexdigest()[:16])
        self.short = self.path if FIT_FOR_SOCKETS.fullmatch(str(self.path)) else link

    @classmethod
    def from_environment(cls) -> Self:
        return cls(Path(os.environ.get("YONDER_DATA") or user_data_path("yonder")))

    @property
    def postgres_url(self) -> str:
        return f"postgres://yonder@/yonder?host={self.short}/postgres/cluster"

    @property
    def redis_url(self) -> str:
        return f"unix://{self.short}/redis/socket"

    @property
    def key_file(self) -> Path:
        return self.path / "secret-key"

    def has_database(self) -> bool:
        return (self.path / "postgres/cluster/data").is_dir()

    def create(self) -> None:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise CommandError(f"Cannot use {self.path} as the data folder: {error.strerror}.") from None
        if not os.access(self.path, os.W_OK | os.X_OK):
            raise CommandError(f"Cannot use {self.path} as the data folder: you may not write to it.")

    def link(self) -> None:
        if self.short == self.path:
            return
        links = self.short.parent
        links.mkdir(mode=0o700, exist_ok=True)
        found = links.lstat()
        if found.st_uid != os.geteuid() or found.st_mode != stat.S_IFDIR | 0o700:
            raise CommandError(
                f"{links} is not your own private folder. Remove it, or use a shorter --data path."
            )
        with exclusive(links / "lock"):
            if not self.short.is_symlink():
                self.short.symlink_to(self.path)

    def secret_key(self) -> str:
        self.create()
        file = self.key_file
        if not (file.exists() and file.stat().st_size):
            with exclusive(self.path / "gate.lock"):
                file.touch(mode=0o600)
                if not file.stat().st_size:
                    file.write_text(secrets.token_urlsafe(48))
        return file.read_text().strip()
