from yonder.accounts.user_relations import UserRelation, delete
from yonder.exercises.models import Attempt, GoalMatch

RELATIONS = [
    UserRelation(Attempt, "user", delete, "attempts", "exercise__title kind steps at"),
    UserRelation(GoalMatch, "user", delete),
]
