import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from games.core.game import Game
from games.core.scene import Artist
from games.core.scoresheet import Scoresheet
from games.core.strategy import Strategy


@dataclass(frozen=True)
class Kit:
    """All that a game's folder provides. Without a strategy of its own, a game gets the shared search."""

    rules: type[Game[Any]]
    artist: type[Artist[Any, Any]]
    strategy: type[Strategy[Any, Any]] = Strategy
    scoresheet: type[Scoresheet] | None = None
    # For the review of a race for words: given the game and a state, the claims that are worth making.
    word_finder: Callable[[Any, Any], Iterable[str]] | None = None

    @property
    def folder(self) -> Path:
        return Path(inspect.getfile(self.rules)).parent
