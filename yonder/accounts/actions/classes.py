"""The writes to classes and managed accounts. `yonder.classes` says who may make them."""

from collections.abc import Iterable

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from yonder.accounts import classmates
from yonder.accounts.actions import passwords, players
from yonder.accounts.models import ClassMember, SchoolClass, User
from yonder.live import news

KEYS_KEPT = 100


def create(coach: User, name: str) -> SchoolClass:
    school_class = SchoolClass.objects.create(name=name)
    ClassMember.objects.create(school_class=school_class, user=coach, is_coach=True)
    return school_class


def change(school_class: SchoolClass, **fields: object) -> None:
    for name, value in fields.items():
        setattr(school_class, name, value)
    school_class.save(update_fields=list(fields))


def note_key(school_class: SchoolClass, key: str) -> None:
    if key:
        change(school_class, used_keys=[*school_class.used_keys, key][-KEYS_KEPT:])


def delete(school_class: SchoolClass) -> None:
    school_class.delete()


def create_pupil(coach: User, login: str, hashed: str) -> User | None:
    """None if the login is taken."""
    try:
        with transaction.atomic():
            return User.objects.create(username=login, password=hashed, manager=coach)
    except IntegrityError:
        return None


def set_password(pupil: User, hashed: str) -> None:
    pupil.password = hashed
    pupil.save(update_fields=["password"])
    passwords.revoke_all(pupil)


def drop(pupils: Iterable[User]) -> None:
    """Closes managed accounts at once. A job erases them, as that takes too long for a whole class."""
    for pupil in pupils:
        pupil.is_active = False
        pupil.former_real_name = "".join(classmates.unshared_real_names(pupil))
        pupil.save(update_fields=["is_active", "former_real_name"])
        set_password(pupil, make_password(None))  # so that lifting a suspension opens nothing
        pupil.class_places.all().delete()


def add(school_class: SchoolClass, user: User, real_name: str) -> ClassMember:
    return ClassMember.objects.create(school_class=school_class, user=user, real_name=real_name)


def correct_name(member: ClassMember, real_name: str) -> None:
    member.real_name = real_name
    member.save(update_fields=["real_name"])


def remove(members: Iterable[ClassMember]) -> None:
    for member in members:
        member.delete()
        news.revalidate(member.user_id)  # a coach may be watching a pupil's match


def invite_coach(school_class: SchoolClass, user: User) -> None:
    school_class.invited_coaches.add(user)


def drop_invitation(school_class: SchoolClass, user: User) -> None:
    school_class.invited_coaches.remove(user)


def make_coach(school_class: SchoolClass, user: User) -> None:
    """With a new row even for one who was a pupil, as the rows' order says who has coached longest."""
    drop_invitation(school_class, user)
    school_class.members.filter(user=user).delete()
    ClassMember.objects.create(school_class=school_class, user=user, is_coach=True)


def pass_on(pupils: QuerySet[User], coach: User) -> None:
    pupils.update(manager=coach)


def hand_over(pupil: User, name: str, hashed: str, email: str) -> None:
    old_name = pupil.username
    pupil.username, pupil.password, pupil.email, pupil.manager = name, hashed, email, None
    pupil.save(update_fields=["username", "password", "email", "manager"])
    passwords.revoke_all(pupil)
    if name != old_name:
        players.note_rename(pupil, old_name)
