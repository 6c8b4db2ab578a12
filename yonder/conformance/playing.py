"""Plays any game at random."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from games import CHANCE, REFEREE, Actor, Game, bots, pictures
from games.core.scene import Taps


def has_words(game: Game[Any]) -> bool:
    art = pictures.art(game)
    return bool(art.speller or art.crossword)


def random_move(game: Game[Any], state: Any, actor: Actor, rng: Random) -> str | None:
    """None if the actor has nothing to say. No list holds the words, so a bot finds those."""
    if actor == CHANCE:
        return game.roll(state, rng)
    if actor == REFEREE:
        if game.pending(state):
            return rng.choice(["valid"] * 4 + ["invalid"])
        return timer.move if rng.random() < 0.3 and (timer := game.timer(state)) else None
    moves = game.legal_moves(state, actor)
    if has_words(game) and not (moves and rng.random() < 0.2):
        word = bots.choose(game, state, actor, rng.choice([1, 2]), 60, rng)
        return word and game.spell(state, actor, word)
    return rng.choice(moves) if moves else None


def random_line(game: Game[Any], rng: Random, longest: int = 400) -> Iterator[tuple[Any, Actor, str]]:
    """Yields (state, actor, move) along a random game."""
    state = game.start()
    for _ in range(longest):
        movers = game.to_move(state)
        if not any(not isinstance(actor, int) or game.legal_moves(state, actor) for actor in movers):
            return
        while not (move := random_move(game, state, actor := rng.choice(movers), rng)):
            pass
        yield state, actor, move
        state = game.play(state, actor, move)


def routes(steps: Mapping[str, Any], taps: Taps = ()) -> Iterator[tuple[Taps, str]]:
    """Yields (taps, move) for each way through a scene's steps."""
    for tap, after in steps.items():
        yield from routes(after, (*taps, tap)) if isinstance(after, dict) else [((*taps, tap), after)]
