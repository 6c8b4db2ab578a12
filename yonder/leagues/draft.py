"""The next season's divisions, as they would be drawn now."""

from collections.abc import Collection, Iterator
from math import inf

from yonder.leagues import outcomes, terms
from yonder.leagues.models import Division, Enrolment, FinalFormat, League, Place, Season, Side, SidePlayer
from yonder.leagues.sides import Sides
from yonder.pairing import divisions
from yonder.pairing.divisions import Contender
from yonder.ratings.models import Rating
from yonder.web import sizes

AFTER_ALL = 100_000  # less a rating, the rank of a placed newcomer: behind those who have played there
# All that a draw needs to know of the last tables
OF_PLACES = ("division", "side", "rank", "move", "has_scored", "has_left", "entry__status")


class SeasonDraft:
    def __init__(self, league: League) -> None:
        self.league, self.sides, self.fewest = league, Sides(league), terms.fewest(league)
        self.latest = latest = league.latest_season()
        self.number = league.number_after(latest)
        self.field = self.sides.field
        tables = outcomes.tables_of(latest, OF_PLACES) if latest else []
        self.last = self._last_places(tables)
        self.is_ladder = outcomes.is_ladder(league, latest, tables) if latest else not league.has_groups
        self.earned = outcomes.moves(latest, tables, self.field) if latest else {}
        self.enrolments = {one.player_id: one for one in league.enrolments.all()}
        self.has_roster_ratings = any(one.rating for one in self.enrolments.values())
        self.placed = self._placed()
        self.ratings = self._ratings(self.field.values())
        self.contenders = {pk: self._contender(pk) for pk in self.field}
        self.seeds = {pk: seed for seed, pk in enumerate(sorted(self.field, key=self._strength), start=1)}
        if self.is_ladder:
            self.drawn = divisions.draw([*self.contenders.values()], league.division_size, self.fewest)
        else:
            deal = divisions.groups if league.has_groups else divisions.in_order
            self.drawn = deal([*self.seeds], league.division_size, self.fewest)
        moves = {pk: side.moved_to for pk, side in self.field.items() if side.moved_to}
        self.divisions = divisions.with_moves(self.drawn, moves)
        self.playable = divisions.playable(self.divisions, self.fewest)
        self.has_final = league.has_groups and len(self.playable) > 1

    def _last_places(self, tables: outcomes.Tables) -> dict[int, Place]:
        """By side. Where a season had a final, it is the place in that."""
        latest = {one.side_id: one for table in tables[::-1] for one in table if one.side_id in self.field}
        others = Place.objects.filter(side__in=self.field.keys() - latest.keys())
        newest_first = others.order_by("side_id", "-division__season__number", "division__level")
        earlier = newest_first.select_related("division__season").distinct("side_id")
        return latest | {place.side_id: place for place in earlier}

    def _strength(self, pk: int) -> tuple[float, ...]:
        """By the rating and then the last table, or the other way round. Less is better."""
        one, rating = self.contenders[pk], -self.ratings.get(pk, 0)
        standing = one.level or inf, one.is_returning, one.rank
        is_by_rating = self.league.has_groups and self.league.seeding == "rating"
        return (rating, *standing) if is_by_rating else (*standing, rating)

    def name_of(self, number: int) -> str:
        return terms.group_name(number) if self.has_final else f"Division {number}"

    def divisions_of(self, season: Season) -> Iterator[tuple[Division, list[int]]]:
        """Each is yet to be stored, and comes with its sides."""
        ups = divisions.promotions([*map(len, self.playable)], self.league.promote)
        for number, (field, up) in enumerate(zip(self.playable, ups, strict=True), start=1):
            if self.has_final:
                yield (
                    Division(season=season, level=2, own_name=self.name_of(number), up=self.league.promote),
                    field,
                )
            else:
                yield Division(season=season, level=number, up=up), field

    def _enrolled(self, side: Side) -> list[Enrolment]:
        return [self.enrolments[player.pk] for player in side.players if player.pk in self.enrolments]

    def _placed(self) -> dict[int, int]:
        """The levels that a roster gives newcomers, with any gaps between them closed."""
        newcomers = (side for pk, side in self.field.items() if pk not in self.last)
        given = {side.pk: one.division for side in newcomers for one in self._enrolled(side) if one.division}
        lowest = max((place.division.level for place in self.last.values()), default=0)
        levels = {
            level: n for n, level in enumerate(sorted({*range(1, lowest + 1), *given.values()}), start=1)
        }
        return {pk: levels[level] for pk, level in given.items()}

    def _ratings(self, sides: Collection[Side]) -> dict[int, int]:
        """The mean over a side's players and the league's games."""
        by_player: dict[int, list[int]] = {}
        slugs = [game.listed_as for game in terms.games_of(self.league)]
        players = SidePlayer.objects.filter(entrant__league=self.league).values("player")
        for one in Rating.objects.filter(game__in=slugs, player__in=players):
            by_player.setdefault(one.player_id, []).append(one.rating)
        # A roster's ratings are on one scale, so a newcomer goes by it even if the club has rated them.
        for side in sides:
            for listed in self._enrolled(side):
                if listed.rating and (side.pk not in self.last or listed.player_id not in by_player):
                    by_player[listed.player_id] = [listed.rating]
        placed = self.league.applicants.filter(status="placed", rating__isnull=False)
        in_new_teams = {player.pk for side in sides if side.pk not in self.last for player in side.players}
        by_player |= {one.player_id: [one.rating or 0] for one in placed if one.player_id in in_new_teams}
        found = {
            s.pk: [n for p in s.players[: self.league.boards] for n in by_player.get(p.pk, ())] for s in sides
        }
        return {pk: sum(ratings) // len(ratings) for pk, ratings in found.items() if ratings}

    def _contender(self, pk: int) -> Contender:
        is_seeded = self.league.newcomers == "rating" or (self.has_roster_ratings and not self.last)
        rating = self.ratings.get(pk) if is_seeded else None
        if level := self.placed.get(pk):
            return Contender(pk, level, AFTER_ALL - self.ratings.get(pk, 0), rating=rating, may_rise=False)
        if not (place := self.last.get(pk)):
            return Contender(pk, rating=rating)
        is_returning = place.division.season != self.latest
        move = 0 if place.division.season.final else self.earned.get(place.pk, place.move)
        return Contender(pk, place.division.level, place.rank, move, is_returning, rating, place.has_scored)

    def why(self, pk: int, level: int) -> str:
        one = self.contenders[pk]
        if self.field[pk].moved_to:
            return "moved"
        if not self.is_ladder:
            return f"seed {self.seeds[pk]}"
        if pk in self.placed:
            return "by the roster"
        if one.level is None:
            return "new"
        if one.is_returning:
            return "returning"
        if level == one.level:
            return "reprieved" if one.move == divisions.DOWN else "stays"
        if level < one.level:
            return "promoted" if one.move == divisions.UP else "fills a place"
        return "relegated" if one.move == divisions.DOWN else "makes room"

    def warnings(self) -> list[str]:
        found = list(filter(None, map(self.sides.obstacle, self.sides.entered)))
        if self.obstacle:
            return [*found, self.obstacle]
        for number, division in enumerate(self.divisions, start=1):
            name, size = self.name_of(number), self.league.division_size
            if len(division) < self.fewest:
                found.append(f"{name} is too small, and will be joined to its neighbour.")
            elif len(division) > size:
                found.append(f"{name} has {len(division)}, which is more than {size}.")
        if self.league.has_groups and not self.has_final:
            found.append("All fit into one group, so there will be no final.")
        return found

    @property
    def obstacle(self) -> str:
        """Why the season cannot start."""
        if len(self.field) < self.fewest:
            return f"A season needs at least {self.fewest} who can play, and has {len(self.field)}."
        most = sizes.ENTRIES if self.league.final == FinalFormat.KNOCKOUT else sizes.DIVISION
        if self.has_final and (count := self.league.promote * len(self.playable)) > most:
            return (
                f"{count} would reach the final, which takes {most}. Let fewer go on, or have larger groups."
            )
        return ""
