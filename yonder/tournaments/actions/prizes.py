"""An event's list of prizes."""

from collections.abc import Mapping
from typing import Any

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.tournaments.actions.base import changing, check_organiser
from yonder.web import sizes


def put(user: User, tournament_id: str, given: Mapping[str, Any]) -> None:
    """At the end of the list, or in the place of the one that has its name."""
    with changing(tournament_id) as progress:
        check_organiser(user, tournament := progress.tournament)
        by_name = {one["name"]: one for one in tournament.prizes}
        by_name[given["name"]] = {"places": 1} | {key: value for key, value in given.items() if value}
        if given.get("remove"):
            del by_name[given["name"]]
        if len(by_name) > sizes.PRIZES:
            raise Refusal("too_large", "An event has at most {most} prizes.", most=sizes.PRIZES)
        tournament.prizes = list(by_name.values())
