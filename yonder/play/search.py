"""Finding matches, for the API's list and the archive."""

from datetime import date

from django.db import connection
from django.db.models import Exists, F, Func, JSONField, OuterRef, Q, QuerySet

from records.match.refusal import Refusal
from records.models import IMPORTED, IN_EVENT, Match, Seat
from yonder.accounts.models import User
from yonder.play import lists

RESULTS = {"win": "The player won", "loss": "The player lost", "draw": "Drawn", "decisive": "Someone won"}
ORIGINS = {"club": "Played here", "imports": "Imported"}
DRAWN = Q(outcome__winners=[])

# Skips through the index from each name to the next, so it costs by the event and not by the match.
EVENTS_CALLED = """
WITH RECURSIVE names (name) AS (
    SELECT ''::text
    UNION ALL
    SELECT (SELECT min(event) FROM records_match WHERE fingerprint = '' AND event <> '' AND event > name)
    FROM names WHERE name IS NOT NULL
)
SELECT name FROM names WHERE strpos(upper(name), upper(%s)) > 0"""


def _in_events_called(part: str) -> Q:
    with connection.cursor() as cursor:
        cursor.execute(EVENTS_CALLED, [part])
        names = [name for (name,) in cursor.fetchall()]
    return (IN_EVENT & Q(event__in=names)) | (IMPORTED & Q(event__icontains=part))


def find(
    user_id: int | None,
    player: str = "",
    opponent: str = "",
    result: str = "",
    event: str = "",
    since: date | None = None,
    until: date | None = None,
    origin: str = "",
    **columns: str,
) -> QuerySet[Match]:
    wanted = {"played_on__gte": since, "played_on__lte": until}
    matches = lists.listed_for(user_id).filter(**columns, **{k: v for k, v in wanted.items() if v})
    if event:
        matches = matches.filter(_in_events_called(event))
    if origin:
        matches = matches.filter(IMPORTED if origin == "imports" else ~IMPORTED)
    if result:
        matches = matches.filter(DRAWN if result == "draw" else ~DRAWN, status="finished")

    def seats_of(name: str) -> QuerySet[Seat]:
        seats = Seat.objects.filter(match=OuterRef("pk"))
        if origin == "imports":  # a name in a file is never taken for a member's
            return seats.filter(alias__icontains=name)
        # Given the id, Postgres knows how many matches they have, and picks the shorter way.
        user = User.objects.filter(username__iexact=name).first()
        return seats.filter(user=user.pk if user else 0)

    if result in ("win", "loss"):
        if not player:
            raise Refusal("bad_request", "result: To ask for wins or losses, name a player.")
        won = Q(
            match__outcome__winners__contains=Func(F("number"), function="to_jsonb", output_field=JSONField())
        )
        matches = matches.filter(Exists(seats_of(player).filter(won if result == "win" else ~won)))
    return matches.filter(*(Exists(seats_of(name)) for name in (player, opponent) if name))
