from records.match.refusal import Refusal
from yonder.accounts.models import SchoolClass, User
from yonder.classes import access


def check_coach(user: User, school_class: SchoolClass) -> None:
    if not access.is_coach(user, school_class):
        raise Refusal("forbidden", "Only a coach of this class can do that.")
