from collections.abc import Sequence
from functools import cached_property

from games.core import svg
from games.core.layout import Layout
from games.core.palette import Tool
from games.core.scene import CELL, Art, Artist, Board, Item, Scene, Sprite, Tray, steps_of
from games.core.svg import Point, Svg
from games.tafl.field import SOLDIERS
from games.tafl.notation import LETTERS
from games.tafl.rule_sets import ATTACKER, ATTACKERS, EMPTY, KING, VIKING, VIKINGS
from games.tafl.rules import ENCIRCLED, EXIT_FORT, SHIELDWALL, Tafl, View
from games.tafl.summary import REPETITIONS

SPRITES = {ATTACKER: "attacker", VIKING: "viking", KING: "tafl-king"}
FORMATIONS = {SHIELDWALL: "Shieldwall!", ENCIRCLED: "Encircled!", EXIT_FORT: "Exit fort!"}
INK = "#5b3a1c"
RUNES = (
    "M-4-11V11M-4-3 6-10M-4 3 6-4",
    "M-5 11V-11L5-4V11",
    "M-4-11V11M-4-6 5 0-4 6",
    "M-5 11V-11L5-5-5 1 5 11",
    "M-4 11V-11L5-5",
)
SHADOW = svg.circle((2, 5), 39, fill="#2a1706", opacity=0.3)


def attacker() -> Svg:
    body = "M-16-38H16L38-16V16L16 38H-16L-38 16V-16Z"
    return svg.join([
        SHADOW,
        svg.path(body, fill="url(#tafl-dark)", stroke="#17100c", stroke_width=3, stroke_linejoin="round"),
        svg.path("M-11-23H-4V25H-11ZM-4-15Q9-14 16-23Q26-5 14 11Q10-3-4-3Z", fill="#d9a864"),  # an axe
    ])  # fmt: skip


def shield(radius: float, fill: str, *device: Svg) -> Svg:
    return svg.join([SHADOW, svg.circle((0, 0), radius, fill=fill, stroke=INK, stroke_width=3), *device])


def knot(centre: Point, colour: str) -> Svg:
    loops = "M-13-13H24A11 11 0 1 0 13-24V24A11 11 0 1 0 24 13H-24A11 11 0 1 0-13 24V-24A11 11 0 1 0-24-13Z"
    where = f"translate({centre[0]:g} {centre[1]:g})"
    return svg.path(loops, transform=where, fill="none", stroke=colour, stroke_width=4.5)


class TaflArtist(Artist[Tafl, View]):
    @cached_property
    def layout(self) -> Layout:
        return Layout(self.game.field.grid, margin=40)

    def art(self) -> Art:
        paint = svg.path(
            "M0 0V-37A37 37 0 0 1 37 0H-37A37 37 0 0 0 0 37Z", fill="#c8705a", transform="rotate(45)"
        )
        boss = svg.circle((0, 0), 12, fill="#d8cdb6", stroke=INK, stroke_width=3)
        crown = svg.path("M-23 17-27-15-11-1 0-24 11-1 27-15 23 17Z", fill="#7c2418", stroke_linejoin="round")
        rim = svg.circle((0, 0), 36, fill="none", stroke="#fff3c9", stroke_width=3)
        sprites = {
            "attacker": Sprite("attacker", attacker(), ATTACKERS, tint="#271c16"),
            "viking": Sprite("viking", shield(38, "url(#tafl-light)", paint, boss), VIKINGS, tint="#fffdf4"),
            "tafl-king": Sprite("king", shield(44, "url(#tafl-gold)", rim, crown), VIKINGS),
        }
        definitions = [
            svg.gradient("tafl-frame", "#6d4423", "#4f2f16"),
            svg.gradient("tafl-wood", "#e2bd84", "#d8ad70", "#e0b97e", "#d1a465"),
            svg.gradient("tafl-dark", "#5a463a", "#271c16", radial=True),
            svg.gradient("tafl-light", "#fffdf4", "#e9dcc0", radial=True),
            svg.gradient("tafl-gold", "#ffe9a3", "#dfa72e", radial=True),
        ]
        layout = self.layout
        board = Board(layout.width, layout.height, self.woodwork(), layout.spots(), angles=(0, 180))
        return Art([board], sprites, ("attacker", "viking"), svg.join(definitions), spellings=("", "{0}-{1}"))

    def woodwork(self) -> Svg:
        layout, field = self.layout, self.game.field
        side = field.size * CELL
        parts = [
            layout.backdrop("url(#tafl-frame)"),
            svg.rect(layout.middle, side, side, fill="url(#tafl-wood)"),
        ]
        for square, (piece, centre) in enumerate(
            zip(field.rule_set.start, layout.centres.values(), strict=True)
        ):
            if square in field.rule_set.corners.squares:
                parts += [svg.rect(centre, CELL, CELL, fill="#7c2f1f"), knot(centre, "#f0cf8e")]
            elif square in field.rule_set.throne.squares:
                parts += [svg.rect(centre, CELL, CELL, fill="#2f4f63"), knot(centre, "#f0cf8e")]
            elif square in field.refuges:
                parts.append(svg.rect(centre, CELL, CELL, fill="#7c2f1f", opacity=0.22))
            elif piece != EMPTY:
                rune = svg.path(RUNES[square % len(RUNES)], transform="scale(1.7)", stroke_width=2)
                where = f"translate({centre[0]:g} {centre[1]:g})"
                parts.append(svg.rect(centre, CELL, CELL, fill=INK, opacity=0.11))
                parts.append(svg.group(rune, transform=where, fill="none", stroke=INK, opacity=0.35))
        edges = [layout.margin + step * CELL for step in range(field.size + 1)]
        lines = "".join(f"M{edge} {edges[0]}v{side}M{edges[0]} {edge}h{side}" for edge in edges)
        parts.append(svg.path(lines, stroke=INK, stroke_width=2.5, opacity=0.65))
        return svg.join([*parts, layout.coordinates("#f0d9ac")])

    def tools(self) -> list[Tool]:
        return [Tool(LETTERS[piece], sprite, is_single=piece == KING) for piece, sprite in SPRITES.items()]

    def scene(self, view: View, moves: Sequence[str]) -> Scene:
        start, cells = self.game.start().cells, "".join(view["rows"])
        taken = [(SPRITES[piece], start.count(piece) - cells.count(piece)) for piece in reversed(SOLDIERS)]
        crosses = [
            svg.line((x - 18, y - lean), (x + 18, y + lean), stroke="#a5291a", stroke_width=8)
            for x, y in (self.layout.centres[name] for name in view["captured"])
            for lean in (18, -18)
        ]
        prompt = "Pick a piece, then its square."
        if view["occurrences"] == 2:
            prompt = f"This position has occurred twice. {REPETITIONS[self.game.rule_set.repetition]}"
        formation, formed_by = FORMATIONS.get(view.get("formation", ""), ""), view.get("formed_by", [])
        frames = [
            svg.rect(
                self.layout.centres[name],
                CELL - 8,
                CELL - 8,
                fill="#fff3c9",
                stroke="#a5291a",
                stroke_width=7,
            )
            for name in formed_by
        ]
        trays = [
            Tray([Item(sprite, count)] if count else [], "" if seat == view["turn"] else formation)
            for seat, (sprite, count) in enumerate(taken)
        ]
        return Scene(
            pieces=self.layout.pieces(view["rows"], SPRITES),
            last=view["last"],
            under=[svg.join([*frames, *crosses])],
            trays=trays,
            remarks=dict.fromkeys(formed_by, formation),
            steps=steps_of((tuple(move.split("-")), move) for move in moves),
            prompts=[prompt],
        )
