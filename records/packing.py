"""A log that is already folded, as bytes from which each part is unpacked only when it is needed."""

import io
import pickle
import zlib
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple, cast

from games import Actor
from records import log_nodes
from records.log import Log
from records.match.events import LogEvent
from records.match.fold import apply
from records.match.state import MatchState, Position, Terms

PART = 64  # events
QUICKEST = 1  # of zlib's levels


class Packed(NamedTuple):
    first: LogEvent  # it makes the terms, which hold the game and cannot be pickled
    seq: int
    parts: list[bytes]
    keys: bytes
    nodes: bytes


def pack(log: Log) -> bytes:
    """For a match that is over. It fails for a plug-in whose states do not survive pickling."""
    parts = [_pack_part(log.history[start : start + PART]) for start in range(0, log.seq, PART)]
    keys, nodes = (zlib.compress(one, QUICKEST) for one in (pickle.dumps(log.keys), log_nodes.drawn(log)))
    content = pickle.dumps(Packed(log.at(1).event, log.seq, parts, keys, nodes))
    pairs = zip(log.history, PackedLog(content).history, strict=True)
    if any(own.state != unpacked.state for own, unpacked in pairs):  # as with a marker made by `object()`
        raise pickle.PicklingError("A state is not the same once it is unpacked.")
    return content


def _pack_part(states: Sequence[MatchState]) -> bytes:
    """What lies before the part is only named, or each part would hold the whole match."""
    first = states[0].seq

    class PartPickler(pickle.Pickler):
        def persistent_id(self, value: Any) -> tuple[str, int] | None:
            kind = type(value)
            if kind is Position and (seq := value.move.seq if value.move else 1) < first:
                return "position", seq
            if kind is MatchState and value.seq < first:
                return "state", value.seq
            return ("terms", 0) if kind is Terms else None

    PartPickler(file := io.BytesIO()).dump(states)
    return zlib.compress(file.getvalue(), QUICKEST)


class Deferred:
    """Stands for a state or a position, which is unpacked when it is first looked at."""

    __slots__ = ("unpack",)

    def __init__(self, unpack: Callable[[], object]) -> None:
        self.unpack = unpack

    def __getattr__(self, name: str) -> Any:
        return getattr(self.unpack(), name)


class PackedPart:
    """It refers only to earlier parts, so a log has no cycles and is freed as soon as it is dropped."""

    def __init__(self, content: bytes, terms: Terms, earlier: Sequence["PackedPart"]) -> None:
        self.content, self.terms, self.earlier = content, terms, earlier

    @cached_property
    def states(self) -> list[MatchState]:
        unpickler = pickle.Unpickler(io.BytesIO(zlib.decompress(self.content)))
        unpickler.persistent_load = self._named  # type: ignore[method-assign]
        return cast(list[MatchState], unpickler.load())

    def at(self, seq: int) -> MatchState:
        return self.states[(seq - 1) % PART]

    def _named(self, name: tuple[str, int]) -> object:
        kind, seq = name
        if kind == "terms":
            return self.terms
        state = partial(self.earlier[(seq - 1) // PART].at, seq)
        return Deferred(state if kind == "state" else lambda: state().position)


class PackedLog(Log):
    """Equal to the log that was packed. Give it only bytes from `pack`, as a pickle can run code."""

    def __init__(self, content: bytes) -> None:
        self.packed: Packed = pickle.loads(content)
        terms, parts = apply(None, self.packed.first).terms, list[PackedPart]()
        for part in self.packed.parts:
            parts.append(PackedPart(part, terms, parts[:]))
        before_last = range(1, self.packed.seq)
        deferred: list[Any] = [Deferred(partial(parts[(seq - 1) // PART].at, seq)) for seq in before_last]
        self.history, self.told = [*deferred, parts[-1].at(self.packed.seq)], {}

    @cached_property
    def keys(self) -> dict[tuple[Actor | None, str], LogEvent]:  # type: ignore[override]
        return pickle.loads(zlib.decompress(self.packed.keys))  # type: ignore[no-any-return]

    def open_nodes(self) -> bytes | None:
        """`log_nodes.drawn`, unless an arbiter has put the match back into play."""
        return zlib.decompress(self.packed.nodes) if self.seq == self.packed.seq else None
