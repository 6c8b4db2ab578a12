"""Keeps a club busy while the faults of a seeded plan strike it."""

import asyncio
import random
import time
from collections import Counter, defaultdict, deque
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count, cycle

import psycopg

import games
from games import bots
from tests.faults.api import Api, Surprise
from tests.faults.cluster import NAMES, PATIENCE, QUEUES, is_healthy, kill
from tests.faults.hangs import HANGS, Hangs
from tests.faults.plans import GAMES, SLOW, Planner
from tests.faults.player import AMPLE, FRAME_FAULTS, Player
from tests.faults.seeks import SEEKERS, Seeks
from tests.faults.week import LEAGUE_PLAYERS, Weeks
from tests.support.club import eventually
from tests.support.playing import has_words

# By how often they come. What takes longest to start again comes least.
KILLS = {"web": 4, "worker": 4, "redis": 12, "postgres": 5, "postmaster": 2, "backend": 3, "everything": 1}
WARM_UP = 20  # moves before the first fault
# So some kills overlap, and some strike a club at full speed.
MOVES_BETWEEN_KILLS = (0, 0, 1, 2, 5, 25)
SHORT = {"initial": 3, "increment": 0}  # nobody comes to these matches, so the club must end them by itself
OTHERS = [*SEEKERS, *LEAGUE_PLAYERS]  # whose matches are not the host's
BOT = {"bot": 1}
OPTIONS = {"word-hunt": {"idle_seconds": 2}, "word-thief": {"flip_seconds": 1}}
TOURNAMENT = {"name": "Trial", "game": "drop-four", "format": "swiss", "clock": AMPLE, "rated": True}

IN_PLAY = """
SELECT id FROM records_match AS m WHERE status IN ('waiting', 'playing') AND created_at >= %s AND EXISTS (
    SELECT FROM records_seat AS s JOIN accounts_user AS u ON u.id = s.user_id
    WHERE s.match_id = m.id AND u.username = ANY (%s))
"""
SEATS = """
SELECT m.clock, m.event <> '', m.status, array_agg(u.username ORDER BY s.number)
FROM records_match AS m JOIN records_seat AS s ON s.match_id = m.id
LEFT JOIN accounts_user AS u ON u.id = s.user_id WHERE m.id = %s GROUP BY m.id
"""
UNFINISHED_TOURNAMENTS = (
    "SELECT id FROM tournaments_tournament WHERE status <> 'finished' AND NOT has_fixtures"
)


def plan(faults, kills, hangs, rng):
    """Every kind comes once before any comes twice."""

    def some(kinds, weights, count):
        return [*kinds, *rng.choices(kinds, weights, k=max(0, count - len(kinds)))][:count]

    planned = some([*KILLS], KILLS.values(), kills) + some([*HANGS], HANGS.values(), hangs)
    planned += some(FRAME_FAULTS, None, faults - kills - hangs)
    rng.shuffle(planned)
    return planned


def proposals(rng):
    """Every game in turn. Between them come more words, bots and plans, and matches left to their clocks."""
    slugs = rng.sample(games.slugs(), len(games.slugs()))
    for slug, with_bot in zip(cycle(slugs), cycle([False, False, True])):
        if slug in slugs[::5]:
            yield _proposal("chess", SHORT, rng, with_bot=False)
        if slug in slugs[::10]:
            yield _proposal("word-hunt", AMPLE, rng, with_bot=False)
            yield _proposal("drop-four", AMPLE, rng, with_bot=True)
            seats = [{"user": name} for name in rng.sample(NAMES, 2)]
            yield rng.choice(GAMES) | {"seats": seats, "clock": SLOW}
        yield _proposal(slug, AMPLE, rng, with_bot)


def _proposal(slug, clock, rng, with_bot):
    game = games.load(slug, OPTIONS.get(slug))
    seats = [{"user": name} for name in rng.sample(NAMES, game.seats)]
    if with_bot and game.seats > 1:
        seats[-1] = BOT
    return {"game": slug, "options": game.options, "seats": seats, "clock": clock, "rated": not with_bot}


class Trial:
    def __init__(self, cluster, seed, matches=10, rounds=3, weeks=0, tell=lambda line: None):
        """With `weeks`, the most that a league plays, the cluster needs the `OTHERS`. They also seek."""
        self.cluster, self.seed, self.tell = cluster, seed, tell
        self.matches, self.rounds = matches, rounds  # at once, and of each tournament
        self.api, self.seated = Api(cluster), count()
        self.began = datetime.now(UTC)
        self.tasks, self.crashes, self.followers, self.database = set(), [], {}, None
        self.planning = defaultdict(asyncio.Lock)  # by match and seat
        self.armed, self.moves, self.is_ending = deque(), 0, False
        # What the checks read
        self.counts, self.players, self.created, self.outages, self.stuck = Counter(), [], [], [], []
        self.hangs, self.recoveries = Hangs(cluster, self.outages), []
        self.seeks, self.league = (Seeks(self), Weeks(self, weeks)) if weeks else (None, None)

    def run(self, faults, moves=0, patience=PATIENCE, seconds=float("inf")):
        """Kills and hangs end after `seconds`. Play goes on to `moves`, and then has `patience` to end."""
        asyncio.run(self._run(faults, moves, patience, time.monotonic() + seconds))
        if self.crashes:
            raise self.crashes[0]
        return self

    async def _run(self, faults, moves, patience, deadline):
        rng = random.Random(f"{self.seed} faults")
        async with self.api.http:
            self.spawn(self.host())
            for part in filter(None, [self.seeks, self.league]):
                self.spawn(part.run())
            for number, fault in enumerate(faults, start=1):
                if self.crashes or self.stuck:
                    break
                if fault not in FRAME_FAULTS and time.monotonic() > deadline:
                    fault = rng.choice(FRAME_FAULTS)
                goal = max(WARM_UP, self.moves + rng.choice(MOVES_BETWEEN_KILLS) * (fault in KILLS))
                await self.until(
                    lambda goal=goal: self.moves >= goal, PATIENCE, f"No move came after {number - 1} faults."
                )
                if fault in FRAME_FAULTS:
                    self.armed.append(fault)
                else:
                    if fault.startswith(("worker", "supervisor", "everything")):
                        await asyncio.to_thread(self.hangs.settle)
                    strike = self.strike if fault in KILLS else self.hangs.strike
                    await asyncio.to_thread(strike, fault, random.Random(rng.random()))
                    self.counts[fault] += 1
                    if fault in ("postgres", "postmaster", "backend"):
                        self.spawn(asyncio.to_thread(self.time_recovery, time.time() * 1000))
                if number % 25 == 0:
                    self.tell(f"{number} faults, {self.moves} moves")
            await self.until(lambda: not self.armed and self.moves >= moves, PATIENCE, "Play did not go on.")
            self.is_ending = True
            await asyncio.to_thread(self.hangs.settle)
            await asyncio.to_thread(self.cluster.wait_until_healthy)
            await self.until(lambda: not self.tasks, patience, "Play did not come to an end.")
            for task in self.tasks:
                task.cancel()
            await self.database.close()

    async def until(self, check, seconds, complaint):
        deadline = time.monotonic() + seconds
        while not (check() or self.crashes):
            if time.monotonic() > deadline:
                self.stuck.append(complaint)
                return
            await asyncio.sleep(0.02)

    def spawn(self, coroutine):
        def ended(task):
            self.tasks.remove(task)
            error = None if task.cancelled() else task.exception()
            if isinstance(error, Surprise):
                self.stuck.append(str(error))
            elif error:
                self.crashes.append(error)

        self.tasks.add(task := asyncio.create_task(coroutine))
        task.add_done_callback(ended)
        return task

    def strike(self, fault, rng):
        """Waits until there is something to kill, so that only real kills are counted."""
        cluster = self.cluster
        if fault == "web":
            web = rng.choice(cluster.webs)
            eventually(lambda: is_healthy(web) and kill([web.process.pid]), PATIENCE)
        elif fault == "worker":
            queue = rng.choice(QUEUES)
            eventually(lambda: kill(cluster.worker_pids(queue)), PATIENCE)
        elif fault == "redis":
            cluster.stay_down(cluster.without("redis"), rng.choice([0, 0, 0.5]))
        elif fault == "postgres":
            self.outages.append(cluster.stay_down(cluster.without(fault), rng.choice([0, 0, 0, 1.6])))
        elif fault == "everything":
            self.outages.append(cluster.stay_down(cluster.without_anything(), rng.choice([1.6, 3.5])))
        else:
            eventually(cluster.servers["postgres"].answers, PATIENCE)
            part = slice(1) if fault == "postmaster" else slice(-1, None)
            eventually(lambda: kill(cluster.server_pids("postgres")[part]), PATIENCE)

    def time_recovery(self, began):
        """Each can be too short for the heartbeat to note, and yet a move can wait through several."""
        eventually(self.cluster.servers["postgres"].answers, PATIENCE)
        self.recoveries.append((began, time.time() * 1000))

    def next_frame_fault(self):
        fault = self.armed.popleft() if self.armed else None
        self.counts[fault] += bool(fault)
        return fault

    def note_progress(self):
        self.moves += 1

    async def rows(self, query, *values):
        while True:
            with suppress(psycopg.OperationalError):
                if not self.database or self.database.closed:
                    url = self.cluster.home.postgres_url
                    self.database = await psycopg.AsyncConnection.connect(url, autocommit=True)
                return await (await self.database.execute(query, values)).fetchall()
            await asyncio.sleep(0.2)

    async def host(self):
        """Goes by the database, which also has the tournament's matches, and those whose 201 was lost."""
        known, to_come = set(), proposals(random.Random(f"{self.seed} matches"))
        while True:
            in_play = {match for (match,) in await self.rows(IN_PLAY, self.began, NAMES)}
            tournaments = await self.rows(UNFINISHED_TOURNAMENTS)
            for match in sorted(in_play - known):
                self.spawn(self.play(match))
            known |= in_play
            # Matches that wait for a worker must neither pile up, nor bring all play to a halt.
            [(waiting,)] = await self.rows("SELECT count(*) FROM records_match WHERE awaits_worker")
            if self.is_ending:
                if not in_play and not tournaments:
                    return
            elif not tournaments:
                schedule = {"rounds": self.rounds, "round_minutes": 0, "starts_at": self.began.isoformat()}
                terms = TOURNAMENT | schedule | {"players": NAMES}
                if await self.api.try_once("organiser", "POST tournaments/", terms):
                    continue
            elif len(in_play) < self.matches + waiting:
                proposal = next(p for p in to_come if waiting < self.matches / 2 or BOT not in p["seats"])
                if made := await self.api.try_once(proposal["seats"][0]["user"], "POST matches/", proposal):
                    self.created.append(made.body["id"])
                    continue
            await asyncio.sleep(0.25)

    async def play(self, match, kind=Player):
        """Brings its people and a spectator, and returns when they have seen its end."""
        rng = random.Random(f"{self.seed} {next(self.seated)}")
        [(clock, is_official, status, names)] = await self.rows(SEATS, match)
        people = [(seat, name) for seat, name in enumerate(names) if name]
        joining = [name for _, name in people if status == "waiting"]
        clients, kind = [], Planner if clock == SLOW else kind
        if clock != SHORT:
            for seat, name in people:
                stamina = rng.randrange(4, 10 if is_official else 40)
                clients.append(kind(self, match, seat, name, random.Random(rng.random()), stamina))
            clients.append(Player(self, match, None, None, rng, 0))
        self.players += clients
        too_late = [409] if clock == SHORT else []
        joins = [self.api.insist(name, f"POST matches/{match}/join/", {}, too_late) for name in joining]
        await asyncio.gather(*joins, *(client.run() for client in clients))
        self.followers.pop(match, None)
        for client in clients:  # a long run would otherwise keep each last scene
            client.state = None

    async def choose(self, player, state):
        """No list holds the words, so a bot finds those. Some are sent backwards, to be judged invalid."""
        game, rng = games.load(state["game"], state["options"]), player.rng
        if not has_words(game) or (state["legal_moves"] and rng.random() < 0.3):
            return rng.choice(state["legal_moves"] or [None])
        await asyncio.sleep(game.is_race * 0.5)
        follow = self.followers.setdefault(player.match, self.cluster.base.follow(player.match))
        try:
            word = bots.choose(game, follow().state, player.seat, 1, 0.02, rng)
        except (psycopg.OperationalError, IndexError):  # a broken build may not have stored the match
            return None
        return word[::-1] if word and word.isalpha() and rng.random() < 0.3 else word
