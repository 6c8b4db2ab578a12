"""`yonder verify`, for the file of an event or a season."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from records.formats.record import Unreadable
from yonder.local.errors import CommandError
from yonder.web import sizes

MARK = re.compile(r'"format"\s*:\s*"yonder-(?:event|season)/')
APPS = ["django.contrib.auth", "django.contrib.contenttypes", "records"]
APPS += [f"yonder.{app}" for app in ("accounts", "play", "notices", "study", "ratings", "tournaments")]


def told_apart(lines: Iterator[str]) -> str | Iterator[str]:
    """An event's whole text, or else the lines again, as a file of records need not fit in memory."""
    start = []
    for line in lines:
        start.append(line)
        if line.strip():
            break
    if start and start[-1].strip() == "{":  # an editor has indented it, and may have sorted its fields
        start = [_joined(chain(start, lines))]
    return _joined(chain(start, lines)) if start and MARK.search(start[-1]) else chain(start, lines)


def _joined(lines: Iterable[str]) -> str:
    """Standard input has no size to ask for."""
    kept, size = [], 0
    for line in lines:
        kept.append(line)
        if (size := size + len(line)) > sizes.RECORD_FILE:
            raise Unreadable(f"It is larger than {sizes.RECORD_FILE >> 20} MB, which is the limit.")
    return "".join(kept)


def _load_models() -> None:
    """The standings are worked out from instances of models. These settings name no database or folder."""
    import django
    from django.conf import settings

    if not settings.configured:
        settings.configure(
            INSTALLED_APPS=APPS, AUTH_USER_MODEL="accounts.User", TIME_ZONE="UTC", USE_I18N=False
        )
        django.setup()


def verify_event(name: str, text: str) -> None:
    _load_models()
    from yonder.tournaments.event_file.checking import check_file
    from yonder.tournaments.event_file.shape import BadEventFile

    try:
        for line in check_file(text):
            print(_printable(line))
    except BadEventFile as fault:
        raise CommandError(f"{name}: {_printable(str(fault))}") from None


def _printable(line: str) -> str:
    """A name in a file must not add a line to the report, or command the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", "\ufffd", line)
