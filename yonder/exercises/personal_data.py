from yonder.accounts.user_relations import UserRelation, delete
from yonder.exercises.models import Attempt, GoalMatch, Mistake, MistakeSearch, SearchedGame, TrainingCard

RELATIONS = [
    UserRelation(Attempt, "user", delete, "attempts", "exercise__title kind at", (("moves", "own_moves"),)),
    UserRelation(GoalMatch, "user", delete),
    UserRelation(MistakeSearch, "requester", delete),
    UserRelation(SearchedGame, "player", delete, "searched-games", "match status found"),
    # Without the better moves, which can be the answers to their homework.
    UserRelation(Mistake, "player", delete, "mistakes", "match seq played loss"),
    UserRelation(TrainingCard, "user", delete, "training", "title match seq due answers dropped_at"),
]
