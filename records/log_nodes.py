"""The nodes that a log's own moves make in its tree, as a viewer is sent them."""

from typing import Any

import orjson

from records import disclosure, timing
from records.log import Log
from records.notes.tree import Tree

EVENT_FIELDS = ("actor", "move", "text", "concerns", "is_claim")


def drawn(log: Log, seat: int | None = None, as_in_play: bool = False) -> bytes:
    """As JSON: each before its children, and without notes."""
    is_open, spent, left = disclosure.is_open(log), timing.spent(log), timing.left(log)
    nodes = []
    for node in Tree([step.event for step in log.history]).nodes():
        event = disclosure.event(log, node.seq, seat, as_in_play)
        shown: dict[str, Any] = {"id": node.id, "parent": node.parent and node.parent.id, "seq": node.seq}
        shown |= {name: event[name] for name in EVENT_FIELDS if name in event}
        shown |= {"spent": spent.get(node.seq), "clock": left.get(node.seq)}
        shown |= {"move": node.move} if is_open else {}
        nodes.append(shown | {"main": node.is_main, "comments": [], "leads": []})
    return orjson.dumps(nodes)
