from itertools import count
from pathlib import Path
from random import Random

import pytest

import games
from games import CHANCE, catalog, lines
from tests.support.client import refusal
from tests.support.club import eventually
from tests.support.files import pinned
from tests.support.playing import Sitting, play
from yonder.reviews import chances, history
from yonder.reviews.engine import judging
from yonder.reviews.engine.__main__ import answer
from yonder.reviews.topics import topics

# In Drop Four, Red has three in column a, and Yellow is to move.
THREAT = [[0, "a"], [1, "b"], [0, "a"], [1, "b"], [0, "a"]]
ITALIAN = ["e2e4", "e7e5", "g1f3", "b8c6", "f1c4", "f8c5", "c2c3", "g8f6", "d2d3", "d7d6", "b1d2", "a7a6"]
numbers = count()


@pytest.fixture
def trio(club):
    """New members, whose matches in play are only those of the test."""
    number = next(numbers)
    return club.members(*(f"{name}{number}" for name in ("red", "yellow", "watcher")))


def blundered(red, yellow, **terms):
    match = red.create(yellow, line=THREAT, **terms)
    assert [yellow.move(match, "g").status_code, red.move(match, "a").status_code] == [201, 201]
    return match


def settled(client, route):
    found = eventually(lambda: (reply := client.get(route).json())["status"] != "running" and reply, 120)
    assert found["status"] == "done"
    return found


def reviewed(client, match):
    assert client.post(f"matches/{match}/review/").status_code in (200, 202)
    return settled(client, f"matches/{match}/review/")


def advised(client, route, **question):
    asked = client.post(route, **question)
    assert asked.status_code in (200, 202), asked.text
    return settled(client, f"advice/{asked.json()['id']}/")


def test_a_review_marks_the_blunder_and_is_shared_by_all_who_see_the_match(club, trio):
    red, yellow, watcher = trio
    match = blundered(red, yellow, visibility="private")
    route = f"matches/{match}/review/"
    assert red.get(route).json()["status"] == "none"
    blunder, win = (review := reviewed(red, match))["moves"]
    assert (blunder["seat"], blunder["flaw"], blunder["better"][0]["move"]) == (1, "blunder", "a")
    assert (win["flaw"], win["better"], win["chances"]) == (None, [], [1, 0])
    again = yellow.post(route)
    assert (again.status_code, again.json()) == (200, review)

    for asked in (watcher.get(route), watcher.post(route), watcher.post(f"matches/{match}/advice/", at=3)):
        assert refusal(asked) == (404, "not_found")
    study = red.post("studies/", title="Lessons").json()["id"]
    chapter = red.post(f"studies/{study}/chapters/", match=match).json()["id"]
    for player in red, yellow:
        assert refusal(club.visitor().get(route, chapter=chapter)) == (404, "not_found")
        player.post(f"studies/{study}/consents/", match_ids=[match], visibility="unlisted")
    assert club.visitor().get(route, chapter=chapter).json() == review
    assert refusal(club.visitor().post(f"{route}?chapter={chapter}")) == (401, "not_authenticated")
    for pid, command in club.family().items():
        if "yonder web" in command and (maps := Path(f"/proc/{pid}/maps")).exists():
            assert "llvmlite" not in maps.read_text()


@pytest.mark.thorough
def test_a_review_goes_on_after_its_worker_is_killed(club, trio):
    red = trio[0]
    [match] = red.imported(b"1. f3 e5 2. g4 Qh4# 0-1")["matches"]
    route = f"matches/{match}/review/"
    assert red.post(route).status_code == 202
    early = eventually(lambda: red.get(route).json()["moves"], 120)
    club.kill(r"--queue=jobs|reviews\.engine")
    assert red.get(route).json()["status"] == "running"
    moves = settled(red, route)["moves"]
    for kept, found in zip(moves, early, strict=False):  # the graph is smoothed by what comes later
        assert kept | {"chances": None} == found | {"chances": None}
    assert [move["move"] for move in moves] == ["f2f3", "e7e5", "g2g4", "d8h4"]
    assert moves[2]["flaw"] == "blunder"
    assert red.delete(f"matches/{match}/import/").status_code == 204


def test_advice_in_a_variation_and_on_a_move(trio):
    red, yellow, watcher = trio
    match = blundered(red, yellow)
    route, start = f"matches/{match}/advice/", red.events(match)[-3]["seq"]
    won = advised(watcher, route, at=start, moves=["b"])
    assert (won["seat"], won["best"]["move"], won["chances"]) == (0, "a", 1)
    assert advised(watcher, route, at=start, move="f")["flaw"] == "blunder"
    for question, expected in [
        ({}, (422, "not_allowed")),
        ({"at": 99}, (400, "bad_request")),
        ({"at": start, "moves": [7]}, (400, "bad_request")),
        ({"at": start, "moves": ["z"]}, (422, "illegal")),
        ({"at": start, "move": "z"}, (422, "illegal")),
        ({"at": start, "seat": 0}, (422, "out_of_turn")),
    ]:
        assert refusal(watcher.post(route, **question)) == expected, question
    for ticket in ("nothing", won["id"]):
        assert refusal(red.get(f"advice/{ticket}/")) == (404, "not_found")


def test_there_is_no_help_on_a_match_in_play_or_on_a_copy_of_it(trio):
    white, black, watcher = trio
    match = white.create(black, game="chess")
    for number, move in enumerate(ITALIAN):
        assert trio[number % 2].move(match, move).status_code == 201
    study = watcher.post("studies/", title="Live").json()["id"]
    chapter = watcher.post(f"studies/{study}/chapters/", match=match).json()["id"]
    line = [[number % 2, move] for number, move in enumerate(ITALIAN)]

    def is_refused(reply):
        return refusal(reply) == (422, "not_allowed") and "in play" in reply.json()["detail"]

    for one in (white, watcher):
        assert is_refused(one.get(f"matches/{match}/review/"))
        assert is_refused(one.post(f"matches/{match}/review/?chapter={chapter}"))
        assert is_refused(one.post(f"matches/{match}/advice/", at=4, moves=["e7e5"]))
        [copy] = one.imported(one.get(f"matches/{match}/export/", **{"as": "pgn"}).content)["matches"]
        assert is_refused(one.post(f"matches/{copy}/review/"))
        assert is_refused(one.post(f"matches/{copy}/advice/", moves=["b2b4"]))
        assert is_refused(one.post(f"matches/{one.create({'bot': 1}, game='chess', line=line)}/hint/"))
    [other] = white.imported(b"1. d4 *")["matches"]
    transposed = [ITALIAN[2], ITALIAN[3], *ITALIAN[:2], *ITALIAN[4:]]
    assert is_refused(white.post(f"matches/{other}/advice/", at=2, moves=transposed))
    # Games meet by chance: a player's in the opening, and anyone else's on their way elsewhere.
    onwards = [*ITALIAN, "h2h3", "h7h6", "a2a3"]
    for one, moves, status in (white, ITALIAN[:8], 202), (watcher, onwards, 202), (white, onwards, 422):
        assert (
            one.post(f"matches/{copy if one is watcher else other}/advice/", at=2, moves=moves).status_code
            == status
        )

    black.act(match, "resign")
    assert watcher.post(f"matches/{copy}/advice/").status_code == 202


def test_an_outsider_learns_nothing_of_a_private_match_and_its_players_get_no_help(trio):
    white, black, outsider = trio
    moves = ["c2c4", "c7c5", "b1c3", "b8c6", "g2g3", "g7g6", "f1g2", "f8g7", "a2a3", "a7a6", "a1b1", "a8b8"]
    match = white.create(black, game="chess", visibility="private")
    for number, move in enumerate(moves):
        assert trio[number % 2].move(match, move).status_code == 201
    [copy] = outsider.imported(f"{' '.join(moves)} *".encode())["matches"]
    for route in f"matches/{copy}/advice/", f"matches/{copy}/review/":
        assert outsider.post(route).status_code == 202
        assert refusal(black.post(route)) == (422, "not_allowed")
    assert refusal(white.get(f"matches/{copy}/review/")) == (422, "not_allowed")
    black.act(match, "resign")
    assert white.get(f"matches/{copy}/review/").status_code == 200
    outsider.delete(f"matches/{copy}/import/")


def test_a_match_of_more_than_a_thousand_moves_is_reviewed(trio):
    [match] = trio[0].imported(b"Nf3 Nf6 Ng1 Ng8 " * 300 + b"1-0")["matches"]
    assert trio[0].post(f"matches/{match}/review/").status_code == 202
    eventually(lambda: trio[0].get(f"matches/{match}/review/").json()["moves"], 120)
    assert trio[0].delete(f"matches/{match}/import/").status_code == 204


def test_hints_are_for_the_player_of_an_unrated_game_against_a_bot(trio):
    red, yellow, watcher = trio
    route = f"matches/{red.create({'bot': 1}, line=[*THREAT, [1, 'g']])}/hint/"
    assert advised(red, route)["best"]["move"] == "a"
    assert refusal(watcher.post(route)) == (403, "no_seat")
    for match in (red.create(yellow), red.create(yellow, {"bot": 1}, game="rummy", options={"players": 3})):
        assert refusal(red.post(f"matches/{match}/hint/")) == (422, "not_allowed")


def test_a_race_lists_the_best_words_that_each_seat_missed(trio):
    [match] = trio[0].imported(pinned("word-hunt"))["matches"]
    missed = reviewed(trio[0], match)["missed"]
    first = [word for word in missed if word["seat"] == 0]
    assert (len(first), first[0]["text"], first[0]["points"]) == (10, "ARIETTES", 8)
    claimed = {(event["actor"], event.get("text")) for event in trio[0].events(match)}
    assert claimed.isdisjoint((word["seat"], word["text"]) for word in missed)


def test_a_draw_from_the_stock_is_not_judged_by_the_card_that_came():
    game = games.load("rummy")
    dealt = game.play(game.start(), CHANCE, game.roll(game.start(), Random(1)))
    [seat] = game.to_move(dealt)
    worlds = [game.redraw(dealt, seat, Random(number)) for number in range(100, 104)]
    assert len({play(game, "draw", world).round.picked for world in worlds}) > 1
    first, *others = (judging.judge(game, world, seat, "draw") for world in worlds)
    assert others == [first] * 3


MOST_SEATS = [
    (slug, {"players": counts[-1]})
    for slug, kit in catalog.kits().items()
    if len(counts := kit.rules.seat_counts()) > 1
]


@pytest.mark.parametrize(("slug", "options"), [*((slug, {}) for slug in games.slugs()), *MOST_SEATS], ids=str)
def test_every_game_can_be_reviewed_after_a_takeback_and_a_resignation(slug, options, monkeypatch):
    for look in ("GLANCE", "STUDY"):
        monkeypatch.setattr(judging, look, judging.Look(0.002, 2))
    sitting, rng = Sitting(slug, options), Random(2)
    game, log = sitting.game, sitting.log
    movers = list(sitting.play_at_random(rng, 4))
    for _ in range(8 * game.is_race):
        sitting.wait(10)  # for letters to pile up
    if log.match.terms.takebacks and not log.match.over:
        sitting.agree(movers[-1], "takeback")
        list(sitting.play_at_random(rng, 3))
    while not log.match.over:
        sitting.act(min(log.match.active), "resign")

    findings = []
    for seq, at, about in topics(log)[-3:]:
        found = about | answer(slug, game.options, False, history.line_to(log, at), **about)
        findings.append(found | {"seq": seq})
        lines.follow(game, log.at(at).state, [(one["actor"], one["move"]) for one in found.get("better", ())])
    assert findings
    assert {one["seq"] for one in findings} <= {one.seq for one in history.played(log)}
    if game.is_race:
        assert findings[-1]["words"]
        return
    assert all(bool(one["flaw"]) == bool(one["better"]) for one in findings)
    for shares in chances.along(log, findings):
        assert min(shares) >= 0
        assert sum(shares) / len(game.team(0)) == pytest.approx(1, abs=0.01)


def graph(sitting, *findings):
    """Each finding is a seat, its chances and its loss, for the match's last moves."""
    seqs = [one.seq for one in topics(sitting.log)][-len(findings) :]
    names = ("seq", "seat", "chances", "loss")
    found = [dict(zip(names, (seq, *one), strict=True)) for seq, one in zip(seqs, findings, strict=True)]
    return list(chances.along(sitting.log, found))


def test_the_graph_falls_by_what_a_flaw_lost_though_each_search_flatters_its_mover():
    sitting = Sitting()
    sitting.play("a b c d")
    shown = graph(sitting, (0, 0.8, 0), (1, 0.8, 0), (0, 0.6, 0.2), (1, 0, 0.9))
    assert [red for red, _ in shown] == [0.5, 0.5, 0.3, 1]


def test_of_three_seats_none_is_out_until_it_leaves_and_its_stand_in_is_not_judged():
    sitting = Sitting("dots-and-boxes", {"players": 3})
    sitting.play("a1-a2 c1-c2 e1-e2")
    sitting.act(0, "resign")
    sitting.move(0, "a3-a4", by_bot=True)
    sitting.play("c3-c4")
    assert [topic.about["seat"] for topic in topics(sitting.log)] == [0, 1, 2, 1]
    shown = graph(sitting, (0, 0, 0), (1, 0, 0), (2, 0, 0), (1, 0, 0))
    assert shown == [[0.333] * 3] * 3 + [[0, 0.5, 0.5]]
