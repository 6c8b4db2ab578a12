"""A bystander plays blitz in a quiet club, and while one person repeats each of the costliest requests."""

import argparse
import multiprocessing
import os
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle
from statistics import median, quantiles

import games
from tests.benchmarks.costly import costly_requests
from tests.support.club import Club
from tests.support.playing import random_line

BLITZ = {"initial": 180, "increment": 2}
PAUSE, PLIES, TARGET = 0.02, 100, 5
LINE = [move for _, _, move in random_line(games.load("chess"), random.Random(1), PLIES)]


def move_times(players, seconds):
    """Milliseconds from sending each move until the opponent has it. Any refusal is an error."""
    times, end = [], time.monotonic() + seconds
    while time.monotonic() < end:
        match = players[0].create(players[1], game="chess", clock=BLITZ)
        with players[0].socket(match) as white, players[1].socket(match) as black:
            seq = white.wait_for("state")["state"]["seq"]
            for move, (mover, other) in zip(LINE, cycle([(white, black), (black, white)])):
                time.sleep(PAUSE)
                seq, sent = seq + 1, time.perf_counter()
                mover.send(type="move", move=move)
                seq = other.state_when(lambda state, seq=seq: state["seq"] >= seq)["seq"]
                times.append(1000 * (time.perf_counter() - sent))
                answer = mover.answer()
                assert answer["type"] == "ack", answer
        players[0].act(match, "resign")
    return times


def repeat(at_once, request, stop, count):
    os.nice(19)  # in real life, the sender has a machine of their own

    def again():
        while not stop.is_set():
            request()
            with count.get_lock():
                count.value += 1

    with ThreadPoolExecutor(at_once) as pool:
        for sender in [pool.submit(again) for _ in range(at_once)]:
            sender.result()


@contextmanager
def repeating(at_once, request):
    """In a process of its own, so that it does not slow the bystander's client."""
    fork = multiprocessing.get_context("fork")
    stop, count = fork.Event(), fork.Value("i")
    process = fork.Process(target=repeat, args=(at_once, request, stop, count))
    process.start()
    try:
        yield count
    finally:
        stop.set()
        process.join()
    assert process.exitcode == 0, "a costly request failed"


def p99(times):
    return quantiles(times, n=100, method="inclusive")[-1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=15, help="of play beside each request")
    parser.add_argument("--only", default="", help="a part of a request's name")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Club(folder) as club:
        players = club.start().members("north", "south")
        requests = costly_requests(club)
        quiet = move_times(players, 2 * options.seconds)
        print("| beside | at once | answered | p50 | p99 | slowest | p99 to quiet |\n" + "|---" * 7 + "|")

        def report(name, at_once, answered, times):
            figures = " | ".join(f"{figure:.1f} ms" for figure in (median(times), p99(times), max(times)))
            ratio = p99(times) / p99(quiet)
            print(f"| {name} | {at_once} | {answered} | {figures} | {ratio:.1f} |", flush=True)
            return ratio

        ratios = [report("nothing", "", "", quiet)]
        for name, (at_once, request) in requests.items():
            if options.only in name:
                with repeating(at_once, request) as count:
                    times = move_times(players, options.seconds)
                ratios.append(report(name, at_once, count.value, times))
    if max(ratios) > TARGET:
        raise SystemExit(f"The target is a ratio of at most {TARGET}.")


if __name__ == "__main__":
    main()
