from yonder.tournaments.models.appointments import Appointment, FreeHours
from yonder.tournaments.models.competitions import (
    Competition,
    DeadlineRule,
    LeaverRule,
    PointsFor,
    SilenceRule,
    usual_points,
)
from yonder.tournaments.models.entries import (
    DETAILS,
    Entry,
    EntryPlayer,
    EntryStatus,
    PlayerDetails,
    RegisteredPlayer,
)
from yonder.tournaments.models.results import Decision, PastResult, ResultKind
from yonder.tournaments.models.rounds import Leg, Pairing, Round
from yonder.tournaments.models.tournaments import Policy, Series, Tournament, TournamentStatus, Venue

__all__ = [
    "DETAILS",
    "Appointment",
    "Competition",
    "DeadlineRule",
    "Decision",
    "Entry",
    "EntryPlayer",
    "EntryStatus",
    "FreeHours",
    "LeaverRule",
    "Leg",
    "Pairing",
    "PastResult",
    "PlayerDetails",
    "PointsFor",
    "Policy",
    "RegisteredPlayer",
    "ResultKind",
    "Round",
    "Series",
    "SilenceRule",
    "Tournament",
    "TournamentStatus",
    "Venue",
    "usual_points",
]
