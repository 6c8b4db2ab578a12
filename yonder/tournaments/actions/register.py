"""Writing in the club's register of people."""

from collections.abc import Mapping

from yonder.accounts.actions import players
from yonder.accounts.models import Player
from yonder.tournaments.models import Entry, RegisteredPlayer
from yonder.tournaments.register import Register


def note(
    register: Register, player: Player, rating: int | None, details: Mapping[str, str]
) -> RegisteredPlayer:
    """Adds them, or brings them up to date. What is not given stays as it was."""
    players.store_new([player])
    if is_new := not (person := register.by_player.get(player.pk)):
        person = RegisteredPlayer(player=player)
    assert person
    person.take({name: value for name, value in details.items() if value})
    person.rating = rating or person.rating
    person.save(force_insert=is_new)
    if is_new:
        register.add(person)
    return person


def entry_of(person: RegisteredPlayer) -> Entry:
    """A new one, which is not stored yet."""
    entry = Entry(rating=person.rating, is_rating_set=bool(person.rating), **person.details)
    entry.players = [person.player]
    return entry
