"""Asking for the same match again, and answering."""

from typing import Any

from django.db import IntegrityError, transaction

from records import seating
from records.match.refusal import Refusal
from records.match_settings import MatchSettings
from records.table import Sitter, Table
from yonder.accounts.models import User
from yonder.live import news
from yonder.play.access import NO_SEAT
from yonder.play.actions import matchmaking
from yonder.play.queries.lists import open_rematch


def offer_or_accept(user: User, table: Table, only_accept: bool = False) -> str:
    """The same match with the sides changed. The first to ask creates it, and the others join it."""
    match = table.log.match
    if not table.seats_of(user.pk):
        raise Refusal("no_seat", NO_SEAT)
    if match.terms.is_official:
        raise Refusal("not_allowed", "A tournament's match has no rematch.")
    if match.terms.unaided:
        raise Refusal("not_allowed", "An exercise's match has no rematch. Play again from the exercise.")
    if not match.over:
        raise Refusal("not_allowed", "This match is not over yet.")
    if not (match_id := open_rematch(table.id)):
        if only_accept:
            raise Refusal("no_offer", "That rematch was called off.")
        seats = [_seat_again(sitter) for sitter in _moved_on(table)]
        line = table.log.at(1).event.data.get("line", ())
        proposal = matchmaking.Proposal(MatchSettings.of(match), seats, table.visibility, line)
        try:
            with transaction.atomic():
                seating.free_rematch(table.id)
                match_id = matchmaking.create(user, proposal, rematch_of=table.id)
        except IntegrityError:  # both asked at once
            return offer_or_accept(user, table)
        news.to_match(table.id, {"type": "rematch", "match": match_id})
    matchmaking.join(user, match_id)
    return match_id


def _moved_on(table: Table) -> list[Sitter]:
    """Everyone moves one seat on. Partners move together, to the next team's seats."""
    game = table.log.match.game
    teams = game.teams or tuple((seat,) for seat in range(game.seats))
    comes_from = {
        new: old for n, team in enumerate(teams) for new, old in zip(team, teams[n - 1], strict=True)
    }
    return [table.seats[comes_from[seat]] for seat in range(game.seats)]


def _seat_again(sitter: Sitter) -> dict[str, Any]:
    if sitter.bot:
        return {"bot": sitter.bot}
    if sitter.name:
        return {"user": sitter.name}
    return {"link": True} if sitter.by_link else {"open": True}
