"""A move at event 2,000 of a match beside one at event 20, in turn, over sockets."""

import random
import tempfile
import time
from contextlib import ExitStack
from statistics import median

import games
from tests.benchmarks.rules import largest, long_match
from tests.support.club import Club

SLUGS = ("drop-four", "chess", "crazyhouse", "tafl", "chinese-checkers")
EARLY, LATE, SPAN, ROUNDS = 20, 2000, 40, 3


def repeat(socket, event):
    """Sends what made the event, if a seat did, and gives the ms until the new state has come."""
    if event.kind == "move" and not event.data.get("forced"):
        frame = {"type": "move", "move": event.data["move"]}
    elif event.kind == "offer":
        frame = {"type": "action", "action": "offer_takeback"}
    elif event.kind == "accept":
        frame = {"type": "action", "action": "accept", "offer": event.data["offer"]}
    else:
        return None
    sent = time.perf_counter()
    socket.send(seat=event.actor, **frame)
    socket.state_when(lambda state: state["seq"] >= event.seq)
    socket.frames.clear()
    return 1000 * (time.perf_counter() - sent)


def measure(player, slug):
    """Both matches follow one random line."""
    events, options = long_match(slug, random.Random(1)), largest(slug)
    others = [{"user": player.name}] * (games.load(slug, options).seats - 1)
    times = {EARLY: [], LATE: []}
    for _ in range(ROUNDS):
        with ExitStack() as stack:
            sockets = {}
            for start in times:
                match = player.create(*others, game=slug, options=options, clock=events[0].data["clock"])
                sockets[start] = stack.enter_context(player.socket(match))
                for event in events[: start - SPAN // 4]:
                    repeat(sockets[start], event)
            for step in range(-SPAN // 4, SPAN):
                for start, socket in sockets.items():
                    ms = repeat(socket, event := events[start + step])
                    times[start] += [ms] if ms and event.kind == "move" else []
    return map(median, times.values())


def main():
    print(f"| game | at event {EARLY} | at event {LATE:,} | ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, Club(folder) as club:
        [player] = club.start().members("player")
        for slug in SLUGS:
            early, late = measure(player, slug)
            print(
                f"| {games.load(slug).name} | {early:.1f} ms | {late:.1f} ms | {late / early:.2f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
