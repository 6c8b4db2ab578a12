"""What follows from a league's games and settings."""

from string import ascii_uppercase
from typing import Any

import games
from games import Game
from yonder.leagues.models import League
from yonder.pairing import schedules, swiss
from yonder.pairing.standings import BOARD_POINTS, TIEBREAKS
from yonder.tournaments.formats import FORMATS
from yonder.tournaments.progress import seat_counts, table_size
from yonder.web import sizes


def games_of(league: League) -> list[Game[Any]]:
    return [games.load(one["game"], one["options"]) for one in league.games]


def is_for_pairs(league: League) -> bool:
    return bool(games_of(league)[0].teams)


def fewest(league: League) -> int:
    """With how few a division can be played."""
    return min(count for count in seat_counts(games_of(league)) if count >= 2)


def rounds_for(league: League, size: int) -> int:
    seats = table_size(games_of(league)[0])
    if not league.is_swiss:
        return league.cycles * schedules.round_robin_rounds(size, seats)
    wanted = league.rounds or schedules.knockout_rounds(max(2, size))
    return min(wanted, swiss.most_rounds(size)) if seats == 2 else wanted


def length(league: League) -> int | None:
    """Of a season, in days."""
    return league.season_days or league.every_days


def stage_lengths(league: League) -> tuple[int | None, int | None]:
    """The days for the divisions or groups, and for any final."""
    if not league.has_groups:
        return length(league), None
    if league.season_days or not league.every_days:
        return league.season_days, league.final_days or league.season_days
    final = league.final_days or league.every_days // 2
    return league.every_days - final, final


def group_name(number: int) -> str:
    """From 1."""
    return f"Group {ascii_uppercase[number - 1] if number <= len(ascii_uppercase) else number}"


def largest_division(league: League) -> int:
    return max(sizes.DIVISION, league.division_size)


def games_in_season(league: League, number: int) -> list[dict[str, Any]]:
    """The rotation goes on where the last season's ended, so that every game has its turn."""
    turn = (number - league.first_season) * rounds_for(league, league.division_size) % len(league.games)
    return league.games[turn:] + league.games[:turn]


def tiebreak_names(league: League) -> list[str]:
    order = list(FORMATS[league.division_format].tiebreaks if league.tiebreaks is None else league.tiebreaks)
    if league.boards and BOARD_POINTS not in order:
        order.insert(0, BOARD_POINTS)
    return [TIEBREAKS[name][0] for name in order]
