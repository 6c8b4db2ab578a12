from yonder.accounts.user_relations import UserRelation, delete
from yonder.exercises.models import Attempt, GoalMatch, Mistake, MistakeSearch, SearchedGame, TrainingCard

RELATIONS = [
    UserRelation(Attempt, "user", delete, "attempts", "exercise__title kind steps at"),
    UserRelation(GoalMatch, "user", delete),
    UserRelation(MistakeSearch, "requester", delete),
    UserRelation(SearchedGame, "player", delete, "searched-games", "match status found"),
    UserRelation(Mistake, "player", delete, "mistakes", "match seq played answers loss"),
    UserRelation(TrainingCard, "user", delete, "training", "title match seq due answers dropped_at"),
]
