"""A league of teams that goes through one week after another. `week_checks.py` has what must come of it.

Three teams have three fixtures of two boards, and each board takes another way to its result.
"""

import asyncio
import json
import time
from dataclasses import dataclass, field
from itertools import count

from tests.faults.api import Surprise
from tests.faults.cluster import PATIENCE
from tests.faults.player import AMPLE, Player
from tests.support.leagues import League, hence

TEAMS = {
    team: [f"{team.lower()}-{number}" for number in range(size)]
    for team, size in {"Rooks": 4, "Knights": 2, "Pawns": 2}.items()
}
LEAGUE_PLAYERS = [name for squad in TEAMS.values() for name in squad]
ABSENTEE, _, *RESERVES = TEAMS["Rooks"]
TERMS = {"boards": 2, "clock": AMPLE, "rated": True, "deadline_rule": "draw", "season_days": 7}
RULES = {"contact_hours": 48, "silence_rule": "forfeit", "warns_for": ["silence"]}
SOON = 2  # seconds, to a time or a deadline that the club's jobs must then act on


class Staller(Player):
    """Makes one move, and leaves the game to the deadline."""

    def is_to_move(self):
        return not self.acks and super().is_to_move()

    def gives_up(self, number):
        return False


@dataclass
class Board:
    pairing: int
    number: int
    round: int
    teams: list
    players: list
    # What came of it
    match: str = None
    winner: str = None  # a player, if it is forfeited
    far_time: str = None  # the first that was agreed


@dataclass
class Week:
    season: int
    tournament: str
    boards: dict = field(default_factory=dict)  # by their way to a result


class Weeks:
    def __init__(self, trial, most):
        """It founds the league before any fault, as that request cannot be repeated. A cluster has one."""
        self.trial, self.api, self.most = trial, trial.api, most
        members = {member.name: member for member in trial.cluster.members}
        league = League(members["organiser"], [], **TERMS, **RULES)
        for team, squad in TEAMS.items():
            league.post("join/", members[squad[0]], team=team, players=squad).raise_for_status()
        address, self.posts = trial.cluster.receiver
        self.route, self.posts_read, self.posted_times = league.route, 0, set()
        # What the checks read
        self.secret, self.weeks = league.post("webhook/", url=address).json()["secret"], []

    async def run(self):
        for season in count(1):
            await self.play_week(season)
            if self.trial.is_ending or season >= self.most:
                return

    async def play_week(self, season):
        started = await self.api.insist("organiser", f"POST {self.route}seasons/", {"number": season})
        week = Week(season, started.body["divisions"][0]["tournament"])
        fixtures = [await self.boards_of(week, number) for number in (1, 2, 3)]
        fixtures.sort(key=lambda boards: ABSENTEE not in boards[0].players)
        ways = ("stand-in", "at once", "agreed", "silent", "offered", "stalled")
        boards = week.boards = dict(zip(ways, (one for two in fixtures for one in two), strict=True))

        async def second_fixture():
            await self.agree_far_ahead(boards["agreed"])
            await asyncio.gather(self.bring_forward(boards["agreed"]), self.keep_silent(week))

        await asyncio.gather(
            self.find_stand_in(week),
            self.play_at_once(boards["at once"]),
            second_fixture(),
            self.offer_alone(boards["offered"]),
        )
        await self.stall_until_deadline(week)
        self.weeks.append(week)

    async def boards_of(self, week, number):
        shown = await self.api.read("organiser", f"tournaments/{week.tournament}/rounds/{number}/")
        [one] = [pairing for pairing in shown["pairings"] if pairing["players"][1:]]
        return [Board(one["id"], of["board"], number, one["players"], of["players"]) for of in one["boards"]]

    # The ways to a result

    async def find_stand_in(self, week):
        """Both reserves accept at the same moment."""
        board, absence = week.boards["stand-in"], {"season": week.season}
        await self.api.insist(ABSENTEE, f"POST {self.route}absences/", absence | {"rounds": [board.round]})

        async def asked():
            return (await self.api.read(RESERVES[0], "fixtures/"))["requests"]

        [request] = await self.wait_for(asked, "No reserve was asked.")
        accept = f"POST {self.route}vacancies/{request['id']}/", {"accept": True}, [409]
        answers = await asyncio.gather(*(self.api.insist(name, *accept) for name in RESERVES))
        accepted = [name for name, one in zip(RESERVES, answers, strict=True) if one.status == 200]
        if len(accepted) != 1:
            raise Surprise(f"The reserves who accepted one board were told {answers}.")
        board.players[board.players.index(ABSENTEE)] = accepted[0]
        await self.play_at_once(board)

    async def play_at_once(self, board):
        await asyncio.gather(*(self.offer(board, name, now=True) for name in board.players))
        await self.trial.play(await self.opening_of(board))

    async def agree_far_ahead(self, board):
        """Within the hour, so its reminder is due."""
        board.far_time = hence(minutes=50)
        await self.agree(board, board.far_time)

        async def is_reminded():
            notices = (await self.api.read(board.players[0], "notices/"))["results"]
            return any(one["kind"] == "reminder" and one["about"] == board.far_time for one in notices)

        async def is_posted():
            fresh, self.posts_read = self.posts[self.posts_read :], len(self.posts)
            self.posted_times |= {post.get("starts_at") for post, _, _ in whole(fresh)}
            return board.far_time in self.posted_times

        await self.wait_for(is_reminded, "No reminder came of an agreed game.")
        await self.wait_for(is_posted, "An agreed time was not posted.")

    async def bring_forward(self, board):
        await self.agree(board, hence(seconds=SOON))
        await self.trial.play(await self.opening_of(board))

    async def keep_silent(self, week):
        await self.offer_alone(board := week.boards["silent"])
        await self.set_soon(f"tournaments/{week.tournament}/rounds/{board.round}/", "contact_by")
        await self.wait_for(lambda: self.shown(board, "result"), "Silence was not forfeited.")

    async def offer_alone(self, board):
        board.winner = board.players[0]
        await self.offer(board, board.winner, times=[hence(days=1)])

    async def stall_until_deadline(self, week):
        board, route = week.boards["stalled"], f"{self.route}seasons/{week.season}/"
        await asyncio.gather(*(self.offer(board, name, now=True) for name in board.players))
        playing = self.trial.spawn(self.trial.play(await self.opening_of(board), Staller))

        async def have_both_moved():
            events = (await self.api.read("organiser", f"matches/{board.match}/events/"))["results"]
            return [event["kind"] for event in events].count("move") == 2

        async def is_closed():
            return (await self.api.read("organiser", route))["closed_at"]

        await self.wait_for(have_both_moved, "The last game did not begin.")
        await self.set_soon(route, "deadline", is_over=[409])
        await self.wait_for(is_closed, f"Season {week.season} did not close.")
        await playing

    # Their steps

    async def offer(self, board, name, **terms):
        body = {"board": board.number, "despite_clash": True} | terms
        await self.api.insist(name, f"POST pairings/{board.pairing}/times/", body)

    async def agree(self, board, at):
        await self.offer(board, board.players[0], times=[at])
        await self.offer(board, board.players[1], times=[at], accept=True)

    async def shown(self, board, name):
        pairing = await self.api.read("organiser", f"pairings/{board.pairing}/")
        return pairing["boards"][board.number - 1][name]

    async def opening_of(self, board):
        board.match = await self.wait_for(lambda: self.shown(board, "match"), f"{board} did not open.")
        return board.match

    async def set_soon(self, route, deadline, is_over=()):
        """If a fault holds the request up, its time has passed, and the organiser names another."""
        while True:
            body = {deadline: hence(seconds=SOON)}
            answer = await self.api.insist("organiser", f"PATCH {route}", body, [400, *is_over])
            if answer.status != 400:
                return
            if "has passed" not in answer.body["detail"]:
                raise Surprise(f"{route} did not take {body}: {answer.body}")

    async def wait_for(self, check, complaint):
        deadline = time.monotonic() + PATIENCE
        while not (found := await check()):
            if time.monotonic() > deadline:
                raise Surprise(complaint)
            await asyncio.sleep(0.5)
        return found


def whole(posts):
    """Each with its headers and its bytes. A worker that is killed can leave one cut short."""
    for _, headers, body in posts:
        if len(body) == int(headers["Content-Length"]):
            yield json.loads(body), headers, body
