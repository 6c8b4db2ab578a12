"""Who may do what in a class."""

from yonder.accounts.models import SchoolClass, User
from yonder.accounts.queries import stored_club


def is_coach(user: User, school_class: SchoolClass) -> bool:
    return school_class.members.filter(user=user, is_coach=True).exists()


def is_independent(user: User) -> bool:
    """Only such a member coaches, or joins by a code."""
    return not (user.is_guest or user.is_bot or user.is_managed)


def may_make_accounts(user: User) -> bool:
    """A class must not be a way around a club's closed door."""
    return is_independent(user) and (user.runs_events or stored_club().is_open)
