"""Who is behind a socket: by API token, or by a browser's cookie.

These use the pool of the moves. Through the ORM, all handshakes would share one thread, and each would queue
for a connection behind every waiting page.
"""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY, get_user_model
from django.contrib.sessions.backends.db import SessionStore
from django.utils.crypto import constant_time_compare
from knox.crypto import hash_token

from records.database import Database
from records.match.refusal import Refusal
from yonder.web import cookies

HANDOVER = "after-"  # before a guest's old key, it names the row that leads to their new one
TOKEN = """
SELECT u.id, t.digest, u.password, u.manager_id IS NOT NULL
FROM knox_authtoken AS t JOIN accounts_user AS u ON u.id = t.user_id
WHERE t.digest = %s AND u.is_active
"""
SESSION = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > now()"
MEMBER = "SELECT id, password, manager_id IS NOT NULL FROM accounts_user WHERE id = %s AND is_active"
LAPSED = """
SELECT held.key FROM unnest(%s::bigint[], %s::text[], %s::text[]) AS held (user_id, key, password)
WHERE NOT EXISTS (
    SELECT FROM accounts_user AS u WHERE u.id = held.user_id AND u.is_active AND (
        EXISTS (SELECT FROM knox_authtoken WHERE digest = held.key)
        OR u.password = held.password
        AND EXISTS (SELECT FROM django_session WHERE session_key = held.key AND expire_date > now())))
"""


class Credential(NamedTuple):
    """What let a socket in."""

    user_id: int
    key: str  # a token's digest, or a session's key
    password: str  # its hash at the time, as a login ends when that changes
    is_managed: bool  # a pupil's account, which is sent no strangers' chat


async def credential_of(database: Database, scope: Any) -> Credential | None:
    """Refuses a bad token. A cookie counts only from the site's own pages."""
    headers = dict(scope["headers"])
    scheme, _, token = headers.get(b"authorization", b"").partition(b" ")
    if scheme.lower() == b"token":
        if rows := await database.rows(TOKEN, [hash_token(token.strip().decode("latin-1"))]):
            return Credential(*rows[0])
        raise Refusal("not_authenticated", "Invalid token.")
    origin, host = (headers.get(name, b"").decode("latin-1") for name in (b"origin", b"host"))
    is_own = origin in {f"http://{host}", f"https://{host}", *settings.CSRF_TRUSTED_ORIGINS}
    match_id = scope["url_route"]["kwargs"].get("id") if scope["path"].startswith("/ws/matches/") else None
    for key in cookies.session_keys(scope["cookies"], host) if is_own else ():
        if credential := await _of_session(database, key) or await _handed_over(database, key, match_id):
            return credential
    return None


async def _stored(database: Database, key: str) -> dict[str, Any]:
    rows = await database.rows(SESSION, [key])
    return SessionStore().decode(rows[0][0]) if rows else {}


async def _handed_over(database: Database, key: str, match_id: str | None) -> Credential | None:
    """A guest has just become a member. Their old cookie keeps only the seats that it had anyway."""
    handover = await _stored(database, HANDOVER + key) if match_id else {}
    return await _of_session(database, handover["key"]) if match_id in handover.get("matches", ()) else None


async def _of_session(database: Database, key: str) -> Credential | None:
    session = await _stored(database, key)
    for user_id, password, is_managed in await database.rows(MEMBER, [int(session.get(SESSION_KEY, 0))]):
        signed = get_user_model()(password=password).get_session_auth_hash()
        if constant_time_compare(session.get(HASH_SESSION_KEY, ""), signed):
            return Credential(user_id, key, password, is_managed)
    return None


async def renewed(database: Database, scope: Any) -> Credential | None:
    """None too if the database cannot say. The client then connects again, and is asked afresh."""
    try:
        return await credential_of(database, scope)
    except Refusal:
        return None


async def is_still_signed_in(database: Database, scope: Any) -> bool:
    return await renewed(database, scope) is not None


async def lapsed(database: Database, credentials: Collection[Credential]) -> set[str]:
    """The keys of those that no longer hold."""
    columns = [list(column) for column in zip(*credentials, strict=True)][:3]
    return {key for (key,) in await database.rows(LAPSED, columns)} if credentials else set()
