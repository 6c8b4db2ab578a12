"""A league's announcements."""

from yonder.accounts.models import User
from yonder.leagues.actions import webhook
from yonder.leagues.actions.base import changing, check_organiser
from yonder.leagues.sides import Sides
from yonder.play.models import ChatMessage
from yonder.tournaments.actions import talk
from yonder.tournaments.models import Entry


def post(user: User, league_id: str, text: str) -> ChatMessage:
    """For those who are entered, those who play in its running season, and those who have signed up alone."""
    with changing(league_id) as league:
        check_organiser(user, league)
        running = league.seasons.filter(closed_at=None)
        playing = Entry.with_players(
            Entry.objects.filter(tournament__division__season__in=running, status="active")
        )
        waiting = league.applicants.filter(status__in=("pending", "approved"))
        readers = [one for entrant in (*Sides(league).entered, *playing) for one in entrant.users]
        message, is_new = talk.announce(
            user, league, text, [*readers, *waiting.values_list("player__user", flat=True)]
        )
        if is_new:
            webhook.post_announcement(league, message)
        return message
