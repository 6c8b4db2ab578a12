"""Members' bots: accounts that have a token instead of a password, and an owner who answers for them."""

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from knox.models import AuthToken

from records.match.refusal import Refusal
from yonder.accounts.actions.checks import check_not_managed, check_not_reserved
from yonder.accounts.actions.tokens import issue_token
from yonder.accounts.models import BOT_SUFFIX, NAME_TAKEN, User
from yonder.web import limits

LONGEST_NAME = 30 - len(BOT_SUFFIX)


@transaction.atomic
def register(owner: User, name: str) -> tuple[User, str]:
    """The bot, and its token."""
    check_not_managed(owner, "A pupil’s account cannot have bots.")
    _check_name(owner, name)
    User.objects.select_for_update(no_key=True).get(pk=owner.pk)  # so that two at once are counted
    if owner.bots.count() >= limits.BOTS_A_MEMBER:
        raise Refusal(
            "not_allowed", "A member has at most {most} bots. Erase one first.", most=limits.BOTS_A_MEMBER
        )
    limits.NEW_BOTS.hit(owner.pk)
    try:
        bot = User.objects.create_user(name + BOT_SUFFIX, owner=owner)
    except IntegrityError:
        raise Refusal("bad_request", NAME_TAKEN) from None
    return bot, issue_token(bot)


def _check_name(owner: User, name: str) -> None:
    try:
        check_not_reserved(name)
        User._meta.get_field("username").clean(name, None)
    except ValidationError as error:
        raise Refusal("bad_request", error.messages[0]) from None
    if User.objects.filter(username__iexact=name).exclude(pk=owner.pk).exists():
        raise Refusal("bad_request", "That is another member's name.")


def find(owner: User, name: str) -> User:
    if not (bot := owner.bots.filter(username=name).first()):
        raise Refusal("not_found", "You have no bot called {name!r}.", name=name)
    return bot


@transaction.atomic
def replace_token(bot: User) -> str:
    AuthToken.objects.filter(user=bot).delete()
    return issue_token(bot)
