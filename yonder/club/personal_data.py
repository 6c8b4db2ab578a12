from yonder.accounts.models import User
from yonder.accounts.user_relations import Mentions, UserRelation, delete
from yonder.club.models import Report

RELATIONS = [
    UserRelation(
        Report, "reporter", delete, "reports", "message__match message__room message__text remark at"
    ),
]


def mentions(user: User, name: str) -> Mentions:
    yield Report.objects.all(), "remark"
