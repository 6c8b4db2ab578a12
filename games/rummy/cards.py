"""A card is its rank and its suit, as in "TD"."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

RANKS, SUITS = "A23456789TJQK", "CDHS"
DECK = tuple(rank + suit for rank in RANKS for suit in SUITS)
ORDER = {card: place for place, card in enumerate(DECK)}
SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))
SMALLEST_MELD = 3

Cards = tuple[str, ...]


def rank(card: str) -> int:
    """From 0, the ace."""
    return ORDER[card] // 4


def points(cards: Iterable[str]) -> int:
    return sum(min(rank(card) + 1, 10) for card in cards)


def ordered(cards: Iterable[str]) -> Cards:
    return tuple(sorted(cards, key=ORDER.__getitem__))


def is_meld(cards: Cards) -> bool:
    """For different cards, in order."""
    if len(cards) < SMALLEST_MELD:
        return False
    span = rank(cards[-1]) - rank(cards[0])
    return span == 0 or (span == len(cards) - 1 and len({card[1] for card in cards}) == 1)


def fits(card: str, meld: Cards) -> bool:
    if meld[0][0] == meld[-1][0]:
        return card[0] == meld[0][0]
    return card[1] == meld[0][1] and rank(card) in (rank(meld[0]) - 1, rank(meld[-1]) + 1)


def melds_in(hand: Sequence[str]) -> Iterator[Cards]:
    for first in ordered(hand):
        mates = [card for card in DECK[ORDER[first] + 1 : 4 * rank(first) + 4] if card in hand]
        yield from ((first, *rest) for size in (2, 3) for rest in combinations(mates, size))
        run: Cards = ()
        for card in DECK[ORDER[first] :: 4]:
            if card not in hand:
                break
            if len(run := (*run, card)) >= SMALLEST_MELD:
                yield run


def index(card: str) -> str:
    """The rank as it is printed."""
    return card[0].replace("T", "10")


def shown(cards: Iterable[str]) -> str:
    return " ".join(index(card) + SIGNS[card[1]] for card in cards)
