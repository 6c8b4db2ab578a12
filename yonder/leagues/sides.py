"""A league's sides with their people, read in two queries."""

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.leagues.models import League, Place, Side


class Sides:
    def __init__(self, league: League) -> None:
        self.league, self.all = league, list(league.sides.all())
        self.users = User.objects.in_bulk({user for side in self.all for user in people(side)})

    def name(self, side: Side) -> str:
        return side.team or " & ".join(self.usernames(side))

    def usernames(self, side: Side) -> list[str]:
        return [self.users[user].username for user in side.players]

    def of(self, user_id: int | None) -> Side | None:
        """Of several pairs, the one that plays next; else the latest."""
        own = [side for side in self.all if user_id in people(side)]
        return max(own, key=lambda side: (side.status != "out", side.pk), default=None)

    def find(self, name: str) -> Side | None:
        """By its own name, or by one of its members'."""
        wanted = name.strip().lower()
        member = next((pk for pk, user in self.users.items() if user.username.lower() == wanted), None)
        return next((side for side in self.all if self.name(side).lower() == wanted), self.of(member))

    def named(self, name: str) -> Side:
        if not (side := self.find(name)):
            raise Refusal("bad_request", f"Nobody in this league is called {name!r}.")
        return side

    def able(self, side: Side) -> list[int]:
        """Its players, but for the suspended."""
        return [user for user in side.players if self.users[user].is_active]

    def obstacle(self, side: Side) -> str:
        """Why a side that has joined cannot be drawn."""
        if self.league.boards and len(self.able(side)) < self.league.boards:
            return f"{side.team} has too few players for {self.league.boards} boards."
        if not self.league.boards and self.able(side) != side.players:
            return f"{self.name(side)} cannot play: an account is suspended."
        return ""

    @property
    def entered(self) -> list[Side]:
        return [side for side in self.all if side.status == "in"]

    @property
    def field(self) -> dict[int, Side]:
        """Those who would be drawn for the next season."""
        return {side.pk: side for side in self.entered if not self.obstacle(side)}


def people(side: Side) -> list[int]:
    """A captain need not play."""
    return list(dict.fromkeys([*side.players, side.captain_id]))


def running_place(side: Side) -> Place | None:
    return side.places.filter(division__season__closed_at=None).select_related("division").first()
