"""Writing notes. Each person's words are a note of their own, so two people at once overwrite nothing."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from html import unescape
from typing import Any

import orjson
from django.db import connection, transaction
from django.db.models import Max

from records import disclosure
from records.locks import Lock
from records.match.refusal import Refusal
from records.notes.checking import Checker
from records.notes.note import MOST_NOTES, Note, known_fields
from records.notes.tree import Tree
from records.seating import read_table
from yonder.accounts.members import check_member
from yonder.accounts.models import User
from yonder.play.live import runtime
from yonder.study import access, audiences, markup, models, quotas, rendering, sharing, twins
from yonder.study.access import Desk
from yonder.web import limits

NO_SUCH_NOTE = "There is no such note."
CONTENT = ("text", "glyphs", "marks", "commands")
CHARACTERS_A_REPLAY = 1000  # of Markdown, which can take as long to render
NEW_IDS = "SELECT nextval(pg_get_serial_sequence('study_note', 'id')) FROM generate_series(1, %s)"


@contextmanager
def _editing(desk: Desk) -> Iterator[None]:
    """One change to a match's notes at a time. Its row is left unlocked, so that no move waits."""
    if desk.visit:
        desk.visit.check_may_edit()
    limits.NOTES.hit(desk.user_id)
    with transaction.atomic():
        Lock("notes").take(desk.table.id)
        was_seen = (
            desk.chapter or desk.rows().filter(author=desk.user_id).exclude(visibility="private").exists()
        )
        with quotas.enforced(desk):
            yield
        if was_seen or desk.rows().filter(author=desk.user_id).exclude(visibility="private").exists():
            frame = {"type": "notes", "chapter": desk.chapter and desk.chapter.pk}
            transaction.on_commit(partial(runtime.broadcast, desk.topic, frame))


def _check_room(desk: Desk, wanted: int = 1) -> None:
    kept = desk.rows().filter(deleted_with=None)
    if (kept if desk.chapter else kept.filter(author=desk.user_id)).count() + wanted > MOST_NOTES:
        raise Refusal("too_large", f"A match has room for {MOST_NOTES:,} notes.")


def count_stored(user_id: int | None, notes: Sequence[Note]) -> None:
    limits.STORED.hit(user_id, amount=len(orjson.dumps(notes)))


def _tree(desk: Desk, notes: Sequence[Note] | None = None, joins_twins: bool = False) -> Tree:
    events = [step.event for step in desk.table.log.history]
    return Tree(events, desk.notes() if notes is None else notes, joins_twins)


def _checked(desk: Desk, tree: Tree, note: Note) -> tuple[Note, list[list[Any]]]:
    """The note as it is stored, and how its moves read."""
    if note.moves and not disclosure.is_open(desk.table.log):
        raise Refusal("not_allowed", "This game has secrets, so variations wait until the match is over.")
    if note.moves:
        replayed = len(tree.place_of(note).line()) + len(note.moves)
        limits.REPLAYS.hit(desk.user_id, amount=replayed // limits.MOVES_A_REPLAY)
    checker = Checker(desk.table.log, tree)
    note = checker.hang(note)
    tree.check_size()
    return note, rendering.steps_of(checker, note)


def _html(desk: Desk, note: Note) -> str:
    limits.REPLAYS.hit(desk.user_id, amount=len(note.text) // CHARACTERS_A_REPLAY)
    return rendering.html_of(note)


def add(user: User, desk: Desk, given: Mapping[str, Any]) -> models.Note:
    """Returns the note that is there already, if the request has been made before or adds nothing."""
    check_member(user, "write notes")
    fields, key = known_fields(given), given.get("key", "")
    if "seq" not in fields and "parent" not in fields:
        raise Refusal("bad_request", "A note hangs on an event or on another note: give `seq` or `parent`.")
    with _editing(desk):
        if key and (earlier := desk.rows().filter(author=user, key=key, deleted_with=None).first()):
            return earlier
        _check_room(desk)
        rows = desk.visible()
        notes = desk.notes(rows)
        fields["seq"] = next(
            (note.seq for note in notes if note.id == fields.get("parent")), fields.get("seq", 0)
        )
        note, steps = _checked(desk, _tree(desk, notes), Note(0, **fields))
        row = _row(note, user, audiences.of_new_note(desk, given) | {"key": key})
        row.match_id, row.chapter, row.parent_id = desk.table.id, desk.chapter, note.parent
        if note.moves and not note.says_something:
            for other in rows.values():
                if _line_of(other) == _line_of(row) and twins.are_alike(desk, row, other):
                    return other
        count_stored(user.pk, [note])
        row.html, row.steps = _html(desk, note), steps
        row.rank = (desk.rows().aggregate(last=Max("rank"))["last"] or 0) + 1
        row.save()
    return row


def _line_of(row: models.Note) -> tuple[Any, ...]:
    return row.seq, row.parent_id, row.ply, row.moves, row.actors


def _row(note: Note, author: User, more: Mapping[str, Any]) -> models.Note:
    fields = {name: getattr(note, name) for name in ("seq", "ply", "moves", "actors", "is_plain", *CONTENT)}
    return models.Note(author=author, **fields, **more)


def copy_in(
    notes: Sequence[Note],
    owner: User,
    match_id: str,
    chapter: models.Chapter | None = None,
    columns: Mapping[int, Mapping[str, Any]] | None = None,
    *,
    from_file: bool = False,
) -> None:
    """Stores notes that are already checked, parents first, as the owner's: a file's, or else stored ones."""
    if not notes:
        return
    quotas.check_copy(notes)
    if not from_file:
        renderings = rendering.stored(match_id, notes, {})
    elif any(note.moves for note in notes):
        renderings = rendering.render(read_table(match_id).log, notes, {})
    else:
        renderings = {note.id: rendering.Rendering(rendering.html_of(note), []) for note in notes}
    with connection.cursor() as cursor:
        cursor.execute(NEW_IDS, [len(notes)])
        ids = {note.id: new for note, (new,) in zip(notes, cursor.fetchall(), strict=True)}
    rows = []
    for rank, note in enumerate(notes):
        place = {"id": ids[note.id], "parent_id": note.parent and ids[note.parent], "rank": rank}
        credit = "" if note.author in (None, owner.username) else note.author
        about = {"match_id": match_id, "chapter": chapter, "credit": credit}
        more = {"visibility": note.visibility, **(columns or {}).get(note.id, {})}
        row = _row(note, owner, place | about | more)
        row.html, row.steps = renderings.get(note.id, (None, None))
        rows.append(row)
    models.Note.objects.bulk_create(rows, batch_size=1000)


def desk_of(user_id: int | None, note_id: int) -> Desk:
    if found := models.Note.objects.filter(pk=note_id).values_list("match_id", "chapter_id").first():
        desk = access.open_desk(user_id, *found)
        # A note's id can be guessed, so it must not open what only a link opens.
        is_listed = (
            desk.visit.study.visibility == "public" if desk.visit else desk.table.visibility == "public"
        )
        is_known = desk.visit and access.own_studies(user_id).filter(pk=desk.visit.study.pk).exists()
        if is_listed or is_known or desk.rows().filter(pk=note_id, author=user_id or 0).exists():
            return desk
    raise Refusal("not_found", NO_SUCH_NOTE)


def _find(desk: Desk, note_id: int, deleted_with: int | None = None) -> models.Note:
    if not (row := desk.rows().filter(desk.readable(), pk=note_id, deleted_with=deleted_with).first()):
        raise Refusal("not_found", NO_SUCH_NOTE)
    if not desk.may_arrange(row):
        raise Refusal("forbidden", "That note is someone else's.")
    return row


def change(desk: Desk, note_id: int, given: Mapping[str, Any]) -> models.Note:
    fields = known_fields(given)
    with _editing(desk):
        row = _find(desk, note_id)
        if row.pk not in {note.id for note in desk.notes()}:
            raise Refusal("not_found", NO_SUCH_NOTE)
        _check_unchanged(row, given.get("was", {}))
        edits = {name: fields[name] for name in (*CONTENT, "is_plain") if name in fields}
        if not desk.wrote(row) and ("moves" in fields or not _only_remove(row, edits)):
            raise Refusal("forbidden", "Only its author can reword a note. Add one of your own.")
        if "moves" in fields:
            edits |= _new_moves(desk, row, fields)
        if edits.get("text", row.text) != row.text:
            edits = {"credit": "", "is_plain": _stays_plain(row)} | edits
        elif desk.wrote(row) and not row.text and any(getattr(row, name) != edits[name] for name in edits):
            edits["credit"] = ""  # but a glyph or an arrow does not take over someone's words
        if (audience := audiences.named(desk, given)) and not desk.wrote(row):
            raise Refusal("forbidden", "Only its author says who sees a note.")
        for name, value in (edits | audience).items():
            setattr(row, name, value)
        count_stored(desk.user_id, [note := access.as_note(row)])
        if "is_plain" in edits:
            row.html = _html(desk, note)
        if given.get("drop_if_empty") and not (note.moves or note.says_something):
            row.deleted_with = None if desk.rows().filter(parent=row).exists() else row.pk
        row.save()
        if audience:
            sharing.detach_own_copies(desk.rows().filter(pk=row.pk))
        if given.get("place") is not None:
            _reorder(desk, row, given["place"])
    return row


def _check_unchanged(row: models.Note, was: Mapping[str, Any]) -> None:
    for name in CONTENT:
        if name in was and was[name] != getattr(row, name):
            raise Refusal("stale", f"{name}: Someone has changed this note meanwhile.")


def _only_remove(row: models.Note, edits: Mapping[str, Any]) -> bool:
    """Whether the edits do no more than take glyphs and marks away."""
    return all(
        name in ("glyphs", "marks") and all(one in getattr(row, name) for one in kept)
        for name, kept in edits.items()
    )


def _stays_plain(row: models.Note) -> bool:
    """An imported comment that is reworded becomes Markdown, unless that would swallow its signs."""
    return row.is_plain and unescape(markup.as_markdown(row.text)) != unescape(markup.as_written(row.text))


def _new_moves(desk: Desk, row: models.Note, fields: Mapping[str, Any]) -> dict[str, Any]:
    as_it_was = access.as_note(row)
    wanted = replace(as_it_was, id=0, moves=fields["moves"], actors=fields.get("actors", ()))
    note, steps = _checked(desk, _tree(desk), wanted)
    old, new = (list(zip(one.actors, one.moves, strict=True)) for one in (as_it_was, note))
    kept = max(count for count in range(len(old) + 1) if old[:count] == new[:count])
    if desk.rows().filter(parent=row, ply__gt=kept).exists():
        raise Refusal(
            "illegal", "Other notes, perhaps deleted ones, hang on those moves. Add a new variation instead."
        )
    return {"moves": note.moves, "actors": note.actors, "steps": steps}


def _reorder(desk: Desk, row: models.Note, place: int) -> None:
    """Makes it the `place`-th of the viewer's variations from its position, counting from 0."""
    if not row.moves:
        raise Refusal("bad_request", "place: Only a variation has one.")
    _join_rivals(desk, row)
    rows = desk.visible()
    # Where the parent's own moves go on from here, they become a variation like the others.
    parent = rows.get(row.parent_id or 0)
    if parent and row.ply and row.ply < len(parent.moves) and desk.may_arrange(parent):
        _split(desk, parent, row.ply)
        rows = desk.visible()
    fork = _tree(desk, desk.notes(rows), joins_twins=True).lines[row.pk][0]
    # Twins are shown as one, so they move as one.
    beginning = ([rows.get(pk) for pk, ply in child.sources if ply == 1] for child in fork.children)
    own = ([one for one in group if one and desk.may_arrange(one)] for group in beginning)
    groups = [group for group in own if group]
    moved = next(group for group in groups if row in group)
    groups.remove(moved)
    groups.insert(place, moved)
    rivals = [rival for group in groups for rival in group]
    for rival, rank in zip(rivals, sorted(rival.rank for rival in rivals), strict=True):
        rival.rank = rank
    models.Note.objects.bulk_update(rivals, ["rank"])
    _tree(desk).check_size()


def _join_rivals(desk: Desk, row: models.Note) -> None:
    """The viewer sees the variations from twin positions as one list, so they must hang in one place."""
    fork, first, *_ = _tree(desk, joins_twins=True).lines[row.pk]
    if fork.twins and first.source and first.source.id == row.pk:
        twins.join(desk, {pk for pk, _ in fork.twins})
        row.refresh_from_db()


def split(desk: Desk, note_id: int, ply: int) -> models.Note:
    with _editing(desk):
        row = _find(desk, note_id)
        # After its last move, only what it says is split off.
        if not 0 < ply < len(row.moves) + access.as_note(row).says_something:
            raise Refusal("stale", f"ply: It must lie between two of the note's {len(row.moves)} moves.")
        return _split(desk, row, ply)


def _split(desk: Desk, head: models.Note, ply: int) -> models.Note:
    """The moves after `ply` become a note of their own, with all that hangs on them. The tree is the same."""
    _check_room(desk)
    tail = models.Note.objects.get(pk=head.pk)
    tail.pk, tail.parent_id, tail.ply = None, head.pk, ply
    tail.moves, tail.actors = head.moves[ply:], head.actors[ply:]
    tail.steps, tail.key = head.steps and head.steps[ply:], ""
    tail.rank = min(desk.rows().values_list("rank", flat=True)) - 1
    tail.save()
    models.Note.objects.filter(source=head).update(source=tail)  # copies follow the words
    for child in desk.rows().filter(parent=head, ply__gt=ply):
        child.parent_id, child.ply = tail.pk, (child.ply or 0) - ply
        child.save()
    head.moves, head.actors = head.moves[:ply], head.actors[:ply]
    head.steps = head.steps and head.steps[:ply]
    head.text, head.html, head.glyphs, head.marks, head.commands = "", "", [], [], {}
    head.save()
    return tail


def delete(desk: Desk, note_id: int) -> None:
    """Takes along what hangs on it. Outside a study, other people keep their own."""
    with _editing(desk):
        _find(desk, note_id)
        rows, below = desk.visible(), {note_id}
        for note in desk.notes(rows):
            if note.parent in below:
                below.add(note.id)
        doomed = [pk for pk in below if pk in rows and desk.may_arrange(rows[pk])]
        desk.rows().filter(pk__in=doomed).update(deleted_with=note_id)


def restore(desk: Desk, note_id: int) -> models.Note:
    with _editing(desk):
        row = _find(desk, note_id, deleted_with=note_id)
        gone = desk.rows().filter(deleted_with=note_id)
        _check_room(desk, len(ids := set(gone.values_list("pk", flat=True))))
        gone.update(deleted_with=None)
        twins.join(desk, ids)  # its moves may have been played again
        row.refresh_from_db()
    return row


def share_all(user: User, desk: Desk, given: Mapping[str, Any]) -> None:
    check_member(user, "write notes")
    with _editing(desk):
        audiences.choose(desk, given)
