"""Gets a club ready for use: its servers running, Django set up and its tables fit for this release."""

import gc
import os
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import django
import psycopg
import redis
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, NotSupportedError

from yonder.local import migrating, pooler
from yonder.local.errors import CommandError, say
from yonder.local.folder import Folder
from yonder.local.postgres import Postgres
from yonder.local.redis import Redis, ping
from yonder.local.server import Server

OLDER = (
    "The database is of an older release. Stop the club, and then run `yonder serve` or "
    "`yonder manage migrate`, which bring it up to date."
)


@contextmanager
def opened(
    *, with_redis: bool, may_create: bool = False, may_migrate: bool = False
) -> Iterator[list[Server]]:
    """As `connected`, with the tables of this release."""
    with connected(with_redis=with_redis, may_create=may_create) as servers:
        prepare_tables(may_create=may_create, may_migrate=may_migrate)
        yield servers


def prepare_tables(*, may_create: bool, may_migrate: bool) -> None:
    with inspected(may_create=may_create) as migrations:
        if not migrations.has_club:
            migrations.apply()
            say(f"There was no club in {_place()}, so a new one was made.")
        elif migrations.is_behind and may_migrate:
            migrating.back_up_first()
            say("Migrating the database…")
            migrations.apply()
        elif migrations.is_behind:
            raise CommandError(OLDER)


@contextmanager
def connected(*, with_redis: bool, may_create: bool = False) -> Iterator[list[Server]]:
    """Yields the private servers in use: none for which a URL is set. It looks at no table."""
    folder = Folder.from_environment()
    if may_create:
        folder.create()
    elif not has_database():
        raise no_club()
    elif not folder.has_database():
        borrow_key()
    set_up_django()
    with ExitStack() as stack:
        servers: list[Server] = []
        if not os.environ.get("DATABASE_URL"):
            servers.append(stack.enter_context(Postgres(folder).shared()))
        if with_redis and (url := os.environ.get("REDIS_URL")):
            try:
                ping(url)
            except redis.RedisError as error:
                raise CommandError(f"Cannot reach the Redis of REDIS_URL: {error}") from None
        elif with_redis:
            servers.append(stack.enter_context(Redis(folder).shared()))
        yield servers


@contextmanager
def inspected(*, may_create: bool = False) -> Iterator[migrating.Migrations]:
    """No other command migrates meanwhile."""
    try:
        if os.environ.get("DATABASE_URL"):
            pooler.check_sessions_are_kept()
        with migrating.locked():
            migrations = migrating.Migrations()
            if not (migrations.has_club or may_create):
                raise no_club()
            yield migrations
    except (DatabaseError, NotSupportedError, psycopg.Error) as error:
        raise CommandError(f"Cannot use the database: {str(error).strip()}") from None


def has_database() -> bool:
    return bool(os.environ.get("DATABASE_URL")) or Folder.from_environment().has_database()


def no_club() -> CommandError:
    return CommandError(
        f"There is no club in {_place()}. Name yours with --data or DATABASE_URL, "
        "or make one with `yonder serve`."
    )


def _place() -> str:
    if os.environ.get("DATABASE_URL"):
        return "the database of DATABASE_URL"
    return str(Folder.from_environment().path)


def has_key() -> bool:
    return bool(os.environ.get("YONDER_SECRET_KEY")) or Folder.from_environment().key_file.exists()


def borrow_key() -> None:
    """A key for this process alone, if there is none. The settings would make a folder to keep one in."""
    if not has_key():
        os.environ["YONDER_SECRET_KEY"] = secrets.token_urlsafe(48)


def set_up_django() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "yonder.settings"
    gc.disable()  # what is loaded now stays, so no collection need walk it, not even the one at exit
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise CommandError(str(error)) from None
    finally:
        gc.freeze()
        gc.enable()
