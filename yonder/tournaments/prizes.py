"""Who wins which prize. It tells of players' ages, so it is for arbiters."""

from collections.abc import Mapping
from typing import Any

from yonder.tournaments.models import Entry
from yonder.tournaments.progress import Progress

CONDITIONS = {
    "rated_from": "rated {} or more",
    "rated_below": "rated below {}",
    "born_from": "born in {} or later",
    "born_until": "born in {} or earlier",
}
SEXES = {"w": "women and girls", "m": "men and boys"}


def _lacks(prize: Mapping[str, Any], entry: Entry) -> bool:
    needs_birth = prize.get("born_from") or prize.get("born_until")
    return bool((needs_birth and not entry.born) or (prize.get("sex") and not entry.sex))


def _fits(prize: Mapping[str, Any], entry: Entry) -> bool:
    """Someone without a rating counts as rated below any figure."""
    rating, born = entry.rating or 0, int(entry.born[:4] or 0)
    return (
        not _lacks(prize, entry)
        and (prize.get("rated_from") or 0) <= rating < (prize.get("rated_below") or rating + 1)
        and (prize.get("born_from") or 0) <= born <= (prize.get("born_until") or born)
        and prize.get("sex") in (None, "", entry.sex)
    )


def _terms(prize: Mapping[str, Any]) -> str:
    terms = [
        SEXES.get(prize.get("sex", ""), ""),
        *(text.format(prize[key]) for key, text in CONDITIONS.items() if prize.get(key)),
    ]
    return ", ".join(filter(None, terms))


def awarded(progress: Progress) -> list[dict[str, Any]]:
    """In their order. Each player wins one, but for extras. All who share the last rank are named."""
    rows = [(row, progress.by_number[row.player.number]) for row in progress.standings()]
    rows = [
        (row, entry)
        for row, entry in rows
        if entry in progress.ever_paired and entry.status != "disqualified"
    ]
    served, found = set[Entry](), []
    for prize in progress.tournament.prizes:
        fitting = [
            (row, entry)
            for row, entry in rows
            if _fits(prize, entry) and (prize.get("is_extra") or entry not in served)
        ]
        last = max((row.rank for row, _ in fitting[: prize["places"]]), default=0)
        winners = [(row, entry) for row, entry in fitting if row.rank <= last]
        served.update(entry for _, entry in winners if not prize.get("is_extra"))
        found.append(
            prize
            | {
                "terms": _terms(prize),
                "winners": [
                    {"rank": row.rank, "player": entry.name, "points": row.player.points}
                    for row, entry in winners
                ],
                "unknown": [entry.name for _, entry in rows if _lacks(prize, entry)],
            }
        )
    return found
