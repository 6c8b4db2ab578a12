"""A league's sides with their people, read in three queries."""

from django.db.models import OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce, Lower, NullIf

from records.match.refusal import Refusal
from yonder.accounts.models import Player, User
from yonder.leagues.models import Enrolment, League, Place, Side, SidePlayer
from yonder.tournaments.models import Entry, EntryPlayer
from yonder.web import sizes


class Sides:
    def __init__(self, league: League, *only: Q) -> None:
        """A page that shows few of them reads `only` those."""
        self.league, self.all = league, Side.with_players(league.sides.filter(*only))

    def of(self, user_id: int | None) -> Side | None:
        """Of several pairs, the one that plays next; else the latest."""
        own = [side for side in self.all if user_id in side.users]
        return max(own, key=lambda side: (side.status != "out", side.pk), default=None)

    def find(self, name: str) -> Side | None:
        """By its own name, or by one of its members'."""
        wanted = name.strip().lower()
        called = [side for side in self.all if side.name.lower() == wanted]
        having = [side for side in self.all if any(one.name.lower() == wanted for one in side.people)]
        # A member keeps their name, whoever else has it. Of several pairs, it is the one that plays next.
        return max(
            called or having, key=lambda side: (bool(side.users), side.status != "out", side.pk), default=None
        )

    def named(self, name: str) -> Side:
        if not (side := self.find(name)):
            raise Refusal("bad_request", "Nobody in this league is called {name!r}.", name=name)
        return side

    def with_id(self, side_id: int) -> Side:
        if not (side := next((one for one in self.all if one.pk == side_id), None)):
            raise Refusal("not_found", "There is no such entry.")
        return side

    def obstacle(self, side: Side) -> str:
        """Why a side that has joined cannot be drawn."""
        if self.league.boards and len(able(side)) < self.league.boards:
            return f"{side.team} has too few players for {self.league.boards} boards."
        if not self.league.boards and able(side) != side.players:
            return f"{side.name} cannot play: an account is suspended."
        return ""

    @property
    def entered(self) -> list[Side]:
        return [side for side in self.all if side.status == "in"]

    @property
    def field(self) -> dict[int, Side]:
        """Those who would be drawn for the next season."""
        return {side.pk: side for side in self.entered if not self.obstacle(side)}


def by_name(sides: QuerySet[Side]) -> QuerySet[Side]:
    """A pair goes by its first player."""
    people = SidePlayer.objects.filter(entrant=OuterRef("pk"))
    first = people.values(name=Coalesce("player__user__username", "player__own_name"))[:1]
    return sides.order_by(Lower(Coalesce(NullIf("team", Value("")), Subquery(first))), "pk")


def able(side: Side) -> list[Player]:
    """Its players, but for the suspended."""
    return [player for player in side.players if player.is_active]


def running_place(side: Side) -> Place | None:
    """In the final, once they have reached it."""
    running = side.places.filter(division__season__closed_at=None)
    return running.select_related("division").order_by("division__level").first()


def with_entries(places: QuerySet[Place]) -> list[Place]:
    """Reads their entries and those entries' players at once."""
    found = list(places.select_related("entry", "division"))
    Entry.with_players(place.entry for place in found)
    return found


def people_of(sides: Sides) -> dict[int, Enrolment]:
    """By player: everyone whom the league knows. Those who are on no roster get a row that is not stored."""
    league = sides.league
    known = {one.player_id: one for one in league.enrolments.select_related("player__user").order_by("id")}
    players = [player for side in sides.all for player in side.people]
    if league.boards:  # whoever is in no squad now
        players += [one.player for one in league.applicants.select_related("player__user")]
        theirs = EntryPlayer.objects.filter(entrant__tournament__division__season__league=league)
        players += Player.objects.filter(pk__in=theirs.values("player")).order_by("id")
    for player in players:
        if player.pk not in known:
            known[player.pk] = Enrolment(league=league, player=player, name=player.name)
    return known


def member_names(league: League) -> list[str]:
    """Of those of `people_of` who have accounts."""
    known = [
        league.enrolments.values("player"),
        league.sides.values("captain"),
        SidePlayer.objects.filter(entrant__league=league).values("player"),
    ]
    if league.boards:
        theirs = EntryPlayer.objects.filter(entrant__tournament__division__season__league=league)
        known += [league.applicants.values("player"), theirs.values("player")]
    first, *others = (one.order_by() for one in known)
    members = User.objects.filter(player__in=first.union(*others))
    return sorted(members.values_list("username", flat=True), key=str.lower)


def check_has_room(count: int) -> None:
    if count > sizes.LEAGUE:
        raise Refusal("seat_taken", "The league is full: it takes {most:,}.", most=sizes.LEAGUE)
