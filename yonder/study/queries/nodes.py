"""The nodes of a tree as the viewer gets them. Each process keeps those that it has drawn lately."""

from collections.abc import Callable, Mapping, Sequence
from hashlib import blake2b
from typing import Any, NamedTuple

import orjson
from django.core.cache.backends.locmem import LocMemCache

from records import log_nodes
from records.log import Log
from records.notes.note import TreeNote
from records.notes.tree import Tree
from records.packing import PackedLog
from yonder.study.actions.rendering import STEP_FIELDS, Rendering, one_at_a_time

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


def _kept(depends_on: object, draw: Callable[[], bytes]) -> bytes:
    key = blake2b(orjson.dumps(depends_on)).hexdigest()
    with one_at_a_time(key):
        if (drawn := _drawn.get(key)) is None:
            _drawn.set(key, drawn := draw())
    return bytes(drawn)


def of_tree(sight: Sight, notes: Sequence[TreeNote], renderings: Mapping[int, Rendering]) -> orjson.Fragment:
    if not notes:
        return orjson.Fragment(_of_log(sight))
    outline = [(n.id, n.seq, n.parent, n.ply, n.moves, n.actors, n.says_something) for n in notes]
    return orjson.Fragment(_kept([sight.key, outline], lambda: _with_notes(sight, notes, renderings)))


def _of_log(sight: Sight) -> bytes:
    log, as_in_play = sight.log, sight.eyes != "all"
    if isinstance(log, PackedLog) and not as_in_play and (packed := log.open_nodes()):
        return packed
    return _kept(sight.key, lambda: log_nodes.drawn(log, sight.seat, as_in_play))


def _with_notes(sight: Sight, notes: Sequence[TreeNote], renderings: Mapping[int, Rendering]) -> bytes:
    own = {node["id"]: node for node in orjson.loads(_of_log(sight))}
    nodes = []
    for node in Tree([step.event for step in sight.log.history], notes, joins_twins=True).nodes():
        shown: dict[str, Any] = {"id": node.id, "parent": node.parent and node.parent.id, "seq": node.seq}
        if node.source:
            shown |= {"actor": node.actor, "move": node.move, "note": node.source.id, "ply": node.ply}
            shown |= zip(STEP_FIELDS, renderings[node.source.id].steps[node.ply - 1], strict=True)
            shown |= {"twins": node.twins} if node.twins else {}
        else:
            shown |= own[node.id]
        nodes.append(shown | {"comments": [n.id for n in node.comments], "leads": [n.id for n in node.leads]})
    return orjson.dumps(nodes)
