"""Makes a club's tables, and brings them up to date after a backup."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from yonder.backups import automatic
from yonder.local.errors import CommandError, say

LOCK = int.from_bytes(b"yonder")


@contextmanager
def locked() -> Iterator[None]:
    """Lets several machines start at once: each waits for the migration of another, however long it is."""
    with connection.cursor() as cursor:
        cursor.execute("SET lock_timeout = 0; SET statement_timeout = 0")
        cursor.execute("SELECT pg_advisory_lock(%s)", [LOCK])
    try:
        yield
    finally:
        # This lets go of the lock and the settings. Django's own `close` would keep them in its pool.
        if connection.connection:
            connection.connection.close()
        connection.close()


class Migrations:
    """How the database stands to this release."""

    def __init__(self) -> None:
        executor = MigrationExecutor(connection)
        loader = executor.loader
        if unknown := loader.applied_migrations.keys() - loader.disk_migrations.keys():
            raise CommandError(
                f"The database is of a newer release, with the migration {'.'.join(min(unknown))}. "
                "Upgrade Yonder, or restore a backup from before that release."
            )
        self.newest = loader.graph.leaf_nodes()
        self.has_club = bool(loader.applied_migrations)
        self.is_behind = bool(executor.migration_plan(self.newest))

    def apply(self) -> None:
        """All of them or none, so that after a failure the release before still opens the club."""
        with transaction.atomic():
            migrate_to(self.newest)
            add_permissions()


def back_up_first() -> None:
    if not automatic.is_on():
        return
    say("Backing the club up, before its database is migrated…")
    try:
        say(f"Saved it in {automatic.make(automatic.BEFORE_MIGRATION)}.")
    except CommandError as error:
        raise CommandError(
            f"The backup failed, so nothing was migrated. {error}\n"
            "Put that right, or name another folder in YONDER_BACKUPS."
        ) from None


def migrate_to(targets: list[tuple[str, str]]) -> None:
    """In the caller's transaction."""

    def after_each(action: str, *_: object) -> None:
        if action == "apply_success":
            connection.check_constraints()  # as its own commit would, or the next could not alter the table

    executor = MigrationExecutor(connection, after_each)
    if plan := executor.migration_plan(targets):
        executor.migrate(targets, plan)


def add_permissions() -> None:
    """Those of any new models. With nothing left to apply, that is all that Django's command does."""
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
