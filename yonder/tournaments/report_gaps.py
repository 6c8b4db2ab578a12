"""What a rating officer would miss in a tournament's TRF file."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any, NamedTuple

from yonder.pairing.trf import tiebreaks
from yonder.pairing.trf.file import NAME_WIDTH, Particulars
from yonder.pairing.trf.writing import ISO_DATE
from yonder.tournaments.progress import Progress
from yonder.tournaments.report import RatingReport
from yonder.tournaments.trf_export import check_has_trf, name_of

OF_THE_EVENT = {
    "city": "The city is missing.",
    "federation": "The event's federation is missing.",
    "start": "The first day is missing.",
    "end": "The last day is missing.",
    "chief_arbiter": "The chief arbiter is missing.",
    "time_control": "The time control is missing.",
}
OF_A_PLAYER = {
    "fide_id": "These players have no FIDE id.",
    "federation": "These players have no federation.",
    "born": "These players have no date of birth.",
}


class ReportGap(NamedTuple):
    kind: str
    text: str
    items: list[str]  # the players, boards or rounds that it is about


def shown(progress: Progress) -> dict[str, Any]:
    particulars = RatingReport.of(progress.tournament).particulars
    return asdict(particulars) | {"missing": [gap._asdict() for gap in gaps(progress)]}


def gaps(progress: Progress) -> list[ReportGap]:
    check_has_trf(progress)
    report = RatingReport.of(progress.tournament)
    lists = [*_of_rounds(progress, report.particulars), *_of_players(progress, report)]
    if report.settings.get("tiebreaks") == progress.tournament.tiebreaks:
        text = "The ranks leave out these tie-breaks of the imported file, which Yonder does not have."
        lists.append(ReportGap("tiebreaks", text, tiebreaks.read(report.records)[1]))
    return [*_of_the_event(report.particulars), *(gap for gap in lists if gap.items)]


def _of_the_event(particulars: Particulars) -> Iterator[ReportGap]:
    for name, text in OF_THE_EVENT.items():
        if not (value := getattr(particulars, name)):
            yield ReportGap(name, text, [])
        elif name in ("start", "end") and not ISO_DATE.fullmatch(value):
            yield ReportGap(name, f"The date “{value}” is not in FIDE's form. Enter it again.", [])


def _of_rounds(progress: Progress, particulars: Particulars) -> Iterator[ReportGap]:
    rounds, dates = range(1, progress.planned + 1), dict(enumerate(particulars.round_dates, start=1))
    yield ReportGap("round_dates", "These rounds have no date.", [str(n) for n in rounds if not dates.get(n)])
    yield ReportGap("rounds", "These rounds have not been paired.", list(map(str, rounds[progress.paired :])))
    boards = [f"Round {one.round}, board {one.number}: {one.title}" for one in progress.pending]
    yield ReportGap("results", "These results are missing.", boards)


def _of_players(progress: Progress, report: RatingReport) -> Iterator[ReportGap]:
    """Whoever left without being paired is not rated."""
    entries = [
        one for one in progress.entries.values() if one.status == "active" or one in progress.ever_paired
    ]
    for name, text in OF_A_PLAYER.items():
        yield ReportGap(f"players_{name}", text, [one.name for one in entries if not getattr(one, name)])
    members = [one.name for one in entries if len(one.users) == 1 and not one.real_name]
    if progress.tournament.is_over_the_board:
        yield ReportGap(
            "real_names", "These members have no real name, so the file has their account's.", members
        )
    ids = Counter(one.fide_id for one in entries if one.fide_id)
    shared = [one.name for one in entries if ids[one.fide_id] > 1]
    yield ReportGap("shared_fide_id", "These players have the same FIDE id as another.", shared)
    long = [one.name for one in entries if len(name_of(progress, report, one, True)) > NAME_WIDTH]
    yield ReportGap("long_names", f"These names are cut off after {NAME_WIDTH} characters.", long)
