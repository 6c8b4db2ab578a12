"""Notes on a demo game. They say only what a stronger bot really chooses."""

import random

from games import bots
from records.log import Log
from records.notes.note import Note

LEVEL, THOUGHT = 4, 0.03
VARIATIONS, LENGTH = 3, 3
WELCOME = (
    "Bots played this game. Step through it with the arrow keys, or move a piece to try a line of your own."
)


def notes_on(log: Log, rng: random.Random) -> list[Note]:
    moves = [match.event for match in log.history if match.event.kind == "move"]
    notes = [Note(1, moves[0].seq, text=WELCOME)]
    for event in moves[3 :: max(1, len(moves) // VARIATIONS)]:
        game, state = log.match.game, log.at(event.seq - 1).state
        line: list[str] = []
        actors = []
        while len(line) < LENGTH and (movers := game.to_move(state)) and isinstance(seat := movers[0], int):
            line.append(bots.choose(game, state, seat, LEVEL, THOUGHT, rng) or "")
            actors.append(seat)
            state = game.play(state, seat, line[-1])
        if line[0] == event.data["move"]:
            notes.append(
                Note(len(notes) + 1, event.seq, text=f"A level {LEVEL} bot plays this too.", glyphs=["!"])
            )
        else:
            text = f"This is how a level {LEVEL} bot goes on."
            notes.append(Note(len(notes) + 1, event.seq - 1, moves=line, actors=actors, text=text))
    return notes
