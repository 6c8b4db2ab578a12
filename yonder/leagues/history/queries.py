"""What the organisers see of a league's imported history, and of a file before it is imported."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from records.models import Seat
from yonder.leagues import uploads
from yonder.leagues.history.plan import HistoryPlan, PlannedSeason, is_built_on, version_of
from yonder.leagues.models import GameFile, HistoryUpload, League
from yonder.spreadsheets.results import ListedResult, written

FIRST_ROWS, MOST_LISTED = 10, 200
WHY_LEFT = {
    "names": "No imported result is between these players.",
    "result": "Its result differs from the history's.",
    "season": "They met in several seasons. Upload it again, and say which season it is of.",
    "taken": "Their result has its game already.",
}


def whole(league: League) -> dict[str, Any]:
    upload, imports = uploads.latest(HistoryUpload, league), []  # first, so that one that is done is listed
    for one in league.imports.all():
        if seasons := list(one.seasons.defer("rule_book")):
            numbers = [season.number for season in seasons]
            imports.append(
                {"id": one.pk, "at": one.at, "seasons": numbers, "may_undo": not is_built_on(seasons[0])}
            )
    return {"imports": imports, "upload": upload, "games": _game_file(league)}


def _game_file(league: League) -> dict[str, Any] | None:
    if not (
        one := GameFile.objects.filter(league=league)
        .select_related("source")
        .defer("source__content")
        .first()
    ):
        return None
    players: dict[str, list[str]] = {match_id: [] for match_id in list(one.left)[:MOST_LISTED]}
    for match_id, alias in Seat.objects.filter(match__in=players).values_list("match", "alias"):
        players[match_id].append(alias)
    return {
        "status": "done" if one.is_done else "running",
        "progress": one.source.progress,
        "attached": one.attached,
        "not_attached": len(one.left),
        "left": [
            {"match": pk, "players": names, "why": WHY_LEFT[one.left[pk]]} for pk, names in players.items()
        ],
        "faults": one.source.errors[:MOST_LISTED],
    }


def planned(plan: HistoryPlan, listed: Sequence[ListedResult]) -> dict[str, Any]:
    odd = [one for one in listed[FIRST_ROWS:] if one.is_skipped or one.line in plan.refused]
    guessed = {
        one.label.lower(): one.label for season in plan.seasons for one in season.divisions if one.is_guess
    }
    return {
        "seasons": [_season(plan, season) for season in plan.seasons],
        "names": sorted(map(asdict, plan.names.listed.values()), key=lambda one: one["name"].casefold()),
        "levels": {label: plan.order[key] for key, label in guessed.items()},
        "rows": [_row(plan, one) for one in (*listed[:FIRST_ROWS], *odd[:MOST_LISTED])],
        "skipped": [one.line for one in listed if one.is_skipped],
        "version": version_of(plan.league),
        "total": len(listed),
        "refused": len(plan.refused),
        "enter": plan.enters if plan.may_enter else None,
    }


def _season(plan: HistoryPlan, season: PlannedSeason) -> dict[str, Any]:
    size, note = plan.league.division_size, season.note
    largest = max((len(one.by_side) for one in season.divisions if not season.has_groups), default=0)
    if largest > size and plan.may_enter and season is plan.seasons[-1]:
        note += f" It has a division of {largest}, and by the league's settings the next has at most {size}."
    divisions = [{"name": one.name, "level": one.level, "size": len(one.by_side)} for one in season.divisions]
    return {
        "number": season.number,
        "status": season.status,
        "note": note.strip(),
        "results": len(season.rows),
        "divisions": divisions,
    }


def _row(plan: HistoryPlan, one: ListedResult) -> dict[str, Any]:
    names = [" for ".join(filter(None, both)) for both in zip(one.names, one.teams, strict=True)]
    return {
        "line": one.line,
        "status": "skipped" if one.is_skipped else "refused" if one.line in plan.refused else "taken",
        "note": plan.refused.get(one.line, ""),
        "season": one.season or None,
        "division": one.division,
        "round": one.round,
        "players": list(filter(None, names)),
        "result": written(one.kind, one.scores) if one.kind else "",
    }
