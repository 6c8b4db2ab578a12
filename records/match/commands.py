"""What a seat or the referee may ask for, and the event that answers it."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from games import REFEREE, Actor
from games.core.claims import INVALID, oldest
from games.core.game import CLAIM
from records.match import rewinds
from records.match.events import Draft, read_stamp, stamp
from records.match.refusal import Refusal
from records.match.state import MatchState

NOT_IN_PLAY = {
    "waiting": "The match has not started yet.",
    "playing": "The match is already in play.",
    "paused": "The match is paused.",
    "finished": "The match is over.",
    "aborted": "The match was aborted.",
    "unfinished": "This is an imported game.",
}
HAS_LEFT = "You have left this match."
RULINGS = ("abort", "add_time", "adjudicate", "no_show", "rewind")
ABSENCES = ("vacation", "vacation_end")  # the service logs them, as it alone knows a member's allowance


class Revealed(Refusal):
    """Of a takeback that would hide again what the players have seen."""


class Command(NamedTuple):
    action: str  # "move", "join", "leave", "turn_down" or one of ACTIONS
    actor: Actor | None  # None is an arbiter, or a creator without a seat, who can only call a match off
    move: str = ""
    seq: int | None = None  # the last event that the seat has seen
    offer: int | None = None
    key: str = ""
    by_bot: bool = False  # only a bot may play on for a seat that has left
    ruling: Mapping[str, Any] = {}  # with one of RULINGS or ABSENCES: the fields of its event
    unknown: tuple[str, ...] = ()  # with the referee's "invalid": the words that the dictionary lacks

    @property
    def request(self) -> str:
        """What must be equal for a second command with this key to count as the same."""
        return f"{self.action} {self.seq} {self.offer} {self.move}"


def answer(match: MatchState, command: Command) -> Draft:
    """The event that a command asks for. Raises Refusal, or IllegalMove here or when it is applied."""
    action, seat = command.action, command.actor
    if action == "move" and seat is not None:
        return _move(match, seat, command)
    if action == "abort" and seat is None and match.status == "waiting":
        return Draft("abort", None, {})
    if seat is None and match.terms.is_official and action in RULINGS:
        return _ruling(match, command)
    if seat is None and action in ABSENCES:
        return _absence(match, command)
    if not isinstance(seat, int) or seat not in range(match.game.seats):
        raise Refusal("no_seat", "There is no such seat.")
    if action == "join":
        return _join(match, seat)
    if action == "leave":
        return _leave(match, seat)
    if action == "turn_down":
        return _turn_down(match, seat)
    statuses, handler = ACTIONS[action]
    if match.status not in statuses:
        raise Refusal("not_in_play", NOT_IN_PLAY[match.status])
    if seat in match.retired:
        raise Refusal("not_in_play", HAS_LEFT)
    return handler(match, seat, command)


def available(match: MatchState, seat: int) -> list[str]:
    """The actions that the seat may take now."""
    if match.over or seat in match.retired:
        return []
    offer = offers[0].seq if (offers := match.offers_to(seat)) else None
    actions = []
    for action, (statuses, handler) in ACTIONS.items():
        if match.status in statuses and (offer or handler is not _reply):
            try:
                handler(match, seat, _plain_command(action, seat, offer))
            except Refusal:
                continue
            actions.append(action)
    return actions


@lru_cache(maxsize=256)  # each state that is sent tries several
def _plain_command(action: str, seat: int, offer: int | None) -> Command:
    return Command(action, seat, offer=offer)


def _move(match: MatchState, actor: Actor, command: Command) -> Draft:
    game = match.game
    if match.status != "playing":
        raise Refusal("not_in_play", NOT_IN_PLAY[match.status])
    if match.gathering:
        raise Refusal("not_in_play", NOT_IN_PLAY["waiting"])
    if actor in match.retired and not command.by_bot:
        raise Refusal("not_in_play", HAS_LEFT)
    if command.seq is not None and not game.simultaneous and not match.changed <= command.seq <= match.seq:
        raise Refusal("stale", "The position has changed since you saw it.")
    if actor not in match.to_move:
        raise Refusal("out_of_turn", "Time is up." if game.is_race else "It is not your turn.")
    if command.move == CLAIM and isinstance(actor, int) and game.may_claim(match.state, actor):
        return Draft(CLAIM, actor, {})
    if actor == REFEREE:
        return _verdict(match, command)
    return Draft("move", actor, {"move": game.spell(match.state, actor, command.move.strip())})


def _verdict(match: MatchState, command: Command) -> Draft:
    """The referee's other moves come from the game's timer alone."""
    claim = oldest(match.game.pending(match.state), command.move)
    if not set(command.unknown) <= set(claim.words if command.move == INVALID else ()):
        raise Refusal("illegal", "The verdict names a word that it does not refuse.")
    return Draft(
        "move",
        REFEREE,
        {"move": command.move} | ({"unknown": list(command.unknown)} if command.unknown else {}),
    )


def _ruling(match: MatchState, command: Command) -> Draft:
    if command.action == "rewind":
        return rewinds.draft(match, command.ruling["to"], command.ruling["reason"])
    if match.over or (match.status == "waiting" and command.action not in ("abort", "no_show")):
        raise Refusal("not_in_play", NOT_IN_PLAY[match.status])
    if command.action == "abort":
        return Draft("abort", None, {})
    if command.action == "adjudicate":
        return Draft(
            "adjudicate", None, {"winners": sorted(match.active.intersection(command.ruling["winners"]))}
        )
    if command.action == "no_show":
        if (seat := command.ruling["seat"]) not in match.active or match.last_move_of(seat):
            raise Refusal("not_allowed", "That seat has appeared, or has left already.")
        return Draft("no_show", None, {"seat": int(seat)})
    seat, ms = command.ruling["seat"], command.ruling["ms"]
    if not (match.remaining or seat in dict(match.unseen)) or seat not in match.active or ms <= 0:
        raise Refusal("not_allowed", "That seat has no clock to add time to.")
    return Draft("add_time", None, {"seat": int(seat), "ms": int(ms)})


def _absence(match: MatchState, command: Command) -> Draft:
    seat = command.ruling["seat"]
    if match.over:
        raise Refusal("not_in_play", NOT_IN_PLAY[match.status])
    if not match.terms.vacations or seat not in match.active or match.terms.bots[seat]:
        raise Refusal("not_allowed", "That seat can take no vacation in this match.")
    if command.action == "vacation":
        return Draft(
            "vacation", None, {"seat": int(seat), "until": stamp(read_stamp(command.ruling["until"]))}
        )
    if seat not in match.vacations:
        raise Refusal("not_allowed", "That seat is not on vacation.")
    return Draft("vacation_end", None, {"seat": int(seat)})


def _join(match: MatchState, seat: int) -> Draft:
    if match.status != "waiting":
        raise Refusal("not_in_play", NOT_IN_PLAY[match.status])
    if seat in match.joined:
        raise Refusal("seat_taken", "That seat is taken.")
    return Draft("join", seat, {})


def _leave(match: MatchState, seat: int) -> Draft:
    """Someone else can take the seat, as long as that gives neither side an edge."""
    game = match.game
    if match.status not in ("waiting", "playing"):
        raise Refusal("not_in_play", NOT_IN_PLAY[match.status])
    if match.terms.is_official or match.terms.rated or seat not in match.joined & match.people:
        raise Refusal("not_allowed", "That seat cannot be given up.")
    if match.status == "playing" and (seat in match.moved or game.has_secrets or game.simultaneous):
        raise Refusal("not_allowed", "It is too late to give up the seat.")
    return Draft("leave", seat, {})


def _turn_down(match: MatchState, seat: int) -> Draft:
    if match.over:
        raise Refusal("not_in_play", NOT_IN_PLAY[match.status])
    if seat in match.joined:
        raise Refusal("stale", "You have accepted this invitation already, so the game goes on.")
    return _abort(match, seat, Command("abort", seat))


def _plain(match: MatchState, seat: int, command: Command) -> Draft:
    return Draft(command.action, seat, {})


def _abort(match: MatchState, seat: int, command: Command) -> Draft:
    if match.terms.is_official:
        raise Refusal("not_allowed", "Only an arbiter can call off a tournament's match.")
    if command.seq is not None and command.seq < match.start_seq:
        raise Refusal("stale", "The game has started meanwhile, so it was not cancelled.")
    if seat in match.committed:
        raise Refusal("not_allowed", "It is too late to abort. You can resign instead.")
    return Draft("abort", seat, {})


def _claim(match: MatchState, seat: int, command: Command) -> Draft:
    if not match.game.may_claim(match.state, seat):
        raise Refusal("not_allowed", "There is nothing for you to claim in this position.")
    return Draft(CLAIM, seat, {})


def _offer(match: MatchState, seat: int, command: Command) -> Draft:
    kind = command.action.removeprefix("offer_")
    for offer in match.offers:
        if offer.kind == kind:
            if seat in offer.agreed or kind == "takeback":
                raise Refusal("not_allowed", "An offer of a {kind} is already open.", kind=kind)
            return Draft("accept", seat, {"offer": offer.seq})
    if kind == "pause" and match.terms.is_official:
        raise Refusal("not_allowed", "A tournament's match cannot be paused.")
    if kind == "draw" and match.game.seats == 1:
        raise Refusal("not_allowed", "There is nobody to draw with.")
    if kind == "takeback":
        _check_takeback(match, seat, command)
    return Draft("offer", seat, {"of": kind, "stands": True} if kind == "draw" else {"of": kind})


def _check_takeback(match: MatchState, seat: int, command: Command) -> None:
    if not match.terms.takebacks:
        raise Refusal("not_allowed", "There are no takebacks in this match.")
    if not (earlier := match.position.before_last_move_of(seat)):
        raise Refusal("not_allowed", "You have no move to take back.")
    if command.seq is not None and command.seq < match.last_move_of(seat):
        raise Refusal("stale", "You have moved since you asked.")
    if match.game.has_revealed(earlier.state, match.state):
        raise Revealed("not_allowed", "That move cannot be taken back: what was hidden has been shown since.")


def _ready(match: MatchState, seat: int, command: Command) -> Draft:
    if seat not in match.unready or seat not in match.joined:
        raise Refusal("not_allowed", "The match is not waiting for you to be ready.")
    return Draft("ready", seat, {})


def _resume(match: MatchState, seat: int, command: Command) -> Draft:
    """A live clock must not run for someone who is away, so there every person has to ask."""
    if not match.terms.is_live or match.people <= {seat}:
        return Draft("resume", seat, {})
    if not match.offers:
        return Draft("offer", seat, {"of": "resume"})
    if seat in match.offers[0].agreed:
        raise Refusal("not_allowed", "The game goes on as soon as the others are back.")
    return Draft("accept", seat, {"offer": match.offers[0].seq})


def _reply(match: MatchState, seat: int, command: Command) -> Draft:
    offer = next((offer for offer in match.offers if offer.seq == command.offer), None)
    if offer is None:
        raise Refusal("no_offer", "That offer is not open any more.")
    if seat in offer.agreed:
        raise Refusal("not_allowed", "That offer is for the others to answer.")
    return Draft(command.action, seat, {"offer": offer.seq})


# Each action, with the statuses in which it can be taken.
ACTIONS: dict[str, tuple[tuple[str, ...], Callable[[MatchState, int, Command], Draft]]] = {
    "resign": (("playing", "paused"), _plain),
    "abort": (("waiting", "playing", "paused"), _abort),
    "claim": (("playing",), _claim),
    "offer_draw": (("playing",), _offer),
    "offer_takeback": (("playing",), _offer),
    "offer_pause": (("playing",), _offer),
    "ready": (("waiting", "playing"), _ready),
    "resume": (("paused",), _resume),
    "accept": (("playing", "paused"), _reply),
    "decline": (("playing", "paused"), _reply),
}
