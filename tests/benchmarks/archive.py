"""Fills a club's database with short matches that verify. `python -m tests.benchmarks.archive FIRST END`."""

import random
import sys
from itertools import islice

from tests.support.playing import NEW_YEAR, Sitting
from yonder.local import club

MEMBERS, REGULARS_SHARE, BATCH = 200, 0.1, 500
EVENTS_SHARE, EVENTS_SPAN = 0.4, 250  # so an event has about 100 matches
NAMES = ["regular", *(f"player{n}" for n in range(1, MEMBERS))]
SHARES = {"drop-four": 50, "chess": 20, "dots-and-boxes": 15, "tafl": 14, "chomp": 1}
CLOCK = {"initial": 600, "increment": 5}
FIRST_DAY, APART = NEW_YEAR - 3 * 365 * 86_400_000, 600_000  # ms


def played(number, rng):
    """Random moves, and then someone resigns."""
    [slug] = rng.choices([*SHARES], SHARES.values())
    seed, now = rng.randbytes(32), FIRST_DAY + number * APART
    sitting = Sitting(slug, seed=seed, now=now, clock=CLOCK, rated=rng.random() < 0.5)
    list(sitting.play_at_random(rng, rng.randint(4, 12)))
    if not sitting.match.over:
        sitting.act(rng.randrange(2), "resign")
    return sitting


def store(numbers, users):
    from django.db import connection, transaction

    from records.append import APPEND, Append, batch_of
    from records.match.events import to_datetime
    from records.models import Backlog, Match, Seat

    matches, seats, logs = [], [], {}
    for number in numbers:
        sitting = played(number, rng := random.Random(number))
        game, began, players = sitting.game, to_datetime(sitting.events[0].at), rng.sample(users[1:], 2)
        if rng.random() < REGULARS_SHARE:
            players[rng.randrange(2)] = users[0]
        match = Match(seed=sitting.seed, game=game.slug, options=game.options, clock=CLOCK)
        match.created_at, match.updated_at, match.played_on = began, began, began.date()
        match.creator_id, match.rated = players[0], sitting.match.terms.rated
        match.visibility = "private" if rng.random() < 0.1 else "public"
        match.event = f"Cup {number // EVENTS_SPAN:04}" if rng.random() < EVENTS_SHARE else ""
        matches.append(match)
        seats += [Seat(match=match, number=n, user_id=user, joined=True) for n, user in enumerate(players)]
        logs[match.id] = sitting.log.history
    with transaction.atomic(), connection.cursor() as cursor:
        Match.objects.bulk_create(matches)
        Seat.objects.bulk_create(seats)
        cursor.execute(APPEND, [batch_of({match: Append(steps) for match, steps in logs.items()})])
        Backlog.objects.filter(follower="notices").delete()


def main():
    with club.opened(with_redis=False):
        from yonder.accounts.models import User

        users = [User.objects.get_or_create(username=name)[0].pk for name in NAMES]
        numbers = iter(range(*map(int, sys.argv[1:])))
        while batch := list(islice(numbers, BATCH)):
            store(batch, users)


if __name__ == "__main__":
    main()
