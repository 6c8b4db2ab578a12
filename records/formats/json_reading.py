"""Takes in a JSON record: its log is verified, and its notes are held to the rules."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from games.core.transcript import Heading
from records.formats.pgn.tokens import TAG_NAME
from records.formats.record import LONGEST_TAG, MOST_EVENTS, MOST_TAGS, Fault, Record
from records.log import Log
from records.match.refusal import Refusal
from records.notes.checking import Checker
from records.notes.note import MOST_NOTES, TreeNote, known_fields
from records.notes.tree import Tree
from records.verify import Invalid, verify


def read(fields: Mapping[str, Any], line: int) -> Record:
    """Raises Fault."""
    try:
        if isinstance(events := fields.get("events"), list) and len(events) > MOST_EVENTS:
            raise Invalid(f"it has more than {MOST_EVENTS:,} events")
        log, seed = verify(fields)
        record = Record.of(log, seed, _players(fields.get("players"), log.match.game.seats))
        record.notes = _notes(fields.get("notes") or [], log, Tree(record.events))
        record.id, record.event = _text(fields.get("id"), "id") or None, _text(fields.get("event"), "event")
        record.tags = _tags(fields.get("tags"))
        record.chapter = _chapter(fields.get("chapter"), log.match.game.seats)
    except Invalid as fault:
        raise Fault(line, f"{str(fault)[0].upper()}{str(fault)[1:]}.") from None
    record.imported = bool(fields.get("imported")) or log.match.terms.imported
    return record


def _text(value: object, what: str) -> str:
    if not isinstance(value, str | None) or len(value or "") > LONGEST_TAG:
        raise Invalid(f"its {what} must be text of at most {LONGEST_TAG:,} characters")
    return re.sub("[\0\ud800-\udfff]", "\ufffd", value or "")


def _players(names: Any, seats: int) -> list[str | None]:
    names = [None] * seats if names is None else names
    if not isinstance(names, list) or len(names) != seats:
        raise Invalid(f"its players must be a list of {seats} names")
    return [_text(name, "players' names") or None for name in names]


def _tags(tags: Any) -> dict[str, str] | None:
    if tags is None:
        return None
    if (
        not isinstance(tags, dict)
        or len(tags) > MOST_TAGS
        or not all(re.fullmatch(TAG_NAME, n) for n in tags)
    ):
        raise Invalid(f"its tags must be at most {MOST_TAGS} PGN tags, by name")
    return {name: _text(value, f"tag {name}") for name, value in tags.items()}


def _chapter(chapter: Any, seats: int) -> Heading | None:
    if chapter is None:
        return None
    if not isinstance(chapter, dict):
        raise Invalid('its chapter must be an object with a "study" and a "title"')
    study, title = (_text(chapter.get(name), f"chapter's {name}") for name in ("study", "title"))
    if (seat := chapter.get("seat")) is not None and (type(seat) is not int or not 0 <= seat < seats):
        raise Invalid(f"its chapter's seat must be a number from 0 to {seats - 1}")
    return Heading(study, title, bool(chapter.get("is_quiz")), seat)


def _notes(given: Any, log: Log, tree: Tree) -> list[TreeNote]:
    if not isinstance(given, list) or len(given) > MOST_NOTES or not all(isinstance(n, dict) for n in given):
        raise Invalid(f"its notes must be a list of at most {MOST_NOTES:,} notes")
    checker = Checker(log, tree)
    notes: list[TreeNote] = []
    numbers: dict[int, int] = {}  # by the file's ids
    try:
        for number, fields in enumerate(given, start=1):
            note = replace(TreeNote(-number, 0), **known_fields(fields))
            if note.parent is not None:
                if note.parent not in numbers:
                    raise Refusal("bad_request", "Its parent must come before it.")
                note = replace(note, parent=numbers[note.parent], seq=notes[numbers[note.parent] - 1].seq)
            numbers[note.id] = number
            notes.append(checker.hang(replace(note, id=number)))
        tree.check_size()
    except Refusal as refusal:
        raise Invalid(f"note {number}: {refusal.detail.rstrip('.')}") from None
    return notes
