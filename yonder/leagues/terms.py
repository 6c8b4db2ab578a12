"""What follows from a league's games and settings."""

from typing import Any

import games
from games import Game
from yonder.leagues.models import League
from yonder.pairing import schedules
from yonder.tournaments.progress import seat_counts, table_size


def games_of(league: League) -> list[Game[Any]]:
    return [games.load(one["game"], one["options"]) for one in league.games]


def is_for_pairs(league: League) -> bool:
    return bool(games_of(league)[0].teams)


def fewest(league: League) -> int:
    """With how few a division can be played."""
    return min(count for count in seat_counts(games_of(league)) if count >= 2)


def rounds_for(league: League, size: int) -> int:
    return league.cycles * schedules.round_robin_rounds(size, table_size(games_of(league)[0]))


def length(league: League) -> int | None:
    """Of a season, in days."""
    return league.season_days or league.every_days


def games_in_season(league: League, number: int) -> list[dict[str, Any]]:
    """The rotation goes on where the last season's ended, so that every game has its turn."""
    turn = (number - 1) * rounds_for(league, league.division_size) % len(league.games)
    return league.games[turn:] + league.games[:turn]
