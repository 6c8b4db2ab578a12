"""Classes and their members."""

from typing import Any

from django.db.models import Count, Prefetch, Q, QuerySet
from django.db.models.functions import Lower

from records.match.refusal import Refusal
from yonder.accounts import classmates
from yonder.accounts.models import ClassMember, SchoolClass, User
from yonder.web.errors import found


def class_for(user: User, class_id: str) -> SchoolClass:
    """To anyone outside it, a class does not exist."""
    if not (found := SchoolClass.objects.filter(pk=class_id, members__user=user).first()):
        raise Refusal("not_found", "There is no such class.")
    return found


def coached_by(user_id: int | None) -> QuerySet[SchoolClass]:
    return SchoolClass.objects.filter(members__user=user_id or 0, members__is_coach=True).order_by("name")


def pupils_of(school_class: SchoolClass) -> QuerySet[ClassMember]:
    pupils = school_class.members.filter(is_coach=False).select_related("user")
    return pupils.order_by(Lower("real_name"), "pk")


def coaches_of(school_class: SchoolClass) -> QuerySet[ClassMember]:
    """Whoever has coached it longest comes first."""
    return school_class.members.filter(is_coach=True).select_related("user").order_by("pk")


def member_of(school_class: SchoolClass, login: str) -> ClassMember:
    members = school_class.members.filter(user__username__iexact=login).select_related("user")
    return found(members, "Nobody in this class has that name.")


def managed_in(school_class: SchoolClass) -> QuerySet[User]:
    return classmates.managed().filter(pk__in=school_class.members.values("user"))


def places_of(user: User) -> QuerySet[ClassMember]:
    """Each with `size`, the number of its class's pupils."""
    size = Count("school_class__members", filter=Q(school_class__members__is_coach=False))
    places = user.class_places.select_related("school_class").annotate(size=size)
    return places.order_by(Lower("school_class__name"), "pk")


def made_with(coach: User, key: str) -> QuerySet[SchoolClass]:
    return SchoolClass.objects.filter(members__user=coach, used_keys__contains=[key])


def lost_with(coach: User) -> QuerySet[SchoolClass]:
    """The classes that have no other coach."""
    others = ClassMember.objects.filter(is_coach=True).exclude(user=coach).values("school_class")
    return coached_by(coach.pk).exclude(pk__in=others)


def shown_place(place: ClassMember) -> dict[str, Any]:
    school_class = place.school_class
    return {
        "id": school_class.pk,
        "name": school_class.name,
        "url": school_class.get_absolute_url(),
        "is_coach": place.is_coach,
    }


def shown_class(viewer: User, school_class: SchoolClass) -> dict[str, Any]:
    """Whoever has only joined by the code is told no real names, as a code can be passed on."""
    place = member_of(school_class, viewer.username)
    knows_names = place.is_coach or viewer.is_managed
    pupils = [
        {
            "name": one.user.username,
            "real_name": one.real_name if knows_names or one == place else None,
            "manager": one.user.manager and one.user.manager.username,
        }
        for one in pupils_of(school_class).select_related("user__manager")
    ]
    invited = school_class.invited_coaches.order_by("username") if place.is_coach else ()
    return shown_place(place) | {
        "code": (school_class.code or None) if place.is_coach else None,
        "coaches": [one.user.username for one in coaches_of(school_class)],
        "invited": [one.username for one in invited],
        "pupils": pupils if knows_names else sorted(pupils, key=lambda one: str(one["name"]).lower()),
    }


def shown_invitations(user: User) -> list[dict[str, Any]]:
    classes = user.class_invitations.prefetch_related(
        Prefetch("members", ClassMember.objects.filter(is_coach=True).select_related("user").order_by("pk"))
    )
    return [
        {"id": one.pk, "name": one.name, "coaches": [coach.user.username for coach in one.members.all()]}
        for one in classes.order_by("name")
    ]
