from yonder.accounts.models import User
from yonder.accounts.user_relations import Mentions, UserRelation, delete
from yonder.notices.models import Device, Notice, Preferences

RELATIONS = [
    UserRelation(Notice, "user", delete, "notices", "kind path about created_at", (("text", "text"),)),
    UserRelation(
        Preferences, "user", delete, "preferences", "zone browser_zone off_in_page off_by_mail off_by_push"
    ),
    UserRelation(Device, "user", delete, "devices", "name created_at pushed_at", (("service", "service"),)),
]


def mentions(user: User, name: str) -> Mentions:
    """People are there by id, but the name of an event or a study can hold theirs."""
    yield Notice.objects.all(), "facts"
