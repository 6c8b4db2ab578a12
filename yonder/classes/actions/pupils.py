"""Making a class and its pupils' accounts, and their login cards."""

from collections.abc import Sequence

from django.db import transaction

from records.match.refusal import Refusal
from yonder.accounts.actions import classes as rows
from yonder.accounts.models import ClassMember, SchoolClass, User
from yonder.classes import cards, names
from yonder.classes.actions import checks
from yonder.classes.cards import Card, Password
from yonder.classes.queries.people import made_with, member_of, pupils_of
from yonder.web import limits, sizes
from yonder.web.errors import found

REPEATED = "That was done already, and cards are shown only once. If you have lost them, make new cards."


def create_class(
    coach: User, name: str, given: Sequence[str], key: str = ""
) -> tuple[SchoolClass, list[Card]]:
    checks.check_may_make_accounts(coach)
    checks.check_room_for_class(coach)
    real_names = _checked(given)
    passwords = _passwords(coach, len(real_names))
    with transaction.atomic():
        own_row = User.objects.select_for_update(no_key=True).filter(pk=coach.pk, is_active=True)
        found(own_row, "Your account is closed.")  # of two requests at once, one waits here
        if key and made_with(coach, key).exists():
            raise Refusal("key_reused", REPEATED)
        checks.check_room_for_class(coach)
        school_class = rows.create(coach, name)
        rows.note_key(school_class, key)
        return school_class, _enrol(coach, school_class, real_names, passwords)


def add(coach: User, school_class: SchoolClass, given: Sequence[str], key: str = "") -> list[Card]:
    checks.check_coach(coach, school_class)
    checks.check_may_make_accounts(coach)
    if not (real_names := _checked(given)):
        raise Refusal("bad_request", "Give at least one name.", field="pupils")
    passwords = _passwords(coach, len(real_names))
    with transaction.atomic():
        school_class = _locked_once(coach, school_class, key)
        checks.check_room_for_pupils(pupils_of(school_class).count() + len(real_names))
        _check_new(school_class, real_names, "pupils")
        return _enrol(coach, school_class, real_names, passwords)


def new_cards(coach: User, school_class: SchoolClass, login: str | None = None, key: str = "") -> list[Card]:
    """For one pupil, or for all whom this coach manages. The old passwords and their logins end."""
    checks.check_coach(coach, school_class)
    own = pupils_of(school_class).filter(user__manager=coach)
    if login is not None:
        checks.check_manager(coach, member := member_of(school_class, login))
        own = own.filter(pk=member.pk)
    if not (passwords := _passwords(coach, own.count())):
        raise Refusal("not_allowed", "You have made none of this class’s accounts.")
    with transaction.atomic():
        _locked_once(coach, school_class, key)
        made = []
        for member, password in zip(own, passwords, strict=False):  # someone may have left meanwhile
            rows.set_password(member.user, password.hashed)
            made.append(Card(member.user.username, password.plain, member.real_name))
        return made


@transaction.atomic
def correct_name(coach: User, school_class: SchoolClass, login: str, real_name: str) -> ClassMember:
    """It is what the class calls them, and no part of their account."""
    member = member_of(checks.locked_for_coach(coach, school_class), login)
    [real_name] = _checked([real_name], "real_name")
    if real_name.casefold() != member.real_name.casefold():
        _check_new(school_class, [real_name], "real_name")
    rows.correct_name(member, real_name)
    return member


def _checked(given: Sequence[str], field: str = "pupils") -> list[str]:
    checks.check_room_for_pupils(len(given))
    real_names = [names.tidy(name) for name in given]
    for name in real_names:
        if not names.has_letters(name):
            raise Refusal(
                "bad_request", "{name!r} is no name, as it has no letters.", field=field, name=name[:30]
            )
        if len(name) > sizes.PERSON:
            raise Refusal(
                "bad_request",
                "A name has at most {most} letters, and “{start}…” has more.",
                field=field,
                most=sizes.PERSON,
                start=name[:30],
            )
    return real_names


def _check_new(school_class: SchoolClass, real_names: Sequence[str], field: str) -> None:
    """A list that is pasted again must not give its pupils second accounts."""
    present = {name.casefold() for name in school_class.members.values_list("real_name", flat=True)}
    if again := [name for name in real_names if name.casefold() in present]:
        raise Refusal(
            "bad_request",
            "The class has {names} already. For a namesake, add an initial or a number.",
            field=field,
            names="; ".join(again),
        )


def _passwords(coach: User, count: int) -> list[Password]:
    limits.CARDS.hit(coach.pk, amount=count)
    return [cards.new_password() for _ in range(count)]


def _locked_once(coach: User, school_class: SchoolClass, key: str) -> SchoolClass:
    school_class = checks.locked_for_coach(coach, school_class)
    if key in school_class.used_keys:
        raise Refusal("key_reused", REPEATED)
    rows.note_key(school_class, key)
    return school_class


def _enrol(
    coach: User, school_class: SchoolClass, real_names: Sequence[str], passwords: Sequence[Password]
) -> list[Card]:
    limits.NEW_PUPILS.hit(coach.pk, amount=len(real_names))
    distinct = names.told_apart(real_names, school_class.members.values_list("real_name", flat=True))
    made = []
    for real_name, password in zip(distinct, passwords, strict=True):
        tries = (rows.create_pupil(coach, login, password.hashed) for login in cards.logins_for(real_name))
        pupil = next(filter(None, tries))
        rows.add(school_class, pupil, real_name)
        made.append(Card(pupil.username, password.plain, real_name))
    return made
