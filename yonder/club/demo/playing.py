"""Playing a match out on the spot, with bots' moves for its members."""

import random
from collections.abc import Mapping

from games import bots
from records import heartbeat, seating
from records.match.commands import Command
from records.match.decide import Moment, decide

THOUGHT = 0.025  # seconds a move; with much less, chess is drawn by shuffling
LONG_GAME = 160  # moves, after which the players agree on a draw


def play(
    match_id: str, levels: Mapping[int | None, int], rng: random.Random, moves: int | None = None
) -> None:
    """To its end, or for so many moves. Levels are by user."""
    table = seating.read_table(match_id)
    steps = [table.log.match]
    steps += decide(steps[-1], None, Moment(heartbeat.now(), table.seed))  # an event's match has yet to start

    def submit(command: Command) -> None:
        steps.extend(decide(steps[-1], command, Moment(heartbeat.now(), table.seed)))

    for _ in range(moves or LONG_GAME):
        if (match := steps[-1]).over:
            break
        seat = match.seats_to_move[0]
        level = levels[table.seats[seat].user_id]
        submit(Command("move", seat, bots.choose(match.game, match.state, seat, level, THOUGHT, rng) or ""))
    if not moves and not steps[-1].over:
        for seat in range(len(table.seats)):
            submit(Command("offer_draw", seat))
    seating.append_now(match_id, steps[1:])
