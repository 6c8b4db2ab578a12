"""Who cannot play in which round of a season, and which rounds a player can still say that they will miss."""

from yonder.accounts.models import Player
from yonder.leagues import terms
from yonder.leagues.models import Division, League, SanctionKind, Season
from yonder.tournaments.models import Entry, Tournament
from yonder.tournaments.progress import Progress


class Availability:
    def __init__(self, season: Season) -> None:
        marked = season.league.absences.filter(season=season.number)
        self.absent = set(marked.values_list("player", "round"))
        red = season.sanctions.filter(kind=SanctionKind.RED, status="stands")
        self.barred = set(red.values_list("player", flat=True))

    def is_away(self, player: Player, number: int) -> bool:
        return (player.pk, number) in self.absent or player.pk in self.barred or not player.is_active


def takes_absences(event: League | Tournament) -> bool:
    """In a round robin of single players, everyone has to meet."""
    return event.format == "swiss" or bool(event.boards if isinstance(event, League) else event.has_teams)


def division_of(season: Season, player: Player) -> Division | None:
    """The final, if they have reached it."""
    entries = Entry.objects.filter(memberships__player=player).values("tournament")
    return season.divisions.filter(tournament__in=entries).select_related("tournament").first()


def open_rounds(league: League, player: Player) -> dict[int, list[int]]:
    """By season: the running one, and the next."""
    latest, found = league.latest_season(), {}
    is_alternate = league.applicants.filter(player=player, status__in=("pending", "approved")).exists()
    if latest and not latest.closed_at:
        division = division_of(latest, player) or (latest.divisions.first() if is_alternate else None)
        if division and takes_absences(division.tournament):
            progress = Progress(division.tournament)
            begun = {one.round for one in progress.pending} if division.tournament.has_teams else set()
            found[latest.number] = sorted(begun.union(range(progress.paired + 1, progress.planned + 1)))
    if takes_absences(league) and (
        is_alternate or league.sides.filter(memberships__player=player, status="in").exists()
    ):
        size = min(
            league.division_size, max(league.sides.filter(status="in").count(), league.most_teams or 2)
        )
        found[league.number_after(latest)] = list(
            range(1, (league.rounds or terms.rounds_for(league, size)) + 1)
        )
    return {number: rounds for number, rounds in found.items() if rounds}


def shown(league: League, player: Player) -> list[dict[str, object]]:
    marked = set(league.absences.filter(player=player).values_list("season", "round"))
    return [
        {"season": number, "open": rounds, "rounds": [one for one in rounds if (number, one) in marked]}
        for number, rounds in open_rounds(league, player).items()
    ]
