"""Classes and their members."""

from django.db.models import QuerySet
from django.db.models.functions import Lower

from records.match.refusal import Refusal
from yonder.accounts.models import ClassMember, SchoolClass, User
from yonder.web.errors import found


def class_for(user: User, class_id: str) -> SchoolClass:
    """To anyone outside it, a class does not exist."""
    if not (found := SchoolClass.objects.filter(pk=class_id, members__user=user).first()):
        raise Refusal("not_found", "There is no such class.")
    return found


def pupils_of(school_class: SchoolClass) -> QuerySet[ClassMember]:
    pupils = school_class.members.filter(is_coach=False).select_related("user")
    return pupils.order_by(Lower("real_name"), "pk")


def coaches_of(school_class: SchoolClass) -> QuerySet[ClassMember]:
    """Whoever has coached it longest comes first."""
    return school_class.members.filter(is_coach=True).select_related("user").order_by("pk")


def member_of(school_class: SchoolClass, login: str) -> ClassMember:
    members = school_class.members.filter(user__username__iexact=login).select_related("user")
    return found(members, "Nobody in this class has that name.")
