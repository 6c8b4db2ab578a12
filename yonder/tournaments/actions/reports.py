"""Making a tournament from a TRF file."""

from dataclasses import replace
from itertools import combinations
from typing import Any

from django.db import transaction
from django.utils import timezone

from records.formats.record import Unreadable
from records.match.refusal import Refusal
from yonder.accounts.models import Player, User
from yonder.accounts.phrases import as_json
from yonder.pairing import schedules, trf
from yonder.pairing.crosstable import ABSENT, DRAW, WIN, Cell, Competitor
from yonder.pairing.trf import tiebreaks
from yonder.spreadsheets import births
from yonder.spreadsheets.details import SEXES, TITLES
from yonder.tournaments import recognition
from yonder.tournaments.actions import byes, register, settings
from yonder.tournaments.actions import entries as tournament_entries
from yonder.tournaments.actions.base import record
from yonder.tournaments.actions.entries import of_players
from yonder.tournaments.formats.round_robin import RoundRobin
from yonder.tournaments.formats.swiss import Swiss
from yonder.tournaments.models import Decision, Entry, Pairing, Round, Tournament, Venue
from yonder.tournaments.phrases import Trail, Verdict
from yonder.tournaments.register import Register
from yonder.tournaments.report import RatingReport
from yonder.tournaments.scoring_fields import MOST_POINTS
from yonder.tournaments.trf_export import RECORDS_OF
from yonder.web import sizes

REASON = "From a TRF file."
MOST_KEPT = 300_000  # characters of what is not results, as that is read with the tournament each time


@transaction.atomic
def import_report(user: User, file: trf.File, game: str) -> Tournament:
    """Its players are the register's, and it is never rated. It can be carried on from where it stands."""
    _check(file)
    name = file.name[: sizes.TITLE] or "Imported tournament"
    fields = {"name": name, "game": game, "is_open": False, "venue": Venue.OVER_THE_BOARD}
    order, others = tiebreaks.read(file.records)
    tournament = settings.create(user, fields | _system(file) | _points(file) | {"tiebreaks": order or None})
    if others and file.paired:
        record(tournament, user, "settings", Trail.OTHER_TIEBREAKS(codes=others[:20]), REASON)
    report = _report(tournament, file)
    if file.unsupported:
        summary = Trail.AS_INDIVIDUALS(unsupported=file.unsupported)
        record(tournament, user, "settings", summary, REASON)
    if not file.is_swiss:
        file = _with_rests(user, tournament, file)
    entries = _import_entries(user, tournament, file)
    for player in file.players:
        report.spell(entries[player.number], player.name)
    for number in range(1, file.paired + 1):
        _import_round(user, tournament, file, number, entries)
    groups = (table for table, during in file.forbidden if during.stop > file.paired + 1)
    tournament.forbidden = [
        pair for table in groups for pair in combinations([entries[n].pk for n in table], 2)
    ]
    tournament.status = "running" if file.paired else "registration"
    tournament.report = report.as_json()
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
    if file.scoring.win > MOST_POINTS:
        raise Refusal("bad_request", "A win gives at most {most} points.", most=MOST_POINTS)
    if sum(map(len, file.records)) + len(str(file.particulars)) > MOST_KEPT:
        raise Refusal(
            "too_large", "Beside its players, a file has at most {most:,} characters.", most=MOST_KEPT
        )
    if (file.virtual or file.is_baku) and not file.is_swiss:
        raise Refusal("bad_request", "It is a round robin with acceleration, which is only for a Swiss.")
    if file.unsupported and file.paired != _system(file)["rounds"]:
        raise Refusal("bad_request", file.unsupported)


def _system(file: trf.File) -> dict[str, Any]:
    rounds = max(file.planned or 0, file.paired) or None
    if file.is_swiss:
        dated = (number for number, day in enumerate(file.particulars.round_dates, start=1) if day)
        last = max([file.paired, *dated, *(number for _, number in file.absent)])
        if not file.planned and file.paired and not file.unsupported:
            rounds = min(last, sizes.ROUNDS)
        return {"format": Swiss.slug, "rounds": rounds, "accelerated": bool(file.virtual or file.is_baku)}
    length = schedules.round_robin_rounds(len(file.players), 2)
    cycles = file.cycles
    # With no number of its own, it runs until all have met.
    is_open_ended = file.paired < cycles * length and file.planned in (None, cycles * length)
    return {"format": RoundRobin.slug, "cycles": cycles, "rounds": None if is_open_ended else rounds}


def _points(file: trf.File) -> dict[str, Any]:
    return {"points": {name: float(getattr(file.scoring, name)) for name in ("win", "draw", "loss", "bye")}}


def _report(tournament: Tournament, file: trf.File) -> RatingReport:
    """A pair that is forbidden in rounds to come is the tournament's own, so its record is not kept."""
    virtual = {} if file.virtual == file.baku else file.virtual
    has_ahead = any(during.start and during.stop > file.paired + 1 for _, during in file.forbidden)
    return RatingReport(
        file.particulars,
        [line for line in file.records if not (has_ahead and line.startswith("260"))],
        {name: getattr(tournament, name) for name in RECORDS_OF},
        file.first_seat,
        {str(number): list(points) for number, points in virtual.items()},
    )


def _with_rests(user: User, tournament: Tournament, file: trf.File) -> trf.File:
    """A round without an opponent scores nothing. Only a finished event keeps what its file gave for one."""
    if file.paired == tournament.rounds:
        cells = (cell for player in file.players for cell in player.cells)
        tournament.rests_score = any(cell.kind == "bye" and file.scoring.bye for cell in cells)
        return file
    if any(file.scoring.of_cell(c) and not c.against for player in file.players for c in player.cells):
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


def _details(player: Competitor, person: trf.Person) -> dict[str, str]:
    try:
        born = births.read(person.born)
    except Unreadable as fault:
        raise Refusal(
            "bad_request", "Player {number}: {fault}", number=player.number, fault=str(fault)
        ) from None
    sex, fide_id = person.sex.lower(), person.fide_id if person.fide_id.strip("0") else ""
    return person._asdict() | {"sex": SEXES.get(sex, sex), "fide_id": fide_id, "born": born}


def _people(file: trf.File) -> dict[int, tuple[Player, dict[str, str]]]:
    """By start number, with their details. Each is found in the register, or is added to it."""
    known, people, is_over = Register(), {}, file.paired == _system(file)["rounds"]
    taken: set[int] = set()
    for player in file.players:
        given = _details(player, file.people.get(player.number, trf.Person()))
        found = recognition.candidates(known, player.name, given, taken)
        # There is no preview in which to say so, so only an id gives a member these results.
        found = [one for one in found if not one.player.user_id or one.fide_id == (given["fide_id"] or None)]
        person = found[0] if len(found) == 1 else None
        own = person.player if person else Player(own_name=player.name or "Player")
        lasting = {
            key: one for key, one in recognition.merged(person, given).items() if key in register.LASTING
        }
        details = given | lasting
        if player.name:
            title = TITLES.get(given["title"].upper(), given["title"])  # old files have "g" for GM
            news, rating = details | {"title": title}, player.rating
            if person and is_over:  # so the register may well be newer
                news = {key: one for key, one in news.items() if key in lasting or not getattr(person, key)}
                rating = person.rating or rating
            taken.add(register.note(known, own, rating, news).pk)
        people[player.number] = own, details
    return people


def _import_entries(user: User, tournament: Tournament, file: trf.File) -> dict[int, Entry]:
    """By start number."""
    taken: set[str] = set()
    entries, paired, people = {}, file.paired, _people(file)
    for player in file.players:
        own, details = people[player.number]
        namesake = player.number if own.name.upper() in taken else None
        taken.add(own.name.upper())
        sits_out = {
            number: cell.points
            for number, cell in enumerate(player.cells, start=1)
            if (cell.kind == "absent" and (cell.points or (player.number, number) in file.absent))
            or (cell.kind == "bye" and number > paired)
        }
        entries[player.number] = of_players(
            [own],
            tournament=tournament,
            number=player.number,
            namesake=namesake,
            rating=player.rating,
            is_rating_set=bool(player.rating),
            byes={str(number): points for number, points in sits_out.items()},
            given_byes=list(sits_out),
            status="withdrawn" if (player.number, 0) in file.absent else "active",
            is_starter=True,
            **details,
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
    user: User, tournament: Tournament, file: trf.File, number: int, entries: dict[int, Entry]
) -> None:
    cells = {player.number: player.cells[-1] for player in file.after(number)}
    made = Round.objects.create(tournament=tournament, number=number, published_at=timezone.now())
    games_of = ((n, *cell.against) for n, cell in cells.items() if cell.against and n < min(cell.against))
    tables = [table[::-1] if cells[table[0]].seat == 1 else table for table in games_of]
    tables += [(n,) for n, cell in cells.items() if cell.kind == "bye"]
    pairings = Pairing.objects.bulk_create(
        Pairing(
            round=made,
            board=board,
            entries=[entries[n].pk for n in table],
            is_unrated=any((n, number) in file.unrated for n in table),
        )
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
