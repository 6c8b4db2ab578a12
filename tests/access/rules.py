"""The form of a row of the table, and the roles that it names."""

from dataclasses import KW_ONLY, dataclass, field

VISITOR = {"visitor"}  # not signed in
GUEST = {"guest"}
STRANGER = {"stranger"}  # a member with no part in the thing
PLAYER = {"player"}  # has a seat in the match, is entered in the event, captains a team, reads the study
RIVAL = {"rival"}  # the organiser of other events
HELPER = {"helper"}  # the event's arbiter, and the study's contributor
OWNER = {"owner"}  # made the match, the note, the study or the event, and plays in none
ADMIN = {"admin"}

# A suspended member has the player's and the helper's parts, but must count as a visitor.
# Their token must open nothing at all.
ROLES = ("visitor", "guest", "stranger", "player", "rival", "helper", "owner", "admin")

NOBODY = set()
ANYONE = set(ROLES)
SIGNED_IN = ANYONE - VISITOR
MEMBERS = SIGNED_IN - GUEST
ORGANISERS = RIVAL | OWNER | ADMIN
DESK = OWNER | ADMIN
ARBITERS = DESK | HELPER
AT_TABLE = PLAYER | OWNER
EDITORS = OWNER | HELPER
READERS = EDITORS | PLAYER


@dataclass(frozen=True)
class Rule:
    request: str  # a method or "WS", and a path in which {braces} name things
    who: set[str]
    body: dict = field(default_factory=dict)  # for a socket, a frame
    _: KW_ONLY
    headers: dict = field(default_factory=dict)
    private: set[str] | None = None  # who may if the thing is private; it is then also tried unlisted
    unlisted: set[str] | None = None  # by default, `who`
    shows: str | None = None  # text on the page that follows, where a status cannot tell of success
    refusal: str | None = None  # where no status tells of one: its text, or the path to which it leads
    repeatable: bool = False  # one set of things serves all callers
    stand_in: bool = False  # it ends a login or an account, so it is sent by someone like the caller
    once: bool = False  # it is slow, as hashing a password is, so only the first who may does it

    @property
    def method(self):
        return self.request.split()[0]

    @property
    def path(self):
        return self.request.split()[1]

    def by_visibility(self):
        if self.private is None:
            return {"public": self.who}
        unlisted = self.who if self.unlisted is None else self.unlisted
        return {"public": self.who, "unlisted": unlisted, "private": self.private}
