from django.db.models import Q

from records.models import Match, Seat
from yonder.accounts.models import User
from yonder.accounts.user_relations import Mentions, Rows, UserRelation, blank, delete, ids, keep
from yonder.play.models import ChatMessage
from yonder.tournaments.actions import particulars
from yonder.tournaments.models import (
    DETAILS,
    Decision,
    Entry,
    EntryPlayer,
    FreeHours,
    Pairing,
    PastResult,
    RegisteredPlayer,
    Round,
    Series,
    Tournament,
)
from yonder.tournaments.pairings import room_of

ENTRY = "tournament tournament__name number rating status byes"
BOARD = "pairing__round__tournament pairing__round__number written date"

OWN = " ".join(DETAILS)


def _erase_details(entries: Rows) -> None:
    particulars.forget(entries.exclude(tournament__report={}).order_by("tournament"))
    blank(*DETAILS)(entries)


RELATIONS = [
    UserRelation(RegisteredPlayer, "player__user", delete, "register", f"rating {OWN}"),
    UserRelation(Series, "organiser", keep, "series-organised", "id name best"),
    UserRelation(
        Entry, "memberships__player__user", _erase_details, "entries", f"{ENTRY} {OWN}", (("name", "name"),)
    ),
    UserRelation(Entry, "captain__user", keep, "entries-as-captain", ENTRY, (("name", "name"),)),
    UserRelation(EntryPlayer, "player__user", keep),
    UserRelation(PastResult, "first__user", keep, "imported-boards-as-first", BOARD),
    UserRelation(PastResult, "second__user", keep, "imported-boards-as-second", BOARD),
    UserRelation(FreeHours, "user", delete, "free-hours", "zone hours"),
    UserRelation(Tournament, "organiser", keep, "tournaments-organised", "id name game format created_at"),
    UserRelation(
        Tournament.arbiters.through, "user", delete, "tournaments-arbitrated", "tournament tournament__name"
    ),
    UserRelation(Tournament.co_organisers.through, "user", delete),  # the download has their leagues
    UserRelation(
        Decision, "by", keep, "decisions", "tournament at kind", (("summary", "text"), ("reason", "why"))
    ),
]


def mentions(user: User, name: str) -> Mentions:
    run = ids(Tournament.objects.filter(Q(organiser=user) | Q(arbiters=user)), "pk")
    entered = ids(Entry.objects.filter(Entry.has_user(user.pk)), "tournament")
    decided = ids(Decision.objects.filter(by=user), "tournament")
    played = ids(Round.objects.filter(pairings__legs__match__seats__user=user), "tournament")
    visited = ids(Round.objects.filter(pairings__guests__contains=[user.player.pk]), "tournament")
    theirs = Tournament.objects.filter(pk__in=run | entered | decided | played | visited)
    # Locked, or a change that is under way would write the name again.
    held = ids(theirs.select_for_update(no_key=True).order_by("pk"), "pk")
    yield Match.objects.filter(leg__pairing__round__tournament__in=held), "event"
    yield Tournament.objects.filter(pk__in=held), "name trouble"
    yield Series.objects.filter(Q(organiser=user) | Q(tournaments__in=held)), "name"
    yield Decision.objects.filter(tournament__in=held), "reason"
    lists = PastResult.objects.filter(pairing__round__tournament__in=held).exclude(matches=[])
    attached = [match_id for some in lists.values_list("matches", flat=True) for match_id in some]
    sheets = Pairing.objects.filter(round__tournament__in=held).exclude(scoresheet="")
    attached += sheets.values_list("scoresheet", flat=True)
    yield Match.objects.filter(pk__in=attached), "event tags"
    yield Seat.objects.filter(match__in=attached), "alias"
    pairings = ids(Pairing.objects.filter(round__tournament__in=held), "pk")
    rooms = [*(Tournament(pk=pk).room for pk in held), *map(room_of, pairings)]
    yield ChatMessage.objects.filter(room__in=rooms).exclude(room=""), "text"
