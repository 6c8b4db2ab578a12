"""Each game to its end, by thumb, through the targets that its scene names.

Set YONDER_SCREENSHOTS to a folder to get pictures of each game's start, middle and end.
"""

import json
import os
import re
from functools import partial
from pathlib import Path

from playwright.sync_api import expect

import games
from games import bots, catalog, pictures
from tests.browser.person import PHONE
from tests.browser.sample import each_game
from tests.support.club import eventually

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 660}}
MIDDLE = 6  # moves
FEW_WORDS = 3  # after which the table falls quiet
SHORT = {
    "black-hole": {"setup": "r1:7.26/r2:7.33/r3:recovered/b1:7.5/b2:pad/b3:recovered red"},
    "black-path": {"rows": 4, "cols": 4},
    "chess960": {"position": 629},
    "dots-and-boxes": {"rows": 2, "cols": 3},
    "drunkards-walk": {"setup": "r:4.0,5.1,6.0/b:4.12,5.14,6.18 red"},
    "rummy": {"target": 1},
    "word-hunt": {"idle_seconds": 5},
    "word-thief": {"target": 10, "flip_seconds": 1},
}
# Short games, for where the pinned one is long. "2=e2e4" names the seat, where several are to move.
LINES = {
    "amazons": """a4-f9/d9 g10-e10/e9 g1-b6/b7 j7-j10/i9 j4-j9/i10 a7-a10/b10 b6-c6/c9 a10-a1/b2 d1-b1/a2
        d10-c10/d10 c6-d7/b9 e10-h10/g10 f9-h9/g9""",
    "bughouse": "0=e2e4 1=d7d5 2=e2e4 3=d7d5 0=e4d5 2=g1f3 3=P@e3 1=d8d5 2=P@d7 3=a7a6 2=d7e8q",
    "chess": "e2e4 e7e5 g1f3 d7d6 f1c4 c8g4 b1c3 g7g6 e1g1 a7a6 f3e5 g4d1 c4f7 e8e7 c3d5",
    "chess960": "e2e4 g7g5 f1c4 f8h6 e1g1 h8g6 d1h5 g6f4 c4f7",
    "chinese-checkers": """c1-e7 n2-m6 c2-e8 m6-n2 a1-e5 n2-m6 c3-e9 n1-n2 d3-f8 m6-n1 d1-f4 n1-m5 d2-f7 o1-n1
        d4-f9 m5-o1 b1-c2 o1-m7 b2-d2 n2-o1 c2-g4 m7-n2 d2-e6""",
    "crazyhouse": "e2e4 d7d5 e4d5 d8d5 P@d7 P@e3 d7e8q",
    "labyrinth": "d1 d9 e7h c9 d2 c8 e1v c7 d3 c6 d4 c5 c4 c3 c5 c2 c6 c1",
}


def pinned_moves(slug):
    line = []
    for event in json.loads((catalog.kit(slug).folder / "pinned.json").read_text())["events"]:
        if event["kind"] == "takeback":
            line = [move for move in line if move["seq"] <= event["to"]]
        elif event["kind"] == "move":
            line.append(event)
    return [(move["actor"], move["move"]) for move in line]


def script_of(slug):
    if slug not in LINES:
        return [] if slug in SHORT else pinned_moves(slug)
    moves = (move.rpartition("=") for move in LINES[slug].split())
    return [(int(seat or number % 2), move) for number, (seat, _, move) in enumerate(moves)]


def next_move(match, script):
    """Follows the script as long as the dice agree, and bots' advice after that."""
    played = [(p.move.actor, p.move.data["move"]) for p in match.position.backwards() if p.move][::-1]
    if script and played == script[: len(played)]:
        return script[len(played)]
    seat = match.seats_to_move[0]
    return seat, bots.choose(match.game, match.state, seat, 1 + 3 * seat if match.game.is_race else 4, 0.05)


def seat_people(club, person, game):
    host, fields = person(club, reduced_motion="reduce", **SMALL_PHONE), SHORT.get(game.slug, {})
    fields = {f"option_{name}": value for name, value in fields.items()}
    if not (game.simultaneous or game.has_secrets):
        host.start(game.slug, "Someone at this screen", **fields)
        return [host] * game.seats
    friends = [person(club, reduced_motion="reduce", **SMALL_PHONE) for _ in range(game.seats - 1)]
    host.start(game.slug, "A friend, by link", **fields, **{"clock": "30+20"} if game.live_clock else {})
    for friend in friends:
        friend.follow(host.page.url)
    return [host, *friends]


def ways_to_spell(art, pieces, word, spots, used=()):
    if not word:
        yield used
    for spot in set(spots) - set(used):
        if word.startswith(letters := art.sprites[pieces[spot]].letters.lower()):
            yield from ways_to_spell(
                art, pieces, word[len(letters) :], art.speller.links[spot], (*used, spot)
            )


def enter_word(player, match, move):
    """Tiles are tapped, and in a crossword their squares too. Where tiles keep moving, the word is typed."""
    scene, art = player.state()["scene"], pictures.art(match.game)
    if art.speller and art.speller.links:
        player.touch(*next(ways_to_spell(art, scene["pieces"], move, art.speller.links)))
        player.page.get_by_role("button", name="OK", exact=True).tap()
        return
    if not (crossword := art.crossword):
        player.write(move)
        return
    first, way, word = re.fullmatch(r"(\w+)([hv]):(\w+)", move).groups()
    line, rack = next(line for line in crossword.lines[way] if first in line), scene["rack"]["letter"]
    laid = [
        (square, letter)
        for square, letter in zip(line[line.index(first) :], word, strict=False)
        if not scene["pieces"].get(square, "").endswith(f"-{letter}")
    ]
    for square, letter in laid:
        rack.remove(tile := next(spot for spot in rack if scene["pieces"][spot] == f"tile-{letter}"))
        player.touch(tile, square)
    for square, letter in laid:
        expect(player.spot(square)).to_have_attribute(
            "aria-label", re.compile(f"^{square}, {letter.upper()}")
        )
    player.page.get_by_role("button", name="Play", exact=True).tap()


def is_middle(match, seat, moves):
    if match.game.is_race:
        return moves >= 2
    return moves >= MIDDLE and match.last_move_of(seat ^ 1) > match.last_move_of(seat)


def is_told_without_scrolling(player):
    """Each line of the recap is above the bar at the bottom, or in it."""
    return player.page.evaluate("""() => {
      scrollTo(0, 0);
      const bar = document.getElementById("shortcuts");
      const isInView = (line) => line.getBoundingClientRect().bottom < bar.getBoundingClientRect().top + 4;
      const isInBar = (line) => bar.querySelector("[data-more]")?.dataset.more.includes(line.textContent);
      const lines = [...document.querySelectorAll("#recap p")];
      return lines.length > 0 && lines.every((line) => isInView(line) || isInBar(line));
    }""")


def photograph(player, slug, moment):
    if folder := os.environ.get("YONDER_SCREENSHOTS"):
        player.page.evaluate("scrollTo(0, 0)")
        player.page.screenshot(path=Path(folder) / f"{slug}-{moment}.png")


@each_game()
def test_a_whole_game(club, person, slug):
    people = seat_people(club, person, games.load(slug))
    stored, script, host = club.follow(people[0].match), script_of(slug), people[0]
    expect(host.page.locator("#tips")).to_contain_text("win")
    photograph(host, slug, "1-start")
    for one in set(people):
        one.page.get_by_role("button", name="Dismiss the tips").tap()

    moves, is_past_middle = 0, False
    while not (match := eventually(lambda: ((now := stored()).over or now.seats_to_move) and now)).over:
        seat, move = next_move(match, script)
        if not is_past_middle and is_middle(match, seat, moves):
            is_past_middle = True
            people[seat].reaches(match.seq)
            expect(people[seat].page.locator("#recap p").first).to_be_visible()
            eventually(partial(is_told_without_scrolling, people[seat]))
            photograph(people[seat], slug, "2-middle")
        if slug == "word-hunt" and moves >= FEW_WORDS:
            move = None
        moves += bool(move)
        if move in match.game.legal_moves(match.state, seat):
            people[seat].play(move)
            continue
        if move:
            people[seat].reaches(match.seq)
            enter_word(people[seat], match, move)
        eventually(lambda: (now := stored()).seq > match.seq and not now.awaits_verdict)

    winners = match.outcome.winners
    for seat, one in enumerate(people):
        expect(one.page.get_by_role("button", name="Rematch")).to_be_visible()
        if people.count(one) > 1:
            one.sees(f"Won by {match.game.sides[winners[0]]}" if winners else "Draw")
        else:
            one.sees("You won" if seat in winners else "You lost" if winners else "Draw")
    photograph(host, slug, "3-end")
    assert host.state()["outcome"]["ranks"] == list(match.outcome.ranks)
    assert winners or not match.game.is_race  # so words were found
    host.check_page(["dark"])  # its first position is checked in light, with its other pages
