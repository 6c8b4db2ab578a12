"""The club's register of people, as it is read."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from yonder.tournaments.models import RegisteredPlayer


def key_of(name: str) -> str:
    """The same for "Weber, Hugo" and "hugo weber"."""
    return " ".join(sorted(name.replace(",", " ").casefold().split()))


def _may_be(person: RegisteredPlayer, details: Mapping[str, str]) -> bool:
    fide_id, born = details.get("fide_id", ""), details.get("born", "")
    has_other_id = fide_id and person.fide_id and fide_id != person.fide_id
    return not has_other_id and (born.startswith(person.born) or person.born.startswith(born))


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
        named = [one for one in self.by_name.get(key_of(name), ()) if _may_be(one, details)]
        return [one for one in ([known] if known else named) if one.pk not in taken]
