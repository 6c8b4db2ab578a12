"""Who sees a member's notes on a match. Their choice is stored, so that an old page cannot go against it."""

from collections.abc import Mapping, Sequence
from typing import Any

from records.match.refusal import Refusal
from records.notes.note import VISIBILITIES, known_fields
from yonder.accounts.models import User
from yonder.study import models, sharing
from yonder.study.access import Desk

PRIVATE: dict[str, Any] = {"visibility": "private", "shared_with": []}


def named(desk: Desk, given: Mapping[str, Any]) -> dict[str, Any]:
    """The columns that a request sets."""
    fields = {name: value for name, value in known_fields(given).items() if name == "visibility"}
    if (names := given.get("shared_with")) is not None:
        fields = {"visibility": "shared"} if names and not fields else fields
        fields["shared_with"] = _readers(desk, names)
    return fields


def _readers(desk: Desk, names: Sequence[str]) -> list[int]:
    """Those who are chosen already stay, even if they could not be added today."""
    present = {
        one.username.lower(): one.pk for one in User.objects.filter(pk__in=chosen(desk)["shared_with"])
    }
    kept = {pk for name, pk in present.items() if name in {one.lower() for one in names}}
    added = sharing.audience(desk.user_id, [name for name in names if name.lower() not in present])
    return sorted(kept | {member.pk for member in added})


def chosen(desk: Desk) -> dict[str, Any]:
    """Until the member has chosen, their latest note's."""
    choice = models.Audience.objects.filter(match=desk.table.id, author=desk.user_id or 0)
    notes = desk.rows().filter(author=desk.user_id or 0, deleted_with=None).order_by("-id")
    return dict(choice.values(*PRIVATE).first() or notes.values(*PRIVATE).first() or PRIVATE)


def shown(desk: Desk) -> dict[str, Any]:
    choice = chosen(desk)
    readers = User.objects.filter(pk__in=choice["shared_with"]).order_by("username")
    return choice | {"shared_with": list(readers.values_list("username", flat=True))}


def choose(desk: Desk, given: Mapping[str, Any]) -> None:
    """For all the member's notes here, and outside a study for those to come."""
    if not (fields := named(desk, given)):
        return
    if not desk.chapter:
        _check_unchanged(desk, given)
        choice = chosen(desk) | fields
        models.Audience.objects.update_or_create(choice, match_id=desk.table.id, author_id=desk.user_id)
    own = desk.rows().filter(author=desk.user_id)
    own.update(**fields)
    sharing.detach_own_copies(own)


def _check_unchanged(desk: Desk, given: Mapping[str, Any]) -> None:
    """Or an old page's list would bring back a reader who has been removed."""
    if "was_shared_with" not in given or not given.get("shared_with"):
        return
    stored = shown(desk)
    readers, *lists = (
        {name.lower() for name in names}
        for names in (stored["shared_with"], given["was_shared_with"], given["shared_with"])
    )
    if stored["visibility"] != "public" and readers not in lists:
        raise Refusal("stale", "The readers were changed in another window. Look at them again.")


def of_new_note(desk: Desk, given: Mapping[str, Any]) -> dict[str, Any]:
    """With `within_choice`, only those see it whom both the request and the member's choice admit."""
    if desk.chapter:
        return PRIVATE | {"visibility": "public"} | named(desk, given)
    if not given.get("within_choice"):
        return PRIVATE | named(desk, given)
    choice = chosen(desk)
    asked = given.get("visibility", "private")
    visibility = min(asked, choice["visibility"], key=VISIBILITIES.index)
    if visibility != "shared":
        return PRIVATE | {"visibility": visibility}
    if choice["visibility"] == "public":
        return PRIVATE | named(desk, given)
    readers = User.objects.filter(pk__in=choice["shared_with"])
    if asked == "shared":
        readers = readers.filter(username__in=given.get("shared_with", ()))
    return {"visibility": "shared", "shared_with": list(readers.values_list("pk", flat=True))}
