"""Who sees a member's notes on a match. Their choice is stored, so that an old page cannot go against it."""

from collections.abc import Mapping, Sequence
from typing import Any

from records.match.refusal import Refusal
from records.notes.note import VISIBILITIES, known_fields
from yonder.accounts.models import User
from yonder.study import models
from yonder.study.access import Reading
from yonder.study.actions import sharing
from yonder.study.queries.readings import PRIVATE, chosen_audience, shown_audience


def named(reading: Reading, given: Mapping[str, Any]) -> dict[str, Any]:
    """The columns that a request sets."""
    fields = {name: value for name, value in known_fields(given).items() if name == "visibility"}
    if (names := given.get("shared_with")) is not None:
        fields = {"visibility": "shared"} if names and not fields else fields
        fields["shared_with"] = _readers(reading, names)
    return fields


def _readers(reading: Reading, names: Sequence[str]) -> list[int]:
    present = set(User.objects.filter(pk__in=chosen_audience(reading)["shared_with"]))
    return sorted(member.pk for member in sharing.audience(reading.user_id, names, present))


def choose(reading: Reading, given: Mapping[str, Any]) -> None:
    """For all the member's notes here, and outside a study for those to come."""
    if not (fields := named(reading, given)):
        return
    if not reading.chapter:
        _check_unchanged(reading, given)
        choice = chosen_audience(reading) | fields
        models.Audience.objects.update_or_create(choice, match_id=reading.table.id, author_id=reading.user_id)
    own = reading.rows().filter(author=reading.user_id)
    own.update(**fields)
    sharing.detach_own_copies(own)


def _check_unchanged(reading: Reading, given: Mapping[str, Any]) -> None:
    """Or an old page's list would bring back a reader who has been removed."""
    if "was_shared_with" not in given or not given.get("shared_with"):
        return
    stored = shown_audience(reading)
    readers, *lists = (
        {name.lower() for name in names}
        for names in (stored["shared_with"], given["was_shared_with"], given["shared_with"])
    )
    if stored["visibility"] != "public" and readers not in lists:
        raise Refusal("stale", "The readers were changed in another window. Look at them again.")


def of_new_note(reading: Reading, given: Mapping[str, Any]) -> dict[str, Any]:
    """With `within_choice`, only those see it whom both the request and the member's choice admit."""
    if reading.chapter:
        return PRIVATE | {"visibility": "public"} | named(reading, given)
    if not given.get("within_choice"):
        return PRIVATE | named(reading, given)
    choice = chosen_audience(reading)
    asked = given.get("visibility", "private")
    visibility = min(asked, choice["visibility"], key=VISIBILITIES.index)
    if visibility != "shared":
        return PRIVATE | {"visibility": visibility}
    if choice["visibility"] == "public":
        return PRIVATE | named(reading, given)
    readers = User.objects.filter(pk__in=choice["shared_with"])
    if asked == "shared":
        readers = readers.filter(username__in=given.get("shared_with", ()))
    return {"visibility": "shared", "shared_with": list(readers.values_list("pk", flat=True))}
