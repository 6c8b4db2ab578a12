"""Who the names in a history are: people and teams whom the league knows, members, or new ones."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from records.match.refusal import Refusal
from yonder.accounts.models import Player, User
from yonder.leagues import terms
from yonder.leagues.models import League, Side
from yonder.leagues.sides import Sides, people_of
from yonder.web import sizes

PARTNERS = re.compile(r"\s*[&+/]\s*|\s+and\s+")


@dataclass(eq=False)
class PastPerson:
    player: Player
    origin: str  # league, member or new


@dataclass(eq=False)
class PastSide:
    side: Side
    people: tuple[PastPerson, ...] = ()  # but for a team's, who differ from season to season


@dataclass
class NameInFile:
    name: str
    is_team: bool
    origin: str
    taken_for: str
    rows: int = 0


class PastNames:
    """`same_as` has what the organiser says: for a name, another one, or nothing if it is someone new."""

    def __init__(self, league: League, names: Collection[str], same_as: Mapping[str, str]) -> None:
        self.league, self.is_for_pairs, sides = league, terms.is_for_pairs(league), Sides(league)
        self.same_as = {name.casefold(): " ".join(other.split()) for name, other in same_as.items()}
        self.in_file = {one.casefold() for name in names for one in (name, *PARTNERS.split(name))}
        known = [(one, PastPerson(one.player, "league")) for one in people_of(sides).values()]
        self.known = {one.player.name.casefold(): person for one, person in known}
        self.known |= {one.name.casefold(): person for one, person in known}
        self.by_player = {one.player_id: person for one, person in known}
        wanted = {one for name in names for one in (name, *PARTNERS.split(name))} | {*self.same_as.values()}
        active = User.objects.filter(is_active=True, is_guest=False, username__in=wanted)
        self.members = {one.username: one.player for one in active.select_related("player")}
        in_last = sorted(sides.all, key=lambda side: side.status != "out")
        self.teams = {side.team.casefold(): PastSide(side) for side in in_last if side.team}
        self.sides = {
            frozenset(people): PastSide(side, people)
            for side in in_last
            if not side.team and (people := tuple(self.by_player[player.pk] for player in side.players))
        }
        self.count = len(known) + len(self.teams)
        self.has_own_entries = not all(side.is_imported for side in sides.all)
        self.people: dict[str, PastPerson] = {}
        self.listed: dict[tuple[bool, str], NameInFile] = {}

    def side(self, name: str) -> PastSide:
        """A player, or a pair."""
        names = PARTNERS.split(name) if self.is_for_pairs else [name]
        people = tuple(self.person(one) for one in names if one)
        if self.is_for_pairs and len(set(people)) != 2:
            raise Refusal("bad_request", "{name!r} is not two partners, such as Ann & Bo.", name=name)
        if (key := frozenset(people)) not in self.sides:
            self.sides[key] = PastSide(self._new_side(), people)
        return self.sides[key]

    def team(self, name: str) -> PastSide:
        meant = self.same_as.get(name.casefold()) or name
        if meant.casefold() not in self.teams:
            if len(meant) > sizes.TEAM:
                raise Refusal("bad_request", "A team's name has at most {most} characters.", most=sizes.TEAM)
            self._count_one()
            self.teams[meant.casefold()] = PastSide(self._new_side(meant))
        found = self.teams[meant.casefold()]
        self._list(name, True, "league" if found.side.pk else "new", found.side.team)
        return found

    def person(self, name: str) -> PastPerson:
        if (key := name.casefold()) not in self.people:
            self.people[key] = self._find(name)
        found = self.people[key]
        self._list(name, False, found.origin, found.player.name)
        return found

    def _find(self, name: str) -> PastPerson:
        meant = self.same_as.get(name.casefold(), name)
        if not meant:
            return self._new_person(name)
        key = meant.casefold()
        if key in self.people:
            return self.people[key]
        if key != name.casefold() and key in self.in_file and self.same_as.get(key) == "":
            self.people[key] = self._new_person(meant)
            return self.people[key]
        if key in self.known:
            return self.known[key]
        if player := self.members.get(meant):
            self._count_one()
            self.known[key] = self.by_player.get(player.pk) or PastPerson(player, "member")
            return self.known[key]
        if key not in self.in_file:
            raise Refusal(
                "bad_request", "Nobody in the club, the league or the file is called {name!r}.", name=meant
            )
        return self._new_person(meant)

    def _new_person(self, name: str) -> PastPerson:
        """The desk's forms find people by name, so no two in a league have the same."""
        self._count_one()
        free, number = name, 1
        while free.casefold() in self.known:
            free = f"{name} ({(number := number + 1)})"
        self.known[free.casefold()] = PastPerson(Player(own_name=free), "new")
        return self.known[free.casefold()]

    def _new_side(self, team: str = "") -> Side:
        return Side(league=self.league, team=team, status="out", is_imported=True)

    def _count_one(self) -> None:
        self.count += 1
        if self.count > sizes.HISTORY_NAMES:
            raise Refusal("too_large", "A league has at most {most:,} names.", most=sizes.HISTORY_NAMES)

    def _list(self, name: str, is_team: bool, origin: str, taken_for: str) -> None:
        if (key := (is_team, name.casefold())) not in self.listed:
            self.listed[key] = NameInFile(name, is_team, origin, taken_for)
        self.listed[key].rows += 1
