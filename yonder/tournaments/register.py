"""The club's register of people, as it is read."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce, Lower

from records.match.refusal import Refusal
from yonder.accounts.models import PlaceClaim
from yonder.tournaments import access
from yonder.tournaments.models import Entry, RegisteredPlayer
from yonder.tournaments.progress import Progress
from yonder.web.errors import found

MOST_SUGGESTED = 2000


def key_of(name: str) -> str:
    """The same for "Weber, Hugo" and "hugo weber"."""
    return " ".join(sorted(name.replace(",", " ").casefold().split()))


def _may_be(person: RegisteredPlayer, name: str, details: Mapping[str, str]) -> bool:
    """A member is meant only by their very name."""
    if person.player.user_id and (name != person.player.name or not person.player.is_active):
        return False
    fide_id, born = details.get("fide_id", ""), details.get("born", "")
    has_other_id = fide_id and person.fide_id and fide_id != person.fide_id
    return not has_other_id and person.may_be_born(born)


class Register:
    """Read once, for looking up many."""

    def __init__(self) -> None:
        self.by_name: dict[str, list[RegisteredPlayer]] = defaultdict(list)
        self.by_fide_id: dict[str, RegisteredPlayer] = {}
        self.by_player: dict[int, RegisteredPlayer] = {}
        for person in RegisteredPlayer.objects.select_related("player__user").order_by("pk"):
            self.add(person)

    def add(self, person: RegisteredPlayer) -> None:
        self.by_player[person.pk] = person
        self.by_name[key_of(person.player.name)].append(person)
        if person.fide_id:
            self.by_fide_id.setdefault(person.fide_id, person)

    def candidates(
        self, name: str, details: Mapping[str, str], but_not: Iterable[int] = ()
    ) -> list[RegisteredPlayer]:
        """Whoever has that FIDE id, or else those of that name whose id and birth do not say otherwise."""
        known, taken = self.by_fide_id.get(details.get("fide_id", "")), set(but_not)
        named = [one for one in self.by_name.get(key_of(name), ()) if _may_be(one, name, details)]
        return [one for one in ([known] if known else named) if one.pk not in taken]


def check_may_read(user: access.Caller) -> None:
    if not access.may_create(user):
        raise Refusal("forbidden", "Only organisers can use the club's register.")


def person_of(person_id: int) -> RegisteredPlayer:
    people = RegisteredPlayer.objects.select_related("player__user").filter(pk=person_id)
    return found(people, "The register has no such person.")


def search(words: str) -> QuerySet[RegisteredPlayer]:
    """By name, so that duplicates stand together."""
    people = RegisteredPlayer.objects.select_related("player__user").annotate(
        name=Lower(Coalesce("player__user__username", "player__own_name"))
    )
    for word in words.replace(",", " ").split():
        people = people.filter(Q(name__icontains=word) | Q(club__icontains=word) | Q(fide_id=word))
    return people.order_by("name", "pk")


def suggestions(progress: Progress) -> list[RegisteredPlayer]:
    """For the line in which a walk-in is typed."""
    entered = [player.pk for entry in progress.entries.values() for player in entry.players]
    is_wanted = progress.tournament.is_over_the_board and not progress.game.teams
    return list(search("").exclude(pk__in=entered)[:MOST_SUGGESTED]) if is_wanted else []


def lookalikes(person: RegisteredPlayer) -> list[RegisteredPlayer]:
    """Who may be the same person: by FIDE id, or by a name that is nearly the same."""
    known = Register()
    keys = get_close_matches(key_of(person.player.name), known.by_name, 10, 0.75)
    same_id = (one for one in known.by_player.values() if person.fide_id and one.fide_id == person.fide_id)
    found = [*same_id, *(one for key in keys for one in known.by_name[key])]
    return [one for one in dict.fromkeys(found) if one != person and not one.player.user_id]


def entries_of(person: RegisteredPlayer) -> list[Entry]:
    """The latest first."""
    own = Entry.objects.filter(memberships__player=person.player).select_related("tournament")
    return list(own.order_by("-tournament__created_at"))


def shown(person: RegisteredPlayer) -> dict[str, Any]:
    return {
        "id": person.pk,
        "url": f"/register/{person.pk}/",
        "name": person.player.name,
        "is_member": bool(person.player.user_id),
        "rating": person.rating,
    } | person.details


def invitation_of(person: RegisteredPlayer) -> str | None:
    claim = PlaceClaim.objects.filter(player=person.player).first()
    return claim.get_absolute_url() if claim else None


def whole(person: RegisteredPlayer) -> dict[str, Any]:
    return shown(person) | {
        "invitation": invitation_of(person),
        "tournaments": [entry.tournament_id for entry in entries_of(person)],
    }
