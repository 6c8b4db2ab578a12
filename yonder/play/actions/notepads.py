"""Writing in one's notepad."""

from django.db import transaction

from records.match.refusal import Refusal
from records.table import Table
from yonder.accounts.models import User
from yonder.play.models import Notepad
from yonder.play.queries import private


@transaction.atomic
def write(user: User, table: Table, text: str, replaces: str | None = None) -> None:
    private.own_seat(table, user.pk)
    notepad, _ = Notepad.objects.select_for_update().get_or_create(match_id=table.id, user=user)
    if replaces is not None and notepad.text not in (replaces, text):
        raise Refusal("stale", "Your notepad has been changed on another page.")
    notepad.text = text
    notepad.save(update_fields=["text"])


def pass_on(guest: User, member: User) -> None:
    """Where both have one, the seat has not changed hands."""
    own = Notepad.objects.filter(user=member).values("match")
    Notepad.objects.filter(user=guest).exclude(match__in=own).update(user=member)
