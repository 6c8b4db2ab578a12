"""Moves, bots' replies, verdicts and a member's own review: in a quiet club, and beside a class's search."""

import argparse
import random
import tempfile
import time
from collections import defaultdict
from statistics import median, quantiles

import psutil

import games
from games import words
from games.word_hunt.letters import solve
from tests.benchmarks.fairness import move_times
from tests.support.classes import make_class
from tests.support.club import Club, eventually
from tests.support.playing import random_line

PUPILS, PLIES, PAUSE, TARGET = 30, 20, 0.05, 1.5


def since(began):
    return 1000 * (time.perf_counter() - began)


def play_chess(first, second, seed, plies):
    match = first.create(second, game="chess")
    for number, (*_, move) in enumerate(random_line(games.load("chess"), random.Random(seed), plies)):
        (first, second)[number % 2].move(match, move).raise_for_status()
    first.act(match, "resign")
    return match


def verdict_times(player):
    times, match = [], player.create(game="word-hunt", options={"players": 1, "size": 5})
    with player.socket(match) as socket:
        tiles = tuple(socket.wait_for("state")["state"]["view"]["tiles"])
        for word in solve(tiles, 5, words.all_words())[:50]:
            time.sleep(PAUSE)
            sent = time.perf_counter()
            socket.send(type="move", move=word)
            socket.wait_for(lambda frame: frame.get("event", {}).get("move") == "valid")
            times.append(since(sent))
    return times


def reply_times(player):
    times, match = [], player.create({"bot": 3}, game="chess")
    with player.socket(match) as socket:
        state = socket.wait_for("state")["state"]
        for _ in range(5):
            sent, seq = time.perf_counter(), state["seq"]
            socket.send(type="move", move=min(state["legal_moves"]))
            state = socket.state_when(lambda now, seq=seq: now["seq"] > seq + 1)
            times.append(since(sent))
    player.act(match, "resign")
    return times


def review_times(players):
    route = f"matches/{play_chess(*players, 0, 4)}/review/"
    began = time.perf_counter()
    players[0].post(route).raise_for_status()
    eventually(lambda: players[0].get(route).json()["status"] == "done", 120)
    return [since(began)]


def measure(players):
    return {
        "a move reaches the opponent": move_times(players, 1),
        "a bot replies": reply_times(players[0]),
        "a word's verdict": verdict_times(players[0]),
        "a member's review of four moves": review_times(players),
    }


def p95(times):
    return quantiles(times * 2, n=20, method="inclusive")[-1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=4, help="each measures without the search, and with it")
    rounds, quiet, busy = parser.parse_args().rounds, defaultdict(list), defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, Club(folder) as club:
        players, group = club.start().members("north", "south"), make_class(club, PUPILS)
        for seed, pair in enumerate(zip(group.pupils[::2], group.pupils[1::2], strict=True)):
            play_chess(*pair, seed + 1, PLIES)
        route = f"classes/{group.id}/mistake-search/"

        def progress():
            return group.coach.get(route).json()["progress"]

        def take(times):
            for name, taken in measure(players).items():
                times[name] += taken

        take(defaultdict(list))  # so that every worker has loaded what it needs
        for _ in range(rounds):
            take(quiet)
            begun = group.coach.post(route).json()["progress"]
            eventually(lambda begun=begun: progress() > begun, 120)
            take(busy)
            assert progress() < 1, "the search did not run to the end of the round"
            group.coach.delete(route).raise_for_status()
            eventually(lambda: not is_thinking(club), 120)
    print("| | quiet p50 | p95 | with the search p50 | p95 | p50 to quiet |\n" + "|---" * 6 + "|")
    ratios = {name: median(busy[name]) / median(quiet[name]) for name in quiet}
    for name, ratio in ratios.items():
        figures = [f"{of(times[name]):,.1f} ms" for times in (quiet, busy) for of in (median, p95)]
        print(f"| {name} | {' | '.join(figures)} | {ratio:.2f} |")
    if max(ratios.values()) > TARGET:
        raise SystemExit(f"The target is a ratio of at most {TARGET}.")


def is_thinking(club):
    """A search that is stopped still ends its step."""
    [pid] = (pid for pid, command in club.family().items() if command.endswith("--background"))
    return psutil.Process(pid).cpu_percent(0.5) > 0


if __name__ == "__main__":
    main()
