"""How a note reads: its comment as HTML, and its moves as a list shows them. Its row keeps both.

They are made when the note is written. A row that lacks them gets them when it is first viewed.
"""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from django.db import connection, transaction

from games import catalog, lines
from records.blank import blank_table
from records.log import Log
from records.notes.checking import Checker
from records.notes.note import TreeNote, parents_first
from records.notes.tree import Tree
from records.seating import read_table
from yonder.study import markup, models
from yonder.study.access import as_note

STEP_FIELDS = ("text", "concerns", "is_claim")

_locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
_finding_lock = threading.Lock()


class Rendering(NamedTuple):
    html: str
    steps: list[list[Any]]  # the STEP_FIELDS of each move


@contextmanager
def one_at_a_time(subject: str) -> Iterator[None]:
    """So that of many who want the same, one does the work. The others wait without a database connection."""
    with _finding_lock:
        lock = _locks.setdefault(subject, threading.Lock())
    if lock.locked() and not connection.in_atomic_block:
        connection.close()
    with lock:
        yield


def html_of(note: TreeNote) -> str:
    if not note.text:
        return ""
    return markup.as_written(note.text) if note.is_plain else markup.as_markdown(note.text)


def steps_of(checker: Checker, note: TreeNote) -> list[list[Any]]:
    """The note hangs on the checker's tree."""
    game, (*befores, _) = checker.log.match.game, checker.tree.lines[note.id]
    described = (
        lines.described(game, checker.state_of(before), actor, move)
        for before, actor, move in zip(befores, note.actors, note.moves, strict=True)
    )
    return [[step[name] for name in STEP_FIELDS] for step in described]


def render(log: Log, notes: Sequence[TreeNote], known: Mapping[int, Rendering]) -> dict[int, Rendering]:
    """Those of the notes that are not known yet. They come parents first."""
    checker = Checker(log, Tree([step.event for step in log.history], notes))
    return {n.id: Rendering(html_of(n), steps_of(checker, n)) for n in notes if n.id not in known}


def stored(
    match_id: str | None, notes: Sequence[TreeNote], rows: Mapping[int, models.Note]
) -> dict[int, Rendering]:
    """What the notes' rows have kept. A note may be only the first bare moves of its row."""
    others = [note.id for note in notes if note.id not in rows]
    rows = {**rows, **models.Note.objects.filter(analysis__match=match_id).in_bulk(others)}
    found = {}
    for note in notes:
        row, count = rows.get(note.id), len(note.moves)
        if row is None or row.html is None or row.steps is None:
            continue
        if note.text in ("", row.text) and row.moves[:count] == list(note.moves):
            found[note.id] = Rendering(row.html if note.text else "", row.steps[:count])
    return found


def complete(
    match_id: str | None, log: Log, notes: Sequence[TreeNote], rows: Mapping[int, models.Note]
) -> dict[int, Rendering]:
    found = stored(match_id, notes, rows)
    if missing := [note for note in notes if note.id not in found]:
        with one_at_a_time(match_id or log.match.event.hash):
            found |= stored(match_id, missing, {})
            made = render(log, notes, found)
            _store([note for note in missing if note.id in made], made)
        found |= made
    return found


@transaction.atomic
def _store(notes: Sequence[TreeNote], made: Mapping[int, Rendering]) -> None:
    """Leaves out the rows that have been changed meanwhile."""
    free = models.Note.objects.select_for_update(skip_locked=True, no_key=True)
    rows, unchanged = free.in_bulk([note.id for note in notes]), []
    for note in notes:
        row = rows.get(note.id)
        if row and (row.text, row.is_plain, row.moves) == (note.text, note.is_plain, note.moves):
            row.html, row.steps = made[note.id]
            unchanged.append(row)
    models.Note.objects.bulk_update(unchanged, ["html", "steps"], batch_size=200)


def log_of(analysis: models.Analysis) -> Log:
    return (read_table(analysis.match_id) if analysis.match_id else blank_table(analysis.rules())).log


def rebuild() -> None:
    for analysis in models.Analysis.objects.filter(game__in=catalog.slugs()).exclude(notes=None).iterator():
        notes = parents_first(map(as_note, analysis.notes.select_related("author")))
        _store(notes, render(log_of(analysis), notes, {}))
