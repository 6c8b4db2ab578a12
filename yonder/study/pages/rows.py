"""A match as the archive and the search by position list it."""

from typing import Any
from zoneinfo import ZoneInfo

from records.models import Match
from yonder.accounts.models import User
from yonder.play.queries import lists
from yonder.study.pages import days
from yonder.web.wording import name_with, rules_in_lists


def of_match(match: Match, zone: ZoneInfo, viewer: User | None) -> dict[str, Any]:
    rules, winners = rules_in_lists(match.game), match.outcome["winners"] if match.outcome else ()
    sitters = lists.sitters(match, viewer)
    players = [(sitter.display_name, seat in winners) for seat, sitter in enumerate(sitters)]
    result = "No result"
    if match.outcome:
        result = f"Won by {' and '.join(rules.sides[seat] for seat in winners)}" if winners else "Draw"
    day, game = days.played_on(match, zone), name_with(match.game, match.options)
    return {"match": match, "game": game, "players": players, "result": result, "day": day}
