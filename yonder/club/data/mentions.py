"""Every column of text that can hold a member's name, and replacing the name there.

Only rows that have to do with the member are touched. Otherwise anyone could sign up as "Sicilian", erase the
account, and take that word out of the whole club.
"""

import re
from collections.abc import Iterator
from typing import Any

from django.contrib.admin.models import LogEntry
from django.db import connection
from django.db.models import Q, QuerySet, TextField, Value
from django.db.models.functions import Cast, Replace
from django.db.models.lookups import Regex

from games import words
from records.models import IMPORTED, Event, Match, Seat
from yonder.accounts.models import Invitation, Suspension, User
from yonder.club.models import Report
from yonder.leagues.models import Delivery, League
from yonder.notices.models import Notice
from yonder.play.models import ChatMessage
from yonder.study import access
from yonder.study.models import Chapter, Note, Study
from yonder.tournaments.models import Decision, Entry, Tournament

EVERY_MATCH = "regexp_replace(%(expressions)s, 'g')"


def _places(user: User, name: str) -> Iterator[tuple[QuerySet[Any], str]]:
    """Rows, and their columns between spaces."""
    played, tournaments = _ids(user.seats.all(), "match"), _tournaments(user, name)
    own = played | _ids(Match.objects.filter(creator=user), "pk") | _copies(played, name)
    spoken_at = _ids(ChatMessage.objects.filter(author=user), "match")
    matches = own | spoken_at | _ids(Note.objects.filter(author=user), "match")
    chapters = Chapter.objects.filter(match__in=matches)
    studies = _ids(access.own_studies(user.pk), "pk") | _ids(chapters, "study")
    entered = Q(user=user) | Q(partner=user) | Q(tournament__in=tournaments, name__iexact=name)

    yield Match.objects.filter(pk__in=own), "event tags"
    yield Match.objects.filter(leg__pairing__round__tournament__in=tournaments), "event"
    yield Seat.objects.filter(match__in=own), "alias"
    yield ChatMessage.objects.filter(match__in=matches), "text"
    yield Study.objects.filter(pk__in=studies), "title"
    yield Chapter.objects.filter(study__in=studies), "title"
    yield Note.objects.filter(Q(match__in=matches) | Q(chapter__study__in=studies)), "text"
    yield Note.objects.filter(credit=name), "credit"
    yield Tournament.objects.filter(pk__in=tournaments), "name trouble"
    yield Entry.objects.filter(entered), "name"
    yield Decision.objects.filter(tournament__in=tournaments), "summary reason"
    yield League.objects.filter(Q(organiser=user) | Q(sides__captain=user)), "name"
    # These may be about anyone, and little is lost if a word goes by mistake.
    yield Notice.objects.all(), "text"
    yield Delivery.objects.all(), "body"
    yield Report.objects.all(), "remark"
    yield Suspension.objects.all(), "reason"
    yield Invitation.objects.all(), "label"
    yield LogEntry.objects.all(), "object_repr"


def _ids(rows: QuerySet[Any], column: str) -> set[Any]:
    return set(rows.values_list(column, flat=True))


def _copies(played: set[str], name: str) -> set[str]:
    """Their matches that were exported and imported again: JSON keeps the hashes, and PGN names the match."""
    named = Match.objects.filter(IMPORTED, seats__alias=name)
    first_hashes = Event.objects.filter(match__in=played, seq=1).values("hash")
    sites = ((pk, dict(tags or ()).get("Site", "")) for pk, tags in named.values_list("pk", "tags"))
    from_pgn = {pk for pk, site in sites if site.rpartition(" ")[2] in played}
    return from_pgn | _ids(Event.objects.filter(match__in=named, seq=1, hash__in=first_hashes), "match")


def _tournaments(user: User, name: str) -> set[str]:
    run = _ids(Tournament.objects.filter(Q(organiser=user) | Q(arbiters=user)), "pk")
    entered = _ids(Entry.objects.filter(Q(user=user) | Q(partner=user)), "tournament")
    # A team's player has no entry, but may be named as a substitute.
    is_substitute = Q(kind="substitute", summary__contains=f": {name} takes board ")
    decided = _ids(Decision.objects.filter(Q(by=user) | is_substitute), "tournament")
    theirs = Tournament.objects.filter(pk__in=run | entered | decided)
    # Locked, or a change that is under way would write the name again.
    return _ids(theirs.select_for_update(no_key=True).order_by("pk"), "pk")


def _pattern(name: str) -> str:
    """The name, but not as a part of another. "Will" is not found in "I will resign"."""
    any_case = "" if len(name) < 3 or words.is_word(name.lower()) else "(?i)"
    return rf"{any_case}(?<![\w\\])(?<!\w[._-]){re.escape(name)}(?!\w|[._-]+\w|\[bot\])"


def replace(tombstone: User, name: str) -> None:
    """Puts the tombstone's name in place of the one that it had. Call it within the erasing transaction."""
    pattern = _pattern(name)
    with connection.cursor() as cursor:  # for the trigger of `migrations/0002_erasable_trails.py`
        cursor.execute(
            "SELECT set_config('yonder.erased_user', %s, true), set_config('yonder.erased_name', %s, true)",
            [str(tombstone.pk), pattern],
        )
    for rows, columns in _places(tombstone, name):
        _rewrite(rows, columns.split(), pattern, tombstone.username)
    # A note's HTML is made again from its text at the next view.
    Note.objects.filter(Q(html__icontains=name) | Q(text__contains=tombstone.username)).update(html=None)


def _rewrite(rows: QuerySet[Any], columns: list[str], pattern: str, new_name: str) -> None:
    naming, changes = Q(), {}
    for column in columns:
        text = Cast(column, TextField())
        naming |= Q(Regex(text, pattern))
        changed = Replace(text, Value(pattern), Value(new_name), template=EVERY_MATCH)
        # Casting back makes JSON of it again, or cuts what has outgrown its column.
        changes[column] = Cast(changed, rows.model._meta.get_field(column))
    rows.filter(naming).update(**changes)
