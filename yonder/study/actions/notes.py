"""Writing notes. Each person's words are a note of their own, so two people at once overwrite nothing."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from html import unescape
from typing import Any

import orjson
from django.db import connection, transaction
from django.db.models import Max

from records import disclosure
from records.locks import Lock
from records.match.refusal import Refusal
from records.notes.checking import Checker
from records.notes.note import MOST_NOTES, TreeNote, known_fields
from records.notes.tree import Tree
from yonder.accounts.actions.checks import check_member
from yonder.accounts.models import User
from yonder.live import news
from yonder.study import access, markup, models, quotas
from yonder.study.access import Reading
from yonder.study.actions import audiences, rendering, sharing, twins
from yonder.study.actions.base import analysis_of, check_may_edit
from yonder.study.models import CONTENT
from yonder.study.queries.readings import NO_SUCH_NOTE
from yonder.web import limits
from yonder.web.errors import found

CHARACTERS_A_REPLAY = 1000  # of Markdown, which can take as long to render
NEW_IDS = "SELECT nextval(pg_get_serial_sequence('study_note', 'id')) FROM generate_series(1, %s)"


@contextmanager
def editing(reading: Reading) -> Iterator[None]:
    """One change to a match's notes at a time. Its row is left unlocked, so that no move waits."""
    if reading.visit:
        check_may_edit(reading.visit)
    limits.NOTES.hit(reading.user_id)
    with transaction.atomic():
        Lock("notes").take(reading.match_id or reading.topic)
        was_seen = (
            reading.chapter
            or reading.rows().filter(author=reading.user_id).exclude(visibility="private").exists()
        )
        with quotas.enforced(reading):
            yield
        if was_seen or reading.rows().filter(author=reading.user_id).exclude(visibility="private").exists():
            frame = {"type": "notes", "chapter": reading.chapter and reading.chapter.pk}
            news.to_topic(reading.topic, frame)


def _check_room(reading: Reading, wanted: int = 1) -> None:
    kept = reading.rows().filter(deleted_with=None)
    if (kept if reading.chapter else kept.filter(author=reading.user_id)).count() + wanted > MOST_NOTES:
        raise Refusal("too_large", "A match has room for {most:,} notes.", most=MOST_NOTES)


def count_stored(user_id: int | None, notes: Sequence[TreeNote]) -> None:
    limits.STORED.hit(user_id, amount=len(orjson.dumps(notes)))


def _tree(reading: Reading, notes: Sequence[TreeNote] | None = None, joins_twins: bool = False) -> Tree:
    events = [step.event for step in reading.table.log.history]
    return Tree(events, reading.notes() if notes is None else notes, joins_twins)


def _checked(reading: Reading, tree: Tree, note: TreeNote) -> tuple[TreeNote, list[list[Any]]]:
    """The note as it is stored, and how its moves read."""
    if note.moves and not disclosure.is_open(reading.table.log):
        raise Refusal("not_allowed", "This game has secrets, so variations wait until the match is over.")
    if note.moves:
        replayed = len(tree.place_of(note).line()) + len(note.moves)
        limits.REPLAYS.hit(reading.user_id, amount=replayed // limits.MOVES_A_REPLAY)
    checker = Checker(reading.table.log, tree)
    note = checker.hang(note)
    tree.check_size()
    return note, rendering.steps_of(checker, note)


def _html(reading: Reading, note: TreeNote) -> str:
    limits.REPLAYS.hit(reading.user_id, amount=len(note.text) // CHARACTERS_A_REPLAY)
    return rendering.html_of(note)


def add(user: User, reading: Reading, given: Mapping[str, Any]) -> models.Note:
    """Returns the note that is there already, if the request has been made before or adds nothing."""
    check_member(user, "Sign up to write notes.")
    fields, key = known_fields(given), given.get("key", "")
    if "seq" not in fields and "parent" not in fields:
        raise Refusal("bad_request", "A note hangs on an event or on another note: give `seq` or `parent`.")
    with editing(reading):
        if key and (earlier := reading.rows().filter(author=user, key=key, deleted_with=None).first()):
            return earlier
        _check_room(reading)
        rows = reading.visible()
        notes = reading.notes(rows)
        fields["seq"] = next(
            (note.seq for note in notes if note.id == fields.get("parent")), fields.get("seq", 0)
        )
        note, steps = _checked(reading, _tree(reading, notes), TreeNote(0, **fields))
        row = _row(note, user, audiences.of_new_note(reading, given) | {"key": key})
        row.analysis = reading.chapter.analysis if reading.chapter else analysis_of(reading.table.id)
        row.parent_id = note.parent
        if note.moves and not note.says_something:
            for other in rows.values():
                if _line_of(other) == _line_of(row) and twins.are_alike(reading, row, other):
                    return other
        count_stored(user.pk, [note])
        row.html, row.steps = _html(reading, note), steps
        row.rank = (reading.rows().aggregate(last=Max("rank"))["last"] or 0) + 1
        row.save()
    return row


def _line_of(row: models.Note) -> tuple[Any, ...]:
    return row.seq, row.parent_id, row.ply, row.moves, row.actors


def _row(note: TreeNote, author: User, more: Mapping[str, Any]) -> models.Note:
    fields = {name: getattr(note, name) for name in ("seq", "ply", "moves", "actors", "is_plain", *CONTENT)}
    return models.Note(author=author, **fields, **more)


def copy_in(
    notes: Sequence[TreeNote],
    owner: User,
    analysis: models.Analysis,
    columns: Mapping[int, Mapping[str, Any]] | None = None,
    *,
    from_file: bool = False,
) -> None:
    """Stores notes that are already checked, parents first, as the owner's: a file's, or else stored ones."""
    if not notes:
        return
    quotas.check_copy(notes)
    if not from_file:
        renderings = rendering.stored(analysis.match_id, notes, {})
    elif any(note.moves for note in notes):
        renderings = rendering.render(rendering.log_of(analysis), notes, {})
    else:
        renderings = {note.id: rendering.Rendering(rendering.html_of(note), []) for note in notes}
    with connection.cursor() as cursor:
        cursor.execute(NEW_IDS, [len(notes)])
        ids = {note.id: new for note, (new,) in zip(notes, cursor.fetchall(), strict=True)}
    rows = []
    for rank, note in enumerate(notes):
        place = {"id": ids[note.id], "parent_id": note.parent and ids[note.parent], "rank": rank}
        credit = "" if note.author in (None, owner.username) else note.author
        about = {"analysis": analysis, "credit": credit}
        more = {"visibility": note.visibility, **(columns or {}).get(note.id, {})}
        row = _row(note, owner, place | about | more)
        row.html, row.steps = renderings.get(note.id, (None, None))
        rows.append(row)
    models.Note.objects.bulk_create(rows, batch_size=1000)


def _find(reading: Reading, note_id: int, deleted_with: int | None = None) -> models.Note:
    row = found(
        reading.rows().filter(reading.readable(), pk=note_id, deleted_with=deleted_with), NO_SUCH_NOTE
    )
    if not reading.may_arrange(row):
        raise Refusal("forbidden", "That note is someone else's.")
    return row


def change(reading: Reading, note_id: int, given: Mapping[str, Any]) -> models.Note:
    fields = known_fields(given)
    with editing(reading):
        row = _find(reading, note_id)
        if row.pk not in {note.id for note in reading.notes()}:
            raise Refusal("not_found", NO_SUCH_NOTE)
        _check_unchanged(row, given.get("was", {}))
        edits = {name: fields[name] for name in (*CONTENT, "is_plain") if name in fields}
        if not reading.wrote(row) and ("moves" in fields or not _only_remove(row, edits)):
            raise Refusal("forbidden", "Only its author can reword a note. Add one of your own.")
        if "moves" in fields:
            edits |= _new_moves(reading, row, fields)
        if edits.get("text", row.text) != row.text:
            edits = {"credit": "", "is_plain": _stays_plain(row)} | edits
        elif reading.wrote(row) and not row.text and any(getattr(row, name) != edits[name] for name in edits):
            edits["credit"] = ""  # but a glyph or an arrow does not take over someone's words
        if (audience := audiences.named(reading, given)) and not reading.wrote(row):
            raise Refusal("forbidden", "Only its author says who sees a note.")
        for name, value in (edits | audience).items():
            setattr(row, name, value)
        count_stored(reading.user_id, [note := access.as_note(row)])
        if "is_plain" in edits:
            row.html = _html(reading, note)
        if given.get("drop_if_empty") and not (note.moves or note.says_something):
            row.deleted_with = None if reading.rows().filter(parent=row).exists() else row.pk
        row.save()
        if audience:
            sharing.detach_own_copies(reading.rows().filter(pk=row.pk))
        if given.get("place") is not None:
            _reorder(reading, row, given["place"])
    return row


def _check_unchanged(row: models.Note, was: Mapping[str, Any]) -> None:
    for name in CONTENT:
        if name in was and was[name] != getattr(row, name):
            raise Refusal("stale", "Someone has changed this note meanwhile.", field=name)


def _only_remove(row: models.Note, edits: Mapping[str, Any]) -> bool:
    """Whether the edits do no more than take glyphs and marks away."""
    return all(
        name in ("glyphs", "marks") and all(one in getattr(row, name) for one in kept)
        for name, kept in edits.items()
    )


def _stays_plain(row: models.Note) -> bool:
    """An imported comment that is reworded becomes Markdown, unless that would swallow its signs."""
    return row.is_plain and unescape(markup.as_markdown(row.text)) != unescape(markup.as_written(row.text))


def _new_moves(reading: Reading, row: models.Note, fields: Mapping[str, Any]) -> dict[str, Any]:
    as_it_was = access.as_note(row)
    wanted = replace(as_it_was, id=0, moves=fields["moves"], actors=fields.get("actors", ()))
    note, steps = _checked(reading, _tree(reading), wanted)
    old, new = (list(zip(one.actors, one.moves, strict=True)) for one in (as_it_was, note))
    kept = max(count for count in range(len(old) + 1) if old[:count] == new[:count])
    if reading.rows().filter(parent=row, ply__gt=kept).exists():
        raise Refusal(
            "illegal", "Other notes, perhaps deleted ones, hang on those moves. Add a new variation instead."
        )
    return {"moves": note.moves, "actors": note.actors, "steps": steps}


def _reorder(reading: Reading, row: models.Note, place: int) -> None:
    """Makes it the `place`-th of the viewer's variations from its position, counting from 0."""
    if not row.moves:
        raise Refusal("bad_request", "Only a variation has one.", field="place")
    _join_rivals(reading, row)
    rows = reading.visible()
    # Where the parent's own moves go on from here, they become a variation like the others.
    parent = rows.get(row.parent_id or 0)
    if parent and row.ply and row.ply < len(parent.moves) and reading.may_arrange(parent):
        _split(reading, parent, row.ply)
        rows = reading.visible()
    fork = _tree(reading, reading.notes(rows), joins_twins=True).lines[row.pk][0]
    # Twins are shown as one, so they move as one.
    beginning = ([rows.get(pk) for pk, ply in child.sources if ply == 1] for child in fork.children)
    own = ([one for one in group if one and reading.may_arrange(one)] for group in beginning)
    groups = [group for group in own if group]
    moved = next(group for group in groups if row in group)
    groups.remove(moved)
    groups.insert(place, moved)
    rivals = [rival for group in groups for rival in group]
    for rival, rank in zip(rivals, sorted(rival.rank for rival in rivals), strict=True):
        rival.rank = rank
    models.Note.objects.bulk_update(rivals, ["rank"])
    _tree(reading).check_size()


def _join_rivals(reading: Reading, row: models.Note) -> None:
    """The viewer sees the variations from twin positions as one list, so they must hang in one place."""
    fork, first, *_ = _tree(reading, joins_twins=True).lines[row.pk]
    if fork.twins and first.source and first.source.id == row.pk:
        twins.join(reading, {pk for pk, _ in fork.twins})
        row.refresh_from_db()


def split(reading: Reading, note_id: int, ply: int) -> models.Note:
    with editing(reading):
        row = _find(reading, note_id)
        # After its last move, only what it says is split off.
        if not 0 < ply < len(row.moves) + access.as_note(row).says_something:
            raise Refusal(
                "stale",
                "It must lie between two of the note's {count} moves.",
                field="ply",
                count=len(row.moves),
            )
        return _split(reading, row, ply)


def _split(reading: Reading, head: models.Note, ply: int) -> models.Note:
    """The moves after `ply` become a note of their own, with all that hangs on them. The tree is the same."""
    _check_room(reading)
    tail = models.Note.objects.get(pk=head.pk)
    tail.pk, tail.parent_id, tail.ply = None, head.pk, ply
    tail.moves, tail.actors = head.moves[ply:], head.actors[ply:]
    tail.steps, tail.key = head.steps and head.steps[ply:], ""
    tail.rank = min(reading.rows().values_list("rank", flat=True)) - 1
    tail.save()
    models.Note.objects.filter(source=head).update(source=tail)  # copies follow the words
    for child in reading.rows().filter(parent=head, ply__gt=ply):
        child.parent_id, child.ply = tail.pk, (child.ply or 0) - ply
        child.save()
    head.moves, head.actors = head.moves[:ply], head.actors[:ply]
    head.steps = head.steps and head.steps[:ply]
    head.text, head.html, head.glyphs, head.marks, head.commands = "", "", [], [], {}
    head.save()
    return tail


def delete(reading: Reading, note_id: int) -> None:
    """Takes along what hangs on it. Outside a study, other people keep their own."""
    with editing(reading):
        _find(reading, note_id)
        rows, below = reading.visible(), {note_id}
        for note in reading.notes(rows):
            if note.parent in below:
                below.add(note.id)
        doomed = [pk for pk in below if pk in rows and reading.may_arrange(rows[pk])]
        reading.rows().filter(pk__in=doomed).update(deleted_with=note_id)


def restore(reading: Reading, note_id: int) -> models.Note:
    with editing(reading):
        row = _find(reading, note_id, deleted_with=note_id)
        gone = reading.rows().filter(deleted_with=note_id)
        _check_room(reading, len(ids := set(gone.values_list("pk", flat=True))))
        gone.update(deleted_with=None)
        twins.join(reading, ids)  # its moves may have been played again
        row.refresh_from_db()
    return row


def share_all(user: User, reading: Reading, given: Mapping[str, Any]) -> None:
    check_member(user, "Sign up to write notes.")
    with editing(reading):
        audiences.choose(reading, given)


def follow_name(user: User, old_name: str) -> None:
    """In the copies of a member's notes, which name who wrote them."""
    models.Note.objects.filter(credit=old_name, source__isnull=False).update(credit=user.username)
