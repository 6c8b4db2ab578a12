"""Gets a club ready for use: its servers running, Django set up and the database migrated."""

import gc
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import django
import redis
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, NotSupportedError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from yonder.local.folder import Folder
from yonder.local.postgres import Postgres
from yonder.local.redis import Redis, ping
from yonder.local.server import Server
from yonder.local.trouble import ESCAPE, Trouble

MIGRATION_LOCK = int.from_bytes(b"yonder")


@contextmanager
def opened(*, with_redis: bool, migrated: bool = True) -> Iterator[list[Server]]:
    """Yields the private servers in use: none for which a URL is set."""
    folder = Folder.from_environment()
    folder.create()
    set_up_django()
    with ExitStack() as stack:
        servers: list[Server] = []
        if not os.environ.get("DATABASE_URL"):
            servers.append(stack.enter_context(Postgres(folder).shared()))
        if with_redis and (url := os.environ.get("REDIS_URL")):
            try:
                ping(url)
            except ValueError:  # whose text can hold the password
                raise Trouble(f"REDIS_URL must look like redis://:password@host:6379/0. {ESCAPE}") from None
            except redis.RedisError as error:
                raise Trouble(f"Cannot reach the Redis of REDIS_URL: {error}") from None
        elif with_redis:
            servers.append(stack.enter_context(Redis(folder).shared()))
        if migrated:
            migrate()
        yield servers


def set_up_django() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "yonder.settings"
    gc.disable()  # what is loaded now stays, so no collection need walk it, not even the one at exit
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise Trouble(str(error)) from None
    finally:
        gc.freeze()
        gc.enable()


def migrate() -> None:
    """The lock lets several machines start at once."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
            executor = MigrationExecutor(connection)
            _check_release(executor.loader)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
            # Closing is not enough: a pooled connection lives on.
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
    except (DatabaseError, NotSupportedError) as error:
        raise Trouble(f"Cannot use the database: {str(error).strip()}") from None
    finally:
        connection.close()


def _check_release(loader: MigrationLoader) -> None:
    if unknown := loader.applied_migrations.keys() - loader.disk_migrations.keys():
        raise Trouble(
            f"The database is of a newer release, with the migration {'.'.join(min(unknown))}. "
            "Upgrade Yonder, or restore a backup from before that release."
        )
