"""The league's own rules, in its organisers' words. Each season keeps the text that it was played under."""

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.leagues import queries
from yonder.leagues.actions.base import changing, check_organiser
from yonder.leagues.models import League


def write(user: User, league_id: str, text: str, seen: str | None = None, at_once: bool = False) -> League:
    """It holds from the next season, or with `at_once` for the running one too."""
    with changing(league_id) as league:
        check_organiser(user, league)
        text = text.replace("\r\n", "\n")
        if text != league.rule_book and seen not in (None, queries.rule_book(league)["version"]):
            raise Refusal(
                "stale", "The rule book was changed meanwhile. Copy your text, and load the page again."
            )
        league.rule_book = text
        if at_once:
            league.seasons.filter(closed_at=None).update(rule_book=text)
    return league
