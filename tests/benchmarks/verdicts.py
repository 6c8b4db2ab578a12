"""From sending a word to seeing its verdict: in a quiet club, and while every bot worker is busy."""

import tempfile
import time
from statistics import median, quantiles

from games import words
from games.word_hunt.letters import solve
from tests.support.club import Club

CLAIMS, BOT_MATCHES, PAUSE = 300, 12, 0.05


def verdict_times(player):
    times = []
    while len(times) < CLAIMS:
        match = player.create(game="word-hunt", options={"players": 1, "size": 5})
        with player.socket(match) as socket:
            tiles = tuple(socket.wait_for("state")["state"]["view"]["tiles"])
            for word in solve(tiles, 5, words.all_words())[:50]:
                time.sleep(PAUSE)
                sent = time.perf_counter()
                socket.send(type="move", move=word)
                socket.wait_for(lambda frame: frame.get("event", {}).get("move") == "valid")
                times.append(1000 * (time.perf_counter() - sent))
    return times


def main():
    with tempfile.TemporaryDirectory() as folder, Club(folder) as club:
        [player] = club.start().members("player")
        quiet = verdict_times(player)
        for _ in range(BOT_MATCHES):
            player.post("matches/", game="amazons", seats=[{"bot": 5}] * 2).raise_for_status()
        busy = verdict_times(player)
        thinking = player.get("matches/", game="amazons", status="playing").json()["results"]
        assert len(thinking) == BOT_MATCHES, "the bots were not busy to the end"
    print("| | p50 | p95 | slowest |\n|---|---|---|---|")
    for name, times in ("quiet", quiet), ("bots busy", busy):
        print(
            f"| {name} | {median(times):.0f} ms | {quantiles(times, n=20)[-1]:.0f} ms | {max(times):.0f} ms |"
        )


if __name__ == "__main__":
    main()
