"""Making, renaming and dropping players."""

from collections.abc import Iterable

from yonder.accounts.models import Player, User, renamed


def create_for(user: User) -> None:
    Player.objects.create(user=user)


def store_new(players: Iterable[Player]) -> None:
    Player.objects.bulk_create(player for player in players if not player.pk)


def store_names(players: Iterable[Player]) -> None:
    Player.objects.bulk_update(players, ["own_name"])


def correct_name(player: Player, name: str) -> None:
    """Of someone without an account."""
    player.own_name = name
    player.save(update_fields=["own_name"])


def merge(old: Player, new: Player) -> None:
    """The old row stays, as decisions name it."""
    Player.objects.filter(pk=old.pk).update(became=new, own_name="")


def note_rename(user: User, old_name: str) -> None:
    """In the transaction that has stored an account's new name."""
    user.former_names = list(dict.fromkeys([*user.former_names, old_name]))
    user.save(update_fields=["former_names"])
    renamed.send(User, user=user, old_name=old_name)


def drop(players: Iterable[Player]) -> None:
    """Those who have no account, once nothing refers to them."""
    Player.objects.filter(pk__in=[player.pk for player in players], user=None).delete()
