"""These tests run the service in their own process, on a real Postgres and Redis.

One that asks for `db` calls actions, and is rolled back. One that asks for `club` goes through the pages and
the API, and every job has run by the time that a request returns.
"""

import shutil

import pytest
from django.conf import settings
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, connection

from tests.support import writers
from tests.support.club import migrated_database
from tests.support.in_process import InProcessClub
from tests.support.people import *  # noqa: F403
from yonder.live import runtime
from yonder.local.postgres import Postgres
from yonder.local.redis import Redis


@pytest.fixture(scope="session")
def django_db_setup(template):
    folder = settings.FOLDER
    folder.create()
    shutil.copytree(migrated_database(template), folder.path / "postgres")
    with Postgres(folder).shared(), Redis(folder).shared(), connection.execute_wrapper(writers.check):
        yield
        runtime.run(runtime.database().pool.close())
        connection.close()
    shutil.rmtree(folder.path)


@pytest.fixture(scope="session")
def club(django_db_setup, django_db_blocker):
    for signal in request_started, request_finished:
        signal.disconnect(close_old_connections)
    with django_db_blocker.unblock():
        yield InProcessClub()
