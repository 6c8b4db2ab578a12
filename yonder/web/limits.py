"""Limits of rate. docs/limits.md lists them."""

import logging
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sized
from contextlib import contextmanager, suppress
from hashlib import sha256
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from redis import RedisError

from records.match.refusal import Refusal

logger = logging.getLogger(__name__)

raised: Callable[[], dict[str, int]] = dict  # the admins' own figures by name, which `yonder.club` supplies


class Limit(NamedTuple):
    what: str
    most: int
    seconds: int
    per: str = "an account"  # for whom it is counted

    @property
    def window(self) -> str:
        whole = {60: "a minute", 60 * 60: "an hour", 24 * 60 * 60: "a day"}
        other = f"in {self.seconds} seconds" if self.seconds % 60 else f"in {self.seconds // 60} minutes"
        return whole.get(self.seconds, other)

    def refusal(self) -> Refusal:
        wait = "a few seconds" if self.seconds <= 10 else "a minute" if self.seconds <= 60 else "a while"
        return Refusal(
            "rate_limited", "Too many {what}. Wait {wait} and try again.", what=self.what, wait=wait
        )

    def key(self, *who: object) -> str:
        return "limit:" + sha256(repr((self, who)).encode()).hexdigest()

    def hit(self, *who: object, amount: int = 1) -> None:
        """Counts across all processes. Raises Refusal past the limit."""
        if not settings.RATE_LIMITS:
            return
        key = self.key(*who)
        try:
            count = amount if cache.add(key, amount, self.seconds) else cache.incr(key, amount)
            is_past = count > self.most and count > self._as_raised()
            if is_past:
                cache.decr(key, amount)  # so that something smaller, or a raised limit, still has room
            if count == amount:
                cache.touch(key, self.seconds)  # `incr` makes a key that never expires, if it just did
        except ValueError:  # the window ended between the two calls
            return
        except RedisError as error:
            logger.warning("Rate limits are off until Redis is back: %s", error)
            return
        if is_past:
            raise self.refusal()

    def give_back(self, *who: object, amount: int = 1) -> None:
        """For hits that turned out not to count."""
        if settings.RATE_LIMITS:
            with suppress(ValueError, RedisError):  # the window has ended, or nothing was counted
                if cache.decr(self.key(*who), amount) < 0:
                    cache.delete(self.key(*who))

    def _as_raised(self) -> int:
        """It takes a query, so it is asked only past the usual figure."""
        figures = raised()
        name = next(name for name, limit in raisable().items() if limit is self)
        return figures.get(name, self.most)


class LocalMeter:
    """The same for one connection, counted in memory."""

    def __init__(self, limit: Limit) -> None:
        self.limit, self.enforced = limit, settings.RATE_LIMITS
        self.count, self.ends = 0, 0.0

    def hit(self) -> None:
        if (now := time.monotonic()) >= self.ends:
            self.count, self.ends = 0, now + self.limit.seconds
        self.count += 1
        if self.enforced and self.count > self.limit.most:
            raise self.limit.refusal()


class AtOnce:
    """How many of something each address holds open in this process."""

    def __init__(self, what: str, most: int) -> None:
        self.what, self.most = what, most
        self.held: Counter[str] = Counter()

    @contextmanager
    def holding(self, address: str) -> Iterator[None]:
        if settings.RATE_LIMITS and self.held[address] >= self.most:
            raise Refusal(
                "rate_limited", "Too many {what} from your address. Let one end first.", what=self.what
            )
        self.held[address] += 1
        try:
            yield
        finally:
            self.held[address] -= 1
            if not self.held[address]:
                del self.held[address]


def raisable() -> dict[str, Limit]:
    """By name. Frames are counted on the event loop, which cannot ask the database."""
    return {name: one for name, one in globals().items() if isinstance(one, Limit) and one is not FRAMES}


def address(request: HttpRequest) -> str:
    """Behind a trusted proxy, uvicorn has already put the visitor's own address here."""
    return str(request.META.get("REMOTE_ADDR", ""))


def caller(request: HttpRequest) -> object:
    """A member's account. Anyone else can have a new one at will, so for them it is the address."""
    return address(request) if getattr(request.user, "is_guest", True) else request.user.pk


def count_replay(request: HttpRequest, moves: Sized | None = None) -> None:
    REPLAYS.hit(caller(request), amount=1 + len(moves or ()) // MOVES_A_REPLAY)


ADDRESS, CALLER = "an address", "a member, or the address of anyone else"

LOGINS = Limit("attempts at a password", 10, 5 * 60, "a name at an address")
LOGINS_FROM_ADDRESS = Limit("failed attempts to log in", 100, 5 * 60, ADDRESS)
SIGN_UPS = Limit("sign-ups without an invitation", 20, 60 * 60, ADDRESS)
GUESTS = Limit("new guests", 60, 60 * 60, ADDRESS)
RESET_MAILS = Limit("reset mails", 5, 60 * 60, ADDRESS)
NEW_ADDRESSES = Limit("new mail addresses", 5, 60 * 60)
NEW_MATCHES = Limit("new matches", 30, 60)
CHAT = Limit("messages", 8, 10)
POSTS = Limit("announcements", 20, 60 * 60)
COMMANDS = Limit("moves and actions", 300, 10)
NOTES = Limit("changes to notes", 600, 60)
STUDIES = Limit("new studies", 20, 60)
TOURNAMENTS = Limit("new tournaments and leagues", 60, 60)
TIMES = Limit("offers of times", 30, 10 * 60)
SLIPS = Limit("reports of a result", 10, 60, "a pairing")
INVITATIONS = Limit("invitations by mail", 5000, 24 * 60 * 60)
IMPORTS = Limit("imports", 30, 10 * 60)
PREVIEWS = Limit("previews of imports", 60, 60)
EXPORTS = Limit("exports of many games", 20, 10 * 60, CALLER)
REPORTS = Limit("reports", 20, 60 * 60)
DOWNLOADS = Limit("downloads of your data", 5, 60 * 60)
NEW_BOTS = Limit("new bots", 10, 24 * 60 * 60)
NEW_PUPILS = Limit("new pupils", 300, 24 * 60 * 60)
CARDS = Limit("login cards", 600, 60 * 60)
LESSON_PAIRINGS = Limit("pairings of a class", 20, 10 * 60)
CLASS_CODES = Limit("tries of a class’s code", 10, 10 * 60)
COACH_INVITATIONS = Limit("invitations to coach", 20, 60 * 60)
PUSH_CHANGES = Limit("new devices and test pushes", 30, 10 * 60)
VACATIONS = Limit("vacations", 10, 60 * 60)
REVIEWS = Limit("reviews", 20, 60 * 60, CALLER)
OWN_SEARCHES = Limit("searches for your mistakes", 5, 24 * 60 * 60)
CLASS_SEARCHES = Limit("searches for pupils’ mistakes", 30, 24 * 60 * 60)
ADVICE = Limit("questions to the engine", 40, 60, CALLER)
CHANGES = Limit("changes", 1000, 60)
ATTEMPTS = Limit("tries at exercises", 120, 60)
ASSIGNED = Limit("exercises set as homework", 5000, 24 * 60 * 60)
STORED = Limit("imports, notes and copies for one day", 200 << 20, 24 * 60 * 60, "an account, in bytes")
REPLAYS = Limit("replays and positions", 2400, 60, CALLER)
MOVES_A_REPLAY = 25  # of a variation, which count as one more
FRAMES = Limit("frames", 100, 5, "a socket")
SOCKETS = AtOnce("sockets", 500)
UPLOADS = AtOnce("uploads", 8)
TOKENS_A_MEMBER = 20
DEVICES_A_MEMBER = 10
BOTS_A_MEMBER = 3
CLASSES_A_MEMBER = 30
SEEKS_A_MEMBER = 10  # that wait
IMPORTS_AT_ONCE = 2
REVIEWS_AT_ONCE = 2
BOT_MATCHES_AT_ONCE = 8  # those without a person, by their creator
WRONG_TRIES = 100  # of one solver at one exercise
