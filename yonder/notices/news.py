"""What a match has to tell its players. It names no move, so it can give away no secret."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from itertools import pairwise
from typing import Any, NamedTuple

from games import catalog
from records.log import Log
from records.match.clocks import DAY
from records.match.endings import result_for
from records.match.events import LogEvent, to_datetime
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
    """What needs no replay: challenges, starts, requests to resume, and endings."""
    if row.status == "waiting":
        yield from _challenges(row)
    elif row.status == "playing":
        yield from _start(row)
    elif row.status == "paused":
        yield from _requests_to_resume(row)
    elif row.status == "aborted":
        yield from _abort(row)
    elif row.outcome and _is_worth_telling(row):
        ending = ENDINGS.get(row.outcome["reason"])
        for user_id, seat in _seats(row).items():
            text = f"You {result_for(seat, row.outcome)} at {_title(row, seat)}"
            if ending and _is_how_it_ended_for(seat, row.outcome):
                text += f", {ending}"
            yield Item(user_id, "result", "result", f"{text}.")


def _is_how_it_ended_for(seat: int, outcome: Mapping[str, Any]) -> bool:
    """Whoever left before the others drew did not lose by their agreement."""
    return outcome["reason"] != "agreement" or result_for(seat, outcome) == "drew"


def _seats(row: Match) -> dict[int, int]:
    """A seat for each person at the table."""
    return {seat.user_id: seat.number for seat in row.seats.all() if seat.user_id}


def _others(row: Match, seat: int | None) -> dict[int, int]:
    """As `_seats`, without whoever holds that seat."""
    actor = None if seat is None else lists.sitters(row)[seat].user_id
    return {user_id: own for user_id, own in _seats(row).items() if user_id != actor}


def _name(row: Match, seat: int) -> str:
    return presenting.name_of(lists.sitters(row)[seat])


def _is_worth_telling(row: Match) -> bool:
    """Someone who plays bots at one sitting sees for themselves how it ends."""
    return len(_seats(row)) > 1 or bool(row.event_path) or "days" in (row.clock or {})


def _challenges(row: Match) -> Iterator[Item]:
    if row.event_path or not row.creator:
        return
    game = catalog.kit(row.game).rules.name
    occasion = f"a rematch of {game}" if row.rematch_of_id else game
    terms = wording.terms(row.game, row.options, row.clock, row.rated)
    for user_id, seat in _seats(row).items():
        if not lists.sitters(row)[seat].joined:
            text = f"{row.creator.username} challenges you to {occasion} ({terms})."
            yield Item(user_id, "challenge", "challenge", text)


def _start(row: Match) -> Iterator[Item]:
    """An event tells of its own pairings, and correspondence of each turn."""
    is_live = "initial" in (row.clock or {}) or catalog.kit(row.game).rules.is_race
    if not is_live or row.event_path or len(_seats(row)) < 2:
        return
    begun = row.events.filter(kind__in=("start", "resume")).latest("seq")
    kind, key, verb = "challenge", "started", "started"
    if begun.kind == "resume":
        kind, key, verb = "turn", f"resumed/{begun.seq}", "resumed"
    last_to_come = row.events.filter(kind__in=("join", "accept"), seq__lt=begun.seq).latest("seq").actor
    for user_id, seat in _others(row, last_to_come).items():
        yield Item(user_id, kind, key, f"Your game of {_title(row, seat)} has {verb}.")


def _requests_to_resume(row: Match) -> Iterator[Item]:
    """Once a pause for each who asks, however often they do."""
    pause = row.events.filter(kind="pause", seq__lte=row.seq).latest("seq").seq
    offers = row.events.filter(kind="offer", seq__gt=pause)
    askers: set[int] = {offer.actor for offer in offers if offer.actor is not None}
    for asker in askers:
        for user_id, seat in _others(row, asker).items():
            text = f"{_name(row, asker)} is back, and asks you to resume {_title(row, seat)}."
            yield Item(user_id, "turn", f"resume/{pause}/{asker}", text)


def _abort(row: Match) -> Iterator[Item]:
    sitters, abort = lists.sitters(row), row.events.get(seq=row.seq)
    has_started = row.events.filter(kind="start").exists()
    if has_started and not _is_worth_telling(row):
        return
    if row.event_path and not has_started:
        return  # the event tells what becomes of its pairing
    told = {user_id: seat for user_id, seat in _others(row, abort.actor).items() if sitters[seat].joined}
    if abort.actor is not None and not sitters[abort.actor].joined:
        game, name = catalog.kit(row.game).rules.name, _name(row, abort.actor)
        for user_id in filter(None, {row.creator_id, *told}):
            whose = "your" if user_id == row.creator_id else "the"
            yield Item(user_id, "challenge", "declined", f"{name} declined {whose} challenge to {game}.")
        return
    for user_id, seat in told.items():
        if abort.actor is not None:
            why = f" by {_name(row, abort.actor)}"
        elif (absent := abort.data.get("seat")) is not None:
            why = f": {'you' if absent == seat else _name(row, absent)} made no first move in time"
        else:
            why = ""
        yield Item(user_id, "result", "result", f"Your game of {_title(row, seat)} was aborted{why}.")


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
    yield from _restarts(row, log)
    for event in newest_first:
        if event.kind == "flag" and (user_id := sitters[seat := event.data["seat"]].user_id):
            yield Item(user_id, "result", "flag", f"You ran out of time in {_title(row, seat)}.")
    for seat in match.active_to_move:
        if not (user_id := sitters[seat].user_id):
            continue
        turn = next(event.seq for event in newest_first if _begins_turn(event, seat))
        if match.last_move_of(seat) < turn and not is_at_one_screen:
            yield Item(user_id, "turn", f"turn/{seat}/{turn}", f"It is your turn in {_title(row, seat)}.")
        if (flag := match.flag_time(seat)) is not None:
            # Whoever comes back to little time is warned again.
            returns = (event.seq for event in newest_first if _restarts_clock(event, seat))
            key = f"time_low/{seat}/{max(turn, next(returns, 0))}"
            text = f"Your time is running low in {_title(row, seat)}. Move by"
            yield Item(user_id, "time_low", key, text, to_datetime(flag), to_datetime(flag - low))


def _restarts(row: Match, log: Log) -> Iterator[Item]:
    """Of a clock that runs again with no doing of its player's. Each holds until they have moved."""
    match = log.match
    for before, after in pairwise(log.history):
        event = after.event
        if event.kind == "resume" and isinstance(event.actor, int):
            for user_id, seat in _others(row, event.actor).items():
                if seat in match.active and match.last_move_of(seat) < event.seq:
                    text = f"{_name(row, event.actor)} has resumed {_title(row, seat)}."
                    if seat in after.active_to_move:
                        text += " It is your turn."
                    yield Item(user_id, "turn", f"resumed/{event.seq}", text)
        elif event.kind == "vacation_end" and before.vacations[seat := event.data["seat"]] <= event.at:
            returned = lists.sitters(row)[seat].user_id
            if returned and seat in after.running and match.last_move_of(seat) < event.seq:
                text = f"Your vacation is over, and your clock runs in {_title(row, seat)}."
                yield Item(returned, "turn", f"back/{event.seq}", text)


def _restarts_clock(event: LogEvent, seat: int) -> bool:
    return event.kind == "resume" or (event.kind == "vacation_end" and event.data["seat"] == seat)


def _begins_turn(event: LogEvent, seat: int) -> bool:
    """An offer does not, nor does a roll or a further move of the seat's own."""
    by_another = event.kind == "move" and isinstance(event.actor, int) and event.actor != seat
    return by_another or event.kind in ("start", "takeback")


def _title(row: Match, seat: int) -> str:
    rules, sitters = catalog.kit(row.game).rules, lists.sitters(row)
    ours = next((team for team in rules.teams or () if seat in team), (seat,))
    others = (one for n, one in enumerate(sitters) if n not in ours and one.user_id != sitters[seat].user_id)
    names = ", ".join(dict.fromkeys(map(presenting.name_of, others)))
    return rules.name + f" against {names}" * bool(names) + f" ({row.event})" * bool(row.event)
