"""Reads and writes files of games without any service."""

import io
import random
from dataclasses import replace

from games import catalog
from records.formats import reading
from records.formats.record import Fault, Record
from records.log import Log
from records.notes import glyphs
from records.notes.checking import Checker
from records.notes.note import TreeNote
from records.notes.tree import Tree
from tests.support.playing import Sitting
from yonder.conformance.playing import random_move

CLOCK = {"initial": 600, "increment": 2}
HOSTILE = (
    '<script>alert(1)</script> <img src=x onerror=alert(1)> } { "&#125;" [%cal Ga1a2]\n[Event "x"]\n% \\'
)


def attempt(content, choices=None):
    """For each game, its record or its fault."""
    found = []
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    for entry in reading.games_in(file, choices):
        try:
            found.append(entry.read())
        except Fault as fault:
            found.append(fault)
    return found


def read(content):
    records = attempt(content)
    assert [fault for fault in records if isinstance(fault, Fault)] == []
    return records


def moves(record):
    return " ".join(event.data["move"] for event in record.events if event.kind == "move")


def shape(record):
    """The tree, without what depends on how it is cut into notes."""

    def said(notes):
        return (
            [note.text for note in notes if note.text],
            [glyphs.number_of(glyph) for note in notes for glyph in note.glyphs],
            sorted(sorted(mark.items()) for note in notes for mark in note.marks),
        )

    nodes = Tree(record.events, record.notes).nodes()
    return [(n.actor, n.move, n.is_main, len(n.children), said(n.leads), said(n.comments)) for n in nodes]


def pinned(slug):
    return (catalog.kit(slug).folder / "pinned.json").read_bytes()


def annotated(sitting, rng, count=25):
    """The record of a match, with random notes on its surviving line."""
    record = Record.of(sitting.log, sitting.seed, sitting.game.sides[: sitting.game.seats])
    tree, game = Tree(record.events), sitting.game
    checker, notes = Checker(Log(record.events), tree), []
    begun = next(node for node in tree.nodes() if node.children and node.children[0].actor != "chance")
    for number in range(1, count + 1):
        node = rng.choice([node for node in tree.nodes() if node.seq >= begun.seq])
        place = (node.source.id, int(node.id.split(".")[1])) if node.source else ()
        note, state = TreeNote(number, node.seq, *place), checker.state_of(node)
        for _ in range(rng.choice([0, 1, 1, 3])):
            if (movers := game.to_move(state)) and (
                move := random_move(game, state, actor := rng.choice(movers), rng)
            ):
                note = replace(note, moves=[*note.moves, move], actors=[*note.actors, actor])
                state = game.play(state, actor, move)
        if not note.moves or rng.random() < 0.3:
            marks = [{"from": "a1", "to": "b2", "colour": "red"}, {"from": "B:c3", "colour": "blue"}]
            note.text, note.marks = (
                rng.choice([HOSTILE, "Good.\n\n*Très* good", "12"]),
                marks[: rng.randrange(3)],
            )
            note.glyphs = rng.sample(["!?", "$140", 14], rng.randrange(3))
        notes.append(checker.hang(note))
    return replace(record, notes=notes)


def played(slug, seed, options=None):
    rng, sitting = (
        random.Random(seed),
        Sitting(slug, options, clock=None if catalog.load(slug).is_race else CLOCK),
    )
    list(sitting.play_at_random(rng, 30))
    if not sitting.match.over:
        sitting.act(0, "resign")
    return annotated(sitting, rng)


def without_added_roster(again, record):
    """Writing completes the Seven Tag Roster, with question marks."""
    added = {name: value for name, value in again.tags.items() if name not in record.tags}
    assert set(added.values()) <= {"?", "????.??.??"}
    return replace(again, tags={name: value for name, value in again.tags.items() if name not in added})
