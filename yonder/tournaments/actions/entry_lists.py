"""Entering the players of a table."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from django.db import transaction

from records.match.refusal import Refusal
from yonder.accounts.models import Player, User
from yonder.spreadsheets import details, people
from yonder.spreadsheets.people import ListedPlayer, WhoIsWho
from yonder.spreadsheets.reading import SheetKind
from yonder.tournaments import recognition
from yonder.tournaments.actions import corrections, entries, register
from yonder.tournaments.actions.base import changing, check_organiser
from yonder.tournaments.models import Entry, RegisteredPlayer
from yonder.tournaments.progress import Progress
from yonder.tournaments.register import Register, key_of
from yonder.web import sizes
from yonder.web.sheets import refused_line

LONGEST_NAME = 143  # which leaves room for a namesake's number

ENTRY_LIST = SheetKind(
    [*people.NAMES, *people.RATINGS, people.PARTNER, *details.MEANINGS], people.NEEDS, 2 * sizes.ENTRIES
)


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
    details: Mapping[str, str] = {}
    has_remark: bool = False


def enter(
    user: User,
    tournament_id: str,
    rows_of_file: Sequence[ListedPlayer],
    choices: WhoIsWho,
    preview: bool = False,
) -> list[ImportedRow]:
    """All or none. Someone who is entered already gets the file's rating and details."""
    with changing(tournament_id) as progress, transaction.atomic():
        check_organiser(user, progress.tournament)
        if progress.tournament.is_managed:
            raise Refusal("not_allowed", "A division's entries are its league's.")
        importer, rows = _Importer(user, progress, choices, preview), []
        for listed in rows_of_file:
            try:
                rows.append(_with_details(importer.take(listed), listed))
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


def _with_details(row: ImportedRow, listed: ListedPlayer) -> ImportedRow:
    return row._replace(
        note=" ".join(filter(None, [row.note, *listed.remarks])),
        details={name: value for name, value in listed.details.items() if name != "born"},
        has_remark=row.has_remark or bool(listed.remarks),
    )


def _differ(one: Mapping[str, str], other: Mapping[str, str]) -> bool:
    """Whether they are the details of two people."""
    if one.get("fide_id") and other.get("fide_id"):
        return one["fide_id"] != other["fide_id"]
    shorter, longer = sorted((one.get("born", ""), other.get("born", "")), key=len)
    return not longer.startswith(shorter)


class _Importer:
    def __init__(self, user: User, progress: Progress, choices: WhoIsWho, is_preview: bool) -> None:
        self.user, self.progress, self.choices, self.is_preview = user, progress, choices, is_preview
        self.register = Register() if progress.tournament.is_over_the_board else None
        self.before = dict(progress.by_name)
        self.rows: dict[str, list[ListedPlayer]] = defaultdict(list)  # by name, those so far
        self.updated: set[int] = set()  # entries
        self.entered = {one.pk for entry in progress.entries.values() for one in entry.players}
        self.by_fide_id: dict[str, list[Entry]] = defaultdict(list)
        self.by_key: dict[str, list[Entry]] = defaultdict(list)
        for entry in progress.entries.values():
            self.by_key[key_of(" & ".join(one.name for one in entry.players))].append(entry)
            if entry.fide_id:
                self.by_fide_id[entry.fide_id].append(entry)

    def take(self, listed: ListedPlayer) -> ImportedRow:
        if listed.is_skipped:
            return self.left_out(listed, "skipped")
        if listed.problem:
            raise Refusal("bad_request", "{problem}", problem=listed.problem)
        name = _name(listed)
        earlier = list(self.rows[name.upper()])
        self.rows[name.upper()].append(listed)
        entry = self._entry_of(listed, len(earlier) + 1)
        if not entry and not earlier:
            return self._enter(listed)
        if listed.is_among(self.choices.namesakes) and not (entry and self.choices.namesakes == "all"):
            return self._add_person(listed)._replace(is_repeat=True)
        if entry:
            return self._update(entry, listed)
        if all(_differ(listed.details, other.details) for other in earlier):
            return self._add_person(listed)
        if self.choices.namesakes is None and not self.is_preview:
            raise Refusal(
                "bad_request",
                "{name} is also on line {number}. Say with `namesakes` which rows are other people: all, "
                "none, or their lines.",
                name=name,
                number=earlier[0].line,
            )
        return self.left_out(listed, "skipped", f"Line {earlier[0].line} has this name.")._replace(
            is_repeat=True
        )

    def left_out(
        self, listed: ListedPlayer, status: Literal["skipped", "refused"], note: str = ""
    ) -> ImportedRow:
        name = _name(listed)
        return ImportedRow(listed.line, name, status, name, listed.rating, is_repeat=False, note=note)

    def _entry_of(self, listed: ListedPlayer, count: int) -> Entry | None:
        """The entry that the row is about, if it was there before. The row is the `count`th of its name."""
        name, given = _name(listed), listed.details
        namesakes = [entry for entry in self.by_key[key_of(name)] if entry.pk not in self.updated]
        owners = self.by_fide_id.get(given.get("fide_id", ""), [])
        for owner in sorted(owners, key=lambda entry: entry not in namesakes):
            is_taken = owner.pk in self.updated and owner not in self.by_key[key_of(name)]
            if not is_taken and (owner.users or recognition.may_share_id(name, given, owner.name, owner)):
                return owner
        born_then = [entry for entry in namesakes if entry.born and entry.born == given.get("born")]
        if len(born_then) == 1:
            return born_then[0]
        # A file's second Jo is "Jo (2)", so that the same file again finds both.
        entry = self.before.get((f"{name} ({count})" if count > 1 else name).upper())
        if entry and entry.pk not in self.updated:
            # One of the two may be a correction. With both different it is someone else.
            is_other = all(_differ({key: given.get(key, "")}, entry.details) for key in ("fide_id", "born"))
            return None if is_other else entry
        fitting = [entry for entry in namesakes if not _differ(given, entry.details)]
        return fitting[0] if self.register and len(fitting) == 1 else None

    def _update(self, entry: Entry, listed: ListedPlayer) -> ImportedRow:
        self.updated.add(entry.pk)
        given = recognition.merged(entry, listed.details)
        changed = {name: new for name, new in given.items() if new != getattr(entry, name)}
        is_changed = bool(changed or (listed.rating and listed.rating != entry.rating))
        if changed:
            entry.take(changed)
            entry.save()
        if listed.rating:
            corrections.set_rating(self.user, self.progress, entry, listed.rating)
        self._note(entry, listed)
        status: Literal["updated", "unchanged"] = "updated" if is_changed else "unchanged"
        note = f"New: {', '.join(details.LABELS[name] for name in changed)}." if changed else ""
        member = entry.name if entry.users else None
        return ImportedRow(
            listed.line, _name(listed), status, entry.name, entry.rating, member, bool(member), note=note
        )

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
        if theirs and (theirs == name if choice is None else listed.is_among(choice)):
            entry = entries.of_members(self.progress, list(dict.fromkeys(members)))
            return self._add(entry, listed)._replace(member=theirs, is_member=True)
        if theirs:
            but_not = [member.player.pk for member in members]
            return self._add_person(listed, but_not)._replace(member=theirs, is_repeat=False)
        if self.register and self.choices.namesakes != "all" and listed.is_among(self.choices.namesakes):
            return self._add_person(listed, list(self.register.by_player))._replace(is_repeat=True)
        return self._add_person(listed)

    def _add_person(self, listed: ListedPlayer, but_not: Sequence[int] = ()) -> ImportedRow:
        """Over the board it is someone of the register, if only one of them fits."""
        entry, notes = entries.of_players((), checked_in=not self.register), []
        is_known = is_unclear = False
        for place, name in enumerate(_names(listed)):
            taken = [*but_not, *self.entered, *(one.pk for one in entry.players)]
            found = self._candidates(name, {} if place else listed.details, taken)
            entry.players.append(found[0].player if len(found) == 1 else Player(own_name=name))
            if len(found) == 1:
                is_known = True
                notes.append(f"This is {found[0].player.name} of the club's register.")
            elif found:
                is_unclear = True
                notes.append(
                    f"The register has {len(found)} people called {name}, so this is taken for a new one. "
                    "A FIDE id or a date of birth would tell which it is."
                )
            elif self.register:
                notes.append(f"{name} is new to the club's register.")
        row = self._add(entry, listed)
        note = " ".join(filter(None, [*notes, row.note]))
        return row._replace(note=note, is_repeat=is_known, has_remark=is_unclear)

    def _candidates(self, name: str, given: Mapping[str, str], taken: list[int]) -> list[RegisteredPlayer]:
        return recognition.candidates(self.register, name, given, taken) if self.register else []

    def _add(self, entry: Entry, listed: ListedPlayer) -> ImportedRow:
        """What the row leaves out comes from the register."""
        person = self.register.by_player.get(entry.players[0].pk) if self.register else None
        if listed.partner:
            person = None
        entry.take(recognition.merged(person, listed.details))
        if rating := listed.rating or (person.rating if person else None):
            entry.rating, entry.is_rating_set = rating, True
        entries.add(self.progress, entry)
        self.entered |= {one.pk for one in entry.players}
        self._note(entry, listed)
        note = f"As {entry.name}." if entry.namesake else ""
        return ImportedRow(
            listed.line, _name(listed), "entered", entry.name, entry.rating, is_repeat=False, note=note
        )

    def _note(self, entry: Entry, listed: ListedPlayer) -> None:
        """A pair's rating and details are neither partner's own."""
        if not self.register:
            return
        for player in entry.players:
            given = recognition.merged(self.register.by_player.get(player.pk), listed.details)
            own = (None, {}) if entry.players[1:] else (listed.rating, given)
            register.note(self.register, player, *own)
