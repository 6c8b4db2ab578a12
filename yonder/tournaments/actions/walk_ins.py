"""Entering one player who needs no account."""

import re
from collections.abc import Mapping
from typing import Any

from records.match.refusal import Refusal
from yonder.accounts.models import Player, User
from yonder.tournaments.actions import entries, register
from yonder.tournaments.actions.base import changing, check_at_desk
from yonder.tournaments.models import DETAILS, Entry, RegisteredPlayer
from yonder.tournaments.progress import Progress
from yonder.tournaments.register import Register, key_of

ENTERED_ALREADY = "{name} is entered already. If this is someone else, say that they are a namesake."
LINE = re.compile(r"(?P<name>.*?)(\s*#(?P<person>[0-9]{1,15}))?([,;\s]+(?P<rating>[1-9][0-9]{2,3}))?")


def enter(user: User, tournament_id: str, given: Mapping[str, Any]) -> Entry:
    """Over the board they come from the register, or are added to it."""
    with changing(tournament_id) as progress:
        check_at_desk(user, progress.tournament)
        if progress.tournament.is_managed:
            raise Refusal("not_allowed", "A division's entries are its league's.")
        given = {**given, **_read(given["line"])} if "line" in given else given
        if "person" in given and (progress.game.teams or not progress.tournament.is_over_the_board):
            raise Refusal("bad_request", "A number of the register is for one player, over the board.")
        if progress.game.teams:
            entry = _pair(progress, given)
        elif progress.tournament.is_over_the_board:
            entry = _from_register(progress, given)
        else:
            _check_is_new(progress, given)
            entry = entries.of_players([Player(own_name=given["name"])])
        entry.take(given)
        if given.get("rating"):
            entry.rating, entry.is_rating_set = given["rating"], True
        entry.checked_in = True
        entries.drop_preview(progress)
        return entries.add(progress, entry)


def _read(line: str) -> dict[str, Any]:
    """Such as "Jo Bloggs 1850", or "Jo Bloggs #17" for number 17 of the register."""
    parts = LINE.fullmatch(" ".join(line.split()))
    if not parts or not (parts["person"] or re.search(r"[^\W\d_]", parts["name"])):
        raise Refusal("bad_request", "Write a name, and then perhaps a rating.")
    return {"name": parts["name"]} | {key: int(parts[key]) for key in ("person", "rating") if parts[key]}


def _check_is_new(progress: Progress, given: Mapping[str, Any]) -> None:
    """The same again is taken for a double tap."""
    for entry in () if given.get("namesake") else progress.entries.values():
        differs = any(given.get(key) and given[key] != getattr(entry, key) for key in ("rating", *DETAILS))
        if not differs and key_of(given["name"]) in (key_of(one.name) for one in entry.players):
            raise Refusal("seat_taken", ENTERED_ALREADY, name=entry.name)


def _pair(progress: Progress, given: Mapping[str, Any]) -> Entry:
    names = [name.strip() for name in given.get("name", "").split("&") if name.strip()]
    if len(names) != len(progress.seats_of(0)):
        raise Refusal("bad_request", "Give both partners' names, with & between them.")
    taken = [key_of(player.name) for entry in progress.active for player in entry.players]
    keys = list(map(key_of, names))
    twice = next((name for name in names if (taken + keys).count(key_of(name)) > 1), None)
    if twice and not given.get("namesake"):
        raise Refusal("seat_taken", ENTERED_ALREADY, name=twice)
    if not progress.tournament.is_over_the_board:
        return entries.of_players(Player(own_name=name) for name in names)
    known = Register.around(names, given)
    people = [_person(progress, known, {**given, "name": name}) for name in names]
    for person in (one for one in people if not one.player.pk):
        register.note(known, person.player, None, {})
    return entries.of_players(dict.fromkeys(person.player for person in people))


def _from_register(progress: Progress, given: Mapping[str, Any]) -> Entry:
    known = Register.around([given.get("name", "")], given)
    if "person" not in given:
        _check_is_new(progress, given)
    elif given["person"] not in known.by_player:
        raise Refusal("bad_request", "The register has no number {number}.", number=given["person"])
    person = known.by_player.get(given.get("person", 0)) or _person(progress, known, given)
    if entered := next((one for one in progress.entries.values() if person.player in one.players), None):
        raise Refusal("seat_taken", "{name} is entered already.", name=entered.name)
    details = {key: given[key] for key in DETAILS if key in given}
    return register.entry_of(register.note(known, person.player, given.get("rating"), details))


def _person(progress: Progress, known: Register, given: Mapping[str, Any]) -> RegisteredPlayer:
    """Someone who is typed at the desk is asked about, if the register has several of that name."""
    entered = [player.pk for entry in progress.entries.values() for player in entry.players]
    found = [] if given.get("namesake") else known.candidates(given["name"], given, entered)
    found = [one for one in found if given.get("rating") and one.rating == given["rating"]] or found
    if found[1:] and "line" in given:
        raise Refusal(
            "seat_taken",
            "The register has several of that name. Add the number: {people}.",
            people="; ".join(f"#{one.pk} {one.hint}".strip() for one in found[:10]),
        )
    return found[0] if len(found) == 1 else RegisteredPlayer(player=Player(own_name=given["name"]))
