"""What is sent of a review: its findings, made into a graph and a list of words."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import Q
from django.utils.crypto import constant_time_compare

from records.log import Log
from records.match.refusal import Refusal
from records.table import Table
from yonder.reviews import chances, fair_play, history
from yonder.reviews.asker import Asker
from yonder.reviews.models import Advice, Review

WORDS_A_SEAT = 10

Finding = dict[str, Any]


def advice(asker: Asker, row: Advice) -> dict[str, Any]:
    return {"id": asker.ticket(row.id), "status": row.status, "seat": row.seat, **row.answer}


def review(log: Log, row: Review | None) -> dict[str, Any]:
    if row is None:
        return {"status": "none", "progress": 0, "moves": [], "missed": [], "engines": []}
    game = log.match.game
    judged = [] if game.is_race else row.findings
    graph = chances.along(log, judged)
    offered = _words_not_claimed(log, row.findings) if game.is_race else _better_words(judged)
    best = sorted(offered, key=lambda word: -(word.get("points") or word.get("loss", 0)))
    return {
        "status": row.status,
        "progress": round(len(row.findings) / row.total, 3),
        "moves": [one | {"chances": all_} for one, all_ in zip(judged, graph, strict=True)],
        "engines": sorted({one["engine"] for one in judged if "engine" in one}),
        "missed": [
            word
            for seat in range(game.seats)
            for word in [w for w in best if w["seat"] == seat][:WORDS_A_SEAT]
        ],
    }


def _better_words(findings: Sequence[Finding]) -> Iterator[Finding]:
    for one in findings:
        if one["better"] and (word := one["better"][0])["is_claim"]:
            yield {"seat": one["seat"], "seq": one["seq"], "text": word["text"], "loss": one["loss"]}


def _words_not_claimed(log: Log, findings: Sequence[Finding]) -> Iterator[Finding]:
    """Each once, where it was first on offer."""
    claims = (claim for one in history.played(log) for claim in log.match.game.pending(one.after))
    seen = {(claim.seat, claim.words[0]) for claim in claims}
    for finding in findings:
        for word in finding["words"]:
            if (key := (word["seat"], word["word"])) not in seen:
                seen.add(key)
                yield {"seq": finding["seq"]} | {
                    name: word[name] for name in ("seat", "word", "text", "points")
                }


def stored_review(user_id: int | None, table: Table) -> Review | None:
    fair_play.check_over(table)
    shown = Review.objects.filter(Q(is_background=False) | Q(status="done"), match=table.id)
    if (review := shown.first()) and user_id:
        fair_play.check_not_own(user_id, table.log)
    return review


def find_advice(asker: Asker, ticket: str) -> Advice:
    key = ticket.partition("-")[0]
    if constant_time_compare(ticket, asker.ticket(key)) and (advice := Advice.objects.filter(pk=key).first()):
        return advice
    raise Refusal("not_found", "There is no such advice. It is kept for a day.")
