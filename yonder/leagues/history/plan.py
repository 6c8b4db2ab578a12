"""What a table of results would change in a league. It only reads, so a preview and the import agree."""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from records.match.refusal import Refusal
from yonder.leagues import terms
from yonder.leagues.history import levels
from yonder.leagues.history.levels import DivisionLevel
from yonder.leagues.history.names import PARTNERS, PastNames, PastPerson, PastSide, key_of
from yonder.leagues.models import League, Season
from yonder.pairing.crosstable import DRAW, WIN, shares
from yonder.spreadsheets import results
from yonder.spreadsheets.reading import SheetKind
from yonder.spreadsheets.results import ListedResult
from yonder.tournaments.models import PointsFor
from yonder.tournaments.progress import table_size
from yonder.web import sizes

DIGEST = 32  # characters


class HistoryChoices(NamedTuple):
    same_as: Mapping[str, str] = {}  # by name in the file
    levels: Mapping[str, int] = {}  # of divisions that have names
    skip_seasons: Collection[int] = ()
    enter: bool | None = None  # whether those of the last season are entered for the next
    seen: str | None = None  # the version of the history that the preview showed


def takes_history(league: League) -> bool:
    return table_size(terms.games_of(league)[0]) == 2


def check_takes_history(league: League) -> None:
    if not takes_history(league):
        raise Refusal(
            "not_allowed", "A history has two sides in each row, and this league's games have more."
        )


def kind_for(league: League) -> SheetKind:
    teams = results.TEAMS if league.boards else ()
    sides = [("first", "first_team"), ("second", "second_team")]
    return SheetKind([*results.MEANINGS, *teams], [("season",), *sides, ("result",)], sizes.HISTORY)


class PlannedGame(NamedTuple):
    listed: ListedResult
    is_swapped: bool
    scores: Sequence[float]  # at 1 a game
    boards: Sequence[PastPerson | None]  # its two players, in a fixture of teams

    @property
    def length(self) -> int:
        return max(1, round(sum(self.scores)))


@dataclass
class PlannedPairing:
    round: int
    sides: tuple[PastSide, ...]  # one alone has no opponent
    line: int
    games: list[PlannedGame] = field(default_factory=list)
    points: float | None = None  # of one alone, if it is not the league's bye

    @property
    def length(self) -> int:
        return sum(game.length for game in self.games)


class PlannedDivision:
    def __init__(self, label: str, place: DivisionLevel) -> None:
        self.label, self.level, self.own_name, self.is_guess = label, *place
        self.pairings: list[PlannedPairing] = []
        self.by_side: dict[PastSide, dict[int, PlannedPairing]] = defaultdict(dict)  # and by round
        self.latest: dict[frozenset[PastSide], PlannedPairing] = {}

    @property
    def name(self) -> str:
        return self.own_name or f"Division {self.level}"

    def add(self, pairing: PlannedPairing) -> PlannedPairing:
        if pairing.round > sizes.ROUNDS:
            raise Refusal("bad_request", "A division has at most {most} rounds.", most=sizes.ROUNDS)
        if len(self.by_side) + sum(side not in self.by_side for side in pairing.sides) > sizes.ENTRIES:
            raise Refusal("bad_request", "A division has at most {most:,} places.", most=sizes.ENTRIES)
        self.pairings.append(pairing)
        self.latest[frozenset(pairing.sides)] = pairing
        for side in pairing.sides:
            self.by_side[side][pairing.round] = pairing
        return pairing

    def in_order(self) -> list[PlannedPairing]:
        """As an export lists them, so that it gives the same seeds again."""
        return sorted(self.pairings, key=lambda one: (one.round, one.points is not None))


@dataclass
class PlannedSeason:
    number: int
    rows: list[ListedResult]
    digest: str = ""
    status: str = "new"  # or replaced, unchanged, skipped or refused
    note: str = ""
    has_groups: bool = False
    divisions: list[PlannedDivision] = field(default_factory=list)

    @property
    def is_change(self) -> bool:
        return self.status in ("new", "replaced")


def _digest(facts: object) -> str:
    return sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:DIGEST]


def version_of(league: League) -> str:
    """Changes with each import, and each undoing of one."""
    return _digest(list(league.seasons.exclude(imported=None).values_list("pk", flat=True)))


def is_built_on(season: Season) -> bool:
    """Whether a season has started here since it was imported."""
    return Season.objects.filter(league=season.league_id, imported=None, pk__gt=season.pk).exists()


def _mixed_teams(pairings: Sequence[PlannedPairing]) -> str:
    """A few stand-ins play for several teams. If many seem to, the rows name the teams in another order."""
    teams = defaultdict(set)
    for pairing in pairings:
        for game in pairing.games:
            for place, person in enumerate(game.boards):
                teams[person].add(pairing.sides[place ^ game.is_swapped])
    mixed = [person for person, own in teams.items() if person and len(own) > 1]
    if len(mixed) < max(2, len(teams) / 4):
        return ""
    return (
        f"{mixed[0].player} and many others play for several teams that season. "
        "In each row, the first team must be the first player's."
    )


def _listed_twice(pairings: Sequence[PlannedPairing], league: League) -> str:
    played = [[game.scores[game.is_swapped] for game in one.games] for one in pairings if one.games]
    if (
        league.boards
        or league.legs > 1
        or len(played) < 3
        or any(len(one) != 2 or one[0] != one[1] for one in played)
    ):
        return ""
    return (
        "Each game of this season seems to be listed from both sides. "
        "Keep one row for each, or give the league's fixtures two games."
    )


class HistoryPlan:
    def __init__(self, league: League, listed: Sequence[ListedResult], choices: HistoryChoices) -> None:
        check_takes_history(league)
        self.league, self.choices = league, choices
        self.refused = {one.line: one.problem for one in listed if one.problem and not one.is_skipped}
        rows = [one for one in listed if not one.problem and not one.is_skipped]
        self.names = PastNames(league, {name for one in rows for name in one.names}, choices.same_as)
        usual = levels.usual_order(dict.fromkeys(one.division.lower() for one in rows))
        before = {label: level for one in league.imports.all() for label, level in one.levels.items()}
        given = {label.lower(): level for label, level in choices.levels.items()}
        self.order = {label: level for level, label in enumerate(usual, start=1)} | before | given
        self.reordered = {label for label, level in given.items() if level != before.get(label)}
        by_number = defaultdict(list)
        for one in rows:
            by_number[one.season].append(one)
        if len({(one.season, one.division.lower()) for one in rows}) > sizes.HISTORY_DIVISIONS:
            raise Refusal(
                "too_large", "A file has at most {most:,} divisions in all.", most=sizes.HISTORY_DIVISIONS
            )
        self.stored = {season.number: season for season in league.seasons.defer("rule_book")}
        self.first_played = min((n for n, one in self.stored.items() if not one.imported_id), default=None)
        self.seasons = [PlannedSeason(number, by_number[number]) for number in sorted(by_number)]
        for season in self.seasons:
            self._judge(season)
            if season.is_change:
                self._lay_out(season)
        last = self.seasons[-1] if self.seasons else None
        self.may_enter = bool(last and last.is_change and last.number >= max(self.stored, default=0))
        is_usual = not self.names.has_own_entries and not league.opt_in
        self.enters = self.may_enter and (is_usual if choices.enter is None else choices.enter)

    def _judge(self, season: PlannedSeason) -> None:
        stored, league = self.stored.get(season.number), self.league
        rules = league.points, league.scoring, league.tiebreaks, league.format, league.legs
        season.digest = _digest([one[1:-2] for one in season.rows]) + _digest(rules)
        names = {
            key_of(name)
            for one in season.rows
            for cell in (*one.names, *one.teams)
            for name in (cell, *PARTNERS.split(cell))
        }
        is_corrected = names & self.names.corrected or any(
            one.division.lower() in self.reordered for one in season.rows
        )
        is_fixed = stored and is_built_on(stored)
        compared = DIGEST if is_fixed else 2 * DIGEST  # later rules do not bear on it
        if season.number in self.choices.skip_seasons:
            season.status = "skipped"
        elif self.first_played and season.number >= self.first_played:
            self._refuse(
                season, f"Season {self.first_played} was played here, and a history comes before it."
            )
        elif stored and stored.digest[:compared] == season.digest[:compared] and not is_corrected:
            season.status = "unchanged"
        elif is_fixed:
            why = f"Season {season.number} differs from its import, and a season has been built on that."
            self._refuse(season, f"{why} Correct its results on their own pages.")
        elif stored:
            season.status, season.note = "replaced", "Its corrections and attached games are dropped."

    def _refuse(self, season: PlannedSeason, why: str) -> None:
        season.status, season.note, self.refused[season.rows[0].line] = "refused", why, why

    def _lay_out(self, season: PlannedSeason) -> None:
        labels = {one.division.lower(): one.division for one in season.rows}
        season.has_groups = levels.has_groups(labels.values(), self.league.has_groups)
        places = (
            levels.of_groups(labels.values())
            if season.has_groups
            else levels.of_ladder(labels.values(), self.order)
        )
        divisions: dict[tuple[int, str], PlannedDivision] = {}
        has_stages = season.has_groups and sum(place.level == 1 for place in places.values()) > 1
        homes: dict[tuple[PastSide, bool], PlannedDivision] = {}
        for one in season.rows:
            place = places[label := labels[one.division.lower()]]
            if place[:2] not in divisions:
                divisions[place[:2]] = PlannedDivision(label, place)
            division = divisions[place[:2]]
            if has_stages and place.level == 1:  # each of which counts its rounds from 1
                one = one._replace(round=None)
            try:
                if not label and len(labels) > 1:
                    raise Refusal("bad_request", "The division is missing.")
                named = self._sides(one)
                for side, name in named.items():
                    home = homes.setdefault((side, season.has_groups and place.level == 1), division)
                    if home is not division:
                        raise Refusal(
                            "bad_request",
                            "{name} is in {other} that season. Only groups can be followed by a Final.",
                            name=name,
                            other=home.name,
                        )
                self._take(division, one, named)
            except Refusal as refusal:
                self.refused[one.line] = refusal.detail
        season.divisions = sorted(
            (one for one in divisions.values() if one.pairings), key=lambda one: (one.level, one.own_name)
        )
        for division in season.divisions:
            if len(division.by_side) < 2:
                self.refused[division.pairings[0].line] = f"Nobody else is in {division.name} that season."
        pairings = [pairing for division in season.divisions for pairing in division.pairings]
        if why := _mixed_teams(pairings) or _listed_twice(pairings, self.league):
            self.refused.setdefault(season.rows[0].line, why)

    def _sides(self, one: ListedResult) -> dict[PastSide, str]:
        names = [name for name in (one.teams if any(one.teams) else one.names) if name]
        if not names or (any(one.teams) and all(one.names) and len(names) < 2):
            raise Refusal("bad_request", "A team is missing." if names else "The players are missing.")
        find = self.names.team if self.league.boards else self.names.side
        if len(named := {find(name): name for name in names}) < len(names):
            raise Refusal("bad_request", "{name} is on both sides.", name=names[0])
        return named

    def _take(self, division: PlannedDivision, one: ListedResult, named: Mapping[PastSide, str]) -> None:
        sides = tuple(named)
        is_board = all(one.teams) and any(one.names)
        boards = [self.names.person(name) if name else None for name in one.names] if is_board else []
        if is_board and (boards[0] is boards[1] or (one.kind == "played" and not all(boards))):
            raise Refusal("bad_request", "A board that was played has two different players.")
        if len(sides) == 2 and one.kind == "bye":
            raise Refusal("bad_request", "A bye has no opponent, and a game needs a result.")
        scores = self._scores(one, is_board or len(sides) == 1)
        pairing = self._pairing(division, one, named)
        if len(sides) == 2:
            pairing.games.append(PlannedGame(one, sides != pairing.sides, scores, boards))
        elif one.kind != "bye":
            pairing.points = scores[not (one.teams[0] or one.names[0])]

    def _scores(self, one: ListedResult, is_one_game: bool) -> Sequence[float]:
        """A score such as 2-1 counts games only where a fixture has several. Otherwise it says who won."""
        league, total = self.league, sum(one.scores)
        has_several = league.boards or league.legs > 1 or league.scoring == PointsFor.GAME
        if one.kind == "forfeit" and any(score % WIN for score in one.scores):
            raise Refusal("bad_request", "A forfeit is won or lost, as in 1-0 forfeit.")
        if not total:
            return one.scores
        if total < WIN:
            raise Refusal("bad_request", "A game gives a whole point in all, as in 1-0 or ½-½.")
        if is_one_game or not has_several or total > (sizes.SQUAD if league.boards else sizes.LEGS):
            return shares([-score for score in one.scores])
        if total % WIN or any(score % DRAW for score in one.scores):
            raise Refusal("bad_request", "A score of several games is in halves, and adds up to whole games.")
        return one.scores

    def _pairing(
        self, division: PlannedDivision, one: ListedResult, named: Mapping[PastSide, str]
    ) -> PlannedPairing:
        """Rows of the same two in one round are the games of one fixture."""
        sides, rounds = tuple(named), [division.by_side.get(side, {}) for side in named]
        earlier = division.latest.get(frozenset(sides))
        if one.round is None:
            if earlier and self._has_room(earlier, one, sides, self.league.boards or self.league.legs):
                return earlier
            number = 1 + max(max(own, default=0) for own in rounds)
            return division.add(PlannedPairing(number, sides, one.line))
        for own, name in zip(rounds, named.values(), strict=True):
            if earlier := own.get(one.round):
                if self._has_room(earlier, one, sides, None):
                    return earlier
                raise Refusal(
                    "bad_request",
                    "{name} has played round {round} already, on line {number}.",
                    name=name,
                    round=one.round,
                    number=earlier.line,
                )
        return division.add(PlannedPairing(one.round, sides, one.line))

    def _has_room(
        self, earlier: PlannedPairing, one: ListedResult, sides: tuple[PastSide, ...], most: int | None
    ) -> bool:
        """Without a limit, a fixture may have been longer in the past. But a row must not be there twice."""
        if len(sides) < 2 or set(earlier.sides) != set(sides):
            return False
        if self.league.boards:
            seated = {name.casefold() for game in earlier.games for name in game.listed.names if name}
            is_new = any(one.names) and seated.isdisjoint(name.casefold() for name in one.names)
            are_boards = all(one.teams) and all(game.boards for game in earlier.games)
            return are_boards and is_new and earlier.length < (most or sizes.SQUAD)
        is_return = not most and len(earlier.games) == 1 and sides != earlier.sides
        return is_return or earlier.length < self.league.legs
