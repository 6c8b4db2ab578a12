"""Finding members by name, and keeping guests from what is for members."""

from collections.abc import Iterable

from records.match.refusal import Refusal
from yonder.accounts.models import User


def check_member(user: User, to: str) -> None:
    if user.is_guest:
        raise Refusal("forbidden", f"Sign up to {to}.")


def members_named(names: Iterable[str]) -> list[User]:
    found = {name: User.objects.member_named(name) for name in names}
    if unknown := [name for name, user in found.items() if user is None]:
        raise Refusal("bad_request", f"Nobody here is called {unknown[0]!r}.")
    return list(dict.fromkeys(filter(None, found.values())))
