from django.db.models import Q

from yonder.accounts.models import User
from yonder.accounts.user_relations import Mentions, UserRelation, delete, keep
from yonder.leagues.models import (
    Absence,
    Applicant,
    CalendarKey,
    Delivery,
    Enrolment,
    HistoryUpload,
    League,
    NameSpelling,
    RosterUpload,
    Sanction,
    Season,
    Side,
    SidePlayer,
    Vacancy,
)
from yonder.play.models import ChatMessage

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
        "league league__name status role stated_rating rating answers may_captain",
        (("with", "wished_with"), ("not_with", "wished_not_with")),
    ),
    UserRelation(NameSpelling, "player__user", delete, "names-in-histories", "league league__name name"),
    UserRelation(Absence, "player__user", delete, "absences", "league league__name season round"),
    UserRelation(
        Vacancy, "taken_by__user", delete, "boards-as-stand-in", "season__league season__number pairing board"
    ),
    UserRelation(
        Sanction,
        "player__user",
        delete,
        "conduct",
        "season__league season__number kind at status appeal answer",
        (("cause", "text"),),
    ),
    UserRelation(RosterUpload, "by", delete),
    UserRelation(HistoryUpload, "by", delete),
    UserRelation(CalendarKey, "user", delete),
]


def mentions(user: User, name: str) -> Mentions:
    sides = Side.objects.filter(Side.has_user(user.pk))
    leagues = League.objects.filter(
        Q(organiser=user)
        | Q(co_organisers=user)
        | Q(arbiters=user)
        | Q(sides__in=sides)
        | Q(applicants__player__user=user)
    )
    yield leagues, "name trouble rule_book"
    yield Season.objects.filter(league__in=leagues), "rule_book"
    yield RosterUpload.objects.all(), "problem"
    yield HistoryUpload.objects.all(), "problem"
    yield Applicant.objects.all(), "answers"
    yield Sanction.objects.filter(season__league__in=leagues), "facts appeal answer"
    yield ChatMessage.objects.filter(room__in=[league.room for league in leagues]).exclude(room=""), "text"
    yield Delivery.objects.all(), "body"
