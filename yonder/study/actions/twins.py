"""Twins are variations that begin with the same moves. The viewer shows them as one; this stores them so."""

from collections import defaultdict
from collections.abc import Collection

from records.notes.tree import Node, Tree
from yonder.study import models
from yonder.study.access import Reading


def are_alike(reading: Reading, one: models.Note, other: models.Note | None) -> bool:
    """Whether the same people see both, and may arrange both."""
    if other is None or one.source_id or other.source_id:  # a copy is seen no further than its source
        return False
    if (one.visibility, set(one.shared_with)) != (other.visibility, set(other.shared_with)):
        return False
    return one.author_id == other.author_id or (reading.chapter is not None and one.visibility == "public")


def join(reading: Reading, involving: Collection[int]) -> None:
    """Hangs the later of two twins on the earlier, where they part. The viewer's tree stays the same."""
    rows = reading.visible()
    notes = reading.notes(rows)
    tree = Tree([step.event for step in reading.table.log.history], notes, joins_twins=True)
    children: defaultdict[int | None, list[models.Note]] = defaultdict(list)
    for row in reading.rows():
        children[row.parent_id].append(rows.get(row.pk, row))

    def move(row: models.Note, node: Node, back: int = 0) -> None:
        row.parent_id, row.ply = node.source.id if node.source else None, node.ply - back
        children[row.parent_id].append(row)
        row.save(update_fields=["parent", "ply"])

    # Backwards, so that a note is cut only after all that will hang on it have come.
    for note in reversed(notes):
        common = [node for node in tree.lines[note.id][1:] if node.source is not note]
        earlier = {node.source.id for node in common if node.source}
        if not common or note.id not in rows or not any(pk in involving for pk in (note.id, *earlier)):
            continue
        row = rows[note.id]
        if not all(are_alike(reading, row, rows.get(pk)) for pk in earlier):
            continue
        for child in [child for child in children.pop(note.id, ()) if child.parent_id == note.id]:
            if (ply := child.ply or 0) > len(common):
                child.ply = ply - len(common)
                child.save(update_fields=["ply"])
            elif ply:
                move(child, common[ply - 1])
            else:
                move(child, common[0], back=1)
        move(row, common[-1])
        row.moves, row.actors = row.moves[len(common) :], row.actors[len(common) :]
        row.steps = row.steps and row.steps[len(common) :]
        if not row.moves and not note.says_something:
            row.deleted_with = row.pk
        row.save()
