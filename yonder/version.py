"""The version, which differs from commit to commit: pip upgrades only to a version that it does not have.

The build runs this file by itself, so it imports nothing of Yonder's.
"""

import subprocess
from contextlib import suppress
from hashlib import sha256
from importlib import metadata
from pathlib import Path

RELEASE = "0.2.0"
ROOT = Path(__file__).resolve().parent.parent
SOURCE = ("games", "records", "templates", "yonder")


def running() -> str:
    """A checkout can change after it was installed, so its version is worked out afresh."""
    is_checkout = (ROOT / "pyproject.toml").exists() and all((ROOT / name).is_dir() for name in SOURCE)
    return of_source() if is_checkout else metadata.version("yonder")


def of_source() -> str:
    return f"{RELEASE}+{_commit() or _digest()}"


def _commit() -> str | None:
    """Its date and hash. None for a copy without git's history."""
    if (ROOT / ".git").exists():
        command = ["git", "log", "-1", "--no-show-signature", "--date=format:%Y%m%d", "--format=%cd.g%h"]
        with suppress(OSError, subprocess.CalledProcessError):
            return subprocess.run(
                command, cwd=ROOT, capture_output=True, text=True, check=True
            ).stdout.strip()
    return None


def _digest() -> str:
    digest = sha256()
    for path in sorted(path for name in SOURCE for path in (ROOT / name).rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(bytes(path.relative_to(ROOT)) + sha256(path.read_bytes()).digest())
    return f"source.h{digest.hexdigest()[:10]}"
