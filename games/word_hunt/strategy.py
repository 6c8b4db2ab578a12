from functools import lru_cache
from random import Random

from games.core.strategy import Instinct
from games.word_hunt import letters
from games.word_hunt.letters import Tiles
from games.word_hunt.rules import State, WordHunt
from games.words.vocabulary import vocabulary

# By level. A bot that never ran dry would keep the game going for an hour.
STAMINA = {1: 6, 2: 11, 3: 17, 4: 25, 5: 36}  # words on a grid of 16 tiles
SECONDS = {1: 11, 2: 8.5, 3: 6.5, 4: 5, 5: 3.5}
EYE_FOR_LENGTH = {
    1: 0.4,
    2: 0.8,
    3: 1.5,
    4: 3,
    5: 8,
}  # how much likelier it is to spot a word with one letter more
USUAL_QUIET = 20


@lru_cache(maxsize=256)
def known_words(tiles: Tiles, size: int, level: int) -> list[str]:
    return letters.solve(tiles, size, vocabulary(level))


class WordHuntStrategy(Instinct[WordHunt, State]):
    good_lead = 350
    good_lead_among_many = 460

    def pause(self, level: int) -> float:
        """It hurries where the countdown starts soon."""
        quiet: int = self.game.options["idle_seconds"]
        return SECONDS[level] * max(0.25, min(1, quiet / USUAL_QUIET))

    def choose(self, state: State, seat: int, level: int, deadline: float, rng: Random) -> str | None:
        found = state.found[seat]
        if len(found) >= STAMINA[level] * len(state.tiles) / 16 or any(
            claim.seat == seat for claim in state.pending
        ):
            return None
        words = [word for word in known_words(state.tiles, self.game.size, level) if word not in found]
        return (
            rng.choices(words, [EYE_FOR_LENGTH[level] ** len(word) for word in words])[0] if words else None
        )
