"""Searches by position, by name and by event, in a club with many games of chess."""

import argparse
import hashlib
import json
import random
import tempfile
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from functools import cache, partial
from itertools import accumulate
from pathlib import Path
from statistics import median

import games
from tests.benchmarks.archive import NAMES
from tests.benchmarks.tournament import timed
from tests.support.club import Club
from yonder.cli import between

TRIES, OPENING, PEOPLE = 15, 6, 15_000
FIRST_DAY = datetime(2020, 1, 1, tzinfo=UTC)
GAME = games.load("chess")
OLD_MOVE, OLD_PLAYER, OLD_EVENT = "b2b3", "Larsen, Bent", "Collected Games"
RARE_PLAYER, UNPLAYED = "Šimůnka, Jiří", "a4 h5 Ra3 Rh6 Rg3 Rb6 Rg4 Rb5 Rf4 Rc5"
SYLLABLES = [first + last for first in "bdfghklmnprstvz" for last in ("a", "e", "i", "o", "u", "an", "er")]
COLUMNS = {
    "records_match": "id, seed, visibility, creator_id, created_at, updated_at, event, event_round,"
    " event_path, fingerprint, game, options, rated, status, seq, head, to_move, outcome, awaits_worker",
    "records_seat": "match_id, number, user_id, alias, joined",
    "records_event": "match_id, seq, kind, actor, data, at, hash, key, request",
    "study_matchpositions": "match_id, keys, seqs, buckets",
}


@cache
def node(line):
    """The state after some moves, its short key, and its moves from the most popular down."""
    state = GAME.play(node(line[:-1])[0], (len(line) - 1) % 2, line[-1]) if line else GAME.start()
    moves = [move for move in GAME.legal_moves(state, len(line) % 2) if line or move != OLD_MOVE]
    random.Random(key := games.key_of(GAME, state)).shuffle(moves)
    return state, int.from_bytes(bytes.fromhex(key)[:8], signed=True), moves


def popular(depth):
    line = ()
    for _ in range(depth):
        line += (node(line)[2][0],)
    return line


def opening(rng, line):
    while len(line) < OPENING and (moves := node(line)[2]):
        line += tuple(rng.choices(moves, [1 / (rank + 1) ** 2.5 for rank in range(len(moves))]))
    return line


def rows_of(count, users):
    """The oldest tenth is one player's file. Of the rest, half are imports."""
    rng, rows = random.Random(1), {table: [] for table in COLUMNS}

    def word():
        return "".join(rng.choices(SYLLABLES, k=rng.randint(2, 3))).title()

    people = [f"{word()}, {word()}" for _ in range(PEOPLE)]
    events = [f"{word()} Open {rng.randint(1990, 2025)}" for _ in range(count // 100 + 1)]
    fame = list(accumulate(1 / (rank + 20) for rank in range(PEOPLE)))
    for number in range(count):
        match, at = hashlib.md5(b"%d" % number).hexdigest()[:12], FIRST_DAY + timedelta(minutes=number)
        is_old = number < count // 10
        is_import, line = is_old or rng.random() < 0.5, opening(rng, (OLD_MOVE,) if is_old else ())
        seats = [(user, "") for user in rng.sample(users[1:], 2)]
        if is_import:
            seats = [(None, name) for name in rng.choices(people, cum_weights=fame, k=2)]
        if is_old or (is_import and number % 10_000 < 2):
            seats[0] = None, OLD_PLAYER if is_old else RARE_PLAYER
        elif not is_import and rng.random() < 0.2:
            seats[rng.randrange(2)] = users[0], ""
        keys = [node(line[:depth])[1] for depth in range(len(line) + 1)]
        keys += [rng.getrandbits(64) - 2**63 for _ in range(rng.randint(40, 120) - OPENING)]
        winners = rng.choice([[0], [1], []])
        outcome = {"winners": winners, "reason": "as recorded", "ranks": [1, 1], "scores": None}
        event = OLD_EVENT if is_old else events[number // 100] if is_import else ""
        visibility = "private" if rng.random() < 0.1 else "public"
        own = (
            match,
            b"",
            visibility,
            seats[0][0] or users[1],
            at,
            at,
            event,
            "",
            "",
            match if is_import else "",
        )
        state = "chess", "{}", False, "finished", len(keys) + 2, "0" * 64, [], json.dumps(outcome), False
        rows["records_match"].append(own + state)
        rows["records_seat"] += [(match, place, *seat, True) for place, seat in enumerate(seats)]
        rows["records_event"] += [
            (match, ply + 3, "move", str(ply % 2), json.dumps({"move": move}), at, "", "", "")
            for ply, move in enumerate(line[:3])
        ]
        seqs, buckets = [1, *range(3, len(keys) + 2)], sorted({key >> 48 for key in keys})
        rows["study_matchpositions"].append((match, keys, seqs, buckets))
    return rows


def fill(club, count):
    """Only what searches read is stored, so these matches cannot be replayed."""
    club.members(*NAMES)
    with club.database() as database, database.cursor() as cursor:
        users = [pk for (pk,) in cursor.execute("SELECT id FROM accounts_user ORDER BY id")]
        for table, rows in rows_of(count, users).items():
            with cursor.copy(f"COPY {table} ({COLUMNS[table]}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
    club.shell("from yonder.play.actions.imported_names import rebuild; rebuild()").check_returncode()
    with club.database() as database:
        database.execute("VACUUM ANALYZE")  # as autovacuum would


def requests():
    """Each title, with a route and either a body or a query."""
    regular, search, explorer = NAMES[0], "games/chess/search/", "games/chess/position/"
    rare = [*popular(3), node(popular(3))[2][-1]]
    yield "the start, which all reached", search, {}
    for depth in 1, 4, OPENING:
        yield f"the most popular line, {depth} deep", search, {"moves": popular(depth)}
    yield "a rare line", search, {"moves": rare}
    yield "a line that none reached", search, {"moves": UNPLAYED.split()}
    yield "a line of the oldest tenth alone", search, {"moves": [OLD_MOVE]}
    for route, kind in (search, "the start"), (explorer, "the explorer at the start"):
        for title, player in {
            "a member": NAMES[2],
            "the regular": regular,
            "a rare name in imports": "simunka",
            "the player of the oldest tenth": "larsen",
            "three names": f"{regular}; larsen; simunka",
        }.items():
            yield f"{kind}, for {title}", route, {"player": player, "side": 0, "explore": True}
    yield (
        "the explorer 2 deep, for the regular",
        explorer,
        {"moves": popular(2), "player": regular, "explore": True},
    )
    yield "a rare line, for the regular", search, {"moves": rare, "player": regular}
    yield "a line of the oldest tenth, for the regular", search, {"moves": [OLD_MOVE], "player": regular}
    for title, query in {
        "a rare name": "player=simunka",
        "part of a name": "player=imunk",
        "the player of the oldest tenth": "player=larsen",
        "a name that nobody has": "player=nobody",
        "the oldest event": "event=collected",
        "a word in most events": "event=open",
        "an event that nobody has": "event=nowhere",
    }.items():
        yield f"the archive's list, by {title}", f"matches/?{query}", None


def print_times(club):
    [member] = club.members(NAMES[3])
    print("| request | median | slowest | rows |\n" + "|---" * 4 + "|")
    for title, route, body in requests():
        ask = partial(member.http.request, "GET" if body is None else "POST", f"/api/v1/{route}", json=body)
        reply = ask().raise_for_status().json()
        times = [timed(ask)[1] for _ in range(TRIES)]
        count = len(reply["played"] if "played" in reply else reply["results"])
        print(f"| {title} | {median(times):.0f} ms | {max(times):.0f} ms | {count} |", flush=True)
    with club.database() as database:
        for table in "study_matchpositions", "play_importedname":
            [(size,)] = database.execute("SELECT pg_total_relation_size(%s)", [table])
            print(f"{table}, with its indexes: {size / 1e6:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=between(100, 1_000_000), default=100_000)
    parser.add_argument("--keep", type=Path, help="a folder in which the club stays for the next run")
    asked = parser.parse_args()
    with ExitStack() as stack:
        folder = (asked.keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))) / "club"
        is_new, club = not folder.exists(), stack.enter_context(Club(folder))
        club.run("manage", "migrate").check_returncode()
        club.start("web")
        if is_new:
            fill(club, asked.games)
        print_times(club)


if __name__ == "__main__":
    main()
