"""Entering the players of a CSV file."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import count
from typing import Literal, NamedTuple

from django.db import transaction

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.pairing.spreadsheets import Entrant
from yonder.tournaments import access, corrections, entering
from yonder.tournaments.models import Entry
from yonder.tournaments.progress import Progress

LONGEST_NAME = 143  # which leaves room for a namesake's number

# Some of the rows: all, those on these lines, or None if that was not said.
Choice = Literal["all"] | Collection[int] | None


class Choices(NamedTuple):
    members: Choice  # the rows that are the members whose names they have
    namesakes: Choice  # the rows that are other people than the entry or the earlier row of that name


class Row(NamedTuple):
    line: int
    name: str
    status: Literal["entered", "updated", "unchanged", "skipped"]
    entry: str
    rating: int | None
    member: str | None = None  # whose name it has, or whose entry it is
    is_repeat: bool = True


def enter(
    user: User, tournament_id: str, entrants: Sequence[Entrant], choices: Choices, preview: bool = False
) -> list[Row]:
    """All or none. Someone who is entered already gets the file's rating."""
    if preview:
        choices = Choices(*(choice or () for choice in choices))
    with access.changing(tournament_id) as progress, transaction.atomic():
        access.check_organiser(user, progress.tournament)
        if progress.tournament.is_division:
            raise Refusal("not_allowed", "A division's entries are its league's.")
        importer, rows = _Importer(user, progress, choices), []
        for entrant in entrants:
            try:
                rows.append(importer.take(entrant))
            except Refusal as refusal:
                raise Refusal(refusal.code, f"Line {entrant.line}: {refusal.detail}") from None
        if any(row.status == "entered" for row in rows):
            entering.drop_preview(progress)
        transaction.set_rollback(preview)
        return rows


def _names(entrant: Entrant) -> list[str]:
    return [name for name in (entrant.name, entrant.partner) if name]


def _name(entrant: Entrant) -> str:
    return " & ".join(_names(entrant))[:LONGEST_NAME]


def _is_chosen(entrant: Entrant, choice: Choice) -> bool:
    return choice == "all" or entrant.line in (choice or ())


class _Importer:
    def __init__(self, user: User, progress: Progress, choices: Choices) -> None:
        self.user, self.progress, self.choices = user, progress, choices
        self.before = {entry.name.upper(): entry for entry in progress.entries.values()}
        self.lines: dict[str, list[int]] = defaultdict(list)  # by name, of the rows so far

    def take(self, entrant: Entrant) -> Row:
        name = _name(entrant)
        lines = self.lines[name.upper()]
        lines.append(entrant.line)
        # A file's second Jo is "Jo (2)", so that the same file again finds both.
        entry = self.before.get((f"{name} ({len(lines)})" if lines[1:] else name).upper())
        if not entry and not lines[1:]:
            return self._enter(entrant)
        if _is_chosen(entrant, self.choices.namesakes) and not (entry and self.choices.namesakes == "all"):
            return self._enter_namesake(entrant)
        if entry:
            return self._update(entry, entrant)
        if self.choices.namesakes is None:
            raise Refusal(
                "bad_request",
                f"{name} is also on line {lines[0]}. "
                "Say with `namesakes` which rows are other people: all, none, or their lines.",
            )
        return Row(entrant.line, name, "skipped", name, entrant.rating)

    def _update(self, entry: Entry, entrant: Entrant) -> Row:
        is_changed = bool(entrant.rating) and entrant.rating != entry.rating
        if entrant.rating:
            corrections.set_rating(self.user, self.progress, entry, entrant.rating)
        status: Literal["updated", "unchanged"] = "updated" if is_changed else "unchanged"
        member = entry.name if entry.users else None
        return Row(entrant.line, _name(entrant), status, entry.name, entry.rating, member)

    def _enter(self, entrant: Entrant) -> Row:
        name, found = _name(entrant), [User.objects.member_named(name) for name in _names(entrant)]
        members, choice = [member for member in found if member], self.choices.members
        theirs = " & ".join(member.username for member in members) if all(found) else None
        if theirs and choice is None and theirs != name:
            raise Refusal(
                "bad_request",
                f"{name} may or may not be the member {theirs}. "
                "Say with `members` which rows are members: all, none, or their lines.",
            )
        entry = Entry(name=name, checked_in=True)
        if theirs and (choice is None or _is_chosen(entrant, choice)):
            entry = entering.of_members(self.progress, list(dict.fromkeys(members)))
        return self._add(entry, entrant)._replace(member=theirs, is_repeat=False)

    def _enter_namesake(self, entrant: Entrant) -> Row:
        taken = {entry.name.upper() for entry in self.progress.entries.values()}
        names = (f"{_name(entrant)} ({number})" for number in count(2))
        name = next(name for name in names if name.upper() not in taken)
        return self._add(Entry(name=name, checked_in=True), entrant)

    def _add(self, entry: Entry, entrant: Entrant) -> Row:
        if entrant.rating:
            entry.rating, entry.is_rating_set = entrant.rating, True
        entering.add(self.progress, entry)
        return Row(entrant.line, _name(entrant), "entered", entry.name, entry.rating)
