from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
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


def stamp(time: Time) -> str:
    return to_datetime(time).isoformat(timespec="milliseconds").replace("+00:00", "Z")


class Draft(NamedTuple):
    """What happens, before it has a place in the log. The service itself acts as None."""

    kind: str
    actor: Actor | None
    data: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Event:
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
        return {"seq": self.seq, "kind": self.kind, "actor": self.actor, "at": stamp(self.at), **self.data}

    def as_json(self) -> dict[str, Any]:
        return {**self.content(), "hash": self.hash}
