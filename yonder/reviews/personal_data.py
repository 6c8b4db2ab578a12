from yonder.accounts.user_relations import UserRelation, keep
from yonder.reviews.models import Review

RELATIONS = [
    UserRelation(Review, "asked_by", keep, "reviews", "match status"),
]
