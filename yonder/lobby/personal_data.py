from yonder.accounts.user_relations import UserRelation, delete
from yonder.lobby.models import Follow, HiddenPresence, Seek

RELATIONS = [
    UserRelation(
        Seek, "user", delete, "seeks", "game options clock rated rating_min rating_max match created_at"
    ),
    UserRelation(Follow, "follower", delete, "follows", "followed__username at"),
    UserRelation(Follow, "followed", delete),  # who follows them is the follower's own business
    UserRelation(HiddenPresence, "user", delete, "not-shown-online", "at"),
]
