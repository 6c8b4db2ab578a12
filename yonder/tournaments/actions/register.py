"""Writing in the club's register of people."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db import transaction
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from django.urls import reverse

from records.match.refusal import Refusal
from yonder.accounts.actions import claims, players
from yonder.accounts.models import Player, User
from yonder.accounts.phrases import people_in
from yonder.tournaments.actions import claims as tournament_claims
from yonder.tournaments.actions import particulars
from yonder.tournaments.models import DETAILS, Decision, Entry, EntryPlayer, RegisteredPlayer, Tournament
from yonder.tournaments.register import Register, check_may_read, person_of

LASTING = ("real_name", "fide_id", "sex", "born")  # these details are the same in every event


def note(
    register: Register, player: Player, rating: int | None, details: Mapping[str, str]
) -> RegisteredPlayer:
    """Adds them, or brings them up to date. What is not given stays as it was."""
    players.store_new([player])
    is_new = player.pk not in register.by_player
    person = RegisteredPlayer(player=player) if is_new else register.by_player[player.pk]
    person.take({name: value for name, value in details.items() if value})
    person.rating = rating or person.rating
    person.save(force_insert=is_new)
    if is_new:
        register.add(person)
    return person


def entry_of(person: RegisteredPlayer) -> Entry:
    """A new one, which is not stored yet."""
    entry = Entry(rating=person.rating, is_rating_set=bool(person.rating), **person.details)
    entry.players = [person.player]
    return entry


def follow_entry(entry: Entry, changes: Mapping[str, Any]) -> None:
    """A correction of someone's latest entry is one of the register too."""
    later = EntryPlayer.objects.filter(
        player__in=entry.players, entrant__tournament__created_at__gt=entry.tournament.created_at
    )
    if len(entry.players) == 1 and not later.exists():
        fields = {name: changes[name] for name in changes.keys() & {*DETAILS, "rating"}}
        RegisteredPlayer.objects.filter(player=entry.players[0]).update(**fields)


def drop_unless_known(people: Iterable[Player]) -> None:
    """After their entries have gone. The register, other events and audit trails keep their people."""
    ids = {player.pk: player for player in people}
    kept = {*RegisteredPlayer.objects.filter(pk__in=ids).values_list("pk", flat=True)}
    kept.update(EntryPlayer.objects.filter(player__in=ids).values_list("player", flat=True))
    kept.update(Player.objects.filter(became__in=ids).values_list("became", flat=True))
    if maybe := ids.keys() - kept:
        named = Decision.objects.alias(stored=Cast("facts", TextField())).filter(
            stored__regex=rf'"player": ({"|".join(map(str, maybe))})[}}]'
        )
        kept.update(pk for key, pk in people_in([one.facts for one in named]) if key == "player")
    players.drop(player for pk, player in ids.items() if pk not in kept)


def _alone(player: Player) -> QuerySet[Entry]:
    """A pair's entry has nobody's details."""
    return Entry.objects.filter(memberships__player=player).exclude(memberships__position=1)


def _held(user: User, person_id: int) -> RegisteredPlayer:
    check_may_read(user)
    return person_of(person_id)


@transaction.atomic
def add(user: User, given: Mapping[str, Any]) -> RegisteredPlayer:
    check_may_read(user)
    known = Register.around([given["name"]], given)
    if not given.get("namesake") and (same := known.candidates(given["name"], given)):
        raise Refusal(
            "seat_taken",
            "{name} is in the register already. If this is someone else, say that they are a namesake.",
            name=same[0].player.name,
        )
    return note(known, Player(own_name=given["name"]), given.get("rating"), given)


@transaction.atomic
def correct(user: User, person_id: int, given: Mapping[str, Any]) -> None:
    """Their entries follow. A finished event keeps the title, federation and club that it had."""
    person = _held(user, person_id)
    if given.get("name", person.player.name) != person.player.name:
        if person.player.user_id:
            raise Refusal("not_allowed", "A member plays under their own name.", field="name")
        players.correct_name(person.player, given["name"])
    own = _alone(person.player)
    for name in given.keys() & DETAILS:
        followers = own if name in LASTING else own.exclude(tournament__status="finished")
        followers.update(**{name: given[name]})
    person.take(given)
    person.rating = given.get("rating", person.rating)
    person.save()


@transaction.atomic
def remove(user: User, person_id: int) -> None:
    """With their details. The tables in which they have played keep their name."""
    correct(user, person_id, dict.fromkeys(LASTING, ""))
    claims.revoke([(person := person_of(person_id)).player])
    player = person.player
    particulars.forget(Entry.objects.filter(memberships__player=player).order_by("tournament"))
    person.delete()
    drop_unless_known([player])


def invite(user: User, person_id: int) -> None:
    """Makes a link by which they claim their history, in the place of any before it."""
    with transaction.atomic():
        if (player := _held(user, person_id).player).user_id:
            raise Refusal("not_in_play", "{name} has an account already.", name=player.name)
        claims.issue([player], "the club's tournaments", reverse("tournaments"))


@transaction.atomic
def merge(user: User, person_id: int, into: int) -> None:
    """A duplicate's events become the other's."""
    check_may_read(user)
    # Locked, so that two who merge the same pair each way round do not leave neither.
    list(RegisteredPlayer.objects.filter(pk__in=[person_id, into]).order_by("pk").select_for_update())
    old, new = person_of(person_id).player, person_of(into).player
    if old == new:
        raise Refusal("bad_request", "Name someone else.", field="into")
    if member := next((one for one in (old, new) if one.user_id), None):
        raise Refusal(
            "not_allowed",
            "{name} is a member. Give them the other's link, to claim it themselves.",
            name=member.name,
        )
    pass_on(old, new)
    claims.revoke([old])
    players.merge(old, new)


def pass_on(old: Player, new: Player) -> None:
    """Their entries, and whatever details the other lacks. It is only for someone in the register."""
    if not (person := RegisteredPlayer.objects.filter(player=old).first()):
        return
    theirs = Tournament.objects.filter(entries__memberships__player=old).order_by("pk")
    for tournament in theirs.select_for_update(of=("self",), no_key=True):
        if tournament.entries.filter(memberships__player=new).exists():
            raise Refusal(
                "seat_taken",
                "{old} and {new} are both entered in {event}.",
                old=old.name,
                new=new.name,
                event=tournament.name,
            )
        if new.user_id:
            _alone(old).filter(tournament=tournament).update(real_name=old.name)
        tournament_claims.pass_on(tournament.pk, old, new)
    heir = RegisteredPlayer.objects.filter(player=new).first() or RegisteredPlayer(player=new)
    heir.take({name: value for name, value in person.details.items() if not getattr(heir, name)})
    heir.rating = heir.rating or person.rating
    heir.real_name = heir.real_name or (old.name if new.user_id else "")
    person.delete()
    heir.save()
