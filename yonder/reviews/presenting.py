"""What is sent of a review: its findings, made into a graph and a list of words."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any

from games import Game
from records.log import Log
from yonder.reviews import history
from yonder.reviews.models import Advice, Review

WORDS_A_SEAT = 10

Finding = dict[str, Any]


def advice(row: Advice) -> dict[str, Any]:
    return {"id": row.id, "status": row.status, "seat": row.seat, **row.answer}


def review(log: Log, row: Review | None) -> dict[str, Any]:
    if row is None:
        return {"status": "none", "progress": 0, "moves": [], "missed": []}
    game = log.match.game
    judged = [] if game.is_race else row.findings
    offered = _words_not_claimed(log, row.findings) if game.is_race else _better_words(judged)
    best = sorted(offered, key=lambda word: -(word.get("points") or word.get("loss", 0)))
    return {
        "status": row.status,
        "progress": round(len(row.findings) / row.total, 3),
        "moves": [one | {"chances": all_} for one, all_ in zip(judged, _chances(game, judged), strict=True)],
        "missed": [
            word
            for seat in range(game.seats)
            for word in [w for w in best if w["seat"] == seat][:WORDS_A_SEAT]
        ],
    }


def _chances(game: Game[Any], findings: Sequence[Finding]) -> Iterator[list[float]]:
    """Every seat's chances after each move. A finding has only its mover's."""
    sides = list(dict.fromkeys(map(game.team, range(game.seats))))
    shares = dict.fromkeys(sides, 1 / len(sides))
    opinions: dict[int, dict[tuple[int, ...], float]] = {}
    for finding in findings:
        own, chances = game.team(finding["seat"]), finding["chances"]
        # The others share the rest as they did before. None is ever quite out, or there would be no ratio.
        others = {side: max(share, 0.001) for side, share in shares.items() if side != own}
        shares = {side: (1 - chances) * share / sum(others.values()) for side, share in others.items()}
        shares[own] = chances
        # Seats see different cards or boards, and a search favours the side to move. So the graph is the mean
        # of their opinions, but for those that a flaw or the result has overtaken.
        if chances in (0, 1) or (finding["flaw"] and not game.has_secrets and not game.simultaneous):
            opinions.clear()
        opinions[finding["seat"]] = shares
        yield [round(fmean(one[game.team(n)] for one in opinions.values()), 3) for n in range(game.seats)]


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
                yield {"seq": finding["seq"]} | {name: word[name] for name in ("seat", "text", "points")}
