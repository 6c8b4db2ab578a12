from collections import defaultdict
from collections.abc import Sequence

from games.core import dice, honeycomb, svg, tokens
from games.core.honeycomb import Honeycomb, towards
from games.core.palette import Tool
from games.core.scene import Art, Artist, Board, Button, Scene, Spot, Sprite, Taps, Tray, steps_of
from games.core.svg import Point, Svg
from games.vortex.rules import NAMES, Trip, View, Vortex, read
from games.vortex.spiral import BOARD, COSTS, VORTEX

COMB = Honeycomb(BOARD, margin=24)
FILLS = {1: "#f7e08b", 2: "#f0a496", 3: "#9dbfe8"}
NIGHT, CHALK = "#2a2140", "#f4ecff"
CROWN = "M-27-30-31-56-14-44 0-62 14-44 31-56 27-30Z"
DIVE = NAMES[VORTEX]


def cell(centre: Point, cost: int, size: float = 100) -> Svg:
    """Pips tell the cost to those who cannot tell the colours."""
    x, y = centre
    pips = (svg.circle((x + 13 * n - 6.5 * (cost - 1), y + size * 0.3), 4) for n in range(cost))
    tile = honeycomb.tile(centre, size, fill=FILLS[cost], stroke=NIGHT, stroke_width=4)
    return svg.join([tile, svg.group(*pips, fill=NIGHT, opacity=0.5)])


def drawing() -> Svg:
    parts = [svg.rect(COMB.middle, COMB.width, COMB.height, rx=20, fill=NIGHT)]
    parts += [cell(COMB.centres[NAMES[n]], COSTS[n]) for n in BOARD.cells if n != VORTEX]
    for arm, colour in enumerate(FILLS.values()):
        swirl = (towards(COMB.middle, 120 * arm + 20 * n, 3 + 2.2 * n) for n in range(20))
        parts.append(svg.line(*swirl, stroke=colour, stroke_width=6, stroke_linejoin="round"))
    for cost in FILLS:
        centre = (5 + 60 * cost, COMB.height - 50)
        parts += [honeycomb.tile(centre, 54, fill=FILLS[cost]), svg.text(centre, str(cost), 32, fill=NIGHT)]
    return svg.join([*parts, svg.text((125, COMB.height - 108), "Cost to enter", 28, fill=CHALK)])


def price_tag(name: str, cost: int, takes: bool) -> Svg:
    x, y = COMB.centres[name]
    centre = (x + 24, y - 24) if takes else (x, y)
    disc = svg.circle(centre, 26, fill="#a3160b" if takes else "#14532a", stroke="#fff", stroke_width=3)
    return svg.join([disc, svg.text(centre, str(cost), 32, fill="#fff", font_weight="bold")])


class VortexArtist(Artist[Vortex, View]):
    def art(self) -> Art:
        seats = self.game.seats
        sprites = dice.sprites() | tokens.sprites(seats, "pawn", radius=34)
        crown = svg.path(CROWN, fill="#ffcf33", stroke="#4a3400", stroke_width=3, stroke_linejoin="round")
        for name, big in tokens.sprites(seats, "leader", radius=41).items():
            rim = svg.circle((0, 0), 41, fill="none", stroke="#ffcf33", stroke_width=6)
            sprites[f"{name}-leader"] = Sprite(big.label, svg.join([big.drawing, rim, crown]))
        spots = [
            Spot(name, x, y, shape="round", label="The vortex" if name == DIVE else f"{name}, costs {cost}")
            for (name, (x, y)), cost in zip(COMB.centres.items(), COSTS, strict=True)
        ]
        return Art(
            [Board(COMB.width, COMB.height, drawing(), spots)],
            sprites,
            tokens.NAMES[:seats],
            tokens.DEFINITIONS,
        )

    def tools(self) -> list[Tool]:
        tools = []
        for letter, name in zip(tokens.LETTERS, tokens.NAMES[: self.game.seats], strict=False):
            tools.append(Tool(letter.upper(), f"{name}-leader", spots=NAMES[1:], is_single=True))
            tools.append(Tool(letter, name, spots=NAMES[1:]))
        return tools

    def scene(self, view: View, moves: Sequence[str]) -> Scene:
        pieces = {
            name: tokens.NAMES[seat] + "-leader" * (name == army[0])
            for seat, army in enumerate(view["armies"])
            for name in army
        }
        rolled = [
            Spot(f"die:{view['turns']}:{n}", COMB.width - 175 + 105 * n, 72, target="", scale=1.05)
            for n in range(len(view["dice"]))
        ]
        left = view["left"]
        purse = [svg.text((100, 70), str(left), 96, font_weight="bold"), svg.text((100, 140), "to spend", 34)]
        spent = [
            svg.circle(COMB.centres[name], 42, fill=NIGHT, opacity=0.4) for name in view["moved"] if left
        ]
        trips: defaultdict[tuple[str, str], list[Trip]] = defaultdict(list)
        for trip in map(read, moves):
            trips[NAMES[trip.start], DIVE if len(trip.landings) > 1 else NAMES[trip.landings[0]]].append(trip)
        routes, captions = self._routes(trips)
        previews: defaultdict[str, Svg] = defaultdict(lambda: svg.NOTHING)
        for (start, end), ways in trips.items():
            tag = price_tag(end, min(trip.cost for trip in ways), takes=end in pieces)
            previews[start] = svg.join([previews[start], tag])
        return Scene(
            pieces=pieces
            | {spot.id: dice.SPRITES[face] for spot, face in zip(rolled, view["dice"], strict=True)},
            spots=rolled,
            last=view["last"],
            trail=[COMB.middle] if len(view["last"]) > 2 else [],
            over=[svg.group(*spent, *(purse if left else ()), fill=CHALK)],
            trays=[
                Tray(note=f"{len(army)} piece{'s' * (len(army) > 1)}" if army else "Out")
                for army in view["armies"]
            ],
            steps=steps_of(routes),
            buttons={
                f"cost:{cost}": Button(f"Spend {'all ' * (cost == left)}{cost}")
                for cost in range(1, left + 1)
            },
            prompts=[
                f"You have {left} to spend, and must spend it all. Pick a piece.",
                f"Each number is the least that you can spend to get there, of your {left}.",
            ],
            previews=dict(previews),
            captions=captions,
            remarks=dict.fromkeys(view["moved"], "has made its trip"),
        )

    def _routes(
        self, trips: dict[tuple[str, str], list[Trip]]
    ) -> tuple[list[tuple[Taps, str]], dict[str, str]]:
        """The cost is a tap of its own only where there is a choice."""
        routes, captions = [], {}
        for (start, end), ways in trips.items():
            has_choice = len({trip.cost for trip in ways}) > 1
            if has_choice:
                captions[f"{start} {end}"] = "A winding way costs more. Choose what to spend."
            for trip in sorted(ways):
                taps: Taps = (start, end, f"cost:{trip.cost}") if has_choice else (start, end)
                if end == DIVE:
                    captions[" ".join(taps)] = "Pick the cell on which the traveller comes back."
                    taps += (NAMES[trip.landings[0]],)
                    captions[" ".join(taps)] = "Pick the cell beside it for your lost pawn."
                    taps += (NAMES[trip.landings[1]],)
                routes.append((taps, str(trip)))
        return routes, captions
