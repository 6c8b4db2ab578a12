"""Making a tournament from a TRF file."""

from dataclasses import replace
from itertools import combinations
from typing import Any

from django.db import transaction
from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.models import Player, User
from yonder.accounts.phrases import as_json
from yonder.pairing import schedules, trf
from yonder.pairing.crosstable import ABSENT, DRAW, WIN, Cell, Competitor
from yonder.tournaments.actions import byes, settings
from yonder.tournaments.actions import entries as tournament_entries
from yonder.tournaments.actions.base import record
from yonder.tournaments.actions.entries import of_players
from yonder.tournaments.formats.round_robin import RoundRobin
from yonder.tournaments.formats.swiss import Swiss
from yonder.tournaments.models import Decision, Entry, Pairing, Round, Tournament
from yonder.tournaments.phrases import Trail, Verdict
from yonder.web import sizes

REASON = "From a TRF file."


@transaction.atomic
def import_report(user: User, file: trf.File, game: str) -> Tournament:
    """Its players have no accounts, and it is never rated. It can be carried on from where it stands."""
    _check(file)
    name = file.name[: sizes.TITLE] or "Imported tournament"
    tournament = settings.create(user, {"name": name, "game": game, "is_open": False} | _system(file))
    if file.unsupported:
        summary = Trail.AS_INDIVIDUALS(unsupported=file.unsupported)
        record(tournament, user, "settings", summary, REASON)
    if not file.is_swiss:
        file = _with_rests(user, tournament, file)
    entries = _import_entries(user, tournament, file)
    for number in range(1, file.paired + 1):
        _import_round(user, tournament, number, {p.number: p.cells[-1] for p in file.after(number)}, entries)
    groups = (table for table, during in file.forbidden if during.stop > file.paired + 1)
    tournament.forbidden = [
        pair for table in groups for pair in combinations([entries[n].pk for n in table], 2)
    ]
    tournament.status = "running" if file.paired else "registration"
    tournament.save()
    return tournament


def _check(file: trf.File) -> None:
    if len(file.players) > sizes.ENTRIES or max(file.paired, file.planned or 0) > sizes.ROUNDS:
        raise Refusal(
            "too_large",
            "A tournament has at most {most:,} players and {rounds} rounds.",
            most=sizes.ENTRIES,
            rounds=sizes.ROUNDS,
        )
    cells = (cell for player in file.players for cell in player.cells)
    if file.is_swiss and any(cell.kind == "bye" and cell.points != WIN for cell in cells):
        raise Refusal("bad_request", "In this file a pairing's bye is not worth 1 point, as it is here.")
    if file.unsupported and file.paired != _system(file)["rounds"]:
        raise Refusal("bad_request", file.unsupported)


def _system(file: trf.File) -> dict[str, Any]:
    rounds = max(file.planned or 0, file.paired) or None
    if file.is_swiss:
        return {"format": Swiss.slug, "rounds": rounds}
    length = schedules.round_robin_rounds(len(file.players), 2)
    cycles = file.cycles
    # With no number of its own, it runs until all have met.
    is_open_ended = file.paired < cycles * length and file.planned in (None, cycles * length)
    return {"format": RoundRobin.slug, "cycles": cycles, "rounds": None if is_open_ended else rounds}


def _with_rests(user: User, tournament: Tournament, file: trf.File) -> trf.File:
    """A round without an opponent scores nothing. Only a finished event keeps what its file gave for one."""
    if file.paired == tournament.rounds:
        cells = (cell for player in file.players for cell in player.cells)
        tournament.rests_score = any(cell.kind == "bye" and cell.points == WIN for cell in cells)
        return replace(file, players=[_with_byes_as_scored(player) for player in file.players])
    if any(cell.points and not cell.against for player in file.players for cell in player.cells):
        summary = Trail.RESTS_SCORE_NOTHING()
        record(tournament, user, "bye", summary, REASON)
    players = [
        replace(player, cells=[cell if cell.against else ABSENT for cell in player.cells])
        for player in file.after(file.paired)
    ]
    for index in range(file.paired):
        if len(resting := [player for player in players if not player.cells[index].against]) == 1:
            resting[0].cells[index] = Cell("bye")
    return replace(file, players=players, absent={(number, 0) for number, ahead in file.absent if not ahead})


def _with_byes_as_scored(player: Competitor) -> Competitor:
    """A pairing of one gives a whole point or none, so a bye for half a point has to be an absence."""
    halved = Cell("bye", DRAW)
    return replace(player, cells=[Cell("absent", DRAW) if cell == halved else cell for cell in player.cells])


def _import_entries(user: User, tournament: Tournament, file: trf.File) -> dict[int, Entry]:
    """By start number."""
    taken: set[str] = set()
    entries, paired = {}, file.paired
    for player in file.players:
        name = player.name or "Player"
        namesake = player.number if name.upper() in taken else None
        taken.add(name.upper())
        sits_out = {
            number: cell.points
            for number, cell in enumerate(player.cells, start=1)
            if (cell.kind == "absent" and (cell.points or (player.number, number) in file.absent))
            or (cell.kind == "bye" and number > paired)
        }
        entries[player.number] = of_players(
            [Player(own_name=name)],
            tournament=tournament,
            number=player.number,
            namesake=namesake,
            rating=player.rating,
            byes={str(number): points for number, points in sits_out.items()},
            given_byes=list(sits_out),
            status="withdrawn" if (player.number, 0) in file.absent else "active",
            is_starter=True,
        )
    tournament_entries.store(*entries.values())
    Decision.objects.bulk_create(
        Decision(
            tournament=tournament, by=user, kind="bye", facts=as_json(byes.summary(entry, n)), reason=REASON
        )
        for entry in entries.values()
        for n in entry.given_byes
        if n > paired or entry.byes[str(n)]
    )
    return entries


def _import_round(
    user: User, tournament: Tournament, number: int, cells: dict[int, Cell], entries: dict[int, Entry]
) -> None:
    made = Round.objects.create(tournament=tournament, number=number, published_at=timezone.now())
    games_of = ((n, *cell.against) for n, cell in cells.items() if cell.against and n < min(cell.against))
    tables = [table[::-1] if cells[table[0]].seat == 1 else table for table in games_of]
    tables += [(n,) for n, cell in cells.items() if cell.kind == "bye"]
    pairings = Pairing.objects.bulk_create(
        Pairing(round=made, board=board, entries=[entries[n].pk for n in table])
        for board, table in enumerate(tables, start=1)
    )
    decisions = []
    for pairing, table in zip(pairings, tables, strict=True):
        kind, points = cells[table[0]].kind, [cells[n].points for n in table]
        if kind in ("played", "forfeit"):
            is_whole = sum(points) == WIN
            if kind == "played" and not is_whole:
                raise Refusal(
                    "bad_request",
                    "In round {number}, {first} and {second} share less than a point, which "
                    "Yonder cannot score.",
                    number=number,
                    first=table[0],
                    second=table[1],
                )
            score, seated = Verdict.SCORE(first=points[0], second=points[1]), [entries[n] for n in table]
            facts = as_json(Trail.AT_PAIRING(round=number, pairing=Trail.PAIRING(entries=seated), what=score))
            ruling = {"pairing_number": pairing.pk, "ranks": [1 if own >= DRAW else 2 for own in points]}
            decisions.append(
                Decision(tournament=tournament, by=user, kind=kind, facts=facts, reason=REASON, **ruling)
            )
    Decision.objects.bulk_create(decisions)
