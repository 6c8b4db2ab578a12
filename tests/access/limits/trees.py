"""For each limit on a tree of notes, a way to try a given size."""

import json

from tests.access.limits.tries import Tries

MEMBERS = ("player", "helper", "stranger")


def fill(t, by, **columns):
    """One public note of any size, put there behind the club's back. Only its size is looked at."""
    note = t.stage.cast[by].api(f"matches/{t['finished']}/notes/", seq=3, visibility="public")["id"]
    [(column, value)] = columns.items()
    t.stage.sql(f"UPDATE study_note SET {column} = %s WHERE id = %s", value, note)
    return note


def fill_moves(t, by, count):
    for size in filter(None, [*[1000] * (count // 1000), count % 1000]):
        note = fill(t, by, moves=json.dumps(["g"] * size))
        t.stage.sql("UPDATE study_note SET actors = %s WHERE id = %s", json.dumps([0] * size), note)


def fill_text(t, by, count):
    fill(t, by, text="x" * count)


def fill_notes(t, by, count):
    t.copy("study_note", fill(t, by, text="x"), count)


def last_of(fill_up, members, **one_more):
    """The members share all but one between them, and the owner adds the last."""

    def attempt(t, size):
        t = Tries(t.stage)
        for number, member in enumerate(members):
            fill_up(t, member, (size - 1 + number) // len(members))
        return t.new_note(visibility="public", **one_more)

    return attempt


SIZES = {
    "moves of variations": last_of(fill_moves, ["owner"], moves=["a"]),
    "comments and marks": last_of(fill_text, ["owner"], text="x"),
    "notes in all": last_of(fill_notes, MEMBERS, text="x"),
    "moves of variations in all": last_of(fill_moves, MEMBERS, moves=["a"]),
    "comments and marks in all": last_of(fill_text, MEMBERS, text="x"),
}
