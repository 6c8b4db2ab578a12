from functools import lru_cache
from itertools import chain
from random import Random

from games.core.strategy import Instinct
from games.rummy.cards import DECK, ORDER, Cards, fits, melds_in, points, rank
from games.rummy.round import DISCARD, DRAW, LAY, TAKE, Play, Round
from games.rummy.rules import Rummy, State

# By level: how far it misjudges a discard, and how often it overlooks a good take or a lay-off.
BLUR = {1: 16.0, 2: 8.0, 3: 4.0, 4: 1.5, 5: 0.1}
OVERSIGHT = {1: 0.7, 2: 0.4, 3: 0.2, 4: 0.05, 5: 0.0}
REMEMBERS = 4  # the level from which it knows which cards are buried, and which the others took
HOLDS_BACK = 5  # the level from which it keeps its melds in hand, to go rummy
SAFE_HAND = 4  # while every other seat holds more cards than this
OUT = 4  # what one card that would complete a meld is worth, in points held
LOOSE_CARD = 3  # what one card that fits nowhere is expected to cost, in points scored
SORTED_A_TURN, LEAST_UNSORTED = 0.1, 0.2  # shares of that cost for a random hand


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
    near = {card for held in hand for card in DECK[max(0, ORDER[held] - 8) : ORDER[held] + 9]} - gone
    return sum(any(card in meld for meld in melds_in((*hand, card))) for card in near)


def appeal(card: str, table: Round, remembers: bool) -> float:
    """How much a discard would help the next seat, from 0 to 1."""
    if any(fits(card, meld) for meld in table.melds):
        return 1
    known = table.exposed.intersection(table.hands[(table.turn + 1) % len(table.hands)]) if remembers else ()
    mates = sum(
        held[0] == card[0] or (held[1] == card[1] and abs(rank(held) - rank(card)) <= 2) for held in known
    )
    return min(1, mates / 2)


def holds_back(table: Round, left: Cards) -> bool:
    """Going out in one turn scores double, and gives the others nothing to lay off on."""
    others = [len(hand) for seat, hand in enumerate(table.hands) if seat != table.turn]
    may_go_rummy = table.turn not in table.opened and not table.has_tabled
    return may_go_rummy and min(others) > SAFE_HAND and len(left) > 1


class RummyStrategy(Instinct[Rummy, State]):
    """Keeps the cards that are likeliest to meld."""

    lapses = 0.8
    pace = 0.9
    gravity = 12  # one card is little in a match of many rounds
    good_lead = 175
    good_lead_among_many = 110

    def choose(self, state: State, seat: int, level: int, deadline: float, rng: Random) -> str | None:
        if not (table := state.round):
            return None
        is_alert, remembers = rng.random() >= OVERSIGHT[level], level >= REMEMBERS
        if not table.picked:
            left = best_line(taken := table.after(Play(TAKE)))[0]
            gains = taken.picked not in left and len(left) <= len(self.loose(table, seat))
            return TAKE if is_alert and gains else DRAW
        (left, play), plays = best_line(table), table.plays()
        discards = [other for other in plays if other.kind == DISCARD]
        if level >= HOLDS_BACK and holds_back(table, left):
            discards = [discard for discard in discards if discard.cards[0] in left]
        elif play and (is_alert or play.kind != LAY or not discards):
            return str(play)
        else:
            left = table.hand
        gone = {*table.hand, *chain(*table.melds), *((*table.discards, *table.exposed) if remembers else ())}

        def promise(discard: Play) -> float:
            kept = tuple(card for card in left if card != discard.cards[0])
            middling = sum(2 < rank(card) < 10 for card in kept)
            worth = OUT * (outs(kept, gone) - appeal(discard.cards[0], table, remembers))
            return worth + middling - points(kept) / 4 + rng.gauss(0, BLUR[level])

        return str(max(discards, key=promise) if discards else plays[0])

    def loose(self, table: Round, seat: int) -> Cards:
        """The cards that a seat could not put on the table, were it to move."""
        hands = tuple(hand if owner == seat else () for owner, hand in enumerate(table.hands))
        return best_line(Round(hands, (), (), seat, melds=table.melds, picked=DECK[0]))[0]

    def standings(self, state: State, seat: int) -> list[float]:
        """The points, with a guess at what this round will add."""
        standings = [float(score) for score in state.scores]
        if state.is_dealt and (table := state.round):
            # The others' cards were dealt again at random, but their real hands improve with each turn.
            unsorted = max(LEAST_UNSORTED, 1 - SORTED_A_TURN * table.turns / self.game.seats)
            for owner in range(self.game.seats):
                loose = self.loose(table, owner)
                if owner == table.turn and table.picked:  # it still has its discard
                    loose = tuple(sorted(loose, key=rank)[:-1])
                cost = LOOSE_CARD * len(loose) + points(loose) / 10
                standings[owner] -= cost if owner == seat else cost * unsorted
        return standings
