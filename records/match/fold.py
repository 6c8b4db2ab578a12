"""`apply(match, event) → match`: the only way in which a match changes."""

from collections.abc import Callable

from games import CHANCE, REFEREE, Outcome, catalog, lines
from games.core.game import CLAIM
from records.match import endings, imported
from records.match.clocks import SECOND, TimeControl, charge, is_correspondence
from records.match.events import FORMAT, LogEvent, read_stamp
from records.match.state import Gathering, MatchState, Offer, Position, Terms

# Whoever asked to resume longer ago than this may have left again.
RESUME_WITHIN = 60 * SECOND
COUNTDOWN = 3 * SECOND


def apply(match: MatchState | None, event: LogEvent) -> MatchState:
    if match is None:
        return _create(event)
    return HANDLERS[event.kind](_elapse(match, event.at - match.event.at, event, match), event)


def _create(event: LogEvent) -> MatchState:
    data = event.data
    if data["format"] != FORMAT:
        raise ValueError(f"This match has format {data['format']}, which needs a newer Yonder.")
    is_import = data.get("imported", False)
    game = (catalog.load_lenient if is_import else catalog.load)(data["game"], data["options"], data["rules"])
    control = TimeControl.of(data["clock"]) if data["clock"] else None
    grace = data.get("grace")
    terms = Terms(
        game,
        tuple(data["bots"]),
        data["clock"],
        control,
        data["rated"],
        data["takebacks"],
        is_import,
        grace,
        vacations=is_correspondence(data["clock"]) and bool(data.get("vacations", True)),
        plans=bool(data.get("plans", True)),
        countdown=bool(data.get("countdown", False)),
        unaided=bool(data.get("unaided", False)),
    )
    state, (remaining, banks) = game.start(), control.at_start(game.seats) if control else ((), ())
    if line := data.get("line"):
        state = lines.follow(catalog.load_lenient(game.slug, game.options, game.rules_version), state, line)
    bots = frozenset(seat for seat in range(game.seats) if terms.bots[seat])
    unseen = tuple(
        (seat, grace) for seat in range(game.seats) if grace and seat not in bots and not game.is_race
    )
    position = Position(state, game.to_move(state), remaining, banks)
    gathering = Gathering() if terms.countdown else None
    return MatchState(terms, event, position, remaining, joined=bots, unseen=unseen, gathering=gathering)


def _elapse(match: MatchState, elapsed: int, event: LogEvent, before: MatchState | None) -> MatchState:
    timer_left = match.timer_left - elapsed if match.timer and match.status == "playing" else match.timer_left
    remaining = charge(match.remaining, match.running, elapsed)
    if match.unseen:
        awaited = match.pressed
        match = match._replace(unseen=tuple((s, left - elapsed * (s in awaited)) for s, left in match.unseen))
    return match._replace(event=event, remaining=remaining, timer_left=timer_left, before=before)


def _arrive(
    match: MatchState, position: Position, changed: int, offers: tuple[Offer, ...] = ()
) -> MatchState:
    """Makes a position the current one. All other offers lapse, and the game may be over."""
    match = match._replace(position=position, remaining=position.remaining, changed=changed, offers=offers)
    if not position.movers and (outcome := match.game.outcome(position.state)):
        return _finish(match, outcome)
    if match.outcome:  # an import has gone on past an ending
        match = match._replace(status="playing", outcome=None)
    if (timer := match.game.timer(position.state)) != match.timer:
        return match._replace(timer=timer, timer_left=round(timer.seconds * SECOND) if timer else 0)
    return match


def _finish(match: MatchState, outcome: Outcome) -> MatchState:
    return match._replace(status="finished", offers=(), outcome=endings.with_retired_last(match, outcome))


def _seat(event: LogEvent) -> int:
    if not isinstance(event.actor, int):
        raise ValueError(f"Only a seat can {event.kind}.")
    return event.actor


def _start(match: MatchState, event: LogEvent) -> MatchState:
    match = match._replace(status="playing", started=event.at, start_seq=event.seq)
    return _gather(match, event) if match.gathering else _arrive(match, match.position, match.changed)


def _gather(match: MatchState, event: LogEvent, *seats: int) -> MatchState:
    """The countdown runs from the start, or from when the last seat is ready."""
    ready = match.gathering.ready if match.gathering else frozenset()
    return match._replace(gathering=Gathering(ready.union(seats), event.at + COUNTDOWN))


def _move(match: MatchState, event: LogEvent) -> MatchState:
    game, actor, before = match.game, event.actor, match.position
    if actor is None:
        raise ValueError("A move needs an actor.")
    state = game.play(before.state, actor, CLAIM if event.kind == CLAIM else event.data["move"])
    movers, remaining, banks = game.to_move(state), match.remaining, before.banks
    # A turn of several moves earns its increment once, when it ends. One that waits for a verdict goes on.
    seat = game.concerns(before.state, actor) if actor == REFEREE else actor
    if match.terms.control and isinstance(seat, int) and seat not in movers and not game.pending(state):
        remaining, banks = match.terms.control.after_turn(remaining, banks, seat)
    if actor == CHANCE:
        match = match._replace(committed=match.joined)
    elif isinstance(actor, int) and actor not in match.committed:
        match = match._replace(committed=match.committed | {actor})
    if isinstance(actor, int) and actor not in match.moved and not event.data.get("forced"):
        unseen = tuple(pair for pair in match.unseen if pair[0] != actor)
        match = match._replace(moved=match.moved | {actor}, unseen=unseen)
    position = Position(state, movers, remaining, banks, before.rolls + (actor == CHANCE), event, before)
    return _arrive(match, position, event.seq, match.offers and _outlasting(match, event))


def _outlasting(match: MatchState, move: LogEvent) -> tuple[Offer, ...]:
    """A player who moves instead of answering has declined. Dice and forced passes say nothing."""
    is_chosen = move.actor in match.active and not move.data.get("forced")
    return tuple(one for one in match.offers if one.stands and (move.actor in one.agreed or not is_chosen))


def _leave(match: MatchState, event: LogEvent) -> MatchState:
    """The match waits again, and so can be called off again."""
    joined = match.joined - {_seat(event)}
    return match._replace(status="waiting", joined=joined, committed=frozenset(), offers=())


def _takeback(match: MatchState, event: LogEvent) -> MatchState:
    earlier = next(p for p in match.position.backwards() if not p.move or p.move.seq <= event.data["to"])
    return _arrive(match._replace(timer=None), earlier, event.seq)


def _rewind(match: MatchState, event: LogEvent) -> MatchState:
    """All is as it was, but for offers and for who is on vacation. A live game waits for its people."""
    earlier = match.at(event.data["to"])
    return earlier._replace(
        event=event,
        before=match.before,
        status="paused" if match.terms.is_live and earlier.people else "playing",
        changed=event.seq,
        rewound=event.seq,
        offers=(),
        vacations=match.vacations,
    )


def _retire(match: MatchState, seat: int, reason: str) -> MatchState:
    match = match._replace(retired=(*match.retired, seat), offers=())
    outcome = endings.after_retirement(match, reason)
    return match._replace(status="finished", outcome=endings.scored(match, outcome)) if outcome else match


def _flag(match: MatchState, event: LogEvent) -> MatchState:
    match = match._replace(remaining=tuple(max(0, left) for left in match.remaining))
    seat = event.data["seat"]
    return _retire(match, seat, endings.NO_SHOW if seat in dict(match.unseen) else "time")


def _abort(match: MatchState, event: LogEvent) -> MatchState:
    remaining = tuple(max(0, left) for left in match.remaining)
    return match._replace(status="aborted", remaining=remaining, offers=(), outcome=None)


def _add_time(match: MatchState, event: LogEvent) -> MatchState:
    seat, ms = event.data["seat"], event.data["ms"]
    unseen = tuple((other, left + ms * (other == seat)) for other, left in match.unseen)
    return match._replace(remaining=match.remaining and charge(match.remaining, [seat], -ms), unseen=unseen)


def _vacation(match: MatchState, event: LogEvent) -> MatchState:
    return match._replace(vacations={**match.vacations, event.data["seat"]: read_stamp(event.data["until"])})


def _vacation_end(match: MatchState, event: LogEvent) -> MatchState:
    return match._replace(vacations={s: end for s, end in match.vacations.items() if s != event.data["seat"]})


def _adjudicate(match: MatchState, event: LogEvent) -> MatchState:
    outcome = Outcome.win(event.data["winners"], "adjudication", match.game.seats)
    return _finish(match, endings.scored(match, outcome))


def _close(match: MatchState, event: LogEvent) -> MatchState:
    outcome = imported.outcome_of(match.game, event.data["winners"])
    return match._replace(status="finished" if outcome else "unfinished", offers=(), outcome=outcome)


def _offer(match: MatchState, event: LogEvent) -> MatchState:
    seat = _seat(event)
    offer = Offer(event.seq, event.data["of"], seat, frozenset([seat]), stands=bool(event.data.get("stands")))
    if offer.kind == "resume":
        bots = match.active - match.people  # which never leave the table
        offer = offer._replace(agreed=offer.agreed | bots, until=event.at + RESUME_WITHIN)
    return match._replace(offers=(*match.offers, offer))


def _accept(match: MatchState, event: LogEvent) -> MatchState:
    seq, seat = event.data["offer"], _seat(event)
    offers = (o._replace(agreed=o.agreed | {seat}) if o.seq == seq else o for o in match.offers)
    return match._replace(offers=tuple(offers))


def _drop_offer(match: MatchState, event: LogEvent) -> MatchState:
    return match._replace(offers=tuple(offer for offer in match.offers if offer.seq != event.data["offer"]))


HANDLERS: dict[str, Callable[[MatchState, LogEvent], MatchState]] = {
    "join": lambda match, event: match._replace(joined=match.joined | {_seat(event)}),
    "leave": _leave,
    "start": _start,
    "ready": lambda match, event: _gather(match, event, _seat(event)),
    "go": lambda match, event: _arrive(match._replace(gathering=None), match.position, match.changed),
    "move": _move,
    "claim": _move,
    "offer": _offer,
    "accept": _accept,
    "decline": _drop_offer,
    "lapse": _drop_offer,
    "takeback": _takeback,
    "rewind": _rewind,
    "draw": lambda match, event: _finish(
        match, endings.scored(match, Outcome.draw("agreement", match.game.seats))
    ),
    "pause": lambda match, event: match._replace(status="paused", offers=()),
    "resume": lambda match, event: match._replace(status="playing", offers=()),
    "resign": lambda match, event: _retire(match, _seat(event), "resignation"),
    "flag": _flag,
    "abort": _abort,
    "add_time": _add_time,
    "adjudicate": _adjudicate,
    "vacation": _vacation,
    "vacation_end": _vacation_end,
    "no_show": lambda match, event: _retire(match, event.data["seat"], endings.NO_SHOW),
    "close": _close,
    "outage": lambda match, event: _elapse(match, -event.data["ms"], event, match.before),
}
