from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from tests.support.in_process import sweep


@pytest.fixture
def later():
    """Lets the jobs run at a time so far from the test's start."""
    start = datetime.now(UTC)

    @contextmanager
    def travel(**delay):
        with time_machine.travel(start + timedelta(**delay)):
            sweep()
            yield

    return travel
