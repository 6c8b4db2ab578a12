"""Telling which person of the club's register a file's row is about."""

import re
import unicodedata
from collections.abc import Collection, Mapping

from yonder.tournaments.models import PlayerDetails, RegisteredPlayer
from yonder.tournaments.register import Register


def _words(name: str) -> set[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return set(re.findall(r"\w+", "".join(one for one in letters if not unicodedata.combining(one))))


def may_share_id(name: str, details: Mapping[str, str], other_name: str, other: PlayerDetails) -> bool:
    """Whether a row with another's FIDE id is that person. A relative may have given it by mistake."""
    is_born_then = other.may_be_born(details.get("born", ""))
    return _words(name) == _words(other_name) or (is_born_then and bool(_words(name) & _words(other_name)))


def candidates(
    register: Register, name: str, details: Mapping[str, str], but_not: Collection[int] = ()
) -> list[RegisteredPlayer]:
    """A FIDE id that belongs to a wholly different name is taken for a slip, and the name decides."""
    fide_id = details.get("fide_id", "")
    owner = register.by_fide_id.get(fide_id)
    named = register.candidates(name, {**details, "fide_id": ""}, but_not)
    if exact := [person for person in named if fide_id and person.fide_id == fide_id]:
        return exact[:1]  # before a relative who has it by mistake
    if not owner or owner.player.user_id or may_share_id(name, details, owner.player.name, owner):
        return register.candidates(name, details, but_not)
    return [person for person in named if not person.fide_id]


def merged(known: PlayerDetails | None, given: Mapping[str, str]) -> dict[str, str]:
    """What is given counts, but a year alone does not replace a whole date in it."""
    details = (known.details if known else {}) | {name: value for name, value in given.items() if value}
    if known and known.born.startswith(details["born"]):
        details["born"] = known.born
    return details
