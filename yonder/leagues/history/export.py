"""A league's closed seasons as the table that an import takes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from records.models import Match
from yonder.leagues.models import Division, League
from yonder.spreadsheets import writing
from yonder.spreadsheets.results import written
from yonder.tournaments.models import Entry, Leg, PastResult
from yonder.tournaments.pairings import PairingState
from yonder.tournaments.progress import Progress


class ExportedRow(NamedTuple):
    round: int
    entries: Sequence[Entry]
    result: str
    boards: Sequence[str] = ("", "")
    date: str = ""


def _divisions(league: League) -> QuerySet[Division]:
    closed = Division.objects.filter(season__league=league, season__closed_at__isnull=False)
    return closed.select_related("season", "tournament").defer("season__rule_book")


def as_csv(league: League) -> Iterator[bytes]:
    """A division at a time."""
    has_dates = PastResult.objects.filter(pairing__round__tournament__division__season__league=league)
    dates = ["Date"] if has_dates.exclude(date="").exists() else []
    teams = ["First team", "Second team"] if league.boards else []
    yield writing.write([["Season", "Division", "Round", *teams, "First", "Second", "Result", *dates]])
    for division in list(_divisions(league).order_by("season__number", "level", "id")):
        where, lines = [division.season.number, division.own_name or division.level], []
        for row in _rows(Progress(division.tournament)):
            names = [*(entry.name for entry in row.entries), ""][:2]
            cells = [*where, row.round, *names, *(row.boards if teams else ()), row.result]
            lines.append(cells + [row.date] * len(dates))
        if lines:
            yield writing.write(lines, is_start=False)


def _rows(progress: Progress) -> list[ExportedRow]:
    rows = [row for pairing in progress.published for row in _of_pairing(progress, pairing)]
    for entry in progress.entries.values():
        for number, points in entry.byes.items():
            if int(number) <= progress.paired:
                rows.append(ExportedRow(int(number), [entry], written("played", [points, 1 - points])))
    return sorted(rows, key=lambda row: row.round)


def _of_pairing(progress: Progress, pairing: PairingState) -> Iterator[ExportedRow]:
    result, ruling, number = pairing.result, pairing.ruling, pairing.round
    if not result or pairing.is_struck or (result.kind in ("bye", "void") and not pairing.past):
        yield ExportedRow(number, pairing.entries, "void" if pairing.entries[1:] else "bye")
    elif ruling and ruling.is_imported:
        for row in pairing.past:
            boards = [player.name if player else "" for player in (row.first, row.second)]
            yield ExportedRow(number, pairing.seating(row.is_swapped), row.written, boards, row.date)
    elif ruling:
        yield ExportedRow(number, pairing.entries, written(result.kind, [*progress.board_scores(pairing)]))
    else:
        for game in range(progress.tournament.legs):
            if (own := progress.board_result(pairing, game)) is not None:
                step = -1 if game % 2 else 1
                lineups = [progress.lineup(pairing, entry)[game:][:1] for entry in pairing.entries]
                boards = [one[0].name if one and one[0] else "" for one in lineups]
                yield ExportedRow(
                    number, pairing.seating(game), written(own.kind, [*own.scores][::step]), boards[::step]
                )


def has_games(league: League) -> bool:
    own = {"pairing__round__tournament__in": _divisions(league).values("tournament")}
    return Leg.objects.filter(**own).exists() or PastResult.objects.filter(**own).exclude(matches=[]).exists()


def matches(league: League) -> QuerySet[Match]:
    """Those that were played in its closed seasons, or are attached to them."""
    tournaments = _divisions(league).values("tournament")
    lists = PastResult.objects.filter(pairing__round__tournament__in=tournaments).exclude(matches=[])
    attached = [match_id for some in lists.values_list("matches", flat=True) for match_id in some]
    played = Leg.objects.filter(pairing__round__tournament__in=tournaments).values_list("match", flat=True)
    return Match.objects.filter(id__in=[*attached, *played], visibility="public").exclude(status="waiting")
