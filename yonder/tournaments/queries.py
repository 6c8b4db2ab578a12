"""What the pages, the API and the webhook show of a tournament."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.models import Player
from yonder.accounts.phrases import in_words
from yonder.tournaments import access, clashes, scoresheets, slow_pairing, titles
from yonder.tournaments.meetings import Meeting, common_offers, common_time, meetings_of
from yonder.tournaments.models import Decision, Entry, Round, Tournament
from yonder.tournaments.pairings import PairingState
from yonder.tournaments.progress import Progress
from yonder.tournaments.round_rules import RoundRules
from yonder.web.errors import found

NO_SUCH_TOURNAMENT = "There is no such tournament."
GAMES = (
    "game",
    "options",
    "clock",
    "rated",
    "plans",
    "format",
    "rounds",
    "cycles",
    "minutes",
    "legs",
    "scoring",
    "points",
)
ENTRIES = ("seeding", "cap", "is_open", "check_in", "leaver_rule")
SCHEDULE = ("no_show_minutes", "starts_at", "round_minutes")
ROOM = ("venue", "players_report")
SETTINGS = ("name", *GAMES, "accelerated", "keizer", *ROOM, "tiebreaks", "edition", *ENTRIES, *SCHEDULE)

NO_SUCH_PAIRING = "There is no such pairing."
KINDS_BEFORE_PLAY = ("bye", "entry", "organiser")  # of decisions. A migration's trigger names them too.


def summary(tournament: Tournament) -> dict[str, Any]:
    organiser = tournament.organiser.username if tournament.organiser else None
    fields = {name: getattr(tournament, name) for name in ("id", "status", *SETTINGS)}
    return fields | {
        "is_division": tournament.is_managed,
        "imported": tournament.is_imported,
        "organiser": organiser,
        "series": tournament.series_id,
        "url": tournament.get_absolute_url(),
    }


def status(progress: Progress) -> str:
    """As of now. The stored one, for lists, follows a moment later."""
    if not progress.paired:
        return "registration"
    # Until the worker has closed an arena, a pairing from its last moment may still be on its way.
    is_open_arena = progress.ends_at and progress.tournament.status != "finished"
    return "finished" if progress.is_over(timezone.now()) and not is_open_arena else "running"


def champions(progress: Progress) -> list[Entry]:
    """A division's are its league's to name."""
    is_decided = status(progress) == "finished" and not progress.tournament.is_managed
    return titles.champions(progress) if is_decided else []


def whole(progress: Progress) -> dict[str, Any]:
    tournament = progress.tournament
    return summary(tournament) | {
        "status": status(progress),
        "rounds": progress.planned,
        "round": progress.paired,
        "ends_at": progress.ends_at,
        "version": progress.version,
        "pairing_since": tournament.pairing_since,
        "pairing_progress": pairing_progress(progress),
        "champions": [one.name for one in champions(progress)],
        "arbiters": sorted(member.username for member in tournament.arbiters.all()),
        "players": [one.name for one in progress.active],
        "entries": [shown_entry(one) for one in progress.entries.values()],
        "forbidden": [[progress.entries[pk].name for pk in pair] for pair in tournament.forbidden],
        "warnings": warnings(progress),
    }


def pairing_progress(progress: Progress) -> dict[str, Any] | None:
    """While the next round is left to the job."""
    if not (since := progress.tournament.pairing_since):
        return None
    paired = slow_pairing.paired_so_far(progress.tournament, progress.paired + 1)
    players = len(progress.format.present)
    return {
        "stage": "waiting" if paired is None else "pairing" if paired < players else "storing",
        "paired": paired or 0,
        "players": players,
        "seconds": max(0, round((timezone.now() - since).total_seconds())),
    }


def shown_entry(one: Entry) -> dict[str, Any]:
    return {"player": one.name} | {
        name: getattr(one, name)
        for name in ("id", "number", "rating", "status", "checked_in", "byes", "table")
    }


def shown_pairing(progress: Progress, pairing: PairingState) -> dict[str, Any]:
    names, result = [one.name for one in pairing.entries], pairing.result
    meetings = meetings_of(progress, pairing)
    shown: dict[str, Any] = {
        "id": pairing.id,
        "board": pairing.number,
        "game": progress.game_of(pairing.round).slug,
        "players": names,
        "version": progress.version_of(pairing),
        "matches": [leg.match_id for leg in pairing.legs],
        "result": result
        and {
            "kind": result.kind,
            "winners": [names[n] for n in result.winners],
            "points": progress.points(pairing),
        },
    }
    if pairing.sheet:
        conflict = scoresheets.conflict(progress, pairing)
        shown["scoresheet"] = {"match": pairing.sheet.match_id, "conflict": conflict or None}
    if not result:
        shown |= {name: mark for name in ("provisional", "reported") if (mark := getattr(pairing, name))}
    if progress.tournament.is_imported:
        shown["matches"] = [match_id for row in pairing.past for match_id in progress.attached(row)]
    elif progress.is_by_appointment(pairing):
        ahead = [meeting for meeting in meetings if meeting.is_arrangeable] or meetings
        shown |= _times(ahead) | {"clashes": clashes.shown(meetings)}
    if progress.tournament.has_teams and names[1:]:
        shown["lineups"] = {
            e.name: [one and one.name for one in progress.lineup(pairing, e)] for e in pairing.entries
        }
        shown["boards"] = [_board(meeting) for meeting in meetings if meeting.board is not None]
        if result:
            shown["result"]["board_points"] = list(progress.board_scores(pairing))
    return shown


def _times(meetings: Sequence[Meeting]) -> dict[str, Any]:
    """Those that they all have."""
    offers = {one.name: common_offers(meetings, one, timezone.now()) for one in meetings[0].entries}
    return {"starts_at": common_time(meetings), "offers": offers}


def _board(meeting: Meeting) -> dict[str, Any]:
    result, names = meeting.result, [one.name for one in meeting.entries]
    return {
        "board": (meeting.board or 0) + 1,
        "players": [next((one.name for one in meeting.players(entry)), None) for entry in meeting.entries],
        "match": next((leg.match_id for leg in meeting.legs), None),
        "result": result
        and {
            "kind": result.kind,
            "winners": [names[n] for n in result.winners],
            "points": list(result.scores),
        },
    } | (_times([meeting]) if meeting.progress.is_by_appointment(meeting.pairing) else {})


def one_round(progress: Progress, number: int) -> dict[str, Any]:
    return {
        "number": number,
        "published": number <= progress.paired,
        "contact_by": progress.rounds[number - 1].contact_by,
        "play_by": progress.rounds[number - 1].play_by,
        "pairings": [shown_pairing(progress, pairing) for pairing in progress.of_round(number)],
        "warnings": round_warnings(progress, number),
    }


def round_to_come(number: int) -> dict[str, Any]:
    """As `one_round`, while a job is pairing it."""
    return {
        "number": number,
        "published": False,
        "contact_by": None,
        "play_by": None,
        "pairings": [],
        "warnings": [],
    }


def standings(progress: Progress) -> list[dict[str, Any]]:
    return [
        {
            "rank": row.rank,
            "player": row.player.name,
            "number": row.player.number,
            "status": progress.by_number[row.player.number].status,
            "points": row.player.points,
            "tiebreaks": row.figures,
        }
        | (
            {"board_points": progress.board_points[row.player.number]}
            if progress.tournament.has_teams
            else {}
        )
        for row in progress.standings()
    ]


def progress_of(tournament_id: str) -> Progress:
    return Progress(tournament_of(tournament_id))


def tournament_of(tournament_id: str) -> Tournament:
    return found(Tournament.objects.select_related("organiser").filter(pk=tournament_id), NO_SUCH_TOURNAMENT)


def trail(tournament: Tournament, reader: access.Caller, **conditions: Any) -> list[Decision]:
    """Oldest first. What is about a player's conduct is only for them and the arbiters."""
    decisions = tournament.decisions.filter(**conditions).select_related("by")
    if not access.arbitrates(reader, tournament):
        own = Player.objects.filter(user=reader.pk or 0).values("pk")
        decisions = decisions.filter(Q(private_to=None) | Q(private_to__in=own))
    return in_words(decisions)


def tournament_id_of(pairing_id: int) -> str:
    return found(Round.objects.filter(pairings=pairing_id), NO_SUCH_PAIRING).tournament_id


def pairing_of(pairing_id: int) -> tuple[Progress, PairingState]:
    """Of a published round."""
    progress = progress_of(tournament_id_of(pairing_id))
    if (pairing := progress.pairings.get(pairing_id)) is None or pairing.round > progress.paired:
        raise Refusal("not_found", NO_SUCH_PAIRING)
    return progress, pairing


def next_start(progress: Progress) -> datetime | None:
    """When the next round is due, once the results before it are in."""
    tournament = progress.tournament
    if not progress.paired:
        return tournament.starts_at
    began = tournament.starts_at or progress.rounds[0].published_at
    if tournament.round_minutes is None or not began or progress.paired >= progress.planned:
        return None
    return began + timedelta(minutes=tournament.round_minutes * progress.paired)


def round_warnings(progress: Progress, number: int) -> list[str]:
    """The rules that a preview breaks."""
    if number <= progress.paired:
        return []
    rules = RoundRules(progress, number)
    return [fault for pairing in progress.of_round(number) for fault in rules.faults(pairing.table)]


def may_delete(progress: Progress) -> bool:
    return (
        not progress.paired and not progress.tournament.decisions.exclude(kind__in=KINDS_BEFORE_PLAY).exists()
    )


def warnings(progress: Progress) -> list[str]:
    count, most, rounds = len(progress.active), progress.format.most_rounds, progress.format.scheduled
    told = [progress.tournament.trouble]
    if most is not None and count >= 2 and rounds > max(most, progress.paired):
        told.append(f"{rounds} rounds are too many for {count} players, who can play {most}.")
    return list(filter(None, told))


def why_no_return(progress: Progress, entry: Entry) -> str:
    """Why someone who has withdrawn cannot come back now, if that is so."""
    if progress.is_out_of_time(now := timezone.now()):
        return "The arena's time is up."
    # A division's table can be corrected for good.
    if progress.is_over(now) and not progress.tournament.is_managed:
        return "The tournament is over."
    if progress.paired and not progress.format.takes_late_entries and entry not in progress.field:
        return "Only a Swiss, a Keizer or an arena takes entries after its start."
    return ""


def why_no_entries(progress: Progress) -> str:
    """Why a newcomer would get no game, if that is so."""
    if reason := why_no_return(progress, Entry()):
        return reason
    if progress.paired and not progress.format.has_games_ahead(Entry(), timezone.now()):
        return "The last round has been paired."
    return ""


def is_paired(progress: Progress, entry: Entry) -> bool:
    if progress.paired and not progress.format.takes_late_entries and entry.is_starter:
        return True
    return entry in progress.ever_paired
