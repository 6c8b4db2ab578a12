"""The club's register of people, as it is read."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cache
from typing import Any

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce, Lower

import games
from records.match.refusal import Refusal
from yonder.accounts.models import PlaceClaim
from yonder.tournaments import access
from yonder.tournaments.models import Entry, EntryPlayer, RegisteredPlayer, Tournament
from yonder.web.errors import found

MOST_SUGGESTED = 20
LAST_CASED = 0x1E9FF  # no later character has capitals
NAME = Coalesce("player__user__username", "player__own_name")


def key_of(name: str) -> str:
    """The same for "Weber, Hugo" and "hugo weber"."""
    return " ".join(sorted(name.replace(",", " ").casefold().split()))


def _keys(*only: Q) -> dict[int, str]:
    """By id. They are worked out here, as the database folds case in its own way."""
    people = RegisteredPlayer.objects.annotate(name=NAME).filter(*only)
    return {pk: key_of(name) for pk, name in people.values_list("pk", "name")}


@cache
def _odd_letters() -> str:
    """Those, such as ß, that are neither a folded letter nor its capital."""
    letters = (one for one in map(chr, range(LAST_CASED + 1)) if one != one.casefold())
    return "".join(one for one in letters if one != one.casefold().upper() or one.casefold()[1:])


def _may_have(keys: Iterable[str]) -> Q:
    """Lets the database leave out most names. One must have a key's longest word, or an odd letter."""
    words = (max(key.split(), key=len) for key in keys if key)
    spelt = ("".join(f"({re.escape(one)}|{re.escape(one.upper())})" for one in word) for word in words)
    return Q(name__regex="|".join([*spelt, f"[{_odd_letters()}]"]))


def _may_be(person: RegisteredPlayer, name: str, details: Mapping[str, str]) -> bool:
    """A member is meant only by their very name."""
    if person.player.user_id and (name != person.player.name or not person.player.is_active):
        return False
    fide_id, born = details.get("fide_id", ""), details.get("born", "")
    has_other_id = fide_id and person.fide_id and fide_id != person.fide_id
    return not has_other_id and person.may_be_born(born)


class Register:
    """Read once, for looking up many."""

    def __init__(self, *only: Q) -> None:
        self.by_name: dict[str, list[RegisteredPlayer]] = defaultdict(list)
        self.by_fide_id: dict[str, RegisteredPlayer] = {}
        self.by_player: dict[int, RegisteredPlayer] = {}
        for person in RegisteredPlayer.objects.filter(*only).select_related("player__user").order_by("pk"):
            self.add(person)

    @classmethod
    def around(cls, names: Iterable[str], given: Mapping[str, Any]) -> "Register":
        """The part of it that can answer for these names, and for the FIDE id or number that is given."""
        keys = set(map(key_of, names))
        named = (pk for pk, key in _keys(_may_have(keys)).items() if key in keys)
        wanted = Q(pk__in=[given.get("person", 0), *named])
        return cls(wanted | Q(fide_id=given["fide_id"]) if given.get("fide_id") else wanted)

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
    people = RegisteredPlayer.objects.select_related("player__user").annotate(name=Lower(NAME))
    for word in words.replace(",", " ").split():
        people = people.filter(Q(name__icontains=word) | Q(club__icontains=word) | Q(fide_id=word))
    return people.order_by("name", "pk")


def suggestions(tournament: Tournament, words: str) -> list[dict[str, str]]:
    """For the line in which a walk-in is typed."""
    if not tournament.is_over_the_board or games.load(tournament.game, tournament.options).teams:
        return []
    entered = EntryPlayer.objects.filter(entrant__tournament=tournament).values("player")
    people = search(words).exclude(pk__in=entered)[:MOST_SUGGESTED]
    return [{"line": f"{one.player.name} #{one.pk}", "hint": one.hint} for one in people]


def lookalikes(person: RegisteredPlayer) -> list[RegisteredPlayer]:
    """Who may be the same person: by FIDE id, or by a name that is nearly the same."""
    own, known = key_of(person.player.name), _keys()
    keys = get_close_matches(own, set(known.values()), 10, 0.75)
    similar = Q(pk__in=[pk for pk, key in known.items() if key in keys])
    near = Register(similar | Q(fide_id=person.fide_id) if person.fide_id else similar)
    same_id = (one for one in near.by_player.values() if person.fide_id and one.fide_id == person.fide_id)
    found = [*same_id, *(one for key in keys for one in near.by_name[key])]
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
