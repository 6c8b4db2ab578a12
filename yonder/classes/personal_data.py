from yonder.accounts.user_relations import UserRelation

RELATIONS: list[UserRelation] = []
