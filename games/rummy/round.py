"""One round: the cards, and what a turn may do with them."""

import re
from typing import NamedTuple

from games.core.game import IllegalMove
from games.rummy.cards import ORDER, Cards, fits, is_meld, melds_in, ordered, shown

DRAW, TAKE, MELD, LAY, DISCARD = "draw", "take", "meld", "lay", "discard"
HAND_SIZES = {2: 10, 3: 7, 4: 7, 5: 6, 6: 6}
PLAY = re.compile(r"(draw|take)|(meld):([\w,]+)|(lay):([\w,]+)>([0-9]{1,2})|(discard):([\w,]+)", re.ASCII)


class Play(NamedTuple):
    kind: str
    cards: Cards = ()
    meld: int | None = None  # the one to lay off on

    def __str__(self) -> str:
        return (
            self.kind + f":{','.join(self.cards)}" * bool(self.cards) + f">{self.meld}" * (self.kind == LAY)
        )


def read(move: str) -> Play:
    if not (written := PLAY.fullmatch(move.lower())):
        raise IllegalMove("A move is draw, take, or like meld:3H,4H,5H or lay:6H>0 or discard:KD.")
    kind, *rest = filter(None, written.groups())
    cards = rest[0].upper().replace("10", "T").split(",") if rest else []
    if not all(card in ORDER for card in cards):
        raise IllegalMove("A card is its rank and its suit, like AS, TD or 7H.")
    if len(set(cards)) < len(cards):
        raise IllegalMove("A card is named twice.")
    if len(cards) > 1 and kind != MELD:
        raise IllegalMove("Lay off one card at a time." if kind == LAY else "You discard just one card.")
    return Play(kind, ordered(cards), int(rest[1]) if kind == LAY else None)


class Round(NamedTuple):
    hands: tuple[Cards, ...]
    stock: Cards  # from the top
    discards: Cards  # from the bottom
    turn: int
    turns: int = 0
    melds: tuple[Cards, ...] = ()
    reshuffles: int = 0
    opened: frozenset[int] = frozenset()  # the seats that melded or laid off in an earlier turn
    has_tabled: bool = False  # the same, of this turn
    picked: str | None = None  # the card that began this turn
    was_taken: bool = False  # whether it came from the discards
    exposed: frozenset[str] = frozenset()  # the cards in hands that all saw taken from the discards

    @classmethod
    def dealt(cls, deck: Cards, seats: int, leader: int) -> "Round":
        out = seats * HAND_SIZES[seats]
        hands = tuple(ordered(deck[(seat - leader) % seats : out : seats]) for seat in range(seats))
        return cls(hands, deck[out + 1 :], deck[out : out + 1], leader)

    @property
    def hand(self) -> Cards:
        return self.hands[self.turn]

    @property
    def taken(self) -> str | None:
        return self.picked if self.was_taken else None

    def plays(self) -> list[Play]:
        if not self.picked:
            return [Play(DRAW), Play(TAKE)]
        tabled = [Play(MELD, cards) for cards in melds_in(self.hand)]
        tabled += [
            Play(LAY, (card,), n)
            for card in self.hand
            for n, meld in enumerate(self.melds)
            if fits(card, meld)
        ]
        discards = [Play(DISCARD, (card,)) for card in self.hand if card != self.taken]
        return [play for play in tabled if not self.after(play).is_stuck()] + discards

    def is_stuck(self) -> bool:
        return self.hand == (self.taken,) and not any(fits(self.hand[0], meld) for meld in self.melds)

    def check(self, play: Play) -> None:
        if bool(self.picked) != bool(play.cards):
            raise IllegalMove(
                "You have drawn already." if self.picked else "First draw a card, or take the discard."
            )
        if missing := [card for card in play.cards if card not in self.hand]:
            raise IllegalMove(f"You do not hold {shown(missing)}.")
        if play.kind == DISCARD and play.cards == (self.taken,):
            raise IllegalMove("You may not discard the card that you have just taken.")
        if play.kind == MELD and not is_meld(play.cards):
            raise IllegalMove("A meld is three or four of a rank, or a run of three or more in one suit.")
        if play.meld is not None:
            if play.meld >= len(self.melds):
                raise IllegalMove(f"There is no meld {play.meld}. They count from 0.")
            if not fits(play.cards[0], self.melds[play.meld]):
                raise IllegalMove(f"{shown(play.cards)} does not go with {shown(self.melds[play.meld])}.")
        if play.kind in (MELD, LAY) and self.after(play).is_stuck():
            raise IllegalMove("That would leave you only the card that you took, which you may not discard.")

    def after(self, play: Play) -> "Round":
        """A discard does not yet pass the turn on."""
        if play.kind == DRAW:
            return self._holding((*self.hand, self.stock[0]))._replace(
                stock=self.stock[1:], picked=self.stock[0]
            )
        if play.kind == TAKE:
            *rest, top = self.discards
            return self._holding((*self.hand, top))._replace(
                discards=tuple(rest), picked=top, was_taken=True, exposed=self.exposed | {top}
            )
        played = self._holding(tuple(card for card in self.hand if card not in play.cards))
        if not self.exposed.isdisjoint(play.cards):
            played = played._replace(exposed=self.exposed.difference(play.cards))
        if play.kind == DISCARD:
            return played._replace(discards=self.discards + play.cards)
        melds = [ordered(meld + play.cards) if n == play.meld else meld for n, meld in enumerate(self.melds)]
        return played._replace(melds=(*melds, *[play.cards] * (play.kind == MELD)), has_tabled=True)

    def _holding(self, hand: Cards) -> "Round":
        return self._replace(hands=(*self.hands[: self.turn], ordered(hand), *self.hands[self.turn + 1 :]))

    def next_turn(self) -> "Round":
        opened = self.opened | {self.turn} if self.has_tabled else self.opened
        turn = (self.turn + 1) % len(self.hands)
        return Round(
            self.hands,
            self.stock,
            self.discards,
            turn,
            self.turns + 1,
            self.melds,
            self.reshuffles,
            opened,
            exposed=self.exposed,
        )
