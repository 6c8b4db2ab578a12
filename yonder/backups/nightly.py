"""Backs the club up each night, from a thread of the jobs worker."""

import logging
import threading
import time
from datetime import UTC, datetime, timedelta

from django.db import connection

from yonder.backups import automatic, status
from yonder.local.errors import CommandError

logger = logging.getLogger(__name__)

HOUR = 3  # in UTC
LOOK_EVERY = 60  # seconds; one long sleep would not count the time for which a laptop is shut
LONGEST_WAIT = 15 * 60  # seconds between attempts, while they fail


def start() -> None:
    if automatic.is_on():
        threading.Thread(target=_keep_backing_up, name="backups", daemon=True).start()


def _keep_backing_up() -> None:
    wait = LOOK_EVERY
    while True:
        wait = LOOK_EVERY if back_up_if_due() else min(2 * wait, LONGEST_WAIT)
        time.sleep(wait)


def back_up_if_due() -> bool:
    """Makes a missed night up too. Returns whether last night's backup is there."""
    try:
        automatic.make(automatic.NIGHTLY, unless_since=last_night(datetime.now(UTC)))
    except CommandError as error:
        logger.error("The nightly backup failed. %s", error)
        status.note_failure(str(error))
        return False
    except Exception:  # or the thread would end, and with it all later backups
        logger.exception("The nightly backup failed.")
        status.note_failure("The club's log says why.")
        return False
    finally:
        connection.close()
    return True


def last_night(now: datetime) -> datetime:
    due = now.replace(hour=HOUR, minute=0, second=0, microsecond=0)
    return due if due <= now else due - timedelta(days=1)
