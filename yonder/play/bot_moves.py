"""What a bot does in a match, and how long it thinks about it."""

import logging
import random

from games import bots, catalog
from games.core.game import CLAIM
from records.match.clocks import SECOND
from records.match.commands import Command
from records.match.events import Time
from records.match.state import MatchState, Offer

logger = logging.getLogger(__name__)

# Seconds
LONGEST_THOUGHT, SHORTEST_THOUGHT = 1.5, 0.01
LONGEST_DOUBT = 0.2  # about a draw
RESERVE = 3  # on the clock, for what a move costs besides thought
USUAL_WAIT = 0.15  # for a worker that is free

MOVES_TO_BUDGET_FOR = 40
HURRY = 20  # a further wait of one second divides the thought by about this


def agrees(match: MatchState, seat: int, offer: Offer, now: Time) -> bool:
    if offer.kind == "draw":
        return _wants_draw(match, seat, now)
    return offer.kind == "pause" or not match.terms.rated


def _wants_draw(match: MatchState, seat: int, now: Time) -> bool:
    made = sum(bool(position.move and position.move.actor == seat) for position in match.position.backwards())
    seconds = min(LONGEST_DOUBT, budget(match, seat, now))
    try:
        return bots.wants_draw(match.game, match.state, seat, made, seconds)
    except Exception:
        logger.exception("The search failed in %s, so the bot plays on.", match.game.name)
        return False


def decide(match: MatchState, seat: int, now: Time) -> Command | None:
    """The bot's move or its claim of a draw. None if it has nothing to say."""
    game, level = match.game, match.bot_level(seat) or 1
    if game.may_claim(match.state, seat) and _wants_draw(match, seat, now):
        return Command("move", seat, CLAIM, match.seq)
    try:
        if move := bots.choose(game, match.state, seat, level, budget(match, seat, now)):
            game.play(match.state, seat, move)  # an illegal one would be refused, and asked for, for ever
    except Exception:
        logger.exception("The search failed in %s, so the bot moves at random.", game.name)
        return at_random(match, seat)
    return _command(match, seat, move) if move else at_random(match, seat)


def at_random(match: MatchState, seat: int) -> Command | None:
    """For want of a search. A race waits for nobody, so there the bot says nothing."""
    moves = () if match.game.is_race else match.game.legal_moves(match.state, seat)
    return _command(match, seat, random.choice(moves)) if moves else None


def _command(match: MatchState, seat: int, move: str) -> Command:
    return Command("move", seat, move, match.seq, key=_turn_key(match, seat), by_bot=True)


def budget(match: MatchState, seat: int, now: Time) -> float:
    """Seconds to think. Each wait for a worker shortens them, so a crowd of matches keeps moving."""
    waited = elapsed = (now - match.event.at) / SECOND
    if match.game.is_race or not all(map(match.bot_level, range(match.game.seats))):
        waited -= catalog.kit(match.game.slug).strategy(match.game).pause(match.bot_level(seat) or 1)
    seconds = LONGEST_THOUGHT / (1 + HURRY * max(0, waited - USUAL_WAIT))
    if (control := match.terms.control) and seat in match.running:
        left = match.remaining[seat] / SECOND - elapsed
        share = max(0, left - RESERVE) / MOVES_TO_BUDGET_FOR + control.increment / SECOND / 2
        seconds = min(seconds, share, left / 4)
    return max(seconds, SHORTEST_THOUGHT)


def _turn_key(match: MatchState, seat: int) -> str:
    """Simultaneous games do not check `seq`, so there a key keeps a bot to one move for each of its turns."""
    return f"bot-after-{max(match.last_move_of(seat), match.rewound)}" if match.game.simultaneous else ""
