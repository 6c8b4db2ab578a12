"""What is stored of a tournament, read in a fixed number of queries. `Progress` works out what follows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from records.models import Match
from yonder.accounts.models import Player
from yonder.tournaments import models
from yonder.tournaments.models import Entry, Round, Tournament
from yonder.tournaments.pairings import LegState, PairingState

Fact = TypeVar("Fact")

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


def stored_facts(tournaments: Sequence[Tournament]) -> list[TournamentFacts]:
    """Many take no more queries than one."""
    ids = [one.pk for one in tournaments]
    entries: dict[str, dict[int, Entry]] = {pk: {} for pk in ids}
    for entry in Entry.with_players(Entry.objects.filter(tournament__in=ids)):
        entries[entry.tournament_id][entry.pk] = entry
    rounds = _by_tournament((one.tournament_id, one) for one in Round.objects.filter(tournament__in=ids))
    found = list(_pairings({one.pk: one for one in tournaments}, entries))
    pairings, every = _by_tournament(found), {one.id: one for _, one in found}
    if arranged := [one.pk for one in tournaments if one.has_fixtures and not one.is_imported]:
        _add_appointments(arranged, every)
    _add_legs(ids, every)
    _add_sheets(every)
    for tournament in tournaments:
        if tournament.is_imported:
            _add_past(tournament, {one.id: one for one in pairings[tournament.pk]})
        for entry in entries[tournament.pk].values():
            entry.tournament = tournament
    rows = models.Decision.objects.filter(tournament__in=ids, pairing_number__isnull=False)
    decisions = _by_tournament(
        (pk, PairingDecision(*row)) for pk, *row in rows.values_list("tournament", *PairingDecision._fields)
    )
    return [
        TournamentFacts(entries[pk], rounds[pk], {one.id: one for one in pairings[pk]}, decisions[pk])
        for pk in ids
    ]


def _by_tournament(found: Iterable[tuple[str, Fact]]) -> dict[str, list[Fact]]:
    grouped = defaultdict(list)
    for pk, one in found:
        grouped[pk].append(one)
    return grouped


def _pairings(
    tournaments: Mapping[str, Tournament], entries: Mapping[str, Mapping[int, Entry]]
) -> Iterator[tuple[str, PairingState]]:
    """Each with its tournament's id."""
    stored_pairings = models.Pairing.objects.filter(round__tournament__in=list(tournaments))
    columns = ("id", "round__number", "board", "entries", "lineups", "guests", "called_at", *OVER_THE_BOARD)
    rows = list(stored_pairings.order_by("round__number", "board").values_list(*columns, "round__tournament"))
    players = Player.objects.in_bulk(
        {pk for row in rows for lineup in row[4].values() for pk in lineup if pk}
    )
    for pk, round_number, number, ids, stored, guests, called_at, *more, event in rows:
        if all(one in entries[event] for one in ids):
            lineups = {int(team): list(map(players.get, lineup)) for team, lineup in stored.items()}
            seated, visiting = [entries[event][one] for one in ids], [players[one] for one in guests]
            is_online = not tournaments[event].is_over_the_board
            state = PairingState(
                pk, round_number, number, seated, lineups, visiting, called_at, is_online, *more
            )
            yield event, state


def _add_appointments(ids: Sequence[str], pairings: Mapping[int, PairingState]) -> None:
    for plan in models.Appointment.objects.filter(pairing__round__tournament__in=ids):
        if plan.pairing_id in pairings:
            pairings[plan.pairing_id].appointments[plan.board] = plan


def _add_legs(ids: Sequence[str], pairings: Mapping[int, PairingState]) -> None:
    legs = models.Leg.objects.filter(pairing__round__tournament__in=ids)
    for leg in legs.values_list(
        "pairing", "number", "match", "match__status", "match__seq", "match__outcome"
    ):
        if leg[0] in pairings:
            pairings[leg[0]].legs.append(LegState(*leg[1:]))


def _add_sheets(pairings: Mapping[int, PairingState]) -> None:
    """But for any that its arbiter has since deleted, or keeps from the public."""
    if not (ids := [pairing.scoresheet for pairing in pairings.values() if pairing.scoresheet]):
        return
    public = Match.objects.filter(id__in=ids, visibility="public")
    sheets = {row[0]: LegState(0, *row) for row in public.values_list("id", "status", "seq", "outcome")}
    for pairing in pairings.values():
        pairing.sheet = sheets.get(pairing.scoresheet)


def _add_past(tournament: Tournament, pairings: Mapping[int, PairingState]) -> None:
    rows = models.PastResult.objects.filter(pairing__in=list(pairings))
    for row in rows.select_related("first__user", "second__user") if tournament.has_teams else rows:
        pairings[row.pairing_id].past.append(row)
