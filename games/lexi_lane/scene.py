from collections.abc import Iterator, Sequence
from itertools import combinations

from games.core import svg, tokens
from games.core.game import PASS
from games.core.layout import Layout
from games.core.scene import Art, Artist, Board, Button, Crossword, Item, Scene, Spot, Taps, Tray, steps_of
from games.core.svg import Svg
from games.lexi_lane.board import CENTRE, EMPTY, GRID, LINES, read
from games.lexi_lane.rules import RACK, SWAP, TRIES, LexiLane, View
from games.words import tiles

LAYOUT = Layout(GRID, margin=30)
WIDTH, HEIGHT = LAYOUT.width, LAYOUT.height + 170
RACK_Y, RACK_STEP = HEIGHT - 92, 152
FRAME, SLATE, CHALK, GOLD = "#33403c", "#dfe3d3", "#e9eedf", "#ffc800"
PAINTS = (("#c23a2e", "#7d1d14", "#fff"), ("#2762b5", "#143b75", "#fff"))
CORNERS = (36, 6)  # so that the seats differ in shape too
BEGIN_SWAP, CONFIRM = "swap", "confirm"


def rack_spots(rack: str) -> Iterator[tuple[Spot, str]]:
    for n, letter in enumerate(rack):
        x = WIDTH / 2 + RACK_STEP * (n - (RACK - 1) / 2)
        yield (
            Spot(f"rack:{letter}:{rack[:n].count(letter)}", x, RACK_Y, 146, 150, "card", "Rack", scale=1.46),
            letter,
        )


def swaps(rack: dict[str, str]) -> Iterator[tuple[Taps, str]]:
    for size in range(1, len(rack) + 1):
        for chosen in combinations(rack, size):
            yield (BEGIN_SWAP, *chosen, BEGIN_SWAP), SWAP + "".join(rack[spot] for spot in chosen)


class LexiLaneArtist(Artist[LexiLane, View]):
    def art(self) -> Art:
        squares = (svg.rect(centre, 94, 94, rx=8, fill=SLATE) for centre in LAYOUT.centres.values())
        x, y = LAYOUT.centres[GRID.names[CENTRE]]
        parts = [
            svg.rect((WIDTH / 2, HEIGHT / 2), WIDTH, HEIGHT, rx=18, fill=FRAME),
            *squares,
            svg.path(tokens.SYMBOLS[5], fill="#a9b29a", transform=f"translate({x:g} {y:g}) scale(1.7)"),
            LAYOUT.coordinates(CHALK, size=22),
            svg.rect((WIDTH / 2, RACK_Y + 4), RACK * RACK_STEP + 30, 156, rx=16, fill="#8a5a2e"),
        ]
        sprites = tiles.sprites() | tokens.sprites(2, "player")
        for name, paints, corner in zip(tokens.NAMES, PAINTS, CORNERS, strict=False):
            sprites |= tiles.sprites(name, paints=paints, corner=corner)
        lines = {
            way: [[GRID.names[square] for square in line] for line in lines] for way, lines in LINES.items()
        }
        board = Board(WIDTH, HEIGHT, svg.join(parts), LAYOUT.spots())
        return Art([board], sprites, tokens.NAMES[:2], tokens.DEFINITIONS, crossword=Crossword(lines))

    def scene(self, view: View, moves: Sequence[str]) -> Scene:
        squares = zip(
            GRID.names, GRID.from_rows(view["letters"]), GRID.from_rows(view["colours"]), strict=True
        )
        pieces = {
            name: f"{tokens.NAMES[int(colour)]}-{letter}"
            for name, letter, colour in squares
            if letter != EMPTY
        }
        own = view["racks"][view["seat"] or 0]
        placed = list(rack_spots(own if isinstance(own, str) else ""))
        rack = {spot.id: letter for spot, letter in placed}
        routes = [((PASS, CONFIRM), PASS), *swaps(rack)]
        tries = TRIES - view["refused"]
        lane = [LAYOUT.centres[name] for name in view["lane"]]
        rings = (
            svg.rect(centre, 96, 96, rx=14, fill="none", stroke=GOLD, stroke_width=10) for centre in lane
        )
        off_lane = (LAYOUT.centres[name] for name in pieces if lane and name not in view["lane"])
        veils = (svg.rect(centre, 94, 94, rx=8, fill=SLATE, opacity=0.55) for centre in off_lane)
        hidden = rack_spots("?" * own if isinstance(own, int) else "")
        backs = (svg.rect((spot.x, spot.y), 130, 130, rx=18, fill=tiles.SHADE) for spot, _ in hidden)
        return Scene(
            pieces=pieces | {spot: f"tile-{letter}" for spot, letter in rack.items()},
            spots=[spot for spot, _ in placed],
            last=[] if lane else view["last"],
            under=[svg.line(*lane, stroke=GOLD, stroke_width=60, stroke_linejoin="round")],
            over=[svg.join([*veils, *backs, *rings, *self._replaced(view), *self._pending(view)])],
            trays=[self._tray(view, seat) for seat in (0, 1)],
            steps=steps_of((taps, move) for taps, move in routes if move in moves),
            loose=list(rack),
            buttons={CONFIRM: Button("Pass this turn")},
            prompts=[
                "Tap a tile and then its square, or drag it there. Then press Play."
                + f" Tries left: {tries}." * (tries < TRIES),
                "Pick the tiles to give back, and press Swap again.",
            ],
            captions={PASS: "Give up this turn?"},
            remarks={name: f"replaced {letter.upper()}" for name, letter in view["replaced"].items()},
            rack={"letter": list(rack)} if rack else {},
        )

    def _replaced(self, view: View) -> Iterator[Svg]:
        for name, letter in view["replaced"].items():
            x, y = LAYOUT.centres[name]
            yield svg.sprite((x + 36, y - 36), f"tile-{letter}", 0.52)
            yield svg.circle((x + 36, y - 36), 29, fill="none", stroke="#a3160b", stroke_width=5)

    def _pending(self, view: View) -> Iterator[Svg]:
        if view["pending"]:
            for square, letter in read(view["pending"]).placed(GRID.from_rows(view["letters"])).items():
                yield svg.sprite(LAYOUT.centres[GRID.names[square]], f"tile-{letter}")

    def _tray(self, view: View, seat: int) -> Tray:
        rack, bag, notes = (
            view["racks"][seat],
            view["bag"],
            [f"{''.join(view['colours']).count(str(seat))} squares"],
        )
        if seat == (view["seat"] or 0):
            notes.append(f"{bag if isinstance(bag, int) else len(bag)} in the bag")
        elif isinstance(rack, str):
            notes.append(rack.upper())
        return Tray([Item(None, 0, BEGIN_SWAP, "Swap"), Item(None, 0, PASS, "Pass")], " · ".join(notes))
