"""The costliest requests within the limits: for each, how many are sent at once, and how to send one."""

import random
import time
from itertools import cycle

import games
from tests.support.client import Client
from tests.support.events import Event
from tests.support.long_games import import_longest, read_whole_log
from tests.support.playing import random_line

LONG_GAMES = 4  # more than a web process's cache holds, so that each is replayed again and again
LOGINS, FIELD, PATIENCE = 80, 200, 600
SAME_PASSWORD = """
UPDATE accounts_user SET password = (SELECT password FROM accounts_user WHERE username = 'pupil0')
WHERE username LIKE 'pupil%'
"""


def costly_requests(club):
    [member], visitor = club.members("member"), club.visitor()
    club.run("token", member.name, "--staff")
    member.http.timeout = visitor.http.timeout = PATIENCE
    return long_games(club, member) | notes(member, visitor) | events(member) | crowds(club, member)


def getting(client, path):
    return lambda: client.http.get(path).raise_for_status()


def long_games(club, member):
    longest = [import_longest(member, f"Long {n}", visibility="public") for n in range(LONG_GAMES)]
    first, in_turn = longest[0], cycle(longest)
    study = member.post("studies/", title="Long games").json()["id"]
    for match in longest:
        member.post(f"studies/{study}/chapters/", match=match).raise_for_status()

    def each(route):
        return lambda: member.get(route.format(next(in_turn))).raise_for_status()

    return {
        "the longest log, by socket": (8, lambda: read_whole_log(club.port, first)),
        "the longest matches, not in the cache": (8, each("matches/{}/")),
        "the longest games' trees": (8, each("matches/{}/tree/")),
        "the longest game as PGN": (8, getting(member, f"/api/v1/matches/{first}/export/?as=pgn")),
        "a study of the longest games, exported": (2, getting(member, f"/api/v1/studies/{study}/export/")),
        "a member's download": (2, getting(member, "/api/v1/account/export/")),
        "importing the longest game": (2, lambda: import_longest(member, random.random())),
    }


def long_line(seed, length=999):
    """Of Chinese Checkers, where random moves seldom end the game."""
    line = random_line(games.load("chinese-checkers"), random.Random(seed), length)
    return [move for _, _, move in line]


def notes(member, visitor):
    match, line = member.create({"user": member.name}, game="chinese-checkers"), long_line(0)
    for seed in range(1, 10):
        last = member.note(match, seq=2, moves=long_line(seed), text="[" * 20_000, visibility="public")
    tree = member.get(f"matches/{match}/tree/").json()
    *_, end = (node["id"] for node in tree["nodes"] if node.get("note") == last["id"])

    def write_and_delete():
        note = member.note(match, seq=2, moves=line[:400], text="*\n" * 10_000, visibility="public")
        member.delete(f"notes/{note['id']}/")

    def position():
        member.post("games/chinese-checkers/position/", moves=line).raise_for_status()

    picture = getting(visitor, f"/matches/{match}/position.svg?node={end}")
    in_turn = cycle([picture, position])
    return {
        "a full tree of notes, by visitors": (24, getting(visitor, f"/api/v1/matches/{match}/tree/")),
        "a picture at the end of a variation": (8, picture),
        "a position after a long line": (8, position),
        "those two mixed, as a read and a write": (8, lambda: next(in_turn)()),
        "writing long variations and comments": (2, write_and_delete),
    }


def events(organiser):
    cup = Event(organiser, [], rounds=9)
    names = "name\n" + "".join(f"Player {n}\n" for n in range(FIELD))
    organiser.http.post(f"/api/v1/{cup.route}entries/import/", files={"file": ("a.csv", names)})
    for number in 1, 2, 3:
        cup.first_seats_win(cup.pair(number))

    def pair_and_drop():
        cup.pair(4, publish=False)
        organiser.delete(f"{cup.route}rounds/4/").raise_for_status()

    return {
        f"pairing a Swiss of {FIELD}": (1, pair_and_drop),
        "its crosstable": (8, getting(organiser, f"/{cup.route}crosstable/")),
    }


def crowds(club, member):
    match = member.create({"user": member.name}, game="chinese-checkers")
    names = [f"pupil{n}" for n in range(LOGINS)]
    club.members(*names)
    club.logged_in(names[0])
    with club.database() as database:
        database.execute(SAME_PASSWORD)
    pupils = cycle(names)

    def illegal_moves():
        with member.socket(match) as socket:
            for _ in range(100):
                socket.send(type="move", move="a1-a1", seat=0)
            for _ in range(100):
                socket.answer()
            time.sleep(5)

    def log_in():
        pupil = Client(club.url)
        pupil.http.timeout = PATIENCE
        assert pupil.log_in(next(pupils)).url.path == "/"

    return {"illegal moves, at the limit of each socket": (50, illegal_moves), "logging in": (LOGINS, log_in)}
