"""A slow game in which one player has conditional moves and a notepad."""

from collections.abc import Mapping
from typing import Any

from records import planning
from records.match import plans
from records.match.commands import Command
from records.match_settings import MatchSettings
from records.seating import read_table, submit_now
from yonder.accounts.models import User
from yonder.play.actions import matchmaking, notepads


def fill(planner: User, opponent: User, wanted: Mapping[str, Any]) -> None:
    settings = MatchSettings.checked(wanted["game"], clock=wanted["clock"])
    seats = [{"user": planner.username}, {"user": opponent.username}]
    match_id = matchmaking.create(planner, matchmaking.Proposal(settings, seats))
    matchmaking.join(opponent, match_id)
    for number, move in enumerate(wanted["moves"].split()):
        submit_now(match_id, Command("move", number % 2, move))
    # The action for plans reads through the event loop, which cannot see the demo's open transaction.
    table = read_table(match_id)
    lines = plans.checked(table.log.match, 0, [line.split() for line in wanted["lines"]])
    planning.store(match_id, 0, lines, table.log.seq, table.plan_changes)
    notepads.write(planner, table, wanted["notepad"])
