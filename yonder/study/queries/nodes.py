"""The nodes of a tree as the viewer gets them. Each process keeps those that it has drawn lately."""

from collections.abc import Callable, Mapping, Sequence
from hashlib import blake2b
from typing import Any, NamedTuple

import orjson
from django.core.cache.backends.locmem import LocMemCache

from records import disclosure, timing
from records.log import Log
from records.notes.note import TreeNote
from records.notes.tree import Tree
from yonder.study.actions.rendering import STEP_FIELDS, Rendering, one_at_a_time

EVENT_FIELDS = ("actor", "move", "text", "concerns", "is_claim")

_drawn = LocMemCache("trees", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 48}})


class Sight(NamedTuple):
    """A log, through someone's eyes."""

    match_id: str
    log: Log
    seat: int | None
    eyes: str

    @property
    def key(self) -> tuple[Any, ...]:
        return self.match_id, self.log.match.event.hash, self.seat, self.eyes


def _kept(depends_on: object, draw: Callable[[], Any]) -> bytes:
    key = blake2b(orjson.dumps(depends_on)).hexdigest()
    with one_at_a_time(key):
        if (drawn := _drawn.get(key)) is None:
            _drawn.set(key, drawn := orjson.dumps(draw()))
    return bytes(drawn)


def of_tree(sight: Sight, notes: Sequence[TreeNote], renderings: Mapping[int, Rendering]) -> orjson.Fragment:
    outline = [(n.id, n.seq, n.parent, n.ply, n.moves, n.actors, n.says_something) for n in notes]
    return orjson.Fragment(_kept([sight.key, outline], lambda: _draw_tree(sight, notes, renderings)))


def _draw_tree(sight: Sight, notes: Sequence[TreeNote], renderings: Mapping[int, Rendering]) -> list[Any]:
    events = orjson.loads(_kept(sight.key, lambda: _draw_events(sight)))
    nodes = []
    for node in Tree([step.event for step in sight.log.history], notes, joins_twins=True).nodes():
        shown: dict[str, Any] = {"id": node.id, "parent": node.parent and node.parent.id, "seq": node.seq}
        if node.source:
            shown |= {"actor": node.actor, "move": node.move, "note": node.source.id, "ply": node.ply}
            shown |= zip(STEP_FIELDS, renderings[node.source.id].steps[node.ply - 1], strict=True)
            shown |= {"twins": node.twins} if node.twins else {}
        else:
            shown |= events[node.id] | {"main": node.is_main}
        nodes.append(shown | {"comments": [n.id for n in node.comments], "leads": [n.id for n in node.leads]})
    return nodes


def _draw_events(sight: Sight) -> dict[str, Any]:
    """The log's own nodes, by id."""
    log = sight.log
    is_open, spent, left = disclosure.is_open(log), timing.spent(log), timing.left(log)
    drawn = {}
    for node in Tree([step.event for step in log.history]).nodes():
        event = disclosure.event(log, node.seq, sight.seat, as_in_play=sight.eyes != "all")
        shown = {name: event[name] for name in EVENT_FIELDS if name in event}
        shown |= {"spent": spent.get(node.seq), "clock": left.get(node.seq)}
        drawn[node.id] = shown | ({"move": node.move} if is_open else {})
    return drawn
