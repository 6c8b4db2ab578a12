from yonder.accounts.user_relations import UserRelation, delete
from yonder.classes.models import Assignment

RELATIONS: list[UserRelation] = [
    UserRelation(Assignment, "pupil", delete, "own_homework", "title due"),
]
