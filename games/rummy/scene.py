from collections.abc import Sequence

from games.core import svg, tokens
from games.core.scene import Art, Artist, Board, Item, Scene, Sheet, Taps, Tray, steps_of
from games.core.svg import Point
from games.rummy import faces, scores
from games.rummy.cards import Cards, rank, shown
from games.rummy.felt import CHALK, DISCARDS_SHOWN, MELDS_BOTTOM, MELDS_TOP, PILE, SIDE, STOCK, STOCK_AT, Felt
from games.rummy.round import DISCARD, DRAW, LAY, MELD, TAKE, Play, read
from games.rummy.rules import Result, Rummy, View

MIDDLE = (SIDE / 2, SIDE / 2)
GOLD = "#ffd95e"


def routes(play: Play) -> list[Taps]:
    ends = {DRAW: [STOCK], TAKE: [PILE], MELD: [MELD], LAY: [f"meld:{play.meld}"], DISCARD: [PILE, DISCARD]}
    return [(*play.cards, end) for end in ends[play.kind]]


def captions(plays: Sequence[Play]) -> dict[str, str]:
    ways = {MELD: "pick more cards for a meld", LAY: "tap an outlined meld", DISCARD: "press Discard"}
    told = {" ".join(play.cards): "That is a meld. Press Meld." for play in plays if play.kind == MELD}
    for card in dict.fromkeys(card for play in plays for card in play.cards):
        kinds = {play.kind for play in plays if card in play.cards}
        told[card] = f"{shown([card])}: {', or '.join(way for kind, way in ways.items() if kind in kinds)}."
    return told


def excuses(plays: Sequence[Play], hand: Cards) -> dict[str, str]:
    if Play(DRAW) in plays:
        return dict.fromkeys([*hand, MELD, DISCARD], "First draw a card, or take the discard.")
    playable = {card for play in plays for card in play.cards}
    stuck = {
        card: "You may not discard the card that you have just taken."
        for card in hand
        if card not in playable
    }
    drawn = dict.fromkeys([STOCK, PILE], "You have drawn already. Pick a card from your hand.")
    return stuck | drawn | dict.fromkeys([MELD, DISCARD], "Pick the cards first.") if plays else {}


def attempts(melds: int) -> dict[str, str]:
    lays = {f"meld:{n}": f"{LAY}:{{}}>{n}" for n in range(melds)}
    return {MELD: MELD + ":{}", DISCARD: DISCARD + ":{}", PILE: DISCARD + ":{}", **lays}


def size(cards: Cards | int) -> int:
    return cards if isinstance(cards, int) else len(cards)


class RummyArtist(Artist[Rummy, View]):
    def art(self) -> Art:
        seats = self.game.seats
        cloth = svg.rect(
            MIDDLE, SIDE - 8, SIDE - 8, rx=22, fill="url(#rummy-felt)", stroke="#5a3a1e", stroke_width=8
        )
        felt = svg.gradient("rummy-felt", "#2c7650", "#1b5238", radial=True)
        sprites = faces.sprites() | tokens.sprites(seats, "player")
        return Art(
            [Board(SIDE, SIDE, cloth, (), label="Table")],
            sprites,
            tokens.NAMES[:seats],
            svg.join([tokens.DEFINITIONS, felt]),
        )

    def scene(self, view: View, moves: Sequence[str]) -> Scene:
        seats, near, plays = self.game.seats, view["seat"] or 0, [read(move) for move in moves]
        felt, hands = Felt(), view["hands"]
        felt.far_hands([(seat % seats, hands[seat % seats]) for seat in range(near + 1, near + seats)])
        felt.melds(view["melds"])
        felt.piles(size(view["stock"]), view["discards"])
        felt.near_hand(near, hands[near])
        own = () if isinstance(hand := hands[near], int) else hand
        layable = {play.cards[0] for play in plays if play.kind == LAY}
        offered = {STOCK, PILE} if DRAW in moves else set()
        glow = [
            svg.rect((s.x, s.y), s.width, s.height, rx=14, fill=GOLD, opacity=0.75)
            for s in felt.spots
            if s.id in offered
        ]
        last, trail = self._last(view, felt)
        results = [Result(**fields) for fields in view["results"]]
        sheets = scores.sheets(results, view["scores"], self.game.options["target"])
        if len(view["discards"]) > DISCARDS_SHOWN:
            sheets.append(Sheet("Discards", [], [["From the top", shown(view["discards"][::-1])]]))
        return Scene(
            pieces=felt.pieces,
            spots=felt.spots,
            last=last,
            trail=trail,
            under=[svg.join([*glow, *felt.marks, self._middle(view, results, near)])],
            trays=[self._tray(view, seat) for seat in range(seats)],
            steps=steps_of((taps, str(play)) for play in plays for taps in routes(play)),
            loose=own,
            attempts=attempts(len(view["melds"])) if plays and DRAW not in moves else {},
            prompts=[self._prompt(plays), "Pick the rest of the meld, or tap a card again to put it back."],
            captions=captions(plays),
            excuses=excuses(plays, own),
            remarks=dict.fromkeys(sorted(layable), "can be laid off"),
            rack={"suit": sorted(own, key=lambda card: ("CDSH".index(card[1]), rank(card))), "rank": own}
            if own
            else {},
            sheets=sheets,
        )

    def _middle(self, view: View, results: Sequence[Result], near: int) -> svg.Svg:
        """The last round's slip stays until the viewer has had a turn, or the melds need its place."""
        if view["melds"]:
            return svg.NOTHING
        if results and view["turns"] <= (near - len(results)) % self.game.seats:
            return scores.slip(len(results), results[-1])
        return svg.text(
            (SIDE / 2, (MELDS_TOP + MELDS_BOTTOM) / 2), "Melds are laid here", 38, fill=CHALK, opacity=0.55
        )

    def _last(self, view: View, felt: Felt) -> tuple[list[str], list[Point]]:
        """The cards that moved, and where from if that was out of sight."""
        if not view["last"]:
            return [], []
        seat, kind, cards = view["last"]
        hand = view["hands"][seat]
        if kind not in (DRAW, TAKE):
            return list(cards), [felt.seats[seat]] if isinstance(hand, int) else []
        if isinstance(hand, int):
            pile = next(spot for spot in felt.spots if spot.id == PILE)
            return [f"hand:{seat}:{hand - 1}"], [
                STOCK_AT if kind == DRAW else (pile.x + pile.width / 2, pile.y)
            ]
        return [card for card in hand if card == view["picked"]], [STOCK_AT] if kind == DRAW else []

    def _prompt(self, plays: Sequence[Play]) -> str:
        if Play(DRAW) in plays:
            return "Draw from the stock, or take the top discard."
        layable = dict.fromkeys(play.cards[0] for play in plays if play.kind == LAY)
        chances = ["meld"] * any(play.kind == MELD for play in plays) + [f"lay off {shown(layable)}"] * bool(
            layable
        )
        return (f"You can {', or '.join(chances)}. " if chances else "") + "Discard a card to end your turn."

    def _tray(self, view: View, seat: int) -> Tray:
        cards = size(view["hands"][seat])
        note = f"{view['scores'][seat]} pts · {cards} card{'s' * (cards != 1)}"
        return Tray([Item(None, 0, MELD, "Meld"), Item(None, 0, DISCARD, "Discard")], note)
