"""Asking for a review, and making it: a finding at a time, each committed, so any worker can take it up."""

import math
from functools import partial

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games import MissingGame
from records.match.refusal import Refusal
from records.table import Table
from yonder.jobs.claiming import first_free
from yonder.jobs.dispatch import start_job
from yonder.live import matches
from yonder.reviews import fair_play, history
from yonder.reviews.analyst import Analyst, NoAnswer
from yonder.reviews.asker import Asker
from yonder.reviews.models import Review
from yonder.reviews.queries import stored_review
from yonder.reviews.topics import topics
from yonder.web import limits

MOST_MOVES = 10_000  # of an import. A match that was played here has its own limit.
MOVES_A_REVIEW = 1000  # so many more count as another review


def request(asker: Asker, table: Table) -> Review:
    """A match has one review, so asking again costs nothing. One that has failed goes on.

    So does one that was begun in the background, from now on at the usual pace.
    """
    if (review := stored_review(asker.user_id, table)) and review.status != "failed":
        return review
    if not (total := len(topics(table.log))):
        raise Refusal("not_allowed", "This match has no moves to review.")
    if table.is_import and total > MOST_MOVES:
        raise Refusal(
            "too_large",
            "A review covers at most {most:,} moves, and this has {total:,}.",
            most=MOST_MOVES,
            total=total,
        )
    running = Review.objects.filter(asked_by=asker.user_id, status="running")
    if settings.RATE_LIMITS and running.count() >= limits.REVIEWS_AT_ONCE:
        raise Refusal("rate_limited", "Too many of your reviews are running. Let one end first.")
    asker.spend(limits.REVIEWS, min(math.ceil(total / MOVES_A_REVIEW), limits.REVIEWS.most))
    fair_play.check_no_copy(asker.user_id, table.log, table.log.seq)
    with transaction.atomic():
        begun = {"asked_by_id": asker.user_id, "total": total, "is_background": False}
        Review.objects.bulk_create([Review(match_id=table.id, **begun)], ignore_conflicts=True)
        Review.objects.filter(match=table.id).exclude(status="done").update(status="running", **begun)
        transaction.on_commit(partial(start_job, "review_matches"))
        return Review.objects.get(match=table.id)


def drop(match_id: str) -> None:
    """For a match that is in play again, and will have other moves."""
    Review.objects.filter(match=match_id).delete()


def advance_one(analyst: Analyst) -> bool:
    """Adds a finding to the review that has waited longest, so that a long one holds up no other."""
    with first_free(
        Review.objects.filter(status="running", is_background=False).order_by("updated_at")
    ) as review:
        if review:
            _advance(review, analyst)
        return review is not None


def advance_in_background(table: Table, analyst: Analyst) -> bool:
    """Adds a finding to the review of this match. False if the reviews' own job has it. Raises NoAnswer."""
    begun = Review(match_id=table.id, total=len(topics(table.log)), is_background=True)
    Review.objects.bulk_create([begun], ignore_conflicts=True)
    own = Review.objects.filter(match=table.id)
    own.filter(status="failed").update(status="running", is_background=True, asked_by=None)
    with first_free(own.filter(status="running", is_background=True)) as review:
        if review:
            _advance(review, analyst)
            if review.status == "failed":
                raise NoAnswer
        return review is not None


def _advance(review: Review, analyst: Analyst) -> None:
    # It may be dropped, and even asked for anew, while the engine thinks.
    unchanged = Review.objects.filter(pk=review.pk, updated_at=review.updated_at)
    try:
        log = matches.stored(review.match_id).log
        if not log.match.over:  # it was asked for just as an arbiter put the match back
            unchanged.delete()
            return
        seq, at, about = topics(log)[len(review.findings)]
        answer = analyst.ask(log.match.game, history.line_to(log, at), **about)
    except (NoAnswer, MissingGame):
        review.status = "failed"
    else:
        review.findings.append({"seq": seq, **about, **answer})
        review.status = "done" if len(review.findings) == review.total else "running"
    unchanged.update(status=review.status, findings=review.findings, updated_at=timezone.now())
