"""What the replay viewer is sent: a match's tree, and any position in it or beyond it."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from games import Actor, Game, key_of, lines, pictures
from games.core.game import View
from records import disclosure, states
from records.exercises.judging import wins
from records.log import Log
from records.match.refusal import Refusal
from records.notes import glyphs
from records.notes.checking import play_out
from records.notes.note import TreeNote, known_fields
from records.notes.tree import Tree
from yonder.accounts.models import User
from yonder.study import models
from yonder.study.access import Reading, as_note
from yonder.study.actions import rendering
from yonder.study.models import CONTENT
from yonder.study.queries import homework, nodes, played, readings
from yonder.web import limits

EYES = ("all", "seat", "spectator")
NOTE_FIELDS = ("id", "seq", "parent", "ply", "moves", "actors", "visibility", "is_plain", *CONTENT)

DEPTH = 40  # moves, those of chance included


def shown_notes(
    reading: Reading, notes: Sequence[TreeNote], rows: Mapping[int, models.Note]
) -> list[dict[str, Any]]:
    """Only its author is told with whom a note is shared."""
    ids = {pk for row in rows.values() if reading.wrote(row) for pk in row.shared_with}
    names = dict(User.objects.filter(pk__in=ids).values_list("pk", "username"))

    def about(row: models.Note | None) -> dict[str, Any]:
        is_own = bool(row and reading.wrote(row))
        return {
            "author": row and row.author and row.author.username,
            "credit": row.credit if row else "",
            "shared_with": [names[pk] for pk in row.shared_with if pk in names] if row and is_own else [],
            "is_own": is_own,
            "may_arrange": bool(row and reading.may_arrange(row)),
        }

    return [{name: getattr(note, name) for name in NOTE_FIELDS} | about(rows.get(note.id)) for note in notes]


def visible_notes(reading: Reading) -> list[dict[str, Any]]:
    rows = reading.visible()
    return shown_notes(reading, reading.notes(rows), rows)


def shown_note(reading: Reading, row: models.Note) -> dict[str, Any]:
    return shown_notes(reading, [as_note(row)], {row.pk: row})[0]


def viewpoint(reading: Reading, query: Mapping[str, Any]) -> tuple[int | None, str]:
    """The seat and the eyes. While there are secrets, they are the viewer's own whatever is asked."""
    if not disclosure.is_open(reading.table.log):
        seat = reading.table.viewing_seat(reading.user_id)
        return seat, "spectator" if seat is None else "seat"
    return _chosen_viewpoint(reading.table.log.match.game, query)


def _chosen_viewpoint(game: Game[Any], query: Mapping[str, Any]) -> tuple[int | None, str]:
    seat, eyes = query.get("seat") or 0, query.get("eyes", "all") if game.has_secrets else "all"
    if seat not in range(game.seats):
        raise Refusal("bad_request", "The seats are 0 to {number}.", field="seat", number=game.seats - 1)
    return None if eyes == "spectator" else seat, eyes


def view_of(game: Game[Any], state: Any, seat: int | None, eyes: str) -> View:
    return (game.open_view if eyes == "all" else game.view)(state, seat)


def tree(reading: Reading, query: Mapping[str, Any]) -> dict[str, Any]:
    rows, (seat, eyes) = reading.visible(), viewpoint(reading, query)
    log = reading.table.log.until_now()
    notes = [note for note in reading.notes(rows) if note.seq <= log.seq]
    game, is_open = log.match.game, disclosure.is_open(log)
    renderings = rendering.complete(reading.match_id, log, notes, rows)
    listed = shown_notes(reading, notes, rows)
    for note in listed:
        note["html"] = renderings[note["id"]].html
        note["signs"] = [glyphs.sign_of(glyph) for glyph in note["glyphs"]]
    state = states.for_everyone(reading.table, log.match)
    return {
        "state": {
            name: state[name] for name in ("id", "status", "seq", "head", "seats", "retired", "outcome")
        },
        "is_open": is_open,
        "line": log.at(1).event.data.get("line", []) if is_open else [],
        "first_number": game.move_number(log.at(1).state),
        "nodes": nodes.of_tree(nodes.Sight(reading.table.id, log, seat, eyes), notes, renderings),
        "notes": listed,
        "viewer": reading.user_id,
        "audience": readings.shown_audience(reading) if reading.user_id and not reading.chapter else None,
    }


def match_position(reading: Reading, query: Mapping[str, Any]) -> dict[str, Any]:
    log = reading.table.log
    at = _event_reaching(log, query["reaching"]) if "reaching" in query else query.get("at", log.seq)
    if not 1 <= at <= log.seq:
        raise Refusal("bad_request", "The events of this match are 1 to {seq}.", field="at", seq=log.seq)
    game, state, (seat, eyes) = log.match.game, log.at(at).state, viewpoint(reading, query)
    if disclosure.is_open(log):
        earlier = (one.state for one in islice(log.at(at).position.backwards(), 1, None))
        return position(game, state, query, reading.user_id, earlier) | {"at": at}
    if query.get("moves"):
        raise Refusal("not_allowed", "This game has secrets, so variations wait until the match is over.")
    scene = pictures.scene(game, view_of(game, state, seat, eyes))
    return {"seat": seat, "to_move": game.to_move(state), "legal_moves": [], "picks": [], "scene": scene}


def _event_reaching(log: Log, key: str) -> int:
    """The move after which the match first had one of the explorer's positions."""
    opening = list(log.match.position.backwards())[::-1][:DEPTH] if disclosure.is_open(log) else []
    for reached in opening:
        if key_of(log.match.game, reached.state) == key:
            return reached.move.seq if reached.move else 1
    raise Refusal("not_found", "That position is not in this match.")


def position(
    game: Game[Any], state: Any, query: Mapping[str, Any], user_id: int | None, earlier: Iterable[Any] = ()
) -> dict[str, Any]:
    """The position after the query's moves, in a game with nothing left to hide.

    `earlier` has the states that led to `state`, the latest first.
    """
    fields, (seat, eyes) = known_fields(query), _chosen_viewpoint(game, query)
    steps, states = play_out(game, state, fields.get("moves", ()), fields.get("actors", ()))
    state = states[-1]
    movers = game.to_move(game.reopened(state))
    if seat is not None and not game.has_secrets:
        seat = _nearest_mover(game, movers, seat)
    moves = list(game.moves(state, seat)) if seat is not None and seat in movers else []
    is_homework = bool(query.get("explore")) and homework.is_on_line(
        user_id, game, lambda: [*reversed([*earlier]), *states]
    )
    explores = query.get("explore") and not is_homework
    last = None
    if steps:
        last = lines.described(game, states[-2], *steps[-1]) | {"wins": wins(game, state, steps[-1].actor)}
    return {
        "seat": seat,
        "to_move": movers,
        "legal_moves": moves,
        "picks": [
            step._asdict() | {"text": "" if step.move == lines.DRAW else game.describe(state, *step)}
            for step in lines.picks(game, state)
        ],
        "scene": pictures.scene(game, view_of(game, state, seat, eyes), moves),
        "outcome": game.outcome(state),
        "last": last,
        "key": key_of(game, state) if explores else None,
        "setup": game.write_position(state) if game.notation else None,
        "played": played.moves_from(game, state, user_id, query) if explores else None,
        "unexplored": homework.IN_HOMEWORK if is_homework else None,
    }


def _nearest_mover(game: Game[Any], movers: Sequence[Actor], seat: int) -> int:
    """The seat itself if it is to move, else one at its board, else any."""
    beside = next((board.seats for board in pictures.art(game).boards if seat in board.seats), ())
    return next((other for other in (seat, *beside, *range(game.seats)) if other in movers), seat)


def picture(reading: Reading, query: Mapping[str, Any], caller: object = None) -> str:
    """A node, or the position some moves beyond it, as an SVG document with the notes' marks."""
    log, (seat, eyes) = reading.table.log, viewpoint(reading, query)
    notes = reading.notes()
    if not query.get("node", "").startswith("n"):  # a position of the match itself needs no variations
        notes = [note for note in notes if note.parent is None and not note.moves]
    grown = Tree([step.event for step in log.history], notes, joins_twins=True)
    node, game = grown.find(query["node"]) if "node" in query else grown.end, log.match.game
    limits.REPLAYS.hit(caller, amount=len(line := node.line()) // limits.MOVES_A_REPLAY)
    state = lines.follow(game, log.at(node.seq).state, line)
    marks = [mark for note in node.comments for mark in note.marks]
    if (moves := query.get("moves", "").split()) and disclosure.is_open(log):
        state, marks = play_out(game, state, known_fields({"moves": moves})["moves"])[1][-1], []
    title = f"{game.name}: {' – '.join(reading.table.names)}"
    return pictures.picture(game, view_of(game, state, seat, eyes), marks=marks, title=title)
