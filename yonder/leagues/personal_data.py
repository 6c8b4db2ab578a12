from django.db.models import Q

from yonder.accounts.models import User
from yonder.accounts.user_relations import Mentions, UserRelation, delete, keep
from yonder.leagues.models import (
    Applicant,
    CalendarKey,
    Delivery,
    Enrolment,
    HistoryUpload,
    League,
    RosterUpload,
    Season,
    Side,
    SidePlayer,
)

SIDE = "league league__name team status"

RELATIONS = [
    UserRelation(League, "organiser", keep, "leagues-organised", "id name game created_at"),
    UserRelation(League.arbiters.through, "user", delete, "leagues-arbitrated", "league league__name"),
    UserRelation(League.co_organisers.through, "user", delete, "leagues-shared", "league league__name"),
    UserRelation(Side, "captain__user", keep, "leagues", SIDE),
    UserRelation(Side, "memberships__player__user", keep, "leagues-played-in", SIDE),
    UserRelation(SidePlayer, "player__user", keep),
    UserRelation(
        Enrolment, "player__user", delete, "rosters", "league league__name name email rating division"
    ),
    UserRelation(
        Applicant,
        "player__user",
        delete,
        "solo-sign-ups",
        "league league__name status stated_rating rating answers may_captain",
        (("with", "wished_with"), ("not_with", "wished_not_with")),
    ),
    UserRelation(RosterUpload, "by", delete),
    UserRelation(HistoryUpload, "by", delete),
    UserRelation(CalendarKey, "user", delete),
]


def mentions(user: User, name: str) -> Mentions:
    sides = Side.objects.filter(Side.has_user(user.pk))
    leagues = League.objects.filter(
        Q(organiser=user) | Q(co_organisers=user) | Q(arbiters=user) | Q(sides__in=sides)
    )
    yield leagues, "name trouble rule_book"
    yield Season.objects.filter(league__in=leagues), "rule_book"
    yield RosterUpload.objects.all(), "problem"
    yield HistoryUpload.objects.all(), "problem"
    yield Applicant.objects.all(), "answers"
    yield Delivery.objects.all(), "body"
