"""How large a tree of notes can grow. Each member has a share, and the tree holds several shares.

Nobody counts for more than one share, even with a larger import, so no one member can fill a tree.
Private notes count against their author alone. Only growth is refused, so too large a tree can be cut.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import orjson
from django.db.models import Func, IntegerField, Q, Sum, TextField, Value
from django.db.models.expressions import Combinable
from django.db.models.functions import Cast, Coalesce, Length

from records.match.refusal import Refusal
from records.notes.note import MOST_NOTES, TreeNote
from yonder.accounts.models import User
from yonder.study.access import Reading

SHARES = 3


class Quota(NamedTuple):
    unit: str
    share: int
    of_row: Combinable
    of_note: Callable[[TreeNote], int]

    @property
    def in_all(self) -> int:
        return SHARES * self.share


class Usage(NamedTuple):
    own: int
    in_all: int


def _json_length(column: str) -> Combinable:
    return Length(Cast(column, TextField())) - len("[]")


def _characters(note: TreeNote) -> int:
    return len(note.text) + sum(len(orjson.dumps(part)) for part in (note.marks, note.commands) if part)


QUOTAS = (
    Quota("notes", MOST_NOTES, Value(1), lambda _: 1),
    Quota(
        "moves of variations",
        10_000,
        Func("moves", function="jsonb_array_length", output_field=IntegerField()),
        lambda note: len(note.moves),
    ),
    Quota(
        "characters of comments and marks",
        1_000_000,
        Length("text") + _json_length("marks") + _json_length("commands"),
        _characters,
    ),
)


def _usage(reading: Reading, member_id: int) -> list[Usage]:
    """For each quota. A bot's notes count as its owner's."""
    sums: dict[str, Any] = {}
    for number, quota in enumerate(QUOTAS):
        sums[f"all_{number}"] = Sum(quota.of_row)
        sums[f"shown_{number}"] = Sum(quota.of_row, filter=~Q(visibility="private"), default=0)
    kept = reading.rows().filter(deleted_with=None).order_by()
    members: list[Any] = list(kept.values(member=Coalesce("author__owner", "author")).annotate(**sums))
    return [
        Usage(
            own=sum(one[f"all_{number}"] for one in members if one["member"] == member_id),
            in_all=sum(min(one[f"shown_{number}"], quota.share) for one in members),
        )
        for number, quota in enumerate(QUOTAS)
    ]


@contextmanager
def enforced(reading: Reading) -> Iterator[None]:
    """Around a change to notes, within its transaction."""
    owner_id = User.objects.filter(pk=reading.user_id or 0).values_list("owner", flat=True).first()
    member_id = owner_id or reading.user_id or 0
    earlier = _usage(reading, member_id)
    yield
    for quota, before, after in zip(QUOTAS, earlier, _usage(reading, member_id), strict=True):
        if after.own > max(quota.share, before.own):
            raise Refusal(
                "too_large",
                "One member has room for {share:,} {unit} here.",
                share=quota.share,
                unit=quota.unit,
            )
        if after.in_all > max(quota.in_all, before.in_all):
            raise Refusal(
                "too_large",
                "There is room here for {in_all:,} shared {unit} in all.",
                in_all=quota.in_all,
                unit=quota.unit,
            )


def check_copy(notes: Sequence[TreeNote]) -> None:
    """An import or a copy may bring a whole tree."""
    for quota in QUOTAS:
        if (size := sum(map(quota.of_note, notes))) > quota.in_all:
            raise Refusal(
                "too_large",
                "A game has room for {in_all:,} {unit}, and this has {size:,}.",
                in_all=quota.in_all,
                unit=quota.unit,
                size=size,
            )
