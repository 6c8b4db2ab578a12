"""A long match that is over has a snapshot, so that opening it takes no replay. That is only a cache.

A snapshot is signed with the secret key and the code that folded it. So after an upgrade it is not used, and
the first opening of its match asks for a new one.
"""

import hmac
import logging
import sys
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.db import transaction
from django.utils.crypto import salted_hmac

import games
from games import catalog
from records.database import Database
from records.followers import Follower
from records.log import Log
from records.match.state import MatchState
from records.models import Match, Snapshot
from records.packing import PackedLog, pack
from records.table import PAGE

logger = logging.getLogger(__name__)

READ = "SELECT content, signature FROM records_snapshot WHERE match_id = %s"
ASK = """
INSERT INTO records_backlog (follower, match_id)
SELECT %s, id FROM records_match WHERE id = %s FOR KEY SHARE SKIP LOCKED RETURNING id
"""


def is_wanted(match: MatchState) -> bool:
    return match.seq >= PAGE and match.over


FOLLOWER = Follower("snapshots", lambda steps: is_wanted(steps[-1]))


@cache
def code_digest() -> str:
    """It goes by content, so all of a club's machines agree."""
    folders = [Path(__file__).parent, Path(games.__file__).parent]
    folders += [kit.folder for kit in catalog.kits().values()]  # plug-ins are elsewhere
    paths = {path for folder in folders for path in folder.rglob("*.py") if path.is_file()}
    contents = sorted(sha256(path.read_bytes()).hexdigest() for path in paths)
    return sha256(repr([sys.version_info[:2], contents]).encode()).hexdigest()


def _signature(match_id: str, content: bytes) -> str:
    return salted_hmac(f"snapshot {match_id} {code_digest()}", content, algorithm="sha256").hexdigest()


def store(match_id: str, log: Log) -> None:
    """Does nothing for a match that needs none, cannot be packed, or has been deleted meanwhile."""
    if not is_wanted(log.match):
        return
    try:
        content = pack(log)
    except Exception as error:  # a plug-in's code runs here, and nothing may fail for a cache's sake
        logger.warning("Match %s gets no snapshot: %r", match_id, error)
        return
    with transaction.atomic():
        if Match.objects.filter(id=match_id).select_for_update(no_key=True).values("id"):
            Snapshot(match_id=match_id, content=content, signature=_signature(match_id, content)).save()


async def read(database: Database, match_id: str) -> PackedLog | None:
    for content, signature in await database.rows(READ, [match_id]):
        if hmac.compare_digest(signature, _signature(match_id, content)):
            return PackedLog(content)
    return None


async def ask_for(database: Database, match_id: str) -> None:
    await database.rows(ASK, [FOLLOWER.name, match_id])


def forget_all() -> None:
    Snapshot.objects.all().delete()
