"""What a match has to tell its players. It names no move, so it can give away no secret."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from games import catalog
from records.log import Log
from records.match.clocks import DAY
from records.match.events import Event, to_datetime
from records.models import Match
from yonder.play import lists, presenting
from yonder.play.pages import wording

# Time is low with a quarter of a move's days left, or one day if that is less.
LOW_SHARE, LOW_AT_MOST = 4, DAY
ENDINGS = {
    "resignation": "by resignation",
    "time": "on time",
    "no-show": "by forfeit",
    "adjudication": "by the arbiter's decision",
    "agreement": "by agreement",
}


class Item(NamedTuple):
    user_id: int
    kind: str
    key: str  # within the match
    text: str
    about: datetime | None = None
    not_before: datetime | None = None


def of_status(row: Match) -> Iterator[Item]:
    """Challenges and results, for which the row is enough."""
    sitters = lists.sitters(row)
    seats = {sitter.user_id: seat for seat, sitter in enumerate(sitters) if sitter.user_id}
    invited = [user_id for user_id, seat in seats.items() if not sitters[seat].joined and not row.event_path]
    if row.status == "waiting" and row.creator:
        occasion = "a rematch of " * bool(row.rematch_of_id) + catalog.kit(row.game).rules.name
        terms = wording.terms(row.game, row.options, row.clock, row.rated)
        for user_id in invited:
            yield Item(
                user_id,
                "challenge",
                "challenge",
                f"{row.creator.username} challenges you to {occasion} ({terms}).",
            )
    elif row.status == "aborted" and invited and row.creator_id:
        seat = row.events.get(seq=row.seq).actor
        if seat is not None and sitters[seat].user_id in invited:
            text = f"{sitters[seat].name} declined your challenge to {catalog.kit(row.game).rules.name}."
            yield Item(row.creator_id, "challenge", "declined", text)
    elif row.outcome and (len(seats) > 1 or row.event_path or "days" in (row.clock or {})):
        winners, ending = row.outcome["winners"], ENDINGS.get(row.outcome["reason"])
        for user_id, seat in seats.items():
            verb = "drew" if not winners else "won" if seat in winners else "lost"
            yield Item(
                user_id,
                "result",
                "result",
                f"You {verb} at {_title(row, seat)}{f', {ending}' * bool(ending)}.",
            )


def is_by_post(row: Match) -> bool:
    """A casual match without a clock is mostly played at one sitting, but a league's is not."""
    if row.clock:
        return "days" in row.clock
    return bool(row.event_path) and not catalog.kit(row.game).rules.is_race


def of_turns(row: Match, log: Log) -> Iterator[Item]:
    match, sitters = log.match, lists.sitters(row)
    low = min(match.terms.control.initial // LOW_SHARE, LOW_AT_MOST) if match.terms.control else 0
    is_at_one_screen = len({sitter.user_id for sitter in sitters}) == 1
    newest_first = [step.event for step in reversed(log.history)]
    for seat in match.active_to_move:
        if not (user_id := sitters[seat].user_id):
            continue
        turn = next(event.seq for event in newest_first if _begins_turn(event, seat))
        if match.last_move_of(seat) < turn and not is_at_one_screen:
            yield Item(user_id, "turn", f"turn/{seat}/{turn}", f"It is your turn in {_title(row, seat)}.")
        if (flag := match.flag_time(seat)) is not None:
            # Whoever comes back to little time is warned again.
            returns = (e.seq for e in newest_first if e.kind == "vacation_end" and e.data["seat"] == seat)
            key = f"time_low/{seat}/{max(turn, next(returns, 0))}"
            text = f"Your time is running low in {_title(row, seat)}. Move by"
            yield Item(user_id, "time_low", key, text, to_datetime(flag), to_datetime(flag - low))


def _begins_turn(event: Event, seat: int) -> bool:
    """An offer does not, nor does a roll or a further move of the seat's own."""
    by_another = event.kind == "move" and isinstance(event.actor, int) and event.actor != seat
    return by_another or event.kind in ("start", "takeback")


def _title(row: Match, seat: int) -> str:
    rules, sitters = catalog.kit(row.game).rules, lists.sitters(row)
    ours = next((team for team in rules.teams or () if seat in team), (seat,))
    others = (one for n, one in enumerate(sitters) if n not in ours and one.user_id != sitters[seat].user_id)
    names = ", ".join(dict.fromkeys(map(presenting.name_of, others)))
    return rules.name + f" against {names}" * bool(names) + f" ({row.event})" * bool(row.event)
