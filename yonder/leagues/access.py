"""Who may do what to a league. Its organiser is found as a tournament's is."""

from yonder.accounts.models import User
from yonder.leagues.models import League, Side
from yonder.tournaments import access as tournaments


def organises(user: tournaments.Caller, league: League) -> bool:
    return tournaments.organises(user, league)


def speaks_for(user: User, side: Side) -> bool:
    """Either partner speaks for a pair, and only its captain for a team."""
    return not side.team or user.pk == side.captain_user or organises(user, side.league)


def may_return_unasked(side: Side) -> bool:
    """Whether a side that is out needs no organiser to come back."""
    return side.league.is_open or (not side.is_removed and side.places.exists())
