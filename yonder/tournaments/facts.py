"""What is stored of a tournament, read in a fixed number of queries. `Progress` works out what follows."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from records.models import Match
from yonder.accounts.models import Player
from yonder.tournaments import models
from yonder.tournaments.models import Entry, Round, Tournament
from yonder.tournaments.pairings import LegState, PairingState

OVER_THE_BOARD = ("provisional", "reported", "is_unrated", "scoresheet")  # of a pairing


class PairingDecision(NamedTuple):
    """The columns of a decision that can bear on a result."""

    pairing_number: int | None
    legs: int
    board: int | None
    kind: str
    ranks: Sequence[float]
    scores: Sequence[float]


class TournamentFacts(NamedTuple):
    """An event's file gives the same, with rows that are in no database."""

    entries: dict[int, Entry]  # by id, in the order of their start numbers
    rounds: list[Round]
    pairings: dict[int, PairingState]  # by id, in the order of rounds and boards, with no ruling or result
    decisions: Sequence[PairingDecision]  # oldest first


def stored_facts(tournament: Tournament) -> TournamentFacts:
    entries = {entry.pk: entry for entry in Entry.with_players(tournament.entries.all())}
    rounds = list(Round.objects.filter(tournament=tournament))
    pairings = _pairings(tournament, entries)
    if tournament.has_fixtures and not tournament.is_imported:
        _add_appointments(tournament, pairings)
    _add_legs(tournament, pairings)
    _add_sheets(pairings)
    if tournament.is_imported:
        _add_past(tournament, pairings)
    decisions = tournament.decisions.filter(pairing_number__isnull=False)
    rows = decisions.values_list(*PairingDecision._fields)
    return TournamentFacts(entries, rounds, pairings, list(map(PairingDecision._make, rows)))


def _pairings(tournament: Tournament, entries: Mapping[int, Entry]) -> dict[int, PairingState]:
    stored_pairings = models.Pairing.objects.filter(round__tournament=tournament)
    columns = ("id", "round__number", "board", "entries", "lineups", "guests", "called_at", *OVER_THE_BOARD)
    rows = list(stored_pairings.order_by("round__number", "board").values_list(*columns))
    players = Player.objects.in_bulk(
        {pk for row in rows for lineup in row[4].values() for pk in lineup if pk}
    )
    pairings, is_online = {}, not tournament.is_over_the_board
    for pk, round_number, number, ids, stored, guests, called_at, *more in rows:
        if all(one in entries for one in ids):
            lineups = {int(team): list(map(players.get, lineup)) for team, lineup in stored.items()}
            seated, visiting = [entries[one] for one in ids], [players[one] for one in guests]
            pairings[pk] = PairingState(
                pk, round_number, number, seated, lineups, visiting, called_at, is_online, *more
            )
    return pairings


def _add_appointments(tournament: Tournament, pairings: Mapping[int, PairingState]) -> None:
    for plan in models.Appointment.objects.filter(pairing__round__tournament=tournament):
        if plan.pairing_id in pairings:
            pairings[plan.pairing_id].appointments[plan.board] = plan


def _add_legs(tournament: Tournament, pairings: Mapping[int, PairingState]) -> None:
    legs = models.Leg.objects.filter(pairing__round__tournament=tournament)
    for leg in legs.values_list(
        "pairing", "number", "match", "match__status", "match__seq", "match__outcome"
    ):
        if leg[0] in pairings:
            pairings[leg[0]].legs.append(LegState(*leg[1:]))


def _add_sheets(pairings: Mapping[int, PairingState]) -> None:
    """But for any that its arbiter has since deleted, or keeps from the public."""
    ids = [pairing.scoresheet for pairing in pairings.values() if pairing.scoresheet]
    public = Match.objects.filter(id__in=ids, visibility="public")
    sheets = {row[0]: LegState(0, *row) for row in public.values_list("id", "status", "seq", "outcome")}
    for pairing in pairings.values():
        pairing.sheet = sheets.get(pairing.scoresheet)


def _add_past(tournament: Tournament, pairings: Mapping[int, PairingState]) -> None:
    rows = models.PastResult.objects.filter(pairing__in=list(pairings))
    for row in rows.select_related("first__user", "second__user") if tournament.has_teams else rows:
        pairings[row.pairing_id].past.append(row)
