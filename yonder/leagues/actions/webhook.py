"""Posting a league's results to the address that an admin has set: in order, signed, and at least once."""

import hmac
import secrets
import time
from collections.abc import Collection, Mapping
from datetime import timedelta
from typing import Any

import orjson
from django.db import connection
from django.utils import timezone

from records.locks import Lock
from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.leagues import chat_formats, queries
from yonder.leagues.actions.base import changing
from yonder.leagues.models import Delivery, Division, League, Season, WebhookFormat
from yonder.play.models import ChatMessage
from yonder.tournaments import posts
from yonder.tournaments.meetings import Meeting, meetings_of
from yonder.tournaments.progress import Progress
from yonder.tournaments.queries import shown_pairing
from yonder.web import outbound

TIMEOUT = 4  # seconds, for which other jobs may have to wait
ATTEMPTS = 10
DELIVERING = Lock("webhook")  # by league, which keeps its posts in order
FIRST_WAIT = timedelta(seconds=30)  # it doubles, so the last attempt comes after four hours
# A restore takes a plain counter back, and receivers would drop new posts as seen. So it keeps up with the
# clock's microseconds, which still fit a JSON number.
NEXT_ID = """
SELECT setval(counter, greatest(nextval(counter), (extract(epoch FROM clock_timestamp()) * 1e6)::bigint))
FROM pg_get_serial_sequence('leagues_delivery', 'id') AS counter"""


def set_address(
    user: User, league_id: str, url: str, seen: str | None = None, form: str | None = None
) -> League:
    """For admins only, as it makes the server call any address. Each new one gets a new secret."""
    if not user.is_staff:
        raise Refusal("forbidden", "Only an admin can set a webhook.")
    if url:
        outbound.check_address(url, is_trusted=True, field="url")
    with changing(league_id) as league:
        if url == seen:  # the page may be old, and nothing was changed on it
            url = league.webhook
        if url != league.webhook:
            league.webhook, league.webhook_secret = url, url and secrets.token_hex(32)
        if not url:
            league.deliveries.all().delete()
        league.deliveries.update(attempts=0, due_at=timezone.now())
        league.webhook_trouble, league.webhook_format = "", form or league.webhook_format
        return league


def post_news(league: League, division: Division, progress: Progress, started: Collection[str]) -> None:
    """Agreed times, games that have started, and results that are new, corrected or overturned."""
    before, now = dict(division.posted), timezone.now()

    def post(kind: str, meeting: Meeting, **more: Any) -> None:
        if league.webhook:
            where = {"season": division.season.number, "level": division.level, "division": division.name}
            pairing = shown_pairing(progress, meeting.pairing)
            where |= {
                "round": meeting.pairing.round,
                "tournament": division.tournament_id,
                "pairing": pairing,
            }
            _queue(league, kind, where | more)

    for pairing in (one for one in progress.published if one.entries[1:]):
        for meeting in meetings_of(progress, pairing):
            at, board = meeting.plan.starts_at, None if meeting.board is None else meeting.board + 1
            if at and at > now and meeting.is_open and division.posted.get(meeting.key) != at.isoformat():
                division.posted[meeting.key] = at.isoformat()
                post(
                    "time_agreed",
                    meeting,
                    board=board,
                    players=list(map(meeting.name_of, meeting.entries)),
                    starts_at=at,
                )
            for leg in meeting.legs:
                if leg.match_id in started and leg.status != "aborted" and not leg.is_no_show:
                    players, is_live = (
                        list(map(meeting.name_of, pairing.seating(leg.number))),
                        progress.is_live(pairing.round),
                    )
                    if (
                        is_live or league.webhook_format == WebhookFormat.JSON
                    ):  # or a round's start floods a channel
                        post("game_started", meeting, board=board, players=players, match=leg.match_id)
        result = pairing.result and [pairing.result.kind, *pairing.result.ranks, *pairing.result.scores]
        if result != division.posted.get(str(pairing.id)):
            division.posted[str(pairing.id)] = result
            post("result", Meeting(progress, pairing))
    if division.posted != before:
        division.save(update_fields=["posted"])


def post_announcement(league: League, message: ChatMessage) -> None:
    _queue(
        league, "post", {"season": queries.last_number(league.latest_season()), "post": posts.shown(message)}
    )


def post_season(league: League, season: Season, kind: str) -> None:
    if league.webhook:
        _queue(league, kind, {"season": season.number, "divisions": queries.season(season)["divisions"]})


def _queue(league: League, kind: str, news: Mapping[str, Any]) -> None:
    if league.webhook:
        body = {"type": kind, "league": {"id": league.id, "name": league.name}, **news}
        with connection.cursor() as cursor:
            cursor.execute(NEXT_ID)
            (pk,) = cursor.fetchone()
        league.deliveries.create(
            pk=pk, body=orjson.loads(orjson.dumps(body, option=orjson.OPT_UTC_Z)), due_at=timezone.now()
        )


def deliver(league_id: str) -> None:
    """The oldest first, and for a moment only. The sweep asks again for the rest."""
    until = time.monotonic() + 1
    with DELIVERING.held_if_free(league_id) as is_held:
        while is_held and time.monotonic() < until and _deliver_oldest(league_id):
            pass


def _deliver_oldest(league_id: str) -> bool:
    """No row is held while the receiver takes its time, so an admin can change the address meanwhile."""
    delivery = Delivery.objects.filter(league=league_id).select_related("league").first()
    if not delivery or delivery.due_at > timezone.now():
        return False
    trouble, attempts = _send(delivery), delivery.attempts + 1
    # It has a new secret once its address has changed, and then the post goes to that address too.
    unchanged = League.objects.filter(pk=league_id, webhook_secret=delivery.league.webhook_secret)
    own = Delivery.objects.filter(pk=delivery.pk, league__in=unchanged)
    if trouble and attempts < ATTEMPTS:
        own.update(attempts=attempts, due_at=timezone.now() + FIRST_WAIT * 2 ** (attempts - 1))
    else:
        own.delete()
    unchanged.exclude(webhook_trouble=trouble).update(webhook_trouble=trouble)
    return not trouble


def _send(delivery: Delivery) -> str:
    """Returns what went wrong."""
    league = delivery.league
    body = orjson.dumps(chat_formats.written(league.webhook_format, {"id": delivery.pk} | delivery.body))
    signature = hmac.new(league.webhook_secret.encode(), body, "sha256").hexdigest()
    headers = {
        "Content-Type": "application/json",
        "X-Yonder-Signature": f"sha256={signature}",
    }
    return outbound.post(league.webhook, body, headers, is_trusted=True, seconds=TIMEOUT).trouble
