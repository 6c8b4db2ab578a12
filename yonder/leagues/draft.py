"""The next season's divisions, as they would be drawn now."""

from collections.abc import Collection

from yonder.leagues import outcomes, terms
from yonder.leagues.models import Enrolment, League, Place, Side
from yonder.leagues.sides import Sides
from yonder.pairing import divisions
from yonder.pairing.divisions import Contender
from yonder.ratings.models import Rating

AFTER_ALL = 100_000  # less a rating, the rank of a placed newcomer: behind those who have played there


class SeasonDraft:
    def __init__(self, league: League) -> None:
        self.league, self.sides, self.fewest = league, Sides(league), terms.fewest(league)
        latest = league.latest_season()
        self.number = league.number_after(latest)
        self.field = self.sides.field
        places = Place.objects.filter(side__in=self.field).select_related("division__season")
        self.last = {
            p.side_id: p for p in places.order_by("side_id", "-division__season__number").distinct("side_id")
        }
        self.earned = outcomes.moves(league, outcomes.tables_of(latest), self.field) if latest else {}
        self.enrolments = {one.player_id: one for one in league.enrolments.all()}
        self.has_roster_ratings = any(one.rating for one in self.enrolments.values())
        self.placed = self._placed()
        self.ratings = self._ratings(self.field.values())
        self.contenders = {pk: self._contender(pk) for pk in self.field}
        self.drawn = divisions.draw([*self.contenders.values()], league.division_size, self.fewest)
        moves = {pk: side.moved_to for pk, side in self.field.items() if side.moved_to}
        self.divisions = divisions.with_moves(self.drawn, moves)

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
        players = [p for side in sides for p in side.players]
        for one in Rating.objects.filter(game__in=slugs, player__in=players):
            by_player.setdefault(one.player_id, []).append(one.rating)
        # A roster's ratings are on one scale, so a newcomer goes by it even if the club has rated them.
        for side in sides:
            for listed in self._enrolled(side):
                if listed.rating and (side.pk not in self.last or listed.player_id not in by_player):
                    by_player[listed.player_id] = [listed.rating]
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
        is_returning = place.division.season.number < self.number - 1
        move = self.earned.get(pk, place.move)
        return Contender(pk, place.division.level, place.rank, move, is_returning, rating, place.has_scored)

    def why(self, pk: int, level: int) -> str:
        one = self.contenders[pk]
        if self.field[pk].moved_to:
            return "moved"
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
        if len(self.field) < self.fewest:
            return [*found, self.too_few]
        for level, division in enumerate(self.divisions, start=1):
            if len(division) < self.fewest:
                found.append(f"Division {level} is too small, and will be joined to its neighbour.")
            elif len(division) > self.league.division_size:
                found.append(
                    f"Division {level} has {len(division)}, which is more than {self.league.division_size}."
                )
        return found

    @property
    def too_few(self) -> str:
        return f"A season needs at least {self.fewest} who can play, and has {len(self.field)}."
