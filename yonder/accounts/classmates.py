"""The one rule for managed pupils: they meet only their class, and to everyone else they do not exist."""

import re
from typing import Any

from django.db.models import Exists, Q, QuerySet

from yonder.accounts.models import ClassMember, User

# A row for each managed pupil among some people: null if a viewer is outside their class, and otherwise
# whether the viewer coaches it. It is SQL because a socket's handshake does not use the ORM.
STANDING = """
SELECT bool_or(own.is_coach) FROM accounts_user AS u
LEFT JOIN accounts_classmember AS theirs ON theirs.user_id = u.id
LEFT JOIN accounts_classmember AS own ON own.school_class_id = theirs.school_class_id AND own.user_id = %s
WHERE u.id = ANY (%s) AND u.manager_id IS NOT NULL GROUP BY u.id
"""


def managed() -> QuerySet[User]:
    return User.objects.filter(manager__isnull=False)


def dropped() -> QuerySet[User]:
    """The managed pupils who have lost their class, and wait to be erased."""
    return managed().filter(class_places=None)


def is_managed(user_id: int | None) -> Exists:
    return Exists(managed().filter(pk=user_id or 0))


def in_classes_of(user_id: int | None) -> QuerySet[Any]:
    """The ids of their pupils and coaches."""
    own = ClassMember.objects.filter(user=user_id or 0).values("school_class")
    return ClassMember.objects.filter(school_class__in=own).values("user")


def unknown_to(user_id: int | None) -> QuerySet[User]:
    """The managed pupils outside the user's classes."""
    return managed().exclude(pk__in=in_classes_of(user_id))


def out_of_reach(user: User) -> QuerySet[User]:
    """Those whom the user cannot meet, as one of the two is a managed pupil."""
    if user.is_managed:
        return User.objects.exclude(pk__in=in_classes_of(user.pk))
    return unknown_to(user.pk)


def is_no_stranger(field: str, reader_id: int | None) -> Q:
    """For rows with an author: a managed pupil reads only their class's, and anyone else all of them."""
    return Q(~is_managed(reader_id)) | Q(**{f"{field}__in": in_classes_of(reader_id)})


def coached_by(user_id: int) -> list[int]:
    """The ids of the managed pupils in the classes that the user coaches."""
    own = ClassMember.objects.filter(user=user_id, is_coach=True).values("school_class")
    return list(managed().filter(class_places__school_class__in=own).values_list("pk", flat=True))


def places_named(name: str) -> QuerySet[ClassMember]:
    """Of those whom this could mean, as it is their real name or a part of it."""
    return ClassMember.objects.filter(real_name__iregex=rf"(?<!\w){re.escape(name)}(?!\w)")


def unshared_real_names(user: User) -> list[str]:
    """Those by which their classes know them, but for any that could mean a classmate."""
    return [
        place.real_name
        for place in user.class_places.exclude(real_name="")
        if not places_named(place.real_name).filter(school_class=place.school_class_id).exclude(user=user)
    ]
