from functools import lru_cache
from itertools import chain
from random import Random

from games.core.strategy import Instinct
from games.rummy.cards import DECK, ORDER, Cards, fits, melds_in, points, rank
from games.rummy.round import DISCARD, DRAW, LAY, TAKE, Play, Round
from games.rummy.rules import Rummy, State

# By level: how far it misjudges a discard, and how often it overlooks a good take or a lay-off.
BLUR = {1: 9.0, 2: 4.5, 3: 2.0, 4: 0.8, 5: 0.2}
OVERSIGHT = {1: 0.5, 2: 0.25, 3: 0.08, 4: 0.0, 5: 0.0}
WATCHES_THE_PILE = 4  # the level from which it knows that buried cards will not come
OUT = 4  # what one card that would complete a meld is worth, in points held


@lru_cache(maxsize=4096)
def best_line(table: Round) -> tuple[Cards, Play | None]:
    """The fewest cards that melding and laying off can leave, and the first step towards that."""
    best: tuple[Cards, Play | None] = (table.hand, None)
    for play in table.plays():
        if play.kind != DISCARD and best[0]:
            left = best_line(table.after(play))[0]
            best = min(best, (left, play), key=lambda line: (len(line[0]), points(line[0])))
    return best


def outs(hand: Cards, gone: set[str]) -> int:
    """How many cards that may yet come would make a meld."""
    near = {card for held in hand for card in DECK[max(0, ORDER[held] - 7) : ORDER[held] + 8]} - gone
    return sum(any(card in meld for meld in melds_in((*hand, card))) for card in near)


class RummyStrategy(Instinct[Rummy, State]):
    """Tables all that it can, and keeps the cards that are likeliest to meld."""

    pace = 0.9

    def choose(self, state: State, seat: int, level: int, deadline: float, rng: Random) -> str | None:
        if not (table := state.round):
            return None
        is_alert = rng.random() >= OVERSIGHT[level]
        if not table.picked:
            taken = table.after(Play(TAKE))
            return TAKE if is_alert and taken.picked not in best_line(taken)[0] else DRAW
        play, plays = best_line(table)[1], table.plays()
        discards = [other for other in plays if other.kind == DISCARD]
        if play and (is_alert or play.kind != LAY or not discards):
            return str(play)
        gone = {*table.hand, *chain(*table.melds), *(table.discards if level >= WATCHES_THE_PILE else ())}

        def promise(discard: Play) -> float:
            kept = table.after(discard).hand
            gift = any(fits(discard.cards[0], meld) for meld in table.melds)
            middling = sum(2 < rank(card) < 10 for card in kept)
            return OUT * (outs(kept, gone) - gift) + middling - points(kept) / 4 + rng.gauss(0, BLUR[level])

        return str(max(discards, key=promise) if discards else plays[0])
