"""The events that nobody asks for: they follow from the match and the time."""

from collections.abc import Sequence
from itertools import takewhile

from games import CHANCE
from games.core.game import PASS
from records.match.events import Draft, Time
from records.match.seed import SeededDice
from records.match.state import MatchState

Outage = tuple[Time, Time]

LONGEST_BOT_TURN = 3000  # ms; one that takes longer is waiting for a worker


def refund(
    match: MatchState, now: Time, outages: Sequence[Outage], with_command: bool = False
) -> Draft | None:
    """Gives back the time for which the service was down since the last event. Outages come oldest first."""
    since = match.event.at
    recent = takewhile(lambda outage: outage[1] > since, reversed(outages))
    lost = sum(max(0, min(ended, now) - max(began, since)) for began, ended in recent)
    if lost or now - since > LONGEST_BOT_TURN:
        running = match.running
        is_bots_turn = len(running) == 1 and match.terms.bots[running[0]]
        # Only along with an event that comes anyway: each new one sends the bot to the back of the queue.
        if is_bots_turn and (lost or with_command or now - since >= match.remaining[running[0]]):
            lost = now - since
    return Draft("outage", None, {"ms": lost}) if lost and match.due is not None else None


def consequence(match: MatchState, now: Time, seed: bytes) -> Draft | None:
    """The next event that must happen before any command is heard."""
    game, timer = match.game, match.timer
    for seat, until in match.vacations.items():
        if until <= now and not match.over:
            return Draft("vacation_end", None, {"seat": seat})
    if match.status == "waiting" and len(match.joined) == game.seats:
        return Draft("start", None, {})
    if match.status == "finished" and now == match.event.at and _was_no_contest(match):
        return Draft("abort", None, {})
    for offer in match.offers:
        if offer.until and offer.until <= now:
            return Draft("lapse", None, {"offer": offer.seq})
        if offer.agreed >= match.active:
            earlier = match.position.before_last_move_of(offer.seat) if offer.kind == "takeback" else None
            return Draft(offer.kind, None, {"to": earlier.move.seq if earlier.move else 0} if earlier else {})
    if match.status != "playing":
        return None

    if match.gathering:
        ends = match.countdown_ends
        return Draft("go", None, {}) if ends is not None and ends <= now else None

    if (due := match.due) is not None and due <= now:
        for seat in match.running:
            if match.event.at + match.remaining[seat] == due:
                # Whoever never moved may not have known of the match. An event's players are expected to.
                has_lost = seat in match.moved or match.terms.is_official
                return Draft("flag" if has_lost else "abort", None, {"seat": seat})
        for seat, left in match.unseen:
            if seat in match.pressed and match.event.at + left == due:
                return Draft("flag", None, {"seat": seat})
        if timer:
            return Draft("move", timer.actor, {"move": timer.move or _roll(match, seed)})
    if CHANCE in match.to_move and not (timer and timer.actor == CHANCE):
        return Draft("move", CHANCE, {"move": _roll(match, seed)})
    for seat in match.seats_to_move:
        if game.must_pass(match.state, seat):
            return Draft("move", seat, {"move": PASS, "forced": True})
    return None


def _was_no_contest(match: MatchState) -> bool:
    """A race has no flag to catch a player who never came, so a rated one is called off as it ends."""
    if not (match.game.is_race and match.terms.rated) or match.terms.is_official or match.retired:
        return False
    return len(match.moved) < min(2, match.game.seats)


def _roll(match: MatchState, seed: bytes) -> str:
    return match.game.roll(match.state, SeededDice(seed, match.position.rolls + 1))
