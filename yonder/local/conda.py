"""Fetches a server from conda-forge, for machines that have none."""

import asyncio
import os
import re
import shutil
from pathlib import Path

from games.core.cache import cache_folder
from yonder.local.errors import CommandError, say
from yonder.local.locks import exclusive


def install(spec: str) -> Path:
    """The `bin` folder of a package such as "postgresql 18.*", which is fetched the first time."""
    cache = cache_folder()
    prefix = cache / re.sub(r"\W+", "-", spec).strip("-")
    # A prefix cannot be moved into place, so a mark tells a whole one from an interrupted one.
    whole = prefix / ".whole"
    if whole.exists():
        return prefix / "bin"
    umask = os.umask(0o022)
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with exclusive(cache / "lock"):
            if not whole.exists():
                shutil.rmtree(prefix, ignore_errors=True)
                asyncio.run(_fetch(spec, prefix, cache / "downloads"))
                shutil.rmtree(cache / "downloads", ignore_errors=True)
                whole.touch()
    except Exception as error:  # rattler's errors have no common base
        raise CommandError(
            f"Could not fetch {spec} from conda-forge: {str(error).strip()}\n"
            "Check the network, install it with your package manager, or set DATABASE_URL and REDIS_URL."
        ) from None
    finally:
        os.umask(umask)
    return prefix / "bin"


async def _fetch(spec: str, prefix: Path, downloads: Path) -> None:
    import rattler

    say(f"Looking for {spec} on conda-forge…")
    gateway = rattler.Gateway(cache_dir=downloads / "index", show_progress=True)
    machine = rattler.VirtualPackage.detect()
    packages = await rattler.solve(["conda-forge"], [spec], gateway=gateway, virtual_packages=machine)
    megabytes = sum(package.size or 0 for package in packages) / 1e6
    say(f"Fetching {len(packages)} packages, {megabytes:.0f} MB, into {prefix}. This happens once.")
    await rattler.install(packages, prefix, cache_dir=downloads / "packages", show_progress=True)
    say(f"Installed {spec}.")
