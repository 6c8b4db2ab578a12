"""For the tests of secrecy: the same play with other hidden cards."""

from collections.abc import Sequence
from itertools import chain
from random import Random

from games import lines
from games.core.game import CHANCE, Actor
from games.rummy.rules import Rummy


def other_cards(game: Rummy, line: Sequence[tuple[Actor, str]], viewer: int | None, rng: Random) -> list[str]:
    """In each shuffle, the cards that have not come into sight since change places."""
    moves, seen = [], set[str]()
    for (actor, move), state in reversed(list(zip(line, lines.states(game, line)[1:], strict=True))):
        table = state.round
        hands = table.hands if not state.is_dealt else [] if viewer is None else [table.hands[viewer]]
        seen.update(table.discards, chain(*table.melds, *hands))
        if actor == CHANCE:
            kind, _, listed = move.partition(":")
            unseen = [card for card in listed.split(",") if card not in seen]
            swap = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
            move = f"{kind}:" + ",".join(swap.get(card, card) for card in listed.split(","))
            seen = set() if kind == "deck" else seen | set(unseen)
        moves.append(move)
    return moves[::-1]
