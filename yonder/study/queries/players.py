"""Which seats are one player's, in the club's matches and under any of their names in imports."""

from django.db.models import Q, QuerySet

from records.match.refusal import Refusal
from records.models import Match, Seat
from yonder.accounts.models import User
from yonder.play.queries import imported_names, search
from yonder.study.models import OtherName
from yonder.web import sizes


def names_in(player: str) -> list[str]:
    """Semicolons part them, as a name in a file often has a comma."""
    given = [name.strip() for name in player.split(";") if name.strip()]
    if len(given) > sizes.NAMES:
        raise Refusal("bad_request", "Give at most {most} names.", field="player", most=sizes.NAMES)
    if any(len(name) > sizes.NAME for name in given):
        raise Refusal("bad_request", "A name has at most {most} characters.", field="player", most=sizes.NAME)
    return given


def _names_of(member: User) -> list[str]:
    # A former name may be someone else's by now.
    former = [name for name in member.former_names if not User.objects.filter(username__iexact=name).exists()]
    return [member.username, *former, *OtherName.objects.filter(user=member).values_list("name", flat=True)]


def seats_of(
    given: list[str], side: int | None, listed: QuerySet[Match], viewer_id: int | None
) -> QuerySet[Seat]:
    """A member's name stands for all of theirs. Any other is looked for in imports, as in the archive."""
    theirs = Q()
    for name in given:
        if member := search.member_called(name, viewer_id):
            theirs |= Q(user=member.pk) | imported_names.seats_called_exactly(_names_of(member))
        else:
            theirs |= imported_names.seats_called(name, listed)
    return Seat.objects.filter(theirs if side is None else theirs & Q(number=side)).order_by()
