"""How a fixture stands: its time, who has sat down, and who can play for a team."""

from datetime import datetime

from django.utils import timezone

from records.models import Event, Seat
from yonder.accounts.models import Player
from yonder.tournaments import clashes, models
from yonder.tournaments.meetings import Meeting, grace, meetings_of
from yonder.tournaments.models import Entry
from yonder.tournaments.pairings import LegState, PairingState
from yonder.tournaments.progress import Progress


def is_arrangeable(progress: Progress, pairing: PairingState) -> bool:
    return any(meeting.is_arrangeable for meeting in meetings_of(progress, pairing))


def awaits_claim(progress: Progress, pairing: PairingState, board: int) -> bool:
    """Whether a team's board waits for a player to claim their place. A live one cannot: it is forfeited."""
    if not progress.tournament.has_teams or progress.is_by_appointment(pairing):
        return False
    players = (progress.lineup(pairing, team)[board] for team in pairing.entries)
    return any(player and not player.user_id for player in players)


def unstarted(progress: Progress, pairing: PairingState) -> list[LegState]:
    return [leg for meeting in meetings_of(progress, pairing) for leg in meeting.unstarted]


def is_under_way(progress: Progress, pairing: PairingState) -> bool:
    """Whether its next leg follows on by itself. A team's boards do not: each has its own players."""
    return not progress.tournament.has_teams and any(leg.outcome for leg in pairing.legs)


def fixture_path(tournament: models.Tournament, pairing: PairingState) -> str:
    """Of a fixture's page."""
    return f"{tournament.get_absolute_url()}fixtures/{pairing.id}/"


def absent(leg: LegState) -> list[int]:
    """The seats whose players have not sat down."""
    return list(Seat.objects.filter(match=leg.match_id, joined=False).values_list("number", flat=True))


def seated(progress: Progress, pairing: PairingState, leg: LegState) -> list[Entry]:
    away, sides = set(absent(leg)), enumerate(pairing.seating(leg.number))
    return [entry for side, entry in sides if away.isdisjoint(progress.seats_of(side))]


def own_seat(progress: Progress, pairing: PairingState, user_id: int | None) -> tuple[LegState, Seat] | None:
    """In the first of the user's games that wait for their players."""
    waiting = {
        leg.match_id: leg for leg in unstarted(progress, pairing) if progress.is_by_appointment(pairing)
    }
    seats = Seat.objects.filter(match__in=waiting, user=user_id or 0)
    return min(
        ((waiting[seat.match_id], seat) for seat in seats), key=lambda one: one[0].number, default=None
    )


def claimable_at(progress: Progress, pairing: PairingState, seat: Seat) -> datetime | None:
    """The wait begins when the claimant sits down, and again when an opponent's other game ends."""
    joining = Event.objects.filter(match=seat.match_id, kind="join", actor=seat.number).first()
    if not joining:
        return None
    return (busy_until(seat.match_id, joining.at) or joining.at) + grace(progress, pairing)


def would_put_off_claim(
    progress: Progress, pairing: PairingState, leg: LegState, seat: int, substitute: Player
) -> bool:
    """Whether a substitute's other game would make the seat's waiting opponent wait longer."""
    opponent = Seat.objects.filter(match=leg.match_id).exclude(number=seat).get()
    if leg.status != "waiting" or not (due := claimable_at(progress, pairing, opponent)):
        return False
    since = max(due, timezone.now()) - grace(progress, pairing)
    return bool(clashes.at_another_board(filter(None, [substitute.user_id]), leg.match_id, since))


def busy_until(match_id: str, since: datetime) -> datetime | None:
    """The last moment at which someone who has not sat down here was at another board."""
    away = Seat.objects.filter(match=match_id, joined=False).values_list("number", flat=True)
    return clashes.busy_until(match_id, list(away), since)


def is_kept_elsewhere(leg: LegState) -> bool:
    return bool(busy_until(leg.match_id, timezone.now()))


def may_overturn(meeting: Meeting) -> bool:
    """A forfeit that was ruled can be, too, if no game that it stands for was played."""
    pairing = meeting.pairing
    if not meeting.tournament.has_fixtures or meeting.tournament.is_imported:
        return False
    if ruling := pairing.ruling.result if pairing.ruling else pairing.board_rulings.get(meeting.board or 0):
        replaced = pairing.legs if pairing.ruling else meeting.legs
        return ruling.kind == "forfeit" and not any(leg.outcome and not leg.is_no_show for leg in replaced)
    return any(leg.is_no_show for leg in meeting.legs)


def lineup_names(progress: Progress, pairing: PairingState, team: Entry) -> list[str]:
    """By board, and empty where it has nobody."""
    return [player.name if player else "" for player in progress.lineup(pairing, team)]


def reserves(progress: Progress, pairing: PairingState, team: Entry) -> list[Player]:
    """Those of its squad who have no board in this fixture, for either team, and have an active account."""
    fielded = {player for entry in pairing.entries for player in progress.lineup(pairing, entry)}
    return [
        player for player in team.players if player.user_id and player.is_active and player not in fielded
    ]
