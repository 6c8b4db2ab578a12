"""Where things that can be fetched or built again are kept."""

import os
from pathlib import Path

from platformdirs import site_cache_path, user_cache_path


def cache_folder() -> Path:
    # Root runs Postgres as nobody, who cannot enter root's home.
    default = site_cache_path("yonder") if os.geteuid() == 0 else user_cache_path("yonder")
    return Path(os.environ.get("YONDER_CACHE") or default).resolve()
