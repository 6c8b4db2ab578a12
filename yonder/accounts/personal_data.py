from django.contrib.admin.models import LogEntry
from knox.models import AuthToken

from yonder.accounts.models import (
    Block,
    ClassMember,
    Invitation,
    Letter,
    PlaceClaim,
    Player,
    SchoolClass,
    Suspension,
    User,
)
from yonder.accounts.user_relations import Mentions, UserRelation, delete, keep

RELATIONS = [
    UserRelation(
        ClassMember, "user", delete, "classes", "school_class school_class__name is_coach real_name"
    ),
    UserRelation(SchoolClass.invited_coaches.through, "user", delete),
    UserRelation(User, "manager", keep),  # each passes to another coach first, or is erased
    UserRelation(AuthToken, "user", delete, "tokens", "created"),
    UserRelation(User, "owner", keep, "bots", "username date_joined"),  # each is erased before its owner
    UserRelation(Player, "user", keep),
    UserRelation(Player, "became__user", keep),  # it has no name of its own any more
    UserRelation(PlaceClaim, "player__user", delete),
    UserRelation(User.groups.through, "user", delete),
    UserRelation(User.user_permissions.through, "user", delete),
    UserRelation(LogEntry, "user", keep, "admin-log", "action_time object_repr change_message"),
    UserRelation(Suspension, "user", delete, "suspension", "reason until at"),
    UserRelation(Suspension, "by", keep),
    UserRelation(Block, "blocker", delete, "blocks", "blocked__username at"),
    UserRelation(Block, "blocked", delete),  # who blocks them is the blocker's own business
    UserRelation(Letter, "user", delete, "unsent-mail", "kind address new_address created_at mail_error"),
]


def mentions(user: User, name: str) -> Mentions:
    """These may be about anyone, and little is lost if a word goes by mistake."""
    yield Suspension.objects.all(), "reason"
    yield Invitation.objects.all(), "label"
    yield PlaceClaim.objects.all(), "event"
    yield LogEntry.objects.all(), "object_repr"
