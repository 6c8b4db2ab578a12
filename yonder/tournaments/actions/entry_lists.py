"""Entering the players of a table."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from django.db import transaction

from records.match.refusal import Refusal
from yonder.accounts.models import Player, User
from yonder.spreadsheets import people
from yonder.spreadsheets.people import ListedPlayer, WhoIsWho
from yonder.spreadsheets.reading import SheetKind
from yonder.tournaments.actions import corrections, entries
from yonder.tournaments.actions.base import changing, check_organiser
from yonder.tournaments.models import Entry
from yonder.tournaments.progress import Progress
from yonder.web import sizes
from yonder.web.sheets import refused_line

LONGEST_NAME = 143  # which leaves room for a namesake's number

ENTRY_LIST = SheetKind([*people.NAMES, *people.RATINGS, people.PARTNER], people.NEEDS, 2 * sizes.ENTRIES)


class ImportedRow(NamedTuple):
    line: int
    name: str
    status: Literal["entered", "updated", "unchanged", "skipped", "refused"]
    entry: str
    rating: int | None
    member: str | None = None  # whose name it has, or whose entry it is
    is_member: bool = False
    is_repeat: bool = True
    note: str = ""


def enter(
    user: User,
    tournament_id: str,
    rows_of_file: Sequence[ListedPlayer],
    choices: WhoIsWho,
    preview: bool = False,
) -> list[ImportedRow]:
    """All or none. Someone who is entered already gets the file's rating."""
    with changing(tournament_id) as progress, transaction.atomic():
        check_organiser(user, progress.tournament)
        if progress.tournament.is_managed:
            raise Refusal("not_allowed", "A division's entries are its league's.")
        importer, rows = _Importer(user, progress, choices, preview), []
        for listed in rows_of_file:
            try:
                rows.append(importer.take(listed))
            except Refusal as refusal:
                if not preview:
                    raise refused_line(listed.line, refusal.detail, refusal.code) from None
                rows.append(importer.left_out(listed, "refused", refusal.detail))
        if any(row.status == "entered" for row in rows):
            entries.drop_preview(progress)
        transaction.set_rollback(preview)
        return rows


def _names(listed: ListedPlayer) -> list[str]:
    return [name[:LONGEST_NAME] for name in (listed.name, listed.partner) if name]


def _name(listed: ListedPlayer) -> str:
    return " & ".join(_names(listed))


def _without_accounts(listed: ListedPlayer) -> Entry:
    return entries.of_players((Player(own_name=name) for name in _names(listed)), checked_in=True)


class _Importer:
    def __init__(self, user: User, progress: Progress, choices: WhoIsWho, is_preview: bool) -> None:
        self.user, self.progress, self.choices, self.is_preview = user, progress, choices, is_preview
        self.before = dict(progress.by_name)
        self.lines: dict[str, list[int]] = defaultdict(list)  # by name, of the rows so far

    def take(self, listed: ListedPlayer) -> ImportedRow:
        if listed.is_skipped:
            return self.left_out(listed, "skipped")
        if listed.problem:
            raise Refusal("bad_request", "{problem}", problem=listed.problem)
        name = _name(listed)
        lines = self.lines[name.upper()]
        lines.append(listed.line)
        # A file's second Jo is "Jo (2)", so that the same file again finds both.
        entry = self.before.get((f"{name} ({len(lines)})" if lines[1:] else name).upper())
        if not entry and not lines[1:]:
            return self._enter(listed)
        if listed.is_among(self.choices.namesakes) and not (entry and self.choices.namesakes == "all"):
            return self._add(_without_accounts(listed), listed)
        if entry:
            return self._update(entry, listed)
        if self.choices.namesakes is None and not self.is_preview:
            raise Refusal(
                "bad_request",
                "{name} is also on line {number}. Say with `namesakes` which rows are other people: all, "
                "none, or their lines.",
                name=name,
                number=lines[0],
            )
        return self.left_out(listed, "skipped", f"Line {lines[0]} has this name.")._replace(is_repeat=True)

    def left_out(
        self, listed: ListedPlayer, status: Literal["skipped", "refused"], note: str = ""
    ) -> ImportedRow:
        name = _name(listed)
        return ImportedRow(listed.line, name, status, name, listed.rating, is_repeat=False, note=note)

    def _update(self, entry: Entry, listed: ListedPlayer) -> ImportedRow:
        is_changed = bool(listed.rating) and listed.rating != entry.rating
        if listed.rating:
            corrections.set_rating(self.user, self.progress, entry, listed.rating)
        status: Literal["updated", "unchanged"] = "updated" if is_changed else "unchanged"
        member = entry.name if entry.users else None
        return ImportedRow(listed.line, _name(listed), status, entry.name, entry.rating, member, bool(member))

    def _enter(self, listed: ListedPlayer) -> ImportedRow:
        name, found = _name(listed), [User.objects.member_named(name) for name in _names(listed)]
        members, choice = [member for member in found if member], self.choices.members
        theirs = " & ".join(member.username for member in members) if all(found) else None
        if theirs and choice is None and theirs != name and not self.is_preview:
            raise Refusal(
                "bad_request",
                "{name} may or may not be the member {theirs}. Say with `members` which rows are members:"
                " all, none, or their lines.",
                name=name,
                theirs=theirs,
            )
        entry = _without_accounts(listed)
        if is_member := bool(theirs) and (theirs == name if choice is None else listed.is_among(choice)):
            entry = entries.of_members(self.progress, list(dict.fromkeys(members)))
        return self._add(entry, listed)._replace(member=theirs, is_member=is_member, is_repeat=False)

    def _add(self, entry: Entry, listed: ListedPlayer) -> ImportedRow:
        if listed.rating:
            entry.rating, entry.is_rating_set = listed.rating, True
        entries.add(self.progress, entry)
        note = f"As {entry.name}." if entry.namesake else ""
        return ImportedRow(listed.line, _name(listed), "entered", entry.name, entry.rating, note=note)
