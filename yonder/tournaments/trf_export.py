"""A tournament as a TRF file."""

import re
from dataclasses import replace

from records.match.refusal import Refusal
from yonder.pairing import trf
from yonder.pairing.crosstable import Cell
from yonder.pairing.trf import points, tiebreaks
from yonder.tournaments.formats.swiss import Swiss
from yonder.tournaments.models import Entry
from yonder.tournaments.progress import Progress
from yonder.tournaments.report import RatingReport

NO_TRF = "TRF holds only rounds in which two players share one result. Export this one as CSV."
# By setting, an imported file's records that no longer hold once it has changed
RECORDS_OF = {
    "format": ("092", "192"),
    "cycles": ("092", "192"),
    "accelerated": ("092", "192"),
    "points": points.CODES,
    "tiebreaks": tiebreaks.RECORDS,
}
# A record that is not known here might hold anything, so it is for arbiters alone.
PUBLIC = re.compile(r"0[1-589][23]|1[0-9]2|2[0-2]2|260|299|3[0-3]0|3[56]2|XX[CS]|BB[WDLZFU]")


def has_trf(progress: Progress) -> bool:
    tournament = progress.tournament
    is_plain = not tournament.has_teams and tournament.worth.games == 1
    return is_plain and progress.table_size == 2 and not progress.format.is_continuous


def check_has_trf(progress: Progress) -> None:
    if not has_trf(progress):
        raise Refusal("bad_request", NO_TRF)


def as_trf(progress: Progress, for_arbiter: bool = False) -> bytes:
    """Only an arbiter's has dates of birth."""
    check_has_trf(progress)
    tournament, report = progress.tournament, RatingReport.of(progress.tournament)
    file = trf.File(
        tournament.name,
        [],
        progress.planned,
        not progress.format.is_all_play_all,
        absent={(one.number, 0) for one in progress.entries.values() if one.status != "active"},
        forbidden=[(table, range(0)) for table in progress.forbidden],
        virtual=progress.format.virtual_points if isinstance(progress.format, Swiss) else {},
        scoring=tournament.worth,
        unrated={(n, one.round) for one in progress.published if one.is_unrated for n in one.table},
        particulars=replace(
            report.particulars, round_dates=report.particulars.round_dates[: progress.planned]
        ),
        records=[line for line in _records(progress, report) if for_arbiter or PUBLIC.match(line)],
    )
    for entry in progress.entries.values():
        _add(file, progress, entry, name_of(progress, report, entry, for_arbiter))
        born = f"{entry.born}-00-00"[:10].replace("-", "/") if entry.born and for_arbiter else ""
        file.people[entry.number] = trf.Person(entry.sex, entry.title, entry.federation, entry.fide_id, born)
    file.records.append(f"072 {sum(bool(player.rating) for player in file.players)}")
    return trf.write(file, {row.player.number: row.rank for row in progress.standings()}).encode()


def name_of(progress: Progress, report: RatingReport, entry: Entry, for_arbiter: bool) -> str:
    """Over the board, namesakes are told apart by their details, and not by a number."""
    if not progress.tournament.is_over_the_board or len(entry.players) != 1:
        return entry.name
    if entry.users and not for_arbiter:
        return entry.players[0].name
    return report.spelling_of(entry) or entry.real_name or entry.players[0].name


def _add(file: trf.File, progress: Progress, entry: Entry, name: str) -> None:
    """With the byes to come, so that another program leaves them out of those rounds."""
    player = progress.players[entry.number]
    cells = list(player.cells)
    for number in range(progress.paired + 1, progress.planned + 1) if entry.status == "active" else ():
        if (share := entry.byes.get(str(number))) is None:
            continue
        if number == progress.paired + 1:
            cells.append(Cell("absent", share))
        else:
            file.byes[entry.number, number] = Cell("absent", share)
    file.players.append(replace(player, name=name, cells=cells, score=None))  # Keizer's points are not rated


def _records(progress: Progress, report: RatingReport) -> list[str]:
    """Those of an imported file that still hold, and the event's own for what they do not say."""
    tournament = progress.tournament
    changed = (name for name, value in report.settings.items() if getattr(tournament, name) != value)
    stale = {code for name in changed for code in RECORDS_OF[name]}
    if any(report.particulars.round_dates):
        stale.add("132")
    kept = [line for line in report.records if line[:3] not in stale]
    said = {line[:3] for line in kept}
    own = [] if said.intersection(tiebreaks.RECORDS) else tiebreaks.records(tournament.tiebreaks)
    if isinstance(progress.format, Swiss):
        own += [f"152 {'WB'[report.first_seat]}", f"XXC {('white1', 'black1')[report.first_seat]}"]
        if "092" not in said:  # which may name another system
            own.append(
                f"192 FIDE_DUTCH_2026{'_BAKU' if tournament.accelerated and not report.virtual else ''}"
            )
    elif not progress.format.is_all_play_all:
        own.append(f"092 Individual: {progress.format.name}")
    elif tournament.cycles == 2:
        own.append("092 Individual: Double Round Robin")
    return kept + [line for line in own if line[:3] not in said]
