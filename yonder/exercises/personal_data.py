from yonder.accounts.user_relations import UserRelation, delete
from yonder.exercises.models import Attempt

RELATIONS = [UserRelation(Attempt, "user", delete, "attempts", "exercise__title kind steps at")]
