"""How the start of a file reads, so that a person can correct what was assumed before importing it."""

import io
from collections.abc import Iterator
from itertools import islice
from typing import Any

from games import Game, catalog
from records.formats.choices import Assumed, FileChoices
from records.formats.pgn.tags import scoresheets
from records.formats.reading import FileEntry, games_in
from records.formats.record import Fault, Record, Unreadable
from records.notes.tree import Tree

SIZE = 128 << 10
GAMES, MOVES = 5, 16


def of(start: bytes, choices: FileChoices, assumed: Assumed) -> dict[str, Any]:
    """`start` is the whole file, or more than SIZE bytes of it."""
    if is_cut := len(start) > SIZE:
        # Half a character would look like another encoding.
        start = start[: max(start.rfind(gap, 0, SIZE) for gap in b" \r\n") + 1 or SIZE]
    entries: list[FileEntry] = []
    error = None
    try:
        # All of the start is split, as its first games may not show the encoding.
        for entry in games_in(io.BytesIO(start), choices, assumed):
            if entry.number <= GAMES + 1:
                entries.append(entry)
    except Unreadable as fault:
        error = str(fault)
    whole = entries[:-1] if is_cut else entries
    games = [_summary(entry) for entry in whole[:GAMES]]
    return {"games": games, "has_more": is_cut or len(entries) > GAMES, "error": error}


def _summary(entry: FileEntry) -> dict[str, Any]:
    place = {"game": entry.number, "line": entry.line}
    try:
        record = entry.read()
    except Fault as fault:
        return place | {"line": fault.line, "error": fault.printable}
    moves = list(islice(_moves(record), MOVES + 1))
    return place | {
        "name": _name(record.game),
        "players": list(record.players),
        "event": record.event,
        "moves": " ".join([*moves[:MOVES], "…"] if len(moves) > MOVES else moves),
        "error": None,
    }


def _name(game: Game[Any]) -> str:
    name = catalog.listings()[game.listed_as].name
    return f"{name}, by rules of its own" if game.own_rules() else name


def _moves(record: Record) -> Iterator[str]:
    """The main line, as PGN has it if the game has PGN."""
    tree, kind = Tree(record.events), scoresheets().get(record.game.slug)
    played, node = list(record.events[0].data.get("line", ())), tree.root
    while node is not tree.end and node.children:
        node = node.children[0]
        played.append((node.actor, node.move))
    if not kind:
        yield from (move for actor, move in played if isinstance(actor, int))
        return
    sheet = kind(record.game)
    for index, (actor, move) in enumerate(played):
        text, number, is_numbered = sheet.write(actor, move)
        if text:
            yield f"{number} {text}" if number and (is_numbered or not index) else text
