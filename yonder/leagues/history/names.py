"""Who the names in a history are: people and teams whom the league knows, members, or new ones."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from records.match.refusal import Refusal
from yonder.accounts.models import Player, User
from yonder.leagues import terms
from yonder.leagues.models import League, Side
from yonder.leagues.sides import Sides, people_of
from yonder.web import sizes

PARTNERS = re.compile(r"\s*[&+/]\s*|\s+and\s+")


def key_of(name: str) -> str:
    return unicodedata.normalize("NFKC", name).replace("’", "'").casefold()


def words_of(name: str) -> str:
    """The same for "Ash, Ann" and "ann ash"."""
    return " ".join(sorted(key_of(name).replace(",", " ").split()))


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
    origin: str  # or unknown, if it is said to be someone whom nobody knows
    taken_for: str
    rows: int = 0


class PastNames:
    """`same_as` has what the organiser says: for a name, another one, or nothing if it is someone new."""

    def __init__(self, league: League, names: Collection[str], same_as: Mapping[str, str]) -> None:
        self.league, self.is_for_pairs, sides = league, terms.is_for_pairs(league), Sides(league)
        self.same_as = {key_of(name): " ".join(other.split()) for name, other in same_as.items()}
        every = {one for name in names for one in (name, *PARTNERS.split(name))}
        self.in_file = set(map(key_of, every))
        listed = people_of(sides)
        self.by_player = {pk: PastPerson(one.player, "league") for pk, one in listed.items()}
        self.known = {key_of(one.player.name): self.by_player[pk] for pk, one in listed.items()}
        self.known |= {key_of(one.name): self.by_player[pk] for pk, one in listed.items()}
        self.by_words: dict[str, set[PastPerson]] = defaultdict(set)
        for key, person in self.known.items():
            self.by_words[words_of(key)].add(person)
        active = User.objects.filter(
            is_active=True, is_guest=False, manager=None, username__in={*every, *self.same_as.values()}
        )
        self.members = {one.username: one.player for one in active.select_related("player")}

        in_last = sorted(sides.all, key=lambda side: side.status != "out")
        teams = {side.pk: PastSide(side) for side in in_last if side.team}
        self.teams = {key_of(one.side.team): one for one in teams.values()}
        self.sides = {
            frozenset(people): PastSide(side, people)
            for side in in_last
            if not side.team and (people := tuple(self.by_player[player.pk] for player in side.players))
        }
        for name, player_id, team_id in league.spellings.values_list("name", "player", "team"):
            if player_id in self.by_player:
                self.known[key_of(name)] = self.by_player[player_id]
            elif team_id in teams:
                self.teams[key_of(name)] = teams[team_id]
        self.count = len(listed) + len(teams)
        self.has_own_entries = not all(side.is_imported for side in sides.all)
        self.corrected = {key for key, meant in self.same_as.items() if not self._is_so_already(key, meant)}
        self.people: dict[str, PastPerson] = {}
        self.listed: dict[tuple[bool, str], NameInFile] = {}

    def _is_so_already(self, key: str, meant: str) -> bool:
        if not meant:
            person = self.known.get(key)
            return bool(person and not person.player.user_id and key_of(person.player.name).startswith(key))
        return any(key in some and some[key] is some.get(key_of(meant)) for some in (self.known, self.teams))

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
        meant = self.same_as.get(key_of(name)) or name
        listed = self._list(name, is_team=True)
        if key_of(meant) not in self.teams:
            if len(meant) > sizes.TEAM:
                raise Refusal("bad_request", "A team's name has at most {most} characters.", most=sizes.TEAM)
            self._count_one()
            self.teams[key_of(meant)] = PastSide(self._new_side(meant))
        found = self.teams[key_of(name)] = self.teams[key_of(meant)]
        listed.origin, listed.taken_for = "league" if found.side.pk else "new", found.side.team
        return found

    def person(self, name: str) -> PastPerson:
        listed = self._list(name, is_team=False)
        found = self._find(name, set())
        listed.origin, listed.taken_for = found.origin, found.player.name
        return found

    def _find(self, name: str, passed: set[str]) -> PastPerson:
        """One name can be said to be a second, and that a third."""
        if (key := key_of(name)) in self.people:
            return self.people[key]
        meant = self.same_as[key] if key in self.corrected and key not in passed else name
        if not meant:
            found = self._new_person(name)
        elif key_of(meant) != key:
            found = self._find(meant, passed | {key})
        else:
            found = self._as_spelt(meant)
        if key in self.in_file:
            self.people[key] = found
        return found

    def _as_spelt(self, name: str) -> PastPerson:
        if (key := key_of(name)) in self.known:
            return self.known[key]
        if player := self.members.get(name):
            self._count_one()
            self.known[key] = self.by_player.get(player.pk) or PastPerson(player, "member")
            return self.known[key]
        if len(alike := self.by_words.get(words_of(name), ())) == 1:
            return next(iter(alike))
        if key not in self.in_file:
            raise Refusal(
                "bad_request", "Nobody in the club, the league or the file is called {name!r}.", name=name
            )
        return self._new_person(name)

    def _new_person(self, name: str) -> PastPerson:
        """The desk's forms find people by name, so no two in a league have the same."""
        self._count_one()
        free, number = name, 1
        while key_of(free) in self.known:
            free = f"{name} ({(number := number + 1)})"
        self.known[key_of(free)] = PastPerson(Player(own_name=free), "new")
        return self.known[key_of(free)]

    def _new_side(self, team: str = "") -> Side:
        return Side(league=self.league, team=team, status="out", is_imported=True)

    def _count_one(self) -> None:
        self.count += 1
        if self.count > sizes.HISTORY_NAMES:
            raise Refusal("too_large", "A league has at most {most:,} names.", most=sizes.HISTORY_NAMES)

    def _list(self, name: str, is_team: bool) -> NameInFile:
        if (key := (is_team, key_of(name))) not in self.listed:
            self.listed[key] = NameInFile(name, is_team, "unknown", self.same_as.get(key_of(name), name))
        self.listed[key].rows += 1
        return self.listed[key]
