"""The club's own settings, for the tests that run in process. Each process has a data folder of its own."""

import os
import tempfile
from unittest.mock import patch

environment = {
    name: value
    for name, value in os.environ.items()
    if not name.startswith(("YONDER_", "DATABASE_URL", "REDIS_URL"))
}
environment |= {
    "YONDER_DATA": f"{tempfile.gettempdir()}/yonder-tests-{os.getpid()}",
    "YONDER_SECRET_KEY": "for tests alone",
    "YONDER_RATE_LIMITS": "off",
}
with patch.dict(os.environ, environment, clear=True):
    from yonder.settings import *  # noqa: F403

PASSWORD_HASHERS = ["tests.support.hashing.QuickHasher"]
