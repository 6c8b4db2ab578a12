"""Each game to its end, by thumb, through the targets that its scene names."""

import json

import pytest
from playwright.sync_api import expect

import games
from games import CHANCE, bots, catalog
from tests.browser.person import PHONE


def surviving_moves(record):
    line = []
    for event in record["events"]:
        if event["kind"] == "takeback":
            line = [move for move in line if move["seq"] <= event["to"]]
        elif event["kind"] == "move":
            line.append(event)
    return line


@pytest.mark.parametrize("slug", games.slugs())
def test_a_whole_game(club, person, slug):
    """Follows the pinned game as long as the dice agree, and bots' advice after that."""
    game, host = games.load(slug), person(club, reduced_motion="reduce", **PHONE)
    if game.simultaneous:
        host.start(slug, "A friend, by link", clock="30+20")
        people = [host, *(person(club, reduced_motion="reduce") for _ in range(game.seats - 1))]
        for friend in people[1:]:
            friend.follow(host.page.url)
    else:
        host.start(slug, "Someone at this screen")
        people = [host] * game.seats

    script = surviving_moves(json.loads((catalog.kit(slug).folder / "pinned.json").read_text()))
    log, state, seen = club.visitor(), game.start(), 0
    while True:
        for event in log.events(host.page.url.split("/")[4], after=seen):
            seen = event["seq"]
            if event["kind"] == "move":
                state = game.play(state, event["actor"], event["move"])
                script = script[1:] if script and script[0]["move"] == event["move"] else []
        if not (movers := game.to_move(state)):
            break
        assert CHANCE not in movers
        seat = script[0]["actor"] if script else movers[0]
        people[seat].play(script[0]["move"] if script else bots.choose(game, state, seat, 1 + 3 * seat, 0.1))

    for one in set(people):
        expect(one.page.get_by_role("button", name="Rematch")).to_be_visible()
    assert host.state()["outcome"]["ranks"] == list(game.outcome(state).ranks)
    host.check_page()
