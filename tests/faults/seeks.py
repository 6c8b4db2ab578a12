"""Members who post, take and cancel seeks, and what must have become of each."""

import asyncio
import random
import time
from collections import defaultdict
from itertools import count

from tests.faults.api import Surprise
from tests.faults.plans import SLOW
from tests.faults.player import AMPLE

SEEKERS = [f"seeker-{number}" for number in range(4)]
WISHES = [{"game": "drop-four", "clock": clock, "rated": True} for clock in (AMPLE, SLOW)]
KEPT_FOR = 30  # seconds, for which a live seek outlasts its owner's last question

PAIRED = """
SELECT m.id, m.clock, array_agg(u.username ORDER BY u.username)
FROM records_match AS m JOIN records_seat AS s ON s.match_id = m.id
JOIN accounts_user AS u ON u.id = s.user_id WHERE u.username = ANY (%s) AND m.created_at >= %s GROUP BY m.id
"""
STORED = "SELECT id, match_id FROM lobby_seek WHERE created_at >= %s"


class Seeks:
    """Each member has one seek at a time, so every match of theirs must be one that they were told of."""

    def __init__(self, trial):
        self.trial, self.api = trial, trial.api
        self.games = defaultdict(asyncio.Event)  # by match, set when it is over
        # What the checks read
        self.told = defaultdict(dict)  # match → name → the seek, as its owner was shown it
        self.cancelled = 0

    async def run(self):
        for name in SEEKERS:
            self.trial.spawn(self.keep_seeking(name, random.Random(f"{self.trial.seed} {name}")))

    async def keep_seeking(self, name, rng):
        for number in count():
            await asyncio.sleep(rng.uniform(0, 1))
            if self.trial.is_ending:
                return
            seek = await self.take(name, rng) or await self.post(name, rng, f"{self.trial.began} {number}")
            if seek := await self.wait(name, seek, patience=rng.choice([0, 2, 10])):
                await self.play(name, seek)

    async def take(self, name, rng):
        if rng.random() < 0.5 and (offered := (await self.api.read(name, "seeks/"))["results"]):
            route = f"seeks/{rng.choice(offered)['id']}/take/"
            answer = await self.api.insist(name, f"POST {route}", {}, [409])
            return answer.body if answer.status == 200 else None
        return None

    async def post(self, name, rng, key):
        """One in three is sent twice at once, as by a double tap, and so to both web processes."""
        wish = rng.choice(WISHES) | {"key": key}
        taps = [self.api.insist(name, "POST seeks/", wish) for _ in range(rng.choice([1, 1, 2]))]
        first, *others = [answer.body for answer in await asyncio.gather(*taps)]
        if any(other["id"] != first["id"] for other in others):
            raise Surprise(f"One request made two seeks: {first} and {others}.")
        return first

    async def wait(self, name, seek, patience):
        """Returns the seek once it is paired, or None if it was cancelled first."""
        route, asked_at = f"seeks/{seek['id']}/", time.monotonic()
        for number in count():
            if seek["match"]:
                break
            await asyncio.sleep(0.3)
            is_cancelling, before = number >= patience or self.trial.is_ending, asked_at
            asked_at = time.monotonic()
            if is_cancelling:
                answer = await self.api.insist(name, f"DELETE {route}", None, [404, 409])
            if not is_cancelling or answer.status == 409:
                answer = await self.api.insist(name, f"GET {route}", None, [404])
            if answer.status == 200:
                seek = answer.body
                continue
            has_lapsed = seek["live"] and time.monotonic() - before > KEPT_FOR
            if answer.status == 404 and not (has_lapsed or (is_cancelling and answer.is_repeat)):
                raise Surprise(f"A seek was acknowledged, and is gone: {seek}.")
            self.cancelled += 1
            return None
        return seek

    async def play(self, name, seek):
        """Only once both know of it, as a request's key holds until its match is over."""
        match = seek["match"]
        self.told[match][name] = seek
        if len(self.told[match]) == seek["seats"]:
            await self.trial.play(match)
            self.games[match].set()
        await self.games[match].wait()

    def faults(self, database):
        paired = {match: rest for match, *rest in database.execute(PAIRED, [SEEKERS, self.trial.began])}
        for match in paired.keys() | self.told.keys():
            told = self.told.get(match, {})
            if any(paired.get(match) != [seek["clock"], sorted(told)] for seek in told.values()) or not told:
                yield f"Match {match} is stored as {paired.get(match)}, and its seekers were told {told}."
        stored = set(database.execute(STORED, [self.trial.began]))
        known = {(seek["id"], match) for match, told in self.told.items() for seek in told.values()}
        for seek, match in stored ^ known:
            yield f"Seek {seek} with the match {match} is {'not ' * ((seek, match) in known)}stored."
