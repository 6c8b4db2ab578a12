import pytest

from tests.support.accounts import bot_of
from tests.support.client import refusal
from tests.support.club import Club
from yonder.web import limits


@pytest.fixture(scope="module")
def strict(club):
    """A web process with its rate limits on."""
    with Club(club.folder) as web:
        del web.environment["YONDER_RATE_LIMITS"]
        yield web.start("web")


def statuses(limit, attempt):
    """Of the last attempt that the limit allows, and of the next."""
    return [attempt(number).status_code for number in range(limit.most + 1)][-2:]


def test_logins(strict):
    visitor = strict.visitor()
    assert statuses(limits.LOGINS, lambda n: visitor.log_in("Target" if n % 2 else "target")) == [200, 429]
    assert visitor.log_in("someone-else").status_code == 200


def test_sign_ups(strict):
    assert statuses(limits.SIGN_UPS, lambda n: strict.visitor().sign_up(f"crowd{n}")) == [200, 429]


def test_guests(strict):
    assert statuses(limits.GUESTS, lambda n: strict.visitor().submit("/games/drop-four/")) == [200, 429]


def test_new_matches(strict):
    [eager] = strict.members("eager")
    terms = {"game": "chess", "seats": [{"user": "eager"}] * 2}
    assert statuses(limits.NEW_MATCHES, lambda n: eager.post("matches/", **terms)) == [201, 429]
    assert refusal(eager.post("matches/", **terms)) == (429, "rate_limited")


def test_chat(strict, north, south):
    route, talker = f"matches/{north.create(south)}/chat/", north.at(strict)
    assert statuses(limits.CHAT, lambda n: talker.post(route, text="hello")) == [201, 429]


def test_frames(strict, north, south):
    with north.at(strict).socket(north.create(south)) as socket:
        for _ in range(limits.FRAMES.most + 1):
            socket.connection.send("noise")
        codes = [socket.answer()["code"] for _ in range(limits.FRAMES.most + 1)]
    assert codes[-2:] == ["bad_request", "rate_limited"]


def test_matches_among_bots_imports_and_reviews_at_once(new_club):
    """With no worker, so that none of them ends."""
    del new_club.environment["YONDER_RATE_LIMITS"]
    [fan] = new_club.start("web").members("fan")
    replies = [
        fan.post("matches/", game="chess", seats=[{"bot": 5}] * 2)
        for _ in range(limits.BOT_MATCHES_AT_ONCE + 1)
    ]
    assert [reply.status_code for reply in replies[-2:]] == [201, 429]
    imports = [fan.start_import(b"1. e4").status_code for _ in range(limits.IMPORTS_AT_ONCE + 1)]
    assert imports[-2:] == [202, 429]
    ended = [fan.create({"user": "fan"}) for _ in range(limits.REVIEWS_AT_ONCE + 1)]
    for match in ended:
        for column in "abababa":
            fan.move(match, column)
    assert [fan.post(f"matches/{match}/review/").status_code for match in ended][-2:] == [202, 429]
    assert statuses(limits.ADVICE, lambda n: fan.post(f"matches/{ended[0]}/advice/", at=4)) == [202, 429]


def test_studies_and_their_exports(strict):
    [scholar] = strict.members("scholar")
    assert statuses(limits.STUDIES, lambda n: scholar.post("studies/", title="More")) == [201, 429]
    assert statuses(limits.EXPORTS, lambda n: scholar.get("players/scholar/export/")) == [200, 429]


def test_a_members_bots_share_one_allowance_of_advice(club, strict):
    keeper = club.visitor()
    keeper.sign_up("bot-keeper")
    bots = [bot_of(keeper, name).at(strict) for name in ("asking", "prying")]
    match = bots[0].create({"user": bots[0].name})
    bots[0].act(match, "resign", seat=0)
    assert statuses(limits.ADVICE, lambda n: bots[n % 2].post(f"matches/{match}/advice/"))[1] == 429
