"""For the tests of secrecy: the same play with other hidden words."""

from collections.abc import Sequence
from itertools import zip_longest
from random import Random

from games import lines, words
from games.core.claims import VALID, VERDICTS
from games.core.game import REFEREE, Actor
from games.word_hunt.letters import solve
from games.word_hunt.rules import WordHunt


def other_words(
    game: WordHunt, line: Sequence[tuple[Actor, str]], viewer: int | None, rng: Random
) -> list[str]:
    """The others' words become other words. One that scored keeps its length."""
    moves, tiles = [move for _, move in line], lines.follow(game, game.start(), line).tiles
    claims = [(index, actor) for index, (actor, _) in enumerate(line) if isinstance(actor, int)]
    verdicts = [move for actor, move in line if actor == REFEREE and move in VERDICTS]
    unused = [solve(tiles, game.size, words.all_words()) for _ in range(game.seats)]
    for (index, seat), verdict in sorted(zip_longest(claims, verdicts), key=lambda pair: pair[1] != VALID):
        if seat != viewer:
            fitting = [word for word in unused[seat] if len(word) == len(moves[index]) or verdict != VALID]
            moves[index] = rng.choice(fitting)
            unused[seat].remove(moves[index])
    return moves
