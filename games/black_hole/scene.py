from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product

from games.black_hole import sky
from games.black_hole.notation import BY_NAME, PIECES, PLACES, spot_of
from games.black_hole.orbits import HOLE, OUTERMOST, PAD, RECOVERED, SHIPS, SKY, orbit
from games.black_hole.rules import BlackHole, Fleets, Order, View, carry_out
from games.black_hole.sky import COMB, centre, ship_sprite
from games.core import dice, svg, tokens
from games.core.honeycomb import towards
from games.core.palette import Tool
from games.core.scene import Art, Artist, Item, Scene, Spot, Taps, Tray, steps_of
from games.core.svg import Svg

GO, CLIMB = "go", "climb"
LABELS = {GO: "Go (green)", CLIMB: "Climb (yellow)"}
COURSES = {False: "#7dffa8", True: "#ffd95e"}  # by whether it climbs
CHANGES = {-1: "drops to", 0: "stays in", 1: "climbs to"}
DIE_GAP = 215


def ship_id(seat: int, ship: int) -> str:
    return f"ship:{seat}:{ship + 1}"


def whereabouts(place: int) -> str:
    named = {PAD: "on its pad", RECOVERED: "recovered", HOLE: "in the hole"}
    return named.get(place) or f"in orbit {orbit(place)}, on {SKY.names[place]}"


def ship_spots(fleets: Fleets) -> Iterator[tuple[Spot, str]]:
    """Ships that share a cell make room for each other."""
    points = {(seat, ship): centre(seat, ship, fleets[seat][ship]) for seat in (0, 1) for ship in SHIPS}
    for (seat, ship), point in points.items():
        crowd = [other for other in points if points[other] == point]
        x, y = towards(point, 180 + 360 * crowd.index((seat, ship)) / len(crowd), 30 * (len(crowd) > 1))
        scale, label = 1.12 if len(crowd) == 1 else 0.8, whereabouts(fleets[seat][ship]).capitalize()
        size = 120 * scale
        yield (
            Spot(ship_id(seat, ship), x, y, size, size, "round", label, scale=scale),
            ship_sprite(seat, ship),
        )


def forecast(fleets: Fleets, seat: int, order: Order) -> tuple[Svg, str]:
    """Where the ship ends and whom it bumps, drawn and in words."""
    flight, after = carry_out(fleets, seat, order)
    colour, start = COURSES[order.climbs], fleets[seat][order.ship]
    way = [centre(seat, order.ship, place) for place in (start, *flight.entered, flight.end)]
    parts = [
        svg.line(*way, stroke=colour, stroke_width=12, stroke_linejoin="round"),
        svg.circle(way[-1], 54, fill="none", stroke=colour, stroke_width=10),
        svg.sprite(way[-1], ship_sprite(seat, order.ship), opacity=0.85),
    ]
    bumps = []
    for owner, ship in ((owner, ship) for owner in (0, 1) for ship in SHIPS):
        was, now = fleets[owner][ship], after[owner][ship]
        if was != now and (owner, ship) != (seat, order.ship):
            pushed = centre(owner, ship, was), centre(owner, ship, now)
            parts += [
                svg.line(*pushed, stroke="#fff", stroke_width=8),
                svg.sprite(pushed[1], ship_sprite(owner, ship), 0.8, opacity=0.7),
            ]
            bumps.append(f"{tokens.SIDES[owner]} {ship + 1} {'up' if owner == seat else 'down'}")
    fate = {PAD: "stays on its pad", RECOVERED: "is recovered", HOLE: "falls into the hole"}.get(flight.end)
    if not fate:
        verb = "enters" if start == PAD else CHANGES[orbit(flight.end) - orbit(start)]
        fate = f"{verb} orbit {orbit(flight.end)} ({SKY.names[flight.end]})"
    return svg.join(parts), fate + (f", bumping {' and '.join(bumps)}" if bumps else "")


class Orders:
    """Each way to share out the free dice, as taps, with its preview. Equal totals share one drawing."""

    def __init__(self, fleets: Fleets, view: View, moves: Sequence[str]) -> None:
        self.fleets, self.seat, self.legal = fleets, view["turns"] % 2, set(moves)
        self.routes: list[tuple[Taps, str]] = []
        self.previews: dict[str, Svg] = {}
        self.captions: dict[str, str] = {}
        self.drawings: dict[str, tuple[Svg, str]] = {}
        free = {f"die:{n}": face for n, face in enumerate(view["dice"]) if face > 0}
        shares = [share for size in range(len(free) + 1) for share in combinations(free, size)]
        for ship in view["waiting"] if moves else ():
            for share in shares:
                faces = tuple(sorted(free[die] for die in share))
                self._add(ship, (ship_id(self.seat, ship), *share), faces)
                if share and len(view["waiting"]) == 1:  # the last ship need not be picked
                    self._add(ship, share, faces)

    def _add(self, ship: int, taps: Taps, faces: tuple[int, ...]) -> None:
        total = sum(faces)
        orders = {GO: Order(ship, faces), CLIMB: Order(ship, faces, climbs=True)}
        legal = {button: order for button, order in orders.items() if str(order) in self.legal}
        self.routes += [((*taps, button), str(order)) for button, order in legal.items()]
        key, name = " ".join(taps), f"course-{ship}-{total}"
        if not legal:
            self.captions[key] = f"That is {total}. A launch takes {OUTERMOST} or more."
            return
        if name not in self.drawings:
            drawn, fates = zip(
                *(forecast(self.fleets, self.seat, order) for order in legal.values()), strict=True
            )
            lead = f"With {total}" if total else "Tap dice to give it. With none"
            ways = (f"{LABELS[button]}: it {fate}." for button, fate in zip(legal, fates, strict=True))
            told = f"{lead}. {' '.join(ways)}" if CLIMB in legal else f"{lead}, it {fates[0]}."
            self.drawings[name] = svg.group(*drawn[::-1], id=name), told
        self.previews[key], self.captions[key] = svg.tag("use", href=f"#{name}"), self.drawings[name][1]


class BlackHoleArtist(Artist[BlackHole, View]):
    def art(self) -> Art:
        return sky.art()

    def tools(self) -> list[Tool]:
        return [
            Tool(
                piece,
                ship_sprite(seat, ship),
                spots=[spot_of(piece, name) for name in BY_NAME],
                is_single=True,
                shares=True,
            )
            for seat, fleet in enumerate(PIECES)
            for ship, piece in enumerate(fleet)
        ]

    def editor_art(self) -> Art:
        art, spots = self.art(), COMB.spots()
        for seat, ship, place in product((0, 1), SHIPS, (PAD, RECOVERED)):
            label = f"{tokens.SIDES[seat]} {ship + 1} {whereabouts(place)}"
            name = spot_of(PIECES[seat][ship], PLACES[place])
            spots.append(Spot(name, *centre(seat, ship, place), shape="round", label=label))
        return replace(art, boards=[replace(art.boards[0], spots=spots)])

    def scene(self, view: View, moves: Sequence[str]) -> Scene:
        fleets, seat = (
            tuple(tuple(BY_NAME[name] for name in fleet) for fleet in view["fleets"]),
            view["turns"] % 2,
        )
        orders, placed = Orders(fleets, view, moves), list(ship_spots(fleets))
        waiting = [ship_id(seat, ship) for ship in view["waiting"]]
        under = [svg.tag("defs", *(drawing for drawing, _ in orders.drawings.values()))]
        under += [svg.circle((s.x, s.y), 62, fill="#fff", opacity=0.28) for s, _ in placed if s.id in waiting]
        for n, face in enumerate(view["dice"]):
            x, y = sky.WIDTH / 2 + DIE_GAP * (n - (len(view["dice"]) - 1) / 2), sky.DICE_Y
            if face > 0:
                spot = Spot(
                    f"die:{view['turns']}:{n}", x, y, 196, 196, "card", f"Die {n + 1}", f"die:{n}", scale=1.7
                )
                placed.append((spot, dice.SPRITES[face]))
            else:
                under.append(svg.sprite((x, y), dice.SPRITES[-face], 1.1, opacity=0.25))
        mover, ship, entered = view["last"] or (0, 0, [])
        way = [COMB.centres[name] for name in entered]
        under.append(
            svg.line(*way, stroke=tokens.SHEENS[mover], stroke_width=10, opacity=0.6, stroke_dasharray="2 22")
        )
        dice_targets = [f"die:{n}" for n in range(len(view["dice"]))]
        return Scene(
            pieces={spot.id: sprite for spot, sprite in placed},
            spots=[spot for spot, _ in placed],
            last=[ship_id(mover, ship)] if view["last"] else [],
            trail=way[:-1],
            under=[svg.join(under)],
            trays=[self._tray(owner, fleets[owner]) for owner in (0, 1)],
            steps=steps_of(orders.routes),
            loose=dice_targets,
            prompts=["Pick a ship, tap the dice that it gets, and press Go."],
            previews=orders.previews,
            captions=orders.captions,
            excuses=dict.fromkeys([*dice_targets, GO, CLIMB], "Pick a ship first.") if moves else {},
        )

    def _tray(self, seat: int, fleet: Sequence[int]) -> Tray:
        ships = [Item(ship_sprite(seat, n), 0, ship_id(seat, n), f"Ship {n + 1}") for n in SHIPS]
        buttons = [Item(None, 0, GO, "Go"), Item(None, 0, CLIMB, "Climb")]
        return Tray([*ships, *buttons], f"{fleet.count(RECOVERED)} of 3 recovered")
