"""Finding matches, for the API's list and the archive."""

from datetime import UTC, date, datetime, time, tzinfo
from zoneinfo import ZoneInfo

from django.db import connection
from django.db.models import (
    Exists,
    ExpressionWrapper,
    F,
    Func,
    IntegerField,
    JSONField,
    OuterRef,
    Q,
    QuerySet,
)
from django.db.models.lookups import Exact
from rest_framework import serializers as s

import games
from games import catalog
from records.match.refusal import Refusal
from records.models import IMPORTED, IN_EVENT, Match, MatchStatus, Seat
from yonder.accounts import classmates
from yonder.accounts.models import User
from yonder.play.queries import imported_names, lists, narrowing
from yonder.web import names
from yonder.web.paging import Newest
from yonder.web.serializers import Serializer, TextField, zone_field

RESULTS = {"win": "The player won", "loss": "The player lost", "draw": "Drawn", "decisive": "Someone won"}
ORIGINS = {"club": "Played here", "imports": "Imported"}
DRAWN = Q(outcome__winners=[])

# Of a seat. As `records.match.endings.result_for` has it, only the first rank shares a draw.
WON = Q(match__outcome__winners__contains=Func(F("number"), function="to_jsonb", output_field=JSONField()))
RANK = Func(
    F("match__outcome__ranks"),
    F("number"),
    template="(%(expressions)s)::int",
    arg_joiner=" ->> ",
    output_field=IntegerField(),
)
DREW = Q(match__outcome__winners=[]) & Q(Exact(RANK, 1))
SEAT_RESULTS = {"win": WON, "draw": DREW, "loss": ~WON & ~DREW}

# Skips through the index from each name to the next, so it costs by the event and not by the match.
EVENTS_CALLED = """
WITH RECURSIVE names (name) AS (
    SELECT ''::text
    UNION ALL
    SELECT (SELECT min(event) FROM records_match WHERE fingerprint = '' AND event <> '' AND event > name)
    FROM names WHERE name IS NOT NULL
)
SELECT name FROM names WHERE name ~ ALL (%s)"""


def _in_events_called(part: str) -> Q:
    with connection.cursor() as cursor:
        cursor.execute(EVENTS_CALLED, [names.patterns(part)])
        called = [name for (name,) in cursor.fetchall()]
    return (IN_EVENT & Q(event__in=called)) | (IMPORTED & imported_names.containing("event", part))


def _on_days(since: date | None, until: date | None, zone: tzinfo) -> Q:
    """A match that was played here began at a moment, which is on the reader's day. An import has a date."""
    dated, timed = Q(), Q()
    if since:
        dated &= Q(played_on__gte=since)
        timed &= Q(created_at__gte=datetime.combine(since, time.min, zone))
    if until:
        dated &= Q(played_on__lte=until)
        timed &= Q(created_at__lte=datetime.combine(until, time.max, zone))
    return (IMPORTED & dated) | (~IMPORTED & timed)


def member_called(name: str, viewer_id: int | None) -> User | None:
    known = User.objects.exclude(pk__in=classmates.unknown_to(viewer_id))
    exactly = known.filter(username__iexact=name).first()
    return exactly or known.filter(names.equal_to("username", name)).order_by("pk").first()


def _account_called(name: str, origin: str, viewer_id: int | None) -> int | None:
    """Its id, or None for a name to look for in files. A name in a file is never taken for a member's."""
    if origin != "imports" and (user := member_called(name, viewer_id)):
        return user.pk
    return 0 if origin == "club" else None


def _held_by(name: str, account: int | None, listed: QuerySet[Match]) -> Q:
    # Given the id, Postgres knows how many matches they have, and picks the shorter way.
    return imported_names.seats_called(name, listed) if account is None else Q(user=account)


def find(
    user_id: int | None,
    player: str = "",
    opponent: str = "",
    result: str = "",
    event: str = "",
    since: date | None = None,
    until: date | None = None,
    zone: str = "",
    origin: str = "",
    **columns: str,
) -> QuerySet[Match]:
    listed = lists.listed_for(user_id)
    matches = listed.filter(**columns)
    if since or until:
        matches = matches.filter(_on_days(since, until, ZoneInfo(zone) if zone else UTC))
    if event:
        matches = matches.filter(_in_events_called(event))
    if origin:
        matches = matches.filter(IMPORTED if origin == "imports" else ~IMPORTED)
    if result in ("win", "loss") and not player:
        raise Refusal("bad_request", "To ask for wins or losses, name a player.", field="result")
    if result:
        matches = matches.filter(status="finished")
    if result in ("draw", "decisive"):
        matches = matches.filter(DRAWN if result == "draw" else ~DRAWN)
    if not (player or opponent):
        return matches

    account = _account_called(player or opponent, origin, user_id)
    seats = Seat.objects.filter(_held_by(player or opponent, account, listed))
    if player and result in SEAT_RESULTS:
        seats = seats.filter(SEAT_RESULTS[result])
    if player and opponent:
        theirs = _held_by(opponent, _account_called(opponent, origin, user_id), listed)
        across = Seat.objects.filter(theirs, match=OuterRef("match"))
        seats = seats.filter(
            Exists(
                across.alias(theirs=ExpressionWrapper(OuterRef("number"), IntegerField())).exclude(
                    _on_the_same_side()
                )
            )
        )
    if account is not None:
        return matches.filter(Exists(seats.filter(match=OuterRef("pk"))))
    return matches.filter(narrowing.to_matches_of(seats, Match.objects.all(), Newest.page_size))


def _on_the_same_side() -> Q:
    """Whether a seat is `theirs`, or its partner."""
    same = Q(number=F("theirs"))
    for slug, kit in catalog.kits().items():
        for team in kit.rules.teams:
            same |= Q(match__game=slug, number__in=team) & Q(theirs__in=team)
    return same


class FiltersSerializer(Serializer):
    player = TextField(required=False, max_length=150)
    opponent = TextField(required=False, max_length=150)
    game = s.ChoiceField(games.slugs(), required=False)
    status = s.ChoiceField(MatchStatus.values, required=False)
    result = s.ChoiceField(list(RESULTS), required=False, help_text="`win` and `loss` are the player's.")
    event = TextField(required=False, max_length=200, help_text="A part of its name.")
    since = s.DateField(required=False)
    until = s.DateField(required=False)
    zone = zone_field("The time zone of `since` and `until`. UTC by default.")
    origin = s.ChoiceField(
        list(ORIGINS), required=False, help_text="Without it, a member's name does not match those in files."
    )
