from collections.abc import Sequence
from math import ceil

from games.core import svg, tokens
from games.core.scene import CELL, Art, Artist, Board, Countdown, Scene, Speller, Spot, Tray
from games.core.svg import Svg
from games.word_thief.rules import View, WordThief
from games.words import tiles

WIDTH, HEIGHT, PAD = 1000, 820, 14
LEFT, RIGHT = 96, WIDTH - 2 * PAD  # of the room for a bank's words
POOL_WIDTH = WIDTH - 4 * PAD
SPACE = 0.45  # between words, in tiles
POOL_ZOOM = 1.3


def flow(bank: Sequence[str], size: float) -> list[tuple[int, float]]:
    """Each word's line and left edge."""
    places, line, left = [], 0, float(LEFT)
    for word in bank:
        if left > LEFT and left + len(word) * size > RIGHT:
            line, left = line + 1, LEFT
        places.append((line, left))
        left += (len(word) + SPACE) * size
    return places


def heights(view: View, size: float) -> list[float]:
    """What the pool and each bank need, with tiles of this size."""
    pool_size = size * POOL_ZOOM
    pool = max(2, ceil(len(view["pool"]) / (POOL_WIDTH // pool_size))) * pool_size
    banks = [(flow(bank, size)[-1][0] + 1 if bank else 1) * (size + 4) for bank in view["banks"]]
    return [needed + PAD for needed in (pool, *banks)]


def tile_size(view: View) -> float:
    longest = max((len(word) for bank in view["banks"] for word in bank), default=1)
    room = HEIGHT - PAD * (len(view["banks"]) + 2)
    sizes = (size for size in range(72, 16, -6) if longest * size <= RIGHT - LEFT)
    return next((size for size in sizes if sum(heights(view, size)) <= room), 16)


def tile_spots(seat: int, bank: Sequence[str]) -> list[str]:
    """Those of the bank's last word."""
    word = bank[-1]
    return [f"{seat}:{word}:{bank[:-1].count(word)}:{n}" for n in range(len(word))]


class Stall:
    """The pool above the banks. A tile's spot is named for its word, so only stolen ones fly."""

    def __init__(self, view: View) -> None:
        self.size = tile_size(view)
        self.spots: list[Spot] = []
        self.pieces: dict[str, str] = {}
        self.panels: list[Svg] = []
        self.words: list[list[str]] = []  # by seat, the spots of its newest word
        needed = heights(view, self.size)
        spare, top = (HEIGHT - PAD * (len(needed) + 1) - sum(needed)) / len(needed), float(PAD)
        for band, height in enumerate(needed):
            middle, outer = top + (height + spare) / 2, height + spare
            fill = tokens.COLOURS[band - 1] if band else "#0f0d18"
            self.panels.append(
                svg.rect(
                    (WIDTH / 2, middle),
                    WIDTH - 2 * PAD,
                    outer,
                    rx=16,
                    fill=fill,
                    opacity=0.3 if band else 0.55,
                )
            )
            first = middle - (height - PAD) / 2
            if band:
                self.panels.append(svg.sprite((PAD + 42, middle), tokens.NAMES[band - 1], 0.7))
                self._bank(band - 1, view["banks"][band - 1], first)
            else:
                self._pool(view["pool"], first)
            top += outer + PAD

    def _tile(self, name: str, letter: str, left: float, top: float, size: float, label: str) -> str:
        x, y = round(left + size / 2, 1), round(top + size / 2, 1)
        self.spots.append(Spot(name, x, y, size + 4, size + 6, "card", label, scale=size / CELL))
        self.pieces[name] = f"tile-{letter}"
        return name

    def _pool(self, pool: str, top: float) -> None:
        size = self.size * POOL_ZOOM
        across = int(POOL_WIDTH // size)
        for n, letter in enumerate(pool):
            left = (WIDTH - across * size) / 2 + n % across * size
            self._tile(
                f"pool:{letter}:{pool[:n].count(letter)}",
                letter,
                left,
                top + n // across * size,
                size,
                "Pool",
            )

    def _bank(self, seat: int, bank: Sequence[str], top: float) -> None:
        newest: list[str] = []
        for n, (word, (line, left)) in enumerate(zip(bank, flow(bank, self.size), strict=True)):
            names, label = tile_spots(seat, bank[: n + 1]), f"{tokens.SIDES[seat]}'s {word}"
            y = top + line * (self.size + 4)
            newest = [
                self._tile(names[i], letter, left + i * self.size, y, self.size, label)
                for i, letter in enumerate(word)
            ]
        self.words.append(newest)


class WordThiefArtist(Artist[WordThief, View]):
    def art(self) -> Art:
        seats = self.game.seats
        board = Board(
            WIDTH, HEIGHT, svg.rect((WIDTH / 2, HEIGHT / 2), WIDTH, HEIGHT, rx=20, fill="#2d2942"), ()
        )
        sprites = tiles.sprites() | tokens.sprites(seats, "player")
        return Art([board], sprites, tokens.NAMES[:seats], tokens.DEFINITIONS, speller=Speller("Type a word"))

    def scene(self, view: View, moves: Sequence[str]) -> Scene:
        stall, options, bag = Stall(view), self.game.options, view["bag"]
        return Scene(
            pieces=stall.pieces,
            spots=stall.spots,
            last=[] if view["last"] is None else stall.words[view["last"]],
            under=[svg.join(stall.panels)],
            trays=[Tray(note=f"{score} of {options['target']}") for score in view["scores"]],
            prompts=[
                f"Type a word of {options['min_length']} or more: from the pool, or by adding to any word."
            ],
            countdown=Countdown(f"{bag} left · next in") if bag else Countdown("Last words!", urgent=True),
        )
