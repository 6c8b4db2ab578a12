from yonder.accounts.user_relations import UserRelation, keep
from yonder.ratings.models import Change, Rating, Score, StartingRating

RELATIONS = [
    UserRelation(Rating, "player__user", keep, "ratings", "game mu sigma games"),
    UserRelation(Change, "player__user", keep, "rating-history", "game mu sigma games at"),
    UserRelation(StartingRating, "player__user", keep, "starting-ratings", "game rating"),
    UserRelation(Score, "player__user", keep),  # the download has the matches that it adds up
]
