"""What a roster would change in a league. It only reads, so a preview and the import agree."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db.models.functions import Upper

from records.match.refusal import Refusal
from yonder.accounts.models import PlaceClaim, Player, User
from yonder.leagues import terms
from yonder.leagues.models import Enrolment, League, Place, Side
from yonder.leagues.sides import Sides, check_has_room, people_of
from yonder.spreadsheets import people
from yonder.spreadsheets.people import ListedPlayer, WhoIsWho
from yonder.spreadsheets.reading import SheetKind
from yonder.web import sizes

LONGEST_ADDRESS = 254
STATUSES = ("invited", "entered", "updated", "unchanged", "skipped", "refused")


def kind_for(league: League) -> SheetKind:
    meanings = [*people.NAMES, people.EMAIL, *people.RATINGS, people.DIVISION]
    if _most_in_side(league) > 1:
        meanings.append(people.TEAM)
    return SheetKind(meanings, people.NEEDS, sizes.ROSTER)


def _most_in_side(league: League) -> int:
    return sizes.SQUAD if league.boards else 1 + terms.is_for_pairs(league)


@dataclass
class PlannedRow:
    listed: ListedPlayer
    status: str = "skipped"
    person: Enrolment | None = None  # as it is to be
    notes: list[str] = field(default_factory=list)
    member: str | None = None
    is_repeat: bool = False
    needs_link: bool = False
    is_renamed: bool = False
    refusal: Refusal | None = None  # which stops the import, but not its preview

    def refuse(self, refusal: Refusal) -> None:
        self.status, self.person, self.notes, self.refusal = "refused", None, [refusal.detail], refusal

    @property
    def is_change(self) -> bool:
        return self.status in ("invited", "entered", "updated")


class RosterPlan:
    def __init__(self, league: League, listed: Sequence[ListedPlayer], choices: WhoIsWho) -> None:
        self.league, self.choices, sides = league, choices, Sides(league)
        self.known = people_of(sides)
        named_teams = {one.team.upper() for one in listed if one.team and not one.is_skipped}
        for side in sides.all:
            if side.is_imported and side.team.upper() in named_teams:  # its squad was only the history's
                side.players, side.captain = [], None
        broken = _broken_pairs(sides, listed)
        in_last = sorted(
            (side for side in sides.all if side not in broken), key=lambda side: side.status != "out"
        )
        self.side_of = {player.pk: side for side in in_last for player in side.people}
        self.teams = {side.team.upper(): side for side in sides.all if side.team}
        self.most_in_side = _most_in_side(league)
        self.entered = len(sides.entered)
        places = Place.objects.filter(side__league=league)
        self.drawn = set(places.values_list("side", flat=True))
        self.playing = set(places.filter(division__season__closed_at=None).values_list("side", flat=True))

        self.linked = set(PlaceClaim.objects.filter(player__in=self.known).values_list("pk", flat=True))
        self.names = {one.player.name.upper() for one in self.known.values()}
        active = User.objects.filter(is_active=True, is_guest=False, manager=None).select_related("player")
        named = active.annotate(key=Upper("username")).filter(key__in={one.name.upper() for one in listed})
        self.members = {one.username.upper(): one for one in named if one.player.pk not in self.known}

        self.applicants = set(league.applicants.exclude(status="placed").values_list("player", flat=True))

        self.solo: list[Player] = []  # who are to be put into teams later
        self.changed_sides = {id(side): side for side in broken}  # by identity, as new ones have no key yet
        self._numbers: dict[str, int] = {}  # the last that a namesake got
        self._earlier: dict[str, dict[str, int]] = defaultdict(dict)  # lines, by name and address
        self._divisions: dict[int, set[object]] = defaultdict(set)  # the newcomers whom the file puts there
        self._team_divisions: dict[str, int] = {}
        found = self._match([one for one in listed if not one.is_skipped and not one.problem])
        self.rows = [self._plan(one, found.get(one.line)) for one in listed]
        if terms.is_for_pairs(league):
            self._check_pairs()

    def _match(self, listed: Sequence[ListedPlayer]) -> dict[int, Enrolment]:
        """By line. Families share an address and strangers a name, so the surest matches are made first."""
        found: dict[int, Enrolment] = {}
        free = dict(self.known)

        def by(theirs: Callable[[Enrolment], Hashable], own: Callable[[ListedPlayer], Hashable]) -> None:
            waiting = defaultdict(list)
            for person in reversed(free.values()):
                waiting[theirs(person)].append(person)
            for one in listed:
                if one.line not in found and own(one) and waiting[own(one)]:
                    found[one.line] = free.pop(waiting[own(one)].pop().player_id)

        by(
            lambda one: (one.name.upper(), one.email.lower()),
            lambda one: (one.name.upper(), one.email.lower()),
        )
        by(lambda person: person.name.upper(), lambda one: one.name.upper())
        by(lambda person: person.player.name.upper(), lambda one: one.name.upper())
        by(lambda person: person.email.lower(), lambda one: one.email.lower())
        return found

    def _plan(self, listed: ListedPlayer, person: Enrolment | None) -> PlannedRow:
        row = PlannedRow(listed)
        if listed.is_skipped:
            return row
        try:
            self._check(listed)
            self._take(row, person)
        except Refusal as refusal:
            row.refuse(refusal)
        return row

    def _check_pairs(self) -> None:
        for row in self.rows:
            pair = self.teams.get(row.listed.team.upper())
            if row.person and pair and pair.players == [row.person.player]:
                row.refuse(
                    Refusal("bad_request", "No other new row has the team {team}.", team=row.listed.team)
                )

    def _check(self, listed: ListedPlayer) -> None:
        if listed.problem:
            raise Refusal("bad_request", listed.problem)
        if len(listed.team) > sizes.TEAM:
            raise Refusal("bad_request", "A team's name has at most {most} characters.", most=sizes.TEAM)
        if listed.email and not _is_address(listed.email):
            raise Refusal("bad_request", "{address!r} is not a mail address.", address=listed.email[:60])

    def _take(self, row: PlannedRow, person: Enrolment | None) -> None:
        listed, namesakes = row.listed, self.choices.namesakes
        earlier, address = self._earlier[listed.name.upper()], listed.email.lower()
        # Only two addresses tell two rows of one name apart.
        twin = earlier.get(address) or earlier.get("") if address else next(iter(earlier.values()), None)
        earlier.setdefault(address, listed.line)
        row.is_repeat = bool(person or twin)
        is_other = listed.is_among(namesakes) and not (person and namesakes == "all")
        if person and not is_other:
            self._update(row, person)
        elif is_other or not twin:
            self._add(row)
        else:
            row.notes.append(f"Line {twin} has this name.")
            if namesakes is None:
                row.refusal = Refusal(
                    "bad_request",
                    "{name} is also on line {number}. Say with `namesakes` which rows are other people: all, "
                    "none, or their lines.",
                    name=listed.name,
                    number=twin,
                )

    def _add(self, row: PlannedRow) -> None:
        listed, choice = row.listed, self.choices.members
        member = self.members.get(listed.name.upper())
        row.member = member.username if member else None
        if member and (row.member == listed.name if choice is None else listed.is_among(choice)):
            player, row.status = self.members.pop(listed.name.upper()).player, "entered"
            self.names.add(listed.name.upper())
        else:
            player, row.status, row.needs_link = (
                Player(own_name=self._free_name(listed.name)),
                "invited",
                True,
            )
            if player.own_name != listed.name:
                row.notes.append(f"As {player.own_name}.")
        row.person = Enrolment(league=self.league, player=player, name=listed.name)
        row.person.rating, row.person.division = listed.rating, listed.division
        row.person.email = "" if player.user_id else listed.email
        self._place(row, player, None)

    def _free_name(self, name: str) -> str:
        """The desk's forms find people by name, so no two in a league have the same."""
        free = name
        while free.upper() in self.names:
            self._numbers[name.upper()] = number = self._numbers.get(name.upper(), 1) + 1
            free = f"{name} ({number})"
        self.names.add(free.upper())
        return free

    def _update(self, row: PlannedRow, person: Enrolment) -> None:
        """An empty cell changes nothing."""
        listed, player, row.person = row.listed, person.player, person
        side = self.side_of.get(player.pk)
        if player.user_id:
            row.member = player.name
        else:
            row.needs_link = player.pk not in self.linked
            if listed.name not in (person.name, player.name):
                row.notes.append(f"It was spelt {person.name}.")
                self.names.discard(player.name.upper())
                person.name, player.own_name, row.is_renamed = listed.name, self._free_name(listed.name), True
            if listed.email and listed.email.lower() != person.email.lower():
                # The old link may have gone to a stranger.
                row.needs_link |= bool(person.email)
                row.notes.append("A new address, so the old link ends." if person.email else "A new address.")
                person.email = listed.email
        if listed.rating and listed.rating != person.rating:
            row.notes.append(f"The rating was {person.rating or 'empty'}.")
            person.rating = listed.rating
        if listed.division and listed.division != person.division and not (side and side.pk in self.drawn):
            row.notes.append(f"The division was {person.division or 'empty'}.")
            person.division = listed.division
        is_moved = self._place(row, player, side)
        if side and side.is_imported and not side.team:
            self._enter(side)
            is_moved = True
        row.status = "updated" if row.notes or row.needs_link or is_moved else "unchanged"
        if not person.pk and ((is_moved and not (side and side.team)) or row.needs_link):
            row.status = "entered" if player.user_id else "invited"
            row.notes = ["Is known from the league's past."]
        if side and side.status != "in" and not is_moved:
            row.notes.append("Not entered for the next season. Enter them at the desk.")

    def _place(self, row: PlannedRow, player: Player, side: Side | None) -> bool:
        """Returns whether they get another side."""
        listed = row.listed
        if (
            self.league.takes_solo
            and not listed.team
            and (not side or (side.status == "out" and side.pk not in self.playing))
        ):
            if is_new := player.pk not in self.applicants:
                check_has_room(len(self.applicants) + len(self.solo) + 1)
                self.solo.append(player)
                row.notes.append("Waits for a team.")
            return is_new
        if side and (not side.team or listed.team.upper() in ("", side.team.upper())):
            self._check_division(listed, side)
            return False
        if self.most_in_side > 1 and not listed.team:
            raise Refusal("bad_request", "{name} has no team.", name=listed.name)
        if side and (side.pk in self.playing or side.status == "disqualified"):
            raise Refusal(
                "bad_request",
                "{name} is with {team} this season. Take them out on that team's page first.",
                name=listed.name,
                team=side.team,
            )
        new = self.teams.get(listed.team.upper()) or self._found(listed.team)
        if len(new.players) >= self.most_in_side:
            raise Refusal("bad_request", "A team has at most {most} players.", most=self.most_in_side)
        self._check_division(listed, new)
        if side:
            row.notes.append(f"The team was {side.team}.")
            self._leave(side, player)
        new.players.append(player)
        new.captain = new.captain or player
        self._enter(new)
        return True

    def _enter(self, side: Side) -> None:
        """A side that only a history has made is entered by being on the roster."""
        if side.is_imported:
            check_has_room(self.entered + (side.status != "in"))
            self.entered += side.status != "in"
            side.status, side.is_imported = "in", False
        self.changed_sides[id(side)] = side

    def _found(self, team: str) -> Side:
        check_has_room(self.entered + 1)
        self.entered += 1
        side = Side(league=self.league, team=team if self.league.boards else "")  # a pair has no name
        if team:
            self.teams[team.upper()] = side
        return side

    def _leave(self, side: Side, player: Player) -> None:
        side.players = [other for other in side.players if other != player]
        if side.captain == player:
            side.captain = side.players[0] if side.players else None
        self.changed_sides[id(side)] = side

    def _check_division(self, listed: ListedPlayer, side: Side) -> None:
        if not listed.division or side.pk in self.drawn:
            return
        team = side.team or listed.team
        if team and self._team_divisions.setdefault(team, listed.division) != listed.division:
            raise Refusal("bad_request", "An earlier row has {team} in another division.", team=team)
        self._divisions[listed.division].add(team or listed.line)
        if len(self._divisions[listed.division]) > (most := terms.largest_division(self.league)):
            raise Refusal(
                "bad_request",
                "Division {level} would have more than {most}.",
                level=listed.division,
                most=most,
            )


def _broken_pairs(sides: Sides, listed: Sequence[ListedPlayer]) -> list[Side]:
    """Those of a history to whose players the roster gives other partners. They are taken out."""
    teams = {one.name.upper(): one.team.upper() for one in listed if not one.is_skipped}
    pairs = (side for side in sides.all if side.is_imported and not side.team and side.players[1:])
    broken = [pair for pair in pairs if len({teams.get(one.name.upper(), "") for one in pair.players}) > 1]
    for pair in broken:
        pair.status = "out"
    return broken


def _is_address(text: str) -> bool:
    try:
        validate_email(text)
    except ValidationError:
        return False
    return len(text) <= LONGEST_ADDRESS
