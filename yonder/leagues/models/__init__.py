from yonder.leagues.models.feeds import CalendarKey, Delivery
from yonder.leagues.models.imports import (
    GameFile,
    HistoryImport,
    HistoryUpload,
    NameSpelling,
    RosterUpload,
    Upload,
)
from yonder.leagues.models.leagues import (
    FinalFormat,
    GroupSeeding,
    League,
    Newcomers,
    Offence,
    SeasonFormat,
    WebhookFormat,
)
from yonder.leagues.models.people import Applicant, ApplicantRole, Enrolment, Side, SidePlayer, SideStatus
from yonder.leagues.models.seasons import Division, Place, Season
from yonder.leagues.models.week import Absence, Sanction, SanctionKind, Vacancy

__all__ = [
    "Absence",
    "Applicant",
    "ApplicantRole",
    "CalendarKey",
    "Delivery",
    "Division",
    "Enrolment",
    "FinalFormat",
    "GameFile",
    "GroupSeeding",
    "HistoryImport",
    "HistoryUpload",
    "League",
    "NameSpelling",
    "Newcomers",
    "Offence",
    "Place",
    "RosterUpload",
    "Sanction",
    "SanctionKind",
    "Season",
    "SeasonFormat",
    "Side",
    "SidePlayer",
    "SideStatus",
    "Upload",
    "Vacancy",
    "WebhookFormat",
]
