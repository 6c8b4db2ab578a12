"""What a match has to tell its players. It names no move, so it can give away no secret."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from itertools import pairwise
from typing import Any, NamedTuple

from records.log import Log
from records.match.clocks import DAY, is_correspondence, is_live
from records.match.endings import result_for
from records.match.events import LogEvent, to_datetime
from records.models import Match
from yonder.accounts.models import User
from yonder.accounts.phrases import Phrase
from yonder.notices.phrases import MatchNews
from yonder.play.queries import lists
from yonder.web import wording
from yonder.web.wording import rules_in_lists

# Time is low with a quarter of a move's days left, or one day if that is less.
LOW_SHARE, LOW_AT_MOST = 4, DAY
ENDINGS = {
    "resignation": MatchNews.BY_RESIGNATION(),
    "time": MatchNews.ON_TIME(),
    "no-show": MatchNews.BY_FORFEIT(),
    "adjudication": MatchNews.BY_DECISION(),
    "agreement": MatchNews.BY_AGREEMENT(),
}
OFFERS = {
    "draw": MatchNews.OFFERS_DRAW,
    "takeback": MatchNews.OFFERS_TAKEBACK,
    "pause": MatchNews.OFFERS_PAUSE,
}


class NewsItem(NamedTuple):
    user_id: int
    kind: str
    key: str  # within the match
    phrase: Phrase
    about: datetime | None = None
    not_before: datetime | None = None


def of_status(row: Match, was_put_back: bool) -> Iterator[NewsItem]:
    """What needs no replay: challenges, starts, requests to resume, and endings."""
    # A match that an arbiter has put back ends again, which is news again.
    key = f"result/{row.seq}" if was_put_back else "result"
    if row.status == "waiting":
        yield from _challenges(row)
    elif row.status == "playing":
        yield from _start(row)
    elif row.status == "paused":
        yield from _requests_to_resume(row)
    elif row.status == "aborted":
        yield from _abort(row, key)
    elif row.outcome and _is_worth_telling(row):
        ending = ENDINGS.get(row.outcome["reason"])
        for user_id, seat in _seats(row).items():
            how = ending if ending and _is_how_it_ended_for(seat, row.outcome) else ""
            told = MatchNews[result_for(seat, row.outcome).upper()]
            yield NewsItem(user_id, "result", key, told(match=_title(row, seat), how=how))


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


def _name(row: Match, seat: int) -> User | str:
    return row.seats.all()[seat].user or lists.sitters(row)[seat].display_name


def _is_worth_telling(row: Match) -> bool:
    """Someone who plays bots at one sitting sees for themselves how it ends."""
    return len(_seats(row)) > 1 or bool(row.event_path) or is_correspondence(row.clock)


def _challenges(row: Match) -> Iterator[NewsItem]:
    if row.event_path or not row.creator:
        return
    game = rules_in_lists(row.game).name
    told = MatchNews.REMATCH if row.rematch_of_id else MatchNews.CHALLENGE
    terms = wording.terms(row.game, row.options, row.clock, row.rated)
    for user_id, seat in _seats(row).items():
        if not lists.sitters(row)[seat].joined:
            yield NewsItem(user_id, "challenge", "challenge", told(by=row.creator, game=game, terms=terms))


def _start(row: Match) -> Iterator[NewsItem]:
    """An event tells of its own pairings, and correspondence of each turn."""
    is_at_once = is_live(row.clock) or rules_in_lists(row.game).is_race
    if not is_at_once or row.event_path or len(_seats(row)) < 2:
        return
    begun = row.events.filter(kind__in=("start", "resume")).latest("seq")
    kind, key, told = "challenge", "started", MatchNews.STARTED
    if begun.kind == "resume":
        kind, key, told = "turn", f"resumed/{begun.seq}", MatchNews.RESUMED
    last = row.events.filter(kind__in=("join", "accept"), seq__lt=begun.seq).latest("seq")
    for user_id, seat in _others(row, _last_to_come(row, last.actor, last.at)).items():
        yield NewsItem(user_id, kind, key, told(match=_title(row, seat)))


def _last_to_come(row: Match, joiner: Any, at: datetime) -> int | None:
    """From the last join. Seekers are all seated as their match is made, by the last of them to come."""
    seat: int | None = _seats(row).get(row.creator_id or 0, joiner) if at == row.created_at else joiner
    return seat


def _requests_to_resume(row: Match) -> Iterator[NewsItem]:
    """Once a pause for each who asks, however often they do."""
    pause = row.events.filter(kind__in=("pause", "rewind"), seq__lte=row.seq).latest("seq").seq
    offers = row.events.filter(kind="offer", seq__gt=pause)
    askers: set[int] = {offer.actor for offer in offers if offer.actor is not None}
    for asker in askers:
        for user_id, seat in _others(row, asker).items():
            text = MatchNews.ASKS_TO_RESUME(by=_name(row, asker), match=_title(row, seat))
            yield NewsItem(user_id, "turn", f"resume/{pause}/{asker}", text)


def _abort(row: Match, key: str) -> Iterator[NewsItem]:
    sitters, abort = lists.sitters(row), row.events.get(seq=row.seq)
    has_started = row.events.filter(kind="start").exists()
    if has_started and not _is_worth_telling(row):
        return
    if row.event_path and not has_started:
        return  # the event tells what becomes of its pairing
    told = {user_id: seat for user_id, seat in _others(row, abort.actor).items() if sitters[seat].joined}
    if abort.actor is not None and not sitters[abort.actor].joined:
        game, name = rules_in_lists(row.game).name, _name(row, abort.actor)
        for user_id in filter(None, {row.creator_id, *told}):
            declined = MatchNews.YOURS_DECLINED if user_id == row.creator_id else MatchNews.DECLINED
            yield NewsItem(user_id, "challenge", "declined", declined(by=name, game=game))
        return
    for user_id, seat in told.items():
        title, absent = _title(row, seat), abort.data.get("seat")
        if abort.actor is not None:
            text = MatchNews.ABORTED_BY(match=title, by=_name(row, abort.actor))
        elif absent in (None, seat):
            text = (MatchNews.ABORTED if absent is None else MatchNews.YOU_WERE_ABSENT)(match=title)
        else:
            text = MatchNews.WAS_ABSENT(match=title, who=_name(row, absent))
        yield NewsItem(user_id, "result", key, text)


def is_by_post(row: Match) -> bool:
    """Whether its players come and go, and so are told of their turns."""
    if row.clock:
        return is_correspondence(row.clock)
    return (bool(row.event_path) or len(_seats(row)) > 1) and not rules_in_lists(row.game).is_race


def is_at_leisure(row: Match) -> bool:
    """A casual match between people, without a clock. It may take five minutes, or a month."""
    return not row.clock and not row.event_path and is_by_post(row)


def of_turns(row: Match, log: Log) -> Iterator[NewsItem]:
    match, sitters = log.match, lists.sitters(row)
    low = min(match.terms.control.initial // LOW_SHARE, LOW_AT_MOST) if match.terms.control else 0
    is_at_one_screen = len({sitter.user_id for sitter in sitters}) == 1
    newest_first = [step.event for step in reversed(log.standing())]
    yield from _restarts(row, log)
    yield from _offers(row, log)
    if is_at_leisure(row) and not row.event:  # nobody waits for another to join a lesson's game
        yield from _arrival(row, log)
    for event in newest_first:
        if event.kind == "flag" and (user_id := sitters[seat := event.data["seat"]].user_id):
            yield NewsItem(user_id, "result", "flag", MatchNews.OUT_OF_TIME(match=_title(row, seat)))
    for seat in match.active_to_move:
        if not (user_id := sitters[seat].user_id):
            continue
        turn = next(event.seq for event in newest_first if _begins_turn(event, seat))
        if match.last_move_of(seat) < turn and not is_at_one_screen:
            yield NewsItem(user_id, "turn", f"turn/{seat}/{turn}", MatchNews.TURN(match=_title(row, seat)))
        if (flag := match.flag_time(seat)) is not None:
            # Whoever comes back to little time is warned again.
            returns = (event.seq for event in newest_first if _restarts_clock(event, seat))
            key = f"time_low/{seat}/{max(turn, next(returns, 0))}"
            text = MatchNews.TIME_LOW(match=_title(row, seat))
            yield NewsItem(user_id, "time_low", key, text, to_datetime(flag), to_datetime(flag - low))


def _offers(row: Match, log: Log) -> Iterator[NewsItem]:
    for offer in log.match.offers:
        for user_id, seat in _others(row, offer.seat).items():
            if offer in log.match.offers_to(seat):
                text = OFFERS[offer.kind](by=_name(row, offer.seat), match=_title(row, seat))
                yield NewsItem(user_id, "turn", f"offer/{offer.seq}", text)


def _arrival(row: Match, log: Log) -> Iterator[NewsItem]:
    """Tells those who waited of the last to sit down. It holds until they have moved."""
    start = log.match.start_seq
    join = next(step.event for step in reversed(log.history[:start]) if step.event.kind == "join")
    if (last := _last_to_come(row, join.actor, to_datetime(join.at))) is not None:
        for user_id, seat in _others(row, last).items():
            if seat not in log.match.moved:
                text = MatchNews.JOINED(by=_name(row, last), match=_title(row, seat))
                yield NewsItem(user_id, "challenge", f"started/{start}", text)


def _restarts(row: Match, log: Log) -> Iterator[NewsItem]:
    """Of a clock that runs again with no doing of its player's. Each holds until they have moved."""
    match = log.match
    for before, after in pairwise(log.history):
        event = after.event
        if event.kind == "resume" and isinstance(event.actor, int):
            for user_id, seat in _others(row, event.actor).items():
                if seat in match.active and match.last_move_of(seat) < event.seq:
                    told = MatchNews.RESUMED_ON_TURN if seat in after.active_to_move else MatchNews.RESUMED_BY
                    text = told(by=_name(row, event.actor), match=_title(row, seat))
                    yield NewsItem(user_id, "turn", f"resumed/{event.seq}", text)
        elif event.kind == "vacation_end" and before.vacations[seat := event.data["seat"]] <= event.at:
            returned = lists.sitters(row)[seat].user_id
            if returned and seat in after.running and match.last_move_of(seat) < event.seq:
                text = MatchNews.VACATION_OVER(match=_title(row, seat))
                yield NewsItem(returned, "turn", f"back/{event.seq}", text)


def _restarts_clock(event: LogEvent, seat: int) -> bool:
    return event.kind == "resume" or (event.kind == "vacation_end" and event.data["seat"] == seat)


def _begins_turn(event: LogEvent, seat: int) -> bool:
    """An offer does not, nor does a roll or a further move of the seat's own."""
    by_another = event.kind == "move" and isinstance(event.actor, int) and event.actor != seat
    return by_another or event.kind in ("start", "takeback", "rewind")


def _title(row: Match, seat: int) -> Phrase | str:
    rules, sitters = rules_in_lists(row.game), lists.sitters(row)
    ours = next((team for team in rules.teams if seat in team), (seat,))
    others = (n for n, one in enumerate(sitters) if n not in ours and one.user_id != sitters[seat].user_id)
    names = list(dict.fromkeys(_name(row, other) for other in others))
    title = MatchNews.AGAINST(game=rules.name, others=names) if names else rules.name
    return MatchNews.IN_EVENT(match=title, event=row.event) if row.event else title
