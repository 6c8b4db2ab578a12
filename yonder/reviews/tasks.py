"""Reviews and advice have an engine each, so that a hint never waits behind a review."""

from yonder.jobs.registry import job
from yonder.reviews.actions import advising, reviewing
from yonder.reviews.analyst import Analyst

reviewer, adviser = Analyst(), Analyst()


@job("SELECT '' FROM reviews_review WHERE status = 'running' AND NOT is_background LIMIT 1", patience=3)
def review_matches(_: str) -> None:
    reviewer.keep_at(reviewing.advance_one)


@job("SELECT '' FROM reviews_advice WHERE status = 'running' LIMIT 1", patience=1)
def give_advice(_: str) -> None:
    adviser.keep_at(advising.answer_one)
