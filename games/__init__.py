"""Rules and bots, as pure functions over immutable states. Needs no Django, database or network."""

from games.catalog import load, slugs
from games.core.errors import MissingGame
from games.core.game import CHANCE, REFEREE, Actor, Game, IllegalMove
from games.core.outcome import Outcome
from games.core.positions import key_of

__all__ = [
    "CHANCE",
    "REFEREE",
    "Actor",
    "Game",
    "IllegalMove",
    "MissingGame",
    "Outcome",
    "key_of",
    "load",
    "slugs",
]
