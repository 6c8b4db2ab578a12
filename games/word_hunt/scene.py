from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from string import ascii_lowercase

from games.core import svg, tokens
from games.core.grid import grid_of
from games.core.layout import Layout
from games.core.scene import Art, Artist, Board, Countdown, Scene, Sheet, Speller, Spot, Tray
from games.word_hunt import letters
from games.word_hunt.letters import Tiles
from games.word_hunt.rules import COUNTING, OPEN, View, WordHunt
from games.words import tiles
from games.words.vocabulary import EVERY_WORD, vocabulary

COUNTDOWNS = {OPEN: Countdown("Last words in"), COUNTING: Countdown("Last words!", urgent=True)}


@lru_cache(maxsize=64)
def solutions(grid: Tiles, size: int) -> list[str]:
    return letters.solve(grid, size, vocabulary(EVERY_WORD))


def longest_first(words: Sequence[str]) -> list[str]:
    return sorted(words, key=lambda word: (-len(word), word))


class WordHuntArtist(Artist[WordHunt, View]):
    def __init__(self, game: WordHunt) -> None:
        super().__init__(game)
        grid = grid_of(game.size, game.size)
        self.layout = Layout(grid, margin=14)
        self.names = [
            grid.names[row * game.size + col] for row in range(game.size)[::-1] for col in range(game.size)
        ]

    def art(self) -> Art:
        layout, names, seats = self.layout, self.names, self.game.seats
        wells = (svg.rect(centre, 88, 88, rx=18, fill="#14303f") for centre in layout.centres.values())
        spots = [Spot(name, *layout.centres[name], 98, 98, "card", scale=0.94) for name in names]
        board = Board(layout.width, layout.height, svg.join([layout.backdrop("#23506a"), *wells]), spots)
        links = {
            name: [names[n] for n in near]
            for name, near in zip(names, letters.neighbours(self.game.size), strict=True)
        }
        sprites = tiles.sprites(faces=[*ascii_lowercase, "qu"]) | tokens.sprites(seats, "player")
        return Art(
            [board],
            sprites,
            tokens.NAMES[:seats],
            tokens.DEFINITIONS,
            speller=Speller("Trace, tap or type", links),
        )

    def scene(self, view: View, moves: Sequence[str]) -> Scene:
        own = () if view["seat"] is None else view["found"][view["seat"]] or ()
        way = letters.trace(view["tiles"], self.game.size, own[-1]) if own and not view["is_open"] else None
        return Scene(
            pieces={name: f"tile-{tile}" for name, tile in zip(self.names, view["tiles"], strict=False)},
            last=[self.names[square] for square in way or ()],
            trays=[Tray(note=f"{score} pts") for score in view["scores"]],
            prompts=["Find words of three letters or more, through neighbouring tiles."],
            sheets=self._afterwards(view) if view["is_open"] and view["tiles"] else self._own(view, own),
            countdown=COUNTDOWNS.get(view["phase"]),
        )

    def _own(self, view: View, own: Sequence[str]) -> list[Sheet]:
        rows = [["Found", ", ".join(reversed(own)) or "None yet"]]
        rows += [["Checking", ", ".join(view["pending"])]] if view["pending"] else []
        return [] if view["seat"] is None else [Sheet("Your words", [], rows)]

    def _afterwards(self, view: View) -> list[Sheet]:
        found = [words or () for words in view["found"]]
        taken, every = {word for words in found for word in words}, solutions(view["tiles"], self.game.size)
        missed = longest_first([word for word in every if word not in taken])
        by_seat = [
            [side, ", ".join(longest_first(words)) or "None"]
            for side, words in zip(tokens.SIDES, found, strict=False)
        ]
        by_length = [[f"{length} letters", ", ".join(words)] for length, words in groupby(missed, len)]
        return [
            Sheet("Words found", [], by_seat),
            Sheet(f"Everyone missed these {len(missed)}", [], by_length),
        ]
