"""A knockout's rounds, side by side."""

from typing import Any, NamedTuple

from yonder.tournaments.formats.knockout import Knockout
from yonder.tournaments.models import Entry
from yonder.tournaments.pages import rows
from yonder.tournaments.pairings import PairingState
from yonder.tournaments.progress import Progress

STAGES = {(0, 1): "Final", (1, 2): "Semi-finals", (2, 4): "Quarter-finals"}  # by rounds after it, and tables


class Stage(NamedTuple):
    heading: str
    tables: list[dict[str, Any] | None]
    is_ahead: bool


def stages(knockout: Knockout, is_finished: bool) -> list[Stage]:
    found, progress, planned = [], knockout.progress, knockout.scheduled
    for number in range(1, planned + 1):
        made = {pairing.number: pairing for pairing in progress.of_round(number) if number <= progress.paired}
        if progress.table_size == 2:
            count = 2 ** (planned - number)
        else:
            count = len(made) or knockout.stages_ahead[number - progress.paired - 1]
        tables = [_table(knockout, made[n]) if n in made else None for n in range(1, count + 1)]
        heading = STAGES.get((planned - number, count), f"Round {number}")
        found.append(Stage(heading, tables, number > progress.paired and not is_finished))
    return found


def _table(knockout: Knockout, pairing: PairingState) -> dict[str, Any]:
    row = rows.one_pairing(progress := knockout.progress, pairing)
    going_on = knockout.going_on(pairing) if pairing.result else []
    row["seats"] = [
        (
            entry,
            mark,
            entry in going_on and entry.status != "disqualified",
            _next_table(progress, pairing, entry),
        )
        for entry, mark, _ in row["seats"]
    ]
    return row


def _next_table(progress: Progress, pairing: PairingState, entry: Entry) -> int | None:
    """Larger tables are dealt afresh in each round, so no line can show where a player goes."""
    if progress.table_size == 2 or pairing.round == progress.paired:
        return None
    return next(
        (later.number for later in progress.of_round(pairing.round + 1) if entry in later.entries), None
    )
