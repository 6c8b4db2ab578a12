"""The twins of tests/records/test_secrecy.py, stored in a real club and asked for by every way there is."""

import random
import re
import secrets
import time

import orjson
import pytest

from games import catalog
from records.append import APPEND, Append, batch_of
from yonder.conformance.twins import OTHER_SEED, attempts, twins, without_hashes

MATCH = """
INSERT INTO records_match (id, seed, visibility, created_at, game, options, rated, status, seq, head, to_move,
    updated_at, awaits_worker, event, event_round, event_path, fingerprint)
VALUES (%s, %s, 'public', '2026-01-01', %s, %s, false, 'waiting', 0, '', '{}', now(), false,
    '', '', '', '')
"""
SEAT = """
INSERT INTO records_seat (match_id, number, user_id, joined, alias)
SELECT %s, %s, id, true, '' FROM accounts_user WHERE username = %s
"""
VOLATILE = r'"now": ?\d+|value="\w{64}"|/event/\d+/|"next":"[^"]*"|data-loaded="[^"]*"|"bell-count".*'


def store(club, log, seed, players):
    match, game = secrets.token_hex(6), log.match.game
    with club.database() as database, database.transaction():
        database.execute(MATCH, [match, seed, game.slug, orjson.dumps(game.options).decode()])
        for number, player in enumerate(players):
            database.execute(SEAT, [match, number, player.name])
        database.execute(APPEND, [batch_of({match: Append(log.history)})])
    return match


def all_that_is_sent(match, viewer, admin, refused):
    seq = viewer.state(match)["seq"]
    routes = [
        "",
        "events/",
        "export/?as=json",
        "tree/?eyes=all&seat=1",
        *(f"?at={at}" for at in range(1, seq + 1, 3)),
    ]
    pages = [
        f"/matches/{match}/{page}"
        for page in ("", "picture.svg", "position.svg?eyes=all", "replay/", "embed/")
    ]
    sent = [
        viewer.http.get(path).text for path in (*pages, *(f"/api/v1/matches/{match}/{r}" for r in routes))
    ]
    sent += [viewer.move(match, move).text for move in refused]
    for at in range(1, seq + 1, 5):
        sent.append(viewer.post(f"matches/{match}/position/", at=at, eyes="all", seat=1, explore=True).text)
    with viewer.socket(match, "?after=0") as socket:
        socket.wait_for("state")
        sent.append(str(socket.frames))
    for page in f"match/{match}/change/", f"event/?match__id__exact={match}":
        shown = admin.http.get(f"/admin/records/{page}")
        assert shown.status_code == 200
        sent.append(shown.text)
    return [re.sub(VOLATILE, "", without_hashes(text.replace(match, "ID"))) for text in sent]


def is_legal(match, move):
    try:
        return bool(match.game.play(match.state, 0, match.game.spell(match.state, 0, move)))
    except ValueError:
        return False


@pytest.mark.parametrize("slug", [slug for slug, kit in catalog.kits().items() if kit.rules.has_secrets])
@pytest.mark.parametrize("seat", [0, None])
def test_no_route_frame_or_page_tells_twins_apart(club, admin, north, south, slug, seat):
    player = club.visitor()
    player.sign_up(f"{slug}-{seat}")
    [at_api] = club.members(player.name)
    at_api.http.cookies = player.http.cookies
    # Dated tomorrow, so that no timer or worker moves them on.
    tomorrow = round(1000 * (time.time() + 86_400))
    one, other = twins(slug, {}, seat, 20, random.Random(2), now=tomorrow)
    refused = [move for move in attempts(one.log, other) if not is_legal(one.match, move)][:15]
    seated = [at_api if seat == 0 else north, south]
    # Both before either is looked at, as a page counts the viewer's other matches.
    stored = [store(club, log, seed, seated) for log, seed in ((one.log, one.seed), (other, OTHER_SEED))]
    first, second = (all_that_is_sent(match, at_api, admin, refused) for match in stored)
    for one, other in zip(first, second, strict=True):
        assert one.splitlines() == other.splitlines()
    assert f'"seat": {orjson.dumps(seat).decode()}' in first[0]
