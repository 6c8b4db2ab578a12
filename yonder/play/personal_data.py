from django.db.models import Q

from records.formats import origin
from records.models import IMPORTED, Event, Match, Seat, StoredPlan, Vacation
from yonder.accounts.models import User
from yonder.accounts.user_relations import Mentions, UserRelation, delete, ids, keep
from yonder.play.models import ChatMessage, Notepad

RELATIONS = [
    UserRelation(ChatMessage, "author", delete, "chat", "match room text at"),
    UserRelation(Notepad, "user", delete, "notepads", "match text"),
    UserRelation(Seat, "user", keep, "seats", "match match__game match__status match__created_at number"),
    UserRelation(StoredPlan, "seat__user", delete, "plans", "seat__match seq lines"),
    UserRelation(Vacation, "user", delete, "vacations", "began until"),
]


def mentions(user: User, name: str) -> Mentions:
    own, written = own_matches(user, name), ChatMessage.objects.filter(author=user)
    yield Match.objects.filter(pk__in=own), "event tags"
    yield Seat.objects.filter(match__in=own), "alias"
    yield Notepad.objects.filter(match__in=own), "text"
    yield (
        ChatMessage.objects.filter(
            Q(match__in=own | ids(written, "match")) | Q(room__in=ids(written, "room") - {""})
        ),
        "text",
    )


def own_matches(user: User, name: str) -> set[str]:
    played = ids(user.seats.all(), "match")
    return played | ids(Match.objects.filter(creator=user), "pk") | _copies(played, name)


def _copies(played: set[str], name: str) -> set[str]:
    """Their matches that were exported and imported again: JSON keeps the hashes, and the rest name it."""
    named = Match.objects.filter(IMPORTED, seats__alias=name)
    first_hashes = Event.objects.filter(match__in=played, seq=1).values("hash")
    tagged = named.values_list("pk", "tags")
    by_tag = {pk for pk, tags in tagged if origin.match_named(dict(tags or ())) in played}
    return by_tag | ids(Event.objects.filter(match__in=named, seq=1, hash__in=first_hashes), "match")
