"""How far an arbiter may put a match back."""

from games import CHANCE
from records.match.events import Draft
from records.match.refusal import Refusal
from records.match.state import MatchState

LONGEST_REASON = 1000


def check_match(match: MatchState) -> None:
    """Refuses a match that cannot be put back to any event."""
    if not match.start_seq:
        raise Refusal("not_in_play", "This game never started, so there is nothing to go back to.")
    game = match.game
    if match.over and (game.has_secrets or (game.has_chance and not game.draws_only_its_start)):
        raise Refusal(
            "not_allowed",
            "This game has ended, which showed its secrets and every roll to come. It cannot be put back.",
        )


def earliest(match: MatchState) -> int:
    """The first event that it can go back to. Nobody can be made to forget what they have seen."""
    shown = (one.seq for one in match.backwards() if _shows_something(one))
    return next(shown, match.start_seq)


def _shows_something(match: MatchState) -> bool:
    """With secrets any move may show a card, and in a race it gives a find away."""
    event, game = match.event, match.game
    return event.kind == "move" and (event.actor == CHANCE or game.has_secrets or game.is_race)


def draft(match: MatchState, to: int, reason: str) -> Draft:
    check_match(match)
    if not isinstance(reason, str) or not 0 < len(reason) <= LONGEST_REASON or "\0" in reason:
        raise Refusal(
            "bad_request", "Give one of at most {most:,} characters.", field="reason", most=LONGEST_REASON
        )
    if not match.start_seq <= to <= match.seq:
        raise Refusal(
            "bad_request",
            "This game began with event {first}, and its last is {last}.",
            field="seq",
            first=match.start_seq,
            last=match.seq,
        )
    if match.at(to).over:
        raise Refusal(
            "bad_request", "The game was over after event {to}. Choose an earlier one.", field="seq", to=to
        )
    if to < (first := earliest(match)):
        raise Refusal(
            "not_allowed",
            "A roll or something hidden was shown at event {first}, so the game can go no further back.",
            first=first,
        )
    return Draft("rewind", None, {"to": int(to), "reason": reason})


def is_repeat(match: MatchState, to: int, reason: str) -> bool:
    """Whether this very rewind was the last, and play has not gone on since."""
    if match.over or not match.rewound or match.changed != match.rewound:
        return False
    is_same = match.at(match.rewound).event.draft == Draft("rewind", None, {"to": to, "reason": reason})
    return is_same and (match.status == "paused" or match.seq == match.rewound)
