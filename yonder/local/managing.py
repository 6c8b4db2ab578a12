"""`yonder manage`: Django's commands, each with as much of a club as it needs."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext

from django.apps import apps
from django.core.management import execute_from_command_line
from django.db.models.signals import pre_migrate

from yonder.local import club, migrating

NEED_NO_CLUB = {
    "check",
    "diffsettings",
    "findstatic",
    "help",
    "makemigrations",
    "optimizemigration",
    "sendtestemail",
    "spectacular",
    "squashmigrations",
    "version",
}
FOR_ANY_RELEASE = {
    "dbshell",
    "inspectdb",
    "shell",
    "showmigrations",
    "sqlmigrate",
}  # for looking, and repairs


def manage(arguments: Sequence[str]) -> None:
    with _club_for(arguments):
        execute_from_command_line(["manage.py", *arguments])


def _club_for(arguments: Sequence[str]) -> AbstractContextManager[object]:
    name = arguments[0] if arguments else "help"
    needs_no_club = name in NEED_NO_CLUB or bool({"-h", "--help", "--version"} & set(arguments))
    if needs_no_club and not club.has_database():
        club.borrow_key()
        club.set_up_django()
        return nullcontext()
    if needs_no_club or name in FOR_ANY_RELEASE:
        return club.connected(with_redis=False)
    if name == "migrate":
        return _migrating(arguments[1:])
    return club.opened(with_redis=False)


@contextmanager
def _migrating(arguments: Sequence[str]) -> Iterator[None]:
    def back_up(plan: list[object], **_: object) -> None:
        if plan and migrations.has_club:
            migrating.back_up_first()

    may_create = not {"--check", "--plan", "--prune"} & set(arguments)
    with (
        club.connected(with_redis=False, may_create=may_create),
        club.inspected(may_create=may_create) as migrations,
    ):
        pre_migrate.connect(back_up, apps.get_app_config("records"))  # it is sent for each app
        yield
