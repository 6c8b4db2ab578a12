"""The kinds of notice, which members can turn off, and the notices about matches."""

from yonder.accounts.phrases import Phrases

KINDS: dict[str, str] = {}


def notice_kind(name: str, label: str) -> str:
    """Call it in an app's `phrases.py`. The preferences page then has a row with this label."""
    KINDS[name] = label
    return name


TURN = notice_kind("turn", "Your turn, or an offer, in a match without a live clock")
TIME_LOW = notice_kind("time_low", "Your time is running low")
CHALLENGE = notice_kind("challenge", "A challenge")
RESULT = notice_kind("result", "A result")


class MatchNews(Phrases):
    AGAINST = "{game} against {others:, }"
    IN_EVENT = "{match} ({event})"
    CHALLENGE = "{by} challenges you to {game} ({terms})."
    REMATCH = "{by} challenges you to a rematch of {game} ({terms})."
    YOURS_DECLINED = "{by} declined your challenge to {game}."
    DECLINED = "{by} declined the challenge to {game}."
    STARTED = "Your game of {match} has started."
    JOINED = "{by} has joined, so your game of {match} has started."
    RESUMED = "Your game of {match} has resumed."
    ASKS_TO_RESUME = "{by} is back, and asks you to resume {match}."
    RESUMED_BY = "{by} has resumed {match}."
    RESUMED_ON_TURN = "{by} has resumed {match}. It is your turn."
    TURN = "It is your turn in {match}."
    OFFERS_DRAW = "{by} offers you a draw in {match}."
    OFFERS_TAKEBACK = "{by} asks to take back a move in {match}."
    OFFERS_PAUSE = "{by} asks you to pause {match}."
    TIME_LOW = "Your time is running low in {match}. Move by"
    OUT_OF_TIME = "You ran out of time in {match}."
    VACATION_OVER = "Your vacation is over, and your clock runs in {match}."
    ABORTED = "Your game of {match} was aborted."
    ABORTED_BY = "Your game of {match} was aborted by {by}."
    YOU_WERE_ABSENT = "Your game of {match} was aborted: you made no first move in time."
    WAS_ABSENT = "Your game of {match} was aborted: {who} made no first move in time."
    WON = "You won at {match}{how}."
    DREW = "You drew at {match}{how}."
    LOST = "You lost at {match}{how}."
    BY_RESIGNATION = ", by resignation"
    ON_TIME = ", on time"
    BY_FORFEIT = ", by forfeit"
    BY_DECISION = ", by the arbiter's decision"
    BY_AGREEMENT = ", by agreement"
