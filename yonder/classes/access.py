"""Who may do what in a class."""

from yonder.accounts.models import SchoolClass, User


def is_coach(user: User, school_class: SchoolClass) -> bool:
    return school_class.members.filter(user=user, is_coach=True).exists()
