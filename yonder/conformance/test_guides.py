"""Every game tells what has happened since a seat's last move, and has tips for a first match."""

import random
import re
from collections.abc import Mapping
from typing import Any

import games
from games import guides, pictures
from yonder.conformance.playing import has_words
from yonder.conformance.sitting import Sitting


def names_only_seats(text: str, seats: int) -> bool:
    return all(name.isdigit() and int(name) < seats for name in re.findall(r"\{(.*?)\}", text))


def fixed_pieces(state: Mapping[str, Any]) -> dict[str, str]:
    """Those on the boards' own spots, which leaves out dice and cards."""
    spread = {spot.id for spot in state["scene"].spots}
    return {spot: piece for spot, piece in state["scene"].pieces.items() if spot not in spread}


def test_all_that_happened_since_a_seats_move_is_told_and_marked(
    slug: str, options: Mapping[str, object]
) -> None:
    sitting = Sitting(slug, options)
    game = sitting.game
    left: dict[int, dict[str, str]] = {}  # by seat, the pieces after its last move
    movers: dict[int, set[int]] = {seat: set() for seat in range(game.seats)}  # since then
    for mover in sitting.play_at_random(random.Random(slug), longest=12 if has_words(game) else 40):
        sitting.judge()
        left[mover], movers[mover] = fixed_pieces(sitting.seen_by(mover)), set()
        for other in set(movers) - {mover}:
            movers[other].add(mover)
        for seat in None, *sitting.match.seats_to_move:
            state = sitting.seen_by(seat)
            recap, lines = state["recap"], state["recap"]["lines"]
            assert lines or game.is_race or (game.simultaneous and seat is not None)
            assert all(line["text"].endswith(".") for line in lines)
            assert names_only_seats(recap["warning"] + "".join(line["text"] for line in lines), game.seats)
            if seat is None or game.simultaneous:
                continue
            assert movers[seat] <= {line["seat"] for line in lines}
            was, now = left.get(seat), fixed_pieces(state)
            if was is not None:
                changed = {spot for spot in {*was, *now} if was.get(spot) != now.get(spot)}
                assert changed <= {*recap["spots"], *recap["hits"]}


def test_each_seat_has_a_few_short_tips(slug: str, options: Mapping[str, object]) -> None:
    game, sitting = games.load(slug, options), Sitting(slug, options)
    fixed = [spot for board in pictures.art(game).boards for spot in board.spots]
    for seat in range(game.seats):
        tips, spots = guides.tips(game, seat), [*fixed, *sitting.seen_by(seat)["scene"].spots]
        assert 1 <= len(tips) <= 5
        assert all(tip.text and names_only_seats(tip.text, game.seats) for tip in tips)
        assert {spot for tip in tips for spot in tip.spots} <= {spot.id for spot in spots}
