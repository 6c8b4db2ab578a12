"""Entering the players of a CSV file."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from django.db import transaction

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.pairing.spreadsheets import Entrant
from yonder.tournaments import access, corrections, entering
from yonder.tournaments.models import Entry
from yonder.tournaments.progress import Progress

# Which rows are the members whose names they have: all, those on some lines, or None if that was not said.
Choice = Literal["all"] | Collection[int] | None


class Row(NamedTuple):
    line: int
    name: str
    rating: int | None
    status: Literal["entered", "updated", "unchanged"]
    member: str | None  # whose name it has, or whose entry it is


def enter(
    user: User, tournament_id: str, entrants: Sequence[Entrant], choice: Choice, preview: bool = False
) -> list[Row]:
    """All or none. Someone who is entered already gets the file's rating."""
    with access.changing(tournament_id) as progress, transaction.atomic():
        access.check_organiser(user, progress.tournament)
        if progress.tournament.is_division:
            raise Refusal("not_allowed", "A division's entries are its league's.")
        _check_names_differ(entrants)
        before, rows = {entry.name.upper(): entry for entry in progress.entries.values()}, []
        for entrant in entrants:
            try:
                if entry := before.get(_name(entrant).upper()):
                    rows.append(_update(user, progress, entry, entrant))
                else:
                    rows.append(_enter(progress, entrant, () if preview and choice is None else choice))
            except Refusal as refusal:
                raise Refusal(refusal.code, f"Line {entrant.line}: {refusal.detail}") from None
        if any(row.status == "entered" for row in rows):
            entering.drop_preview(progress)
        transaction.set_rollback(preview)
        return rows


def _names(entrant: Entrant) -> list[str]:
    return [name for name in (entrant.name, entrant.partner) if name]


def _name(entrant: Entrant) -> str:
    return " & ".join(_names(entrant))[:150]


def _check_names_differ(entrants: Sequence[Entrant]) -> None:
    lines: dict[str, int] = {}
    for entrant in entrants:
        if (first := lines.setdefault(_name(entrant).upper(), entrant.line)) != entrant.line:
            raise Refusal(
                "bad_request",
                f"Line {entrant.line}: {_name(entrant)} is also on line {first}. "
                "If they are two people, add something to one of the names.",
            )


def _update(user: User, progress: Progress, entry: Entry, entrant: Entrant) -> Row:
    is_changed = entrant.rating not in (None, entry.rating)
    if entrant.rating:
        corrections.set_rating(user, progress, entry, entrant.rating)
    member = entry.name if entry.users else None
    return Row(entrant.line, _name(entrant), entry.rating, "updated" if is_changed else "unchanged", member)


def _enter(progress: Progress, entrant: Entrant, choice: Choice) -> Row:
    name, found = _name(entrant), [User.objects.member_named(name) for name in _names(entrant)]
    members = [member for member in found if member]
    theirs = " & ".join(member.username for member in members) if all(found) else None
    if theirs and choice is None and theirs != name:
        raise Refusal(
            "bad_request",
            f"{name} may or may not be the member {theirs}. "
            "Say with `members` which rows are members: all, none, or their lines.",
        )
    entry = Entry(name=name, checked_in=True)
    if theirs and (choice is None or choice == "all" or entrant.line in choice):
        entry = entering.of_members(progress, list(dict.fromkeys(members)))
    if entrant.rating:
        entry.rating, entry.is_rating_set = entrant.rating, True
    entering.add(progress, entry)
    return Row(entrant.line, name, entry.rating, "entered", theirs)
