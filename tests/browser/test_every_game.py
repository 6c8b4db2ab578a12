"""Each game to its end, by thumb, through the targets that its scene names."""

import json

import pytest
from playwright.sync_api import expect

import games
from games import bots, catalog
from tests.browser.person import PHONE
from tests.support.club import eventually

SHORT = {
    "rummy": {"target": 1},
    "word-hunt": {"idle_seconds": 5},
    "word-thief": {"target": 10, "flip_seconds": 1},
}


def pinned_moves(slug):
    line = []
    for event in json.loads((catalog.kit(slug).folder / "pinned.json").read_text())["events"]:
        if event["kind"] == "takeback":
            line = [move for move in line if move["seq"] <= event["to"]]
        elif event["kind"] == "move":
            line.append(event)
    return [(move["actor"], move["move"]) for move in line]


def next_move(match, script):
    """Follows the pinned game as long as the dice agree, and bots' advice after that."""
    played = [(p.move.actor, p.move.data["move"]) for p in match.position.backwards() if p.move][::-1]
    if played == script[: len(played)] and not match.game.is_race:
        return script[len(played)]
    seat = match.seats_to_move[0]
    return seat, bots.choose(match.game, match.state, seat, 1 + 3 * seat, 0.1)


def seat_people(club, person, game):
    host, fields = person(club, reduced_motion="reduce", **PHONE), SHORT.get(game.slug, {})
    fields = {f"option_{name}": value for name, value in fields.items()}
    if not (game.simultaneous or game.has_secrets):
        host.start(game.slug, "Someone at this screen", **fields)
        return [host] * game.seats
    friends = [person(club, reduced_motion="reduce") for _ in range(game.seats - 1)]
    host.start(game.slug, "A friend, by link", **fields, **{"clock": "30+20"} if game.live_clock else {})
    for friend in friends:
        friend.follow(host.page.url)
    return [host, *friends]


@pytest.mark.parametrize("slug", games.slugs())
def test_a_whole_game(club, person, slug):
    people = seat_people(club, person, games.load(slug))
    stored, script = club.follow(people[0].match), pinned_moves(slug)
    while not (match := eventually(lambda: ((now := stored()).over or now.seats_to_move) and now)).over:
        seat, move = next_move(match, script)
        if move in match.game.legal_moves(match.state, seat):
            people[seat].play(move)
            continue
        if move:
            people[seat].reaches(match.seq)
            people[seat].write(move)
        eventually(lambda: (now := stored()).seq > match.seq and not now.awaits_verdict)

    for one in set(people):
        expect(one.page.get_by_role("button", name="Rematch")).to_be_visible()
    assert people[0].state()["outcome"]["ranks"] == list(match.outcome.ranks)
    assert match.outcome.winners or not match.game.is_race  # so words were found
    people[0].check_page()
