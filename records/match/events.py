from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

from games import REFEREE, Actor
from games.core.claims import VERDICTS

FORMAT = 1
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MILLISECOND = timedelta(milliseconds=1)

Time = int  # milliseconds since the epoch


def to_datetime(time: Time) -> datetime:
    return EPOCH + time * MILLISECOND


def to_time(moment: datetime) -> Time:
    return (moment - EPOCH) // MILLISECOND


@lru_cache(maxsize=256)  # an event is stamped for its hash, and again for each who is shown it
def stamp(time: Time) -> str:
    return to_datetime(time).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def read_stamp(text: str) -> Time:
    return to_time(datetime.fromisoformat(text))


class Draft(NamedTuple):
    """What happens, before it has a place in the log. The service itself acts as None."""

    kind: str
    actor: Actor | None
    data: Mapping[str, Any]


def content_of(seq: int, kind: str, actor: Actor | None, data: Mapping[str, Any], at: Time) -> dict[str, Any]:
    return {"seq": seq, "kind": kind, "actor": actor, "at": stamp(at), **data}


@dataclass(frozen=True, slots=True)
class LogEvent:
    seq: int
    kind: str
    actor: Actor | None
    data: Mapping[str, Any]
    at: Time
    hash: str = ""
    # How to know a repeated request. These are stored, but neither hashed nor shown.
    key: str = ""
    request: str = ""

    @property
    def draft(self) -> Draft:
        return Draft(self.kind, self.actor, self.data)

    @property
    def is_verdict(self) -> bool:
        return self.actor == REFEREE and self.data.get("move") in VERDICTS

    def content(self) -> dict[str, Any]:
        """All that the hash covers."""
        return content_of(self.seq, self.kind, self.actor, self.data, self.at)

    def as_json(self) -> dict[str, Any]:
        fields = self.content()
        fields["hash"] = self.hash
        return fields
