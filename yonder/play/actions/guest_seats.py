"""The seats that a guest had taken opposite the member as whom they have now logged in."""

from contextlib import suppress

from games import MissingGame
from records import seating
from records.match.commands import Command
from records.match.refusal import Refusal
from records.models import Seat
from yonder.accounts.models import User
from yonder.live import news
from yonder.play.queries import lists
from yonder.web.wording import rules_in_lists

TAKEN = "As a guest, you had taken a seat in your own game of {game}."
# What is tried, in this order, and what the member is told if it works.
WAYS_OUT = {
    "leave": "That seat is free again, so you can send the link to a friend.",
    "abort": "The game could not wait for another player, so it was called off. Start a new one.",
    "resign": "The game could not wait for another player, so the guest has resigned. Start a new one.",
}


def free(guest: User, member: User) -> list[str]:
    """Nobody can log in as the guest again, so the seat would wait for ever. Returns what to tell."""
    seats = Seat.objects.filter(user=guest, match__status__in=lists.UNFINISHED, match__seats__user=member)
    told = []
    for seat in seats.select_related("match").distinct():
        if result := _give_up(seat):
            told.append(f"{TAKEN.format(game=rules_in_lists(seat.match.game).name)} {result}")
    return told


def _give_up(seat: Seat) -> str | None:
    for action, result in WAYS_OUT.items():
        with suppress(Refusal, MissingGame):  # it is too late for that, or the match cannot be read
            steps = seating.submit_now(seat.match_id, Command(action, seat.number))
            if action == "leave":
                seating.vacate(seat.match_id, seat.number)
            news.announce(seat.match_id, steps)
            return result
    return None
